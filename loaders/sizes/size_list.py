"""Size lists as CSV: named columns in any order, or one of the forms that have no header."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from warehouse.base.errors import LoadError, excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Start, whole_number
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.dtypes import input_dtype, read_dtype
from warehouse.loaders.gemm.features import FEATURE_ARGUMENTS, Features, read_features
from warehouse.loaders.gemm.size import LEADING_DIMENSIONS, Size, add_sizes, transpose

_SIZES = ("m", "n", "batch", "k")
_TYPES = ("dtype", "a_type", "b_type", "dest_dtype", "compute_dtype")
_COLUMNS: tuple[str, ...] = (*_SIZES, *LEADING_DIMENSIONS, "trans_a", "trans_b", *_TYPES, "calls", "counts")
_COLUMNS += (*sorted(FEATURE_ARGUMENTS - {"scalea", "scaleb", "scalec", "scaled"}), "scale_ab")
_HEADINGS = {delimited.column_key(column): column for column in _COLUMNS} | {
    **dict.fromkeys(("b", "batchcount", "batchcnt", "batchsize", "batches"), "batch"),
    **dict.fromkeys(("ta", "transposea", "at"), "trans_a"),
    **dict.fromkeys(("tb", "transposeb", "bt"), "trans_b"),
    **dict.fromkeys(("datatype", "precision", "inputtype", "inputdtype", "indtype", "intype"), "dtype"),
    **dict.fromkeys(("outputtype", "outputdtype", "outdtype", "outtype", "desttype", "destdatatype"), "dest_dtype"),
    **dict.fromkeys(("hasbias", "usebias"), "bias"),
    "adtype": "a_type",
    "bdtype": "b_type",
    **dict.fromkeys(("count", "callcount"), "counts"),
    "computetype": "compute_dtype",
}
# The forms without a header, by the width of the first row. Tensile's may have leading dimensions in some rows.
_TENSILE = {4: _SIZES, 8: (*_SIZES, *LEADING_DIMENSIONS)}
_CONVERT_CFG = ("trans_a", "trans_b", "m", "n", "k", "batch")
_FORMS: dict[int, dict[int, Sequence[str]]] = {
    3: {3: ("m", "n", "k")},
    4: {**_TENSILE},
    8: {**_TENSILE},
    6: {6: _CONVERT_CFG},
}
# What a spreadsheet leaves of a broken formula is not a comment.
_COMMENT = re.compile(r"#(?!N/A$|NV$|[A-Z/0]+[!?]$)")
_THOUSANDS = re.compile(r"(?<![^,])[1-9][0-9]{0,2},0[0-9]{2}(?![^,])")
# Negative, or with a fraction. `64.0` and `1.024` are what a spreadsheet makes of a size.
_NOT_A_SIZE = re.compile(r"\s*(?:-\d[\d.,]*|(?![1-9]\d{0,2}[.,]\d{3}\s*$)\d*[.,]\d*[1-9]\d*)\s*")
_TRANSPOSES_IN_NAME = re.compile(r"deep_bench_([nt])([nt])(?:_batched)?\.")


def recognises(source: Source) -> bool:
    start = _start(source) if source.suffix in (*delimited.SUFFIXES, ".txt") else None
    return start is not None and not delimited.are_years(start.cells) and not _holds_other_numbers(source, start)


def _holds_other_numbers(source: Source, start: Start) -> bool:
    """As in `rack,m,n,k` above `a,0.5,2,3`. Where all else looks like sizes, such a cell is a mistake to report."""
    lines = [line for line in source.head_lines[start.line - 1 :] if line.strip()]
    table = [line.replace('"', "").split(start.delimiter) for line in lines]
    if not is_header(start.cells):
        if start.cells[:2] == ["", "0"]:  # How pandas heads an index and columns without names.
            return True
        return 2 * sum(any(map(_NOT_A_SIZE.fullmatch, cells)) for cells in table) > len(table)
    names = _names(start.cells)
    if all(name in _COLUMNS or not name for name in names):
        return False
    table = list(csv.reader((line.replace("\0", "") for line in lines[1:]), delimiter=start.delimiter))
    columns = [[cell for cells in table for cell in cells[at : at + 1]] for at in map(names.index, "mnk")]
    words = (column and not any(re.search(r"\d", cell) for cell in column) for column in columns)
    return any(words) or any(_NOT_A_SIZE.fullmatch(cell) for column in columns for cell in column)


def find_header(source: Source) -> Start:
    return _start(source) or delimited.require_start(source, any, "sizes")


def load(source: Source, rows: Rows) -> None:
    source.require_text()
    start = _start(source)
    if start is None:
        if first := next(delimited.leading_rows(source), None):
            found = excerpt(first.delimiter.join(first.cells))
            raise source.error(
                first.line, f"expected sizes such as 64,64,1,256 (m,n,batch,k) or a header; found {found}"
            )
        return
    delimited.warn_of_titles(source, start, rows)
    add_sizes(source, rows, _sizes(source, start, rows))


def _names(cells: list[str]) -> list[str]:
    """A header that is commented out still gives the order of the columns."""
    keys = (delimited.column_key(cell).lstrip("#/") for cell in cells)
    return [_HEADINGS.get(key, key) for key in keys]


def is_header(cells: list[str]) -> bool:
    return {"m", "n", "k"} <= set(_names(cells))


def _is_size(cells: list[str]) -> bool:
    """Mostly numbers is enough, so that a mistyped first row is reported rather than taken for a title."""
    cells = delimited.without_blank_tail(cells)
    return len(cells) > 1 and 2 * sum(delimited.parse_whole(cell) is not None for cell in cells) >= len(cells)


def _start(source: Source) -> Start | None:
    start = delimited.find_start(source, lambda cells: is_header(cells) or _is_size(cells))
    if start is None or is_header(start.cells):
        return start
    width = len(delimited.without_blank_tail(start.cells))
    for row in delimited.leading_rows(source):
        above = row.line < start.line and row.delimiter == start.delimiter and not row.cells[0].startswith("#")
        if above and len(delimited.without_blank_tail(row.cells)) >= min(width, 3):
            return None  # The numbers stand under a header of other columns.
    if _only_first_four(source, start):
        return start
    if width == len(_CONVERT_CFG):
        first = start.cells[0].strip(' "')
        return start if first.isalpha() or first in ("0", "1") else None
    return start if width in _FORMS and not _has_column_of_words(source, start) else None


def _only_first_four(source: Source, start: Start) -> bool:
    """Whether to read as RemoveSizes.py does, which ignores whatever follows four numbers."""
    numbers = [delimited.parse_whole(cell) is not None for cell in start.cells[:4]]
    return bool(source.options.get("first_four")) and numbers == [True] * 4


def _has_column_of_words(source: Source, start: Start) -> bool:
    """As in `host,2023,2024,2025` above `alpha,1,2,3`: a table of something else, not a mistyped size."""
    below = (row for row in delimited.leading_rows(source) if row.line >= start.line)
    table = [delimited.without_blank_tail(row.cells) for row in below if row.delimiter == start.delimiter]
    columns = zip(*table, strict=False)
    return len(table) > 1 and any(all(re.search(r"[^\d\s.,eE+-]", cell) for cell in column) for column in columns)


def _sizes(source: Source, start: Start, rows: Rows) -> Iterator[Size]:
    header = _header(source, start, rows) if is_header(start.cells) else None
    headings = _names(delimited.without_blank_tail(start.cells))
    first_four = _only_first_four(source, start)
    forms = {} if header else {4: _SIZES} if first_four else _FORMS[len(headings)]
    in_name = _TRANSPOSES_IN_NAME.match(PurePosixPath(source.name.lower()).name)
    for line, raw in delimited.records(source, start):
        cells = delimited.without_blank_tail(raw)
        cells = cells[:4] if first_four else cells
        if header and not cells[0].isdigit() and is_header(cells):  # Files that were joined keep their headers.
            if _names(cells) != headings and not _COMMENT.match(cells[0]):
                header, headings = _header(source, Start(line, cells, start.delimiter), rows), _names(cells)
            continue
        if _COMMENT.match(cells[0]):
            continue
        if start.delimiter == "," and (parted := _THOUSANDS.search(",".join(cells))):
            rows.warn(line, f"{parted[0]} is read as two numbers; if it is one, write it without the comma")
        columns = header or forms.get(len(cells))
        if columns is None:
            expected = f"{' or '.join(map(str, forms))} numbers ({' or '.join(map(','.join, forms.values()))})"
            raise source.error(line, f"expected {expected}; found {len(cells)}")
        if not header and len(cells) == 3 < len(raw):
            raise source.error(line, "the fourth cell is empty; write m,n,batch,k, or m,n,k with nothing after it")
        if len(cells) > len(columns):
            raise source.error(line, f"{len(cells)} cells under {len(columns)} headings; remove the extra cells")
        size = _size(source, rows, line, dict(zip(columns, cells + [""] * (len(columns) - len(cells)), strict=True)))
        if len(raw) < len(columns):
            rows.warn(line, f"{len(raw)} cells under {len(columns)} headings; is the row cut off?")
        if in_name and size.trans_a is size.trans_b is None:
            size = size._replace(trans_a=in_name[1].upper(), trans_b=in_name[2].upper(), transposes_from_name=True)
        yield size


def _size(source: Source, rows: Rows, line: int, cells: dict[str, str]) -> Size:
    """An empty cell means unknown, except for the four sizes."""
    sizes = [whole_number(source, line, key, cells.get(key, "1")) for key in _SIZES]
    leading = [whole_number(source, line, key, cells[key]) if cells.get(key) else None for key in LEADING_DIMENSIONS]
    letters = [transpose(source, line, key, cells[key]) if cells.get(key) else None for key in ("trans_a", "trans_b")]
    dtype, a, b, dest, compute = [
        read_dtype(source, line, key, cells[key]) if cells.get(key) else None for key in _TYPES
    ]
    calls = whole_number(source, line, "calls", cells.get("calls") or cells.get("counts") or "1")
    types = (input_dtype(a, b or a) or dtype, dest, compute)
    features = _features(source, rows, line, cells)
    return Size._make((line, *sizes, *leading, *letters, *types, calls, "counts" in cells, False, features))


def _features(source: Source, rows: Rows, line: int, cells: dict[str, str]) -> Features:
    """People use headings such as `bias` and `flags` for other things too, so a strange cell does not stop the file."""
    if "scale_ab" in cells:
        cells = dict.fromkeys(("scale_a", "scale_b"), cells["scale_ab"]) | cells
    readable = {}
    for name in filter(FEATURE_ARGUMENTS.__contains__, cells):
        try:
            read_features(source, line, {name: cells[name]})
            readable[name] = cells[name]
        except LoadError as error:
            rows.warn(line, f"cell not read, because {error.diagnostic.message}")
    return read_features(source, line, readable)


def _header(source: Source, start: Start, rows: Rows) -> list[str]:
    cells = delimited.without_blank_tail(start.cells)
    names = _names(cells)
    if "a_type" in names:  # Beside it, the bench tools' `d_type` is the type of D.
        names = ["dest_dtype" if cell.lower() == "d_type" else name for cell, name in zip(cells, names, strict=True)]
    if repeated := [name for name in _COLUMNS if names.count(name) > 1]:
        raise source.error(start.line, f"two columns give {repeated[0]}; remove one")
    if unknown := [cell for cell, name in zip(cells, names, strict=True) if name and name not in _COLUMNS]:
        if "batch" not in names and (alike := [cell for cell in unknown if "batch" in cell.lower()]):
            raise source.error(start.line, f"is {excerpt(alike[0])} the batch count? Name it batch, or add that column")
        rows.warn(start.line, f"columns that are not part of a size: {', '.join(unknown)}")
    return names
