"""Find the delimiter and the header of a CSV of any kind."""

import csv
from collections import Counter
from itertools import islice

from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.numbers import parse_real
from warehouse.loaders.core.source import Source

# Of delimiters that split a file equally well, the first is taken: a comma can also be a decimal mark.
_DELIMITERS = (";", "\t", ",", "|")
_SAMPLE_ROWS = 40


def find_header(source: Source) -> Start:
    """The first row of the table, under the delimiter that splits the most rows evenly."""
    samples = {delimiter: _sample(source, delimiter) for delimiter in _DELIMITERS}
    scores = {delimiter: _evenness(rows) - broken for delimiter, (rows, broken) in samples.items()}
    rows, _ = samples[max(scores, key=scores.__getitem__)]
    split = [row for row in rows if len(row.cells) > 1]
    if not split or (2 * len(split) <= len(rows) and len(rows[0].cells) == len(rows[-1].cells) == 1):
        first = [row for rows, _ in samples.values() for row in rows[:1]] or list(delimited.leading_rows(source))
        if not first:
            raise source.error(1, "no header here; save the file again as CSV")
        return max(first, key=lambda row: (len(row.cells), row.delimiter == ","))
    filled = [row for row in split if sum(bool(cell.strip()) for cell in row.cells) > 1] or split
    return _below_titles(filled)


def is_header(cells: list[str]) -> bool:
    """A first row of numbers is data, unless they are years."""
    return delimited.are_years(cells) or any(parse_real(cell) is None for cell in delimited.without_blank_tail(cells))


def _sample(source: Source, delimiter: str) -> tuple[list[Start], int]:
    """The first rows, and how many of them have a quote that shows that this delimiter is wrong."""
    lines = [f"{text}\n".replace("\0", "") for text in source.head_lines[: 50 * _SAMPLE_ROWS]]
    reader = csv.reader(lines, delimiter=delimiter)
    rows, broken, line = [], 0, 1
    for cells in reader:
        if "".join(cells).strip(' \t,;|"\n') and not cells[0].lower().startswith("sep="):
            rows.append(Start(line, cells, delimiter))
            try:
                list(csv.reader(lines[line - 1 : reader.line_num], delimiter=delimiter, strict=True))
            except csv.Error:
                broken += 1
            if len(rows) == _SAMPLE_ROWS:
                break
        line = reader.line_num + 1
    return rows, broken


def _evenness(rows: list[Start]) -> float:
    """The rows of the most common width, less half of the rows below the first of them that are not split at all."""
    widths = [len(row.cells) for row in rows]
    for width, count in Counter(width for width in widths if width > 1).most_common(1):
        return count - widths[widths.index(width) :].count(1) / 2
    return -_SAMPLE_ROWS


def _below_titles(rows: list[Start]) -> Start:
    """A title such as `Results, March` is split too, but it is narrower than the row of words above the numbers."""
    for place, row in enumerate(rows[:-1]):
        if _has_number(rows[place + 1]) and not _has_number(row):
            width = len(delimited.without_blank_tail(row.cells))
            narrower = (len(delimited.without_blank_tail(above.cells)) < width for above in islice(rows, place))
            if all(narrower) and len(row.cells) == len(rows[place + 1].cells):
                return row
    return rows[0]


def _has_number(row: Start) -> bool:
    return any(parse_real(cell) is not None for cell in row.cells)
