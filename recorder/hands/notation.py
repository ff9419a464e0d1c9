"""Typed hands: reading what people write, and writing it plainly."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from recorder.hands.groups import (
    CAP,
    FULL_SIZE,
    KIND_NAMES,
    MELD_SIZES,
    Hand,
    Meld,
    MeldKind,
    characters_of,
    set_character,
)
from recorder.hands.restrictions import meld_restriction, too_many
from recorder.hands.shorthand import alike, written_out
from recorder.hands.tokens import Token, read_tokens, two_readings
from schemas.cards import CHARACTER, WILD, sort_cards
from schemas.errors import HuapaiError, IllegalError, UnreadableError
from schemas.messages import Joined, Message
from schemas.reading import shorten
from schemas.rules import DEFAULT_RULES, Rules

#: Some tables keep a meld's name when it gets its fifth card.
_WITH_FIFTH: Final[dict[str, MeldKind]] = {"tong": "fan", "zhao": "zhaofan"}
#: Text with two readings, and how to write the one that takes each sign as it comes.
_SIGN_BY_SIGN: Final = (
    ("([赖賴])子", r"\1 子"),
    (r"\blai(?=\W+zi\b)", "bie"),
    ("花 +", "花"),
    ("花三千", "花三 千"),
    (r"([对對招统統泛])(?!泛)", r"\1:"),
    (r"([:：][^\s:：]*?)(花?[^\s:：花杠]杠?)(?=\s|$)", r"\1 \2"),
)


def parse_hand(text: str, sizes: tuple[int, ...] = (), rules: Rules = DEFAULT_RULES) -> Hand:
    """Read a typed hand that the rules allow, of one of `sizes` if any are given."""
    tokens = written_out(read_tokens(text))
    _check_copies(tokens, (), rules)
    hand = _hand(_with_fifth_cards(tokens, sizes), rules)
    faults = []
    if sizes and hand.size not in sizes:
        faults.append(
            Message(
                "This hand has {n} cards, counting three for each meld. It needs {sizes}.",
                n=hand.size,
                sizes=" / ".join(map(str, sizes)),
            )
        )
        faults += undeclared_tong(hand, max(sizes))
    if "千" in text and hand.size + 1 in (sizes or (FULL_SIZE - 1, FULL_SIZE)):
        faults += _flower_for_hua(tokens, anywhere=bool(faults))
    if faults:
        raise IllegalError(Joined(faults, "sentences"))
    return hand


def undeclared_tong(hand: Hand, most: int) -> list[Message]:
    """How to write a 统, for a hand that has too many cards because one may be typed loose."""
    held = Counter(CHARACTER[card] for card in hand.cards if card != WILD)
    fours = [character for character, count in held.items() if count >= MELD_SIZES["tong"]]
    if not 0 < hand.size - most <= sum(held[character] - 3 for character in fours):
        return []
    melds = (
        f"{'统' if len(cards) == MELD_SIZES['tong'] else '泛'}:{''.join(cards)}"
        for character in fours
        for cards in [sort_cards(card for card in hand.cards if CHARACTER[card] == character)]
    )
    return [Message("If a meld is among them, write its kind, as in {melds}.", melds=Joined(melds))]


def parse_saved_hand(text: str, sizes: tuple[int, ...] = (), rules: Rules = DEFAULT_RULES) -> Hand:
    """A hand in a saved file, whose author cannot be asked which of two readings was meant."""
    try:
        return parse_hand(text, sizes, rules)
    except HuapaiError:
        for doubtful, plain in _SIGN_BY_SIGN:
            text = re.sub(doubtful, plain, text)
        with suppress(HuapaiError):
            return parse_hand(text, sizes, rules)
        raise


def parse_cards(
    text: str, beside: Iterable[str] = (), rules: Rules = DEFAULT_RULES
) -> tuple[str, ...]:
    """Read any number of cards that the deck could supply `beside` some others."""
    tokens = written_out(read_tokens(text))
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


def _hand(tokens: list[Token], rules: Rules) -> Hand:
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
    return Hand(tuple(cards), tuple(melds))


def _with_fifth_cards(tokens: list[Token], sizes: tuple[int, ...]) -> list[Token]:
    """A 统 or 招 of five cards as a 泛, unless the count needs the fifth loose."""
    fives = [
        at
        for at, token in enumerate(tokens)
        if token.meaning in _WITH_FIFTH and _is_word_of_five(tokens[at + 1 : at + 7])
    ]
    if not fives:
        return tokens
    size = sum(3 - MELD_SIZES[t.meaning] if t.meaning in MELD_SIZES else 1 for t in tokens)
    if size in sizes:
        if size - len(fives) not in sizes:
            return tokens
        kind, *cards = tokens[fives[0] : fives[0] + 6]
        *four, fifth = (card.meaning for card in cards)
        grown = KIND_NAMES[_WITH_FIFTH[kind.meaning]]
        raise two_readings(
            kind, f"{grown}:{''.join(four)}{fifth}", f"{kind.written}:{''.join(four)} {fifth}"
        )
    return [
        token._replace(meaning=_WITH_FIFTH[token.meaning]) if at in fives else token
        for at, token in enumerate(tokens)
    ]


def _is_word_of_five(tokens: list[Token]) -> bool:
    ends = all(not token.joined or token.meaning in MELD_SIZES for token in tokens[5:])
    return ends and alike(tokens[:5], 5) and all(token.joined for token in tokens[1:5])


def _flower_for_hua(tokens: list[Token], anywhere: bool) -> list[Message]:
    """An input method offers 花三千 for 化三千, which makes a hand one card short."""
    for at, token in enumerate(tokens[:-1]):
        qian, *rest = tokens[at + 1 : at + 3]
        if token.written == "花三" and qian.written == "千" and qian.joined:
            is_word = not token.joined and not any(after.joined for after in rest)
            if is_word or (anywhere and not (at and tokens[at - 1].meaning == "化")):
                both = token._replace(written="花三千")
                return [two_readings(both, "化三千", "花三 千").message]
    return []


def _check_copies(tokens: list[Token], beside: Iterable[str], rules: Rules) -> None:
    copies = rules.setup.copies
    left = copies.copy()
    for card in beside:
        left[card] -= 1
    for card, written, position, *_ in tokens:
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


def _with_pair_advice(kind: MeldKind, tokens: list[Token], fault: Message) -> Message:
    """In other games a 对 is two alike, so people write 一对六 or 对:二二 for a pair."""
    if kind != "dui" or not tokens[0].written.startswith(("对", "對")):
        return fault
    advice = Message("For two alike in the hand, write only the cards, as in 二二.")
    return Joined([fault, advice], "sentences")


def _meld(kind: MeldKind, tokens: list[Token], earlier: list[Meld], rules: Rules) -> Meld:
    """The meld that `tokens` begin with."""
    size = MELD_SIZES[kind]
    cards = tuple(token.meaning for token in tokens[1 : size + 1])
    which = Message(
        "The {kind} at position {position}", kind=KIND_NAMES[kind], position=tokens[0].position
    )
    if len(cards) < size or not all(card in CHARACTER for card in cards):
        raise IllegalError(
            _with_pair_advice(kind, tokens, Message("{meld} needs {n} cards.", meld=which, n=size))
        )
    character = set_character(cards, rules)
    if character is None:
        *others, last = characters_of(WILD, rules)
        fault = Message(
            "{meld} is impossible: {cards} are not {n} of one character. "
            "别杠 stands only for {others} or {last}.",
            meld=which,
            cards=Joined(cards),
            n=size,
            others=Joined(others),
            last=last,
        )
        raise IllegalError(_with_pair_advice(kind, tokens, fault))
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
