"""Restarting the tables' clocks after downtime, so that nobody times out because of the server.

While a clock runs, every server writes a heartbeat to the database. Downtime is a gap in it: no
server ran, its machine slept, or the database was away. A server or a worker that starts while
another is running finds no gap, and changes no clock.
"""

import time
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Thread
from typing import Final

from sqlalchemy import Engine, and_, bindparam, exists, select, update
from sqlalchemy.orm import Session

from replay_web.games.table.models import Heartbeat, Table
from replay_web.platform.serving import first_compile
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import app_engine, insert_new, new_session, run
from replay_web.platform.storage.faults import STORAGE_ERRORS

_BEAT_SECONDS: Final = 1
_MAX_GAP: Final = timedelta(seconds=5)
_CLOCK_RUNS: Final = and_(Table.timers, Table.wake_at.is_not(None))
_ANY_CLOCK_RUNS: Final = select(exists().where(_CLOCK_RUNS))
_LAST_BEAT: Final = select(Heartbeat.at)
_BEAT: Final = update(Heartbeat).values(at=bindparam("moment"))


def start_heartbeat() -> None:
    engine = app_engine()
    beat(engine)
    Thread(target=_keep_beating, args=(engine,), name="table-clocks", daemon=True).start()


def _keep_beating(engine: Engine) -> None:
    # Nobody can play until then, so that is downtime too.
    first_compile.solver_ready.wait()
    while True:
        with suppress(*STORAGE_ERRORS):
            beat(engine)
        time.sleep(_BEAT_SECONDS)


def beat(engine: Engine) -> None:
    """Note that a server is up, and restart the clocks if none has been."""
    with new_session(engine) as session, session.begin():
        last = _last_beat(session)
        if last and not run(session, _ANY_CLOCK_RUNS).scalar():
            return
        # Written first, since the wait for the database's lock may itself be the gap.
        if last is None:
            insert_new(session, Heartbeat, id=1, at=now())
        run(session, _BEAT, moment=now())
        moment = now()
        if last is None or moment - last > _MAX_GAP:
            run(session, _BEAT, moment=moment)
            _restart_clocks(session, moment)


def clocks_suspended(session: Session) -> bool:
    """Whether timeouts must wait, because the clocks are about to be restarted."""
    last = _last_beat(session)
    return last is not None and now() - last > _MAX_GAP


def _last_beat(session: Session) -> datetime | None:
    """By the wall clock, since a monotonic one stops while a laptop sleeps."""
    return run(session, _LAST_BEAT).scalar()


def _restart_clocks(session: Session, moment: datetime) -> None:
    # A clock that has only just begun has lost nothing: the gap was a time without games.
    running = update(Table).where(_CLOCK_RUNS, Table.asked_at < moment - _MAX_GAP)
    fresh = running.values(
        asked_at=moment, wake_at=moment, revision=Table.revision + 1, writes=Table.writes + 1
    )
    session.execute(fresh, execution_options={"synchronize_session": False})
