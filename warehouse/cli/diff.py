"""The command that compares two states of the same work."""

import textwrap
from collections import Counter
from typing import Annotated

import typer

from warehouse.cli.common import Db, FormatOption, Raw, Verbose, print_note, print_notes, print_rows
from warehouse.exporters.tables import Format

_DETAIL_WIDTH = 120
_PLURALS = {"library": "libraries"}


def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A file, a folder or a collection.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Another of the same sort.")],
    threshold: Annotated[
        float,
        typer.Option("--threshold", metavar="PERCENT", help="Ignore scores and times that moved by no more than this."),
    ] = 2,
    form: FormatOption = Format.TABLE,
    raw: Raw = False,
    verbose: Verbose = False,
    db: Db = None,
) -> None:
    """Compare logic files, benchmark runs or operator profiles.

    Exits 1 on a regression. Different units, transposes and types are never compared.

    Example: warehouse diff Logic/ merged/ --threshold 5
    """
    from warehouse.commands import diff as command

    report = command.diff(old, new, threshold=threshold, db=db, progress=True)
    rows = report.changes.rows
    if form == Format.TABLE and not verbose:
        rows = [(*row, _shortened(detail)) for *row, detail in rows]
    if rows or form != Format.TABLE:
        print_rows(report.changes.columns, rows, form, raw=raw)
    print_notes(report.warnings, verbose=verbose)
    counts = sorted(Counter((row["subject"], row["change"]) for row in report.changes).items())
    subjects: dict[str, list[str]] = {}
    for (subject, change), number in counts:
        subjects.setdefault(subject, []).append(f"{number:,} {change}")
    summary = [f"{_PLURALS.get(subject, subject + 's')}: {', '.join(parts)}" for subject, parts in subjects.items()]
    print_note("; ".join(summary) or "no differences")
    if report.regressions:
        raise typer.Exit(1)


def _shortened(detail: str | None) -> str | None:
    if detail is None or len(detail) <= _DETAIL_WIDTH:
        return detail
    return textwrap.shorten(detail[: _DETAIL_WIDTH + 1], _DETAIL_WIDTH, placeholder=" ... (-v shows all)")
