"""What a presentation counts hands for: the moves that could be made at a step."""

from flask import Blueprint

from recorder.game.replay import state_at
from recorder.game.view import view
from recorder.review import name_action
from replay_web.games.library import shown_record, visible_game
from replay_web.games.viewer.notes import game_or_variation
from replay_web.platform.http.api import endpoint
from replay_web.platform.http.models import Answer, Body
from schemas.events import Discard
from schemas.messages import Message

blueprint = Blueprint("viewer_choices", __name__)


class ChoicesQuery(Body):
    step: int = 0
    variation: str | None = None


class StepChoices(Answer):
    discards: bool
    """Whether a card may be discarded."""
    others: list[Message]
    """The name of each other move: a claim, a meld, a win or a pass."""


@blueprint.get("/api/v1/records/<game_id>/choices")
@endpoint(internal=True)
def choices_at(game_id: str, query: ChoicesQuery) -> StepChoices:
    """The moves open to whoever acts after a step. None if their cards are not known."""
    record = game_or_variation(shown_record(visible_game(game_id)), query.variation)
    state = state_at(record, max(query.step, 0))
    actions = () if state.known_actor is None else view(state, state.known_actor).actions
    others = [name_action(each) for each in actions if not isinstance(each, Discard)]
    return StepChoices(discards=len(others) < len(actions), others=others)
