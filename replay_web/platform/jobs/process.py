"""Where a worker process begins. It imports the app only once its priority is lowered."""

import pickle
import sys
from multiprocessing.connection import Connection

from replay_web.platform.processes import exit_with_parent, take_priority


def main(name: str, settings_and_kinds: bytes, solver_news: Connection) -> None:
    """`solver_news` becomes readable once the solver is compiled."""
    take_priority("lowest")
    exit_with_parent()
    from replay_web.platform.jobs.worker import work_until_idle

    settings, kinds = pickle.loads(settings_and_kinds)
    sys.exit(0 if work_until_idle(settings, kinds, name, solver_news.poll) else 1)
