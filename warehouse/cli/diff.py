import textwrap
from typing import Annotated, Any, Literal

from typer import Argument, Option

import warehouse
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.cli.options import Arch, CuCount, Db, Device, FailOn, Operator, Workload, command
from warehouse.cli.printer import Printer
from warehouse.cli.profile_loop import brief_trace_diff

_DETAIL_WIDTH = 120


@command("form", "verbose")
def diff(
    printer: Printer,
    old: Annotated[str, Argument(metavar="OLD", help="A file, a folder, a collection, or git revisions: A..B, A...B.")],
    new: Annotated[
        str | None,
        Argument(metavar="[NEW]", help="An input of the same type as OLD. After revisions: a path to compare."),
    ] = None,
    threshold: Annotated[float, Option(metavar="PERCENT", help="Ignore changes of score or time up to this size.")] = 2,
    min_us: Annotated[
        float | None, Option(metavar="US", help="Ignore smaller changes of time. Default: 1 for traces, else 0.")
    ] = None,
    by: Annotated[
        Literal["operator", "shape", "step"] | None, Option(help="How to compare traces. Default: by operator.")
    ] = None,
    operator: Operator = None,
    workload: Workload = None,
    arch: Arch = None,
    cu_count: CuCount = None,
    device: Device = None,
    fail_on: FailOn = None,
    db: Db = None,
) -> int:
    """Compare logic files, benchmark runs, operator files or traces.

    The exit code is 1 if something got slower, or has another change that --fail-on names. It is 2 if a file could not
    be read or nothing could be compared. A size or call that now gets another kernel is `rerouted`.

    Results with different units, transposes or types are not compared. `diff A..B [PATH]` compares two git revisions,
    and `diff A...B [PATH]` compares B with their merge base.

    Example: warehouse diff Logic/ merged/ --threshold 5
    """
    report = warehouse.diff(
        old,
        new,
        threshold=threshold,
        min_us=min_us,
        by=by,
        operator=operator,
        workload=workload,
        arch=arch,
        cu_count=cu_count,
        device=device,
        fail_on=fail_on or ["regressed"],
        db=db,
        progress=True,
    )
    shown = report.changes
    if printer.brief and "old_launches" in shown.columns:
        shown = brief_trace_diff(printer, shown)
    elif printer.brief:
        shown = Table(shown.columns, [_brief(row) for row in shown])
    printer.findings(shown)
    printer.notes(report.warnings)
    summary = [report.summary] if report.summary else []
    if report.not_compared:
        summary.append(f"{counted(len(report.not_compared), 'input')} not compared")
    printer.summary("; ".join(summary) or "no differences", report.unread)
    return 2 if report.not_compared else 1 if report.failures else 0


def _brief(row: dict[str, Any]) -> tuple[Any, ...]:
    if row["subject"] == "call" and row["new_value"]:
        row["new_value"] = round(row["new_value"], 2)
    return tuple((row | {"detail": _shortened(row["detail"])}).values())


def _shortened(detail: str | None) -> str | None:
    if detail is None or len(detail) <= _DETAIL_WIDTH:
        return detail
    return textwrap.shorten(detail[: _DETAIL_WIDTH + 1], _DETAIL_WIDTH, placeholder=" ... (-v shows all)")
