"""The `warehouse` command. Each command is a thin call into the package, which it imports only when it runs."""

import gc
import os
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module

import typer

from warehouse.base.errors import WarehouseError
from warehouse.cli.common import print_note, register
from warehouse.db.interrupts import interrupting_queries

# Each command, in the order of the help, with the module that has a function of its name.
COMMANDS = {
    **dict.fromkeys(("sync", "status", "drop"), "storage"),
    "query": "query",
    "export": "storage",
    **dict.fromkeys(("describe", "publish", "report"), "analysts"),
    **{name: name for name in ("prune", "winners", "convert", "dedupe", "extend", "aggregate", "verify")},
    **{name: name for name in ("lint", "merge", "diff", "coverage")},
}


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        help="A SQL warehouse for GPU and NPU kernel-tuning files.",
        callback=lambda: None,  # Or typer would take a single command for the whole program.
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    for name in names:
        register(app, name, getattr(import_module(f"warehouse.cli.{COMMANDS[name]}"), name))
    return app


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    app = build_app(arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS)  # All would take 50 ms.
    try:
        return int(app(list(arguments) or ["--help"], prog_name="warehouse", standalone_mode=False) or 0)
    except WarehouseError as error:
        print_note(error)
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "warehouse"
        print_note(f"{command}: {' '.join(error.format_message().split()).rstrip('.')}; see `{command} --help`")
    return 2


def main() -> None:
    gc.set_threshold(200_000)  # Parsing makes millions of small containers and hardly a cycle.
    try:
        with interrupting_queries():
            code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python would complain as it exits.
    gc.freeze()  # Spares the interpreter a last look at every object.
    sys.exit(code)
