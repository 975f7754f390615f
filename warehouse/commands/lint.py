"""Check logic files and AITER tables, and fix them. The views of `sql/views/lint/` and `aiter_findings` decide."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import storable
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.edits.aiter import plan_duplicate_removals
from warehouse.edits.writer import rewrite
from warehouse.exporters.logic import LogicPlan
from warehouse.exporters.plans import Plans
from warehouse.ingest.reading import read_files
from warehouse.storage.aiter import AITER
from warehouse.storage.inputs import LOGIC, Family, InputName, open_inputs

# To plan a search takes longer than all other rules on a small file, so we leave it out where no size is at risk.
_NO_FINDINGS = """
    SELECT '' AS severity, false AS has_fix, file_id, line, entry_no, solution_position, '' AS message
    FROM raw_logic_sizes WHERE false
"""


@dataclass
class LintReport:
    findings: Table
    """What is wrong, after any fix: path, line, severity, rule, message, fixable."""
    files: int
    fixed: Table = field(default_factory=lambda: Table([], []))
    """The findings that were fixed, or in a dry run would be, with their old lines."""
    warnings: list[Diagnostic] = field(default_factory=list)
    diff: str = ""
    """Of a dry run."""
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about files that could not be read."""
    aiter_tables: int = 0
    """How many of the `files` are AITER's."""

    @property
    def defects(self) -> int:
        return sum(row["severity"] == "defect" for row in self.findings)


def lint(
    subject: InputName, *, fix: bool = False, dry_run: bool = False, db: InputName | None = None, progress: bool = False
) -> LintReport:
    """Check a logic file, an AITER table, a folder, or a collection of the warehouse `db`. `fix` edits in place."""
    if dry_run and not fix:
        raise WarehouseError("--dry-run shows what --fix would do; give both, or neither")
    source = Path(subject)
    with Database() as database:
        [given] = open_inputs(database, [subject], list(CHECKS), db=db, to_edit=fix, progress=progress)
        if fix and given.is_synced:
            raise WarehouseError(f"{subject}: --fix edits files, not a collection; name its folder, then sync it")
        if fix and not (source.is_dir() or source.is_file()):
            raise WarehouseError(f"{source}: --fix edits in place; save this as a file first")
        prefix = "" if given.is_synced or given.is_file else storable(f"{source.as_posix()}/").removeprefix("./")
        if AITER in given.files:
            database.compute_once("_aiter_tables", "_aiter_rows")
        findings = _findings(database, given.files, prefix)
        # An empty file is a finding, so it needs no warning.
        folder = f"{given.label}/" if given.is_synced else ""
        empty = {folder + row["path"] for row in findings if row["rule"] == "empty_file"}
        report = LintReport(findings, sum(given.files.values()), aiter_tables=given.files.get(AITER, 0))
        report.warnings = [warning for warning in given.warnings if warning.path not in empty]
        report.unread = [warning for warning in given.unread if warning.path not in empty]
        if not fix:
            return report
        plans = Plans()
        for family in given.files:
            CHECKS[family].plan_fixes(database, plans)
        report.fixed = Table(findings.columns, [row for row in findings.rows if row[-1]])
        report.diff = rewrite(database, source, source, given, plans, dry_run=dry_run, progress=progress)
    if dry_run or not plans:
        return report
    if AITER not in given.files:
        # Lines have moved in the fixed files, so those are checked again.
        files = [given.sources[path].location for path in plans]
        kinds = tuple(kind for family in given.files for kind in family.kinds)
        with Database() as database:
            fixed = read_files(database, "fixed", files, kinds=kinds, what="fixed file", progress=progress).sources
            rows = [row for row in findings.rows if row[0] not in fixed] + _findings(database, given.files, "").rows
        report.findings = Table(findings.columns, sorted(rows, key=lambda row: row[0]))
    # A table's findings depend on its family. What still looks fixable was kept for a file that was not read again.
    if AITER in given.files or any(row["fixable"] for row in report.findings):
        report.findings = lint(source, progress=progress).findings
    return report


def _findings(database: Database, families: Collection[Family], prefix: str) -> Table:
    if LOGIC in families:
        database.compute_once("_selection_files", "_sizes_at_risk")
        if not database.value("SELECT count(*) FROM _sizes_at_risk"):
            database.replace_table("_lint_shadowed_entry", _NO_FINDINGS)
    columns = "$1 || path AS path, line, severity, rule, message, fixable"
    parts = " UNION ALL ".join(f"SELECT {columns} FROM {CHECKS[family].view}" for family in families)
    return database.table(f"{parts} ORDER BY path, line, rule, message", [prefix])


def _plan_logic_fixes(database: Database, plans: Plans) -> None:
    sql = "SELECT path, action, entry_no, solution_position, replacement, score FROM logic_fixes"
    for path, action, entry_no, position, replacement, score in database.execute(sql):
        plan = LogicPlan(renumber=True)
        if action == "drop_entry":
            plan.removed_entries = {entry_no}
        elif action == "rescore_entry":
            plan.new_choices = {entry_no: (position, score)}
        elif action == "drop_solution":
            plan.removed_solutions, plan.successors = {position}, {} if replacement is None else {position: replacement}
        plans.add(path, plan)


class _Check(NamedTuple):
    view: str
    plan_fixes: Callable[[Database, Plans], None]


CHECKS = {LOGIC: _Check("logic_findings", _plan_logic_fixes), AITER: _Check("aiter_findings", plan_duplicate_removals)}
