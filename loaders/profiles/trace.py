"""An Ascend profiler trace, `kernel_details.csv` or `op_summary_*.csv`: one row for each kernel launch."""

from pathlib import PurePath

from warehouse.loaders.core import delimited
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.profiles import sheet

# op_summary's headings, and Block Dim's newer one, in the words of kernel_details.
_SYNONYMS = {
    "opname": "name",
    "optype": "type",
    "tasktype": "acceleratorcore",
    "taskstarttime(us)": "starttime(us)",
    "taskduration(us)": "duration(us)",
    "taskwaittime(us)": "waittime(us)",
    "blocknum": "blockdim",
}
_READ_KEYS = (*_SYNONYMS.values(), *sheet.SHAPE_KEYS, "stepid", "deviceid", "streamid", "opstate")


def recognises(source: Source) -> bool:
    if sheet.is_csv(source) and source.is_lfs_pointer:  # Only the name tells it from an operator file's pointer.
        return any(layout in PurePath(source.name).name for layout in ("kernel_details", "op_summary"))
    return (
        sheet.is_csv(source)
        and "duration" in source.head.lower()
        and delimited.find_start(source, is_header) is not None
    )


def load(source: Source, rows: Rows) -> None:
    start = delimited.require_start(
        source, is_header, "header with the columns of a trace, such as Name, Type and Duration(us)"
    )
    places = sheet.places(source, start, _keys(start.cells), _READ_KEYS)
    ragged_lines = []

    def leave_out(line: int, fault: str) -> None:
        rows.warn(line, f"{fault}; this launch is left out")
        ragged_lines.append((line,))

    needed = max(places.values()) if source.options.get("skip_counters") else None
    marks = sheet.load(source, start, rows, ragged=leave_out, needed=needed)
    delimited.warn_if_unended(source, rows)
    rows.add("raw_trace_ragged", ragged_lines)
    layout = "op_summary" if "optype" in sheet.keys(start.cells) else "kernel_details"
    rows.run("trace", layout=layout, places=places, marks=marks)


def is_header(cells: list[str]) -> bool:
    keys = set(_keys(cells))
    return {"type", "duration(us)"} <= keys and len(keys & {"name", "starttime(us)", "acceleratorcore"}) > 1


def _keys(cells: list[str]) -> list[str]:
    keys = sheet.keys(cells)
    return [key if _SYNONYMS.get(key) in keys else _SYNONYMS.get(key, key) for key in keys]
