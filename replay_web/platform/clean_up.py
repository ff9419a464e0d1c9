"""Running every feature's clean-up: when a server starts, and then about hourly."""

import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Final

from flask import Flask, current_app

from replay_web.platform.features import features
from replay_web.platform.storage.database import app_engine, new_session
from replay_web.platform.storage.faults import STORAGE_ERRORS, explain_storage_fault
from replay_web.platform.storage.shrinking import shrink

#: The wait varies, so that servers which were started together do not clean up together.
_WAIT_SECONDS: Final = (55 * 60, 65 * 60)


def start_cleaning_up(app: Flask) -> None:
    def run() -> None:
        while True:
            clean_up(app)
            time.sleep(random.uniform(*_WAIT_SECONDS))

    Thread(target=run, name="clean-up", daemon=True).start()


def clean_up(app: Flask) -> None:
    """Run each chore once, in the order of the features, and give the space back to the disk."""
    with app.app_context():
        for feature in features():
            for chore in feature.clean_up:
                with _logging_failure(), new_session(app_engine()) as session:
                    chore(session)
                    session.commit()
        with _logging_failure():
            shrink(app_engine())


@contextmanager
def _logging_failure() -> Iterator[None]:
    """A chore that fails stops no other, and is tried again next time."""
    try:
        yield
    except (*STORAGE_ERRORS, sqlite3.OperationalError) as error:
        current_app.logger.warning("Clean-up is put off. %s", explain_storage_fault(error))
    except Exception:
        current_app.logger.exception("Clean-up failed.")
