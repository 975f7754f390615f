"""Cut rows from an operator file, or add rows and columns to it, in the file's own way of writing CSV."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, starmap, zip_longest
from operator import eq
from typing import NamedTuple

from warehouse.exporters.edited import EditedFile
from warehouse.exporters.splices import Splice, spliced
from warehouse.loaders.core.source import Source
from warehouse.loaders.profiles.profile import find_header

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class _Row(NamedTuple):
    start: int
    end: int
    """After its line end."""
    cells: list[str]


class Variant(NamedTuple):
    """What several new rows share: all cells but the shapes."""

    cells: list[str]
    input_index: int
    output_index: int
    inner_quotes: bool
    """Whether shapes hold quote characters of their own, as the profiler writes them."""


class _Sheet:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text()
        start = find_header(source)
        self.delimiter = start.delimiter
        self._start = sum(len(line[0]) for line in islice(_LINE.finditer(self.text), start.line - 1))
        self.header = next(self.rows())
        written = self.text[self.header.start : self.header.end]
        self.line_end = written[len(written.rstrip("\r\n")) :] or "\n"
        self.needs_quotes = re.compile(f'["\r\n{re.escape(self.delimiter)}]').search

    def rows(self) -> Iterator[_Row]:
        """The header, then the data rows."""
        start = end = self._start

        def lines() -> Iterator[str]:
            nonlocal end
            for line in _LINE.finditer(self.text, self._start):
                end = line.end()
                yield line[0]

        for cells in csv.reader(lines(), delimiter=self.delimiter, strict=True):
            if "".join(cells).strip():
                yield _Row(start, end, cells)
            start = end

    def always_quoted(self, row: _Row) -> list[bool]:
        """For each column, whether the row has quotes there by habit rather than need."""
        quoted, position = [], row.start
        for cell in row.cells:
            quoted.append(self.text.startswith('"', position))
            position += len(_quoted(cell) if quoted[-1] else cell) + 1
        if all(quoted):
            return quoted
        return [has and not self.needs_quotes(cell) for has, cell in zip(quoted, row.cells, strict=True)]

    def spelled(self, cells: Iterable[str], always_quoted: Sequence[bool]) -> list[str]:
        habits = chain(always_quoted, iter(lambda: all(always_quoted), None))
        pairs = zip(cells, habits, strict=False)
        return [_quoted(cell) if habit or self.needs_quotes(cell) else cell for cell, habit in pairs]

    def checked(self, splices: list[Splice], intended: Iterable[list[str]], start: int | None = None) -> EditedFile:
        """The edit, once the new text has been read back as the intended rows, from the row at `start` on."""
        start = self._start if start is None else start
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
        return EditedFile(self.source, self.text, splices)


@dataclass
class RemovedRows:
    row_nos: Collection[int]

    def __call__(self, source: Source) -> EditedFile:
        sheet, removed = _Sheet(source), set(self.row_nos)
        cuts = [Splice(row.start, row.end) for row_no, row in enumerate(sheet.rows()) if row_no in removed]
        return sheet.checked(cuts, (row.cells for row_no, row in enumerate(sheet.rows()) if row_no not in removed))


@dataclass
class NewRows:
    new_headings: Sequence[str] = ()
    variants: dict[int, Variant] = field(default_factory=dict)
    rows: list[tuple[int, str, str]] = field(default_factory=list)
    """The variant, input shapes and output shapes of each."""

    def __call__(self, source: Source) -> EditedFile:
        sheet = _Sheet(source)
        first = next(islice(sheet.rows(), 1, None))
        habits = sheet.always_quoted(first)[: len(sheet.header.cells)]
        writers = {number: _row_writer(sheet, variant, habits) for number, variant in self.variants.items()}
        lines = [writers[number](inputs, outputs) for number, inputs, outputs in self.rows]
        if not sheet.text.endswith(("\r", "\n")):
            lines.insert(0, sheet.line_end)
        addition = Splice(len(sheet.text), len(sheet.text), "".join(lines))
        if self.new_headings:
            return self._with_new_columns(sheet, habits, addition)
        # The old text stays as it is, and was parsed when it was loaded: reading resumes where it ends.
        return sheet.checked([addition], self._intended(), len(sheet.text))

    def _with_new_columns(self, sheet: _Sheet, habits: Sequence[bool], addition: Splice) -> EditedFile:
        width = len(sheet.header.cells) + len(self.new_headings)

        def padding(row: _Row) -> list[str]:
            return list(self.new_headings) if row.start == sheet.header.start else [""] * (width - len(row.cells))

        splices = []
        for row in sheet.rows():
            end = row.start + len(sheet.text[row.start : row.end].rstrip("\r\n"))
            quoted = all(sheet.always_quoted(row) if row.start == sheet.header.start else habits)
            splices.append(Splice(end, end, sheet.delimiter.join(["", *sheet.spelled(padding(row), [quoted])])))
        old = (row.cells + padding(row) for row in sheet.rows())
        return sheet.checked([*splices, addition], chain(old, self._intended()))

    def _intended(self) -> Iterator[list[str]]:
        for number, inputs, outputs in self.rows:
            cells, input_index, output_index, inner_quotes = self.variants[number]
            cells = cells.copy()
            cells[input_index] = f'"{inputs}"' if inner_quotes and inputs else inputs
            cells[output_index] = f'"{outputs}"' if inner_quotes and outputs else outputs
            yield cells


def _row_writer(sheet: _Sheet, variant: Variant, habits: Sequence[bool]) -> Callable[[str, str], str]:
    """Spell the shared cells once, so that a row costs no more than its two shapes."""
    cells = sheet.spelled(variant.cells, habits)
    input_index, output_index, inner_quotes = variant.input_index, variant.output_index, variant.inner_quotes
    first, second = sorted((input_index, output_index))
    delimiter = sheet.delimiter
    before = delimiter.join([*cells[:first], ""])
    between = delimiter.join(["", *cells[first + 1 : second], ""])
    after = delimiter.join(["", *cells[second + 1 :]]) + sheet.line_end

    def shape(text: str, index: int) -> str:
        if inner_quotes and text:
            return f'"""{text}"""'
        return f'"{text}"' if delimiter in text or habits[index] else text

    def write(inputs: str, outputs: str) -> str:
        left, right = (inputs, outputs) if first == input_index else (outputs, inputs)
        return f"{before}{shape(left, first)}{between}{shape(right, second)}{after}"

    return write


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'
