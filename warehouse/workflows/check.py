"""Check a branch before it is merged: `diff` and `lint` of the files that it changes."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from warehouse.base.errors import Diagnostic, LoadError, WarehouseError
from warehouse.base.paths import storable
from warehouse.base.table import Table
from warehouse.commands.diff import DiffReport, compare
from warehouse.commands.lint import CHECKS
from warehouse.db.database import Database
from warehouse.exporters.change_summary import summary_of
from warehouse.ingest.git import Repository
from warehouse.ingest.logic_copies import logic_paths
from warehouse.ingest.revisions import Comparison, Revision, compare_work_tree, is_visible
from warehouse.loaders import registry
from warehouse.loaders.core.source import Source
from warehouse.storage.aiter import AITER
from warehouse.storage.changes import COLUMNS, ChangeNames, Gate
from warehouse.storage.families import TRACES
from warehouse.storage.inputs import LOGIC, OPERATOR_FILES, Input

_MAIN_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "origin/develop", "main", "master", "develop")
# A view here also says what each finding is `about`. Any other family's findings are matched by their message.
_FINDINGS = {family: check.view for family, check in CHECKS.items()} | {
    LOGIC: "_logic_check_findings",
    AITER: "_aiter_check_findings",
    OPERATOR_FILES: "_profile_check_findings",
}
_OPTIONAL_COLUMNS = "SELECT '' AS about, '' AS about_name, 0 AS about_place WHERE false"
_FINDING_COLUMNS = ["path", "line", "severity", "rule", "message", "fixable", "is_new"]
_CHANGE_COLUMNS = COLUMNS.split(", ")


@dataclass
class CheckReport:
    base: str
    """The revision that was given or chosen."""
    merge_base: str
    files: int
    """How many changed files were read."""
    changes: Table
    """The columns of `diff`, and `fails`. Paths start at the top of the repository."""
    findings: Table
    """Of the changed files, and what they cause in others: path, line, severity, rule, message, fixable, is_new."""
    warnings: list[Diagnostic]
    unread: list[Diagnostic]
    """The changed files that could not be read."""
    not_compared: list[Diagnostic]
    summary: str = ""
    """The counts of `changes` in one line, with the share of the work that was rerouted."""

    @property
    def new_defects(self) -> int:
        return sum(row["is_new"] and row["severity"] == "defect" for row in self.findings)

    @property
    def exit_code(self) -> int:
        if self.unread or self.not_compared:
            return 2
        return int(self.new_defects > 0 or any(row["fails"] for row in self.changes))


def check(
    base: str | None = None,
    *,
    path: str | PathLike[str] | None = None,
    threshold: float = 2,
    workload: str | PathLike[str] | None = None,
    arch: str | None = None,
    cu_count: int | None = None,
    device: str | None = None,
    fail_on: ChangeNames = ("regressed",),
    progress: bool = False,
) -> CheckReport:
    """Compare the work tree with the merge base of `base` and HEAD, and lint the files that differ.

    `base` defaults to the pull request's target or the main branch. `path` limits the check to a file or folder.
    `workload`, its device and `fail_on` are those of `diff`.
    """
    gate = Gate.of(fail_on, has_workload=workload is not None)
    scope = None if path is None else Path(path)
    repository = Repository.around(scope or Path())
    base, warnings = (base, []) if base is not None else _default_base(repository)
    if base == "HEAD" and not _exists(repository, "HEAD"):  # Before the first commit, every file is new.
        new = Revision.of(repository, None, "the work tree", repository.relative(scope))
        comparison = Comparison(Revision(repository, None, "an empty tree", {}), new, {}, {})
    else:
        comparison = _without_strays(compare_work_tree(base, scope))
    changed = {storable(name) for name in comparison.new.blobs}
    with Database() as database:
        report, before, after = compare(
            database,
            base,
            None,
            comparison,
            threshold=threshold,
            workload=workload,
            arch=arch,
            cu_count=cu_count,
            device=device,
            fail_on=fail_on,
            progress=progress,
        )
        unbuildable = _unbuildable(comparison, after, changed & logic_paths(database, after.collection).keys())
        findings = _findings(database, before, after, _old_paths(comparison, report.changes), changed)
    changes, not_compared = _rows(report, gate), report.not_compared
    unread = after.unread + unbuildable + _new_links(comparison, scope)
    read = changed & after.sources.keys()
    if traces := _only_traces(comparison, before, after):
        with Database() as database:
            more, _, timed = compare(database, base, None, traces, threshold=threshold, progress=progress)
        changes += _rows(more, gate)
        unread, not_compared = unread + timed.unread, not_compared + more.not_compared
        read |= changed & timed.sources.keys()
        report.warnings += [warning for warning in timed.warnings if warning not in report.warnings]
    # A branch must be able to repair or remove a file that is broken in the base.
    reason = "not compared, because in the base it could not be read"
    warnings += [old._replace(message=f"{reason} ({old.message})") for old in before.unread]
    known = {*before.warnings, *unread, *not_compared}
    warnings += [warning for warning in report.warnings if warning not in known and "; skipped" not in warning.message]
    removed = {
        storable(name) for name in comparison.old.blobs.keys() - {*comparison.new.blobs, *comparison.renamed.values()}
    }
    files = len(read | (removed & before.sources.keys()))
    table = Table([*_CHANGE_COLUMNS, "fails"], changes)
    if "regressed" in gate.changes and not any(row["fails"] for row in table):
        not_compared = not_compared + _incomparable_libraries(table)
    summary = summary_of(table, report.calls)
    return CheckReport(base, comparison.old.label, files, table, findings, warnings, unread, not_compared, summary)


def _without_strays(comparison: Comparison) -> Comparison:
    """A new empty file, such as a log, is no damage if its folder has nothing like it. An empty YAML breaks a build."""
    known = {(path.parent, path.suffix) for path in map(Path, (*comparison.old.blobs, *comparison.unchanged))}

    def is_stray(path: Path) -> bool:
        file = comparison.new.repository.top / path
        is_alone = path.suffix != ".yaml" and (path.parent, path.suffix) not in known
        return is_alone and file.is_file() and not file.stat().st_size

    blobs = {path: blob for path, blob in comparison.new.blobs.items() if not is_stray(Path(path))}
    return replace(comparison, new=replace(comparison.new, blobs=blobs))


def _rows(report: DiffReport, gate: Gate) -> list[tuple[Any, ...]]:
    rows = (row for row in report.changes if row["change"] != "unchanged")
    return [(*(row[name] for name in _CHANGE_COLUMNS), gate.hits(row)) for row in rows]


def _incomparable_libraries(changes: Table) -> list[Diagnostic]:
    advice = "so a regression would not show; if the change is meant, give --fail-on without `regressed`"
    first: dict[str, Diagnostic] = {}
    for row in changes:
        if row["change"] == "incomparable" and row["subject"] in ("library", "size"):
            message = f"not compared ({row['detail']}), {advice}"
            first.setdefault(row["path"], Diagnostic.warning(row["path"], row["line"], message))
    return list(first.values())


def _unbuildable(comparison: Comparison, new: Input, paths: set[str]) -> list[Diagnostic]:
    """The logic files that we can read, but a build cannot. A tree that has `.yaml.gz` files must unpack them first."""
    unpacks = any(path.endswith(".yaml.gz") for path in (*comparison.old.blobs, *comparison.unchanged))
    found = []
    for source in map(new.sources.__getitem__, sorted(paths)):
        if source.is_gzipped and not unpacks:
            found.append(Diagnostic.warning(source.label, None, "is gzipped, which Tensile cannot read; unpack it"))
        elif source.codec != "utf-8":
            message = f"is saved as {source.codec}, which Tensile cannot read; save it as UTF-8"
            found.append(Diagnostic.warning(source.label, None, message))
    return found


def _new_links(comparison: Comparison, scope: Path | None) -> list[Diagnostic]:
    """Revisions have no links, but a build follows them."""
    repository, message = comparison.new.repository, "is a link, which is not followed; commit the file itself"
    below = repository.relative(scope)
    links = repository.links(None, below)
    if links and comparison.old.commit:
        links -= repository.links(comparison.old.commit, below)
    named = (path for path in links if path.endswith((".yaml", ".csv")) and is_visible(path, below))
    return [Diagnostic.warning(storable(path), None, message) for path in sorted(named)]


def _exists(repository: Repository, revision: str) -> bool:
    with suppress(WarehouseError):
        return bool(repository.commit(revision))
    return False


def _default_base(repository: Repository) -> tuple[str, list[Diagnostic]]:
    if target := os.environ.get("GITHUB_BASE_REF"):
        return f"origin/{target}", []
    if name := next((name for name in _MAIN_BRANCHES if _exists(repository, name)), None):
        return name, []
    if not _exists(repository, "HEAD"):
        return "HEAD", []
    if repository.is_shallow:
        advice = "run `git fetch --unshallow`, or set `fetch-depth: 0` in a workflow, and name BASE"
        raise WarehouseError(f"{repository.top}: this shallow clone has no main branch; {advice}")
    message = "no main branch is found, so only uncommitted changes are checked; name BASE"
    return "HEAD", [Diagnostic.warning(storable(str(repository.top)), None, message)]


def _old_paths(comparison: Comparison, changes: Table) -> dict[str, str]:
    """The new path of each renamed file, by its old one. Git finds renames by text, and `diff` by meaning."""
    renamed = {storable(old): storable(new) for new, old in comparison.renamed.items()}
    details = ((row["path"], row["detail"] or "") for row in changes if row["subject"] == "library")
    return renamed | {
        text.removeprefix("renamed from "): new for new, text in details if text.startswith("renamed from ")
    }


def _findings(database: Database, old: Input, new: Input, renamed: dict[str, str], changed: Iterable[str]) -> Table:
    views = [view for family, view in _FINDINGS.items() if family in new.files]
    if not views:
        return Table(_FINDING_COLUMNS, [])
    parts = " UNION ALL BY NAME ".join([*(f"FROM {view}" for view in views), _OPTIONAL_COLUMNS])
    sql = f"""
        WITH both_sides AS (
            SELECT * REPLACE (coalesce(CASE WHEN collection = $1 THEN $3[list_position($2, path)] END, path) AS path),
                collection = $1 AS is_old_side
            FROM ({parts})
        )
        FROM _aged_findings('both_sides') WHERE path IN $4 OR is_new ORDER BY path, line, rule, message
    """
    return database.table(sql, [old.collection, ["", *renamed], ["", *renamed.values()], ["", *changed]])


def _only_traces(comparison: Comparison, old: Input, new: Input) -> Comparison | None:
    """`diff` leaves traces out if other files differ too. This is the comparison of the traces alone."""
    traces = set()
    for path, location in new.others.items():
        with suppress(LoadError, OSError):
            if path in comparison.new.blobs and registry.recognise(Source.at(location), TRACES.kinds):
                traces.add(path)
    if not traces or TRACES in new.files:
        return None
    before = {path: blob for path, blob in comparison.old.blobs.items() if storable(path) not in old.sources}
    after = {path: comparison.new.blobs[path] for path in traces}
    return replace(comparison, old=replace(comparison.old, blobs=before), new=replace(comparison.new, blobs=after))
