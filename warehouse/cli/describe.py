import textwrap
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Annotated

from typer import Argument

import warehouse
from warehouse.base.table import Table
from warehouse.cli.options import Db, command, open_warehouse
from warehouse.cli.printer import Printer

_WIDTH = 110


@command("form")
def describe(
    printer: Printer,
    view: Annotated[str | None, Argument(metavar="[VIEW]", help="Default: list them all.")] = None,
    db: Db = None,
) -> None:
    """List the public views, or explain the columns of one.

    It needs no warehouse. If there is one, it also has the tables of your CSV files, and your own tables and views.

    Example: warehouse describe logic_sizes
    """
    from warehouse.db.descriptions import public
    from warehouse.storage.opening import default_path

    with ExitStack() as stack:
        opened = None
        if (view or "").lower() not in public() and (db or default_path()).exists():
            try:
                opened = stack.enter_context(open_warehouse(printer, db, read_only=True))
            except warehouse.WarehouseError as error:
                printer.note(f"your own tables are left out: {error}")
        if view is None:
            table = (opened or warehouse).describe_all()
            text = _listing(table)
        else:
            details = (opened or warehouse).describe(view)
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
