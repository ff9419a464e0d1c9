"""The `greedy` bot: keeps the cards that make the most groups."""

from functools import lru_cache
from random import Random

from recorder.groups import SENTENCE_KOUS, SENTENCES
from recorder.view import View
from schemas.cards import CHARACTER, JING, WILD
from schemas.events import Action, Discard, MakeMeld, Win

_PARTS = ("上大人", "可知礼", "孔乙己化千土子二三四五六七八九十")


@lru_cache(maxsize=1 << 16)
def _fit(cards: str) -> int:
    if not cards:
        return 0
    first = cards[0]
    best = _fit(cards[1:])
    for shape in (first * 3, first * 2, *SENTENCES, *SENTENCE_KOUS):
        if first in shape and all(cards.count(c) >= shape.count(c) for c in shape):
            rest = cards
            for c in shape:
                rest = rest.replace(c, "", 1)
            best = max(best, _fit(rest) + (10 if len(shape) == 3 else 4))
    return best


def _value(cards: list[str]) -> float:
    held = sorted("五" if card == WILD else CHARACTER[card] for card in cards)
    fit = sum(_fit("".join(c for c in held if c in part)) for part in _PARTS)
    return fit + sum(c in JING for c in held) * 1.5 + sum(len(c) - 1 for c in cards) * 0.7


def choose(view: View, chance: Random) -> Action:
    def worth(action: Action) -> float:
        cards = list(view.hand.cards)
        if isinstance(action, Win):
            return 1000
        if isinstance(action, Discard):
            cards.remove(action.card)
        if isinstance(action, MakeMeld):
            if action.type == "fan":
                return 500
            cards += [view.offered] if view.offered else []
            for card in action.cards:
                cards.remove(card)
            return (
                _value(cards) + _value(list(action.cards[:3])) + (-3 if action.type == "dui" else 4)
            )
        return _value(cards)

    return max(view.actions, key=worth)
