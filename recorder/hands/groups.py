"""What cards can form: sentences, 口 and melds, and the hand that holds them."""

from collections.abc import Iterable
from itertools import combinations
from typing import Final, Literal, NamedTuple

from schemas.cards import CHARACTER, UNKNOWN, WILD
from schemas.rules import Rules

SENTENCES: Final = (
    *("上大人", "可知礼", "化三千", "七十土", "八九子", "孔乙己"),
    *("乙二三", "二三四", "三四五", "四五六", "五六七", "六七八", "七八九", "八九十"),
)
RED_SENTENCES: Final = SENTENCES[:2]
#: Every 口 of two different characters. A pair is a 口 too.
SENTENCE_KOUS: Final = tuple(
    dict.fromkeys(a + b for sentence in SENTENCES for a, b in combinations(sentence, 2))
)
#: The most cards of a character, 别杠 included, in one player's melds, 坎 and pair 口.
CAP: Final = 5
#: A hand's size in its turn: eight groups and a 口.
FULL_SIZE: Final = 26

MeldKind = Literal["dui", "zhao", "tong", "fan", "zhaofan"]
Kind = Literal["ju", "kan", "kou", "dui", "zhao", "tong", "fan", "zhaofan"]

MELD_SIZES: Final[dict[MeldKind, int]] = {"dui": 3, "zhao": 4, "tong": 4, "fan": 5, "zhaofan": 5}
#: What one more card makes of a 坎 or a meld.
GROWS_INTO: Final[dict[Kind, Kind]] = {"kan": "tong", "tong": "fan", "zhao": "zhaofan"}
#: The game's own word for each kind, which both languages use.
KIND_NAMES: Final[dict[Kind, str]] = {
    "ju": "句",
    "kan": "坎",
    "kou": "口",
    "dui": "对",
    "zhao": "招",
    "tong": "统",
    "fan": "泛",
    "zhaofan": "招泛",
}


def characters_of(face: str, rules: Rules) -> tuple[str, ...]:
    """The characters that a face can count as: its own or, for 别杠, any 精."""
    return rules.setup.jing if face == WILD else (CHARACTER[face],)


def set_character(cards: Iterable[str], rules: Rules) -> str | None:
    """The one character that all these cards are or can stand for, or None."""
    characters = {CHARACTER[card] for card in cards}
    wild = WILD in characters
    characters.discard(WILD)
    if len(characters) != 1:
        return None
    (character,) = characters
    return character if not wild or character in characters_of(WILD, rules) else None


def meld_character(cards: Iterable[str]) -> str:
    """The character of cards that are known to make a legal meld."""
    for card in cards:
        if card != WILD:
            return CHARACTER[card]
    raise ValueError("A meld has at least one card that is not 别杠.")


class Meld(NamedTuple):
    """A group on the table. `claimed` says that a discard made it, so even a 泛 lies face up."""

    kind: MeldKind
    cards: tuple[str, ...]
    claimed: bool = False

    @property
    def character(self) -> str:
        first = self.cards[0]  # Nearly always enough, and the scorer asks often.
        return CHARACTER.get(first, UNKNOWN) if first != WILD else meld_character(self.cards)

    @property
    def face_down(self) -> bool:
        return self.kind in ("tong", "fan") and not self.claimed


class Hand(NamedTuple):
    """A player's loose cards and melds."""

    cards: tuple[str, ...]
    melds: tuple[Meld, ...] = ()

    @property
    def size(self) -> int:
        """The loose cards plus three for each meld: 26 in its turn, 25 between turns."""
        return len(self.cards) + 3 * len(self.melds)

    @property
    def all_cards(self) -> tuple[str, ...]:
        return (*self.cards, *(card for meld in self.melds for card in meld.cards))

    @property
    def known(self) -> bool:
        """False if, in a noted game, any of its cards was not seen."""
        return UNKNOWN not in self.all_cards

    @property
    def known_part(self) -> "Hand":
        cards = tuple(card for card in self.cards if card != UNKNOWN)
        return Hand(cards, tuple(meld for meld in self.melds if UNKNOWN not in meld.cards))

    def add(self, card: str) -> "Hand":
        return Hand((*self.cards, card), self.melds)

    def remove(self, card: str) -> "Hand":
        at = self.cards.index(card)
        return Hand(self.cards[:at] + self.cards[at + 1 :], self.melds)
