"""Run the SQL that a user wrote."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table
from warehouse.db import catalog, sql_targets
from warehouse.db.database import Database

Rows = Iterator[tuple[Any, ...]]
Deliver = Callable[[list[str], Rows], None]

_MISSING_EXTENSION = re.compile(
    r"An error occurred while trying to automatically install the required extension '(\w+).*"
)
_TEMPORARY = "CREATE TEMP"
_STORED = """
    FROM information_schema.tables
    WHERE table_catalog = current_database() AND table_schema = 'main' AND lower(table_name) = lower(?)
"""
_CREATE_TEMPORARY = re.compile(r"create (or replace )?temp(orary)? (recursive view|view|table|macro|function) ")
_READING = {"SELECT", "EXPLAIN", "PRAGMA", "SET", "VARIABLE_SET", "CALL", "MULTI", "LOAD", _TEMPORARY}
_EXPLAIN = re.compile(
    r"(?:\s|--.*|/\*(?s:.*?)\*/|explain\b|analy[sz]e\b|\((?:analy[sz]e|format)[^)]*\))*", re.IGNORECASE
)


def run_script(
    database: Database, sql: str, subject: str, parquet: Path | None, deliver: Deliver | None = None
) -> tuple[list[str], Rows]:
    """The columns and rows of the last statement. Changes are kept only if all statements and `deliver` succeed."""
    with database.translating_errors(subject, 1):
        statements = database.connection.extract_statements(sql)
    if not statements:
        raise WarehouseError(f"{subject}: no SQL to run; try `warehouse query 'FROM files'`")
    kinds = [_kind(database, statement, subject) for statement in statements]
    # A read-only connection would still let COPY and ATTACH write other files.
    if database.read_only and (writing := set(kinds) - _READING):
        raise WarehouseError(f"{subject}: {min(writing)} is not a query; pass --write to allow it")
    if parquet and kinds[-1] not in ("SELECT", "MULTI"):
        raise WarehouseError(f"{subject}: only the rows of a SELECT can go to Parquet; end with one")
    database.prepare(sql)
    queries = [statement.query for statement in statements]
    if database.read_only:
        if _TEMPORARY in kinds:
            _refuse_our_objects(database, queries, subject)
        with _explaining(database, sql):
            columns, rows = _execute(database, sql, queries, subject, parquet)
        if deliver:
            deliver(columns, rows)
        return columns, rows
    _refuse_our_objects(database, queries, subject)
    commits_itself, closed_pipe = "TRANSACTION" in kinds, None
    with _explaining(database, sql), _own_transactions(database, subject) if commits_itself else database.transaction():
        columns, rows = _execute(database, sql, queries, subject, parquet)
        rows = iter(list(rows))
        try:
            if deliver:
                deliver(columns, rows)
        except BrokenPipeError as error:  # A reader such as `head` has seen enough, which must not undo the change.
            closed_pipe = error
        except WarehouseError as error:
            outcome = "what the script committed itself stays" if commits_itself else "the warehouse is unchanged"
            raise WarehouseError(f"{error} ({outcome})") from error
    if closed_pipe:
        raise closed_pipe
    return columns, rows


@contextmanager
def _explaining(database: Database, sql: str) -> Iterator[None]:
    try:
        yield
    except WarehouseError as error:
        from warehouse.db.suggestions import with_suggestion

        missing = r"this needs DuckDB's extension \1, and warehouse downloads nothing; use a CSV, JSON or Parquet file"
        raise WarehouseError(with_suggestion(database, sql, _MISSING_EXTENSION.sub(missing, str(error)))) from error


def _refuse_our_objects(database: Database, queries: list[str], subject: str) -> None:
    """Of all that the catalog defines or that a sync has made, only the rows of the request tables may change."""
    here = database.value("SELECT lower(current_database())")
    if any(here in sql_targets.filled_databases(query) for query in queries):
        raise WarehouseError(f"{subject}: this would fill the warehouse's own tables; copy your tables one by one")
    targets = [target for query in queries for target in sql_targets.changed_objects(query)]
    ours = our_names(database) if targets else set()
    for (*place, name), only_rows in targets:
        is_ours = name in ours and set(place) <= {here, "main", "temp"}
        if is_ours and not (only_rows and name in catalog.request_tables()):
            allowed = f"your own tables and views, and the rows of {', '.join(catalog.request_tables())}"
            raise WarehouseError(f"{subject}: {name} belongs to the warehouse; you can change only {allowed}")


def our_names(database: Database) -> set[str]:
    """What the catalog defines, and what a sync has made."""
    typed = database.execute("SELECT lower(table_name) FROM csv_tables") if not database.is_copy else []
    return {*catalog.definitions(), *(name for (name,) in typed)}


def register_frame(database: Database, name: str, frame: object) -> None:
    if name.lower() in our_names(database):
        raise WarehouseError(f"{name}: belongs to the warehouse; register your rows under another name")
    if database.listing(_STORED, [name]):  # The frame would hide it, also from `publish`.
        raise WarehouseError(f"{name}: is a table or view of yours; register your rows under another name")
    with database.translating_errors(name):
        database.connection.register(name, frame.to_arrow() if isinstance(frame, Table) else frame)


def _kind(database: Database, statement: duckdb.Statement, subject: str) -> str:
    """EXPLAIN ANALYZE runs what it explains, so it counts as that statement."""
    if statement.type.name == "CREATE" and _CREATE_TEMPORARY.match(" ".join(catalog.tokens(statement.query)).lower()):
        return _TEMPORARY
    if statement.type.name != "EXPLAIN" or not database.read_only:
        return statement.type.name
    with database.translating_errors(subject):
        [inner] = database.connection.extract_statements(_EXPLAIN.sub("", statement.query, count=1))
    return "EXPLAIN" if inner.type.name in _READING else inner.type.name


@contextmanager
def _own_transactions(database: Database, subject: str) -> Iterator[None]:
    """For a script that says BEGIN itself: one that never commits must not look as if it had been saved."""
    was_open = True
    try:
        yield
    finally:
        try:
            database.connection.execute("ROLLBACK").fetchall()
        except duckdb.TransactionException:
            was_open = False
    if was_open:
        raise WarehouseError(f"{subject}: the transaction was never committed, so it is undone; end it with COMMIT")


def _execute(
    database: Database, sql: str, queries: list[str], subject: str, parquet: Path | None
) -> tuple[list[str], Rows]:
    connection = database.connection
    position = 0
    for number, query in enumerate(queries, 1):
        if parquet and number == len(queries):
            database.write_parquet(query, parquet, subject)
            return [], iter(())
        position = max(sql.find(query, position), position)
        with database.translating_errors(subject, sql.count("\n", 0, position) + 1):
            connection.execute(query)
            if number < len(queries):
                connection.fetchall()
        position += len(query)

    return [column[0] for column in connection.description or ()], database.fetched(subject)
