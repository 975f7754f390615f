"""What operator files, traces and lists of shapes share: text cells under a header, read in bulk where possible."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from warehouse.loaders.core import delimited, headings
from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.numbers import Cell, Numbers
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.sql_constants import constant_texts

Ragged = Callable[[int, str], None]

SHAPE_KEYS = ("inputshapes", "inputdatatypes", "inputformats", "outputshapes", "outputdatatypes", "outputformats")

_BLANK_BEFORE_QUOTE = re.compile(r' +"')
_HEADING = {name: text.replace(r"\pZ", r"\s") for name, text in constant_texts("profiles/_heading_pattern").items()}
_PIECE_CHARS = 65_536
SMALL_BYTES = 128 * 1024  # Operator files come in hundreds, and Python reads such a one before a script could start.
_BULK_LINE_BYTES = 1_000_000  # DuckDB's reader takes lines of twice this.


def keys(cells: Iterable[str]) -> list[str]:
    return [delimited.column_key(cell) for cell in cells]


def is_csv(source: Source) -> bool:
    return source.suffix in (".csv", ".tsv", ".txt")


def places(source: Source, start: Start, found: Sequence[str], wanted: Sequence[str]) -> dict[str, int]:
    """The number of each wanted column among the keys found, from 1; 0 if it is missing."""
    for key in wanted:
        if found.count(key) > 1:
            raise source.error(start.line, f"two columns give {start.cells[found.index(key)].strip()}; remove one")
    return {key: found.index(key) + 1 if key in found else 0 for key in wanted}


def load(
    source: Source,
    start: Start,
    rows: Rows,
    *,
    operator: str | None = None,
    ragged: Ragged | None = None,
    needed: int | None = None,
) -> list[str | None]:
    """Fill the sheet tables. A row with too few or too many cells is an error, unless `ragged` takes it.

    Measurements that end a row, after its first `needed` cells, may be left out. Returns each column's thousands mark.
    """
    delimited.warn_of_titles(source, start, rows)
    header = next(delimited.records(source, start)).cells
    names = headings.distinct(headings.named(header), key=delimited.column_key)
    marks = _thousands_marks(source, start, rows, names)
    rows.add("raw_sheets", [(operator, marks)])
    rows.add("raw_sheet_columns", enumerate(names, 1))
    is_small = operator is not None and source.location.stat().st_size < SMALL_BYTES
    if not is_small and _is_regular(source, start, len(header)):
        columns = {f"cell{number}": "VARCHAR" for number in range(len(header))}
        rows.run(
            "sheet_rows",
            path=_staged(source, rows),
            columns=columns,
            delimiter=start.delimiter,
            header_line=start.line,
            needed=needed or len(header),
        )
    else:
        rows.add("raw_sheet_rows", _checked_rows(source, start, ragged))
    return marks


def is_measurement(heading: str) -> bool:
    """As the macro `_column_role` decides. In other columns, `16,32` is a list and not a number."""
    key, lower = delimited.column_key(heading), heading.lower()
    if re.search(_HEADING["unit_in_brackets"], key) or re.search(_HEADING["unit_at_end"], lower):
        return True
    words = re.sub("([a-z])([A-Z][a-z])", r"\1 \2", heading).lower()
    is_measured = re.search(_HEADING["measured_prefix"], words) or re.search(_HEADING["measured_word"], words)
    return bool(is_measured) and not re.search(_HEADING["runtime_setting"], lower)


def _thousands_marks(source: Source, start: Start, rows: Rows, names: list[str]) -> list[str | None]:
    measured = [(place, name) for place, name in enumerate(names) if is_measurement(name)]

    def cells() -> Iterator[Cell]:
        for line, row in delimited.records(source, start):
            yield from ((line, name, row[place]) for place, name in measured if place < len(row))

    numbers = Numbers(source, rows, start.delimiter, cells)
    return [numbers.thousands_mark(name) if measured else None for name in names]


def _staged(source: Source, rows: Rows) -> str:
    """A path that DuckDB can read: a link to a plain UTF-8 file, or else a copy in UTF-8."""
    path = rows.stage()
    if source.codec == "utf-8" and not source.marks and not source.is_gzipped:
        path.symlink_to(source.location.absolute())
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(block for _, block in source.blocks())
    return str(path)


def _checked_rows(source: Source, start: Start, ragged: Ragged | None) -> Iterator[tuple[Any, ...]]:
    records = delimited.records(source, start)
    header = next(records).cells
    width, named = len(header), len(delimited.without_blank_tail(header))
    for row_no, (line, cells) in enumerate(records, 1):
        if len(cells) >= named and not "".join(cells[width:]).strip():
            yield row_no, line, cells[:width] + [""] * (width - len(cells))
            continue
        fault = f"ragged row: {len(cells)} cells under {named} headings"
        if ragged is None:
            advice = "give it one for each, with quotes around those that hold a separator"
            if any(_BLANK_BEFORE_QUOTE.match(cell) for cell in cells):
                advice = "remove the blanks before its opening quotes"
            raise source.error(line, f"{fault}; {advice}")
        ragged(line, fault)


def _is_regular(source: Source, start: Start, width: int) -> bool:
    """Whether the header comes first and every line is one whole row, which DuckDB then reads as Python would.

    Only a line's quotes, separators and end are looked at, and the lines of a file have few distinct such outlines.
    """
    delimiter = start.delimiter.encode()
    other_bytes = bytes(set(range(256)) - set(b'"\r\n' + delimiter))
    separator = re.escape(delimiter)
    blank_row = re.compile(rb'\n[\s"%b]*?\n' % separator)
    # Readers disagree where text touches a quoted part from outside, as in `a"b"` or `"a" `.
    quoted = rb'(?<![^\n%b])"[^"]*+(?:""[^"]*+)*"(?=[\r\n%b])' % (separator, separator)
    well_quoted = re.compile(rb'[^"]*+(?:%b[^"]*+)*' % quoted)
    outlines: set[bytes] = set()
    for data in _pieces(source):
        if not data.endswith(b"\n") or blank_row.search(b"\n" + data):
            return False
        if not well_quoted.fullmatch(data) or b"\0" in data or len(data) > _BULK_LINE_BYTES:
            return False
        outlines.update(data.translate(None, other_bytes)[:-1].split(b"\n"))
    cell = rb'(?:"%b*")*' % separator
    whole_row = re.compile(rb"%b(?:%b%b){%d}\r?" % (cell, separator, cell, width - 1))
    one_line_end = len({outline.endswith(b"\r") for outline in outlines}) == 1
    return start.line == 1 and one_line_end and all(map(whole_row.fullmatch, outlines))


def _pieces(source: Source) -> Iterator[bytes]:
    """Runs of whole lines that fit the processor's cache, as each is gone over several times."""
    for _, block in source.blocks():
        start = 0
        while start < len(block):
            end = block.find("\n", start + _PIECE_CHARS) + 1 or len(block)
            yield block[start:end].encode()
            start = end
