"""The table of known formats. A new format is a module in its family's folder, and one line here."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.dumps import DUMP_FILES
from warehouse.loaders.tables import layout


class Format(NamedTuple):
    family: str
    """The folder of its loader."""
    module: str | None = None
    """Its loader, if that is not named like the kind."""
    streamed: bool = False
    """Read only while it is saved: DuckDB does most of the work, and a staged copy could fill the disk."""
    alone: bool = False
    """Streamed even if it is small. Its scripts share a temporary table, so they must not mix with another file's."""
    files: tuple[str, ...] = ()
    """For a format of several files: their paths within its folder. Rows belong to the first that is present."""
    detected: bool = True
    """False for a format that is read only when a command asks for it."""
    options: tuple[str, ...] = ()
    """Options of `sync` that only this set of files uses. Other files are not read again when they change."""
    has_header: bool = True
    """False for a CSV whose first row is always data."""


# By kind. The first format that recognises a file gets it, so the specific ones come before the general ones.
FORMATS = {
    "parquet": Format("tables"),
    "torch_trace": Format("sizes", streamed=True, alone=True),
    "logic": Format("logic"),
    "trace": Format("profiles"),
    "profile": Format("profiles"),
    "shape_list": Format("profiles", detected=False),
    "bench_log": Format("results", streamed=True),
    "aiter_table": Format("aiter"),
    "aiter_untuned": Format("aiter"),
    "wide_results": Format("results"),
    "tunableop_untuned": Format("sizes", has_header=False),
    "tunableop": Format("results", has_header=False),
    "bench_output": Format("results"),
    "tensile_exact": Format("sizes"),
    "deepbench_gemm": Format("sizes"),
    "bench_suite": Format("sizes"),
    "call_profile": Format("sizes"),
    "bench_commands": Format("sizes"),
    "call_trace": Format("sizes"),
    "aiter_log": Format("aiter"),
    "size_list": Format("sizes"),
    "dump": Format("dumps", streamed=True, files=DUMP_FILES, options=("op_bits",)),
    "csv": Format("tables", "other_csv"),
}

KINDS = tuple(kind for kind, item in FORMATS.items() if item.detected and not item.files)
SIZE_LIST_KINDS = tuple(kind for kind in KINDS if FORMATS[kind].family in ("sizes", "aiter"))
RESULT_KINDS = tuple(kind for kind in KINDS if FORMATS[kind].family == "results")
STREAMED_KINDS = tuple(kind for kind, item in FORMATS.items() if item.streamed)
FILE_SETS = {kind: item.files for kind, item in FORMATS.items() if item.files}
SET_OPTIONS = {option: kind for kind, item in FORMATS.items() for option in item.options}
LAST_RESORT = KINDS[-1]


class Loader(Protocol):
    def recognises(self, source: Source) -> bool:
        """Whether the file means to be of this kind. A broken file is recognised too, and fails in `load`."""

    def load(self, source: Source, rows: Rows) -> None:
        """Read the whole file into `rows`, or raise `LoadError`."""


def loader(kind: str) -> Loader:
    return cast(Loader, import_module(f"warehouse.loaders.{FORMATS[kind].family}.{FORMATS[kind].module or kind}"))


def recognise(source: Source, kinds: Sequence[str] = KINDS) -> str | None:
    if not source.head:  # Without text, only a format that is known by its bytes or by its name can fit.
        kinds = [kind for kind in kinds if kind in ("parquet", "aiter_table")]
    return next((kind for kind in kinds if loader(kind).recognises(source)), None)


def table_start(kind: str, source: Source) -> tuple[Start, bool]:
    """The first row of a CSV, and whether it is a header. A loader can have its own `find_header` and `is_header`."""
    start: Start = getattr(loader(kind), "find_header", layout.find_header)(source)
    return start, FORMATS[kind].has_header and getattr(loader(kind), "is_header", layout.is_header)(start.cells)


def file_set(path: str) -> tuple[str, str] | None:
    """The kind of the set that a file belongs to by its `/` path, and the set's folder as a prefix of that path."""
    for kind, members in FILE_SETS.items():
        for member in members:
            if f"/{path}".endswith(f"/{member}"):
                return kind, path.removesuffix(member)
    return None
