"""Keep the record of each file with its rows."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from warehouse.db import catalog
from warehouse.db.database import Database
from warehouse.ingest.inserting import insert_rows
from warehouse.ingest.loading import ALL_KINDS, group_members
from warehouse.ingest.pins import pin_requests, release_requests
from warehouse.loaders.core.source import Source
from warehouse.loaders.job import Job, Member, Outcome


def file_id(collection: str, path: str) -> int:
    return int.from_bytes(hashlib.sha256(f"{collection}\0{path}".encode()).digest()[:8]) >> 1


def save(database: Database, outcomes: Sequence[Outcome]) -> None:
    """Replace what is known of each file. One that failed keeps its earlier rows and bytes."""
    replaced = [outcome for outcome in outcomes if outcome.status in ("loaded", "skipped")]
    remove_files(database, [known for outcome in replaced for known in outcome.job.loaded])
    insert_rows(database, replaced)

    read = [outcome for outcome in outcomes if outcome.status != "unchanged"]
    stale = _mark_failed(database, read)
    fresh = [(outcome, member) for outcome in read for member in outcome.job.members if member.file_id not in stale]
    _delete(database, ("raw_files", "raw_problems"), [member.file_id for _, member in fresh])
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    database.append("raw_files", [_file_row(outcome, member, now) for outcome, member in fresh])
    _insert_diagnostics(database, read)
    release_requests(database)

    unchanged = [member for outcome in outcomes if outcome.status == "unchanged" for member in outcome.job.members]
    if states := {member.file_id: member.state for member in unchanged if member.state}:
        new = "SELECT unnest(?) AS id, unnest(?) AS state"
        database.execute(
            f"UPDATE raw_files SET stamp = state FROM ({new}) WHERE id = file_id", [[*states], [*states.values()]]
        )


def save_reread(database: Database, outcomes: Sequence[Outcome]) -> None:
    """Add the rows of files that were read from their stored bytes, and leave those as they are."""
    loaded = [outcome for outcome in outcomes if outcome.status == "loaded"]
    insert_rows(database, loaded)
    for kind in {outcome.kind for outcome in loaded}:
        ids = _id_list(member.file_id for outcome in loaded if outcome.kind == kind for member in outcome.job.members)
        database.execute(f"UPDATE raw_files SET kind = ? WHERE file_id IN {ids}", [kind])
    _mark_failed(database, outcomes)
    _insert_diagnostics(database, outcomes)


def remove_files(database: Database, file_ids: Sequence[int]) -> None:
    if file_ids:
        pin_requests(database, _id_list(file_ids))
    _delete(database, catalog.file_tables(), file_ids)


def stored_members(database: Database, collection: str, folder: Path) -> list[Member]:
    sql = "SELECT file_id, path, bytes, options FROM raw_files WHERE collection = ? AND sha256 IS NOT NULL ORDER BY 2"
    return [
        Member(number, path, Source(folder / path, str(folder / path), str(folder / path), json.loads(options)), size)
        for number, path, size, options in database.execute(sql, [collection])
    ]


def jobs_again(collection: str, members: Iterable[Member]) -> list[Job]:
    """Jobs that parse files of the warehouse again, even if they have not changed."""
    jobs = group_members(collection, members, ALL_KINDS)
    for job in jobs:
        job.loaded = {member.file_id: "" for member in job.members}
    return jobs


def _id_list(file_ids: Iterable[int]) -> str:
    return f"({', '.join(f'{file_id:d}' for file_id in file_ids)})"


def _delete(database: Database, tables: Iterable[str], file_ids: Sequence[int]) -> None:
    for table in tables if file_ids else ():
        if database.has(table):
            database.execute(f"DELETE FROM {table} WHERE file_id IN {_id_list(file_ids)}")


def _mark_failed(database: Database, outcomes: Iterable[Outcome]) -> set[int]:
    """Mark the files that keep their earlier rows because they no longer load, and return their ids."""
    if file_ids := {known for outcome in outcomes if outcome.status == "failed" for known in outcome.job.loaded}:
        ids = _id_list(file_ids)
        database.execute(f"UPDATE raw_files SET status = 'failed', stamp = NULL WHERE file_id IN {ids}")
        database.execute(f"DELETE FROM raw_problems WHERE severity = 'error' AND file_id IN {ids}")
    return file_ids


def _file_row(outcome: Outcome, member: Member, now: datetime) -> tuple[Any, ...]:
    failed = outcome.status == "failed"
    sha256 = member.sha256 if outcome.status == "loaded" else None
    options = json.dumps(dict(member.source.options), sort_keys=True)
    identity = (member.file_id, outcome.job.collection, member.path, outcome.kind)
    return (*identity, outcome.status, member.size, sha256, None if failed else member.state, options, now)


def _insert_diagnostics(database: Database, outcomes: Iterable[Outcome]) -> None:
    rows: list[tuple[Any, ...]] = []
    for outcome in outcomes:
        ids = {member.source.label: member.file_id for member in outcome.job.members}
        rows += [(ids.get(path, outcome.job.members[0].file_id), *rest) for path, *rest in outcome.diagnostics]
    if rows:
        database.append("raw_problems", rows)
