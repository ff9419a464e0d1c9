"""Reading and saving the visitor's table.

A pupil may have two: their own, and their class's. The later one is in use, and neither is lost.
"""

from datetime import datetime
from functools import lru_cache
from typing import Any, Final, Literal, NamedTuple

from flask import g, has_request_context
from flask import session as cookie
from sqlalchemy import (
    Executable,
    Row,
    Text,
    bindparam,
    cast,
    delete,
    null,
    select,
    union_all,
    update,
)
from sqlalchemy.orm import Session

from replay_web.platform.features import Feature, features
from replay_web.platform.identity.models import User
from replay_web.platform.identity.visitor import me, stored_person, user_id, was_signed_out
from replay_web.platform.storage.columns import now
from replay_web.platform.storage.database import db, insert_new, run
from replay_web.ui.my_table.models import SavedTable
from replay_web.ui.my_table.setup import TableSetup
from schemas.match import MatchOptions
from schemas.messages import Message
from schemas.rules import Rules

Origin = Literal["default", "own", "class"]


class MyTable(NamedTuple):
    """The table that is in use, and the two that the visitor can choose between."""

    setup: TableSetup
    origin: Origin
    own: TableSetup | None = None
    of_class: TableSetup | None = None
    class_name: str | None = None

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def options(self) -> MatchOptions:
        return self.setup.options

    @property
    def people(self) -> int:
        return self.setup.size

    @property
    def title(self) -> Message:
        if self.origin == "class":
            return Message("The rules of your class, {name}", name=self.class_name)
        return Message("My table") if self.origin == "own" else Message("House rules")


_DEFAULT: Final = MyTable(TableSetup(), "default")
_LEFT_BEHIND: Final = "table_left_behind"


@lru_cache(maxsize=1)
def _tables(listed: tuple[Feature, ...]) -> Executable:
    """The classes' tables, and in the same shape the visitor's own, which has no name."""
    own = select(
        cast(null(), Text).label("name"),
        SavedTable.setup,
        SavedTable.chosen_at.label("given_at"),
        SavedTable.chosen_at.label("joined_at"),
    ).where(SavedTable.user_id == bindparam("user_id"), SavedTable.person == bindparam("person"))
    return union_all(own, *(f.class_tables for f in listed if f.class_tables is not None))


def my_table() -> MyTable:
    """It is read when a request first asks, and not at all for a visitor who has stored nothing."""
    if "my_table" not in g:
        person = stored_person()
        g.my_table = _DEFAULT if person is None else _read(user_id(), person)
    table: MyTable = g.my_table
    return table


def _read(user: str, person: str) -> MyTable:
    rows = run(db(), _tables(features()), user_id=user, person=person).all()
    saved = next((row for row in rows if row.name is None), None)
    own = TableSetup.model_validate(saved.setup) if saved else None
    given = max((row for row in rows if row.name is not None), key=_since, default=None)
    if given is None:
        return MyTable(own, "own", own) if own else _DEFAULT
    of_class = TableSetup.model_validate(given.setup)
    if own and saved and saved.given_at and saved.given_at > _since(given):
        return MyTable(own, "own", own, of_class, given.name)
    return MyTable(of_class, "class", own, of_class, given.name)


def _since(table: Row[Any, Any, Any, Any]) -> datetime:
    """When a pupil got a class's table."""
    since: datetime = max(table.given_at, table.joined_at)
    return since


def save_table(setup: TableSetup) -> None:
    """Make this the visitor's own table, and use it from now on."""
    user = me()
    key = {"user_id": user.id, "person": user.person}
    values = {"setup": setup.stored, "chosen_at": now()}
    if not insert_new(db(), SavedTable, **key, **values):
        db().execute(update(SavedTable).filter_by(**key).values(values))
    g.pop("my_table", None)


def save_if_first(setup: TableSetup) -> None:
    """Keep this for a visitor who has no table of their own. A class's still goes before it."""
    if was_signed_out():
        return
    user = me()
    insert_new(db(), SavedTable, user_id=user.id, person=user.person, setup=setup.stored)
    g.pop("my_table", None)


def follow_class() -> None:
    """Use the class's table, and keep the visitor's own for when they leave."""
    theirs = update(SavedTable).filter_by(user_id=user_id(), person=stored_person())
    db().execute(theirs.values(chosen_at=None))
    g.pop("my_table", None)


def keep_guests_table(session: Session, guest_id: str, account_id: str) -> None:
    """The table of whoever signs in goes to the account, which keeps its own if it has one."""
    guest, account = (session.get_one(User, each).person for each in (guest_id, account_id))
    brought, kept = (
        session.scalar(select(SavedTable.setup).filter_by(user_id=user, person=person))
        for user, person in ((guest_id, guest), (account_id, account))
    )
    if brought and kept and brought != kept and has_request_context():
        cookie[_LEFT_BEHIND] = brought
    theirs = SavedTable.user_id == guest_id
    if guest != account:
        # The first pupil at a device has the same `person` as an account, and is somebody else.
        session.execute(delete(SavedTable).where(theirs, SavedTable.person == account))
        session.execute(
            update(SavedTable).where(theirs, SavedTable.person == guest).values(person=account)
        )


def take_table_left_behind() -> TableSetup | None:
    """The table that the visitor had as a guest, if their account kept another. Told only once."""
    stored = cookie.pop(_LEFT_BEHIND, None)
    return TableSetup.model_validate(stored) if stored else None
