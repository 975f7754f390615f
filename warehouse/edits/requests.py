"""The requests that wait in a warehouse: what they change in each file, and clearing them once that is done."""

from collections.abc import Collection, Iterator

from warehouse.base.errors import Diagnostic
from warehouse.db import catalog
from warehouse.db.database import Database
from warehouse.edits.pruning import miss_text, plan_removals
from warehouse.edits.shapes import first_errors, pending_extensions
from warehouse.exporters.plans import Plan, Plans


def _plan_pruning(database: Database, collection: str, plans: Plans) -> Iterator[Diagnostic]:
    for miss in database.table("FROM prune_misses WHERE collection = ? ORDER BY request_no", [collection]):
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


# For each request table, a function that adds its requests to the plans and yields notes for the user.
_PLANNERS = {"prune_requests": _plan_pruning, "shape_requests": _plan_shapes}


def pending_plans(database: Database, collection: str, notes: list[Diagnostic]) -> Plans:
    plans = Plans()
    tables = "SELECT DISTINCT request_table FROM _requests WHERE collection = ? ORDER BY request_table"
    for (table,) in database.execute(tables, [collection]):
        notes += _PLANNERS[table](database, collection, plans)
    return plans


def clear_requests(database: Database, collection: str, unfinished: Collection[str]) -> None:
    """Keep only the requests for the files that were not written.

    A request for all files is limited to those, so that it is not applied to a finished file a second time.
    """
    parameters = {"collection": collection, "paths": list(unfinished)}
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
    # A shape request for a file that is not there has not been done.
    missing = "SELECT DISTINCT path FROM shape_request_errors WHERE collection = ? AND subject = 'file'"
    waiting = {"shape_requests": [path for (path,) in database.execute(missing, [collection])]}
    for table in catalog.request_tables():
        database.execute(
            f"""
            DELETE FROM {table}
            WHERE collection = $collection AND (path IS NULL OR path NOT IN (SELECT unnest($paths::VARCHAR[])))
            """,
            parameters | {"paths": [*unfinished, *waiting.get(table, ())]},
        )
