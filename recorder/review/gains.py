"""What the better of two moves gains, in the figures of the main cause."""

from collections.abc import Collection
from typing import Final

from recorder.review.card_uses import groups_with, is_spare
from recorder.review.comparison import CLEARLY, RICHER_BY, Comparison
from recorder.review.move_effect import MoveEffect
from recorder.review.plans import Plan
from recorder.review.reason_facts import Fact, fact
from schemas.cards import CHARACTER, WILD
from schemas.events import Discard, MakeMeld

#: A card of which at most so many are unseen is called scarce.
SCARCE: Final = 3
#: No more characters than this are listed in a sentence.
MOST_LISTED: Final = 4
#: A discard is called safer, beside another reason, only if it risks this much less.
SAFER_BY: Final = 0.05
#: The share of a loss that makes a second cause worth a mention.
_LARGE_PART: Final = 0.2
#: The share that does so for a risk that is only a little lower.
_THIRD: Final = 1 / 3
#: The gains that name no card.
_BARE_FIGURES: Final = ("wider", "wider_wait", "more_ways", "likelier")


def gain(compared: Comparison) -> Fact | None:
    """A clause that follows the better move's name. None if no figure shows a difference."""
    if compared.cause == "safety":
        return _safer(compared)
    if compared.worse.put_off and not isinstance(compared.worse.action, MakeMeld):
        if compared.also_slows:
            n, its_n = (len(plan.missing) for plan in compared.plans)
            return fact("nearer_with_meld", n=n, its_distance=its_n)
        # The gap in chance is only the coach's fixed price for a delay.
        return fact("meld_sooner")
    main = _richer(compared) if compared.cause == "win_value" else _likelier(compared)
    gap, mine, theirs = compared.gap, compared.worse.candidate, compared.better.candidate
    as_near = compared.is_even and mine.distance == theirs.distance
    also_wider = as_near and gap.speed > _LARGE_PART * sum(gap) and _is_wider(compared)
    if main and main["code"] == "richer" and also_wider:
        return fact("and_wider", gain=main, n=mine.accepts, its_count=theirs.accepts)
    part = _LARGE_PART if mine.risk > theirs.risk + SAFER_BY else _THIRD
    also_safer = gap.safety > part * sum(gap) and percent(mine.risk) > percent(theirs.risk) + 1
    if main and also_safer and compared.better.thrown:
        return fact("and_safer", gain=main, chance=mine.risk, its_chance=theirs.risk)
    if main and main["code"] in _BARE_FIGURES and as_near and (faces := _only_then(compared)):
        return fact("only_then", faces=faces, gain=main)
    return main or _lesser_gain(compared)


def _only_then(compared: Comparison) -> list[str]:
    """The cards that help only after the better of two discards. Empty if there are too many."""
    worse, better = compared.worse, compared.better
    if not (isinstance(worse.action, Discard) and isinstance(better.action, Discard)):
        return []
    return _listed([face for face in better.candidate.faces if face not in worse.candidate.faces])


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
    return _listed(effect.candidate.faces)


def _listed(faces: Collection[str]) -> list[str]:
    names = [face for face in faces if CHARACTER[face] == face or CHARACTER[face] not in faces]
    return names if len(names) <= MOST_LISTED else []


def percent(chance: float) -> int:
    return round(100 * chance)


def _is_wider(compared: Comparison) -> bool:
    mine, theirs = compared.worse.candidate.accepts, compared.better.candidate.accepts
    return theirs >= CLEARLY * mine and theirs > mine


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
    ratio = compared.better.candidate.points_per_win / compared.worse.candidate.points_per_win
    if ratio < 1.05:
        return None
    more = {"more": round(ratio - 1, 1) or 0.1}
    if compared.richer_by > 1:
        return fact("richer_hand", hu=compared.mine.hu, its_hu=compared.theirs.hu, **more)
    return fact("richer", **more)


