"""The JSON that the editor's pages embed for their scripts."""

from replay_web.platform.http.models import Answer, StatedRules
from schemas.lesson_steps import Step
from schemas.messages import Message


class EditorStepKind(Answer):
    name: Message
    purpose: Message
    blank: Step
    """What a new step of this kind starts as."""


class EditorSetup(Answer):
    """What the forms need to know of the game."""

    dealer_hand_size: int
    other_hand_size: int
    deck_size: int
    """Of the largest deck."""
    jing: dict[str, tuple[str, ...]]
    """By the value of the house rule `jing`."""
    default_rules: StatedRules
    """What a lesson's rules are where it does not name them."""


class EditorLimits(Answer):
    title: int
    """The most characters in a title."""
    text: int
    """The most characters in any other text."""
    items: int
    """The most options, hints, answers or replies in a step."""
    steps: int


class EditorCatalogue(Answer):
    """The choices and limits of the editor's forms."""

    kinds: dict[str, EditorStepKind]
    bots: list[tuple[str, Message]]
    """The name and label of each."""
    no_record: str
    """The `record` of a step whose game is yet to be chosen."""
    version: int
    """The newest of the lesson format."""
    setup: EditorSetup
    limits: EditorLimits


class LessonMenu(Answer):
    """What the menu of one of the hub's lessons acts on."""

    title: Message
    draft: str | None
    lesson: str | None
    """The id of the published lesson."""
