"""Compare the places of files. The guard in `edits/guard.py` builds on this."""

import os
from pathlib import Path

from warehouse.base.errors import WarehouseError


def default_warehouse() -> Path:
    return Path(os.environ.get("WAREHOUSE_DB") or "warehouse.duckdb")


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise WarehouseError(f"{folder}: is a file; name a folder")


def identity(path: Path | str) -> object:
    """A value that is equal for all names of one file, even if that file does not exist yet."""
    try:
        info = os.stat(path)
    except OSError:
        return os.path.realpath(path)
    return info.st_dev, info.st_ino
