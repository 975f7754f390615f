"""Read Ascend operator files, for the commands that edit them."""

from collections.abc import Callable, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Literal, get_args

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.db.database import Database
from warehouse.ingest.reading import Reading, read_files
from warehouse.loaders.profiles.operators import shared_operator
from warehouse.loaders.profiles.profile import WITHOUT_COUNTERS

Key = Literal["case", "signature"]


def read_operator_files(
    database: Database, collection: str, source: Path, progress: bool, operator: str | None = None
) -> Reading:
    return read_files(
        database,
        collection,
        [source],
        kinds=("profile",),
        what="operator file",
        default_kind="profile",
        options={**WITHOUT_COUNTERS, **operator_options([source], operator)},
        progress=progress,
    )


def operator_options(names: Sequence[str | PathLike[str]], operator: str | None) -> dict[str, str]:
    """The load options that give all the named files one operator. In a folder, each file has its own."""
    files = [fspath(name) for name in names if Path(name).exists() and not Path(name).is_dir()]
    if operator is not None and (len(files) < len(names) or not operator.strip()):
        raise WarehouseError("--operator names the operator of a single file, such as MatMulV2; give a file and a name")
    return {"operator": operator or shared_operator(files)} if len(files) == len(names) else {}


def unpooled_traces(database: Database, collection: str, label_of: Callable[[str], str]) -> list[Diagnostic]:
    """The warnings about the traces of a folder that are not used."""
    note = "skipped, because kernel_details usually holds the same launches; to use this file, give it alone"
    paths = database.execute(
        "SELECT path FROM trace_files WHERE collection = ? AND NOT pooled ORDER BY 1", [collection]
    )
    return [Diagnostic.warning(label_of(path), None, note) for (path,) in paths]


def checked_key(by: str) -> str:
    if by not in get_args(Key):
        raise WarehouseError(f"--by: {by!r} is not a key; use case or signature")
    return by
