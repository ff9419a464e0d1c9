"""Random hands that the deck could supply, built group by group."""

from collections import Counter
from random import Random
from typing import Final

from recorder.hands.groups import MELD_SIZES, SENTENCE_KOUS, SENTENCES, Hand, Meld, MeldKind
from recorder.scoring.scorer import score
from schemas.cards import CHARACTER, CHARACTERS, DECK, JING, WILD, sort_cards

GROUPS: Final = 8
# About as often as each comes up in play.
_MELD_KINDS: Final[dict[MeldKind, int]] = {"dui": 12, "zhao": 4, "tong": 3, "fan": 1, "zhaofan": 1}
_KAN_SHARE: Final = 0.3
_WILD_SHARE: Final = 0.2


class Stock:
    """The cards that have not been taken yet."""

    def __init__(self, chance: Random, wilds: bool) -> None:
        self.chance, self.wilds = chance, wilds
        self.cards = list(DECK)

    def take(self, characters: str) -> tuple[str, ...] | None:
        """A card for each character, or None, taking nothing, if one has run out."""
        left, taken = list(self.cards), []
        for character in characters:
            faces = [card for card in left if CHARACTER[card] == character]
            if not faces:
                return None
            may_be_wild = self.wilds and character in JING and WILD in left and WILD not in taken
            wild = may_be_wild and self.chance.random() < _WILD_SHARE
            taken.append(WILD if wild else self.chance.choice(faces))
            left.remove(taken[-1])
        self.cards = left
        return tuple(taken)

    def group(self) -> tuple[str, ...]:
        """A 句 or a 坎."""
        while True:
            kan = self.chance.random() < _KAN_SHARE
            if cards := self.take(self._character() * 3 if kan else self.chance.choice(SENTENCES)):
                return cards

    def kou(self) -> tuple[str, ...]:
        while not (cards := self.take(self.chance.choice([*SENTENCE_KOUS, self._character() * 2]))):
            pass
        return cards

    def meld(self) -> Meld:
        (kind,) = self.chance.choices(list(_MELD_KINDS), list(_MELD_KINDS.values()))
        while not (cards := self.take(self._character() * MELD_SIZES[kind])):
            pass
        return Meld(kind, sort_cards(cards))

    def _character(self) -> str:
        # A hand that wins nearly always has a set of 精.
        return self.chance.choice(CHARACTERS + JING * 2)


def round_hand(chance: Random, melds: int, wilds: bool, winning: bool = False) -> Hand:
    """26 cards that are 圆, with so many melds."""
    while True:
        stock = Stock(chance, wilds)
        table = tuple(stock.meld() for _ in range(melds))
        cards = [*stock.kou(), *(card for _ in range(GROUPS - melds) for card in stock.group())]
        hand = Hand(sort_cards(cards), table)
        result = score(hand)
        distinct = len({meld.character for meld in table}) == melds
        if distinct and result.round and (result.wins or not winning):
            return hand


def outside(hand: Hand) -> list[str]:
    """The rest of the deck."""
    return list((Counter(DECK) - Counter(hand.all_cards)).elements())


def neighbours(hand: Hand) -> list[str]:
    """The faces still to be had that share a sentence with a loose card."""
    held = {CHARACTER[card] for card in hand.cards}
    near = {character for sentence in SENTENCES if held & set(sentence) for character in sentence}
    return [face for face in dict.fromkeys(outside(hand)) if CHARACTER[face] in near]
