"""Bring a warehouse of another release up to date.

If only views, macros or comments differ, one transaction replaces them. If tables differ, the stored files are parsed
again in a copy of the whole file. The copy has everything that the user made, and the original stays unchanged until
the copy is complete.
"""

import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from warehouse.base.atomic import replacing
from warehouse.base.errors import Diagnostic, WarehouseError, about_file
from warehouse.db import catalog
from warehouse.db.database import Database, identifier
from warehouse.ingest import store
from warehouse.ingest.loading import run_jobs
from warehouse.ingest.stored_bytes import copy_bytes, unpack
from warehouse.loaders.job import Job
from warehouse.storage import schema
from warehouse.storage.typed_tables import update_tables

_KEPT_FAMILIES = ("files", "requests")
_BATCH_BYTES = 256 * 1024 * 1024


def upgrade(path: Path) -> list[Diagnostic]:
    # The reader is opened first and closed last, because closing any handle on the file drops DuckDB's lock.
    with about_file(path, "upgrade"), path.open("rb") as original, Database(path) as old:
        outdated, version = schema.outdated(old), schema.stored_version(old)
        if not outdated:  # Another process has just done it.
            return []
        if outdated == "views":
            with old.transaction():
                notes = _rename_users_objects(old)
                _replace_objects(old, "VIEW", "MACRO")
            return _warnings(path, "updated the views for this release", *notes, *_broken_views(old))
        old.execute("CHECKPOINT")
        with replacing(path) as copy:
            with copy.open("wb") as target:
                shutil.copyfileobj(original, target)
            try:
                with Database(copy, label=str(path)) as new:
                    notes = _replace_tables(new)
                    copy_bytes(old, new)
                    failures = _reload(new)
                    update_tables(new)
                    notes += _broken_views(new)
                    new.execute("CHECKPOINT")
            finally:
                Path(f"{copy}.wal").unlink(missing_ok=True)
    done = f"upgraded from format version {version} to {schema.FORMAT_VERSION}"
    return _warnings(path, "updated the tables" if version == schema.FORMAT_VERSION else done, *notes) + failures


def _warnings(path: Path, *messages: str) -> list[Diagnostic]:
    return [Diagnostic.warning(str(path), None, message) for message in messages]


def _objects(database: Database) -> dict[str, str]:
    return dict(
        database.execute("""
            SELECT lower(table_name), 'TABLE' FROM duckdb_tables() WHERE schema_name = 'main'
            UNION ALL SELECT lower(view_name), 'VIEW' FROM duckdb_views() WHERE schema_name = 'main' AND NOT internal
        """)
    )


def _rename_users_objects(database: Database) -> list[str]:
    """Free the names that this release needs. A typed table is named after the user's file, so it gives way too."""
    ours = dict(database.execute("SELECT name, type FROM raw_catalog"))
    present = _objects(database)
    typed = database.execute("SELECT table_name FROM raw_typed_tables") if "raw_typed_tables" in present else []
    notes = []
    for name, kind in present.items():
        if name not in ours and name in catalog.definitions():
            free = next(new for number in count(1) if (new := f"{name}_user{number}") not in present)
            database.execute(f"ALTER {kind} {identifier(name)} RENAME TO {free}")
            if (name,) in typed:
                for table in {"raw_typed_tables", "raw_csv_files"}.intersection(present):
                    database.execute(f"UPDATE {table} SET table_name = ? WHERE table_name = ?", [free, name])
            notes.append(f"your {kind.lower()} {name} is now {free}, because this release has a {name} of its own")
    return notes


def _replace_objects(database: Database, *kinds: str) -> None:
    """Drop our objects of these kinds, and create all that this release has and the file then lacks."""
    ours = dict(database.execute("SELECT name, type FROM raw_catalog"))
    for name, kind in ours.items():
        if kind in kinds:
            database.execute(f"DROP {kind} IF EXISTS {identifier(name)}")
    schema.create_objects(database, existing=frozenset(name for name, kind in ours.items() if kind not in kinds))


def _replace_tables(database: Database) -> list[str]:
    """Replace all our objects. The requests and the records of files keep their rows, matched by column name."""
    ours = {name for (name,) in database.execute("SELECT name FROM raw_catalog WHERE type = 'TABLE'")}
    present = ours.intersection(_objects(database)) - {"raw_format", "raw_catalog", "raw_file_chunks"}
    kept = [name for name, item in catalog.definitions().items() if name in present and item.family in _KEPT_FAMILIES]
    # DuckDB cannot rename a table that the user has put an index on.
    all_indexes = database.execute(
        "SELECT table_name, index_name, sql FROM duckdb_indexes() WHERE schema_name = 'main'"
    )
    indexes = {index: sql for table, index, sql in all_indexes if table in ours}
    for index in indexes:
        database.execute(f"DROP INDEX {identifier(index)}")
    notes = _rename_users_objects(database)
    for name in kept:
        database.execute(f"ALTER TABLE {name} RENAME TO raw_old_{name}")
    _replace_objects(database, "VIEW", "MACRO", "TABLE")
    for name in kept:
        columns = {row[0] for row in database.execute(f"DESCRIBE {name}")}
        for column, kind, *_ in database.execute(f"DESCRIBE raw_old_{name}"):
            if column not in columns:  # The user added it, for example for remarks.
                database.execute(f"ALTER TABLE {name} ADD COLUMN {identifier(column)} {kind}")
        database.execute(f"INSERT INTO {name} BY NAME FROM raw_old_{name}")
        database.execute(f"DROP TABLE raw_old_{name}")
    for index, sql in indexes.items():
        try:
            database.execute(sql)
        except WarehouseError:
            notes.append(f"your index {index} was removed, because its internal table has changed")
    # A newer release may know their format.
    database.execute("UPDATE raw_files SET stamp = NULL WHERE status = 'skipped'")
    return notes


def _reload(database: Database) -> list[Diagnostic]:
    """Only rows are replaced. A file that had failed stays failed, and the stored bytes never change."""
    database.execute("""
        DELETE FROM raw_problems
        WHERE severity = 'warning' AND file_id IN (SELECT file_id FROM raw_files WHERE sha256 IS NOT NULL)
    """)
    errors = []
    for jobs in _stored_jobs(database):
        for outcome in run_jobs(database, jobs, store.save_reread):
            errors += [item for item in outcome.diagnostics if item.severity == "error"]
        for job in jobs:
            for member in job.members:
                member.source.location.unlink()
    return [Diagnostic.warning(error.path, error.line, f"no longer loads: {error.message}") for error in errors]


def _stored_jobs(database: Database) -> Iterator[list[Job]]:
    """The stored files as jobs, unpacked a batch at a time."""
    for collection, folder in database.execute("SELECT collection, folder FROM raw_collections"):
        members = store.stored_members(database, collection, Path(folder))
        for member in members:
            member.source.location = database.scratch / str(member.file_id)
        jobs: list[Job] = []
        size = 0
        for job in store.jobs_again(collection, members):
            job.keep_bytes = False
            for member in job.members:
                unpack(database, member.file_id, member.source.location)
                size += member.size
            jobs.append(job)
            if size > _BATCH_BYTES:
                yield jobs
                jobs, size = [], 0
        yield jobs


def _broken_views(database: Database) -> list[str]:
    notes = []
    for name, kind in _objects(database).items():
        if kind == "VIEW" and name not in catalog.definitions():
            try:
                database.execute(f"SELECT * FROM {identifier(name)} LIMIT 0")
            except WarehouseError:
                notes.append(f"your view {name} is kept, but does not run; it may use an internal table that changed")
    return notes
