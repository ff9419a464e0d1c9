"""The 胡 table: what one group is worth, and why. Every other count is made from these."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Final, Literal, NamedTuple, NotRequired, TypeVar, cast

from typing_extensions import TypedDict

from recorder.hands.groups import RED_SENTENCES, Kind
from schemas.cards import CHARACTER, CHARACTERS, FLOWERED, RED, WILD
from schemas.rules import Rules

BLACK_DUIS_PER_HU: Final = 3
HU_PER_POINT: Final = 5
#: Points that are rounded are a multiple of this, and at least that when rounded to the nearest.
ROUNDED_TO: Final = 5
LEAST_WHEN_NEAREST: Final = 20
_MAIN_JING_TIMES: Final = 2

_Table = TypeVar("_Table")

# Kind: (red, black, 精 before flowers, what the 精's sum is multiplied by).
_SETS: Final = {
    "kan": (2, 1, 5, 1),
    "tong": (4, 2, 5, 2),
    "fan": (8, 4, 5, 4),
    "dui": (1, 0, 3, 1),
    "zhao": (2, 1, 3, 2),
    "zhaofan": (4, 2, 3, 4),
}
_AS_TONG: Final = {"zhao": "tong", "zhaofan": "fan"}
# Flowers: what 5 + flowers becomes under the high wild table.
_HIGH: Final = {3: 9, 4: 12}
# A 坎 of one flowered card and two 别杠, under the highest wild table.
_HIGHEST_KAN: Final = 12

#: A group's kind, its cards, and the character that each counts as.
Placed = tuple[Kind, tuple[str, ...], str]
ReasonCode = Literal[
    "base",
    "flowers",
    "high_table",
    "highest_table",
    "multiple",
    "main_jing",
    "red_ju",
    "plain_jing",
    "flowered_jing",
    "black_flower",
]


class ReasonJson(TypedDict):
    """One step in a group's count. `hu` is what the step adds."""

    code: ReasonCode
    hu: int
    card: NotRequired[str]
    flowers: NotRequired[int]
    times: NotRequired[int]


class GroupJson(TypedDict):
    """A scored group or 口. Only one with a 别杠 has `faces`: what each card counts as."""

    kind: Kind
    cards: list[str]
    hu: int
    faces: NotRequired[list[str]]
    reasons: list[ReasonJson]


class Reason(NamedTuple):
    """One step in a group's sum. `hu` is what the step adds, so a group's reasons add up to it."""

    code: ReasonCode
    hu: int
    card: str | None = None
    flowers: int | None = None
    times: int | None = None

    def to_json(self) -> ReasonJson:
        return _reason_json(self).copy()


@cache
def _reason_json(reason: Reason) -> ReasonJson:
    fields = {name: value for name, value in reason._asdict().items() if value is not None}
    return cast(ReasonJson, fields)


class Group(NamedTuple):
    """A scored group or 口. `faces` is `cards` with each 别杠 as the face that it stands for."""

    kind: Kind
    cards: tuple[str, ...]
    faces: tuple[str, ...]
    hu: int
    reasons: tuple[Reason, ...]

    @property
    def characters(self) -> str:
        return "".join(CHARACTER[face] for face in self.faces)

    def to_json(self) -> GroupJson:
        kind, cards, hu = self.kind, list(self.cards), self.hu
        reasons = [reason.to_json() for reason in self.reasons]
        if WILD in cards:
            faces = list(self.faces)
            return {"kind": kind, "cards": cards, "hu": hu, "faces": faces, "reasons": reasons}
        return {"kind": kind, "cards": cards, "hu": hu, "reasons": reasons}


def per_hu_table(build: Callable[[Rules], _Table]) -> Callable[[Rules], _Table]:
    """Memoize a function of the rules that reads only their setup and their 胡 table."""
    built: dict[object, _Table] = {}

    def memoized(rules: Rules) -> _Table:
        key = rules.setup, rules.wild_table, rules.zhao_table
        try:
            return built[key]
        except KeyError:
            return built.setdefault(key, build(rules))

    return memoized


def single_hu(character: str, flowered: bool, rules: Rules) -> int:
    """What a card is worth in a 句 or 口, before 主精."""
    return (character in rules.setup.jing) + flowered


def set_hu(kind: Kind, character: str, flowers: int, rules: Rules, wilds: int = 0) -> int:
    """What a 坎 or meld is worth, before 主精. `wilds` of its `flowers` are 别杠."""
    return sum(reason.hu for reason in _set_reasons(kind, character, flowers, wilds, rules))


def main_jing_extra(hu: int) -> int:
    """What being 主精 adds to cards that are otherwise worth `hu`: they count double."""
    return hu * (_MAIN_JING_TIMES - 1)


@per_hu_table
def loose_hu_counter(rules: Rules) -> Callable[[str, int, int, int, bool], int]:
    """A memoized function for the 胡 of one character's loose cards, before 主精.

    It takes the character, its cards, how many of those are flowered, how many of those are 别杠,
    and whether three cards make a 坎. The 坎 gets the 别杠 first, and then the other flowers.
    """

    @cache
    def loose_hu(character: str, count: int, flowers: int, wilds: int, kan: bool) -> int:
        hu = 0
        if kan:
            in_kan = min(flowers, 3)
            hu = set_hu("kan", character, in_kan, rules, wilds)
            count, flowers = count - 3, flowers - in_kan
        hu += flowers * single_hu(character, True, rules)
        return hu + (count - flowers) * single_hu(character, False, rules)

    return loose_hu


