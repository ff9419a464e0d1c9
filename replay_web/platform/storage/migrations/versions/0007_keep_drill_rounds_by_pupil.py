"""Keep drill rounds by pupil"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("drill_rounds", sa.Column("origin", sa.Text(), nullable=True))
    op.execute("UPDATE drill_rounds SET origin = user_id")
    with op.batch_alter_table("drill_rounds") as batch_op:
        batch_op.alter_column("origin", existing_type=sa.Text(), nullable=False)
    op.create_index(op.f("ix_drill_rounds_origin"), "drill_rounds", ["origin"])
