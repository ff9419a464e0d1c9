"""Homework of lessons: how far each pupil is, and what each step asks."""

from collections.abc import Sequence
from functools import cache

from flask import url_for

from replay_web.learn.lessons import Edition, load, may_take
from replay_web.platform.storage.database import db
from replay_web.teach.classes.lesson_marks import Marks, exercise_indexes, mark
from replay_web.teach.classes.models import Pupil, Task
from replay_web.teach.classes.progress import TaskProgress
from schemas.lesson_steps import FindCardStep, NameCardStep
from schemas.messages import Joined, Message


def is_withdrawn(task: Task) -> bool:
    """Whether it is a lesson that pupils can no longer open."""
    # The empty user id stands for any stranger with the link.
    return task.kind == "lesson" and not may_take(db(), task.subject, "")


def lesson_progress(task: Task, pupils: Sequence[Pupil]) -> list[TaskProgress]:
    marks = mark(task, pupils)
    return progress_from(task, [marks[pupil.id] for pupil in pupils])


def progress_from(task: Task, marks: Sequence[Marks]) -> list[TaskProgress]:
    edition = load(db(), task.subject)
    indexes, withdrawn = exercise_indexes(edition), is_withdrawn(task)
    link_to = cache(lambda step: url_for("lessons.lesson_page", lesson_id=task.subject, step=step))

    def progress(own: Marks) -> TaskProgress:
        passed = [index for key, index in indexes.items() if key in own.passed]
        own_set = {key: index for key, index in indexes.items() if key not in own.excused}
        left = [index for key, index in own_set.items() if key not in own.passed]
        resume_at = None
        if edition and own.excused and left:
            resume_at = edition.lesson.steps[left[0]].id
        elif edition and passed and left:
            # At what leads up to the first exercise that is left, even if later ones are done.
            last = max((index for index in passed if index < left[0]), default=-1)
            resume_at = edition.lesson.steps[last + 1].id
        return TaskProgress(
            task,
            of=len(own_set),
            done=len(own_set) - len(left),
            started=bool(own.counted),
            mistakes=len(own.mistakes),
            finished_at=own.handed_in_at,
            result=Message("Missed nothing") if own.excused and not own_set else None,
            link=None if withdrawn else link_to(resume_at),
            withdrawn=withdrawn,
        )

    return [progress(own) for own in marks]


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
