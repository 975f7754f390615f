"""What rocblas-bench and hipblaslt-bench print: a device banner, then a header and a line of values per result."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from warehouse.base.errors import excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.numbers import Cell, Numbers, parse_real
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.blas_calls import GEMM_FUNCTION
from warehouse.loaders.gemm.log_lines import log_has
from warehouse.loaders.results.bench_console import console_lines, find_command, process_of, stated_by
from warehouse.loaders.results.bench_problem import bench_problem
from warehouse.loaders.results.bench_rows import BenchRows, Devices, arch_in

# A relative error above this is a wrong answer in any data type.
MAX_ERROR = 0.5

_HEADER = re.compile(r"""[,;\t|]["' ]{0,9}(rocblas|hipblaslt)[-_ ]gflops["' ]{0,9}([,;\t|])""", re.IGNORECASE)
_CANDIDATE = re.compile(r"""(\[\d+\]):(?=[\s"]*[A-Za-z][\w-]*["']?[,;\t|])""")
_PREFIXED = re.compile(r"""(.*[\s:\]>|])["']?(function|transA)\b""", re.IGNORECASE)
_LAST_WORD = re.compile(r"""(.*[\s:\]>|"])?(\w+)\W*""")
_VALUES = re.compile(r"""(?:^|[,;\s|:\]>])"?[NTC][ "]{0,9}[,;\t|][ "]{0,9}[NTC][ "]{0,9}(?:[,;\t|]|$)""")
_SOLUTION = re.compile(r"""--Solution (index|name):\s*([^\s,;"]+)""")
_REVISION = re.compile(r"""(?:hipBLASLt git version|Git Version):\s*([^\s,;"]+)""")
_WINNER = re.compile(r"""\bWinner:[\s,;|"]*$""")
_ERROR = re.compile(r"(norm)?error\w*")
_GEMM = ("transa", "transb", "m", "n", "k", "us")


@dataclass
class _Header:
    line: int
    library: str
    keys: tuple[str, ...]
    delimiter: str
    prefixed_at: int | None
    """The place of the first real cell, if a time stamp or the like stands before it."""
    candidate: str | None
    """How hipblaslt-bench numbers the solutions that it tries, such as `[3]`."""
    is_winner: bool
    answered: bool = False


@dataclass
class _Result:
    line: int
    header: _Header
    cells: dict[str, str]
    stated: dict[str, str]
    """What the command above it says."""
    arch: str | None
    revision: str | None
    index: str | None
    name: str | None = None


@dataclass
class _Process:
    """The lines of several processes can alternate, so each has its own state."""

    header: _Header | None = None
    result: _Result | None = None
    command: dict[str, str] = field(default_factory=dict)
    after_winner: bool = False


def recognises(source: Source) -> bool:
    prose = source.suffix in (".md", ".rst", ".py", ".html", ".cpp", ".hpp", ".sh")
    in_head = "gflops" in source.head.lower() and bool(_HEADER.search(source.head))
    return not prose and (in_head or log_has(source, "-Gflops", _HEADER.search))


def load(source: Source, rows: Rows) -> None:
    console = _Console(rows)
    for line, text in console_lines(source):
        console.read(line, text)
    console.finish()
    if console.results:
        _add(source, rows, _without_copies(console.results))
    delimited.warn_if_unended(source, rows)


class _Console:
    def __init__(self, rows: Rows) -> None:
        self.results: list[_Result] = []
        self._rows = rows
        self._devices = Devices()
        self._revision: str | None = None
        self._processes: dict[str, _Process] = defaultdict(_Process)
        self._latest = self._processes[""]

    def read(self, line: int, text: str) -> None:
        if found := _HEADER.search(text):
            self._read_header(line, text, found[1].lower(), found[2])
        elif named := _SOLUTION.search(text):
            if result := self._writer_of(text[: named.start()]).result:
                setattr(result, named[1], named[2])
        elif "Device ID" in text:
            self._devices.note(text)
        elif "Winner:" in text and (found := _WINNER.search(text)):
            self._processes[process_of(text[: found.start()])].after_winner = True
        elif "-bench" in text and (command := find_command(text)):
            self._processes[process_of(command[0])].command = command[1]
        elif "ersion:" in text and (found := _REVISION.search(text)):
            self._revision = found[1]
        elif found := _VALUES.search(text):
            self._read_values(line, text, self._writer_of(text[: found.start() + 1]))
        elif (header := self._latest.header) and not header.answered and text.count(header.delimiter) > len(_GEMM):
            self._read_values(line, text, self._latest)

    def finish(self) -> None:
        for process in self._processes.values():
            self._end_header(process)

    def _writer_of(self, prefix: str) -> _Process:
        return self._processes.get(process_of(prefix), self._latest)

    def _end_header(self, process: _Process) -> None:
        if process.header and not process.header.answered:
            self._rows.warn(process.header.line, "no values below this header; the run may be cut off")
        process.header = process.result = None

    def _read_header(self, line: int, text: str, library: str, delimiter: str) -> None:
        prefixed = _PREFIXED.match(text)
        process = self._latest = self._processes[process_of(prefixed[1] if prefixed else "")]
        self._end_header(process)
        candidate = _CANDIDATE.search(text)
        keys, prefixed_at = _keys(text, delimiter)
        if set(_GEMM) <= set(keys):
            number = candidate[1] if candidate else None
            process.header = _Header(line, library, keys, delimiter, prefixed_at, number, process.after_winner)
        else:
            self._rows.warn(line, "result not read, because it is not a GEMM with transA, transB, M, N, K and us")
        process.after_winner = False

    def _read_values(self, line: int, text: str, process: _Process) -> None:
        header, process.result = process.header, None
        if header is None:
            self._rows.warn(line, "values not read, because no GEMM header is above them")
            return
        header.answered = True
        values = _cells(text, header.delimiter)
        if len(values) != len(header.keys):
            found = f"{len(values)} cells under {len(header.keys)} headings"
            self._rows.warn(line, f"row not read, because it is cut off or garbled ({found}): {excerpt(text.strip())}")
            return
        if header.prefixed_at is not None and (word := _LAST_WORD.fullmatch(values[header.prefixed_at])):
            values[header.prefixed_at] = word[2]
        cells = dict(zip(header.keys, values, strict=True))
        if not GEMM_FUNCTION.fullmatch(cells.get("function") or "gemm"):
            self._rows.warn(line, f"row not read, because {excerpt(cells['function'])} is not a GEMM")
            return
        stated = stated_by(process.command or self._processes[""].command, header.library, cells)
        if not GEMM_FUNCTION.fullmatch(stated.get("function", "gemm")):
            stated = {}
        arch = arch_in(cells.get("gcnarchname", "")) or self._devices.arch()
        index = cells.get("solutionindex") or stated.get("solutionindex")
        process.result = _Result(line, header, cells, stated, arch, self._revision, index)
        self.results.append(process.result)


def _cells(text: str, delimiter: str) -> list[str]:
    text = _CANDIDATE.sub("", text) if "]:" in text else text
    return delimited.without_blank_tail(next(csv.reader([text], delimiter=delimiter, skipinitialspace=True)))


@lru_cache(maxsize=1024)
def _keys(header: str, delimiter: str) -> tuple[tuple[str, ...], int | None]:
    cells, prefixed_at = _cells(header, delimiter), None
    for place, cell in enumerate(cells):
        if found := _PREFIXED.fullmatch(cell):
            cells[place], prefixed_at = found[2], place
            break
    return tuple(re.sub("^(rocblas|hipblaslt)", "", _column_key(cell)) for cell in cells), prefixed_at


_column_key = lru_cache(maxsize=1024)(delimited.column_key)


def _without_copies(results: list[_Result]) -> list[_Result]:
    """A `Winner:` block that repeats an earlier result is not a second run, but it may name that result's solution."""
    kept: list[_Result] = []
    earlier: dict[tuple[str | None, ...], _Result] = {}
    for result in results:
        run = (result.header.candidate, *map(result.cells.get, (*_GEMM, "batchcount", "atype", "gflops")))
        if not result.header.is_winner:
            earlier[run] = earlier[run[1:]] = result
        elif original := earlier.get(run) or earlier.get(run[1:]):
            original.index, original.name = original.index or result.index, original.name or result.name
            continue
        kept.append(result)
    return kept


def _add(source: Source, rows: Rows, results: list[_Result]) -> None:
    def figures() -> Iterator[Cell]:
        return ((each.line, key, each.cells.get(key, "")) for each in results for key in ("us", "gflops", "gb/s"))

    def real(result: _Result, key: str) -> float:
        number = numbers.real(key, result.cells[key])
        if number is None:
            raise source.error(result.line, f"{key} is {excerpt(result.cells[key])}; write a number, such as 22.4")
        return number

    numbers, measured, calls = Numbers(source, rows, results[0].header.delimiter, figures), BenchRows(rows), []
    for result in results:
        line, header, cells = result.line, result.header, result.stated | result.cells
        index = delimited.parse_whole(result.index or "")
        problem = bench_problem(source, line, cells, result.arch)
        solution = result.name or (result.index if index != 0 or "solutionindex" in result.cells else None)
        measured.add(
            *(line, problem, solution or header.candidate, real(result, "us"), real(result, "gflops")),
            validation="FAILED" if _failed(result.cells) else None,
            cu_count=cells.get("cus", "").lstrip("0") or None,
        )
        calls.append((line, header.library, result.revision, index, None if index is None else json.dumps(cells)))
    measured.finish()
    rows.add("raw_bench_calls", calls)


def _failed(cells: dict[str, str]) -> bool:
    errors = (parse_real(cell) or 0 for key, cell in cells.items() if "error" in key and _ERROR.fullmatch(key))
    return "failed" in map(str.lower, cells.values()) or any(not abs(error) <= MAX_ERROR for error in errors)
