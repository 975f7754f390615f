"""`convert` against its own smaller run, and `coverage` against syncing the corpus."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import SHARED, WAREHOUSE, Figure, Run, run, slowdown, synced_corpus

_SIZES = SHARED / "data/sizes"


def figures(scratch: Path) -> Iterator[Figure]:
    few, many = _convert_log(scratch, 50_000), _convert_log(scratch, 500_000)
    yield slowdown("Convert a log of 500,000 commands, against one of 50,000", few, many, 11)

    database, sync = synced_corpus(scratch)
    for name in ("hipblaslt_profile_llama2_70b.yaml", "rocblas_profile_onnx_bert.yaml"):
        covered = run([WAREHOUSE, "coverage", _SIZES / name, "logic-corpus", "--db", database], repeats=3)
        yield slowdown(f"Coverage of `{name}` on all of the corpus, against its sync", sync, covered, 1)


def _convert_log(scratch: Path, commands: int) -> Run:
    """One command in ten is new."""
    log = scratch / "commands.log"
    with log.open("w") as file:
        for number in range(commands):
            m = 1 + number % (commands // 10)
            file.write(f"./rocblas-bench -f gemm -r f32_r --transposeB T -m {m} -n 512 -k 64 --alpha 1 --lda {m}\n")
    converted = run([WAREHOUSE, "convert", log, "--unique", "-o", "size_list"])
    if converted.output.count("\n") != commands // 10:
        raise RuntimeError("convert did not fold the log to its distinct sizes")
    return converted
