"""Whether 26 cards win and, if they are not 圆, which cards are in the way."""

from itertools import combinations

from recorder.game.melding import without
from recorder.hands.groups import CAP, Hand
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import Score, find_arrangements, tally_shapes
from recorder.wording.score_text import explain_result
from schemas.cards import sort_cards
from schemas.messages import Joined, Message
from schemas.rules import Rules


def explain_verdict(hand: Hand, result: Score, rules: Rules) -> Message:
    """What a full hand with this score wins, or why it does not."""
    if result.round:
        return explain_result(result, rules)
    left = _left_over(hand, 2, rules) or _left_over(hand, 3, rules)
    if not left:
        return Message(
            "Not 圆: {cards} are left over, with the groups laid out for the most 胡.",
            cards=Joined(count_so_far(hand, rules).spare),
        )
    if find_arrangements(Hand(left), rules, ordered_wilds=False):
        return Message(
            "Not 圆: {cards} would make more than {cap} of a character in melds, 坎 and a pair.",
            cards=Joined(left),
            cap=CAP,
        )
    *others, last = left
    if len(left) == 2:
        return Message("Not 圆: {one} and {other} make no 口.", one=others[0], other=last)
    return Message("Not 圆: {others} and {last} make no group.", others=Joined(others), last=last)


def _left_over(hand: Hand, size: int, rules: Rules) -> tuple[str, ...]:
    """So many cards without which all the rest are arranged, and for the most 胡. Or none."""
    most, left = -1, tuple[str, ...]()
    for cards in dict.fromkeys(combinations(sort_cards(hand.cards), size)):
        rest = Hand(tuple(without(hand.cards, cards) or ()), hand.melds)
        for arrangement in find_arrangements(rest, rules, ordered_wilds=False):
            if (hu := tally_shapes(rest, *arrangement, rules).hu) > most:
                most, left = hu, cards
    return left
