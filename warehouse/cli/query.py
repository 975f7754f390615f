import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import warehouse
from warehouse.base.errors import WarehouseError, about_file
from warehouse.cli.options import Db, command, open_warehouse
from warehouse.cli.printer import Printer
from warehouse.exporters.tables import Row
from warehouse.loaders.core.source import codec_of


@command("form")
def query(
    printer: Printer,
    sql: Annotated[
        str | None, Argument(metavar="[SQL]", help="SQL, a .sql file, or - for standard input (default).")
    ] = None,
    file: Annotated[Path | None, Option("--file", "-f", metavar="FILE", help="Read the SQL from a file.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
    write: Annotated[bool, Option("--write", help="Allow statements that change something.")] = False,
    parquet: Annotated[Path | None, Option(metavar="DIR", help="Query what `publish --parquet` wrote.")] = None,
    spark: Annotated[
        str | None, Option(metavar="MASTER", help="With --parquet: run on Spark, such as local[*].")
    ] = None,
    db: Db = None,
) -> None:
    """Run SQL on the warehouse, and print the last statement's rows.

    Without --format, the extension of --output chooses the format, such as .csv, .xlsx or .parquet.

    Example: warehouse query "SELECT arch, count(*) FROM logic_sizes GROUP BY arch" --format csv
    """
    text, subject = _read_sql(printer, sql, file)
    to_parquet = printer.file_format == "parquet"
    if parquet and (write or db):
        raise WarehouseError("--parquet reads a published folder; do not combine it with --write or --db")
    if spark and (parquet is None or to_parquet):
        raise WarehouseError("--spark needs --parquet DIR, and cannot write a Parquet file")
    if parquet:
        printer.protect(*parquet.glob("*/*/data.parquet"), *parquet.glob("_owners/*"))

    def deliver(columns: Sequence[str], rows: Iterable[Row]) -> None:
        if columns:
            printer.rows(columns, rows)

    with ExitStack() as stack:
        if spark and parquet:
            deliver(*stack.enter_context(warehouse.SparkWarehouse(parquet, spark)).run(text, name=subject))
        else:
            opened = (
                warehouse.Warehouse.from_parquet(parquet)
                if parquet
                else open_warehouse(printer, db, read_only=not write)
            )
            stack.enter_context(opened)
            opened.run(text, name=subject, parquet=output if to_parquet else None, deliver=deliver)


def _read_sql(printer: Printer, sql: str | None, file: Path | None) -> tuple[str, str]:
    """The SQL, and what errors call it."""
    if sql is not None and file is not None:
        raise WarehouseError("give the SQL either as an argument or with --file, not both")
    if sql is not None and sql.lower().endswith(".sql") and (" " not in sql or os.path.isfile(sql)):
        file = Path(sql)
    if file is None and sql not in (None, "-"):
        return os.fsencode(sql or "").decode(errors="replace"), "query"
    if file is None and sql is None and sys.stdin.isatty():
        raise WarehouseError("no SQL to run; try `warehouse query 'FROM files'`")
    printer.protect(file)
    subject = str(file or "standard input")
    with about_file(subject, "be read"):
        data = file.read_bytes() if file else sys.stdin.buffer.read()
    try:
        return data.decode(codec_of(data)).lstrip("\ufeff"), subject
    except UnicodeDecodeError as error:
        raise WarehouseError(f"{subject}: not valid text; save it as UTF-8") from error
