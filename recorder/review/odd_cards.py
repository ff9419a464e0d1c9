"""The clause for a swap: what each plan's odd card may be."""

from collections import Counter

from recorder.review.comparison import Comparison
from recorder.review.reason_facts import Fact, fact
from recorder.review.swaps import Swap, claims, sole_waits
from schemas.cards import CHARACTER


def tell_swap(compared: Comparison, swap: Swap) -> Fact:
    """What the two plans' odd cards may be."""
    values = {"shared": list(swap.shared), "rival": compared.worse.summary}
    gained = sole_waits(compared.better, swap.theirs, swap.mine, swap)
    # These would make the worse move's hand 圆 too, with too few 胡.
    short = [c for c in gained if swap.shared and compared.worse.is_round_with((*swap.shared, c))]
    if not swap.shared:
        mine, theirs = (list(Counter(side.options).elements()) for side in (swap.mine, swap.theirs))
        return fact("last_card", **values, options=mine, its_options=theirs)
    if short and short[0] == gained[0]:
        told = _whole_characters(short, gained)
        return fact("odd_card_short", **values, its_options=told, least=compared.rules.min_hu)
    card, its_card = (next(iter(side.options)) for side in (swap.mine, swap.theirs))
    if claims(compared.better, swap.theirs.plan, its_card) and not compared.worse.may_claim(card):
        return fact("odd_card_claimed", shared=values["shared"], card=card, its_card=its_card)
    told = _whole_characters([each for each in gained if each not in short], gained)
    return fact("odd_card", **values, its_options=told)


def _whole_characters(cards: list[str], among: list[str]) -> list[str]:
    """The first face, and the others but those whose plain or flowered twin is left out."""
    split = {CHARACTER[card] for card in among if card not in cards}
    return [card for card in cards if card == cards[0] or CHARACTER[card] not in split]
