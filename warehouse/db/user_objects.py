"""The tables and views that the user has made in a warehouse."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from warehouse.base.errors import WarehouseError
from warehouse.db import catalog
from warehouse.db.database import Database, identifier

_OBJECTS = """
    WITH objects AS (
        SELECT database_name, schema_name, table_name, 'TABLE' AS kind, comment FROM duckdb_tables()
        UNION ALL SELECT database_name, schema_name, view_name, 'VIEW', comment FROM duckdb_views() WHERE NOT internal
    )
    SELECT schema_name, table_name, kind, coalesce(comment, '')
    FROM objects
    WHERE database_name = current_database()
        AND (schema_name <> 'main' OR lower(table_name) NOT IN (SELECT unnest(?)))
    ORDER BY ALL
"""


@dataclass(frozen=True)
class UserObject:
    schema: str
    table: str
    type: str
    comment: str

    @property
    def name(self) -> str:
        return self.table if self.schema == "main" else f"{self.schema}.{self.table}"

    @property
    def reference(self) -> str:
        return f"{identifier(self.schema)}.{identifier(self.table)}"


def user_objects(database: Database) -> list[UserObject]:
    """Call it before the views are narrowed to some collections, or the others' typed tables count as the user's."""
    typed = [name for (name,) in database.execute("SELECT DISTINCT table_name FROM csv_tables")]
    return [UserObject(*row) for row in database.listing(_OBJECTS, [[*catalog.definitions(), *typed]])]


def column_comments(database: Database, item: UserObject) -> dict[str, str]:
    sql = """
        SELECT column_name, coalesce(comment, '') FROM duckdb_columns()
        WHERE database_name = current_database() AND schema_name = ? AND table_name = ? ORDER BY column_index
    """
    return dict(database.listing(sql, [item.schema, item.table]))


@contextmanager
def noting_failure(item: UserObject, notes: list[str]) -> Iterator[None]:
    """One view of the user that does not run must not stop the rest."""
    try:
        yield
    except WarehouseError as error:
        notes.append(f"your {item.type.lower()} {item.name} is left out, because it cannot be computed: {error}")
