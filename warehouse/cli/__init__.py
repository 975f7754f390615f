"""The `warehouse` command. Each command is a thin call into the package, which it imports only when it runs."""

import gc
import os
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Annotated

import typer

from warehouse.base.errors import WarehouseError
from warehouse.cli.printer import Printer
from warehouse.db.interrupts import interrupting_queries

# In the order of the help. Each is a function in the module of the same name.
COMMANDS = (
    *("sync", "status", "drop", "query", "export", "describe", "publish", "report", "explore"),
    *("prune", "winners", "convert", "dedupe", "extend", "aggregate", "verify", "lint", "merge", "diff", "coverage"),
    "which",
    *("retune", "history", "check", "merge-driver"),
)
# The parser keeps the last value of a repeated option. For these, that would check less or remove more than was asked.
_ONLY_ONCE = ("--workload", "--where", "--path", "--arch", "--cu-count", "--device")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("warehouse", version("kernel-warehouse"))
        raise typer.Exit


def _program(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    """A SQL warehouse for GPU and NPU kernel-tuning files."""


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        callback=_program,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    for name in names:
        function = name.replace("-", "_")
        app.command(name)(getattr(import_module(f"warehouse.cli.{function}"), function))
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    app = build_app(arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS)  # All would take 50 ms.
    if (
        arguments and arguments[0] == "query"
    ):  # SQL may start with a comment. A space before it shows that it is no option.
        arguments = [
            f" {word}" if word.startswith("-- ") or (word.startswith("--") and "\n" in word) else word
            for word in arguments
        ]
    try:
        _refuse_repeats(arguments)
        return int(app(list(arguments) or ["--help"], prog_name="warehouse", standalone_mode=False) or 0)
    except WarehouseError as error:
        Printer().note(error)
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "warehouse"
        Printer().note(f"{command}: {' '.join(error.format_message().split()).rstrip('.')}; see `{command} --help`")
    return 2


def _refuse_repeats(arguments: Sequence[str]) -> None:
    names = [word.partition("=")[0] for word in arguments]
    for option in _ONLY_ONCE:
        if names.count(option) > 1:
            cure = "join the conditions with AND or OR" if option == "--where" else "run the command once for each"
            raise WarehouseError(f"{option}: is given {names.count(option)} times, but takes one value; {cure}")


def main() -> None:
    gc.set_threshold(200_000)  # Parsing makes millions of small containers and almost no cycles.
    # Once glibc has freed a large block, it reuses smaller ones instead of asking the system each time.
    bytes(16 << 20)
    try:
        with interrupting_queries():
            code = run(sys.argv[1:])
    except KeyboardInterrupt as interrupt:
        Printer().note(*getattr(interrupt, "__notes__", ()))
        code = 130
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python would complain as it exits.
    gc.freeze()  # Exit faster: skip the last garbage collection.
    sys.exit(code)
