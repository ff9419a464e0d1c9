"""Homework of drills, and the cards that pupils misread in drills."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from replay_web.learn.trainer import PastRound, drill_link, misread_in_drills, rounds_by
from replay_web.teach.classes.models import Pupil, Stay, Task
from replay_web.teach.classes.progress import TaskProgress, as_learners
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


def _progress(task: Task, rounds: Sequence[PastRound]) -> TaskProgress:
    ends: list[datetime] = sorted(one.ends_at for one in rounds if one.ends_at and one.finished)
    asked, right = sum(one.asked for one in rounds), sum(one.right for one in rounds)
    return TaskProgress(
        task,
        of=task.rounds,
        done=min(len(ends), task.rounds),
        started=bool(rounds),
        mistakes=asked - right,
        finished_at=ends[task.rounds - 1] if len(ends) >= task.rounds else None,
        result=Message("{right} right of {asked}", right=right, asked=asked) if rounds else None,
        link=drill_link(task.subject),
    )


def drill_misreadings(
    pupils: Sequence[Pupil], task: Task | None = None
) -> list[tuple[str, str, str]]:
    """Each misreading, as (pupil id, the right card, the card that they chose)."""
    if task is None:  # In any drill, since each pupil came to the class.
        return misread_in_drills(as_learners(pupils), Stay.created_at)
    return misread_in_drills(as_learners(pupils), task.created_at, task.subject)


def drill_mistakes(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Message]]:
    """By pupil id: each misreading as a sentence."""
    found = defaultdict(list)
    for pupil_id, face, chosen in drill_misreadings(pupils, task):
        found[pupil_id].append(Message("{card} taken for {other}", card=face, other=chosen))
    return found
