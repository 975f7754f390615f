"""Kernel selection beside a plain Python model of the same rules, and its memory on a Euclidean table."""

import csv
import random
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import PYTHON, SHARED, WAREHOUSE, Figure, Run, corpus, megabytes, run, share, speedup

_CALLS = 100_000
_MOST_BYTES = 1.5e9
_EUCLIDEAN = "rocblas/asm_full/vega20/vega20_Cijk_Ailk_Bjlk_DB.yaml"  # The largest: 21,600 entries.
_ANSWERS = """
    SELECT line, logic_path, solution_position
    FROM gemm_selections
    WHERE collection = 'calls' AND path = 'calls.log' AND logic_collection = 'gfx942' ORDER BY line
"""


def figures(scratch: Path) -> Iterator[Figure]:
    folder = scratch / "selection" / "calls"
    folder.mkdir(parents=True)
    log, database = folder / "calls.log", scratch / "selection.duckdb"
    log.write_text(commands(_CALLS))
    tree = corpus(scratch) / "hipblaslt/asm_full/aquavanjaram/gfx942"
    run([WAREHOUSE, "sync", tree, folder, "--db", database])

    model = run([PYTHON, Path(__file__).with_name("selection_model.py"), log, tree, "gfx942", 304])
    *expected, search_seconds = model.output.splitlines()
    view = run([WAREHOUSE, "query", _ANSWERS, "--db", database, "--format", "csv"], repeats=3)
    if view.output.splitlines()[1:] != expected:
        raise RuntimeError("gemm_selections and the Python model give different answers")
    work = f"Select kernels for {_CALLS:,} distinct calls on gfx942"
    yield speedup(
        f"{work}: `gemm_selections` when synced, against a Python model that reads the files", model, view, 20
    )
    searching = model._replace(seconds=float(search_seconds))
    yield _for_information(speedup("The same, against the model once it has read the logic files", searching, view, 0))
    command = run([WAREHOUSE, "which", log, "gfx942", "--db", database, "--cu-count", 304, "--format", "csv"])
    yield _for_information(speedup("`which`, which also parses the log and prints each reason", model, command, 0))
    peak = max(view.peak_bytes, command.peak_bytes)
    yield Figure(
        f"{work}: memory", megabytes(model.peak_bytes), megabytes(peak), "", "under 1.5 GB", peak < _MOST_BYTES
    )

    few, many = (_on_a_euclidean_table(scratch, count) for count in (2_000, 20_000))
    yield share(
        "`which` on a Euclidean table: memory for 20,000 sizes, against 2,000", few.peak_bytes, many.peak_bytes, 2
    )


def _for_information(figure: Figure) -> Figure:
    return figure._replace(required="")


def _on_a_euclidean_table(scratch: Path, count: int) -> Run:
    pick, sizes = random.Random(count), scratch / "selection" / "sizes.csv"
    sizes.write_text("".join(f"{_dimension(pick)},{_dimension(pick)},1,{_dimension(pick)}\n" for _ in range(count)))
    return run([WAREHOUSE, "which", sizes, corpus(scratch) / _EUCLIDEAN, "--format", "csv"])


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
