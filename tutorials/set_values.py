"""What each 坎 and meld is worth, as the rule book and the scoring sheet tabulate it."""

from typing import Final

from recorder.hands.groups import MELD_SIZES, Kind
from recorder.scoring.hu_table import set_hu
from schemas.cards import COPIES
from schemas.rules import Rules

SET_SIZES: Final = dict[str, int]([("kan", 3), *MELD_SIZES.items()])
_KINDS: Final[tuple[Kind, ...]] = ("kan", "tong", "fan", "dui", "zhao", "zhaofan")


def set_table(rules: Rules) -> dict[Kind, list[int | None]]:
    """By kind: red, black, black with 1 and 2 flowers, and 精 with 0 to 4. None cannot be made."""
    columns = [("上", 0), ("孔", 0), ("九", 1), ("九", 2), *(("五", n) for n in range(5))]
    return {
        kind: [
            set_hu(kind, character, flowers, rules)
            if _can_be_made(SET_SIZES[kind], character, flowers)
            else None
            for character, flowers in columns
        ]
        for kind in _KINDS
    }


def _can_be_made(size: int, character: str, flowers: int) -> bool:
    return 0 <= size - flowers <= COPIES[character]
