from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from warehouse.cli.options import Db, command, open_warehouse
from warehouse.cli.printer import Printer, counted


@command()
def publish(
    printer: Printer,
    out: Annotated[Path, Argument(metavar="OUT", help="A DuckDB file; with --parquet, a folder.")],
    parquet: Annotated[
        bool, Option("--parquet", help="Write Parquet files. Several warehouses may share OUT.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Also replace what this warehouse did not publish.")] = False,
    db: Db = None,
) -> None:
    """Write a copy for BI tools, or Parquet files for Spark.

    The copy holds every public view as a plain table. You can sync and publish while a dashboard has it open.

    Example: warehouse publish dashboards.duckdb
    """
    with open_warehouse(printer, db, read_only=True) as opened:
        tables = opened.publish(out, parquet=parquet, force=force, progress=True)
    printer.note(f"{out}: published {counted(len(tables), 'table')}")
