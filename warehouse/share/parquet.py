"""A folder of Parquet files that many warehouses publish into, one partition for each collection.

DIR/<table>/collection=<name>/data.parquet
DIR/typed_tables/collection=<name>/<table>.parquet     the tables of CSV and Parquet files
DIR/own_tables/collection=<name>/<table>.parquet     the user's own tables and views, with one of the collections
DIR/_owners/<name>.json     which warehouse wrote the partition, and whether it finished
"""

import glob
import json
import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from urllib.parse import quote, unquote
from uuid import uuid4

from warehouse.base.atomic import write_file
from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.outputs import check_folder
from warehouse.base.progress import progress_bar
from warehouse.db import catalog
from warehouse.db.database import Database, identifier, literal
from warehouse.db.user_objects import UserObject, noting_failure, user_objects
from warehouse.share.scope import chosen_scope
from warehouse.storage.collection import known_collections
from warehouse.storage.schema import FORMAT_VERSION

_OWNERS = "_owners"
_TYPED = "typed_tables"
_OWN = "own_tables"


@dataclass(frozen=True)
class _Owner:
    warehouse: str
    format_version: int
    complete: bool
    machine: str | None = None
    path: str | None = None
    """With `machine`, it tells a warehouse from its copies, which have the same id. Older releases wrote neither."""

    def is_same(self, earlier: "_Owner") -> bool:
        """A warehouse that was moved or renamed on its machine is still the same."""
        if earlier.warehouse != self.warehouse or earlier.path is None:
            return earlier.warehouse == self.warehouse
        return earlier.machine == self.machine and (earlier.path == self.path or not os.path.exists(earlier.path))

    def __bytes__(self) -> bytes:
        return json.dumps(asdict(self)).encode()


def stored_tables() -> list[str]:
    """The tables that the views read: all except the files' bytes and the warehouse's records of itself."""
    of_files = [name for name in catalog.file_tables() if name not in ("raw_file_chunks", "raw_csv_spans")]
    return ["raw_collections", *of_files, *catalog.request_tables()]


def data_views() -> list[str]:
    """The public views that Spark cannot compute, and so reads as data."""
    return [
        item.name
        for item in catalog.definitions().values()
        if item.is_public and item.type == "VIEW" and not item.is_portable
    ]


def publish_parquet(
    database: Database, folder: Path, chosen: Sequence[str], notes: list[str], *, force: bool, progress: bool
) -> list[str]:
    """Write this warehouse's collections, and remove those that it has dropped. Returns the names of the tables."""
    check_folder(folder)
    place = os.uname().nodename, str(database.path.resolve()) if database.path else None
    ours = _Owner(database.value("SELECT id FROM raw_identity"), FORMAT_VERSION, False, *place)
    known, own = known_collections(database), user_objects(database)
    collections = list(dict.fromkeys(chosen or known))
    owners = _owners(folder)
    for name in collections:
        if name in owners and not ours.is_same(owners[name]) and not force:
            raise _owned_by_another(folder, name)
    tables = [*stored_tables(), *data_views()]
    typed: list[str] = []
    with (
        chosen_scope(database, chosen, notes),
        progress_bar("Publishing", (len(collections) + 1) * len(tables), enabled=progress) as advance,
        tempfile.TemporaryDirectory(dir=database.scratch) as scratch,
    ):
        sources = {}
        for table in tables:
            reused = len(collections) > 1 and catalog.definitions()[table].type == "VIEW"
            sources[table] = _computed_once(database, table, Path(scratch)) if reused else table
            advance(1)
        for name in collections:
            _write_owner(folder, name, ours, is_new=name not in owners)
            for table, source in sources.items():
                _write_partition(database, source, name, _data_path(folder, table, name))
                advance(1)
            typed += _write_typed_tables(database, name, folder / _TYPED / _partition(name))
            if name != collections[0]:
                write_file(_owner_path(folder, name), [bytes(replace(ours, complete=True))])
    if collections:
        # The user's views replace those of an earlier run, so they must cover its collections too.
        mine = [*collections, *(name for name, owner in owners.items() if ours.is_same(owner))]
        scope = [name for name in known if name in mine] if chosen else []
        with chosen_scope(database, scope, []) if own else nullcontext():
            typed += _write_own_tables(database, own, [folder / _OWN / _partition(name) for name in mine], notes)
        write_file(_owner_path(folder, collections[0]), [bytes(replace(ours, complete=True))])
    elif own:
        notes.append("your own tables and views are left out, because the warehouse has no collection")
    for name, owner in owners.items():
        if ours.is_same(owner) and name not in known and not chosen:
            _write_owner(folder, name, ours, is_new=False)
            with about_file(folder, "be written"):
                for partition in folder.glob(f"*/{_partition(name)}"):
                    shutil.rmtree(partition)
                _owner_path(folder, name).unlink()
    return tables + typed


