"""One step as static/step.js draws and answers it, in a lesson, in practice or in the editor."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue
from typing_extensions import TypeAliasType, TypedDict

from recorder.review.plan_json import PlanJson
from recorder.wording.score_text import ExplainedScore
from replay_web.platform.http.models import Answer, Body, Internal, Omittable, StatedRules
from replay_web.ui.board import Board
from schemas.events import Count
from schemas.lesson_parts import Move
from schemas.messages import Message
from tutorials.grading.layout import NamedMeld


class CardPortrait(Answer):
    """A card to show large, with what it means and how to recognise it."""

    face: str
    meaning: Message
    shape: Message
    glossed: Internal[bool]
    """Whether the meaning tells this reader anything that the character does not."""


class _Step(Answer):
    id: str
    html: Internal[str]
    """The question, or the text to read."""
    picture: Internal[str | None]
    """The author's, as a `data:` URL."""
    graded: Internal[bool]
    """False for a step that is only read."""
    hints: Internal[int]
    """How many there are."""
    own_rules: Internal[Omittable[Message]] = None
    """The step's rules in words, unless they are its lesson's."""
    hu_table: Internal[Omittable[StatedRules]] = None
    """The step's rules, if it is about 胡."""
    checkpoint: Internal[bool]
    """Whether a new exercise is asked if this one is missed."""


class _HandStep(_Step):
    piles: Internal[list[list[str]]]
    """The loose cards, unless the step gives them as `cards`."""
    melds: Internal[list[NamedMeld]]


class _PictureStep(_Step):
    pictures: Internal[list[str]]
    """Cards as `data:` URLs, since a picture's address would name its card."""
    described: Internal[list[Message]]
    """The shape of each, for a screen reader."""
    tip: Internal[bool]
    """Whether to show only their tips."""
    meanings: Internal[Omittable[dict[str, Message]]] = None
    """For a reader of English, what each card that the step names means."""


class _BoardStep(_Step):
    board: Internal[Board]
    offered: Internal[str | None]
    """The discard that may be claimed."""


class ShownText(_Step):
    """Something to read. A scored hand comes as `score`, and any other as `piles` and `melds`."""

    kind: Literal["text"]
    cards: Internal[list[CardPortrait]]
    score: Internal[Omittable[ExplainedScore]] = None
    piles: Internal[Omittable[list[list[str]]]] = None
    melds: Internal[Omittable[list[NamedMeld]]] = None


class ShownNameCard(_PictureStep):
    """Name the pictured card. An answer is one of `names`."""

    kind: Literal["name_card"]
    names: Internal[list[str]]


class ShownFindCard(_PictureStep):
    """Find `card`. An answer is its place among the pictures, from 0."""

    kind: Literal["find_card"]
    card: Internal[str]


class ShownChoice(_HandStep):
    """Multiple choice. An answer is a list of the options' numbers, from 0."""

    kind: Literal["choice"]
    options: Internal[list[str]]
    """As HTML."""
    several: Internal[bool]
    """Whether every right option must be picked, not just one."""


class ShownPickGroup(_HandStep):
    """Pick one group. An answer is `size` of the `cards`."""

    kind: Literal["pick_group"]
    cards: Internal[tuple[str, ...]]
    size: Internal[int]


class ShownArrange(_HandStep):
    """Put all the `cards` into groups. An answer is a list of piles of cards."""

    kind: Literal["arrange"]
    cards: Internal[tuple[str, ...]]
    laid_again: Internal[bool]
    """Whether the melds are as 换统 has laid them again."""


class ShownCountHu(_HandStep):
    """Count a hand's 胡 or its points. An answer is a number, or a list of each group's 胡."""

    kind: Literal["count_hu"]
    ask: Internal[Literal["hu", "points"]]
    main_jing: Internal[str | None]
    """The 主精, if the step gives one."""
    on_discard: Internal[str | None]
    """The card that came from a discard."""
    grouped: Internal[bool]
    """Whether each pile is one group."""
    doubles: Internal[bool]
    """Whether there is a 主精."""
    bonus_possible: Internal[bool]
    """Whether there are enough 对 for the extra 胡 of black ones, whatever their colour."""
    by_group: Internal[bool]
    """Whether each group's 胡 is asked, and then any extra for black 对."""
    laid_again: Internal[bool]
    """Whether the melds are as 换统 has laid them again."""