def _likelier(compared: Comparison) -> Fact | None:
    worse, better = compared.worse, compared.better
    mine, theirs = worse.candidate, better.candidate
    chances = {"chance": mine.chance, "its_chance": theirs.chance}
    counts = {"n": mine.accepts, "its_count": theirs.accepts}
    wider = _is_wider(compared)
    if compared.is_even and better.can_win:
        if better.distance < worse.distance:
            if not worse.can_win:
                return standing(better)
            if better.distance == 1:
                return fact("ready_instead", standing=standing(better), distance=worse.distance)
            return fact("nearer", n=worse.distance, its_distance=better.distance)
        if wider and better.distance == worse.distance:
            return fact("wider_wait" if better.distance == 1 else "wider", **counts)
    if percent(mine.chance) >= percent(theirs.chance):
        return None
    if compared.is_even and better.thrown and worse.thrown:
        if wider and better.distance == worse.distance + 1:
            return fact("farther_but_wider", its_count=theirs.accepts, **chances)
        if better.distance == worse.distance and (why := _easier_cards(compared)):
            return why | chances
    view = better.view
    draws_next = view.phase == "claim" and (view.turn + 1) % view.rules.seats == view.seat
    if draws_next and (worse.action.type, better.action.type) == ("dui", "pass"):
        return fact("keeps_draw", **chances)
    return fact("likelier", **chances)


def _easier_cards(compared: Comparison) -> Fact | None:
    """Why a hand that is as near, and accepts about as many cards, is still easier to finish."""
    from recorder.coach.goals import MOST_GOALS  # Loads numba, which is slow.

    worse, better = compared.worse, compared.better
    if worse.distance > 1:
        scarce, its_scarce = worse.bottleneck, better.bottleneck
        if (
            scarce
            and sum(scarce[1]) <= SCARCE
            and not (its_scarce and sum(its_scarce[1]) <= SCARCE + 1)
        ):
            return fact("no_bottleneck", card=scarce[0], supply=scarce[1])
    if _has_claimable_pair(compared):
        character, rival = (CHARACTER[each.thrown or WILD] for each in (worse, better))
        if not _waits_for_third(compared.mine, rival):
            return fact("claimable", character=character)
        serving = groups_with(rival, compared.plans[1])
        if serving and len(serving[0].held) > 1 and is_spare(character, compared.mine):
            return fact(
                "leftover_serves", card=rival, group=serving[0].summary, character=character
            )
    hu, its_hu = compared.mine.hu or 0, compared.theirs.hu or 0
    if its_hu - RICHER_BY >= hu and hu < compared.rules.min_hu + RICHER_BY:
        return fact("hu_to_spare", hu=hu, its_hu=its_hu)
    ways, its_ways = (sum(goal.ways for goal in each.nearest_goals) for each in (worse, better))
    if its_ways >= CLEARLY * ways and len(worse.nearest_goals) < MOST_GOALS:
        return fact("more_ways")
    if better.distance == 1 and compared.rules.win_on_discard:
        kept = {*compared.rules.setup.jing, WILD}
        free, its_free = (
            sum(n for face, n in each.candidate.faces.items() if CHARACTER[face] not in kept)
            for each in (worse, better)
        )
        if its_free > free:
            return fact("thrown_more")
    if better.thrown in compared.mine.spare and worse.thrown not in compared.theirs.spare:
        return fact("spare_anyway", card=better.thrown)
    return None


def _waits_for_third(plan: Plan, character: str) -> bool:
    return any(g.characters == character * 3 and len(g.missing) == 1 for g in plan.groups)


def _has_claimable_pair(compared: Comparison) -> bool:
    """Whether the better plan waits for a third of the card thrown, and could take it as a 对."""
    better, theirs, rules = compared.better, compared.theirs, compared.rules
    character = CHARACTER[compared.worse.thrown or WILD]
    waits = _waits_for_third(theirs, character)
    # A 对 scores less than the 坎 that the plan counts on, and never wins.
    affordable = (theirs.hu or 0) > rules.min_hu and character not in rules.setup.jing
    return waits and affordable and better.may_dui and better.distance > 1
