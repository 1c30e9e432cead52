"""The stored format, and sharing it."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command, config
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine
from support import handout

from grader.classroom.gradebook import database, tables
from grader.classroom.gradebook.book import Gradebook
from grader.core.errors import UserError


def test_the_migrations_make_the_declared_tables(alone):
    with alone.book() as book, book.read() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), tables.metadata)
    # The site declares tables of its own.
    assert [d for d in differences if d[0] not in ("remove_table", "remove_index")] == []


@pytest.mark.parametrize("revision", ["0001", "0002"])
def test_a_gradebook_of_an_earlier_format_opens_with_its_data(room, work, grader, revision):
    room.out.mkdir()
    files = {
        "right.ipynb": work.right,
        "blank.ipynb": json.dumps(handout("kmeans-assign")).encode(),
    }
    engine = create_engine(f"sqlite:///{room.out / 'gradebook.sqlite'}")
    with engine.begin() as connection:
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(database.MIGRATIONS))
        command.upgrade(settings, revision)
        run = connection.exec_driver_sql
        run("INSERT INTO students VALUES (1, 'ada', '', 1)")
        run("""INSERT INTO settings VALUES ('listing', '[["right.ipynb", 1, 1, ""]]')""")
        for number, (name, data) in enumerate(files.items(), 1):
            result = grader.grade(data, name)
            run("INSERT INTO files VALUES (?, ?)", (name, data))
            run(
                "INSERT INTO submissions VALUES (?, 1, ?, ?, '', ?, ?, 'utc', 0, 0, '', NULL, "
                "'kmeans-assign', 'graded', ?, 10, 'old', 0)",
                (number, name, name, name, number, result.score),
            )
            run("INSERT INTO results VALUES (?, ?)", (number, result.to_json()))
        run("INSERT INTO students VALUES (2, 'bo', '', 1)")
        run("INSERT INTO overrides VALUES (2, 'kmeans-assign', 8, '', 0)")
    engine.dispose()
    room.run("deadline", "all", "--counts=last")
    assert [(row["score"], row["attempts"]) for row in room.rows()] == [("10", "2"), ("8", "0")]
    assert room.outcomes() == {"right.ipynb": "graded"}
    assert "1 learner stayed within the bound" in room.text("report.html")
    with room.book() as book:
        assert [book.data(submission) for submission in book.submissions()] == [*files.values()]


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
