"""How a feature declares itself. app.py lists every one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, NamedTuple, Protocol

from flask import Blueprint, current_app
from sqlalchemy import Connection, Select
from sqlalchemy.orm import Session

from replay_web.platform.jobs.kinds import JobKind
from schemas.messages import ROOT

PACKAGE_FOLDER: Final = ROOT / "replay_web"


class PhotographedDeck(Protocol):
    """Pictures that are shown in place of our drawn faces."""

    @property
    def url(self) -> str:
        """Where its pictures are served. It changes whenever one of them does."""

    @property
    def faces(self) -> set[str]:
        """The faces that it has a photograph of."""

    def photograph(self, face: str) -> bytes | None:
        """One face as WebP, at full width."""


class Timer(NamedTuple):
    """Work that falls due by itself, and is then done within a fifth of a second or so."""

    #: The keys of what is due now. It is asked five times a second, so it must use an index.
    due: Callable[[Connection], Iterable[str]]
    #: Does one key's work, in a worker process. Two servers may call it at once.
    run: Callable[[str], None]


@dataclass(frozen=True, eq=False)
class Feature:
    """One folder of routes, templates and scripts, and every way in which it joins the app."""

    #: Its package, such as "replay_web.games.library". Templates and assets go by the last part.
    package: str
    blueprints: Sequence[Blueprint]
    #: The slots of slots.py that it fills, each with its `templates/slots/NAME.html`.
    slots: Sequence[str] = ()
    #: The types of the JSON that its pages embed for their scripts, for the OpenAPI document.
    page_data: Sequence[type] = ()
    #: Runs once for a server, in its front process, before it serves.
    start: Callable[[], None] | None = None
    #: The kinds of background job that it queues.
    jobs: Sequence[JobKind] = ()
    #: Fills caches. It runs in each worker process, beside the first requests.
    warm_up: Callable[[], None] | None = None
    timer: Timer | None = None
    #: For a user's id, the name and text of each file that it adds to their export.
    export: Callable[[Session, str], Iterable[tuple[str, str]]] | None = None
    #: Runs before a guest's rows are given to an account, with the guest's id and the account's.
    before_merge: Callable[[Session, str, str], None] | None = None
    #: Runs before an account is deleted, with its id, for what no foreign key deletes with it.
    before_deletion: Callable[[Session, str], None] | None = None
    #: Chores that delete what is no longer needed: see clean_up.py. Several servers may run one at
    #: once, while requests are served, so it should work through `storage/batches.py`.
    clean_up: Sequence[Callable[[Session], None]] = ()
    #: The deck that the visitor has chosen, if any.
    chosen_deck: Callable[[], PhotographedDeck | None] | None = None
    #: The tables that classes give to the parameter `user_id`: the class's name, its `TableSetup`,
    #: when that was given, and when the user joined. It is read in one statement with their own.
    class_tables: Select[Any, Any, Any, Any] | None = None

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def folder(self) -> Path:
        return ROOT.joinpath(*self.package.split("."))


def features() -> tuple[Feature, ...]:
    """The running app's features."""
    listed: tuple[Feature, ...] = current_app.extensions["features"]
    return listed
