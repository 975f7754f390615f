"""Update collections from their files."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from warehouse.base.errors import Diagnostic, LoadError, WarehouseError
from warehouse.base.outputs import identity
from warehouse.base.paths import files_below, require, storable
from warehouse.db.database import Database
from warehouse.ingest import store
from warehouse.ingest.loading import ALL_KINDS, as_given, enclosing_file_set, group_members, run_jobs, set_members
from warehouse.loaders import registry
from warehouse.loaders.core import delimited
from warehouse.loaders.core.source import Source
from warehouse.loaders.job import Member, Outcome
from warehouse.storage.collection import Collection, assign, known_collections, save_collection
from warehouse.storage.typed_tables import update_tables


@dataclass
class SyncReport:
    """Counts of files, and the messages about those that were read."""

    collections: list[str] = field(default_factory=list)
    loaded: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: int = 0
    failed: int = 0
    errors: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)
    skip_reasons: list[Diagnostic] = field(default_factory=list)

    def count(self, outcome: Outcome) -> None:
        setattr(self, outcome.status, getattr(self, outcome.status) + len(outcome.job.members))
        if outcome.status == "loaded":
            self.removed += len(outcome.job.loaded.keys() - {member.file_id for member in outcome.job.members})
        diagnostics = {"failed": self.errors, "skipped": self.skip_reasons}.get(outcome.status, self.warnings)
        diagnostics += outcome.diagnostics


class Target(NamedTuple):
    """One argument of a sync."""

    given: Path
    folder: Path
    """The real path of the folder that it is, or lies in."""
    files: list[str]
    """Relative to that folder."""
    is_folder: bool


class _Known(NamedTuple):
    file_id: int
    kind: str | None
    status: str
    sha256: str | None
    state: str | None
    options: dict[str, Any]


class _Unit(NamedTuple):
    """What is loaded whole or not at all: a set by its kind and folder, or a single file."""

    set_kind: str | None
    path: str


def find_targets(paths: Sequence[Path], warehouse: Path | None) -> list[Target]:
    """List what the arguments hold. This needs no database, so a mistyped path does not leave an empty one behind."""
    if not paths:
        raise WarehouseError("nothing to sync; name a file or a folder")
    targets = []
    for path in paths:
        require(path)
        # A part of a set brings the rest with it.
        if found := enclosing_file_set(path):
            targets.append(Target(path, found[1], set_members(*found), is_folder=False))
        if path.is_dir():
            target = Target(path, path.resolve(), files_below(path, links=True), is_folder=True)
        elif found:
            continue
        else:
            target = Target(path, path.parent.resolve(), [path.name], is_folder=False)
        if warehouse:
            target.files[:] = _without_warehouse(target, warehouse)
        if not target.files:
            raise _nothing_to_sync(path)
        targets.append(target)
    return targets


def _nothing_to_sync(path: Path) -> WarehouseError:
    return WarehouseError(f"{path}: no files to sync; to remove a collection, use `warehouse drop NAME`")


def _refuse_emptying(database: Database, collection: Collection, target: Target) -> None:
    """A folder with only `.gitkeep` or a README, as after a failed checkout or mount, is as good as empty."""
    prefix = _prefix(collection, target)
    stored = "SELECT path FROM raw_files WHERE collection = ? AND sha256 IS NOT NULL AND starts_with(path, ?)"
    before = {path for (path,) in database.execute(stored, [collection.name, storable(prefix)])}
    if before and not any(
        storable(prefix + name) in before or _is_known_kind(target.folder / name) for name in target.files
    ):
        raise _nothing_to_sync(target.given)


def _is_known_kind(path: Path) -> bool:
    with suppress(LoadError, OSError):
        return path.is_file() and bool(registry.file_set(path.as_posix()) or registry.recognise(Source.at(path)))
    return False


def _prefix(collection: Collection, target: Target) -> str:
    return "".join(f"{part}/" for part in target.folder.relative_to(collection.folder).parts)


def _without_warehouse(target: Target, warehouse: Path) -> list[str]:
    """Merely opening and closing the warehouse's file would drop DuckDB's lock on it."""
    real = str(warehouse.resolve())
    own = {identity(real), identity(f"{real}.wal")}
    paths = ((name, os.path.join(target.folder, name)) for name in target.files)
    return [name for name, path in paths if identity(path) not in own and not path.startswith(f"{real}.tmp/")]


def sync(
    database: Database,
    targets: Sequence[Target],
    *,
    name: str | None,
    move: bool,
    options: Mapping[str, Any],
    progress: bool,
) -> SyncReport:
    known = known_collections(database)
    collections = assign(known, [target.folder for target in targets], name, move)
    for target, collection in zip(targets, collections, strict=True):
        if target.is_folder:
            _refuse_emptying(database, collection, target)
    report = SyncReport()
    for collection in dict.fromkeys(collections):
        if known.get(collection.name) != collection:
            save_collection(database, collection)
        own = [target for target, owner in zip(targets, collections, strict=True) if owner == collection]
        is_renamed = known.get(collection.name, collection).folder.name != collection.folder.name
        _refresh(database, collection, own, report, options, progress, is_renamed=is_renamed)
    report.warnings += update_tables(database)
    return report


def kind_option(kind: str | None) -> dict[str, str | None]:
    """The loaders' option for `--as`. With `auto`, a file is recognised by its content again."""
    if kind not in (None, "auto", *registry.KINDS):
        raise WarehouseError(f"--as: no kind {kind!r}; choose from auto, {', '.join(sorted(registry.KINDS))}")
    return {} if kind is None else {"kind": None if kind == "auto" else kind}


