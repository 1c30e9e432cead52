"""Students, submissions, results and the rules for scoring them."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, ForeignKey, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "settings",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "students",
        Column("id", Integer, primary_key=True),
        Column("key", Text, nullable=False, unique=True),
        Column("name", Text, nullable=False),
        Column("on_roster", Boolean, nullable=False),
    )
    op.create_table(
        "aliases",
        Column("kind", Text, primary_key=True),
        Column("value", Text, primary_key=True),
        Column("student_id", Integer, ForeignKey("students.id"), nullable=False, index=True),
    )
    op.create_table(
        "files",
        Column("sha256", Text, primary_key=True),
        Column("data", LargeBinary, nullable=False),
    )
    op.create_table(
        "submissions",
        Column("id", Integer, primary_key=True),
        Column("student_id", Integer, ForeignKey("students.id"), nullable=False, index=True),
        Column("sha256", Text, ForeignKey("files.sha256"), nullable=False),
        Column("filename", Text, nullable=False),
        Column("source", Text, nullable=False),
        Column("path", Text, nullable=False),
        Column("arrived_at", Float, nullable=False),
        Column("clock", Text, nullable=False),
        Column("rank", Integer, nullable=False),
        Column("marked_late", Boolean, nullable=False),
        Column("lms_id", Text, nullable=False),
        Column("requested", Text),
        Column("exercise", Text),
        Column("status", Text, nullable=False),
        Column("score", Float),
        Column("max_score", Float),
        Column("version", Text),
        Column("graded_at", Float),
    )
    op.create_table(
        "results",
        Column("submission_id", Integer, ForeignKey("submissions.id"), primary_key=True),
        Column("json", LargeBinary, nullable=False),
    )
    op.create_table(
        "rules",
        Column("exercise", Text, primary_key=True),
        Column("due", Float),
        Column("zone", Text, nullable=False),
        Column("penalty", Float, nullable=False),
        Column("max_penalty", Float, nullable=False),
        Column("counts", Text, nullable=False),
    )
    op.create_table(
        "extensions",
        Column("student_id", Integer, ForeignKey("students.id"), primary_key=True),
        Column("exercise", Text, primary_key=True),
        Column("due", Float, nullable=False),
    )
    op.create_table(
        "overrides",
        Column("student_id", Integer, ForeignKey("students.id"), primary_key=True),
        Column("exercise", Text, primary_key=True),
        Column("score", Float, nullable=False),
        Column("comment", Text, nullable=False),
        Column("made_at", Float, nullable=False),
    )
