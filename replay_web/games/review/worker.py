"""The process that makes reviews. Its server wakes it by writing to its stdin; see launcher.py."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from functools import partial
from typing import Final

from sqlalchemy import Engine

from recorder import coach
from recorder.game.state import State
from recorder.review import review_game
from replay_web.games.library import stored_record
from replay_web.games.review import queue
from replay_web.platform.settings import Settings
from replay_web.platform.storage.database import connect, new_session
from replay_web.platform.storage.faults import STORAGE_ERRORS, explain_storage_fault

#: A lower priority than the server's, but not so low that it is starved while it holds a lock.
_NICENESS: Final = 10
_PROGRESS_SECONDS: Final = 0.4
#: It exits when idle, to free its memory, but not before a dead worker's lease has run out.
_IDLE_SECONDS: Final = 3 * queue.LEASE.total_seconds()
_POLL_SECONDS: Final = 5

_log: Final = logging.getLogger(__name__)


def review_next(engine: Engine) -> bool:
    """Make the next review in the queue. False if there is none."""
    with new_session(engine) as session, session.begin():
        claim = queue.take(session)
    if claim is None:
        return False
    with new_session(engine) as session:
        try:
            record = stored_record(session, claim.game_id)
            session.rollback()
            if record:
                queue.finish(
                    session,
                    claim,
                    review_game(record, track=partial(_report_progress, engine, claim)),
                )
        except STORAGE_ERRORS:
            raise
        except Exception:
            _log.exception("The review of game %s failed.", claim.game_id)
            session.rollback()
            queue.fail(session, claim)
        session.commit()
    return True


def _report_progress(engine: Engine, claim: queue.Claim, tables: list[State]) -> Iterator[State]:
    reported_at = time.monotonic()
    for done, table in enumerate(tables):
        if time.monotonic() - reported_at > _PROGRESS_SECONDS:
            with new_session(engine) as session, session.begin():
                queue.advance(session, claim, done / len(tables))
            reported_at = time.monotonic()
        yield table


def _listen(woken: threading.Event, orphaned: threading.Event) -> None:
    """Any byte on stdin sets `woken`. Its end means that the server is gone."""
    # Unbuffered, as a thread that holds the buffer's lock would stop the interpreter's exit.
    while os.read(sys.stdin.fileno(), 4096):
        woken.set()
    orphaned.set()
    woken.set()


def main() -> None:
    # Ctrl-C is for the server, whose exit then closes this process's input.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    woken, orphaned = threading.Event(), threading.Event()
    threading.Thread(target=_listen, args=(woken, orphaned), daemon=True).start()
    engine = connect(Settings.from_environment())
    # Before any review is taken: a first run compiles for longer than a lease lasts.
    coach.warm_up()
    busy_at = time.monotonic()
    try:
        while not orphaned.is_set() and time.monotonic() - busy_at < _IDLE_SECONDS:
            woken.clear()
            if review_next(engine) or woken.wait(_POLL_SECONDS):
                busy_at = time.monotonic()
    except STORAGE_ERRORS as error:
        _log.error("%s", explain_storage_fault(error))
    finally:
        engine.dispose()


if __name__ == "__main__":
    main()
