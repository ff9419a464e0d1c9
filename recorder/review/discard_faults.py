"""The sentence that says what is wrong with a discard, by the main cause of its loss."""

from collections import Counter
from typing import Final

from recorder.coach.reach import CLEARLY
from recorder.hands.groups import GROWS_INTO, RED_SENTENCES, Hand
from recorder.review.card_uses import (
    begun_sentence,
    briefly,
    broken_by,
    card_hu,
    groups_taking,
    groups_with,
    is_spare,
    use_of,
)
from recorder.review.comparison import Comparison
from recorder.review.gains import listed_waits
from recorder.review.move_effect import MoveEffect
from recorder.review.plan_choice import RICHER_BY
from recorder.review.plans import Plan, PlanGroup
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import main_jing_extra, score_group, single_hu
from schemas.cards import CHARACTER, WILD, sort_cards
from schemas.rules import Rules

_CHEAPENS: Final = {None: "cheapens", "quicker": "quicker_but", "nearer": "nearer_but"}
#: The losses that a hand suffers only by taking its quickest way.
IF_HURRIED: Final = (
    "spends_kan",
    "spends_kan_on",
    "forgoes_kan",
    "forgoes_kan_for",
    "pair_stays_kou",
)
_OWN_KAN: Final = ("splits_rich_pair", "breaks_rich_kan")


def fault(compared: Comparison) -> Fact | None:
    worse, better = compared.worse, compared.better
    card, rival = worse.thrown or "", better.thrown or ""
    if compared.cause == "safety":
        return danger(worse, rival)
    if not worse.can_win:
        return fact("kills_hand", card=card)
    if card == WILD:
        return fact("threw_wild", faces=[f"花{jing}" for jing in worse.rules.setup.jing])
    if CHARACTER[rival] == CHARACTER[card] != card:
        return fact("threw_flower", card=card)
    if tong := compared.lost_regrouping:
        return fact("throws", card=card, loss=fact("loses_regrouping", group=tong.summary))
    if compared.passes_up_quickest:
        return _cheap_but_costs(compared, card)
    narrower = CLEARLY * worse.candidate.accepts <= better.candidate.accepts
    if len(compared.mine.missing) > worse.distance < better.distance:
        # A hand that has hardly more 胡 than a win needs is no richer than the nearer one.
        is_poor = (compared.theirs.hu or 0) < worse.rules.min_hu + RICHER_BY
        if (narrower and is_poor) or compared.only_narrows:
            return nearer_but_narrow(compared)
        loss = _lost_hu(compared, card) if compared.richer_by > 1 else _lost_use(compared, card)
        return loss and fact("nearer_if_cheap", card=card, loss=loss)
    if compared.cause == "win_value":
        loss = _lost_hu(compared, card)
        if loss and compared.rarer and compared.trade and loss["code"] in IF_HURRIED:
            return fact("if_hurried", move=worse.summary, loss=loss)
        return loss and fact(_CHEAPENS[compared.trade], card=card, loss=loss)
    if worse.distance < better.distance and narrower:
        return nearer_but_narrow(compared)
    loss = _lost_speed(compared, card)
    return loss and fact("richer_but" if compared.trade else "throws", card=card, loss=loss)


def _cheap_but_costs(compared: Comparison, card: str) -> Fact | None:
    worse, loss = compared.worse, _lost_use(compared, card)
    quick = worse.alone.likeliest_plan()
    code = "ready_but_costs" if worse.distance == 1 else "nearer_but_costs"
    return loss and fact(code, card=card, loss=briefly(loss), hu=quick.hu, chance=quick.chance)


def danger(effect: MoveEffect, rival: str) -> Fact:
    """That none of the card is on the table is a reason only if that is not so of `rival` too."""
    card = effect.thrown or ""
    on_table = {CHARACTER[c] for c in Hand(effect.view.seen, effect.view.hand.melds).all_cards}
    fresh = CHARACTER[card] not in on_table and (not rival or CHARACTER[rival] in on_table)
    risk = fact("risk", chance=effect.candidate.risk)
    if paid := round(effect.stakes.feeding):
        risk = fact("risk_and_price", chance=effect.candidate.risk, points=paid)
    return fact("danger_unseen" if fresh else "danger", card=card, risk=risk)


def nearer_but_narrow(compared: Comparison) -> Fact:
    """With the 坎 that the discard breaks, or the 胡 that it loses from a hand with few."""
    worse, card = compared.worse, compared.worse.thrown or ""
    values = {"card": card, "count": worse.candidate.accepts}
    use, hu = _lost_use(compared, card), card_hu(card, compared)
    code = "ready_narrow_and_loses" if worse.distance == 1 else "narrow_and_loses"
    if use and (
        use["code"] == "breaks_kan" or (use["code"] == "splits_pair" and compared.has_few_hu)
    ):
        return fact(code, loss=briefly(use), **values)
    if hu and compared.has_few_hu:
        return fact(code, loss=fact("loses_scorer", hu=hu), **values)
    if faces := listed_waits(worse):
        code = "ready_but_narrow" if worse.distance == 1 else "nearer_but_few"
        return fact(code, faces=faces, **values)
    return fact("nearer_but_narrow", **values)


