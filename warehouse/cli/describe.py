import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import warehouse
from warehouse.base.table import Table
from warehouse.cli.options import command
from warehouse.cli.printer import Printer

_WIDTH = 110


@command("form")
def describe(
    printer: Printer,
    view: Annotated[str | None, Argument(metavar="[VIEW]", help="Default: list them all.")] = None,
    db: Annotated[Path | None, Option("--db", hidden=True)] = None,  # Unused, but other commands take it.
) -> None:
    """List the public views, or explain the columns of one.

    It needs no warehouse: the text comes from the SQL files.

    Example: warehouse describe logic_sizes
    """
    if view is None:
        table = warehouse.describe_all()
        text = _listing(table)
    else:
        details = warehouse.describe(view)
        table, text = details.columns, _explanation(details)
    if printer.for_terminal:
        printer.text(text)
    else:
        printer.table(table)


def _listing(views: Table) -> Iterator[str]:
    for family in dict.fromkeys(row["family"] for row in views):
        yield f"{family}\n"
        for row in views:
            if row["family"] == family:
                yield _entry(row["name"], row["about"], row["grain"] and f"Grain: {row['grain']}")
        yield "\n"


def _explanation(details: "warehouse.ViewDetails") -> Iterator[str]:
    yield textwrap.fill(f"{details.name}: {details.comment}", _WIDTH) + "\n\n"
    for column, kind, meaning, origins in details.columns.rows:
        yield _entry(f"{column} {kind or ''}", meaning, origins and f"From {origins}")
    if details.reads:
        yield "\n" + textwrap.fill(f"Reads {', '.join(details.reads)}", _WIDTH) + "\n"


def _entry(name: str, *paragraphs: str) -> str:
    lines = [line for text in paragraphs for line in textwrap.wrap(text, _WIDTH - 38)] or [""]
    return "".join(f"  {name if number == 0 else '':<34}  {line}".rstrip() + "\n" for number, line in enumerate(lines))
