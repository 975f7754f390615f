"""Update a collection from a git revision, without a checkout."""

import json
import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from warehouse.base.errors import WarehouseError
from warehouse.base.paths import storable
from warehouse.db.database import Database
from warehouse.ingest import store
from warehouse.ingest.git import Repository
from warehouse.ingest.loading import ALL_KINDS, group_members, run_jobs
from warehouse.ingest.revisions import Revision
from warehouse.loaders import registry
from warehouse.loaders.job import Member, Outcome
from warehouse.storage.collection import assign, known_collections, save_collection
from warehouse.storage.sync import SyncReport, options_for
from warehouse.storage.typed_tables import update_tables


def find_revision(paths: Sequence[Path], rev: str) -> tuple[Revision, Path]:
    """The files, and the folder that their paths in the collection start from."""
    if len(paths) != 1:
        raise WarehouseError("--rev takes one path: a file or folder of the repository")
    repository = Repository.around(paths[0])
    scope = repository.relative(paths[0])
    revision = Revision.of(repository, repository.commit(rev), rev, scope)
    if not revision.blobs:
        raise WarehouseError(f"{paths[0]}: no such file or folder in {rev}; check the path")
    folder = repository.top / scope
    return revision, folder.parent if scope in revision.blobs else folder


def sync_revision(
    database: Database,
    paths: Sequence[Path],
    rev: str,
    *,
    name: str | None,
    move: bool,
    options: Mapping[str, Any],
    progress: bool,
) -> SyncReport:
    revision, folder = find_revision(paths, rev)
    # Always a named collection, so that a plain sync of the checkout does not replace it.
    name = re.sub(r"[/\\]", "-", f"{folder.name}@{rev}") if name is None else name
    [collection] = assign(known_collections(database), [folder], name, move)
    save_collection(database, collection)

    def inside(path: str) -> str:
        return storable((revision.repository.top / path).relative_to(collection.folder).as_posix())

    sql = "SELECT path, file_id, kind, status, sha256, stamp, options FROM raw_files WHERE collection = ?"
    known = {row["path"]: row for row in database.table(sql, [collection.name])}
    states = {inside(path): f"git:{blob}" for path, blob in revision.blobs.items()}
    scope = inside(revision.repository.relative(paths[0]))
    gone = [path for path in known.keys() - states.keys() if Path(path).is_relative_to(scope)]
    changed = {
        path
        for path, state in states.items()
        if path not in known
        or known[path]["stamp"] != state
        or options.items() - json.loads(known[path]["options"]).items()
    }
    sets = {registry.file_set(path) for path in (*changed, *gone)} - {None}
    changed |= {path for path in states if registry.file_set(path) in sets}

    report = SyncReport([collection.name], removed=len(gone))
    report.skipped = sum(known[path]["status"] == "skipped" for path in states.keys() - changed)
    report.unchanged = len(states) - len(changed) - report.skipped

    def save(database: Database, outcomes: Sequence[Outcome]) -> None:
        for member in (member for outcome in outcomes for member in outcome.job.members):
            member.state = states[member.path]
        store.save(database, outcomes)

    with tempfile.TemporaryDirectory(dir=database.scratch) as scratch:
        wanted = replace(
            revision, blobs={path: blob for path, blob in revision.blobs.items() if inside(path) in changed}
        )
        sources = {inside(path): source for path, source in wanted.sources(Path(scratch), options).items()}
        for source in sources.values():
            source.options = options_for(source.name, options, is_named=scope in sources)
        members = [Member(store.file_id(collection.name, path), path, source) for path, source in sources.items()]
        jobs = group_members(collection.name, members, ALL_KINDS)
        for job in jobs:
            before = [row for member in job.members if (row := known.get(member.path)) and row["sha256"]]
            job.loaded = {row["file_id"]: row["sha256"] for row in before}
            job.loaded_kind = before[0]["kind"] if before and "kind" not in options else None
        with database.transaction():
            store.remove_files(database, [known[path]["file_id"] for path in gone])
        for outcome in run_jobs(database, jobs, save, progress=progress):
            report.count(outcome)
    report.warnings += update_tables(database)
    return report
