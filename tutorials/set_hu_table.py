"""The 胡 of every 坎 and meld, as the table that the rule book and the scoring sheet print."""

from typing import Final

from recorder.hands.groups import MELD_SIZES, Kind
from recorder.scoring.hu_table import set_hu
from schemas.rules import Rules

SET_SIZES: Final = dict[str, int]([("kan", 3), *MELD_SIZES.items()])
_KINDS: Final[tuple[Kind, ...]] = ("kan", "tong", "fan", "dui", "zhao", "zhaofan")


def set_table(rules: Rules) -> dict[Kind, list[int | None]]:
    """A row of 胡 for each kind of set, with None where the deck cannot make the set.

    The columns are red, black, black with 1 and 2 flowers, and 精 with 0 to 4 flowers.
    """
    jing = rules.setup.jing[0]
    # One character stands for each class of cards, since all of a class score alike.
    columns = [("上", 0), ("孔", 0), ("九", 1), ("九", 2), *((jing, n) for n in range(5))]
    return {
        kind: [
            set_hu(kind, character, flowers, rules)
            if _can_be_made(SET_SIZES[kind], character, flowers, rules)
            else None
            for character, flowers in columns
        ]
        for kind in _KINDS
    }


def _can_be_made(size: int, character: str, flowers: int, rules: Rules) -> bool:
    return 0 <= size - flowers <= rules.setup.copies[character]
