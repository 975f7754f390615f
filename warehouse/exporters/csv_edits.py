"""The plan for any CSV file: rows to remove, cells to set, and columns and rows to add, in the file's own style."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, repeat, starmap, zip_longest
from operator import eq
from typing import NamedTuple

from warehouse.base.errors import excerpt
from warehouse.exporters.plans import Plan
from warehouse.exporters.splices import Splice, spliced
from warehouse.loaders import registry
from warehouse.loaders.core import delimited
from warehouse.loaders.core.headings import distinct, named
from warehouse.loaders.core.source import Source


@dataclass(eq=False)
class RowTemplate:
    """The cells that many new rows share. A row that shares nothing is a template without open columns."""

    cells: list[str]
    open_columns: Sequence[int] = ()

    def filled(self, values: Iterable[str]) -> list[str]:
        cells = self.cells.copy()
        for column, value in zip(self.open_columns, values, strict=True):
            cells[column] = value
        return cells


class _Row(NamedTuple):
    line: int
    start: int
    end: int
    """After its line end."""
    cells: list[str]


@dataclass(kw_only=True)
class CsvPlan(Plan):
    """A row is named by the `line` on which it starts. Columns count from 0."""

    kind: str
    """The file's kind. If its loader has no function `find_header`, the header is found as in any other CSV."""
    removed_rows: set[int] = field(default_factory=set)
    cells: dict[tuple[int, int], str] = field(default_factory=dict)
    """By line and column."""
    named_cells: dict[tuple[int, str], str] = field(default_factory=dict)
    """By `row_no` and heading, as the views show them."""
    new_columns: dict[int, str] = field(default_factory=dict)
    """The heading of each column after the last. Its cells are empty, unless they are set."""
    new_rows: list[tuple[RowTemplate, Sequence[str]]] = field(default_factory=list)
    """With the values for the template's open columns."""

    def splices(self, source: Source, text: str) -> list[Splice]:
        sheet = _Sheet(source, text, self.kind)
        width = max(self.new_columns, default=-1) + 1
        changes = {sheet.header.line: dict(self.new_columns)} if self.new_columns else {}
        for (line, column), value in chain(self.cells.items(), sheet.located(self.named_cells)):
            if changes.setdefault(line, {}).setdefault(column, value) != value:
                raise source.error(line, "two edits give different values for one cell of this row; keep one")
        if both := self.removed_rows & changes.keys():
            raise source.error(min(both), "one edit removes this row and another changes it; keep one")

        def new_cells(row: _Row) -> list[str]:
            if not (width or row.line in changes):
                return row.cells
            cells = dict(enumerate(row.cells)) | changes.get(row.line, {})
            return [cells.get(column, "") for column in range(max(width, max(cells) + 1))]

        # If rows are only added, the old text need not be parsed again.
        unseen = self.removed_rows | changes.keys()
        start, splices = sheet.start if unseen else len(text), []
        ended = text.endswith(("\r", "\n"))
        for row in sheet.rows() if unseen else ():
            unseen.discard(row.line)
            if row.line in self.removed_rows:
                splices.append(Splice(row.start, row.end))
                ended |= row.end == len(text)
            elif (cells := new_cells(row)) != row.cells:
                if not "".join(cells).strip():
                    raise source.error(row.line, "the edit would empty this row, and so remove it; leave a value in it")
                splices += sheet.cell_splices(row, cells)
        if unseen:
            raise source.error(min(unseen), "an edit names this line, but no row starts here")
        if self.new_rows:
            writers = {template: sheet.row_writer(template, width) for template in {row[0] for row in self.new_rows}}
            lines = "".join([writers[template](values) for template, values in self.new_rows])
            splices.append(Splice(len(text), len(text), lines if ended else sheet.line_end + lines))
        old = (new_cells(row) for row in sheet.rows() if row.line not in self.removed_rows)
        new = (template.filled(values) + [""] * (width - len(template.cells)) for template, values in self.new_rows)
        sheet.check(splices, start, chain(old if start < len(text) else (), new))
        return splices


