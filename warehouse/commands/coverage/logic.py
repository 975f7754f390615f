"""Find which GEMMs of a workload are tuned. The view `gemm_coverage` and the macro `gemm_nearest` decide."""

from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.commands.coverage.job import CoverageJob, CoverageReport
from warehouse.db.database import Database
from warehouse.exporters.size_formats import SizeFormat
from warehouse.ingest.size_reading import ANY_KIND_WITH_SIZES, read_sizes
from warehouse.share.size_lists import written_as
from warehouse.storage.inputs import LOGIC, Input, open_inputs

_PROBLEMS = """
    WITH nearest AS (
        SELECT c.size_no, c.arch, c.cu_count, e.m, e.n, e.batch, e.k, e.distance, e.path, e.line
        FROM (FROM chosen WHERE NOT covered AND libraries > 0 AND $nearest) AS c, LATERAL gemm_nearest(
            c.logic_collection, c.arch, c.cu_count, c.m, c.n, c.batch, c.k,
            c.trans_a, c.trans_b, c.dtype, c.dest_dtype, c.compute_dtype
        ) AS e
    )
    SELECT
        c.arch, c.cu_count, c.line, c.m, c.n, c.batch, c.k, c.trans_a, c.trans_b, c.dtype, c.dest_dtype,
        c.calls, c.total_flops, c.work_pct, c.covered,
        e.m AS nearest_m, e.n AS nearest_n, e.batch AS nearest_batch, e.k AS nearest_k, e.distance,
        coalesce(c.logic_path, e.path) AS logic_path, coalesce(c.logic_line, e.line) AS logic_line
    FROM chosen AS c
    LEFT JOIN nearest AS e ON e.size_no = c.size_no AND e.arch = c.arch AND e.cu_count IS NOT DISTINCT FROM c.cu_count
    ORDER BY c.arch, c.cu_count NULLS FIRST, c.total_flops DESC, c.size_no
"""
_SUMMARY = "SELECT * EXCLUDE (collection, path, logic_collection) FROM gemm_coverage_summary ORDER BY 1, 2 NULLS FIRST"
_UNTUNED = """(
    SELECT * REPLACE (row_number() OVER (ORDER BY calls * flops DESC, size_no) AS size_no)
    FROM gemm_sizes_unique WHERE size_no NOT IN (SELECT size_no FROM chosen WHERE covered)
)"""


def coverage(job: CoverageJob) -> CoverageReport:
    workload = job.workload
    target = None if job.missing is None else SizeFormat.named(job.missing, "--missing")
    with Database() as database:
        warnings = read_sizes(database, Path(workload), ANY_KIND_WITH_SIZES, transposes=job.transposes, dtype=job.dtype)
        if not database.value("SELECT count(*) FROM gemm_sizes"):
            raise WarehouseError(f"{workload}: lists no size; name a workload that has some")
        warnings += _unknowns(database, str(workload))
        [given] = open_inputs(database, [job.tuned], [LOGIC], db=job.db, progress=job.progress)
        _choose(database, given, job.arch, job.cu_count)
        untuned = None if target is None else written_as(database, _UNTUNED, target, str(workload))
        problems = database.table(_PROBLEMS, {"nearest": target is None})
        files = [source.location for source in given.sources.values()]
        return CoverageReport(
            problems, database.table(_SUMMARY), untuned, warnings + given.warnings, files, given.unread
        )


def _unknowns(database: Database, label: str) -> list[Diagnostic]:
    [lines] = database.execute(
        "SELECT min(line) FILTER (trans_a IS NULL OR trans_b IS NULL), min(line) FILTER (dtype IS NULL) FROM gemm_sizes"
    )
    return [
        Diagnostic.warning(label, line, f"unknown {what} fit any library; {option} supplies them")
        for line, what, option in zip(lines, ("transposes", "types"), ("--transposes", "--dtype"), strict=True)
        if line
    ]


def _choose(database: Database, logic: Input, arch: str | None, cu_count: int | None) -> None:
    targets = "SELECT DISTINCT arch, coalesce(cu_count, 0) FROM _logic_libraries WHERE collection = ? ORDER BY ALL"
    present = database.execute(targets, [logic.collection])
    if not any(arch in (None, name) and cu_count in (None, units) for name, units in present):
        wanted = target_name(arch or "a GPU", cu_count)
        choices = ", ".join(target_name(name, units) for name, units in present)
        raise WarehouseError(f"{logic.label}: no logic file for {wanted}; it has {choices}")
    database.execute(
        """
        CREATE TEMP TABLE chosen AS FROM gemm_coverage
        WHERE logic_collection = $logic
            AND coalesce(arch = $arch, true) AND coalesce(coalesce(cu_count, 0) = $cu_count, true)
        """,
        {"logic": logic.collection, "arch": arch, "cu_count": cu_count},
    )
    database.execute("CREATE OR REPLACE VIEW gemm_coverage AS FROM chosen")  # So that the summary reuses these rows.


def target_name(arch: str, cu_count: int | None) -> str:
    return f"{arch} with {cu_count} CUs" if cu_count else arch
