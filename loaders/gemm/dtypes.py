"""The names that size lists and benchmark results give to data types, in the shared vocabulary."""

import re
from functools import lru_cache

from warehouse.base.errors import excerpt
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.sql_constants import constant_rows

# Tensile's letters, in configs and in the names of solutions.
LETTERS = {
    "S": "f32", "D": "f64", "C": "f32c", "Z": "f64c", "H": "f16", "B": "bf16", "I": "i32", "I8": "i8", "4xi8": "i8x4",
    "X": "xf32", "F8": "fp8", "B8": "bf8", "F8N": "fp8_fnuz", "B8N": "bf8_fnuz", "F6": "fp6", "B6": "bf6", "F4": "fp4",
}  # fmt: skip
# The first is how rocblas-bench and hipblaslt-bench write it. The others are Tensile's and PyTorch's.
_OTHER_NAMES = {
    "f32": ("f32_r", "single", "float", "fp32", "float32"),
    "f64": ("f64_r", "double", "fp64", "float64"),
    "f32c": ("f32_c", "complexsingle", "complex64", "c10::complex<float>"),
    "f64c": ("f64_c", "complexdouble", "complex128", "c10::complex<double>"),
    "f16": ("f16_r", "half", "fp16", "float16"),
    "bf16": ("bf16_r", "bfloat16"),
    "i8": ("i8_r", "int8"),
    "i8x4": ("i8x4_r", "int8x4"),
    "i32": ("i32_r", "int32"),
    "i64": ("i64_r", "int64"),
    "xf32": ("xf32_r", "xfloat32", "tf32"),
    "fp8": ("f8_r", "float8", "float8_e4m3fn", "fp8_e4m3", "fp8_e4m3fn", "e4m3"),
    "bf8": ("bf8_r", "bfloat8", "float8_e5m2", "fp8_e5m2", "e5m2"),
    "fp8_fnuz": ("f8_fnuz_r", "float8_fnuz", "float8_e4m3fnuz"),
    "bf8_fnuz": ("bf8_fnuz_r", "bfloat8_fnuz", "float8_e5m2fnuz"),
    "fp6": ("f6_r", "float6"),
    "bf6": ("bf6_r", "bfloat6"),
    "fp4": ("f4_r", "float4", "float4_e2m1fn_x2", "float4_e2m1fn", "fp4x2", "mxfp4"),
}
_PAIRS = {"f8b8": "fp8/bf8", "b8f8": "bf8/fp8", "f8b8n": "fp8_fnuz/bf8_fnuz", "b8f8n": "bf8_fnuz/fp8_fnuz"}
_NAMES = {name: dtype for dtype, names in _OTHER_NAMES.items() for name in (dtype, *names)} | _PAIRS
_NAMES |= {letter.lower(): dtype for letter, dtype in LETTERS.items()}
_HIP_NAMES = {
    "32f": "f32", "64f": "f64", "16f": "f16", "16bf": "bf16", "8i": "i8", "32i": "i32", "8f_e4m3": "fp8",
    "8f_e5m2": "bf8", "8f_e4m3_fnuz": "fp8_fnuz", "8f_e5m2_fnuz": "bf8_fnuz", "6f_e2m3": "fp6", "6f_e3m2": "bf6",
    "4f_e2m1": "fp4",
}  # fmt: skip
_NAMES |= {f"r_{name}": dtype for name, dtype in _HIP_NAMES.items()}
# What a framework or a library puts before the name of a type, as in torch.bfloat16 or HIP_R_16BF.
_PREFIX = re.compile(r"^(?:(?:[a-z_]+\.)+|(?:at|c10|torch)::k?(?!complex<)|hip_|rocblas_datatype_|c_)")
_NEWER_TYPE = re.compile(r"([a-z][a-z0-9_]*)_r")

DTYPES = tuple(_OTHER_NAMES)
DEFAULT_DEST = {dtype: dest for dtype, dest, _ in constant_rows("logic/_default_dtypes")}
WIDE_DTYPE = {dtype: wide for dtype, _, wide in constant_rows("logic/_default_dtypes")}


@lru_cache(maxsize=256)
def parse_dtype(text: str) -> str | None:
    """A type, or two as `a/b`. None if it is not a known one."""
    halves = [_NAMES.get(_PREFIX.sub("", half.strip(" \t\"'"))) for half in text.lower().split("/")]
    return input_dtype(halves[0], halves[-1]) if len(halves) <= 2 else None


def logged_dtype(text: str) -> str | None:
    """A type that a later release has added keeps its own name, so that it matches no other."""
    newer = _NEWER_TYPE.fullmatch(text.removeprefix("c_"))
    return parse_dtype(text) or (newer[1] if newer else None)


def read_dtype(source: Source, line: int, column: str, text: str) -> str:
    if dtype := logged_dtype(text):
        return dtype
    raise source.error(line, f"{column} is {excerpt(text)}; write a type such as f32, f16 or bf16")


def input_dtype(a: str | None, b: str | None) -> str | None:
    if a is None or b is None:
        return None
    a, b = a.split("/")[0], b.split("/")[-1]
    return a if a == b else f"{a}/{b}"


def bench_name(dtype: str) -> str:
    return _OTHER_NAMES[dtype][0] if dtype in _OTHER_NAMES else f"{dtype}_r"
