"""Point sizes at the solutions that a benchmark found fastest. The macros of `sql/views/retune/` decide."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.edits.writer import checked_destination, rewrite
from warehouse.exporters.logic import LogicPlan
from warehouse.exporters.plans import Plans
from warehouse.ingest.reading import Reading, read_files
from warehouse.loaders.gemm.size import LEADING_DIMENSIONS
from warehouse.storage.changes import ChangeNames
from warehouse.storage.inputs import LOGIC, RESULTS
from warehouse.storage.reroutes import Workload
from warehouse.storage.review import Effects, Review

_LOGIC, _RESULTS = "logic", "results"
_UNUSED_RESULTS = ("refused", "unknown_device")


@dataclass
class RetuneReport:
    sizes: Table
    """The rows of `logic_retune`: each measured size, its outcome, and its solution and score before and after."""
    names: Table
    """The rows of `logic_retune_names`: each name in the results, and the solution that it fits."""
    solutions: Table
    """The rows of `logic_retune_solutions`. With `max_loss`, those that are not `is_used` are dropped."""
    unmeasured: int
    """How many other entries the files of `sizes` have."""
    warnings: list[Diagnostic]
    unread: list[Diagnostic]
    """The warnings about files that seem to be logic or results, but could not be read."""
    diff: str = ""
    """The changes that a dry run would make."""
    effects: Effects = field(default_factory=Effects)


def retune(
    logic: str | PathLike[str],
    results: str | PathLike[str],
    destination: str | PathLike[str],
    *,
    min_gain: float = 2.0,
    max_loss: float | None = None,
    force: bool = False,
    arch: str | None = None,
    cu_count: int | None = None,
    workload: str | PathLike[str] | None = None,
    fail_on: ChangeNames = (),
    reroutes: bool = False,
    dry_run: bool = False,
    progress: bool = False,
) -> RetuneReport:
    """Write a logic file, or a folder of them, with each measured size pointed at its fastest usable solution.

    `min_gain` and `max_loss` are in percent. `arch` and `cu_count` name the device of results that do not state it,
    and that of `workload`. With `reroutes`, `workload` or `fail_on`, the report's `effects` say what gets another
    kernel. If `fail_on` hits, nothing is written.
    """
    if not 0 <= min_gain < math.inf:
        raise WarehouseError(f"--min-gain: {min_gain} is not a gain; give a percentage of 0 or more")
    if max_loss is not None and not 0 <= max_loss < 100:
        raise WarehouseError(f"--max-loss: {max_loss} is not a loss; give a percentage from 0 to below 100")
    source = Path(logic)
    target = checked_destination(source, destination)
    calls = None if workload is None else Workload(workload, arch, cu_count)
    with Database() as database:
        review = Review(database, _LOGIC, calls, fail_on, reroutes=reroutes, progress=progress)
        files = read_files(
            database, _LOGIC, [source], kinds=LOGIC.kinds, what=LOGIC.what, to_edit=True, progress=progress
        )
        runs = read_files(
            database, _RESULTS, [Path(results)], kinds=RESULTS.kinds, what=RESULTS.what, progress=progress
        )
        if runs.unread and not dry_run:  # It may hold the very results that would keep a solution.
            raise WarehouseError(f"{runs.unread[0]}; repair or remove it, so that every result counts")
        names = _fit_names(database, arch, cu_count)
        refusals = _refusals(names, runs, str(results))
        sizes = _decide(database, min_gain, max_loss, force)
        report = RetuneReport(
            sizes=sizes,
            names=names,
            solutions=database.table("FROM logic_retune_solutions(?, 'decisions') ORDER BY ALL", [_LOGIC]),
            unmeasured=database.value(_UNMEASURED),
            warnings=files.warnings + runs.warnings + refusals + _doubts(database, files, runs),
            unread=files.unread + runs.unread,
        )
        plans = _plans(report, drop_unused=max_loss is not None)
        inputs = [file.location for file in runs.sources.values()]
        report.diff = rewrite(
            database, source, target, files, plans, dry_run=dry_run, progress=progress, inputs=inputs, review=review
        )
        report.effects = review.effects
    return report


_UNMEASURED = """
    SELECT count(*) FROM (FROM raw_logic_sizes JOIN raw_files USING (file_id)) AS entries
    SEMI JOIN decisions USING (path) ANTI JOIN decisions AS measured USING (path, entry_no)
