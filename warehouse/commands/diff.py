"""Compare two states of logic files, benchmark runs or operator profiles. The macros of `sql/views/diff/` decide."""

import math
from dataclasses import dataclass, field

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.storage.inputs import LOGIC, OPERATOR_FILES, RESULTS, Input, InputName, name_file, open_inputs

# Each takes two collections and the threshold, and returns these columns.
_MACROS = {LOGIC: "logic_diff", RESULTS: "bench_diff", OPERATOR_FILES: "profile_diff"}
_COLUMNS = "path, line, subject, item, change, old_value, new_value, unit, change_pct, detail"


@dataclass
class DiffReport:
    changes: Table
    """path, line, subject, item, change, old_value, new_value, unit, change_pct, detail."""
    warnings: list[Diagnostic] = field(default_factory=list)
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about files that could not be read."""

    @property
    def regressions(self) -> int:
        return sum(row["change"] == "regressed" for row in self.changes)


def diff(
    old: InputName, new: InputName, *, threshold: float = 2, db: InputName | None = None, progress: bool = False
) -> DiffReport:
    """What differs between two files, or between two folders or collections of the warehouse `db`.

    A score or a time counts as moved if it did by more than `threshold` percent.
    """
    if not 0 <= threshold < math.inf:
        raise WarehouseError(f"--threshold: expected a percentage of 0 or more, found {threshold}")
    with Database() as database:
        before, after = open_inputs(database, [old, new], list(_MACROS), db=db, progress=progress)
        if before.is_file != after.is_file:
            raise WarehouseError(f"{new}: cannot compare a file with a folder or collection; give two of either")
        if not before.files.keys() & after.files.keys():
            held = [" and ".join(f"{family.what}s" for family in side.files) for side in (before, after)]
            raise WarehouseError(f"{new}: has {held[1]}, but {old} has {held[0]}; give two inputs of the same type")
        changes = _changes(database, before, after, threshold)
    warnings = before.warnings + after.warnings
    unsure = sorted({row["path"] for row in changes if row["change"] in ("improved", "regressed") and not row["unit"]})
    note = "the unit of the scores is unknown on both sides; they are compared as if it were the same"
    warnings += [Diagnostic.warning(path, None, note) for path in unsure]
    if {row["change"] for row in changes if row["subject"] in ("file", "library")} >= {"added", "removed"}:
        advice = "added and removed files are not compared, as files pair by path; rename them, or name two files"
        warnings.append(Diagnostic.warning(after.label, None, advice))
    return DiffReport(changes, warnings, before.unread + after.unread)


def _changes(database: Database, old: Input, new: Input, threshold: float) -> Table:
    if old.is_file:
        name_file(database, old.collection, next(iter(new.sources)))
    macros = [macro for family, macro in _MACROS.items() if family in old.files | new.files]
    parts = " UNION ALL ".join(f"SELECT {_COLUMNS} FROM {macro}($1, $2, $3)" for macro in macros)
    sql = f"{parts} ORDER BY path, line NULLS FIRST, item, change"
    changes = database.table(sql, [old.collection, new.collection, float(threshold)])
    if not old.is_file:
        return changes
    [old_path] = old.sources  # A removed item has its line in the old file.
    return Table(changes.columns, [(old_path, *row[1:]) if row[4] == "removed" else row for row in changes.rows])
