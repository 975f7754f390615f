"""Remove sizes from logic files. The views of `sql/views/pruning/` decide what is removed."""

from collections import Counter
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.outputs import identity
from warehouse.base.table import Table
from warehouse.db.conditions import checked_condition
from warehouse.db.database import Database
from warehouse.edits.pruning import plan_removals
from warehouse.edits.writer import checked_destination, rewrite
from warehouse.exporters.plans import Plans
from warehouse.ingest.reading import Reading, read_files
from warehouse.ingest.size_reading import read_sizes
from warehouse.storage.changes import ChangeNames
from warehouse.storage.reroutes import Workload
from warehouse.storage.review import Effects, Review

_LOGIC = "logic"
_SIZE_COLUMNS = "m, n, batch, k, ldd, ldc, lda, ldb"


@dataclass
class PruneReport:
    removed: Table
    """The removed entries: path, entry_no, line, the sizes, solution_position, score."""
    misses: Table
    """The rows of the size list that matched nothing: line, the sizes, swap_matches, trans_a, trans_b, dtype."""
    unused: Table
    """The solutions without an entry: path, solution_position, solution_name, newly, used_by, dropped."""
    left_alone: Table
    """The files that do not select by size: path, library_type."""
    entries_before: int
    files: int
    warnings: list[Diagnostic] = field(default_factory=list)
    diff: str = ""
    """The changes that a dry run would make."""
    effects: Effects = field(default_factory=Effects)
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about files of the folder that could not be read, and so were not pruned."""


def prune(
    source: str | PathLike[str],
    destination: str | PathLike[str],
    sizes: str | PathLike[str] | None = None,
    *,
    where: str | None = None,
    first_match: bool = False,
    drop_unused: bool = False,
    workload: str | PathLike[str] | None = None,
    arch: str | None = None,
    cu_count: int | None = None,
    device: str | None = None,
    fail_on: ChangeNames = (),
    reroutes: bool = False,
    dry_run: bool = False,
    progress: bool = False,
) -> PruneReport:
    """Write a logic file, or a folder of them, without the entries that a size list names or a condition selects.

    With `reroutes`, `workload` or `fail_on`, the report's `effects` say what gets another kernel, as `diff` does. If
    `fail_on` hits, nothing is written.
    """
    source = Path(source)
    destination = checked_destination(source, destination)
    if sizes is not None and identity(Path(sizes)) == identity(destination):
        raise WarehouseError(f"{destination}: is the list of sizes; the arguments are IN OUT SIZES")
    if sizes is not None and where is not None:
        raise WarehouseError("give either SIZES or --where, not both; to apply both, prune twice")
    if sizes is None and where is None and not drop_unused:
        raise WarehouseError("no sizes to remove were given; give a SIZES file, --where or --drop-unused")
    if first_match and sizes is None:
        raise WarehouseError("--first-match applies to the rows of a SIZES file; give one")
    condition = None if where is None else checked_condition(where, "--where")

    with Database() as database:
        review = Review(
            database,
            _LOGIC,
            Workload.of(workload, arch, cu_count, device),
            fail_on,
            reroutes=reroutes,
            progress=progress,
        )
        warnings = [] if sizes is None else read_sizes(database, Path(sizes), first_four=first_match)
        logic = read_files(
            database, _LOGIC, [source], kinds=("logic",), what="logic file", to_edit=True, progress=progress
        )
        if sizes is not None:
            database.execute("INSERT INTO prune_requests BY NAME FROM _size_list_requests(?, ?)", [_LOGIC, first_match])
        if condition:
            _request_selected(database, condition)
        report = _report(database, drop_unused)
        report.warnings = warnings + logic.warnings + _emptied(database, report, logic)
        report.unread = logic.unread
        plans = plan_removals(Plans(), report.removed, report.unused)
        report.diff = rewrite(
            database, source, destination, logic, plans, dry_run=dry_run, progress=progress, review=review
        )
        report.effects = review.effects
    return report


def _emptied(database: Database, report: PruneReport, logic: Reading) -> list[Diagnostic]:
    dropped = Counter(row["path"] for row in report.unused if row["dropped"])
    counts = "SELECT path, solution_count FROM raw_logic_libraries JOIN raw_files USING (file_id) ORDER BY path"
    message = "no solution is left, and an empty library breaks the build; remove the file from the result"
    return [
        Diagnostic.warning(logic.sources[path].label, None, message)
        for path, solutions in database.execute(counts)
        if dropped.get(path) == solutions
    ]


def _request_selected(database: Database, condition: str) -> None:
    sql = f"""
        INSERT INTO prune_requests (request_no, collection, path, m, n, batch, k, entry_no)
        SELECT 0, collection, path, m, n, batch, k, entry_no
        FROM logic_sizes
        WHERE path IN (SELECT path FROM _logic_libraries WHERE selects_by_size) AND {condition}
    """
    database.execute(sql, option="--where")


def _report(database: Database, drop_unused: bool) -> PruneReport:
    database.compute_once("_logic_libraries", "_prune_requests", "_prune_candidates", "_prune_matches")
    removed = f"""
        SELECT path, entry_no, line, {_SIZE_COLUMNS}, more_indices, solution_position, score
        FROM logic_sizes_pruned ORDER BY path, entry_no
    """
    # A row of the list can make several requests. It is a miss if none of them removes an entry.
    misses = f"""
        SELECT line, {_SIZE_COLUMNS}, bool_or(swap_matches) AS swap_matches, trans_a, trans_b, dtype
        FROM prune_misses
        ANTI JOIN _prune_matches USING (request_no)
        JOIN (SELECT size_no AS request_no, line FROM gemm_sizes) USING (request_no)
        GROUP BY request_no, line, {_SIZE_COLUMNS}, trans_a, trans_b, dtype ORDER BY request_no
    """
    unused = f"""
        SELECT path, solution_position, solution_name, newly, used_by, {drop_unused} AND used_by IS NULL AS dropped
        FROM logic_solutions_unused ORDER BY path, solution_position
    """
    libraries = database.table(
        "SELECT path, library_type, selects_by_size, entry_count FROM _logic_libraries ORDER BY path"
    )
    return PruneReport(
        removed=database.table(removed),
        misses=database.table(misses),
        unused=database.table(unused),
        left_alone=Table(libraries.columns[:2], [row[:2] for row in libraries.rows if not row[2]]),
        entries_before=sum(row["entry_count"] or 0 for row in libraries if row["selects_by_size"]),
        files=len(libraries),
    )
