"""What AITER's tuned and untuned tables share: their headings, families and cells."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from warehouse.base.errors import excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.headings import distinct, named
from warehouse.loaders.core.numbers import Numbers
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import MAX_TEXT_BYTES, Source
from warehouse.loaders.core.sql_constants import constant_rows
from warehouse.loaders.gemm.dtypes import input_dtype, parse_dtype
from warehouse.loaders.gemm.size import Size

KEYS = {family: key.split() for family, key, *_ in constant_rows("aiter/_aiter_families")}
KEY_COLUMNS = {name for key in KEYS.values() for name in key}
DEVICE = ("gfx", "cu_num")
RESULTS = ("libtype", "kernelId", "solidx", "splitK", "block_m", "ksplit", "kernelName", "kernelName1", "kernelName2")
REALS = ("us", "us1", "us2", "tflops", "bw", "errRatio", "err1", "err2")
SHAPES = ({"M", "N", "K"}, {"token", "model_dim", "inter_dim"}, {"H", "Hg", "V"})

MODEL_FOLDER = "model_configs"
MAX_LINES = 1_000_000

_WORD_FLAGS = ("bias", "scaleAB", "bpreshuffle", "is_varlen", "use_h0", "store_fs", "snapshot_bf16", "state_bf16")
_FLAGS = dict.fromkeys(_WORD_FLAGS, ("False", "True")) | dict.fromkeys(("use_g1u1", "doweight_stage1"), ("0", "1"))
_TRUTH = {"true": 1, "1": 1, "1.0": 1, "wahr": 1, "false": 0, "0": 0, "0.0": 0, "falsch": 0}
_TYPES = ("dtype", "outdtype", "q_dtype_a", "q_dtype_w")
_TORCH_TYPES = {row[0]: row[1] for row in constant_rows("aiter/_aiter_torch_types")}
_ENUMS = {"act_type": "ActivationType", "q_type": "QuantType"}
_WHOLES = {*KEY_COLUMNS, "cu_num"} - {*_FLAGS, *_TYPES, "act_type", "q_type", "gate_mode"}
_COUNTS = ("kernelId", "solidx", "splitK", "block_m", "ksplit")
_FOREIGN_DIGIT = re.compile(r"[^\D0-9]")
_WORDS = {"gfx": r"gfx[0-9a-f]+", "act_type": r"[\w.]+", "q_type": r"[\w.]+"} | dict.fromkeys(_TYPES, r"[\w.]+")


class Row(NamedTuple):
    line: int
    cells: list[str]
    cell_count: int


@cache
def _headings() -> dict[str, str]:
    return {delimited.column_key(name): name for name in (*KEY_COLUMNS, *DEVICE, *RESULTS, *REALS, "_tag", "family")}


def headings_of(cells: Iterable[str]) -> list[str]:
    return [_headings().get(delimited.column_key(cell), cell) for cell in delimited.without_blank_tail(list(cells))]


def has_shape(headings: Iterable[str]) -> bool:
    return any(map(set(headings).issuperset, SHAPES))


def file_name(source: Source) -> str:
    return PurePosixPath(source.name).name


def named_family(name: str) -> str | None:
    """The known family in the name of a tuned or untuned file."""
    return next((family for family in KEYS if family in name.replace("untuned", "tuned")), None)


def family_files(folder: Path, family: str) -> set[Path]:
    """The files that AITER reads as one. `_aiter_tables` decides the same for the files that are loaded."""
    models = (file for file in folder.glob(f"{MODEL_FOLDER}/*{family}*.csv") if "untuned" not in file.name)
    return {file for file in (folder / f"{family}.csv", *models) if file.is_file()}


def fitting_family(headings: list[str]) -> str | None:
    """The known family whose key fits a header best. Several families can have one key."""
    fitting = [family for family, key in KEYS.items() if has_shape(set(key) & set(headings))]
    return min(fitting, key=lambda family: len(set(KEYS[family]) ^ (KEY_COLUMNS & set(headings))), default=None)


@lru_cache(maxsize=65536)
def key_cell(heading: str, cell: str) -> str:
    """A cell as AITER writes it. Raises `ValueError` with the message if it cannot be one."""
    cell = cell.strip()
    if not cell:
        return cell
    if "\0" in cell or "\x1b" in cell:
        raise ValueError(f"{heading} is {excerpt(cell)}; remove the control character")
    if heading in _WHOLES or heading in _COUNTS:
        if (number := delimited.parse_whole(cell)) is not None:
            return str(number)
        if heading in _WHOLES or not re.fullmatch(r"-[0-9]+(\.0*)?|nan|None", cell):
            raise ValueError(f"{heading} is {excerpt(cell)}; write a whole number in digits, such as 1024")
    if heading in _FLAGS:
        if cell.lower() not in _TRUTH:
            raise ValueError(f"{heading} is {excerpt(cell)}; write {' or '.join(_FLAGS[heading])}")
        return _FLAGS[heading][_TRUTH[cell.lower()]]
    if heading in _WORDS and not re.fullmatch(_WORDS[heading], cell, re.ASCII):
        raise ValueError(f"{heading} is {excerpt(cell)}; write it as AITER does, such as gfx950 or torch.bfloat16")
    return cell


def call_cell(heading: str, cell: str) -> str:
    """A call may have `bf16` for `torch.bfloat16`, and `Silu` for `ActivationType.Silu`. Raises `ValueError`."""
    if heading in _ENUMS and "." not in cell:
        return f"{_ENUMS[heading]}.{cell}"
    if heading not in _TYPES or cell.startswith("torch."):
        return cell
    if name := _TORCH_TYPES.get(parse_dtype(cell) or ""):
        return name
    raise ValueError(f"{heading} is {excerpt(cell)}; write {', '.join(_TORCH_TYPES)}, or a name such as torch.int4")


def _require_within_limits(source: Source) -> None:
    lines = 0
    for data in source.unzipped(MAX_TEXT_BYTES):
        lines += data.count(b"\n") or data.count(b"\r")
        if lines > MAX_LINES:
            raise source.error(None, f"longer than the limit of {MAX_LINES:,} lines for an AITER table; split the file")


def read_sheet(source: Source, start: Start, rows: Rows) -> tuple[list[str], Iterator[Row]]:
    """The headings, and the rows with one cell for each."""
    _require_within_limits(source)
    delimited.warn_of_titles(source, start, rows)
    given = headings_of(start.cells)
    if repeated := next((name for name in given if name and given.count(name) > 1), None):
        raise source.error(start.line, f"two columns are named {excerpt(repeated)}; remove one")
    headings = distinct(named(given))
    reals = [(at, name) for at, name in enumerate(headings) if name in REALS]
    others = [(at, name) for at, name in enumerate(headings) if name not in REALS]

    def records() -> Iterator[delimited.Record]:
        return (record for record in delimited.records(source, start) if record.line > start.line)

    def real_cells() -> Iterator[tuple[int, str, str]]:
        return (
            (line, name, cells[at].strip(" %")) for line, cells in records() for at, name in reals if at < len(cells)
        )

    numbers = Numbers(source, rows, start.delimiter, real_cells)

    def real(line: int, name: str, cell: str) -> str:
        digits = cell.removesuffix("%").strip()
        is_plain = digits.replace(".", "", 1).isdecimal() and digits[-4:-3] != "." and " " not in cell
        if not digits or (is_plain and cell.isascii() and (cell == digits or name.startswith("err"))):
            return cell
        if _FOREIGN_DIGIT.search(cell) or numbers.real(name, digits) is None or ("%" in cell and "err" not in name):
            rows.warn(line, f"{name} is {excerpt(cell)}, which is not a number")
            return cell
        return numbers.with_point(name, digits) + "%" * cell.endswith("%")

    def checked() -> Iterator[Row]:
        for line, cells in records():
            if "".join(cells[len(headings) :]).strip():
                raise source.error(line, f"{len(cells)} cells under {len(headings)} headings; correct the row")
            count = min(len(cells), len(headings))
            if headings[count:] not in ([], ["_tag"]):
                rows.warn(line, f"{count} cells under {len(headings)} headings; the last cells count as empty")
            cells = cells[:count] + [""] * (len(headings) - count)
            try:
                for at, name in others:
                    cells[at] = key_cell(name, cells[at])
            except ValueError as error:
                is_header = has_shape(headings_of(cells))
                raise source.error(line, "a second header; remove it" if is_header else str(error)) from error
            for at, name in reals:
                cells[at] = real(line, name, cells[at].strip())
            yield Row(line, cells, count)

    return headings, checked()


def types_of(cells: Mapping[str, str]) -> tuple[str | None, str | None]:
    """The input and output types, as far as the cells state them."""
    weights = cells.get("q_dtype_w") or cells.get("dtype", "")
    output = cells.get("dtype" if "token" in cells else "outdtype", "")
    return input_dtype(_dtype(weights), _dtype(cells.get("q_dtype_a") or weights)), _dtype(output)


def _dtype(cell: str) -> str | None:
    return "i4" if cell == "torch.int4" else parse_dtype(cell)


def gemm_sizes(calls: Iterable[tuple[int, Mapping[str, str]]]) -> Iterator[Size]:
    """The GEMMs in Tensile's convention. AITER's matrices are row-major, so its M and N change places."""
    for line, cells in calls:
        sizes = [cells.get("N", ""), cells.get("M", ""), cells.get("B") or "1", cells.get("K", "")]
        if all(map(str.isdecimal, sizes)):
            m, n, batch, k = map(int, sizes)
            dtype, dest = types_of(cells)
            yield Size(line, m, n, batch, k, trans_a="T", trans_b="N", dtype=dtype, dest_dtype=dest)
