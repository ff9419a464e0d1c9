"""The kinds of step in the lesson editor: each one's name, purpose and starting fields."""

from typing import Any, Final, NamedTuple

from pydantic import TypeAdapter

from schemas.lesson_steps import Step
from schemas.messages import Message

#: The placeholder record key of a step that needs a game, until the teacher chooses one.
NO_RECORD: Final = "none"

_STEP: Final[TypeAdapter[Step]] = TypeAdapter(Step)


class Kind(NamedTuple):
    name: Message
    purpose: Message
    fields: dict[str, Any]


KINDS: Final = {
    "text": Kind(Message("Explain"), Message("Words, with cards, a hand or a picture."), {}),
    "name_card": Kind(
        Message("Name the card"), Message("Pupils see a card and pick its name."), {"card": "上"}
    ),
    "find_card": Kind(
        Message("Find the card"), Message("Pupils read a name and pick its card."), {"card": "上"}
    ),
    "choice": Kind(
        Message("Multiple choice"),
        Message("A question of your own, with options."),
        {"options": [{"text": {}, "right": True}, {"text": {}}]},
    ),
    "pick_group": Kind(
        Message("Pick a group"), Message("Pupils tap cards that make a 句, 口 or 坎."), {"hand": ""}
    ),
    "arrange": Kind(
        Message("Arrange a hand"), Message("Pupils sort the cards into groups."), {"hand": ""}
    ),
    "count_hu": Kind(
        Message("Count the 胡"), Message("Pupils count a hand, or a few groups."), {"hand": ""}
    ),
    "main_jing": Kind(
        Message("Pick the 主精"), Message("Pupils say which 精 counts double."), {"hand": ""}
    ),
    "move": Kind(
        Message("Choose a move"), Message("Pupils decide what to discard, or whether to claim."), {}
    ),
    "walk": Kind(
        Message("Walk through a game"),
        Message("Pupils step through part of a game, with your comments."),
        {"record": NO_RECORD},
    ),
    "play": Kind(
        Message("Play to a goal"),
        Message("Pupils play a set deal or position against bots."),
        {"record": NO_RECORD},
    ),
}


def new_step(kind: str, step_id: str = "new", **fields: Any) -> Step:
    """A step of this kind, with `fields` set over the kind's starting fields."""
    return _STEP.validate_python({"id": step_id, "kind": kind} | KINDS[kind].fields | fields)
