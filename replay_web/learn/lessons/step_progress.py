"""A learner at one step: their draft, hints and attempts."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from replay_web.games.table import outcomes
from replay_web.learn.lessons.card_memory import card_memory, remember_first_answer
from replay_web.learn.lessons.earlier_answers import answer_now
from replay_web.learn.lessons.editions import BUILT_IN_VERSION, Edition
from replay_web.learn.lessons.learner import learner_at
from replay_web.learn.lessons.misses import new_second_try
from replay_web.learn.lessons.models import Attempt, Progress, StepProgress
from replay_web.learn.lessons.play_steps import judge_table, open_game
from replay_web.learn.lessons.rendering import hint_html, hints_html, verdict_json, worked_json
from replay_web.learn.lessons.step_api_models import SavedStep, StepVerdict, WorkedAnswer
from replay_web.learn.lessons.store import load
from replay_web.platform.identity.models import ensure_user
from replay_web.platform.storage.columns import new_id, now
from replay_web.platform.storage.database import insert_new
from schemas.lesson_steps import TextStep, WalkStep
from schemas.messages import Message
from tutorials.grading import AnyTask, PlayTask, TextTask, Verdict

_MARKS = {True: Message("This was marked right."), False: Message("This was marked wrong.")}


class LearnerStep:
    """Reads and stores what one learner does at one step of one version of a lesson."""

    def __init__(self, session: Session, user_id: str, edition: Edition, task: AnyTask) -> None:
        self.session, self.edition, self.task = session, edition, task
        self._user_id, self._learner = user_id, learner_at(session, user_id)
        self._step = {"lesson_id": edition.id, "step_key": edition.keys[task.step.id]}
        # The key under which this device now stores the lesson's progress.
        self._here = {"origin": user_id, "lesson_id": edition.id, "since": self._learner.since}

    def saved(self) -> SavedStep:
        """What puts the step back as it was left, on whichever device."""
        self._record_games()
        rows = self._rows()
        if not rows:
            return {}
        attempt_id = next((row.attempt_id for row in rows if row.attempt_id), None)
        attempt = self.session.get(Attempt, attempt_id) if attempt_id else None
        saved: SavedStep = state_after_attempt(self.session, self.task, attempt) if attempt else {}
        hints = hints_html(self.task, max(row.hints for row in rows))
        # Only the user who sat down at a table can return to it.
        tables = (row.table_id for row in rows if row.user_id == self._user_id)
        table = next(filter(None, tables), None)
        return {**saved, "draft": rows[0].draft, "hints": hints, "table": table}

    def _rows(self) -> list[StepProgress]:
        """The learner's rows of this step: one that is done first, and then the latest."""
        query = select(StepProgress).filter_by(**self._step).where(self._learner.owns(StepProgress))
        order = (StepProgress.done.desc(), StepProgress.updated_at.desc())
        return list(self.session.scalars(query.order_by(*order)))

    def visit(self) -> StepProgress:
        """Note that the learner is at this step. Returns the row to write to, made if new."""
        progress, key = self._progress(), self._here | self._step
        progress.step_id, progress.updated_at = self.task.step.id, now()
        earlier = self._rows()
        insert_new(self.session, StepProgress, user_id=self._user_id, **key)
        row = self.session.get_one(StepProgress, key)
        if earlier:
            row.draft, row.hints = earlier[0].draft, max(each.hints for each in earlier)
        row.updated_at = now()
        return row

    def _progress(self) -> Progress:
        """The lesson's row to write to, made if new, and locked."""
        ensure_user(self.session, self._user_id)
        new = {"user_id": self._user_id, "step_id": self.task.step.id}
        insert_new(self.session, Progress, **self._here, **new)
        return self.session.get_one(Progress, self._here, with_for_update=True)

    def is_done(self) -> bool:
        return any(row.done for row in self._rows())

    def save(self, draft: Any, read: bool) -> None:
        """Keep a half-made answer. With `read`, a step that takes no answer is done."""
        row = self.visit()
        row.draft = draft
        if read and not self.task.graded:
            self.finish(row)
            if isinstance(self.task, TextTask):
                card_memory().met(self.task.step.cards)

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
        self._attempt_now(answer=given, right=verdict.right, card=card, taken_for=taken_for)
        return shown

    def open_table(self) -> str:
        """Open a new table for this play step, in place of any earlier one. Returns its id."""
        self._record_games()
        ensure_user(self.session, self._user_id)
        table_id = open_game(self.session, self._user_id, self.task, self.edition.url)
        here = self.visit()
        for row in self._rows():
            if row.user_id == self._user_id:
                row.table_id = table_id if row is here else None
        return table_id

    def _record_games(self) -> None:
        if isinstance(self.task, PlayTask):
            for row in self._rows():
                self.record_game(row)

    def record_game(self, row: StepProgress) -> None:
        """Store the game at this row's table as an attempt, if its outcome is known by now."""
        table_id = row.table_id
        if table_id is None or not isinstance(self.task, PlayTask):
            return
        if (verdict := judge_table(self.session, self.task, table_id)) is None:
            return
        # Compare-and-swap: if two requests get here, only one clears the table and records it.
        at_table = update(StepProgress).filter_by(user_id=row.user_id, table_id=table_id)
        cleared = at_table.values(table_id=None).returning(StepProgress.step_key)
        if self.session.scalar(cleared) and not row.done:
            # Dated by its last move: this may run days later, when a teacher first looks.
            played_at = outcomes(self.session, [table_id])[table_id].last_move_at
            self._record_attempt(row, played_at, answer=table_id, right=verdict.right)

    def reveal(self) -> WorkedAnswer:
        """The worked answer. It ends the step, unless its game is yet to be played."""
        worked = worked_json(self.task)
        self._record_games()
        if not isinstance(self.task, PlayTask) or self._has_played_out():
            self._attempt_now(right=False, revealed=True)
        return worked

    def _has_played_out(self) -> bool:
        """Whether the learner played a game of this step to its end, with no bot standing in."""
        tables = select(Attempt.answer).filter_by(**self._step, revealed=False)
        ids = self.session.scalars(tables.where(self._learner.owns(Attempt))).all()
        games = outcomes(self.session, ids).values()
        return any(game.ended_at and not game.stood_in for game in games)

    def _attempt_now(self, **fields: Any) -> None:
        row = self.visit()
        rows = self._rows()
        if any(each.done for each in rows):
            return
        if not any(each.attempt_id for each in rows):
            remember_first_answer(self.task, fields["right"], hinted=row.hints > 0)
        self._record_attempt(row, now(), **fields)

    def _record_attempt(self, row: StepProgress, at: datetime, **fields: Any) -> None:
        row.attempt_id = new_id()
        whose = {"user_id": row.user_id, "origin": row.origin}
        place = {"version": self.edition.version, "step_id": self.task.step.id, **self._step}
        self.session.add(
            Attempt(id=row.attempt_id, hints=row.hints, created_at=at, **whose, **place, **fields)
        )
        if not fields["right"]:
            row.second_try = row.second_try or new_second_try()
        if fields["right"] or fields.get("revealed"):
            self.finish(row, at)

    def finish(self, row: StepProgress, at: datetime | None = None) -> None:
        """Mark the step as done, and the lesson as finished if all its newest steps now are."""
        row.done = True
        done = select(StepProgress.step_key).filter_by(lesson_id=self.edition.id, done=True)
        keys = set(self.session.scalars(done.where(self._learner.owns(StepProgress))))
        newest = self.newest()
        if set(newest.keys.values()) <= keys and not (lesson := self._progress()).finished_at:
            lesson.finished_at, lesson.finished_version = at or now(), newest.version

    def newest(self) -> Edition:
        """The lesson as it is now published, which may be later than the version being taken."""
        return load(self.session, self.edition.id) or self.edition


