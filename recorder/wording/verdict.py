"""Whether 26 cards win and, if they are not 圆, which cards are in the way."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from recorder.game.melding import without
from recorder.hands.groups import CAP, Hand
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import Score, Tally, find_arrangements, tally_shapes
from recorder.wording.score_text import explain_result
from schemas.cards import sort_cards
from schemas.messages import Joined, Message
from schemas.rules import Rules


class LeftOver(NamedTuple):
    """The cards that keep a hand from being 圆, when the rest are laid out as in `tally`."""

    cards: tuple[str, ...]
    tally: Tally
    #: Whether they would make the last group or the 口, but for the cap.
    over_cap: bool = False


def explain_verdict(hand: Hand, result: Score, rules: Rules) -> Message:
    """What a full hand with this score wins, or why it does not."""
    if result.round:
        return explain_result(result, rules)
    left, _, over_cap = left_over(hand, rules)
    if over_cap:
        return Message(
            "Not 圆: {cards} would make more than {cap} of a character in melds, 坎 and a pair.",
            cards=Joined(left),
            cap=CAP,
        )
    if len(left) > 3:
        return Message(
            "Not 圆: {cards} are left over, with the groups laid out for the most 胡.",
            cards=Joined(left),
        )
    *others, last = left
    if len(left) == 2:
        return Message("Not 圆: {one} and {other} make no 口.", one=others[0], other=last)
    return Message("Not 圆: {others} and {last} make no group.", others=Joined(others), last=last)


@lru_cache(maxsize=256)
def left_over(hand: Hand, rules: Rules) -> LeftOver:
    """For 26 cards that are not 圆.

    The cap goes first, since its owner sees a hand that looks 圆. Then the fewest cards, and then
    the most 胡.
    """
    found = [*_layouts(hand, 2, rules), *_layouts(hand, 3, rules)]
    if found:
        return max(found, key=lambda each: (each.over_cap, -len(each.cards), each.tally.hu))
    tally, spare = count_so_far(hand, rules)
    return LeftOver(spare, tally)


def _layouts(hand: Hand, size: int, rules: Rules) -> Iterator[LeftOver]:
    """Each way to arrange all but so many cards."""
    for cards in dict.fromkeys(combinations(sort_cards(hand.cards), size)):
        rest = Hand(tuple(without(hand.cards, cards) or ()), hand.melds)
        for arrangement in find_arrangements(rest, rules, ordered_wilds=False):
            is_group = bool(find_arrangements(Hand(cards), rules, ordered_wilds=False))
            yield LeftOver(cards, tally_shapes(rest, *arrangement, rules), is_group)
