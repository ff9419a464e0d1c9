"""Building an exercise from its id. Exercises are not stored: the id says how to make one.

TOPIC-LEVEL-SEED   a generated exercise
game-ID-EVENT      a puzzle from a game in the library
bots-SEED-EVENT    a puzzle from a game between bots

The first and the last end in -RULES (rules_code.py) unless the rules are the default ones.
"""

import re
from typing import Final, NamedTuple, cast

from flask import abort, url_for

from replay_web.games.library import StoredGame, visible_game
from replay_web.learn.practice.api_models import Topic
from replay_web.learn.practice.rules_code import code_of, rules_of
from replay_web.platform.identity.visitor import user_id
from schemas.errors import HuapaiError
from schemas.messages import Message
from schemas.record import Record
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.grading import AnyTask
from tutorials.practice import LEVELS, TOPICS, bot_game, exercise, puzzle, why_not_set

PUZZLES: Final = "puzzles"
_NUMBER: Final = "0|[1-9][0-9]{0,8}"
_ID: Final = re.compile(rf"([a-z]+)-([a-z0-9]{{1,20}})-({_NUMBER})(?:-([a-z][a-z0-9]{{1,40}}))?")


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


def exercise_id(source: str, place: str | int, number: int, rules: Rules = DEFAULT_RULES) -> str:
    return f"{source}-{place}-{number}-{code_of(rules)}".removesuffix("-")


def is_for(key: str, rules: Rules) -> bool:
    """Whether an id is of an exercise that was made for these rules. A game's puzzle is for all."""
    source, _, _, code = (*key.split("-"), "")[:4]
    return source == "game" or code == code_of(rules)


def visible_exercise(key: str) -> Exercise:
    """Answers 404 for an unknown id, and for a puzzle from a game that the visitor may not see."""
    source, place, number, code = (_ID.fullmatch(key) or abort(404)).groups("")
    rules = rules_of(code) or abort(404)
    if source in TOPICS and place in map(str, LEVELS):
        level = int(place)
        if why_not_set(source, level, rules):
            abort(404)
        about = Message("Level {n}: {what}", n=level, what=TOPICS[source].levels(rules)[level - 1])
        task = exercise(source, level, int(number), rules)
        return Exercise(key, cast(Topic, source), level, task, about)
    if source == "bots" and re.fullmatch(_NUMBER, place):
        task, _ = _puzzle(bot_game(int(place), rules), int(number))
        return Exercise(key, PUZZLES, 0, task, Message("From a game between bots"))
    if source != "game" or code:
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
