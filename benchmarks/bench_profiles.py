"""Extending an operator file, against the same rules written with the `csv` module."""

import csv
import filecmp
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks import plain_profiles
from benchmarks.measure import PYTHON, WAREHOUSE, Figure, run, slowdown, speedup

ROWS = 100_000

_UNITS = (
    "aic_mac",
    "aic_scalar",
    "aic_mte1",
    "aic_mte2",
    "aic_fixpipe",
    "aiv_vec",
    "aiv_scalar",
    "aiv_mte2",
    "aiv_mte3",
)
_COUNTERS = (
    *(f"{unit}_{measure}" for unit in _UNITS for measure in ("time(us)", "ratio")),
    *(f"{core}_{measure}" for core in ("aic", "aiv") for measure in ("time(us)", "total_cycles", "icache_miss_rate")),
    "cube_utilization(%)",
)


def figures(scratch: Path) -> Iterator[Figure]:
    profile, shapes = write_inputs(scratch / "profiles", ROWS)
    theirs, ours = scratch / "plain.csv", scratch / "extended.csv"
    baseline = run([PYTHON, plain_profiles.__file__, profile, shapes, theirs], repeats=3)
    extended = run([WAREHOUSE, "extend", profile, shapes, "--out", ours], repeats=3)
    if not filecmp.cmp(theirs, ours, shallow=False):
        raise RuntimeError("the two extended files differ")
    yield speedup("Extend 100,000 rows by 100,000 offered shapes, against the `csv` module", baseline, extended, 8)
    ours.unlink()  # It holds other rows, so the guard would refuse to replace it.
    larger = run([WAREHOUSE, "extend", *write_inputs(scratch / "profiles", 10 * ROWS), "--out", ours])
    yield slowdown("Extend ten times as many by ten times as many", extended, larger, 12)


def write_inputs(folder: Path, rows: int) -> tuple[Path, Path]:
    """An aggregated MatMul file of the usual 36 columns, and shapes of which a quarter are its own, transposed."""
    chance = random.Random(4)
    sizes = [
        (chance.randint(1, 8192), 64 * chance.randint(1, 256), 64 * chance.randint(1, 256)) for _ in range(2 * rows)
    ]
    numbers = [f"{chance.uniform(0, 200):.6f}" for _ in range(10_000)]
    measured = [f"Profiling {name} Duration(us)" for name in ("Average", "Median", "Std")]
    measured += [f"Profiling Average {counter}" for counter in _COUNTERS]
    folder.mkdir(exist_ok=True)
    profile, shapes = folder / "MatMulV3.csv", folder / "shapes.csv"
    with profile.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*plain_profiles.BASE, *measured])
        for m, n, k in sizes[:rows]:
            base = [
                "dynamic",
                "AI_CORE",
                f'"{m},{k};{n},{k}"',
                "DT_BF16;DT_BF16",
                "ND;ND",
                f'"{m},{n}"',
                "DT_BF16",
                "ND",
            ]
            writer.writerow(base + chance.choices(numbers, k=len(measured)))
    with shapes.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Input Shapes", "Output Shapes"])
        writer.writerows((f"{m},{k};{k},{n}", f"{m},{n}") for m, n, k in sizes[3 * rows // 4 :][:rows])
    return profile, shapes
