"""Pupils' results on their class's tasks. Only work whose version is new is marked again."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cached_property, partial
from threading import Lock
from typing import Any, Final, NamedTuple

from cachetools import LRUCache
from flask import request
from sqlalchemy import event

from replay_web.learn.lessons import load, misreadings_by
from replay_web.platform.storage.database import db
from replay_web.teach.classes.drill_homework import drill_misreadings
from replay_web.teach.classes.homework import progress_on
from replay_web.teach.classes.learners import as_learners
from replay_web.teach.classes.lesson_homework import progress_from
from replay_web.teach.classes.lesson_marks import exercise_indexes, mark
from replay_web.teach.classes.live_marks import live_misreadings
from replay_web.teach.classes.models import Pupil, SchoolClass, Task
from replay_web.teach.classes.progress import TaskProgress
from replay_web.teach.classes.versions import versions_of

#: The right card, the card that was chosen, and how many times.
Misreading = tuple[str, str, int]


class Marked(NamedTuple):
    """One pupil's work on one task. It outlives the request, so it holds no database row."""

    #: The fields of a `TaskProgress` after its task.
    progress: tuple[Any, ...] = ()
    #: The indexes of a lesson's steps.
    tried: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    misread: tuple[Misreading, ...] = ()


#: By version. This is the fullest class with a hundred tasks.
_KEPT: Final = LRUCache[str, Marked](maxsize=50_500)
_LOCK: Final = Lock()


class Results:
    """Of a whole class, or of some of its pupils. Nothing is marked until it is asked for."""

    def __init__(self, school_class: SchoolClass, pupils: Sequence[Pupil] | None = None) -> None:
        self.tasks = school_class.tasks
        self.pupils = school_class.pupils if pupils is None else pupils
        self.versions = versions_of(self.tasks, self.pupils)

    @cached_property
    def marked(self) -> list[list[Marked]]:
        """For each task, and in it for each pupil."""
        return [
            _kept(self.pupils, versions, partial(_mark_task, task))
            for task, versions in zip(self.tasks, self.versions.work, strict=True)
        ]

    @cached_property
    def columns(self) -> list[list[TaskProgress]]:
        return [
            [TaskProgress(task, *each.progress) for each in column]
            for task, column in zip(self.tasks, self.marked, strict=True)
        ]

    def grid(self) -> list[tuple[Pupil, list[TaskProgress]]]:
        """Each pupil with their progress on each task."""
        return [(p, [column[n] for column in self.columns]) for n, p in enumerate(self.pupils)]

    def misreadings(self) -> Iterator[tuple[str, Misreading]]:
        """In any drill, the set lessons and live classes, each with its pupil's id."""
        ids = [pupil.id for pupil in self.pupils]
        for column in (_kept(self.pupils, self.versions.drills, _mark_drills), *self.marked):
            for pupil_id, each in zip(ids, column, strict=True):
                for misreading in each.misread:
                    yield pupil_id, misreading


def homework_of(pupil: Pupil) -> list[TaskProgress]:
    """The pupil's progress on every task: those still to do first, then by due date."""
    ((_, works),) = Results(pupil.school_class, [pupil]).grid()
    never = datetime.max.replace(tzinfo=UTC)
    works = [work for work in works if work.task.kind != "live"]
    return sorted(works, key=lambda work: (not work.to_do, work.task.due_at or never))


def _kept(
    pupils: Sequence[Pupil], versions: list[str], mark_some: Callable[[list[Pupil]], list[Marked]]
) -> list[Marked]:
    root = request.script_root  # A result holds a link.
    keys = [root + version for version in versions]
    with _LOCK:
        found = {key: _KEPT[key] for key in keys if key in _KEPT}
    stale = {key: pupil for key, pupil in zip(keys, pupils, strict=True) if key not in found}
    if stale:
        fresh = dict(zip(stale, mark_some(list(stale.values())), strict=True))
        # Marking stores hand-ins, so a result holds only once they are committed.
        event.listen(db(), "after_commit", lambda _: _keep(fresh))
        found |= fresh
    return [found[key] for key in keys]


def _keep(fresh: dict[str, Marked]) -> None:
    with _LOCK:
        _KEPT.update(fresh)


def _mark_task(task: Task, pupils: list[Pupil]) -> list[Marked]:
    if task.kind != "lesson":
        misread = _counted(live_misreadings(task, pupils) if task.kind == "live" else ())
        works = zip(pupils, progress_on(task, pupils), strict=True)
        return [Marked(work[1:], misread=misread.get(pupil.id, ())) for pupil, work in works]
    marks, indexes = mark(task, pupils), exercise_indexes(load(db(), task.subject))
    misread = _counted(misreadings_by(db(), as_learners(pupils), [task.subject]))

    def steps(keys: set[str]) -> tuple[int, ...]:
        return tuple(index for key, index in indexes.items() if key in keys)

    own = [marks[pupil.id] for pupil in pupils]
    return [
        Marked(
            work[1:],
            steps({each.step_key for each in theirs.counted}),
            steps({each.step_key for each in theirs.mistakes}),
            misread.get(pupil.id, ()),
        )
        for pupil, theirs, work in zip(pupils, own, progress_from(task, own), strict=True)
    ]


def _mark_drills(pupils: list[Pupil]) -> list[Marked]:
    misread = _counted(drill_misreadings(pupils))
    return [Marked(misread=misread.get(pupil.id, ())) for pupil in pupils]


def _counted(rows: Iterable[tuple[str, str, str]]) -> dict[str, tuple[Misreading, ...]]:
    found: dict[str, tuple[Misreading, ...]] = {}
    for (pupil_id, face, chosen), times in Counter(rows).items():
        found[pupil_id] = (*found.get(pupil_id, ()), (face, chosen, times))
    return found
