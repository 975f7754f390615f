"""An Ascend operator file, `<Operator>.csv`: one row for each measured or wanted case, with any columns."""

import re

from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.profiles import sheet, trace
from warehouse.loaders.profiles.operators import operator_of, stem_of

# Load options for commands that edit the file's own text. Counters are most of its cells, and decide nothing.
WITHOUT_COUNTERS = {"skip_counters": True}

_READ_KEYS = (*sheet.SHAPE_KEYS, "epsize", "averageduration(us)", "profilingaverageduration(us)", "duration(us)")
# At least the columns that the view `_duration_columns` takes.
_MAY_BE_DURATION = re.compile(r"duration|latency|^(?!.*ai[cv]).*time")


def recognises(source: Source) -> bool:
    """Shapes alone make a list of shapes, and `.tmp.csv` is what an interrupted tool left behind."""
    if not sheet.is_csv(source) or stem_of(source.name).endswith(".tmp"):
        return False
    if source.is_lfs_pointer:
        return True
    start = delimited.find_start(source, _is_header) if "shapes" in source.head.lower() else None
    # The profiler writes operator_details.csv beside a trace. It lists PyTorch calls, with their time on the host.
    if start is None or trace.is_header(start.cells) or "hostselfduration(us)" in sheet.keys(start.cells):
        return False
    return any(key == "inputformats" or "duration" in key or "latency" in key for key in sheet.keys(start.cells))


def load(source: Source, rows: Rows) -> None:
    start = find_header(source)
    if trace.is_header(start.cells):
        raise source.error(start.line, "this is a raw trace; make operator files from it with `warehouse aggregate`")
    keys = sheet.keys(start.cells)
    places = sheet.places(source, start, keys, _READ_KEYS)
    durations = [number for number, key in enumerate(keys, 1) if _MAY_BE_DURATION.search(key)]
    operator = source.options.get("operator") or operator_of(source.name)
    needed = max(*places.values(), *durations) if source.options.get("skip_counters") else None
    sheet.load(source, start, rows, operator=operator, needed=needed)
    delimited.warn_if_unended(source, rows)
    rows.run("profile", places=places)


def find_header(source: Source) -> Start:
    return delimited.require_start(source, _is_header, "header with the column Input Shapes")


def _is_header(cells: list[str]) -> bool:
    return "inputshapes" in sheet.keys(cells)
