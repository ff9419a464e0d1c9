"""The base class of tasks. A task presents, grades and checks one step of a lesson."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Final, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.hands.notation import parse_saved_hand
from recorder.review.plans import Plan
from recorder.wording.score_text import ExplainedScore
from schemas.errors import IllegalError, UnreadableError
from schemas.lesson import Lesson
from schemas.lesson_parts import Practice
from schemas.lesson_steps import BaseStep, Exercise, record_key
from schemas.messages import Message
from schemas.reading import Json, describe_fault, validate
from schemas.record import Record
from schemas.rules import Rules

StepType = TypeVar("StepType", bound=BaseStep)
Answer = TypeVar("Answer")

RIGHT: Final = Message("That is right.")


class Verdict(NamedTuple):
    """`reply` is Markdown. `confused` is the card asked for and the one taken for it.

    `stray` is the one picked card that has to give way to another. `plans` go with a move.
    """

    right: bool
    reply: Message
    confused: tuple[str, str] | None = None
    stray: str | None = None
    #: Of a count that was given group by group, whether each figure is right.
    marks: tuple[bool, ...] | None = None
    plans: tuple[Plan, ...] = ()


class Worked(NamedTuple):
    """One right answer as a learner would give it, and why, in Markdown.

    `score` is a hand as `explain_score` gives it; `cards` are faces to show and describe;
    `plans` are the hands that the reason for a move compares.
    """

    answer: Any
    text: Message
    score: ExplainedScore | None = None
    cards: tuple[str, ...] = ()
    plans: tuple[Plan, ...] = ()


class Task(Generic[StepType, Answer]):
    """A step in its lesson. Each kind of step is a subclass, overriding methods below `check`."""

    #: Reads an answer from JSON. None for a step that is only read.
    reader: ClassVar[TypeAdapter[Any] | None] = None

    def __init__(self, lesson: Lesson, step: StepType) -> None:
        self.lesson, self.step = lesson, step
        record = lesson.records.get(record_key(step) or "")
        #: A step on a record has the record's.
        self.rules = record.rules if record else step.rules or lesson.rules

    def present(self) -> Json:
        """The step without its answer. `text` is Markdown, and `hints` is how many there are."""
        step = self.step
        return {
            "id": step.id,
            "kind": step.kind,
            "text": self.text,
            "picture": self.picture,
            "graded": self.graded,
            "hints": len(self.hints()),
            **self.shown(),
        }

    @property
    def text(self) -> Message:
        """The author's words, or else the usual question of this kind of step. Markdown."""
        return self.step.text.message if self.step.text else self.question()

    @property
    def picture(self) -> str | None:
        """The author's picture, as a `data:` URL."""
        return self.lesson.pictures.get(self.step.picture or "")

    @property
    def graded(self) -> bool:
        """False for a step that is only read."""
        return self.reader is not None

    @property
    def counts_hu(self) -> bool:
        """Whether 胡 are counted, shown or spoken of, so that the 胡 table may help."""
        words = self.text.render("zh") + self.text.render("en")
        return getattr(self.step, "show_hu", False) or "胡" in words

    def hints(self) -> list[Message]:
        """The author's, or else the usual one for this kind of step."""
        return [hint.message for hint in self.step.hints if hint] or self.usual_hints()

    def grade(self, given: Any) -> Verdict:
        """The verdict on an answer from JSON. One of the wrong shape raises UnreadableError."""
        answer = self.read(given)
        verdict = self.judge(answer)
        if isinstance(self.step, Exercise):
            if not verdict.right and self._is_among(answer, self.step.accept):
                verdict = Verdict(True, RIGHT)
            for reply in self.step.replies:
                if reply.text and self.matches(answer, reply.answer):
                    # The plans show the coach's reason, which may not be the author's.
                    return verdict._replace(reply=reply.text.message, plans=())
        return verdict

    def _is_among(self, answer: Answer, written: Sequence[Answer]) -> bool:
        return any(self.matches(answer, each) for each in written)

    def check(self) -> None:
        """Raise a HuapaiError if the step is impossible, or refuses an answer of its own."""
        step = self.step
        if step.picture and step.picture not in self.lesson.pictures:
            raise IllegalError(Message("The lesson has no picture “{key}”.", key=step.picture))
        if isinstance(step.practice, dict) and "topic" in step.practice:
            validate(Practice, step.practice)
        self.present()
        if isinstance(step, Exercise):
            for answer in (*step.accept, *(reply.answer for reply in step.replies)):
                if fault := self.impossible(answer):
                    raise IllegalError(
                        Message("A listed answer cannot be given: {problem}", problem=fault)
                    )
        self.check_answers()

    def check_answers(self) -> None:
        """The last part of `check`: the worked answer must be graded as right."""
        if not self.graded:
            return
        verdict = self.grade(self.worked().answer)
        if not verdict.right:
            raise IllegalError(
                Message("The exercise refuses its own answer: {problem}", problem=verdict.reply)
            )

    def question(self) -> Message:
        """What is asked when the author wrote nothing."""
        return Message("Have a look, then go on.")

    def shown(self) -> Mapping[str, Any]:
        """What this kind adds to `present`. contents.py has the shapes."""
        return {}

    def usual_hints(self) -> list[Message]:
        return []

    def read(self, given: Any) -> Answer:
        if self.reader is None:
            raise IllegalError(Message("This step takes no answer."))
        try:
            answer: Answer = self.reader.validate_python(given)
        except ValidationError as error:
            fault = describe_fault(error.errors()[0], given)
            raise UnreadableError(
                Message("That answer cannot be read. {problem}", problem=fault)
            ) from None
        return answer

    def impossible(self, answer: Answer) -> Message | None:
        """Why no learner could give this answer, if that is so."""
        return None

    def matches(self, answer: Answer, written: Answer) -> bool:
        """Whether a learner's answer is one that the author wrote down."""
        return answer == written

    def judge(self, answer: Answer) -> Verdict:
        """The engine's verdict, before the author's `accept` and `replies`."""
        raise NotImplementedError

    def answers(self) -> list[Answer]:
        """The engine's right answers, best first. Of arrangements, one for each set of groups."""
        return []

    def worked(self) -> Worked:
        raise IllegalError(Message("This step takes no answer."))

    def record(self, key: str, event: int) -> Record:
        """One of the lesson's records, which must have this event."""
        if key not in self.lesson.records:
            raise IllegalError(Message("The lesson has no record “{key}”.", key=key))
        record = self.lesson.records[key]
        if event >= len(record.events):
            raise IllegalError(
                Message(
                    "The record has no event {n}: its last is {last}.",
                    n=event,
                    last=len(record.events) - 1,
                )
            )
        return record


AnyTask = Task[Any, Any]


def check_seat(seat: int | None, rules: Rules) -> None:
    if seat is not None and seat not in rules.setup.seats:
        raise IllegalError(Message("This game has two players, so there is no third seat."))


def hand_of(text: str, rules: Rules, needed: bool = True) -> Hand:
    """A step's hand: a whole one, or part of one."""
    hand = parse_saved_hand(text, rules=rules)
    if needed and not hand.size:
        raise IllegalError(Message("This step needs some cards."))
    if hand.size > FULL_SIZE:
        raise IllegalError(
            Message(
                "A hand has at most 26 cards, counting three for each meld. This one has {n}.",
                n=hand.size,
            )
        )
    return hand
