"""Compare two states of logic files, benchmark runs or operator profiles. The macros of `sql/views/diff/` decide."""

import math
from dataclasses import dataclass, field
from os import fspath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, get_args

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import storable
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.commands.diff.macros import MACROS
from warehouse.commands.diff.uncompared import (
    note_damaged_files,
    note_lost_files,
    recognised_kind,
    short_steps,
    uncompared_files,
    unread_times,
    untimed_launches,
)
from warehouse.db.database import Database
from warehouse.exporters.change_summary import summary_of
from warehouse.ingest.operator_files import operator_options, unpooled_traces
from warehouse.ingest.revisions import Comparison, Revision, are_revisions, compare_range, is_range
from warehouse.loaders.profiles.profile import WITHOUT_COUNTERS
from warehouse.storage.aiter import AITER, with_whole_families
from warehouse.storage.changes import COLUMNS, ChangeNames, Gate
from warehouse.storage.families import TRACES, family_of
from warehouse.storage.inputs import (
    LOGIC,
    OPERATOR_FILES,
    Family,
    Input,
    InputName,
    name_file,
    open_inputs,
    open_revisions,
)
from warehouse.storage.reroutes import Workload, list_unchanged_logic, rerouted, rerouted_in_revisions

TraceKey = Literal["operator", "shape", "step"]
_TRACE_CHANGES = "FROM trace_diff(?, ?, ?, ?, ?) ORDER BY subject = 'total', abs(change_us) DESC, item"


