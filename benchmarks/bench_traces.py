"""Coverage and merge of a long trace, against `aggregate` of the same trace."""

import shutil
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measure import SHARED, WAREHOUSE, Figure, run, slowdown

LAUNCHES = 2_000_000


def figures(scratch: Path) -> Iterator[Figure]:
    """The trace is a real training step, repeated. The merge adds nearly all its cases, with all their counters."""
    folder, profiles = scratch / "traces", SHARED / "data/profiles"
    folder.mkdir()
    header, *launches = (profiles / "raw/llm_rank2/kernel_details.csv").read_bytes().splitlines(keepends=True)
    trace, database = folder / "kernel_details.csv", profiles / "ascend_910b/vllm-ascend/0.18.0"
    with trace.open("wb") as file:
        file.write(header)
        file.writelines(islice(cycle(launches), LAUNCHES))
    baseline = run([WAREHOUSE, "aggregate", trace, "--out", folder / "aggregated"])
    merged = run([WAREHOUSE, "merge", database, trace, folder / "merged"])
    covered = run([WAREHOUSE, "coverage", trace, folder / "merged", "--format", "csv"])
    if any(f",{status}," in covered.output for status in ("waiting", "no row", "no file")):
        raise RuntimeError("the merged files do not cover the trace")
    shutil.rmtree(folder)
    yield slowdown(f"Coverage of {LAUNCHES:,} launches, against their `aggregate`", baseline, covered, 2)
    yield slowdown(f"Merge of {LAUNCHES:,} launches, against their `aggregate`", baseline, merged, 2)
