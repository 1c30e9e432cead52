"""What the site stores in the gradebook's file. Any change here needs a migration."""

from sqlalchemy import Column, Float, ForeignKey, Integer, Table, Text

from grader.classroom.gradebook.tables import metadata


def _owned_by(column: str) -> ForeignKey:
    return ForeignKey(column, ondelete="CASCADE")


# A link belongs to a student or to a named instructor. A revoked one has no hash.
links = Table(
    "site_links",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("student_id", _owned_by("students.id"), unique=True),
    Column("instructor", Text, unique=True),
    Column("token_hash", Text, unique=True),
    Column("changed_at", Float, nullable=False),
)

sessions = Table(
    "site_sessions",
    metadata,
    Column("secret_hash", Text, primary_key=True),
    Column("link_id", _owned_by("site_links.id"), nullable=False),
    Column("expires_at", Float, nullable=False),
)

extra_attempts = Table(
    "site_extra_attempts",
    metadata,
    Column("student_id", _owned_by("students.id"), primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("extra", Integer, nullable=False),
)

moves = Table(
    "site_moves",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("submission_id", _owned_by("submissions.id"), nullable=False),
    Column("old_score", Float),
    Column("new_score", Float),
    Column("moved_at", Float, nullable=False),
)
