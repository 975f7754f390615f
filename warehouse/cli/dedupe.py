from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import warehouse
from warehouse.base.words import counted
from warehouse.cli.aiter import print_dedupe
from warehouse.cli.options import DryRun, Operator, command
from warehouse.cli.printer import Printer


@command("form", "verbose")
def dedupe(
    printer: Printer,
    source: Annotated[Path, Argument(metavar="FILE", help="An operator file, an AITER table, or a folder.")],
    out: Annotated[str | None, Option(metavar="PATH", help="Write the result to this file or folder.")] = None,
    in_place: Annotated[bool, Option("--in-place", help="Write the result over FILE.")] = False,
    by: Annotated[
        Literal["case", "signature"],
        Option(help="`signature` ignores the case columns, and a MatMul's bias and output type."),
    ] = "case",
    operator: Operator = None,
    dry_run: DryRun = False,
) -> int:
    """Find or remove duplicate rows of Ascend operator files or AITER's tables.

    Of each set of duplicates it keeps the first measured row, or the first row if none is measured. Without --out or
    --in-place it only lists the other rows, and the exit code is 1 if there are any.

    In AITER's tables, it keeps the fastest row of each key, across all files of a family.

    Example: warehouse dedupe MatMulV2.csv --in-place
    """
    report = warehouse.dedupe(
        source, out=out, in_place=in_place, by=by, operator=operator, dry_run=dry_run, progress=True
    )
    only_reports = not (in_place or out or dry_run)
    done = "found" if only_reports else "would remove" if dry_run else "removed"
    folder = source if source.is_dir() else Path()
    printer.notes(report.warnings)
    if report.family == "aiter":
        print_dedupe(printer, report, folder, done)
        return 1 if only_reports and report.duplicates else 0
    if dry_run:
        printer.text([report.diff])
    elif only_reports or not printer.for_terminal:
        printer.findings(report.duplicates)
    else:
        remark = "removed: repeats the {repeats} of line {kept_line}"
        removals = [f"{folder / row['path']}:{row['line']}: {remark.format(**row)}" for row in report.duplicates]
        printer.notes(removals)

    summary = f"{done} {counted(len(report.duplicates), 'duplicate')} by {by} among {counted(report.rows, 'row')}"
    if source.is_dir():
        summary += f" of {counted(report.files, 'operator file')}"
    if report.lookalikes:
        summary += f"; {report.lookalikes:,} {'more' if by == 'case' else 'of them'} with only the signature in common"
        if report.lookalike_ratio:
            summary += f", and latencies up to {report.lookalike_ratio:.2f} times apart"
    printer.summary(summary, report.unread)
    return 1 if only_reports and report.duplicates else 0
