"""Numbers as spreadsheets save them: `12,5`, `1.234,50`, `"15,000.00"`, `1 250`.

Most cells can be read in one way only. `1,250` and `1.250` have two readings, so the rest of the column decides, or
else the other columns of numbers. The macro `_with_point` is `with_point` in SQL.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source

Cell = tuple[int, str, str]
"""A line, the name of a column, and the text there."""

_REAL = re.compile(r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|nan)", re.IGNORECASE)
_TWO_READINGS = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,' \u2019\xa0\u202f])[0-9]{3}(?:\1[0-9]{3})*(?:(?!\1)([.,])[0-9]+)?")
# A spreadsheet keeps a longer number, such as a time stamp, as text. That does not show how it writes numbers.
_FRACTION = re.compile(r"[-+]?[0-9]{0,15}([.,])[0-9]+(?:[eE][-+]?[0-9]+)?")
_QUOTED_WITH_COMMA = re.compile(r'"(?<!"") ?[-+]?[0-9][^",\n]{0,24},[0-9][0-9.,eE+-]*+\s?"')
_WITH_COMMA = re.compile(r",(?<=[0-9],)[0-9][0-9.,eE+-]*+(?![)\w])(?!\"\")")
_OTHER_MARK = {".": ",", ",": "."}
_MARK_NAMES = {".": "point", ",": "comma"}


def with_point(cell: str, thousands_mark: str | None = None) -> str:
    """A number with a decimal point and no thousands separators. Other text may lose its commas."""
    cell = cell.strip()
    grouped = _GROUPED.fullmatch(cell)
    if grouped and (grouped[1] == thousands_mark or not _TWO_READINGS.fullmatch(cell)):
        cell = cell.replace(grouped[1], "")
    return cell.replace(",", ".")


def parse_real(cell: str, thousands_mark: str | None = None) -> float | None:
    plain = with_point(cell, thousands_mark)
    return float(plain) if _REAL.fullmatch(plain) else None


def may_have_commas(text: str, delimiter: str) -> bool:
    """A quick look. False if no number in the text holds a comma."""
    return bool((_QUOTED_WITH_COMMA if delimiter == "," else _WITH_COMMA).search(text))


@dataclass
class _Column:
    thousands_marks: set[str] = field(default_factory=set)
    """What the cells with one reading imply: `12.5` implies a comma."""
    doubtful: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The first cell with two readings, by its mark."""
    first_clear: tuple[int, str] = (0, "")
    """Once there is a mark: the first cell that implied it."""
    has_whole: bool = False

    def note(self, line: int, cell: str) -> None:
        if not self.thousands_marks:
            self.first_clear = line, cell
        if cell.isdigit():
            self.has_whole = self.has_whole or cell != "0"
        elif found := _TWO_READINGS.fullmatch(cell):
            self.doubtful.setdefault(found[1], (line, cell))
        elif found := _FRACTION.fullmatch(cell):
            self.thousands_marks.add(_OTHER_MARK[found[1]])
        elif (found := _GROUPED.fullmatch(cell)) and (mark := _OTHER_MARK.get(found[2], found[1])) in _OTHER_MARK:
            self.thousands_marks.add(mark)


class Numbers:
    """Reads the numbers of one file. `cells` gives all cells that should be numbers, and is called only if needed."""

    def __init__(self, source: Source, rows: Rows, delimiter: str, cells: Callable[[], Iterable[Cell]]) -> None:
        self._source, self._rows, self._delimiter, self._cells = source, rows, delimiter, cells
        self._decided: dict[str, str | None] = {}

    def real(self, column: str, cell: str) -> float | None:
        return parse_real(cell, self._mark_for(column, cell))

    def with_point(self, column: str, cell: str) -> str:
        return with_point(cell, self._mark_for(column, cell))

    def thousands_mark(self, column: str) -> str | None:
        """The mark that separates thousands in the column's cells with two readings; None if it is a decimal mark.

        Raises an error that names the cell if the file does not show which it is.
        """
        if column not in self._decided:
            self._decided[column] = self._decide(column) if column in self._columns else None
        return self._decided[column]

    def _mark_for(self, column: str, cell: str) -> str | None:
        return self.thousands_mark(column) if _TWO_READINGS.fullmatch(cell.strip()) else None

    @cached_property
    def _columns(self) -> dict[str, _Column]:
        columns: dict[str, _Column] = defaultdict(_Column)
        blocks = (block.decode() for block in self._source.console_blocks())
        if self._delimiter == ";" or any(may_have_commas(block, self._delimiter) for block in blocks):
            for line, column, cell in self._cells():
                columns[column].note(line, cell.strip())
        return columns

    def _decide(self, name: str) -> str | None:
        column = self._columns[name]
        marks = column.thousands_marks or set().union(*(other.thousands_marks for other in self._columns.values()))
        if not column.doubtful:
            return None
        if len(marks) != 1:
            # Tools write a point. But between semicolons, 1.250 beside 980 is as likely a whole number.
            may_be_whole = column.thousands_marks or (self._delimiter == ";" and column.has_whole)
            if "," not in column.doubtful and not may_be_whole:
                return None
            line, cell = column.doubtful.get(",") or column.doubtful["."]
            readings = f"{cell.replace(',', '.').rstrip('0').rstrip('.')} or {re.sub('[.,]', '', cell)}"
            advice = "remove the thousands separators, or write one number of the column with four decimals"
            raise self._source.error(line, f"{cell} under {name} can mean {readings}; {advice}")
        (mark,) = marks
        if mark not in column.doubtful:
            return None
        (line, cell), decimals = column.doubtful[mark], _MARK_NAMES[_OTHER_MARK[mark]]
        reading = f"{cell} under {name} is read as {cell.replace(mark, '')}, because"
        if not column.thousands_marks:
            self._rows.warn(line, f"{reading} other columns have decimal {decimals}s")
        elif any(_OTHER_MARK[mark] in other.thousands_marks for other in self._columns.values()):
            shown_on, shown = column.first_clear
            advice = f"but other columns have decimal {_MARK_NAMES[mark]}s; use one mark in the whole file"
            self._rows.warn(line, f"{reading} of {shown} on line {shown_on}, {advice}")
        return mark
