"""The sentence that says what is wrong with making or missing a meld (对, 招, 统 or 泛)."""

from recorder.hands.groups import GROWS_INTO, meld_character
from recorder.review.card_uses import lost_with_meld
from recorder.review.comparison import Comparison
from recorder.review.discard_faults import IF_HURRIED, kan_worth, lost_kan
from recorder.review.move_effect import MoveEffect
from recorder.review.moves import cards_of
from recorder.review.plan_choice import RICHER_BY, is_wider
from recorder.review.plans import Plan, PlanGroup
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import score_group
from schemas.cards import CHARACTER, WILD
from schemas.rules import DEFAULT_RULES


def missed(compared: Comparison) -> Fact:
    """For a pass or a discard, where the better move is a meld."""
    worse, better = compared.worse, compared.better
    meld = better.meld
    values = {"move": worse.summary, "meld": better.summary}
    if meld.kind == "dui":
        return _missed_dui(compared, meld.character)
    hu = better.meld_hu(compared.theirs)
    if worse.view.phase == "claim" and worse.candidate.next_move:
        if better.fifth_card:
            return fact("misses_meld", **values, hu=hu)
        return fact("tong_for_zhao", meld=better.short_summary, character=meld.character)
    values["meld"] = better.short_summary if worse.put_off else better.summary
    if loss := lost_with_meld(compared):
        return fact("slows_and_puts_off", card=worse.thrown, loss=loss, meld=better.short_summary)
    if worse.put_off:
        return fact("puts_off_meld", **values, hu=hu)
    kans = (g for g in compared.mine.groups if g.kind in GROWS_INTO and not g.missing)
    kan = next((g for g in kans if g.characters[0] == meld.character), None)
    # Under the meld's own 主精, so that neither figure alone is doubled.
    main_jing, rules = compared.theirs.main_jing, compared.rules
    if kan and (own := score_group(kan.kind, kan.cards, kan.characters, main_jing, rules).hu) < hu:
        return fact("misses_meld_of_kan", **values, hu=own, its_hu=hu)
    return fact("misses_meld", **values, hu=hu)


def _missed_dui(compared: Comparison, character: str) -> Fact:
    worse, better = compared.worse, compared.better
    values = {"meld": better.summary, "character": character}
    hu = better.meld_hu(compared.theirs)
    if compared.cause == "win_value" or (compared.cheapens and compared.richer_by >= RICHER_BY):
        lost = lost_kan(compared)
        if lost and lost["character"] in compared.rules.setup.jing:
            if compared.rarer and lost["code"] in IF_HURRIED:
                return fact("if_hurried", move=worse.summary, loss=lost)
            return fact("pass_cheapens", meld=better.summary, loss=lost)
    if compared.cause == "win_value" and hu:
        return fact("misses_dui_hu", **values, hu=hu)
    if hu and worse.is_short and compared.has_few_hu and not better.is_short:
        return fact("pass_is_short", meld=better.summary, hu=hu, least=compared.rules.min_hu)
    waiting = any(
        group.kind == "kan" and group.characters[0] == character and len(group.missing) == 1
        for group in compared.mine.groups
    )
    if waiting:
        return fact("pair_waits_on", **values, supply=worse.supply(character))
    freed = _groups_drawn_on(compared.plans[0], better)
    if [group.characters for group in freed] == [character * 2]:
        return fact("misses_dui_of_kou", **values)
    # A sentence whose last card is in the hand does not look unfinished to its player.
    held = {CHARACTER[card] for card in worse.view.hand.cards}
    lacks = all(CHARACTER[card] not in held for group in freed for card in group.missing)
    if freed and lacks and all(group.missing or group.kind == "kou" for group in freed):
        return fact("misses_dui_of_unfinished", **values, groups=[g.summary for g in freed])
    others = [c for group in freed for c, _ in group.held if CHARACTER[c] not in (character, WILD)]
    for group in sorted(compared.plans[1].groups, key=lambda each: -each.hu):
        card = next((each for each in others if group.holds(each)), None)
        if card and group.differs and len(group.held) > 2 and group.kind in ("ju", "kan"):
            return fact("misses_dui_freeing", **values, card=CHARACTER[card], group=group.summary)
    return fact("misses_dui", **values)


