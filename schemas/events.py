"""The events of a game. A decision is made by handing the engine the event that it would write."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    JsonValue,
    SerializerFunctionWrapHandler,
    model_serializer,
)

from schemas.cards import UNKNOWN, Card, NotedCard

Seat = Annotated[int, Field(ge=0, le=2, strict=True)]
Count = Annotated[int, Field(ge=0, le=2**31 - 1, strict=True)]
Item = TypeVar("Item")
#: Stops validating a list at its first error: errors for a million items would fill the memory.
TO_FIRST_FAULT = GetPydanticSchema(lambda source, build: {**build(source), "fail_fast": True})
Many = Annotated[tuple[Item, ...], TO_FIRST_FAULT]


def is_none(value: object) -> bool:
    """For `exclude_if`: an optional field is left out of a file, while an unknown null is kept."""
    return value is None


def _require_type(schema: dict[str, Any]) -> None:
    if "type" in schema["properties"] and "type" not in schema.get("required", []):
        schema["required"] = ["type", *schema.get("required", [])]


class Part(BaseModel):
    """A part of a file. It never changes, and keeps the fields that it does not know."""

    model_config = ConfigDict(
        frozen=True, extra="allow", serialize_by_alias=True, json_schema_extra=_require_type
    )


class Deal(Part):
    """The whole deck: the hands by seat, and the wall from its top."""

    type: Literal["deal"] = "deal"
    dealer: Seat
    hands: Many[Many[NotedCard]] = Field(min_length=2, max_length=3)
    wall: Many[NotedCard]


class Draw(Part):
    """A card from the wall, replacements included."""

    type: Literal["draw"] = "draw"
    seat: Seat
    card: NotedCard
    source: Literal["top", "bottom"] = Field(alias="from")


class Exhausted(Part):
    """黄庄: a seat must draw and the wall is empty."""

    type: Literal["exhausted"] = "exhausted"


class _Decision(Part):
    type: str
    seat: Seat
    auto: Literal["timeout", "trustee"] | None = Field(
        None, exclude_if=is_none, description="Made for the player, and why."
    )
    ms: Annotated[int | float, Field(ge=0)] | None = Field(
        None, exclude_if=is_none, description="Thinking time."
    )


class Pass(_Decision):
    """The end of a seat's 请统, or its refusal of a discard that it could have claimed."""

    type: Literal["pass"] = "pass"


class Discard(_Decision):
    """The card that ends a turn."""

    type: Literal["discard"] = "discard"
    card: Card


class MakeMeld(_Decision):
    """对, 招, 统 or 泛. `cards` is the whole meld that results, in any order."""

    type: Literal["dui", "zhao", "tong", "fan"]
    cards: Many[NotedCard]


class Win(_Decision):
    """和. `main_jing` and `groups` are for readers, but `groups` also shows unknown cards."""

    type: Literal["win"] = "win"
    hu: Count
    points: Count
    main_jing: Literal["三", "五", "七", "乙", "九"] | None = None
    groups: Annotated[list[dict[str, Any]], TO_FIRST_FAULT] | None = Field(None, exclude_if=is_none)
    # Any value, since version 1 kept whatever a file had under this name.
    counted: JsonValue = Field(
        None, exclude_if=is_none, description="The 胡 as the table counted them, if not `hu`."
    )

    @model_serializer(mode="wrap")
    def _without_an_unstated_main_jing(self, dump: SerializerFunctionWrapHandler) -> Any:
        fields = dump(self)
        if "main_jing" not in self.model_fields_set:
            fields.pop("main_jing", None)
        return fields


Action = Pass | Discard | MakeMeld | Win
Event = Annotated[Deal | Draw | Exhausted | Action, Field(discriminator="type")]


def any_unknown(events: Iterable[Event]) -> bool:
    """Whether these events are of a noted game: whether any card in them was not seen."""
    for event in events:
        if type(event) is Draw:
            if event.card == UNKNOWN:
                return True
        elif type(event) is MakeMeld:
            if UNKNOWN in event.cards:
                return True
        elif type(event) is Deal and any(UNKNOWN in cards for cards in (*event.hands, event.wall)):
            return True
    return False
