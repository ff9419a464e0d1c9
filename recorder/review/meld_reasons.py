"""The reasons for and against making a meld (对, 招, 统 or 泛)."""

from recorder.hands.groups import set_character
from recorder.review.comparison import PointsGap, cost_of_feeding
from recorder.review.move_effect import (
    MoveEffect,
    group_summary,
    held_by_character,
    unseen_by_character,
)
from recorder.review.moves import cards_of
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import Group, is_black_dui, main_jing_extra, set_hu
from schemas.cards import CHARACTER, WILD
from schemas.events import Discard
from schemas.rules import DEFAULT_RULES


def merits(effect: MoveEffect) -> tuple[Fact, ...]:
    """What the hand gains by this meld."""
    meld, each = _meld(effect), effect.candidate
    values = {"group": group_summary(meld)}
    gained = effect.hu_gained
    if meld.kind != "dui":
        code = "meld_draws" if gained <= 0 else "meld_scores"
        return (fact(code, **values, hu=gained),)
    code = (
        "dui_regroups" if effect.groups_gained <= 0 else "dui_scores" if gained > 0 else "dui_group"
    )
    facts = [fact(code, **values, hu=gained)]
    if each.distance == 1:
        facts.append(fact("ready", faces=list(each.faces), count=each.accepts))
    elif effect.can_win and effect.distance < effect.distance_before:
        facts.append(fact("nearer", distance=each.distance, its_distance=effect.distance_before))
    return tuple(facts)


def missed_meld(worse: MoveEffect, better: MoveEffect) -> tuple[Fact, ...]:
    """What becomes of the meld that should have been made, after a pass or a discard instead."""
    move, character = worse.candidate.action, _meld(better).characters[0]
    if worse.view.phase == "claim":
        gone = not unseen_by_character(worse.before, worse.rules)[character]
        return (fact("last_copy", character=character),) if gone else ()
    if isinstance(move, Discard) and set_character([move.card, character], worse.rules):
        return (fact("breaks_meld", card=move.card),)
    return (fact("meld_first" if isinstance(move, Discard) else "meld_now"),)


def faults(worse: MoveEffect, better: MoveEffect) -> tuple[Fact, ...]:
    """Why the hand is better off without this meld."""
    meld = _meld(worse)
    character, values = meld.characters[0], {"group": group_summary(meld)}
    if not worse.can_win:
        return (fact("meld_kills_hand", **values),)
    if meld.kind == "dui" and _is_too_dangerous(worse, better):
        return (fact("dui_risks", **values, chance=worse.candidate.risk), *cost_of_feeding(worse))
    facts = []
    sentence = worse.broken_group(character, "ju")
    if meld.kind == "dui" and worse.hu_gained < 0 and worse.broken_group(character, "kan"):
        facts.append(fact("dui_of_kan", **values, hu=-worse.hu_gained))
    elif sentence and worse.groups_gained <= 0:
        facts.append(
            fact("meld_breaks", **values, character=character, its_group=group_summary(sentence))
        )
    elif WILD in meld.cards and WILD in worse.before.hand.cards:
        facts.append(fact("meld_fixes_wild", **values))
    elif meld.kind != "dui":
        facts.append(fact("meld_locks", **values, character=character))
    else:
        facts.append(_useless_dui(worse, better, meld))
    facts += _limits_of(worse)
    # After a meld in 请统 the hand is a card short, so its distance would be overstated.
    if worse.distance > better.distance and worse.view.phase != "qing_tong":
        far = {"distance": worse.distance, "its_distance": better.distance}
        facts.append(fact("loses_ready") if better.distance == 1 else fact("sets_back", **far))
    return tuple(facts)


def wrong_meld(worse: MoveEffect, better: MoveEffect) -> tuple[Fact, ...]:
    """Why one meld is worse than another, which is usually of the same character."""
    mine, theirs = _meld(worse), _meld(better)
    groups = {"group": group_summary(mine), "its_group": group_summary(theirs)}
    if mine.characters[0] != theirs.characters[0]:
        return (*faults(worse, better), *merits(better))
    if mine.kind == "dui" != theirs.kind:
        return (fact("bigger_meld", **groups, hu=mine.hu, its_hu=theirs.hu),)
    if mine.kind != theirs.kind:
        return (*faults(worse, better), fact("smaller_meld", **groups, card=mine.characters[0]))
    cards = list(cards_of(better.candidate.action))
    if mine.cards.count(WILD) > theirs.cards.count(WILD):
        return (
            fact("meld_fixes_wild", group=group_summary(mine)),
            *_limits_of(worse),
            fact("other_cards", faces=cards),
        )
    if theirs.hu > mine.hu:
        return (
            fact(
                "more_flowers", group=group_summary(mine), faces=cards, hu=mine.hu, its_hu=theirs.hu
            ),
        )
    return (fact("keeps_better_cards", group=group_summary(mine), faces=cards),)


def _is_too_dangerous(worse: MoveEffect, better: MoveEffect) -> bool:
    """Whether the main fault is what the seat would pay for a 点炮."""
    riskier = worse.candidate.risk > better.candidate.risk
    return riskier and worse.stakes.feeding > 0 and PointsGap.between(worse, better).is_of_safety


def _limits_of(effect: MoveEffect) -> list[Fact]:
    """What the house rules add to the faults of a meld."""
    meld = effect.after.hand.melds[-1]
    if meld.face_down and effect.rules.regroup_tong:
        return [fact("regroup_needs_another")]
    is_last = meld.kind == "dui" and effect.duis_left == 1
    return [fact("last_dui")] if is_last and effect.rules.max_dui < DEFAULT_RULES.max_dui else []


def _useless_dui(worse: MoveEffect, better: MoveEffect, meld: Group) -> Fact:
    """Why a 对 that breaks no group is still not worth giving up a draw for."""
    character, rules, values = meld.characters[0], worse.rules, {"group": group_summary(meld)}
    unseen = unseen_by_character(worse.before, worse.rules)
    if (
        character in rules.setup.jing
        and held_by_character(worse.before)[character] == 2
        and unseen[character] + unseen[WILD]
    ):
        flowers = sum(
            card != CHARACTER[card] for card in worse.before.hand.cards if character in card
        )
        kan = set_hu("kan", character, flowers, rules)
        if character == worse.tally_after.main_jing:
            kan += main_jing_extra(kan)
        if kan > meld.hu:
            return fact("dui_never_grows", **values, hu=meld.hu, its_hu=kan)
    scoreless = is_black_dui(meld.kind, character, rules) or not meld.hu
    if scoreless and worse.hu_gained <= 0 and worse.short_of_hu:
        return fact("black_dui", **values, hu=worse.tally_after.hu, least=rules.min_hu)
    if worse.distance >= better.distance:
        return fact("dui_no_nearer", **values)
    return fact("dui_narrows", **values, count=worse.candidate.accepts)


def _meld(effect: MoveEffect) -> Group:
    """The meld that the move makes, scored. A tally lists the newest meld last."""
    return effect.tally_after.groups[-1]
