"""Turn the cells that a merge of operator files writes into plans and new files. The macro `_merged_cells` decides."""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from warehouse.db.database import Database
from warehouse.exporters.csv_edits import CsvPlan, RowTemplate
from warehouse.exporters.plans import Plans
from warehouse.exporters.tables import csv_text
from warehouse.loaders.core.delimited import column_key

_STYLES = """
    WITH looks AS (
        SELECT
            file_id,
            bool_or(contains(cell, '"')) FILTER (column_key = 'inputshapes') AS inner_quotes,
            bool_or(regexp_full_match(cell, '[\\d.]*,\\d+') AND number = TRY_CAST(replace(cell, ',', '.') AS DOUBLE))
                FILTER (role = 'measurement') AS has_comma
        FROM (
            SELECT file_id, column_key, role, cells[column_no] AS cell,
                _cell_number(cell, thousands_marks[column_no]) AS number
            FROM raw_sheet_rows JOIN _sheet_columns USING (file_id) JOIN raw_sheets USING (file_id)
            WHERE operator IS NOT NULL
                AND (column_key = 'inputshapes' OR regexp_matches(column_key, 'duration|latency|^time'))
        )
        GROUP BY file_id
    )
    SELECT path, list(role ORDER BY column_no), coalesce(min(inner_quotes), true), coalesce(min(has_comma), false)
    FROM raw_files JOIN _sheet_columns USING (file_id) LEFT JOIN looks USING (file_id)
    WHERE collection = ? GROUP BY path
"""
_DIMENSIONS = re.compile(r"[-\d,;]+")
_PLAIN_NUMBER = re.compile(r"-?\d+(\.\d+)?")


class _Cell(NamedTuple):
    heading: str
    column_no: int | None
    role: str
    text: str | None
    number: float | None


class _Style(NamedTuple):
    roles: list[str]
    inner_quotes: bool = True
    decimal_comma: bool = False

    def written(self, cell: _Cell) -> str:
        text = cell.text or ""
        if cell.number is None:
            is_shape = column_key(cell.heading) in ("inputshapes", "outputshapes")
            text = text.strip('"') if is_shape and not self.inner_quotes else text
            # Case columns are copied as they are, because a second run must find them equal.
            if cell.role == "base" and text and not _DIMENSIONS.fullmatch(text):
                [[text]] = csv.reader([csv_text([[text]], raw=False)])
            return text
        if self.decimal_comma or not _PLAIN_NUMBER.fullmatch(text) or float(text) != cell.number:
            # Six decimals, as msmodeling writes them; a column in seconds needs more.
            text = f"{cell.number:.6f}" if not 0 < abs(cell.number) < 1e-3 else f"{cell.number:.12f}"
        return text.replace(".", ",") if self.decimal_comma else text


@dataclass
class MeasurementEdits:
    plans: dict[str, CsvPlan] = field(default_factory=dict)
    """By path."""
    new_files: dict[str, bytes] = field(default_factory=dict)
    """By operator."""

    def all_plans(self) -> Plans:
        return Plans(self.plans)


def measurement_edits(database: Database, outcomes: str, base: str, new: str) -> MeasurementEdits:
    """`outcomes` is a table with rows of `profile_merge` for the collections `base` and `new`."""
    styles = {path: _Style(*style) for path, *style in database.execute(_STYLES, [base])}
    sql = f"""
        SELECT path, line, operator, new_path, new_line, heading, column_no, role, cell, number
        FROM _merged_cells('{outcomes}', ?, ?) ORDER BY path, operator, new_path, new_line, place, heading
    """
    edits, new_rows = MeasurementEdits(), defaultdict[str, list[dict[str, str]]](list)
    for (path, line, operator, *_), rows in groupby(database.execute(sql, [base, new]), key=lambda row: row[:5]):
        cells = [_Cell(*row[5:]) for row in rows]
        if path is None:
            new_rows[operator].append({cell.heading: _Style([]).written(cell) for cell in cells})
        else:
            _add_to_plan(edits.plans.setdefault(path, CsvPlan(kind="profile")), styles[path], line, cells)
    for operator, table in new_rows.items():
        headings = list(dict.fromkeys(heading for row in table for heading in row))
        lines = [headings, *([row.get(heading, "") for heading in headings] for row in table)]
        edits.new_files[operator] = csv_text(lines, raw=True).encode(errors="backslashreplace")
    return edits


def _add_to_plan(plan: CsvPlan, style: _Style, line: int | None, cells: list[_Cell]) -> None:
    texts = {}
    for cell in cells:
        if cell.column_no is not None:
            column = cell.column_no - 1
        else:
            known = (at for at, heading in plan.new_columns.items() if column_key(heading) == column_key(cell.heading))
            column = next(known, len(style.roles) + len(plan.new_columns))
            plan.new_columns.setdefault(column, cell.heading)
        texts[column] = style.written(cell)
    if line is not None:
        plan.cells |= {(line, column): text for column, text in texts.items()}
        return
    # A row that waits for its measurement has zeros, like one that `extend` adds.
    unknown = "" if any(cell.number is not None for cell in cells) else "0"
    row = dict(enumerate(unknown if role == "measurement" else "" for role in style.roles)) | texts
    plan.new_rows.append((RowTemplate([row.get(column, "") for column in range(max(row) + 1)]), ()))
