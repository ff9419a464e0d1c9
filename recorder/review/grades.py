"""Grading a move by what it loses, in points and as a share of the hand, and a seat's accuracy."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final, Literal

from recorder.coach import Candidate
from recorder.coach.candidates import PUT_OFF
from recorder.coach.reach import CLEARLY
from schemas.cards import CHARACTER, FACES, WILD
from schemas.events import Discard, MakeMeld, Win
from schemas.messages import Message

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

#: The three grades of mistake, each with the `cost` that a move must exceed.
MISTAKES: Final[dict[Grade, float]] = {"inaccuracy": 0.05, "mistake": 0.15, "blunder": 0.4}
#: The same by `given_up`, so that a weak hand can go wrong too.
_SHARES: Final[dict[Grade, float]] = {"inaccuracy": 1 / 5, "mistake": 1 / 3, "blunder": 2 / 3}
#: A mistake that loses this share of the hand scores nothing towards accuracy.
_SCORES_NOTHING: Final = 1 / 5
#: A hand is hopeless if its best move leaves less than this chance of winning.
HOPELESS: Final = 0.02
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
#: A loss within this many standard errors may be sampling noise.
_STANDARD_ERRORS: Final = 2
#: The share of the hand that a discard may lose to one that is about as wide and as rich.
_FINE_POINT: Final = 1 / 6
#: Wins pay about the same if they differ by less than this factor.
_AS_RICH: Final = 1.1
#: A move wins about as often as another if it has this share of its chance.
_AS_OFTEN: Final = 0.97
#: It aims at about as many 胡 if its typical win is within so many.
_AS_MANY_HU: Final = 2
#: A discard is called safer than another only if it risks this much less.
SAFER_BY: Final = 0.05


def loss(candidate: Candidate, best: Candidate) -> float:
    return round(max(best.points - candidate.points, 0.0), 6)


def cost(candidate: Candidate, best: Candidate) -> float:
    """The loss in standard points, which mean the same under any rules and any way of paying."""
    return round(loss(candidate, best) / best.unit, 6)


def is_hopeless(best: Candidate) -> bool:
    return best.chance < HOPELESS


def given_up(candidate: Candidate, best: Candidate) -> float:
    """The share of the hand's worth that a move loses, from 0 to 1. A hopeless hand has none.

    Where losers pay, a loss that comes from paying more is left out.
    """
    if is_hopeless(best) or best.gains <= 0:
        return 0.0
    return round(max(min(loss(candidate, best), best.gains - candidate.gains), 0) / best.gains, 4)


def omits_meld(candidate: Candidate, best: Candidate) -> bool:
    """Whether a move leaves out a 统 or 泛 that is worth more than a turn's delay costs."""
    return (
        best.action.type in ("tong", "fan")
        and not isinstance(candidate.action, MakeMeld | Win)
        and not candidate.spares_meld
        and given_up(candidate, best) >= round(1 - PUT_OFF, 4)
    )


def is_grave(candidate: Candidate, best: Candidate) -> bool:
    """Whether a move loses over a third of the hand, which nothing excuses."""
    return given_up(candidate, best) > _SHARES["mistake"]


def _is_noise(candidate: Candidate, best: Candidate) -> bool:
    return loss(candidate, best) <= _STANDARD_ERRORS * candidate.noise


def _is_fine_point(candidate: Candidate, best: Candidate) -> bool:
    """Whether a discard loses to the best one nothing that a player could count.

    What is left between them is the leaning of the coach's networks, whose shared bias `noise`
    does not measure, or a cheap win that the coach assumes will be taken.
    """
    if not (isinstance(candidate.action, Discard) and isinstance(best.action, Discard)):
        return False
    if candidate.risk > best.risk + SAFER_BY:
        return False
    if candidate.distance != best.distance:
        return candidate.keeps_up and not is_grave(candidate, best)
    is_plain = CHARACTER[candidate.action.card] == candidate.action.card != WILD
    is_small = max(given_up(candidate, best), 1 - share(candidate, best)) <= _FINE_POINT
    is_alike = (
        best.accepts < CLEARLY * candidate.accepts
        and best.points_per_win < _AS_RICH * candidate.points_per_win
    )
    return is_plain and (candidate.keeps_up or (is_small and is_alike))


