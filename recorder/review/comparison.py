"""A worse move against a better one: the main cause of the gap, and two plans that show it."""

from collections import Counter
from functools import cached_property
from math import log
from typing import Final, Literal, NamedTuple, Self

from recorder.coach import Candidate
from recorder.coach.candidates import PUT_OFF
from recorder.coach.reach import CLEARLY
from recorder.review import plan_choice, rich_plans
from recorder.review.move_effect import MoveEffect
from recorder.review.plan_choice import RICHER_BY, Choice, fewest_for_points, is_much_wider
from recorder.review.plans import Merit, Plan, PlanGroup
from recorder.scoring.hu_table import points_for
from schemas.cards import WILD
from schemas.events import Discard, MakeMeld, Win

Cause = Literal["safety", "speed", "win_value"]

#: A quicker hand wins at least this many times as often.
_LIKELIER: Final = 1.05
#: A smaller gap in safety is not worth telling of.
_NOTABLE: Final = 0.025
#: With fewer cards in the wall, a 坎 is not said to grow.
_TIME_TO_GROW: Final = 15
#: Keeps a ratio finite when a choice has no chance at all.
_EPSILON: Final = 1e-4


class PointsGap(NamedTuple):
    """The gap between two moves' expected points, split into three factors.

    Expected points are safety (the chance of not discarding another seat's winning card) ×
    speed (the chance of then winning) × the points that a win is worth. Each field is
    log(better / worse) of one factor, so the largest field is the main cause of the gap.

    Where losers pay, a win is also worth the payment that it spares, and a 点炮 costs what the
    discarder pays beyond that.
    """

    safety: float
    speed: float
    win_value: float

    @classmethod
    def between(cls, worse: MoveEffect, better: MoveEffect) -> Self:
        mine, theirs = worse.candidate, better.candidate
        safety = log((1 - theirs.risk + _EPSILON) / (1 - mine.risk + _EPSILON))
        speed = log((theirs.chance + _EPSILON) / (mine.chance + _EPSILON)) - safety
        feeding, losing = better.stakes.feeding, better.stakes.losing
        worth, its_worth = (max(each.points_per_win + losing, _EPSILON) for each in (mine, theirs))
        safety += (
            (mine.risk - theirs.risk) * (feeding - losing) / (theirs.chance + _EPSILON) / its_worth
        )
        return cls(safety, speed, log(its_worth / worth))


def is_quicker(one: Candidate, other: Candidate) -> bool:
    """Whether it is likelier to win, and also nearer or, as near, helped by clearly more cards."""
    if one.distance is None or other.distance is None or one.chance <= _LIKELIER * other.chance:
        return False
    return (one.distance, CLEARLY * other.accepts) < (other.distance, one.accepts)


def is_richer(one: Candidate, other: Candidate) -> bool:
    return bool(one.chance and other.chance) and (
        one.points_per_win >= CLEARLY * other.points_per_win
    )


