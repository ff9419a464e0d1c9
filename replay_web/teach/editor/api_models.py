"""What the routes of drafts and courses take and give. page_models.py has what pages embed."""

from typing import Annotated

from pydantic import Field, JsonValue, RootModel, StringConstraints

from replay_web.learn.lessons import Reason, RightAnswer, ShownStep, WorkedAnswer
from replay_web.platform.http.models import Answer, Body, ChosenRules, Internal, Text
from replay_web.ui.board import Board
from schemas import limits
from schemas.cards import Card
from schemas.events import Count, Seat
from schemas.lesson import Lesson
from schemas.lesson_parts import TypedHand
from schemas.lesson_steps import Step, StepKind
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES, Rules
from tutorials.drafting.deals import FixedDeal

_Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.TITLE_CHARACTERS)]


class DraftSource(Body):
    """What a draft starts from. With none of these, it is blank."""

    game: str | None = None
    """The id of a record, whose turning points and final score become steps."""
    lesson: str | None = None
    """The id of a published lesson to copy."""
    draft: str | None = None
    """The id of one of your drafts to copy."""
    edit: str | None = None
    """The id of one of your published lessons, to get the draft in which it is edited."""
    my_table: Internal[bool] = False
    """Whether a blank draft starts with your table's rules, and not the default ones."""


class StartedDraft(Answer):
    id: str | None
    """Null, with status 202, until the review of `game` is done: ask again."""


class ListedDraft(Answer):
    id: str
    title: Message
    steps: int
    """How many it has."""


class DraftList(Answer):
    drafts: list[ListedDraft]


class DraftState(Answer):
    """A lesson that is being edited. Only its teacher can see it."""

    id: str
    revision: int
    lesson: Lesson
    """Written out in full, but `records` and `pictures` are empty: steps name them by key."""
    published: str | None
    """The id of the lesson that it was published as."""


class DraftRevision(Body):
    revision: Count
    """The one that you last read or saved. A stale one answers 409."""


class DraftChange(DraftRevision):
    lesson: Lesson
    """The whole lesson. Its `records` and `pictures` are ignored."""


class DraftToPublish(DraftRevision):
    again: Internal[dict[str, bool]] = Field({}, max_length=limits.LESSON_STEPS)
    """By step id: whether learners do it again, for the steps whose change is `optional`."""


class ChangedStep(Answer):
    id: str
    reason: Reason
    again: bool
    """Whether learners will do it again, unless the teacher says otherwise."""
    optional: bool
    """Whether the teacher may say otherwise."""
    restored: bool
    """It is as it was in an older version, so that work on that version counts again."""


class DraftEffects(Answer):
    steps: Internal[list[ChangedStep]]
    """Those that differ from the published lesson's, in order."""


class LessonAsHomework(Answer):
    classes: Internal[list[str]]
    """The names of your classes that have it as homework."""
    other_classes: Internal[int]
    """How many classes of other teachers have."""


class SavedRevision(Answer):
    revision: int
    """To send with the next change."""


class DraftFaults(Answer):
    faults: dict[str, Message]
    """By step id: what keeps that step from being published."""


class DraftRecordSource(Body):
    game: str | None = None
    """The id of a record in the library."""
    deal: FixedDeal = Field(default_factory=FixedDeal)
    """Without `game`: the cards that matter, typed. The rest are shuffled and dealt."""
    rules: Internal[Rules | None] = None
    """The lesson's, for a `deal`, if they may not be saved yet."""


class DraftFileKey(Answer):
    key: str
    """What a step's `record` or `picture` names it by."""


class DraftFrame(Board):
    """The board after one event, with every hand open."""

    actor: Internal[int | None]
    """The seat that is to act, if it has more than one legal move."""


class DraftRecord(Answer):
    title: Text
    names: list[Text]
    """The players', by seat."""
    fixed: FixedDeal | None
    """The cards that were set, if the record was made from a `deal`."""
    rules_text: Internal[Message]
    """The rules that a recorded game was played under."""
    frames: list[DraftFrame]
    """A board for each event."""


class StepToPreview(Body):
    step: Step
    """It need not have been saved."""
    rules: Rules = DEFAULT_RULES
    """The lesson's."""
    answer: JsonValue = None
    """A learner's answer, for `preview/answer`."""


class FaultyPreview(Answer):
    fault: Message
    """What keeps the step from being shown."""


class WorkingPreview(Answer):
    fault: None
    step: ShownStep
    hints: list[str]
    """As HTML."""
    worked: WorkedAnswer | None
    """Null for a step that takes no answer."""
    answers: list[RightAnswer]
    """The first few answers that count as right."""


class StepPreview(RootModel[FaultyPreview | WorkingPreview]):
    """A step's `fault`, or if that is null, the step as a learner meets it."""


class StepPosition(Body):
    """A position to make a step from: a `game` at an `event`, or else a `hand`."""

    game: str | None = None
    """The id of a record."""
    event: Count = 0
    """The position is just after this event of `game`, counted from 0."""
    seat: Seat = 0
    """The seat of `game` from which it is seen."""
    hand: TypedHand = ""
    seen: TypedHand = ""
    """With `hand`: cards that lie elsewhere."""
    on_discard: Card | None = None
    """With `hand`: the card that came from a discard."""
    rules: ChosenRules = DEFAULT_RULES
    """With `hand`. A game has its own."""
    kind: str | None = None
    """When adding a step: one of the offered kinds. By default, the first."""


class StepOffer(Answer):
    kind: StepKind
    name: Message
    purpose: Message


class StepOffers(Answer):
    offers: list[StepOffer]


class NewCourse(Body):
    title: _Line = Field(min_length=1)
    summary: _Line = ""
    lessons: list[str] = Field([], max_length=limits.COURSE_LESSONS)
    """Their ids, in order. A private lesson of yours becomes open by link."""


class CourseChange(NewCourse):
    """The whole course, as it should be from now on."""

    revision: Count
    """The one that you last read or saved. A stale one answers 409."""


class CourseLesson(Answer):
    id: str
    title: Internal[Message]
    steps: Internal[int]
    """How many it has."""


class CourseState(Answer):
    id: str
    title: str
    summary: str
    revision: int
    lessons: list[CourseLesson]
    """In order, without those that are withdrawn or closed to you."""
