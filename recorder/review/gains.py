"""What the better of two moves gains, in the figures of the main cause."""

from collections import Counter
from collections.abc import Collection
from typing import Final

from recorder.coach.reach import MORE_CLAIMS, claimable
from recorder.review.card_uses import broken_by, lost_with_meld
from recorder.review.comparison import Comparison
from recorder.review.grades import declines_meld
from recorder.review.move_effect import MoveEffect
from recorder.review.odd_cards import tell_swap
from recorder.review.plan_choice import RICHER_BY, is_much_wider, is_wider
from recorder.review.reason_facts import Fact, fact, with_clauses
from recorder.review.rich_leads import lead_in_chance, lead_when_rich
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
from schemas.cards import CHARACTER, WILD, sort_cards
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
    if compared.passes_up_quickest:
        return _same_hand(compared)
    if compared.lost_wild_set and (found := _with_wild_free(compared)):
        return found
    main = _richer(compared) if compared.cause == "win_value" else _likelier(compared)
    mine, theirs = compared.worse.candidate, compared.better.candidate
    if compared.rarer and (main := main or _lesser_gain(compared)):
        return with_risk(compared, _against_rarer(compared, main))
    if main and _is_also_wider(compared, main):
        return fact("and_wider", gain=main, n=mine.accepts, its_count=theirs.accepts)
    return with_second_cause(compared, main) if main else _lesser_gain(compared)


def _same_hand(compared: Comparison) -> Fact | None:
    """For two moves that head for hands of one size, the worse by passing up its quick win."""
    worse, better = compared.worse, compared.better
    chances = {"chance": worse.candidate.chance, "its_chance": better.candidate.chance}
    if percent(chances["chance"]) >= percent(chances["its_chance"]):
        return None
    own, its = (each.towards(compared.rules.min_hu) for each in (worse, better))
    if not its.beats(own):
        found = fact("same_hand_likelier", **chances)
    elif its.distance < own.distance:
        found = fact("same_hand_nearer", n=own.distance, its_distance=its.distance, **chances)
    else:
        found = fact("same_hand_wider", n=own.accepts, its_count=its.accepts, **chances)
    return with_risk(compared, found)


def _with_wild_free(compared: Comparison) -> Fact | None:
    """A 别杠 in a 坎 or 统 may make a hand both richer and likelier to win."""
    chance, its_chance = compared.worse.candidate.chance, compared.better.candidate.chance
    chances = {"chance": chance, "its_chance": its_chance}
    is_likelier = percent(chance) < percent(its_chance)
    if not chance or compared.gap.win_value <= NOTABLY_RICHER:
        return fact("likelier", **chances) if is_likelier else None
    richer = fact("richer", more=pays_more(compared))
    if compared.richer_by > 0 and not compared.pays_alike:
        richer |= {"code": "richer_hand", "hu": compared.mine.hu, "its_hu": compared.theirs.hu}
    elif kan := compared.growing_kan:
        richer |= {"code": "richer_by_growth", "group": kan.summary, "character": kan.characters[0]}
    return fact("and_likelier", gain=richer, **chances) if is_likelier else richer


def _against_rarer(compared: Comparison, main: Fact) -> Fact:
    """For a worse move that keeps as rich a win: how that is set back, if a count shows it."""
    if not (lead := lead_when_rich(compared)):
        return fact("but_rarer", gain=main, rival=compared.worse.summary)
    card = compared.worse.thrown
    kept = broken_by(card, compared.plans[1], compared.better) if card else None
    # The first sentence has told of a 坎 that the discard itself breaks.
    if kept and "group" in kept and kept["code"] != "breaks_kan":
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
    if declines_meld(compared.worse.candidate, compared.better.candidate):
        return _by_chance(compared) or fact("draws_first")
    # The gap in chance is only the coach's fixed price for a delay.
    return fact("meld_sooner")


