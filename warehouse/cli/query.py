"""The command that runs SQL."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.paths import refuse_overwriting
from warehouse.cli.common import Db, Raw, open_warehouse, print_rows
from warehouse.exporters.tables import Format

_SUFFIXES = {
    ".csv": Format.CSV,
    ".json": Format.JSON,
    ".md": Format.MARKDOWN,
    ".yaml": Format.YAML,
    ".yml": Format.YAML,
}


def query(
    sql: Annotated[
        str | None, typer.Argument(metavar="[SQL]", help="SQL, or a .sql file. Absent or -: standard input.")
    ] = None,
    file: Annotated[Path | None, typer.Option("--file", "-f", metavar="FILE", help="Read the SQL from a file.")] = None,
    form: Annotated[
        Format | None, typer.Option("--format", help="Default: by the extension of --output, else table.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file; also .parquet.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow statements that change something.")] = False,
    raw: Raw = False,
    parquet: Annotated[
        Path | None, typer.Option("--parquet", metavar="DIR", help="Query what `publish --parquet` wrote.")
    ] = None,
    spark: Annotated[
        str | None, typer.Option("--spark", metavar="MASTER", help="With --parquet: run on Spark, such as local[*].")
    ] = None,
    db: Db = None,
) -> None:
    """Run SQL on the warehouse, and print the last statement's rows.

    Example: warehouse query "SELECT arch, count(*) FROM logic_sizes GROUP BY arch" --format csv
    """
    text, subject = _read_sql(sql, file)
    name = output.name.lower() if output and form is None else ""
    form = form or _SUFFIXES.get(Path(name.removesuffix(".gz")).suffix, Format.TABLE)
    to_parquet = name.endswith(".parquet")
    if parquet and (write or db):
        raise WarehouseError("--parquet reads a published folder; it goes with neither --write nor --db")
    if spark and (parquet is None or to_parquet):
        raise WarehouseError("--spark needs --parquet DIR, and prints rows but writes no Parquet")
    with ExitStack() as stack:
        if spark and parquet:
            from warehouse.share.spark import SparkWarehouse

            columns, rows = stack.enter_context(SparkWarehouse(parquet, spark)).run(text, name=subject)
        else:
            from warehouse.api import Warehouse

            warehouse = Warehouse.from_parquet(parquet) if parquet else open_warehouse(db, read_only=not write)
            stack.enter_context(warehouse)
            refuse_overwriting(output, warehouse.path)
            columns, rows = warehouse.run(text, name=subject, parquet=output if to_parquet else None)
        if columns:
            print_rows(columns, rows, form, raw=raw, output=output)


def _read_sql(sql: str | None, file: Path | None) -> tuple[str, str]:
    """The SQL, and what errors call it."""
    if sql is not None and file is not None:
        raise WarehouseError("give the SQL either as an argument or with --file, not both")
    if sql is not None and sql.lower().endswith(".sql") and (" " not in sql or os.path.isfile(sql)):
        file = Path(sql)
    if file is None and sql not in (None, "-"):
        return os.fsencode(sql or "").decode(errors="replace"), "query"
    if file is None and sql is None and sys.stdin.isatty():
        raise WarehouseError("no SQL to run; try `warehouse query 'FROM files'`")
    subject = str(file or "standard input")
    with about_file(subject, "be read"):
        data = file.read_bytes() if file else sys.stdin.buffer.read()
    try:
        return data.decode("utf-8-sig"), subject
    except UnicodeDecodeError as error:
        raise WarehouseError(f"{subject}: not valid text; save it as UTF-8") from error
