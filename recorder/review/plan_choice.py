"""Choosing the two plans that show why one move is better than another, and are fair to both."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Final, NamedTuple

from recorder.coach import Goal
from recorder.coach.reach import CLEARLY
from recorder.hands.groups import SENTENCES
from recorder.review.move_effect import MoveEffect
from recorder.review.plans import Plan
from recorder.scoring.hu_table import points_for
from schemas.cards import CHARACTER
from schemas.events import Discard
from schemas.rules import Rules

#: A plan is called the richer hand only with so many more 胡.
RICHER_BY: Final = 4
#: So many of the better move's goals are laid out, in search of one that makes good use of a card.
MOST_TRIED: Final = 5
#: How much a goal is favoured for each card that it shares with the other plan's, so that the two
#: differ only where they must; and for showing the cause.
SHARED, _TELLING = 3, 3
#: With this many times as many cards to help, that figure says more than any example.
_MUCH_WIDER: Final = 1.5
NEVER: Final = 1e-4


class Choice(NamedTuple):
    """`mine` is the worse move's plan, and `theirs` the better's."""

    mine: Plan
    theirs: Plan
    #: Whether the worse move keeps a win as rich as `theirs` as near, but is not heading for it.
    rarer: bool = False


def likeliest(worse: MoveEffect, better: MoveEffect) -> Choice:
    return beside(worse, better.likeliest_plan())


def nearest(worse: MoveEffect, better: MoveEffect) -> Choice:
    """A quickest win of each move. If possible, the better's is one that the worse spoils."""
    spoiled = (goal for goal in better.nearest_goals if spoils(worse, goal))
    theirs = first_of(worse, better, better.ranked(spoiled, better.worth))
    return beside(worse, theirs or better.likeliest_plan())


def without_throwing(worse: MoveEffect, better: MoveEffect) -> Choice:
    """If possible, a win of the better move's that has a place for the dangerous card."""
    goals = (*better.ranked(better.nearest_goals, better.worth), *better.further_goals)
    plans = (better.plan(goal.missing) for goal in goals if spoils(worse, goal))
    kept = (plan for plan in islice(plans, MOST_TRIED) if worse.thrown not in plan.spare)
    likely = better.likeliest_plan()
    return beside(worse, next(kept, likely) if worse.thrown in likely.spare else likely)


def common(worse: MoveEffect, better: MoveEffect) -> Choice:
    """A win that both moves keep, to show that they differ only in when a meld is made."""
    theirs = better.likeliest_plan(lambda goal: NEVER if spoils(worse, goal) else 1)
    need = tuple(theirs.missing)
    if need and worse.uses_all(need):
        return Choice(worse.plan(need), theirs)
    return beside(worse, theirs)


def for_speed(worse: MoveEffect, better: MoveEffect) -> Choice:
    """The likeliest win that the worse move spoils or, of close hands, one with a card to claim."""
    spoiled = beside(worse, spoiled_plan(worse, better))
    if not worse.thrown or worse.size != better.size:
        return spoiled
    if worse.put_off and better.size < len(spoiled.theirs.missing):
        return common(worse, better)
    is_close = worse.is_whole and better.size > 1 and not is_wider(worse, better)
    if is_close and better.thrown and not lacks_hu(worse, spoiled.theirs):
        return _claimed_or_drawn(worse, better) or spoiled
    return spoiled


def _claimed_or_drawn(worse: MoveEffect, better: MoveEffect) -> Choice | None:
    """Two plans that lack the same cards but one, which only the better move's can claim."""
    spoiled = (goal for goal in better.nearest_goals if spoils(worse, goal))
    for goal in better.ranked(spoiled, better.worth)[: 2 * MOST_TRIED]:
        for card in goal.missing:
            shared = Counter(goal.missing) - Counter([card])
            own = [each for each in worse.nearest_goals if shared <= Counter(each.missing)]
            odd = (c for each in own for c in Counter(each.missing) - shared)
            if not own or not better.may_claim(card) or any(map(worse.may_claim, odd)):
                continue
            if better.claims(theirs := better.plan(goal.missing), card):
                return Choice(worse.plan(worse.ranked(own, worse.worth)[0].missing), theirs)
    return None


