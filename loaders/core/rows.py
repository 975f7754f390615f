"""Where a loader puts what it read. It is passed on in steps, so no input has to fit in memory."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

from warehouse.base.errors import Diagnostic, excerpt
from warehouse.loaders.core.source import Source

BATCH_ROWS = 20_000
MAX_WARNINGS = 1_000
MORE_WARNINGS = "more warnings follow from here on, not listed"
WHOLE_CALL = "a whole call"
_SKIPPED = "skipped, because it is not"

Explain = Callable[[], tuple[int, str]]
"""The line and the words for the user, if DuckDB cannot parse the data."""


class Batch(NamedTuple):
    """Rows for one table, in its column order."""

    table: str
    rows: list[tuple[Any, ...]]


class Script(NamedTuple):
    """A file of `sql/tables/load/` to run. Rows that it selects are `(line, severity, message)` diagnostics."""

    name: str
    parameters: dict[str, Any]
    label: str
    explain: Explain | None = None


class Span(NamedTuple):
    """Bytes of a CSV file that are exactly these rows, with the delimiter between the cells, in UTF-8."""

    start: int
    end: int
    first_row_no: int
    last_row_no: int
    line_end: str


TakeStep = Callable[[Batch | Script], None]


class Rows:
    def __init__(self, file_id: int, source: Source, take: TakeStep, scratch: Path) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.spans: list[Span] = []
        self._file_id = file_id
        self._source = source
        self._take = take
        self._scratch = scratch
        self._staged = count()

    def add(self, table: str, rows: Iterable[tuple[Any, ...]]) -> None:
        """Append rows that hold every column of `table` but the leading `file_id`."""
        key = (self._file_id,)
        remaining = iter(rows)
        while batch := [key + row for row in islice(remaining, BATCH_ROWS)]:
            self._take(Batch(table, batch))

    def stage(self) -> Path:
        """A new path for a file that a script will read. DuckDB would misread many of the users' own paths."""
        return self._scratch / f"staged{next(self._staged)}"

    def run(
        self,
        script: str,
        *,
        about: Source | None = None,
        explain: Explain | None = None,
        **parameters: Any,
    ) -> None:
        """Run a script after the rows added so far, with `$file_id` and the given `$parameters` bound.

        A staged `$path` serves this script alone. `ingest/scripts.py` says how one run can serve many files.
        """
        label = (about or self._source).label
        self._take(Script(script, {"file_id": self._file_id, **parameters}, label, explain))

    def warn(self, line: int | None, message: str, *, about: Source | None = None) -> None:
        label = (about or self._source).label
        if len(self.diagnostics) < MAX_WARNINGS:
            self.diagnostics.append(Diagnostic.warning(label, line, message))
        elif len(self.diagnostics) == MAX_WARNINGS:
            self.diagnostics.append(Diagnostic.warning(label, line, MORE_WARNINGS))


@dataclass
class SkippedLines:
    """Lines that are skipped for one reason. A log can have millions, so they share a warning."""

    count: int = 0
    line: int = 0
    text: str = ""

    def add(self, line: int, text: str) -> None:
        if not self.count:
            self.line, self.text = line, text.strip()
        self.count += 1

    def report(self, rows: Rows, expected: str) -> None:
        if self.count:
            more = f", and {self.count - 1:,} more such lines" if self.count > 1 else ""
            rows.warn(self.line, f"{_SKIPPED} {expected}: {excerpt(self.text)}{more}")


def is_damage(warning: Diagnostic) -> bool:
    """Whether it is about `SkippedLines` that should have been a whole call. No check may pass then."""
    return warning.message.startswith(f"{_SKIPPED} {WHOLE_CALL}")


def numbered(lines: bytes, first: int, count: int, separator: bytes = b",") -> bytes:
    """Whole lines to stage, each after its number and a separator. DuckDB could number them on one thread only."""
    number = b"%d" + separator
    template = (lines.replace(b"%", b"%%") if b"%" in lines else lines).replace(b"\n", b"\n" + number, count - 1)
    return (number + template) % tuple(range(first, first + count))


def replay(spool: Path, position: int) -> Iterator[tuple[Batch | Script, int, int]]:
    """Each step from a position on, with the positions of its start and its end."""
    with spool.open("rb") as file:
        file.seek(position)
        while file.peek(1):
            start = file.tell()
            yield pickle.load(file), start, file.tell()