def published_typed_tables(folder: Path) -> dict[str, list[Path]]:
    """The files of each typed table or user's table. Several warehouses can each have a table of one name."""
    files: dict[str, list[Path]] = {}
    for name in _owners(folder):
        typed, own = (sorted((folder / part / _partition(name)).glob("*.parquet")) for part in (_TYPED, _OWN))
        for path in typed + own:
            if (table := unquote(path.stem).lower()) not in catalog.definitions():
                files.setdefault(table, []).append(path.absolute())
    return files


def _write_typed_tables(database: Database, collection: str, partition: Path) -> list[str]:
    sql = "SELECT DISTINCT table_name FROM csv_tables WHERE collection = ? ORDER BY ALL"
    paths = {partition / f"{table}.parquet": table for (table,) in database.execute(sql, [collection])}
    for path, table in paths.items():
        database.write_parquet(f"FROM {identifier(table)}", path)
    with about_file(partition, "be written"):
        for path in set(partition.glob("*.parquet")) - paths.keys():
            path.unlink()
    return list(paths.values())


def _write_own_tables(database: Database, own: list[UserObject], partitions: list[Path], notes: list[str]) -> list[str]:
    """They belong to no collection. So they go to the first partition, and the warehouse's other ones get none."""
    written = {}
    for item in own:
        path = partitions[0] / f"{quote(item.name, safe='')}.parquet"
        with noting_failure(item, notes):
            database.write_parquet(f"FROM {item.reference}", path)
            written[path] = item.name
    with about_file(partitions[0], "be written"):
        for path in {path for partition in partitions for path in partition.glob("*.parquet")} - written.keys():
            path.unlink()
    return list(written.values())


def published_files(folder: Path) -> dict[str, list[Path]]:
    """The Parquet files of each table and data view.

    An older release wrote no file for a newer table, so those collections have no rows in it. A data view that lacks a
    file is left out, because its rows are unknown.
    """
    owners = _owners(folder)
    if not owners:
        raise WarehouseError(f"{folder}: nothing is published here; run `warehouse publish {folder} --parquet`")
    files: dict[str, list[Path]] = {table: [] for table in (*stored_tables(), *data_views())}
    for name, owner in owners.items():
        if not owner.complete:
            raise WarehouseError(f"{folder}: {name!r} is only partly published; wait, or publish it again")
        if owner.format_version > FORMAT_VERSION:
            raise WarehouseError(f"{folder}: {name!r} was published by a newer release; upgrade kernel-warehouse")
        for table in list(files):
            path = _data_path(folder, table, name)
            if path.exists():
                files[table].append(path.absolute())
            elif catalog.definitions()[table].type == "VIEW":
                del files[table]
            elif owner.format_version == FORMAT_VERSION or path.parent.exists():
                raise WarehouseError(f"{path}: the file is missing; publish {name!r} again")
    return files


