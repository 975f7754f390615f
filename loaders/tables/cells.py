"""Store the cells of a CSV as written. Typed tables and `csv_rows` are made from them.

Python reads small files, and the irregular parts of large ones. DuckDB parses the rest.
"""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import stringzilla

from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Record, Start
from warehouse.loaders.core.headings import distinct, named
from warehouse.loaders.core.rows import Rows, Span, numbered
from warehouse.loaders.core.source import Source

SEPARATOR = "\x1f"
"""Stands between the stored cells of a row."""
MAX_COLUMNS = 10_000

_STAGED_BYTES = 96 * 1024 * 1024
_QUOTED = re.compile(rb'"[^"]*"')
# Each pair of quotes is around a whole cell, or touches the next pair, as in `"a ""b"""`.
_WELL_QUOTED = rb'[^"]*+(?:"(?<![^\n"%b]")[^"]*+"(?![^\n"%b])[^"]*+)*+'
_BLANK_ROW = re.compile(r'\n[\s,;|"]*?\n')

_MAY_BE_BLANK = b'\t\v\f\r\x1c\x1d\x1e\x1f,;|"' + bytes(range(128, 256))
_BLANKS_AS_SPACE = bytes.maketrans(_MAY_BE_BLANK, b" " * len(_MAY_BE_BLANK))


def store_cells(source: Source, start: Start, rows: Rows, *, has_header: bool, is_plain: bool) -> Record | None:
    """Return the last row. In a file that is not `is_plain`, a row that starts with `#` is a comment."""
    return _Reader(source, start, rows, has_header, is_plain).read()


@dataclass
class _Staged:
    """Blocks that follow each other, and wait for DuckDB."""

    lines_above: int
    """By how much a line is above its `row_no`."""
    as_csv: bool
    first_lines: dict[str, int] = field(default_factory=dict)
    """By the path of each block."""
    size: int = 0


