"""Why a card is a good one to discard."""

from recorder.hands.groups import SENTENCES, characters_of
from recorder.review.comparison import SCARCE
from recorder.review.move_effect import (
    MoveEffect,
    group_summary,
    held_by_character,
    unseen_by_character,
)
from recorder.review.reason_facts import Fact, fact
from recorder.scoring.hu_table import Group
from schemas.cards import CHARACTER, WILD
from schemas.events import Discard


def why_spare(effect: MoveEffect) -> Fact:
    """The one fact that best explains why the hand can do without the discarded card."""
    assert isinstance(effect.candidate.action, Discard)
    card = effect.candidate.action.card
    character = CHARACTER[card]
    if card == WILD:
        return fact("least_missed", card=card)
    if effect.groups_gained < 0 or effect.hu_gained < 0:
        group = effect.broken_group(character)
        if group is None:
            return fact("least_missed", card=card)
        return _why_break_group(effect, card, group)
    if group := effect.group_with(character):
        return fact("extra_copy", card=card, group=group_summary(group))
    if effect.broken_group(character):
        old = [group_summary(group) for group in effect.tally_before.groups]
        new = next((each for each in effect.loose_groups if group_summary(each) not in old), None)
        return (
            fact("regroups", card=card, group=group_summary(new))
            if new
            else fact("least_missed", card=card)
        )
    return _why_ungrouped_card(effect, card)


def _why_break_group(effect: MoveEffect, card: str, group: Group) -> Fact:
    """For a card from a complete group: what its partners are freed for, or that it is cheap."""
    values = {"card": card, "group": group_summary(group)}
    rest = group.characters.replace(CHARACTER[card], "", 1)
    for planned in effect.nearest_groups:
        characters = "".join(CHARACTER[each] for each in planned.cards if each != WILD)
        freed = [each for each in planned.held if CHARACTER[each] in rest]
        named = planned.kind == "kan" or (planned.kind == "ju" and WILD not in planned.cards)
        same = planned.kind == group.kind and characters in group.characters
        if freed and named and not same and len(planned.missing) == 1:
            return fact(
                "frees_card", **values, freed=freed[0], its_group=[planned.kind, characters]
            )
    return fact("least_group" if group.hu else "cheap_group", **values)


def _why_ungrouped_card(effect: MoveEffect, card: str) -> Fact:
    """For a card in no complete group: how poor its chances of joining one are."""
    character = CHARACTER[card]
    have, unseen = (
        held_by_character(effect.before),
        unseen_by_character(effect.before, effect.rules),
    )
    wild_characters = characters_of(WILD, effect.rules)
    if have[character] > 2:
        return fact("least_missed", card=card)
    if have[character] == 2:
        alive = unseen[character] or (character in wild_characters and unseen[WILD] + have[WILD])
        return fact("spare_pair" if alive else "dead_pair", card=card, character=character)
    free = have.copy()
    for group in effect.loose_groups:
        free.subtract(CHARACTER[each] for each in group.cards)

    def supply(lacking: str) -> int:
        return unseen[lacking] + (unseen[WILD] + free[WILD] if lacking in wild_characters else 0)

    sentences = [sentence for sentence in SENTENCES if character in sentence]
    gaps = {s: [c for c in s if c != character and free[c] <= 0] for s in sentences}
    begun = [(gap[0], sentence) for sentence, gap in gaps.items() if len(gap) == 1]
    if begun:
        lacking, sentence = max(begun, key=lambda pair: supply(pair[0]))
        values = {"card": card, "sentence": sentence, "lacking": lacking}
        if not supply(lacking):
            return fact("dead_sentence", **values)
        if supply(lacking) <= SCARCE and lacking not in wild_characters:
            return fact("thin_sentence", **values, left=unseen[lacking])
        return fact("begun_sentence", **values)
    partners = {c for sentence in sentences for c in sentence} - {character}
    if partners & set(wild_characters):
        partners.add(WILD)
    if any(free[c] > 0 for c in partners):
        return fact("least_missed", card=card)
    if any(have[c] for c in partners):
        return fact("partners_busy", card=card)
    return fact("lone_card", card=card)
