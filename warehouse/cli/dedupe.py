"""The command that finds and removes repeated rows of operator files."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from warehouse.cli.common import (
    DryRun,
    FormatOption,
    Raw,
    Verbose,
    counted,
    print_note,
    print_notes,
    print_rows,
    print_text,
)
from warehouse.exporters.tables import Format


def dedupe(
    source: Annotated[Path, typer.Argument(metavar="FILE", help="An operator file, or a folder of them.")],
    out: Annotated[
        str | None, typer.Option("--out", metavar="PATH", help="Write the result to this file or folder.")
    ] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Write the result over FILE.")] = False,
    by: Annotated[
        Literal["case", "signature"],
        typer.Option("--by", help="A signature ignores case columns, and a MatMul's bias and output type."),
    ] = "case",
    dry_run: DryRun = False,
    form: FormatOption = Format.TABLE,
    raw: Raw = False,
    verbose: Verbose = False,
) -> None:
    """Find or remove the repeated rows of Ascend operator files.

    The first measured row of each key stays, else the first. Without --out or --in-place, it only lists the others,
    and exits 1 if there are any.

    Example: warehouse dedupe MatMulV2.csv --in-place
    """
    from warehouse.commands import dedupe as command

    report = command.dedupe(source, out=out, in_place=in_place, by=by, dry_run=dry_run, progress=True)
    only_reports = not (in_place or out or dry_run)
    print_notes(report.warnings, verbose=verbose)
    if dry_run:
        print_text([report.diff])
    elif only_reports and (report.duplicates or form != Format.TABLE):
        print_rows(report.duplicates.columns, report.duplicates.rows, form, raw=raw)
    else:
        folder = source if source.is_dir() else Path()
        remark = "removed: repeats the {repeats} of line {kept_line}"
        removals = [f"{folder / row['path']}:{row['line']}: {remark.format(**row)}" for row in report.duplicates]
        print_notes(removals, verbose=verbose)

    done = "found" if only_reports else "would remove" if dry_run else "removed"
    summary = f"{done} {counted(len(report.duplicates), 'duplicate')} by {by} among {counted(report.rows, 'row')}"
    if source.is_dir():
        summary += f" of {counted(report.files, 'operator file')}"
    if report.lookalikes:
        summary += f"; {report.lookalikes:,} {'more' if by == 'case' else 'of them'} with only the signature in common"
        if report.lookalike_ratio:
            summary += f", and latencies up to {report.lookalike_ratio:.2f} times apart"
    print_note(summary)
    if only_reports and report.duplicates:
        raise typer.Exit(1)