"""


def _fit_names(database: Database, arch: str | None, cu_count: int | None) -> Table:
    """This and `_decide` are the steps of `logic_retune`, kept in tables because several results read them."""
    database.compute_once("_logic_libraries", "_selection_files")
    database.execute("CREATE TEMP TABLE problems AS FROM _retune_problems(?, ?, ?)", [_RESULTS, arch, cu_count])
    database.execute("CREATE TEMP TABLE fits AS FROM _retune_fits(?, 'problems')", [_LOGIC])
    return database.table("FROM _retune_names('fits') ORDER BY ALL")


def _decide(database: Database, min_gain: float, max_loss: float | None, force: bool) -> Table:
    database.execute("CREATE TEMP TABLE scores AS FROM _retune_scores('problems', 'fits')")
    database.execute("CREATE TEMP TABLE sizes AS FROM _retune_sizes('scores', ?, ?)", [min_gain, force])
    database.execute("CREATE TEMP TABLE decisions AS FROM _retune_entries('sizes', ?, ?::DOUBLE)", [min_gain, max_loss])
    return database.table("FROM decisions ORDER BY ALL")


def _refusals(names: Table, runs: Reading, label: str) -> list[Diagnostic]:
    """A warning for each reason why results are not used. It is an error if none are left, or a device is in doubt."""
    if not names:
        raise WarehouseError(f"{label}: holds no measurement; check that the benchmark ran")
    first_lines: dict[tuple[str, str], Diagnostic] = {}
    for row in names:
        if row["outcome"] in _UNUSED_RESULTS:
            refusal = Diagnostic.warning(
                runs.sources[row["results_path"]].label, row["line"], f"refused: {row['message']}"
            )
            if row["outcome"] == "unknown_device":
                raise WarehouseError(str(refusal))
            first_lines.setdefault((refusal.path, refusal.message), refusal)
    refusals = list(first_lines.values())
    if all(row["outcome"] in _UNUSED_RESULTS for row in names):
        raise WarehouseError(str(refusals[0]))
    return refusals


def _doubts(database: Database, files: Reading, runs: Reading) -> list[Diagnostic]:
    without_device = """
        SELECT min(results_path), count(DISTINCT results_path) - 1, string_agg(DISTINCT l.arch, ', ' ORDER BY l.arch)
        FROM problems AS p JOIN fits USING (results_file_id, setup_id) JOIN raw_logic_libraries AS l USING (file_id)
        WHERE p.arch IS NULL HAVING count(*) > 0
    """
    other_unit = """
        SELECT DISTINCT path FROM logic_sizes WHERE measured_score IS NOT NULL AND score_unit IS NULL
            AND path IN (SELECT path FROM decisions WHERE outcome IN ('repointed', 'rescored', 'added') AND score > 100)
        ORDER BY path
    """
    doubts = []
    for path, others, arch in database.execute(without_device):
        subject = f"this file and {others:,} more do not name their device" if others else "it does not name its device"
        message = f"{subject}; it is taken to be {arch} (--arch states it)"
        doubts.append(Diagnostic.warning(runs.sources[path].label, None, message))
    message = "its scores may be percent of peak, and the new ones are GFLOPS"
    return doubts + [
        Diagnostic.warning(files.sources[path].label, None, message) for (path,) in database.execute(other_unit)
    ]


def _plans(report: RetuneReport, *, drop_unused: bool) -> Plans:
    plans: defaultdict[str, LogicPlan] = defaultdict(LogicPlan)
    for row in report.sizes:
        choice = row["solution_position"], row["score"]
        if row["outcome"] == "added":
            size = tuple(row[key] for key in ("m", "n", "batch", "k", *LEADING_DIMENSIONS) if row[key] is not None)
            plans[row["path"]].added_entries[size, 0] = choice
        elif row["outcome"] in ("repointed", "rescored"):
            plans[row["path"]].new_choices[row["entry_no"]] = choice
    for row in report.solutions if drop_unused else ():
        if not row["is_used"]:
            plans[row["path"]].removed_solutions.add(row["solution_position"])
    return Plans(plans)
