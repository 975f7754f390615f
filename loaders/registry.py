"""The known formats. Each is a module of this package, named like the `kind` that it gives a file."""

from collections.abc import Sequence
from importlib import import_module
from typing import Protocol, cast

from loaders.rows import Rows
from loaders.source import Source

# The kinds whose rows are in `gemm_sizes`.
SIZE_LIST_KINDS = ("tensile_exact", "deepbench_gemm", "call_profile", "bench_commands", "size_list")

# The first to recognise a file gets it, so the particular come before the general.
KINDS = (
    "logic",
    "trace",
    "profile",
    "bench_log",
    "wide_results",
    "tunableop",
    "bench_output",
    *SIZE_LIST_KINDS,
    "csv",
)

# The kinds whose rows are in `bench_results`.
RESULT_KINDS = ("bench_log", "wide_results", "tunableop", "bench_output")

# Kinds that are read only as they are saved: DuckDB does most of the work, and a staged copy could fill the disk.
STREAMED_KINDS = ("bench_log", "dump")

# Kinds that are made of several files, with their paths within the set's folder. Rows belong to the first present.
FILE_SETS: dict[str, tuple[str, ...]] = {
    "dump": (
        "dyn_topo.txt",
        "dep_verify_dump/static_topo.csv",
        "dep_verify_dump/dyn_stitch_edges.csv",
        "dep_verify_dump/slot_mapping.csv",
        "dep_verify_dump/slot_cell_table.csv",
        "dep_verify_dump/dyn_slot_access.csv",
    ),
}

LAST_RESORT = KINDS[-1]

_MODULES = {"csv": "other_csv"}


class Loader(Protocol):
    def recognises(self, source: Source) -> bool:
        """Whether the file means to be of this kind. A broken file is recognised too, and fails in `load`."""

    def load(self, source: Source, rows: Rows) -> None:
        """Read the whole file into `rows`, or raise `LoadError`."""


def loader(kind: str) -> Loader:
    return cast(Loader, import_module(f"loaders.{_MODULES.get(kind, kind)}"))


def recognise(source: Source, kinds: Sequence[str] = KINDS) -> str | None:
    if not source.head:
        return None
    return next((kind for kind in kinds if loader(kind).recognises(source)), None)


def file_set(path: str) -> tuple[str, str] | None:
    """The kind of the set that a file belongs to by its `/` path, and the set's folder as a prefix of that path."""
    for kind, members in FILE_SETS.items():
        for member in members:
            if f"/{path}".endswith(f"/{member}"):
                return kind, path.removesuffix(member)
    return None
