"""A CSV of no known kind. Its cells are all that is loaded."""

import re

from warehouse.base.errors import excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.tables.cells import store_cells
from warehouse.loaders.tables.layout import find_header, is_header, looks_like_data, totals_label

# A spreadsheet with decimal commas writes no semicolon if there is only one column.
_SPLIT_NUMBER = re.compile(r"[-+]?[0-9.]+,[0-9]+")


def recognises(source: Source) -> bool:
    return source.suffix in delimited.SUFFIXES and next(delimited.leading_rows(source), None) is not None


def load(source: Source, rows: Rows) -> None:
    source.require_text()
    start = find_header(source)
    delimited.warn_of_titles(source, start, rows)
    if {"m", "n", "k"} <= set(map(delimited.column_key, start.cells)) and source.options.get("kind") != "csv":
        rows.warn(start.line, "read as a plain table, not as GEMM sizes; to choose, pass --as csv or --as size_list")
    has_header = is_header(start.cells)
    if has_header and looks_like_data(source, start):
        rows.warn(
            start.line, "this row is taken for the header, but it looks like data; if it is, add a header above it"
        )
    if start.line > 1 and start.delimiter == "," and _SPLIT_NUMBER.fullmatch(",".join(start.cells)) and not has_header:
        advice = "if it is one number with a decimal comma, put each number in quotes"
        rows.warn(start.line, f"{','.join(start.cells)} is read as two columns; {advice}")
    last = store_cells(source, start, rows, has_header=has_header, is_plain=True)
    if last and (label := totals_label(last.cells)):
        advice = "if it sums up the other rows, remove it, or leave it out of your queries"
        rows.warn(last.line, f"the last row, {excerpt(label)}, is loaded as data; {advice}")