@dataclass
class DiffReport:
    changes: Table
    """path, line, subject, item, change, old_value, new_value, unit, change_pct, detail."""
    warnings: list[Diagnostic] = field(default_factory=list)
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about files that could not be read."""
    not_compared: list[Diagnostic] = field(default_factory=list)
    """The warnings about a file that has lost all its items, a trace with launches of unknown time, a call that
    `fail_on` cannot judge, or two sides with nothing in common."""
    failures: Table = field(default_factory=lambda: Table([], []))
    """The rows of `changes` that `fail_on` names."""
    summary: str = ""
    """The counts of `changes` in one line, with the share of the work that was rerouted."""
    calls: int | None = None
    """How many distinct calls the workload has, if there is one."""

    @property
    def regressions(self) -> int:
        return sum(row["change"] == "regressed" for row in self.changes)


def diff(
    old: InputName,
    new: InputName | None = None,
    *,
    threshold: float = 2,
    min_us: float | None = None,
    by: TraceKey | None = None,
    operator: str | None = None,
    workload: InputName | None = None,
    arch: str | None = None,
    cu_count: int | None = None,
    device: str | None = None,
    fail_on: ChangeNames = ("regressed",),
    db: InputName | None = None,
    progress: bool = False,
) -> DiffReport:
    """What differs between two files, or between two folders or collections of the warehouse `db`.

    `old` may also be two git revisions, `A..B` or `A...B`. `new` is then the file or folder to compare, if not all.

    A score or a time counts as moved if it did by more than `threshold` percent. In operator files and traces, it
    must also move by `min_us` microseconds: by default 0 and 1. Traces are compared `by` operator, shape or step, and
    `changes` then has the rows of `trace_diff`.

    With a `workload`, as `which` takes it, each call that gets another kernel is a row. `arch`, `cu_count` and `device`
    say where it runs. The changes that `fail_on` names are the report's `failures`.
    """
    comparison = compare_range(fspath(old), None if new is None else Path(new)) if is_range(fspath(old)) else None
    with Database() as database:
        return compare(
            database,
            old,
            new,
            comparison,
            threshold=threshold,
            min_us=min_us,
            by=by,
            operator=operator,
            workload=workload,
            arch=arch,
            cu_count=cu_count,
            device=device,
            fail_on=fail_on,
            db=db,
            progress=progress,
        )[0]


def compare(
    database: Database,
    old: InputName,
    new: InputName | None,
    comparison: Comparison | None,
    *,
    threshold: float = 2,
    min_us: float | None = None,
    by: TraceKey | None = None,
    operator: str | None = None,
    workload: InputName | None = None,
    arch: str | None = None,
    cu_count: int | None = None,
    device: str | None = None,
    fail_on: ChangeNames = ("regressed",),
    db: InputName | None = None,
    progress: bool = False,
) -> tuple[DiffReport, Input, Input]:
    """`diff` in the caller's empty database, where the old and the new input stay loaded."""
    if not 0 <= threshold < math.inf:
        raise WarehouseError(f"--threshold: expected a percentage of 0 or more, found {threshold}")
    if not 0 <= (min_us or 0) < math.inf:
        raise WarehouseError(f"--min-us: expected a time of 0 or more, found {min_us}")
    if comparison is None and new is None:
        raise WarehouseError(f"{old}: nothing to compare it with; give OLD and NEW, or git revisions as A..B")
    if comparison and operator is not None:
        raise WarehouseError("--operator is for two single files, not for git revisions; leave it out")
    calls, gate = Workload.of(workload, arch, cu_count, device), Gate.of(fail_on, has_workload=workload is not None)
    names = [old, new] if comparison is None and new is not None else []
    # Traces have other columns, so those in a folder are compared only if it holds nothing else to compare.
    are_traces = _has_only_traces(comparison) if comparison else family_of([old], MACROS, db) == TRACES
    if by is not None and not (are_traces and by in get_args(TraceKey)):
        raise WarehouseError("--by compares two traces by operator, shape or step; correct it, or leave it out")
    families = [family for family in MACROS if (family == TRACES) == are_traces]
    options = {**WITHOUT_COUNTERS, **({} if comparison else operator_options(names, operator))}
    if comparison:
        # The time of a trace is the sum of all its files, also of those that did not change.
        loaded = comparison.including(list(comparison.unchanged)) if are_traces else with_whole_families(comparison)
        before, after = _open_comparison(database, loaded, families, options, progress)
        list_unchanged_logic(database, comparison, before, after)
        note_damaged_files(after, comparison.new.blobs)
    else:
        if calls:
            calls.read(database)
        try:
            before, after = open_inputs(database, names, families, db=db, options=options, progress=progress)
        except WarehouseError as error:
            if are_revisions(*(fspath(name) for name in names)):  # `git diff A B` takes them in this way.
                raise WarehouseError(f"{error}. To compare git revisions, write {old}..{new}") from None
            raise
        if calls and not (LOGIC in before.files and LOGIC in after.files):
            raise WarehouseError(f"{old}: --workload is only for logic files; leave it out")
    if min_us is not None and not comparison and not {TRACES, OPERATOR_FILES, AITER} & before.files.keys():
        raise WarehouseError(f"{old}: --min-us is only for operator files, traces and AITER tables; leave it out")
    if before.is_file != after.is_file and not are_traces:
        raise WarehouseError(f"{new}: cannot compare a file with a folder or collection; give two of either")
    if not comparison and not before.files.keys() & after.files.keys():
        held = [" and ".join(f"{family.what}s" for family in side.files) for side in (before, after)]
        raise WarehouseError(f"{new}: has {held[1]}, but {old} has {held[0]}; give two inputs of the same type")
    note_lost_files(database, before, after)
    note_lost_files(database, after, before)
    if are_traces:
        changes = _trace_changes(database, before, after, threshold, 1 if min_us is None else min_us, by)
    else:
        changes = _changes(database, before, after, threshold, min_us or 0)
    untimed = untimed_launches(database, before, after) if are_traces else {}
    not_compared = uncompared_files(database, before, after, changes, comparison, list(untimed))
    not_compared += unread_times(database, after, changes)
    if are_traces and by != "step" and any("per step" in (row["detail"] or "") for row in changes):
        not_compared += short_steps(database, before) + short_steps(database, after)
    if comparison:
        moved = rerouted_in_revisions(database, comparison, before, after, calls, gate, progress=progress)
    else:
        moved = rerouted(database, before, after, calls) if LOGIC in before.files and LOGIC in after.files else []
    changes = Table(changes.columns, changes.rows + moved)
    not_compared += gate.undecided(changes)
    warnings = not_compared + before.warnings + after.warnings + (calls.warnings if calls else [])
    unsure = sorted({row["path"] for row in changes if row["change"] in ("improved", "regressed") and not row["unit"]})
    note = "the unit of the scores is unknown on both sides; they are compared as if it were the same"
    warnings += [Diagnostic.warning(path, None, note) for path in unsure]
    if {row["change"] for row in changes if row["subject"] == "file"} >= {"added", "removed"}:
        advice = "added and removed files are not compared, as files pair by path; rename them, or name two files"
        warnings.append(Diagnostic.warning(after.label, None, advice))
    unread, count = before.unread + after.unread, calls.calls if calls else None
    summary = summary_of(changes, count)
    if untimed:
        summary += f"; {counted(sum(untimed.values()), 'launch', 'launches')} of unknown time"
    report = DiffReport(changes, warnings, unread, not_compared, gate.failures(changes), summary, count)
    return report, before, after


