"""Find the delimiter and the header of a CSV of any kind."""

import csv
import re
from collections import Counter
from functools import cache
from itertools import islice, pairwise
from statistics import mode
from unicodedata import normalize

from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.numbers import parse_real
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.sql_constants import constant_lines
from warehouse.loaders.tables.forms import FORMS, meaning

# Of delimiters that split a file equally well, the first is taken: a comma can also be a decimal mark.
_DELIMITERS = (";", "\t", ",", "|")
_SAMPLE_ROWS = 40
_NO_VALUE = re.compile(r"|-|n/?a|null|none|#n/a|#[a-z/0]+[!?]", re.IGNORECASE)
_DATE = "|".join(pattern for form, pattern in FORMS.items() if meaning(form) in ("dates", "zoned"))


def find_header(source: Source) -> Start:
    """The first row of the table, under the delimiter that splits the most rows evenly."""
    samples = {delimiter: _sample(source, delimiter) for delimiter in _DELIMITERS}
    if _tabs_only_align(samples["\t"][0]):
        del samples["\t"]
    scores = {delimiter: _evenness(rows) - broken for delimiter, (rows, broken) in samples.items()}
    rows, _ = samples[max(scores, key=scores.__getitem__)]
    split = [row for row in rows if len(row.cells) > 1]
    if not split or (2 * len(split) <= len(rows) and len(rows[0].cells) == len(rows[-1].cells) == 1):
        first = [row for rows, _ in samples.values() for row in rows[:1]] or list(delimited.leading_rows(source))
        if not first:
            raise source.error(1, "no header here; save the file again as CSV")
        return max(first, key=lambda row: (len(row.cells), row.delimiter == ","))
    filled = [row for row in split if sum(bool(cell.strip()) for cell in row.cells) > 1] or split
    first_full = _below_titles(filled)
    return _after_blank_headings(split, first_full) or first_full


def is_header(cells: list[str]) -> bool:
    """A first row of numbers is data, unless they are years. So is one with both a date and such a number."""
    kinds = [_kind(cell) for cell in delimited.without_blank_tail(cells)]
    if "date" in kinds and "number" in kinds:
        return all((delimited.parse_whole(cell) or 0) in delimited.YEARS for cell in cells if _kind(cell) == "number")
    return delimited.are_years(cells) or any(kind != "number" for kind in kinds)


def looks_like_data(source: Source, header: Start) -> bool:
    """Whether a header has numbers or dates just where the rows below have them, as `n1,5` above `n2,6`."""
    kinds = [_kind(cell) for cell in header.cells]
    numbers = {place: header.cells[place] for place, kind in enumerate(kinds) if kind == "number"}
    # pandas leaves the first heading blank.
    if not kinds[0] or not {"number", "date"} & {*kinds} or delimited.are_years([*numbers.values()]):
        return False
    below = [row.cells for row in _sample(source, header.delimiter)[0] if row.line > header.line]
    columns = [
        [cells[place] for cells in below if "".join(cells[place : place + 1]).strip()] for place in range(len(kinds))
    ]
    if len(numbers) > 1 and all(
        _is_whole(cell) and not any(map(_is_whole, columns[at])) for at, cell in numbers.items()
    ):
        return False  # Sizes above timings, as in `kernel,128,256`.
    pairs = [(kind, mode(map(_kind, column))) for kind, column in zip(kinds, columns, strict=True) if kind and column]
    return ("date", "date") in pairs or (("number", "number") in pairs and all(kind == usual for kind, usual in pairs))


def totals_label(cells: list[str]) -> str | None:
    """The label of a row that has numbers, and no other text than one such as `Total`."""
    label = " ".join(cell.strip() for cell in cells if _kind(cell) == "text" and not cell.strip().endswith("%"))
    return label if label and _totals_pattern().fullmatch(label.lower()) and "number" in map(_kind, cells) else None


@cache
def _totals_pattern() -> re.Pattern[str]:
    return re.compile(constant_lines("files/_is_totals_label")[0])


def _kind(cell: str) -> str | None:
    if parse_real(normalize("NFKC", cell)) is not None:  # Digits can be typed in full width.
        return "number"
    # The long pattern is compiled only for a cell that can have a year.
    if re.search(r"\d{4}", cell) and re.fullmatch(_DATE, cell.strip()):
        return "date"
    return None if _NO_VALUE.fullmatch(cell.strip()) else "text"


def _is_whole(cell: str) -> bool:
    return cell.strip().lstrip("-").isdigit()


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


def _tabs_only_align(rows: list[Start]) -> bool:
    """Whether each tab stands next to another delimiter, as in `a,<tab>b`."""
    gaps = [f"{left[-1:]}{right[:1]}" for row in rows for left, right in pairwise(filter(None, row.cells))]
    return bool(gaps) and any(all(delimiter in gap for gap in gaps) for delimiter in ",;|")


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


def _after_blank_headings(rows: list[Start], first_full: Start) -> Start | None:
    """The header `,score` of pandas has one cell, like a title. But that is in the last column, and data follows."""
    place, width = rows.index(first_full), len(delimited.without_blank_tail(first_full.cells))
    is_words = not _has_number(first_full) and _kind(first_full.cells[width - 1]) == "text"
    if is_words and any(map(_has_number, rows[place + 1 : place + 2])):
        return None
    fitting = (row for row in reversed(rows[:place]) if len(delimited.without_blank_tail(row.cells)) == width)
    return next(fitting, None)


def _has_number(row: Start) -> bool:
    return any(parse_real(cell) is not None for cell in row.cells)
