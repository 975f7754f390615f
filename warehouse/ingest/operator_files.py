"""Read Ascend operator files, for the commands that edit them."""

from pathlib import Path
from typing import Literal, get_args

from warehouse.base.errors import WarehouseError
from warehouse.db.database import Database
from warehouse.ingest.reading import Reading, read_files
from warehouse.loaders.profiles.profile import WITHOUT_COUNTERS

Key = Literal["case", "signature"]


def read_operator_files(database: Database, collection: str, source: Path, progress: bool) -> Reading:
    return read_files(
        database,
        collection,
        [source],
        kinds=("profile",),
        what="operator file",
        default_kind="profile",
        options=WITHOUT_COUNTERS,
        progress=progress,
    )


def checked_key(by: str) -> str:
    if by not in get_args(Key):
        raise WarehouseError(f"--by: {by!r} is not a key; use case or signature")
    return by
