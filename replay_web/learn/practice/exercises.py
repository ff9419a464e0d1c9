"""Building an exercise from its id. Exercises are not stored: the id says how to make one.

TOPIC-LEVEL-SEED   a generated exercise
game-ID-EVENT      a puzzle from a game in the library
bots-SEED-EVENT    a puzzle from a game between bots
"""

import re
from typing import Final, NamedTuple, cast

from flask import abort, url_for

from replay_web.games.library import StoredGame, visible_game
from replay_web.learn.practice.api_models import Topic
from replay_web.platform.identity.visitor import user_id
from schemas.errors import HuapaiError
from schemas.messages import Message
from schemas.record import Record
from tutorials.grading import AnyTask
from tutorials.practice import LEVELS, TOPICS, bot_game, exercise, puzzle

PUZZLES: Final = "puzzles"
_NUMBER: Final = "0|[1-9][0-9]{0,8}"
_ID: Final = re.compile(rf"([a-z]+)-([a-z0-9]{{1,20}})-({_NUMBER})")


class Exercise(NamedTuple):
    id: str
    topic: Topic
    level: int
    task: AnyTask
    #: Where it is from, in words.
    origin: Message
    game: StoredGame | None = None
    #: The position in the game's review.
    review_link: str | None = None


def exercise_id(source: str, place: str | int, number: int) -> str:
    return f"{source}-{place}-{number}"


def visible_exercise(key: str) -> Exercise:
    """Answers 404 for an unknown id, and for a puzzle from a game that the visitor may not see."""
    source, place, number = (_ID.fullmatch(key) or abort(404)).groups()
    if source in TOPICS and place in map(str, LEVELS):
        level = int(place)
        about = Message("Level {n}: {what}", n=level, what=TOPICS[source].levels[level - 1])
        return Exercise(
            key, cast(Topic, source), level, exercise(source, level, int(number)), about
        )
    if source == "bots" and re.fullmatch(_NUMBER, place):
        task, _ = _puzzle(bot_game(int(place)), int(number))
        return Exercise(key, PUZZLES, 0, task, Message("From a game between bots"))
    if source != "game":
        abort(404)
    game = visible_game(place)
    task, seat = _puzzle(game.record, int(number))
    own = game.owner_id == user_id() and game.seat == seat
    origin = Message("From a game that you played") if own else Message("From a recorded game")
    link = url_for("viewer.page", game_id=game.id, review=seat, step=int(number) - 1)
    return Exercise(key, PUZZLES, 0, task, origin, game, link)


def _puzzle(record: Record, event: int) -> tuple[AnyTask, int]:
    """The puzzle at this event, and the seat that is to move in it."""
    if not 0 < event < len(record.events):
        abort(404)
    task = puzzle(record, event)
    try:
        return task, task.present()["view"].seat
    except HuapaiError:
        abort(404)