class Comparison:
    """Two moves of one position. `mine` is the worse move's plan, and `theirs` the better's."""

    def __init__(self, worse: MoveEffect, better: MoveEffect, choice: Choice | None = None) -> None:
        self.worse, self.better, self.rules = worse, better, worse.rules
        self.mine, self.theirs, self.rarer = choice or self._choose()
        if not choice and self._is_told_by_chance:
            self.cause = "speed"
            self.mine, self.theirs, self.rarer = self._choose()
        if not choice and self.hides_worth and better.thrown in self.theirs.missing:
            # A plan that waits for the card just thrown is far-fetched, and this one shows nothing.
            self.mine, self.theirs, self.rarer = plan_choice.likeliest(worse, better)

    @property
    def _is_told_by_chance(self) -> bool:
        """Whether the plans show no gap in worth, and chance is much of the loss too."""
        if self.cause == "win_value" and self.is_idle_dui and self.richer_by <= 0:
            return not self.lost_wild_set and self.gap.speed > 0
        if not (self.are_discards and self.cause == "win_value" and self.pays_alike):
            return False
        if self.richer_by > 1 and not self.rarer:
            return False  # The discard really loses those 胡.
        is_as_near = self.worse.distance == self.better.distance
        return is_as_near and self.gap.speed > max(self.gap.win_value / 2, self.gap.safety)

    def _choose(self) -> Choice:
        worse, better = self.worse, self.better
        if isinstance(worse.action, Win):
            return rich_plans.playing_on(worse, better)
        if isinstance(better.action, Win):
            return plan_choice.likeliest(worse, better)
        if self.cause == "safety":
            return plan_choice.without_throwing(worse, better)
        if self.spends_wild and (found := rich_plans.with_wild_in_set(worse, better)):
            return found
        if self.gains_nothing:
            return plan_choice.likeliest(worse, better)
        if worse.put_off and not self.costs_more_than_delay:
            return plan_choice.common(worse, better)
        if self.cause == "win_value":
            return rich_plans.for_worth(worse, better)
        if (worse.action.type, better.action.type) == ("dui", "zhao"):
            return plan_choice.likeliest(worse, better)
        return plan_choice.for_speed(worse, better)

    @cached_property
    def gap(self) -> PointsGap:
        return PointsGap.between(self.worse, self.better)

    @cached_property
    def cause(self) -> Cause:
        """The factor that accounts for most of the loss."""
        gap = self.gap
        # A 统 or 泛 only puts the turn's discard off, so it is no way to be safe.
        postpones = isinstance(self.better.action, MakeMeld) and self.worse.view.phase == "turn"
        causes: dict[Cause, float] = {"speed": gap.speed + gap.safety * postpones}
        if self.worse.candidate.chance:
            causes["win_value"] = gap.win_value
        if self.worse.candidate.risk > self.better.candidate.risk and not postpones:
            causes["safety"] = gap.safety
        if "safety" in causes and self.are_discards:
            # A hand that wins more often, but for less, gains only the difference.
            causes["speed"] += min(gap.win_value, 0)
        if "safety" in causes and self.has_same_waits and gap.safety > _NOTABLE:
            # With nothing else between them, the coach's lower chance is the discard's doing too.
            causes["safety"] += max(causes.pop("speed"), 0)
        return max(causes, key=causes.__getitem__)

    @property
    def has_same_waits(self) -> bool:
        mine, theirs = self.worse.candidate, self.better.candidate
        are_ready = mine.distance == theirs.distance == 1
        return self.are_discards and are_ready and mine.faces == theirs.faces

    @property
    def are_discards(self) -> bool:
        return self.worse.action.type == self.better.action.type == "discard"

    @property
    def only_better_draws(self) -> bool:
        draws = [each.action.type in ("zhao", "tong", "fan") for each in (self.worse, self.better)]
        return draws == [False, True] and not isinstance(self.worse.action, Win)

    @property
    def pays_alike(self) -> bool:
        """Whether the two plans win the same points."""
        return len({points_for(plan.hu or 0, self.rules) for plan in (self.mine, self.theirs)}) == 1

    @property
    def hides_worth(self) -> bool:
        """Whether the better move's wins are worth more, and yet its plan is no richer."""
        is_no_richer = self.richer_by <= 0 or (self.richer_by == 1 and self.pays_alike)
        return self.cause == "win_value" and is_no_richer

    @property
    def is_even(self) -> bool:
        """Whether the moves' counts can be compared: both leave 25 cards, and neither a choice."""
        return self.worse.is_whole and self.better.is_whole and not self.worse.is_understated

    @property
    def trade(self) -> Merit | None:
        """What the worse move has for it, if one move is the quicker and the other the richer.

        It is merely "nearer" if it lacks fewer cards, and yet wins no more often.
        """
        mine, theirs = self.worse.candidate, self.better.candidate
        # A meld that draws a card is not as far off as its distance says, and a win is no plan.
        if {self.worse.action.type, self.better.action.type} & {"zhao", "tong", "fan", "win"}:
            return None
        if not self.is_even or self.better.is_understated:
            return None
        if len(self.mine.missing) > self.worse.distance:
            return None
        if self.cause == "win_value":
            if self.richer_by < 0:
                return None
            if is_quicker(mine, theirs):
                return "quicker"
            return "nearer" if self.worse.distance < self.better.distance else None
        if self.cause == "speed" and is_richer(mine, theirs) and is_quicker(theirs, mine):
            need, hu = tuple(self.mine.missing), self.mine.hu or 0
            is_its_own = self.richer_by <= -RICHER_BY and not self.better.wins_with(need, hu)
            return "richer" if is_its_own else None
        return None

    @property
    def richer_by(self) -> int:
        """The 胡 that the better move's plan has over the worse move's."""
        return (self.theirs.hu or 0) - (self.mine.hu or 0)

    @property
    def has_few_hu(self) -> bool:
        """Whether the worse move's plan has few 胡 to spare, and some 圆 of its has too few."""
        worse, least = self.worse, self.rules.min_hu
        is_close = (self.mine.hu or 0) < least + RICHER_BY
        return is_close and (self.mine.hu == least or worse.towards(0) != worse.towards(least))

    @property
    def passes_up_quickest(self) -> bool:
        """Whether the worse move's figures are for the better move's hand, not its own nearest."""
        return isinstance(self.worse.candidate.next_move, Discard)

    @property
    def keeps_as_rich(self) -> bool:
        """Whether the cards that the better plan lacks would win the worse move as many points."""
        least = fewest_for_points(self.theirs.hu or 0, self.rules)
        return self.worse.wins_with(tuple(self.theirs.missing), least)

    @property
    def only_narrows(self) -> bool:
        """Whether a nearer move has far fewer cards to help, and no more shows in the plans."""
        worse, better = self.worse, self.better
        is_narrow = worse.distance + 1 == better.distance and is_much_wider(worse, better)
        return is_narrow and self.cause == "speed" and self.richer_by <= 1

    @property
    def cheapens(self) -> bool:
        """Whether the worse move's wins are clearly worth less, whatever else it loses."""
        return self.cause == "win_value" or self.gap.win_value > log(CLEARLY)

    @property
    def is_idle_dui(self) -> bool:
        """Whether the worse move is a 对 that leaves the hand no nearer than the better's pass."""
        moves = self.worse.action.type, self.better.action.type
        return moves == ("dui", "pass") and self.worse.quickest.distance == self.better.distance

    @property
    def spends_wild(self) -> bool:
        """Whether the worse move spends a 别杠 on a 对, where a pass keeps it for larger wins."""
        is_dui = (self.worse.action.type, self.better.action.type) == ("dui", "pass")
        if not (is_dui and WILD in self.worse.meld.cards and self.cheapens):
            return False
        # That it gives up 听牌 says more.
        return not (self.better.distance == 1 < self.worse.distance and self.cause == "speed")

    @property
    def lost_wild_set(self) -> PlanGroup | None:
        """The better plan's 坎 or 统 that such a 对 takes the 别杠 from."""
        group = self.theirs.wild_set if self.spends_wild else None
        if not group or Counter(group.cards) <= Counter(self.worse.after.hand.cards):
            return None
        return group

    @property
    def lost_regrouping(self) -> PlanGroup | None:
        """The 统 that only the better discard's plan lays by 换统, if that is much richer."""
        is_lost = self.theirs.regroups and not self.mine.regroups and self.richer_by >= RICHER_BY
        laid = (g for g in self.plans[1].groups if g.kind == "tong" and g.differs)
        return next(laid, None) if is_lost and self.are_discards else None

    @property
    def growing_jing(self) -> str | None:
        """The 精 of a 坎 in the better plan that may become a 统, if the worse plan has none."""
        jings = self.rules.setup.jing
        own, its = (
            [g for g in plan.groups if g.kind == "kan" and g.characters[0] in jings]
            for plan in (self.mine, self.theirs)
        )
        found = (g for g in its if self.better.unseen[g.characters[0]] > len(g.missing))
        kan = min(found, key=lambda group: (len(group.missing), -group.hu), default=None)
        if not kan or any(len(group.missing) <= len(kan.missing) for group in own):
            return None
        is_held = Counter(kan.cards) <= Counter(self.worse.after.hand.cards)
        is_shared = is_held and any(group.characters == kan.characters for group in own)
        has_time = self.better.view.wall_count >= _TIME_TO_GROW
        return kan.characters[0] if has_time and not is_shared else None

    @property
    def gains_nothing(self) -> bool:
        """Whether such a 对 leaves about as many cards to help, and so only loses a turn."""
        if not self.is_idle_dui or self.worse.distance != self.better.distance:
            return False
        is_as_wide = CLEARLY * self.worse.candidate.accepts > self.better.candidate.accepts
        is_plain = WILD not in self.worse.meld.cards
        return is_plain and is_as_wide and self.cause == "speed" and not self.cheapens

    @cached_property
    def costs_more_than_delay(self) -> bool:
        """Whether a move that puts a meld off loses at least as much again by its discard."""
        mine, theirs = self.worse.candidate, self.better.candidate
        if self.worse.thrown and self.worse.size > self.better.size:
            return True
        return mine.gains < theirs.gains * PUT_OFF**2

    @cached_property
    def plans(self) -> tuple[Plan, Plan]:
        mine, theirs = self.mine.beside(self.theirs), self.theirs.beside(self.mine)
        if (trade := self.trade) and not self.hides_worth:
            other: Merit = "quicker" if trade == "richer" else "richer"
            return mine._replace(merit=trade), theirs._replace(merit=other)
        return mine, theirs
