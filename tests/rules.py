"""Test a rule of sql/views/ on literal rows, without files and loaders."""

from warehouse.db.database import Database


def table(columns, *rows, **constants):
    """`table("m n", (1, 2), (3, 4), k=8)` is two rows, both with k = 8."""
    return [dict(zip(columns.split(), row, strict=True)) | constants for row in rows]


def rule_rows(query, **given):
    """The rows of a query, when each given table or view holds the given rows (dicts).

    A column that a row does not name is NULL. A table that is not given is empty.
    """
    with Database() as real, Database() as database:
        for name, rows in given.items():
            types = {column: kind for column, kind, *_ in real.execute(f"DESCRIBE {name}")}
            columns = ", ".join(f'"{column}" {kind}' for column, kind in types.items())
            database.execute(f"CREATE TABLE given_{name} ({columns})")
            for row in rows:
                names, marks = ", ".join(f'"{column}"' for column in row), ", ".join("?" * len(row))
                database.execute(f"INSERT INTO given_{name} ({names}) VALUES ({marks})", list(row.values()))
            database.replace_table(name, f"FROM given_{name}")
        return database.execute(query)
