"""The macros of `sql/views/diff/` that compare each family of files."""

from typing import NamedTuple

from warehouse.storage.aiter import AITER
from warehouse.storage.families import TRACES
from warehouse.storage.inputs import LOGIC, OPERATOR_FILES, RESULTS


class _Macros(NamedTuple):
    changes: str
    """Takes two collections and the threshold, and returns `COLUMNS`."""
    items: str
    """Takes a collection, and returns the `path` of each file with its number of `items`, and maybe other counts."""
    pairs: str
    """Takes two collections, and returns a row if anything in them can be compared."""
    more: str = ""
    """The further arguments of `changes`. `$4` is the floor in microseconds."""


MACROS = {
    LOGIC: _Macros("_logic_changes", "_logic_items", "_logic_compared"),
    RESULTS: _Macros("bench_diff", "_bench_items", "_bench_compared"),
    OPERATOR_FILES: _Macros("profile_diff", "_profile_items", "_profile_compared", ", min_us := $4"),
    AITER: _Macros("aiter_diff", "_aiter_items", "_aiter_compared", ", min_us := $4"),
    TRACES: _Macros("trace_diff", "_trace_items", "_trace_compared"),
}
KINDS = tuple(kind for family in MACROS for kind in family.kinds)