def plain_hu(kind: Kind, characters: str, rules: Rules) -> int:
    """What a group in the hand is worth without flowers or 主精."""
    return score_group(kind, tuple(characters), characters, None, rules).hu


def main_jing_choices(held: tuple[int, ...], rules: Rules) -> Sequence[str | None]:
    """Which 精 may be 主精, given how many of each are held. The best score decides."""
    return _main_jing_choices(held, rules.setup.jing, rules.main_jing)


@cache
def _main_jing_choices(
    held: tuple[int, ...], jings: tuple[str, ...], rule: str
) -> Sequence[str | None]:
    least = max(*held, 1) if rule == "most_held" else 1
    return [jing for jing, count in zip(jings, held, strict=True) if count >= least] or [None]


def black_with_flowers(rules: Rules) -> list[str]:
    """The characters that have flowered cards and are no 精."""
    return [CHARACTER[face] for face in FLOWERED if CHARACTER[face] not in rules.setup.jing]


def is_black_dui(kind: Kind, character: str, rules: Rules) -> bool:
    """Whether a meld counts towards a bonus for black 对, which one of 精 never does."""
    black = character not in RED and character not in rules.setup.jing
    return kind == "dui" and black and rules.black_dui_bonus


def is_enough(hu: int, rules: Rules) -> bool:
    """满胡: whether a hand that is 圆 wins. Points do not tell: a win of 0 胡 may earn none."""
    return hu >= rules.min_hu


def points_for(hu: int, rules: Rules) -> int:
    """What a hand of so many 胡 wins, which is 0 if they are too few."""
    if not is_enough(hu, rules):
        return 0
    match rules.points:
        case "ladder":
            return 1 + (hu - rules.min_hu) // HU_PER_POINT
        case "per_hu":
            return hu
        case "round_up":
            return hu + -hu % ROUNDED_TO
        case "round_nearest":
            return max(round(hu / ROUNDED_TO) * ROUNDED_TO, LEAST_WHEN_NEAREST)


def score_group(
    kind: Kind, cards: tuple[str, ...], characters: str, main_jing: str | None, rules: Rules
) -> Group:
    """A group with its 胡. `characters` has, for each card, what it counts as."""
    return group_table(rules)[kind, cards, characters][main_jing]


class _GroupTable(dict[Placed, dict[str | None, Group]]):
    """Groups under each 主精, worked out when first asked for. There are only some hundreds."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def __missing__(self, placed: Placed) -> dict[str | None, Group]:
        mains = (None, *self.rules.setup.jing)
        self[placed] = {main: _score_group(*placed, main, self.rules) for main in mains}
        return self[placed]


group_table: Final = per_hu_table(_GroupTable)


def _score_group(
    kind: Kind, cards: tuple[str, ...], characters: str, main_jing: str | None, rules: Rules
) -> Group:
    faces = tuple(
        f"花{character}" if card == WILD else card
        for card, character in zip(cards, characters, strict=True)
    )
    if kind in ("ju", "kou"):
        reasons = [Reason("red_ju", 1)] if characters in RED_SENTENCES else []
        for face in faces:
            reasons += _single_reasons(face, main_jing, rules)
    else:
        flowers = sum(face not in CHARACTERS for face in faces)
        reasons = list(_set_reasons(kind, characters[0], flowers, cards.count(WILD), rules))
        if characters[0] == main_jing:
            reasons.append(_main_jing_reason(sum(reason.hu for reason in reasons)))
    return Group(kind, cards, faces, sum(reason.hu for reason in reasons), tuple(reasons))


def _main_jing_reason(hu: int, card: str | None = None) -> Reason:
    return Reason("main_jing", main_jing_extra(hu), card, times=_MAIN_JING_TIMES)


def _single_reasons(face: str, main_jing: str | None, rules: Rules) -> list[Reason]:
    character = CHARACTER[face]
    hu = single_hu(character, face != character, rules)
    if character not in rules.setup.jing:
        return [Reason("black_flower", hu, face)] if hu else []
    reasons = [Reason("plain_jing" if face == character else "flowered_jing", hu, face)]
    if character == main_jing:
        reasons.append(_main_jing_reason(hu, face))
    return reasons


def _set_reasons(
    kind: Kind, character: str, flowers: int, wilds: int, rules: Rules
) -> tuple[Reason, ...]:
    is_jing = character in rules.setup.jing
    return _table_entry(
        kind, is_jing, character in RED, flowers, wilds, rules.wild_table, rules.zhao_table
    )


@lru_cache(maxsize=1 << 12)
def _table_entry(
    kind: str,
    is_jing: bool,
    is_red: bool,
    flowers: int,
    wilds: int,
    wild_table: str,
    zhao_table: str,
) -> tuple[Reason, ...]:
    if zhao_table == "as_tong":
        kind = _AS_TONG.get(kind, kind)
    red, black, jing, times = _SETS[kind]
    total = jing if is_jing else red if is_red else black
    reasons = [Reason("base", total)]
    if flowers:
        reasons.append(Reason("flowers", flowers, flowers=flowers))
        total += flowers
    if is_jing:
        if wild_table == "highest" and (kind, flowers, wilds) == ("kan", 3, 2):
            reasons.append(Reason("highest_table", _HIGHEST_KAN - total, flowers=flowers))
        elif wild_table != "standard" and kind in ("kan", "tong", "fan") and flowers in _HIGH:
            reasons.append(Reason("high_table", _HIGH[flowers] - total, flowers=flowers))
        total = sum(reason.hu for reason in reasons)
        if times > 1:
            reasons.append(Reason("multiple", total * (times - 1), times=times))
    return tuple(reasons)
