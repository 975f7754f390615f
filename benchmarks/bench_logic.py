"""Syncing the corpus against PyYAML's C loader, and pruning against RemoveSizes.py."""

from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.measure import PYTHON, SHARED, WAREHOUSE, Figure, corpus, in_turns, megabytes, run, share, speedup

_PARSE_ALL = """
import pathlib, sys, yaml
for path in pathlib.Path(sys.argv[1]).rglob("*.yaml"):
    yaml.load(path.read_bytes(), yaml.CSafeLoader)
"""
_MEMORY_BOUND = 1_500_000_000


def figures(scratch: Path) -> Iterator[Figure]:
    yield from _prune(scratch)
    folder, database = corpus(scratch), scratch / "logic.duckdb"
    baseline = run([PYTHON, "-c", _PARSE_ALL, folder])
    sync = [WAREHOUSE, "sync", folder, "--db", database]
    first = run(sync, repeats=3, before=lambda: database.unlink(missing_ok=True))
    yield speedup("Sync the corpus, against `yaml.CSafeLoader` parsing it", baseline, first, 10)
    peak = megabytes(first.peak_bytes)
    bound = f"at most {megabytes(_MEMORY_BOUND)}"
    yield Figure("Its memory", megabytes(baseline.peak_bytes), peak, peak, bound, first.peak_bytes <= _MEMORY_BOUND)
    size = sum(path.stat().st_size for path in folder.rglob("*.yaml"))
    yield share("The warehouse file, against the corpus", size, database.stat().st_size, 0.1)
    yield speedup("Sync with nothing changed, against the first", first, run(sync, repeats=3), 15)


def _prune(scratch: Path) -> Iterator[Figure]:
    def table(path: Path) -> list[list[list[int]]]:
        return list(yaml.load(path.read_bytes(), yaml.CSafeLoader)[7])

    source = SHARED / "data/logic/rocblas/asm_full/vega20/vega20_Cijk_Ailk_Bljk_DB.yaml"
    sizes, theirs, ours = scratch / "sizes.csv", scratch / "theirs.yaml", scratch / "ours.yaml"
    sizes.write_text("".join(",".join(map(str, size[:4])) + "\n" for size, _ in table(source)[::109]))
    script = [PYTHON, SHARED / "baselines/RemoveSizes.py", source, theirs, sizes]
    prune = [WAREHOUSE, "prune", source, ours, sizes, "--first-match"]
    baseline, pruned = in_turns(script, [*prune, "--no-reroutes"], 5)
    if table(ours) != table(theirs):
        raise RuntimeError("the two pruned files differ")
    yield speedup(
        "Prune 100 sizes from a 3.1 MB file (`--no-reroutes`), against `RemoveSizes.py`", baseline, pruned, 20
    )
    work = "The same by default, which also finds what is rerouted; the script does not"
    yield speedup(work, baseline, run(prune, repeats=5), 8)
