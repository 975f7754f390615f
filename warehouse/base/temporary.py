"""Names for temporary files that say whose they are, so that what a killed run left behind can be cleared away."""

import os
import re
import shutil
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

TEMPORARY_MARK = ".warehouse-tmp-"

# Folders can be shared between machines, where process ids mean nothing.
_THIS_MACHINE = f"{TEMPORARY_MARK}{zlib.crc32(os.uname().nodename.encode()):08x}-"
_PROCESS = re.compile(re.escape(_THIS_MACHINE) + r"([0-9]{1,9})")


def temporary_name(folder: Path, stem: str) -> str:
    _clear_leftovers(folder)
    return f"{stem}{_THIS_MACHINE}{os.getpid()}"


@cache
def _clear_leftovers(folder: Path) -> None:
    """Once for each folder: an export can write thousands of files into one."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if (owner := _PROCESS.search(name)) and not _is_running(int(owner[1])):
                with suppress(OSError):
                    shutil.rmtree(folder / name) if (folder / name).is_dir() else (folder / name).unlink()


def _is_running(process: int) -> bool:
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    except PermissionError:
        pass
    return True
