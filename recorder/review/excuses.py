"""Moves that the coach marks down only for a later choice, which the player can still get right."""

from collections.abc import Sequence
from math import exp

from recorder.coach import Candidate
from recorder.game.view import View
from recorder.review.comparison import Comparison
from recorder.review.grades import MISTAKES, Excused, grade, is_grave
from recorder.review.move_effect import MoveEffect
from schemas.events import Discard, MakeMeld, Pass


def with_excuses(view: View, ranked: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """The same candidates, with each such move marked as `Excused`."""
    return tuple(Excused(*each) if _has_excuse(view, each, ranked[0]) else each for each in ranked)


def _has_excuse(view: View, move: Candidate, best: Candidate) -> bool:
    if grade(move, best) not in MISTAKES or is_grave(move, best):
        return False
    if view.phase == "qing_tong":
        # The seat can make the same meld on its first turn.
        return isinstance(move.action, Pass) and isinstance(best.action, MakeMeld)
    if not (isinstance(move.action, Discard) and isinstance(best.action, Discard)):
        return False
    if move.distance is None or best.distance is None or move.distance >= best.distance:
        return False
    # The forecast takes the cheap win that this move adds, but the player may pass it up.
    compared = Comparison(MoveEffect(view, move), MoveEffect(view, best))
    for_danger = best.at_stake * (1 - exp(-compared.gap.safety)) / best.unit
    return (
        compared.cause == "win_value"
        and for_danger <= MISTAKES["inaccuracy"]
        and compared.richer_left is not None
    )
