"""Small commands against the imports that no command can do without, and the time to create a warehouse."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import PYTHON, SHARED, WAREHOUSE, Figure, Run, in_turns, run, slowdown

_CREATE = "import sys, warehouse; warehouse.Warehouse(sys.argv[1]).close()"
_NEW_SECONDS = 0.5


def figures(scratch: Path) -> Iterator[Figure]:
    database = scratch / "examples.duckdb"
    run([WAREHOUSE, "sync", Path(__file__).parent.parent / "examples", "--db", database])
    imports = [PYTHON, "-c", "import duckdb, typer"]
    for work, arguments in {
        "A small query": ["query", "SELECT count(*) FROM logic_sizes", "--db", str(database)],
        "Convert 14 sizes": ["convert", str(SHARED / "data/sizes/exact_resnet50_nn.yml")],
    }.items():
        yield slowdown(
            f"{work}, against importing DuckDB and typer", *in_turns(imports, [WAREHOUSE, *arguments], 15), 2
        )
    yield from _new_warehouse(scratch)


def _new_warehouse(scratch: Path) -> Iterator[Figure]:
    cache, database = scratch / "startup-cache", scratch / "new.duckdb"
    create = ["env", f"XDG_CACHE_HOME={cache}", PYTHON, "-c", _CREATE, database]

    def remove_both() -> None:
        database.unlink(missing_ok=True)
        shutil.rmtree(cache, ignore_errors=True)

    def figure(work: str, created: Run) -> Figure:
        time = f"{created.seconds:.2f} s"
        return Figure(work, "", time, time, f"at most {_NEW_SECONDS} s", created.seconds <= _NEW_SECONDS)

    yield figure(
        "A new, empty warehouse from Python: a user's first, with an empty cache",
        run(create, repeats=3, before=remove_both),
    )
    yield figure("The same, for every later warehouse", run(create, repeats=5, before=database.unlink))
