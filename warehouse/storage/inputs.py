"""Open the inputs of a command. Each file, folder or synced collection becomes a collection of one scratch database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import storable
from warehouse.db import catalog
from warehouse.db.database import Database, literal
from warehouse.ingest.reading import Reading, Skipped, read_files, read_sources
from warehouse.ingest.revisions import Revision
from warehouse.loaders.core import damage
from warehouse.loaders.registry import LAST_RESORT, RESULT_KINDS
from warehouse.storage.collection import Collection, known_collections
from warehouse.storage.opening import default_path, open_warehouse

InputName = str | PathLike[str]


class Family(NamedTuple):
    """Kinds of file that commands treat alike. A command has a table with one row for each family that it supports."""

    what: str
    kinds: tuple[str, ...]


LOGIC = Family("logic file", ("logic",))
RESULTS = Family("benchmark result", RESULT_KINDS)
OPERATOR_FILES = Family("operator profile", ("profile",))


@dataclass
class Input(Reading):
    """A synced collection has no `sources`, because its files are not opened."""

    label: str
    collection: str
    """Its name in the views."""
    is_synced: bool
    files: dict[Family, int]
    """How many files it has of each family that is present."""
    revision: Revision | None = None

    @property
    def is_file(self) -> bool:
        return not self.is_synced and not self.revision and not Path(self.label).is_dir()

    def label_of(self, path: str) -> str:
        """What messages call one of its files."""
        if self.revision:
            return self.revision.label_of(path)
        return self.label if self.is_file else storable(f"{Path(self.label) / path}")


def open_inputs(
    database: Database,
    names: Sequence[InputName],
    families: Sequence[Family],
    *,
    db: InputName | None = None,
    to_edit: bool = False,
    keep_going: bool = False,
    options: Mapping[str, Any] | None = None,
    progress: bool = False,
) -> list[Input]:
    """Make the files of `families` in each input visible to the views. Load any other file before this call.

    The warehouse is used if `db` is given or a name is not a path. A collection then wins over a path of the same name.
    """
    labels = [fspath(name) for name in names]
    kinds = tuple(kind for family in families for kind in family.kinds)
    what = _in_words(families)
    warehouse = Path(db or default_path())
    synced, notes = list[str](), list[Diagnostic]()
    if db is not None or (warehouse.is_file() and not all(Path(label).exists() for label in labels)):
        stored, notes = open_warehouse(warehouse, read_only=True, create=False)
        with stored:
            known = known_collections(stored)
        for label in labels:
            if label not in known and not Path(label).exists():
                choices = f"no collection {label!r}; it has {', '.join(known) or 'none yet'}"
                raise WarehouseError(f"{label}: no such file or folder, and {warehouse} has {choices}")
        synced = [name for name in known if name in labels]
        database.execute(f"ATTACH {literal(str(warehouse.absolute()))} AS stored (TYPE duckdb, READ_ONLY)")

    inputs = []
    for place, label in enumerate(labels):
        if label in synced:
            collection, reading = label, _read_collection(database, known[label], kinds, what)
            if db is None and Path(label).exists():
                message = f"read from the warehouse, as it was last synced; write ./{label} for the files on disk"
                reading.warnings.append(Diagnostic.warning(label, None, message))
        else:
            collection = f"/{place}"  # The name of a synced collection cannot contain a slash.
            reading = read_files(
                database,
                collection,
                [Path(label)],
                kinds=kinds,
                what=what,
                to_edit=to_edit,
                keep_going=keep_going,
                options=options,
                progress=progress,
            )
        files = _count_files(database, "stored.raw_files" if label in synced else "raw_files", collection, families)
        if not files:
            cause = reading.unread[0] if reading.unread else "see `warehouse status`"
            raise WarehouseError(f"{label}: no {what} has loaded in this collection; {cause}")
        inputs.append(Input(label, collection, label in synced, files, **vars(reading)))
    if synced:
        _link_tables(database, synced, kinds)
    inputs[0].warnings[:0] = notes
    return inputs


def open_revisions(
    database: Database,
    revisions: Sequence[Revision],
    families: Sequence[Family],
    *,
    options: Mapping[str, Any] | None = None,
    progress: bool = False,
) -> list[Input]:
    """`open_inputs` for git revisions. One may have no files, and a broken file is listed in `unread`."""
    kinds, what = tuple(kind for family in families for kind in family.kinds), _in_words(families)
    inputs = []
    for place, revision in enumerate(revisions):
        collection = f"/revision{place}"
        database.append("raw_collections", [(collection, storable(str(revision.repository.top)), True)])
        sources = {storable(path): source for path, source in revision.sources(database.scratch, options).items()}
        reading = read_sources(
            database, collection, sources, kinds=kinds, what=what, keep_going=True, progress=progress
        )
        files = _count_files(database, "raw_files", collection, families)
        inputs.append(Input(revision.label, collection, False, files, revision, **vars(reading)))
    return inputs


def _in_words(families: Sequence[Family]) -> str:
    return " or ".join(family.what for family in families).replace(" or ", ", ", max(len(families) - 2, 0))


def _count_files(database: Database, table: str, collection: str, families: Sequence[Family]) -> dict[Family, int]:
    sql = f"SELECT count(*) FROM {table} WHERE collection = ? AND kind IN ? AND (status = 'loaded' OR sha256 NOT NULL)"
    return {family: n for family in families if (n := database.value(sql, [collection, list(family.kinds)]))}


def _read_collection(database: Database, collection: Collection, kinds: tuple[str, ...], what: str) -> Reading:
    """The warnings that reading its folder would give."""
    loaded = """
        SELECT collection || '/' || path, line, message FROM stored.raw_problems JOIN stored.raw_files USING (file_id)
        WHERE collection = ? AND kind IN ? AND severity = 'warning' ORDER BY ALL
    """
    warnings = [Diagnostic.warning(*row) for row in database.execute(loaded, [collection.name, list(kinds)])]
    reading = Reading(warnings=warnings)
    listed = """
        SELECT path, kind, status, line, message FROM stored.raw_files LEFT JOIN stored.raw_problems USING (file_id)
        WHERE collection = ? QUALIFY row_number() OVER (PARTITION BY path ORDER BY severity, line) = 1 ORDER BY path
    """
    files = database.execute(listed, [collection.name])
    skipped = Skipped(what, kinds, [path for path, kind, *_ in files if kind in kinds])
    for path, kind, status, line, message in files:
        if status == "failed" and kind in (*kinds, None, LAST_RESORT):
            message = f"failed at the last sync, so its rows are old or missing: {message}"
        elif kind in kinds:
            continue
        elif status != "skipped":
            line, message = None, damage.UNKNOWN
        reason = Diagnostic.warning(f"{collection.name}/{path}", line, message)
        skipped.note(reading, path, collection.folder / path, reason, kind, [collection.folder])
    return reading


def _link_tables(database: Database, collections: list[str], kinds: tuple[str, ...]) -> None:
    """Replace each raw table with a view of its own rows and the warehouse's. Only the list of files is copied."""
    database.execute(
        "INSERT INTO raw_files FROM stored.raw_files WHERE collection IN ? AND coalesce(kind IN ?, true)",
        [collections, list(kinds)],
    )
    for table in catalog.file_tables():
        if table != "raw_files":
            rows = f"FROM stored.{table} SEMI JOIN raw_files USING (file_id)"
            if database.has(table):
                database.execute(f"ALTER TABLE {table} RENAME TO local_{table}")
                rows += f" UNION ALL FROM local_{table}"
            database.replace_table(table, rows)


def name_file(database: Database, collection: str, path: str) -> None:
    """Give a single file the path of the file that it is compared with, because the views pair files by path."""
    database.execute("UPDATE raw_files SET path = ? WHERE collection = ?", [path, collection])
