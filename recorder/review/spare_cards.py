"""Why a card is a good one to discard."""

from collections import Counter
from typing import Final

from recorder.hands.groups import SENTENCES
from recorder.review.card_uses import groups_with
from recorder.review.move_effect import MoveEffect
from recorder.review.plans import Plan
from recorder.review.reason_facts import Fact, fact
from schemas.cards import CHARACTER, WILD

#: A card of which fewer are unseen is called scarce.
_SCARCE: Final = 3


def why_spare(effect: MoveEffect, plan: Plan) -> Fact | None:
    """What the cards themselves show of why the hand can do without this one, if anything."""
    card, rules = effect.thrown or WILD, effect.rules
    character = CHARACTER[card]
    if card == WILD:
        return None
    held = Counter(CHARACTER[each] for each in effect.after.hand.cards)
    if held[character]:
        complete = [g for g in groups_with(card, plan) if not g.missing and g.kind != "kou"]
        if sum(g.characters.count(character) for g in complete) >= held[character]:
            return fact("extra_copy", card=card, groups=[g.summary for g in complete])
        if held[character] == 1 and not any(effect.supply(character)) and not held[WILD]:
            return fact("dead_pair", character=character)
        return None
    at_hand = {c for c in held if c != WILD} | set(rules.setup.jing if held[WILD] else ())
    if character in at_hand:
        return None
    gaps = {s: set(s) - at_hand - {character} for s in SENTENCES if character in s}
    if all(len(gap) == 2 for gap in gaps.values()):
        return fact("lone_card", card=card)
    begun = [(sentence, min(gap)) for sentence, gap in gaps.items() if len(gap) == 1]
    if len(begun) == 1 and all(gaps.values()):
        ((sentence, lacking),) = begun
        if sum(supply := effect.supply(lacking)) < _SCARCE:
            code = "thin_sentence" if any(supply) else "dead_sentence"
            return fact(code, card=card, sentence=sentence, character=lacking, supply=supply)
    return None
