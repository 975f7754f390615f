"""Read the warehouse for one request at a time, and let go of it in between."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb

from warehouse.base import limits
from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table
from warehouse.db import catalog
from warehouse.db.database import Database, literal
from warehouse.db.user_sql import run_script
from warehouse.loaders.job import file_state
from warehouse.storage.opening import open_warehouse

MOST_ROWS = 100_000
MOST_SECONDS = 60.0
_KEPT_ROWS = 500_000
# A search for kernels would plan and compute this view many times. A temporary table of its name hides it.
_MUCH_USED = "_selection_files"

Findings = dict[int, list[tuple[Any, ...]]]
"""By the stamp of their files. Unlike answers, they outlast a sync."""

# The connections of one process share their settings, and closing one would drop the lock of another.
_one_at_a_time = threading.Lock()


def is_locked(error: WarehouseError) -> bool:
    return isinstance(error.__cause__, duckdb.IOException) and "Conflicting lock" in str(error.__cause__)


@dataclass(frozen=True)
class Result(Table):
    sql: str
    is_cut: bool = False
    """Whether the query has more rows than these."""


class Source:
    """A warehouse file, and the answers that it has given since it last changed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads, self._memory_limit = limits.threads(), limits.memory_limit()  # Requests run in other threads.
        self._version: object = None
        self._answers: dict[str, Result] = {}
        self._findings: Findings = {}

    @contextmanager
    def reading(self) -> Iterator["Reader"]:
        """The file is opened only if it has changed, or for a query that has no answer yet."""
        limited = limits.limits(threads=self._threads, memory_limit=self._memory_limit)
        with _one_at_a_time, limited, ExitStack() as opened:
            connect = cache(lambda: _confined(opened.enter_context(self._open())))
            if self._state() != self._version:
                connect()
            yield Reader(connect, self._answers, self._findings)

    def _open(self) -> Database:
        """A file is checked, and upgraded if need be, only if it has changed."""
        if self._state() == self._version:
            database = Database(self.path, read_only=True)
            if self._state() == self._version:  # A sync may have ended just before.
                return database
            database.close()
        database, _ = open_warehouse(self.path, read_only=True, create=False)
        self._version = self._state()
        self._answers.clear()
        return database

    def _state(self) -> list[str]:
        return [file_state(file.stat()) for file in (self.path, Path(f"{self.path}.wal")) if file.exists()]


def _confined(database: Database) -> Database:
    database.execute(f"SET temp_directory = {literal(str(database.scratch / 'spill'))}")
    database.execute("SET enable_external_access = false; SET lock_configuration = true")
    return database


class Reader:
    """Queries on a connection that can change nothing, and can reach no other file."""

    def __init__(self, connect: Callable[[], Database], answers: dict[str, Result], findings: Findings) -> None:
        self.findings = findings
        self._connect, self._answers = connect, answers

    @property
    def database(self) -> Database:
        return self._connect()

    def rows(self, sql: str, *, whole: bool = False) -> Result:
        """The answer to a page's own query, which is computed only once."""
        if sql in self._answers:
            return self.keep(self._answers.pop(sql))
        if any(item.name == _MUCH_USED for item in catalog.in_creation_order(catalog.mentioned(sql))):
            self.database.execute(f"CREATE TEMP TABLE IF NOT EXISTS {_MUCH_USED} AS FROM {_MUCH_USED}")
        return self.keep(self.run(sql, whole=whole))

    def keep(self, answer: Result) -> Result:
        while sum(map(len, self._answers.values())) > _KEPT_ROWS:
            del self._answers[next(iter(self._answers))]
        self._answers[answer.sql] = answer
        return answer

    def knows(self, sql: str) -> bool:
        return sql in self._answers

    def values(self, sql: str) -> list[str]:
        """The first column, without NULL."""
        return [row[0] for row in self.rows(sql).rows if row[0] is not None]

    def run(self, sql: str, *, whole: bool = False) -> Result:
        most = None if whole else MOST_ROWS
        timer = threading.Timer(MOST_SECONDS, self.database.connection.interrupt)
        timer.daemon = True
        deadline = time.monotonic() + MOST_SECONDS
        timer.start()
        try:
            columns, stream = run_script(self.database, sql, "query", None)
            rows = list(islice(stream, most and most + 1))
        except KeyboardInterrupt:
            if time.monotonic() < deadline and threading.current_thread() is threading.main_thread():
                raise  # Ctrl-C, while the explorer starts.
            advice = "narrow it, or run it with `warehouse query`"
            raise WarehouseError(f"the query was stopped after {MOST_SECONDS:g} seconds; {advice}") from None
        finally:
            timer.cancel()
        return Result(columns, rows[:most], sql, len(rows) > (most or len(rows)))
