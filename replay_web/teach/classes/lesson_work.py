"""Homework of lessons: how far each pupil is, and which steps the class misses.

Only exercises are counted. A step that is just read leaves no attempt, and so no time by which
to tell whose it was.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from replay_web.learn.lessons import (
    Edition,
    finishes_by,
    load,
    may_take,
    misreadings_by,
    settle_games,
    tries_by,
)
from replay_web.platform.storage.database import db
from replay_web.teach.classes.models import Pupil, SchoolClass, Stay, Task
from replay_web.teach.classes.work import Work, as_learners
from schemas.lesson_steps import FindCardStep, NameCardStep
from schemas.messages import Joined, Message


class Miss(NamedTuple):
    task: Task
    number: int
    question: Message
    pupils: list[Pupil]
    tried: int


def exercises(edition: Edition | None) -> dict[str, int]:
    """The place of each step that takes an answer, from 0, by its key."""
    if edition is None:
        return {}
    return {
        edition.keys[step.id]: place
        for place, step in enumerate(edition.lesson.steps)
        if (task := edition.task(step.id)) and task.reader is not None
    }


def settle(edition: Edition | None, pupils: Sequence[Pupil]) -> None:
    """A game counts even if its pupil put the phone away without going back to the lesson."""
    if edition and any(step.kind == "play" for step in edition.lesson.steps):
        users = select(Stay.user_id).where(Stay.pupil_id.in_([pupil.id for pupil in pupils]))
        settle_games(db(), {edition.id: edition}, db().scalars(users).all())


def lesson_work(task: Task, pupils: Sequence[Pupil]) -> list[Work]:
    edition = load(db(), task.subject)
    settle(edition, pupils)
    places, learners = exercises(edition), as_learners(pupils)
    tries = tries_by(db(), learners, task.subject)
    finishes = finishes_by(db(), learners, task.subject)
    # Asked for nobody in particular: may a stranger with the link take it?
    page = f"/learn/lessons/{task.subject}" if may_take(db(), task.subject, "") else None

    def work(pupil: Pupil) -> Work:
        own = tries[pupil.id]
        passed = {key: time for key in places if key in own and (time := own[key].passed_at)}
        left = [place for key, place in places.items() if key not in passed]
        ends = [finishes.get(pupil.id), max(passed.values()) if passed and not left else None]
        link = page
        if page and edition and passed and left:
            # On another device the lesson's own page would begin at the beginning.
            last = max((places[key] for key in passed if places[key] < left[0]), default=-1)
            link = f"{page}?step={edition.lesson.steps[last + 1].id}"
        return Work(
            task,
            of=len(places),
            done=len(passed),
            started=bool(own),
            mistakes=sum(each.mistakes for each in own.values()),
            finished_at=min(filter(None, ends), default=None),
            link=link,
        )

    return [work(pupil) for pupil in pupils]


def missed_steps(school_class: SchoolClass) -> list[Miss]:
    """Those that most pupils missed come first."""
    pupils, found = school_class.pupils, []
    for task in school_class.tasks:
        edition = load(db(), task.subject) if task.kind == "lesson" else None
        if edition is None:
            continue
        tries = tries_by(db(), as_learners(pupils), task.subject)
        for key, place in exercises(edition).items():
            tried = [pupil for pupil in pupils if key in tries[pupil.id]]
            if missed := [pupil for pupil in tried if tries[pupil.id][key].mistakes]:
                found.append(Miss(task, place + 1, question(edition, place), missed, len(tried)))
    return sorted(found, key=lambda miss: (-len(miss.pupils), miss.tried))


def question(edition: Edition, place: int) -> Message:
    """For the teacher, in Markdown. "Which card is this?" would say nothing without its card."""
    step = edition.lesson.steps[place]
    task = edition.task(step.id)
    text = task.question() if task and not step.text else step.text.message
    if isinstance(step, NameCardStep | FindCardStep):
        return Joined([text, f"[[{step.card}]]"], "sentences")
    return text


def misread_cards(school_class: SchoolClass) -> list[tuple[str, str, str]]:
    """Each time that a card of a set lesson was taken for another: who, the card, the other."""
    lessons = [task.subject for task in school_class.tasks if task.kind == "lesson"]
    return misreadings_by(db(), as_learners(school_class.pupils), lessons)