def _lost_use(compared: Comparison, card: str) -> Fact | None:
    return use_of(card, compared.plans[1], compared.better) or _unplanned_use(card, compared)


def _lost_speed(compared: Comparison, card: str) -> Fact | None:
    worse, better = compared.worse, compared.better
    theirs = compared.plans[1]
    use, is_broken = use_of(card, theirs, better), broken_by(card, theirs, better)
    its_hu = card_hu(card, compared)
    short = worse.is_short and not better.is_short and worse.shape_distance <= better.shape_distance
    # The shape is no worse, so what slows the hand down is the 胡 that it has to find.
    if short and worse.distance > better.distance:
        lost = fact("loses_scorer", hu=its_hu) if its_hu and not is_broken else use
        if lost:
            return fact("and_short", loss=lost, least=worse.rules.min_hu)
    needs_hu = worse.is_short and compared.has_few_hu
    if its_hu and needs_hu and (not use or use["code"].endswith(("kou", "start"))):
        return fact("loses_needed_hu", hu=its_hu)
    if its_hu and use and not is_broken:
        return fact("loses_scorer", hu=its_hu)
    if use and its_hu and compared.has_few_hu:
        return fact("and_scorer", loss=use, hu=its_hu)
    return use or _unplanned_use(card, compared)


def _unplanned_use(card: str, compared: Comparison) -> Fact | None:
    """What is lost with a card that the better plan does not use either."""
    character, worse = CHARACTER[card], compared.worse
    held_cards = sort_cards(each for each in worse.view.hand.cards if CHARACTER[each] == character)
    if (
        len(held_cards) == 2
        and character not in worse.rules.setup.jing
        and any(supply := worse.supply(character))
    ):
        return fact(
            "splits_pair", group=["".join(held_cards), ""], character=character, supply=supply
        )
    if hu := card_hu(card, compared):
        return fact("loses_scorer", hu=hu)
    return begun_sentence(card, compared.better) if len(held_cards) == 1 else None


def _lost_hu(compared: Comparison, card: str) -> Fact | None:
    """Where the better plan's extra 胡 lie, and how the discard forfeits them."""
    (mine, theirs), rules = compared.plans, compared.rules
    character, use = CHARACTER[card], use_of(card, theirs, compared.better)

    def because_of_use(result: Fact) -> Fact:
        if use and "group" in use and not compared.trade:
            return fact("and_then", group=use["group"], result=result)
        return result

    lost = lost_kan(compared, card)
    # The richer hand is still as near, so the 坎 that the discard itself breaks is the loss.
    if lost and compared.rarer and use and use["code"] == "breaks_kan":
        if lost["code"] in _OWN_KAN:
            return lost
        is_slight = groups_with(card, theirs)[0].hu < RICHER_BY - 1
        is_dear = lost["character"] in rules.setup.jing
        return fact("and_then", group=use["group"], result=lost) if is_slight and is_dear else use
    if lost:
        return lost if lost["code"] in _OWN_KAN else because_of_use(lost)
    gained = _hu_by_character(theirs, rules) - _hu_by_character(mine, rules)
    richer_by = compared.richer_by
    hu = card_hu(card, compared)
    is_jing = character in rules.setup.jing
    if hu and (gained[character] == max(gained.values(), default=0) or (is_jing and richer_by < 3)):
        return _lost_scorer(card, hu, compared)
    # Where both hands wait for the card, its 胡 are not what sets them apart.
    for awaited in theirs.missing:
        if awaited in compared.worse.candidate.faces and not compared.trade:
            del gained[CHARACTER[awaited]]
    if richer_by > 1 and gained:
        if use and not is_jing and use["code"] == "breaks_kan" and set(gained) == {character}:
            return use
        if use and use["code"] == "gives_up_kan":
            return use
        if richer := _richer_group(gained, compared):
            return because_of_use(richer)
    return use or _unplanned_use(card, compared)


