"""Write a file or folder IN to OUT with edits, for the commands that work on files."""

import filecmp
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path

from warehouse.base.atomic import has_gzip_name, write_file, zipped_as_named
from warehouse.base.errors import LoadError, WarehouseError, about_file
from warehouse.base.paths import is_same_file
from warehouse.base.progress import progress_bar
from warehouse.db.database import Database
from warehouse.exporters.edited import EditedFile
from warehouse.ingest.reading import Reading
from warehouse.loaders import registry
from warehouse.loaders.core.source import BLOCK_BYTES, Source

Editor = Callable[[Source], EditedFile]


def checked_destination(source: Path, given: str | PathLike[str]) -> Path:
    """The file or folder that `source` becomes. A file goes into a folder that exists, or is written with a slash."""
    destination = Path(given)
    if not source.is_dir():
        return destination / source.name if destination.is_dir() or os.fspath(given).endswith("/") else destination
    if destination.exists() and not destination.is_dir():
        raise WarehouseError(f"{destination}: is a file, but {source} is a folder; name a folder")
    if source.resolve() in destination.resolve().parents:
        raise WarehouseError(f"{destination}: lies inside {source}; name a folder outside it, or the same one")
    return destination


def rewrite(
    database: Database,
    source: Path,
    destination: Path,
    reading: Reading,
    editors: Mapping[str, Editor],
    *,
    dry_run: bool,
    progress: bool = False,
) -> str:
    """Edit the files that have an editor and copy all others; or, in a dry run, return the diff.

    `destination` comes from `checked_destination`. Every edit is made and checked before the first file is written.
    """
    originals = {path: item.location for path, item in reading.sources.items()} | reading.others
    if source.is_dir():
        targets = {path: destination / original.relative_to(source) for path, original in originals.items()}
    else:
        targets = dict.fromkeys(originals, destination)
        _refuse_other_kind(source, destination)

    diffs = []
    contents = {path: original for path, original in originals.items() if original.is_file()}
    with progress_bar("Editing", len(editors), enabled=progress and len(editors) > 1) as advance:
        for number, (path, editor) in enumerate(sorted(editors.items())):
            edited = edit(editor, reading.sources[path])
            if dry_run:
                diffs.append(edited.diff(str(targets[path])))
            elif edited.splices:
                contents[path] = database.scratch / f"edited{number}"
                with about_file(database.scratch.parent, "write temporary files"):
                    contents[path].write_bytes(edited.new_bytes())
            advance(1)
    for path in editors:
        reading.require_unchanged(path)
    if dry_run:
        return "".join(diffs)
    if not source.is_dir() and source.name != destination.name and not is_same_file(source, destination):
        contents = {path: _as_named(content, destination, database.scratch) for path, content in contents.items()}
    _write_all(contents, targets)
    return ""


def _as_named(content: Path, target: Path, scratch: Path) -> Path:
    """A file that gets another name is gzipped, or not, as that says."""
    source, converted = Source.at(content), scratch / "converted"
    if source.is_gzipped == has_gzip_name(target):
        return content
    write_file(converted, zipped_as_named(target, source.unzipped()))
    return converted


def _refuse_other_kind(source: Path, target: Path) -> None:
    """With an argument forgotten, the next one takes the place of OUT."""
    if source.is_file() and target.is_file() and not is_same_file(source, target):
        with suppress(LoadError, OSError):
            found = registry.recognise(Source.at(target))
            if found and found != registry.recognise(Source.at(source)):
                raise WarehouseError(f"{target}: would be overwritten, but is a {found} file; check the arguments")


def _write_all(contents: dict[str, Path], targets: dict[str, Path]) -> None:
    contents = {path: content for path, content in contents.items() if not is_same_file(content, targets[path])}
    first_paths: dict[str, str] = {}
    for path, content in contents.items():
        first = first_paths.setdefault(os.path.realpath(targets[path]), path)
        if first != path and not filecmp.cmp(contents[first], content, shallow=False):
            raise WarehouseError(f"{targets[path]}: is the same file as {targets[first]}, but would get other edits")
    for path in first_paths.values():
        is_new = not targets[path].exists()
        write_file(targets[path], file_chunks(contents[path]))
        if is_new and (executable := contents[path].stat().st_mode & 0o111):
            targets[path].chmod(targets[path].stat().st_mode | executable)


def edit(editor: Editor, source: Source) -> EditedFile:
    try:
        return editor(replace(source, parsed=source.parsed or {}))
    except LoadError as error:
        raise WarehouseError(str(error)) from error


def file_chunks(path: Path) -> Iterator[bytes]:
    with about_file(path, "be read"), path.open("rb") as file:
        yield from iter(lambda: file.read(BLOCK_BYTES), b"")
