from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import warehouse
from warehouse.base.words import counted
from warehouse.cli.options import command
from warehouse.cli.printer import Printer


@command("form", "verbose")
def aggregate(
    printer: Printer,
    trace: Annotated[Path, Argument(metavar="TRACE", help="A kernel_details or op_summary CSV, or a folder of them.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the operator files.")],
    force: Annotated[bool, Option("--force", help="Replace existing operator files. All their rows are lost.")] = False,
) -> None:
    """Average an Ascend trace into one CSV for each operator.

    Launches are averaged together when their operator, shapes, data types and input formats are equal. The traces of a
    folder are combined. With --format, it prints one row for each file that it wrote.

    Example: warehouse aggregate kernel_details.csv --out profiles
    """
    report = warehouse.aggregate(trace, out, force=force, raw=printer.raw, progress=True)
    printer.table(report.files, default=[])
    printer.notes(report.warnings)
    for reason, launches, total_us in report.skipped.rows:
        printer.note(f"skipped {_launches(launches, total_us)}: {reason}")
    printer.notes(
        [
            f"without shapes: {operator or category}, {_launches(launches, total_us)}"
            for operator, category, launches, total_us in report.without_shapes.rows
        ]
    )
    if not report.files:
        printer.note(
            "wrote nothing: no launch has a type, shapes and a duration; "
            "profile at level 1 or above, with shapes recorded"
        )
        return
    rows, launches, total_us = (sum(row[key] for row in report.files) for key in ("rows", "launches", "total_us"))
    pooled = f" of {counted(report.traces, 'trace')}" if trace.is_dir() else ""
    files = counted(len(report.files), "operator file")
    printer.note(f"wrote {counted(rows, 'row')} to {files} in {out}, from {_launches(launches, total_us)}{pooled}")


def _launches(number: int, total_us: float | None) -> str:
    time = "time unknown" if total_us is None else f"{total_us:,.1f} us"
    return f"{counted(number, 'launch', 'launches')} ({time})"
