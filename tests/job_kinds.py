"""Kinds of job for a real worker process to run. A job's subject is a file to write to."""

import os
import sys
import time
from pathlib import Path

from replay_web.platform.jobs.kinds import JobKind


def _sign(turn):
    niceness = None if sys.platform == "win32" else os.nice(0)
    with Path(turn.subject).open("a") as file:
        file.write(f"{os.getpid()} {niceness}\n")
    return True


def _use_numpy(turn):
    import numpy  # noqa: F401

    return _sign(turn)


def _hang(turn):
    _sign(turn)
    time.sleep(300)


def _die(turn):
    _sign(turn)
    os._exit(9)


KINDS = (
    JobKind("sign", _sign),
    JobKind("solve", _sign, needs_solver=True),
    JobKind("numpy", _use_numpy),
    JobKind("hang", _hang),
    JobKind("die", _die),
)
