"""The thread that starts a server's worker processes when there are jobs for them."""

import atexit
import logging
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event, Thread
from typing import Final

from sqlalchemy import Engine

from replay_web.platform.jobs import process, queue
from replay_web.platform.jobs.kinds import JobKind
from replay_web.platform.processes import PROCESSES, count_cores, start_child
from replay_web.platform.settings import Settings
from replay_web.platform.storage.columns import new_id
from replay_web.platform.storage.database import new_session
from replay_web.platform.storage.faults import STORAGE_ERRORS, explain_storage_fault

_POLL_SECONDS: Final = 0.5
#: The wait after a worker has crashed or the database has failed, so that neither is a busy loop.
_PAUSE_SECONDS: Final = 3

_log: Final = logging.getLogger(__name__)


class _WorkerProcess:
    def __init__(self, settings_and_kinds: bytes) -> None:
        self.name = new_id()
        theirs, self._solver_news = PROCESSES.Pipe(duplex=False)
        self._knows_of_solver = False
        self.process = PROCESSES.Process(
            target=process.main,
            args=(self.name, settings_and_kinds, theirs),
            name="huapai-jobs",
            daemon=True,
        )
        with theirs:
            start_child(self.process)

    def allow_solver(self) -> None:
        if not self._knows_of_solver:
            self._knows_of_solver = True
            with suppress(OSError):  # It has just exited.
                self._solver_news.send_bytes(b"ready")

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self._solver_news.close()


class Supervisor:
    """One to a server. It keeps a worker for each pending job, up to one fewer than the cores.

    Jobs that need the solver wait until `solver_ready`, which is asked twice a second.
    """

    def __init__(
        self,
        settings: Settings,
        engine: Engine,
        kinds: Sequence[JobKind],
        solver_ready: Callable[[], bool] = lambda: True,
        most_workers: int | None = None,
    ) -> None:
        self._engine, self._kinds, self._solver_ready = engine, kinds, solver_ready
        self._settings_and_kinds = pickle.dumps((settings, kinds))
        self._most_workers = most_workers or max(1, count_cores() - 1)
        self._workers: list[_WorkerProcess] = []
        self._stopping = Event()
        self._thread = Thread(target=self._watch, name="job-supervisor", daemon=True)

    def start(self) -> None:
        self._thread.start()
        atexit.register(self.stop)

    def stop(self) -> None:
        """End the workers and put their jobs back in the queue. It also runs at exit."""
        atexit.unregister(self.stop)
        self._stopping.set()
        self._thread.join()
        for worker in self._workers:
            worker.end()
        # If the database is gone too, the leases run out by themselves.
        with suppress(*STORAGE_ERRORS):
            for worker in self._workers:
                self._release(worker, crashed=False)
        self._workers.clear()

    def _watch(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            pause = _PAUSE_SECONDS
            try:
                if not self._reap():
                    self._staff()
                    pause = _POLL_SECONDS
            except STORAGE_ERRORS as error:
                _log.error("%s", explain_storage_fault(error))
            except Exception:
                _log.exception("The job queue could not be checked.")

    def _reap(self) -> bool:
        """Forget the workers that have exited. Returns whether any of them crashed."""
        ended = [each for each in self._workers if not each.process.is_alive()]
        for worker in ended:
            self._workers.remove(worker)
            worker.end()
            self._release(worker, crashed=True)
        return any(worker.process.exitcode for worker in ended)

    def _staff(self) -> None:
        has_solver = self._solver_ready()
        if len(self._workers) < self._most_workers:
            kinds = [kind.name for kind in self._kinds if has_solver or not kind.needs_solver]
            with new_session(self._engine) as session:
                wanted = queue.count_pending(session, kinds, self._most_workers)
            while len(self._workers) < wanted:
                self._workers.append(_WorkerProcess(self._settings_and_kinds))
        if has_solver:
            for worker in self._workers:
                worker.allow_solver()

    def _release(self, worker: _WorkerProcess, crashed: bool) -> None:
        with new_session(self._engine) as session, session.begin():
            queue.release(session, worker.name, crashed)
