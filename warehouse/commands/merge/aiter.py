"""Bring a tuner's new rows into AITER's tables. The macro `aiter_merge` decides."""

from collections import defaultdict
from typing import Any

from warehouse.base.errors import Diagnostic, LoadError, WarehouseError
from warehouse.base.table import Table
from warehouse.commands.merge.job import MergeJob, MergeReport
from warehouse.db.database import Database
from warehouse.edits.writer import FileTask, checked_destination, rewrite
from warehouse.exporters.csv_edits import CsvPlan, RowTemplate
from warehouse.exporters.plans import Plans
from warehouse.storage.aiter import AITER
from warehouse.storage.inputs import Input, open_inputs

_ROWS = "SELECT line, headings, cells, cu_num FROM _aiter_rows WHERE collection = ? AND path = ?"
# What a column counts as in a file that does not have it.
_DEFAULTS = """
    SELECT cu_num, name, CASE
        WHEN name IN ('_tag', 'libtype') OR starts_with(name, 'kernelName') THEN '' ELSE _aiter_default(name, cu_num)
    END
    FROM (SELECT DISTINCT cu_num FROM _aiter_rows), (SELECT DISTINCT unnest(headings) AS name FROM _aiter_tables)
"""
_OTHER_KEY = """
    SELECT n.path, name FROM _aiter_tables AS n, _aiter_tables AS b, unnest(b.key_columns) AS t (name)
    WHERE n.collection = ? AND b.collection = ?
        AND b.family IN (SELECT family FROM outcomes WHERE increment_path = n.path)
        AND list_contains(n.headings, name) AND NOT list_contains(n.key_columns, name)
    ORDER BY ALL LIMIT 1
"""
_CUT_OFF = "SELECT line, cell_count, len(headings) FROM _aiter_rows WHERE collection = ? AND path = ? AND is_cut_off"
_LAST_CELL_COUNTS = """
    SELECT count(*) FROM _aiter_rows AS r JOIN outcomes AS o ON o.increment_path = r.path AND o.increment_line = r.line
    WHERE r.collection = ? AND r.path = ? AND r.line = ? AND o.outcome <> 'kept'
        AND r.headings[r.cell_count] NOT IN ('tflops', 'bw', 'errRatio', '_tag')
"""
_LARGE_ERRORS = """
    SELECT o.increment_path, o.increment_line, e.message FROM _aiter_lint_large_error AS e
    JOIN _aiter_tables AS t USING (file_id)
    JOIN outcomes AS o ON o.increment_path = t.path AND o.increment_line = e.line
    WHERE t.collection = ? AND o.outcome <> 'kept' ORDER BY ALL
"""
_WITHOUT_TIMES = """
    SELECT t.path, u.message FROM _aiter_lint_unusable_time AS u
    JOIN _aiter_tables AS t USING (file_id)
    WHERE t.collection = ? AND u.line IS NULL
        AND t.path IN (SELECT unnest([path, increment_path]) FROM outcomes WHERE line IS NOT NULL)
    ORDER BY ALL
"""


class _Row(dict[str, str]):
    """Its own cells, and in `absent` what each other column counts as."""

    def __init__(self, headings: list[str], cells: list[str], absent: dict[str, str]) -> None:
        super().__init__(zip(headings, cells, strict=True))
        self.absent = absent

    def __missing__(self, heading: str) -> str:
        return self.absent[heading]


