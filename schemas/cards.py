"""The 28 faces that are printed on the cards. A card is the string of its face."""

from collections.abc import Iterable
from typing import Annotated, Any, Final

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

CHARACTERS: Final = tuple("上大人可知礼孔乙己化千土子二三四五六七八九十")
FLOWERED: Final = ("花乙", "花三", "花五", "花七", "花九")
WILD: Final = "别杠"
FACES: Final = (*CHARACTERS, *FLOWERED, WILD)
#: In a noted game, a card that the writer did not see. It is no face.
UNKNOWN: Final = "?"

RED: Final = frozenset("上大人可知礼三五七")

#: The character on each face. 别杠 has none until it is given a face, and maps to itself.
CHARACTER: Final = {face: face.removeprefix("花") for face in FACES}

_SYLLABLES = "shàng dà rén kě zhī lǐ kǒng yǐ jǐ huà qiān tǔ zǐ èr sān sì wǔ liù qī bā jiǔ shí"
PINYIN: Final = dict(zip(CHARACTERS, _SYLLABLES.split(), strict=True))
PINYIN.update({face: f"huā {PINYIN[CHARACTER[face]]}" for face in FLOWERED} | {WILD: "bié gàng"})

_ORDER = {
    face: (CHARACTERS.index(CHARACTER[face]), face in FLOWERED) for face in FACES if face != WILD
} | {WILD: (len(CHARACTERS), False), UNKNOWN: (len(CHARACTERS), True)}


def is_red(face: str) -> bool:
    """Whether a face is printed in red, as 别杠 is."""
    return face == WILD or CHARACTER[face] in RED


def sort_cards(cards: Iterable[str]) -> tuple[str, ...]:
    """Cards in the order of the deck, each flowered card after its plain one."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


class _OneOf:
    def __init__(self, name: str, cards: tuple[str, ...]) -> None:
        self.name, self.cards = name, cards

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.literal_schema(list(self.cards), ref=self.name)


#: A card in a pydantic model.
Card = Annotated[str, _OneOf("Card", FACES)]
#: One that may not have been seen.
NotedCard = Annotated[str, _OneOf("NotedCard", (*FACES, UNKNOWN))]
