"""What the better of two moves gains, in the figures of the main cause."""

from collections import Counter
from collections.abc import Collection
from typing import Final

from recorder.coach.reach import MORE_CLAIMS, claimable
from recorder.review.card_uses import broken_by, lost_with_meld
from recorder.review.comparison import Comparison
from recorder.review.move_effect import MoveEffect
from recorder.review.odd_cards import tell_swap
from recorder.review.plan_choice import RICHER_BY, is_wider
from recorder.review.plans import Plan
from recorder.review.reason_facts import Fact, fact, with_clauses
from recorder.review.rich_leads import bears_on_chance, lead_when_rich
from recorder.review.second_causes import (
    NOTABLY_RICHER,
    THIRD,
    pays_more,
    percent,
    with_fan,
    with_risk,
    with_second_cause,
)
from recorder.review.swaps import Swap, claims
from schemas.cards import CHARACTER, WILD
from schemas.events import MakeMeld

#: A card of which at most so many are unseen is called scarce.
SCARCE: Final = 3
#: No more characters than this are listed in a sentence.
MOST_LISTED: Final = 4
_DRAWLESS: Final = ("discard", "pass", "dui")


def gain(compared: Comparison) -> Fact | None:
    """A clause that follows the better move's name. None if no figure shows a difference."""
    if compared.cause == "safety":
        return _safer(compared)
    is_delay = compared.worse.put_off and compared.worse.view.phase != "claim"
    if is_delay and not isinstance(compared.worse.action, MakeMeld):
        return with_second_cause(compared, with_fan(compared, _meld_now(compared)))
    if compared.fixes_wild and (found := _with_wild_free(compared)):
        return found
    main = _richer(compared) if compared.cause == "win_value" else _likelier(compared)
    mine, theirs = compared.worse.candidate, compared.better.candidate
    if compared.rarer and (main := main or _lesser_gain(compared)):
        return with_risk(compared, _against_rarer(compared, main))
    if main and _is_also_wider(compared, main):
        return fact("and_wider", gain=main, n=mine.accepts, its_count=theirs.accepts)
    return with_second_cause(compared, main) if main else _lesser_gain(compared)


def _with_wild_free(compared: Comparison) -> Fact | None:
    """What a 别杠 in the hand is worth shows in no one plan, so the averages are given."""
    chance, its_chance = compared.worse.candidate.chance, compared.better.candidate.chance
    pays = chance and compared.gap.win_value > NOTABLY_RICHER
    if percent(chance) >= percent(its_chance):
        return fact("richer", more=pays_more(compared)) if pays else None
    likelier = fact("likelier", chance=chance, its_chance=its_chance)
    return fact("and_pays", gain=likelier, more=pays_more(compared)) if pays else likelier


def _against_rarer(compared: Comparison, main: Fact) -> Fact:
    """For a worse move that keeps as rich a win: how that is set back, if a count shows it."""
    if not (lead := lead_when_rich(compared)):
        return fact("but_rarer", gain=main, rival=compared.worse.summary)
    card = compared.worse.thrown
    kept = broken_by(card, compared.plans[1], compared.better) if card else None
    if kept and "group" in kept:
        return fact("and_keeps", gain=main, lead=lead, group=kept["group"])
    return fact("and_leads", gain=main, lead=lead)


def _is_also_wider(compared: Comparison, main: Fact) -> bool:
    """Whether a move that is told to be richer owes much of its lead to the cards that help."""
    worse, better = compared.worse, compared.better
    if worse.distance != better.distance or not is_wider(worse, better):
        return False
    by_width = compared.gap.speed > THIRD * sum(compared.gap)
    return main["code"] == "richer" or (main["code"] == "richer_hand" and by_width)


def _meld_now(compared: Comparison) -> Fact:
    """For a meld that the worse move puts off."""
    if compared.costs_more_than_delay:
        n, its_n = (len(plan.missing) for plan in compared.plans)
        if n > its_n:
            return fact("nearer_with_meld", n=n, its_distance=its_n)
        chance, its_chance = compared.worse.candidate.chance, compared.better.candidate.chance
        card = compared.worse.thrown
        if lost_with_meld(compared) and percent(chance) < percent(its_chance):
            return fact("keeps_and_draws", card=card, chance=chance, its_chance=its_chance)
    # The gap in chance is only the coach's fixed price for a delay.
    return fact("meld_sooner")


def _swap_or_count(compared: Comparison, swap: Swap) -> Fact:
    """An example that shows its own merit. Failing that, a count says more than an example."""
    example = tell_swap(compared, swap)
    codes = {each["code"] for each in with_clauses([example])}
    is_by_width = compared.cause == "speed" and is_wider(compared.worse, compared.better)
    says_little = "odd_card_short" in codes and (compared.cheapens or is_by_width)
    if not ("odd_card" in codes or says_little):
        return example
    lead = lead_when_rich(compared)
    if is_by_width and not (lead and compared.cheapens):
        return _wider(compared)
    if not (lead and bears_on_chance(compared, lead)):
        return _more_claims(compared) or example
    chance, its_chance = compared.worse.candidate.chance, compared.better.candidate.chance
    if compared.cause == "speed" and percent(chance) < percent(its_chance):
        return fact("leads_and_likelier", lead=lead, chance=chance, its_chance=its_chance)
    return lead


