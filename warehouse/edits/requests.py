"""The requests that wait in a warehouse: what they change in each file, and clearing them once that is done."""

from collections.abc import Callable, Collection, Iterator, Mapping

from warehouse.base.errors import Diagnostic
from warehouse.db import catalog
from warehouse.db.database import Database
from warehouse.edits.logic_requests import entry_plans, parameter_plans, retire_plans
from warehouse.edits.pruning import miss_text, plan_removals
from warehouse.edits.shapes import first_errors, pending_extensions
from warehouse.exporters.csv_edits import CsvPlan
from warehouse.exporters.plans import Plan, Plans


def _plan_pruning(database: Database, collection: str, plans: Plans) -> Iterator[Diagnostic]:
    misses = "FROM prune_misses WHERE collection = ? AND path IS NOT DISTINCT FROM _unpinned(path) ORDER BY request_no"
    for miss in database.table(misses, [collection]):
        yield Diagnostic.warning(collection, None, f"prune request {miss['request_no']}: {miss_text(miss)}")
    removed = "SELECT path, entry_no FROM logic_sizes_pruned WHERE collection = ?"
    plan_removals(plans, database.table(removed, [collection]))


def _plan_shapes(database: Database, collection: str, plans: Plans) -> Iterator[Diagnostic]:
    extensions = pending_extensions(database, collection)
    for path, request_no, subject, message in first_errors(database, collection):
        if subject == "file":
            yield Diagnostic.warning(f"{collection}/{path}", None, f"shape request {request_no}: {message}")
        else:
            plans.add(path, Plan(refusals=[f"shape request {request_no}: {message}"]))
        extensions.pop(path, None)
    for path, extension in extensions.items():
        if extension.added:
            plans.add(path, extension.plan)
        if repeats := extension.offered - extension.added:
            yield Diagnostic.warning(f"{collection}/{path}", None, f"shape requests that repeat a row: {repeats}")
        yield from (Diagnostic.warning(f"{collection}/{path}", None, message) for message in extension.warnings)


def _cell_plans(database: Database, collection: str) -> Mapping[str, CsvPlan]:
    plans: dict[str, CsvPlan] = {}
    sql = "SELECT path, kind, row_no, column_name, value FROM _cell_edits WHERE collection = ?"
    for path, kind, row_no, heading, value in database.execute(sql, [collection]):
        plans.setdefault(path, CsvPlan(kind=kind)).named_cells[row_no, heading] = value
    return plans


def _refuse(database: Database, collection: str, plans: Plans, faults: str) -> Iterator[Diagnostic]:
    """Stop the files that have an error in a view of faults. What cannot stop a file becomes a note."""
    sql = f"""
        SELECT DISTINCT path, request_table, request, severity, message, f.status IS NOT DISTINCT FROM 'loaded'
        FROM {faults} LEFT JOIN raw_files AS f USING (collection, path) WHERE collection = ? ORDER BY ALL
    """
    for path, table, request, severity, message, is_loaded in database.execute(sql, [collection]):
        text = f"{table.removesuffix('_requests')} request for {request}: {message}"
        if is_loaded and severity == "error":
            plans.add(path, Plan(refusals=[text]))
        else:
            yield Diagnostic(f"{collection}/{path}" if path else collection, None, severity, text)


Planner = Callable[[Database, str, Plans], Iterator[Diagnostic]]


def _checked(faults: str, make: Callable[[Database, str], Mapping[str, Plan]]) -> Planner:
    def plan(database: Database, collection: str, plans: Plans) -> Iterator[Diagnostic]:
        yield from _refuse(database, collection, plans, faults)
        for path, new in make(database, collection).items():
            plans.add(path, new)

    return plan


# For each request table, a function that adds its requests to the plans and yields notes for the user.
_PLANNERS: dict[str, Planner] = {
    "prune_requests": _plan_pruning,
    "shape_requests": _plan_shapes,
    "entry_requests": _checked("_entry_request_faults", entry_plans),
    "parameter_requests": _checked("_parameter_request_faults", parameter_plans),
    "retire_requests": _checked("_retire_request_faults", retire_plans),
    "cell_requests": _checked("_cell_request_faults", _cell_plans),
}


def pending_plans(database: Database, collection: str, notes: list[Diagnostic]) -> Plans:
    plans = Plans()
    sql = "SELECT DISTINCT request_table FROM _requests WHERE collection = ? ORDER BY request_table"
    if tables := database.execute(sql, [collection]):
        notes += _refuse(database, collection, plans, "_request_file_faults")
    for (table,) in tables:
        notes += _PLANNERS[table](database, collection, plans)
    return plans


# A parameter request for all files that found no solution is an error, so it keeps waiting.
_FOUND_A_SOLUTION = """EXISTS (
    FROM _parameter_edits AS e
    WHERE e.collection = r.collection AND e.given_path IS NULL
        AND e.solution_position IS NOT DISTINCT FROM r.solution_position
)"""


def clear_requests(database: Database, collection: str, unfinished: Collection[str]) -> None:
    """Keep only the requests for the files that were not written.

    A request for all files is limited to those, so that it is not applied to a finished file a second time.
    """
    parameters = {"collection": collection, "paths": list(unfinished)}
    # A request whose file is missing or has changed has not been done. A prune request for a missing file is a miss.
    undone = """
        SELECT request_table, path FROM _request_file_faults WHERE collection = $1
        UNION SELECT 'shape_requests', path FROM shape_request_errors WHERE collection = $1 AND subject = 'file'
    """
    waiting = database.execute(undone, [collection])
    database.execute(
        """
        INSERT INTO parameter_requests BY NAME
        SELECT r.* REPLACE (f.path AS path)
        FROM parameter_requests AS r
        JOIN raw_files AS f ON f.collection = r.collection
        LEFT JOIN raw_logic_libraries AS l ON l.file_id = f.file_id
        WHERE r.collection = $collection AND r.path IS NULL AND f.path IN (SELECT unnest($paths::VARCHAR[]))
            AND coalesce(f.kind, 'logic') = 'logic' AND f.status <> 'skipped'
            AND _no_such_solution(r.solution_position, l.solution_count) IS NULL
        """,
        parameters,
    )
    database.execute(
        """
        INSERT INTO prune_requests BY NAME
        SELECT r.* EXCLUDE (request_key) REPLACE (hit.path AS path)
        FROM _prune_requests AS r
        JOIN (
            SELECT request_key, path FROM _prune_matches
            UNION
            -- What a request matches in a file that failed shows only once that is fixed.
            SELECT request_key, f.path FROM _prune_requests, raw_files AS f
            WHERE f.collection = $collection AND f.status = 'failed' AND coalesce(f.kind, 'logic') = 'logic'
        ) AS hit ON hit.request_key = r.request_key
        WHERE r.collection = $collection AND r.path IS NULL AND hit.path IN (SELECT unnest($paths::VARCHAR[]))
        """,
        parameters,
    )
    for table in catalog.request_tables():
        for_all = _FOUND_A_SOLUTION if table == "parameter_requests" else "true"
        database.execute(
            f"""
            DELETE FROM {table} AS r
            WHERE collection = $collection AND CASE
                WHEN path IS NULL THEN {for_all}
                ELSE path = _unpinned(path) AND path NOT IN (SELECT unnest($paths::VARCHAR[]))
            END
            """,
            parameters | {"paths": [*unfinished, *(path for owner, path in waiting if owner == table and path)]},
        )
