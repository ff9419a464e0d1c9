"""Homework of lessons: how far each pupil is, and which steps the class misses.

Only exercises are counted. A step that is just read leaves no attempt, and so no time by which
to tell whose it was.
"""

from collections.abc import Sequence
from typing import NamedTuple

from flask import url_for
from sqlalchemy import select

from replay_web.learn.lessons import (
    Edition,
    finishes_by,
    load,
    may_take,
    misreadings_by,
    record_finished_games,
    tries_by,
)
from replay_web.platform.storage.database import db
from replay_web.teach.classes.models import Pupil, SchoolClass, Stay, Task
from replay_web.teach.classes.progress import TaskProgress, as_learners
from schemas.lesson_steps import FindCardStep, NameCardStep
from schemas.messages import Joined, Message


class MissedStep(NamedTuple):
    """A step of a set lesson, the `pupils` who got it wrong, and how many `tried` it."""

    task: Task
    number: int
    question: Message
    pupils: list[Pupil]
    tried: int


def exercise_indexes(edition: Edition | None) -> dict[str, int]:
    """By step key: the index in the lesson of each step that takes an answer."""
    if edition is None:
        return {}
    return {
        edition.keys[step.id]: index
        for index, step in enumerate(edition.lesson.steps)
        if (task := edition.task(step.id)) and task.reader is not None
    }


def collect_played_games(edition: Edition | None, pupils: Sequence[Pupil]) -> None:
    """Record games of play steps as attempts, even if the pupil never went back to the lesson."""
    if edition and any(step.kind == "play" for step in edition.lesson.steps):
        users = select(Stay.user_id).where(Stay.pupil_id.in_([pupil.id for pupil in pupils]))
        record_finished_games(db(), {edition.id: edition}, db().scalars(users).all())


def lesson_progress(task: Task, pupils: Sequence[Pupil]) -> list[TaskProgress]:
    edition = load(db(), task.subject)
    collect_played_games(edition, pupils)
    indexes, learners = exercise_indexes(edition), as_learners(pupils)
    tries = tries_by(db(), learners, task.subject)
    finishes = finishes_by(db(), learners, task.subject)
    # The empty user id stands for any stranger with the link.
    shared = may_take(db(), task.subject, "")

    def progress(pupil: Pupil) -> TaskProgress:
        own = tries[pupil.id]
        passed = {key: time for key in indexes if key in own and (time := own[key].passed_at)}
        left = [index for key, index in indexes.items() if key not in passed]
        ends = [finishes.get(pupil.id), max(passed.values()) if passed and not left else None]
        resume_at = None
        if edition and passed and left:
            # On another device the lesson's own page would begin at the beginning.
            last = max((indexes[key] for key in passed if indexes[key] < left[0]), default=-1)
            resume_at = edition.lesson.steps[last + 1].id
        link = url_for("lessons.lesson_page", lesson_id=task.subject, step=resume_at)
        return TaskProgress(
            task,
            of=len(indexes),
            done=len(passed),
            started=bool(own),
            mistakes=sum(each.mistakes for each in own.values()),
            finished_at=min(filter(None, ends), default=None),
            link=link if shared else None,
        )

    return [progress(pupil) for pupil in pupils]


def missed_steps(school_class: SchoolClass) -> list[MissedStep]:
    """The steps that any pupil got wrong, those with the most such pupils first."""
    pupils, found = school_class.pupils, []
    for task in school_class.tasks:
        edition = load(db(), task.subject) if task.kind == "lesson" else None
        if edition is None:
            continue
        tries = tries_by(db(), as_learners(pupils), task.subject)
        for key, index in exercise_indexes(edition).items():
            tried = [pupil for pupil in pupils if key in tries[pupil.id]]
            if missed := [pupil for pupil in tried if tries[pupil.id][key].mistakes]:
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
