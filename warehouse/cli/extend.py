"""The command that adds rows for new shapes to operator files."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from warehouse.cli.common import DryRun, Verbose, counted, print_note, print_notes, print_text


def extend(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="An operator file; with --grid, also a folder.")],
    shapes: Annotated[
        Path | None,
        typer.Argument(metavar="[SHAPES]", help="A CSV of Input Shapes, Output Shapes and any further cells."),
    ] = None,
    grid: Annotated[Path | None, typer.Option("--grid", metavar="YAML", help="Patterns that generate shapes.")] = None,
    out: Annotated[
        str | None, typer.Option("--out", metavar="PATH", help="Write to this file or folder, not over FILE.")
    ] = None,
    by: Annotated[
        Literal["signature", "case"],
        typer.Option("--by", help="What makes a duplicate. Case columns that SHAPES gives always count."),
    ] = "signature",
    template: Annotated[
        int, typer.Option("--template", metavar="ROW", help="The data row that gives all other cells.")
    ] = 1,
    max_rows: Annotated[
        int, typer.Option("--max-rows", metavar="N", help="Offer a file a fixed sample of a grid; 0 for all.")
    ] = 1000,
    max_gib: Annotated[
        float, typer.Option("--max-gib", metavar="N", help="Leave out grid points with larger tensors; 0 for no limit.")
    ] = 32,
    dry_run: DryRun = False,
    verbose: Verbose = False,
) -> None:
    """Add rows to Ascend operator files for the shapes they lack.

    Old rows keep their bytes. New ones copy the template row, with 0 for every measurement.

    Example: warehouse extend MatMulV2.csv shapes.csv
    """
    from warehouse.commands import extend as command

    report = command.extend(
        source,
        shapes,
        grid=grid,
        out=out,
        by=by,
        template=template,
        max_rows=max_rows,
        max_gib=max_gib,
        dry_run=dry_run,
        progress=True,
    )
    print_text([report.diff])
    print_notes(report.warnings, verbose=verbose)

    def counts(offered: int, duplicates: int, added: int) -> str:
        done = "would add" if dry_run else "added"
        return f"offered {counted(offered, 'row')}: {counted(duplicates, 'duplicate')}, {done} {added:,}"

    if source.is_dir():
        print_notes([f"{source / path}: {counts(*numbers)}" for path, *numbers in report.files.rows], verbose=verbose)
    print_note(counts(*(sum(row[column] for row in report.files) for column in ("offered", "duplicates", "added"))))
