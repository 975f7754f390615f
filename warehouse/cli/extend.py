from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import warehouse
from warehouse.base.words import counted
from warehouse.cli.options import DryRun, Operator, command
from warehouse.cli.printer import Printer


@command("form", "verbose")
def extend(
    printer: Printer,
    source: Annotated[Path, Argument(metavar="FILE", help="An operator file; with a trace or --grid, also a folder.")],
    shapes: Annotated[
        Path | None, Argument(metavar="[SHAPES]", help="A trace, or a CSV with Input Shapes and Output Shapes.")
    ] = None,
    grid: Annotated[Path | None, Option(metavar="YAML", help="Patterns that generate shapes.")] = None,
    out: Annotated[str | None, Option(metavar="PATH", help="Write to this file or folder, not over FILE.")] = None,
    by: Annotated[
        Literal["signature", "case"],
        Option(help="How duplicates are found. Case columns in SHAPES are always compared."),
    ] = "signature",
    template: Annotated[
        int | None, Option(metavar="ROW", help="The data row to copy. Default: the first of the same ranks.")
    ] = None,
    operator: Operator = None,
    max_rows: Annotated[
        int, Option(metavar="N", help="Use at most N grid points a file, the same each run; 0 for all.")
    ] = 1000,
    max_gib: Annotated[float, Option(metavar="N", help="Skip grid points with larger tensors; 0 for no limit.")] = 32,
    dry_run: DryRun = False,
) -> None:
    """Add rows for new shapes to Ascend operator files.

    Existing rows do not change. New rows copy the template row, with 0 for every measurement. With --format, it
    prints one row of counts for each file, and no diff.

    Example: warehouse extend MatMulV2.csv shapes.csv
    """
    report = warehouse.extend(
        source,
        shapes,
        grid=grid,
        out=out,
        by=by,
        template=template,
        operator=operator,
        max_rows=max_rows,
        max_gib=max_gib,
        dry_run=dry_run,
        progress=True,
    )
    printer.table(report.files, default=[report.diff])
    printer.notes(report.warnings)

    def counts(offered: int, duplicates: int, added: int) -> str:
        done = "would add" if dry_run else "added"
        return f"offered {counted(offered, 'row')}: {counted(duplicates, 'duplicate')}, {done} {added:,}"

    if source.is_dir():
        printer.notes([f"{source / path}: {counts(*numbers)}" for path, *numbers in report.files.rows])
    printer.note(counts(*(sum(row[column] for row in report.files) for column in ("offered", "duplicates", "added"))))
