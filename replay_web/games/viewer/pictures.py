"""A stored game's pictures, and the preview of its link."""

from collections import deque
from itertools import islice
from typing import Annotated, Final, NamedTuple

from flask import Blueprint, Response, request
from pydantic import Field

from recorder.bots.players import is_unnamed, marked_name, who_played
from recorder.game.legality import choices
from recorder.game.replay import states
from recorder.game.state import State
from recorder.game.view import view
from recorder.wording.house_rules import describe_rules
from replay_web.games.library import (
    StoredGame,
    pictured_names,
    shown_record,
    shown_title,
    visible_game,
)
from replay_web.games.viewer.notes import game_or_variation
from replay_web.platform.http.api import Lookup, endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.rate_limits import rate_limit
from replay_web.ui.pictures import (
    PICTURES_PER_MINUTE,
    PictureLink,
    PictureQuery,
    picture_link,
    picture_response,
)
from schemas.errors import IllegalError
from schemas.events import Discard
from schemas.messages import Message
from schemas.record import Record, no_such_seat
from tutorials.pictures.content import Picture, Pile, Words, short_name, short_title, stated
from tutorials.pictures.hands import ending_picture, held_piles
from tutorials.pictures.positions import name_wall, question_picture

blueprint = Blueprint("viewer_pictures", __name__)

VisibleGame = Annotated[StoredGame, Lookup(visible_game)]
_SCORES_PER_MINUTE: Final = 30


class EndingQuery(PictureQuery):
    variation: str | None = None


class PositionQuery(EndingQuery):
    step: int = Field(ge=0)
    seat: int = Field(ge=0)


@blueprint.get("/records/<game_id>/score.png")
@slow
@rate_limit(_SCORES_PER_MINUTE)
def score_image(game_id: str) -> Response:
    return picture_response(_ending(visible_game(game_id), EndingQuery()))


@blueprint.get("/api/v1/records/<game_id>/pictures/ending")
@slow
@rate_limit(PICTURES_PER_MINUTE)
@endpoint(internal=True)
def ending_of_game(game: VisibleGame, query: EndingQuery) -> PictureLink:
    """A picture of the winning hand, counted, or else of each seat's last hand."""
    return picture_link(_ending(game, query), pictured_names(game).reader)


@blueprint.get("/api/v1/records/<game_id>/pictures/question")
@slow
@rate_limit(PICTURES_PER_MINUTE)
@endpoint(internal=True)
def question_from_game(game: VisibleGame, query: PositionQuery) -> PictureLink:
    """A picture of the seat's latest turn to discard, or if it has had none, of its first."""
    record = game_or_variation(shown_record(game), query.variation)
    if query.seat not in record.rules.setup.seats:
        raise IllegalError(no_such_seat(query.seat, record.rules))
    seen = None
    for step, state in enumerate(states(record)):
        if seen and step > query.step:
            break
        if _may_throw(state, query.seat):
            seen = view(state, query.seat, record.paying)
    if seen is None:
        raise IllegalError(Message("This seat has no turn to discard with all its cards known."))
    names, reader = pictured_names(game)
    # The game's title may tell the answer.
    facts = [Message("{name}'s hand", name=short_name(names[query.seat])), name_wall(seen)]
    return picture_link(question_picture(seen, names, facts), reader)


def _may_throw(state: State, seat: int) -> bool:
    return state.knows(seat) and any(isinstance(each, Discard) for each in choices(state, seat))


def _ending(game: StoredGame, query: EndingQuery) -> Picture:
    record = game_or_variation(shown_record(game), query.variation)
    facts = stated(
        Message("A variation") if query.variation else None,
        record.title and short_title(record.title),
        query.day(game.shown_time) if record.played_at else None,
    )
    return ending_picture(deque(states(record), 1)[0], pictured_names(game).names, facts)


class GamePreview(NamedTuple):
    title: Words
    description: Words
    hand: list[Pile]


def game_preview(game: StoredGame, shown: Record) -> GamePreview:
    """It never tells the result. A link to a position shows the hand of the seat that it names."""
    title = shown_title(game)
    names, rules = who_played(game.names), describe_rules(shown.rules)
    step, seat = request.args.get("step", 0, int), request.args.get("seat", -1, int)
    if not 0 < step < len(shown.events):
        played = Message("Replay a game of 花牌: {names}. {rules}", names=names, rules=rules)
        return GamePreview(title, played, [])
    title_at = Message("{title}, step {n}", title=title, n=step)
    state = None
    if game.shared and seat in shown.rules.setup.seats:
        state = next(islice(states(shown), step, None), None)
    if state is None or state.phase == "over" or not state.knows(seat):
        at = Message("A position in a game of 花牌: {names}. {rules}", names=names, rules=rules)
        return GamePreview(title_at, at, [])
    name = marked_name(game.names[seat])
    holds = Message("{name}'s hand at this point. {rules}", name=name, rules=rules)
    if is_unnamed(game.names[seat]):
        holds = Message("A player's hand at this point. {rules}", rules=rules)
    return GamePreview(title_at, holds, held_piles(state.hand(seat), shown.rules))
