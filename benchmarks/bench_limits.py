"""A logic file and a log just below their limits, against a tenth of each. Needs 50 GB of disk and 20 GB of memory."""

import filecmp
import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench_results import write_log
from benchmarks.bench_tuning import logic_text
from benchmarks.measure import WAREHOUSE, Figure, Run, run, share, slowdown

_ENTRIES = 3_500_000
_ROUNDS = 70
_PROBLEMS_A_ROUND = 1000


def figures(scratch: Path) -> Iterator[Figure]:
    for what, runs, size in (("a 20 GB log", _log, _ROUNDS), ("a 510 MB logic file", _logic, _ENTRIES)):
        tenth, whole = runs(scratch, size // 10), runs(scratch, size)
        for command in whole:
            yield slowdown(f"`{command}` of {what}, against a tenth", tenth[command], whole[command], 15)
            yield share(
                "Its memory, against ten times a tenth's",
                10 * tenth[command].peak_bytes,
                whole[command].peak_bytes,
                1.2,
            )


def _logic(scratch: Path, entries: int) -> dict[str, Run]:
    path = scratch / "large.yaml"
    path.write_text(logic_text(entries, first_m=1, score=1000))
    return _stored(path) | {"prune": run([WAREHOUSE, "prune", path, path, "--where", "m % 100 = 0"])}


def _log(scratch: Path, rounds: int) -> dict[str, Run]:
    path = write_log(scratch / "large.log", _PROBLEMS_A_ROUND)
    text = path.read_bytes()
    with path.open("ab") as file:
        file.writelines(text.replace(b",4096)", b",%d)" % (4096 + more)) for more in range(1, rounds))
    os.sync()
    runs = {"winners": run([WAREHOUSE, "winners", path])} | _stored(path)
    path.unlink()
    if runs["winners"].output.count("\n") != rounds * _PROBLEMS_A_ROUND + 1:
        raise RuntimeError("not every problem has its winner")
    return runs


def _stored(path: Path) -> dict[str, Run]:
    database, out = path.with_suffix(".duckdb"), path.with_name("exported")
    runs = {
        "sync": run([WAREHOUSE, "sync", path, "--name", "large", "--db", database]),
        "export": run([WAREHOUSE, "export", "large", "--out", out, "--db", database]),
    }
    if not filecmp.cmp(path, out / path.name, shallow=False):
        raise RuntimeError("the exported file differs")
    database.unlink()
    (out / path.name).unlink()
    return runs
