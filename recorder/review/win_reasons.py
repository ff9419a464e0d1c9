"""The sentences that set winning now against playing on."""

from collections import Counter
from typing import Final

from recorder.coach.reach import CLEARLY
from recorder.coach.stakes import gain_now
from recorder.game.view import View
from recorder.review.comparison import Comparison
from recorder.review.discard_faults import grown_hu
from recorder.review.grades import MISTAKES, Grade
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import points_for
from schemas.cards import CHARACTER, WILD
from schemas.events import Win

_FEW_POINTS: Final = 10
#: An average of this many times what the plan pays is owed to larger hands, and says so.
_FAR_MORE: Final = 1.1


def win_or_play_on(compared: Comparison, grade: Grade) -> tuple[Fact, ...]:
    """For a win against a move that plays on, whichever of them is the better."""
    worse, better = compared.worse, compared.better
    if isinstance(better.action, Win):
        return (
            win_fact("missed_win", better.view, better.action),
            fact("playing_on", chance=worse.candidate.chance),
        )
    assert isinstance(worse.action, Win)
    return (
        win_fact("early_win" if grade in MISTAKES else "wins", worse.view, worse.action),
        plays_on(compared),
    )


def win_fact(code: str, view: View, win: Win) -> Fact:
    return fact(code, hu=win.hu, points=gain_now(view, win.points))


def plays_on(compared: Comparison) -> Fact:
    better, average = compared.better, _rounded(compared.better.candidate.points_per_win)
    its_gain = gain_now(better.view, points_for(compared.theirs.hu or 0, compared.rules))
    is_ready = better.distance == 1 < len(compared.theirs.missing)
    return fact(
        "plays_on",
        move=better.summary,
        aim=_aim(compared, needs_more=average > CLEARLY * its_gain),
        still_ready=better.candidate.accepts if is_ready and not better.fifth_card else 0,
        chance=better.candidate.chance,
        points=average,
        with_later=average > _FAR_MORE * its_gain and not better.fifth_card,
    )


def _aim(compared: Comparison, needs_more: bool) -> Fact:
    """What playing on is for. `needs_more` if the plan alone pays well under the average."""
    theirs, better = compared.theirs, compared.better
    if theirs.puts_off:
        tong = next(g for g in theirs.groups if g.kind == "tong" and not g.melded)
        if tong.missing:
            return fact("aims_at_tong", group=tong.summary, card=tong.missing[0], its_hu=theirs.hu)
        return fact("aims_at_held_tong", group=tong.summary, its_hu=theirs.hu)
    if better.fifth_card:
        return fact("aims_at_fan", its_hu=theirs.hu)
    points, its_points = (points_for(plan.hu or 0, compared.rules) for plan in compared.plans)
    if (needs_more or its_points <= points) and (growing := _growth(compared)):
        return growing
    return fact("aims_at", its_hu=theirs.hu, its_points=gain_now(better.view, its_points))


def _growth(compared: Comparison) -> Fact | None:
    """The 坎 or meld of 精 in the better plan that one more card would add most to."""
    theirs, better = compared.theirs, compared.better
    held = Counter(CHARACTER[card] for card in better.after.hand.cards)
    sets = [
        (grown - group.hu, group)
        for group in theirs.groups
        if (grown := grown_hu(group, theirs, better))
        # With one more in the hand already, it is not time that is lacking.
        if held[group.characters[0]] <= (0 if group.melded else 3 - group.cards.count(WILD))
    ]
    if not sets:
        return None
    more, group = max(sets, key=lambda pair: pair[0])
    values = {"group": group.summary, "character": group.characters[0], "its_hu": theirs.hu}
    return fact("aims_to_grow", hu=more, **values)


def _rounded(points: float) -> float:
    """A small average keeps a decimal, or 3.5 would be told as 4."""
    tenths = round(points, 1)
    return tenths if tenths < _FEW_POINTS and tenths % 1 else round(points)
