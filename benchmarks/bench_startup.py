"""Small commands against the imports that no command can do without."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import PYTHON, SHARED, WAREHOUSE, Figure, in_turns, run, slowdown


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