class ShownMainJing(_HandStep):
    """Pick the hand's 主精. An answer is one of `names`."""

    kind: Literal["main_jing"]
    names: Internal[tuple[str, ...]]


class StepMove(Answer):
    move: Move
    name: Message


class ShownMove(_BoardStep):
    """Choose a move. An answer is the `move` of one of `moves`."""

    kind: Literal["move"]
    whole: Internal[bool]
    """False for a typed hand, where the board's other seats are only placeholders."""
    seen: Internal[tuple[str, ...]]
    """For a typed hand, the cards that lie discarded."""
    moves: Internal[list[StepMove]]


class ShownWalk(_Step):
    """A record to step through, from just after event `start` to event `end`."""

    kind: Literal["walk"]
    seat: Internal[int | None]
    """The one hand that is open. Null if all are."""
    start: Internal[int]
    end: Internal[int]
    frames: Internal[list[Board]]
    captions: Internal[dict[int, str]]
    """HTML, by a frame's `step`."""


class ShownPlay(_BoardStep):
    """The start of a game to play at a table."""

    kind: Literal["play"]
    goal: Internal[Message]


#: A step without its answer, and without any card that its learner may not see.
ShownStep = TypeAliasType(
    "ShownStep",
    Annotated[
        ShownText
        | ShownNameCard
        | ShownFindCard
        | ShownChoice
        | ShownPickGroup
        | ShownArrange
        | ShownCountHu
        | ShownMainJing
        | ShownMove
        | ShownWalk
        | ShownPlay,
        Field(discriminator="kind"),
    ],
)

#: A right answer to a step of any kind. Each of the models above says which shape it takes.
RightAnswer = TypeAliasType(
    "RightAnswer",
    int | str | tuple[int, ...] | tuple[str, ...] | tuple[tuple[str, ...], ...] | Move,
)


class WorkedAnswer(Answer):
    """One right answer, and why it is right."""

    answer: RightAnswer | None
    """As a learner would send it. Null for a play step."""
    html: str
    explanation: str | None
    """The author's, as HTML."""
    score: ExplainedScore | None
    """The hand, counted group by group."""
    cards: list[CardPortrait]
    plans: Omittable[list[PlanJson]] = None
    """For a move, the winning hand that it heads for, and any that it is compared with."""


class StepVerdict(Answer):
    """Whether an answer is right."""

    right: bool
    html: str
    """The reply to this answer."""
    worked: WorkedAnswer | None
    """Null until the answer is right."""
    stray: Internal[Omittable[str]] = None
    """The one picked card that has to give way to another."""
    marks: Omittable[tuple[bool, ...]] = None
    """For a count that was given group by group, whether each figure is right."""
    plans: Omittable[list[PlanJson]] = None
    """For a move that is not the best, the hand that it heads for. If right, also the best's."""


class SavedStep(TypedDict, total=False):
    """What puts a step back as its learner left it. It is empty until they have worked on it."""

    draft: JsonValue
    """The half-made answer, as it was sent."""
    hints: list[str]
    """Those that were read, as HTML."""
    answer: Internal[JsonValue]
    """The last one, as it was sent. For a play step, its table's id."""
    verdict: StepVerdict
    """On the last answer."""
    worked: Internal[WorkedAnswer | None]
    """Once the step is answered rightly, or its answer is revealed."""
    table: Internal[str | None]
    """The id of a play step's game in progress."""


class ShownAttempt(Answer):
    """A step, with a learner's work on it."""

    step: ShownStep
    saved: SavedStep


class OpenedStep(ShownAttempt):
    """A step, with your work on it."""

    #: Whether the lesson has been published again since this version.
    outdated: Internal[bool]
    known: Internal[list[str]]
    """Of the cards that the step portrays, those that you know from lessons or drills."""


class StepSubmission(Body):
    answer: JsonValue = None
    """Its shape depends on the kind of step: see docs/lessons.md."""


class HintRequest(Body):
    number: Count = 0
    """From 0."""


class StepHint(Answer):
    html: str
