"""List the fastest solutions of benchmark results. The views of `sql/views/results/` decide the order."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby
from os import PathLike
from pathlib import Path
from typing import Any

from warehouse.base import limits
from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import Database, identifier
from warehouse.ingest.reading import read_files
from warehouse.loaders.registry import RESULT_KINDS

Paths = str | PathLike[str] | Sequence[str | PathLike[str]]

_MAX_OPTION = 2**31
SLICE_RESULTS = 1_500_000


@dataclass(frozen=True)
class Selection:
    """Which rows and columns to list. The defaults are those of parse_results.py."""

    top: int = 1
    """Solutions for each problem; negative for all."""
    problems: Sequence[int] = ()
    """Only the problems with these indices."""
    solution_filter: str = ""
    """Only the solutions whose name contains this text. `GSU1` does not match `GSU16`."""
    summary: bool = False
    """After the winners, every usable row from fastest to slowest."""
    ops_per_cu_per_cycle: int = 0
    """For `model-alu-us`; 0 leaves it out."""
    mem_width: int = 1024
    """Bytes per memory clock, for the `model-mem` columns; 0 leaves them out."""
    mem_eff: int = 85
    """Percent of the peak bandwidth."""
    details: bool = False
    """Add the file, line, transposes, type, features and number of runs."""
    as_written: bool = False
    """Give each figure as the text in the file, not as a number."""

    def __post_init__(self) -> None:
        if not 1 <= self.mem_eff <= 100:
            raise WarehouseError(f"--mem-eff: expected a percentage from 1 to 100, found {self.mem_eff}")
        for option, value in (("--mem-width", self.mem_width), ("--ops-per-cu-per-cycle", self.ops_per_cu_per_cycle)):
            if not 0 <= value < _MAX_OPTION:
                raise WarehouseError(f"{option}: expected 0 (off) or a count below {_MAX_OPTION:,}, found {value}")


@dataclass
class WinnersReport:
    rows: Table
    """The columns of parse_results.py; `path` comes first if there are several files."""
    results: int
    """Measurements read."""
    problems: int
    files: int
    excluded: dict[str, int]
    """How many measurements were not usable, by reason."""
    without_winner: Table
    """The problems with no usable measurement: path, line, sizes, trans_a, trans_b, dtype, features."""
    warnings: list[Diagnostic]
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about a folder's files that could not be read. The other files are ranked."""


def winners(logs: Paths, selection: Selection | None = None, *, progress: bool = False) -> WinnersReport:
    """Rank the solutions in results files, or in folders of them."""
    with streamed_winners(logs, selection or Selection(), progress=progress) as (report, rows):
        return replace(report, rows=Table(report.rows.columns, list(rows)))


@contextmanager
def streamed_winners(
    logs: Paths, selection: Selection, *, progress: bool = False
) -> Iterator[tuple[WinnersReport, Iterator[tuple[Any, ...]]]]:
    """Like `winners`, but the rows come as an iterator, for listings that do not fit in memory."""
    with loaded_results(logs, progress=progress) as (database, report):
        report.warnings += _unmatched_filters(database, selection)
        columns = _columns(database, selection, several_files=report.files > 1)
        report.rows.columns.extend(columns)
        yield report, _rows(database, selection, columns)


@contextmanager
def loaded_results(logs: Paths, *, progress: bool) -> Iterator[tuple[Database, WinnersReport]]:
    """The results in a scratch database, and a report that has no rows yet."""
    paths = [Path(logs)] if isinstance(logs, str | PathLike) else [Path(log) for log in logs]
    if not paths:
        raise WarehouseError("no results to rank; name a log or a folder")
    # Without a limit, DuckDB would fill most of the machine's memory before it spills to disk.
    limit = limits.memory_limit() or f"{768 + 128 * limits.threads()}MB"
    with limits.limits(memory_limit=limit), Database() as database:
        reading = read_files(
            database,
            "results",
            paths,
            kinds=RESULT_KINDS,
            what="results file",
            default_kind="bench_log",
            keep_going=True,
            progress=progress,
        )
        report = _report(database, len(reading.sources), reading.warnings)
        report.unread += reading.unread
        yield database, report


