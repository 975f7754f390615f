"""The requests that wait in a warehouse: what they change in each file, and clearing them once that is done."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NoReturn

from warehouse.db import catalog
from warehouse.db.database import Database
from warehouse.edits.pruning import logic_changes, miss_text
from warehouse.edits.shapes import first_problems, pending_extensions
from warehouse.edits.writer import Editor
from warehouse.loaders.core.source import Source


def _prune_editors(database: Database, collection: str, notes: list[str]) -> dict[str, Editor]:
    misses = database.table("FROM prune_misses WHERE collection = ? ORDER BY request_no", [collection])
    notes += [f"{collection}: prune request {miss['request_no']}: {miss_text(miss)}" for miss in misses]
    removed = database.table("SELECT path, entry_no FROM logic_sizes_pruned WHERE collection = ?", [collection])
    return dict(logic_changes(removed))


def _shape_editors(database: Database, collection: str, notes: list[str]) -> dict[str, Editor]:
    extensions = pending_extensions(database, collection)
    editors: dict[str, Editor] = {path: item.new_rows for path, item in extensions.items() if item.new_rows.rows}
    for path, request_no, subject, message in first_problems(database, collection):
        if subject == "file":
            notes.append(f"{collection}/{path}: shape request {request_no}: {message}")
        else:
            editors[path] = partial(_refuse, f"shape request {request_no}: {message}")
        extensions.pop(path, None)
    for path, extension in extensions.items():
        if repeats := extension.offered - len(extension.new_rows.rows):
            notes.append(f"{collection}/{path}: shape requests that repeat a row: {repeats}")
        notes += (f"{collection}/{path}: {warning}" for warning in extension.warnings)
    return editors


def _refuse(reason: str, source: Source) -> NoReturn:
    raise source.error(None, reason)


# For each request table: the editor of each file that it changes, by path. Remarks go to the list.
_EDITORS: dict[str, Callable[[Database, str, list[str]], dict[str, Editor]]] = {
    "prune_requests": _prune_editors,
    "shape_requests": _shape_editors,
}


def pending_editors(database: Database, collection: str, notes: list[str]) -> dict[str, Editor]:
    editors: dict[str, Editor] = {}
    for (table,) in database.execute("SELECT DISTINCT request_table FROM _requests WHERE collection = ?", [collection]):
        editors |= _EDITORS[table](database, collection, notes)
    return editors


def clear_requests(database: Database, collection: str, unfinished: Collection[str]) -> None:
    """Keep only what concerns the files that were not written.

    A request for every file is narrowed to those, so that it cannot hit a finished file a second time.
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
            -- What a request matches in a file that failed shows only once that is mended.
            SELECT request_key, f.path FROM _prune_requests, raw_files AS f
            WHERE f.collection = $collection AND f.status = 'failed' AND coalesce(f.kind, 'logic') = 'logic'
        ) AS hit ON hit.request_key = r.request_key
        WHERE r.collection = $collection AND r.path IS NULL AND hit.path IN (SELECT unnest($paths::VARCHAR[]))
        """,
        parameters,
    )
    # A shape request for a file that is not there has not been done.
    astray = "SELECT DISTINCT path FROM shape_request_problems WHERE collection = ? AND subject = 'file'"
    waiting = {"shape_requests": [path for (path,) in database.execute(astray, [collection])]}
    for table in catalog.request_tables():
        database.execute(
            f"""
            DELETE FROM {table}
            WHERE collection = $collection AND (path IS NULL OR path NOT IN (SELECT unnest($paths::VARCHAR[])))
            """,
            parameters | {"paths": [*unfinished, *waiting.get(table, ())]},
        )