def _draws_freely(candidate: Candidate, best: Candidate) -> bool:
    """Whether a 招, 统 or 泛 leaves a hand as near, as wide and as rich as doing without it."""
    draws = candidate.action.type in ("zhao", "tong", "fan")
    if not draws or isinstance(best.action, MakeMeld | Win):
        return False
    is_as_wide = candidate.distance == best.distance and candidate.accepts >= best.accepts
    is_as_rich = best.points_per_win < _AS_RICH * candidate.points_per_win
    return is_as_wide and is_as_rich and not is_grave(candidate, best)


def _is_style(candidate: Candidate, best: Candidate) -> bool:
    """Whether a plain discard is as near as the best move, and as likely to win as many 胡.

    What it loses is then the coach's guess at how the hands will grow.
    """
    if not isinstance(candidate.action, Discard) or candidate.risk > best.risk + SAFER_BY:
        return False
    if not (isinstance(best.action, Discard) or candidate.spares_meld):
        return False
    card = candidate.action.card
    is_plain = card != WILD and f"花{CHARACTER[card]}" not in FACES
    is_as_near = 0 < (candidate.distance or 0) <= (best.distance or 0)
    is_small = max(given_up(candidate, best), 1 - share(candidate, best)) <= _SHARES["inaccuracy"]
    is_as_rich = candidate.hu > best.hu - _AS_MANY_HU or not isinstance(best.action, Discard)
    is_as_likely = candidate.chance >= _AS_OFTEN * best.chance
    return is_plain and is_as_near and is_small and is_as_rich and is_as_likely


def loses_points(candidate: Candidate, best: Candidate) -> bool:
    """Whether a move is a mistake by its `cost` alone, whatever the hand is worth."""
    return not _is_noise(candidate, best) and cost(candidate, best) > MISTAKES["inaccuracy"]


def grade(candidate: Candidate, best: Candidate) -> Grade:
    """The worse of the grades by `cost` and by `given_up`."""
    if not loss(candidate, best):
        return "best"
    standard, part = cost(candidate, best), given_up(candidate, best)
    if any(excuses(candidate, best) for excuses in (_is_fine_point, _is_style, _draws_freely)):
        return "good"
    if is_grave(candidate, best) or not _is_noise(candidate, best):
        for name in reversed(MISTAKES):
            if standard > MISTAKES[name] or part > _SHARES[name]:
                return name
    # The price of a delay is fixed, so it is no noise, and is graded alike on every turn.
    return "inaccuracy" if omits_meld(candidate, best) else "good"


def clearly_best(ranked: Sequence[Candidate]) -> bool:
    """Whether there is a choice, and every action but the first is a mistake."""
    return len(ranked) > 1 and all(grade(each, ranked[0]) in MISTAKES for each in ranked[1:])


def share(candidate: Candidate, best: Candidate) -> float:
    """How much of what the best move has at stake this one keeps, from 0 to 1."""
    return max(1 - loss(candidate, best) / best.at_stake, 0) if best.at_stake > 0 else 1


def _score(played: Candidate, best: Candidate) -> float | None:
    """From 0 to 1. A hopeless hand's near-best moves have none, or ruining a hand would pay."""
    if grade(played, best) not in MISTAKES:
        return None if is_hopeless(best) else 1
    return max(1 - max(given_up(played, best), 1 - share(played, best)) / _SCORES_NOTHING, 0)


def accuracy(moves: Sequence[tuple[Candidate, Candidate]]) -> float | None:
    """The mean score of (played, best) pairs, as a percentage. None if there are no moves."""
    scores = [score for move in moves if (score := _score(*move)) is not None]
    return round(100 * fmean(scores or [1]), 1) if moves else None
