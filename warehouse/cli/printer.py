"""How results look on a terminal. Results go to standard output; warnings and summaries go to standard error."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from warehouse.base.errors import about_file
from warehouse.base.outputs import check_outputs, write_output
from warehouse.base.table import Table
from warehouse.exporters.tables import Format, Row, format_rows

_FIRST_FEW = 10


@dataclass
class Printer:
    form: Format | None = None
    """None leaves the layout to the command."""
    raw: bool = False
    verbose: bool = False
    output: Path | None = None
    inputs: list[Path | None] = field(default_factory=list)

    @property
    def for_terminal(self) -> bool:
        return self.form in (None, Format.TABLE)

    @property
    def brief(self) -> bool:
        """Whether a command may shorten its rows to fit a terminal."""
        return self.for_terminal and not self.verbose

    def protect(self, *inputs: Path | None) -> None:
        """Name files that the command reads, so that `--output` does not replace them."""
        self.inputs += inputs
        check_outputs([self.output], self.inputs)

    def text(self, pieces: Iterable[str]) -> None:
        chunks = (piece.encode(errors="surrogateescape") for piece in pieces)
        if self.output:
            write_output(self.output, chunks, self.inputs)
            return
        with about_file("standard output", "be written"):
            sys.stdout.flush()
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()

    def rows(self, columns: Sequence[str], rows: Iterable[Row]) -> None:
        self.text(format_rows(columns, rows, self.form or Format.TABLE, raw=self.raw))

    def table(self, table: Table, *, default: Iterable[str] | None = None) -> None:
        """Without `--format`, the `default` text is printed in place of the rows, if there is one."""
        if self.form is None and default is not None:
            self.text(default)
        else:
            self.rows(table.columns, table.rows)

    def findings(self, table: Table) -> None:
        """With no rows, a terminal gets nothing, but a program still gets the header or `[]`."""
        if table or not self.for_terminal:
            self.table(table)

    def note(self, *messages: object) -> None:
        for message in messages:
            print(message, file=sys.stderr)

    def notes(self, messages: Sequence[object], *, rest: str = "-v lists them all") -> None:
        """Print the first few messages, or all with `--verbose`."""
        self.note(*(messages if self.verbose else messages[:_FIRST_FEW]))
        if not self.verbose and len(messages) > _FIRST_FEW:
            self.note(f"... and {len(messages) - _FIRST_FEW:,} more; {rest}")

    def summary(self, text: str, unread: Sequence[object]) -> None:
        """The last line of a check, which also counts the files that it could not read."""
        self.note(f"{text}; {counted(len(unread), 'file')} not read" if unread else text)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
