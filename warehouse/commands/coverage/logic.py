"""Find which GEMMs of a workload are tuned. The macros `_coverage` and `_nearest_entries` decide."""

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.commands.coverage import tuning_config
from warehouse.commands.coverage.job import CoverageJob, CoverageReport
from warehouse.commands.coverage.targets import choose_targets
from warehouse.db.database import Database
from warehouse.exporters.size_formats import SizeFormat
from warehouse.ingest.workloads import read_workload
from warehouse.loaders.core.rows import is_damage
from warehouse.share.size_lists import written_as
from warehouse.storage.inputs import LOGIC, open_inputs

_BY_DEVICE = "arch, cu_count NULLS FIRST, is_apu NULLS FIRST, device_id NULLS FIRST"
_CHOSEN = """
    CREATE TEMP TABLE chosen AS
    SELECT *, row_number() OVER () AS gap_id FROM _coverage('gemm_sizes_unique', 'chosen_devices')
"""
_AS_THE_VIEW = "SELECT *, '' AS collection, '' AS path, coalesce(len(file_ids), 0) AS libraries FROM chosen"
_PROBLEMS = f"""
    WITH untuned AS (FROM chosen WHERE NOT covered AND file_ids IS NOT NULL AND $nearest)
    SELECT
        c.arch, c.cu_count, c.line, c.m, c.n, c.batch, c.k, c.trans_a, c.trans_b, c.dtype, c.dest_dtype,
        c.calls, c.total_flops, c.work_pct, c.covered,
        e.m AS nearest_m, e.n AS nearest_n, e.batch AS nearest_batch, e.k AS nearest_k, e.distance,
        if(c.covered, c.selected_path, e.path) AS logic_path, if(c.covered, c.selected_line, e.line) AS logic_line,
        c.is_apu, c.device_id, c.time_us,
        c.match, c.solution_name, c.solution_position, c.selected_path, c.selected_line, c.reason
    FROM chosen AS c
    LEFT JOIN _nearest_entries('untuned') AS e USING (gap_id)
    ORDER BY {_BY_DEVICE}, c.work DESC, c.size_no
"""
_SUMMARY = f"SELECT * EXCLUDE (collection, path, logic_collection) FROM gemm_coverage_summary ORDER BY {_BY_DEVICE}"
_UNTUNED = """(
    SELECT * REPLACE (row_number() OVER (ORDER BY coalesce(time_us, calls * flops) DESC, size_no) AS size_no)
    FROM gemm_sizes_unique WHERE size_no NOT IN (SELECT size_no FROM chosen WHERE covered)
)"""


def coverage(job: CoverageJob) -> CoverageReport:
    workload = job.workload
    job.refuse("logic files", "operator")
    target = None if job.missing is None else missing_format(job.missing)
    with Database() as database:
        warnings = read_workload(database, workload, transposes=job.transposes, dtype=job.dtype)
        warnings += _unknowns(database, str(workload))
        [given] = open_inputs(database, [job.tuned], [LOGIC], db=job.db, progress=job.progress)
        database.compute_once("_selection_files")
        choose_targets(database, given, job)
        database.execute(_CHOSEN)
        database.replace_table("gemm_coverage", _AS_THE_VIEW)  # So that the summary reuses these rows.
        if job.missing is None or target is not None:
            untuned = None if target is None else written_as(database, _UNTUNED, target, str(workload))
        else:
            untuned = tuning_config.tuning_config(database, str(workload))
        problems = database.table(_PROBLEMS, {"nearest": job.missing is None})
        files = [source.location for source in given.sources.values()]
        unread = [*filter(is_damage, warnings), *given.unread]
        return CoverageReport(problems, database.table(_SUMMARY), untuned, warnings + given.warnings, files, unread)


def missing_format(name: str) -> SizeFormat | None:
    """The list of sizes that `--missing` names; None for a whole tuning config."""
    if name.lower().replace("-", "_") == tuning_config.FORMAT:
        return None
    try:
        return SizeFormat.named(name, "--missing")
    except WarehouseError as error:
        raise WarehouseError(f"{error}, {tuning_config.FORMAT}") from None


def _unknowns(database: Database, label: str) -> list[Diagnostic]:
    [lines] = database.execute(
        "SELECT min(line) FILTER (trans_a IS NULL OR trans_b IS NULL), min(line) FILTER (dtype IS NULL) FROM gemm_sizes"
    )
    return [
        Diagnostic.warning(label, line, f"unknown {what} fit any library; {option} supplies them")
        for line, what, option in zip(lines, ("transposes", "types"), ("--transposes", "--dtype"), strict=True)
        if line
    ]
