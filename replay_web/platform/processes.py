"""A server's child processes: how they are started, and what they do before anything else."""

import ctypes
import multiprocessing
import os
import signal
import sys
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from threading import Thread
from typing import Final, Literal

#: Spawned on every system: a fork would copy the parent's threads and database connections.
PROCESSES: Final = multiprocessing.get_context("spawn")

_WINDOWS_THIS_PROCESS: Final = -1
#: The niceness, and Windows's priority class.
_PRIORITIES: Final = {"low": (10, 0x4000), "lowest": (19, 0x40)}


def count_cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_child(process: BaseProcess) -> None:
    """Start it with Ctrl-C blocked, for the seconds of importing before `exit_with_parent`."""
    if sys.platform == "win32":
        process.start()
        return
    resource_tracker.ensure_running()  # Its own start would unblock the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def take_priority(priority: Literal["low", "lowest"]) -> None:
    """Call it before starting any thread: on Linux, each thread has a priority of its own."""
    niceness, priority_class = _PRIORITIES[priority]
    if sys.platform == "win32":
        this = ctypes.c_void_p(_WINDOWS_THIS_PROCESS)
        ctypes.windll.kernel32.SetPriorityClass(this, priority_class)
    else:
        os.nice(niceness)


def exit_with_parent() -> None:
    """Exit as soon as the parent is gone, however it ended. Ctrl-C is left to the parent.

    This waits on the parent's sentinel and not on standard input, since on Windows a thread that
    is reading standard input makes the import of numpy hang.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_await_parent, name="parent-watch", daemon=True).start()


def _await_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