class _Reader:
    def __init__(self, source: Source, start: Start, rows: Rows, has_header: bool, is_plain: bool) -> None:
        self._source, self._start, self._rows, self._is_plain = source, start, rows, is_plain
        self._header: list[str] | None = None if has_header else []
        self._expected = self._width = len(start.cells)
        self._row_no = 0
        self._last_row: tuple[int, list[str]] | None = None
        self._block_bytes: range | None = range(0)
        self._blocks = self._placed_blocks()
        self._staged: _Staged | None = None
        self._to_separator = bytes.maketrans(start.delimiter.encode(), SEPARATOR.encode())
        self._not_marks = bytes(set(range(256)) - set(f'{start.delimiter}"\r\n\0\x1e{SEPARATOR}'.encode()))

    def read(self) -> Record | None:
        for line, block in self._blocks:
            if not (self._row_no and self._stage(line, block)):
                self._load_staged()
                self._rows.add("raw_csv_rows", self._parse(line, block))
        self._load_staged()
        if self._header is None:
            raise self._source.error(self._start.line, "no header here; save the file again as CSV")
        if self._width > MAX_COLUMNS:
            raise self._source.error(
                self._start.line, f"more than the limit of {MAX_COLUMNS:,} columns; split the file"
            )
        headings = distinct(named(self._header + [""] * (self._width - len(self._header))))
        file = self._start.delimiter, self._joined_header, SEPARATOR.join(headings), None, None
        self._rows.add("raw_csv_files", [file])
        return Record(*self._last_row) if self._last_row else None

    def _placed_blocks(self) -> Iterator[tuple[int, str]]:
        """Note where each block is in the unzipped file, as long as that is UTF-8."""
        marks = "\ufeff" * self._source.marks
        for line, block in self._source.blocks():
            text, marks = marks + block, ""
            if self._block_bytes is not None and (text.isascii() or self._source.codec == "utf-8"):
                start = self._block_bytes.stop
                self._block_bytes = range(start, start + len(text if text.isascii() else text.encode()))
            else:
                self._block_bytes = None
            yield line, block

    @property
    def _joined_header(self) -> str | None:
        return SEPARATOR.join(self._header) if self._header else None

    def _parse(self, first: int, block: str) -> Iterator[tuple[int, int, str]]:
        """The rows of a block, and of further blocks while a quoted cell runs on into them."""
        waiting = deque(_lines(block))
        while waiting and first < self._start.line:
            waiting.popleft()
            first += 1

        def lines() -> Iterator[str]:
            while True:
                if not waiting:
                    waiting.extend(_lines(next(self._blocks, (0, ""))[1]))
                if not waiting:
                    return
                yield waiting.popleft()

        reader, line = csv.reader(lines(), delimiter=self._start.delimiter, strict=True), first
        while waiting:
            try:
                cells = next(reader)
            except csv.Error as error:
                raise delimited.broken_row(self._source, line, error) from error
            if text := "".join(cells).strip(" "):
                if SEPARATOR in text:
                    self._rows.warn(line, "the control character U+001F is stored as U+241F")
                    cells = [cell.replace(SEPARATOR, "\u241f") for cell in cells]
                if not text.isspace() and self._is_data(line, cells):
                    self._last_row = line, cells
                    yield self._row_no, line - self._row_no, SEPARATOR.join(cells)
            line = first + reader.line_num

    def _is_data(self, line: int, cells: list[str]) -> bool:
        if self._header is None:
            self._header = cells
            return False
        self._row_no += 1
        if not self._is_plain and cells[0].startswith("#"):
            return False
        if len(cells) != self._expected:
            self._width = max(self._width, len(cells))
            if len(cells) < self._expected or "".join(cells[self._expected :]).strip():
                self._rows.warn(line, f"{len(cells)} cells under {self._expected} headings")
        return True

    def _stage(self, line: int, block: str) -> bool:
        """Leave a block to DuckDB, if each of its lines is one whole row with the right number of cells."""
        data, delimiter = block.encode(), self._start.delimiter.encode()
        data = data.replace(b"\r\n", b"\n") if b"\r" in data else data
        marks = data.translate(None, self._not_marks)
        count, has_quotes = stringzilla.count(marks, b"\n"), b'"' in marks
        regular = delimiter * (self._expected - 1) + b"\n"
        if has_quotes and not re.fullmatch(_WELL_QUOTED % (delimiter, delimiter), data):
            return False  # DuckDB and Python disagree about any other quote, and only Python knows its line.
        if has_quotes:
            is_regular = {_QUOTED.sub(b"", row) + b"\n" for row in set(marks.split(b"\n")[:-1])} == {regular}
            is_regular = is_regular and not marks.translate(None, delimiter + b'"\n')
        else:
            is_regular = marks == regular * count
        if not (is_regular and data.endswith(b"\n")) or _has_blank_row(block, data):
            return False
        if not self._is_plain and (data.startswith(b"#") or b"\n#" in data):
            return False
        path = self._rows.stage()
        if self._staged and (self._staged.as_csv != has_quotes or self._staged.size > _STAGED_BYTES):
            self._load_staged()
        self._staged = self._staged or _Staged(line - self._row_no - 1, has_quotes)
        self._staged.first_lines[str(path)] = line
        self._staged.size += path.write_bytes(
            numbered(data, line, count, delimiter) if has_quotes else stringzilla.translate(data, self._to_separator)
        )
        if self._block_bytes and not has_quotes and (returns := len(self._block_bytes) - len(data)) in (0, count):
            self._add_span(self._block_bytes, count, "\r\n" if returns else "\n")
        self._row_no += count
        last = block[block.rfind("\n", 0, -1) + 1 :]
        self._last_row = line + count - 1, next(csv.reader([last], delimiter=self._start.delimiter))
        return True

    def _add_span(self, place: range, count: int, line_end: str) -> None:
        spans, span = self._rows.spans, Span(place.start, place.stop, self._row_no + 1, self._row_no + count, line_end)
        if spans and (spans[-1].end, spans[-1].line_end) == (span.start, line_end):
            span = spans.pop()._replace(end=span.end, last_row_no=span.last_row_no)
        spans.append(span)

    def _load_staged(self) -> None:
        if not (staged := self._staged):
            return
        run = partial(self._rows.run, paths=[*staged.first_lines], lines_above=staged.lines_above)
        if staged.as_csv:
            columns = {"line": "BIGINT"} | {f"cell{no}": "VARCHAR" for no in range(self._expected)}
            run("csv_quoted_rows", columns=columns, delimiter=self._start.delimiter)
        else:
            first_lines = [*staged.first_lines.values()]
            row_nos = range(first_lines[0] - staged.lines_above, self._row_no + 1)
            run("csv_rows", first_lines=first_lines, row_nos=row_nos, header=self._joined_header, width=self._expected)
        self._staged = None


def _has_blank_row(block: str, data: bytes) -> bool:
    """The pattern is slow, and in most files no row even starts like a blank one."""
    spaced = stringzilla.translate(data, _BLANKS_AS_SPACE)
    may_have = spaced[:1].isspace() or any(stringzilla.find(spaced, start) >= 0 for start in (b"\n ", b"\n\n"))
    return may_have and _BLANK_ROW.search("\n" + block) is not None


def _lines(block: str) -> Iterator[str]:
    return io.StringIO(block, newline="\n" if "\n" in block else "")
