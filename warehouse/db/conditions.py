"""Check a condition that the user wrote before it becomes part of a statement."""

from warehouse.base.errors import WarehouseError
from warehouse.db import catalog


def checked_condition(text: str, option: str) -> str:
    """The condition in brackets. It may read the warehouse's views, but no file, and cannot end the statement."""
    import sqlglot
    from sqlglot import exp

    try:
        parsed = sqlglot.parse(text, read="duckdb")
        bracketed = sqlglot.parse(f"(\n{text}\n)", read="duckdb")
    except (sqlglot.errors.SqlglotError, RecursionError):
        parsed = bracketed = []
    if len(parsed) != 1 or len(bracketed) != 1 or not isinstance(parsed[0], exp.Condition):
        raise WarehouseError(f'{option}: {text!r} is not one SQL condition; write one such as "m < 64 AND score < 10"')
    for table in parsed[0].find_all(exp.Table):
        if table.name not in catalog.definitions():
            raise WarehouseError(f"{option}: {table.sql('duckdb')} is not a view of the warehouse; read only those")
    return f"({text}\n)"
