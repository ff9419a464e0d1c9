"""What a lesson's steps are made of: words, pictures, moves and replies."""

from typing import Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin

from pydantic import Field

from schemas import limits
from schemas.cards import Card
from schemas.events import Count, Many, Part, is_none
from schemas.messages import Language, Message

Answer = TypeVar("Answer")

#: A name within one lesson: a step's id, or the key of a record or picture.
Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
#: Cards and melds in the notation of a typed hand.
TypedHand = Annotated[str, Field(max_length=limits.HAND_CHARACTERS)]
Picture = Annotated[
    str,
    Field(
        pattern=r"^data:image/(png|jpeg|webp);base64,[A-Za-z0-9+/]+=*$",
        max_length=limits.LESSON_PICTURE_BYTES * 4 // 3 + 40,
    ),
]


class Text(Part):
    """Markdown in one language or both. A reader whose own is missing gets the other."""

    zh: str = Field("", max_length=limits.NOTE_CHARACTERS)
    en: str = Field("", max_length=limits.NOTE_CHARACTERS)

    def __bool__(self) -> bool:
        return bool(self.zh.strip() or self.en.strip())

    def render(self, lang: Language) -> str:
        own, other = (self.zh, self.en) if lang == "zh" else (self.en, self.zh)
        return own if own.strip() else other

    @property
    def message(self) -> Message:
        return _Authored(self)


class Title(Text):
    """Plain text in one language or both."""

    zh: str = Field("", max_length=limits.TITLE_CHARACTERS)
    en: str = Field("", max_length=limits.TITLE_CHARACTERS)


class _Authored(Message):
    """An author's text, usable as a `Message`. It is never translated or formatted."""

    __slots__ = ("text",)

    def __init__(self, text: Text) -> None:
        self.template, self.values, self.text = "", {}, text

    def render(self, lang: Language) -> str:
        return self.text.render(lang)


class Reply(Part, Generic[Answer]):
    """What to say to one particular answer."""

    answer: Answer
    text: Text

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        """Such as "ReplyToInt". pydantic's own would put its internals into the JSON Schema."""
        return f"ReplyTo{_type_name(params[0])}"


def _type_name(kind: Any) -> str:
    if get_origin(kind) is Annotated:
        return _type_name(get_args(kind)[0])
    if get_origin(kind) is tuple:
        return f"{_type_name(get_args(kind)[0])}List"
    return str(kind.__name__).title()


class Option(Part):
    """One of a multiple choice. `reply` is said to whoever picks it."""

    text: Text
    right: bool = False
    reply: Text = Text()


class Move(Part):
    """A decision as in a record, without its seat. Without `card` or `cards`, any of its type."""

    type: Literal["discard", "pass", "dui", "zhao", "tong", "fan", "win"]
    card: Card | None = Field(None, exclude_if=is_none)
    cards: Many[Card] | None = Field(None, max_length=5, exclude_if=is_none)


class Practice(Part):
    """A topic and level of generated exercises."""

    topic: Literal["round", "count", "waits", "discard"]
    level: int = Field(ge=1, le=3, strict=True)


class Caption(Part):
    """What is said at one event of a walk through a record."""

    event: Count
    text: Text
