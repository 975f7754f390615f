"""Guess what a mistyped name was meant to be."""

import re

from warehouse.base.words import closest
from warehouse.db.database import Database

_MISSING_VIEW = re.compile(r"Catalog Error: Table with name \"?(.+?)\"? does not exist.*")
_MISSING_COLUMN = re.compile(r"Binder Error: .*?(?:Referenced column|column named) \"(.+?)\".*")
_VISIBLE_COLUMNS = """
    SELECT table_name, column_name FROM duckdb_columns()
    WHERE NOT internal AND NOT starts_with(table_name, '_') AND NOT starts_with(table_name, 'raw_')
"""


def with_suggestion(database: Database, sql: str, message: str) -> str:
    """Suggest a public name or one of the user's, because DuckDB often suggests an internal one."""
    view, column = _MISSING_VIEW.search(message), _MISSING_COLUMN.search(message)
    if view:
        guess = closest(view[1], {table for table, _ in database.execute(_VISIBLE_COLUMNS)})
        advice = f"did you mean {guess}?" if guess else "`warehouse describe` lists the views"
        return f"{message[: view.start()]}no view or table {view[1]}; {advice}"
    if column:
        words = set(re.findall(r"\w+", sql.lower()))
        known = {name: table for table, name in database.execute(_VISIBLE_COLUMNS) if table.lower() in words}
        if known and column[1].lower() not in known:
            guess = closest(column[1], known)
            advice = f"did you mean {guess}?" if guess else f"`warehouse describe {min(known.values())}` lists them"
            return f"{message[: column.start()]}no column {column[1]}; {advice}"
    return message
