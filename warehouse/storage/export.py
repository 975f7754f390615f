"""Write a warehouse's files back, with the requests applied."""

import hashlib
import json
import os
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from warehouse.base.atomic import write_file
from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.progress import progress_bar
from warehouse.db.database import Database
from warehouse.edits.requests import pending_editors
from warehouse.edits.writer import Editor, edit
from warehouse.ingest import store
from warehouse.loaders.core.source import Source
from warehouse.storage.collection import Collection, find_collection, known_collections
from warehouse.storage.in_place import finish_export, note_intention, sha256_on_disk


@dataclass
class ExportReport:
    written: int = 0
    """Files written, or that a dry run would write."""
    edited: list[Path] = field(default_factory=list)
    """Those among them that requests changed."""
    refused: list[str] = field(default_factory=list)
    """Why each file that should have been written was not."""
    notes: list[str] = field(default_factory=list)
    diff: str = ""
    """Of a dry run."""


class _File(NamedTuple):
    file_id: int
    path: str
    status: str
    sha256: str | None
    options: str


def export(database: Database, name: str | None, out: Path | None, *, dry_run: bool, progress: bool) -> ExportReport:
    """Into the folder `out`, or in place without one."""
    collections = list(known_collections(database).values()) if name is None else [find_collection(database, name)]
    if not collections:
        raise WarehouseError(f"{database.label}: nothing to export; run `warehouse sync PATH` first")
    if out and out.exists() and not out.is_dir():
        raise WarehouseError(f"{out}: is a file; give --out a folder")
    folders = {item: item.folder if out is None else out if name else out / item.name for item in collections}
    if out:
        _refuse_synced_targets(database, folders)
    report = ExportReport()
    strays = (
        "SELECT DISTINCT collection FROM _requests ANTI JOIN raw_collections USING (collection) ORDER BY collection"
    )
    report.notes += [f"some requests name {stray!r}, which is no collection" for (stray,) in database.execute(strays)]
    for collection, folder in folders.items():
        _CollectionExport(database, collection, folder, report, in_place=out is None, dry_run=dry_run).run(progress)
    return report


def _refuse_synced_targets(database: Database, folders: dict[Collection, Path]) -> None:
    """They may hold edits that were never synced."""
    files = database.execute("SELECT collection, folder, path FROM raw_files JOIN raw_collections USING (collection)")
    synced = {os.path.join(folder, path): collection for collection, folder, path in files}
    destinations = {collection.name: folder.resolve() for collection, folder in folders.items()}
    for collection, _, path in files:
        if collection in destinations and (target := os.path.join(destinations[collection], path)) in synced:
            raise WarehouseError(f"{target}: is a file of {synced[target]!r}; export elsewhere, or use --in-place")


@dataclass
class _CollectionExport:
    database: Database
    collection: Collection
    folder: Path
    report: ExportReport
    in_place: bool
    dry_run: bool

    def run(self, progress: bool) -> None:
        sql = (
            "SELECT file_id, path, status, sha256, options FROM raw_files WHERE collection = ? AND status <> 'skipped'"
        )
        files = [_File(*row) for row in self.database.execute(f"{sql} ORDER BY path", [self.collection.name])]
        editors = pending_editors(self.database, self.collection.name, self.report.notes)
        unfinished = {file.path for file in files if file.status == "failed"}
        for path in sorted(unfinished):
            remarks = self.report.notes if self.in_place and path not in editors else self.report.refused
            remarks.append(f"{self.collection.folder / path}: not exported, as it failed to load; mend it and sync")
        due = [file for file in files if file.status == "loaded" and (file.path in editors or not self.in_place)]
        with progress_bar("Writing", len(due), enabled=progress) as advance:
            for file in due:
                try:
                    self._write(file, editors.get(file.path))
                except _RefusedError as refusal:
                    self.report.refused.append(str(refusal))
                    unfinished.add(file.path)
                advance(1)
        if self.in_place and not self.dry_run:
            self.report.refused += finish_export(self.database, self.collection, unfinished)

    def _write(self, file: _File, editor: Editor | None) -> None:
        target = self.folder / file.path
        if PurePosixPath(file.path).is_absolute() or ".." in PurePosixPath(file.path).parts:
            raise _RefusedError(f"{target}: lies outside {self.folder}; drop and sync its collection")
        if editor:
            self._write_edited(file, editor, target)
            self.report.edited.append(target)
        elif not self.dry_run:
            write_file(target, store.stored_bytes(self.database, file.file_id))
        self.report.written += 1

    def _write_edited(self, file: _File, editor: Editor, target: Path) -> None:
        name = str(self.collection.folder / file.path)
        source = Source(self.database.scratch / "stored", name, name, json.loads(file.options))
        with about_file(self.database.scratch.parent, "write temporary files"):
            store.unpack(self.database, file.file_id, source.location)
        try:
            edited = edit(editor, source)
            content = edited.new_bytes()
            sha256 = hashlib.sha256(content).hexdigest()
            # The new bytes are already there if the file was just written through a link.
            if self.in_place and sha256_on_disk(target) not in (file.sha256, sha256):
                raise WarehouseError(f"{target}: has changed since it was synced; sync, then export again")
            if self.dry_run:
                self.report.diff += edited.diff(str(target))
                return
            if self.in_place:
                note_intention(self.database, self.collection, file.path, sha256)
            write_file(target, [content])
        except WarehouseError as error:
            raise _RefusedError(str(error)) from error


class _RefusedError(WarehouseError):
    """One file is not written; the others still are."""
