"""The files that a command is given, and those that it writes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from replay_web.cli.terminal import explain_os_error
from schemas.errors import UnreadableError
from schemas.messages import Message
from schemas.reading import check_size


def find_files(paths: Iterable[Path], suffixes: tuple[str, ...] = (".json",)) -> Iterator[Path]:
    """Each path, with a folder replaced by the files in it that have one of these suffixes.

    A folder with no such file is yielded as it is, so that `read_file` reports it.
    """
    for path in paths:
        inside = path.rglob("*") if path.is_dir() else ()
        found = [
            file
            for file in inside
            # macOS leaves a "._" twin beside each file on a USB stick.
            if file.suffix.lower() in suffixes
            and not file.name.startswith(".")
            and not file.is_dir()
        ]
        yield from sorted(found) or [path]


def read_file(path: Path, most_bytes: int) -> bytes:
    if path.is_dir():
        raise UnreadableError(Message("This folder has no .json file."))
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise UnreadableError(explain_os_error(error, with_place=False)) from None
    check_size(len(data), most_bytes)
    return data


def write_file(path: Path, text: str) -> None:
    """Write atomically, so that a full disk never leaves half a file."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(text.encode())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
