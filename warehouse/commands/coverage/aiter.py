"""Find which calls have a row in AITER's tables, and list the rows to tune. The macro `aiter_lookups` decides."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.commands.coverage.job import CoverageJob, CoverageReport
from warehouse.db.database import Database
from warehouse.loaders.aiter.sheet import KEYS
from warehouse.share.size_lists import ConvertReport
from warehouse.storage.aiter import look_up

_FORMATS = ("untuned", "aiter", "csv")
_LOWER_CASE = "batched_gemm_a8w8_blockscale_mxscale_tuned"
_CALLS = """
    SELECT * EXCLUDE (path, call_no) FROM answers
    ORDER BY covered, traced_us DESC, family, call_no, gfx, cu_num, table_path, table_line
"""
_SUMMARY = """
    WITH gemms AS (  -- One GEMM of a trace can be a call in several families.
        SELECT gfx, cu_num, line, m, n, batch, k, traced_us, bool_or(covered) AS is_tuned,
            count(DISTINCT (call_no, family)) AS calls,
            count(DISTINCT (call_no, family)) FILTER (covered) AS tuned_calls
        FROM answers GROUP BY ALL
    )
    SELECT gfx, cu_num, sum(calls)::BIGINT AS problems, sum(tuned_calls)::BIGINT AS covered,
        100 * sum(if(is_tuned, traced_us, 0)) / nullif(sum(traced_us), 0) AS covered_work_pct
    FROM gemms GROUP BY ALL ORDER BY ALL
"""
_TO_TUNE = """
    SELECT a.family, c.headings, c.cells, a.tokens_to_tune, min(a.line) FROM answers AS a
    JOIN _aiter_calls AS c ON c.collection <> ? AND c.path = a.path AND c.call_no = a.call_no
    WHERE NOT a.covered GROUP BY ALL ORDER BY a.family, a.tokens_to_tune, c.cells
"""


def coverage(job: CoverageJob) -> CoverageReport:
    job.refuse("AITER's tables", "device", "apu", "transposes", "operator")
    if job.missing not in (None, *_FORMATS):
        raise WarehouseError(f"--missing: AITER's tuners cannot read {job.missing!r}; write --missing untuned")
    with Database() as database:
        given, warnings = look_up(
            database, job.workload, job.tuned,
            arch=job.arch, cu_count=job.cu_count, family=job.family, dtype=job.dtype, db=job.db, progress=job.progress,
        )  # fmt: skip
        files = [source.location for source in given.sources.values()]
        calls, summary = database.table(_CALLS), database.table(_SUMMARY)
        report = CoverageReport(calls, summary, None, warnings, files, given.unread, "aiter")
        if job.missing:
            _add_untuned(database, report, given.collection, str(job.workload))
    return report


def _add_untuned(database: Database, report: CoverageReport, tables: str, label: str) -> None:
    families: dict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
    unstated: dict[str, int] = {}
    missed = database.execute(_TO_TUNE, [tables])
    for family, headings, cells, tokens, line in missed:
        if family not in KEYS:
            raise WarehouseError(f"{label}:{line}: the family of this call is not known; give --family")
        stated = dict(zip(headings, cells, strict=True)) | dict.fromkeys(("M", "token"), str(tokens))
        families[family][tuple(stated.get(name, "") for name in KEYS[family])] = None
        unstated |= {name: line for name in KEYS[family] if name not in stated and name not in unstated}
    for family, rows in families.items():
        header = [name.lower() if family == _LOWER_CASE else name for name in KEYS[family]]
        report.untuned["untuned".join(family.rsplit("tuned", 1)) + ".csv"] = _csv(header, rows)
    if len(families) > 1:
        columns = ["family", *dict.fromkeys(name for family in families for name in KEYS[family])]
        named = [dict(zip(KEYS[name], row, strict=True), family=name) for name in families for row in families[name]]
        text = _csv(columns, ([row.get(name, "") for name in columns] for row in named))
    else:
        text = "".join(report.untuned.values())
    notes = [Diagnostic.warning(label, line, f"does not state {name}; fill it in") for name, line in unstated.items()]
    report.missing = ConvertReport(text, sum(map(len, families.values())), len(missed), notes)


def _csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()
