"""Check logic files, and mend them. The views of `sql/views/lint/` decide."""

from dataclasses import dataclass, field
from os import fspath
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import storable
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.edits.writer import rewrite
from warehouse.exporters.logic import LogicChange
from warehouse.ingest import store
from warehouse.ingest.reading import Reading, read_files
from warehouse.storage.inputs import Subject, names_collections, opened_collections

_LOGIC = "logic"


@dataclass
class LintReport:
    findings: Table
    """What is wrong, after any fix: path, line, severity, rule, message, fixable."""
    files: int
    fixed: Table = field(default_factory=lambda: Table([], []))
    """The findings that a fix mended, or in a dry run would mend, with their former lines."""
    warnings: list[Diagnostic] = field(default_factory=list)
    diff: str = ""
    """Of a dry run."""

    @property
    def defects(self) -> int:
        return sum(row["severity"] == "defect" for row in self.findings)


def lint(
    subject: Subject, *, fix: bool = False, dry_run: bool = False, db: Subject | None = None, progress: bool = False
) -> LintReport:
    """Check a logic file, a folder of them, or a collection of the warehouse `db`. `fix` mends files in place."""
    if dry_run and not fix:
        raise WarehouseError("--dry-run shows what --fix would do; give both, or neither")
    if names_collections([subject], db):
        with opened_collections([subject], db) as (database, warnings):
            name = fspath(subject)
            if fix:
                raise WarehouseError(f"{name}: --fix mends files, not a collection; name its folder, then sync it")
            files = database.value("SELECT count(*) FROM _logic_libraries WHERE collection = ?", [name])
            if not files:
                raise WarehouseError(f"{name}: no logic file in this collection; check the name")
            return LintReport(_findings(database, name, ""), files, warnings=warnings)

    source = Path(subject)
    prefix = storable(f"{source.as_posix()}/").removeprefix("./") if source.is_dir() else ""
    with Database() as database:
        logic = read_files(
            database, _LOGIC, [source], kinds=("logic",), what="logic file", to_edit=fix, progress=progress
        )
        report = LintReport(_findings(database, _LOGIC, prefix), len(logic.sources), warnings=logic.warnings)
        found = {row["path"] for row in report.findings if row["rule"] == "empty_file"}
        report.warnings = [warning for warning in report.warnings if warning.path not in found]
        if fix:
            if not (source.is_dir() or source.is_file()):
                raise WarehouseError(f"{source}: --fix mends in place; save this as a file first")
            changes = _changes(database)
            report.fixed = Table(report.findings.columns, [row for row in report.findings.rows if row[-1]])
            report.diff = rewrite(database, source, source, logic, changes, dry_run=dry_run, progress=progress)
            if changes and not dry_run:
                report.findings = _findings_after(database, logic, list(changes), report.findings, progress)
    return report


def _findings(database: Database, collection: str, prefix: str) -> Table:
    sql = """
        SELECT ? || path AS path, line, severity, rule, message, fixable
        FROM logic_findings WHERE collection = ? ORDER BY path, line, rule, message
    """
    return database.table(sql, [prefix, collection])


def _changes(database: Database) -> dict[str, LogicChange]:
    sql = """
        SELECT
            path,
            list(entry_no) FILTER (WHERE action = 'drop_entry'),
            list((solution_position, replacement)) FILTER (WHERE action = 'drop_solution')
        FROM logic_fixes GROUP BY path
    """
    return {
        path: LogicChange(
            removed_entries=entries or (),
            removed_solutions=[position for position, _ in solutions or ()],
            successors={position: successor for position, successor in solutions or () if successor is not None},
            renumber=True,
        )
        for path, entries, solutions in database.execute(sql)
    }


def _findings_after(database: Database, logic: Reading, mended: list[str], before: Table, progress: bool) -> Table:
    """Lines have moved in the mended files, so those are read again."""
    store.remove_files(database, [store.file_id(_LOGIC, path) for path in logic.sources])
    files = [logic.sources[path].location for path in mended]
    read_files(database, "mended", files, kinds=("logic",), what="logic file", progress=progress)
    names = {storable(file.as_posix()) for file in files}
    rows = [row for row in before.rows if row[0] not in names] + _findings(database, "mended", "").rows
    return Table(before.columns, sorted(rows, key=lambda row: row[0]))
