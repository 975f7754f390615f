"""Kernel selection beside a plain Python model of the same rules, and its memory on a Euclidean table."""

import csv
import random
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from benchmarks.measure import (
    PYTHON,
    SHARED,
    WAREHOUSE,
    Figure,
    corpus,
    for_information,
    megabytes,
    run,
    share,
    slowdown,
    speedup,
)

_CALLS = 100_000
_MOST_BYTES = 1.5e9
_EUCLIDEAN = "rocblas/asm_full/vega20/vega20_Cijk_Ailk_Bjlk_DB.yaml"  # The largest: 21,600 entries.
_LIBRARY: dict[str, object] = {
    "MinimumRequiredVersion": "5.0.0",
    "ArchitectureName": "gfx950",
    "ProblemType": {"Batched": True, "DataType": 0, "TransposeA": False, "TransposeB": False, "UseBias": 0},
    "Solutions": [{"DepthU": 8, "SolutionIndex": 0}, {"DepthU": 16, "SolutionIndex": 1}],
}
_STYLE: dict[str, Any] = {"default_flow_style": None, "sort_keys": False}
_ANSWERS = """
    SELECT line, logic_path, solution_position
    FROM gemm_selections
    WHERE collection = '{calls}' AND path = '{path}' AND logic_collection = '{logic}' ORDER BY line
"""


def figures(scratch: Path) -> Iterator[Figure]:
    folder = scratch / "selection"
    yield from _on_gfx942(folder, corpus(scratch) / "hipblaslt/asm_full/aquavanjaram/gfx942")
    yield from _on_a_euclidean_table(folder, corpus(scratch) / _EUCLIDEAN)
    yield from _on_growing_tables(folder)


def _on_gfx942(folder: Path, tree: Path) -> Iterator[Figure]:
    log, database = _write(folder / "calls/calls.log", commands(_CALLS)), folder / "gfx942.duckdb"
    run([WAREHOUSE, "sync", tree, log.parent, "--db", database])
    model = run([PYTHON, Path(__file__).with_name("selection_model.py"), log, tree, "gfx942", 304])
    *expected, search_seconds = model.output.splitlines()
    view = run(_through_the_view(log, "gfx942", database), repeats=3)
    if view.output.splitlines()[1:] != expected:
        raise RuntimeError("gemm_selections and the Python model give different answers")
    work = f"Select kernels for {_CALLS:,} distinct calls on gfx942"
    yield speedup(
        f"{work}: `gemm_selections` when synced, against a Python model that reads the files", model, view, 20
    )
    query = _ANSWERS.format(calls=log.parent.name, path=log.name, logic="gfx942")
    stored = folder / "answers.duckdb"
    shutil.copy(database, stored)
    run([WAREHOUSE, "query", f"CREATE TABLE answers AS {query}", "--write", "--db", stored])
    floor = run([WAREHOUSE, "query", "FROM answers", "--db", stored, "--format", "csv"], repeats=3)
    yield for_information(speedup("The floor: printing those answers from a table, with no search", model, floor, 0))
    searching = model._replace(seconds=float(search_seconds))
    yield for_information(speedup("The same, against the model once it has read the logic files", searching, view, 0))
    command = run([WAREHOUSE, "which", log, "gfx942", "--db", database, "--cu-count", 304, "--format", "csv"])
    yield for_information(speedup("`which`, which also parses the log and prints each reason", model, command, 0))
    peak = max(view.peak_bytes, command.peak_bytes)
    yield Figure(
        f"{work}: memory", megabytes(model.peak_bytes), megabytes(peak), "", "under 1.5 GB", peak < _MOST_BYTES
    )

    long_log = _write(folder / "more/calls.log", commands(10 * _CALLS))
    run([WAREHOUSE, "sync", long_log.parent, "--db", database])
    larger = run(_through_the_view(long_log, "gfx942", database))
    if larger.output.count("\n") - 1 != 10 * _CALLS:
        raise RuntimeError("gemm_selections did not answer each call once")
    work = f"`gemm_selections` for {10 * _CALLS:,} calls, against {_CALLS:,}"
    yield slowdown(work, view, larger, 10)
    yield share(f"{work}: memory", view.peak_bytes, larger.peak_bytes, 10)


