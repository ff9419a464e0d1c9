"""A review as JSON with its words, for `huapai review --json` and the API alike."""

from collections.abc import Sequence

from recorder.coach import Candidate
from recorder.review import grades
from recorder.review.game import Decision, GameReview, SeatReview
from recorder.review.habits import habit_of
from recorder.review.moves import name_action
from schemas.messages import Message
from schemas.reading import Json


def report(review: GameReview, names: Sequence[str | Message]) -> Json:
    return {
        "version": review.version,
        "seats": [_seat(each) | {"name": names[each.seat]} for each in review.seats],
        "steps": [
            [each._asdict() | {"waits": [wait._asdict() for wait in each.waits]} for each in step]
            for step in review.steps
        ],
        "turning_points": [
            each._asdict() | {"text": each.tell(names)} for each in review.turning_points
        ],
    }


def _seat(review: SeatReview) -> Json:
    return {
        "seat": review.seat,
        "accuracy": review.accuracy,
        "counts": review.counts,
        "mistakes": [each.event for each in review.mistakes],
        "decisions": [_decision(each) for each in review.decisions],
    }


def _decision(decision: Decision) -> Json:
    return decision.model_dump(include={"event", "played", "grade", "ungraded", "loss"}) | {
        "kind": habit_of(decision.reason) if decision.is_mistake else None,
        "reason": decision.text,
        "facts": decision.reason,
        "candidates": [_candidate(each, decision.candidates[0]) for each in decision.candidates],
    }


def _candidate(candidate: Candidate, best: Candidate) -> Json:
    return candidate._asdict() | {
        "action": candidate.action.model_dump(mode="json", exclude={"groups", "main_jing"}),
        "name": name_action(candidate.action),
        "grade": grades.grade(candidate, best),
    }