def _wider(compared: Comparison) -> Fact:
    """The count of cards that help, and those that help only after the better move."""
    mine, theirs = compared.worse.candidate, compared.better.candidate
    counts = {"n": mine.accepts, "its_count": theirs.accepts}
    found = fact("wider_wait" if theirs.distance == 1 else "wider", **counts)
    if faces := listed_waits(compared.worse):
        code = "wider_than_wait" if theirs.distance == 1 else "wider_than"
        return fact(code, **counts, rival=compared.worse.summary, faces=faces)
    known = {CHARACTER[face] for face in mine.faces}
    only = [face for face in theirs.faces if CHARACTER[face] not in known and face != WILD]
    names = sorted(_names(only), key=lambda face: face not in compared.theirs.missing)
    if not names:
        return found
    gained = {CHARACTER[face] for face in theirs.faces if face not in mine.faces}
    code = "only_then" if len(gained) == len(names) <= MOST_LISTED else "such_as"
    return fact(code, faces=names[:MOST_LISTED], gain=found)


def _lesser_gain(compared: Comparison) -> Fact | None:
    """What else the better move gains, where the main cause is too slight to show in figures."""
    mine, theirs = compared.worse.candidate, compared.better.candidate
    if compared.better.thrown and percent(mine.risk) > percent(theirs.risk) + 1:
        return fact("safer_too", chance=mine.risk, its_chance=theirs.risk)
    if compared.worse.can_win and compared.richer_by > 1:
        return fact("more_hu", hu=compared.mine.hu, its_hu=compared.theirs.hu)
    return None


def standing(effect: MoveEffect) -> Fact:
    """A clause for how near a win the move leaves the hand."""
    each = effect.candidate
    if each.distance != 1:
        return fact("away", distance=each.distance, count=each.accepts)
    if waits := listed_waits(effect):
        return fact("waits", faces=waits, count=each.accepts)
    return fact("waits_widely", count=each.accepts)


def listed_waits(effect: MoveEffect) -> list[str]:
    """The cards that help, a plain one standing for its flower too. Empty if there are too many."""
    names = _names(effect.candidate.faces)
    return names if len(names) <= MOST_LISTED else []


def _names(faces: Collection[str]) -> list[str]:
    return [face for face in faces if CHARACTER[face] == face or CHARACTER[face] not in faces]


def _safer(compared: Comparison) -> Fact | None:
    mine, theirs = compared.worse.candidate, compared.better.candidate
    if percent(mine.risk) <= percent(theirs.risk):
        return None
    if (card := compared.better.thrown) is None:
        return fact("no_discard")
    risks = {"chance": mine.risk, "its_chance": theirs.risk}
    thrown = [CHARACTER[each] for own in compared.worse.view.discards for each in own]
    return fact(
        "safer_seen" if CHARACTER[card] in thrown else "safer", character=CHARACTER[card], **risks
    )


def _richer(compared: Comparison) -> Fact | None:
    if compared.swap:
        return _swap_or_count(compared, compared.swap)
    if compared.richer_by <= 1 and (found := lead_when_rich(compared)):
        return found
    ratio = compared.better.candidate.points_per_win / compared.worse.candidate.points_per_win
    if ratio < 1.025:
        return None
    more = {"more": pays_more(compared)}
    if compared.richer_by > 1 or (compared.richer_by == 1 and not compared.pays_alike):
        return fact("richer_hand", hu=compared.mine.hu, its_hu=compared.theirs.hu, **more)
    return fact("richer", **more)


def _likelier(compared: Comparison) -> Fact | None:
    worse, better = compared.worse, compared.better
    if compared.is_even and better.distance < worse.distance:
        if not worse.can_win:
            return standing(better)
        if better.distance == 1:
            return fact("ready_instead", standing=standing(better), distance=worse.distance)
        return fact("nearer", n=worse.distance, its_distance=better.distance)
    if compared.swap:
        return _swap_or_count(compared, compared.swap)
    if is_wider(worse, better) and better.distance == worse.distance:
        return _wider(compared)
    if compared.passes_up_quickest and compared.richer_by > 2:
        return fact("more_hu", hu=compared.mine.hu, its_hu=compared.theirs.hu)
    if compared.passes_up_quickest and not compared.only_narrows:
        return lead_when_rich(compared) or _by_chance(compared)
    return _by_chance(compared)


