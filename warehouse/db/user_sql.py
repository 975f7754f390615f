"""Run the SQL that a user wrote."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from warehouse.base.errors import WarehouseError
from warehouse.db.database import Database

Rows = Iterator[tuple[Any, ...]]

_READING = {"SELECT", "EXPLAIN", "PRAGMA", "SET", "VARIABLE_SET", "CALL", "MULTI", "LOAD"}
_EXPLAIN = re.compile(
    r"(?:\s|--.*|/\*(?s:.*?)\*/|explain\b|analy[sz]e\b|\((?:analy[sz]e|format)[^)]*\))*", re.IGNORECASE
)


def run_script(database: Database, sql: str, subject: str, parquet: Path | None) -> tuple[list[str], Rows]:
    """The columns and rows of the last statement. Changes are kept only if all statements succeed."""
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
    try:
        if database.read_only:
            return _execute(database, sql, queries, subject, parquet)
        with _own_transactions(database, subject) if "TRANSACTION" in kinds else database.transaction():
            columns, rows = _execute(database, sql, queries, subject, parquet)
            # Fetched and committed first, so that a closed pipe cannot undo the change.
            return columns, iter(list(rows))
    except WarehouseError as error:
        from warehouse.db.suggestions import with_suggestion

        raise WarehouseError(with_suggestion(database, sql, str(error))) from error


def _kind(database: Database, statement: duckdb.Statement, subject: str) -> str:
    """EXPLAIN ANALYZE runs what it explains, so it counts as that statement."""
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
