"""Choosing the two plans where the better move's wins are worth more."""

from collections.abc import Iterable
from math import log
from statistics import fmean
from typing import Final

from recorder.coach import Goal
from recorder.coach.reach import CLEARLY
from recorder.coach.stakes import gain_now
from recorder.review.move_effect import MoveEffect, Need, without_one
from recorder.review.plan_choice import (
    MOST_TRIED,
    NEVER,
    RICHER_BY,
    SHARED,
    Choice,
    beside,
    fewest_for_points,
    first_of,
    spoiled_plan,
    spoils,
)
from recorder.review.plans import Plan
from recorder.scoring.hu_table import points_for
from schemas.cards import CHARACTER

#: No richer goal is shown that is less likely than this, against the move's likeliest.
_LEAST_LIKELY: Final = 0.03
#: The worse move is credited with any goal that is this likely, against the better move's plan.
_PLAUSIBLE: Final = 0.15
#: Wins are rarer than others if they weigh less than this share of them.
_RARER: Final = 0.65
#: A cheap plan is set against a rich one that both moves keep only if wins pay this much more.
_FAR_RICHER: Final = 1.25
#: A win stands for playing on only if it pays this share of the average.
_TYPICAL: Final = 0.65
#: The 胡 that a plan must gain for each further card that it lacks.
_FURTHER: Final = 3


def playing_on(win: MoveEffect, better: MoveEffect) -> Choice:
    """The win on offer, against the later one that adds most to it."""
    mine = win.likeliest_plan()
    now = points_for(mine.hu or 0, win.rules)
    average = better.candidate.points_per_win

    def is_typical(goal: Goal) -> bool:
        points = points_for(goal.hu, win.rules)
        return points > now and gain_now(better.view, points) >= _TYPICAL * average

    choices = (
        [goal for goal in better.nearest_goals if is_typical(goal)],
        [goal for goal in better.further_goals if is_typical(goal)],
        better.nearest_goals,
    )
    floor = _LEAST_LIKELY * max((goal.weight for goal in better.nearest_goals), default=0)
    goals = next(
        (found for each in choices if (found := [g for g in each if g.weight > floor])), []
    )
    ranked = better.ranked(goals, lambda goal: max(better.worth(goal) - now, NEVER))
    theirs = better.plan(ranked[0].missing if ranked else ())
    points = points_for(theirs.hu or 0, win.rules)
    if average > CLEARLY * gain_now(better.view, points) and not better.fifth_card:
        # So much on average may be owed to a 统, which the goals leave out.
        later = better.with_later_tongs()
        if not later and points <= now:
            kans = (g.characters[0] for g in theirs.groups if g.kind == "kan" and not g.missing)
            cards = (better.next_of(c) for c in kans if c in win.rules.setup.jing)
            later = [each for card in cards if card for each in better.with_later_tongs(card)]
        if melded := _with_best_tong(later):
            theirs = max(theirs, melded, key=lambda plan: plan.hu or 0)
    return Choice(mine, theirs)


def with_wild_in_set(worse: MoveEffect, better: MoveEffect) -> Choice | None:
    """Against a 对 that spends a 别杠, a likely plan that has it in a 统 or 坎 of 精."""
    kept = {each.put_off[0].cards for each in worse.with_later_tongs()}
    lost = (each for each in better.with_later_tongs() if each.put_off[0].cards not in kept)
    if theirs := _with_best_tong(lost):
        return beside(worse, theirs)
    floor = _LEAST_LIKELY * max((goal.weight for goal in better.nearest_goals), default=0)
    goals = (g for g in (*better.nearest_goals, *better.further_goals) if g.weight > floor)
    ranked = better.ranked(goals, lambda goal: better.worth(goal) ** 2)
    plans = (better.plan(goal.missing) for goal in ranked[:MOST_TRIED])
    theirs = next((plan for plan in plans if plan.wild_set), None)
    return theirs and beside(worse, theirs)


def _with_best_tong(effects: Iterable[MoveEffect]) -> Plan | None:
    best = max((each for each in effects if each.nearest_goals), key=_promise, default=None)
    return best.likeliest_plan() if best else None


def _promise(effect: MoveEffect) -> float:
    return sum(goal.weight * effect.worth(goal) for goal in effect.nearest_goals)


def quick_or_rich(worse: MoveEffect, better: MoveEffect) -> Choice:
    """The nearer move's quickest win, against the better move's richer one."""
    theirs = _richer_plan(worse, better)
    below = (theirs.hu or 0) - 1
    cheap = beside(worse, theirs, below if _usual_hu(worse) < below else None)
    return cheap._replace(rarer=_is_as_near(worse, theirs))


def _is_as_near(worse: MoveEffect, theirs: Plan) -> bool:
    """Whether the worse move lacks no more cards for a win that pays as this plan does."""
    as_rich = worse.towards(fewest_for_points(theirs.hu or 0, worse.rules))
    return as_rich.distance <= len(theirs.missing)


