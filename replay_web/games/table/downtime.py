"""Restarting the tables' clocks after downtime, so that nobody times out because of the server.

Downtime is a restart of the server, a sleep of its machine, or a loss of the database.
"""

import time
from contextlib import suppress
from datetime import timedelta
from threading import Thread
from typing import Final

from flask import current_app
from sqlalchemy import Engine, event, exc, update
from sqlalchemy.engine import ExceptionContext

from replay_web.games.table.models import Table
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import new_session
from replay_web.platform.storage.faults import STORAGE_ERRORS

_TICK_SECONDS: Final = 1
_MAX_TICK_GAP: Final = timedelta(seconds=5)


class DowntimeMonitor:
    """A heartbeat thread. After a late tick or a database error, it restarts every clock."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # The wall clock, since a monotonic one stops while a laptop sleeps.
        self._ticked = now()
        # The time before this process started counts as downtime.
        self._failed = True
        event.listen(engine, "handle_error", self._on_database_error)

    @property
    def restart_pending(self) -> bool:
        """Whether there has been downtime since the clocks were last restarted."""
        return self._failed or now() - self._ticked > _MAX_TICK_GAP

    def tick(self) -> None:
        if self.restart_pending:
            _restart_clocks(self._engine)
        self._ticked, self._failed = now(), False

    def start(self) -> None:
        self.tick()
        Thread(target=self._run, name="table-clocks", daemon=True).start()

    def _run(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with suppress(*STORAGE_ERRORS):
                self.tick()

    def _on_database_error(self, context: ExceptionContext) -> None:
        if isinstance(context.sqlalchemy_exception, exc.OperationalError | exc.InterfaceError):
            self._failed = True


def clocks_suspended() -> bool:
    """Whether timeouts must wait, because the clocks are about to be restarted."""
    monitor: DowntimeMonitor | None = current_app.extensions.get("table_downtime")
    return monitor is not None and monitor.restart_pending


def _restart_clocks(engine: Engine) -> None:
    running = update(Table).where(Table.timers, Table.wake_at.is_not(None))
    moment = now()
    fresh = running.values(
        asked_at=moment, wake_at=moment, revision=Table.revision + 1, writes=Table.writes + 1
    )
    with new_session(engine) as session, session.begin():
        session.execute(fresh, execution_options={"synchronize_session": False})
