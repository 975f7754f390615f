"""The command that turns traces into operator files."""

from pathlib import Path
from typing import Annotated

import typer

from warehouse.cli.common import Verbose, counted, print_note, print_notes


def aggregate(
    trace: Annotated[
        Path, typer.Argument(metavar="TRACE", help="A kernel_details or op_summary CSV, or a folder of them to pool.")
    ],
    out: Annotated[Path, typer.Option("--out", metavar="DIR", help="The folder for the operator files.")],
    force: Annotated[bool, typer.Option("--force", help="Overwrite operator files that exist.")] = False,
    verbose: Verbose = False,
) -> None:
    """Average an Ascend trace into one CSV for each operator.

    Launches are averaged together when their operator, shapes and data types are equal.

    Example: warehouse aggregate kernel_details.csv --out profiles
    """
    from warehouse.commands import aggregate as command

    report = command.aggregate(trace, out, force=force, progress=True)
    print_notes(report.warnings, verbose=verbose)
    for reason, launches, total_us in report.skipped.rows:
        print_note(f"skipped {_launches(launches, total_us)}: {reason}")
    if not report.files:
        print_note("wrote nothing: no launch has a type and shapes; profile at level 1 or above, with shapes recorded")
        return
    rows, launches, total_us = (sum(row[key] for row in report.files) for key in ("rows", "launches", "total_us"))
    pooled = f" of {counted(report.traces, 'trace')}" if trace.is_dir() else ""
    files = counted(len(report.files), "operator file")
    print_note(f"wrote {counted(rows, 'row')} to {files} in {out}, from {_launches(launches, total_us)}{pooled}")


def _launches(number: int, total_us: float | None) -> str:
    time = "time unknown" if total_us is None else f"{total_us:,.1f} us"
    return f"{counted(number, 'launch', 'launches')} ({time})"
