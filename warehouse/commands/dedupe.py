"""Find and remove the repeated rows of operator files and AITER's tables. Their views decide which."""

from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic, LoadError, WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.edits.aiter import plan_duplicate_removals
from warehouse.edits.writer import checked_destination, rewrite
from warehouse.exporters.csv_edits import CsvPlan
from warehouse.exporters.plans import Plans
from warehouse.ingest.operator_files import Key, checked_key, read_operator_files
from warehouse.ingest.reading import read_files
from warehouse.storage.aiter import AITER
from warehouse.storage.families import family_of
from warehouse.storage.inputs import OPERATOR_FILES

_UNDECIDED = "SELECT path, line, kept_path, kept_line FROM _aiter_duplicates WHERE NOT has_fix ORDER BY ALL LIMIT 1"


@dataclass
class DedupeReport:
    duplicates: Table
    """The rows to remove: path, row_no, line, kept_line, repeats, input_shapes, latency_us, kept_latency_us."""
    rows: int
    files: int
    lookalikes: int
    """Rows that share a signature with a row that stays, but not its case."""
    lookalike_ratio: float | None
    """The widest spread of latencies among those, as slowest over fastest."""
    warnings: list[Diagnostic]
    diff: str = ""
    """The changes that a dry run would make."""
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about files that could not be read."""
    family: str = "profiles"
    """`profiles` or `aiter`. For AITER's tables, `duplicates` has path, row_no, line, family, key, time_us, kept_path,
    kept_line and kept_time_us."""


def dedupe(
    source: str | PathLike[str],
    *,
    out: str | PathLike[str] | None = None,
    in_place: bool = False,
    by: Key = "case",
    operator: str | None = None,
    dry_run: bool = False,
    progress: bool = False,
) -> DedupeReport:
    """Report the repeated rows of an operator file or a folder of them; given `out` or `in_place`, remove them.

    For each key, the first measured row is kept. If none is measured, the first row is kept. In AITER's tables, the
    fastest row of each key of a family is kept.
    """
    source = Path(source)
    if in_place and out is not None:
        raise WarehouseError("give either --out or --in-place, not both")
    destination = source if out is None else checked_destination(source, out)
    if family_of([source], [OPERATOR_FILES, AITER]) == AITER:
        if by != "case" or operator is not None:
            raise WarehouseError(f"{source}: --by and --operator are not for AITER's tables; leave them out")
        return _dedupe_aiter(source, destination if in_place or out is not None or dry_run else None, dry_run, progress)
    duplicates = f"""
        SELECT
            r.path, r.row_no, r.line, kept.line AS kept_line,
            CASE WHEN r.case_key = kept.case_key THEN 'case' ELSE 'signature' END AS repeats,
            r.input_shapes, r.latency_us, kept.latency_us AS kept_latency_us,
            r.latency_us IS NOT NULL AND _is_transposed(r.signature, r.input_shapes, kept.input_shapes) AS is_transposed
        FROM profile_duplicates AS r
        JOIN profile_rows AS kept ON kept.path = r.path AND kept.row_no = r.{checked_key(by)}_row_no
        WHERE kept.row_no <> r.row_no
        ORDER BY r.path, r.row_no
    """
    lookalikes = "SELECT count(*), max(latency_ratio) FROM profile_duplicates WHERE repeats = 'signature'"
    with Database() as database:
        profiles = read_operator_files(database, "profiles", source, progress, operator)
        count, ratio = database.execute(lookalikes)[0]
        rows = database.value("SELECT count(*) FROM raw_profile_rows")
        found = database.table(duplicates)
        removals = Table(found.columns[:-1], [row[:-1] for row in found.rows])
        report = DedupeReport(removals, rows, len(profiles.sources), count, ratio, profiles.warnings)
        report.unread = profiles.unread
        remark = "counts as a repeat of line {kept_line}, although an operand is transposed; its time is not kept"
        report.warnings += [
            Diagnostic.warning(profiles.sources[row["path"]].label, row["line"], remark.format(**row))
            for row in found
            if by == "case" and row["is_transposed"]
        ]
        if in_place or out is not None or dry_run:
            plans = Plans()
            for path, rows_of_file in groupby(report.duplicates, key=itemgetter("path")):
                plans.add(path, CsvPlan(kind="profile", removed_rows={row["line"] for row in rows_of_file}))
            report.diff = rewrite(database, source, destination, profiles, plans, dry_run=dry_run, progress=progress)
    return report


def _dedupe_aiter(source: Path, destination: Path | None, dry_run: bool, progress: bool) -> DedupeReport:
    with Database() as database:
        tables = read_files(database, "/tables", [source], kinds=AITER.kinds, what=AITER.what, progress=progress)
        database.compute_once("_aiter_duplicates")
        [(files, rows)] = database.execute("SELECT count(*), (SELECT count(*) FROM raw_aiter_rows) FROM _aiter_tables")
        if not files:
            raise WarehouseError(f"{source}: has no tuned table; name the folder of a family's tables")
        duplicates = database.table(
            "SELECT * EXCLUDE (file_id, collection, has_fix) FROM _aiter_duplicates ORDER BY path, line"
        )
        report = DedupeReport(duplicates, rows, files, 0, None, tables.warnings, unread=tables.unread, family="aiter")
        if destination:
            for path, line, kept_path, kept_line in database.execute(_UNDECIDED):
                problem = (
                    f"has the key of line {kept_line} of {kept_path}, but no number under us to show which is faster"
                )
                raise LoadError(tables.sources[path].label, line, f"{problem}; add it, or remove one row")
            plans = Plans()
            plan_duplicate_removals(database, plans)
            report.diff = rewrite(database, source, destination, tables, plans, dry_run=dry_run, progress=progress)
    return report
