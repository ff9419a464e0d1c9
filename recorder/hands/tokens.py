"""A typed hand as a row of signs, each with its meaning and its place in the text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from recorder.hands.chat import list_numbers, value_of, without_trimmings
from recorder.hands.spelling import COUNTS, MELD_SIGNS, SIGNS, WORDS, nearest_card, toneless
from schemas import limits
from schemas.cards import CHARACTER, FLOWERED
from schemas.errors import TooLargeError, UnreadableError
from schemas.messages import Language, Message
from schemas.reading import shorten

#: The meanings that are neither a card nor a kind of meld: `×`, `三个` and `坎`.
TIMES: Final = "times"
SO_MANY: Final = "so many"
KAN: Final = "kan"

_SEPARATORS: Final = (
    r"\s,、;。.:/|\\+\-_'\"`“”‘’()\[\]{}<>【】「」『』《》〈〉〔〕·・!~〜=#*\u2010-\u2015\u2212…•●▪→"
    r"\u200b\u20e3\u2600-\u2714\u2717-\u27bf\u2b50\U0001f1e6-\U0001f1ff\U0001f300-\U0001faff"
)
_MEANINGS: Final[dict[str, str]] = {
    **SIGNS,
    **WORDS,
    **MELD_SIGNS,
    **{f"{sign[1:]}(花)": face for sign, face in SIGNS.items() if sign[0] == "花"},
    **{count + unit: SO_MANY for count in COUNTS for unit in "个個张張"},
    **dict.fromkeys("×x*✕✖", TIMES),
    **dict.fromkeys(("坎", "kan"), KAN),
    **dict.fromkeys(("对子", "對子"), "dui"),
}
# A huā with its first tone can only be 花, so it joins the next syllable.
_TOKEN: Final = re.compile(
    rf"[花素皮白] *(?:10|[^a-z{_SEPARATORS}])|[别別](?:[杠槓桿杆字]| [杠槓](?!:))|[赖賴癞癩]子"
    rf"|[对對]子(?=:)|{'|'.join(w for w in MELD_SIGNS if len(w) > 1 and not w.isascii())}"
    rf"|百搭|[听聽]用|\w\(花\)|[{''.join(COUNTS)}][个個张張]|10|[0-9]h(?!ua)"
    r"|zhao[ _-]?fan|bie[ _-]?gang?|lai[ _-]zi\b|\x01[ _-]?[a-z]+|[a-z]+"
    r"|\*(?:(?<=\w\*)(?=[0-9])|(?<=\w \*)(?= [0-9]))"
    rf"|[^{_SEPARATORS}]"
)
#: Names of loose groups, which say nothing that the scorer does not find.
_LABELS: Final = ("句", "口")
_OTHER_READINGS: Final = {
    **dict.fromkeys(("杠", "槓", "gang"), ("招", "统")),
    **dict.fromkeys(("lai zi", "lai-zi", "lai_zi"), ("laizi", "bie zi")),
}


class Token(NamedTuple):
    meaning: str
    written: str
    #: Counted from 1.
    position: int
    #: What stands between this sign and the one before it, and the one after it.
    before: str
    after: str

    @property
    def joined(self) -> bool:
        """Whether it goes on the word of the sign before it."""
        return not self.before


class _NotACard(Message):
    """Looks for the nearest card only when it is shown.

    The search is slow, and Markdown rendering only asks whether some text is cards.
    """

    __slots__ = ()

    def render(self, lang: Language) -> str:
        if card := nearest_card(self.template):
            return Message(
                "“{token}” at position {position} is not a card. The nearest is {card}.",
                card=card,
                **self.values,
            ).render(lang)
        fault = Message("“{token}” at position {position} is not a card.", **self.values)
        return fault.render(lang)


def two_readings(token: Token, one: str, other: str) -> UnreadableError:
    return UnreadableError(
        Message(
            "“{token}” at position {position} can be read in two ways. Write “{one}” or “{other}”.",
            token=shorten(token.written),
            position=token.position,
            one=shorten(one),
            other=shorten(other),
        )
    )


def read_tokens(text: str) -> list[Token]:
    if len(text) > limits.HAND_CHARACTERS:
        raise TooLargeError(
            Message("A typed hand has at most {most} characters.", most=limits.HAND_CHARACTERS)
        )
    text = unicodedata.normalize("NFC", text)
    folded, places = _folded(text)
    folded = _without_list_numbers(without_trimmings(folded), places)
    found = [match for match in _TOKEN.finditer(folded) if match[0] not in _LABELS]
    starts = [*(match.start() for match in found), len(folded)]
    tokens: list[Token] = []
    before = " " + folded[: starts[0]]
    for match, following in zip(found, starts[1:], strict=True):
        sign, (start, end) = match[0], match.span()
        written, after = text[places[start] : places[end - 1] + 1], folded[end:following]
        token = Token(_MEANINGS.get(sign, ""), written, places[start] + 1, before, after)
        tokens.append(token if token.meaning else _unusual(sign, token, tokens))
        before = after
    return tokens


@lru_cache(maxsize=4096)
def _fold(character: str) -> str:
    """Normalize a character to exactly one character, so that errors give the right position."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return "\u200b"
    if "①" <= character <= "⑩":
        return character
    folded = toneless(unicodedata.normalize("NFKC", character)).lower()
    return folded if len(folded) == 1 else character


def _folded(text: str) -> tuple[str, Sequence[int]]:
    """The text in plain forms, and where each character was. Invisible marks part only pinyin."""
    folded = "".join(map(_fold, text.replace("\x01", "\ufffd").replace("huā", "  \x01")))
    if "\u200b" not in folded:
        return folded, range(len(folded))
    places = [at for at, c in enumerate(folded) if c != "\u200b" or "a" <= folded[at - 1] <= "z"]
    return "".join(folded[at] for at in places), places


def _without_list_numbers(text: str, places: Sequence[int]) -> str:
    numbers = list_numbers(text)
    for expected, number in enumerate(numbers, 1):
        if value_of(number) != expected and len(numbers) > 1:
            raise UnreadableError(
                Message(
                    "“{token}” at position {position} is out of order in the list. "
                    "Take out the list's numbers, so that none is read as a card.",
                    token=number[0],
                    position=places[number.start()] + 1,
                )
            )
        text = text[: number.start()] + " " * len(number[0]) + text[number.end() :]
    return text


def _unusual(sign: str, token: Token, earlier: list[Token]) -> Token:
    """The token of a sign that is not spelled as any in the tables."""
    if sign in _OTHER_READINGS:
        raise two_readings(token, *_OTHER_READINGS[sign])
    closed = unicodedata.normalize("NFKC", re.sub("[ _-]", "", sign)).replace("\x01", "hua") or sign
    meaning = _MEANINGS.get(closed)
    flowered = f"花{earlier[-1].meaning}" if earlier else None
    if sign[0] == "花" and sign[1:2] in ("", " ") and flowered in FLOWERED and flowered != meaning:
        flower = token._replace(written="花")
        if meaning in CHARACTER:
            raise two_readings(flower, flowered, meaning)
        raise UnreadableError(
            Message(
                "“花” at position {position} goes before its card, as in {card}.",
                position=token.position,
                card=flowered,
            )
        )
    if meaning is None:
        written = token.written if token.written.isprintable() else ascii(token.written)[1:-1]
        raise UnreadableError(_NotACard(closed, token=shorten(written), position=token.position))
    return token._replace(meaning=meaning)
