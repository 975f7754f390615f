"""Small commands against the imports that no command can do without, and the time to create a warehouse."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import PYTHON, SHARED, TINY_FILE, WAREHOUSE, Figure, Run, in_turns, run, slowdown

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
    sync = ["env", f"XDG_CACHE_HOME={cache}", WAREHOUSE, "sync", TINY_FILE, "--db", database]

    def remove_both() -> None:
        database.unlink(missing_ok=True)
        shutil.rmtree(cache, ignore_errors=True)

    def figure(work: str, created: Run) -> Figure:
        time = f"{created.seconds:.2f} s"
        return Figure(work, "", time, time, f"at most {_NEW_SECONDS} s", created.seconds <= _NEW_SECONDS)

    yield figure(
        "Sync a tiny file into a new warehouse: a user's first, with an empty cache",
        run(sync, repeats=3, before=remove_both),
    )
    yield figure("The same, for every later warehouse", run(sync, repeats=5, before=database.unlink))
