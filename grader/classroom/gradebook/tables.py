"""The stored format. Any change here needs a migration. Times are POSIX seconds."""

from sqlalchemy import (
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

students = Table(
    "students",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("on_roster", Boolean, nullable=False),
)

# What a roster or an LMS calls a student: an email address, a Canvas id and so on.
aliases = Table(
    "aliases",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("value", Text, primary_key=True),
    Column("student_id", ForeignKey("students.id"), nullable=False, index=True),
)

files = Table(
    "files",
    metadata,
    Column("sha256", Text, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

submissions = Table(
    "submissions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("student_id", ForeignKey("students.id"), nullable=False, index=True),
    Column("sha256", ForeignKey("files.sha256"), nullable=False),
    Column("filename", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("path", Text, nullable=False),
    Column("arrived_at", Float, nullable=False),
    Column("clock", Text, nullable=False),
    Column("rank", Integer, nullable=False),
    Column("marked_late", Boolean, nullable=False),
    Column("lms_id", Text, nullable=False),
    Column("requested", Text),
    # The result in brief, so that scoring a class decodes nothing.
    Column("exercise", Text),
    Column("status", Text, nullable=False),
    Column("score", Float),
    Column("max_score", Float),
    Column("version", Text),
    Column("graded_at", Float),
    Column("is_blank", Boolean),
    Column("is_misplaced", Boolean),
)

results = Table(
    "results",
    metadata,
    Column("submission_id", ForeignKey("submissions.id"), primary_key=True),
    Column("json", LargeBinary, nullable=False),
)

rules = Table(
    "rules",
    metadata,
    Column("exercise", Text, primary_key=True),
    Column("due", Float),
    Column("zone", Text, nullable=False),
    Column("penalty", Float, nullable=False),
    Column("max_penalty", Float, nullable=False),
    Column("counts", Text, nullable=False),
)

extensions = Table(
    "extensions",
    metadata,
    Column("student_id", ForeignKey("students.id"), primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("due", Float, nullable=False),
)

overrides = Table(
    "overrides",
    metadata,
    Column("student_id", ForeignKey("students.id"), primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("score", Float, nullable=False),
    Column("comment", Text, nullable=False),
    Column("made_at", Float, nullable=False),
    Column("max_score", Float),
)
