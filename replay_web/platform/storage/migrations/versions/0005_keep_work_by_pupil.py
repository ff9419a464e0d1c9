"""Keep work by pupil"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_LAST_WORK = """
    SELECT p.updated_at FROM lesson_progress p
    WHERE p.user_id = lesson_step_work.user_id AND p.lesson_id = lesson_step_work.lesson_id
"""
_ATTEMPT = "SELECT a.created_at FROM lesson_attempts a WHERE a.id = lesson_step_work.attempt_id"
# On a shared device, a step is given to the pupil who answered it, or else to the last who worked.
_STEP_TIME = f"COALESCE(({_ATTEMPT}), ({_LAST_WORK}))"


def upgrade() -> None:
    _add("lesson_attempts", "origin", sa.Text(), "user_id")

    _add("lesson_progress", "origin", sa.Text(), "user_id")
    _add("lesson_progress", "since", sa.DateTime(), "COALESCE(finished_at, updated_at)")
    op.add_column("lesson_progress", sa.Column("finished_version", sa.Integer(), nullable=True))
    _set_key("lesson_progress", ["origin", "lesson_id", "since"])

    _add("lesson_step_work", "origin", sa.Text(), "user_id")
    _add("lesson_step_work", "since", sa.DateTime(), _STEP_TIME)
    _add("lesson_step_work", "updated_at", sa.DateTime(), "since")
    _set_key("lesson_step_work", ["origin", "lesson_id", "since", "step_key"])

    name = "(SELECT p.name FROM class_pupils p WHERE p.id = class_stays.pupil_id)"
    _add("class_stays", "name", sa.Text(), name)
    _add("class_stays", "origin", sa.Text(), "user_id")
    with op.batch_alter_table("class_stays") as batch_op:
        key = op.f("fk_class_stays_pupil_id")
        batch_op.alter_column("pupil_id", existing_type=sa.Text(), nullable=True)
        batch_op.drop_constraint(key, type_="foreignkey")
        batch_op.create_foreign_key(key, "class_pupils", ["pupil_id"], ["id"], ondelete="SET NULL")

    op.add_column("class_tasks", sa.Column("request", sa.Text(), nullable=True))
    op.create_table(
        "class_hand_ins",
        sa.Column("task_id", sa.Text(), nullable=False),
        sa.Column("pupil_id", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["task_id"],
            ["class_tasks.id"],
            name=op.f("fk_class_hand_ins_task_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["pupil_id"],
            ["class_pupils.id"],
            name=op.f("fk_class_hand_ins_pupil_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("task_id", "pupil_id", name=op.f("pk_class_hand_ins")),
    )
    for column in ("task_id", "pupil_id"):
        op.create_index(op.f(f"ix_class_hand_ins_{column}"), "class_hand_ins", [column])


def _add(table: str, column: str, kind: sa.Text | sa.DateTime, value: str) -> None:
    """Add a column that may not be null, with this SQL as its value in the rows that exist."""
    op.add_column(table, sa.Column(column, kind, nullable=True))
    op.execute(f"UPDATE {table} SET {column} = {value}")
    with op.batch_alter_table(table) as batch_op:
        batch_op.alter_column(column, existing_type=kind, nullable=False)


def _set_key(table: str, columns: list[str]) -> None:
    with op.batch_alter_table(table) as batch_op:
        batch_op.drop_constraint(op.f(f"pk_{table}"), type_="primary")
        batch_op.create_primary_key(op.f(f"pk_{table}"), columns)
