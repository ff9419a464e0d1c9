"""Store attachments once, and count each user's storage"""

import base64
import hashlib
import re
import secrets
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

#: The line of a picture or a record in a lesson file.
_ENTRY = re.compile(r'^(    "[\w-]+": )(.*["}])(?=,?$)', re.MULTILINE)
_PICTURE = re.compile(r'"data:([\w/]+);base64,(.*)"')
_DEFERRED: dict[str, Any] = {"deferrable": True, "initially": "DEFERRED"}


def upgrade() -> None:
    _create_tables()
    _move_draft_files()
    _pack_versions()
    _count_storage()
    # Only now: PostgreSQL cannot alter a table while checks of its deferred keys are pending.
    for table in ("draft_files", "lesson_attachments"):
        with op.batch_alter_table(table) as batch_op:
            name = op.f(f"fk_{table}_attachment_id")
            batch_op.create_foreign_key(name, "attachments", ["attachment_id"], ["id"], **_DEFERRED)
        op.create_index(op.f(f"ix_{table}_attachment_id"), table, ["attachment_id"])


def _create_tables() -> None:
    op.create_table(
        "attachments",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("owner_id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        _part_of("attachments", "owner_id", "users"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_attachments")),
        sa.UniqueConstraint("owner_id", "digest", name=op.f("uq_attachments_owner_id_digest")),
    )
    op.create_index(op.f("ix_attachments_owner_id"), "attachments", ["owner_id"])
    op.create_table(
        "lesson_attachments",
        sa.Column("lesson_id", sa.Text(), nullable=False),
        sa.Column("attachment_id", sa.Text(), nullable=False),
        _part_of("lesson_attachments", "lesson_id", "lessons"),
        sa.PrimaryKeyConstraint("lesson_id", "attachment_id", name=op.f("pk_lesson_attachments")),
    )
    op.create_table(
        "storage_use",
        sa.Column("user_id", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        _part_of("storage_use", "user_id", "users"),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_storage_use")),
    )
    op.create_index(op.f("ix_storage_use_user_id"), "storage_use", ["user_id"])


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")


def _run(statement: str, **values: Any) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)


def _store(owner: str, content: bytes) -> str:
    """The id of the owner's one copy of this content."""
    key = {"owner": owner, "digest": hashlib.sha256(content).hexdigest()}
    stored = "SELECT id FROM attachments WHERE owner_id = :owner AND digest = :digest"
    if found := _run(stored, **key).scalar():
        return str(found)
    new = secrets.token_hex(9)
    adding = "INSERT INTO attachments VALUES (:id, :owner, :digest, :content)"
    _run(adding, id=new, content=content, **key)
    return new


def _move_draft_files() -> None:
    op.add_column("draft_files", sa.Column("attachment_id", sa.Text(), nullable=True))
    op.add_column("draft_files", sa.Column("created_at", sa.DateTime(), nullable=True))
    files = "SELECT owner_id, draft_id, key, mimetype FROM draft_files JOIN drafts ON id = draft_id"
    this = "WHERE draft_id = :draft AND key = :key AND mimetype = :mimetype"
    for owner, draft, key, mimetype in _run(files).all():
        file = {"draft": draft, "key": key, "mimetype": mimetype}
        content = _run(f"SELECT content FROM draft_files {this}", **file).scalar_one()
        _run(
            "UPDATE draft_files SET attachment_id = :id, content = :nothing, "
            f"created_at = CURRENT_TIMESTAMP {this}",
            id=_store(owner, content),
            nothing=b"",
            **file,
        )
    with op.batch_alter_table("draft_files") as batch_op:
        batch_op.alter_column("attachment_id", existing_type=sa.Text(), nullable=False)
        batch_op.alter_column("created_at", existing_type=sa.DateTime(), nullable=False)
        batch_op.drop_column("content")


def _pack_versions() -> None:
    op.add_column("lesson_versions", sa.Column("file_length", sa.Integer(), nullable=True))
    for lesson, owner, newest in _run("SELECT id, owner_id, version FROM lessons").all():
        used: set[str] = set()
        for number in range(1, newest + 1):
            used |= _pack_version(owner, lesson, number)
        for each in used:
            _run("INSERT INTO lesson_attachments VALUES (:lesson, :id)", lesson=lesson, id=each)
    with op.batch_alter_table("lesson_versions") as batch_op:
        batch_op.alter_column("file_length", existing_type=sa.Integer(), nullable=False)


def _pack_version(owner: str, lesson: str, number: int) -> set[str]:
    """Put a digest in place of each picture and record. Returns their attachments' ids."""
    used = set()

    def take_out(entry: re.Match[str]) -> str:
        mimetype, content = _content_of(entry[2])
        used.add(_store(owner, content))
        return f'{entry[1]}"{mimetype};sha256,{hashlib.sha256(content).hexdigest()}"'

    this, key = "WHERE lesson_id = :lesson AND number = :n", {"lesson": lesson, "n": number}
    file = _run(f"SELECT text FROM lesson_versions {this}", **key).scalar_one()
    change = f"UPDATE lesson_versions SET text = :text, file_length = :length {this}"
    _run(change, text=_ENTRY.sub(take_out, file), length=len(file), **key)
    return used


def _content_of(value: str) -> tuple[str, bytes]:
    if picture := _PICTURE.fullmatch(value):
        with suppress(ValueError):
            content = base64.b64decode(picture[2])
            if base64.b64encode(content).decode() == picture[2]:
                return picture[1], content
    return "", value.encode()


def _count_storage() -> None:
    on_postgres = op.get_bind().dialect.name == "postgresql"
    text = "octet_length(text)" if on_postgres else "length(CAST(text AS BLOB))"
    op.execute(f"""
        INSERT INTO storage_use (user_id, size)
        SELECT owner_id, SUM(size) FROM (
            SELECT owner_id, {text} AS size FROM game_files JOIN games ON id = game_id
                WHERE deleted_at IS NULL
            UNION ALL SELECT owner_id, {text} FROM lesson_versions JOIN lessons ON id = lesson_id
            UNION ALL SELECT owner_id, {text} FROM drafts
            UNION ALL SELECT owner_id, length(content) FROM attachments
            UNION ALL SELECT owner_id, length(picture) FROM deck_faces
                JOIN decks d ON d.id = deck_id
            UNION ALL SELECT owner_id, length(picture) FROM deck_photos
                JOIN decks d ON d.id = deck_id
        ) AS everything
        GROUP BY owner_id
    """)
