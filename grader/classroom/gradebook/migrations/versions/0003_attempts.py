"""Whether an attempt is blank, and whether it came with another exercise's download."""

from alembic import op
from sqlalchemy import Boolean, Column

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("submissions", Column("is_blank", Boolean))
    op.add_column("submissions", Column("is_misplaced", Boolean))
