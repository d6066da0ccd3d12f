"""Django's SQLite backend, for many writers in one process.

They queue on a lock, since SQLite's own waiting is to sleep and try again, for longer each time.
And a request need not hold that lock while the disk catches up: see `leaving_unflushed`.
"""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.db.backends.sqlite3 import base

READS = ("SELECT", "PRAGMA", "EXPLAIN")
LONGEST_KEPT = 10_000
MAPPED_BYTES = 2**30
"""Read straight from the system's cache: a large gradebook's indexes outgrow SQLite's own."""

_writers: dict[str, threading.Lock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._in_turn)
        self._held: threading.Lock | None = None
        self._flushes_late = self._has_unflushed = False

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        self._has_log = connection.execute("PRAGMA journal_mode=WAL").fetchone() == ("wal",)
        connection.execute(f"PRAGMA mmap_size={MAPPED_BYTES}")
        # The log is beside the file itself, which the settings may name by a link or a URI.
        self._file: str = connection.execute("PRAGMA database_list").fetchone()[2]
        self._level = ""
        return connection

    def _in_turn(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        # A plain BEGIN is a backup's, which only reads.
        if self._held or sql.startswith(READS) or sql == "BEGIN":
            return execute(sql, *rest)
        lock = _writers.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
        if not lock.acquire(timeout=self.settings_dict["OPTIONS"].get("timeout", 5)):
            raise OperationalError("database is locked")
        self._held = lock
        try:
            self._choose_flushing()
            return execute(sql, *rest)
        finally:
            self._release_if_done()

    def _choose_flushing(self) -> None:
        is_late = self._flushes_late and self._has_log
        level = "NORMAL" if is_late else "FULL"
        if level != self._level and not self.connection.in_transaction:
            with self.wrap_database_errors:
                self.connection.execute(f"PRAGMA synchronous={level}")
            self._level = level
        self._has_unflushed |= is_late

    def _release_if_done(self) -> None:
        if not (self.connection and self.connection.in_transaction):
            self._release()

    def _release(self) -> None:
        lock, self._held = self._held, None
        if lock:
            lock.release()

    def _commit(self) -> None:
        try:
            super()._commit()  # type: ignore[misc]
        finally:
            self._release_if_done()

    def _rollback(self) -> None:
        try:
            super()._rollback()  # type: ignore[misc]
        finally:
            self._release()

    def _close(self) -> None:
        try:
            super()._close()  # type: ignore[misc]
        finally:
            self._release()

    @property
    def can_read_directly(self) -> bool:
        return self.connection is not None and not (self.queries_logged or self.needs_rollback)

    def read_directly(self, sql: str, params: Sequence[Any]) -> list[Any]:
        """For prepared queries. Django's cursor takes longer than SQLite does to answer them."""
        with self.wrap_database_errors:
            return list(self.connection.execute(_with_question_marks(sql), params).fetchall())

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=_Cursor)


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        if param_names is None and len(query) < LONGEST_KEPT:
            return _with_question_marks(query)
        return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]


@lru_cache(256)
def _with_question_marks(query: str) -> str:
    return str(base.FORMAT_QMARK_REGEX.sub("?", query)).replace("%%", "%")


@contextmanager
def leaving_unflushed(on_write: Callable[[str], None]) -> Iterator[None]:
    """This thread's commits do not wait for the disk. If there were any, `on_write` is called at
    the end with the database's path: tell nobody of them until that has been given to `flush`.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if not isinstance(connection, DatabaseWrapper):
        yield
        return
    connection._flushes_late, connection._has_unflushed = True, False
    try:
        yield
    finally:
        connection._flushes_late = False
        if connection._has_unflushed:
            on_write(connection._file)


def flush(database: str) -> None:
    """All that `synchronous=FULL` adds to NORMAL is this flush of the log after a commit."""
    try:
        log = os.open(f"{database}-wal", os.O_RDWR)
    except FileNotFoundError:  # the last connection has closed, and flushed the database
        return
    try:
        getattr(os, "fdatasync", os.fsync)(log)
    finally:
        os.close(log)