def is_wider(worse: MoveEffect, better: MoveEffect) -> bool:
    """Whether clearly more cards help after the better move, if the two can be compared."""
    mine, theirs = worse.candidate.accepts, better.candidate.accepts
    has_all = worse.candidate.faces.keys() < better.candidate.faces.keys()
    is_more = theirs > mine + 1 or (theirs > mine and (has_all or is_much_wider(worse, better)))
    are_even = worse.is_whole and better.is_whole and not worse.is_understated
    return are_even and theirs >= CLEARLY * mine and is_more


def is_much_wider(worse: MoveEffect, better: MoveEffect) -> bool:
    return better.candidate.accepts >= _MUCH_WIDER * worse.candidate.accepts


def fewest_for_points(hu: int, rules: Rules) -> int:
    """The fewest 胡 that win the same points as these."""
    points = points_for(hu, rules)
    return next((n for n in range(rules.min_hu, hu) if points_for(n, rules) == points), hu)


def lacks_hu(effect: MoveEffect, other: Plan) -> bool:
    """Whether the move's likely wins have few 胡 to spare, and far fewer than the other plan."""
    goals = (goal for n in range(1, len(other.missing) + 1) for goal in effect.goals(n))
    likely = effect.ranked(goals, lambda goal: 1)[:MOST_TRIED]
    most = max((goal.hu for goal in likely), default=0)
    return 0 < most <= min((other.hu or 0) - RICHER_BY, effect.rules.min_hu + RICHER_BY)


def beside(worse: MoveEffect, theirs: Plan, below: int | None = None) -> Choice:
    """With the likeliest of the worse move's nearest wins, leaning to one that is like `theirs`.

    If there is one with fewer 胡 than `below`, it is of those.
    """
    wanted = set(theirs.missing)

    def bonus(goal: Goal) -> float:
        is_too_rich = below is not None and goal.hu >= below
        return NEVER if is_too_rich else SHARED ** len(wanted.intersection(goal.missing))

    return Choice(worse.likeliest_plan(bonus), theirs)


def spoils(worse: MoveEffect, goal: Goal) -> bool:
    """Whether after the worse move the same cards would win less, or not at all."""
    return worse.hu_with(goal.missing) < goal.hu


def spoiled_plan(worse: MoveEffect, better: MoveEffect) -> Plan:
    """The likeliest of the better move's wins that the worse move spoils."""
    known, partners = worse.candidate.faces, _partners(worse, better)

    def bonus(goal: Goal) -> float:
        telling = any(card not in known for card in goal.missing)
        uses_card = any(CHARACTER[card] in partners for card in goal.missing)
        return better.worth(goal) * (_TELLING if telling else 1) * (_TELLING if uses_card else 1)

    def first(goals: Iterable[Goal]) -> Plan | None:
        spoiled = (goal for goal in goals if spoils(worse, goal))
        return first_of(worse, better, better.ranked(spoiled, bonus))

    plan = first(better.nearest_goals)
    if not plan and isinstance(worse.action, Discard):
        plan = first(better.further_goals)
    return plan or better.likeliest_plan()


def _partners(worse: MoveEffect, better: MoveEffect) -> set[str]:
    """The characters that could join the card of a nearer move."""
    if not worse.thrown or worse.distance >= better.distance:
        return set()
    own = CHARACTER[worse.thrown]
    held = {CHARACTER[card] for card in worse.after.hand.cards}
    return {own} | {c for sentence in SENTENCES if own in sentence for c in sentence} - held


def first_of(worse: MoveEffect, better: MoveEffect, goals: list[Goal]) -> Plan | None:
    """The plan of the first goal that needs the card thrown, if possible beside another."""
    action, fallback = worse.action, None
    for goal in goals[:MOST_TRIED]:
        plan = better.plan(goal.missing)
        if not isinstance(action, Discard):
            return plan
        if action.card not in plan.spare:
            if all(len(g.held) > 1 for g in plan.groups if g.holds(action.card)):
                return plan
            fallback = fallback or plan
    return fallback
