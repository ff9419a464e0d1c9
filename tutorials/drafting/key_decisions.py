"""Which of a game's decisions make the best questions."""

from collections.abc import Collection
from typing import Final

from recorder.coach import Candidate
from recorder.review import MISTAKES, Decision, GameReview, grades
from recorder.review.moments import without_repeats
from schemas.events import Win

_MOST_QUESTIONS: Final = 4
#: Two questions to one seat within so many events show nearly the same hand.
_LEAST_EVENTS_APART: Final = 8


def key_decisions(review: GameReview, left_out: Collection[Decision] = ()) -> list[Decision]:
    """The few decisions most worth asking about, in the order of the game.

    Those at turning points are preferred, then the worst mistakes, then those where the best
    move is furthest ahead of any wrong one.
    """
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
        if decision not in left_out
    ]
    chosen: list[Decision] = []
    for decision in without_repeats(sorted(worth_asking, key=weight, reverse=True)):
        if not any(
            other.seat == decision.seat and abs(other.event - decision.event) < _LEAST_EVENTS_APART
            for other in chosen
        ):
            chosen.append(decision)
    return sorted(chosen[:_MOST_QUESTIONS], key=lambda decision: decision.event)


def wrong_choices(decision: Decision) -> list[Candidate]:
    """The candidates that are mistakes, the one that loses least first."""
    best = decision.candidates[0]
    return [each for each in decision.candidates if grades.grade(each, best) in MISTAKES]