def options_for(path: str, options: Mapping[str, Any], *, is_named: bool) -> dict[str, Any]:
    """Of the files in a folder, `--as` is for the CSV files only."""
    takes_kind = is_named or Source.at(Path(path)).suffix in delimited.SUFFIXES
    return {key: value for key, value in options.items() if key != "kind" or takes_kind}


def _refresh(
    database: Database,
    collection: Collection,
    targets: Sequence[Target],
    report: SyncReport,
    options: Mapping[str, Any],
    progress: bool,
    *,
    is_renamed: bool,
) -> None:
    report.collections.append(collection.name)
    known = _known_files(database, collection.name)
    labels, gone = _list_files(collection, targets, known)
    in_units: dict[_Unit, dict[str, _Known]] = {}
    for path, file in known.items():
        in_units.setdefault(_unit(path), {})[path] = file
    named = {target.folder / name for target in targets if not target.is_folder for name in target.files}
    members = []
    for name, label in sorted(labels.items()):
        location, path = collection.folder / name, storable(name)
        given = options_for(name, options, is_named=location in named)
        source = Source(location, str(location), label, _options(_unit(path), in_units, given))
        members.append(Member(store.file_id(collection.name, path), path, source))

    jobs = []
    for job in group_members(collection.name, members, ALL_KINDS):
        before = in_units.get(_unit(job.members[0].path), {})
        now = {member.path: member.source.options for member in job.members}
        same_files = now == {path: file.options for path, file in before.items()}
        if is_renamed and any(file.kind == "logic" and "/" not in path for path, file in before.items()):
            same_files = False  # The name of its folder is part of what a logic file says.
        if same_files and all(member.state and member.state == before[member.path].state for member in job.members):
            skipped = sum(file.status == "skipped" for file in before.values())
            report.skipped += skipped
            report.unchanged += len(before) - skipped
            continue
        job.loaded = {file.file_id: file.sha256 for file in before.values() if file.sha256}
        job.loaded_kind = next((file.kind for file in before.values() if file.sha256 and "kind" not in options), None)
        job.may_skip = same_files and all(file.status == "loaded" for file in before.values())
        jobs.append(job)

    # A file that is gone from a set goes when the rest of the set has loaded without it.
    left_to_jobs = {file_id for job in jobs for file_id in job.loaded}
    if removed := [known[path].file_id for path in gone if known[path].file_id not in left_to_jobs]:
        with database.transaction():
            store.remove_files(database, removed)
    report.removed += len(removed)

    for outcome in run_jobs(database, jobs, store.save, progress=progress):
        report.count(outcome)


def _unit(path: str) -> _Unit:
    return _Unit(*(registry.file_set(path) or (None, path)))


def _known_files(database: Database, collection: str) -> dict[str, _Known]:
    sql = "SELECT path, file_id, kind, status, sha256, stamp, options FROM raw_files WHERE collection = ?"
    return {row[0]: _Known._make((*row[1:-1], json.loads(row[-1]))) for row in database.execute(sql, [collection])}


def _list_files(
    collection: Collection, targets: Sequence[Target], known: Mapping[str, _Known]
) -> tuple[dict[str, str], set[str]]:
    """The files to look at, each with its name for messages, and the known files that are gone."""
    labels: dict[str, str] = {}
    scopes = []
    for target in targets:
        prefix = _prefix(collection, target)
        shown = as_given(target.folder, target.given)
        labels |= {prefix + name: str(shown / name) for name in target.files}
        if target.is_folder:
            scopes.append(prefix)
    sets = {found for path in labels if (found := registry.file_set(path))}
    members = {folder + name for kind, folder in sets for name in registry.FILE_SETS[kind]}
    seen = {storable(path) for path in labels}
    unseen = {path for path in known.keys() - seen if path in members or path.startswith(tuple(scopes))}
    for path in (members | unseen) - labels.keys():
        # The rest of a set, and files of a hidden folder that were once synced by name.
        location = collection.folder / path
        if os.path.lexists(location) if path in members else "/." in f"/{path}" and location.is_file():
            labels[path] = str(location)
    return labels, unseen - labels.keys()


def _options(unit: _Unit, in_units: Mapping[_Unit, Mapping[str, _Known]], given: Mapping[str, Any]) -> dict[str, Any]:
    """An option holds for a file, and for any that joins its set, until a sync gives another."""
    stored = max(in_units.get(unit, {}).values(), key=lambda file: file.sha256 is not None, default=None)
    used = {key: value for key, value in given.items() if registry.SET_OPTIONS.get(key, unit.set_kind) == unit.set_kind}
    merged = (stored.options if stored else {}) | used
    return {key: value for key, value in merged.items() if (key, value) != ("kind", None)}
