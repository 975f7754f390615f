"""The one way in which a file is written: whole or not at all."""

import os
import re
import shutil
import stat
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.temporary import temporary_name


def write_file(path: Path, chunks: Iterable[bytes], *, mode_from: Path | None = None) -> None:
    """A new file gets the mode of the file `mode_from`, but its owner may always write it."""
    if is_stream(path):
        with about_file(path, "be written"), _open_stream(path) as stream:
            stream.writelines(chunks)
        return
    with replacing(path) as temporary, temporary.open("wb") as file:
        if mode_from and os.path.isfile(mode_from):
            temporary.chmod(mode_from.stat().st_mode & 0o777 | stat.S_IWUSR)
        file.writelines(chunks)


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device, or an open file such as /dev/stdout. These are written to, never replaced."""
    return _descriptor(path) is not None or (os.path.exists(path) and not path.is_file() and not path.is_dir())


def _descriptor(path: Path) -> int | None:
    for _ in range(40):  # Links can form a circle.
        place = os.path.join(os.path.realpath(path.parent), path.name)
        if found := re.fullmatch(rf"/(?:dev|proc/{os.getpid()})/fd/([0-9]+)", place):
            return int(found[1])
        if not os.path.islink(place):
            break
        path = Path(place).parent / os.readlink(place)
    return None


def _open_stream(path: Path) -> BinaryIO:
    """Opening /dev/stdout by its name would empty a log that the shell appends to."""
    descriptor = _descriptor(path)
    return path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")


def require_writable(path: Path) -> None:
    """Raise what writing would raise. A read-only file is refused too, although a rename could replace it."""
    if is_stream(path):
        return
    target = Path(os.path.realpath(path))
    with about_file(path, "be written"):
        if target.is_dir():
            raise WarehouseError(f"{path}: is a folder; name a file")
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise WarehouseError(f"{path}: is read-only; make it writable, or write elsewhere")
        folder = next(parent for parent in target.parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise WarehouseError(f"{path}: cannot be written: {folder} is not a folder that you may write to")


def has_gzip_name(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def zipped_as_named(path: Path, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The chunks, gzipped if they are meant for a `.gz` file."""
    if not has_gzip_name(path):
        yield from chunks
        return
    compressor = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)
    yield from map(compressor.compress, chunks)
    yield compressor.flush()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path, then move that file to `path`. An old file keeps its mode, and links stay links."""
    with about_file(path, "be written"):
        if is_stream(path):
            with tempfile.TemporaryDirectory() as folder:
                yield Path(folder, "output")
                with Path(folder, "output").open("rb") as file, _open_stream(path) as stream:
                    shutil.copyfileobj(file, stream)
            return
        target = Path(os.path.realpath(path))
        if target.is_dir():
            raise WarehouseError(f"{path}: is a folder; name a file")
        target.parent.mkdir(parents=True, exist_ok=True)
        stem = f".{os.fsencode(target.name)[:128].decode(errors='ignore')}"
        temporary = target.with_name(temporary_name(target.parent, stem))
        try:
            yield temporary
            _flush(temporary)
            with suppress(FileNotFoundError):
                before = target.stat()
                with suppress(PermissionError):
                    os.chown(temporary, before.st_uid, before.st_gid)
                temporary.chmod(stat.S_IMODE(before.st_mode))
            temporary.replace(target)
            with suppress(OSError):  # Not every file system can flush a folder.
                _flush(target.parent)
        finally:
            temporary.unlink(missing_ok=True)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
