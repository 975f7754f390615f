"""How the results of `coverage`, `merge` and `diff` look for Ascend traces and operator files."""

from collections import Counter
from pathlib import Path
from typing import Any

import warehouse
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.cli.printer import Printer

_COVERAGE = ("operator", "input_shapes", "input_dtypes", "launches", "total_us", "time_pct", "status")
_DIFF = (
    *("subject", "item", "change", "old_launches", "new_launches", "old_value", "new_value", "change_us"),
    *("change_pct", "old_median_us", "new_median_us"),
)
_OUTCOMES = ("filled", "overwritten", "kept", "added", "skipped", "ambiguous")
_CELL_WIDTH = 44
_ITEM_WIDTH = 120  # Cases may differ only late in their shapes, but an optimizer's fill whole screens.


def print_coverage(printer: Printer, report: "warehouse.CoverageReport") -> None:
    if printer.brief:
        rows = (
            row | {"row": row["profile_path"] and f"{row['profile_path']}:{row['profile_line']}"}
            for row in report.problems
        )
        columns = (*_COVERAGE, "latency_us", "ratio", "row")
        widths = dict.fromkeys(("input_shapes", "input_dtypes"), _CELL_WIDTH)
        printer.rows(columns, ([_short(row[name], widths.get(name)) for name in columns] for row in rows))
    else:
        printer.table(report.problems)
    printer.notes(report.warnings)
    compute = [row for row in report.summary if row["category"] == "compute"]
    for row in report.summary:
        cases = f"{counted(row['cases'], 'case')}, " if row["cases"] else ""
        whole = "the compute time" if row["category"] == "compute" else "all time"
        share = row["category_pct" if row["category"] == "compute" else "time_pct"] or 0
        launches = counted(row["launches"], "launch", "launches")
        printer.note(f"{row['category']}, {row['status']}: {cases}{launches}, {share:.1f}% of {whole}")
    shaped = sum(row["launches"] for row in compute if row["status"] != "no shapes")
    covered = sum(row["launches"] for row in compute if row["status"] == "measured")
    printer.summary(f"covered: {covered:,} of {counted(shaped, 'launch', 'launches')} with shapes", report.unread)


def print_merge(printer: Printer, report: "warehouse.MergeReport", folder: Path, dry_run: bool) -> None:
    printer.notes(report.warnings)
    for outcome in ("filled", "overwritten", "added", "ambiguous"):
        printer.notes([_merged(folder, row) for row in report.sizes if row["outcome"] == outcome])
    counts = Counter(row["outcome"] for row in report.sizes)
    shown = (name for name in _OUTCOMES if counts[name] or name not in ("overwritten", "skipped"))
    summary = f"cases: {', '.join(f'{counts[name]:,} {name}' for name in shown)}; {report.waiting:,} still waiting"
    if report.copied:
        summary += f"; {counted(len(report.copied), 'new file')}"
    printer.note(f"{summary}{'; nothing was written' if dry_run else ''}")


def brief_trace_diff(printer: Printer, changes: Table) -> Table:
    if any("per step" in (row["detail"] or "") for row in changes):
        printer.note("launches and totals are per step")
    columns = [{"old_value": "old_us", "new_value": "new_us"}.get(name, name) for name in _DIFF]
    return Table(columns, [tuple(_short(row[name], _ITEM_WIDTH) for name in _DIFF) for row in changes])


def _merged(folder: Path, row: dict[str, Any]) -> str:
    place = f"{folder / row['path']}{':' + str(row['line']) if row['line'] else ''}"
    time = "not measured" if row["new_us"] is None else f"{row['new_us']:,.3f} us"
    if row["outcome"] == "overwritten":
        time = f"{row['old_us']:,.3f} -> {time}"
    detail = f"; {row['detail']}" if row["detail"] else ""
    return f"{place}: {row['outcome']} {row['input_shapes'].rstrip(';') or '()'}: {time}{detail}"


def _short(value: Any, width: int | None) -> Any:
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 2)
    return f"{value[: width - 3]}..." if width and isinstance(value, str) and len(value) > width else value
