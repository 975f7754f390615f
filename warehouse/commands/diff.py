"""Compare two states of logic files, benchmark runs or operator profiles. The macros of `sql/views/diff/` decide."""

import math
from dataclasses import dataclass, field
from os import fspath
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import require, storable
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.ingest.reading import read_files
from warehouse.loaders.registry import RESULT_KINDS
from warehouse.storage.inputs import Subject, name_file, names_collections, opened_collections

_MACROS = {"logic": "logic_diff", "profile": "profile_diff"} | dict.fromkeys(RESULT_KINDS, "bench_diff")
_FAMILIES = {"logic_diff": "logic files", "bench_diff": "benchmark results", "profile_diff": "operator profiles"}
_WHAT = "logic file, benchmark result or operator profile"
_COLUMNS = "path, line, subject, item, change, old_value, new_value, unit, change_pct, detail"


@dataclass
class DiffReport:
    changes: Table
    """path, line, subject, item, change, old_value, new_value, unit, change_pct, detail."""
    warnings: list[Diagnostic] = field(default_factory=list)

    @property
    def regressions(self) -> int:
        return sum(row["change"] == "regressed" for row in self.changes)


def diff(
    old: Subject, new: Subject, *, threshold: float = 2, db: Subject | None = None, progress: bool = False
) -> DiffReport:
    """What differs between two files, two folders, or two collections of the warehouse `db`.

    A score or a time counts as moved if it did by more than `threshold` percent.
    """
    if not 0 <= threshold < math.inf:
        raise WarehouseError(f"--threshold: expected a percentage of 0 or more, found {threshold}")
    labels = fspath(old), fspath(new)
    if names_collections(labels, db):
        with opened_collections(labels, db) as (database, warnings):
            return _compare(database, labels, labels, threshold, warnings)

    paths = {"old": Path(old), "new": Path(new)}
    for path in paths.values():
        require(path)
    if paths["old"].is_dir() != paths["new"].is_dir():
        raise WarehouseError(f"{new}: cannot compare a file with a folder; name two files or two folders")
    with Database() as database:
        warnings = []
        for name, path in paths.items():
            warnings += read_files(database, name, [path], kinds=tuple(_MACROS), what=_WHAT, progress=progress).warnings
            if not path.is_dir():
                name_file(database, name, storable(paths["new"].as_posix()))
        report = _compare(database, ("old", "new"), labels, threshold, warnings)
    if not paths["old"].is_dir():
        # The line of what was removed is one of the old file.
        old_path = storable(paths["old"].as_posix())
        rows = [(old_path, *row[1:]) if row[4] == "removed" else row for row in report.changes.rows]
        report.changes = Table(report.changes.columns, rows)
    return report


def _compare(
    database: Database, names: tuple[str, str], labels: tuple[str, str], threshold: float, warnings: list[Diagnostic]
) -> DiffReport:
    kinds = "SELECT DISTINCT kind FROM raw_files WHERE collection = ? AND kind IS NOT NULL"
    old, new = ({_MACROS[kind] for (kind,) in database.execute(kinds, [name]) if kind in _MACROS} for name in names)
    if not old & new:
        held = [" and ".join(_FAMILIES[macro] for macro in sorted(side)) or f"no {_WHAT}" for side in (old, new)]
        raise WarehouseError(f"{labels[1]}: holds {held[1]}, and {labels[0]} {held[0]}; name two of a kind")
    parts = " UNION ALL ".join(f"SELECT {_COLUMNS} FROM {macro}($1, $2, $3)" for macro in sorted(old | new))
    changes = database.table(f"{parts} ORDER BY path, line NULLS FIRST, item, change", [*names, float(threshold)])
    unsure = sorted({row["path"] for row in changes if row["change"] in ("improved", "regressed") and not row["unit"]})
    note = "the unit of the scores is unknown on both sides; they are compared as if it were the same"
    warnings += [Diagnostic.warning(path, None, note) for path in unsure]
    if {row["change"] for row in changes if row["subject"] in ("file", "library")} >= {"added", "removed"}:
        advice = "added and removed files are not compared, as files pair by path; rename them, or name two files"
        warnings.append(Diagnostic.warning(labels[1], None, advice))
    return DiffReport(changes, warnings)
