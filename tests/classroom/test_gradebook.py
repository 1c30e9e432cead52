"""The stored format, and sharing it."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from grader.classroom.gradebook import database, tables
from grader.classroom.gradebook.book import Gradebook
from grader.core.errors import UserError


def test_the_migrations_make_the_declared_tables(alone):
    with alone.book() as book, book.read() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), tables.metadata)
    # The site declares tables of its own.
    assert [d for d in differences if d[0] not in ("remove_table", "remove_index")] == []


def test_a_gradebook_of_the_first_format_opens_with_its_data(alone, monkeypatch):
    first = alone.folder(
        {
            name: (database.MIGRATIONS / name).read_bytes()
            for name in ("env.py", "versions/0001_gradebook.py")
        }
    )
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", first)
        with alone.book() as book:
            book.add_submission(book.add_student("ada").id, "hw.ipynb", b"bytes")
    with alone.book() as book:
        assert [book.data(submission) for submission in book.submissions()] == [b"bytes"]


def test_a_newer_gradebook_is_left_alone(alone):
    alone.book().close()
    with closing(sqlite3.connect(alone.out / "gradebook.sqlite")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UserError, match="newer release"):
        Gradebook.open(alone.out)


def test_several_writers_lose_nothing(alone):
    def submit(writer):
        with alone.book() as book:
            for number in range(10):
                book.add_submission(book.add_student("ada").id, f"{writer}-{number}", b"same")

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(submit, range(4)))
    with alone.book() as book:
        assert len({submission.filename for submission in book.submissions()}) == 40
        assert len(book.students()) == 1
