"""The versions of a warehouse's tables and views, and how they are created."""

import hashlib
from collections.abc import Collection
from typing import Literal

from warehouse.base.errors import WarehouseError
from warehouse.db import catalog
from warehouse.db.database import Database

# Raise this with a release that changes a table, or what a loader makes of a file. Views and comments need nothing.
FORMAT_VERSION = 3


class PublishedCopyError(WarehouseError):
    """A warehouse was needed."""


def is_published_copy(tables: Collection[str]) -> bool:
    return "files" in tables and "logic_sizes" in tables and "raw_format" not in tables


def catalog_digest() -> str:
    """Changes with any change to `sql/`."""
    return _digest([item.sql for item in catalog.definitions().values()] + catalog.load_scripts())


def tables_digest() -> str:
    """Changes with the tables, the scripts that fill them and the macros that those call, but not with comments."""
    tables = [item.name for item in catalog.definitions().values() if item.type == "TABLE"]
    needed = catalog.in_creation_order(sorted({*tables, *catalog.mentioned("\n".join(catalog.load_scripts()))}))
    return _digest(catalog.tokens("\n".join([item.sql for item in needed] + catalog.load_scripts())))


def _digest(texts: list[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()


def stored_version(database: Database) -> int | None:
    """None for a database that holds nothing yet."""
    tables = {name for (name,) in database.execute("SELECT table_name FROM duckdb_tables()")}
    if not tables:
        return None
    version = database.value("SELECT max(version) FROM raw_format") if "raw_format" in tables else None
    if version is None and is_published_copy(tables):
        raise PublishedCopyError(
            f"{database.label}: a published copy can only be queried; name its warehouse with --db"
        )
    if version is None:
        raise WarehouseError(f"{database.label}: a DuckDB file, but not a warehouse; name another with --db")
    if version > FORMAT_VERSION:
        raise WarehouseError(
            f"{database.label}: format version {version} is newer than this release's {FORMAT_VERSION}; "
            "upgrade kernel-warehouse"
        )
    return int(version)


def outdated(database: Database) -> Literal["tables", "views"] | None:
    """What differs from this release. New tables are filled by parsing the stored files; new views need no data."""
    if stored_version(database) != FORMAT_VERSION:
        return "tables"
    stored = database.value("SELECT raw_format FROM raw_format")
    if stored.get("catalog_digest") == catalog_digest():
        return None
    return "views" if stored.get("tables_digest") == tables_digest() else "tables"


def create_objects(database: Database, *, existing: frozenset[str] = frozenset()) -> None:
    """Fill a file with the objects of the catalog that do not exist yet, and record the versions."""
    from warehouse.db.descriptions import store_comments  # Only now, as sqlglot is slow to import.

    objects = [item for item in catalog.in_creation_order(catalog.definitions()) if item.name not in existing]
    for definition in objects:
        database.execute(definition.sql)
    store_comments(database)
    database.execute("DELETE FROM raw_catalog; DELETE FROM raw_format")
    database.append("raw_catalog", [(item.name, item.type) for item in catalog.definitions().values()])
    database.append("raw_format", [(FORMAT_VERSION, tables_digest(), catalog_digest())])


def give_identity(database: Database) -> None:
    database.execute("INSERT INTO raw_identity VALUES (uuid())")
