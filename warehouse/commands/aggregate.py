"""Average the launches of traces into operator files. The views of `sql/views/traces/` do the averaging."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from warehouse.base.atomic import write_file
from warehouse.base.errors import Diagnostic
from warehouse.base.outputs import check_folder, check_outputs
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.exporters.operator_files import file_names, operator_file
from warehouse.ingest.operator_files import unpooled_traces
from warehouse.ingest.reading import Reading, read_files

_COUNTERS = """
    SELECT heading FROM _trace_counter_columns JOIN raw_files USING (file_id) JOIN trace_files USING (collection, path)
    WHERE pooled GROUP BY heading ORDER BY min(column_no), heading
"""
_MEANS = "SELECT group_no, map(list(counter), list(mean)) FROM trace_pooled_counters GROUP BY group_no"


@dataclass
class AggregateReport:
    files: Table
    """What was written: path, operator, rows, launches, total_us."""
    skipped: Table
    """The launches that are in no file: reason, launches, total_us."""
    traces: int
    warnings: list[Diagnostic]
    without_shapes: Table = field(default_factory=lambda: Table([], []))
    """The launches without shapes, most time first: operator, category, launches, total_us."""


def aggregate(
    trace: str | PathLike[str], out: str | PathLike[str], *, force: bool = False, progress: bool = False
) -> AggregateReport:
    """Write `<Operator>.csv` into the folder `out` for each operator of a trace, or of a folder's traces pooled."""
    trace, out = Path(trace), Path(out)
    check_folder(out)
    with Database() as database:
        reading = read_files(
            database, "traces", [trace], kinds=("trace",), what="trace", default_kind="trace", progress=progress
        )
        pooled = dict(database.execute("SELECT path, pooled FROM trace_files ORDER BY path"))
        doubles = unpooled_traces(database, "traces", lambda path: reading.sources[path].label)
        counters = [heading for (heading,) in database.execute(_COUNTERS)]
        means = dict(database.execute(_MEANS))
        database.compute_once("trace_pooled_operators")
        operators: dict[str, list[dict[str, object]]] = {}
        for group in database.table("FROM trace_pooled_operators ORDER BY group_no"):
            folder = Path(reading.sources[group["path"]].name).parent.name
            group |= {"counters": means.get(group["group_no"], {}), "folder": folder}
            operators.setdefault(group["operator"], []).append(group)
        totals = database.execute(
            "SELECT operator, count(*), sum(launches), round(sum(total_us), 6) AS us FROM trace_pooled_operators "
            "GROUP BY operator ORDER BY us DESC, operator"
        )
        skipped = database.table("SELECT reason, launches, total_us FROM trace_pooled_skips ORDER BY reason")
        shapeless = database.table(
            "SELECT operator, category, launches, total_us FROM trace_shapeless_operators ORDER BY 4 DESC, 1, 2"
        )

    targets = _targets(out, list(operators), reading, force)
    for operator, groups in operators.items():
        write_file(targets[operator], [operator_file(operator, groups, counters)])
    files = Table(["path", "operator", "rows", "launches", "total_us"], [(str(targets[r[0]]), *r) for r in totals])
    return AggregateReport(files, skipped, sum(pooled.values()), reading.warnings + doubles, shapeless)


def _targets(out: Path, operators: list[str], reading: Reading, force: bool) -> dict[str, Path]:
    """All are checked before the first is written."""
    targets = file_names(out, operators)
    traces = {file.location: "is the trace itself; give --out another folder" for file in reading.sources.values()}
    exists = "exists already; name another folder, or overwrite with --force"
    check_outputs(targets.values(), protected=traces, objection=lambda _: None if force else exists)
    return targets
