"""Homework of drills, and the cards that pupils misread in drills."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from replay_web.learn.trainer import PastRound, drill_link, misread_in_drills, rounds_by
from replay_web.teach.classes.learners import as_learners
from replay_web.teach.classes.models import Pupil, Stay, Task
from replay_web.teach.classes.progress import TaskProgress
from schemas.messages import Message


def rounds_for(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[PastRound]]:
    """By pupil id: the rounds that they began after the task was set, oldest first."""
    rounds = defaultdict(list)
    for pupil_id, one in rounds_by(as_learners(pupils), task.subject, task.created_at):
        rounds[pupil_id].append(one)
    return rounds


def drill_progress(task: Task, pupils: Sequence[Pupil]) -> list[TaskProgress]:
    rounds = rounds_for(task, pupils)
    return [_progress(task, rounds[pupil.id]) for pupil in pupils]


def is_practice(one: PastRound, handed_in_at: datetime | None) -> bool:
    """Whether the round was begun after the homework was handed in, and so is not marked."""
    return handed_in_at is not None and one.created_at > handed_in_at


def _progress(task: Task, rounds: Sequence[PastRound]) -> TaskProgress:
    ends: list[datetime] = sorted(one.ends_at for one in rounds if one.ends_at and one.finished)
    finished_at = ends[task.rounds - 1] if len(ends) >= task.rounds else None
    rounds = [one for one in rounds if not is_practice(one, finished_at)]
    asked, right = sum(one.asked for one in rounds), sum(one.right for one in rounds)
    return TaskProgress(
        task,
        of=task.rounds,
        done=min(len(ends), task.rounds),
        started=bool(rounds),
        mistakes=asked - right,
        finished_at=finished_at,
        result=Message("{right} right of {asked}", right=right, asked=asked) if rounds else None,
        link=drill_link(task.subject),
    )


def drill_misreadings(pupils: Sequence[Pupil]) -> list[tuple[str, str, str]]:
    """In any drill since each pupil came: (pupil id, the right card, the card that they chose)."""
    return misread_in_drills(as_learners(pupils), Stay.created_at)


def drill_mistakes(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Message]]:
    """By pupil id: each misreading before they handed it in, as a sentence."""
    works = zip(pupils, drill_progress(task, pupils), strict=True)
    marked = as_learners(pupils, {p.id: work.finished_at for p, work in works if work.finished_at})
    found = defaultdict(list)
    for pupil_id, face, chosen in misread_in_drills(marked, task.created_at, task.subject):
        found[pupil_id].append(Message("{card} taken for {other}", card=face, other=chosen))
    return found
