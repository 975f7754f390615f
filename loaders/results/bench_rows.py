"""What the loaders of benchmark results share: the shape of a problem, and ids for problems and solutions."""

import re
from typing import Any, NamedTuple

from warehouse.loaders.core.rows import BATCH_ROWS, Rows
from warehouse.loaders.gemm.dtypes import LETTERS

# The start of a generated solution's name, up to its tile. DuckDB runs this pattern too.
PROBLEM_TYPE = r"^(C[a-z]+_A[a-z]+C?_B[a-z]+C?_\w+?)_MT\d"

_ARCH = re.compile(r"\bgfx[0-9a-f]{3,4}\b")


class BenchProblem(NamedTuple):
    """The columns of `raw_bench_problems` from `sizes` on. Equal values make one problem."""

    sizes: str
    arch: str | None = None
    per_cu: bool = False
    operation: str | None = None
    problem_type: str | None = None
    settings: str | None = None
    ldd: int | None = None
    ldc: int | None = None
    lda: int | None = None
    ldb: int | None = None
    trans_a: str | None = None
    trans_b: str | None = None
    dtype: str | None = None
    dest_dtype: str | None = None
    compute_dtype: str | None = None
    type_features: str | None = None
    m: int | None = None
    n: int | None = None
    batch: int | None = None
    k: int | None = None

    @classmethod
    def gemm(cls, m: int, n: int, batch: int, k: int, **known: Any) -> "BenchProblem":
        return cls(f"({m},{n},{batch},{k})", m=m, n=n, batch=batch, k=k, **known)


class BenchRows:
    """Collects one file's problems, solutions and results. Call `finish` at the end."""

    def __init__(self, rows: Rows) -> None:
        self.lacks_flops = False
        self._rows = rows
        self._problems: dict[tuple[int | None, BenchProblem], tuple[int, int]] = {}
        self._solutions: dict[str | None, int] = {}
        self._results: list[tuple[Any, ...]] = []

    def problem_id(self, line: int, problem: BenchProblem, index: int | None = None) -> int:
        return self._problems.setdefault((index, problem), (len(self._problems), line))[0]

    def solution_id(self, solution: str | None) -> int:
        return self._solutions.setdefault(solution, len(self._solutions))

    def add(
        self,
        line: int,
        problem: BenchProblem,
        solution: str | None,
        time_us: float,
        gflops: float | None,
        *,
        validation: str | None = None,
        cu_count: str | None = None,
    ) -> None:
        """A measurement that has its line to itself."""
        problem_id = self.problem_id(line, problem)
        ids = (line, line, problem_id, self.solution_id(solution))
        texts = (None, None, str(problem_id), *[None] * 5, cu_count, *[None] * 4)
        self._results.append((*ids, False, validation, time_us, gflops, *texts))
        if len(self._results) == BATCH_ROWS:
            self._flush()

    def finish(self) -> None:
        self._flush()
        self._rows.add("raw_bench_solutions", ((number, name) for name, number in self._solutions.items()))
        self._rows.add(
            "raw_bench_problems",
            (
                (number, line, number if index is None else index, *problem)
                for (index, problem), (number, line) in self._problems.items()
            ),
        )

    def _flush(self) -> None:
        self._rows.add("raw_bench_results", self._results)
        self._results.clear()


class Devices:
    """The architecture that the latest banner names; None if it lists several, as any might have been used."""

    def __init__(self) -> None:
        self._listed: set[str] = set()
        self._arch: str | None = None

    def note(self, text: str) -> None:
        self._listed.update(_ARCH.findall(text))

    def arch(self) -> str | None:
        """Ask when results begin, which ends the banner."""
        if self._listed:
            self._arch = min(self._listed) if len(self._listed) == 1 else None
            self._listed.clear()
        return self._arch


def arch_in(text: str) -> str | None:
    found = _ARCH.search(text)
    return found[0] if found else None


def read_problem_types(rows: Rows) -> None:
    """Fill in what Tensile's names tell about the problems added so far."""
    rows.run("bench_problem_types", letters=list(LETTERS), dtypes=list(LETTERS.values()))
