"""Offer operator files the cases of a trace that they lack. The macro `profile_merge` decides which those are."""

from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.db.database import Database
from warehouse.ingest.operator_files import unpooled_traces
from warehouse.ingest.reading import read_files
from warehouse.loaders.profiles.profile import WITHOUT_COUNTERS

_REQUESTS = """
    INSERT INTO shape_requests (request_no, collection, path, input_shapes, output_shapes, extra, by_case)
    SELECT
        c.line, $1, o.path, coalesce(nullif(c.input_shapes, ''), '()'), c.output_shapes,
        json_object(
            'OP State', c.op_state, 'Accelerator Core', c.core,
            'Input Data Types', c.input_dtypes, 'Input Formats', c.input_formats,
            'Output Data Types', c.output_dtypes, 'Output Formats', c.output_formats
        ),
        true
    FROM outcomes AS o JOIN _trace_cases AS c ON c.path = o.new_path AND c.line = o.new_line
    WHERE o.outcome = 'added' AND o.path IS NOT NULL
"""
# A file that lacks OP State or Accelerator Core does not need them.
_WITHOUT_COLUMN = """
    UPDATE shape_requests SET extra = json_merge_patch(extra, json_object($1, NULL)) WHERE path NOT IN (
        SELECT path FROM _sheet_columns JOIN raw_files USING (file_id) WHERE column_key = _column_key($1)
    )
"""
_OFFERED = """
    SELECT f.path, count(c.case_no) FROM _operator_files AS f LEFT JOIN _trace_cases AS c USING (operator)
    GROUP BY f.path ORDER BY f.path
"""


def request_traced(
    database: Database, collection: str, trace: Path, *, whole_folder: bool, progress: bool
) -> tuple[dict[str, int], list[Diagnostic]]:
    """Insert the requests. Returns how many cases the trace has for each file, and the warnings."""
    read = read_files(
        database, "trace", [trace], kinds=("trace",), what="trace", options=WITHOUT_COUNTERS, progress=progress
    )
    database.compute_once("_trace_form_cases", "_trace_cases")
    offered = {path: cases for path, cases in database.execute(_OFFERED) if cases}
    if not offered:
        operators = ", ".join(name for (name,) in database.execute("SELECT operator FROM _operator_files LIMIT 3"))
        advice = "use `warehouse merge` to create files" if whole_folder else "check the file, or give --operator"
        raise WarehouseError(f"{trace}: has no launch with shapes of {operators}; {advice}")
    database.execute("CREATE TEMP TABLE outcomes AS FROM profile_merge(?, 'trace', false, false)", [collection])
    database.execute(_REQUESTS, [collection])
    for heading in ("OP State", "Accelerator Core"):
        database.execute(_WITHOUT_COLUMN, [heading])
    warnings = read.warnings + unpooled_traces(database, "trace", lambda path: read.sources[path].label)
    lacking = database.value("SELECT count(DISTINCT operator) FROM outcomes WHERE path IS NULL")
    if whole_folder and lacking:
        note = f"operators without a file are left out: {lacking:,}; `warehouse merge` creates their files"
        warnings.append(Diagnostic.warning(str(trace), None, note))
    return offered, warnings
