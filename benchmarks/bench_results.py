"""Ranking a client log against parse_results.py, and a log of ten times the size."""

import os
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import IS_SMALL, PYTHON, SHARED, WAREHOUSE, Figure, Run, in_turns, run, share, slowdown, speedup

_SOLUTIONS = 1000
_HEADER = (
    "run,problem-progress,solution-progress,operation,problem-sizes,solution,validation,time-us,gflops,empty,"
    "total-gran,tiles-per-cu,num-cus,tile0-gran,tile1-gran,cu-gran,wave-gran,mem-read-bytes,mem-write-bytes,"
    "temp-edge,clock-sys,clock-soc,clock-mem,fan-rpm,hardware-samples,enqueue-time\n"
)


def figures(scratch: Path) -> Iterator[Figure]:
    log = write_log(scratch / "million.log", 1000)
    if IS_SMALL:
        part, _ = _side_by_side(write_log(scratch / "fifth.log", 200), 1)
        baseline = part.scaled(5)._replace(peak_bytes=5 * part.peak_bytes)
        ours, how = run([WAREHOUSE, "winners", log], repeats=3), " (measured on a fifth of the rows, and scaled)"
    else:
        (baseline, ours), how = _side_by_side(log, 3), ""
    yield speedup(f"Winners of a 1,000,000-row log, against `parse_results.py`{how}", baseline, ours, 25)
    yield share("Its memory", baseline.peak_bytes, ours.peak_bytes, 1 / 3)
    large = run([WAREHOUSE, "winners", write_log(log, 10_000)], repeats=3)
    log.unlink()
    yield slowdown("Winners of 10,000,000 rows, against 1,000,000", ours, large, 15)
    yield share("Its memory, against 1,000,000 rows", ours.peak_bytes, large.peak_bytes, 3)


def _side_by_side(log: Path, repeats: int) -> tuple[Run, Run]:
    script = [PYTHON, SHARED / "baselines/parse_results.py", log]
    baseline, ours = in_turns(script, [WAREHOUSE, "winners", log], repeats)
    if ours.output.split() != baseline.output.split():
        raise RuntimeError("the two lists of winners differ")
    return baseline, ours


def write_log(path: Path, problems: int) -> Path:
    """Whole GFLOPS and clocks, without which the script stops. A line of noise follows each problem."""
    generator = random.Random(3)
    names = [
        f"Cijk_Ailk_Bljk_SB_MT{32 * (1 + n % 8)}x{32 * (1 + n // 8 % 5)}x16_SE_GRVW4_GSU{1 + n // 40}_K1_LRVW4_TT4_4"
        "_VW4_WG16_16_1_WGM8"
        for n in range(_SOLUTIONS)
    ]
    with path.open("w") as file:
        file.write(f"loading config file ClientParameters.ini\n{_HEADER}")
        for problem in range(problems):
            m, n = 64 * (1 + problem % 100), 64 * (1 + problem // 100)
            for number, name in enumerate(names):
                gflops = generator.randrange(1000, 14000)
                file.write(
                    f"0,{problem}/{problems - 1},{number}/{_SOLUTIONS - 1},Contraction_l_Ailk_Bljk_Cijk_Dijk,"
                    f'"({m},{n},1,4096)",{name},NO_CHECK,{m * n * 8.192 / gflops:.2f},{gflops},,0.{gflops % 89 + 10},'
                    f"{gflops % 997 / 100:.2f},60,0.88,1.00,0.47,1.00,{m * n * (8 + number % 64)},{4 * m * n},"
                    f"41.00,1700.00,971.00,1000.00,0.0,1,2020-06-01 10:00:00.{number:06}\n"
                )
            file.write("++++\n")
    os.sync()  # Or the writing would go on during the timed runs.
    return path
