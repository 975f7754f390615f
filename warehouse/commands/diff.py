"""Compare two states of logic files, benchmark runs or operator profiles. The macros of `sql/views/diff/` decide."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from os import fspath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple, get_args

from warehouse.base.errors import Diagnostic, LoadError, WarehouseError
from warehouse.base.paths import storable
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.db.database import Database
from warehouse.exporters.change_summary import summary_of
from warehouse.ingest.operator_files import operator_options, unpooled_traces
from warehouse.ingest.reading import Skipped
from warehouse.ingest.revisions import Comparison, Revision, are_revisions, compare_range, is_range
from warehouse.loaders import registry
from warehouse.loaders.core import damage
from warehouse.loaders.core.source import Source
from warehouse.loaders.profiles.profile import WITHOUT_COUNTERS
from warehouse.storage.aiter import AITER, with_whole_families
from warehouse.storage.changes import COLUMNS, ChangeNames, Gate
from warehouse.storage.families import TRACES, family_of
from warehouse.storage.inputs import (
    LOGIC,
    OPERATOR_FILES,
    RESULTS,
    Family,
    Input,
    InputName,
    name_file,
    open_inputs,
    open_revisions,
)
from warehouse.storage.reroutes import Workload, list_unchanged_logic, rerouted, rerouted_in_revisions


class _Macros(NamedTuple):
    changes: str
    """Takes two collections and the threshold, and returns `COLUMNS`."""
    items: str
    """Takes a collection, and returns the `path` of each file with its number of `items`, and maybe other counts."""
    pairs: str
    """Takes two collections, and returns a row if anything in them can be compared."""
    more: str = ""
    """The further arguments of `changes`. `$4` is the floor in microseconds."""


_MACROS = {
    LOGIC: _Macros("_logic_changes", "_logic_items", "_logic_compared"),
    RESULTS: _Macros("bench_diff", "_bench_items", "_bench_compared"),
    OPERATOR_FILES: _Macros("profile_diff", "_profile_items", "_profile_compared", ", min_us := $4"),
    AITER: _Macros("aiter_diff", "_aiter_items", "_aiter_compared", ", min_us := $4"),
    TRACES: _Macros("trace_diff", "_trace_items", "_trace_compared"),
}
_KINDS = tuple(kind for family in _MACROS for kind in family.kinds)
_RUNS = (RESULTS, TRACES)  # An empty file of these is a failed run.
TraceKey = Literal["operator", "shape", "step"]
_TRACE_CHANGES = "FROM trace_diff(?, ?, ?, ?, ?) ORDER BY subject = 'total', abs(change_us) DESC, item"
_NOT_ITEMS = ("library", "header", "total", "step")  # A change of these does not show that any item was compared.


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
    are_traces = _has_only_traces(comparison) if comparison else family_of([old], _MACROS, db) == TRACES
    if by is not None and not (are_traces and by in get_args(TraceKey)):
        raise WarehouseError("--by compares two traces by operator, shape or step; correct it, or leave it out")
    families = [family for family in _MACROS if (family == TRACES) == are_traces]
    options = {**WITHOUT_COUNTERS, **({} if comparison else operator_options(names, operator))}
    if comparison:
        # The time of a trace is the sum of all its files, also of those that did not change.
        loaded = comparison.including(list(comparison.unchanged)) if are_traces else with_whole_families(comparison)
        before, after = _open_comparison(database, loaded, families, options, progress)
        list_unchanged_logic(database, comparison, before, after)
        _note_damaged_files(after, comparison.new.blobs)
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
    _note_lost_files(database, before, after)
    _note_lost_files(database, after, before)
    if are_traces:
        changes = _trace_changes(database, before, after, threshold, 1 if min_us is None else min_us, by)
    else:
        changes = _changes(database, before, after, threshold, min_us or 0)
    untimed = _untimed_launches(database, before, after) if are_traces else {}
    not_compared = _not_compared(database, before, after, changes, comparison, list(untimed))
    not_compared += _unread_times(database, after, changes)
    if are_traces and by != "step" and any("per step" in (row["detail"] or "") for row in changes):
        not_compared += _short_steps(database, before) + _short_steps(database, after)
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
            return {_kind(source) for source in side.sources(Path(scratch)).values()} - {None}

        # The old side shows a file of another family that was removed.
        return kinds(comparison.new) == set(TRACES.kinds) >= kinds(comparison.old)


def _kind(source: Source) -> str | None:
    with suppress(LoadError, OSError):
        return registry.recognise(source, _KINDS)
    return None


def _note_damaged_files(new: Input, changed: Iterable[str]) -> None:
    """Reading looks for damage only in files like those that loaded, but a commit can change files of any family."""
    skipped = Skipped("file to compare", _KINDS, loaded=())
    for path in sorted((new.others.keys() & map(storable, changed)) - new.unread_paths):
        source = replace(Source.at(Path(path)), location=new.others[path])  # A blob has no name of its own.
        reason = Diagnostic.warning(new.label_of(path), *damage.why_unrecognised(source, _KINDS))
        if reason.message not in damage.HARMLESS and not _kind(source):
            skipped.note(new, path, source.location, reason, None)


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


def _untimed_launches(database: Database, old: Input, new: Input) -> dict[Diagnostic, int]:
    """A warning for each trace that has launches of unknown time, with their number."""
    sql = "SELECT path, min(line), count(*) FROM _trace_untimed_launches WHERE collection = ? GROUP BY path ORDER BY 1"
    untimed = {}
    for side in (old, new):
        for path, line, number in database.execute(sql, [side.collection]):
            launches = counted(number, "launch", "launches")
            message = f"the time of {launches} is unknown, first on this line, so the totals cannot be compared"
            untimed[Diagnostic.warning(side.label_of(path), line, message)] = number
    return untimed


def _short_steps(database: Database, side: Input) -> list[Diagnostic]:
    """A warning for each step that was recorded in part. Other short steps only go to the warnings of the side."""
    partial: list[Diagnostic] = []
    for step in database.table("FROM _trace_short_steps WHERE collection = ? ORDER BY path, line", [side.collection]):
        message = (
            f"step {step['step_id']} has {step['launches']:,} of the usual {step['usual']:,} launches, which lowers "
            "the average step; if it was recorded in part, remove its rows, or else compare --by step"
        )
        warning = Diagnostic.warning(side.label_of(step["path"]), step["line"], message)
        (partial if step["is_partial"] else side.warnings).append(warning)
    return partial


def _unread_times(database: Database, new: Input, changes: Table) -> list[Diagnostic]:
    """A time that an edit has made unreadable could be a slower one."""
    lost = {(row["path"], row["line"]) for row in changes if row["change"] == "incomparable"}
    if not lost or AITER not in new.files:
        return []
    places = database.execute("SELECT path, line FROM _aiter_unread_times WHERE collection = ?", [new.collection])
    message = "not compared, because its time is not a number; correct it"
    return [Diagnostic.warning(new.label_of(path), line, message) for path, line in sorted(lost.intersection(places))]


def _changes(database: Database, old: Input, new: Input, threshold: float, min_us: float) -> Table:
    if old.is_file:
        name_file(database, old.collection, next(iter(new.sources)))
    macros = [macros for family, macros in _MACROS.items() if family in old.files | new.files]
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


def _note_lost_files(database: Database, side: Input, other: Input) -> None:
    """A file that loads on the other side is part of the comparison, whatever has become of it on this one."""
    files = f"{'stored.' if side.is_synced else ''}raw_files"
    lost = f"""
        SELECT path FROM {files} WHERE collection = $1 AND NOT coalesce(kind IN $3, false)
            AND path IN (SELECT path FROM raw_files WHERE collection = $2 AND kind IN $3) ORDER BY path
    """
    for (path,) in database.execute(lost, [side.collection, other.collection, list(_KINDS)]):
        if path not in side.unread_paths:
            warning = Diagnostic.warning(side.label_of(path), None, f"cannot be read, unlike {other.label_of(path)}")
            side.warnings[:] = [*(old for old in side.warnings if old.path != warning.path), warning]
            side.unread.append(warning)
            side.unread_paths.add(path)


def _not_compared(
    database: Database, old: Input, new: Input, changes: Table, comparison: Comparison | None, known: list[Diagnostic]
) -> list[Diagnostic]:
    compared = {(row["path"], row["change"]) for row in changes if row["subject"] not in _NOT_ITEMS}
    moved = any(change in ("improved", "regressed", "changed") for _, change in compared)
    warnings, found_pair = list(known), False
    if comparison:  # Files that are the same in both revisions are pairs too, although they are not loaded.
        extensions = {Path(path).suffix for path in (*old.sources, *new.sources)}
        has_same = any(Path(path).suffix in extensions for path in comparison.unchanged)
        found_pair = has_same or not (old.files and new.files)
    for family in (family for family in _MACROS if family in old.files and family in new.files):
        macros = _MACROS[family]
        warnings += [
            Diagnostic.warning(side.label_of(path), None, f"{message}, so it cannot be compared")
            for path, side, message in sorted(_emptied(database, family, old, new), key=lambda item: item[0])
            if side is old or (path, "regressed") not in compared
            if not any(warning.path == side.label_of(path) for warning in known)
        ]
        pairs = f"SELECT 1 FROM {macros.pairs}(?, ?) LIMIT 1"
        found_pair = found_pair or moved or bool(database.value(pairs, [old.collection, new.collection]))
    if not found_pair and not warnings:
        warnings.append(
            Diagnostic.warning(new.label, None, f"has no item that can be compared with one of {old.label}")
        )
    return warnings


def _emptied(database: Database, family: Family, old: Input, new: Input) -> Iterator[tuple[str, Input, str]]:
    """The path and side of each file that has nothing to compare, and why."""
    before, after = (
        {row.pop("path"): row for row in database.table(f"FROM {_MACROS[family].items}(?)", [side.collection])}
        for side in (old, new)
    )
    if family in _RUNS:
        for side, files, others in ((new, after, before), (old, before, {})):
            failed = (path for path, counts in files.items() if not counts["items"] and others.get(path) != counts)
            yield from ((path, side, "has no usable result") for path in failed)
        return
    for path in before.keys() & after.keys():
        if lost := [name for name, count in before[path].items() if count and not after[path][name]]:
            yield path, new, f"has lost all its {lost[0]}"
