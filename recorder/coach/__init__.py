"""The coach: what each choice is worth, judged from one seat's view. docs/coach.md says how."""

from typing import Final

from recorder.coach.candidates import Candidate, Goal, Prospects
from recorder.coach.stakes import Stakes, unit
from recorder.game.dealing import seeded_deal
from recorder.game.engine import start
from recorder.game.view import View, view
from recorder.solver import analysis
from schemas.rules import DEFAULT_RULES

__all__ = [
    "VERSION",
    "Candidate",
    "Goal",
    "Prospects",
    "Stakes",
    "evaluate",
    "evaluate_fairly",
    "prospects",
    "stakes_of",
    "unit",
    "warm_up",
]

#: Stored with every review. It changes whenever the same view would get other figures.
VERSION: Final = "3"


def evaluate(view: View) -> list[Candidate]:
    """One candidate for each of the view's actions, best first."""
    from recorder.coach import ranking  # Loads numba, which is slow.

    return ranking.evaluate(view)


def evaluate_fairly(view: View) -> list[Candidate]:
    """As `evaluate`, with credit to a move after which the best can still be played."""
    from recorder.coach import reassessing

    return reassessing.reassess(view, evaluate(view))


def prospects(view: View) -> Prospects:
    """The seat's chance of winning and the points to expect, whether or not it is to act."""
    from recorder.coach import ranking

    return ranking.prospects(view)


def stakes_of(view: View) -> Stakes:
    """What the seat stands to gain by a win, and to pay for another's."""
    from recorder.coach import network, reading  # Loads numpy.

    return reading.read_stakes(network.fitted_model().endings, view)


def warm_up() -> None:
    """Load the coach and the solver now, compiling them if this is their first run."""
    analysis.warm_up()
    prospects(view(start(seeded_deal(0, DEFAULT_RULES)), 0))
