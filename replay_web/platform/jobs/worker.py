"""Taking jobs from the queue and running them."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import Final

from sqlalchemy import Engine, event
from sqlalchemy.orm import Session

from recorder import coach
from replay_web.platform.jobs import queue
from replay_web.platform.jobs.kinds import JobKind, Turn
from replay_web.platform.settings import Settings
from replay_web.platform.storage.columns import new_id
from replay_web.platform.storage.database import connect, new_session
from replay_web.platform.storage.faults import STORAGE_ERRORS, explain_storage_fault

POLL_SECONDS: Final = 0.2
#: A worker process exits after this long without a job, to free its memory.
_IDLE_SECONDS: Final = 60

_log: Final = logging.getLogger(__name__)


class Worker:
    """It serves the kinds of job round-robin, so that no kind can starve another."""

    def __init__(
        self,
        engine: Engine,
        kinds: Sequence[JobKind],
        name: str | None = None,
        solver_ready: Callable[[], bool] = lambda: True,
    ) -> None:
        self._engine, self._kinds = engine, list(kinds)
        self._name, self._solver_ready = name or new_id(), solver_ready

    def run_next(self) -> bool:
        """Give the next job one turn. False if there is none."""
        for kind in self._kinds:
            with new_session(self._engine) as session:
                if claim := self._take(session, kind):
                    self._kinds = [each for each in self._kinds if each is not kind] + [kind]
                    with suppress(queue.LeaseLostError):
                        _run(session, kind, claim)
                    return True
        return False

    def _take(self, session: Session, kind: JobKind) -> queue.Claim | None:
        if kind.needs_solver:
            if not (self._solver_ready() and queue.count_pending(session, [kind.name], 1)):
                return None
            # Before the job is taken, since loading the solver may outlast a lease.
            session.rollback()
            _load_solver()
        claim = queue.take(session, kind.name, self._name)
        session.commit()
        return claim


_load_solver: Final = cache(coach.warm_up)


def _run(session: Session, kind: JobKind, claim: queue.Claim) -> None:
    if claim.attempt > queue.MOST_ATTEMPTS:
        _log.error("The job %s %s is given up: its workers keep dying.", kind.name, claim.subject)
        _fail(session, kind, claim)
        return
    try:
        done = kind.run(Turn(session, claim))
        (queue.finish if done else queue.requeue)(session, claim)
        session.commit()
    except (queue.LeaseLostError, *STORAGE_ERRORS):
        raise
    except Exception:
        session.rollback()
        _log.exception("The job %s %s failed.", kind.name, claim.subject)
        _fail(session, kind, claim)


def _fail(session: Session, kind: JobKind, claim: queue.Claim) -> None:
    queue.fail(session, claim)
    if kind.on_failure:
        kind.on_failure(session, claim.subject)
    session.commit()


def work_until_idle(
    settings: Settings, kinds: Sequence[JobKind], name: str, solver_ready: Callable[[], bool]
) -> bool:
    """The life of a worker process. False if the disk or the database failed."""
    engine = connect(settings)
    if engine.dialect.name == "sqlite":
        # No wait for the disk while the write lock is held. A power cut can then undo the last
        # commits, but it undoes the job's progress with them, so that work is simply done again.
        event.listen(engine, "connect", lambda raw, _: raw.execute("PRAGMA synchronous = NORMAL"))
    worker, busy_at = Worker(engine, kinds, name, solver_ready), time.monotonic()
    try:
        while time.monotonic() - busy_at < _IDLE_SECONDS:
            if worker.run_next():
                busy_at = time.monotonic()
            else:
                time.sleep(POLL_SECONDS)
    except STORAGE_ERRORS as error:
        _log.error("%s", explain_storage_fault(error))
        return False
    finally:
        engine.dispose()
    return True
