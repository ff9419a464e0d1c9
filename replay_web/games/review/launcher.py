"""Starting and waking a server process's one review worker."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Final

from flask import current_app

from replay_web.platform.settings import Settings
from schemas.messages import ROOT

_lock: Final = threading.Lock()


def wake_worker() -> None:
    """Make the worker check the queue, starting it if need be. Commit the new job first."""
    with _lock:
        worker = current_app.extensions.get("review_worker")
        if worker is None or worker.returncode is not None:
            current_app.extensions["review_worker"] = _start(current_app.config["SETTINGS"])
            return
        # It may be exiting just now; then the next request for the review starts another.
        with suppress(OSError, ValueError):
            worker.stdin.write(b".")


def _start(settings: Settings) -> "subprocess.Popen[bytes]":
    variables = {
        "HUAPAI_DATA": str(settings.data),
        "HUAPAI_DATABASE_URL": settings.database_url or "",
    }
    worker = subprocess.Popen(
        [sys.executable, "-m", "replay_web.games.review.worker"],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        cwd=ROOT,
        env=os.environ | variables,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    threading.Thread(target=_reap, args=(worker,), daemon=True).start()
    return worker


def _reap(worker: "subprocess.Popen[bytes]") -> None:
    with worker:
        worker.wait()
