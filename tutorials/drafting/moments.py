"""Which of a game's decisions make the best questions."""

from typing import Final

from recorder.coach import Candidate
from recorder.review import MISTAKES, Decision, GameReview, grades
from schemas.events import Win

_QUESTIONS: Final = 4
#: Two questions to one seat within so many events show nearly the same hand.
_APART: Final = 8


def key_decisions(review: GameReview) -> list[Decision]:
    """In the game's order: those at its turning points, then its mistakes, then the weightiest."""
    turns = {(turn.seat, turn.event) for turn in review.turning_points}

    def weight(decision: Decision) -> tuple[bool, float, float]:
        turning = any((decision.seat, decision.event - back) in turns for back in (0, 1))
        stake = decision.candidates[0].points - wrong_choices(decision)[0].points
        return turning, decision.loss if decision.is_mistake else 0, stake

    worth_asking = [
        decision
        for seat in review.seats
        for decision in seat.graded
        if wrong_choices(decision) and not isinstance(decision.candidates[0].action, Win)
    ]
    chosen: list[Decision] = []
    for decision in sorted(worth_asking, key=weight, reverse=True):
        if not any(
            other.seat == decision.seat and abs(other.event - decision.event) < _APART
            for other in chosen
        ):
            chosen.append(decision)
    return sorted(chosen[:_QUESTIONS], key=lambda decision: decision.event)


def wrong_choices(decision: Decision) -> list[Candidate]:
    """The most tempting first."""
    best = decision.candidates[0]
    return [each for each in decision.candidates if grades.grade(each, best) in MISTAKES]
