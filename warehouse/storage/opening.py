"""Open a warehouse file: create it, use it as it is, or have it upgraded."""

from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.outputs import default_warehouse
from warehouse.db.database import Database
from warehouse.storage import schema

default_path = default_warehouse


def open_warehouse(
    path: Path, *, read_only: bool, create: bool, or_copy: bool = False
) -> tuple[Database, list[Diagnostic]]:
    """The database, and the warnings of an upgrade, if it needed one. `or_copy` accepts a published copy too."""
    if not path.exists() and not create:
        raise WarehouseError(f"{path}: no such warehouse; run `warehouse sync PATH` first, or name one with --db")
    if path.exists() and not _is_duckdb_file(path):
        raise WarehouseError(f"{path}: not a warehouse file; name another with --db")
    if not path.exists():
        from warehouse.storage.blank import copy_blank

        copy_blank(path)
    database = Database(path, read_only=read_only)
    try:
        if schema.stored_version(database) is None:
            if read_only:
                raise WarehouseError(f"{path}: the warehouse is empty; run `warehouse sync PATH` first")
            with database.transaction():
                schema.create_objects(database)
                schema.give_identity(database)
        if not schema.outdated(database):
            return database, []
    except BaseException as error:
        if or_copy and isinstance(error, schema.PublishedCopyError):
            database.is_copy = True
            return database, []
        database.close()
        raise
    database.close()
    from warehouse.storage.upgrade import upgrade  # Slow to import, and rarely needed.

    warnings = upgrade(path)
    return Database(path, read_only=read_only), warnings


def _is_duckdb_file(path: Path) -> bool:
    """DuckDB would open a CSV or JSON file as a database in memory, and all synced data would be lost."""
    return path.is_file() and path.suffix.lower() not in {".csv", ".tsv", ".json", ".jsonl", ".parquet", ".gz"}
