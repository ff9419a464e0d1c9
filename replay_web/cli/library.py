"""`huapai import` and `huapai export`: moving records between files and the library."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from replay_web.cli.files import write_file
from replay_web.cli.options import data_option, out_option, paths_argument
from replay_web.cli.storage import open_session
from replay_web.cli.terminal import explain_os_error, print_stderr, progress, say
from replay_web.cli.usage import Command, option
from replay_web.games.library import (
    NamedFile,
    exported_files,
    holds_records,
    import_files,
    unpacked,
)
from replay_web.platform.identity.models import HOST_ID, ensure_user
from schemas.errors import UnreadableError
from schemas.messages import Message


@click.command("import", cls=Command)
@data_option
@paths_argument
def import_(paths: tuple[Path, ...], data: Path | None) -> int:
    counts: Counter[str] = Counter()
    with open_session(data) as session:
        ensure_user(session, HOST_ID)
        session.commit()
        results = import_files(session, HOST_ID, _read_files(paths))
        for result in progress(results, Message("Importing"), _count_records(paths)):
            counts[result.status] += 1
            if result.fault:
                counts["broken"] += result.id is not None
                print_stderr(
                    Message("{place}: {problem}", place=result.file, problem=result.fault.message)
                )
    line = Message(
        "Added: {added}. Already in the library: {known}. Refused: {refused}.",
        **{status: counts[status] for status in ("added", "known", "refused")},
    )
    print(say(line))
    if counts["broken"]:
        print(say(Message("Kept read-only, as they break a rule: {n}.", n=counts["broken"])))
    return 1 if counts["refused"] or counts["broken"] else 0


def _walk(path: str) -> Iterator[tuple[str, OSError | None]]:
    """Each record file under `path`, or a path with the error that reading it gave.

    They come unsorted, since sorting would hold all of a folder's names in memory.
    """
    try:
        with os.scandir(path) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    yield from _walk(entry.path)
                elif holds_records(entry.name):
                    yield entry.path, None
    except NotADirectoryError:
        yield path, None
    except OSError as error:
        yield path, error


def _count_records(paths: Iterable[Path]) -> int | None:
    """How many record files there are, or None if a zip makes that unknown until it is opened."""
    kinds = Counter(name[-4:].lower() for path in paths for name, _ in _walk(str(path)))
    return None if kinds[".zip"] else kinds.total()


def _read_files(paths: Iterable[Path]) -> Iterator[NamedFile]:
    for path in paths:
        name = None
        for name, error in _walk(str(path)):
            try:
                if error:
                    raise error
                with Path(name).open("rb") as file:
                    yield from unpacked(name, file)
            except OSError as refusal:
                yield name, UnreadableError(explain_os_error(refusal, with_place=False))
        if name is None:
            yield str(path), UnreadableError(Message("This folder has no .json file."))


@click.command(cls=Command)
@data_option
@out_option
@option(
    "--all", "everyone", is_flag=True, about=Message("Every user's games, not only the host's.")
)
def export(data: Path | None, out: Path, everyone: bool) -> None:
    out.mkdir(parents=True, exist_ok=True)
    written = 0
    with open_session(data) as session:
        total, files = exported_files(session, None if everyone else HOST_ID)
        for name, text in progress(files, Message("Exporting"), total):
            write_file(out / name, text)
            written += 1
    print(say(Message("Records written to {out}: {n}.", out=out, n=written)))
