"""The SHAPES of `extend`: `Input Shapes`, `Output Shapes` and any further cells. Read only when it is named."""

from warehouse.loaders.core import delimited
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.profiles import sheet, trace


def load(source: Source, rows: Rows) -> None:
    start = delimited.require_start(source, _is_header, "header with the columns Input Shapes and Output Shapes")
    if trace.is_header(start.cells):
        raise source.error(start.line, "this is a trace; give it as a file, not through a pipe")
    keys = sheet.keys(start.cells)
    if "" in (named := delimited.without_blank_tail(start.cells)):
        raise source.error(start.line, f"column {named.index('') + 1} has no heading; name it or remove it")
    sheet.places(source, start, keys, [key for key in keys if key])
    sheet.load(source, start, rows)


def _is_header(cells: list[str]) -> bool:
    return {"inputshapes", "outputshapes"} <= set(sheet.keys(cells))
