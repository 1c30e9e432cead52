"""The submission site's links, sessions, extra attempts and moved scores."""

from alembic import op
from sqlalchemy import Column, Float, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def _owned_by(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "site_links",
        Column("id", Integer, primary_key=True),
        Column("student_id", Integer, _owned_by("students.id"), unique=True),
        Column("instructor", Text, unique=True),
        Column("token_hash", Text, unique=True),
        Column("changed_at", Float, nullable=False),
    )
    op.create_table(
        "site_sessions",
        Column("secret_hash", Text, primary_key=True),
        Column("link_id", Integer, _owned_by("site_links.id"), nullable=False),
        Column("expires_at", Float, nullable=False),
    )
    op.create_table(
        "site_extra_attempts",
        Column("student_id", Integer, _owned_by("students.id"), primary_key=True),
        Column("exercise", Text, primary_key=True),
        Column("extra", Integer, nullable=False),
    )
    op.create_table(
        "site_moves",
        Column("id", Integer, primary_key=True),
        Column("submission_id", Integer, _owned_by("submissions.id"), nullable=False),
        Column("old_score", Float),
        Column("new_score", Float),
        Column("moved_at", Float, nullable=False),
    )
