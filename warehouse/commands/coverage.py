"""Find which GEMMs of a workload are tuned. The view `gemm_coverage` and the macro `gemm_nearest` decide."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import Database, literal
from warehouse.exporters.size_formats import SizeFormat
from warehouse.ingest.reading import read_files
from warehouse.ingest.size_reading import ANY_KIND_WITH_SIZES, read_sizes
from warehouse.share.size_lists import ConvertReport, written_as
from warehouse.storage.opening import as_warnings, default_path, open_warehouse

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
_SUMMARY = """
    SELECT
        arch, cu_count, count(*) AS problems, count(*) FILTER (covered) AS covered,
        count(*) FILTER (libraries = 0) AS without_library,
        coalesce(100 * sum(total_flops) FILTER (covered) / nullif(sum(total_flops), 0), 0) AS covered_work_pct
    FROM chosen GROUP BY arch, cu_count ORDER BY arch, cu_count NULLS FIRST
"""
_UNTUNED = """(
    SELECT * REPLACE (row_number() OVER (ORDER BY calls * flops DESC, size_no) AS size_no)
    FROM gemm_sizes_unique WHERE size_no NOT IN (SELECT size_no FROM chosen WHERE covered)
)"""


@dataclass
class CoverageReport:
    problems: Table
    """Each distinct GEMM on each architecture and CU count, most work first, with its entry or the nearest one."""
    summary: Table
    """arch, cu_count, problems, covered, without_library, covered_work_pct."""
    missing: ConvertReport | None
    """If asked for: the sizes that none of the chosen architectures has tuned, most work first."""
    warnings: list[Diagnostic]
    logic_files: list[Path]
    """Those that were read; none for a collection."""


def coverage(
    workload: str | PathLike[str],
    logic: str | PathLike[str],
    *,
    arch: str | None = None,
    cu_count: int | None = None,
    missing: str | None = None,
    transposes: str | None = None,
    dtype: str | None = None,
    db: str | PathLike[str] | None = None,
    progress: bool = False,
) -> CoverageReport:
    """Look a workload's GEMMs up in a logic file, a folder, or a collection of the warehouse `db`.

    `cu_count` 0 chooses the files that name no CU count. `missing` is a format of `convert`; with it, no nearest sizes
    are sought.
    """
    target = None if missing is None else SizeFormat.named(missing, "--missing")
    with Database() as database:
        warnings = read_sizes(database, Path(workload), ANY_KIND_WITH_SIZES, transposes=transposes, dtype=dtype)
        if not database.value("SELECT count(*) FROM gemm_sizes"):
            raise WarehouseError(f"{workload}: lists no size; name a workload that has some")
        warnings += _unknowns(database, str(workload))
        files, remarks = _read_logic(database, str(logic), None if db is None else Path(db), progress)
        _choose(database, str(logic), arch, cu_count)
        untuned = None if target is None else written_as(database, _UNTUNED, target, str(workload))
        problems = database.table(_PROBLEMS, {"nearest": target is None})
        return CoverageReport(problems, database.table(_SUMMARY), untuned, warnings + remarks, files)


def _unknowns(database: Database, label: str) -> list[Diagnostic]:
    [lines] = database.execute(
        "SELECT min(line) FILTER (trans_a IS NULL OR trans_b IS NULL), min(line) FILTER (dtype IS NULL) FROM gemm_sizes"
    )
    return [
        Diagnostic.warning(label, line, f"unknown {what} fit any library; {option} supplies them")
        for line, what, option in zip(lines, ("transposes", "types"), ("--transposes", "--dtype"), strict=True)
        if line
    ]


def _read_logic(database: Database, logic: str, db: Path | None, progress: bool) -> tuple[list[Path], list[Diagnostic]]:
    """A path wins over a collection of the same name, unless a warehouse is named."""
    path = Path(logic)
    if db or (not path.exists() and default_path().exists()):
        stored, notes = open_warehouse(db or default_path(), read_only=True, create=False)
        with stored:
            if stored.value("SELECT count(*) FROM raw_collections WHERE collection = ?", [logic]):
                return [], as_warnings(db or default_path(), notes) + _copy_collection(stored, database, logic)
    if not path.exists():
        raise WarehouseError(f"{logic}: no such file, folder or collection; check the name, and --db")
    reading = read_files(database, "logic", [path], kinds=("logic",), what="logic file", progress=progress)
    return [source.location for source in reading.sources.values()], reading.warnings


def _copy_collection(stored: Database, database: Database, collection: str) -> list[Diagnostic]:
    """The workload is not in the warehouse, which is only read. So the logic comes to the workload."""
    files = f"SELECT file_id FROM raw_files WHERE collection = {literal(collection)} AND kind = 'logic'"
    for table in ("raw_files", "raw_logic_libraries", "raw_logic_sizes"):
        copy = literal(str(database.scratch / f"{table}.parquet"))
        stored.execute(f"COPY (FROM {table} WHERE file_id IN ({files})) TO {copy} (FORMAT parquet)")
        database.execute(f"INSERT INTO {table} FROM read_parquet({copy}, hive_partitioning = false)")
    failed = database.execute("SELECT path FROM raw_files WHERE status = 'failed' ORDER BY path")
    message = "failed at the last sync, so its sizes are out of date or absent; mend it and sync again"
    return [Diagnostic.warning(f"{collection}/{path}", None, message) for (path,) in failed]


def _choose(database: Database, logic: str, arch: str | None, cu_count: int | None) -> None:
    present = database.execute("SELECT DISTINCT arch, coalesce(cu_count, 0) FROM raw_logic_libraries ORDER BY ALL")
    if not present:
        raise WarehouseError(f"{logic}: no logic file in this collection; `warehouse status` lists the others")
    if not any(arch in (None, name) and cu_count in (None, units) for name, units in present):
        choices = ", ".join(target_name(name, units) for name, units in present)
        raise WarehouseError(f"{logic}: no logic file for {target_name(arch or 'a GPU', cu_count)}; it has {choices}")
    database.execute(
        """
        CREATE TEMP TABLE chosen AS FROM gemm_coverage
        WHERE coalesce(arch = $arch, true) AND coalesce(coalesce(cu_count, 0) = $cu_count, true)
        """,
        {"arch": arch, "cu_count": cu_count},
    )


def target_name(arch: str, cu_count: int | None) -> str:
    return f"{arch} with {cu_count} CUs" if cu_count else arch
