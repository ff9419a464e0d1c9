"""Grading a move by the expected points that it loses, and a seat's accuracy over a game."""

from collections.abc import Sequence
from typing import Final, Literal

from recorder.coach import Candidate
from schemas.messages import Message

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

#: The three grades of mistake, each with the `cost` that a move must exceed.
MISTAKES: Final[dict[Grade, float]] = {"inaccuracy": 0.05, "mistake": 0.15, "blunder": 0.4}
GRADE_NAMES: Final[dict[Grade, Message]] = {
    "best": Message("Best move"),
    "good": Message("Good move"),
    "inaccuracy": Message("Inaccuracy"),
    "mistake": Message("Mistake"),
    "blunder": Message("Blunder"),
}
UNGRADED_NAMES: Final = {
    "forced": Message("Forced move"),
    "timeout": Message("Made at a timeout"),
    "trustee": Message("Made by 托管"),
}
#: A loss within this many standard errors may be sampling noise, and is never a mistake.
_STANDARD_ERRORS: Final = 2


def loss(candidate: Candidate, best: Candidate) -> float:
    return round(max(best.points - candidate.points, 0.0), 6)


def cost(candidate: Candidate, best: Candidate) -> float:
    """The loss in standard points, which mean the same under any rules and any way of paying."""
    return round(loss(candidate, best) / best.unit, 6)


def grade(candidate: Candidate, best: Candidate) -> Grade:
    lost = loss(candidate, best)
    if not lost:
        return "best"
    if lost <= _STANDARD_ERRORS * candidate.noise:
        return "good"
    standard = cost(candidate, best)
    return next((name for name in reversed(MISTAKES) if standard > MISTAKES[name]), "good")


def clearly_best(ranked: Sequence[Candidate]) -> bool:
    """Whether there is a choice, and every action but the first is a mistake."""
    return len(ranked) > 1 and all(grade(each, ranked[0]) in MISTAKES for each in ranked[1:])


def share(candidate: Candidate, best: Candidate) -> float:
    """How much of what the best move has at stake this one keeps, from 0 to 1."""
    return max(1 - loss(candidate, best) / best.at_stake, 0) if best.at_stake > 0 else 1


def accuracy(moves: Sequence[tuple[Candidate, Candidate]]) -> float | None:
    """The mean percentage of the best move's expected points kept, over (played, best) pairs.

    A near-best move counts as 100%. None if there are no moves.
    """
    kept = [share(played, best) if grade(played, best) in MISTAKES else 1 for played, best in moves]
    return round(100 * sum(kept) / len(kept), 1) if kept else None
