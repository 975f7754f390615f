"""What `diff` could not read or compare, so that it does not pass on it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from warehouse.base.errors import Diagnostic, LoadError
from warehouse.base.paths import storable
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.commands.diff.macros import KINDS, MACROS
from warehouse.db.database import Database
from warehouse.ingest.reading import Skipped
from warehouse.ingest.revisions import Comparison
from warehouse.loaders import registry
from warehouse.loaders.core import damage
from warehouse.loaders.core.source import Source
from warehouse.storage.aiter import AITER
from warehouse.storage.families import TRACES
from warehouse.storage.inputs import RESULTS, Family, Input

_RUNS = (RESULTS, TRACES)  # An empty file of these is a failed run.
_NOT_ITEMS = ("library", "header", "total", "step")  # A change of these does not show that any item was compared.


def recognised_kind(source: Source) -> str | None:
    with suppress(LoadError, OSError):
        return registry.recognise(source, KINDS)
    return None


def note_damaged_files(new: Input, changed: Iterable[str]) -> None:
    """Reading looks for damage only in files like those that loaded, but a commit can change files of any family."""
    skipped = Skipped("file to compare", KINDS, loaded=())
    for path in sorted((new.others.keys() & map(storable, changed)) - new.unread_paths):
        source = replace(Source.at(Path(path)), location=new.others[path])  # A blob has no name of its own.
        reason = Diagnostic.warning(new.label_of(path), *damage.why_unrecognised(source, KINDS))
        if reason.message not in damage.HARMLESS and not recognised_kind(source):
            skipped.note(new, path, source.location, reason, None)


def note_lost_files(database: Database, side: Input, other: Input) -> None:
    """A file that loads on the other side is part of the comparison, whatever has become of it on this one."""
    files = f"{'stored.' if side.is_synced else ''}raw_files"
    lost = f"""
        SELECT path FROM {files} WHERE collection = $1 AND NOT coalesce(kind IN $3, false)
            AND path IN (SELECT path FROM raw_files WHERE collection = $2 AND kind IN $3) ORDER BY path
    """
    for (path,) in database.execute(lost, [side.collection, other.collection, list(KINDS)]):
        if path not in side.unread_paths:
            warning = Diagnostic.warning(side.label_of(path), None, f"cannot be read, unlike {other.label_of(path)}")
            side.warnings[:] = [*(old for old in side.warnings if old.path != warning.path), warning]
            side.unread.append(warning)
            side.unread_paths.add(path)


def untimed_launches(database: Database, old: Input, new: Input) -> dict[Diagnostic, int]:
    """A warning for each trace that has launches of unknown time, with their number."""
    sql = "SELECT path, min(line), count(*) FROM _trace_untimed_launches WHERE collection = ? GROUP BY path ORDER BY 1"
    untimed = {}
    for side in (old, new):
        for path, line, number in database.execute(sql, [side.collection]):
            launches = counted(number, "launch", "launches")
            message = f"the time of {launches} is unknown, first on this line, so the totals cannot be compared"
            untimed[Diagnostic.warning(side.label_of(path), line, message)] = number
    return untimed


def short_steps(database: Database, side: Input) -> list[Diagnostic]:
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


def unread_times(database: Database, new: Input, changes: Table) -> list[Diagnostic]:
    """A time that an edit has made unreadable could be a slower one."""
    lost = {(row["path"], row["line"]) for row in changes if row["change"] == "incomparable"}
    if not lost or AITER not in new.files:
        return []
    places = database.execute("SELECT path, line FROM _aiter_unread_times WHERE collection = ?", [new.collection])
    message = "not compared, because its time is not a number; correct it"
    return [Diagnostic.warning(new.label_of(path), line, message) for path, line in sorted(lost.intersection(places))]


def uncompared_files(
    database: Database, old: Input, new: Input, changes: Table, comparison: Comparison | None, known: list[Diagnostic]
) -> list[Diagnostic]:
    compared = {(row["path"], row["change"]) for row in changes if row["subject"] not in _NOT_ITEMS}
    moved = any(change in ("improved", "regressed", "changed") for _, change in compared)
    warnings, found_pair = list(known), False
    if comparison:  # Files that are the same in both revisions are pairs too, although they are not loaded.
        extensions = {Path(path).suffix for path in (*old.sources, *new.sources)}
        has_same = any(Path(path).suffix in extensions for path in comparison.unchanged)
        found_pair = has_same or not (old.files and new.files)
    for family in (family for family in MACROS if family in old.files and family in new.files):
        macros = MACROS[family]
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
        {row.pop("path"): row for row in database.table(f"FROM {MACROS[family].items}(?)", [side.collection])}
        for side in (old, new)
    )
    if family in _RUNS:
        failed_before, failed_now = (
            {path for path, counts in files.items() if not counts["items"]} for files in (before, after)
        )
        yield from ((path, new, "has no usable result") for path in failed_now - failed_before)
        yield from ((path, old, "has no usable result") for path in failed_before)
        return
    for path in before.keys() & after.keys():
        if lost := [name for name, count in before[path].items() if count and not after[path][name]]:
            yield path, new, f"has lost all its {lost[0]}"
