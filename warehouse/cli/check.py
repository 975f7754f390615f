from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import warehouse
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.cli.options import Arch, CuCount, Device, FailOn, Raw, Workload, command
from warehouse.cli.printer import Printer
from warehouse.exporters.review import CheckText
from warehouse.exporters.tables import Format

CheckFormat = StrEnum("CheckFormat", [*map(str, Format), "github"])  # type: ignore[misc]
_BASE = "The branch to merge into. Default: the pull request's target, else the main branch."
_FORMAT = "markdown is a summary for reviewers, and github gives annotations. The others print rows."
_BRIEF = ["path", "line", "subject", "item", "change", "change_pct", "detail"]
_DETAIL_WIDTH = 100


@command("verbose")
def check(
    printer: Printer,
    base: Annotated[str | None, Argument(metavar="[BASE]", help=_BASE)] = None,
    path: Annotated[Path | None, Option("--path", metavar="PATH", help="Check only this file or folder.")] = None,
    threshold: Annotated[float, Option(metavar="PERCENT", help="Ignore changes of score or time up to this size.")] = 2,
    workload: Workload = None,
    arch: Arch = None,
    cu_count: CuCount = None,
    device: Device = None,
    fail_on: FailOn = None,
    chosen: Annotated[CheckFormat | None, Option("--format", help=_FORMAT)] = None,
    raw: Raw = False,
) -> int:
    """Check a branch: what it changes, and which defects it adds.

    It compares the work tree, with its uncommitted and new files, with the merge base. The exit code is 1 for a new
    defect or a failing change, and 2 if a changed file could not be read. Old findings do not count.

    Example: warehouse check origin/develop --format markdown
    """
    report = warehouse.check(
        base,
        path=path,
        threshold=threshold,
        workload=workload,
        arch=arch,
        cu_count=cu_count,
        device=device,
        fail_on=fail_on or ["regressed"],
        progress=True,
    )
    errors = report.unread + report.not_compared
    review = CheckText(
        report.base,
        report.merge_base,
        report.files,
        report.changes,
        report.summary,
        report.findings,
        errors,
        report.warnings,
        report.exit_code,
    )
    if chosen == "github":  # GitHub reads standard error too, so no name from a file goes there.
        printer.text(review.annotations())
        return report.exit_code
    if chosen == "markdown":
        printer.text(review.markdown())
    else:
        printer.form, printer.raw = Format(chosen) if chosen else None, raw
        printer.findings(_rows(report, brief=printer.brief))
    printer.notes([*errors, *report.warnings])
    if any(row["is_new"] and row["fixable"] for row in report.findings):
        printer.note("`warehouse lint --fix` on the changed files can fix new findings")
    missed = f"; {counted(len(report.not_compared), 'input')} not compared" if report.not_compared else ""
    printer.summary(f"against {report.base} ({report.merge_base}): {review.summary()}{missed}", report.unread)
    return report.exit_code


def _rows(report: "warehouse.CheckReport", *, brief: bool) -> Table:
    """Changes and findings in one table. A finding is `new` or `old`, and its subject is its severity."""
    rows = list(report.changes)
    for row in report.findings:
        if row["is_new"] or not brief:
            age, fails = "new" if row["is_new"] else "old", row["is_new"] and row["severity"] == "defect"
            rows.append(
                row
                | {
                    "subject": row["severity"],
                    "item": row["rule"],
                    "change": age,
                    "detail": row["message"],
                    "fails": fails,
                }
            )
    for row in rows if brief else ():
        if len(row["detail"] or "") > _DETAIL_WIDTH and "rule" not in row:
            row["detail"] = f"{row['detail'][:_DETAIL_WIDTH]} ... (-v shows all)"
    rows.sort(key=lambda row: row["fails"])  # What fails comes last, next to the summary.
    columns = _BRIEF if brief else report.changes.columns
    return Table(columns, [tuple(row.get(name) for name in columns) for row in rows])
