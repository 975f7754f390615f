"""How results look on a terminal. Results go to standard output; warnings and summaries go to standard error."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from warehouse.base.errors import Diagnostic, about_file
from warehouse.base.paths import LINKED_FOLDER, LOOPING_LINK
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.exporters.tables import EXTENSIONS, FileFormat, Format, Row, extension, format_named, format_rows

_FIRST_FEW = 10


@dataclass
class Printer:
    form: Format | None = None
    """None leaves the layout to the command."""
    raw: bool = False
    verbose: bool = False
    output: Path | None = None
    db: Path | None = None
    """The warehouse that the command was given."""
    incomplete: bool = False
    """A check did not see all of its subject, so the exit code is 2."""
    _noted: dict[Diagnostic, bool] = field(default_factory=dict)
    """The warnings that were given to `notes`, and whether each was printed."""

    def __post_init__(self) -> None:
        named = EXTENSIONS.get(extension(self.output)) if self.output else None
        if self.form is None and isinstance(named, Format) and named != Format.TABLE:
            self.form = named

    @property
    def file_format(self) -> FileFormat:
        """`--format` if it is given, else what the extension of the output asks for."""
        return self.form or (self.output and format_named(self.output, ", or pass --format")) or Format.TABLE

    @property
    def for_terminal(self) -> bool:
        return self.file_format == Format.TABLE

    @property
    def brief(self) -> bool:
        """Whether a command may shorten its rows to fit a terminal."""
        return self.for_terminal and not self.verbose

    def protect(self, *inputs: Path | None) -> None:
        """Check `--output`, and name files that the command reads, so that it does not replace them."""
        if self.output:
            from warehouse.edits.guard import check_outputs

            check_outputs([self.output], inputs, db=self.db)

    def text(self, pieces: Iterable[str], *, kind: str | None = None) -> None:
        """`kind` is the kind of file that the text is, even when it is empty."""
        chunks = (piece.encode(errors="surrogateescape") for piece in pieces)
        if self.output:
            from warehouse.edits.guard import RESULT_KINDS, write_same_kind

            write_same_kind(self.output, chunks, [kind] if kind else RESULT_KINDS)
            return
        with about_file("standard output", "be written"):
            sys.stdout.flush()
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()

    def rows(self, columns: Sequence[str], rows: Iterable[Row]) -> None:
        if self.output:
            from warehouse.edits.result_files import write_rows

            write_rows(self.output, columns, rows, self.file_format, raw=self.raw)
        else:
            self.text(format_rows(columns, rows, self.form or Format.TABLE, raw=self.raw))

    def table(self, table: Table, *, default: Iterable[str] | None = None) -> None:
        """Without `--format`, the `default` text is printed in place of the rows, if there is one."""
        if self.form is None and self.for_terminal and default is not None:
            self.text(default)
        else:
            self.rows(table.columns, table.rows)

    def findings(self, table: Table) -> None:
        """With no rows, a terminal gets nothing, but a program still gets the header or `[]`."""
        if table or self.output or not self.for_terminal:
            self.table(table)

    def note(self, *messages: object) -> None:
        for message in messages:
            print(message, file=sys.stderr)

    def notes(self, messages: Sequence[object], *, rest: str = "-v lists them all") -> None:
        """Print the first few messages, or all with `--verbose`."""
        self.note(*(messages if self.verbose else messages[:_FIRST_FEW]))
        for place, message in enumerate(messages):
            if isinstance(message, Diagnostic):
                self._noted.setdefault(message, self.verbose or place < _FIRST_FEW)
        if not self.verbose and len(messages) > _FIRST_FEW:
            self.note(f"... and {len(messages) - _FIRST_FEW:,} more; {rest}")

    def summary(self, text: str, unread: Sequence[Diagnostic]) -> None:
        """The last line of a check, after its `notes`. It counts what was not read, which makes the exit code 2."""
        self.notes([warning for warning in unread if not self._noted.get(warning)])
        self._noted |= dict.fromkeys(unread, True)
        self.incomplete |= bool(unread)
        links = {warning for warning in self._noted if warning.message.startswith((LINKED_FOLDER, LOOPING_LINK))}
        if files := len(set(unread) - links):
            text += f"; {counted(files, 'file')} not read"
        self.note(f"{text}; {counted(len(links), 'linked folder')} not followed" if links else text)
