"""Time whole processes, start-up included, and watch their memory."""

import os
import platform
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import psutil

SHARED = Path(__file__).parent.parent.parent / "shared"
PYTHON = sys.executable
WAREHOUSE = str(Path(PYTHON).with_name("warehouse"))

_SAMPLE_SECONDS = 0.1


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    """Resident memory of the process and its children together."""
    output: str


class Figure(NamedTuple):
    work: str
    baseline: str
    ours: str
    result: str
    required: str
    met: bool


def run(
    command: Sequence[object],
    *,
    repeats: int = 1,
    codes: Sequence[int] = (0,),
    before: Callable[[], object] | None = None,
) -> Run:
    """The median of several runs. `before` restores the input each time, and is not timed."""
    runs = []
    for _ in range(repeats):
        if before:
            before()
        runs.append(_run_once([str(word) for word in command], codes))
    return sorted(runs)[repeats // 2]


def in_turns(first: Sequence[object], second: Sequence[object], repeats: int) -> tuple[Run, Run]:
    """The median of each. Taking turns, both meet the same changes in the machine's speed."""
    firsts, seconds = zip(*((run(first), run(second)) for _ in range(repeats)), strict=True)
    return sorted(firsts)[repeats // 2], sorted(seconds)[repeats // 2]


def _run_once(command: list[str], codes: Sequence[int]) -> Run:
    peak = 0
    finished = threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        while not finished.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                peak = max(peak, sum(member.memory_info().rss for member in (process, *process.children())))

    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = psutil.Popen(command, stdout=output, stderr=errors, stdin=subprocess.DEVNULL)
        threading.Thread(target=watch, args=[process], daemon=True).start()
        _, status, _ = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        finished.set()
        output.seek(0)
        errors.seek(0)
        if os.waitstatus_to_exitcode(status) not in codes:
            raise RuntimeError(f"{' '.join(command)} failed:\n{errors.read()}")
        return Run(seconds, peak, output.read())


def speedup(work: str, baseline: Run, ours: Run, at_least: float) -> Figure:
    ratio = baseline.seconds / ours.seconds
    times = f"{baseline.seconds:.2f} s", f"{ours.seconds:.2f} s"
    return Figure(work, *times, f"{ratio:.1f} times as fast", f"at least {at_least:g}", ratio >= at_least)


def slowdown(work: str, baseline: Run, ours: Run, at_most: float) -> Figure:
    ratio = ours.seconds / baseline.seconds
    times = f"{baseline.seconds:.2f} s", f"{ours.seconds:.2f} s"
    return Figure(work, *times, f"{ratio:.2f} times the time", f"at most {at_most:g}", ratio <= at_most)


def share(work: str, baseline_bytes: int, our_bytes: int, at_most: float) -> Figure:
    ratio = our_bytes / baseline_bytes
    sizes = megabytes(baseline_bytes), megabytes(our_bytes)
    return Figure(work, *sizes, f"{ratio:.3f} of it", f"at most {at_most:.3g}", ratio <= at_most)


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


@cache
def corpus(scratch: Path) -> Path:
    """Every logic file of rocBLAS and hipBLASLt, unpacked once a run."""
    with tarfile.open(SHARED / "data/corpus/logic-corpus.tar.xz") as archive:
        archive.extractall(scratch, filter="data")
    os.sync()
    return scratch / "logic-corpus"


def machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{psutil.cpu_count()} cores ({platform.machine()}), {memory:.0f} GiB, "
        f"Python {platform.python_version()}, DuckDB {version('duckdb')}"
    )
