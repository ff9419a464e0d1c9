"""The exercises that a learner missed in a lesson, and how their second tries stand.

A second try is no attempt, so it changes no mark. It is kept in its step's row of progress.
"""

from secrets import randbelow
from typing import Any, Final, Literal, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from replay_web.learn.lessons.editions import Edition
from replay_web.learn.lessons.learner import learner_at
from replay_web.learn.lessons.models import StepProgress
from schemas.lesson_steps import PlayStep, Step, TextStep, WalkStep

#: first: right at the first try. again: right when it was asked again. missed: neither, so far.
Outcome = Literal["first", "again", "missed"]

_SEEDS: Final = 10**9


class Result(NamedTuple):
    #: None for a step that is only read, or not done.
    outcome: Outcome | None
    #: The seed of its second try, while that waits to be done.
    again: int | None = None


def new_second_try() -> dict[str, Any]:
    """Its seed sets its question, and tells it from any earlier one that a page still shows."""
    return {"seed": randbelow(_SEEDS)}


def missed_rows(session: Session, user_id: str, lesson_id: str) -> dict[str, StepProgress]:
    """By step key, the row that holds the second try. Of several devices', always the same one."""
    query = select(StepProgress).filter_by(lesson_id=lesson_id)
    own = query.where(learner_at(session, user_id).owns(StepProgress))
    missed = own.where(StepProgress.second_try.is_not(None))
    rows = session.scalars(missed.order_by(StepProgress.since, StepProgress.origin))
    return {row.step_key: row for row in rows}


def results(session: Session, user_id: str, edition: Edition, done: list[str]) -> dict[str, Result]:
    """By step id. `done` holds the ids of the steps that are done."""
    rows = missed_rows(session, user_id, edition.id) if done else {}
    return {
        step.id: _result(step, rows.get(edition.keys[step.id])) if step.id in done else Result(None)
        for step in edition.lesson.steps
    }


def _result(step: Step, row: StepProgress | None) -> Result:
    if isinstance(step, TextStep | WalkStep):
        return Result(None)
    if row is None or row.second_try is None:
        return Result("first")
    state = row.second_try
    # A game is played until its goal is reached or given up, so it is not asked again.
    waits = not (isinstance(step, PlayStep) or state.get("done"))
    return Result("again" if state.get("right") else "missed", state["seed"] if waits else None)


def ask_once_more(session: Session, user_id: str, edition: Edition) -> None:
    """Set a new second try for each exercise that was missed in its last one too."""
    for row in missed_rows(session, user_id, edition.id).values():
        if row.second_try and row.second_try.get("done") and not row.second_try.get("right"):
            row.second_try = new_second_try()
