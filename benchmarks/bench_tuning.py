"""Lint and diff against the sync of the corpus, and the commands on logic files at ten times the size."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import WAREHOUSE, Figure, Run, corpus, run, share, slowdown, synced_corpus

_ENTRIES = 300_000
_ENTRIES_PER_SOLUTION = 60
_PARAMETERS = 160
_HEAD = """\
- {MinimumRequiredVersion: 4.33.0}
- aquavanjaram
- gfx942
- [Device 0049]
- {Batched: true, DataType: 7, TotalIndices: 4, TransposeA: true, TransposeB: false, UseBias: 0}
"""


def figures(scratch: Path) -> Iterator[Figure]:
    yield from _scaling(scratch)
    yield from _on_the_corpus(scratch)


def _on_the_corpus(scratch: Path) -> Iterator[Figure]:
    folder, pruned, database = corpus(scratch), scratch / "tuning-pruned", scratch / "tuning.duckdb"
    synced, sync = synced_corpus(scratch)
    shutil.copyfile(synced, database)
    linted = run([WAREHOUSE, "lint", folder.name, "--db", database], repeats=3, codes=[1])
    yield slowdown("Lint the synced corpus, against its sync", sync, linted, 1)
    run([WAREHOUSE, "prune", folder, pruned, "--where", "m = 4096 AND n = 1024", "--no-reroutes"])
    run([WAREHOUSE, "sync", pruned, "--name", "new", "--db", database])
    compared = run([WAREHOUSE, "diff", folder.name, "new", "--db", database], repeats=3)
    yield slowdown("Diff it with a pruned copy, against its sync", sync, compared, 1)


def _scaling(scratch: Path) -> Iterator[Figure]:
    small, large = (_commands(scratch, entries) for entries in (_ENTRIES // 10, _ENTRIES))
    for name in small:
        yield slowdown(f"{name}: 40 MB and 300,000 entries, against a tenth", small[name], large[name], 12)
    size = (scratch / "tuning-base.yaml").stat().st_size
    for name in ("Sync", "Lint", "Prune"):
        yield share(f"{name} of that file: memory, against the file's size", size, large[name].peak_bytes, 8)
    name = "Prune with `--drop-unused`"
    yield share(
        f"{name}: its memory, against ten times a tenth's", 10 * small[name].peak_bytes, large[name].peak_bytes, 1
    )


def _commands(scratch: Path, entries: int) -> dict[str, Run]:
    base, increment, out = (scratch / f"tuning-{name}.yaml" for name in ("base", "increment", "out"))
    base.write_text(logic_text(entries, first_m=1, score=1000))
    increment.write_text(logic_text(entries // 10, first_m=entries - entries // 20, score=2000))
    # The first solution loses all its entries, so every other entry must be renumbered.
    prune = [WAREHOUSE, "prune", base, out, "--where", "solution_position = 0 OR m % 100 = 0"]
    return {
        "Sync": run([WAREHOUSE, "sync", base, "--db", scratch / f"tuning-{entries}.duckdb"]),
        "Prune": run(prune),
        "Prune with `--drop-unused`": run([*prune, "--drop-unused"]),
        "Lint": run([WAREHOUSE, "lint", base]),
        "Merge in a tenth": run([WAREHOUSE, "merge", base, increment, out]),
        "Diff": run([WAREHOUSE, "diff", base, out]),
    }


def logic_text(entries: int, *, first_m: int, score: int) -> str:
    count = entries // _ENTRIES_PER_SOLUTION
    common = "".join(f"    TuningOption{number:03}: {number % 7}\n" for number in range(_PARAMETERS))
    solutions = (
        f"DepthU: {score}\n{common}    SolutionIndex: {n}\n    SolutionNameMin: Kernel_{n}\n    WorkGroupMapping: {n}\n"
        for n in range(count)
    )
    table = (
        f"- [{m}, 4096, 1, 8192, {m}, {m}, 8192, 8192]\n    - [{m % count}, {score + m % 997}.25]\n"
        for m in range(first_m, first_m + entries)
    )
    tail = "- null\n- null\n- DeviceEfficiency\n- Equality\n"
    return f"{_HEAD}- - {'  - '.join(solutions)}- [2, 3, 0, 1]\n- - {'  - '.join(table)}{tail}"