def passing_up(line: MoveEffect, better: MoveEffect) -> Choice | None:
    """The better move's hand, and what is left of it after two discards, if the first spoils it.

    None unless both pay more than the quick win that the second discard gives up, and a count
    shows the first to be behind.
    """
    quick = line.alone
    cheap = quick.likeliest_plan().hu or 0

    def is_larger(goal: Goal) -> bool:
        pays_more = points_for(goal.hu, line.rules) > points_for(cheap, line.rules)
        return pays_more and goal.hu > cheap + 1 and not better.is_far_fetched(goal)

    larger = better.ranked(filter(is_larger, better.nearest_goals), better.worth)
    theirs = first_of(quick, better, [goal for goal in larger if spoils(quick, goal)])
    own = list(filter(is_larger, line.nearest_goals))
    if not (theirs and own):
        return None
    wanted = set(theirs.missing)
    goal, *_ = line.ranked(own, lambda goal: SHARED ** len(wanted.intersection(goal.missing)))
    choice = Choice(line.plan(goal.missing), theirs)
    return choice if size_behind(line, better, choice.mine, theirs) else None


def size_behind(line: MoveEffect, better: MoveEffect, mine: Plan, theirs: Plan) -> int | None:
    """The fewest 胡, of those that pay as the plans do, at which the first discard is behind."""
    least = fewest_for_points(min(mine.hu or 0, theirs.hu or 0), line.rules)
    sizes = range(least, (theirs.hu or 0) + 1)
    return next((hu for hu in sizes if better.towards(hu).beats(line.alone.towards(hu))), None)


def _richer_plan(worse: MoveEffect, better: MoveEffect) -> Plan:
    """If possible, one that the worse move spoils, and has no nearer match for."""
    richer = _richer_goals(worse, better)
    if worse.size == better.size:
        richer.sort(key=lambda goal: len(goal.missing))
    usual = points_for(worse.likeliest_plan().hu or 0, worse.rules)

    def pays_more(goal: Goal) -> bool:
        if points_for(goal.hu, worse.rules) <= usual or better.is_far_fetched(goal):
            return False
        size, least = len(goal.missing), fewest_for_points(goal.hu, worse.rules)
        return size == better.size or worse.towards(least).distance > size

    spoiled = [goal for goal in richer if spoils(worse, goal)]
    del spoiled[4 * MOST_TRIED :]
    spoiled.sort(key=lambda goal: worse.towards(goal.hu).distance < len(goal.missing))
    spoiled.sort(key=pays_more, reverse=True)
    if theirs := first_of(worse, better, spoiled):
        return theirs
    # A nearer hand may keep the richer win, and yet take a cheaper one first.
    is_nearer = richer and worse.size < better.size
    return better.plan(richer[0].missing) if is_nearer else spoiled_plan(worse, better)


def for_worth(worse: MoveEffect, better: MoveEffect) -> Choice:
    """The better move's richer win, against the richest that the worse move has as near."""
    theirs = _richer_plan(worse, better)
    same_cards = tuple(theirs.missing)
    fewer = (theirs.hu or 0) - worse.hu_with(same_cards)
    if worse.size == len(same_cards) and 1 < fewer < RICHER_BY and worse.uses_all(same_cards):
        return Choice(worse.plan(same_cards), theirs)
    mine = _richest(worse, better, theirs)
    need = tuple(mine.missing)
    if worse.size == better.size and _outdoes(mine, theirs) and better.uses_all(need):
        # The better move has that nearer win too, so a further one would only look worse.
        theirs = better.plan(need)
    nearest = beside(worse, theirs).mine
    both_quicker = worse.size == better.size < len(theirs.missing)
    if both_quicker and (found := _as_far(worse, better, theirs)):
        return found
    is_slight = (mine.hu or 0) < min((nearest.hu or 0) + _FURTHER, theirs.hu or 0)
    if len(mine.missing) > worse.size and is_slight:
        mine = nearest
    hu, its_hu = mine.hu or 0, theirs.hu or 0
    if hu < its_hu - 1:
        is_nearer = len(mine.missing) < len(theirs.missing)
        return Choice(mine, theirs, rarer=is_nearer and _is_as_near(worse, theirs))
    # Both have such a win, so the worse move's cheap wins are what sets them apart.
    if worse.size < better.size and (nearest.hu or 0) < its_hu - 1:
        return Choice(nearest, theirs, rarer=True)
    least = min(hu, its_hu)
    usual = beside(worse, theirs, below=least - 2).mine
    is_far_richer = better.candidate.points_per_win > _FAR_RICHER * worse.candidate.points_per_win
    is_usual = (usual.hu or 0) < least - 2 and _usual_hu(worse) < least - 1 and not worse.put_off
    if is_usual and is_far_richer and _is_rare(worse, better, len(theirs.missing), least):
        return Choice(usual, theirs, rarer=True)
    return Choice(nearest if worse.size < better.size else mine, theirs)


