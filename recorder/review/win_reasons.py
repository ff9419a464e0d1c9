"""The sentences that set winning now against playing on."""

from typing import Final

from recorder.coach.reach import CLEARLY
from recorder.coach.stakes import gain_now
from recorder.game.view import View
from recorder.review import discard_faults
from recorder.review.comparison import Comparison
from recorder.review.grades import MISTAKES, Grade
from recorder.review.plan_choice import RICHER_BY
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import points_for
from schemas.events import Win

_FEW_POINTS: Final = 10
#: An average of this many times what the plan pays is owed to larger hands, and says so.
_FAR_MORE: Final = 1.3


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
    each = compared.better.candidate
    told = fact(
        "plays_on",
        move=compared.better.summary,
        chance=each.chance,
        points=_rounded(each.points_per_win),
    )
    points, its_points = (points_for(plan.hu or 0, compared.rules) for plan in compared.plans)
    growing = discard_faults.too_early(compared)
    its_gain = gain_now(compared.better.view, its_points)
    needs_more = told["points"] > CLEARLY * its_gain
    told["with_later"] = told["points"] > _FAR_MORE * its_gain
    if compared.theirs.puts_off:
        tong = next(g for g in compared.theirs.groups if g.kind == "tong" and not g.melded)
        told |= {"code": "plays_on_to_meld", "group": tong.summary, "its_hu": compared.theirs.hu}
        if tong.missing:
            told |= {"code": "plays_on_for_tong", "card": tong.missing[0]}
        return told
    if its_points > points and (compared.richer_by > RICHER_BY or its_points >= 2 * points):
        told |= {"code": "plays_on_for", "its_hu": compared.theirs.hu, "its_points": its_gain}
        if compared.better.fifth_card:
            return told | {"code": "plays_on_to_fan"}
        if growing and needs_more:
            return growing | told | {"code": "plays_on_for_more"}
    elif growing:
        return growing | told | {"code": "plays_on_to_grow"}
    return told


def _rounded(points: float) -> float:
    """A small average keeps a decimal, or 3.5 would be told as 4."""
    tenths = round(points, 1)
    return tenths if tenths < _FEW_POINTS and tenths % 1 else round(points)
