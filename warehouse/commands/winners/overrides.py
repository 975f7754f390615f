"""Write the winners as an override file, which makes hipBLASLt or rocBLAS use them without a new build."""

import re
from dataclasses import dataclass
from typing import Literal

from warehouse.base.errors import Diagnostic, LoadError, WarehouseError
from warehouse.commands.winners import Paths, WinnersReport, loaded_results
from warehouse.db.database import Database
from warehouse.exporters.overrides import hipblaslt_lines, rocblas_lines

_HOW_TO_GET_INDICES = {
    "hipblaslt": "run hipblaslt-bench with --print_kernel_info",
    "rocblas": "run rocblas-bench with --algo 1 --solution_index N, and keep each command above its result",
}


@dataclass
class OverrideFile:
    text: str
    overrides: int
    """The number of rows that name a solution."""
    revision: str | None
    """The revision of hipBLASLt that the file is for. rocBLAS's file names none."""
    results: WinnersReport
    """What was read, and the warnings. It has no rows."""


def override_file(
    logs: Paths, library: Literal["hipblaslt", "rocblas"], *, revision: str | None = None, progress: bool = False
) -> OverrideFile:
    """The fastest solution of each call in bench results, as a file for the build and GPU that were measured."""
    if library not in _HOW_TO_GET_INDICES:
        raise WarehouseError(f"no override file for {library!r}; give hipblaslt or rocblas")
    if revision is not None and (library != "hipblaslt" or not re.fullmatch(r"[^\s,]+", revision)):
        raise WarehouseError("--revision is for hipblaslt_override alone, and takes one word such as de5c1aebb6")
    with loaded_results(logs, progress=progress) as (database, report):
        if report.unread:
            raise WarehouseError(f"{report.unread[0]}; an override file needs all of the results")
        _require_indices(database, library)
        logged = _only(database, "revision", "builds")
        if library == "hipblaslt" and logged and not revision:
            unnamed = "SELECT path, line FROM _bench_calls WHERE revision IS NULL ORDER BY ALL LIMIT 1"
            for path, line in database.execute(unnamed):
                raise LoadError(path, line, f"no git version above this result; if it is {logged}, give --revision")
        _only(database, "arch", "architectures")
        # hipBLASLt takes the first row that can run, and does not compare features. So plain problems come first.
        ranked = list(database.table("FROM _bench_overrides ORDER BY features IS NOT NULL, path, line"))
    winners = []
    for row in ranked:
        if row["override_index"] is None:
            reason = f"the fastest run has the solution index {row['solution_index']}, which a file cannot name"
        elif "grouped-gemm" in (row["features"] or ""):
            reason = "an override file cannot tell a grouped GEMM from a plain one"
        else:
            winners.append(row)
            continue
        report.warnings.append(Diagnostic.warning(row["path"], row["line"], f"no override, because {reason}"))
    if not winners:
        cause = f"{report.warnings[-1]}" if ranked else "the results have no usable row"
        raise WarehouseError(f"nothing to write: {cause}; {_HOW_TO_GET_INDICES[library]}")
    if library == "rocblas":
        return OverrideFile("".join(rocblas_lines(winners)), len(winners), None, report)
    if revision and logged and revision != logged:
        raise WarehouseError(
            f"--revision is {revision}, but the results are of {logged}; their indices fit only that build"
        )
    if not (revision := revision or logged):
        raise WarehouseError("the results do not name hipBLASLt's git version; give it with --revision")
    return OverrideFile("".join(hipblaslt_lines(revision, winners)), len(winners), revision, report)


def _require_indices(database: Database, library: str) -> None:
    """A result without an index might be the winner, so even one is refused."""
    without = """
        SELECT path, line
        FROM (FROM _bench_runs WHERE exclusion IS NULL)
        ANTI JOIN (FROM raw_bench_calls WHERE library = ? AND solution_index NOT NULL) USING (file_id, result_id)
        JOIN raw_files USING (file_id)
        ORDER BY path, line LIMIT 1
    """
    for path, line in database.execute(without, [library]):
        message = f"this result has no solution index of a build of {library}; {_HOW_TO_GET_INDICES[library]}"
        raise LoadError(path, line, message)


def _only(database: Database, column: str, what: str) -> str | None:
    found = database.execute(
        f"SELECT {column}, min(path) FROM _bench_calls WHERE {column} IS NOT NULL GROUP BY 1 ORDER BY 1"
    )
    if len(found) > 1:
        named = " and ".join(f"{value} in {path}" for value, path in found[:2])
        raise WarehouseError(f"the results are of different {what}, {named}; an override file holds for one alone")
    return str(found[0][0]) if found else None
