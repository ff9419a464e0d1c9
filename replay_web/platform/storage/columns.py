"""The base of every model, and column types that act the same on SQLite and PostgreSQL."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Any, Final

from sqlalchemy import JSON, DateTime, Dialect, ForeignKey, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, mapped_column

# No 0, 1, l or o, which are misread; 14 of these are 70 bits, so an id cannot be guessed.
_ID_LETTERS = "23456789abcdefghijkmnpqrstuvwxyz"

#: The `info` of a column that is left out when users export their data.
NOT_EXPORTED: Final = {"exported": False}


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(14))


def now() -> datetime:
    return datetime.now(UTC)


class CleanText(TypeDecorator[str]):
    """Text without NUL or half a surrogate pair, which PostgreSQL refuses."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        return value.replace("\0", "\ufffd").encode(errors="replace").decode()


class UtcTime(TypeDecorator[datetime]):
    """A time that comes back in UTC, although SQLite keeps no zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        str: CleanText,
        datetime: UtcTime,
        dict[str, Any]: JSON,
        list[Any]: JSON,
    }


Id = Annotated[str, mapped_column(primary_key=True, default=new_id)]
Created = Annotated[datetime, mapped_column(default=now)]
#: Whose a row is. Exporting, merging and deleting an account follow every such column.
UserId = Annotated[str, mapped_column(ForeignKey("users.id", ondelete="CASCADE"), index=True)]
