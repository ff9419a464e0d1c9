"""How far one pupil is with one task, whatever its kind."""

from datetime import datetime
from typing import Final, NamedTuple

from replay_web.platform.storage.columns import now
from replay_web.teach.classes.api_models import PupilWork, WorkStatus
from replay_web.teach.classes.models import Task
from schemas.lesson_parts import Text
from schemas.messages import Message

STATUS_LABELS: Final = {
    "new": Message("Not started"),
    "started": Message("Under way"),
    "overdue": Message("Overdue"),
    "done": Message("Handed in"),
    "late": Message("Handed in late"),
    "withdrawn": Message("Withdrawn"),
}
_LIVE_LABELS: Final = {"new": Message("Not there"), "done": Message("Took part")}


class LiveAnswer(NamedTuple):
    number: int
    question: Text
    words: Text | None
    #: None without an answer.
    right: bool | None

    @property
    def said(self) -> Message:
        return self.words.message if self.words else Message("No answer")

    @property
    def line(self) -> Message:
        mark = {True: " ✓", False: " ✗", None: ""}[self.right]
        return Message("Question {n}: {answer}{mark}", n=self.number, answer=self.said, mark=mark)


class TaskProgress(NamedTuple):
    task: Task
    #: How many parts it has: exercises of a lesson, rounds of a drill, or the one game of a deal.
    of: int
    done: int = 0
    started: bool = False
    mistakes: int = 0
    finished_at: datetime | None = None
    #: A drill's score, or how a game ended.
    result: Message | None = None
    #: Where the pupil goes to do it. None for a deal, which needs a table first.
    link: str | None = None
    #: Whether its lesson has been deleted or made private.
    withdrawn: bool = False
    #: In a live class, to each question for which the pupil was there.
    answers: tuple[LiveAnswer, ...] = ()

    @property
    def to_do(self) -> bool:
        return not (self.finished_at or self.withdrawn)

    @property
    def status(self) -> WorkStatus:
        due = self.task.due_at
        if self.finished_at:
            return "late" if due and self.finished_at > due else "done"
        if self.withdrawn:
            return "withdrawn"
        return "overdue" if due and now() > due else "started" if self.started else "new"

    @property
    def label(self) -> Message:
        return (_LIVE_LABELS if self.task.kind == "live" else STATUS_LABELS)[self.status]

    def to_answer(self) -> PupilWork:
        return PupilWork(
            task=self.task.id,
            status=self.status,
            done=self.done,
            of=self.of,
            mistakes=self.mistakes,
            finished_at=self.finished_at,
            result=self.result,
        )
