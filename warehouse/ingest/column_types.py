"""Decide how each column of the CSV files that were just loaded is read. One query serves all the files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import duckdb

from warehouse.base.errors import Diagnostic, LoadError, excerpt
from warehouse.db.database import Database
from warehouse.ingest.cell_forms import Column, Seen, forms_seen
from warehouse.loaders.core.numbers import Numbers
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.job import Outcome
from warehouse.loaders.tables.cells import SEPARATOR
from warehouse.loaders.tables.forms import NUMBERS, PLAIN_NUMBERS
from warehouse.loaders.tables.names import column_names

# The loaders of other kinds know what their columns may hold, and give their own warnings.
_KINDS_WITH_WARNINGS = ("csv", "size_list")


@cache
def keywords() -> frozenset[str]:
    with duckdb.connect() as connection:
        sql = "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')"
        return frozenset(name for (name,) in connection.execute(sql).fetchall())


def type_columns(
    database: Database, outcomes: Sequence[Outcome], familiar: Mapping[int, Sequence[range]]
) -> Iterator[tuple[Outcome, list[Diagnostic]]]:
    """Fill `raw_csv_columns`, and yield the warnings."""
    members = {member.file_id: (item, member) for item in outcomes if item.job.is_synced for member in item.job.members}
    if not members or not database.has("raw_csv_files"):
        return
    sql = "SELECT file_id, delimiter, headings FROM raw_csv_files WHERE file_id IN (SELECT unnest(?))"
    files = database.execute(sql, [list(members)])
    if not files:
        return
    widths = {file_id: headings.count(SEPARATOR) + 1 for file_id, _, headings in files}
    seen = forms_seen(database, widths, familiar)
    records = []
    for file_id, delimiter, joined in files:
        (outcome, member), headings = members[file_id], joined.split(SEPARATOR)
        columns = {heading: seen[file_id, place] for place, heading in enumerate(headings, 1)}
        rows = Rows(file_id, member.source, lambda _: None, database.scratch)
        file = _File(member.source, rows, delimiter, columns)
        for place, (heading, name) in enumerate(zip(headings, column_names(headings, keywords()), strict=True), 1):
            records.append((file_id, place, heading, name, file.reading(heading)))
        if outcome.kind in _KINDS_WITH_WARNINGS:
            yield outcome, rows.diagnostics
    database.append("raw_csv_columns", records)


def _meaning(form: str) -> str:
    """Forms with the same meaning can share a column."""
    if form in NUMBERS or form == "long":
        return "numbers"
    return "dates" if form.endswith(("date", "timestamp")) else form


class _File:
    def __init__(self, source: Source, rows: Rows, delimiter: str, columns: dict[str, Column]) -> None:
        self._rows, self._columns = rows, columns
        numeric = {name: column for name, column in columns.items() if column.keys() <= NUMBERS}
        cells = [(first.line, name, first.cell) for name, column in numeric.items() for first in column.values()]
        cells += [(0, name, "1") for name, column in numeric.items() if "whole" in column]
        self._has_marks = delimiter == ";" or any(column.keys() - PLAIN_NUMBERS for column in numeric.values())
        self._numbers = Numbers(source, rows, delimiter, lambda: cells)

    def reading(self, heading: str) -> str | None:
        column = self._columns[heading]
        if not column:
            return None
        counts: dict[str, int] = defaultdict(int)
        for form, first in sorted(column.items(), key=lambda item: item[1]):
            counts[_meaning(form)] += first.cells
        usual = max(counts, key=lambda meaning: (counts[meaning], meaning != "text"))
        if len(counts) > 1 and usual != "text":
            odd = min(first for form, first in column.items() if _meaning(form) != usual)
            # A code such as 007 is not a mistake.
            return (
                "text"
                if odd.cell.isdigit() and usual == "numbers"
                else self._as_text(heading, odd, "is unlike its other cells")
            )
        if usual == "numbers":
            return self._number_reading(heading, column)
        return self._date_reading(heading, column) if usual == "dates" else usual

    def _as_text(self, heading: str, first: Seen, reason: str) -> str:
        self._rows.warn(first.line, f"the column {heading} stays text, because {excerpt(first.cell)} {reason}")
        return "text"

    def _number_reading(self, heading: str, column: Column) -> str:
        if column.keys() <= {"whole", "long"}:
            return "long" if "long" in column else "whole"
        if "long" in column:
            return self._as_text(heading, column["long"], "has too many digits for a column with decimals")
        try:
            mark = self._numbers.thousands_mark(heading) if self._has_marks else None
        except LoadError as error:
            self._rows.warn(error.diagnostic.line, f"the column {heading} stays text: {error.diagnostic.message}")
            return "text"
        if mark:
            return f"marked {mark}"
        return "point" if column.keys() <= PLAIN_NUMBERS else "marked"

    def _date_reading(self, heading: str, column: Column) -> str:
        kind = "timestamp" if any(form.endswith("timestamp") for form in column) else "date"
        by_order = {form.rpartition(" ")[0]: first for form, first in column.items()}
        orders = by_order.keys() - {"unclear"}
        if not orders:
            in_file = {form.rpartition(" ")[0] for other in self._columns.values() for form in other}
            orders = in_file & {"day first", "month first"}
        if "unclear" in by_order and orders not in ({"day first"}, {"month first"}):
            advice = "can have the day or the month first; write dates as 2024-12-31"
            return self._as_text(heading, by_order["unclear"], advice)
        if len(orders) > 1:
            return self._as_text(heading, max(by_order.values()), "is not written like its other dates")
        return f"{orders.pop()} {kind}".strip()
