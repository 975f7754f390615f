"""Find the sizes and calls that get another kernel after an edit. The macros of `sql/views/reroutes/` decide."""

from dataclasses import dataclass, field
from os import PathLike, fspath
from os.path import exists
from typing import Any

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import storable
from warehouse.db.database import Database
from warehouse.ingest.workloads import read_workload
from warehouse.storage.changes import COLUMNS
from warehouse.storage.devices import choose_devices
from warehouse.storage.inputs import Input

_SIZES = f"SELECT {COLUMNS} FROM _logic_reroutes('affected_files') ORDER BY path, line NULLS FIRST, item"
_CALLS = f"SELECT {COLUMNS} FROM _call_changes('_distinct_calls', 'chosen_devices', 'affected_files'), (SELECT ? AS path)"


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
        cls, name: str | PathLike[str] | None, arch: str | None, cu_count: int | None, device: str | None
    ) -> "Workload | None":
        if name is None and (arch, cu_count, device) != (None, None, None):
            raise WarehouseError("--arch, --cu-count and --device say where a workload runs; give --workload too")
        return None if name is None else cls(name, arch, cu_count, device)

    def read(self, database: Database) -> None:
        """Call it on an empty database."""
        self.warnings = read_workload(database, self.name)
        self.calls = database.value("SELECT count(*) FROM _distinct_calls")


def find_affected(database: Database, old: Input, new: Input) -> bool:
    """Fill the table `affected_files`, and tell whether it has any."""
    database.compute_once("_selection_files")
    affected = "CREATE OR REPLACE TEMP TABLE affected_files AS FROM _affected_files(?, ?)"
    database.execute(affected, [old.collection, new.collection])
    return bool(database.value("SELECT count(*) FROM affected_files"))


def rerouted(database: Database, old: Input, new: Input, workload: Workload | None) -> list[tuple[Any, ...]]:
    """Rows for a diff: the tuned sizes and libraries by place, and then the calls, most work first."""
    is_affected = find_affected(database, old, new)
    rows = database.execute(_SIZES) if is_affected else []
    if workload:
        # Of two revisions, only a part is loaded, and it may be for other devices alone.
        device = {"arch": workload.arch, "cu_count": workload.cu_count, "device": workload.device}
        choose_devices(database, [old, new], **device, required=not old.revision)  # type: ignore[arg-type]
        if is_affected:
            label = storable(fspath(workload.name)) if exists(workload.name) else "WORKLOAD"
            rows += database.execute(_CALLS, [label])
    return rows
