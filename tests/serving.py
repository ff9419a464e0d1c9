"""A throwaway server for the benchmarks and the screenshots."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple


class Started(NamedTuple):
    url: str
    pid: int


@contextmanager
def own_server(python: Path | None = None) -> Iterator[Started]:
    """`huapai serve` on SQLite in an empty data folder: this checkout's, or what `python` has."""
    # Without the developer's own settings, which may name a real database.
    env = {name: value for name, value in os.environ.items() if not name.startswith("HUAPAI_")}
    interpreter = [str(python), "-I"] if python else [sys.executable]
    with TemporaryDirectory() as data:
        command = [*interpreter, "-m", "replay_web", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env) as child:
            assert child.stdout
            try:
                yield Started(child.stdout.readline().split()[-1], child.pid)
            finally:
                child.terminate()
