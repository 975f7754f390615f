"""A GEMM call of rocBLAS or hipBLASLt, from its named arguments. Command lines and profile logs both have those."""

import re
from collections.abc import Mapping

from warehouse.loaders.core.delimited import whole_number
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.dtypes import input_dtype, parse_dtype, read_dtype
from warehouse.loaders.gemm.features import FEATURE_ARGUMENTS, PLAIN, read_features
from warehouse.loaders.gemm.size import LEADING_DIMENSIONS, Size, transpose

GEMM_FUNCTION = re.compile(
    r"matmul|(?:rocblas_)?(?P<letter>[hsdcz])?gemm(?P<batched>(?:_strided)?_batched)?(?:_ex3?)?(?:_64)?"
)
CALL_ARGUMENTS = FEATURE_ARGUMENTS | {
    "function", "m", "n", "k", "batch_count", "transa", "transb", *LEADING_DIMENSIONS, "call_count", "precision",
    "a_type", "b_type", "d_type", "compute_type", "composite_compute_type", "compute_input_typea",
    "compute_input_typeb", "math_mode",
}  # fmt: skip
"""The arguments that `call_size` reads."""
_GENERAL_BATCH = PLAIN._replace(strided_batched=False)
_MIXED_COMPUTE = re.compile(r"(?:c_)?f32_(?:fast_)?(b?f16)_r")


def gemm_function(name: str) -> re.Match[str]:
    function = GEMM_FUNCTION.fullmatch(name)
    assert function
    return function


def call_size(source: Source, line: int, function: re.Match[str], arguments: Mapping[str, str]) -> Size:
    """`arguments` has lower-case keys, as a profile log names them."""

    def number(key: str, default: str = "") -> int:
        return whole_number(source, line, key, arguments.get(key, default))

    def operand(key: str) -> str | None:
        key = key if key in arguments else "precision"
        text = arguments.get(key, function["letter"])
        return None if text is None else read_dtype(source, line, key, text)

    ldd, ldc, lda, ldb = (number(key) if key in arguments else None for key in LEADING_DIMENSIONS)
    batch = number("batch_count", "1") if function["batched"] or function[0] == "matmul" else 1
    trans_a, trans_b = (
        transpose(source, line, key, arguments[key]) if key in arguments else None for key in ("transa", "transb")
    )
    features = read_features(source, line, arguments, _GENERAL_BATCH if function["batched"] == "_batched" else PLAIN)
    if function[0] != "matmul" and "_ex" not in function[0]:
        features = features._replace(c_equals_d=True)  # These functions have no D.
    compute = parse_dtype(arguments["compute_type"]) if "compute_type" in arguments else operand("compute_type")
    if mixed := _MIXED_COMPUTE.fullmatch(arguments.get("compute_type", "")):
        compute, features = "f32", features._replace(compute_input_dtype=parse_dtype(mixed[1]))
    dtype = input_dtype(operand("a_type"), operand("b_type"))
    converted = [arguments.get("compute_input_typea", ""), arguments.get("compute_input_typeb", "")]
    if composite := arguments.get("composite_compute_type"):  # Of gemm_ex3: f32, or such as f8_bf8_f32.
        compute, converted = "f32", [*composite.removeprefix("rocblas_compute_type_").split("_")[:-1], "", ""]
    if (inputs := input_dtype(parse_dtype(converted[0]), parse_dtype(converted[1]))) not in (None, dtype):
        features = features._replace(compute_input_dtype=inputs)
    if dtype == "f32" and arguments.get("math_mode") == "1":
        compute = "xf32"
    size = Size(
        *(line, number("m"), number("n"), batch, number("k"), ldd, ldc, lda, ldb, trans_a, trans_b),
        dtype=dtype,
        dest_dtype=operand("d_type"),
        compute_dtype=compute,
        calls=number("call_count", "1"),
        logged=True,
        features=features,
    )
    return size.with_valid_leading_dimensions()
