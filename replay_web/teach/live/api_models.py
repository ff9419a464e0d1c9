"""What the routes of a live class take and give. All of them are only for our own pages."""

from typing import Literal

from pydantic import Field, JsonValue

from replay_web.learn.lessons import SavedStep, ShownStep, WorkedAnswer
from replay_web.platform.http.models import Answer, Body, Text
from replay_web.teach.classes import Name
from replay_web.teach.live.models import ActivityKind, Phase, Stage
from schemas import limits
from schemas.events import Count, Seat
from schemas.messages import Message
from schemas.record import Highlight


class GoLive(Body):
    kind: Literal["lesson", "drill", "game"]
    subject: str = Field(max_length=limits.TITLE_CHARACTERS)
    """The id of the lesson, drill or game."""
    class_id: str | None = None
    """By default that of your room that is under way, or your only class."""
    variation: str | None = None
    event: Count = 0
    """For a game: where to begin."""
    seat: Seat | None = None
    """For a game: whose hand is shown."""
    ask: bool = False
    """For a game: begin by asking about its next decision."""


class LiveMove(Body):
    version: int
    """The one that you see. If the room has moved on since, nothing is done."""
    move: Literal["next", "skip", "back", "go", "ask", "seat", "finish"]
    to: Count = 0
    """The place for `go`, or the seat for `seat`."""


class LiveSettings(Body):
    """A field that is left out stays as it is."""

    leaderboard: bool | None = None
    seconds: int | None = Field(None, ge=0, le=600)
    class_id: str | None = None


class LiveReply(Body):
    question: str
    answer: JsonValue = None
    """As a lesson's step takes it. Among raised hands, null takes back the last."""


class LiveNewcomer(Body):
    name: Name | None = None
    """A pupil of the class needs none."""
    enrol: bool = False
    """Whether to join the room's class too."""


class LivePairing(Body):
    code: str = Field(max_length=limits.NAME_CHARACTERS)


class LiveActivity(Answer):
    id: str
    kind: ActivityKind
    phase: Phase
    title: Message
    place: int
    places: int
    upside_down: bool
    """Whether the cards to name are shown so."""


class LiveQuestion(Answer):
    id: str
    stage: Stage
    seconds_left: float | None


class LiveScreen(Answer):
    """What every screen of the room is told."""

    id: str
    version: int
    ended: bool
    class_id: str | None
    leaderboard: bool
    activity: LiveActivity
    step: ShownStep | None
    """Its id changes with what it shows, and is not the one that it has in its lesson."""
    question: LiveQuestion | None
    note: str | None
    """A game's, as HTML."""
    highlights: list[Highlight]


class LiveTallyRow(Answer):
    """The answers that come to the same."""

    answer: JsonValue
    label: str
    """HTML, as is `why`."""
    count: int
    right: bool | None
    """Null while the question is open."""
    why: str | None
    """The slip behind a wrong answer."""
    coach: bool
    """Whether it is the coach's own choice."""
    played: bool
    """Whether it was chosen in the game."""


class LiveLeader(Answer):
    name: str
    right: int


class LiveQuestionResult(Answer):
    html: str
    right: int
    answered: int


class LiveClass(Answer):
    id: str
    name: str


class ProjectorState(LiveScreen):
    pulse: int
    own: bool
    """False on a phone that was paired."""
    code: str
    class_name: str | None
    classes: list[LiveClass]
    """Those that the room may still be given to."""
    seconds: int
    members: int
    answered: int
    hands: int
    tally: list[LiveTallyRow]
    """Commonest first. While the question is open, only of raised hands."""
    worked: WorkedAnswer | None
    leaders: list[LiveLeader]
    """Empty unless the leaderboard is on."""
    summary: list[LiveQuestionResult]
    """Once the activity is over."""
    may_set_missed: bool
    """Whether the activity is over, and a class has been asked a question in this room."""
    seat: int
    seats: list[Text]
    """A game's players."""
    noted: list[int]
    """The places of a game's notes."""


class PhoneState(LiveScreen):
    name: str | None
    """Null until you have come in, and so are `step` and `question`."""
    known: bool
    """Whether you can come in without giving a name."""
    open_class: str | None
    """The name of the room's class, if you could join it."""
    homework_url: str | None
    """Your page in the room's class, if you are its pupil."""
    saved: SavedStep
    """Your answer. Its verdict and the worked answer come only once the question is closed."""
    right: int
    asked: int
    """Of the questions that have been closed since you came."""
    pairing: str | None
    """The code for the teacher to type, if this phone has asked to lead."""
    leads: bool