def _has_only_traces(comparison: Comparison) -> bool:
    if not any(path.lower().removesuffix(".gz").endswith(".csv") for path in comparison.new.blobs):
        return False
    with TemporaryDirectory() as scratch:

        def kinds(side: Revision) -> set[str | None]:
            return {recognised_kind(source) for source in side.sources(Path(scratch)).values()} - {None}

        # The old side shows a file of another family that was removed.
        return kinds(comparison.new) == set(TRACES.kinds) >= kinds(comparison.old)


def _open_comparison(
    database: Database, comparison: Comparison, families: list[Family], options: dict[str, Any], progress: bool
) -> list[Input]:
    sides = open_revisions(database, [comparison.old, comparison.new], families, options=options, progress=progress)
    # `logic_diff` finds renamed files by their meaning. Other files pair by path.
    renamed = "UPDATE raw_files SET path = ? WHERE collection = ? AND path = ? AND kind <> 'logic'"
    for path, old_path in comparison.renamed.items():
        database.execute(renamed, [storable(path), sides[0].collection, storable(old_path)])
    return sides


def _trace_changes(
    database: Database, old: Input, new: Input, threshold: float, min_us: float, by: TraceKey | None
) -> Table:
    database.compute_once("_trace_form_cases")
    for side in (old, new):
        side.warnings += unpooled_traces(database, side.collection, side.label_of)
        has_steps = "SELECT count(step_id) FROM _trace_launches WHERE collection = ?"
        if by == "step" and not database.value(has_steps, [side.collection]):
            raise WarehouseError(f"{side.label}: has no Step Id; compare by operator or shape")
    arguments = [old.collection, new.collection, float(threshold), float(min_us), by or "operator"]
    return database.table(_TRACE_CHANGES, arguments)


def _changes(database: Database, old: Input, new: Input, threshold: float, min_us: float) -> Table:
    if old.is_file:
        name_file(database, old.collection, next(iter(new.sources)))
    macros = [macros for family, macros in MACROS.items() if family in old.files | new.files]
    if not macros:  # Two revisions in which no such file differs.
        return Table(COLUMNS.split(", "), [])
    parts = " UNION ALL ".join(f"SELECT {COLUMNS} FROM {macro.changes}($1, $2, $3{macro.more})" for macro in macros)
    sql = f"{parts} ORDER BY path, line NULLS FIRST, item, change"
    floor = [float(min_us)] if any(macro.more for macro in macros) else []
    changes = database.table(sql, [old.collection, new.collection, float(threshold), *floor])
    if not old.is_file:
        # A file that could not be read was neither added nor removed.
        unread = old.unread_paths | new.unread_paths
        return Table(changes.columns, [row for row in changes.rows if row[1] is not None or row[0] not in unread])
    [old_path] = old.sources  # A removed item has its line in the old file.
    return Table(changes.columns, [(old_path, *row[1:]) if row[4] == "removed" else row for row in changes.rows])
