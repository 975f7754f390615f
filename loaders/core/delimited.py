"""Delimited text as people save it: any usual separator, blank rows, a title above the header."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

from warehouse.base.errors import LoadError, excerpt
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import MAX_LINE_CHARS, Source
from warehouse.loaders.core.sql_constants import constant_lines

DELIMITERS = (",", ";", "\t", "|")
SUFFIXES = (".csv", ".tsv")
MAX_TITLE_LINES = 20
YEARS = range(1900, 2101)
CUT_OFF = "the last line has no line end; check that its last number is not cut off"

_WHOLE = re.compile(r"[-+]?[0-9]{1,18}")
# Spreadsheets write 64 as 64.0 or 64,00. With three zeros, it could as well be 64 thousand.
_WHOLE_WITH_ZEROS = re.compile(r"([-+]?[0-9]{1,18})[.,](?:0{1,2}|0{4,})")

_NUMBER_ENDS = tuple("0123456789.,;")

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARS))


class Record(NamedTuple):
    line: int
    """Where the row starts; a quoted cell may run over several lines."""
    cells: list[str]


class Start(NamedTuple):
    """The first row of a table."""

    line: int
    cells: list[str]
    delimiter: str


def leading_rows(source: Source) -> Iterator[Start]:
    """Each of the first lines that is not blank, split at every delimiter in turn."""
    numbered = enumerate(source.head_lines, 1)
    for line, text in islice(((line, text) for line, text in numbered if text.strip(' \t,;|"')), MAX_TITLE_LINES):
        for delimiter in DELIMITERS:
            yield Start(line, next(csv.reader([text.replace("\0", "")], delimiter=delimiter)), delimiter)


def find_start(source: Source, starts_table: Callable[[list[str]], bool]) -> Start | None:
    """The first row that looks like the header, or the first data row, of some format."""
    return next((row for row in leading_rows(source) if starts_table(row.cells)), None)


def require_start(source: Source, is_header: Callable[[list[str]], bool], expected: str) -> Start:
    source.require_text()
    start = find_start(source, is_header)
    if start is None:
        raise source.error(1, f"no {expected}; check that this is the right file, saved as CSV")
    return start


def records(source: Source, start: Start) -> Iterator[Record]:
    """The rows from `start` on that are not blank, with their cells untrimmed."""
    reader = csv.reader(islice(source.lines(), start.line - 1, None), delimiter=start.delimiter, strict=True)
    line = start.line
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield Record(line, cells)
            line = start.line + reader.line_num
    except csv.Error as error:
        raise broken_row(source, line, error) from error


def broken_row(source: Source, line: int, error: csv.Error) -> LoadError:
    if "new-line" in str(error):
        return source.error(line, "lines end in both CR and LF; save the file again as CSV")
    return source.error(line, f"broken CSV row ({error}); check its quotes, and that it is not cut off")


def title_lines(source: Source, start: Start) -> Iterator[tuple[int, str]]:
    """The lines above a table that hold text."""
    for line, text in enumerate(islice(source.lines(), start.line - 1), 1):
        text = text.strip().strip(' \t,;|"')
        if text and not text.lower().startswith(("sep=", "#")):
            yield line, text


def warn_of_titles(source: Source, start: Start, rows: Rows) -> None:
    for line, text in title_lines(source, start):
        rows.warn(line, f"taken for a title above the table: {excerpt(text)}", about=source)


def warn_if_unended(source: Source, rows: Rows) -> None:
    """For files of tools that end every line: a cut in or before the last number leaves a row that looks whole."""
    line, text = source.unended_line() or (None, "")
    if text.endswith(_NUMBER_ENDS) and (source.label, line) not in (warning[:2] for warning in rows.diagnostics):
        rows.warn(line, CUT_OFF, about=source)


def column_key(heading: str) -> str:
    """A heading without its case, blanks and separators, as the macro `_column_key` gives it."""
    return "".join(heading.split()).lower().translate(_key_table())


@cache
def _key_table() -> dict[int, int | None]:
    old, new = constant_lines("profiles/_column_key")
    return str.maketrans(old[: len(new)], new, old[len(new) :])


def without_blank_tail(cells: list[str]) -> list[str]:
    """Trimmed cells, less the empty ones that a spreadsheet pads a row with."""
    trimmed = [cell.strip() for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed


def parse_whole(cell: str) -> int | None:
    cell = cell.strip().strip('"')
    if _WHOLE.fullmatch(cell):
        return int(cell)
    padded = _WHOLE_WITH_ZEROS.fullmatch(cell)
    return int(padded[1]) if padded else None


def are_years(cells: list[str]) -> bool:
    """Whether a row is a header such as `2023,2024,2025` or `2030,2025,2020`."""
    years = [parse_whole(cell) or 0 for cell in without_blank_tail(cells)]
    steps = {after - before for before, after in pairwise(years)}
    return bool(steps) and steps <= {1, -1, 2, 3, 4, 5, -5, 10, -10} and all(year in YEARS for year in years)


def whole_number(source: Source, line: int, column: str, cell: str) -> int:
    """A count or a size: zero or more."""
    number = parse_whole(cell)
    if number is None or number < 0:
        raise source.error(line, f"{column} is {excerpt(cell.strip())}; write a whole number in digits, such as 1024")
    return number
