"""`huapai backup` and `huapai restore`."""

from collections.abc import Iterable
from pathlib import Path

import click
from sqlalchemy import Table

import replay_web.app  # noqa: F401 - Defines every feature's tables.
from replay_web.cli.options import data_option
from replay_web.cli.storage import opened_database
from replay_web.cli.terminal import progress, say
from replay_web.cli.usage import Command
from replay_web.platform.settings import Settings
from replay_web.platform.storage import backups
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import DATABASE_FILE
from schemas.errors import HuapaiError
from schemas.messages import Message

_file_argument = click.argument("file", type=click.Path(path_type=Path))


@click.command(cls=Command)
@data_option
@_file_argument
def backup(file: Path, data: Path | None) -> None:
    settings = Settings.from_environment(data)
    if not settings.database_url and not (settings.data / DATABASE_FILE).exists():
        raise HuapaiError(
            Message("{place} holds no data. Name the folder with --data.", place=settings.data)
        )
    path = file / _timestamped_name("huapai") if file.is_dir() else file
    if path.exists():
        raise HuapaiError(Message("{place} exists already. Choose another name.", place=path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with opened_database(data) as engine:
        backups.save(engine, path, _with_progress)
    print(say(Message("Everything is saved in {place}.", place=path)))


@click.command(cls=Command)
@data_option
@_file_argument
def restore(file: Path, data: Path | None) -> None:
    with backups.opened(file) as saved, opened_database(data) as engine:
        before = Settings.from_environment(data).data / _timestamped_name("before-restore")
        before.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        backups.load(saved, engine, _with_progress, keep_in=before)
    print(say(Message("The backup is restored. What it replaced is in {place}.", place=before)))


def _timestamped_name(stem: str) -> str:
    # To the microsecond, so that a second restore never overwrites what the first one saved.
    return f"{stem}-{now().astimezone():%Y%m%d-%H%M%S-%f}.backup"


def _with_progress(tables: list[Table]) -> Iterable[Table]:
    return progress(tables, Message("Copying"), len(tables))
