"""A worse move against a better one: the main cause of the gap, and two plans that show it."""

from functools import cached_property
from math import log
from statistics import fmean
from typing import Final, Literal, NamedTuple, Self

from recorder.coach import Candidate, Goal
from recorder.coach.stakes import ladder_of
from recorder.hands.groups import SENTENCES
from recorder.review.move_effect import MoveEffect
from recorder.review.plans import Merit, Plan
from recorder.scoring.hu_table import HU_PER_POINT
from schemas.cards import CHARACTER, WILD
from schemas.events import Discard, MakeMeld, Pass, Win

Cause = Literal["safety", "speed", "win_value"]

#: A figure is called larger than another only if it is at least this many times as large.
CLEARLY: Final = 1.15
#: A quicker hand wins at least this many times as often.
_LIKELIER: Final = 1.05
#: The share of a gap that counts as most of it.
_MOST: Final = 0.6
#: No richer goal is shown that is less likely than this, against the move's likeliest.
_LEAST_LIKELY: Final = 0.03
#: Keeps a ratio finite when a choice has no chance at all.
_EPSILON: Final = 1e-4
#: A plan is called the richer only with so many more 胡.
RICHER_BY: Final = 4
#: A win with at most so many 胡 fewer is about as rich.
_AS_RICH: Final = 2
#: So many of the better move's goals are laid out, in search of one that makes good use of a card.
_MOST_TRIED: Final = 5
#: How much a goal is favoured for each card that it shares with the other plan's, so that the two
#: differ only where they must; and for showing the cause.
_SHARED, _TELLING = 1.5, 3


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

    def __init__(self, worse: MoveEffect, better: MoveEffect) -> None:
        self.worse, self.better, self.rules = worse, better, worse.rules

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
        return max(causes, key=causes.__getitem__)

    @property
    def is_even(self) -> bool:
        """Whether both moves leave 25 cards, so that their distances can be compared."""
        return self.worse.is_whole and self.better.is_whole

    @property
    def trade(self) -> Merit | None:
        """What the worse move has for it, if one move is the quicker and the other the richer.

        It is merely "nearer" if it lacks fewer cards, and yet wins no more often.
        """
        mine, theirs = self.worse.candidate, self.better.candidate
        if not self.is_even:
            return None
        if self.cause == "win_value":
            if is_quicker(mine, theirs):
                return "quicker"
            return "nearer" if self.worse.distance < self.better.distance else None
        if self.cause == "speed" and is_richer(mine, theirs) and is_quicker(theirs, mine):
            return "richer" if self.richer_by <= -RICHER_BY else None
        return None

    @property
    def richer_by(self) -> int:
        """The 胡 that the better move's plan has over the worse move's."""
        return (self.theirs.hu or 0) - (self.mine.hu or 0)

    @cached_property
    def richer_left(self) -> dict[str, int] | None:
        """The `hu` and `distance` of a win that the worse move keeps, if it is like the richer.

        It is as near as the better move's plan, and about as rich.
        """
        worse, theirs = self.worse, self.theirs
        if self.cause != "win_value" or self.richer_by <= 1 or not self.is_even:
            return None
        if not isinstance(worse.action, Discard | Pass):
            return None
        its_hu, size = theirs.hu or 0, len(theirs.missing)
        if worse.thrown in theirs.spare:
            return {"hu": its_hu, "distance": size}
        if worse.distance >= self.better.distance or self.richer_by <= _AS_RICH:
            return None
        kans = (g for g in theirs.groups if g.kind == "kan" and len(g.held) > 1)
        # The discard itself takes 胡 out of the richer hand, whatever is played afterwards.
        if (card := worse.thrown) and (
            CHARACTER[card] in (*self.rules.setup.jing, WILD)
            or any(g.holds(card) and (g.hu > 1 or not g.missing) for g in kans)
        ):
            return None
        least = max(its_hu - _AS_RICH, its_hu - self.richer_by // 2)
        unlikely = {WILD, CHARACTER[worse.thrown or WILD]}
        for goal in worse.further_goals:
            if goal.hu >= least and unlikely.isdisjoint(map(CHARACTER.get, goal.missing)):
                return {"hu": goal.hu, "distance": len(goal.missing)}
        return None

    @property
    def also_slows(self) -> bool:
        """Whether a discard that puts a meld off also leaves the hand with that meld further."""
        slower = len(self.mine.missing) > len(self.theirs.missing)
        return bool(self.worse.put_off and self.worse.thrown) and slower

    @property
    def plans_show_worth(self) -> bool:
        """Whether the plans' own 胡 account for most of the gap in what a win is worth."""
        ladder = ladder_of(self.rules)
        mine, theirs = (
            max(ladder.least + ladder.step * ((plan.hu or 0) - self.rules.min_hu) / HU_PER_POINT, 1)
            for plan in (self.mine, self.theirs)
        )
        return log(theirs / mine) > _MOST * self.gap.win_value

    @property
    def plans(self) -> tuple[Plan, Plan]:
        mine, theirs = self.mine.beside(self.theirs), self.theirs.beside(self.mine)
        if trade := self.trade:
            other: Merit = "quicker" if trade == "richer" else "richer"
            return mine._replace(merit=trade), theirs._replace(merit=other)
        return mine, theirs

    @cached_property
    def mine(self) -> Plan:
        """The likeliest of the worse move's nearest wins, leaning to one that shows the cause."""
        wanted, its_hu = set(self.theirs.missing), self.theirs.hu or 0

        # Neither plan should seem the richer for being luckier in its draws.
        plain = {CHARACTER[card] for card in wanted} - wanted
        awaits_jing = all(CHARACTER[card] in self.rules.setup.jing for card in wanted)
        both_ready = self.worse.distance == self.better.distance == 1
        is_like_for_like = self.worse.put_off or (
            self.cause == "win_value" and both_ready and awaits_jing and not self.trade
        )

        def bonus(goal: Goal) -> float:
            if is_like_for_like and sorted(goal.missing) == sorted(self.theirs.missing):
                return 1 / _EPSILON
            if plain.intersection(goal.missing):
                return _EPSILON
            telling = self.cause == "win_value" and goal.hu < its_hu - 1
            return _SHARED ** len(wanted.intersection(goal.missing)) * (_TELLING if telling else 1)

        return self.worse.likeliest_plan(bonus)

    @cached_property
    def theirs(self) -> Plan:
        """The likeliest of the better move's wins that the worse move spoils."""
        better = self.better
        if self.worse.put_off:
            # A win that both moves keep shows that they differ only in when the meld is made.
            return better.likeliest_plan(
                lambda goal: 1 if goal.missing in self._my_hu else _EPSILON
            )
        if self.cause == "safety" or isinstance(self.worse.action, Win):
            return better.likeliest_plan()
        if self.cause == "win_value" and (richer := self._richer_goals()):
            # A nearer hand may keep that win too, but will have won a cheaper one before it.
            if self.worse.distance < better.distance:
                return better.plan(richer[0])
            if plan := self._first_of(list(filter(self._is_spoiled, richer))):
                return plan
        nearest = [goal for goal in better.nearest_goals if self._is_spoiled(goal)]
        known, partners = self.worse.candidate.faces, self._partners

        def bonus(goal: Goal) -> float:
            telling = any(card not in known for card in goal.missing)
            uses_card = any(CHARACTER[card] in partners for card in goal.missing)
            return (
                better.worth(goal) * (_TELLING if telling else 1) * (_TELLING if uses_card else 1)
            )

        plan = self._first_of(better.ranked(nearest, bonus))
        if (
            not plan
            and isinstance(self.worse.action, Discard)
            and isinstance(better.action, Discard)
        ):
            plan = self._first_of(
                better.ranked(filter(self._is_spoiled, better.further_goals), better.worth)
            )
        return plan or better.likeliest_plan()

    @property
    def _partners(self) -> set[str]:
        """The characters that could join the card of a nearer move, which may spoil no goal."""
        if not self.worse.thrown or self.worse.distance >= self.better.distance:
            return set()
        own = CHARACTER[self.worse.thrown]
        held = {CHARACTER[card] for card in self.worse.after.hand.cards}
        return {own} | {c for sentence in SENTENCES if own in sentence for c in sentence} - held

    def _richer_goals(self) -> list[Goal]:
        """Those that add most to what the better move's wins have over the worse move's."""
        if not (own := self.worse.nearest_goals):
            return []
        usual = fmean([goal.hu + goal.growth for goal in own], [goal.weight for goal in own])
        least = (
            _LEAST_LIKELY * self.better.nearest_goals[0].weight if self.better.nearest_goals else 0
        )
        richer = (
            goal
            for goals, margin in (
                (self.better.nearest_goals, 1),
                (self.better.further_goals, RICHER_BY),
            )
            for goal in goals
            if goal.hu + goal.growth > usual + margin and goal.weight > least
            if not self._is_detour(goal)
        )
        return self.better.ranked(richer, lambda goal: (goal.hu + goal.growth - usual) ** 2)

    def _is_detour(self, goal: Goal) -> bool:
        """Whether all but one of its cards would already win as much."""
        parts = (goal.missing[:n] + goal.missing[n + 1 :] for n in range(len(goal.missing)))
        return any(self._their_hu.get(part, -1) >= goal.hu for part in parts)

    def _is_spoiled(self, goal: Goal) -> bool:
        """Whether after the worse move the same cards would win less, or not at all."""
        extra = len(goal.missing) - self.worse.distance
        return (
            extra < 0
            or (self._my_further_hu if extra else self._my_hu).get(goal.missing, -1) < goal.hu
        )

    @cached_property
    def _my_hu(self) -> dict[tuple[str, ...], int]:
        return {goal.missing: goal.hu for goal in self.worse.nearest_goals}

    @cached_property
    def _my_further_hu(self) -> dict[tuple[str, ...], int]:
        return {goal.missing: goal.hu for goal in self.worse.further_goals}

    @cached_property
    def _their_hu(self) -> dict[tuple[str, ...], int]:
        return {goal.missing: goal.hu for goal in self.better.nearest_goals}

    def _first_of(self, goals: list[Goal]) -> Plan | None:
        """The plan of the first goal that needs the card thrown, if possible beside another."""
        action, fallback = self.worse.action, None
        for plan in map(self.better.plan, goals[:_MOST_TRIED]):
            if not isinstance(action, Discard):
                return plan
            if action.card not in plan.spare:
                if all(len(g.held) > 1 for g in plan.groups if g.holds(action.card)):
                    return plan
                fallback = fallback or plan
        return fallback