def fault(compared: Comparison) -> Fact:
    """For a meld, where the better move is anything else."""
    worse, better = compared.worse, compared.better
    meld, named = worse.meld, {"meld": worse.summary}
    if compared.cause == "safety":
        return fact("dui_risks", **named, card=worse.thrown, chance=worse.candidate.risk)
    if not worse.can_win:
        return fact("meld_kills_hand", **named)
    if (rival := cards_of(better.action)) and better.action.type != "discard":
        if meld_character(rival) != meld.character:
            return (
                _takes_wild(compared) or _takes_from(compared) or fact("other_meld_first", **named)
            )
        if found := _lesser_meld(compared):
            return found
    hu, used = worse.meld_hu(compared.mine), _groups_drawn_on(compared.plans[1], worse)
    if group := compared.lost_wild_set:
        values = {"hu": hu, "group": group.summary, "its_hu": group.hu}
        if group.kind == "tong":
            return fact("dui_breaks_tong", **named, **values)
        values["worth"] = kan_worth(group, compared)
        return fact("dui_breaks_wild_kan", **named, **values)
    kan = next((g for g in used if g.kind == "kan" and g.characters[0] == meld.character), None)
    if kan and meld.kind == "dui":
        if not kan.missing:
            return _dui_of_kan(compared, kan)
        only_it_is_short = worse.is_short and not better.is_short
        is_further = worse.distance > better.distance and compared.cause == "speed"
        is_cheaper = compared.cheapens and (kan.hu > hu + 1 or not compared.pays_alike)
        # Under the 坎's own 主精, so that neither figure alone is doubled.
        alike = worse.meld_hu(compared.theirs)
        values = {"hu": alike, "its_hu": kan.hu}
        if kan.hu > alike and (is_cheaper or only_it_is_short) and not (is_further and used[1:]):
            may_grow = sum(better.supply(meld.character)) > len(kan.missing)
            return fact("dui_forgoes_tong" if may_grow else "dui_never_grows", **named, **values)
        is_bare = compared.mine.hu == worse.rules.min_hu and worse.distance < better.distance
        if kan.hu > alike and is_bare and not used[1:]:
            return fact("dui_leaves_bare", **named, **values, least=worse.rules.min_hu)
    groups = [group.summary for group in used if len(group.held) > 1 and group is not kan]
    if compared.cause == "win_value" and (lost := lost_kan(compared)):
        if compared.rarer and worse.size < better.size and lost["code"] in IF_HURRIED:
            return fact("if_hurried", move=worse.summary, loss=lost)
        if groups and lost["group"] not in groups:
            return fact("meld_takes_and_cheapens", **named, groups=groups, loss=lost)
        return fact("meld_cheapens", move=worse.summary, loss=lost)
    is_harmless = compared.gains_nothing and not any(len(g.held) > 2 for g in used if g is not kan)
    if is_harmless and (worse.may_dui or not _wants_another_dui(compared)):
        return fact("dui_no_nearer", **named)
    is_last = not worse.may_dui and worse.rules.max_dui < DEFAULT_RULES.max_dui
    if (
        meld.kind == "dui"
        and is_last
        and _wants_another_dui(compared)
        and not (groups and is_wider(worse, better))
    ):
        return fact("last_dui", **named)
    if groups:
        code = "dui_takes_for_nothing" if compared.is_idle_dui else "meld_takes_from"
        return fact(code, **named, groups=groups)
    if WILD in meld.cards and WILD in worse.view.hand.cards:
        return fact("meld_fixes_wild", **named)
    if meld.kind == "dui":
        return _useless_dui(compared, hu)
    if compared.is_even and worse.distance < better.distance and is_wider(worse, better):
        return fact("meld_narrows", **named, count=worse.candidate.accepts)
    return fact("meld_locks", **named)


def narrows(compared: Comparison) -> Fact:
    """For a meld that is a step nearer, but leaves few cards to help."""
    worse = compared.worse
    values = {"meld": worse.summary, "count": worse.candidate.accepts}
    if worse.action.type != "dui":
        return fact("meld_narrows", **values)
    used = _groups_drawn_on(compared.plans[1], worse)
    kan = next((group for group in used if group.kind == "kan" and not group.missing), None)
    return (
        fact("dui_narrows_kan", group=kan.summary, **values)
        if kan
        else fact("dui_narrows", **values)
    )