def record_finished_games(
    session: Session, editions: Mapping[str, Edition], user_ids: Collection[str]
) -> None:
    """Store play steps' decided games as attempts, for learners who never reopened the step."""
    record_games_where(session, editions, StepProgress.user_id.in_(user_ids))


def record_games_where(
    session: Session, editions: Mapping[str, Edition], whose: ColumnElement[bool]
) -> None:
    playing = select(StepProgress).where(
        whose, StepProgress.lesson_id.in_(editions), StepProgress.table_id.is_not(None)
    )
    for row in session.scalars(playing).all():
        edition = editions[row.lesson_id]
        for step_id, key in edition.keys.items():
            if key == row.step_key and (task := edition.task(step_id)):
                LearnerStep(session, row.user_id, edition, task).record_game(row)


def open_tables(session: Session, user_id: str) -> list[str]:
    """The ids of the tables at which the person at this user's device has a play step under way."""
    own = select(StepProgress.table_id).where(learner_at(session, user_id).owns(StepProgress))
    return list(filter(None, session.scalars(own.distinct())))


def classmates_tables(session: Session, user_id: str) -> list[str]:
    """The ids of the tables at which others played play steps on this user's device."""
    learner = learner_at(session, user_id)
    begun = select(StepProgress.table_id).filter_by(user_id=user_id)
    played = select(Attempt.answer).filter_by(user_id=user_id)
    found = (
        *session.scalars(begun.where(~learner.owns(StepProgress))),
        *session.scalars(played.where(~learner.owns(Attempt))),
    )
    # Other steps' answers come along, and name no table.
    return list({each for each in found if isinstance(each, str)})


