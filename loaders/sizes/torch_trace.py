"""The GEMMs of a PyTorch profiler trace. DuckDB parses the events, in `load/torch_events.sql`."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import stringzilla

from warehouse.loaders.core.json_array import LongArray
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.sql_constants import constant_rows
from warehouse.loaders.gemm.dtypes import parse_dtype

_GEMM_NAMES = tuple(f'"{op}'.encode() for op, *_ in constant_rows("gpu_traces/_torch_gemm_operators"))
_ENDING = b"mm"
assert all(name.endswith(_ENDING) for name in _GEMM_NAMES)
_FIRST_PARTS, _MOST_PARTS = 32, 192
# To add these up is ten times as fast as `count`.
_ONE_FOR_A_LINE_END = bytes(byte == ord("\n") for byte in range(256))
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
    events = LongArray(source, "traceEvents", {"ph", "dur"})
    parts = _staged(events, rows)
    at_once = _FIRST_PARTS  # DuckDB should start early, but each run takes 20 ms to plan.
    while first_lines := dict(islice(parts, at_once)):
        at_once = min(2 * at_once, _MOST_PARTS)
        rows.run("torch_events", explain=partial(_explain, first_lines), paths=[*first_lines])
    rows.add("raw_gpu_trace_devices", _devices(events.rest.get("deviceProperties")))
    rows.run("torch_trace", torch_types=[*_DTYPES], dtypes=[*_DTYPES.values()])


def _staged(events: LongArray, rows: Rows) -> Iterator[tuple[str, int]]:
    """The path and first line of each part.

    DuckDB does not count lines, so each GEMM operator gets its line after its name, as in `aten::mm@120`.
    """
    line = events.first_line
    for part in events.parts():
        path, first_line = rows.stage(), line
        pieces: list[bytes | memoryview] = []
        for start, end in pairwise([0, *_name_ends(part), None]):
            piece = memoryview(part)[start:end]
            line += stringzilla.bytesum(stringzilla.translate(piece, _ONE_FOR_A_LINE_END))
            pieces += [piece, b"@%d" % line if end else b""]
        path.write_bytes(b"".join(pieces))  # One large write costs the system less than many small ones.
        yield str(path), first_line


def _name_ends(part: bytes) -> Iterator[int]:
    """Where the name of each GEMM operator ends. Python's own search would take as long as DuckDB's parsing."""
    end = 0
    while (found := stringzilla.find(part, _ENDING + b'"', end)) >= 0:
        end = found + len(_ENDING)
        if part.endswith(_GEMM_NAMES, 0, end):
            yield end
        end += 1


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


def _explain(first_lines: dict[str, int]) -> tuple[int, str]:
    """DuckDB's message says neither which part is damaged, nor on which line."""
    advice = "save or fetch the file again"
    for path, first_line in first_lines.items():
        try:
            json.loads(Path(path).read_bytes())
        except json.JSONDecodeError as error:
            return first_line + error.lineno - 1, f"damaged JSON ({error.msg}); {advice}"
        except RecursionError:
            break
    return min(first_lines.values()), f"damaged JSON from here on, or an item that is not an event; {advice}"