def _by_chance(compared: Comparison) -> Fact | None:
    worse, better = compared.worse, compared.better
    mine, theirs = worse.candidate, better.candidate
    chances = {"chance": mine.chance, "its_chance": theirs.chance}
    if percent(mine.chance) >= percent(theirs.chance):
        return None
    if better.action.type in ("zhao", "tong", "fan") and worse.action.type in _DRAWLESS:
        wall = better.view.wall_count
        is_late = wall <= better.rules.seats
        theirs_hu, need = compared.theirs.hu or 0, tuple(compared.theirs.missing)
        if is_late:
            return fact("draws_in_time", count=wall) | chances
        if compared.richer_by >= RICHER_BY and not worse.wins_with(need, theirs_hu):
            return fact("draws_and_scores", hu=compared.mine.hu, its_hu=theirs_hu) | chances
        return fact("draws_now") | chances
    shown = worse.distance if compared.only_narrows else len(compared.mine.missing)
    if is_wider(worse, better) and shown + 1 == better.distance > worse.distance:
        return fact("farther_and_wider", n=mine.accepts, its_count=theirs.accepts, **chances)
    if (worse.action.type, better.action.type) == ("dui", "pass"):
        view, most = better.view, worse.quickest
        further = better.distance - most.distance
        if worse.is_understated and further in (0, 1) and theirs.accepts >= 2 * most.accepts:
            # The chance is that of the coach's discard after the 对, which is not the quickest.
            code = "farther_than_dui" if further else "wider_than_dui"
            return fact(code, n=most.accepts, its_count=theirs.accepts)
        if view.wall_count < view.rules.seats:
            return fact("keeps_last_draw", count=view.wall_count, **chances)
        draws_next = (view.turn + 1) % view.rules.seats == view.seat
        return fact("keeps_draw" if draws_next else "draws_sooner", **chances)
    if found := _easier_cards(compared):
        return found | chances
    if (lead := lead_when_rich(compared)) and bears_on_chance(compared, lead):
        return fact("leads_and_likelier", lead=lead, **chances)
    return _more_claims(compared) or (_spare_anyway(compared) or fact("likelier")) | chances


def _more_claims(compared: Comparison) -> Fact | None:
    """For two discards as near, where more of the better's cards can be had by a 对."""
    worse, better = compared.worse, compared.better
    if not (compared.are_discards and 1 < worse.distance == better.distance):
        return None
    n, its_n = (claimable(each.after, each.candidate.faces, each.rules) for each in (worse, better))
    chance, its_chance = worse.candidate.chance, better.candidate.chance
    if its_n < n + MORE_CLAIMS or percent(chance) >= percent(its_chance):
        return None
    return fact("more_claims", n=n, its_count=its_n, chance=chance, its_chance=its_chance)


def _spare_anyway(compared: Comparison) -> Fact | None:
    """For a better discard that the worse move's own plan has no use for."""
    card = compared.better.thrown
    if compared.are_discards and card in compared.mine.spare:
        return fact("spare_anyway", card=card, rival=compared.worse.summary)
    return None


def _easier_cards(compared: Comparison) -> Fact | None:
    """Why a hand is easier to finish, where the cards that help do not show it."""
    worse, better = compared.worse, compared.better
    flowers, its_flowers = (
        [c for c in plan.missing if CHARACTER[c] != c] for plan in compared.plans
    )
    if len(flowers) > len(its_flowers) and _needs_flowers(worse, compared.mine):
        return fact("needs_flowers", rival=worse.summary)
    if compared.is_even and worse.distance == better.distance == 1:
        own, its = worse.candidate.faces, better.candidate.faces
        faces, its_faces = (
            _names([f for f in a if f not in b]) for a, b in ((own, its), (its, own))
        )
        weight, its_weight = (sum(g.weight for g in each.nearest_goals) for each in (worse, better))
        if faces and its_faces and its_weight > weight:
            return fact("likelier_wait", faces=faces, its_faces=its_faces)
    return _claimable_pair(compared)


def _needs_flowers(effect: MoveEffect, plan: Plan) -> bool:
    """Whether plain cards, in place of the flowers that the plan lacks, would leave too few 胡."""
    plain = tuple(CHARACTER[card] for card in plan.missing)
    could_come = Counter(plain) <= effect.unseen_faces
    return could_come and not effect.wins_with(plain, effect.rules.min_hu)


def _claimable_pair(compared: Comparison) -> Fact | None:
    """For a discard from a pair whose third card helps, and could have been claimed."""
    worse, better = compared.worse, compared.better
    if not (worse.thrown and compared.is_even and worse.distance == better.distance):
        return None
    card = CHARACTER[worse.thrown]
    only_helps_it = card in better.candidate.faces and card not in worse.candidate.faces
    if only_helps_it and claims(better, compared.theirs, card, compared.rules.min_hu):
        return fact("likelier_by_claim", character=card)
    return None
