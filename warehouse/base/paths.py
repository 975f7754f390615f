"""Find the files below a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.temporary import TEMPORARY_MARK


def files_below(folder: Path) -> list[str]:
    """Sorted relative paths with `/`. Links to folders and hidden folders are not followed."""
    return sorted(_walk(folder, ""))


def _walk(folder: Path, prefix: str) -> Iterator[str]:
    with about_file(folder, "list the folder"), os.scandir(folder) as scan:
        entries = list(scan)
    for entry in entries:
        if not entry.is_dir():
            if TEMPORARY_MARK not in entry.name:
                yield prefix + entry.name
        elif not entry.is_symlink() and not entry.name.startswith("."):
            yield from _walk(Path(entry.path), f"{prefix}{entry.name}/")


def require(path: Path) -> None:
    with about_file(path, "be read"):
        if not path.exists():
            raise WarehouseError(f"{path}: no such file or folder; check the path")


def storable(path: str) -> str:
    """A path as text that DuckDB takes: bytes that are not UTF-8 become escapes."""
    return os.fsencode(path).decode(errors="backslashreplace")
