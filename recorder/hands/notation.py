"""Typed hands: reading what people write, and writing it plainly."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from recorder.hands.groups import (
    CAP,
    KIND_NAMES,
    MELD_SIZES,
    Hand,
    Meld,
    MeldKind,
    characters_of,
    set_character,
)
from recorder.hands.restrictions import meld_restriction, too_many
from recorder.hands.spelling import MELD_SIGNS, SIGNS, WORDS, nearest_card, toneless
from schemas import limits
from schemas.cards import CHARACTER, WILD, sort_cards
from schemas.errors import IllegalError, TooLargeError, UnreadableError
from schemas.messages import Joined, Language, Message
from schemas.reading import shorten
from schemas.rules import DEFAULT_RULES, Rules

_SEPARATORS: Final = r"\s,、;。.:/|+\-_'\"“”‘’()\[\]【】「」·\u200b-\u200d\u2060\ufeff"
# A huā with its first tone can only be 花, so it joins the next syllable.
_TOKEN: Final = re.compile(
    r"[花素皮] *(?:10|[^\sa-z,、])|[别別][杠槓桿杆]|招泛|10|[0-9]h(?!ua)"
    r"|zhao[ _-]?fan|bie[ _-]?gang?|\x01[ _-]?[a-z]+|[a-z]+"
    rf"|[^{_SEPARATORS}]"
)
_MEANINGS: Final = SIGNS | WORDS | MELD_SIGNS | {kind: kind for kind in MELD_SIZES}


class _Token(NamedTuple):
    meaning: str
    written: str
    position: int


class _NearestCard(Message):
    """The card nearest to a mistyped token, found only when the error is shown.

    The search is slow, and Markdown rendering only asks whether some text is cards.
    """

    __slots__ = ()

    def render(self, lang: Language) -> str:
        return nearest_card(self.template)


def parse_hand(text: str, sizes: tuple[int, ...] = (), rules: Rules = DEFAULT_RULES) -> Hand:
    """Read a typed hand that the rules allow, of one of `sizes` if any are given."""
    tokens = list(_tokens(text))
    _check_copies(tokens, (), rules)
    cards: list[str] = []
    melds: list[Meld] = []
    at = 0
    while at < len(tokens):
        meaning = tokens[at].meaning
        if meaning in MELD_SIZES:
            melds.append(_meld(meaning, tokens[at:], melds, rules))
            at += len(melds[-1].cards)
        else:
            cards.append(meaning)
        at += 1
    hand = Hand(tuple(cards), tuple(melds))
    if sizes and hand.size not in sizes:
        raise IllegalError(
            Message(
                "This hand has {n} cards, counting three for each meld. It needs {sizes}.",
                n=hand.size,
                sizes=" / ".join(map(str, sizes)),
            )
        )
    return hand


def parse_cards(
    text: str, beside: Iterable[str] = (), rules: Rules = DEFAULT_RULES
) -> tuple[str, ...]:
    """Read any number of cards that the deck could supply `beside` some others."""
    tokens = list(_tokens(text))
    _check_copies(tokens, beside, rules)
    return tuple(token.meaning for token in tokens if token.meaning in CHARACTER)


def parse_card(text: str, rules: Rules) -> str:
    cards = parse_cards(text, rules=rules)
    if len(cards) != 1:
        raise UnreadableError(Message("“{text}” should be one card.", text=shorten(text)))
    return cards[0]


def format_hand(hand: Hand) -> str:
    melds = (f"{KIND_NAMES[meld.kind]}:{''.join(meld.cards)}" for meld in hand.melds)
    return " ".join(["".join(sort_cards(hand.cards)), *melds]).strip()


@lru_cache(maxsize=4096)
def _fold(character: str) -> str:
    """Normalize a character to exactly one character, so that errors give the right position."""
    if unicodedata.combining(character):
        return "\u200b"
    folded = toneless(unicodedata.normalize("NFKC", character)).lower()
    return folded if len(folded) == 1 else character


def _tokens(text: str) -> Iterator[_Token]:
    if len(text) > limits.HAND_CHARACTERS:
        raise TooLargeError(
            Message("A typed hand has at most {most} characters.", most=limits.HAND_CHARACTERS)
        )
    text = unicodedata.normalize("NFC", text)
    folded = "".join(map(_fold, text.replace("\x01", "\ufffd").replace("huā", "  \x01")))
    for match in _TOKEN.finditer(folded):
        token = match[0]
        meaning = _MEANINGS.get(token)
        if meaning is None:
            token = re.sub("[ _-]", "", token).replace("\x01", "hua") or token
            meaning = _MEANINGS.get(token)
        written = text[match.start() : match.end()]
        if meaning is None:
            raise UnreadableError(
                Message(
                    "“{token}” at position {position} is not a card. The nearest is {card}.",
                    token=shorten(written if written.isprintable() else ascii(written)[1:-1]),
                    position=match.start() + 1,
                    card=_NearestCard(token),
                )
            )
        yield _Token(meaning, written, match.start() + 1)


def _check_copies(tokens: list[_Token], beside: Iterable[str], rules: Rules) -> None:
    copies = rules.setup.copies
    left = copies.copy()
    for card in beside:
        left[card] -= 1
    for card, written, position in tokens:
        if card in left:
            left[card] -= 1
            if left[card] < 0:
                fault = Message(
                    "“{token}” at position {position} is one {card} too many: "
                    "the deck has {copies}.",
                    token=written,
                    position=position,
                    card=card,
                    copies=copies[card],
                )
                raise IllegalError(too_many(card, fault, rules))


def _meld(kind: MeldKind, tokens: list[_Token], earlier: list[Meld], rules: Rules) -> Meld:
    """The meld that `tokens` begin with."""
    size = MELD_SIZES[kind]
    cards = tuple(token.meaning for token in tokens[1 : size + 1])
    which = Message(
        "The {kind} at position {position}", kind=KIND_NAMES[kind], position=tokens[0].position
    )
    if len(cards) < size or not all(card in CHARACTER for card in cards):
        raise IllegalError(Message("{meld} needs {n} cards.", meld=which, n=size))
    character = set_character(cards, rules)
    if character is None:
        *others, last = characters_of(WILD, rules)
        raise IllegalError(
            Message(
                "{meld} is impossible: {cards} are not {n} of one character. "
                "别杠 stands only for {others} or {last}.",
                meld=which,
                cards=Joined(cards),
                n=size,
                others=Joined(others),
                last=last,
            )
        )
    if any(meld.character == character for meld in earlier):
        raise IllegalError(
            Message(
                "{meld} is a second meld of {character}: melds hold at most {cap} of a character.",
                meld=which,
                character=character,
                cap=CAP,
            )
        )
    meld = Meld(kind, sort_cards(cards))
    if rule := meld_restriction(meld, earlier, rules):
        raise IllegalError(Message("{meld} is impossible. {rule}", meld=which, rule=rule))
    return meld
