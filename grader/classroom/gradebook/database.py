"""Connecting to the SQLite file, which several threads and processes may use at once."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, inspect
from sqlalchemy.exc import DatabaseError, IntegrityError

from grader.core.errors import GraderError, UserError

MIGRATIONS = Path(__file__).parent / "migrations"
_WAIT_SECONDS = 60


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,
        )
        event.listen(self._engine, "connect", _configure)
        self._thread = threading.local()
        # SQLite's own waiting polls with sleeps, which is slow when many threads write.
        self._writing = threading.RLock()
        self._migrate()

    def close(self) -> None:
        self._engine.dispose()

    def read(self) -> AbstractContextManager[Connection]:
        """One consistent view. It blocks nobody. Do not write inside it."""
        return self._transaction("BEGIN")

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All or nothing, and on disk when it ends. Reads and writes inside it join it."""
        with self._writing, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        if outer := getattr(self._thread, "connection", None):
            yield outer
            return
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                self._thread.connection = connection
                yield connection
        except IntegrityError:
            raise
        except DatabaseError as error:
            raise GraderError(
                f"Cannot use the gradebook {self.path}: {error.orig}. What it held is kept: "
                "put that right and run the same command again."
            ) from error
        finally:
            self._thread.connection = None

    def _migrate(self) -> None:
        # A migration's file starts with its revision, so a current file needs no Alembic.
        known = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
        with self.read() as connection:
            revision = _revision(connection)
        if revision == known[-1]:
            return
        if revision and revision not in known:
            raise UserError(f"{self.path} was written by a newer release. Upgrade the grader.")
        from alembic import command, config

        with self.write() as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
