"""A learner at one step: their draft, hints and attempts."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from replay_web.games.table import outcomes
from replay_web.learn.lessons.editions import Edition
from replay_web.learn.lessons.games import judge_table, open_game
from replay_web.learn.lessons.models import Attempt, Progress, StepWork
from replay_web.learn.lessons.rendering import hint_html, verdict_json, worked_json
from replay_web.learn.lessons.step_api_models import SavedStep, StepVerdict, WorkedAnswer
from replay_web.platform.identity.models import ensure_user
from replay_web.platform.storage.columns import new_id, now
from replay_web.platform.storage.database import insert_new
from schemas.messages import Message
from tutorials.grading import AnyTask, PlayTask, Verdict

_MARKS = {True: Message("This was marked right."), False: Message("This was marked wrong.")}


class Sitting:
    """One user at one step of one version of a lesson."""

    def __init__(self, session: Session, user_id: str, edition: Edition, task: AnyTask) -> None:
        self.session, self.edition, self.task = session, edition, task
        self._lesson = {"user_id": user_id, "lesson_id": edition.id}
        self._step = self._lesson | {"step_key": edition.keys[task.step.id]}

    def saved(self) -> SavedStep:
        """What puts the step back as it was left."""
        self.settle()
        work = self.session.get(StepWork, self._step)
        if work is None:
            return {}
        attempt = self.session.get(Attempt, work.attempt_id) if work.attempt_id else None
        saved: SavedStep = attempt_state(self.session, self.task, attempt) if attempt else {}
        hints = _hints(self.task, work.hints)
        return {**saved, "draft": work.draft, "hints": hints, "table": work.table_id}

    def work(self, at: datetime | None = None) -> StepWork:
        """The row to change, made if need be. The learner is at this step, by default now."""
        at = at or now()
        ensure_user(self.session, self._lesson["user_id"])
        here = {"step_id": self.task.step.id, "updated_at": at}
        insert_new(self.session, Progress, **self._lesson, **here)
        progress = self.session.get_one(Progress, self._lesson, with_for_update=True)
        if at >= progress.updated_at:
            progress.step_id, progress.updated_at = self.task.step.id, at
        insert_new(self.session, StepWork, **self._step)
        return self.session.get_one(StepWork, self._step)

    def hint(self, number: int) -> str:
        html, work = hint_html(self.task, number), self.work()
        work.hints = max(work.hints, number + 1)
        return html

    def answer(self, given: Any) -> StepVerdict:
        """Grade and keep an answer."""
        verdict = self.task.grade(given)
        # Before any write, so that the database is not held while the engine thinks.
        shown = verdict_json(self.task, verdict)
        card, taken_for = verdict.confused or (None, None)
        self._attempt(now(), answer=given, right=verdict.right, card=card, taken_for=taken_for)
        return shown

    def play(self) -> str:
        """The id of a new table for this step, in place of its last."""
        self.settle()
        user_id = ensure_user(self.session, self._lesson["user_id"]).id
        table_id = open_game(self.session, user_id, self.task, self.edition.url)
        self.work().table_id = table_id
        return table_id

    def settle(self) -> None:
        """Keep the game at this step's table as an attempt, once it is decided."""
        if not isinstance(self.task, PlayTask):
            return
        table_id = self.session.scalar(select(StepWork.table_id).filter_by(**self._step))
        if table_id is None or (verdict := judge_table(self.session, self.task, table_id)) is None:
            return
        # Of two requests that find it decided, only one takes the table away.
        at_table = update(StepWork).filter_by(**self._step, table_id=table_id)
        if self.session.scalar(at_table.values(table_id=None).returning(StepWork.step_key)):
            # It dates from its last move, not from when a teacher first looks, days later.
            played_at = outcomes(self.session, [table_id])[table_id].last_move_at
            self._attempt(played_at, answer=table_id, right=verdict.right)

    def reveal(self) -> WorkedAnswer:
        worked = worked_json(self.task)
        self.settle()
        self._attempt(now(), right=False, revealed=True)
        return worked

    def _attempt(self, at: datetime, **fields: Any) -> None:
        work = self.work(at)
        if work.done:
            return
        work.attempt_id = new_id()
        place = {"version": self.edition.version, "step_id": self.task.step.id, **self._step}
        self.session.add(
            Attempt(id=work.attempt_id, hints=work.hints, created_at=at, **place, **fields)
        )
        if fields["right"] or fields.get("revealed"):
            self.finish(work)

    def finish(self, work: StepWork) -> None:
        """The step is done, and with the last of them the lesson."""
        work.done = True
        done = select(StepWork.step_key).filter_by(**self._lesson, done=True)
        if set(self.edition.keys.values()) <= set(self.session.scalars(done)):
            progress = self.session.get_one(Progress, self._lesson)
            progress.finished_at = progress.finished_at or progress.updated_at


def settle_games(
    session: Session, editions: Mapping[str, Edition], user_ids: Collection[str]
) -> None:
    """Count the games of play steps whose learners have not come back from the table."""
    playing = select(StepWork).where(
        StepWork.user_id.in_(user_ids),
        StepWork.lesson_id.in_(editions),
        StepWork.table_id.is_not(None),
    )
    for work in session.scalars(playing).all():
        edition = editions[work.lesson_id]
        for step_id, key in edition.keys.items():
            if key == work.step_key and (task := edition.task(step_id)):
                Sitting(session, work.user_id, edition, task).settle()


def start_again(session: Session, user_id: str, edition: Edition) -> None:
    """Open every step afresh. Attempts stay, and so does having finished."""
    settle_games(session, {edition.id: edition}, [user_id])
    session.execute(delete(StepWork).filter_by(user_id=user_id, lesson_id=edition.id))


def attempt_state(session: Session, task: AnyTask, attempt: Attempt) -> SavedStep:
    """A step as it stood after an attempt, with its reply in the reader's language."""
    hints = _hints(task, attempt.hints)
    if attempt.revealed:
        return {"hints": hints, "worked": worked_json(task)}
    if isinstance(task, PlayTask):
        verdict = judge_table(session, task, attempt.answer)
    else:
        verdict = task.grade(attempt.answer)
    # The mark stands, although a later version of the lesson or the coach may think otherwise.
    if verdict is None or verdict.right != attempt.right:
        verdict = Verdict(attempt.right, _MARKS[attempt.right])
    shown = verdict_json(task, verdict)
    return {"hints": hints, "answer": attempt.answer, "verdict": shown, "worked": shown.worked}


def _hints(task: AnyTask, read: int) -> list[str]:
    return [hint_html(task, number) for number in range(read and min(read, len(task.hints())))]
