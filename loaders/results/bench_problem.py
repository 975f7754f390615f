"""The GEMM that a result of rocblas-bench or hipblaslt-bench describes."""

from warehouse.loaders.core import delimited
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.blas_calls import GEMM_FUNCTION
from warehouse.loaders.gemm.dtypes import input_dtype, logged_dtype, parse_dtype
from warehouse.loaders.gemm.size import LEADING_DIMENSIONS, transpose
from warehouse.loaders.results.bench_rows import BenchProblem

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
_SETTING_KEYS = {name: name.replace("_", "").lower() for name in _SETTINGS}


def bench_problem(source: Source, line: int, cells: dict[str, str], arch: str | None) -> BenchProblem:
    """`cells` is by the keys of the headings."""
    named = {"batchcount": "1"} | cells
    function = GEMM_FUNCTION.fullmatch(named.get("function", ""))
    letter = function["letter"] if function else None

    def whole(key: str) -> int:
        return delimited.whole_number(source, line, key, named[key])

    def dtype(*keys: str) -> str | None:
        return logged_dtype(next(filter(None, map(named.get, keys)), letter or ""))

    return BenchProblem.gemm(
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


def _settings(named: dict[str, str]) -> str | None:
    values = {name: named.get(key, "") for name, key in _SETTING_KEYS.items()}
    if named.get("biasvector", "") not in _OFF:
        values["bias_type"] = logged_dtype(named.get("biastype", "")) or "unknown"
    if parse_dtype(compute := named.get("computetype", "")) is None:
        values["compute_type"] = compute  # A mixed mode such as f32_bf16_r names no one type.
    return " ".join(f"{name.replace('_', '-')}={value}" for name, value in values.items() if value not in _OFF) or None
