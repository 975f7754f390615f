"""The commands for analysts and their tools."""

import textwrap
from pathlib import Path
from typing import Annotated

import typer

from warehouse.cli.common import Db, FormatOption, Raw, counted, open_warehouse, print_note, print_rows, print_text
from warehouse.exporters.tables import Format

_WIDTH = 110


def describe(
    view: Annotated[str | None, typer.Argument(metavar="[VIEW]", help="Default: list them all.")] = None,
    form: FormatOption = Format.TABLE,
    raw: Raw = False,
    db: Annotated[Path | None, typer.Option("--db", hidden=True)] = None,  # Harmless to pass, as to its neighbours.
) -> None:
    """List the public views, or explain the columns of one.

    It needs no warehouse: the text comes from the SQL files.

    Example: warehouse describe logic_sizes
    """
    from warehouse.db import descriptions

    if view is None:
        listing = descriptions.describe_all()
        if form != Format.TABLE:
            print_rows(listing.columns, listing.rows, form, raw=raw)
            return
        for family in dict.fromkeys(row["family"] for row in listing):
            entries = [(row["name"], row["about"], row["grain"]) for row in listing if row["family"] == family]
            print_text(
                [
                    f"{family}\n",
                    *(_entry(name, about, grain and f"Grain: {grain}") for name, about, grain in entries),
                    "\n",
                ]
            )
        return
    details = descriptions.describe(view)
    if form != Format.TABLE:
        print_rows(details.columns.columns, details.columns.rows, form, raw=raw)
        return
    print_text([textwrap.fill(f"{details.name}: {details.comment}", _WIDTH), "\n\n"])
    for column, kind, meaning, origins in details.columns.rows:
        print_text([_entry(f"{column} {kind or ''}", meaning, origins and f"From {origins}")])
    if details.reads:
        print_text(["\n", textwrap.fill(f"Reads {', '.join(details.reads)}", _WIDTH), "\n"])


def _entry(name: str, *paragraphs: str) -> str:
    lines = [line for text in paragraphs for line in textwrap.wrap(text, _WIDTH - 38)] or [""]
    return "".join(f"  {name if number == 0 else '':<34}  {line}".rstrip() + "\n" for number, line in enumerate(lines))


def publish(
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A DuckDB file; with --parquet, a folder.")],
    parquet: Annotated[
        bool, typer.Option("--parquet", help="Write Parquet by collection, into a folder that others may share.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that is no published copy, or another's partition.")
    ] = False,
    db: Db = None,
) -> None:
    """Write a copy for BI tools, or Parquet files for Spark.

    The copy holds every public view as a plain table. A dashboard that has it open blocks neither sync nor publish.

    Example: warehouse publish dashboards.duckdb
    """
    with open_warehouse(db, read_only=True) as warehouse:
        tables = warehouse.publish(out, parquet=parquet, force=force, progress=True)
    print_note(f"{out}: published {counted(len(tables), 'table')}")


def report(out: Annotated[Path, typer.Argument(metavar="OUT", help="The HTML file to write.")], db: Db = None) -> None:
    """Write one page of charts and tables that works offline.

    Example: warehouse report tuning.html
    """
    with open_warehouse(db, read_only=True) as warehouse:
        sections = warehouse.report(out)
    print_note(f"{out}: {', '.join(sections)}")
