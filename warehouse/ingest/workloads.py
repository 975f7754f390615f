"""Read the WORKLOAD of a command: a file, one size, or one bench command."""

import re
from os import PathLike, fspath
from os.path import exists
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.db.database import Database
from warehouse.ingest.size_reading import ANY_KIND_WITH_SIZES, read_sizes

_SIZE = re.compile(r"[\[(]?\s*(-?[0-9.]+(?:\s*[,xX\s]\s*-?[0-9.]+)+)\s*[\])]?")
_COMMAND = re.compile(r"-bench(?:\.exe)?[\"']?\s+(?:\\\s+)?-")
_LABEL = "WORKLOAD"


def read_workload(
    database: Database, workload: str | PathLike[str], *, transposes: str | None = None, dtype: str | None = None
) -> list[Diagnostic]:
    """Fill `gemm_sizes` with at least one call, and return the warnings. Call it on an empty database.

    A text is a size such as `4096,4096,1,4096`, or a bench command, unless a file has that name.
    """
    label = fspath(workload)
    text = None if exists(label) else _as_line(label.strip())
    path = Path(label) if text is None else database.scratch / "workload.txt"
    if text is not None:
        label = _LABEL
        path.write_bytes(f"{text}\n".encode(errors="replace"))
    try:
        warnings = read_sizes(database, path, ANY_KIND_WITH_SIZES, transposes=transposes, dtype=dtype)
    except WarehouseError as error:
        if text is None:
            raise
        raise WarehouseError(str(error).replace(str(path), label)) from error
    if not database.value("SELECT count(*) FROM gemm_sizes"):
        raise WarehouseError(f"{label}: lists no size; name a workload that has some")
    return warnings if text is None else [warning._replace(path=label) for warning in warnings]


def _as_line(text: str) -> str | None:
    """The text as a line of a workload file; None if it is meant as a path."""
    if size := _SIZE.fullmatch(text):
        numbers = re.findall(r"-?[0-9.]+", size[1])
        if len(numbers) not in (4, 8):
            raise WarehouseError(f"{text}: a size is four numbers, M,N,batch,K; write 4096,4096,1,4096, for example")
        return ",".join(numbers)
    return text if _COMMAND.search(text) else None
