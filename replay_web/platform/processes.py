"""What a server's child processes, started by `multiprocessing`, do before anything else."""

import ctypes
import multiprocessing
import os
import signal
import sys
from threading import Thread
from typing import Final

_WINDOWS_THIS_PROCESS: Final = -1
_WINDOWS_IDLE_PRIORITY: Final = 0x40


def take_lowest_priority() -> None:
    """Call it before starting any thread: on Linux, each thread has a priority of its own."""
    if sys.platform == "win32":
        this = ctypes.c_void_p(_WINDOWS_THIS_PROCESS)
        ctypes.windll.kernel32.SetPriorityClass(this, _WINDOWS_IDLE_PRIORITY)
    else:
        os.nice(19)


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
