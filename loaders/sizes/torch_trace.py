"""The GEMMs of a PyTorch profiler trace. DuckDB parses the events, in `load/torch_events.sql`."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from warehouse.loaders.core.json_array import LongArray
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.sql_constants import constant_rows
from warehouse.loaders.gemm.dtypes import parse_dtype

_OPERATORS = "|".join(op.removeprefix("aten::") for op, *_ in constant_rows("gpu_traces/_torch_gemm_operators"))
_GEMM_NAME = re.compile(rf'"aten::(?:{_OPERATORS})(?=")'.encode())
_BETWEEN_EVENTS = re.compile(rb'\}\s*,(?=\s*\{\s*"(?:ph|cat)"\s*:)')
_PARTS_AT_ONCE = 2  # DuckDB reads each on one thread.
_WHOLE = re.compile(r"[0-9]{1,9}(?:\.0+)?")
# Other tools write `traceEvents` too.
_OF_PYTORCH = re.compile(r'"deviceProperties"\s*:|"External id"\s*:|"cat"\s*:\s*"(?:cpu_op|python_function|kernel)"')
_SMALL_FLOATS = ("8_e4m3fn", "8_e4m3fnuz", "8_e5m2", "8_e5m2fnuz", "4_e2m1fn_x2")
_TYPE_NAMES = (
    "float", "double", "c10::Half", "c10::BFloat16", "c10::complex<float>", "c10::complex<double>",
    *(f"c10::Float{name}" for name in _SMALL_FLOATS),
)  # fmt: skip
_DTYPES = {name: parse_dtype(name) for name in _TYPE_NAMES} | {"signed char": "i8", "int": "i32"}
_AMD_ARCHS = {(9, 0): "gfx90a", (9, 4): "gfx942", (9, 5): "gfx950"}


def recognises(source: Source) -> bool:
    is_object = source.suffix not in (".yaml", ".yml") and source.head.lstrip().startswith("{")
    has_list = '"traceEvents"' in source.head or '"schemaVersion"' in source.head
    return is_object and has_list and _OF_PYTORCH.search(source.head) is not None


def load(source: Source, rows: Rows) -> None:
    events = LongArray(source, "traceEvents", _BETWEEN_EVENTS)
    parts = events.parts(rows.stage, _with_lines)
    while first_lines := dict(islice(parts, _PARTS_AT_ONCE)):
        rows.run("torch_events", explain=partial(_explain, first_lines), paths=[*first_lines])
    rows.add("raw_gpu_trace_devices", _devices(events.rest.get("deviceProperties")))
    rows.run("torch_trace", torch_types=[*_DTYPES], dtypes=[*_DTYPES.values()])


def _with_lines(piece: bytes, line: int) -> bytes:
    """DuckDB does not count lines, so each GEMM operator gets its line after its name, as in `aten::mm@120`."""
    counted = 0

    def marked(name: re.Match[bytes]) -> bytes:
        nonlocal line, counted
        line += piece.count(b"\n", counted, name.start())
        counted = name.start()
        return b"%s@%d" % (name[0], line)

    return _GEMM_NAME.sub(marked, piece)


def _devices(listed: Any) -> Iterator[tuple[Any, ...]]:
    for device_no, device in enumerate(listed if isinstance(listed, list) else (), 1):
        if isinstance(device, dict):
            numbers = {key: int(float(value)) for key, value in device.items() if _WHOLE.fullmatch(str(value))}
            name = str(device.get("name") or "")
            yield device_no, numbers.get("id"), name or None, _arch(name, numbers), numbers.get("numSms") or None


def _arch(name: str, numbers: dict[str, int]) -> str | None:
    """An MI250 and an H100 are both version 9.0. The version of a Radeon does not tell its architecture."""
    version = numbers.get("computeMajor", 0), numbers.get("computeMinor", 0)
    if numbers.get("warpSize") == 64:
        return _AMD_ARCHS.get(version)
    return f"sm_{version[0]}{version[1]}" if version[0] and name.startswith(("NVIDIA", "Tesla")) else None


def _explain(first_lines: dict[str, int], message: str) -> str:
    """DuckDB's message names the staged file, and options that the user cannot set."""
    place = re.search(r"record/value (\d+)", message)
    cause = re.search(r"record/value \d+: (.*?)(?:\.? Try |\.?$)", message)
    line = next((line for path, line in first_lines.items() if f'{path}"' in message), min(first_lines.values()))
    where = f"near event {int(place[1]):,}, counted from line {line}" if place else f"after line {line}"
    return f"damaged JSON {where}{f' ({cause[1][:100]})' if cause else ''}; save or fetch the file again"
