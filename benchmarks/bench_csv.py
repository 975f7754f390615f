"""`sync` of a large CSV against DuckDB's own `CREATE TABLE AS`, and against a tenth of the rows."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import duckdb

from benchmarks.measure import PYTHON, WAREHOUSE, Figure, Run, for_information, in_turns, run, slowdown

_ROWS = 13_500_000
_PLAIN = """
import duckdb, sys
with duckdb.connect(sys.argv[2]) as connection:
    connection.execute("CREATE TABLE t AS FROM read_csv(?)", [sys.argv[1]])
"""


def figures(scratch: Path, rows: int = _ROWS) -> Iterator[Figure]:
    _, few = _side_by_side(_write(scratch / "few", rows // 10), rows // 10)
    large = _write(scratch / "many", rows)
    plain, many = _side_by_side(large, rows)
    size = f"{large.stat().st_size / 1e9:.1f} GB"
    yield slowdown(f"Sync a CSV of {size}, against DuckDB's `CREATE TABLE AS`", plain, many, 3)
    yield slowdown(f"Sync a CSV of {size}, against a tenth of its rows", few, many, 12)
    quoted = _side_by_side(_write(scratch / "quoted", rows, ", FORCE_QUOTE (host, kernel)"), rows)
    work = "Sync the same rows with every text in quotes, against `CREATE TABLE AS`"
    yield for_information(slowdown(work, *quoted, float("inf")))
    narrow, wide = (_sync_of_columns(scratch, columns) for columns in (1_000, 10_000))
    yield slowdown("Sync a CSV of 10,000 columns, against one of 1,000", narrow, wide, 12)


def _sync_of_columns(scratch: Path, columns: int) -> Run:
    path, numbers = scratch / f"columns{columns}.csv", ",".join(map(str, range(columns)))
    path.write_text("\n".join([",".join(f"c{no}" for no in range(columns)), *[numbers] * 5, ""]))
    return run([WAREHOUSE, "sync", path, "--db", path.with_suffix(".duckdb")])


def _side_by_side(path: Path, rows: int) -> tuple[Run, Run]:
    database = path.with_suffix(".duckdb")
    sync, remove = [WAREHOUSE, "sync", path, "--db", database], partial(database.unlink, missing_ok=True)
    run(sync)
    _check(database, rows)
    return in_turns([PYTHON, "-c", _PLAIN, path, database], sync, 5, remove)


def _write(folder: Path, rows: int, options: str = "") -> Path:
    folder.mkdir()
    query = f"""
        SELECT
            i AS id, 'node' || hash(i) % 50 AS host, DATE '2024-01-01' + CAST(i // 50000 AS INTEGER) AS day,
            hash(i, 1) % 1000000 / 10000 AS time_us, hash(i, 2) % 900000 / 100 AS gflops,
            'Cijk_Ailk_Bljk_MT' || hash(i, 3) % 300 || 'x64' AS kernel, i % 7 > 0 AS passed, hash(i, 4) % 9000 AS calls
        FROM range({rows}) AS numbers(i)
    """
    duckdb.execute(f"COPY ({query}) TO ? (FORMAT csv{options})", [str(folder / "runs.csv")]).fetchall()
    return folder / "runs.csv"


def _check(database: Path, rows: int) -> None:
    with duckdb.connect(database, read_only=True) as connection:
        found = connection.execute("SELECT count(day), typeof(max(time_us)) FROM runs").fetchall()
    if found != [(rows, "DOUBLE")]:
        raise RuntimeError("sync did not give a typed table with every row")
