"""A tuned table of AITER: a key, then the kernel that the tuner chose and its time."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePosixPath

from warehouse.loaders.aiter import sheet
from warehouse.loaders.core import damage, delimited
from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.rows import BATCH_ROWS, Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.size import add_sizes

_HINT = re.compile(r"cu.?num|gfx|kernel.?id|solidx|split.?k|kernel.?name.?1", re.IGNORECASE)
_ROW = re.compile(r"^\W*(?:gfx[0-9]+|cu_num)\b|[,;\t]torch\.", re.MULTILINE)
_LAST_HEADINGS = ("bw", "errRatio", "_tag")


def recognises(source: Source) -> bool:
    if source.suffix not in (".csv", ".tsv", ".txt", ""):
        return False
    if _HINT.search(source.head, 0, 8192) and (start := delimited.find_start(source, _is_header)):
        return "tuned" in sheet.file_name(source) or sheet.has_shape(sheet.headings_of(start.cells))
    name = sheet.file_name(source)  # A table whose header is damaged must fail, and not pass for another CSV.
    if source.suffix != ".csv" or "untuned" in name or not (family := sheet.named_family(name)):
        return False
    if name.removesuffix(".csv").endswith(family) or PurePosixPath(source.name).parent.name == sheet.MODEL_FOLDER:
        return True
    # A name such as bf16_tuned_gemm_notes.csv can be another CSV, so its text decides.
    return not source.head.strip() or source.is_lfs_pointer or bool(_ROW.search(source.head))


def _is_header(cells: list[str]) -> bool:
    headings = set(sheet.headings_of(cells))
    if "cu_num" in headings:
        return bool(headings & {"us", *sheet.RESULTS})
    has_kernel = headings & {"kernelId", "solidx", "kernelName1"} or headings >= {"outdtype", "splitK"}
    return "us" in headings and bool(has_kernel)


def find_header(source: Source) -> Start:
    source.require_text()
    if not source.head.strip():
        raise source.error(None, damage.EMPTY)
    return delimited.require_start(source, _is_header, "header of an AITER table, such as gfx,cu_num,M,N,K,...,us")


def load(source: Source, rows: Rows) -> None:
    start = find_header(source)
    headings, body = sheet.read_sheet(source, start, rows)
    if headings[-1] not in _LAST_HEADINGS and (last := source.unended_line()) and last[0] == start.line:
        raise source.error(start.line, "the file ends inside its header; restore it, or add a line end if it is whole")
    layout = sheet.named_family(sheet.file_name(source))
    if layout and not sheet.has_shape(set(sheet.KEYS[layout]) & set(headings)):
        lacking = ", ".join(name for name in sheet.KEYS[layout] if name not in headings)
        raise source.error(start.line, f"a table of {layout} needs the columns {lacking}; add them, or rename the file")
    if layout:
        key = sheet.KEYS[layout]
    else:
        layout = sheet.fitting_family(headings)
        # In a family that is not known, every column before the results may be part of the key.
        leading = takewhile(lambda name: name not in (*sheet.RESULTS, *sheet.REALS), headings)
        key = sheet.KEYS.get(layout or "", [])
        key = key + [name for name in leading if name not in (*key, *sheet.DEVICE, "_tag")]
    if source.options.get("history"):
        rows.add("raw_history_libraries", [(f"aiter {layout}",)])
        rows.add("raw_history_aiter_files", [(headings, key)])
        rows.add("raw_history_aiter_rows", body)
        return
    rows.add("raw_aiter_files", [(True, layout, headings, key)])
    needed = [name for name in headings if name in (*sheet.DEVICE, *sheet.KEYS.get(layout or "", ()))]

    def each_row() -> Iterator[tuple[int, dict[str, str]]]:
        stored = []
        for row_no, (line, cells, cell_count) in enumerate(body, 1):
            by_heading = dict(zip(headings, cells, strict=True))
            if cell_count == len(headings) and not all(map(by_heading.get, needed)):
                empty = next(name for name in needed if not by_heading[name])
                raise source.error(line, f"{empty} is empty, but is part of the key; fill it in, or remove the row")
            stored.append((row_no, line, cells, cell_count, *sheet.types_of(by_heading)))
            if len(stored) == BATCH_ROWS:
                rows.add("raw_aiter_rows", stored)
                stored.clear()
            yield line, by_heading
        rows.add("raw_aiter_rows", stored)

    add_sizes(source, rows, sheet.gemm_sizes(each_row()))
