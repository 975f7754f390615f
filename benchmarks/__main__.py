"""Run the modules named `bench_*.py`, and print their figures as a Markdown table. Exit 1 if one misses its bound."""

import compileall
import os
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.measure import SHARED, TINY_FILE, WAREHOUSE, Figure, machine, run

_ON_REQUEST = "limits"  # It needs much more disk and memory than the others.


def main() -> int:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    known = [module.name.removeprefix("bench_") for module in modules if module.name.startswith("bench_")]
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"no benchmark {min(unknown)}; there are {', '.join(known)}")
    if not SHARED.is_dir():
        sys.exit(f"{SHARED}: not found; the benchmarks need the real files and the old scripts (docs/performance.md)")
    print(f"{machine()}\n\n| Work | Baseline | Warehouse | Result | Required | Met |\n|---|---|---|---|---|---|")
    for package in ("loaders", "warehouse"):  # As an install would, even where Python is told to write no bytecode.
        compileall.compile_dir(Path(__file__).parent.parent / package, quiet=1)
    figures: list[Figure] = []
    with tempfile.TemporaryDirectory(prefix="warehouse-bench-") as scratch:
        # Every run starts alike, with the empty warehouse in a cache of its own. `startup` measures the very first use.
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        run([WAREHOUSE, "sync", TINY_FILE, "--db", f"{scratch}/tiny.duckdb"])
        for name in sys.argv[1:] or [name for name in known if name != _ON_REQUEST]:
            for figure in import_module(f"benchmarks.bench_{name}").figures(Path(scratch)):
                figures.append(figure)
                print(f"| {' | '.join(figure[:-1])} | {'yes' if figure.met else 'NO'} |", flush=True)
    return 0 if all(figure.met for figure in figures) else 1


sys.exit(main())
