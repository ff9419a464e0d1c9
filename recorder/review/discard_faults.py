"""Why a discard is worse than the best one: what it gives up, and what that leads to."""

from recorder.hands.groups import RED_SENTENCES, Kind, characters_of
from recorder.review.comparison import PointsGap, consequence, cost_of_feeding
from recorder.review.move_effect import (
    MoveEffect,
    group_summary,
    held_by_character,
    unseen_by_character,
)
from recorder.review.moves import cards_of
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import (
    BLACK_DUIS_PER_HU,
    is_black_dui,
    main_jing_extra,
    set_hu,
    single_hu,
)
from schemas.cards import CHARACTER, RED, WILD


def faults(worse: MoveEffect, better: MoveEffect) -> tuple[Fact, ...]:
    (card,), (rival,) = cards_of(worse.candidate.action), cards_of(better.candidate.action)
    gap = PointsGap.between(worse, better)
    if gap.is_of_safety:
        risks = {"chance": worse.candidate.risk, "its_chance": better.candidate.risk}
        return (fact("danger", card=card, **risks), *cost_of_feeding(worse))
    if card == WILD:
        return (fact("threw_wild" if worse.rules.jing == "three" else "threw_wild_of_five"),)
    if CHARACTER[rival] == CHARACTER[card] != card:
        return (fact("threw_flower", card=card, rival=rival),)
    result = consequence(worse, better)
    causes = [_lost_hu, _lost_future_hu, _lost_group, _lost_single_card_hu]
    # If the discard mainly slows the hand down, explain the group that it breaks, not its 胡.
    if gap.win_value < gap.speed / 2 and not worse.short_of_hu:
        causes = [_lost_group, _lost_single_card_hu]
    cause = next(filter(None, (find(worse, better, card) for find in causes)), None)
    return (cause, result) if cause else (result | {"subject": card},)


def _lost_hu(worse: MoveEffect, better: MoveEffect, card: str) -> Fact | None:
    """The 胡 of complete groups that this discard loses and the better one keeps."""
    character, main = CHARACTER[card], worse.tally_before.main_jing
    if (cost := -worse.hu_gained) > 0 and worse.tally_after.hu < better.tally_after.hu:
        new_main = worse.tally_after.main_jing
        if character == main == better.tally_after.main_jing and new_main not in (main, None):
            return fact("main_jing_moves", card=card, jing=new_main, hu=cost)
        if group := worse.broken_group(character):
            return fact("breaks_scoring", card=card, group=group_summary(group), hu=cost)
        return fact("costs_hu", card=card, hu=cost)
    for kan in worse.tally_after.groups:
        jing = kan.characters[0]
        is_jing_kan = kan.kind == "kan" and jing in worse.rules.setup.jing
        if is_jing_kan and better.nearest_has_kan(jing) and not worse.nearest_has_kan(jing):
            return fact("spends_kan", card=card, group=group_summary(kan), hu=kan.hu)
    return None


def _lost_future_hu(worse: MoveEffect, better: MoveEffect, card: str) -> Fact | None:
    """The 胡 that the card would have scored in a group that is not complete yet."""
    character, rules = CHARACTER[card], worse.rules
    have, unseen = held_by_character(worse.before), unseen_by_character(worse.before, worse.rules)
    to_come = unseen[character] + (unseen[WILD] if character in characters_of(WILD, rules) else 0)
    free_pair = have[character] == 2 and to_come and not worse.group_with(character)
    if character in rules.setup.jing and have[character] == 2 and to_come:
        hu = set_hu("kan", character, worse.before.hand.cards.count(f"花{character}"), rules)
        if character == better.tally_after.main_jing:
            hu += main_jing_extra(hu)
        return fact("splits_jing_pair", card=card, character=character, hu=hu)
    if (single := _lost_single_card_hu(worse, better, card)) and single["hu"] > 1:
        return single
    if character in RED and (free_pair or (have[character] == 3 and to_come)):
        kind: Kind = "kan" if free_pair else "tong"
        hu = set_hu(kind, character, 0, rules)
        return fact("gives_up_set", card=card, group=[kind, character * 3], hu=hu)
    duis = sum(is_black_dui(meld.kind, meld.character, rules) for meld in worse.before.hand.melds)
    counts = worse.duis_left > 0 and is_black_dui("dui", character, rules)
    if free_pair and counts and (duis + 1) % BLACK_DUIS_PER_HU == 0:
        return fact("third_dui", card=card)
    for sentence in RED_SENTENCES:
        lacking = [c for c in sentence if not have[c]]
        if character in sentence and have[character] == len(lacking) == 1 and unseen[lacking[0]]:
            return fact("gives_up_red", card=card, sentence=sentence, lacking=lacking[0])
    return None


def _lost_single_card_hu(worse: MoveEffect, better: MoveEffect, card: str) -> Fact | None:
    """The 胡 that the card scores by itself in any 句 or 口."""
    character = CHARACTER[card]
    hu = single_hu(character, card != character, worse.rules)
    if character == better.tally_after.main_jing:
        return fact("threw_main_jing", card=card, hu=hu + main_jing_extra(hu))
    return fact("threw_scorer", card=card, hu=hu) if hu else None


def _lost_group(worse: MoveEffect, better: MoveEffect, card: str) -> Fact | None:
    """The complete or partial group that discarding the card breaks up."""
    character = CHARACTER[card]
    group = worse.broken_group(character)
    if group and worse.groups_gained < 0:
        return fact("breaks_group", card=card, group=group_summary(group))
    have, unseen = held_by_character(worse.before), unseen_by_character(worse.before, worse.rules)
    if have[character] == 3 and better.nearest_has_kan(character):
        return fact("breaks_group", card=card, group=["kan", character * 3])
    for planned in better.nearest_groups:
        if card not in planned.held or len(planned.missing) != 1 or planned.kind != "ju":
            continue
        lacking = CHARACTER[planned.missing[0]]
        if WILD not in planned.cards and have[character] == 1:
            sentence = "".join(CHARACTER[each] for each in planned.cards)
            values = {"sentence": sentence, "lacking": lacking, "left": unseen[lacking]}
            return fact("splits_sentence", card=card, **values)
    if have[character] == 2 and unseen[character] and not worse.group_with(character):
        code = "splits_pair" if worse.duis_left > 0 else "splits_pair_to_draw"
        return fact(code, card=card, character=character)
    return None
