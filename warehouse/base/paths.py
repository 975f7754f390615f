"""Find the files below a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.temporary import TEMPORARY_MARK

LINKED_FOLDER = "a link to a folder, which is not followed"
LOOPING_LINK = "a link that loops"


def files_below(folder: Path, *, links: bool = False) -> list[str]:
    """Sorted relative paths with `/`. Hidden folders and links to folders are not followed; `links` lists the links."""
    return sorted(_walk(folder, "", links))


def _walk(folder: Path, prefix: str, links: bool) -> Iterator[str]:
    with about_file(folder, "list the folder"), os.scandir(folder) as scan:
        entries = list(scan)
    for entry in entries:
        if not (os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()):
            if TEMPORARY_MARK not in entry.name:
                yield prefix + entry.name
        elif entry.name.startswith("."):
            continue
        elif not entry.is_symlink():
            yield from _walk(Path(entry.path), f"{prefix}{entry.name}/", links)
        elif links:
            yield prefix + entry.name


def require(path: Path) -> None:
    with about_file(path, "be read"):
        if not path.exists():
            raise WarehouseError(f"{path}: no such file or folder; check the path")


def storable(path: str) -> str:
    """A path as text that DuckDB takes: bytes that are not UTF-8 become escapes."""
    return os.fsencode(path).decode(errors="backslashreplace")
