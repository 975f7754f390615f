"""Write a warehouse's files back, with the requests applied."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.outputs import check_folder
from warehouse.db.database import Database
from warehouse.edits.guard import check_outputs, other_kind
from warehouse.edits.requests import pending_plans
from warehouse.edits.writer import FileTask, write_files
from warehouse.ingest.logic_copies import logic_paths
from warehouse.ingest.stored_bytes import stored_bytes, unpack
from warehouse.loaders.core.source import Source
from warehouse.storage.collection import Collection, find_collection, known_collections
from warehouse.storage.in_place import finish_export, sha256_on_disk
from warehouse.storage.review import Effects, Review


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
    effects: dict[str, Effects] = field(default_factory=dict)
    """Of a dry run: what would get another kernel, by the name of the collection."""


@dataclass(kw_only=True)
class _StoredFile(FileTask):
    """A file whose bytes come from the warehouse."""

    database: Database
    collection: Collection
    path: str
    file_id: int
    sha256: str

    def readable(self, temporary: Path) -> Source:
        unpack(self.database, self.file_id, temporary)
        return replace(self.source, location=temporary)

    def chunks(self) -> Iterator[bytes]:
        return super().chunks() if self.edited else stored_bytes(self.database, self.file_id)

    def check(self) -> None:
        if self.is_in_place and not self.target.exists():
            raise WarehouseError(f"{self.target}: is gone since it was synced; restore it, or sync and export again")
        # The new bytes are already there if the file was just written through a link.
        if self.is_in_place and sha256_on_disk(self.target) not in (self.sha256, sha256_on_disk(self.edited)):
            raise WarehouseError(f"{self.target}: has changed since it was synced; sync, then export again")

    def write(self) -> None:
        if self.is_in_place:
            self.check()  # Again, because a large export takes minutes.
            intention = [self.collection.name, self.path, sha256_on_disk(self.edited)]
            self.database.execute("INSERT INTO raw_exports VALUES (?, ?, ?, false)", intention)
        super().write()


def export(database: Database, name: str | None, out: Path | None, *, dry_run: bool, progress: bool) -> ExportReport:
    """Into the folder `out`, or in place without one. A file that is refused does not stop the others."""
    collections = list(known_collections(database).values()) if name is None else [find_collection(database, name)]
    if not collections:
        raise WarehouseError(f"{database.label}: nothing to export; run `warehouse sync PATH` first")
    unknown = "SELECT DISTINCT collection FROM _requests ANTI JOIN raw_collections USING (collection) ORDER BY 1"
    remark = "some requests name {!r}, which is not a collection"
    notes = [Diagnostic.warning(database.label, None, remark.format(*row)) for row in database.execute(unknown)]
    folders = {item: out / item.name if out and not name else out for item in collections}
    tasks = [task for item, folder in folders.items() for task in _tasks(database, item, folder, notes)]
    if out:
        check_folder(out)
        # A synced file may hold changes that the warehouse does not have yet.
        files = "SELECT collection, folder, path FROM raw_files JOIN raw_collections USING (collection)"
        reason = "is a file of {!r}; export elsewhere, or use --in-place"
        synced = {Path(folder, path): reason.format(item) for item, folder, path in database.execute(files)}
        outputs = {task.target: task for task in tasks}

        def objection(target: Path) -> str | None:
            task = outputs[target]
            if sha256_on_disk(target) == task.sha256:
                return None
            return other_kind(target, task.readable(database.scratch / "stored"))

        check_outputs(outputs, [database.path], protected=synced, objection=objection)
    report = ExportReport(notes=[str(note) for note in notes if note.severity == "warning"])
    report.diff = write_files(tasks, database.scratch, dry_run=dry_run, progress=progress, skip_refused=True)
    if dry_run:
        report.effects = {item.name: _effects(database, item, tasks, progress) for item in collections}
    report.refused += [str(note) for note in notes if note.severity == "error"]
    report.refused += [str(task.refusal) for task in tasks if task.refusal]
    report.written = sum(not task.refusal for task in tasks)
    report.edited = [task.target for task in tasks if task.edited and not task.refusal]
    for collection in () if out or dry_run else collections:
        unfinished = {task.path for task in tasks if task.refusal and task.collection == collection}
        failed = "SELECT path FROM raw_files WHERE collection = ? AND status = 'failed'"
        unfinished |= {path for (path,) in database.execute(failed, [collection.name])}
        report.refused += map(str, finish_export(database, collection, unfinished))
    return report


def _effects(database: Database, collection: Collection, tasks: list[_StoredFile], progress: bool) -> Effects:
    review, logic = Review(database, collection.name, progress=progress), logic_paths(database, collection.name)
    edits = (task for task in tasks if task.collection == collection and task.edited and not task.refusal)
    review.approves({task.path: task.result() for task in edits if task.path in logic})
    return review.effects


def _tasks(
    database: Database, collection: Collection, out: Path | None, notes: list[Diagnostic]
) -> Iterator[_StoredFile]:
    plans = pending_plans(database, collection.name, notes)
    sql = "SELECT file_id, path, status, sha256, options FROM raw_files WHERE collection = ? ORDER BY path"
    for file_id, path, status, sha256, options in database.execute(sql, [collection.name]):
        original, folder, is_due = collection.folder / path, out or collection.folder, out or path in plans
        if status == "failed":
            message = "not exported, because it failed to load; fix it and sync again"
            notes.append(Diagnostic(str(original), None, "error" if is_due else "warning", message))
        elif status == "loaded" and is_due:
            source = Source(original, str(original), str(original), json.loads(options))
            stored = {"database": database, "collection": collection, "path": path, "file_id": file_id}
            task = _StoredFile(source, folder / path, plans.get(path), **stored, sha256=sha256)
            if PurePosixPath(path).is_absolute() or ".." in PurePosixPath(path).parts:
                task.refusal = WarehouseError(f"{task.target}: lies outside {folder}; drop and sync its collection")
            yield task
