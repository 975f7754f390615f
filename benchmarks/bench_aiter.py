"""The commands on AITER's tables and logs at ten times the rows."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.measure import WAREHOUSE, Figure, Run, run, slowdown

_ROWS = 100_000
_FAMILY = "a8w8_blockscale_tuned_gemm"
_RANKS = 4


def figures(scratch: Path, rows: int = _ROWS) -> Iterator[Figure]:
    small, large = (_commands(scratch / f"aiter-{count}", count) for count in (rows // 10, rows))
    for name in small:
        yield slowdown(f"{name}: {rows:,} AITER rows, against a tenth", small[name], large[name], 12)


def _commands(folder: Path, rows: int) -> dict[str, Run]:
    """A tenth of the keys collide. Half of the tuner's keys, and half of the log's misses, have no row."""
    configs, result, log = folder / "configs", folder / f"{_FAMILY}.csv", folder / "server.log"
    tenth = rows // 10
    edge = range(rows - tenth // 2, rows + tenth // 2)
    _write_table(configs / f"{_FAMILY}.csv", range(rows // 2 + tenth), 9.5)
    _write_table(configs / f"model_configs/wren_{_FAMILY}.csv", range(rows // 2, rows), 8.5)
    _write_table(result, edge, 7.5)
    ending = f"not found tuned config in {_FAMILY}.csv, will use default config!\n"
    log.write_text("".join(f"[aiter] shape is M:{m - 1}, N:{n}, K:4096, {ending}" * _RANKS for m, n in _sizes(edge)))
    runs = {
        "Sync": run([WAREHOUSE, "sync", configs, "--db", folder / "w.duckdb"]),
        "Lint": run([WAREHOUSE, "lint", configs], codes=[1]),
        "Dedupe": run([WAREHOUSE, "dedupe", configs, "--out", folder / "unique"]),
        "Merge in a tenth": run([WAREHOUSE, "merge", folder / "unique", result, folder / "merged"]),
        "Diff": run([WAREHOUSE, "diff", configs, folder / "merged", "--format", "csv"]),
        "Coverage of a log": run([WAREHOUSE, "coverage", log, configs, "--missing", "untuned"]),
    }
    if (runs["Lint"].output.count("duplicate_key"), runs["Diff"].output.count("\n") - 1) != (tenth, tenth):
        raise RuntimeError("lint or diff did not find a tenth of the keys")
    return runs


def _sizes(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    return ((16 << number % 10, 64 * (1 + number // 10)) for number in numbers)


def _write_table(path: Path, numbers: Iterable[int], time_us: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = (f"gfx950,256,{m},{n},4096,ck,3,0,{time_us},tile_{m}x128,91.5,820.5,0.0\n" for m, n in _sizes(numbers))
    path.write_text("gfx,cu_num,M,N,K,libtype,kernelId,splitK,us,kernelName,tflops,bw,errRatio\n" + "".join(lines))
