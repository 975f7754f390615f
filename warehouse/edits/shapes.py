"""What the waiting shape requests add to each operator file. The views of `sql/views/shapes/` decide."""

from dataclasses import dataclass, field
from typing import Any

from warehouse.db.database import Database
from warehouse.exporters.profiles import NewRows, Variant


@dataclass
class Extension:
    offered: int
    new_rows: NewRows = field(default_factory=NewRows)
    inherited: list[str] = field(default_factory=list)
    """The case columns whose value some offered row takes from the template."""

    @property
    def warnings(self) -> list[str]:
        remarks = []
        if self.new_rows.new_headings:
            remarks.append(f"new columns, empty in the old rows: {', '.join(self.new_rows.new_headings)}")
        if names := ", ".join(self.inherited):
            remarks.append(f"new rows inherit case columns from the template row: {names}; give any that differ")
        return remarks if self.new_rows.rows else []


def first_problems(database: Database, collection: str) -> list[tuple[Any, ...]]:
    """The path, request_no, subject and message of the first faulty request for each file."""
    sql = """
        SELECT DISTINCT ON (path) path, request_no, subject, message
        FROM shape_request_problems WHERE collection = ? ORDER BY path, request_no, message
    """
    return database.execute(sql, [collection])


def pending_extensions(database: Database, collection: str) -> dict[str, Extension]:
    """By path."""
    offered = "SELECT path, count(*) FROM shape_requests WHERE collection = ? GROUP BY path ORDER BY path"
    extensions = {path: Extension(count) for path, count in database.execute(offered, [collection])}
    sql = """
        SELECT variant_no, input_shapes, output_shapes FROM _shape_rows JOIN raw_files USING (file_id)
        WHERE collection = ? ORDER BY shape_order, request_no, variant_no, output_shapes
    """
    rows = database.execute(sql, [collection])
    sql = """
        SELECT path, variant_no, new_headings, inherited, cells, input_column - 1, output_column - 1, inner_quotes
        FROM _shape_variants JOIN raw_files USING (file_id) WHERE collection = ? ORDER BY variant_no
    """
    owners: dict[int, NewRows] = {}
    for path, variant_no, new_headings, inherited, *variant in database.execute(sql, [collection]):
        extension = extensions[path]
        extension.inherited += [heading for heading in inherited if heading not in extension.inherited]
        extension.new_rows.new_headings = new_headings or ()
        extension.new_rows.variants[variant_no] = Variant(*variant)
        owners[variant_no] = extension.new_rows
    for row in rows:
        owners[row[0]].rows.append(row)
    return extensions
