"""Read one file of a dump by its layout."""

import re
from collections.abc import Iterator
from typing import Any

from warehouse.base.errors import LoadError, excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Start, column_key
from warehouse.loaders.core.rows import Rows, numbered
from warehouse.loaders.core.source import Source
from warehouse.loaders.dumps.dump_layout import LAYOUTS, MAPPING, REQUIRED, Column

SECTION_BYTES = 24 * 1024 * 1024

_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
_INT = "-?0{1,18}"
# How PyPTO writes a cell of each type, once every digit is a zero.
_SHAPES = {"int": _INT, "hash": "0{1,20}", "list": rf"\[(?:{_INT}(?:;{_INT})*+)?\]"}
_HASH = re.compile("[0-9]{1,20}")
_LONGEST_BULK_LINE = 1_000_000


class DumpTable:
    def __init__(self, name: str, source: Source, rows: Rows) -> None:
        self._name = name
        self._layout = LAYOUTS[name]
        self._unread_lines: set[int] = set()
        self._source = source
        self._rows = rows
        self._start = self._find_header()
        self._headings = _keys(self._start.cells)
        # Blanks in a text cell count, as they do for PyPTO, unless the header shows that they only follow separators.
        self._spaced = any(cell.startswith(" ") for cell in self._start.cells[1:])
        self.places = self._find_columns()
        """Where each column that is present stands, from 0."""

    def load(self, without: tuple[str, ...] = ()) -> None:
        """Fill the file's table. `without` names the columns that this version of the file does not have."""
        self._check_header(without)
        left_from = self._load_as_written(self._layout.script) if self._layout.script else 1
        if left_from:
            self._rows.add(self._layout.table, self._parsed(left_from))

    def readable_rows(self) -> Iterator[tuple[Any, ...]]:
        """Each row's line and values. A bad row is only warned of."""
        self._check_header(())
        return self._parsed(skip_bad_rows=True)

    def _parsed(self, first_line: int = 1, *, skip_bad_rows: bool = False) -> Iterator[tuple[Any, ...]]:
        self._warn_of_header()
        for line, cells in delimited.records(
            self._source, self._start._replace(line=max(first_line, self._start.line))
        ):
            if line == self._start.line:
                continue
            if not cells[0].strip():
                self._warn_unread(line, "row skipped, because its first cell is blank")
            elif column_key(cells[0].lstrip("\ufeff")) == self._headings[0] and _keys(cells) == self._headings:
                self.warn(line, "repeated header skipped")
            else:
                try:
                    yield self._row(line, cells)
                except LoadError as error:
                    if not skip_bad_rows:
                        raise
                    self._warn_unread(line, f"row skipped: {error.diagnostic.message}")

    def warn(self, line: int, message: str) -> None:
        self._rows.warn(line, message, about=self._source)

    def unread_rows(self) -> list[tuple[str, int]]:
        """The file's name and the line of each row that was skipped, or of which a part was not understood."""
        return [(self._name, line) for line in sorted(self._unread_lines)]

    def _warn_unread(self, line: int, message: str) -> None:
        self._unread_lines.add(line)
        self.warn(line, message)

    def _find_header(self) -> Start:
        self._source.require_text()
        known = {column_key(column.name) for column in self._layout.columns}
        best, most = None, -1
        for start in delimited.leading_rows(self._source):
            if (count := len(known.intersection(_keys(start.cells)))) > most:
                best, most = start, count
            # Two headings are enough: the fuller header of a joined file must not turn the rows above into a title.
            if count >= 2:
                break
        if best is None:
            raise self._source.error(None, "empty; copy the dump again, or remove the file")
        if known.isdisjoint(_keys(best.cells)):
            names = ",".join(column.name for column in self._layout.columns[:2])
            found = excerpt(best.delimiter.join(best.cells))
            raise self._source.error(best.line, f"expected a header such as {names},...; found {found}")
        return best

    def _find_columns(self) -> dict[str, int]:
        places = {}
        for column in self._layout.columns:
            key = column_key(column.name)
            if self._headings.count(key) > 1:
                raise self._source.error(self._start.line, f"two columns give {column.name}; remove one")
            if key in self._headings:
                places[column.name] = self._headings.index(key)
        return places

    def _check_header(self, without: tuple[str, ...]) -> None:
        for column in self._layout.columns:
            place = self.places.get(column.name)
            if place is None and column.default is REQUIRED and column.name not in without:
                raise self._source.error(self._start.line, f"no column {column.name}; add it, or fix its heading")
            if column.type == "tail" and place != max(self.places.values()):
                message = f"column {column.name} takes the rest of each row, but others follow it; move it to the end"
                raise self._source.error(self._start.line, message)

    def _warn_of_header(self) -> None:
        delimited.warn_of_titles(self._source, self._start, self._rows)
        # Sorting a file moves rows above its header. Unlike a title, a row has several cells that are numbers.
        for line, text in delimited.title_lines(self._source, self._start):
            if sum(delimited.parse_whole(cell) is not None for cell in text.split(self._start.delimiter)) > 1:
                self._unread_lines.add(line)
        last = self._layout.columns[-1]
        tail = self.places[last.name] if last.type == "tail" else len(self._headings)
        unknown = {place: cell.strip() for place, cell in enumerate(self._start.cells) if cell.strip()}
        unknown = {place: cell for place, cell in unknown.items() if place not in self.places.values()}
        if before := [cell for place, cell in unknown.items() if place < tail]:
            self.warn(self._start.line, f"columns not read: {excerpt(', '.join(before))}")
        if after := [cell for place, cell in unknown.items() if place > tail]:
            self.warn(self._start.line, f"columns read as more {last.name}: {excerpt(', '.join(after))}")

    def _row(self, line: int, cells: list[str]) -> tuple[Any, ...]:
        values: list[Any] = [line]
        for column in self._layout.columns:
            place = self.places.get(column.name)
            if place is not None and column.type == "tail":
                return *values, self._numbers(line, column, cells[place:])
            if place is not None and place < len(cells):
                values.append(self._value(line, column, place, cells[place]))
            elif column.default is not REQUIRED:
                values.append(column.default)
            elif place is None:
                values.append(None)
            else:
                message = f"the row ends before {_named(column, place)}; complete or remove the row"
                raise self._source.error(line, message)
        if extra := delimited.without_blank_tail(cells[len(self._headings) :]):
            self._warn_unread(line, f"cells beyond the header skipped: {excerpt(','.join(extra))}")
        elif len(cells) <= max(self.places.values()) and self._name != MAPPING:  # A slot need not have names.
            self._warn_unread(line, f"the row ends after column {len(cells)}, so the other columns get their defaults")
        return tuple(values)

    def _value(self, line: int, column: Column, place: int, cell: str) -> Any:
        if column.type == "int":
            number = delimited.parse_whole(cell)
            if number is None:
                found = excerpt(cell.strip()) if cell.strip() else "empty"
                message = f"{_named(column, place)} is {found}; write a whole number of at most 18 digits"
                raise self._source.error(line, message)
            return number
        if column.type == "hash":
            if not _HASH.fullmatch(cell.strip()):
                self.warn(line, f"{_named(column, place)} is {excerpt(cell)}, which is not a hash; kept as text")
            return cell.strip()
        if column.type == "text":
            cell = _unquoted(cell.strip()) if self._spaced else cell
            if column.words and cell not in column.words:
                warn = self.warn if column.any_case and cell.lower() in column.words else self._warn_unread
                warn(line, f"{_named(column, place)} is {excerpt(cell)}, a word that PyPTO does not write")
            return cell
        text = cell.strip().strip('"')
        items = re.split("[;,]", text[1:-1] if text.startswith("[") and text.endswith("]") else text)
        if column.type == "slots":
            # Beside other slots, -1 stands for none.
            items = [part for item in items for part in item.split("/") if part.strip() != "-1" or "/" not in item]
        return self._numbers(line, column, items)

    def _numbers(self, line: int, column: Column, items: list[str]) -> list[int]:
        numbers = []
        for item in items:
            if (number := delimited.parse_whole(item)) is not None:
                numbers.append(number)
            elif item.strip():
                message = f"{excerpt(item.strip())} in {column.name} skipped, because it is not a whole number"
                self._warn_unread(line, message)
        return numbers

    def _load_as_written(self, script: str) -> int | None:
        """Give the script the rows that are as PyPTO writes them, and so need no warning, up to the first that is not.

        Return the line from which rows are left; None if there are none. With all digits made alike, a million rows
        have a few hundred shapes, and only those are matched.
        """
        as_written = self._row_shape()
        if as_written is None:
            return 1
        places: dict[str, Any] = {column.name: self.places.get(column.name, -1) + 1 for column in self._layout.columns}
        section = bytearray()

        def run_script() -> None:
            if section:
                path = self._rows.stage()
                path.write_bytes(section)
                section.clear()
                self._rows.run(script, about=self._source, explain=None, path=str(path), **places)

        for line, block in self._source.blocks():
            data = block.encode()
            data = data.replace(b"\r\n", b"\n") if b"\r" in data else data
            if line == 1:
                header, _, data = data.partition(b"\n")
                if b"\r" in header:
                    return 1
                line = 2
            shapes = data.translate(_DIGITS_TO_ZERO).split(b"\n")
            if not all(len(shape) < _LONGEST_BULK_LINE and as_written.fullmatch(shape) for shape in set(shapes)):
                run_script()
                return line
            if data:
                section += numbered(data, line, len(shapes) - data.endswith(b"\n"), b"|")
            if len(section) > SECTION_BYTES:
                run_script()
        run_script()
        return None

    def _row_shape(self) -> re.Pattern[bytes] | None:
        """None if the header is not as PyPTO writes it."""
        columns = [column for column in self._layout.columns if column.name in self.places]
        complete = len(columns) == len(self._layout.columns) or columns[-1].type == "tail"
        if (
            not complete
            or len(columns) != len(self._start.cells)
            or (self._start.line, self._start.delimiter) != (1, ",")
        ):
            return None
        cells = sorted((column for column in columns if column.type != "tail"), key=lambda item: self.places[item.name])
        pattern = ",".join(_SHAPES.get(column.type) or f"(?:{'|'.join(column.words)})" for column in cells)
        tail = f"(?:,(?:{_INT})?+)*+" if columns[-1].type == "tail" else ""
        return re.compile(f"(?:{pattern}{tail})?".encode())


def _keys(cells: list[str]) -> list[str]:
    """Files that were joined have a byte-order mark before each header."""
    return [column_key(cell.lstrip("\ufeff")) for cell in delimited.without_blank_tail(cells)]


def _unquoted(cell: str) -> str:
    """After a blank, the CSV reader takes quotes for part of the text."""
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell


def _named(column: Column, place: int) -> str:
    return f"column {place + 1} ({column.name})"
