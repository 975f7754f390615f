"""The format version of a warehouse, and the objects that it holds."""

from warehouse.base.errors import WarehouseError
from warehouse.db import catalog
from warehouse.db.database import Database

# Raise this with any release that changes a file of sql/, or what a loader makes of a file.
FORMAT_VERSION = 3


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
        from warehouse.db.descriptions import store_comments  # Only now, as sqlglot is slow to import.

        store_comments(database)
    database.append("raw_catalog", [(definition.name, definition.type) for definition in objects])
    database.append("raw_format", [(FORMAT_VERSION,)])


def give_identity(database: Database) -> None:
    database.execute("INSERT INTO raw_identity VALUES (uuid())")
