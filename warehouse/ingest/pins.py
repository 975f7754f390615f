"""Bind the waiting requests that name a position to the content of their file. The view `_file_versions` says how."""

from warehouse.db.database import Database

# For each request table, the column that holds a position. Where it is NULL, the request is right for any content.
_POSITIONS = {
    "prune_requests": "entry_no",
    "shape_requests": "template_row",
    "entry_requests": "solution_position",
    "parameter_requests": "solution_position",
    "retire_requests": "solution_position",
    "cell_requests": "row_no",
}


def pin_requests(database: Database, file_ids: str) -> None:
    """Call this before files are replaced or removed. `file_ids` is a list in SQL."""
    logic_changes = f"SELECT collection FROM raw_files WHERE kind = 'logic' AND file_id IN {file_ids}"
    for table in _tables_with_positions(database):
        database.execute(f"""
            UPDATE {table} AS r SET path = v.pinned_path
            FROM _file_versions AS v
            WHERE r.{_POSITIONS[table]} IS NOT NULL
                AND r.collection = v.collection AND r.path IS NOT DISTINCT FROM v.path
                AND (v.file_id IN {file_ids} OR (v.path IS NULL AND v.collection IN ({logic_changes})))
        """)


def release_requests(database: Database) -> None:
    """Call this after files are stored. A request whose file has its old content again is valid again."""
    for table in _tables_with_positions(database):
        database.execute(f"""
            UPDATE {table} AS r SET path = v.path
            FROM _file_versions AS v WHERE r.collection = v.collection AND r.path = v.pinned_path
        """)


def _tables_with_positions(database: Database) -> list[str]:
    present = [(table, column) for table, column in _POSITIONS.items() if database.has(table)]
    sql = " UNION ALL ".join(f"SELECT '{table}' FROM {table} HAVING count({column}) > 0" for table, column in present)
    return [table for (table,) in database.execute(sql)] if present else []
