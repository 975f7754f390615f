"""Time whole processes, start-up included, and watch their memory.

A command that starts with `PYTHON` is a baseline, and runs with the garbage collector off.
With `BENCH_SMALL=1`, slow baselines are timed on a sample and scaled up, and a long run is not repeated.
"""

import os
import platform
import subprocess
import sys
import tarfile
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import psutil

SHARED = Path(__file__).parent.parent.parent / "shared"
TINY_FILE = Path(__file__).parent.parent / "examples/sizes/retired.csv"
PYTHON = sys.executable
WAREHOUSE = str(Path(PYTHON).with_name("warehouse"))
IS_SMALL = os.environ.get("BENCH_SMALL", "0") not in ("", "0")

_SAMPLE_SECONDS = 0.1
_LONG_SECONDS = 5
_SAMPLED_EVERY = 16
_RUN_SCRIPT = """
import os, runpy, sys
del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
runpy.run_path(sys.argv[0], run_name="__main__")
"""


class Run(NamedTuple):
    seconds: float
    peak_bytes: int
    """Resident memory of the process and its children together."""
    output: str

    def scaled(self, factor: float) -> "Run":
        return self._replace(seconds=self.seconds * factor)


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
    runs: list[Run] = []
    while _needs_more(runs, repeats):
        if before:
            before()
        runs.append(_run_once(_without_garbage_collector([str(word) for word in command]), codes))
    return _median(runs)


def in_turns(
    first: Sequence[object], second: Sequence[object], repeats: int, before: Callable[[], object] | None = None
) -> tuple[Run, Run]:
    """The median of each. Taking turns, both meet the same changes in the machine's speed."""
    firsts: list[Run] = []
    seconds: list[Run] = []
    for _ in range(repeats):
        for runs, command in ((firsts, first), (seconds, second)):
            if _needs_more(runs, repeats):
                runs.append(run(command, before=before))
    return _median(firsts), _median(seconds)


def sample(paths: Iterable[Path]) -> tuple[list[Path], float, str]:
    """The files for a slow baseline, the factor by which all files have more bytes, and words for the figure."""
    files = sorted(paths, key=lambda path: (path.stat().st_size, path))
    if not IS_SMALL:
        return files, 1, ""
    chosen = files[_SAMPLED_EVERY // 2 :: _SAMPLED_EVERY]
    return chosen, total_bytes(files) / total_bytes(chosen), f" (timed on one file in {_SAMPLED_EVERY}, and scaled)"


def total_bytes(paths: Iterable[Path]) -> int:
    return sum(path.stat().st_size for path in paths)


def _needs_more(runs: Sequence[Run], repeats: int) -> bool:
    return len(runs) < repeats and not (IS_SMALL and runs and runs[0].seconds > _LONG_SECONDS)


def _median(runs: Sequence[Run]) -> Run:
    return sorted(runs)[len(runs) // 2]


def _without_garbage_collector(command: list[str]) -> list[str]:
    """PyYAML's C loader spends half its time in the collector. A careful script would turn it off."""
    if command[0] != PYTHON:
        return command
    code, *arguments = command[2:] if command[1] == "-c" else [_RUN_SCRIPT, *command[1:]]
    return [PYTHON, "-c", f"import gc; gc.disable()\n{code}", *arguments]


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
    result = f"{ratio:.3f} of it" if ratio < 1 else f"{ratio:.1f} times as much"
    return Figure(work, *sizes, result, f"at most {at_most:.3g}", ratio <= at_most)


def for_information(figure: Figure) -> Figure:
    return figure._replace(required="")


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


@cache
def corpus(scratch: Path) -> Path:
    """Every logic file of rocBLAS and hipBLASLt, unpacked once a run."""
    with tarfile.open(SHARED / "data/corpus/logic-corpus.tar.xz") as archive:
        archive.extractall(scratch, filter="data")
    os.sync()
    return scratch / "logic-corpus"


@cache
def synced_corpus(scratch: Path) -> tuple[Path, Run]:
    """A warehouse with the collection `logic-corpus`, and the sync that made it. Copy it before you add to it."""
    database = scratch / "corpus.duckdb"
    command = [WAREHOUSE, "sync", corpus(scratch), "--db", database]
    return database, run(command, repeats=3, before=lambda: database.unlink(missing_ok=True))


def machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{psutil.cpu_count()} cores ({platform.machine()}), {memory:.0f} GiB, "
        f"Python {platform.python_version()}, DuckDB {version('duckdb')}"
    )
