"""The one way in which a file is written: whole or not at all."""

import os
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.temporary import temporary_name


def write_file(path: Path, chunks: Iterable[bytes], *, mode_from: Path | None = None) -> None:
    """A new file gets the mode of the file `mode_from`, but its owner may always write it."""
    if path.exists() and not path.is_file() and not path.is_dir():  # Such as /dev/stdout, which must not be replaced.
        with about_file(path, "be written"), path.open("wb") as stream:
            stream.writelines(chunks)
        return
    with replacing(path) as temporary, temporary.open("wb") as file:
        if mode_from and os.path.isfile(mode_from):
            temporary.chmod(mode_from.stat().st_mode & 0o777 | stat.S_IWUSR)
        file.writelines(chunks)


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