def _swap_or_count(compared: Comparison, swap: Swap) -> Fact:
    """An example that shows its own merit. Failing that, a count says more than an example."""
    example = tell_swap(compared, swap)
    codes = {each["code"] for each in with_clauses([example])}
    is_by_width = compared.cause == "speed" and is_wider(compared.worse, compared.better)
    says_little = "odd_card_short" in codes and (compared.cheapens or is_by_width)
    if not (codes & {"odd_card", "odd_card_wider"} or says_little):
        return example
    lead = lead_in_chance(compared)
    if is_by_width and not (lead and compared.cheapens):
        return _wider(compared)
    if not lead:
        is_plain = len(swap.shared) == 1 and swap.theirs.cards >= 2 * swap.mine.cards
        return example if is_plain else _more_claims(compared) or example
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
    if mine.chance and compared.gap.win_value > NOTABLY_RICHER:
        return fact("richer_too", more=pays_more(compared))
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
    if compared.pays_alike and (kan := compared.growing_kan):
        return fact("richer_by_growth", group=kan.summary, character=kan.characters[0], **more)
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
        found = _wider(compared)
        needs_more = not is_much_wider(worse, better) and _needs_flowers(compared)
        return fact("and_flowers", gain=found) if needs_more else found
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
        is_wide = is_much_wider(worse, better) and not worse.is_understated
        if is_wide and worse.distance + 1 == better.distance:
            return fact("draws_and_wider", n=mine.accepts, its_count=theirs.accepts) | chances
        return fact("draws_now") | chances
    shown = worse.distance if compared.only_narrows else len(compared.mine.missing)
    if is_wider(worse, better) and shown + 1 == better.distance > worse.distance:
        return fact("farther_and_wider", n=mine.accepts, its_count=theirs.accepts, **chances)
    if (worse.action.type, better.action.type) == ("dui", "pass"):
        return _against_dui(compared) | chances
    if found := _easier_cards(compared):
        return found | chances
    if lead := lead_in_chance(compared):
        return fact("leads_and_likelier", lead=lead, **chances)
    return _more_claims(compared) or (_spare_anyway(compared) or fact("likelier")) | chances


def _against_dui(compared: Comparison) -> Fact:
    """What a pass gains. Counts after the 对 name its discard, since another might be quicker."""
    worse, better, view = compared.worse, compared.better, compared.better.view
    counts = {"n": worse.candidate.accepts, "its_count": better.candidate.accepts}
    further, card = better.distance - worse.distance, worse.thrown
    if further < 0:
        most = worse.quickest.accepts
        if compared.is_idle_dui and _is_wider_than_dui(most, better.candidate.accepts):
            return fact("wider_than_any_dui", **counts | {"n": most})
        return fact("nearer_than_dui", card=card, n=worse.distance, its_distance=better.distance)
    if further == 0 and _is_wider_than_dui(*counts.values()):
        return fact("wider_than_dui", card=card, **counts)
    if further == 1 and is_much_wider(worse, better):
        return fact("farther_than_dui", card=card, **counts)
    if view.wall_count < view.rules.seats:
        return fact("keeps_last_draw", count=view.wall_count)
    return fact("keeps_draw" if (view.turn + 1) % view.rules.seats == view.seat else "draws_sooner")


def _is_wider_than_dui(count: int, its_count: int) -> bool:
    """With no more cards to help than this, a pass owes more to its draw."""
    return its_count > 1.25 * count + 1


def _more_claims(compared: Comparison) -> Fact | None:
    """For two discards as near, where more of the better's cards can be had by a 对."""
    worse, better = compared.worse, compared.better
    if not (compared.are_discards and 1 < worse.distance == better.distance):
        return None
    n, its_n = (claimable(each.after, each.candidate.faces, each.rules) for each in (worse, better))
    chance, its_chance = worse.candidate.chance, better.candidate.chance
    if its_n < n + MORE_CLAIMS or percent(chance) >= percent(its_chance):
        return None
    own, its = (
        {CHARACTER[face] for face in each.candidate.faces if each.may_claim(face)}
        for each in (worse, better)
    )
    values = {"n": n, "its_count": its_n, "chance": chance, "its_chance": its_chance}
    return fact("more_claims", faces=list(sort_cards(its - own)), **values) if its - own else None


def _spare_anyway(compared: Comparison) -> Fact | None:
    """For a better discard that the worse move's own plan has no use for."""
    card = compared.better.thrown
    if compared.are_discards and card in compared.mine.spare:
        return fact("spare_anyway", card=card, rival=compared.worse.summary)
    return None


def _easier_cards(compared: Comparison) -> Fact | None:
    """Why a hand is easier to finish, where the cards that help do not show it."""
    worse, better = compared.worse, compared.better
    if _needs_flowers(compared):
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


def _needs_flowers(compared: Comparison) -> bool:
    """Whether only the worse plan lacks flowers, and plain cards would leave it too few 胡."""
    worse, (need, its_need) = compared.worse, (plan.missing for plan in compared.plans)
    plain = tuple(CHARACTER[card] for card in need)
    if list(plain) == need or any(CHARACTER[card] != card or card == WILD for card in its_need):
        return False
    return Counter(plain) <= worse.unseen_faces and not worse.wins_with(plain, worse.rules.min_hu)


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
