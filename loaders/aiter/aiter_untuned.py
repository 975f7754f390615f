"""An untuned table of AITER: the shapes that its tuner is to measure. A column `family` may name each row's family."""

from contextlib import suppress

from warehouse.loaders.aiter import sheet
from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.size import add_sizes

_OWN_COLUMNS = {"q_dtype_w", "bpreshuffle"}


def recognises(source: Source) -> bool:
    """`M,N,K` alone is a size list, unless the file's name says otherwise."""
    start = delimited.find_start(source, _is_header) if source.suffix in (".csv", ".tsv") else None
    if start is None:
        return False
    headings, name = set(sheet.headings_of(start.cells)), sheet.file_name(source)
    is_named = "untuned" in name and ("untuned_gemm" in name or sheet.named_family(name) or "cu_num" in headings)
    return bool(is_named or headings & _OWN_COLUMNS)


def could_be(source: Source) -> bool:
    """For a command that looks shapes up in AITER's tables: whether the header is one of AITER's, under any name."""
    start = delimited.find_start(source, _is_header)
    if start is None:
        return False
    headings = set(sheet.headings_of(start.cells))
    is_upper = "m" not in map(str.strip, start.cells) or "B" in headings
    return bool(headings & {*_OWN_COLUMNS, *sheet.DEVICE, "family"}) or (is_upper and headings <= sheet.KEY_COLUMNS)


def _is_header(cells: list[str]) -> bool:
    return sheet.has_shape(sheet.headings_of(cells))


def find_header(source: Source) -> Start:
    return delimited.require_start(source, _is_header, "header of an untuned AITER table, such as M,N,K")


def load(source: Source, rows: Rows) -> None:
    headings, body = sheet.read_sheet(source, find_header(source), rows)
    family = sheet.named_family(sheet.file_name(source))
    rows.add("raw_aiter_files", [(False, family, headings, [name for name in headings if name not in sheet.DEVICE])])
    calls = [(row.line, {name: cell for name, cell in zip(headings, row.cells, strict=True) if cell}) for row in body]
    stored = []
    for call_no, (line, cells) in enumerate(calls, 1):
        if not sheet.has_shape(cells):
            raise source.error(line, "a size is missing; fill it in, or remove the row")
        own = cells.pop("family", family)
        for name, cell in cells.items():
            with suppress(ValueError):  # A later release of AITER may have other names for its types.
                cells[name] = sheet.call_cell(name, cell)
        stored.append((call_no, line, own, list(cells), list(cells.values()), None, None))
    rows.add("raw_aiter_calls", stored)
    add_sizes(source, rows, sheet.gemm_sizes(calls))
