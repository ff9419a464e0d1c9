"""Homework of drills, and the cards that a class takes for others."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import TypeVarTuple

from sqlalchemy import Select, select
from sqlalchemy.orm import defer

from replay_web.classes.models import Pupil, Stay, Task
from replay_web.classes.work import Work
from replay_web.storage.database import db
from replay_web.trainer.models import DrillAnswer, DrillRound
from replay_web.trainer.reports import MISREAD, drill_link
from schemas.messages import Message

Columns = TypeVarTuple("Columns")


def rounds_for(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[DrillRound]]:
    """By pupil, the rounds that they began after the task was set, oldest first."""
    query = _of_pupils(select(Stay.pupil_id, DrillRound), pupils, task).where(DrillRound.asked > 0)
    query = query.options(defer(DrillRound.plan), defer(DrillRound.question))
    rounds = defaultdict(list)
    for pupil_id, one in db().execute(query.order_by(DrillRound.created_at)).unique():
        rounds[pupil_id].append(one)
    return rounds


def drill_work(task: Task, pupils: Sequence[Pupil]) -> list[Work]:
    rounds = rounds_for(task, pupils)
    return [_work(task, rounds[pupil.id]) for pupil in pupils]


def _work(task: Task, rounds: Sequence[DrillRound]) -> Work:
    ends: list[datetime] = sorted(one.ends_at for one in rounds if one.ends_at and one.finished)
    asked, right = sum(one.asked for one in rounds), sum(one.right for one in rounds)
    return Work(
        task,
        of=task.rounds,
        done=min(len(ends), task.rounds),
        started=bool(rounds),
        mistakes=asked - right,
        finished_at=ends[task.rounds - 1] if len(ends) >= task.rounds else None,
        result=Message("{right} right of {asked}", right=right, asked=asked) if rounds else None,
        link=drill_link(task.subject),
    )


def wrong_cards(pupils: Sequence[Pupil], task: Task | None = None) -> list[tuple[str, str, str]]:
    """Each time that a pupil took a card for another: the pupil's id, the card and the other."""
    order = (DrillRound.created_at, DrillRound.id, DrillAnswer.number)
    query = select(Stay.pupil_id, DrillAnswer.face, DrillAnswer.chosen, *order).distinct()
    query = _of_pupils(query.join_from(DrillRound, DrillAnswer), pupils, task)
    query = query.where(MISREAD)
    return [(row[0], row[1], row[2]) for row in db().execute(query.order_by(*order))]


def drill_mistakes(task: Task, pupils: Sequence[Pupil]) -> dict[str, list[Message]]:
    """By pupil, in words."""
    found = defaultdict(list)
    for pupil_id, face, chosen in wrong_cards(pupils, task):
        found[pupil_id].append(Message("{card} taken for {other}", card=face, other=chosen))
    return found


def _of_pupils(
    query: Select[*Columns], pupils: Sequence[Pupil], task: Task | None
) -> Select[*Columns]:
    """Rounds of one task; or without one, of any drill since each pupil came to the class."""
    covered = Stay.covers(DrillRound.user_id, DrillRound.created_at)
    query = query.join_from(DrillRound, Stay, covered)
    query = query.where(Stay.pupil_id.in_([pupil.id for pupil in pupils]))
    if task is None:
        return query.where(DrillRound.created_at >= Stay.created_at)
    return query.where(DrillRound.drill == task.subject, DrillRound.created_at >= task.created_at)
