"""The options and the ways of printing that the commands share."""

import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from warehouse.base.atomic import write_file, zipped_as_named
from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.limits import limits
from warehouse.exporters.tables import Format, Row, format_rows

if TYPE_CHECKING:
    from warehouse.api import Warehouse

Db = Annotated[
    Path | None,
    typer.Option("--db", metavar="FILE", help="The warehouse. Default: $WAREHOUSE_DB, else warehouse.duckdb."),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
Raw = Annotated[bool, typer.Option("--raw", help="In CSV, do not put ' before text that a spreadsheet would run.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Write nothing; print the diff.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="List everything, not just the first few.")]
Transposes = Annotated[
    str | None, typer.Option("--transposes", metavar="XY", help="Such as TN, for sizes whose file does not say.")
]
Dtype = Annotated[
    str | None, typer.Option("--dtype", metavar="TYPE", help="Such as bf16, for sizes whose file does not say.")
]
Output = Annotated[Path | None, typer.Option("--output", metavar="FILE", help="Write here, not to standard output.")]
OpBits = Annotated[
    int | None,
    typer.Option(
        "--op-bits",
        metavar="N",
        min=1,
        max=32,
        help="In a PyPTO dump, the low bits of a task id that are its op index. Default: 16 or 20, by the header.",
    ),
]

_Threads = Annotated[int | None, typer.Option("--threads", metavar="N", help="Cores to use. Default: all.")]
_MemoryLimit = Annotated[
    str | None, typer.Option("--memory-limit", metavar="SIZE", help="Memory for DuckDB, such as 2GB.")
]

_FIRST_FEW = 10
_CLOSED_PIPE = 141  # What a shell reports for a program that SIGPIPE ended.


def register(app: typer.Typer, name: str, command: Callable[..., None]) -> None:
    """Add a command, with the options and the endings that all have."""

    @wraps(command)
    def limited(*, threads: int | None, memory_limit: str | None, **arguments: Any) -> None:
        try:
            with limits(threads=threads, memory_limit=memory_limit):
                command(**arguments)
        except BrokenPipeError:
            raise typer.Exit(_CLOSED_PIPE) from None
        except OSError as error:
            raise WarehouseError(f"{error.filename or 'warehouse'}: {error.strerror or error}") from error

    shared = {"threads": _Threads, "memory_limit": _MemoryLimit}
    added = [
        inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=shared[key]) for key in shared
    ]
    signature = inspect.signature(command)
    limited.__signature__ = signature.replace(parameters=[*signature.parameters.values(), *added])  # type: ignore[attr-defined]
    limited.__annotations__ = command.__annotations__ | shared
    # After \b, a paragraph is not wrapped, so the example can be pasted.
    app.command(name, help=(inspect.getdoc(command) or "").replace("Example:", "\b\nExample:"))(limited)


def open_warehouse(path: Path | None, *, read_only: bool = False, create: bool = False) -> "Warehouse":
    from warehouse.api import Warehouse

    warehouse = Warehouse(path, read_only=read_only, create=create)
    print_notes(warehouse.notes, verbose=True)
    return warehouse


def print_note(message: object) -> None:
    """Progress, warnings and summaries go to standard error."""
    print(message, file=sys.stderr)


def print_notes(messages: Sequence[object], *, verbose: bool = False, rest: str = "-v lists them all") -> None:
    for message in messages if verbose else messages[:_FIRST_FEW]:
        print_note(message)
    if not verbose and len(messages) > _FIRST_FEW:
        print_note(f"... and {len(messages) - _FIRST_FEW:,} more; {rest}")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def print_text(pieces: Iterable[str], output: Path | None = None) -> None:
    """Results go to standard output, or whole to a file."""
    chunks = (piece.encode(errors="surrogateescape") for piece in pieces)
    if output:
        write_file(output, zipped_as_named(output, chunks))
        return
    with about_file("standard output", "be written"):
        sys.stdout.flush()
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()


def print_rows(
    columns: Sequence[str], rows: Iterable[Row], form: Format, *, raw: bool = False, output: Path | None = None
) -> None:
    print_text(format_rows(columns, rows, form, raw=raw), output)