def _outdoes(plan: Plan, other: Plan) -> bool:
    return len(plan.missing) < len(other.missing) and (plan.hu or 0) >= (other.hu or 0)


def _as_far(worse: MoveEffect, better: MoveEffect, theirs: Plan) -> Choice | None:
    """Against a plan that passes up its quickest win, one of the worse move's that does so too.

    Both moves have a quicker and cheaper win, so that is not what sets them apart.
    """
    need, hu = tuple(theirs.missing), theirs.hu or 0
    floors = range(hu, max(hu - RICHER_BY, worse.rules.min_hu) - 1, -1)
    kept = next(filter(None, (_enough(worse, need, floor) for floor in floors)), ())
    return Choice(worse.plan(need), theirs) if len(kept) == len(need) else None


def _is_rare(worse: MoveEffect, better: MoveEffect, size: int, hu: int) -> bool:
    """Whether wins of so many 胡 are rarer for the worse move, and a lesser part of its own."""

    def weight(effect: MoveEffect) -> float:
        goals = (goal for n in range(1, size + 1) for goal in effect.goals(n))
        return sum(goal.weight for goal in goals if goal.hu >= hu)

    cheap = sum(goal.weight for goal in worse.nearest_goals if goal.hu < hu - 2)
    return weight(worse) < _RARER * min(weight(better), cheap)


def cheap_or_rich(worse: MoveEffect, better: MoveEffect) -> Choice | None:
    """The worse move's quick win, and a clearly richer one that both moves keep."""
    kept = (goal for goal in _richer_goals(worse, better) if not spoils(worse, goal))
    if (goal := next(kept, None)) is None:
        return None
    choice = beside(worse, better.plan(goal.missing))
    return choice if (choice.mine.hu or 0) < goal.hu - 1 else None


def _richest(worse: MoveEffect, better: MoveEffect, theirs: Plan) -> Plan:
    """The worse move's win that comes closest to this plan's 胡, and lacks no more cards."""
    size, wanted = len(theirs.missing), set(theirs.missing)
    if need := _enough(worse, tuple(theirs.missing), theirs.hu or 0):
        return worse.plan(need)
    its = (goal.weight for goal in better.goals(size) if set(goal.missing) == wanted)
    floor = _PLAUSIBLE * max(its, default=0)
    plausible = (
        goal
        for n in range(1, max(size, worse.size) + 1)
        for goal in worse.goals(n)
        if goal.weight > floor and not worse.is_far_fetched(goal)
    )

    def merit(goal: Goal) -> float:
        """In 胡."""
        likely = log(goal.weight) + SHARED * len(wanted.intersection(goal.missing))
        return min(goal.hu, theirs.hu or 0) + likely / 2 - _FURTHER * len(goal.missing)

    goal = max(plausible, key=merit, default=None)
    return worse.plan(goal.missing) if goal else beside(worse, theirs).mine


def _enough(effect: MoveEffect, need: Need, hu: int) -> Need:
    """As few of these cards as make a win of so many 胡 without 换统. Empty if they make none."""
    if not need or not effect.size or not effect.wins_with(need, hu):
        return ()
    if len(need) == 1:
        return need if effect.uses_all(need) else ()
    fewer = next((part for part in without_one(need) if effect.wins_with(part, hu)), None)
    return need if fewer is None else _enough(effect, fewer, hu)


def _usual_hu(effect: MoveEffect, growth: bool = False) -> float:
    goals = effect.nearest_goals
    hu = [goal.hu + growth * goal.growth for goal in goals]
    return fmean(hu, [goal.weight for goal in goals]) if goals else 0


def _richer_goals(worse: MoveEffect, better: MoveEffect) -> list[Goal]:
    """Those that add most to what the better move's wins have over the worse move's."""
    if not (worse.nearest_goals and better.nearest_goals):
        return []
    usual, least = _usual_hu(worse, growth=True), _LEAST_LIKELY * better.nearest_goals[0].weight
    richer = (
        goal
        for goals, margin in ((better.nearest_goals, 1), (better.further_goals, RICHER_BY))
        for goal in goals
        if goal.hu + goal.growth > usual + margin and goal.weight > least
        if len(goal.missing) == better.size or all(CHARACTER[c] == c for c in goal.missing)
        if all(better.hu_with(part) < goal.hu for part in without_one(goal.missing))
    )

    def excess(goal: Goal) -> float:
        """Over the worse move's usual win, or over what the same cards would bring it."""
        own = max(usual, worse.hu_with(goal.missing) + goal.growth - 1)
        return max(goal.hu + goal.growth - own, 1) * (goal.hu + goal.growth - usual)

    return better.ranked(richer, excess)
