"""Homework of lessons: how far each pupil is, and which steps the class misses."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import url_for

from replay_web.learn.lessons import Edition, load, may_take, misreadings_by
from replay_web.platform.storage.database import db
from replay_web.teach.classes.learners import as_learners
from replay_web.teach.classes.lesson_marks import exercise_indexes, mark
from replay_web.teach.classes.models import Pupil, SchoolClass, Task
from replay_web.teach.classes.progress import TaskProgress
from schemas.lesson_steps import FindCardStep, NameCardStep
from schemas.messages import Joined, Message


class MissedStep(NamedTuple):
    """A step of a set lesson, the `pupils` who got it wrong, and how many `tried` it."""

    task: Task
    number: int
    question: Message
    pupils: list[Pupil]
    tried: int


def is_withdrawn(task: Task) -> bool:
    """Whether it is a lesson that pupils can no longer open."""
    # The empty user id stands for any stranger with the link.
    return task.kind == "lesson" and not may_take(db(), task.subject, "")


def lesson_progress(task: Task, pupils: Sequence[Pupil]) -> list[TaskProgress]:
    edition, marks = load(db(), task.subject), mark(task, pupils)
    indexes, withdrawn = exercise_indexes(edition), is_withdrawn(task)

    def progress(pupil: Pupil) -> TaskProgress:
        own = marks[pupil.id]
        passed = [index for key, index in indexes.items() if key in own.passed]
        left = [index for key, index in indexes.items() if key not in own.passed]
        resume_at = None
        if edition and passed and left:
            # At what leads up to the first exercise that is left, even if later ones are done.
            last = max((index for index in passed if index < left[0]), default=-1)
            resume_at = edition.lesson.steps[last + 1].id
        link = url_for("lessons.lesson_page", lesson_id=task.subject, step=resume_at)
        return TaskProgress(
            task,
            of=len(indexes),
            done=len(passed),
            started=bool(own.counted),
            mistakes=len(own.mistakes),
            finished_at=own.handed_in_at,
            link=None if withdrawn else link,
            withdrawn=withdrawn,
        )

    return [progress(pupil) for pupil in pupils]


def missed_steps(school_class: SchoolClass) -> list[MissedStep]:
    """The steps that any pupil got wrong, those with the most such pupils first."""
    pupils, found = school_class.pupils, []
    for task in school_class.tasks:
        edition = load(db(), task.subject) if task.kind == "lesson" else None
        if edition is None:
            continue
        marks = mark(task, pupils)
        seen = {who: {each.step_key for each in own.counted} for who, own in marks.items()}
        wrong = {who: {each.step_key for each in own.mistakes} for who, own in marks.items()}
        for key, index in exercise_indexes(edition).items():
            tried = [pupil for pupil in pupils if key in seen[pupil.id]]
            if missed := [pupil for pupil in tried if key in wrong[pupil.id]]:
                found.append(
                    MissedStep(task, index + 1, question(edition, index), missed, len(tried))
                )
    return sorted(found, key=lambda miss: (-len(miss.pupils), miss.tried))


def question(edition: Edition, index: int) -> Message:
    """A step's question for the teacher, in Markdown.

    A card question gets its card added, since "Which card is this?" says nothing alone.
    """
    step = edition.lesson.steps[index]
    task = edition.task(step.id)
    text = task.question() if task and not step.text else step.text.message
    if isinstance(step, NameCardStep | FindCardStep):
        return Joined([text, f"[[{step.card}]]"], "sentences")
    return text


def lesson_misreadings(school_class: SchoolClass) -> list[tuple[str, str, str]]:
    """Each misreading in a set lesson, as (pupil id, the right card, the card that they chose)."""
    lessons = [task.subject for task in school_class.tasks if task.kind == "lesson"]
    return misreadings_by(db(), as_learners(school_class.pupils), lessons)
