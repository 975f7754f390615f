"""Decide how each column of the CSV files that were just loaded is read. One query serves all the files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from warehouse.loaders.tables.forms import NUMBERS, PLAIN_NUMBERS, UNCLEAR_NUMBERS, meaning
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
            reading = file.reading(heading)
            records.append((file_id, place, heading, name, reading, file.decimal_mark(heading, reading)))
        if outcome.kind in _KINDS_WITH_WARNINGS:
            yield outcome, rows.diagnostics
    database.append("raw_csv_columns", records)


def _shown_mark(column: Column) -> str | None:
    """The decimal mark that the numbers show, if they agree. `1.250` shows none, and neither does `1,250,000`."""
    cells = (first.cell for form, first in column.items() if form in NUMBERS - UNCLEAR_NUMBERS)
    last_marks = ((cell, re.sub("[^.,]", "", cell)[-1:]) for cell in cells)
    marks = {mark for cell, mark in last_marks if mark and cell.count(mark) == 1}
    return marks.pop() if len(marks) == 1 else None


def _shown_orders(columns: Iterable[Column]) -> set[str]:
    """`31.12.2024` shows nothing: points always follow the day, also in a file where slashes follow the month."""
    seen = (item for column in columns for item in column.items())
    return {form.rpartition(" ")[0] for form, first in seen if " first " in form and "." not in first.cell[:3]}


def _are_codes(column: Column) -> bool:
    """Several cells such as `007`, beside others of the same length such as `130`."""
    if column.keys() != {"whole", "text"}:
        return False
    _, cell, count = column["text"]
    return count > 1 and cell.isdigit() and len(cell) == len(column["whole"].cell)


class _File:
    def __init__(self, source: Source, rows: Rows, delimiter: str, columns: dict[str, Column]) -> None:
        self._rows, self._columns = rows, columns
        numeric = {name: column for name, column in columns.items() if column.keys() <= NUMBERS}
        cells = [(first.line, name, first.cell) for name, column in numeric.items() for first in column.values()]
        cells += [(0, name, "1") for name, column in numeric.items() if "whole" in column]
        self._has_marks = delimiter == ";" or any(column.keys() - PLAIN_NUMBERS for column in numeric.values())
        self._numbers = Numbers(source, rows, delimiter, lambda: cells)
        self._shown_marks = set(filter(None, map(_shown_mark, numeric.values())))
        self._may_group_by_point = delimiter == ";" and not self._shown_marks

    def reading(self, heading: str) -> str | None:
        column = self._columns[heading]
        if not column:
            return None
        counts: dict[str, int] = defaultdict(int)
        for form, first in sorted(column.items(), key=lambda item: item[1]):
            counts[meaning(form)] += first.cells
        usual = max(counts, key=lambda kind: (counts[kind], kind != "text"))
        if len(counts) > 1 and usual != "text":
            odd = min(first for form, first in column.items() if meaning(form) != usual)
            return "text" if _are_codes(column) else self._as_text(heading, odd, "is unlike its other cells")
        if usual == "numbers":
            return self._number_reading(heading, column)
        return self._date_reading(heading, column) if usual == "dates" else usual

    def decimal_mark(self, heading: str, reading: str | None) -> str | None:
        column = self._columns[heading]
        if mark := _shown_mark(column):
            return mark
        if reading == "marked ." or (reading == "marked" and "unclear comma" in column):
            return ","
        if reading in ("point", "marked") and "unclear point" in column:
            return "."
        # Beside the decimal commas of other columns, a new 7.125 would be read as 7125.
        return "," if self._shown_marks == {","} and (not column or column.keys() & NUMBERS) else None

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
        if self._may_group_by_point and column.keys() - {"whole"} == {"unclear point"}:
            line, cell, _ = column["unclear point"]
            advice = f"if it means {cell.replace('.', '')}, remove the thousands separators"
            self._rows.warn(line, f"{cell} under {heading} is read as {float(cell):g}; {advice}")
        return "point" if column.keys() <= PLAIN_NUMBERS else "marked"

    def _date_reading(self, heading: str, column: Column) -> str:
        kind = "timestamp" if any(form.endswith("timestamp") for form in column) else "date"
        by_order = {form.rpartition(" ")[0]: first for form, first in column.items()}
        orders = by_order.keys() - {"unclear"}
        shown = _shown_orders([column] if orders else self._columns.values())
        orders = orders or shown
        if "unclear" in by_order and (orders != shown or len(orders) != 1):
            advice = "can have the day or the month first; write dates as 2024-12-31"
            return self._as_text(heading, by_order["unclear"], advice)
        if len(orders) > 1:
            return self._as_text(heading, max(by_order.values()), "is not written like its other dates")
        return f"{orders.pop()} {kind}".strip()
