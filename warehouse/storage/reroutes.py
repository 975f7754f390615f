"""Find the sizes and calls that get another kernel after an edit. The macros of `sql/views/reroutes/` decide."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os import PathLike, fspath
from os.path import exists
from pathlib import PurePosixPath
from typing import Any

from warehouse.base.errors import Diagnostic, LoadError, WarehouseError
from warehouse.base.paths import storable
from warehouse.db.database import Database
from warehouse.ingest.logic_copies import copy_logic, logic_paths
from warehouse.ingest.reading import read_sources
from warehouse.ingest.revisions import Comparison
from warehouse.ingest.workloads import read_workload
from warehouse.loaders import registry
from warehouse.loaders.core.rows import is_damage
from warehouse.loaders.core.source import Source
from warehouse.loaders.logic.logic_heads import Traits, file_traits, head_traits, may_agree, name_traits
from warehouse.storage.changes import COLUMNS, Gate
from warehouse.storage.devices import NoLogicForDevice, choose_devices
from warehouse.storage.inputs import LOGIC, Input

Rows = list[tuple[Any, ...]]

_AFFECTED = "CREATE OR REPLACE TEMP TABLE affected_files AS FROM _affected_files(?, ?)"
_SIZES = f"SELECT {COLUMNS} FROM _logic_reroutes('affected_files') ORDER BY path, line NULLS FIRST, item"
_CALLS = f"""
    SELECT {COLUMNS.replace("path", "? AS path")}
    FROM _call_changes('_distinct_calls', 'chosen_devices', 'affected_files')
