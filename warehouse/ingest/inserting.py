"""Put what loaders read into the raw tables: append their rows, and run their load scripts."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import duckdb

from warehouse.base.errors import Diagnostic, LoadError
from warehouse.db import catalog
from warehouse.db.database import Database
from warehouse.ingest.column_types import type_columns
from warehouse.loaders.core.rows import MAX_WARNINGS, MORE_WARNINGS, Batch, Script, replay
from warehouse.loaders.job import Outcome, stream

_BUFFER_BYTES = 16 * 1024 * 1024


def insert_rows(database: Database, outcomes: Sequence[Outcome]) -> None:
    """Rows of many small files go in together, since each append has a fixed cost."""
    waiting: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    waiting_bytes = 0
    warnings: list[tuple[Outcome, list[Diagnostic]]] = []

    def flush() -> None:
        nonlocal waiting_bytes
        for table, rows in waiting.items():
            database.append(table, rows)
        waiting.clear()
        waiting_bytes = 0

    for outcome in outcomes:
        for step, size in replay(outcome.spool) if outcome.spool else ():
            if isinstance(step, Batch):
                waiting[step.table] += step.rows
                waiting_bytes += size
                if waiting_bytes > _BUFFER_BYTES:
                    flush()
            else:
                flush()
                warnings.append((outcome, _run_script(database, step)))
        if outcome.spool and outcome.job.is_streamed:
            warnings.append((outcome, _insert_streamed(database, outcome)))
    flush()
    warnings += type_columns(database, outcomes)
    # Not earlier, or they would repeat: after an error, the outcomes are saved again in smaller batches.
    for outcome, diagnostics in warnings:
        outcome.diagnostics += diagnostics


def _insert_streamed(database: Database, outcome: Outcome) -> list[Diagnostic]:
    """DuckDB takes each step while the loader prepares the next, so two staged files exist at most."""
    from concurrent.futures import Future, ThreadPoolExecutor  # Slow to import, and most commands read no log.

    warnings: list[Diagnostic] = []
    running: list[Future[None]] = []

    def take(step: Batch | Script) -> None:
        if isinstance(step, Batch):
            database.append(*step)
            return
        warnings.extend(_run_script(database, step))
        if "path" in step.parameters:
            Path(step.parameters["path"]).unlink()

    def wait() -> None:
        if running:
            running.pop().result()

    with ThreadPoolExecutor(1) as thread:

        def hand_over(step: Batch | Script) -> None:
            wait()
            running.append(thread.submit(take, step))
            if database.threads == 1:
                wait()

        diagnostics = stream(outcome, hand_over)
        wait()
    return diagnostics + warnings


def _run_script(database: Database, script: Script) -> list[Diagnostic]:
    sql = catalog.load_script(script.name)
    database.prepare(sql)
    diagnostics = []
    with database.translating_errors():
        for statement in database.connection.extract_statements(sql):
            parameters = {name: script.parameters[name] for name in statement.named_parameters}
            try:
                rows = database.connection.execute(statement, parameters or None).fetchall()
            except duckdb.InvalidInputException as error:
                if script.explain is None:
                    raise
                raise LoadError(script.label, None, script.explain(str(error))) from error
            for line, severity, message in rows if statement.type == duckdb.StatementType.SELECT else ():
                if severity == "error":
                    raise LoadError(script.label, line, message)
                diagnostics.append(Diagnostic(script.label, line, severity, message))
    if len(diagnostics) > MAX_WARNINGS:
        diagnostics[MAX_WARNINGS:] = [diagnostics[MAX_WARNINGS]._replace(message=MORE_WARNINGS)]
    return diagnostics