def lost_kan(compared: Comparison, card: str | None = None) -> Fact | None:
    """A clause for the scoring 坎 that only the better plan has. `card` is the one thrown."""
    mine, theirs, jings = compared.mine, compared.theirs, compared.rules.setup.jing
    kept, its = (
        {g.characters[0]: g for g in plan.groups if g.kind not in ("ju", "kou")}
        for plan in (mine, theirs)
    )
    kans = [g for g in theirs.groups if g.kind == "kan" and len(g.held) > 1]
    kan = max(
        (group for group in kans if group.characters[0] not in kept),
        key=lambda group: (
            bool(card and group.holds(card)) and group.characters[0] in jings and not group.missing,
            group.hu,
            bool(card and group.holds(card)),
            len(group.held),
        ),
        default=None,
    )
    if kan is None:
        return None
    character = kan.characters[0]
    # With a copy to spare, or in another group, the discard itself leaves the 坎 whole.
    is_own = card is not None and groups_with(card, theirs) == [kan] and not is_spare(card, theirs)
    richer_by = compared.richer_by
    if character in jings:
        # One 坎 of 精 in place of another is no loss in itself.
        instead = (group for c, group in kept.items() if c in jings and c not in its)
        if not is_own and any(len(group.missing) <= len(kan.missing) for group in instead):
            return None
    elif kan.hu < 2 or not 0 < richer_by <= 2 * kan.hu:
        return None
    values: dict[str, object] = {"group": kan.summary, "character": character}
    if kan.missing:
        # A flower scores more than the plain card, so the 胡 are those of this face.
        values |= {"hu": kan.hu, "card": kan.missing[0]}
    else:
        values["worth"] = kan_worth(kan, compared)
    if is_own:
        return fact("splits_rich_pair" if kan.missing else "breaks_rich_kan", **values)
    if card and kan.missing and kan.holds(card):
        return None  # The discard takes from it, or from another group of its character.
    if not Counter(card for card, _ in kan.held) <= Counter(compared.worse.after.hand.cards):
        return None  # It has the very card thrown, so no later choice can split it.
    filled = groups_taking([card for card, _ in kan.held], compared.plans[0])
    if kan.missing and [character * 2, ""] in filled:
        return fact("pair_stays_kou", **values)
    if filled:
        return fact("forgoes_kan_for" if kan.missing else "spends_kan_on", **values, groups=filled)
    return fact("forgoes_kan" if kan.missing else "spends_kan", **values)


def kan_worth(kan: PlanGroup, compared: Comparison) -> Fact:
    """The 胡 of a complete 坎 in the better plan, and of the 统 that it may become."""
    grown = grown_hu(kan, compared.theirs, compared.better)
    return fact("may_grow", hu=kan.hu, its_hu=grown) if grown else fact("worth", hu=kan.hu)


def grown_hu(group: PlanGroup, plan: Plan, effect: MoveEffect) -> int | None:
    """The 胡 of a complete 坎 or meld of 精 with one more card, if one can still come."""
    character, rules = group.characters[0], effect.rules
    if group.kind not in GROWS_INTO or group.missing or character not in rules.setup.jing:
        return None
    if not any(effect.supply(character)):
        return None
    counts = Counter("".join(each.characters for each in plan.groups))
    if character != plan.main_jing and counts[character] + 1 >= counts[plan.main_jing or ""]:
        return None  # It could become the 主精, and then other groups' 胡 would change too.
    hand, seen = effect.after
    plain_left = rules.setup.copies[character] > (*hand.all_cards, *seen).count(character)
    cards = (*group.cards, character if plain_left else f"花{character}")
    kind = GROWS_INTO[group.kind]
    return score_group(kind, cards, character * len(cards), plan.main_jing, rules).hu


def _lost_scorer(card: str, hu: int, compared: Comparison) -> Fact:
    """A 精 is also worth the 坎 or 统 that it could help to make."""
    character, worse = CHARACTER[card], compared.worse
    cards = worse.view.hand.cards
    busy = (g for g in compared.theirs.groups if g.kind == "kan" and not g.holds(card))
    has_wild = cards.count(WILD) > sum(group.cards.count(WILD) for group in busy)
    held = sum(CHARACTER[each] == character or (has_wild and each == WILD) for each in cards)
    if character in worse.rules.setup.jing and held in (2, 3) and any(worse.supply(character)):
        kind = "kan" if held == 2 else "tong"
        return fact("loses_jing", hu=hu, character=character, kind=kind, with_wild=has_wild)
    return fact("loses_scorer", hu=hu)


def _richer_group(gained: Counter[str], compared: Comparison) -> Fact | None:
    """Where most of the extra 胡 lie in a card or a red sentence that only the better plan has."""
    ((character, _),) = gained.most_common(1)
    mine, theirs = compared.mine, compared.theirs
    for card in mine.spare:
        is_used = CHARACTER[card] == character and card not in theirs.spare
        if is_used and card_hu(card, compared):
            return fact("no_room_for", card=card)
    for sentence in RED_SENTENCES:
        n, its_n = ([g.characters for g in plan.groups].count(sentence) for plan in (mine, theirs))
        if sentence[0] == character and its_n > n:
            return fact("forgoes_another_red" if n else "forgoes_red", sentence=sentence)
    return None


def _hu_by_character(plan: Plan, rules: Rules) -> Counter[str]:
    """A red sentence's 胡 goes to its first character."""
    found: Counter[str] = Counter()
    for group in plan.groups:
        rest = group.hu
        if group.kind in ("ju", "kou"):
            for card, character in zip(group.cards, group.characters, strict=True):
                hu = single_hu(character, card != character, rules)
                hu += main_jing_extra(hu) * (character == plan.main_jing)
                found[character] += hu
                rest -= hu
        found[group.characters[0]] += rest
    return found
