"""Test a rule of sql/views/ on literal rows, without files and loaders."""

from warehouse.db import catalog
from warehouse.db.database import Database


def table(columns, *rows, **constants):
    """`table("m n", (1, 2), (3, 4), k=8)` is two rows, both with k = 8."""
    return [dict(zip(columns.split(), row, strict=True)) | constants for row in rows]


def rule_rows(query, **given):
    """The rows of a query, when each given table or view holds the given rows (dicts).

    A column that a row does not name is NULL. A table that is not given is empty.
    """
    with Database() as database:
        for name, rows in given.items():
            database.execute(f"CREATE TABLE given AS FROM {name} LIMIT 0")
            database.execute(f"DROP {catalog.definitions()[name].type} {name}; ALTER TABLE given RENAME TO {name}")
            for row in rows:
                columns, marks = ", ".join(f'"{column}"' for column in row), ", ".join("?" * len(row))
                database.execute(f"INSERT INTO {name} ({columns}) VALUES ({marks})", list(row.values()))
        return database.execute(query)
