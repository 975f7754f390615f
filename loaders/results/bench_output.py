"""What rocblas-bench and hipblaslt-bench print: a device banner, then a header and a line of values per result."""

import csv
import re
from dataclasses import dataclass

from warehouse.base.errors import excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.blas_calls import GEMM_FUNCTION
from warehouse.loaders.gemm.dtypes import input_dtype, logged_dtype, parse_dtype
from warehouse.loaders.gemm.size import LEADING_DIMENSIONS, transpose
from warehouse.loaders.results.bench_rows import BenchProblem, BenchRows, Devices, refuse_grouped_digits

_HEADER = re.compile(r"""[,;\t|]["' ]{0,9}(?:rocblas|hipblaslt)[-_ ]gflops["' ]{0,9}([,;\t|])""", re.IGNORECASE)
_CANDIDATE = re.compile(r"""\s*("?)(\[\d+\]):""")
_VALUES = re.compile(r"""(?:^|[,;\t|:])[ "]{0,9}[NTC][ "]{0,9}[,;\t|][ "]{0,9}[NTC][ "]{0,9}(?:[,;\t|]|$)""")
_SOLUTION = re.compile(r"""[\s"]*--Solution (?:index|name):\s*([^\s,;"]+)""")
_GEMM = ("transa", "transb", "m", "n", "k", "us")
# Columns that make another problem of the same sizes, unless they are off.
_SETTINGS = (
    "grouped_gemm",
    "activation_type",
    "scaleA",
    "scaleB",
    "scaleC",
    "scaleD",
    "amaxD",
    "swizzle_a",
    "swizzle_b",
)
_OFF = ("", "0", "none")


@dataclass
class _Header:
    line: int
    keys: list[str]
    delimiter: str
    candidate: str | None
    """How hipblaslt-bench numbers the solutions that it tries, such as `[3]`."""
    repeats_winner: bool
    answered: bool = False


@dataclass
class _Result:
    line: int
    problem: BenchProblem
    solution: str | None
    time_us: float
    gflops: float


def recognises(source: Source) -> bool:
    prose = source.suffix in (".md", ".rst", ".py", ".html", ".cpp", ".hpp", ".sh")
    return not prose and "gflops" in source.head.lower() and bool(_HEADER.search(source.head))


def load(source: Source, rows: Rows) -> None:
    results, devices = BenchRows(rows), Devices()
    header: _Header | None = None
    result: _Result | None = None  # Waits for the lines below it, which may name its solution.
    after_winner = False

    def settle() -> None:
        if result:
            results.add(result.line, result.problem, result.solution, result.time_us, result.gflops)
        if header and not header.answered:
            rows.warn(header.line, "no values below this header; the run may be cut off")

    lines = (text for block in source.console_blocks() for text in block.decode().removesuffix("\n").split("\n"))
    for line, whole in enumerate(lines, 1):
        text = whole.rstrip("\r").rpartition("\r")[2].replace("\0", "")
        if found := _HEADER.search(text):
            settle()
            result, header, after_winner = None, _header(line, text, found[1], after_winner), False
            if not set(_GEMM) <= set(header.keys):
                rows.warn(line, "result not read, because it is not a GEMM with transA, transB, M, N, K and us")
                header = None
        elif text.startswith(("Device ID", '"Device ID')):
            devices.note(text)
        elif text.startswith("Winner:"):
            after_winner = True
        elif named := _SOLUTION.match(text):
            if result:
                result.solution = named[1]
        elif _VALUES.search(text) or (header and not header.answered and text.count(header.delimiter) > len(_GEMM)):
            if header is None:
                rows.warn(line, "values not read, because no GEMM header is above them")
                continue
            header.answered = True
            settle()
            result = None if header.repeats_winner else _result(source, rows, line, text, header, devices.arch())
    settle()
    results.finish()
    delimited.warn_if_unended(source, rows)


def _cells(text: str, delimiter: str) -> list[str]:
    candidate = _CANDIDATE.match(text)
    text = candidate[1] + text[candidate.end() :] if candidate else text
    return delimited.without_blank_tail(next(csv.reader([text], delimiter=delimiter, skipinitialspace=True)))


def _header(line: int, text: str, delimiter: str, repeats_winner: bool) -> _Header:
    keys = [re.sub("^(rocblas|hipblaslt)", "", delimited.column_key(cell)) for cell in _cells(text, delimiter)]
    candidate = _CANDIDATE.match(text)
    return _Header(line, keys, delimiter, candidate[2] if candidate else None, repeats_winner)


def _result(source: Source, rows: Rows, line: int, text: str, header: _Header, arch: str | None) -> _Result | None:
    cells = _cells(text, header.delimiter)
    if len(cells) != len(header.keys):
        found = f"{len(cells)} cells under {len(header.keys)} headings"
        rows.warn(line, f"row not read, because it is cut off or garbled ({found}): {excerpt(text.strip())}")
        return None
    refuse_grouped_digits(source, line, cells, header.delimiter)
    named = {"batchcount": "1"} | dict(zip(header.keys, cells, strict=True))
    function = GEMM_FUNCTION.fullmatch(named.get("function") or "gemm")
    if function is None:
        rows.warn(line, f"row not read, because {excerpt(named['function'])} is not a GEMM")
        return None

    def whole(key: str) -> int:
        return delimited.whole_number(source, line, key, named[key])

    def real(key: str) -> float:
        number = delimited.parse_real(named.get(key, ""), header.delimiter)
        if number is None:
            raise source.error(line, f"{key} is {excerpt(named.get(key, ''))}; write a number, such as 22.4")
        return number

    def dtype(*keys: str) -> str | None:
        return logged_dtype(next(filter(None, map(named.get, keys)), function["letter"] or ""))

    problem = BenchProblem.gemm(
        *map(whole, ("m", "n", "batchcount", "k")),
        **{key: whole(key) for key in LEADING_DIMENSIONS if key in named},
        arch=arch,
        trans_a=transpose(source, line, "transA", named["transa"]),
        trans_b=transpose(source, line, "transB", named["transb"]),
        dtype=input_dtype(dtype("atype"), dtype("btype", "atype")),
        dest_dtype=dtype("dtype", "ctype"),
        compute_dtype=parse_dtype(named.get("computetype", "")),
        settings=_settings(named),
    )
    return _Result(line, problem, named.get("solutionindex") or header.candidate, real("us"), real("gflops"))


def _settings(named: dict[str, str]) -> str | None:
    values = {name: named.get(delimited.column_key(name), "") for name in _SETTINGS}
    if named.get("biasvector", "") not in _OFF:
        values["bias_type"] = logged_dtype(named.get("biastype", "")) or "unknown"
    if parse_dtype(compute := named.get("computetype", "")) is None:
        values["compute_type"] = compute  # A mixed mode such as f32_bf16_r names no one type.
    return " ".join(f"{name.replace('_', '-')}={value}" for name, value in values.items() if value not in _OFF) or None