def open_parquet(folder: Path) -> Database:
    """A database in memory in which the views read the published tables. A column that a file lacks is NULL."""
    files = published_files(folder)
    database = Database()
    try:
        for table in filter(files.get, stored_tables()):
            columns = {identifier(name): kind for name, kind, *_ in database.execute(f"DESCRIBE {table}")}
            nulls = ", ".join(f"CAST(NULL AS {kind}) AS {name}" for name, kind in columns.items())
            rows = f"FROM {_read_parquet(files[table])} UNION ALL BY NAME SELECT {nulls} WHERE false"
            database.execute(f"DROP TABLE {table}; CREATE VIEW {table} AS SELECT {', '.join(columns)} FROM ({rows})")
        for view in filter(files.get, data_views()):  # The history is published only as the rows of its views.
            if any(item.family == "history" and item.type == "TABLE" for item in catalog.in_creation_order([view])):
                database.replace_table(view, f"FROM {_read_parquet(files[view])}")
        for table, paths in published_typed_tables(folder).items():
            database.listing(f"CREATE VIEW {identifier(table)} AS FROM {_read_parquet(paths)}")
            schema, _, name = map(identifier, table.partition("."))
            if "." in table.strip("."):  # A user's table in a schema. The dot may also be part of its name.
                with suppress(WarehouseError):
                    view = f"CREATE VIEW {schema}.{name} AS FROM main.{identifier(table)}"
                    database.listing(f"CREATE SCHEMA IF NOT EXISTS {schema}; {view}")
    except BaseException:
        database.close()
        raise
    database.read_only = True
    return database


def _partition(collection: str) -> str:
    return f"collection={quote(collection, safe='')}"


def _data_path(folder: Path, table: str, collection: str) -> Path:
    return folder / table / _partition(collection) / "data.parquet"


def _owner_path(folder: Path, collection: str) -> Path:
    return folder / _OWNERS / f"{quote(collection, safe='')}.json"


def _owners(folder: Path) -> dict[str, _Owner]:
    owners = {}
    for path in sorted((folder / _OWNERS).glob("*.json")):
        try:
            with about_file(path, "be read"):
                owners[unquote(path.stem)] = _Owner(**json.loads(path.read_bytes()))
        except (ValueError, TypeError) as error:
            raise WarehouseError(f"{path}: damaged; remove it, and publish its collection again") from error
    return owners


def _write_owner(folder: Path, collection: str, owner: _Owner, *, is_new: bool) -> None:
    path = _owner_path(folder, collection)
    if not is_new:
        write_file(path, [bytes(owner)])
        return
    draft = path.with_suffix(f".{uuid4()}")
    write_file(draft, [bytes(owner)])
    with about_file(path, "be written"):
        try:
            os.link(draft, path)  # Fails if another machine was first; a rename would not fail.
        except FileExistsError:
            raise _owned_by_another(folder, collection) from None
        finally:
            draft.unlink()


def _owned_by_another(folder: Path, collection: str) -> WarehouseError:
    return WarehouseError(
        f"{folder}: another warehouse publishes the collection {collection!r} here; "
        "drop yours or sync it under another --name, or pass --force to take it over"
    )


def _read_parquet(files: list[Path]) -> str:
    paths = ", ".join(literal(glob.escape(str(path))) for path in files)
    return f"read_parquet([{paths}], hive_partitioning = false, union_by_name = true)"


def _computed_once(database: Database, view: str, scratch: Path) -> str:
    """Store the rows of a view, because most views compute all collections even when a query asks for one."""
    path = scratch / f"{view}.parquet"
    database.write_parquet(f"FROM {view}", path)
    return _read_parquet([path])


def _write_partition(database: Database, source: str, collection: str, target: Path) -> None:
    name = literal(collection)
    has_collection = any(column == "collection" for column, *_ in database.execute(f"DESCRIBE FROM {source}"))
    rows = (
        f"collection = {name}"
        if has_collection
        else f"file_id IN (SELECT file_id FROM raw_files WHERE collection = {name})"
    )
    database.write_parquet(f"FROM {source} WHERE {rows}", target)
