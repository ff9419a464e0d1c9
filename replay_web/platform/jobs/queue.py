"""The job queue, kept in the database so that any process of any server may add or take a job.

A worker holds a job by a lease, which it renews each time that it reports progress.
Nothing here commits.
"""

from collections.abc import Collection
from datetime import timedelta
from functools import cache
from typing import Any, Final, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    and_,
    bindparam,
    delete,
    literal,
    or_,
    select,
    update,
)
from sqlalchemy.orm import Session

from replay_web.platform.jobs.models import Job
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import insert_new, run

#: A worker that is silent for this long is taken for dead, and another takes its job.
LEASE: Final = timedelta(seconds=20)
#: A job that this many workers have died on is probably the cause, and is marked as failed.
MOST_ATTEMPTS: Final = 4
PENDING: Final = ("waiting", "running")
_KEEP_FAILED_FOR: Final = timedelta(days=7)
_UNSYNCHRONISED: Final = {"synchronize_session": False}
_PROGRESS: Final = select(Job.subject, Job.stage, Job.progress).where(
    Job.kind == bindparam("kind"),
    Job.subject.in_(bindparam("subjects", expanding=True)),
    or_(*(Job.stage == stage for stage in PENDING)),
)
_PROGRESS_STEPS: Final = 10


class LeaseLostError(Exception):
    """Another worker has taken the job over, or it was cancelled. Roll back, and leave it."""


class Claim(NamedTuple):
    """A worker's hold on a job. It is valid while the row names that worker as its holder."""

    kind: str
    subject: str
    holder: str
    #: 1, unless earlier workers have died on it.
    attempt: int


def enqueue(session: Session, kind: str, subject: str, urgent: bool = True) -> None:
    """Ask for a job, unless it is on its way. It starts once the session is committed."""
    fresh = {"stage": "waiting", "urgent": urgent, "touched_at": now()}
    fresh |= {"holder": None, "attempts": 0, "progress": 0.0}
    if insert_new(session, Job, kind=kind, subject=subject, **fresh):
        return
    this = update(Job).filter_by(kind=kind, subject=subject)
    session.execute(this.filter_by(stage="failed").values(fresh))
    if urgent:
        session.execute(this.filter_by(stage="waiting").values(urgent=True))


# Pages poll with it.
_JOBS = (
    select(Job)
    .where(Job.kind == bindparam("kind"), Job.subject.in_(bindparam("subjects", expanding=True)))
    .execution_options(populate_existing=True)
)


def find_jobs(session: Session, kind: str, subjects: Collection[str]) -> dict[str, Job]:
    """The unfinished jobs, by subject. Read them before their results, or one may be missed."""
    jobs = session.scalars(_JOBS, {"kind": kind, "subjects": list(subjects)})
    return {job.subject: job for job in jobs}


def job_versions(connection: Connection, kind: str, subjects: Collection[str]) -> dict[str, int]:
    """For streams, by subject: 0 with no job on its way, 1 while it waits, then more as it runs."""
    rows = connection.execute(_PROGRESS, {"kind": kind, "subjects": list(subjects)})
    return dict.fromkeys(subjects, 0) | {
        subject: 1 if stage == "waiting" else 2 + int(progress * _PROGRESS_STEPS)
        for subject, stage, progress in rows
    }


def count_pending(session: Session, kinds: Collection[str], most: int) -> int:
    """How many jobs are waiting or running, counting no further than `most`."""
    return len(run(session, _pending_jobs(tuple(kinds), most)).all())


@cache
def _pending_jobs(kinds: tuple[str, ...], most: int) -> Executable:
    """Built once, with no list to expand at each run, since every server asks twice a second."""
    wanted = Job.stage.in_([*map(literal, PENDING)]), Job.kind.in_([*map(literal, kinds)])
    return select(Job.kind).where(*wanted).limit(most)


def take(session: Session, kind: str, holder: str) -> Claim | None:
    """Claim the next job of a kind. It is a compare-and-set: of two racing workers, one wins."""
    abandoned = and_(Job.stage == "running", Job.touched_at < now() - LEASE)
    claimable = and_(Job.kind == kind, or_(Job.stage == "waiting", abandoned))
    first = select(Job.subject).where(claimable).order_by(Job.urgent.desc(), Job.touched_at)
    claimed = update(Job).where(claimable).returning(Job.attempts)
    claimed = claimed.values(
        stage="running", holder=holder, touched_at=now(), attempts=Job.attempts + 1
    )
    while (subject := session.scalar(first.limit(1))) is not None:
        this = claimed.where(Job.subject == subject)
        if attempt := session.scalar(this, execution_options=_UNSYNCHRONISED):
            return Claim(kind, subject, holder, attempt)
    return None


def renew(session: Session, claim: Claim, **values: Any) -> None:
    """Renew the lease, and set any other columns."""
    changed = update(Job).where(_held(claim)).values(touched_at=now(), **values)
    if session.scalar(changed.returning(Job.kind), execution_options=_UNSYNCHRONISED) is None:
        raise LeaseLostError


def requeue(session: Session, claim: Claim) -> None:
    """Send a job that is partly done to the back of the queue."""
    renew(session, claim, stage="waiting", holder=None, attempts=0)


def finish(session: Session, claim: Claim) -> None:
    removed = delete(Job).where(_held(claim)).returning(Job.kind)
    if session.scalar(removed, execution_options=_UNSYNCHRONISED) is None:
        raise LeaseLostError


def fail(session: Session, claim: Claim) -> None:
    renew(session, claim, stage="failed", holder=None)
    long_ago = now() - _KEEP_FAILED_FOR
    session.execute(delete(Job).where(Job.stage == "failed", Job.touched_at < long_ago))


def release(session: Session, holder: str, crashed: bool) -> None:
    """Free the job of a worker that has ended, so that it need not wait for its lease to run out.

    The attempt counts against the job only if the worker crashed.
    """
    held = (Job.stage == "running", Job.holder == holder)
    if session.scalar(select(Job.kind).where(*held)):
        attempts = Job.attempts if crashed else Job.attempts - 1
        freed = update(Job).where(*held).values(stage="waiting", holder=None, attempts=attempts)
        session.execute(freed)


def _held(claim: Claim) -> ColumnElement[bool]:
    return and_(Job.kind == claim.kind, Job.subject == claim.subject, Job.holder == claim.holder)
