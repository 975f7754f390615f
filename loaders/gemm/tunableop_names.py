"""The GEMM that a row of PyTorch's TunableOp names by its first two cells, tuned or not."""

import re
from typing import NamedTuple

from warehouse.loaders.gemm.dtypes import DEFAULT_DEST, input_dtype, parse_dtype
from warehouse.loaders.gemm.size import Size

_TYPE = r"Float[468]_[a-z0-9]+(?:_x2)?|[^_]+"
_OPERATOR = re.compile(
    rf"(Gemm|GemmAndBias|GemmStridedBatched|ScaledGemm)TunableOp_({_TYPE})(?:_({_TYPE})_({_TYPE}))?_([NTC])([NTC])"
)
_PARAMETERS = re.compile(r"[ntc]{2}_#_#_#(?:_B_#)?(?:_ld_#_#_#)?(?:_([a-z]\w*))?".replace("#", "([0-9]{1,18})"))


class NamedGemm(NamedTuple):
    size: Size
    family: str
    """Such as GemmAndBias."""
    settings: str | None
    """What follows the sizes, such as `rw_0_bias_None`."""


def named_gemm(line: int, operator: str, parameters: str) -> NamedGemm | None:
    named, given = _OPERATOR.fullmatch(operator), _PARAMETERS.fullmatch(parameters)
    if not named or not given:
        return None
    family, a, b, dest, trans_a, trans_b = named.groups()
    dtype, dest = input_dtype(parse_dtype(a), parse_dtype(b or a)), parse_dtype(dest or a)
    if dtype is None or dest is None:
        return None
    m, n, k, batch = (int(number) for number in given.groups("1")[:4])
    lda, ldb, ldc = (int(number) if number else None for number in given.groups()[4:7])
    dest = dest if named[4] else DEFAULT_DEST.get(dest, dest)
    return NamedGemm(Size(line, m, n, batch, k, None, ldc, lda, ldb, trans_a, trans_b, dtype, dest), family, given[8])
