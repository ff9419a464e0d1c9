"""How far one learner is in some lessons, and where they should go on."""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from replay_web.learn.lessons.editions import Edition
from replay_web.learn.lessons.learner import ALWAYS, learner_at
from replay_web.learn.lessons.models import Progress, StepProgress
from replay_web.learn.lessons.step_progress import excused_steps, record_games_where
from replay_web.learn.lessons.store import load, may_take
from schemas.messages import Message
from tutorials.course import course

#: How many of a learner's other lessons the course map lists.
_RECENT = 6


class ProgressSummary(NamedTuple):
    """How far one learner is in one lesson."""

    edition: Edition
    #: The ids of the steps that are done.
    done: list[str]
    #: The step to open: the one last worked on, or the next that is not done.
    step: str
    finished: bool
    #: None until the lesson is begun.
    updated_at: datetime | None
    #: In the course: the learner has shown that they know it, and may skip it.
    known: bool = False
    #: The ids of the steps that homework spares this learner. They are left out of `done`.
    excused: Collection[str] = ()

    @property
    def to_do(self) -> bool:
        return not (self.finished or self.known)

    @property
    def title(self) -> Message:
        return self.edition.lesson.title.message

    @property
    def total(self) -> int:
        return len(self.edition.keys) - len(self.excused)

    @property
    def url(self) -> str:
        return self.edition.url


def progress_in_lessons(
    session: Session, user_id: str, editions: Iterable[Edition]
) -> list[ProgressSummary]:
    """The progress, in each of these lessons, of the person who is at this user's device."""
    by_id = {edition.id: edition for edition in editions}
    if not by_id:
        return []
    learner = learner_at(session, user_id)
    record_games_where(session, by_id, learner.owns(StepProgress))
    begun = select(Progress).where(learner.owns(Progress), Progress.lesson_id.in_(by_id))
    rows = session.scalars(begun.order_by(Progress.updated_at)).all()
    progress = {row.lesson_id: row for row in rows}
    ended = {row.lesson_id for row in rows if row.finished_at}
    keys = select(StepProgress.lesson_id, StepProgress.step_key, StepProgress.attempt_id).where(
        learner.owns(StepProgress), StepProgress.done, StepProgress.lesson_id.in_(by_id)
    )
    done_rows = session.execute(keys).all()
    done_keys = {(lesson, key) for lesson, key, _ in done_rows}
    found = []
    for edition in by_id.values():
        row, ids = progress.get(edition.id), list(edition.keys)
        done = [step for step in ids if (edition.id, edition.keys[step]) in done_keys]
        last = ids.index(row.step_id) if row and done and row.step_id in ids else 0
        step = next((step for step in ids[last:] + ids if step not in done), ids[0])
        finished = edition.id in ended or done == ids
        bare = {key for lesson, key, attempt in done_rows if lesson == edition.id and not attempt}
        excused = excused_steps(edition, bare)
        done = [each for each in done if each not in excused]
        updated_at = row.updated_at if row else None
        found.append(ProgressSummary(edition, done, step, finished, updated_at, excused=excused))
    return found


def has_begun_any(session: Session, user_id: str) -> bool:
    begun = select(Progress.lesson_id).where(learner_at(session, user_id).owns(Progress))
    return session.scalar(begun.limit(1)) is not None


def next_up(lessons: list[ProgressSummary], since: datetime = ALWAYS) -> ProgressSummary | None:
    """The lesson last worked on after `since`, or the next that is to do. None if none is."""
    worked = {each.updated_at: at for at, each in enumerate(lessons)}
    times = {time: at for time, at in worked.items() if time and time > since}
    last = times[max(times)] if times else 0
    return next((each for each in lessons[last:] + lessons if each.to_do), None)


def recent_progress(session: Session, user_id: str) -> list[ProgressSummary]:
    """The lessons outside the course that were last worked on and still open, newest first."""
    begun = select(Progress.lesson_id).where(
        learner_at(session, user_id).owns(Progress), Progress.lesson_id.not_in(course())
    )
    recent = begun.group_by(Progress.lesson_id).order_by(func.max(Progress.updated_at).desc())
    ids = session.scalars(recent.limit(_RECENT)).all()
    editions = (load(session, name) for name in ids if may_take(session, name, user_id))
    return progress_in_lessons(session, user_id, filter(None, editions))
