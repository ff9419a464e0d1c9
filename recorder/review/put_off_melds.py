"""The reason for a discard that puts off a 统 or 泛, and is 听牌 or quicker without it."""

from typing import NamedTuple

from recorder.coach.reach import CLEARLY
from recorder.review import plan_choice
from recorder.review.card_uses import lost_with_meld
from recorder.review.comparison import Comparison, is_richer
from recorder.review.gains import gain_of_meld
from recorder.review.plan_choice import RICHER_BY
from recorder.review.reason_facts import Fact, fact
from recorder.review.second_causes import fan_hu, with_fan, with_risk
from recorder.scoring.hu_table import points_for
from schemas.events import Discard


class Reason(NamedTuple):
    facts: tuple[Fact, Fact]
    #: Whose plans go with the facts.
    shown: Comparison


def cheap_without_meld(compared: Comparison) -> Reason | None:
    """None if the plans that both have the meld say all. `compared` has those plans."""
    worse, better = compared.worse, compared.better
    if not (worse.put_off and isinstance(worse.action, Discard)):
        return None
    # Such a discard's figures are those of its cheap wins, and would not fit a plan with the meld.
    is_hurried = worse.distance < better.distance and (
        worse.candidate.chance > better.candidate.chance
        and is_richer(better.candidate, worse.candidate)
    )
    if not is_hurried and worse.distance > 1:
        return None
    without = Comparison(worse.alone, better, plan_choice.likeliest(worse.alone, better))
    loss = None if is_hurried else lost_with_meld(compared)
    if not _makes_hand_large(without):
        is_told = worse.distance == 1 and (better.distance == 1 or not loss)
        return Reason(_for_small_meld(without), without) if is_told else None
    quick = {"card": worse.thrown, "meld": better.short_summary, "hu": without.mine.hu}
    if loss:
        first = fact("ready_but_costs_meld", loss=loss, chance=without.mine.chance, **quick)
        why = gain_of_meld(compared, kept="keeps_for_larger")
        return Reason((first, fact("prefers_for", move=better.summary, gain=why)), compared)
    first = fact("ready_without_meld" if worse.distance == 1 else "quicker_without_meld", **quick)
    return Reason((first, _prefers_large_meld(compared, without)), without)


def _makes_hand_large(without: Comparison) -> bool:
    """A small meld is not credited with what the rest of the coach's plan gains."""
    hu = fan_hu(without) or without.better.meld_hu(without.theirs)
    return RICHER_BY < without.richer_by <= 2 * hu and not without.mine.regroups


def _for_small_meld(without: Comparison) -> tuple[Fact, Fact]:
    better, hu = without.better, without.better.meld_hu(without.theirs)
    is_ready = better.distance == 1
    why = fact("stays_ready", hu=hu) if is_ready else with_fan(without, fact("melds_now", hu=hu))
    return (
        fact("ready_but_puts_off", card=without.worse.thrown, meld=better.short_summary),
        fact("prefers_for", move=better.summary, gain=why),
    )


def _prefers_large_meld(compared: Comparison, without: Comparison) -> Fact:
    better, hu = compared.better, without.theirs.hu
    # Growth may be what makes the larger hand worth its lower chance, and no plan shows it.
    pays, its_pays = (points_for(p.hu or 0, compared.rules) * p.chance for p in without.plans)
    average = round(better.candidate.points_per_win) if its_pays < CLEARLY * pays else None
    if card := better.fifth_card:
        why = fact("melds_twice", card=card, hu=fan_hu(without), its_hu=hu, average=average)
    elif compared.costs_more_than_delay:
        why = fact("melds_for", hu=hu, average=average)
    else:
        return fact("meld_first", move=better.summary, hu=hu, average=average)
    if compared.worse.thrown not in without.theirs.spare:
        why = with_risk(compared, why)
    return fact("prefers_for", move=better.summary, gain=why)
