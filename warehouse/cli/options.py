"""The options that commands share, and the decorator that makes a function a command."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Exit, Option

import warehouse
from warehouse.base.errors import WarehouseError
from warehouse.base.limits import limits
from warehouse.cli.printer import Printer
from warehouse.exporters.tables import Format

Collections = Annotated[
    list[str] | None,
    Option("--collection", metavar="NAME", help="Only this collection. You can give it several times."),
]
Db = Annotated[Path | None, Option(metavar="FILE", help="The warehouse. Default: $WAREHOUSE_DB, or warehouse.duckdb.")]
DryRun = Annotated[bool, Option("--dry-run", help="Write nothing, and print the changes as a diff.")]
Raw = Annotated[bool, Option("--raw", help="In CSV and TSV, do not put ' before text that looks like a formula.")]
Device = Annotated[str | None, Option(metavar="ID", help="The device id, such as 75a3. Only gfx950 uses it.")]
Apu = Annotated[bool | None, Option(help="Whether the device is an APU. Only rocBLAS uses it.")]
Transposes = Annotated[str | None, Option(metavar="XY", help="The transposes, such as TN, if the file has none.")]
Dtype = Annotated[str | None, Option(metavar="TYPE", help="The data type, such as bf16, if the file has none.")]
Operator = Annotated[
    str | None, Option(metavar="NAME", help="The operator of an Ascend operator file, if its name does not show it.")
]
Workload = Annotated[
    str | None, Option(metavar="FILE", help="Also report the calls of this workload that get another kernel.")
]
FailOn = Annotated[
    list[str] | None,
    Option(metavar="CHANGES", help="The changes that make the exit code 1, such as regressed,rerouted; or none."),
]
NoReroutes = Annotated[bool, Option("--no-reroutes", help="Save time: do not report what gets another kernel.")]
Arch = Annotated[str | None, Option(metavar="NAME", help="The architecture that the workload runs on, such as gfx942.")]
CuCount = Annotated[
    int | None, Option(metavar="N", min=0, max=2**31, help="The CU count of that device; 0 for the general files.")
]
_OP_BITS = "How many low bits of a PyPTO task id are the op index. Default: 16 or 20, depending on the header."
OpBits = Annotated[int | None, Option(metavar="N", min=1, max=32, help=_OP_BITS)]

# Each is a field of Printer or an argument of limits().
_SHARED: dict[str, Any] = {
    "form": Annotated[Format | None, Option("--format", help="Print the result as rows in this format.")],
    "raw": Raw,
    "output": Annotated[
        Path | None, Option(metavar="FILE", help="Write to this file. Its extension gives the format.")
    ],
    "verbose": Annotated[bool, Option("--verbose", "-v", help="List everything, not only the first few.")],
    "threads": Annotated[int | None, Option(metavar="N", help="How many cores to use. Default: all.")],
    "memory_limit": Annotated[str | None, Option(metavar="SIZE", help="The memory that DuckDB may use, such as 2GB.")],
}
_CLOSED_PIPE = 141  # What a shell reports for a program that SIGPIPE ended.

Command = Callable[..., int | None]


def command(*printing: Literal["form", "output", "verbose"]) -> Callable[[Command], Command]:
    """Add the shared options to a function. It takes a Printer first, and may return an exit code."""
    wanted = {*printing, "threads", "memory_limit", "raw" if "form" in printing else None}
    shared = {name: option for name, option in _SHARED.items() if name in wanted}

    def decorate(function: Command) -> Command:
        def run(*, threads: int | None, memory_limit: str | None, **given: Any) -> int | None:
            printing = {name: given.pop(name) for name in shared if name in given}
            printing.setdefault("output", given.get("output"))  # `query` has an option of its own.
            printer = Printer(db=given.get("db"), **printing)
            try:
                printer.protect(*_paths(value for name, value in given.items() if name != "output"))
                with limits(threads=threads, memory_limit=memory_limit):
                    code = function(printer, **given)
                return 2 if printer.incomplete else code
            except BrokenPipeError:
                raise Exit(_CLOSED_PIPE) from None
            except OSError as error:
                raise WarehouseError(f"{error.filename or 'warehouse'}: {error.strerror or error}") from error

        _, *parameters = inspect.signature(function).parameters.values()
        for name, option in shared.items():
            default = getattr(Printer, name, None)
            parameters.append(
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=option)
            )
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        # A paragraph that starts with \b is not wrapped, so the example can be pasted.
        run.__doc__ = (inspect.getdoc(function) or "").replace("Example:", "\b\nExample:")
        return run

    return decorate


def _paths(values: Iterable[Any]) -> Iterator[Path]:
    """The files that the arguments of a command name."""
    for value in values:
        if isinstance(value, list):
            yield from _paths(value)
        elif isinstance(value, Path) or (isinstance(value, str) and os.path.isfile(value)):
            yield Path(value)


def open_warehouse(
    printer: Printer, db: Path | None, *, read_only: bool = False, create: bool = False
) -> "warehouse.Warehouse":
    opened = warehouse.Warehouse(db, read_only=read_only, create=create)
    printer.note(*opened.notes)
    return opened
