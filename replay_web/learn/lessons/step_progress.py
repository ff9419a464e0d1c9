"""A learner at one step: their draft, hints and attempts."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from replay_web.games.table import outcomes
from replay_web.learn.lessons.editions import Edition
from replay_web.learn.lessons.models import Attempt, Progress, StepProgress
from replay_web.learn.lessons.play_steps import judge_table, open_game
from replay_web.learn.lessons.rendering import hint_html, verdict_json, worked_json
from replay_web.learn.lessons.step_api_models import SavedStep, StepVerdict, WorkedAnswer
from replay_web.platform.identity.models import ensure_user
from replay_web.platform.storage.columns import new_id, now
from replay_web.platform.storage.database import insert_new
from schemas.messages import Message
from tutorials.grading import AnyTask, PlayTask, Verdict

_MARKS = {True: Message("This was marked right."), False: Message("This was marked wrong.")}


class LearnerStep:
    """Reads and stores what one user does at one step of one version of a lesson."""

    def __init__(self, session: Session, user_id: str, edition: Edition, task: AnyTask) -> None:
        self.session, self.edition, self.task = session, edition, task
        self._lesson = {"user_id": user_id, "lesson_id": edition.id}
        self._step = self._lesson | {"step_key": edition.keys[task.step.id]}

    def saved(self) -> SavedStep:
        """What puts the step back as it was left."""
        self.record_game()
        row = self.session.get(StepProgress, self._step)
        if row is None:
            return {}
        attempt = self.session.get(Attempt, row.attempt_id) if row.attempt_id else None
        saved: SavedStep = state_after_attempt(self.session, self.task, attempt) if attempt else {}
        hints = _hints(self.task, row.hints)
        return {**saved, "draft": row.draft, "hints": hints, "table": row.table_id}

    def visit(self, at: datetime | None = None) -> StepProgress:
        """Note that the learner was at this step, by default now. Returns its row, made if new."""
        at = at or now()
        ensure_user(self.session, self._lesson["user_id"])
        here = {"step_id": self.task.step.id, "updated_at": at}
        insert_new(self.session, Progress, **self._lesson, **here)
        progress = self.session.get_one(Progress, self._lesson, with_for_update=True)
        if at >= progress.updated_at:
            progress.step_id, progress.updated_at = self.task.step.id, at
        insert_new(self.session, StepProgress, **self._step)
        return self.session.get_one(StepProgress, self._step)

    def hint(self, number: int) -> str:
        html, row = hint_html(self.task, number), self.visit()
        row.hints = max(row.hints, number + 1)
        return html

    def answer(self, given: Any) -> StepVerdict:
        """Grade an answer, and store it as an attempt."""
        verdict = self.task.grade(given)
        # Before any write, so that the database is not locked while the engine computes.
        shown = verdict_json(self.task, verdict)
        card, taken_for = verdict.confused or (None, None)
        self._record_attempt(
            now(), answer=given, right=verdict.right, card=card, taken_for=taken_for
        )
        return shown

    def open_table(self) -> str:
        """Open a new table for this play step, in place of any earlier one. Returns its id."""
        self.record_game()
        user_id = ensure_user(self.session, self._lesson["user_id"]).id
        table_id = open_game(self.session, user_id, self.task, self.edition.url)
        self.visit().table_id = table_id
        return table_id

    def record_game(self) -> None:
        """Store the game at this step's table as an attempt, if its outcome is known by now."""
        if not isinstance(self.task, PlayTask):
            return
        table_id = self.session.scalar(select(StepProgress.table_id).filter_by(**self._step))
        if table_id is None or (verdict := judge_table(self.session, self.task, table_id)) is None:
            return
        # Compare-and-swap: if two requests get here, only one clears the table and records it.
        at_table = update(StepProgress).filter_by(**self._step, table_id=table_id)
        if self.session.scalar(at_table.values(table_id=None).returning(StepProgress.step_key)):
            # Dated by its last move: this may run days later, when a teacher first looks.
            played_at = outcomes(self.session, [table_id])[table_id].last_move_at
            self._record_attempt(played_at, answer=table_id, right=verdict.right)

    def reveal(self) -> WorkedAnswer:
        """The worked answer. It ends the step, unless its game is yet to be played."""
        worked = worked_json(self.task)
        self.record_game()
        if not isinstance(self.task, PlayTask) or self._has_played_out():
            self._record_attempt(now(), right=False, revealed=True)
        return worked

    def _has_played_out(self) -> bool:
        """Whether the learner played a game of this step to its end, with no bot standing in."""
        tables = select(Attempt.answer).filter_by(**self._step, revealed=False)
        games = outcomes(self.session, self.session.scalars(tables).all()).values()
        return any(game.ended_at and not game.stood_in for game in games)

    def _record_attempt(self, at: datetime, **fields: Any) -> None:
        row = self.visit(at)
        if row.done:
            return
        row.attempt_id = new_id()
        place = {"version": self.edition.version, "step_id": self.task.step.id, **self._step}
        self.session.add(
            Attempt(id=row.attempt_id, hints=row.hints, created_at=at, **place, **fields)
        )
        if fields["right"] or fields.get("revealed"):
            self.finish(row)

    def finish(self, row: StepProgress) -> None:
        """Mark the step as done, and the lesson as finished if every step now is."""
        row.done = True
        done = select(StepProgress.step_key).filter_by(**self._lesson, done=True)
        if set(self.edition.keys.values()) <= set(self.session.scalars(done)):
            progress = self.session.get_one(Progress, self._lesson)
            progress.finished_at = progress.finished_at or progress.updated_at


def record_finished_games(
    session: Session, editions: Mapping[str, Edition], user_ids: Collection[str]
) -> None:
    """Store play steps' decided games as attempts, for learners who never reopened the step."""
    playing = select(StepProgress).where(
        StepProgress.user_id.in_(user_ids),
        StepProgress.lesson_id.in_(editions),
        StepProgress.table_id.is_not(None),
    )
    for row in session.scalars(playing).all():
        edition = editions[row.lesson_id]
        for step_id, key in edition.keys.items():
            if key == row.step_key and (task := edition.task(step_id)):
                LearnerStep(session, row.user_id, edition, task).record_game()


def start_again(session: Session, user_id: str, edition: Edition) -> None:
    """Mark every step as not done. Attempts are kept, and a finished lesson stays finished."""
    record_finished_games(session, {edition.id: edition}, [user_id])
    session.execute(delete(StepProgress).filter_by(user_id=user_id, lesson_id=edition.id))


def state_after_attempt(session: Session, task: AnyTask, attempt: Attempt) -> SavedStep:
    """A step as it stood after an attempt, with its reply in the reader's language."""
    hints = _hints(task, attempt.hints)
    if attempt.revealed:
        return {"hints": hints, "worked": worked_json(task)}
    if isinstance(task, PlayTask):
        verdict = judge_table(session, task, attempt.answer)
    else:
        verdict = task.grade(attempt.answer)
    # The stored mark is kept, even if a later version of the lesson or the coach disagrees.
    if verdict is None or verdict.right != attempt.right:
        verdict = Verdict(attempt.right, _MARKS[attempt.right])
    shown = verdict_json(task, verdict)
    return {"hints": hints, "answer": attempt.answer, "verdict": shown, "worked": shown.worked}


def _hints(task: AnyTask, read: int) -> list[str]:
    return [hint_html(task, number) for number in range(read and min(read, len(task.hints())))]
