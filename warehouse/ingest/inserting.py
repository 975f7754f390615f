"""Put what loaders read into the raw tables: append their rows, and run their load scripts."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from warehouse.base.errors import Diagnostic
from warehouse.db.database import Database
from warehouse.ingest.cell_forms import FamiliarRows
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
    familiar: dict[int, list[range]] = {}
    for outcome in outcomes:
        if outcome.spool and outcome.job.is_streamed:
            diagnostics, rows = _insert_streamed(database, outcome)
            warnings.append((outcome, diagnostics))
            familiar |= rows
    warnings += type_columns(database, outcomes, familiar)
    # Not earlier, or they would repeat: after an error, the outcomes are saved again in smaller batches.
    for outcome, diagnostics in warnings:
        outcome.diagnostics += diagnostics


def _insert_streamed(database: Database, outcome: Outcome) -> tuple[list[Diagnostic], dict[int, list[range]]]:
    """DuckDB takes each step while the loader prepares the next, so the staged files of two steps exist at most."""
    from concurrent.futures import Future, ThreadPoolExecutor  # Slow to import, and most commands read no log.

    warnings: list[Diagnostic] = []
    running: Future[None] | None = None
    staged: list[str] = []

    def take(step: Batch | Script) -> None:
        if isinstance(step, Batch):
            database.append(*step)
        else:
            warnings.extend(run_scripts(database, [step])[step.parameters["file_id"]])

    def wait() -> None:
        if running:
            running.result()

    with database.connection.cursor() as aside, ThreadPoolExecutor(1) as thread:
        familiar = FamiliarRows(database, aside)

        def hand_over(step: Batch | Script) -> None:
            nonlocal running
            wait()
            familiar.learn(step)
            running = thread.submit(take, step)
            if database.threads == 1:
                wait()
            for path in staged:
                Path(path).unlink()
            given = step.parameters if isinstance(step, Script) else {}
            staged[:] = filter(None, [given.get("path"), *given.get("paths", ())])
            familiar.check(step)

        diagnostics = stream(outcome, hand_over)
        wait()
    return diagnostics + warnings, familiar.found