def _on_a_euclidean_table(folder: Path, table: Path) -> Iterator[Figure]:
    """Memory for each pair of a size and an entry would grow tenfold with the sizes."""
    logic = _write(folder / "euclidean" / table.name, table.read_text()).parent
    lists = [_write(folder / f"sizes/{count}.csv", _sizes(count)) for count in (2_000, 20_000)]
    database = folder / "euclidean.duckdb"
    run([WAREHOUSE, "sync", logic, lists[0].parent, "--db", database])
    ways: dict[str, list[list[object]]] = {
        verb: [[WAREHOUSE, verb, sizes, logic.name, "--db", database, "--format", "csv"] for sizes in lists]
        for verb in ("which", "coverage")
    }
    ways["gemm_selections"] = [_through_the_view(sizes, logic.name, database) for sizes in lists]
    for name, both in ways.items():
        few, many = map(run, both)
        work = f"`{name}` on a Euclidean table: memory for 20,000 sizes, against 2,000"
        yield share(work, few.peak_bytes, many.peak_bytes, 2)


def _on_growing_tables(folder: Path) -> Iterator[Figure]:
    """`diff` asks a table for each of its own sizes, which would be quadratic if each size met every entry."""
    tables: dict[str, tuple[dict[str, object], Callable[[int], list[int]]]] = {
        "ranges": ({"LibraryType": "Range"}, lambda no: [10 * no + 1, 10 * no + 9, 1, -1, 1, 1, 1, -1]),
        "entries of a k-d tree": (
            {"LibraryType": "GridBased", "UseKdTree": True},
            lambda no: [16 * (no % 100 + 1), 16 * (no // 100 + 1), 1, 64],
        ),
    }
    for what, (header, size) in tables.items():
        runs = []
        for count in (4_000, 40_000):
            entries = [[size(no), [no % 2, 100.0]] for no in range(count)]
            old, new = (
                _write(folder / f"{side}/a.yaml", yaml.safe_dump(_LIBRARY | header | {"ExactLogic": table}, **_STYLE))
                for side, table in (("old", entries), ("new", entries[1:]))
            )
            runs.append(run([WAREHOUSE, "diff", old, new], repeats=3))
        yield slowdown(f"Diff ten times the {what}, from 4,000", runs[0], runs[1], 10)


def _through_the_view(workload: Path, logic: str, database: Path) -> list[object]:
    query = _ANSWERS.format(calls=workload.parent.name, path=workload.name, logic=logic)
    return [WAREHOUSE, "query", query, "--db", database, "--format", "csv"]


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def _sizes(count: int) -> str:
    pick = random.Random(count)
    return "".join(f"{_dimension(pick)},{_dimension(pick)},1,{_dimension(pick)}\n" for _ in range(count))


def commands(count: int) -> str:
    """Distinct commands: the types and features of the reference calls for gfx942, with random sizes."""
    with (SHARED / "expected/selection/calls.csv").open() as file:
        known = [row["command"] for row in csv.DictReader(file) if row["cu_count"] == "304"]
    kinds = [re.sub(r"hipblaslt-bench| (-[mnk]|--batch_count|--lda) \d+", "", command) for command in known]
    pick = random.Random(1)
    sizes: dict[str, None] = {}
    while len(sizes) < count:
        m, n, k, batch = _dimension(pick), _dimension(pick), _dimension(pick), pick.choice([1, 1, 1, 2, 16])
        sizes[f"-m {m} -n {n} -k {k} --batch_count {batch}"] = None
    return "".join(f"hipblaslt-bench {size}{pick.choice(kinds)}\n" for size in sizes)


def _dimension(pick: random.Random) -> int:
    return int(2 ** pick.uniform(0, 11)) * pick.choice([1, 8, 8, 16])
