"""Put what loaders read into the raw tables: append their rows, and run their load scripts."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from warehouse.base.errors import Diagnostic
from warehouse.db.database import Database
from warehouse.ingest.column_types import type_columns
from warehouse.ingest.scripts import run_scripts
from warehouse.loaders.core.rows import Batch, Script, replay
from warehouse.loaders.job import Outcome, stream

_BUFFER_BYTES = 4 * 1024 * 1024  # As Python objects, the rows take up to ten times as much.


def insert_rows(database: Database, outcomes: Sequence[Outcome]) -> None:
    """Many small files go in together, since each append and each script has a fixed cost.

    In each round, every file's rows are appended up to its next script, and then those scripts run.
    """
    waiting: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    waiting_bytes = 0
    warnings: list[tuple[Outcome, list[Diagnostic]]] = []

    def flush() -> None:
        nonlocal waiting_bytes
        for table, rows in waiting.items():
            database.append(table, rows)
        waiting.clear()
        waiting_bytes = 0

    unread = [(outcome, 0) for outcome in outcomes]
    while unread:
        paused: list[tuple[Outcome, Script, int]] = []
        for outcome, position in unread:
            for step, start, end in replay(outcome.spool, position) if outcome.spool else ():
                if isinstance(step, Script):
                    paused.append((outcome, step, end))
                    break
                waiting[step.table] += step.rows
                waiting_bytes += end - start
                if waiting_bytes > _BUFFER_BYTES:
                    flush()
        flush()
        found = run_scripts(database, [script for _, script, _ in paused])
        warnings += [(outcome, found[script.parameters["file_id"]]) for outcome, script, _ in paused]
        unread = [(outcome, position) for outcome, _, position in paused]
    for outcome in outcomes:
        if outcome.spool and outcome.job.is_streamed:
            warnings.append((outcome, _insert_streamed(database, outcome)))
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
        warnings.extend(run_scripts(database, [step])[step.parameters["file_id"]])
        for path in filter(None, [step.parameters.get("path"), *step.parameters.get("paths", ())]):
            Path(path).unlink()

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
