"""A hand's loose cards in piles, as a player would hold them."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import Final

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.scoring.hu_table import per_hu_table
from recorder.scoring.listing import groups_of
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import best_tally
from schemas.cards import CHARACTER, FACES, WILD
from schemas.rules import Rules

PILES: Final = 8
PILE_HEIGHT: Final = 7
_MOST_SINGLES: Final = 3

# Left to right, each sentence's characters together, so that piles keep their places.
_PLACE: Final = {
    c: n for n, c in enumerate([*"上大人可知礼孔乙己化千二三四五六七十土八九子", WILD])
}


def piles(hand: Hand, rules: Rules) -> list[list[str]]:
    """At most eight piles of at most seven cards: complete groups, then 口, then single cards."""
    return stack(*_groups_and_spare(hand, rules), rules)


def fan(hand: Hand, rules: Rules) -> list[list[str]]:
    """As lessons teach it: a pile for each group and 口, then one for the single cards.

    With more than nine such piles, or more than three single cards, it is the same as `piles`.
    """
    groups, spare = _groups_and_spare(hand, rules)
    stacks = _separate_piles(groups, spare, rules)
    together = sorted((pile for pile in stacks if len(pile) > 1), key=_place)
    singles = [pile[0] for pile in stacks if len(pile) == 1]
    spread = [*together, singles] if singles else together
    fits = len(spread) <= PILES + 1 and len(singles) <= _MOST_SINGLES
    return spread if fits else stack(groups, spare, rules)


def _groups_and_spare(hand: Hand, rules: Rules) -> tuple[list[Sequence[str]], Sequence[str]]:
    tally = best_tally(hand, rules) if hand.size == FULL_SIZE else None
    tally, spare = (tally, ()) if tally else count_so_far(hand, rules)
    return [group.cards for group in tally.in_hand], spare


def stack(groups: Iterable[Iterable[str]], spare: Iterable[str], rules: Rules) -> list[list[str]]:
    """Piles for chosen groups, whole or begun, and the cards that are in none."""
    stacks = _separate_piles(groups, spare, rules)
    while len(stacks) > PILES:
        # Join the two that are the lowest together, and of those the nearest to each other.
        piled = [(len(pile), _place(pile), at) for at, pile in enumerate(stacks)]
        second_lowest = sorted(piled)[1][0]
        *_, first, second = min(
            (one[0] + other[0], abs(one[1] - other[1]), one[2], other[2])
            for one, other in combinations([p for p in piled if p[0] <= second_lowest], 2)
        )
        joined = stacks[first] + stacks[second]
        del stacks[second], stacks[first]
        stacks.append(joined)
    return sorted(stacks, key=_place)


def _separate_piles(
    groups: Iterable[Iterable[str]], spare: Iterable[str], rules: Rules
) -> list[list[str]]:
    """A pile for each group, 口 and single card."""
    return [list(group) for group in groups] + _pair_off(list(spare), rules)


def _place(pile: list[str]) -> int:
    return _PLACE[CHARACTER[pile[0]]]


@per_hu_table
def _kous(rules: Rules) -> set[tuple[str, str]]:
    return {pair for pair in product(FACES, FACES) if groups_of(pair, rules)}


def _pair_off(cards: list[str], rules: Rules) -> list[list[str]]:
    """Piles of two cards that make a 口, and of one card that makes none."""
    stacks, kous = [], _kous(rules)
    while cards:
        card = cards.pop(0)
        partner = next((other for other in cards if (card, other) in kous), None)
        if partner:
            cards.remove(partner)
        stacks.append([card, partner] if partner else [card])
    return stacks
