"""Syncing 500 small files of a kind into a new warehouse, against 500 plain CSV files."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import duckdb

from benchmarks.measure import WAREHOUSE, Figure, Run, run, slowdown

_EXAMPLES = Path(__file__).parent.parent / "examples"
_COUNT = 500
# The example to copy, and a view that must then have rows of each copy.
_KINDS = {
    "client logs": ("results/monday.log", "bench_results"),
    "operator files": ("profiles/operators/MatMulV2.csv", "profile_rows"),
    "dumps of six files each": ("dumps/faulty", "dump_tasks"),
}


def figures(scratch: Path, repeats: int = 3) -> Iterator[Figure]:
    table = scratch / "plain.csv"
    table.write_text("id,host,time_us\n" + "".join(f"{row},node{row % 7},{row * 1.5}\n" for row in range(40)))
    plain = _sync(scratch, table, "csv_rows", repeats)
    for what, (example, view) in _KINDS.items():
        ours = _sync(scratch, _EXAMPLES / example, view, repeats)
        yield slowdown(f"Sync {_COUNT} small {what}, against {_COUNT} plain CSV files", plain, ours, 3)


def _sync(scratch: Path, example: Path, view: str, repeats: int) -> Run:
    folder, database = scratch / f"small_{view}", scratch / "small.duckdb"
    folder.mkdir()
    for number in range(_COUNT):
        (shutil.copytree if example.is_dir() else shutil.copy)(example, folder / f"Copy{number}{example.suffix}")
    command = [WAREHOUSE, "sync", folder, "--db", database]
    synced = run(command, repeats=repeats, before=lambda: database.unlink(missing_ok=True))
    with duckdb.connect(database, read_only=True) as connection:
        if connection.execute(f"SELECT count(DISTINCT path) FROM {view}").fetchall() != [(_COUNT,)]:
            raise RuntimeError(f"{view} lacks some of the files")
    return synced
