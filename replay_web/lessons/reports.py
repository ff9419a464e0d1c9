"""What users have done in a lesson. Whoever calls these decides who may see it."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.lessons.editions import Edition
from replay_web.lessons.models import Attempt, Progress, StepWork
from replay_web.lessons.showing import step_json
from replay_web.lessons.store import load
from replay_web.lessons.work import attempt_state, settle_games
from replay_web.viewer.board import Json
from schemas.lesson_steps import Step


class StepReport(NamedTuple):
    step: Step
    done: bool
    #: Oldest first, in whichever version they were made.
    attempts: list[Attempt]

    @property
    def missed(self) -> bool:
        """Whether it took a wrong answer, or a look at the right one."""
        return any(not attempt.right for attempt in self.attempts)


class Report(NamedTuple):
    """One user's work. `steps` are the edition's; `attempts` has those at removed steps too."""

    steps: list[StepReport]
    attempts: list[Attempt]
    #: None until the lesson is begun.
    updated_at: datetime | None
    finished_at: datetime | None

    @property
    def done(self) -> int:
        return sum(step.done for step in self.steps)

    @property
    def mistakes(self) -> int:
        """Wrong answers, and answers that had to be shown."""
        return sum(not attempt.right for attempt in self.attempts)


def reports(session: Session, edition: Edition, user_ids: Collection[str]) -> dict[str, Report]:
    """A report for each of these users, in a few queries however many they are."""
    settle_games(session, {edition.id: edition}, user_ids)
    lesson = {"lesson_id": edition.id}
    begun = select(Progress).filter_by(**lesson).where(Progress.user_id.in_(user_ids))
    progress = {row.user_id: row for row in session.scalars(begun)}
    finished = select(StepWork.user_id, StepWork.step_key).filter_by(**lesson, done=True)
    done = set(map(tuple, session.execute(finished.where(StepWork.user_id.in_(user_ids)))))
    made = select(Attempt).filter_by(**lesson).where(Attempt.user_id.in_(user_ids))
    by_user, by_step = defaultdict(list), defaultdict(list)
    for attempt in session.scalars(made.order_by(Attempt.created_at)):
        by_user[attempt.user_id].append(attempt)
        by_step[attempt.user_id, attempt.step_id].append(attempt)

    def report(user: str) -> Report:
        steps = [
            StepReport(step, (user, edition.keys[step.id]) in done, by_step[user, step.id])
            for step in edition.lesson.steps
        ]
        row = progress.get(user)
        times = (row.updated_at, row.finished_at) if row else (None, None)
        return Report(steps, by_user[user], *times)

    return {user: report(user) for user in user_ids}


def attempt_json(session: Session, attempt: Attempt) -> Json | None:
    """For `showAttempt` of static/step.js. None if the step that was asked is no longer kept."""
    edition = load(session, attempt.lesson_id, attempt.version)
    task = edition and edition.task(attempt.step_id)
    if not edition or not task or edition.keys[attempt.step_id] != attempt.step_key:
        return None
    return {"step": step_json(task), "saved": attempt_state(session, task, attempt)}
