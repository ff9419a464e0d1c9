"""`--jobs`: the same work on several cores, with results in order."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def run_jobs(work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int) -> Iterator[Result]:
    jobs = min(jobs or os.cpu_count() or 1, len(tasks))
    if jobs <= 1:
        yield from map(work, tasks)
        return
    from multiprocessing import get_context  # Slow to import.

    # Ctrl-C is for the parent, which ends the pool; in a worker it would print a traceback.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(work, tasks, chunksize=max(1, min(32, len(tasks) // (8 * jobs))))
