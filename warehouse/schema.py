"""Open a warehouse file: create it, use it as it is, or have it upgraded."""

from pathlib import Path

from loaders.errors import Problem
from warehouse import catalog
from warehouse.database import Database
from warehouse.errors import WarehouseError

# Raise this with any release that changes a file of sql/, or what a loader makes of a file.
FORMAT_VERSION = 2


def open_warehouse(path: Path, *, read_only: bool, create: bool) -> tuple[Database, list[str]]:
    """The database, and what there is to say about an upgrade."""
    if not path.exists() and not create:
        raise WarehouseError(f"{path}: no such warehouse; run `warehouse sync PATH` first, or name one with --db")
    if path.exists() and not _is_duckdb_file(path):
        raise WarehouseError(f"{path}: not a warehouse file; name another with --db")
    database = Database(path, read_only=read_only)
    try:
        version = stored_version(database)
        if version is None and read_only:
            raise WarehouseError(f"{path}: the warehouse is empty; run `warehouse sync PATH` first")
        if version is None:
            with database.transaction():
                create_objects(database)
                give_identity(database)
    except BaseException:
        database.close()
        raise
    if version in (None, FORMAT_VERSION):
        return database, []
    database.close()
    from warehouse.upgrade import upgrade

    notes = upgrade(path)
    return Database(path, read_only=read_only), notes


def as_warnings(path: Path, notes: list[str]) -> list[Problem]:
    """The notes of an upgrade, for a report."""
    return [Problem(str(path), None, "warning", note.removeprefix(f"{path}: ")) for note in notes]


def stored_version(database: Database) -> int | None:
    """None for a database that holds nothing yet."""
    tables = {name for (name,) in database.execute("SELECT table_name FROM duckdb_tables()")}
    if not tables:
        return None
    version = database.value("SELECT max(version) FROM raw_format") if "raw_format" in tables else None
    if version is None:
        raise WarehouseError(f"{database.label}: a DuckDB file, but not a warehouse; name another with --db")
    if version > FORMAT_VERSION:
        raise WarehouseError(
            f"{database.label}: format version {version} is newer than this release's {FORMAT_VERSION}; "
            "upgrade kernel-warehouse"
        )
    return int(version)


def create_objects(database: Database, *, existing: frozenset[str] = frozenset()) -> None:
    objects = catalog.in_creation_order(catalog.definitions())
    if database.path is None:
        database.create(catalog.definitions())
    else:
        for definition in objects:
            if definition.name not in existing:
                database.execute(definition.sql)
        from warehouse.descriptions import store_comments  # Only now, as sqlglot is slow to import.

        store_comments(database)
    database.append("raw_catalog", [(definition.name, definition.type) for definition in objects])
    database.append("raw_format", [(FORMAT_VERSION,)])


def give_identity(database: Database) -> None:
    database.execute("INSERT INTO raw_identity VALUES (uuid())")


def _is_duckdb_file(path: Path) -> bool:
    """DuckDB would open a CSV or JSON file as a database in memory, and whatever was synced would vanish."""
    return path.is_file() and path.suffix.lower() not in {".csv", ".tsv", ".json", ".jsonl", ".parquet", ".gz"}
