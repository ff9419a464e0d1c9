"""Why a hand can do without a card."""

from recorder.groups import SENTENCES
from recorder.review.facts import Fact, fact
from recorder.review.outlook import Outlook, brief, held, left
from schemas.cards import CHARACTER, JING, WILD
from schemas.events import Discard

#: So few of a character that a player would not wait for it.
_SCARCE = 2


def why_spare(outlook: Outlook) -> Fact:
    assert isinstance(outlook.candidate.action, Discard)
    card = outlook.candidate.action.card
    character = CHARACTER[card]
    if card == WILD:
        return fact("least_missed", card=card)
    if len(outlook.tally.groups) < len(outlook.before.groups) or outlook.hu_gained < 0:
        group = outlook.broken(character)
        if group is None:
            return fact("least_missed", card=card)
        return fact("cheap_group" if not group.hu else "least_group", card=card, group=brief(group))
    own = outlook.tally.groups[: len(outlook.tally.groups) - len(outlook.then.hand.melds)]
    if whole := [group for group in own if character in group.characters]:
        return fact("extra_copy", card=card, group=brief(whole[0]))
    return _loose(outlook, card)


def _loose(outlook: Outlook, card: str) -> Fact:
    """A card that no complete group needs, by what it could still become."""
    character = CHARACTER[card]
    have, unseen = held(outlook.now), left(outlook.now)
    if have[character] > 1:
        code = "spare_pair" if unseen[character] else "dead_pair"
        return fact(code, card=card, character=character, left=unseen[character])
    free = have.copy()
    for group in outlook.tally.groups[: len(outlook.tally.groups) - len(outlook.now.hand.melds)]:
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
        if supply(lacking) <= _SCARCE and lacking not in JING:
            return fact("thin_sentence", **values, left=unseen[lacking])
        return fact("begun_sentence", **values)
    if any(have[c] for sentence in sentences for c in sentence if c != character):
        return fact("partners_busy", card=card)
    return fact("lone_card", card=card)
