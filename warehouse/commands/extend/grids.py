"""Evaluate a grid's patterns in DuckDB, and offer their points to operator files as shape requests."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.commands.extend.grid_files import Grid, Pattern
from warehouse.db.database import Database, DataError
from warehouse.ingest.reading import Reading

_TOO_LARGE = "gives a number of more than 18 digits; use smaller values"
_FILES = """
    SELECT f.collection, f.path, s.operator, t.input_dtypes, t.output_dtypes,
        f.file_id IN (SELECT file_id FROM raw_profile_rows) AS has_rows
    FROM raw_sheets AS s
    JOIN raw_files AS f USING (file_id)
    LEFT JOIN raw_profile_rows AS t ON t.file_id = s.file_id AND t.row_no = ?
    WHERE s.operator IS NOT NULL
    ORDER BY f.path
"""


@dataclass
class GridOffer:
    grid: Grid
    max_rows: int
    """For each file; 0 for no limit."""
    max_gib: float
    """For the tensors of one row; 0 for no limit."""

    def request(self, database: Database, profiles: Reading, template: int, *, whole_folder: bool) -> list[Diagnostic]:
        """Insert the requests, and return the warnings about what was left out."""
        warnings = []
        files = database.table(_FILES, [template])
        for file in files:
            label = profiles.sources[file["path"]].label
            pattern = self.grid.assignments.get(file["operator"], None if whole_folder else self.grid.default)
            if pattern is None and not (whole_folder and self.grid.assignments):
                raise WarehouseError(f"{self.grid.label}: no pattern for {file['operator']}; add it to `assignments`")
            if pattern and whole_folder and not file["has_rows"]:
                warnings.append(Diagnostic.warning(label, None, "not extended: it has no row to serve as the template"))
            elif pattern:
                warnings += (Diagnostic.warning(label, None, text) for text in self._offer(database, pattern, file))
        missing = sorted(self.grid.assignments.keys() - {file["operator"] for file in files})
        if whole_folder and missing:
            warnings.append(Diagnostic.warning(self.grid.label, None, f"no file for {', '.join(missing)}"))
        return warnings

    def _offer(self, database: Database, pattern: Pattern, file: dict[str, str]) -> Iterator[str]:
        try:
            valid = self._choose(database, pattern, file)
        except DataError as error:
            raise WarehouseError(f"{pattern.place} {_TOO_LARGE}") from error
        chosen = database.value("SELECT count(*) FROM grid_points")
        offered = database.value(
            """
            INSERT INTO shape_requests (request_no, collection, path, input_shapes, output_shapes, extra)
            SELECT point + 1 + (SELECT coalesce(max(request_no), 0) FROM shape_requests), ?, ?, inputs, outputs, ?
            FROM grid_points WHERE bytes <= ?
            """,
            [file["collection"], file["path"], json.dumps(pattern.cells), self.max_gib * 2**30 or math.inf],
        )
        if not valid:
            yield "no point of its grid meets the constraints"
        if chosen < valid:
            yield f"sampled {chosen:,} of the grid's {valid:,} points; --max-rows 0 takes them all"
        if offered < chosen:
            yield f"points left out for tensors above {self.max_gib:g} GiB: {chosen - offered:,}; see --max-gib"

    def _choose(self, database: Database, pattern: Pattern, file: dict[str, str]) -> int:
        """Fill `grid_points` with the sample, and return how many points meet the constraints."""
        points = _points(pattern)
        condition = " AND ".join(["true", *pattern.constraints])
        dimensions = [dimension for slot in pattern.inputs + pattern.outputs for dimension in slot]
        undefined = " OR ".join(["false", *(f"{dimension} IS NULL" for dimension in dimensions)])
        largest = f"greatest({', '.join(['0', *(f'abs({dimension})' for dimension in dimensions)])})"
        valid, faulty, peak = database.execute(
            f"""
            SELECT count(*) FILTER (met), count(*) FILTER (CASE WHEN met THEN {undefined} ELSE met IS NULL END),
                max(CASE WHEN met THEN {largest} ELSE 0 END)
            FROM (SELECT *, {condition} AS met FROM {points})
            """
        )[0]
        if faulty:
            raise WarehouseError(f"{pattern.place} divides by zero; rule those points out with a constraint")
        if (peak or 0) >= 10**18:
            raise WarehouseError(f"{pattern.place} {_TOO_LARGE}")
        # md5 is the same in every release of DuckDB, which `hash` and SAMPLE are not.
        sample = f"ORDER BY md5_number(point::VARCHAR) LIMIT {self.max_rows:d}" if 0 < self.max_rows < valid else ""
        types = [
            pattern.cells.get("Input Data Types", file["input_dtypes"]),
            pattern.cells.get("Output Data Types", file["output_dtypes"]),
        ]
        database.execute(
            f"""
            CREATE OR REPLACE TEMP TABLE grid_points AS
            SELECT point, {_text(pattern.inputs)} AS inputs, {_text(pattern.outputs)} AS outputs,
                {_bytes(pattern.inputs, "input_types")} + {_bytes(pattern.outputs, "output_types")} AS bytes
            FROM (FROM {points} WHERE {condition} {sample}),
                (SELECT ?::VARCHAR AS input_types, ?::VARCHAR AS output_types)
            """,
            types,
        )
        return int(valid)


def _points(pattern: Pattern) -> str:
    """The Cartesian product, numbered so that the last iterator varies fastest."""
    columns, stride = ["point"], 1
    for number, values in reversed(list(enumerate(pattern.iterators))):
        length = max(len(values), 1)
        columns.append(f"('{values}'::BIGINT[])[point // {stride} % {length} + 1] AS v{number}")
        stride *= length
    return f"(SELECT {', '.join(columns)} FROM range({pattern.points}) AS numbers (point))"


def _text(slots: list[list[str]]) -> str:
    shapes = (f"concat_ws(',', {', '.join(slot)})" if slot else "''" for slot in slots)
    return " || ';' || ".join(shapes) or "''"


def _bytes(slots: list[list[str]], types: str) -> str:
    sizes = (
        " * ".join([f"_dtype_bytes(split_part({types}, ';', {number}))::DOUBLE", *slot])
        for number, slot in enumerate(slots, 1)
        if slot
    )
    return " + ".join(sizes) or "0"
