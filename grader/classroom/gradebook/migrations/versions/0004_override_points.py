"""What an override was out of, so that it keeps its share when the exercise's points change."""

from alembic import op
from sqlalchemy import Column, Float

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("overrides", Column("max_score", Float))
    op.execute(
        "UPDATE overrides SET max_score = (SELECT s.max_score FROM submissions AS s "
        "WHERE s.exercise = overrides.exercise AND s.max_score >= overrides.score "
        "ORDER BY s.graded_at DESC LIMIT 1)"
    )
