"""`convert` of a long PyTorch trace against `json.load` alone, and against a tenth of the trace."""

import gzip
import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import PYTHON, SHARED, WAREHOUSE, Figure, in_turns, megabytes, run, share, slowdown, speedup

_STEP = SHARED / "data/torch_traces/mi300/Qwen_Qwen1.5-0.5B-Chat__1016005.json.gz"
_CALLS_A_STEP = 169
_PLAIN = "import json, os, sys; trace = json.load(open(sys.argv[1], 'rb')); os._exit(0)"


def figures(scratch: Path, steps: int = 50) -> Iterator[Figure]:
    short, long = write_trace(scratch / "short.json", max(steps // 10, 1)), write_trace(scratch / "long.json", steps)
    plain, ours = in_turns([PYTHON, "-c", _PLAIN, long], [WAREHOUSE, "convert", long, "-o", "full_csv"], 5)
    tenth = run([WAREHOUSE, "convert", short, "-o", "full_csv"], repeats=3)
    if sum(int(line.rpartition(",")[2]) for line in ours.output.splitlines()[1:]) != steps * _CALLS_A_STEP:
        raise RuntimeError("not every call of the trace was found")
    size = megabytes(long.stat().st_size)
    long.unlink()
    yield speedup(f"Convert a PyTorch trace of {size}, against `json.load` alone", plain, ours, 3)
    yield share("Its memory", plain.peak_bytes, ours.peak_bytes, 0.5)
    yield slowdown(f"Convert a PyTorch trace of {size}, against a tenth of it", tenth, ours, 12)


def write_trace(path: Path, steps: int) -> Path:
    """A real step, repeated with new ids, and indented as it was."""
    trace = json.loads(gzip.decompress(_STEP.read_bytes()))
    events = textwrap.indent(json.dumps(trace["traceEvents"], indent=2)[2:-2], "  ")
    before, after = json.dumps(trace | {"traceEvents": ["EVENTS"]}, indent=2).split('    "EVENTS"')
    with path.open("w") as file:
        for step in range(1, steps + 1):
            file.write(before if step == 1 else ",\n")
            file.write(re.sub(r'("External id": )([1-9]\d*)', rf"\g<1>\g<2>{step:04}", events))
        file.write(after)
    return path