def _wants_another_dui(compared: Comparison) -> bool:
    """Whether a 对 is no further off, and its plan has a pair that another 对 could complete."""
    plan, least = compared.mine, compared.rules.min_hu
    pairs = any(group.kind == "kan" and len(group.missing) == 1 for group in plan.groups)
    is_as_near = compared.worse.quickest.distance <= compared.better.distance
    return pairs and is_as_near and (plan.hu or 0) > least


def _dui_of_kan(compared: Comparison, kan: PlanGroup) -> Fact:
    """For a 对 that is made of a complete 坎. The card that it frees may bring the hand nearer."""
    worse = compared.worse
    is_short = worse.distance > compared.better.distance and compared.has_few_hu
    if worse.quickest.distance >= compared.better.distance and not (compared.cheapens or is_short):
        return fact("dui_of_kan", meld=worse.summary, group=kan.summary)
    values = {"group": kan.summary, "hu": worse.meld_hu(compared.theirs), "its_hu": kan.hu}
    return fact("dui_spends_kan", meld=worse.summary, **values)


def _takes_from(compared: Comparison) -> Fact | None:
    """For a meld that draws on groups of the better plan, other than the 坎 that it grows."""
    used = _groups_drawn_on(compared.plans[1], compared.worse)
    groups = [group.summary for group in used if len(group.held) > 1 and group.kind != "kan"]
    return fact("meld_takes_from", meld=compared.worse.summary, groups=groups) if groups else None


def _takes_wild(compared: Comparison) -> Fact | None:
    """For a meld with a 别杠 that the better meld, of another 精, needs to be made or to grow."""
    worse, better = compared.worse, compared.better
    character = better.meld.character
    if WILD not in worse.meld.cards or character not in worse.rules.setup.jing:
        return None
    held = [CHARACTER[card] for card in worse.view.hand.cards]
    most = min(held.count(character) + held.count(WILD), 5)
    if held.count(character) + held.count(WILD) - worse.meld.cards.count(WILD) >= most or most < 4:
        return None
    kind = "fan" if most == 5 else "tong"
    return fact("meld_takes_wild", meld=worse.summary, character=character, kind=kind)


def _lesser_meld(compared: Comparison) -> Fact | None:
    """For two melds of one character, if the worse has fewer cards or scores less."""
    worse, better = compared.worse, compared.better
    mine, theirs = worse.meld, better.meld
    hu, its_hu = worse.meld_hu(compared.mine), better.meld_hu(compared.theirs)
    values = {"meld": worse.summary, "hu": hu, "its_hu": its_hu}
    if mine.kind == "dui" != theirs.kind:
        if compared.mine.main_jing != theirs.character == compared.theirs.main_jing:
            return fact("dui_for_main_zhao", **values)
        return fact("dui_for_zhao", **values)
    return fact("fewer_flowers", **values) if mine.kind == theirs.kind and hu < its_hu else None


def _useless_dui(compared: Comparison, hu: int) -> Fact:
    """Why a 对 that breaks no group is still not worth giving up a draw for."""
    worse, better, rules = compared.worse, compared.better, compared.rules
    named = {"meld": worse.summary}
    if not hu and worse.is_short and not (better.is_short or worse.is_understated):
        return fact("dui_scores_nothing", **named, least=rules.min_hu)
    if worse.quickest.distance >= better.distance:
        return fact("dui_no_nearer", **named)
    if worse.is_understated or worse.candidate.accepts >= better.candidate.accepts:
        return fact("dui_costs_draw", **named)
    return fact("dui_narrows", **named, count=worse.candidate.accepts)


def _groups_drawn_on(plan: Plan, melding: MoveEffect) -> list[PlanGroup]:
    """The groups of a plan that would lose a card to this meld, the fullest first."""
    left = [CHARACTER[card] for card in melding.after.hand.cards]
    if melding.candidate.then_throws:
        left.append(CHARACTER[melding.candidate.then_throws])
    taken = {CHARACTER[card] for card in cards_of(melding.action)}
    found = []
    # Those that the plan beside it keeps are filled first.
    for group in sorted(plan.groups, key=lambda g: (g.differs, g.kind == "kan", -len(g.held))):
        needed = [CHARACTER[card] for card, _ in group.held if CHARACTER[card] in taken]
        if group.melded or not needed:
            continue
        if all(needed.count(each) <= left.count(each) for each in needed):
            for each in needed:
                left.remove(each)
        else:
            found.append(group)
    return sorted(found, key=lambda group: -len(group.held))
