"""The one guard against overwriting. Every output is checked here before the first one is written."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from warehouse.base.atomic import write_file, zipped_as_named
from warehouse.base.errors import WarehouseError


def check_outputs(
    outputs: Iterable[Path | None],
    inputs: Iterable[Path | None] = (),
    *,
    protected: Mapping[Path, str] | None = None,
    objection: Callable[[Path], str | None] | None = None,
) -> None:
    """Refuse an output that is an input or a protected file, also through a link.

    `protected` gives the message for each such file. `objection` is asked about each other file that exists already,
    and returns the reason why it must stay, or None.
    """
    reasons = {identity(path): "is an input of this command; name another file" for path in inputs if path}
    reasons |= {identity(path): reason for path, reason in (protected or {}).items()}
    for output in filter(None, outputs):
        if os.path.isfile(output):
            reason = reasons.get(identity(output)) or (objection(output) if objection else None)
        else:  # A terminal can be both input and output.
            reason = None if os.path.exists(output) else reasons.get(identity(output))
        if reason:
            raise WarehouseError(f"{output}: {reason}")


def write_output(output: Path, chunks: Iterable[bytes], inputs: Iterable[Path | None] = ()) -> None:
    """Check and write a command's single output file, gzipped if its name says so."""
    check_outputs([output], inputs)
    write_file(output, zipped_as_named(output, chunks))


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
