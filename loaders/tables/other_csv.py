"""A CSV of no known kind: each row as JSON text by header, every cell as written."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import orjson

from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.headings import distinct, named
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source


def recognises(source: Source) -> bool:
    return source.suffix in (".csv", ".tsv") and next(delimited.leading_rows(source), None) is not None


def load(source: Source, rows: Rows) -> None:
    source.require_text()
    start = find_header(source)
    delimited.warn_of_titles(source, start, rows)
    rows.add("raw_csv_rows", _rows(source, start, rows))


def find_header(source: Source) -> Start:
    """The first row with several headings, under the delimiter that splits the most rows evenly."""
    leading = [row for row in delimited.leading_rows(source) if not row.cells[0].lower().startswith("sep=")]
    leading = leading or list(delimited.leading_rows(source))
    shapes = Counter((row.delimiter, len(row.cells)) for row in leading if len(row.cells) > 1)
    first_line = [row for row in leading if row.line == leading[0].line]
    # Of rows that split equally often, the header decides: decimal commas never split it.
    headed = {(row.delimiter, len(row.cells)) for row in first_line}
    best = max(shapes, key=lambda shape: (shapes[shape], shape in headed, shape[1]), default=None)
    if best is None or 2 * shapes[best] <= len(leading) // len(delimited.DELIMITERS):
        return max(first_line, key=lambda row: len(row.cells))
    split = [row for row in leading if row.delimiter == best[0]]
    return next((row for row in split if sum(bool(cell.strip()) for cell in row.cells) > 1), split[0])


def _rows(source: Source, start: Start, rows: Rows) -> Iterator[tuple[Any, ...]]:
    records = delimited.records(source, start)
    header = next(records, None)
    if header is None:
        raise source.error(start.line, "no header here; save the file again as CSV")
    headings = header.cells
    if all(delimited.parse_whole(cell) is not None for cell in delimited.without_blank_tail(headings)):
        records, headings = delimited.records(source, start), [""] * len(headings)
    keys = distinct(named(headings))
    for row_no, (line, cells) in enumerate(records, 1):
        if len(cells) < len(headings) or "".join(cells[len(headings) :]).strip():
            rows.warn(line, f"{len(cells)} cells under {len(headings)} headings")
        if len(cells) > len(keys):
            keys = distinct(named(headings + [""] * (len(cells) - len(headings))))
        yield row_no, line, orjson.dumps(dict(zip(keys, cells, strict=False))).decode()
