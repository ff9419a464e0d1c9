"""How a feature declares a kind of job, and what a running job is given."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from sqlalchemy.orm import Session

from replay_web.platform.jobs import queue

#: How long a job that can pause may keep its worker before the others get their turn.
TURN_SECONDS: Final = 2.0
_REPORT_SECONDS: Final = 0.4


class Turn:
    """One worker's time with one job.

    A worker has the lowest priority, and on SQLite every move waits while it holds the write lock.
    So compute everything first, and only then write.
    """

    def __init__(self, session: Session, claim: queue.Claim) -> None:
        self.session = session
        self.subject = claim.subject
        self._claim = claim
        self._began_at = self._reported_at = time.monotonic()

    @property
    def is_over(self) -> bool:
        """Whether a job that can carry on later should now return False."""
        return time.monotonic() - self._began_at > TURN_SECONDS

    def report(self, progress: float) -> None:
        """Say how far the job is, from 0 to 1, before any write. Call it often: it is cheap."""
        if time.monotonic() - self._reported_at > _REPORT_SECONDS:
            self._commit(progress=progress)

    def save(self) -> None:
        """Commit the work so far, unless another worker has taken the job over."""
        self._commit(attempts=1)

    def _commit(self, **values: float) -> None:
        queue.renew(self.session, self._claim, **values)
        self.session.commit()
        self._reported_at = time.monotonic()


@dataclass(frozen=True)
class JobKind:
    """It is pickled for the worker processes, so its functions must be module-level ones."""

    #: What `queue.enqueue` is given. It is stored, so it must not change.
    name: str
    #: Does the job and returns True, or does some of it and returns False to get another turn.
    #: It never commits: its last writes are committed with the job's new stage, or not at all.
    run: Callable[[Turn], bool]
    #: Such a job is held back until the solver has been compiled.
    needs_solver: bool = False
    #: Tidies up, given the subject, in the transaction that marks the job as failed.
    on_failure: Callable[[Session, str], None] | None = None
