"""Average the launches of traces into operator files. The views of `sql/views/traces/` do the averaging."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from warehouse.base.atomic import write_file
from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.exporters.operator_files import operator_file
from warehouse.ingest.reading import Reading, read_files

_SKIPPED = """
    SELECT skipped AS reason, count(*) AS launches, round(sum(duration_us), 6) AS total_us
    FROM _trace_kernels SEMI JOIN raw_traces USING (file_id) WHERE skipped IS NOT NULL GROUP BY skipped
    UNION ALL
    SELECT 'ragged row', count(*), NULL FROM raw_trace_ragged SEMI JOIN raw_traces USING (file_id) HAVING count(*) > 0
    ORDER BY reason
"""
_COUNTERS = "SELECT heading FROM _trace_counter_columns GROUP BY heading ORDER BY min(column_no), heading"


@dataclass
class AggregateReport:
    files: Table
    """What was written: path, operator, rows, launches, total_us."""
    skipped: Table
    """The launches that are in no file: reason, launches, total_us."""
    traces: int
    warnings: list[Diagnostic]


def aggregate(
    trace: str | PathLike[str], out: str | PathLike[str], *, force: bool = False, progress: bool = False
) -> AggregateReport:
    """Write `<Operator>.csv` into the folder `out` for each operator of a trace, or of a folder's traces pooled."""
    trace, out = Path(trace), Path(out)
    if out.exists() and not out.is_dir():
        raise WarehouseError(f"{out}: is a file; give --out a folder")
    with Database() as database:
        reading = read_files(
            database, "traces", [trace], kinds=("trace",), what="trace", default_kind="trace", progress=progress
        )
        warnings = [*reading.warnings, *_pool(database, reading)]
        counters = [heading for (heading,) in database.execute(_COUNTERS)]
        means = dict(database.execute("SELECT group_no, map(list(counter), list(mean)) FROM trace_counters GROUP BY 1"))
        operators: dict[str, list[dict[str, object]]] = {}
        for group in database.table("FROM trace_operators ORDER BY group_no"):
            folder = Path(reading.sources[group["path"]].name).parent.name
            group |= {"counters": means.get(group["group_no"], {}), "folder": folder}
            operators.setdefault(group["operator"], []).append(group)
        totals = database.execute(
            "SELECT operator, count(*), sum(launches), round(sum(total_us), 6) AS us FROM trace_operators "
            "GROUP BY operator ORDER BY us DESC, operator"
        )
        skipped, traces = database.table(_SKIPPED), database.value("SELECT count(*) FROM raw_traces")

    targets = _targets(out, list(operators), reading, force)
    for operator, groups in operators.items():
        write_file(targets[operator], [operator_file(operator, groups, counters)])
    files = [(str(targets[row[0]]), *row) for row in totals]
    return AggregateReport(
        Table(["path", "operator", "rows", "launches", "total_us"], files), skipped, traces, warnings
    )


def _pool(database: Database, reading: Reading) -> Iterator[Diagnostic]:
    """One run of the profiler writes its launches in both layouts, and they must not count twice."""
    doubles = "layout = 'op_summary' AND 'kernel_details' IN (SELECT layout FROM raw_traces)"
    for (path,) in database.execute(f"SELECT path FROM raw_traces JOIN raw_files USING (file_id) WHERE {doubles}"):
        remark = "left out, as kernel_details usually holds the same launches; name it alone to aggregate it"
        yield Diagnostic.warning(reading.sources[path].label, None, remark)
    database.execute(f"DELETE FROM raw_traces WHERE {doubles}; UPDATE raw_traces SET pool_id = 0")


def _targets(out: Path, operators: list[str], reading: Reading, force: bool) -> dict[str, Path]:
    """All are checked before the first is written."""
    targets = {operator: out / (re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", operator) + ".csv") for operator in operators}
    traces = {os.path.realpath(source.location) for source in reading.sources.values()}
    owners: dict[Path, str] = {}
    for operator, target in targets.items():
        if owners.setdefault(target, operator) != operator:
            raise WarehouseError(f"{target}: would hold both {owners[target]!r} and {operator!r}; rename one type")
        if os.path.realpath(target) in traces:
            raise WarehouseError(f"{target}: is the trace itself; give --out another folder")
        if not force and os.path.lexists(target):
            raise WarehouseError(f"{target}: exists already; name another folder, or overwrite with --force")
    return targets