class _Sheet:
    def __init__(self, source: Source, text: str, kind: str) -> None:
        self.source, self.text = source, text
        start, self._has_header = registry.table_start(kind, source)
        self._first_line, self.delimiter = start.line, start.delimiter
        # As in `Source.lines`, a lone CR ends a line only in a file without LF.
        self._lines = re.compile(r"[^\n]*\n|.+" if "\n" in text else r"[^\r]*\r|.+").finditer
        self.start = sum(len(line[0]) for line in islice(self._lines(text), self._first_line - 1))
        self._needs_quotes = re.compile(f'["\r\n{re.escape(self.delimiter)}]').search
        self.header, *first = islice(self.rows(), 2)
        self.line_end = text[self._content_end(self.header) : self.header.end] or "\n"
        self._quoted_columns = self._always_quoted([self.header, *first][-1])[: len(self.header.cells)]

    def rows(self) -> Iterator[_Row]:
        """The header, then the data rows."""
        line, start, end = self._first_line, self.start, self.start

        def lines() -> Iterator[str]:
            nonlocal end
            for match in self._lines(self.text, self.start):
                end = match.end()
                yield match[0]

        reader = csv.reader(lines(), delimiter=self.delimiter, strict=True)
        for cells in reader:
            if "".join(cells).strip():
                yield _Row(line, start, end, cells)
            line, start = self._first_line + reader.line_num, end

    def located(self, cells: dict[tuple[int, str], str]) -> Iterator[tuple[tuple[int, int], str]]:
        """The cells by line and column. Without a header, the columns are `column1`, `column2` and so on."""
        if not cells:
            return
        shapes = [(row.line, len(row.cells)) for row in self.rows()]
        headings, shapes = (self.header.cells, shapes[1:]) if self._has_header else ([], shapes)
        padded = named(headings + [""] * (max((width for _, width in shapes), default=0) - len(headings)))
        # An operator file counts `Size` and `size` as a repeated heading.
        columns = {
            name: column for key in (delimited.column_key, str) for column, name in enumerate(distinct(padded, key=key))
        }
        for (row_no, heading), value in cells.items():
            if heading not in columns:
                raise self.source.error(None, f"no column {excerpt(heading)}; it has {excerpt(', '.join(padded))}")
            if not 1 <= row_no <= len(shapes):
                raise self.source.error(None, f"there is no row {row_no}; it has {len(shapes):,} data rows")
            yield (shapes[row_no - 1][0], columns[heading]), value

    def cell_splices(self, row: _Row, cells: list[str]) -> Iterator[Splice]:
        """Give a row these cells. It may get more than it has."""
        count = len(row.cells)
        if cells[:count] != row.cells:
            for (start, end), old, new in zip(self._spans(row), row.cells, cells, strict=False):
                if new != old:
                    yield Splice(start, end, self._written(new, self.text.startswith('"', start)))
        if len(cells) > count:
            quoted = all(self._always_quoted(row) if row.line == self.header.line else self._quoted_columns)
            end = self._content_end(row)
            yield Splice(end, end, "".join(self.delimiter + self._written(cell, quoted) for cell in cells[count:]))

    def row_writer(self, template: RowTemplate, width: int) -> Callable[[Sequence[str]], str]:
        """Format the shared cells once, so that a row costs only as much as its own values."""
        padded = template.cells + [""] * (width - len(template.cells))
        quoted = list(islice(chain(self._quoted_columns, repeat(all(self._quoted_columns))), len(padded)))
        cells = [cell.replace("{", "{{").replace("}", "}}") for cell in map(self._written, padded, quoted)]
        for number, column in enumerate(template.open_columns):
            cells[column] = f"{{{number}}}"
        pattern, open_quoted = self.delimiter.join(cells) + self.line_end, [quoted[at] for at in template.open_columns]
        return lambda values: pattern.format(*map(self._written, values, open_quoted))

    def check(self, splices: list[Splice], start: int, intended: Iterable[list[str]]) -> None:
        """Read the new text from `start` on, and compare it with the intended rows."""
        moved = [Splice(splice.start - start, splice.end - start, splice.text) for splice in splices]
        # StringIO would take four bytes a character.
        new_text = io.TextIOWrapper(io.BytesIO(spliced(self.text[start:], moved).encode()), "utf-8", newline="")
        found = csv.reader(new_text, delimiter=self.delimiter, strict=True)
        filled = (cells for cells in found if cells and (cells[0].strip() or "".join(cells).strip()))
        try:
            agrees = all(starmap(eq, zip_longest(filled, intended)))
        except csv.Error:
            agrees = False
        if not agrees:
            raise self.source.error(None, "the edit does not read back as intended, so nothing is written; report this")

    def _written(self, cell: str, always_quoted: bool) -> str:
        return '"' + cell.replace('"', '""') + '"' if always_quoted or self._needs_quotes(cell) else cell

    def _content_end(self, row: _Row) -> int:
        return row.start + len(self.text[row.start : row.end].rstrip("\r\n"))

    def _spans(self, row: _Row) -> Iterator[tuple[int, int]]:
        start = row.start
        for cell in row.cells:
            end = start + len(self._written(cell, True) if self.text.startswith('"', start) else cell)
            yield start, end
            start = end + 1

    def _always_quoted(self, row: _Row) -> list[bool]:
        """For each column, whether the row has quotes there although its cell needs none."""
        quoted = [self.text.startswith('"', start) for start, _ in self._spans(row)]
        if all(quoted):
            return quoted
        return [has and not self._needs_quotes(cell) for has, cell in zip(quoted, row.cells, strict=True)]
