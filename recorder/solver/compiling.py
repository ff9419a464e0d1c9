"""Compiling kernels with numba, and keeping the machine code between runs.

numba freezes the globals that a kernel reads into its cached code. So whatever comes from the rules
reaches a kernel as an argument (see `tables.py`), and never as a global.
"""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.core import event

from schemas.cards import FACES

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SOLVER = Path(__file__).parent

#: Makes a constant or a boolean a plain integer, so that numba compiles a kernel only once.
as_int = cast(Callable[[Any], int], np.int64)
#: Makes an index unsigned, which spares a hot loop numba's check for negative indexes.
as_index = cast(Callable[[Any], int], np.uint32)


def kernel(function: _Function) -> _Function:
    """Compile at the first call, without the GIL, and cache wherever numba can write."""
    # numba checks only a kernel's own file for changes, but inlines kernels from other files.
    # The name is part of the cache's key, so a digest in it makes any edit to the solver count.
    function.__qualname__ += f"_{_digest(Path(function.__code__.co_filename))}"
    try:
        return cast(_Function, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache is writable.
        return cast(_Function, njit(nogil=True, error_model="numpy")(function))


def before_compiling(callback: Callable[[], None]) -> None:
    """Call this whenever a kernel is not in the cache. It may raise, to keep it from compiling."""

    class Listener(event.Listener):
        def on_start(self, event: object) -> None:
            callback()

        def on_end(self, event: object) -> None:
            pass

    event.register("numba:compile", Listener())  # type: ignore[no-untyped-call]


@cache
def _digest(source: Path) -> str:
    """A hash of a kernel's file, of the solver's files, and of how the faces are numbered."""
    sources = [path.read_bytes() for path in (source, *sorted(_SOLVER.glob("*.py")))]
    return sha256(b"".join(sources) + "".join(FACES).encode()).hexdigest()[:8]
