"""A throwaway server for the benchmarks and the screenshots."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory


@contextmanager
def own_server() -> Iterator[str]:
    """The address of `huapai serve` on SQLite in an empty data folder."""
    # Without the developer's own settings, which may name a real database.
    env = {name: value for name, value in os.environ.items() if not name.startswith("HUAPAI_")}
    with TemporaryDirectory() as data:
        command = [sys.executable, "-m", "replay_web", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=env) as child:
            assert child.stdout
            try:
                yield child.stdout.readline().split()[-1]
            finally:
                child.terminate()
