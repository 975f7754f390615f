"""Which collection a path belongs to."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from warehouse.base.errors import WarehouseError
from warehouse.base.paths import storable
from warehouse.db import catalog
from warehouse.db.database import Database
from warehouse.ingest import store
from warehouse.storage.typed_tables import update_tables


@dataclass(frozen=True)
class Collection:
    name: str
    folder: Path
    named: bool


def known_collections(database: Database) -> dict[str, Collection]:
    rows = database.execute("SELECT collection, folder, named FROM raw_collections ORDER BY collection")
    return {name: Collection(name, Path(folder), named) for name, folder, named in rows}


def find_collection(database: Database, name: str) -> Collection:
    known = known_collections(database)
    if name not in known:
        choices = f"it has {', '.join(known)}" if known else "it has none yet"
        raise WarehouseError(f"{database.label}: no collection {name!r}; {choices}")
    return known[name]


def assign(known: dict[str, Collection], folders: Sequence[Path], name: str | None, move: bool) -> list[Collection]:
    """The collection for each argument of a sync, given as the folder that it is or lies in."""
    if name is not None:
        common, owner = Path(os.path.commonpath(folders)), None if move else known.get(name)
        if owner and not common.is_relative_to(owner.folder):
            raise _taken(owner, common)
        return [Collection(_checked(name), owner.folder if owner else common, named=True)] * len(folders)
    planned = dict(known)
    assigned: dict[Path, Collection] = {}
    for folder in sorted(dict.fromkeys(folders), key=lambda folder: len(folder.parts)):
        around = [item for item in planned.values() if not item.named and folder.is_relative_to(item.folder)]
        collection = max(around, key=lambda item: len(item.folder.parts), default=None)
        if collection is None:
            collection = Collection(_checked(folder.name or "root"), folder, named=False)
            owner = planned.get(collection.name)
            if owner and owner.named:
                raise WarehouseError(
                    f"{folder}: the collection {owner.name!r} of {owner.folder} changes only when named; "
                    f"pass --name {owner.name} for that one, or another name for a new one"
                )
            if owner and (not move or owner in assigned.values()):
                raise _taken(owner, folder)
            planned[collection.name] = collection
        assigned[folder] = collection
    return [assigned[folder] for folder in folders]


def _checked(name: str) -> str:
    """A name becomes a folder in an export."""
    if name.strip() in ("", ".", "..") or "/" in name or "\\" in name or storable(name) != name:
        raise WarehouseError(f"{storable(name)!r} cannot name a collection; pass --name with a valid folder name")
    return name


def _taken(owner: Collection, folder: Path) -> WarehouseError:
    return WarehouseError(
        f"{folder}: the name {owner.name!r} belongs to {owner.folder}; "
        "choose another with --name, or pass --move if that folder has moved here"
    )


def save_collection(database: Database, collection: Collection) -> None:
    with database.transaction():
        database.execute("DELETE FROM raw_collections WHERE collection = ?", [collection.name])
        database.append("raw_collections", [(collection.name, storable(str(collection.folder)), collection.named)])


def drop_collection(database: Database, name: str) -> int:
    """Remove a collection with its requests, and return how many files it had."""
    find_collection(database, name)
    with database.transaction():
        ids = [file_id for (file_id,) in database.execute("SELECT file_id FROM raw_files WHERE collection = ?", [name])]
        store.remove_files(database, ids)
        for table in ("raw_collections", *catalog.request_tables()):
            database.execute(f"DELETE FROM {table} WHERE collection = ?", [name])
    update_tables(database)
    return len(ids)
