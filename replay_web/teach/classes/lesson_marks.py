"""Marking a set lesson: when each pupil handed it in, and which of their attempts count.

Only exercises are marked. An attempt counts until its step is passed or the lesson is handed in.
Anything later is practice. The version that counts is the one that was published at the time,
whichever the pupil had open.
"""

from bisect import bisect
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple

from sqlalchemy import select

from replay_web.learn.lessons import (
    Edition,
    Finish,
    Try,
    finishes_by,
    load,
    publication_times,
    record_finished_games,
    right_after_all,
    tries_by,
)
from replay_web.platform.storage.database import db, insert_new
from replay_web.teach.classes.learners import as_learners
from replay_web.teach.classes.models import HandIn, Pupil, Stay, Task

#: The keys of the lesson's exercises as it was published at a time. None stands for now.
_Exercises = Callable[[datetime | None], set[str]]


class Marks(NamedTuple):
    """One pupil's work on one set lesson."""

    counted: list[Try]
    #: The keys of the steps that were answered rightly, or whose answer was shown.
    passed: set[str]
    handed_in_at: datetime | None
    #: The ids of answers that were marked wrong, and are right by the teacher's corrected key.
    corrected: Collection[str]
    #: The keys of the steps that are not set for this pupil.
    excused: Collection[str]

    @property
    def mistakes(self) -> list[Try]:
        return [each for each in self.counted if not (each.right or each.id in self.corrected)]


def exercise_indexes(edition: Edition | None) -> dict[str, int]:
    """By step key: the index in the lesson of each step that takes an answer."""
    if edition is None:
        return {}
    return {
        edition.keys[step.id]: index
        for index, step in enumerate(edition.lesson.steps)
        if (task := edition.task(step.id)) and task.reader is not None
    }


def mark(task: Task, pupils: Sequence[Pupil]) -> dict[str, Marks]:
    """By pupil id. A hand-in is stored when it is first seen, so that no edit can undo it."""
    _collect_played_games(load(db(), task.subject), pupils)
    tries = tries_by(db(), as_learners(pupils), task.subject)
    finishes = finishes_by(db(), as_learners(pupils), task.subject)
    stored = {
        row.pupil_id: row.at for row in db().scalars(select(HandIn).filter_by(task_id=task.id))
    }
    times = publication_times(db(), task.subject)
    in_version = cache(lambda version: set(exercise_indexes(load(db(), task.subject, version))))

    def exercises(time: datetime | None) -> set[str]:
        return in_version(max(bisect(times, time), 1) if time else None)

    def was_replaced(each: Try) -> bool:
        """Whether it was made on a page that still showed a step of an earlier version."""
        return each.version < bisect(times, each.at) and each.step_key not in exercises(each.at)

    wrong = (each for own in tries.values() for each in own if not each.passes)
    corrected = right_after_all(db(), [each.id for each in wrong if each.version < len(times)])
    found = {}
    for pupil in pupils:
        own = list(_until_passed(tries[pupil.id]))
        excused = set((task.excused or {}).get(pupil.id, ()))
        ends = _ends(own, finishes[pupil.id], exercises, excused)
        end = stored.get(pupil.id) or min(ends, default=None)
        if end and pupil.id not in stored:
            insert_new(db(), HandIn, task_id=task.id, pupil_id=pupil.id, at=end)
        marked = (each for each in _until_passed(own, corrected) if not was_replaced(each))
        counted = [each for each in marked if end is None or each.at <= end]
        passed = {each.step_key for each in own if each.passes}
        found[pupil.id] = Marks(counted, passed, end, corrected, excused)
    return found


def _collect_played_games(edition: Edition | None, pupils: Sequence[Pupil]) -> None:
    """Record games of play steps as attempts, even if the pupil never went back to the lesson."""
    if edition and any(step.kind == "play" for step in edition.lesson.steps):
        users = select(Stay.user_id).where(Stay.pupil_id.in_([pupil.id for pupil in pupils]))
        record_finished_games(db(), {edition.id: edition}, db().scalars(users).all())


def _until_passed(tries: Sequence[Try], corrected: Collection[str] = ()) -> Iterator[Try]:
    passed = set()
    for each in tries:
        if each.step_key not in passed:
            yield each
        if each.passes or each.id in corrected:
            passed.add(each.step_key)


def _ends(
    tries: Sequence[Try], finishes: Sequence[Finish], exercises: _Exercises, excused: set[str]
) -> Iterator[datetime]:
    """Each time at which no exercise was left, in the version then published or in the newest."""
    passed = set(excused)
    for each in tries:
        if each.passes:
            passed.add(each.step_key)
            if any(keys and keys <= passed for keys in map(exercises, (each.at, None))):
                yield each.at
    # This hands in a lesson that is only read. A finish with no version cannot be checked.
    for finish in finishes:
        if finish.version is None or exercises(finish.at) <= passed:
            yield finish.at
