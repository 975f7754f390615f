"""Average the launches of traces into operator files. The views of `sql/views/traces/` do the averaging."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from warehouse.base.atomic import write_file
from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.outputs import check_folder
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.edits.guard import check_outputs, other_kind
from warehouse.exporters.operator_files import file_names, operator_file
from warehouse.ingest.operator_files import unpooled_traces
from warehouse.ingest.reading import Reading, read_files
from warehouse.loaders.core.source import Source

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
    trace: str | PathLike[str],
    out: str | PathLike[str],
    *,
    force: bool = False,
    raw: bool = False,
    progress: bool = False,
) -> AggregateReport:
    """Write `<Operator>.csv` into the folder `out` for each operator of a trace, or of a folder's traces pooled.

    `raw` turns the guard against spreadsheet formulas off.
    """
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

    targets = file_names(out, list(operators))
    losses = _check_targets({targets[name]: len(groups) for name, groups in operators.items()}, reading, force)
    for operator, groups in operators.items():
        write_file(targets[operator], [operator_file(operator, groups, counters, raw=raw)])
    files = Table(["path", "operator", "rows", "launches", "total_us"], [(str(targets[r[0]]), *r) for r in totals])
    return AggregateReport(files, skipped, sum(pooled.values()), reading.warnings + doubles + losses, shapeless)


def _check_targets(new_rows: dict[Path, int], reading: Reading, force: bool) -> list[Diagnostic]:
    """All are checked before the first is written. Returns a warning for each file whose rows are replaced."""
    traces = {file.location: "is the trace itself; give --out another folder" for file in reading.sources.values()}
    check_outputs(
        new_rows,
        protected=traces,
        objection=lambda path: other_kind(path, None, ["profile", "csv"]),
        may_be_synced=lambda _: True,
    )
    old_rows = {path: _count_rows(path) for path in new_rows if path.is_file()}
    if old_rows and not force:
        largest = max(old_rows, key=old_rows.__getitem__)
        others = (
            f", and replace all {sum(old_rows.values()):,} rows of {len(old_rows):,} files" if len(old_rows) > 1 else ""
        )
        raise WarehouseError(
            f"{largest}: exists already; --force would delete its {old_rows[largest]:,} rows and write "
            f"{new_rows[largest]:,}{others}; name another folder, or add to these files with `warehouse merge`"
        )
    return [
        Diagnostic.warning(str(path), None, f"its {count:,} rows were replaced by {new_rows[path]:,}")
        for path, count in old_rows.items()
    ]


def _count_rows(path: Path) -> int:
    return max(sum(bool(line.strip()) for line in Source.at(path).lines("replace")) - 1, 0)
