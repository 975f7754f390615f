import textwrap
from collections import Counter
from typing import Annotated

from typer import Argument, Option

import warehouse
from warehouse.base.table import Table
from warehouse.cli.options import Db, command
from warehouse.cli.printer import Printer, counted

_DETAIL_WIDTH = 120
_PLURALS = {"library": "libraries"}


@command("form", "verbose")
def diff(
    printer: Printer,
    old: Annotated[str, Argument(metavar="OLD", help="A file, a folder or a collection.")],
    new: Annotated[str, Argument(metavar="NEW", help="An input of the same type as OLD.")],
    threshold: Annotated[float, Option(metavar="PERCENT", help="Ignore changes of score or time up to this size.")] = 2,
    db: Db = None,
) -> int:
    """Compare logic files, benchmark runs or operator profiles.

    The exit code is 1 if something got slower, and 2 if a file could not be read or nothing could be compared.
    Results with different units, transposes or types are not compared.

    Example: warehouse diff Logic/ merged/ --threshold 5
    """
    report = warehouse.diff(old, new, threshold=threshold, db=db, progress=True)
    rows = report.changes.rows
    if printer.brief:
        rows = [(*row, _shortened(detail)) for *row, detail in rows]
    printer.findings(Table(report.changes.columns, rows))
    printer.notes(report.warnings)
    counts = sorted(Counter((row["subject"], row["change"]) for row in report.changes).items())
    subjects: dict[str, list[str]] = {}
    for (subject, change), number in counts:
        subjects.setdefault(subject, []).append(f"{number:,} {change}")
    summary = [f"{_PLURALS.get(subject, subject + 's')}: {', '.join(parts)}" for subject, parts in subjects.items()]
    if report.not_compared:
        summary.append(f"{counted(len(report.not_compared), 'input')} not compared")
    printer.summary("; ".join(summary) or "no differences", report.unread)
    return 2 if report.not_compared else 1 if report.regressions else 0


def _shortened(detail: str | None) -> str | None:
    if detail is None or len(detail) <= _DETAIL_WIDTH:
        return detail
    return textwrap.shorten(detail[: _DETAIL_WIDTH + 1], _DETAIL_WIDTH, placeholder=" ... (-v shows all)")
