"""Add second tries"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

_STEP = ("origin", "lesson_id", "step_key")


def upgrade() -> None:
    op.add_column("lesson_step_work", sa.Column("second_try", sa.JSON(), nullable=True))
    # So that a lesson that is under way does not count its misses as right at the first try.
    work = sa.table("lesson_step_work", *map(sa.column, _STEP), sa.column("second_try", sa.JSON))
    attempts = sa.table("lesson_attempts", *map(sa.column, _STEP), sa.column("right", sa.Boolean))
    missed = sa.select(*(attempts.c[name] for name in _STEP)).where(~attempts.c.right)
    is_missed = sa.tuple_(*(work.c[name] for name in _STEP)).in_(missed)
    op.get_bind().execute(work.update().where(is_missed).values(second_try={"seed": 0}))
