"""The SQLite file, which several threads and processes may use at once, and its settings."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec
from sqlalchemy import (
    URL,
    Connection,
    Executable,
    Table,
    bindparam,
    create_engine,
    delete,
    event,
    insert,
    inspect,
    select,
)
from sqlalchemy.exc import DatabaseError, IntegrityError

from grader.classroom.gradebook.tables import settings
from grader.core.errors import GraderError, UserError

MIGRATIONS = Path(__file__).parent / "migrations"
_WAIT_SECONDS = 60

T = TypeVar("T")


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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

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

    def setting(self, name: str) -> str | None:
        return next(iter(self._rows(lambda _, value: str(value), settings, name=name)), None)

    def set_setting(self, name: str, value: str) -> None:
        self._put(settings, {"name": name}, {"value": value})

    def recall(self, name: str, kind: type[T]) -> T | None:
        """A setting that `remember` stored."""
        stored = self.setting(name)
        return msgspec.json.decode(stored, type=kind) if stored else None

    def remember(self, name: str, value: object) -> None:
        self.set_setting(name, msgspec.json.encode(value).decode())

    def _rows(self, make: Callable[..., T], table: Table, **equal: object) -> list[T]:
        """`make` is called with each row's columns."""
        with self.read() as connection:
            rows = connection.execute(_query(table, tuple(equal)), equal)
            return [make(*row) for batch in rows.partitions(1000) for row in batch]

    def _put(self, table: Table, key: dict[str, Any], values: dict[str, Any] | None) -> None:
        with self.write() as connection:
            connection.execute(delete(table).filter_by(**key))
            if values is not None:
                connection.execute(insert(table), {**key, **values})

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


@cache
def _query(table: Table, fields: tuple[str, ...]) -> Executable:
    """Building a query costs as much as running a small one."""
    matching = [table.c[name].is_not_distinct_from(bindparam(name)) for name in fields]
    return select(table).where(*matching).order_by(*table.primary_key)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
