"""Connections and transactions, alike for SQLite and PostgreSQL."""

import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import Connection, Executable, Table, inspect, text
from sqlalchemy.exc import SQLAlchemyError

from dantian.campaigns.errors import BusyError, NewerReleaseError, StoreError
from dantian.campaigns.sql import engines, failures
from dantian.campaigns.sql.schema import REVISION, REVISION_TABLE

_MIGRATION_LOCK = int.from_bytes(b"dantian")
_MIGRATING = threading.Lock()  # Alembic keeps its context in a global


@cache
def _upsert(dialect: str, table: Table, replace: bool) -> Any:
    """Both databases spell ON CONFLICT alike."""
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    update = insert.on_conflict_do_update(index_elements=table.primary_key, set_=insert.excluded)
    return update if replace else insert.on_conflict_do_nothing()


class _Current(threading.local):
    connection: Connection | None = None
    failure: StoreError | None = None
    """After an error the database may have dropped the transaction, so it must not go on."""


class Database:
    """While a thread has a transaction open, all its reads and writes are part of it."""

    def __init__(self, db: str | os.PathLike[str] | None, patience: float) -> None:
        url = engines.locate(db)
        self.place = engines.describe(url)
        self.engine = engines.open_engine(url, patience)
        self._is_sqlite = url.drivername == "sqlite"
        self._patience = patience
        self._current = _Current()
        self._turn = threading.Lock()
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        self._require_sound()
        try:
            if self._current.connection is not None:
                yield self._current.connection
            else:
                with self.engine.connect() as connection:
                    yield connection
        except SQLAlchemyError as error:
            failure = failures.explain(error, self.place)
            if self._current.connection is not None:
                self._current.failure = failure
            raise failure from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """The thread's transaction, or else a new one."""
        with self.reading() if self._current.connection else self.transaction() as connection:
            yield connection

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """A transaction of its own, which is durable once the block has ended."""
        if self._current.connection is not None:
            raise RuntimeError("inside a batch, play through the batch")
        # SQLite has one writer at a time, and its own way of waiting is to sleep and try again.
        if self._is_sqlite and not self._turn.acquire(timeout=self._patience):
            raise failures.busy(self.place)
        try:
            with self._bound() as connection:
                yield connection
                self._require_sound()
                connection.commit()
        finally:
            if self._is_sqlite:
                self._turn.release()

    @contextmanager
    def moment(self) -> Iterator[Connection]:
        """Many reads that all see the database as it was at the first. Writers are not held up."""
        if self._current.connection is not None:
            raise RuntimeError("a batch must end before its campaign is copied")
        with self._bound() as connection:
            connection.exec_driver_sql(
                "BEGIN" if self._is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection

    @contextmanager
    def _bound(self) -> Iterator[Connection]:
        with self.reading() as connection:
            self._current.connection = connection
            try:
                yield connection
            finally:
                self._current.connection = self._current.failure = None

    def _require_sound(self) -> None:
        if self._current.failure is not None:
            raise self._current.failure

    def rows(self, query: Executable, **values: object) -> Sequence[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).all()

    def change(self, statement: Executable, **values: object) -> bool:
        """Whether the statement touched any row."""
        with self.writing() as connection:
            options = {"preserve_rowcount": True}  # which an INSERT otherwise forgets
            return connection.execute(statement, values, execution_options=options).rowcount > 0

    def put(self, table: Table, row: dict[str, Any], *, replace: bool = True) -> bool:
        """Whether the row was written."""
        return self.change(_upsert(self.engine.name, table, replace), **row)

    def _prepare(self) -> None:
        with self.reading() as connection:
            behind = self._is_behind(connection)
        if self._is_sqlite and sys.platform != "emscripten":  # a browser stores the one file alone
            self._use_write_ahead_log()
        if behind:
            from dantian.campaigns.sql.migrations import upgrade

            with _MIGRATING, self.transaction() as connection:
                connection.exec_driver_sql(
                    "BEGIN IMMEDIATE"
                    if self._is_sqlite
                    else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
                )
                if self._is_behind(connection):  # another process may have got there first
                    upgrade(connection)

    def _is_behind(self, connection: Connection) -> bool:
        tables = inspect(connection).get_table_names()
        if REVISION_TABLE not in tables:
            if tables and self._is_sqlite:
                raise StoreError(
                    f"The database {self.place} belongs to another program, and is left as it is. "
                    "Set DANTIAN_DB to another file."
                )
            return True
        revision: str = connection.scalar(text(f"SELECT version_num FROM {REVISION_TABLE}")) or ""
        if revision > REVISION:
            raise NewerReleaseError(f"The database {self.place}")
        return revision < REVISION

    def _use_write_ahead_log(self) -> None:
        """Lets readers and a writer work at once. A file that cannot switch can still be read."""
        deadline = time.monotonic() + self._patience
        with suppress(StoreError):
            while time.monotonic() < deadline:
                try:
                    with self.reading() as connection:
                        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                except BusyError:  # SQLite does not wait for this lock by itself
                    time.sleep(0.01)
                else:
                    return
