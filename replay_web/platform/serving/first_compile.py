"""The solver's first run, when numba takes many seconds to compile it.

One process compiles it, into numba's cache. Meanwhile a request that needs it is rolled back and
waits in the front process, where it holds no thread or database connection.
"""

import threading
from typing import Final, Literal

from flask import g, has_request_context, request
from sqlalchemy import event
from sqlalchemy.orm import Session

from recorder import coach
from replay_web.platform.http.requests import is_write
from replay_web.platform.storage.database import has_uncommitted_writes

SolverState = Literal["unknown", "compiling", "ready"]
#: The key of the WSGI environ under which the front gives the `SolverState`.
SOLVER_STATE: Final = "huapai.solver"

#: In the front process, set once the solver can be loaded without compiling it.
solver_ready: Final = threading.Event()

_this_thread: Final = threading.local()


class NotCompiled(BaseException):
    """Not an Exception, so that it passes through every handler of the app."""


def is_compiling() -> bool:
    """Whether this request was made while the solver is being compiled."""
    return request.environ.get(SOLVER_STATE) == "compiling"


def refuse_to_compile() -> None:
    """From now on, raise NotCompiled in a request that would have to compile the solver."""
    from recorder.solver.compiling import before_compiling  # numba is slow to import.

    before_compiling(_refuse)
    event.listen(Session, "before_commit", _note_commit)


def load_solver() -> bool:
    """Load the solver from the cache. False if it is not there."""
    _this_thread.only_loading = True
    try:
        coach.warm_up()
    except NotCompiled:
        return False
    finally:
        _this_thread.only_loading = False
    return True


def _is_before_ready() -> bool:
    return has_request_context() and request.environ.get(SOLVER_STATE, "ready") != "ready"


def _note_commit(session: Session) -> None:
    if _is_before_ready() and is_write() and has_uncommitted_writes(session):
        g.has_committed = True


def _refuse() -> None:
    if getattr(_this_thread, "only_loading", False):
        raise NotCompiled
    # A write that has already committed cannot be sent again, so it compiles for itself.
    if _is_before_ready() and "has_committed" not in g:
        raise NotCompiled
