"""Compiling kernels with numba, and keeping the machine code between runs."""

from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit

_Function = TypeVar("_Function", bound=Callable[..., Any])
_SOLVER = Path(__file__).parent

#: Makes a constant or a boolean a plain integer, so that numba compiles a kernel only once.
whole = cast(Callable[[Any], int], np.int64)


def kernel(function: _Function) -> _Function:
    """Compile at the first call, without the GIL, and cache wherever numba can write."""
    # numba watches only a kernel's own file, and would keep stale copies of what it calls.
    function.__qualname__ += f"_{_digest(Path(function.__code__.co_filename))}"
    try:
        return cast(_Function, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # Neither the package's folder nor the user's cache is writable.
        return cast(_Function, njit(nogil=True, error_model="numpy")(function))


@cache
def _digest(source: Path) -> str:
    sources = [source, *sorted(_SOLVER.glob("*.py"))]
    return sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]
