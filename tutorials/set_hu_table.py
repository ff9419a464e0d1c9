"""The 胡 of every 坎 and meld, as the table that the rule book and the scoring sheet print."""

from typing import Final, NamedTuple

from recorder.hands.groups import MELD_SIZES, Kind, Meld
from recorder.hands.restrictions import meld_restriction
from recorder.scoring.hu_table import BLACK_DUIS_PER_HU, black_with_flowers, set_hu
from schemas.cards import WILD
from schemas.messages import Message
from schemas.rules import Rules

SET_SIZES: Final = dict[str, int]([("kan", 3), *MELD_SIZES.items()])
_KINDS: Final[tuple[Kind, ...]] = ("kan", "tong", "fan", "dui", "zhao", "zhaofan")


class Column(NamedTuple):
    """One character stands for each class of cards, since all of a class score alike."""

    character: str
    flowers: int


class Columns(NamedTuple):
    red: list[Column]
    #: With flowers too, unless 乙 and 九 are 精.
    black: list[Column]
    jing: list[Column]

    @property
    def in_order(self) -> list[Column]:
        return [*self.red, *self.black, *self.jing]


def set_columns(rules: Rules) -> Columns:
    flowered = [Column(each, n) for each in black_with_flowers(rules)[:1] for n in (1, 2)]
    most = rules.setup.copies["花三"] + rules.wilds
    jing = [Column("三", n) for n in range(most + 1)]
    return Columns([Column("上", 0)], [Column("孔", 0), *flowered], jing)


def set_table(rules: Rules) -> dict[Kind, list[int | None]]:
    """A row of 胡 for each kind of set that the rules have, with None for an impossible set."""
    columns = set_columns(rules).in_order
    return {
        kind: [
            set_hu(kind, *column, rules) if _can_be_made(kind, *column, rules) else None
            for column in columns
        ]
        for kind in _KINDS
        if kind != "dui" or rules.max_dui or rules.win_on_discard
    }


def set_table_note(rules: Rules) -> Message | None:
    """The one set that is worth more than its column says, under rules that have it."""
    hu = set_hu("kan", "三", 3, rules, wilds=2)
    if rules.wilds < 2 or hu == set_hu("kan", "三", 3, rules):
        return None
    return Message("A 坎 of one flowered 精 and two 别杠 is {hu}.", hu=hu)


def has_black_dui_bonus(rules: Rules) -> bool:
    """Whether black 对 add 胡, and a hand can have enough of them. A 点炮 may make one more."""
    return rules.black_dui_bonus and rules.max_dui + rules.win_on_discard >= BLACK_DUIS_PER_HU


def _can_be_made(kind: Kind, character: str, flowers: int, rules: Rules) -> bool:
    copies, plain = rules.setup.copies, SET_SIZES[kind] - flowers
    if not 0 <= plain <= copies[character]:
        return False
    real = min(flowers, copies.get(f"花{character}", 0))
    # A winning discard makes a 对 of cards in the hand, which no house rule restricts.
    if kind not in MELD_SIZES or (kind == "dui" and rules.win_on_discard):
        return True
    cards = (character,) * plain + (f"花{character}",) * real + (WILD,) * (flowers - real)
    return meld_restriction(Meld(kind, cards), (), rules) is None
