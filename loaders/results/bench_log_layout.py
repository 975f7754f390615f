"""The columns of a client log, as one of its headers names them."""

import csv
import re
from dataclasses import dataclass
from functools import cached_property

from warehouse.loaders.core import delimited
from warehouse.loaders.core.numbers import Numbers

REQUIRED = ("problem-sizes", "solution", "validation", "time-us", "gflops")
SIZE_PIECES = 4

_FIGURES = {
    name.replace("-", ""): name
    for name in (
        *("time-us", "gflops", "total-gran", "tiles-per-cu", "num-cus", "tile0-gran", "tile1-gran", "cu-gran"),
        *("mem-read-bytes", "mem-write-bytes", "clock-sys", "clock-mem"),
    )
}
# What sql/tables/load/bench_log.sql reads.
_READ = (
    *("problemprogress", "operation", "size0", "size1", "size2", "size3", "biastype", "factordim", "activationtype"),
    *("solution", "validation", *_FIGURES),
)
_SYNONYMS = {"biasdim": "factordim", "gflopspercu": "gflops"}
_SIZES_HEADING = re.compile(r"""problem[-_ ]?sizes["' ]*([,;\t|])""", re.IGNORECASE)
_NOT_PUNCTUATION = bytes(set(range(256)) - set(b',"\r\n\0'))


def punctuation(text: bytes) -> bytes:
    """All that decides where cells and lines end. Rows with equal punctuation split alike."""
    return text.translate(None, _NOT_PUNCTUATION)


def split_cells(text: str, delimiter: str) -> list[str]:
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))


@dataclass(frozen=True)
class LogColumns:
    keys: tuple[str, ...]
    delimiter: str
    per_cu: bool
    size_pieces: int = SIZE_PIECES
    """How many pieces the commas within the sizes cut them into."""

    @classmethod
    def of_header(cls, text: str) -> "LogColumns | None":
        """None if the line is not a header."""
        found = _SIZES_HEADING.search(text)
        if not found:
            return None
        keys = [
            delimited.column_key(cell).replace("granularity", "gran")
            for cell in split_cells(text.rpartition("\r")[2].replace("\0", ""), found[1])
        ]
        if not {"problemprogress", "solution", "timeus"} & set(keys):
            return None
        return cls(tuple(_SYNONYMS.get(key, key) for key in keys), found[1], "gflopspercu" in keys)

    @property
    def fault(self) -> str | None:
        if missing := [name for name in REQUIRED if delimited.column_key(name) not in self.keys]:
            return f"the header lacks {', '.join(missing)}; use the log as the client wrote it"
        if repeated := [key for key in ("problemsizes", *_READ) if self.keys.count(key) > 1]:
            return f"two columns give {repeated[0]}; remove one"
        return None

    @property
    def ends_with_a_number(self) -> bool:
        return self.keys[-1] in _READ

    @cached_property
    def sizes_at(self) -> int:
        return self.keys.index("problemsizes")

    @cached_property
    def row_punctuation(self) -> bytes | None:
        """That of a row which can be staged as it is."""
        if self.delimiter != ",":
            return None
        after = len(self.keys) - self.sizes_at - 1
        return b"," * self.sizes_at + b'"' + b"," * (self.size_pieces - 1) + b'"' + b"," * after + b"\n"

    @cached_property
    def figures(self) -> list[tuple[int, str]]:
        """The place and name of each column of numbers that is read."""
        return [(place, _FIGURES[key]) for place, key in enumerate(self.keys) if key in _FIGURES]

    def staged_row(self, cells: list[str], numbers: Numbers | None) -> bytes:
        """Any other row, in the same columns. Commas in text become semicolons."""
        plain = [cell.strip().replace(",", ";") for cell in cells]
        if numbers:
            for place, name in self.figures:
                plain[place] = numbers.with_point(name, cells[place])
        plain[self.sizes_at] = cells[self.sizes_at].replace(",", ";") + "," * (self.size_pieces - 1)
        return ",".join(plain).encode() + b"\n"

    def staged_columns(self) -> dict[str, str]:
        """The columns that this layout lacks come last, where DuckDB fills them with NULL."""
        names = [
            key if key in _READ and not key.startswith("size") else f"unread{n}" for n, key in enumerate(self.keys)
        ]
        names[self.sizes_at : self.sizes_at + 1] = [f"size{n}" for n in range(self.size_pieces)]
        return {"line": "BIGINT"} | dict.fromkeys([*names, *_READ], "VARCHAR")
