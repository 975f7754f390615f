"""What the waiting shape requests add to each operator file. The views of `sql/views/shapes/` decide."""

from dataclasses import dataclass, field
from typing import Any

from warehouse.db.database import Database
from warehouse.exporters.csv_edits import CsvPlan, RowTemplate


@dataclass
class Extension:
    offered: int
    plan: CsvPlan = field(default_factory=lambda: CsvPlan(kind="profile"))
    inherited: list[str] = field(default_factory=list)
    """The case columns whose value some offered row takes from the template."""

    @property
    def added(self) -> int:
        return len(self.plan.new_rows)

    @property
    def warnings(self) -> list[str]:
        remarks = []
        if self.plan.new_columns:
            remarks.append(f"new columns, empty in the old rows: {', '.join(self.plan.new_columns.values())}")
        if names := ", ".join(self.inherited):
            remarks.append(f"new rows inherit case columns from the template row: {names}; give any that differ")
        return remarks if self.added else []


def first_errors(database: Database, collection: str) -> list[tuple[Any, ...]]:
    """The path, request_no, subject and message of the first wrong request for each file."""
    sql = """
        SELECT DISTINCT ON (path) path, request_no, subject, message
        FROM shape_request_errors WHERE collection = ? AND path = _unpinned(path) ORDER BY path, request_no, message
    """
    return database.execute(sql, [collection])


def pending_extensions(database: Database, collection: str) -> dict[str, Extension]:
    """By path."""
    offered = """
        SELECT path, count(*) FROM shape_requests
        WHERE collection = ? AND path = _unpinned(path) GROUP BY path ORDER BY path
    """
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
    variants = {}
    for path, number, headings, inherited, cells, *columns, inner_quotes in database.execute(sql, [collection]):
        extension = extensions[path]
        extension.inherited += [heading for heading in inherited if heading not in extension.inherited]
        extension.plan.new_columns.update(enumerate(headings or (), len(cells) - len(headings or ())))
        variants[number] = extension.plan.new_rows, RowTemplate(cells, columns), inner_quotes
    for number, inputs, outputs in rows:
        new_rows, template, inner_quotes = variants[number]
        if inner_quotes:  # The profiler puts quote characters inside the cell.
            inputs, outputs = inputs and f'"{inputs}"', outputs and f'"{outputs}"'
        new_rows.append((template, (inputs, outputs)))
    return extensions
