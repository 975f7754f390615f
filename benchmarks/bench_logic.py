"""Syncing the corpus against PyYAML's C loader and against rapidyaml, and pruning against RemoveSizes.py."""

from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.measure import (
    PYTHON,
    SHARED,
    WAREHOUSE,
    Figure,
    corpus,
    in_turns,
    megabytes,
    run,
    sample,
    share,
    slowdown,
    speedup,
    synced_corpus,
    total_bytes,
)

_PARSE = """
import pathlib, sys, yaml
for path in sys.argv[1:]:
    yaml.load(pathlib.Path(path).read_bytes(), yaml.CSafeLoader)
"""
# The floor: the fastest YAML parser that Python can call, on every core. It builds no Python value and stores nothing.
_FLOOR = """
import multiprocessing, pathlib, sys, ryml
def parse(path):
    ryml.parse_in_arena(path.read_bytes())
with multiprocessing.get_context("fork").Pool() as pool:
    pool.map(parse, list(pathlib.Path(sys.argv[1]).rglob("*.yaml")), chunksize=16)
"""
_DISTINCT_VALUES = "SELECT key, count(DISTINCT value) AS choices FROM logic_solution_parameters GROUP BY key"
_MEMORY_BOUND = 1_500_000_000


def figures(scratch: Path) -> Iterator[Figure]:
    yield from _prune(scratch)
    folder = corpus(scratch)
    files, factor, how = sample(folder.rglob("*.yaml"))
    baseline = run([PYTHON, "-c", _PARSE, *files]).scaled(factor)
    floor = run([PYTHON, "-c", _FLOOR, folder], repeats=3)
    database, first = synced_corpus(scratch)
    yield speedup(f"Sync the corpus, against `yaml.CSafeLoader` parsing it{how}", baseline, first, 10)
    yield slowdown("The same, against rapidyaml parsing it on every core and keeping nothing", floor, first, 2)
    peak = megabytes(first.peak_bytes)
    bound = f"at most {megabytes(_MEMORY_BOUND)}"
    yield Figure("Its memory", "", peak, peak, bound, first.peak_bytes <= _MEMORY_BOUND)
    size = total_bytes(folder.rglob("*.yaml"))
    yield share("The warehouse file, against the corpus", size, database.stat().st_size, 0.1)
    again = run([WAREHOUSE, "sync", folder, "--db", database], repeats=3)
    yield speedup("Sync with nothing changed, against the first", first, again, 15)
    values = run([WAREHOUSE, "query", _DISTINCT_VALUES, "--db", database, "--format", "csv"], repeats=3)
    if "\nProblemType.UseBias," not in values.output:
        raise RuntimeError("the query did not find the parameters")
    yield slowdown("Distinct values of every solution parameter, against the sync", first, values, 1)


def _prune(scratch: Path) -> Iterator[Figure]:
    def table(path: Path) -> list[list[list[int]]]:
        return list(yaml.load(path.read_bytes(), yaml.CSafeLoader)[7])

    source = SHARED / "data/logic/rocblas/asm_full/vega20/vega20_Cijk_Ailk_Bljk_DB.yaml"
    sizes, theirs, ours = scratch / "sizes.csv", scratch / "theirs.yaml", scratch / "ours.yaml"
    sizes.write_text("".join(",".join(map(str, size[:4])) + "\n" for size, _ in table(source)[::109]))
    script = [PYTHON, SHARED / "baselines/RemoveSizes.py", source, theirs, sizes]
    prune = [WAREHOUSE, "prune", source, ours, sizes, "--first-match"]
    baseline, pruned = in_turns(script, prune, 5)
    if table(ours) != table(theirs):
        raise RuntimeError("the two pruned files differ")
    yield speedup("Prune 100 sizes from a 3.1 MB file, against `RemoveSizes.py`", baseline, pruned, 35)
    work = "The same with `--no-reroutes`: like the script, it does not find what is rerouted"
    yield speedup(work, baseline, run([*prune, "--no-reroutes"], repeats=5), 35)
