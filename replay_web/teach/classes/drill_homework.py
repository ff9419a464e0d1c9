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


def _marked(rounds: Sequence[PastRound], handed_in_at: datetime | None) -> list[PastRound]:
    return [one for one in rounds if not (one.fell_short or is_practice(one, handed_in_at))]


def _progress(task: Task, rounds: Sequence[PastRound]) -> TaskProgress:
    ends: list[datetime] = sorted(one.ends_at for one in rounds if one.ends_at and one.finished)
    finished_at = ends[task.rounds - 1] if len(ends) >= task.rounds else None
    marked = _marked(rounds, finished_at)
    asked, right = sum(one.asked for one in marked), sum(one.right for one in marked)
    return TaskProgress(
        task,
        of=task.rounds,
        done=min(len(ends), task.rounds),
        started=bool(rounds),
        mistakes=asked - right,
        finished_at=finished_at,
        result=Message("{right} right of {asked}", right=right, asked=asked) if marked else None,
        link=drill_link(task.subject),
    )


def drill_misreadings(pupils: Sequence[Pupil]) -> list[tuple[str, str, str]]:
    """In any drill since each pupil came: (pupil id, the right card, the card that they chose)."""
    return misread_in_drills(as_learners(pupils), Stay.created_at)


def drill_mistakes(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Message]]:
    """By pupil id: each misreading in a round that is marked, as a sentence."""
    marked = [
        one.id
        for rounds in rounds_for(task, pupils).values()
        for one in _marked(rounds, _progress(task, rounds).finished_at)
    ]
    found = defaultdict(list)
    for pupil_id, face, chosen in misread_in_drills(as_learners(pupils), task.created_at, marked):
        found[pupil_id].append(Message("{card} taken for {other}", card=face, other=chosen))
    return found
