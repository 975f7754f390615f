"""What a GEMM call asks for besides its size and types, from the named arguments of a command, a log or a table."""

import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from warehouse.base.errors import excerpt
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.dtypes import logged_dtype


class Features(NamedTuple):
    """The last columns of `raw_gemm_sizes`; `gemm_sizes` describes them. None is what the file does not state."""

    bias: bool | None = None
    bias_dtype: str | None = None
    activation: str | None = None
    scale_a: str | None = None
    scale_b: str | None = None
    scale_c: bool | None = None
    scale_d: bool | None = None
    alpha_vector: bool | None = None
    amax: bool | None = None
    sparse: int | None = None
    grouped: bool | None = None
    strided_batched: bool | None = None
    gradient: bool | None = None
    aux: bool | None = None
    alpha: float | None = None
    beta: float | None = None
    c_equals_d: bool | None = None
    fp16_alt_impl: bool | None = None
    fp16_alt_impl_round: bool | None = None
    cu_efficiency: bool | None = None
    stochastic_rounding: bool | None = None
    compute_input_dtype: str | None = None
    bias_source: str | None = None
    swizzle_a: bool | None = None
    swizzle_b: bool | None = None


UNSTATED = Features()
PLAIN = Features(
    bias=False, activation="none", scale_a="none", scale_b="none", scale_c=False, scale_d=False, alpha_vector=False,
    amax=False, sparse=0, grouped=False, strided_batched=True, gradient=False, aux=False, fp16_alt_impl=False,
    fp16_alt_impl_round=False, cu_efficiency=False, stochastic_rounding=False, swizzle_a=False, swizzle_b=False,
)  # fmt: skip
"""A call that asks for nothing."""

ROCBLAS_FLAGS = {"cu_efficiency": 2, "fp16_alt_impl": 4, "fp16_alt_impl_round": 16, "stochastic_rounding": 32}
SCALE_CODES = {"none": "0", "scalar": "1", "vector": "2", "block": "3"}

_YES_OR_NO = dict.fromkeys(("true", "1", "yes"), True) | dict.fromkeys(("false", "0", "no"), False)
_ZERO_DECIMALS = re.compile(r"(?<=[0-9])[.,]0+$")  # As a spreadsheet writes a whole number.
_NOT_SET = ("default", "invalid", "non-supported type", "non-supported", "none", "nan", "inf")
_SCALES = {code: name for name, code in SCALE_CODES.items()} | {name: name for name in SCALE_CODES}
_SCALES |= {"s": "scalar", "v": "vector", "b": "block", "true": "scalar", "false": "none"}


def _scale(text: str) -> str | None:
    """Later releases number more kinds of block scale from 4 up."""
    code = text.removeprefix("block_")
    return _SCALES.get(text) or (f"block_{code}" if code.isdecimal() else None)


def _activation(text: str) -> str | None:
    return "none" if text in ("0", "false") else text if text.isidentifier() else None


def _grouped(text: str) -> bool | None:
    return int(text) > 0 if text.isdecimal() else _YES_OR_NO.get(text)


def _number(text: str) -> float | None:
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _flags(text: str) -> int | None:
    """rocBLAS logs a number, or in later releases the names of the flags."""
    if text.isdecimal():
        return int(text)
    bits = {"none": 0, "pack_int8x4": 1, "check_solution_index": 8, "use_cu_efficiency": 2, "fp16_alt_impl_rnz": 16}
    named = [(bits | ROCBLAS_FLAGS).get(name.strip().removeprefix("rocblas_gemm_flags_")) for name in text.split("|")]
    return None if None in named else sum(filter(None, named))


_Reader = tuple[Callable[[str], Any], str]
_SWITCH: _Reader = (_YES_OR_NO.get, "true or false")
_OPPOSITE: _Reader = ({text: not value for text, value in _YES_OR_NO.items()}.get, "true or false")
_TYPE: _Reader = (logged_dtype, "a type such as f32, f16 or bf16")
_READERS: dict[str, _Reader] = {
    **dict.fromkeys(Features._fields, _SWITCH),
    **dict.fromkeys(("bias_dtype", "compute_input_dtype"), _TYPE),
    **dict.fromkeys(("scale_a", "scale_b"), (_scale, "none, scalar, vector or block")),
    **dict.fromkeys(("alpha", "beta"), (_number, "a number")),
    "activation": (_activation, "a name such as none, relu or gelu"),
    "bias_source": ({name: name for name in "abd"}.get, "a, b or d"),
    "sparse": ({"0": 0, "1": 1, "2": 2, "false": 0, "true": 1}.get, "0, 1 or 2"),
    "flags": (_flags, "a whole number"),
}
_TOOL_NAMES = {
    "bias_vector": "bias", "bias_type": "bias_dtype", "activation_type": "activation", "scalea": "scale_a",
    "scaleb": "scale_b", "scalec": "scale_c", "scaled": "scale_d", "scalealpha_vector": "alpha_vector", "amaxd": "amax",
    "grouped_gemm": "grouped", "use_e": "aux", "c_equal_d": "c_equals_d", "swizzlea": "swizzle_a",
    "swizzleb": "swizzle_b",
}  # fmt: skip
_OPPOSITE_NAMES = {"outofplace": "c_equals_d", "c_noalias_d": "c_equals_d", "batch_mode": "strided_batched"}
_ARGUMENTS = {
    **{name: (name, reader) for name, reader in _READERS.items()},
    **{name: (field, _READERS[field]) for name, field in _TOOL_NAMES.items()},
    **{name: (field, _OPPOSITE) for name, field in _OPPOSITE_NAMES.items()},
    "grouped_gemm": ("grouped", (_grouped, "true, false or a count")),
}

FEATURE_ARGUMENTS = frozenset(_ARGUMENTS)
"""The lower-case names that state a feature: ours, and those of the bench tools."""
SWITCHES = frozenset(
    {name for name, (_, reader) in _ARGUMENTS.items() if reader in (_SWITCH, _OPPOSITE)}
    | {"scalea", "scaleb", "grouped_gemm"}
)
"""The arguments that a command may give without a value."""


def read_features(source: Source, line: int, arguments: Mapping[str, str], defaults: Features = UNSTATED) -> Features:
    stated = tuple(item for item in arguments.items() if item[0] in _ARGUMENTS and item[1])
    try:
        return _features(stated, defaults)
    except ValueError as error:
        raise source.error(line, str(error)) from None


@lru_cache(maxsize=1024)
def _features(stated: tuple[tuple[str, str], ...], defaults: Features) -> Features:
    values: dict[str, Any] = {}
    for name, text in stated:
        field, (read, expected) = _ARGUMENTS[name]
        values[field] = read(_ZERO_DECIMALS.sub("", text.strip(" \t\"'").lower()))
        # The tools log a placeholder for a type that is not set, and NaN for a scalar that stays on the device.
        if values[field] is None and text.lower().strip("-.") not in _NOT_SET:
            raise ValueError(f"{name} is {excerpt(text)}; write {expected}")
    if (flags := values.pop("flags", None)) is not None:
        values |= {field: bool(flags & bit) for field, bit in ROCBLAS_FLAGS.items()}
    features = defaults._replace(**values)
    if False in (features.bias, features.gradient):  # Only a gradient sums a matrix into its bias.
        features = features._replace(bias_source=None)
    elif defaults.gradient is not None:  # In a format that states its features, the tools' default holds.
        features = features._replace(bias_source=features.bias_source or "d")
    return features._replace(bias_dtype=None) if features.bias is False else features
