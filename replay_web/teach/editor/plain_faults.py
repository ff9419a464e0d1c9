"""Faults as a teacher at the editor's forms can mend them: no fields, keys or event numbers."""

from typing import Final

from pydantic import ValidationError

from schemas import limits
from schemas.errors import IllegalError, UnreadableError
from schemas.lesson import FORMAT, VERSION, Lesson
from schemas.messages import Message
from schemas.reading import check_format, read_json
from schemas.record import FORMAT as RECORD_FORMAT
from schemas.rules import Rules

_NOT_A_LESSON: Final = Message(
    "This is not a lesson file, or it is incomplete. Choose one made with “Export as a file”."
)
#: By the template of what the checker tells someone who writes the file by hand.
_IN_THE_FORMS: Final = {
    "The lesson has no picture “{key}”.": Message("This step's picture is missing. Remove it."),
    "The record has no event {n}: its last is {last}.": Message(
        "The game does not reach that position. Choose another."
    ),
    "The caption at event {n} is outside the walk.": Message(
        "A comment is on a move that pupils do not see. Move it, or remove it."
    ),
    "The walk ends before it starts.": Message("“Stop at” comes before “Start at”."),
    "A whole hand decides its own 主精, so none can be set.": Message(
        "A whole hand decides its own 主精. Under “主精 and 点炮”, choose “No 主精”."
    ),
    "There is no bot “{name}”. The bots are {names}.": Message("Choose the pupil's opponents."),
}
_HANDS: Final = {
    "A": Message("The pupil's cards"),
    "B": Message("The next player's cards"),
    "C": Message("The previous player's cards"),
}


def in_the_forms(fault: Message) -> Message:
    return _IN_THE_FORMS.get(fault.template, fault)


def in_the_deal_form(fault: Message, rules: Rules) -> Message:
    """A fixed deal's fault, with a hand called as the form labels it."""
    place = fault.values.get("place")
    hands = _HANDS if rules.seats > 2 else _HANDS | {"B": Message("The other player's cards")}
    if isinstance(place, Message) and (hand := hands.get(str(place.values.get("letter")))):
        return Message("{place}: {problem}", place=hand, problem=fault.values["problem"])
    return fault


def check_pictures(outline: Lesson) -> None:
    if len({step.picture for step in outline.steps} - {None}) > limits.LESSON_PICTURES:
        raise IllegalError(
            Message("A lesson can have at most {n} pictures.", n=limits.LESSON_PICTURES)
        )


def read_chosen_file(content: bytes) -> Lesson:
    """The lesson in a file that a teacher chose. Its steps may have faults."""
    try:
        data = read_json(content, limits.LESSON_BYTES)
    except UnreadableError:
        raise UnreadableError(_NOT_A_LESSON) from None
    kind = data.get("format") if isinstance(data, dict) else None
    if kind == RECORD_FORMAT:
        raise UnreadableError(
            Message("This is a game, not a lesson. Upload it to your library, and start from it.")
        )
    if kind != FORMAT:
        raise UnreadableError(_NOT_A_LESSON)
    check_format(data, FORMAT, VERSION)
    try:
        return Lesson.model_validate(data)
    except ValidationError as error:
        raise UnreadableError(_damage_at(error.errors()[0]["loc"])) from None


def _damage_at(place: tuple[int | str, ...]) -> Message:
    match place:
        case ("steps", int(index), *_):
            return Message("This file cannot be opened: its step {n} is damaged.", n=index + 1)
        case ("records", *_):
            return Message("This file cannot be opened: a game in it is damaged.")
        case ("pictures", *_):
            return Message("This file cannot be opened: a picture in it is damaged.")
    return Message("This file cannot be opened: its title, rules or list of steps is damaged.")
