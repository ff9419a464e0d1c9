"""Where one move leads another in the race to a larger win, by an exact count."""

from collections.abc import Iterable

from recorder.review.comparison import Comparison
from recorder.review.plan_choice import RICHER_BY
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import points_for


def lead_when_rich(compared: Comparison) -> Fact | None:
    """Where the better move is nearer, or wider, for a win that pays more than the worse's plan."""
    rules, hu, its_hu = compared.rules, compared.mine.hu or 0, compared.theirs.hu or 0
    sizes = range(max(hu, rules.min_hu) + 1, its_hu + 1)
    steps = [n for n in sizes if points_for(n, rules) > points_for(n - 1, rules)]
    return _lead(compared, steps) or _lead(compared, [its_hu] if steps else [])


def lead_in_chance(compared: Comparison) -> Fact | None:
    """A lead in large wins says nothing of a chance, unless small ones would be passed up.

    A few 胡 to spare do count, since they let a pair be claimed as a 对, which scores less.
    """
    least = compared.rules.min_hu
    if compared.cheapens and (lead := lead_when_rich(compared)):
        return lead
    if _hu_if_claimed(compared) >= least:
        return None
    sizes = range((compared.mine.hu or 0) + 1, least + RICHER_BY)
    lead = _lead(compared, (n for n in sizes if n <= (compared.theirs.hu or 0)))
    return fact("with_hu_to_spare", lead=lead) if lead and compared.are_discards else lead


def _hu_if_claimed(compared: Comparison) -> int:
    """The 胡 of the worse plan, if each 坎 that lacks a card were a 对 instead."""
    plan, rules = compared.mine, compared.rules
    pairs = (g for g in plan.groups if g.kind == "kan" and len(g.missing) == 1)
    lost = (plan.lost_by_dui(pair, rules) for pair in pairs)
    return (plan.hu or 0) - (sum(lost) if compared.worse.may_dui else 0)


def _lead(compared: Comparison, sizes: Iterable[int]) -> Fact | None:
    """Of these sizes of win, that in which the better move leads most."""
    worse, better, least = compared.worse, compared.better, compared.rules.min_hu
    # The counts allow for no new meld, which is unfair to a move that has not made its own.
    if not compared.is_even or compared.only_better_draws:
        return None
    pairs = ((hu, worse.towards(hu), better.towards(hu)) for hu in sizes)
    leads = [
        (hu, own, its)
        for hu, own, its in pairs
        if (own, its) != (worse.towards(least), better.towards(least))
        and its.beats(own)
        and its.distance == len(compared.theirs.missing)
        and own.accepts
    ]
    if nearer := [each for each in leads if each[2].distance < each[1].distance]:
        hu, own, its = nearer[0]
        return fact("nearer_when_rich", hu=hu, n=own.distance, its_distance=its.distance)
    if not leads:
        return None
    hu, own, its = max(leads, key=lambda each: each[2].accepts / each[1].accepts)
    return fact("wider_when_rich", hu=hu, n=own.accepts, its_count=its.accepts)