def _report(database: Database, files: int, warnings: list[Diagnostic]) -> WinnersReport:
    database.execute(
        """
        CREATE TEMP TABLE tally AS
        SELECT file_id, problem_id, exclusion, count(*) AS results FROM _bench_runs GROUP BY ALL
        """
    )
    counts = dict(database.execute("SELECT exclusion, sum(results) FROM tally GROUP BY ALL ORDER BY 2 DESC, 1"))
    without_winner = """
        SELECT path, line, sizes, trans_a, trans_b, dtype, features
        FROM _bench_problems ANTI JOIN (FROM tally WHERE exclusion IS NULL) USING (file_id, problem_id)
        ORDER BY path, problem_id
    """
    return WinnersReport(
        rows=Table([], []),
        results=sum(counts.values()),
        problems=database.value("SELECT count(*) FROM raw_bench_problems"),
        files=files,
        excluded={reason: count for reason, count in counts.items() if reason},
        without_winner=database.table(without_winner),
        warnings=warnings,
    )


def _unmatched_filters(database: Database, selection: Selection) -> list[Diagnostic]:
    """Warn of filters that match nothing, so that a typing error does not look like a log without results."""
    present = {index for (index,) in database.execute("SELECT DISTINCT problem_index FROM raw_bench_problems")}
    absent = [index for index in selection.problems if index not in present]
    warnings = [Diagnostic.warning("-p", None, f"no problem has the index {index}") for index in absent]
    named = "SELECT count(*) FROM raw_bench_solutions WHERE regexp_matches(solution, ?)"
    if (text := selection.solution_filter) and not database.value(named, [_name_pattern(text)]):
        warnings.append(Diagnostic.warning("-k", None, f"no solution's name contains {text!r}"))
    return warnings


def _columns(database: Database, selection: Selection, *, several_files: bool) -> dict[str, str]:
    """The SQL of each column, by its heading."""

    def figure(text: str, number: str | None = None) -> str:
        if not selection.as_written:
            return number or f"TRY_CAST({text} AS DOUBLE)"
        return f"coalesce(trim({text}), printf('%.6g', {number}))" if number else f"trim({text})"

    units = {per_cu for (per_cu,) in database.execute("SELECT DISTINCT per_cu FROM raw_bench_problems")} or {False}

    def by_unit(heading: str, table: str) -> dict[str, str]:
        score = figure(f"{table}.score_text", f"{table}.score")
        return {heading + "-per-cu" * unit: f"CASE WHEN r.per_cu = {unit} THEN {score} END" for unit in sorted(units)}

    columns = {"path": "p.path"} if several_files or selection.details else {}
    columns |= {"problem-progress": "trim(r.progress)", "problem-sizes": "p.sizes", "solution": "s.solution"}
    columns |= {"time-us": figure("r.time_text", "r.time_us")} | by_unit("gflops", "r")
    for name in ("tiles_per_cu", "total_gran", "cu_gran", "tile0_gran", "tile1_gran"):
        columns[name.replace("_", "-")] = figure(f"r.{name}")
    if ops := selection.ops_per_cu_per_cycle:
        inputs = "_bench_flops(p.dtype, p.sizes), r.clock_sys_mhz, r.num_cus, r.total_gran"
        columns["model-alu-us"] = f"_model_alu_us({inputs}, {ops:d})"
    for way in ("read", "write") if selection.mem_width else ():
        inputs = f"r.mem_{way}_bytes, r.clock_mem_mhz, {selection.mem_width:d}, {selection.mem_eff:d}"
        columns[f"model-mem-{way}-us"] = f"_model_mem_us({inputs})"
    columns |= by_unit("best-any", "b")
    if selection.details:
        columns |= {"line": "r.line", "transposes": "p.trans_a || p.trans_b", "dtype": "p.dtype"}
        columns |= {"features": "p.features", "runs": "k.runs"}
    return columns


