"""Compare logic files with their edited form, before that is written."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.exporters.change_summary import summary_of
from warehouse.ingest.logic_copies import copy_logic, logic_paths
from warehouse.ingest.reading import read_sources
from warehouse.loaders.core.source import Source
from warehouse.storage.changes import COLUMNS, ChangeNames, Gate
from warehouse.storage.inputs import LOGIC, Input
from warehouse.storage.reroutes import Rows, Workload, rerouted

_OTHER_CHANGES = f"SELECT {COLUMNS} FROM _logic_changes(?, ?, 2) ORDER BY path, line NULLS FIRST, item, change"


def _no_changes() -> Table:
    return Table(COLUMNS.split(", "), [])


@dataclass
class Effects:
    """What an edit does to the choice of kernels. The rows are those of a `diff` of the files and their edited form."""

    changes: Table = field(default_factory=_no_changes)
    """The rerouted sizes, libraries and calls, and any other change that `fail_on` names."""
    failures: Table = field(default_factory=_no_changes)
    """The changes that `fail_on` names. If there are any, nothing was written."""
    summary: str = ""
    warnings: list[Diagnostic] = field(default_factory=list)


class Review:
    """Give it to `rewrite`, and read `effects` afterwards. `collection` holds the logic files before the edit.

    Without `reroutes`, only what `workload` and `fail_on` ask for is computed.
    """

    def __init__(
        self,
        database: Database,
        collection: str,
        workload: Workload | str | PathLike[str] | None = None,
        fail_on: ChangeNames = (),
        *,
        reroutes: bool = True,
        progress: bool = False,
    ) -> None:
        self.database, self.collection, self.progress = database, collection, progress
        self.workload = workload if isinstance(workload, Workload) else Workload.of(workload)
        self.gate = Gate.of(fail_on, has_workload=workload is not None)
        self.is_wanted = reroutes or bool(self.workload or self.gate.rules)
        self.inputs = [self.workload.name] if self.workload else []
        self.effects = Effects()

    def approves(self, edited: Mapping[str, Source]) -> bool:
        """`edited` has the new form of each file that changes or is added, by its path."""
        if not self.is_wanted or not (edited or self.workload):
            return True
        with Database() as database:
            if self.workload:
                self.workload.read(database)
            changes = Table(COLUMNS.split(", "), self._changes(database, edited))
        for call in self.gate.undecided(changes):
            raise WarehouseError(str(call))
        summary = summary_of(changes, self.workload.calls if self.workload else None)
        warnings = self.workload.warnings if self.workload else []
        self.effects = Effects(changes, self.gate.failures(changes), summary, warnings)
        return not self.effects.failures

    def _changes(self, database: Database, edited: Mapping[str, Source]) -> Rows:
        old, new = (Input(self.collection, name, False, {}) for name in ("/before", "/after"))
        database.append("raw_collections", [(side.collection, "", True) for side in (old, new)])
        files = logic_paths(self.database, self.collection)
        kept = {path: file for path, file in files.items() if path not in edited}
        compares_entries = bool(self.gate.changes - {"rerouted"})
        detailed = [files[path] for path in edited if path in files and compares_entries]
        copy_logic(self.database, database, {old.collection: files, new.collection: kept}, with_parameters=detailed)
        read_sources(database, new.collection, edited, kinds=LOGIC.kinds, what=LOGIC.what, progress=self.progress)
        rows: Rows = []
        if compares_entries:
            rows += self.gate.failures(database.table(_OTHER_CHANGES, [old.collection, new.collection])).rows
        return rows + rerouted(database, old, new, self.workload)
