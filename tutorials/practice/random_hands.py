"""Random hands that the deck could supply, built group by group."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Final

from recorder.hands.groups import (
    MELD_SIZES,
    SENTENCE_KOUS,
    SENTENCES,
    Hand,
    Meld,
    MeldKind,
    characters_of,
)
from recorder.hands.restrictions import meld_restriction
from recorder.scoring.scorer import score
from schemas.cards import CHARACTER, CHARACTERS, WILD, sort_cards
from schemas.rules import Rules

GROUPS: Final = 8
# Weights, roughly in proportion to how often each kind of meld is made in play.
_MELD_KINDS: Final[dict[MeldKind, int]] = {"dui": 12, "zhao": 4, "tong": 3, "fan": 1, "zhaofan": 1}
_KAN_SHARE: Final = 0.3
_WILD_SHARE: Final = 0.2
#: Where a win needs more 胡 than this, few random hands have them without a large meld of 精.
MANY_HU: Final = 30
_LARGE_MELDS: Final[tuple[MeldKind, ...]] = ("tong", "fan", "zhao", "zhaofan")


class RemainingDeck:
    """A deck from which random groups are taken. With `wilds`, a group may use a 别杠."""

    def __init__(self, rng: Random, rules: Rules, wilds: bool) -> None:
        self.rng, self.rules, self.wilds = rng, rules, wilds
        self.cards = list(rules.setup.deck)

    def take(self, characters: str) -> tuple[str, ...] | None:
        """A card for each character, or None, taking nothing, if one has run out."""
        left, taken = list(self.cards), []
        for character in characters:
            faces = [card for card in left if CHARACTER[card] == character]
            if not faces:
                return None
            wild_fits = self.wilds and character in characters_of(WILD, self.rules)
            may_be_wild = wild_fits and WILD in left and WILD not in taken
            wild = may_be_wild and self.rng.random() < _WILD_SHARE
            taken.append(WILD if wild else self.rng.choice(faces))
            left.remove(taken[-1])
        self.cards = left
        return tuple(taken)

    def group(self) -> tuple[str, ...]:
        """A 句 or a 坎."""
        while True:
            kan = self.rng.random() < _KAN_SHARE
            if cards := self.take(self._character() * 3 if kan else self.rng.choice(SENTENCES)):
                return cards

    def kou(self) -> tuple[str, ...]:
        while not (cards := self.take(self.rng.choice([*SENTENCE_KOUS, self._character() * 2]))):
            pass
        return cards

    def meld(self, others: Sequence[Meld], large: bool = False) -> Meld:
        """A meld that the rules allow beside the `others`. A `large` one is four or five 精."""
        while True:
            (kind,) = self.rng.choices(list(_MELD_KINDS), list(_MELD_KINDS.values()))
            kind, before = self.rng.choice(_LARGE_MELDS) if large else kind, self.cards
            while not (cards := self.take(self._character(large) * MELD_SIZES[kind])):
                pass
            meld = Meld(kind, sort_cards(cards))
            if not meld_restriction(meld, others, self.rules):
                return meld
            self.cards = before

    def _character(self, jing: bool = False) -> str:
        if jing:
            return self.rng.choice(self.rules.setup.jing)
        # The 精 are weighted up, since a winning hand nearly always has a set of them.
        return self.rng.choice(CHARACTERS + self.rules.setup.jing * 2)


def round_hand(rng: Random, rules: Rules, melds: int, wilds: bool, winning: bool = False) -> Hand:
    """A random full hand that is 圆, with this many melds. With `winning`, it has enough 胡 too.

    Where that is more than `MANY_HU`, it needs a meld.
    """
    while True:
        deck = RemainingDeck(rng, rules, wilds)
        table: tuple[Meld, ...] = ()
        for _ in range(melds):
            table += (deck.meld(table, large=winning and rules.min_hu > MANY_HU and not table),)
        cards = [*deck.kou(), *(card for _ in range(GROUPS - melds) for card in deck.group())]
        hand = Hand(sort_cards(cards), table)
        result = score(hand, rules)
        distinct = len({meld.character for meld in table}) == melds
        if distinct and result.round and (result.wins or not winning):
            return hand


def cards_outside(hand: Hand, rules: Rules) -> list[str]:
    """The rest of the deck."""
    return list((Counter(rules.setup.deck) - Counter(hand.all_cards)).elements())


def related_faces(hand: Hand, rules: Rules) -> list[str]:
    """The faces left in the deck that share a sentence with one of the hand's loose cards."""
    held = {CHARACTER[card] for card in hand.cards}
    near = {character for sentence in SENTENCES if held & set(sentence) for character in sentence}
    return [face for face in dict.fromkeys(cards_outside(hand, rules)) if CHARACTER[face] in near]
