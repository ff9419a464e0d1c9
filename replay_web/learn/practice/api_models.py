"""What the practice routes take and give. A step's own models are the lessons'."""

from typing import Literal

from pydantic import Field

from replay_web.learn.lessons import ShownStep
from replay_web.platform.http.models import Answer, Body, ChosenRules, Internal, StatedRules
from schemas import limits
from schemas.messages import Message
from schemas.rules import DEFAULT_RULES
from tutorials.practice import LEVELS

#: The topics of generated exercises, and `puzzles` for positions from games.
Topic = Literal["round", "count", "waits", "discard", "puzzles"]


class PracticeLevel(Answer):
    """Your results at one level of one topic."""

    topic: Topic
    level: int
    """0 for puzzles, which have no levels."""
    tried: int
    right: int
    """How many of those you got right at the first try."""


class PracticeProgress(Answer):
    missed: int
    """How many missed exercises wait to be done again."""
    own_puzzles: int
    """How many untried puzzles come from your own mistakes in reviewed games."""
    levels: list[PracticeLevel]


class ExerciseRequest(Body):
    topic: Literal[Topic, "missed"]
    """`missed` asks for a missed exercise of any topic."""
    level: int = Field(LEVELS[0], ge=LEVELS[0], le=LEVELS[-1])
    after: str | None = Field(None, max_length=limits.NAME_CHARACTERS)
    """The id of the exercise that was just set, so that it is not set again."""
    rules: ChosenRules = DEFAULT_RULES
    """The id will hold them. A puzzle from a game, and the topic `missed`, keep their own."""


class NextExercise(Answer):
    id: str | None
    """Null only for the topic `missed`, when none is left."""


class ShownExercise(Answer):
    id: str
    topic: Topic
    level: int | None
    """Null for a puzzle."""
    title: Message
    origin: Message
    """Its level, or the kind of game that it is from, in words."""
    rules: StatedRules
    """Those under which it is answered, whoever opens it."""
    next_rules: Internal[StatedRules]
    """Those of the exercise after it: its own, or after a puzzle from a game your table's."""
    review: str | None
    """For a puzzle from the library, the address of its position in the game's review."""
    missed: bool
    """Whether you missed it before, and it is still to come back."""
    step: ShownStep
