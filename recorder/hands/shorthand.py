"""Short ways to type several cards, written out: 六×3, 三个六, 对六 and 六六六(对)."""

import unicodedata
from collections.abc import Sequence
from typing import Final

from recorder.hands.groups import KIND_NAMES, MELD_SIZES, SENTENCES
from recorder.hands.spelling import COUNTS
from recorder.hands.tokens import KAN, SO_MANY, TIMES, Token, two_readings
from schemas.cards import CHARACTER, FLOWERED, WILD
from schemas.errors import UnreadableError
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES

_SIZES: Final[dict[str, int]] = dict([*MELD_SIZES.items(), (KAN, 3)])
_NAMES: Final[dict[str, str]] = dict([*KIND_NAMES.items()])
_MOST_COPIES: Final = max(DEFAULT_RULES.setup.copies.values())
_OPENING: Final = "([【「"
_CLOSING: Final = ")]】」"


def written_out(tokens: list[Token]) -> list[Token]:
    """Only cards and kinds of meld, each kind before its cards."""
    if any(token.meaning in (TIMES, SO_MANY) for token in tokens):
        tokens = _counted_out(tokens)
    return _kinds_first(tokens)


def alike(tokens: Sequence[Token], size: int) -> bool:
    """Whether these are so many cards of one character, 别杠 aside."""
    characters = {CHARACTER.get(token.meaning) for token in tokens} - {WILD}
    return len(tokens) == size and len(characters) == 1 and None not in characters


def _text(tokens: Sequence[Token]) -> str:
    return "".join(token.meaning for token in tokens)


def _word(tokens: list[Token]) -> list[Token]:
    """The cards that the tokens begin with, as far as they are written together."""
    for at, token in enumerate(tokens):
        if token.meaning not in CHARACTER or (at and not token.joined):
            return tokens[:at]
    return tokens


def _last_word(tokens: list[Token]) -> list[Token]:
    for at in reversed(range(len(tokens))):
        if tokens[at].meaning not in CHARACTER:
            return tokens[at + 1 :]
        if not tokens[at].joined:
            return tokens[at:]
    return tokens


def _counted_out(tokens: list[Token]) -> list[Token]:
    done: list[Token] = []
    plain: list[Token] = []  # Since the last count.
    at = 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        if token.meaning not in (TIMES, SO_MANY):
            plain.append(token)
            continue
        left, right = _last_word(plain), _word(tokens[at:])
        if token.meaning == SO_MANY:
            if not right or (token.joined and left and token.after):
                raise _counts_nothing(token)
            count = COUNTS[unicodedata.normalize("NFKC", token.written)[0]]
            done += plain + _repeated(right, count, token, first=True)
            at += len(right)
        elif _count_follows(left, token, right):
            done += plain[: -len(left)] + _repeated(left, _count(right[0]), token, first=False)
            at += 1
        else:
            done += plain[:-1] + _repeated(right, _count(left[-1]), token, first=True)
            at += len(right)
        plain = []
    return done + plain


def _count(token: Token) -> int:
    """The number that a card's sign also is, or 0."""
    return COUNTS.get(unicodedata.normalize("NFKC", token.written), 0)


def _count_follows(left: list[Token], times: Token, right: list[Token]) -> bool:
    """Whether it is 六×3 and not 3×六. A digit is a likelier count than a character."""
    if not left or not right or (len(right) > 1 and _text_is_digits(right[:2])):
        raise _counts_nothing(times)
    before, after = (
        (token.written.isdigit(), _count(token) <= _MOST_COPIES) if _count(token) else ()
        for token in (left[-1], right[0])
    )
    if len(left) > 1:
        before = ()
    if not before and not after:
        raise _counts_nothing(times)
    if before == after:
        raise two_readings(
            times, left[-1].meaning * _count(right[0]), right[0].meaning * _count(left[-1])
        )
    return after > before


def _text_is_digits(tokens: list[Token]) -> bool:
    return all(token.written.isdigit() for token in tokens)


def _repeated(cards: list[Token], count: int, sign: Token, first: bool) -> list[Token]:
    """So many of a card or a sentence. `first` says that the count was written before it."""
    characters = "".join(CHARACTER[card.meaning] for card in cards)
    is_run = first and characters[0] in COUNTS
    if len(cards) > 1 and count > 1 and (characters not in SENTENCES or is_run):
        one = cards[:1] * count + cards[1:] if first else cards[:-1] + cards[-1:] * count
        raise two_readings(sign, _text(one), _text(cards * count))
    start = cards[0]._replace(before=sign.before) if sign.meaning == SO_MANY else cards[0]
    return [start, *(card._replace(before="") for card in (cards * count)[1:])]


def _counts_nothing(token: Token) -> UnreadableError:
    return UnreadableError(
        Message(
            "“{token}” at position {position} needs a card and a number, as in 六×3 or 三个六.",
            token=token.written,
            position=token.position,
        )
    )


def _kinds_first(tokens: list[Token]) -> list[Token]:
    done: list[Token] = []
    loose: list[Token] = []  # Since the last group that was named.
    at = 0
    while at < len(tokens):
        kind, at = tokens[at], at + 1
        if kind.meaning not in _SIZES:
            loose.append(kind)
            continue
        size = _SIZES[kind.meaning]
        cards = tokens[at : at + size]
        if named := _named_from_behind(loose, kind, cards):
            loose, cards = loose[: -len(named)], named
            cards[0] = cards[0]._replace(before=" ")
        elif alike(cards, size):
            at += size
        elif len(_word(cards)) == 1 and not (kind.joined and loose):
            cards, at = _all_of(cards[0], kind), at + 1
        elif kind.meaning == KAN:
            raise UnreadableError(
                Message(
                    "“{token}” at position {position} needs three cards of one character.",
                    token=kind.written,
                    position=kind.position,
                )
            )
        else:
            cards = []  # Whoever makes the meld says what is wrong with it.
        done += [*loose, *([] if kind.meaning == KAN else [kind]), *cards]
        loose = []
    return done + loose


def _named_from_behind(loose: list[Token], kind: Token, following: list[Token]) -> list[Token]:
    """The cards before a kind that it names, as in 六六六(对), if it names those."""
    size = _SIZES[kind.meaning]
    bracketed = kind.before.endswith(tuple(_OPENING)) and kind.after.startswith(tuple(_CLOSING))
    on_left = len(kind.before) == bracketed
    on_right = len(kind.after) == bracketed and bool(following)
    trails = bracketed or (on_left and not on_right)
    if ":" in kind.after or not trails or not alike(loose[-size:], size):
        return []
    if alike(following, size):
        if not bracketed or on_left == on_right:
            name = _NAMES[kind.meaning]
            raise two_readings(kind, f"{name}:{_text(loose[-size:])}", f"{name}:{_text(following)}")
        if on_right:
            return []
    word = _last_word(loose)
    return word if size == 4 and alike(word, 5) else loose[-size:]


def _all_of(card: Token, kind: Token) -> list[Token]:
    """The cards of a group that is named by one of them, as in 对六."""
    size = _SIZES[kind.meaning]
    both = kind._replace(written=kind.written + card.written)
    if card.meaning == WILD or f"花{CHARACTER[card.meaning]}" in FLOWERED:
        raise UnreadableError(
            Message(
                "“{token}” at position {position} does not say which cards are flowered. "
                "Write out all {n}.",
                token=both.written,
                position=both.position,
                n=size,
            )
        )
    if both.written in ("对子", "對子") and card.joined:
        raise two_readings(both, "对:子子子", "对:")
    return [card, *[card._replace(before="")] * (size - 1)]
