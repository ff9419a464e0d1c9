"""What a win brings and a loss costs, under any way of counting points and of paying."""

from functools import lru_cache
from statistics import fmean
from typing import Final, NamedTuple

from recorder.game.match import payments
from recorder.game.view import View
from recorder.scoring.hu_table import HU_PER_POINT, points_for
from schemas.match import NOBODY_PAYS, Paying
from schemas.rules import DEFAULT_RULES, Rules

#: The 胡 that a well played hand typically has to spare, by the rule for 精.
_SPARE_HU: Final = {"three": 10, "five": 20}


class Ladder(NamedTuple):
    """Points as rungs: the least win is rung 1, and every five 胡 more are one rung, as in 爬坡.

    The networks count in rungs, so what they learn under one way of counting holds for the others.
    """

    #: The points of the least win, and those that each rung adds.
    least: int
    step: int

    @property
    def head_start(self) -> float:
        """The steps that any win has beside its rungs. The larger, the flatter the points."""
        return self.least / self.step - 1

    def rung(self, points: float) -> float:
        return points / self.step - self.head_start


@lru_cache(maxsize=256)
def ladder_of(rules: Rules) -> Ladder:
    high = rules.min_hu + 10 * HU_PER_POINT
    step = points_for(high + HU_PER_POINT, rules) - points_for(high, rules)
    return Ladder(points_for(rules.min_hu, rules), step)


@lru_cache(maxsize=256)
def unit(rules: Rules, paying: Paying = NOBODY_PAYS) -> float:
    """How many points here matter as much as one does under the default rules, with nobody paying.

    It compares what a typical win puts between winning and losing.
    """
    least = DEFAULT_RULES.min_hu
    # 爬坡 starts wherever the least 胡 is put.
    counted = rules.model_copy(update={"min_hu": least}) if rules.points == "ladder" else rules
    points = points_for(max(counted.min_hu, least) + _SPARE_HU[rules.jing], counted)
    ways = [payments(0, points, fed_by, paying, rules) for fed_by in (None, 1)]
    swing = fmean(won - fmean(lost) for won, *lost in ways[: 1 + rules.win_on_discard])
    return round(swing / points_for(least + _SPARE_HU[DEFAULT_RULES.jing], DEFAULT_RULES), 2)


def gain_now(view: View, points: int) -> int:
    """What the seat gets for winning so many points now, on any discard that is on offer."""
    seat, fed_by = view.seat or 0, view.turn if view.phase == "claim" else None
    return payments(seat, points, fed_by, view.paying, view.rules)[seat]


class Endings(NamedTuple):
    """How a game may end, as one seat sees it."""

    #: If the seat wins, the chance that it is on a discard.
    fed: float
    #: If it does not: the chances that another wins on a drawn card, on its discard, and on the
    #: third seat's. The rest is 黄庄.
    drawn_by_other: float
    feeds: float
    fed_by_third: float
    #: The mean points of another's win.
    their_points: float


class Stakes(NamedTuple):
    """What a seat stands to gain and to pay. By default it adds a win's points and pays nothing."""

    #: A win brings so much for each of its points, and so much besides.
    per_point: float = 1.0
    per_win: float = 0.0
    #: What it pays, on average, if its discard is a 点炮; and if it later fails to win.
    feeding: float = 0.0
    losing: float = 0.0


def stakes(endings: Endings, rules: Rules, paying: Paying) -> Stakes:
    def paid(winner: int, fed_by: int | None, points: float) -> float:
        """To seat 0. Payments are linear in the points, so two whole numbers give any mean."""
        one, two = (payments(winner, whole, fed_by, paying, rules)[0] for whole in (1, 2))
        return one + (two - one) * (points - 1)

    def won(points: float) -> float:
        return endings.fed * paid(0, 1, points) + (1 - endings.fed) * paid(0, None, points)

    theirs, last = endings.their_points, rules.setup.seats[-1]
    losing = -endings.drawn_by_other * paid(1, None, theirs) - endings.feeds * paid(1, 0, theirs)
    if last > 1:
        losing -= endings.fed_by_third * paid(1, last, theirs)
    return Stakes(won(1) - won(0), won(0), -paid(1, 0, theirs), losing)
