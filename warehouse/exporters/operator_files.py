"""New operator files from rows of `trace_operators`, laid out as msmodeling reads them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from warehouse.base.errors import WarehouseError
from warehouse.exporters.tables import csv_text

_BASE = {
    "OP State": "op_state",
    "Accelerator Core": "core",
    "Input Shapes": "input_cell",
    "Input Data Types": "input_dtypes",
    "Input Formats": "input_formats",
    "Output Shapes": "output_cell",
    "Output Data Types": "output_dtypes",
    "Output Formats": "output_formats",
}
_DURATIONS = {"Average": "mean_us", "Median": "median_us", "Std": "std_us"}

_ATTENTION = "FusedInferAttentionScore"
_RUNTIME = (
    *("source_profile", "actual_seq_lengths_shape", "actual_seq_lengths_values", "actual_seq_lengths_kv_shape"),
    *("actual_seq_lengths_kv_values", "avg_seq_len", "block_table_shape", "block_table_valid_blocks", "num_heads"),
    *("num_key_value_heads", "sparse_mode", "input_layout", "block_size", "attn_state", "kv_cache_mode"),
    "metadata_completeness",
)
_RUNTIME_SLOTS = {5: "actual_seq_lengths_shape", 6: "actual_seq_lengths_kv_shape", 14: "block_table_shape"}


def operator_file(
    operator: str, groups: Sequence[Mapping[str, Any]], counters: Sequence[str], *, raw: bool = False
) -> bytes:
    """Each group also has `counters`, its means by name, and `folder`, the name of its trace's folder."""
    rows = [_cells(group, counters) | (_runtime(group) if operator == _ATTENTION else {}) for group in groups]
    return csv_text([rows[0].keys(), *(row.values() for row in rows)], raw=raw).encode(errors="backslashreplace")


def file_names(folder: Path, operators: Sequence[str]) -> dict[str, Path]:
    """The file of each operator. Signs that a file's name cannot have become `_`."""
    paths = {operator: folder / (re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", operator) + ".csv") for operator in operators}
    owners: dict[Path, str] = {}
    for operator, path in paths.items():
        if owners.setdefault(path, operator) != operator:
            raise WarehouseError(f"{path}: would hold both {owners[path]!r} and {operator!r}; rename one type")
    return paths


def _cells(group: Mapping[str, Any], counters: Sequence[str]) -> dict[str, str]:
    numbers = {f"Profiling {name} Duration(us)": group[column] for name, column in _DURATIONS.items()}
    numbers |= {f"Profiling Average {counter}": group["counters"].get(counter) for counter in counters}
    base = {heading: group[column] or "" for heading, column in _BASE.items()}
    return base | {heading: "" if number is None else f"{number:.6f}" for heading, number in numbers.items()}


def _runtime(group: Mapping[str, Any]) -> dict[str, str]:
    slots = enumerate(group["input_shapes"].split(";"))
    known = {_RUNTIME_SLOTS[slot]: shape for slot, shape in slots if slot in _RUNTIME_SLOTS}
    known |= {"source_profile": group["folder"], "metadata_completeness": "profile_shapes_only"}
    return {f"Runtime {name}": known.get(name, "") for name in _RUNTIME}
