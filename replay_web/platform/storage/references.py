"""Finding what refers to a row, by following foreign keys so that no table is forgotten."""

from typing import Any

from sqlalchemy import Column, ColumnElement, and_, exists

from replay_web.platform.storage.columns import Base


def references_to(model: type[Base]) -> list[Column[Any]]:
    """Every column that is a foreign key to the model's table."""
    return [
        key.parent
        for table in Base.metadata.sorted_tables
        for key in table.foreign_keys
        if key.column.table is model.__table__
    ]


def is_unreferenced(model: type[Base], but_by: type[Base] | None = None) -> ColumnElement[bool]:
    """Whether no row refers to this one, leaving aside the rows of `but_by`."""
    (key,) = model.__table__.primary_key
    ignored = but_by and but_by.__table__
    columns = [column for column in references_to(model) if column.table is not ignored]
    return and_(*(~exists().where(column == key) for column in columns))