def start_again(session: Session, user_id: str, edition: Edition) -> None:
    """Mark every step as not done. Attempts are kept, and a finished lesson stays finished."""
    own = learner_at(session, user_id).owns(StepProgress)
    record_games_where(session, {edition.id: edition}, own)
    bare = select(StepProgress.step_key).filter_by(lesson_id=edition.id, done=True, attempt_id=None)
    excused = excused_steps(edition, set(session.scalars(bare.where(own))))
    asked = StepProgress.step_key.not_in([edition.keys[step] for step in excused])
    session.execute(delete(StepProgress).filter_by(lesson_id=edition.id).where(own, asked))


def state_after_attempt(session: Session, task: AnyTask, attempt: Attempt) -> SavedStep:
    """A step as it stood after an attempt, with its reply in the reader's language."""
    hints = hints_html(task, attempt.hints)
    if attempt.revealed:
        return {"hints": hints, "worked": worked_json(task)}
    answer = attempt.answer if isinstance(task, PlayTask) else answer_now(session, task, attempt)
    if answer is None:
        return {"hints": hints, "worked": worked_json(task) if attempt.right else None}
    verdict = (
        judge_table(session, task, answer) if isinstance(task, PlayTask) else task.grade(answer)
    )
    # The stored mark is kept, even if a later version of the lesson or the coach disagrees.
    if verdict is None or verdict.right != attempt.right:
        verdict = Verdict(attempt.right, _MARKS[attempt.right])
    shown = verdict_json(task, verdict)
    return {"hints": hints, "answer": answer, "verdict": shown, "worked": shown.worked}


def excused_steps(edition: Edition, done_untried: Collection[str]) -> set[str]:
    """The ids of the steps that `excuse_steps` took out, given the keys done without an attempt.

    The placement check's stay, and so do those of somebody who was spared the whole lesson.
    """
    if edition.version == BUILT_IN_VERSION:
        return set()
    exercises = (s for s in edition.lesson.steps if not isinstance(s, TextStep | WalkStep))
    excused = {step.id for step in exercises if edition.keys[step.id] in done_untried}
    return excused if len(excused) < len(edition.keys) else set()


def excuse_steps(
    session: Session, user_id: str, origin: str, since: datetime, lesson_id: str, keys: list[str]
) -> None:
    """Mark steps of a new lesson as done, without an attempt, so that its page leaves them out."""
    whose = {"user_id": user_id, "origin": origin, "since": since, "lesson_id": lesson_id}
    session.add_all(StepProgress(**whose, step_key=key, done=True) for key in keys)
