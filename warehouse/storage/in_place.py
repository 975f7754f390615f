"""Keep the warehouse in step with the files that `export --in-place` writes, even if it is interrupted.

Each file is noted in `raw_exports` before it is written. The next writer of the warehouse can then tell which
requests are done. If a `first_only` request were applied again to the new file, it would remove a second entry.
"""

import os
from collections.abc import Collection as Paths
from pathlib import Path

from warehouse.base.errors import Diagnostic
from warehouse.db.database import Database
from warehouse.edits.requests import clear_requests
from warehouse.ingest import store
from warehouse.ingest.loading import run_jobs
from warehouse.loaders.kept_bytes import sha256_of
from warehouse.storage.collection import Collection, known_collections
from warehouse.storage.typed_tables import update_tables


def sha256_on_disk(path: Path | None) -> str | None:
    try:
        return sha256_of(path) if path else None
    except OSError:
        return None


def finish_export(database: Database, collection: Collection, unfinished: Paths[str]) -> list[Diagnostic]:
    """Clear the requests of the finished files, and load the written ones again. Returns the errors of loading."""
    with database.transaction():
        clear_requests(database, collection.name, unfinished)
        database.execute("UPDATE raw_exports SET requests_cleared = true WHERE collection = ?", [collection.name])
    return _load_written(database, collection)


def recover(database: Database) -> list[Diagnostic]:
    """Finish the exports that were interrupted, and return notes about them."""
    notes = []
    for (name,) in database.execute("SELECT DISTINCT collection FROM raw_exports ORDER BY collection"):
        collection = known_collections(database)[name]
        noted = "SELECT path, sha256 FROM raw_exports WHERE collection = ? AND NOT requests_cleared"
        finished = {
            path
            for path, sha256 in database.execute(noted, [name])
            if sha256_on_disk(collection.folder / path) == sha256
        }
        if finished:
            paths = database.execute("SELECT path FROM raw_files WHERE collection = ?", [name])
            message = f"an export was interrupted after {len(finished):,} files; the others keep their requests"
            notes.append(Diagnostic.warning(name, None, message))
            notes += finish_export(database, collection, {path for (path,) in paths} - finished)
        else:
            notes += _load_written(database, collection)
    return notes


def _load_written(database: Database, collection: Collection) -> list[Diagnostic]:
    noted = "SELECT path FROM raw_exports WHERE collection = ? AND requests_cleared"
    written = {os.path.realpath(collection.folder / path) for (path,) in database.execute(noted, [collection.name])}
    members = store.stored_members(database, collection.name, collection.folder) if written else []
    # Links to a written file have changed with it.
    jobs = store.jobs_again(collection.name, (m for m in members if os.path.realpath(m.source.location) in written))
    outcomes = run_jobs(database, jobs, store.save)
    update_tables(database)
    database.execute("DELETE FROM raw_exports WHERE collection = ?", [collection.name])
    return [outcome.diagnostics[0] for outcome in outcomes if outcome.status == "failed"]