"""


@dataclass
class Workload:
    """The calls to compare, and the device that they run on. Without a device, all that the files tell apart count."""

    name: str | PathLike[str]
    arch: str | None = None
    cu_count: int | None = None
    device: str | None = None
    calls: int = 0
    """How many distinct calls it has, once it is read."""
    warnings: list[Diagnostic] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        name: str | PathLike[str] | None,
        arch: str | None = None,
        cu_count: int | None = None,
        device: str | None = None,
    ) -> "Workload | None":
        if name is None and (arch, cu_count, device) != (None, None, None):
            raise WarehouseError("--arch, --cu-count and --device say where a workload runs; give --workload too")
        return None if name is None else cls(name, arch, cu_count, device)

    def read(self, database: Database) -> None:
        """Call it on an empty database."""
        self.warnings = read_workload(database, self.name)
        for lost in filter(is_damage, self.warnings):  # It could be the very call that an edit reroutes.
            raise WarehouseError(f"{lost}; repair or remove it, so that every call is checked")
        self.calls = database.value("SELECT count(*) FROM _distinct_calls")


def rerouted(
    database: Database, old: Input, new: Input, workload: Workload | None, comparison: Comparison | None = None
) -> Rows:
    """Rows for a diff: the tuned sizes and libraries by place, and then the calls, most work first.

    With a `comparison`, only a part of its revisions is loaded.
    """
    database.compute_once("_selection_files")
    database.execute(_AFFECTED, [old.collection, new.collection])
    is_affected = database.value("SELECT count(*) FROM affected_files")
    rows = database.execute(_SIZES) if is_affected else []
    if workload:
        try:
            choose_devices(database, [old, new], arch=workload.arch, cu_count=workload.cu_count, device=workload.device)
        except NoLogicForDevice as error:
            if not comparison:
                raise
            if error.arch and not _has_unchanged_logic(comparison, error.arch, database):
                advice = f"no logic file for {error.arch}; check --arch and the path"
                raise WarehouseError(f"{new.label}: {advice}") from error
            new.warnings.append(
                Diagnostic.warning(new.label, None, "no changed logic file is for the workload's device")
            )
            return rows
        if is_affected:
            rows += database.execute(_CALLS, [storable(fspath(workload.name)) if exists(workload.name) else "WORKLOAD"])
    return rows


def list_unchanged_logic(database: Database, comparison: Comparison, old: Input, new: Input) -> None:
    """Whether a file is built depends on what lies beside it, also where that is not loaded."""
    paths = [storable(path) for path in comparison.unchanged if path.endswith(".yaml")]
    listed = "FROM unnest(?::VARCHAR[]) AS sides (collection), unnest(?::VARCHAR[]) AS files (path)"
    database.execute(f"CREATE TEMP TABLE unchanged_paths AS {listed}", [[old.collection, new.collection], paths])
    loaded = "SELECT collection, path FROM raw_files WHERE kind = 'logic'"
    database.replace_table("_logic_paths", f"{loaded} UNION FROM unchanged_paths")


def rerouted_in_revisions(
    loaded: Database,
    comparison: Comparison,
    old: Input,
    new: Input,
    workload: Workload | None,
    gate: Gate,
    *,
    progress: bool,
) -> Rows:
    """`rerouted`, where only the files that differ are `loaded`.

    For a workload, or a gate on reroutes, the unchanged files for the same calls are parsed too. They go into another
    database, so that the caller still sees only what differs.
    """
    edited = [(side, logic_paths(loaded, side.collection)) for side in (old, new)]
    has_edits = any(paths for _, paths in edited)
    if not workload and not (has_edits and "rerouted" in gate.changes):
        return rerouted(loaded, old, new, None) if has_edits else []
    with Database() as database:
        if workload:
            workload.read(database)
        if not has_edits:
            return []
        database.append("raw_collections", [(side.collection, "", True) for side in (old, new)])
        list_unchanged_logic(database, comparison, old, new)
        copy_logic(loaded, database, {side.collection: paths for side, paths in edited})
        sources = _siblings(comparison, [side.sources[path] for side, paths in edited for path in paths], database)
        reading = read_sources(
            database, new.collection, sources, kinds=LOGIC.kinds, what=LOGIC.what, keep_going=True, progress=progress
        )
        note = "; this file did not change, but kernels were chosen without it"
        new.warnings += [fault._replace(message=fault.message + note) for fault in reading.unread]
        both = {path: file for path, file in logic_paths(database, new.collection).items() if path in sources}
        copy_logic(database, database, {old.collection: both})
        return rerouted(database, old, new, workload, comparison)


def _siblings(comparison: Comparison, edited: list[Source], database: Database) -> dict[str, Source]:
    """The unchanged files, but for those whose name or first lines show that they serve other calls."""

    def any_agrees(traits: Traits, others: Iterable[Traits]) -> bool:
        return any(may_agree(traits, other) for other in others)

    wanted = [dict(items) for items in {tuple(file_traits(source).items()) for source in edited}]
    extensions = {".yaml", ".yml", *(source.suffix for source in edited)}
    blobs = {
        path: blob
        for path, blob in comparison.unchanged.items()
        if _extension(path) in extensions and any_agrees(name_traits(path), wanted)
    }
    return {
        storable(path): source
        for path, source in replace(comparison.new, blobs=blobs).sources(database.scratch).items()
        # A copy of the source reads the head, so that it is not kept in memory.
        if any_agrees(file_traits(replace(source)), wanted)
    }


def _has_unchanged_logic(comparison: Comparison, arch: str, database: Database) -> bool:
    """Whether an unchanged file may be for `arch`. If none is, a mistyped name would let every change pass."""
    blobs = {
        path: blob for path, blob in comparison.unchanged.items() if _extension(path) in (".yaml", ".yml", ".json")
    }
    for source in map(replace, replace(comparison.new, blobs=blobs).sources(database.scratch).values()):
        with suppress(LoadError, OSError):
            if may_agree({"arch": arch}, head_traits(source)) and registry.recognise(source, LOGIC.kinds):
                return True
    return False


def _extension(path: str) -> str:
    return PurePosixPath(path.lower().removesuffix(".gz")).suffix
