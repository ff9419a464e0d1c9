"""House rules, which every record carries, and the two presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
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


_STANDARD: Final = Setup(seats=(0, 1, 2), deck=deck_with(wilds=2), jing=("三", "五", "七"))


class Rules(BaseModel):
    """The points on which tables differ."""

    model_config = ConfigDict(frozen=True, extra="allow")

    min_hu: int = Field(17, ge=0, le=60, description="The least 胡 that wins.")
    win_on_discard: bool = Field(False, description="A discard may complete a hand (点炮).")
    fan_on_discard: bool = Field(False, description="A discard may be the fifth card of a 统.")
    main_jing: Literal["most_held", "best_score"] = Field(
        "most_held", description="How the 主精 is chosen."
    )
    wild_table: Literal["standard", "high"] = Field(
        "standard", description="What three or four flowers in one group are worth."
    )
    zhao_table: Literal["twice_dui", "as_tong"] = Field(
        "twice_dui", description="What 招 and 招泛 are worth."
    )

    @property
    def setup(self) -> Setup:
        """The seats, the deck and the 精. No house rule changes them yet.

        Tables are cached for each `Setup` object, so equal rules must give the same object.
        """
        return _STANDARD

    @field_validator("min_hu", mode="before")
    @classmethod
    def _is_no_boolean(cls, value: object) -> object:
        if isinstance(value, bool):
            raise UnreadableError(Message("This should be a number, not true or false."))
        return value


DEFAULT_RULES: Final = Rules()
PRESETS: Final = {
    "source": DEFAULT_RULES,
    "common": Rules(
        win_on_discard=True,
        fan_on_discard=True,
        main_jing="best_score",
        wild_table="high",
        zhao_table="as_tong",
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
    """The name of the preset that these rules equal, if any."""
    for name, preset in PRESETS.items():
        if all(getattr(rules, field) == getattr(preset, field) for field in Rules.model_fields):
            return name
    return None
