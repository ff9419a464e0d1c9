"""House rules, which every record carries, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from types import MappingProxyType
from typing import Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from schemas.cards import CHARACTERS, FACES, FLOWERED, WILD
from schemas.errors import UnreadableError
from schemas.messages import Joined, Message
from schemas.reading import shorten, validate


# Compared by identity, so that it is a quick key for a cache.
@dataclass(frozen=True, eq=False)
class Setup:
    """The seats, the deck and the 精 that a game is played with. Ask `Rules.setup` for it."""

    #: In the order of play.
    seats: tuple[int, ...]
    #: Every card, in the order of `FACES`.
    deck: tuple[str, ...]
    #: The characters that count as 精, and so can be 主精.
    jing: tuple[str, ...]

    @cached_property
    def copies(self) -> MappingProxyType[str, int]:
        """How many of each of the 28 faces the deck holds."""
        return MappingProxyType({face: self.deck.count(face) for face in FACES})

    def next_seat(self, seat: int, steps: int = 1) -> int:
        """The seat so many places later in the order of play, or earlier if `steps` is negative."""
        return (seat + steps) % len(self.seats)


def deck_with(wilds: int) -> tuple[str, ...]:
    """Five of each character, two of them flowered if it has flowers, and so many 别杠."""
    plain = {character: 3 if f"花{character}" in FLOWERED else 5 for character in CHARACTERS}
    copies = plain | dict.fromkeys(FLOWERED, 2) | {WILD: wilds}
    return tuple(face for face in FACES for _ in range(copies[face]))


_JING: Final = {"three": "三五七", "five": "乙三五七九"}


@cache
def _setup(seats: int, wilds: int, jing: str) -> Setup:
    return Setup(tuple(range(seats)), deck_with(wilds), tuple(_JING[jing]))


def _since_version_2(default: Any, description: str, **bounds: Any) -> Any:
    """A rule of other tables. At its default it is not written, so such a file stays version 1."""
    return Field(
        default, description=description, exclude_if=lambda value: value == default, **bounds
    )


class Rules(BaseModel):
    """The points on which tables differ."""

    model_config = ConfigDict(frozen=True, extra="allow")

    min_hu: int = Field(17, ge=0, le=60, description="The least 胡 that wins.")
    win_on_discard: bool = Field(False, description="A discard may complete a hand (点炮).")
    fan_on_discard: bool = Field(False, description="A discard may be the fifth card of a 统.")
    main_jing: Literal["most_held", "best_score"] = Field(
        "most_held", description="How the 主精 is chosen."
    )
    wild_table: Literal["standard", "high", "highest"] = Field(
        "standard", description="What three or four flowers in one group are worth."
    )
    zhao_table: Literal["twice_dui", "as_tong"] = Field(
        "twice_dui", description="What 招 and 招泛 are worth."
    )
    seats: int = _since_version_2(3, "How many play.", ge=2, le=3)
    wilds: int = _since_version_2(2, "How many 别杠 the deck holds.", ge=0, le=2)
    jing: Literal["three", "five"] = _since_version_2("three", "Whether 乙 and 九 are 精 too.")
    max_dui: int = _since_version_2(8, "The most 对 that a seat may claim.", ge=0, le=8)
    black_dui_bonus: bool = _since_version_2(True, "Every three black 对 add 1 胡.")
    hidden_wild: bool = _since_version_2(False, "A 别杠 never lies face up (别字不下地).")
    regroup_tong: bool = _since_version_2(False, "Face-down melds are laid again at a win (换统).")
    points: Literal["ladder", "per_hu", "round_up", "round_nearest"] = _since_version_2(
        "ladder", "How 胡 become points."
    )

    @property
    def setup(self) -> Setup:
        """The seats, the deck and the 精. Equal ones are one object, which keys cached tables."""
        return _setup(self.seats, self.wilds, self.jing)

    @property
    def stated(self) -> dict[str, Any]:
        """Every rule that we know, with its value."""
        return {name: getattr(self, name) for name in Rules.model_fields}

    @property
    def unknown(self) -> tuple[str, ...]:
        """The names that a file gave and that are kept, but never applied.

        They are those that we do not know, and those that are `too_new` for their file.
        """
        extra = self.model_extra or {}
        return tuple(_plain_name(name) for name in extra if not _is_idle(name, extra[name]))

    @property
    def too_new(self) -> tuple[str, ...]:
        """The rules of other tables that a file of version 1 gave. See `read_as_version_1`."""
        return tuple(name for name in self.unknown if name in Rules.model_fields)

    @property
    def format_version(self) -> int:
        """The first version of the record and lesson formats whose readers apply these rules."""
        written = self.model_dump(exclude=set(self.model_extra or ()))
        return 2 if written.keys() - _VERSION_1_RULES or self.wild_table == "highest" else 1

    @field_validator("min_hu", "seats", "wilds", "max_dui", mode="before")
    @classmethod
    def _is_no_boolean(cls, value: object) -> object:
        if isinstance(value, bool):
            raise UnreadableError(Message("This should be a number, not true or false."))
        return value


DEFAULT_RULES: Final = Rules()
_VERSION_1_RULES: Final = frozenset(DEFAULT_RULES.model_dump())
#: The rules of other tables, by the name under which each is kept when it is not to be applied.
_SET_ASIDE: Final = {
    f"{name} (version 1)": name for name in Rules.model_fields if name not in _VERSION_1_RULES
}
_COMMON: Final[dict[str, Any]] = {
    "win_on_discard": True,
    "fan_on_discard": True,
    "main_jing": "best_score",
    "zhao_table": "as_tong",
}
PRESETS: Final = {
    "source": DEFAULT_RULES,
    "common": Rules(**_COMMON, wild_table="high"),
    "jingzhou": Rules(
        **_COMMON,
        wild_table="highest",
        max_dui=2,
        black_dui_bonus=False,
        hidden_wild=True,
        regroup_tong=True,
    ),
    "five_jing": Rules(
        **_COMMON, wild_table="high", jing="five", black_dui_bonus=False, points="per_hu"
    ),
}


def choose_rules(choices: Mapping[str, Any]) -> Rules:
    """Rules from an optional `preset` and changes to it. Values may be text, as typed."""
    changes = dict(choices)
    preset = changes.pop("preset", "source")
    if not isinstance(preset, str) or preset not in PRESETS:
        raise UnreadableError(
            Message(
                "There is no preset “{name}”. The presets are {names}.",
                name=shorten(str(preset)),
                names=Joined(PRESETS),
            )
        )
    for name in changes:
        if name not in Rules.model_fields:
            raise UnreadableError(
                Message(
                    "There is no house rule “{name}”. The rules are {names}.",
                    name=shorten(name),
                    names=Joined([*Rules.model_fields, "preset"]),
                )
            )
    return validate(Rules, PRESETS[preset].model_dump() | changes)


def preset_of(rules: Rules) -> str | None:
    """The name of the preset that these rules equal, if any. An unknown rule is in no preset."""
    if rules.unknown:
        return None
    stated = rules.stated
    return next((name for name, preset in PRESETS.items() if preset.stated == stated), None)


def read_as_version_1(fields: Any) -> Any:
    """The `rules` of a file of version 1, before they are validated.

    Version 1 took any name with any value, and ignored it. So a rule of other tables in such a
    file is renamed, and thereby kept as an unknown one. That is not so beside a `wild_table` that
    version 1 refused, which shows that the file is a newer one.
    """
    if not isinstance(fields, dict) or fields.get("wild_table") == "highest":
        return fields
    aside = {name: kept for kept, name in _SET_ASIDE.items() if kept not in fields}
    return {aside.get(name, name): value for name, value in fields.items()}


def written_as_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Dumped rules for a file of version 1, with the names that they were read under."""
    return {_plain_name(name): value for name, value in fields.items()}


def _plain_name(name: str) -> str:
    return _SET_ASIDE.get(name, name)


def _is_idle(name: str, value: object) -> bool:
    """Whether a rule was set aside at its default, so that it holds all the same."""
    return name in _SET_ASIDE and value == Rules.model_fields[_SET_ASIDE[name]].default
