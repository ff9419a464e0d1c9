"""The few decisions that mattered most in one seat's game."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from recorder.review import grades
from recorder.review.game import Decision
from recorder.review.mistake_kinds import habit_of
from recorder.review.moves import cards_of
from schemas.cards import CHARACTER
from schemas.events import Pass, Win

_MOST_MOMENTS: Final = 3


def without_repeats(decisions: Iterable[Decision]) -> Iterator[Decision]:
    """Leave out a mistake if one before it in `decisions` misses the same move in the same way."""
    missed = set()
    for each in decisions:
        best = each.candidates[0].action
        if each.is_mistake and not isinstance(best, Pass):
            characters = frozenset(CHARACTER[card] for card in cards_of(best))
            if (key := (each.seat, best.type, characters, habit_of(each.reason))) in missed:
                continue
            missed.add(key)
        yield each


def decisive_moments(decisions: Sequence[Decision]) -> list[Decision]:
    """A seat's three costliest mistakes, in the order of the game, with no omission told twice.

    If it made fewer, the rest are its best moves that were furthest ahead of any wrong one, and
    then its win. A move that is only near-best comes last, since its verdict prefers another.
    """
    mistakes = sorted((each for each in decisions if each.is_mistake), key=lambda d: -d.loss)
    leads = [(lead, each) for each in decisions if (lead := _lead(each))]
    found = [each for _, each in sorted(leads, key=lambda pair: -pair[0])]
    wins = [each for each in decisions if each.grade == "best" and _is_win(each)]
    praised = sorted([*found, *wins], key=lambda each: each.grade != "best")
    return sorted([*without_repeats(mistakes), *praised][:_MOST_MOMENTS], key=lambda d: d.event)


def _is_win(decision: Decision) -> bool:
    return isinstance(decision.candidates[decision.played].action, Win)


def _lead(decision: Decision) -> float:
    """What the mildest mistake would have lost, if a good move other than a win avoided it."""
    best = decision.candidates[0]
    if not decision.grade or decision.is_mistake or _is_win(decision):
        return 0
    wrong = (each for each in decision.candidates if grades.grade(each, best) in grades.MISTAKES)
    return next((grades.loss(each, best) for each in wrong), 0)
