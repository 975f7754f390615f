"""`publish` and `report` at ten times the collections, each of which has logic files and workloads."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import SHARED, WAREHOUSE, Figure, Run, run, slowdown

_FEW, _MANY = 3, 30
_EXAMPLES = Path(__file__).parent.parent / "examples"
_WORKLOAD = SHARED / "data/sizes/hipblaslt_profile_llama2_70b.yaml"
_SIZES = 500


def figures(scratch: Path) -> Iterator[Figure]:
    few, many = (_commands(scratch / f"sharing-{count}", count) for count in (_FEW, _MANY))
    for name in few:
        yield slowdown(f"`{name}` of {_MANY} collections, against {_FEW}", few[name], many[name], 12)


def _commands(folder: Path, count: int) -> dict[str, Run]:
    teams, database = [folder / f"team{number:02}" for number in range(count)], folder / "w.duckdb"
    for number, team in enumerate(teams, 1):
        shutil.copytree(_EXAMPLES / "logic", team)
        shutil.copy(_WORKLOAD, team)
        (team / "sizes.csv").write_text("".join(f"{8 * m},{64 * number},1,1024\n" for m in range(1, _SIZES + 1)))
    run([WAREHOUSE, "sync", *teams, "--db", database])
    return {
        "publish": run([WAREHOUSE, "publish", folder / "copy.duckdb", "--db", database]),
        "report": run([WAREHOUSE, "report", folder / "report.html", "--db", database]),
    }
