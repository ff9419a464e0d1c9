"""Running the background jobs of an app that has no server, and so no worker processes."""

import threading
from contextlib import contextmanager

from replay_web.app import JOB_KINDS
from replay_web.platform.jobs.worker import Worker
from replay_web.platform.storage.database import connect


def work(app):
    """Run every job that is waiting, here and now. Returns how many turns that took."""
    return sum(iter(Worker(app.extensions["database"], JOB_KINDS).run_next, False))


@contextmanager
def working(app):
    """Run jobs in a thread, as they come. No job gets a turn while the lock it gives is held."""
    engine = connect(app.config["SETTINGS"])
    worker, pause, stopping = Worker(engine, JOB_KINDS), threading.Lock(), threading.Event()

    def run():
        while not stopping.wait(0.1):
            with pause:
                worker.run_next()

    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield pause
    finally:
        stopping.set()
        thread.join()
        engine.dispose()
