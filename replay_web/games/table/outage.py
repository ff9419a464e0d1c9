"""Nobody is timed out while the server is down, asleep or cut off from its database."""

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
_GAP: Final = timedelta(seconds=5)


class Watch:
    """Notices an outage, by a gap in its ticks or a failed statement, and restarts the clocks."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # The wall clock, since a monotonic one stops while a laptop sleeps.
        self._ticked = now()
        # Starting up is the end of an outage.
        self._failed = True
        event.listen(engine, "handle_error", self._hear)

    @property
    def outage(self) -> bool:
        """Whether there has been one that the clocks have not yet been restarted for."""
        return self._failed or now() - self._ticked > _GAP

    def tick(self) -> None:
        if self.outage:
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

    def _hear(self, context: ExceptionContext) -> None:
        if isinstance(context.sqlalchemy_exception, exc.OperationalError | exc.InterfaceError):
            self._failed = True


def in_outage() -> bool:
    watch: Watch | None = current_app.extensions.get("table_watch")
    return watch is not None and watch.outage


def _restart_clocks(engine: Engine) -> None:
    running = update(Table).where(Table.timers, Table.wake_at.is_not(None))
    moment = now()
    fresh = running.values(
        asked_at=moment, wake_at=moment, revision=Table.revision + 1, writes=Table.writes + 1
    )
    with new_session(engine) as session, session.begin():
        session.execute(fresh, execution_options={"synchronize_session": False})
