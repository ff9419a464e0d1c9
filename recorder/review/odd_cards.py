"""The clause for a swap: what each plan's odd card may be."""

from collections import Counter

from recorder.review.comparison import Comparison
from recorder.review.reason_facts import Fact, fact
from recorder.review.swaps import Swap, claims, sole_waits
from schemas.cards import CHARACTER, WILD


def tell_swap(compared: Comparison, swap: Swap) -> Fact:
    """What the two plans' odd cards may be."""
    values = {"shared": list(swap.shared), "rival": compared.worse.summary}
    gained = sole_waits(compared.better, swap.theirs, swap.mine, swap)
    # These would make the worse move's hand 圆 too, with too few 胡.
    counts_all = swap.shared and swap.least == compared.rules.min_hu
    short = [c for c in gained if counts_all and compared.worse.is_round_with((*swap.shared, c))]
    if not swap.shared:
        mine, theirs = (list(Counter(side.options).elements()) for side in (swap.mine, swap.theirs))
        found = fact("last_card", **values, options=mine, its_options=theirs)
    elif short and short[0] == gained[0]:
        told = _whole_characters(short, gained)
        found = fact("odd_card_short", **values, its_options=told, least=swap.least)
    elif swap.merit in ("claimed", "extra") or _only_it_is_claimed(compared, swap, gained):
        found = fact("odd_card_extra", **values, character=CHARACTER[gained[0]])
    else:
        told = _whole_characters([card for card in gained if card not in short], gained)
        found = fact("odd_card", **values, its_options=told)
        own = list((Counter(swap.mine.options) - Counter(swap.theirs.options)).elements())
        is_whole = swap.least == compared.rules.min_hu and not short
        if is_whole and len(own) < len(told) and len({*map(CHARACTER.get, own)} - {WILD}) == 1:
            found |= {"code": "odd_card_wider", "options": own}
    if swap.least > compared.rules.min_hu:
        return fact("for_rich_hand", hu=swap.least, gain=found)
    return found


def _whole_characters(cards: list[str], among: list[str]) -> list[str]:
    """The first face, and the others but those whose plain or flowered twin is left out."""
    split = {CHARACTER[card] for card in among if card not in cards}
    return [card for card in cards if card == cards[0] or CHARACTER[card] not in split]


def _only_it_is_claimed(compared: Comparison, swap: Swap, gained: list[str]) -> bool:
    """Whether the better plan waits for one character, to be had by a 对, unlike the worse plan."""
    card, its_card = (next(iter(side.options)) for side in (swap.mine, swap.theirs))
    is_alone = {CHARACTER[each] for each in gained} - {WILD} == {CHARACTER[its_card]}
    can_claim = claims(compared.better, swap.theirs.plan, its_card, swap.least)
    return is_alone and can_claim and not compared.worse.may_claim(card)
