"""Why a hand can do without a card."""

from recorder.hands.groups import SENTENCES
from recorder.review.facts import Fact, fact
from recorder.review.gaps import SCARCE
from recorder.review.outlook import Outlook, brief, held, left
from recorder.scoring.hu_table import Group
from schemas.cards import CHARACTER, JING, WILD
from schemas.events import Discard


def why_spare(outlook: Outlook) -> Fact:
    assert isinstance(outlook.candidate.action, Discard)
    card = outlook.candidate.action.card
    character = CHARACTER[card]
    if card == WILD:
        return fact("least_missed", card=card)
    if outlook.groups_gained < 0 or outlook.hu_gained < 0:
        group = outlook.broken(character)
        if group is None:
            return fact("least_missed", card=card)
        return _breaking(outlook, card, group)
    if group := outlook.grouped(character):
        return fact("extra_copy", card=card, group=brief(group))
    if outlook.broken(character):
        old = [brief(group) for group in outlook.before.groups]
        new = next((each for each in outlook.loose_groups if brief(each) not in old), None)
        return (
            fact("regroups", card=card, group=brief(new))
            if new
            else fact("least_missed", card=card)
        )
    return _loose(outlook, card)


def _breaking(outlook: Outlook, card: str, group: Group) -> Fact:
    """A card out of a complete group, by what the rest of that group is then free for."""
    values = {"card": card, "group": brief(group)}
    rest = group.characters.replace(CHARACTER[card], "", 1)
    for aim in outlook.aims:
        characters = "".join(CHARACTER[each] for each in aim.cards if each != WILD)
        freed = [each for each in aim.held if CHARACTER[each] in rest]
        named = aim.kind == "kan" or (aim.kind == "ju" and WILD not in aim.cards)
        same = aim.kind == group.kind and characters in group.characters
        if freed and named and not same and len(aim.missing) == 1:
            return fact("frees_card", **values, freed=freed[0], its_group=[aim.kind, characters])
    return fact("least_group" if group.hu else "cheap_group", **values)


def _loose(outlook: Outlook, card: str) -> Fact:
    """A card that no complete group needs, by what it could still become."""
    character = CHARACTER[card]
    have, unseen = held(outlook.now), left(outlook.now)
    if have[character] > 2:
        return fact("least_missed", card=card)
    if have[character] == 2:
        alive = unseen[character] or (character in JING and unseen[WILD] + have[WILD])
        return fact("spare_pair" if alive else "dead_pair", card=card, character=character)
    free = have.copy()
    for group in outlook.loose_groups:
        free.subtract(CHARACTER[each] for each in group.cards)

    def supply(lacking: str) -> int:
        return unseen[lacking] + (unseen[WILD] + free[WILD] if lacking in JING else 0)

    sentences = [sentence for sentence in SENTENCES if character in sentence]
    gaps = {s: [c for c in s if c != character and free[c] <= 0] for s in sentences}
    begun = [(gap[0], sentence) for sentence, gap in gaps.items() if len(gap) == 1]
    if begun:
        lacking, sentence = max(begun, key=lambda pair: supply(pair[0]))
        values = {"card": card, "sentence": sentence, "lacking": lacking}
        if not supply(lacking):
            return fact("dead_sentence", **values)
        if supply(lacking) <= SCARCE and lacking not in JING:
            return fact("thin_sentence", **values, left=unseen[lacking])
        return fact("begun_sentence", **values)
    partners = {c for sentence in sentences for c in sentence} - {character}
    if partners & set(JING):
        partners.add(WILD)
    if any(free[c] > 0 for c in partners):
        return fact("least_missed", card=card)
    if any(have[c] for c in partners):
        return fact("partners_busy", card=card)
    return fact("lone_card", card=card)