def _rows(database: Database, selection: Selection, columns: dict[str, str]) -> Iterator[tuple[Any, ...]]:
    conditions, parameters = ["true"], {}
    if selection.solution_filter:
        parameters["pattern"] = _name_pattern(selection.solution_filter)
        conditions.append(
            "(file_id, solution_id) IN"
            " (SELECT file_id, solution_id FROM raw_bench_solutions WHERE regexp_matches(solution, $pattern))"
        )
    if selection.problems:
        indices = ", ".join(f"{index:d}" for index in selection.problems)
        conditions.append(
            "(file_id, problem_id) IN"
            f" (SELECT file_id, problem_id FROM raw_bench_problems WHERE problem_index IN ({indices}))"
        )
    wanted = " AND ".join(conditions)

    database.compute_once("_bench_best")

    def listed(chosen: str, order: str, part: str = "true") -> Iterator[tuple[Any, ...]]:
        sql = f"""
            SELECT {", ".join(f"{value} AS {identifier(heading)}" for heading, value in columns.items())}
            FROM ({chosen}) AS k
            JOIN (FROM raw_bench_results WHERE {part}) AS r ON r.file_id = k.file_id AND r.result_id = k.result_id
            JOIN _bench_problems AS p ON p.file_id = r.file_id AND p.problem_id = r.problem_id
            JOIN raw_bench_solutions AS s ON s.file_id = r.file_id AND s.solution_id = r.solution_id
            JOIN _bench_best AS b ON b.file_id = r.file_id AND b.solution_id = r.solution_id AND b.per_cu = r.per_cu
            ORDER BY {order}
        """
        return database.stream(sql, parameters or None)

    for part in _slices(database) if selection.top else ():
        ranked = f"SELECT file_id, result_id, runs, rank FROM _bench_ranks WHERE {part} AND {wanted}"
        if 0 < selection.top < _MAX_OPTION:
            among_filtered = "QUALIFY row_number() OVER (PARTITION BY file_id, problem_id ORDER BY rank)"
            ranked += f" {among_filtered if selection.solution_filter else 'AND rank'} <= {selection.top:d}"
        yield from listed(ranked, "p.path, p.problem_id, k.rank", part)
    if selection.summary:
        usable = f"SELECT file_id, result_id, 1 AS runs FROM _bench_runs WHERE exclusion IS NULL AND {wanted}"
        yield from listed(usable, "r.per_cu, r.score DESC, p.path, r.result_id")


def _slices(database: Database) -> Iterator[str]:
    """Conditions that each choose some consecutive problems, in the order of the listing.

    Ranking them all at once would spill to disk, and cost several times as much for each row of a very large log.
    """
    runs = database.execute(f"""
        WITH counted AS (
            SELECT
                path, file_id, problem_id,
                sum(sum(results)) OVER (ORDER BY path, problem_id) // {SLICE_RESULTS} AS slice,
                count(*) OVER (PARTITION BY file_id) AS file_problems
            FROM tally JOIN raw_files USING (file_id)
            GROUP BY path, file_id, problem_id
        )
        SELECT slice, file_id, min(problem_id), max(problem_id), count(*) = min(file_problems) AS is_whole
        FROM counted GROUP BY slice, path, file_id ORDER BY slice, path
    """)
    for (_, is_whole), group in groupby(runs, key=lambda run: (run[0], run[4])):
        if is_whole:
            yield f"file_id IN ({', '.join(str(run[1]) for run in group)})"
        else:
            yield from (f"file_id = {run[1]} AND problem_id BETWEEN {run[2]} AND {run[3]}" for run in group)


def _name_pattern(text: str) -> str:
    """Match the text, but not part of a number: `GSU1` does not match `GSU16`."""
    text = os.fsencode(text).decode(errors="replace")
    return r"(?:^|\D)" * text[0].isdigit() + re.escape(text) + r"(?:\D|$)" * text[-1].isdigit()
