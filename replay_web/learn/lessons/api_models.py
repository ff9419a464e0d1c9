"""What the lessons' routes take and give. step_api_models.py has what concerns one step."""

from pydantic import JsonValue, RootModel

from replay_web.learn.lessons.misses import Outcome
from replay_web.learn.lessons.models import Access
from replay_web.learn.lessons.step_api_models import ShownChoice, ShownNameCard
from replay_web.platform.http.models import Answer, Body, Internal, Omittable, QueryNumber
from schemas.lesson import Lesson
from schemas.lesson_steps import StepKind
from schemas.messages import Message


class ListedLesson(Answer):
    id: str
    title: Message
    steps: int
    """How many it has."""
    built_in: bool
    earlier: Omittable[bool] = None
    """True for a built-in lesson of the earlier course, which stays open for its links."""
    access: Omittable[Access] = None
    """Only for a lesson of yours, as is `version`."""
    version: Omittable[int] = None


class LessonList(Answer):
    lessons: list[ListedLesson]


class LessonSharing(Body):
    access: Access
    """`private` is only for you. With `link`, anyone with the link may take the lesson, and with
    `copy` they may also have its file."""


class LessonAccess(Answer):
    access: Access


class OutlineStep(Answer):
    id: str
    kind: StepKind
    text: Message
    """The author's Markdown. Empty if the step asks the usual question of its kind."""
    done: bool
    outcome: Internal[Outcome | None]
    """Null for a step that is only read, or not done."""
    again: Internal[int | None]
    """While a missed exercise waits to be asked again, the `again` of its routes."""


class LessonOutline(Answer):
    """A lesson's steps, without their answers, and how far you are."""

    id: str
    version: int
    """From 1. A built-in lesson has 0."""
    title: Message
    steps: list[OutlineStep]
    step: str
    """The id of the step to go on with."""
    finished: bool
    """Once true it stays so, even if the lesson is edited or begun again."""
    minutes: int
    """An estimate of how long it takes."""
    cards_known: Internal[int | None]
    """How many faces you know from lessons and drills. Null unless the lesson asks for some."""
    cards_met: Internal[int | None]
    """How many faces you have been shown, the known ones included. Null likewise."""


class LessonOrOutline(RootModel[Lesson | LessonOutline]):
    """A lesson's file or, for someone who may not have that, its outline."""


class PlacementQuestions(Answer):
    """What the page of the placement check asks."""

    steps: list[ShownNameCard | ShownChoice]


class PlacementAnswers(Body):
    answers: dict[str, JsonValue]
    """By the id of a question: a card's name, or the number of an option as `[1]`. Leave out
    those that the learner does not know."""


class PlacementResult(Answer):
    right: list[str]
    """The ids of the questions that were answered right."""
    known: list[str]
    """The ids of the lessons of the course that you may now skip."""


class LessonVersionQuery(Body):
    version: QueryNumber = None
    """By default the newest. Send the one that you opened, to stay in it."""


class StepQuery(LessonVersionQuery):
    again: Internal[QueryNumber] = None
    """From the lesson's progress: the second try at a missed exercise, which is not marked."""


class StepDraft(Body):
    draft: JsonValue = None
    """Any JSON that describes a half-made answer. It comes back in `saved`."""
    read: bool = False
    """Marks a text or a walk as read, and so as done."""
