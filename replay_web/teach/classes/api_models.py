"""What the routes of classes take and give."""

from datetime import UTC, datetime
from typing import Annotated, Final, Literal

from pydantic import AfterValidator, AwareDatetime, Field

from replay_web.platform.http.models import Answer, Body, ChosenRules, Internal, Text, Time
from replay_web.teach.classes.models import TaskKind
from replay_web.teach.classes.names import Name
from replay_web.ui.my_table import StatedTable, TableSetup
from schemas import limits
from schemas.errors import UnreadableError
from schemas.events import Seat
from schemas.lesson_parts import TypedHand
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES

_DAY_MINUTES: Final = 24 * 60


def _plausible_in_utc(time: datetime) -> datetime:
    if not 2000 <= time.year < 3000:
        raise UnreadableError(Message("The year {year} cannot be meant.", year=time.year))
    return time.astimezone(UTC)


DueTime = Annotated[AwareDatetime, AfterValidator(_plausible_in_utc)]
WorkStatus = Literal["new", "started", "overdue", "done", "late", "withdrawn"]


class NewClass(Body):
    name: Name


class ClassChange(Body):
    """A field that is left out stays as it is."""

    name: Name | None = None
    open: bool | None = None
    """Whether newcomers may join."""
    deck: str | None = None
    """The id of one of your decks, which the pupils then see. Null for the drawn deck."""
    table: TableSetup | None = None
    """How the class plays, which the pupils' pages then start from. Null takes it back."""


class ClassResultsQuery(Body):
    utc_offset: int = Field(0, gt=-_DAY_MINUTES, lt=_DAY_MINUTES)
    """The zone of the times, in minutes east of UTC: 480 for China."""


class NewTask(Body):
    """Each kind of task reads only its own fields."""

    kind: TaskKind
    due_at: DueTime | None = None
    """ISO 8601 with a zone."""
    lesson: str = ""
    """For a lesson: its id. A private lesson of yours becomes shared by link."""
    drill: str = ""
    """For a drill: its name."""
    rounds: int = Field(1, ge=1, le=limits.TASK_ROUNDS)
    """For a drill: how many rounds to finish."""
    title: str = Field("", max_length=limits.TITLE_CHARACTERS)
    """For a deal: the task's name."""
    record: str | None = None
    """For a deal: the id of a game whose deal and rules are taken."""
    place: Seat = 0
    """For a deal: where the pupil sits, counted from the dealer, who is 0."""
    hand: TypedHand = ""
    """For a deal without `record`: cards that the pupil is dealt. The rest are shuffled."""
    top: TypedHand = ""
    """For a deal without `record`: cards on top of the wall, in the order of drawing."""
    rules: ChosenRules = DEFAULT_RULES
    """For a deal without `record`."""
    bots: str = "beginner"
    """For a deal: the bot that plays the other seats."""
    help: bool = True
    """For a deal: whether the running count, hints and take-backs are allowed."""


class NewCourseTasks(Body):
    course: str
    """A course's id, or `built-in`."""
    due_at: DueTime | None = None
    """ISO 8601 with a zone."""


class TaskChange(Body):
    due_at: DueTime | None
    """ISO 8601 with a zone, or null for no due date."""


class PupilChange(Body):
    name: Name


class JoinClass(Body):
    code: str = Field(max_length=limits.NAME_CHARACTERS)
    """The class's code."""
    name: Name
    """The pupil's name, which must be new to the class."""


class RejoinClass(Body):
    code: str = Field(max_length=limits.NAME_CHARACTERS)
    """The pupil's personal code."""


class AttendedClass(Answer):
    id: str
    name: str


class TaughtClass(Answer):
    id: str
    name: str
    code: str
    """What pupils join with."""
    open: bool
    """Whether newcomers may join."""
    deck: str | None
    """The id of the deck that the pupils see. Null for the drawn deck."""
    table: StatedTable | None
    """How the class plays. Null if you have not said."""


class ClassList(Answer):
    teaching: list[TaughtClass]
    """Newest first."""
    attending: list[AttendedClass]


class TaskSummary(Answer):
    """One piece of homework."""

    id: str
    kind: TaskKind
    title: Text
    due_at: Time | None
    course: str | None
    """For a lesson that was set as part of a course, the course's id."""


class CourseTasks(Answer):
    tasks: list[TaskSummary]
    """One for each of the course's lessons, in its order."""


class PupilWork(Answer):
    """How far one pupil is with one task."""

    task: Internal[str]
    status: WorkStatus
    """`overdue` is unfinished after the due date, and `late` was finished after it. `withdrawn` is
    unfinished, and its lesson has been deleted or made private."""
    done: Internal[int]
    of: Internal[int]
    """How many parts it has: exercises of a lesson, rounds of a drill, or 1 for a deal."""
    mistakes: Internal[int]
    finished_at: Internal[Time | None]
    result: Internal[Message | None]
    """A drill's score, or how a game ended."""


class PupilSummary(Answer):
    id: str
    name: str


class PupilResults(PupilSummary):
    work: list[PupilWork]
    """One for each of the class's `tasks`, in their order."""


class CardConfusion(Answer):
    """The card `face` was taken for `chosen`: how many `times`, and by how many `people`."""

    face: Internal[str]
    chosen: Internal[str]
    times: Internal[int]
    people: Internal[int]


class ClassResults(TaughtClass):
    tasks: list[TaskSummary]
    pupils: list[PupilResults]
    confusions: list[CardConfusion]
    """The cards that the most pupils misread."""


class PersonalCode(Answer):
    code: str
    """With it, the pupil comes back to the class on any device."""


class EnrolledPupil(PersonalCode):
    name: str


class Enrolment(AttendedClass):
    """A class, and the pupil that you are in it."""

    pupil: EnrolledPupil


class HomeworkTask(TaskSummary):
    link: str | None
    """The page on which to do it. Null for a deal, and for a lesson that is no longer shared."""
    work: PupilWork


class Homework(Enrolment):
    tasks: list[HomeworkTask]
    """Unfinished tasks first, then by due date."""


class CopiedHomeworkGame(Answer):
    id: str
    """Of the record in your library."""
    seat: int | None
    """The pupil's."""
