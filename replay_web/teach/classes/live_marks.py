"""The grid's column for something that was done in a live class. It is nobody's homework."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import select, update

from replay_web.platform.storage.database import db
from replay_web.teach.classes.models import LiveMark, Pupil, Task
from replay_web.teach.classes.progress import LiveAnswer, TaskProgress
from schemas.lesson_parts import Text
from schemas.messages import Message


class LiveMarking(NamedTuple):
    pupil_id: str
    #: A `Text`. None if the pupil was there and gave no answer.
    words: dict[str, Any] | None = None
    right: bool | None = None
    #: The card that was asked for, and the one taken for it.
    confused: tuple[str, str] | None = None


def open_live_column(class_id: str, title: dict[str, Any]) -> str:
    """The new task's id. `title` is a `Text`."""
    subject = json.dumps(title, ensure_ascii=False)
    task = Task(class_id=class_id, kind="live", subject=subject, rounds=0)
    db().add(task)
    db().flush()
    return task.id


def give_live_marks(
    task_id: str, number: int, question: dict[str, Any], marks: Sequence[LiveMarking]
) -> None:
    """Add the question with this number, which is one more than the last."""
    db().execute(update(Task).filter_by(id=task_id).values(rounds=number))
    asked = {"task_id": task_id, "number": number, "question": question}
    db().add_all(LiveMark(**asked, pupil_id=mark.pupil_id, **_stored(mark)) for mark in marks)


def change_live_mark(task_id: str, number: int, mark: LiveMarking) -> None:
    given = update(LiveMark).filter_by(task_id=task_id, number=number, pupil_id=mark.pupil_id)
    db().execute(given.values(_stored(mark)))


def _stored(mark: LiveMarking) -> dict[str, Any]:
    words, confused = mark.words, mark.confused
    stored = words | {"confused": confused} if words and confused else words
    return {"words": stored, "right": mark.right}


def live_title(task: Task) -> Message:
    return Text.model_validate_json(task.subject).message


def live_progress(task: Task, pupils: Sequence[Pupil]) -> list[TaskProgress]:
    query = select(LiveMark).filter_by(task_id=task.id).order_by(LiveMark.number)
    marks = defaultdict(list)
    for mark in db().scalars(query.where(LiveMark.pupil_id.in_([each.id for each in pupils]))):
        marks[mark.pupil_id].append(mark)
    return [_progress(task, marks[pupil.id]) for pupil in pupils]


def _progress(task: Task, marks: Sequence[LiveMark]) -> TaskProgress:
    if not marks:
        return TaskProgress(task, of=task.rounds)
    answers = tuple(
        LiveAnswer(
            mark.number,
            Text.model_validate(mark.question),
            Text(zh=mark.words["zh"], en=mark.words["en"]) if mark.words else None,
            mark.right,
        )
        for mark in marks
    )
    right = sum(each.right is True for each in answers)
    return TaskProgress(
        task,
        of=task.rounds,
        done=sum(each.right is not None for each in answers),
        started=True,
        mistakes=sum(each.right is False for each in answers),
        finished_at=marks[-1].created_at,
        result=Message("{right} right of {asked}", right=right, asked=len(answers)),
        answers=answers,
    )


def live_mistakes(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Message]]:
    return {
        pupil.id: [each.line for each in work.answers if each.right is False]
        for pupil, work in zip(pupils, live_progress(task, pupils), strict=True)
    }


def live_misreadings(task: Task, pupils: Sequence[Pupil]) -> list[tuple[str, str, str]]:
    """Each time that a card was taken for another: the pupil's id, the card, the other."""
    query = select(LiveMark.pupil_id, LiveMark.words).filter_by(task_id=task.id, right=False)
    wrong = db().execute(query.where(LiveMark.pupil_id.in_([each.id for each in pupils])))
    pairs = ((who, words.get("confused")) for who, words in wrong if words)
    return [(who, pair[0], pair[1]) for who, pair in pairs if pair]
