from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from warehouse.base.words import counted
from warehouse.cli.options import Collections, Db, command, open_warehouse
from warehouse.cli.printer import Printer


@command()
def publish(
    printer: Printer,
    out: Annotated[Path, Argument(metavar="OUT", help="A DuckDB file; with --parquet, a folder.")],
    parquet: Annotated[
        bool, Option("--parquet", help="Write Parquet files. Several warehouses may share OUT.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Also replace what this warehouse did not publish.")] = False,
    collection: Collections = None,
    db: Db = None,
) -> None:
    """Write a copy for BI tools, or Parquet files for Spark.

    The copy holds every public view, and your own tables and views, as plain tables. You can sync and publish while
    a dashboard has it open.

    Example: warehouse publish dashboards.duckdb
    """
    with open_warehouse(printer, db, read_only=True) as opened:
        opened.notes.clear()
        tables = opened.publish(out, parquet=parquet, force=force, progress=True, collections=collection or ())
    printer.note(*opened.notes, f"{out}: published {counted(len(tables), 'table')}")