def merge(job: MergeJob) -> MergeReport:
    if job.fill_only or job.operator:
        raise WarehouseError(f"{job.base}: --fill-only and --operator are not for AITER's tables; leave them out")
    destination = checked_destination(job.base, job.destination)
    with Database() as database:
        old, new = open_inputs(database, [job.base, job.increment], [AITER], progress=job.progress)
        for warning in old.unread + new.unread:  # Its keys would be missed, or added a second time.
            raise WarehouseError(str(warning._replace(severity="error")))
        database.compute_once("_aiter_tables", "_aiter_rows")
        keep_paths = job.base.is_dir() and job.increment.is_dir()
        arguments = [old.collection, new.collection, bool(job.force), keep_paths]
        database.execute("CREATE TEMP TABLE outcomes AS FROM aiter_merge(?, ?, ?, keep_paths := ?)", arguments)
        _require_clear_targets(database, old, new, keep_paths)
        warnings = old.warnings + new.warnings + _check_ends(database, new)
        outcomes = database.table("SELECT * EXCLUDE (families) FROM outcomes ORDER BY increment_path, increment_line")

        defaults: dict[int | None, dict[str, str]] = defaultdict(dict)
        for cu_num, name, cell in database.execute(_DEFAULTS):
            defaults[cu_num][name] = cell

        def rows_of(side: Input, path: str) -> dict[int, _Row]:
            found = database.execute(_ROWS, [side.collection, path])
            return {line: _Row(headings, cells, defaults[cu_num]) for line, headings, cells, cu_num in found}

        needed = {row["increment_path"] for row in outcomes if row["outcome"] != "kept"}
        offered = {path: rows_of(new, path) for path in needed}
        changes: dict[str, list[tuple[int | None, _Row]]] = defaultdict(list)
        new_files: dict[str, set[int]] = defaultdict(set)
        for row in outcomes:
            if row["path"] is None:
                new_files[row["increment_path"]].add(row["increment_line"])
            elif row["outcome"] != "kept":
                changes[row["path"]].append((row["line"], offered[row["increment_path"]][row["increment_line"]]))

        plans = Plans()
        for path, line, message in database.execute(_LARGE_ERRORS, [new.collection]):
            warnings.append(Diagnostic.warning(new.label_of(path), line, f"{message}; check this row's kernel"))
        for side in (old, new):
            for path, message in database.execute(_WITHOUT_TIMES, [side.collection]):
                warnings.append(Diagnostic.warning(side.label_of(path), None, message))
        for path, rows in changes.items():
            header = "SELECT headings FROM _aiter_tables WHERE collection = ? AND path = ?"
            plan = _plan(database.value(header, [old.collection, path]), rows_of(old, path), rows)
            plans.add(path, plan)
            if plan.new_columns:
                _require_whole_rows(database, old, path)  # A new column would pad such a row, and hide the cut.
                note = f"new columns: {', '.join(plan.new_columns.values())}"
                warnings.append(Diagnostic.warning(old.label_of(path), None, note))
        copies = [
            FileTask(
                new.sources[path],
                destination / path,
                CsvPlan(kind="aiter_table", removed_rows=offered[path].keys() - lines),
            )
            for path, lines in new_files.items()
        ]
        inputs = [source.location for source in new.sources.values()]
        diff = rewrite(
            database, job.base, destination, old, plans,
            dry_run=job.dry_run, progress=job.progress, copies=copies, inputs=inputs,
        )  # fmt: skip
    column = outcomes.columns.index("increment_path")
    shown: list[Any] = [(row[0] or row[column], *row[1:]) for row in outcomes.rows]
    return MergeReport(Table(outcomes.columns, shown), Table([], []), sorted(new_files), warnings, diff, "aiter")


def _require_clear_targets(database: Database, old: Input, new: Input, may_create: bool) -> None:
    for side in (old, new):
        if not database.value("SELECT count(*) FROM _aiter_tables WHERE collection = ?", [side.collection]):
            raise WarehouseError(f"{side.label}: has no tuned table; name the tables, then the tuner's result")
    for path, families in database.execute("SELECT DISTINCT increment_path, families FROM outcomes ORDER BY ALL"):
        if families > 1:
            advice = "put its family into its name, or name one table or folder as BASE"
            raise WarehouseError(f"{new.label_of(path)}: fits {families} families in {old.label}; {advice}")
        if not families and not may_create:
            raise WarehouseError(f"{new.label_of(path)}: {old.label} has no table of its family; name one that has")
    for path, name in database.execute(_OTHER_KEY, [new.collection, old.collection]):
        advice = "put a copy of the untuned table beside it, and name their folder"
        raise WarehouseError(f"{new.label_of(path)}: {name} is part of the key only in {old.label}; {advice}")


def _check_ends(database: Database, new: Input) -> list[Diagnostic]:
    """A cut in the last cell leaves a row that looks whole. Many editors save no last line end, though."""
    warnings, doubt = [], "the last row has no line end, so it may be cut off"
    for path, source in new.sources.items():
        _require_whole_rows(database, new, path)
        if last := source.unended_line():
            if database.value(_LAST_CELL_COUNTS, [new.collection, path, last[0]]):
                raise LoadError(new.label_of(path), last[0], f"{doubt}; remove it, or add a line end if it is whole")
            warnings.append(Diagnostic.warning(new.label_of(path), last[0], doubt))
    return warnings


def _require_whole_rows(database: Database, side: Input, path: str) -> None:
    for line, cells, headings in database.execute(f"{_CUT_OFF} ORDER BY line LIMIT 1", [side.collection, path]):
        problem = f"the row is cut off after {cells} of {headings} cells; complete it, or remove it"
        raise LoadError(side.label_of(path), line, problem)


def _plan(headings: list[str], old_rows: dict[int, _Row], changes: list[tuple[int | None, _Row]]) -> CsvPlan:
    """A column is added only if a new row would lose a value without it."""
    needed = {
        name: None for _, row in changes for name in row if name not in headings and row[name] != row.absent[name]
    }
    columns = [*headings, *needed]
    plan = CsvPlan(kind="aiter_table", new_columns=dict(enumerate(needed, len(headings))))
    for column, name in plan.new_columns.items():
        plan.cells |= {(line, column): row[name] for line, row in old_rows.items()}
    for line, row in changes:
        if line is None:
            plan.new_rows.append((RowTemplate([row[name] for name in columns]), ()))
        else:
            changed = (at for at, name in enumerate(columns) if row[name] != old_rows[line][name])
            plan.cells |= {(line, at): row[columns[at]] for at in changed}
    return plan
