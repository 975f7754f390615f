"""One heavy query at two sizes, on DuckDB and on Spark in local mode, over the same Parquet folder."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench_results import write_log
from benchmarks.measure import WAREHOUSE, Figure, run

_QUERY = "SELECT count(*) AS winners, count(DISTINCT solution) AS kernels, max(gflops) AS best FROM bench_winners"


def figures(scratch: Path) -> Iterator[Figure]:
    for rows in (500_000, 5_000_000):
        log, database, folder = (scratch / f"spark-{rows}{end}" for end in (".log", ".duckdb", ""))
        write_log(log, rows // 1000)
        run([WAREHOUSE, "sync", log, "--db", database])
        log.unlink()
        run([WAREHOUSE, "publish", folder, "--parquet", "--db", database])
        query = [WAREHOUSE, "query", _QUERY, "--parquet", folder]
        duckdb, spark = run(query), run([*query, "--spark", "local[*]"])
        if spark.output != duckdb.output:
            raise RuntimeError("Spark and DuckDB give different answers")
        times = f"{duckdb.seconds:.2f} s", f"{spark.seconds:.2f} s"
        result = f"{spark.seconds / duckdb.seconds:.1f} times the time"
        yield Figure(
            f"Winners of {rows:,} measurements on Spark, against DuckDB", *times, result, "the same rows", True
        )
