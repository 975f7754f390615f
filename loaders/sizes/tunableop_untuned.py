"""The GEMMs that PyTorch's TunableOp records for tuning later: `operator,parameters`, with no result."""

import re
from collections.abc import Iterator

from warehouse.loaders.core import delimited
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.dtypes import parse_dtype
from warehouse.loaders.gemm.features import PLAIN, Features
from warehouse.loaders.gemm.log_lines import OtherLines
from warehouse.loaders.gemm.size import Size, add_sizes
from warehouse.loaders.gemm.tunableop_names import NamedGemm, named_gemm

_OPERATOR = re.compile(r"\s*\w+TunableOp_[^\s,;|]+\s*")


def recognises(source: Source) -> bool:
    if "TunableOp_" not in source.head or "PT_VERSION" in source.head or source.suffix in (".md", ".rst", ".py"):
        return False
    start = delimited.find_start(source, _is_row)
    return start is not None and _is_untuned(delimited.without_blank_tail(start.cells))


def load(source: Source, rows: Rows) -> None:
    start = delimited.require_start(source, _is_row, "TunableOp rows")
    delimited.warn_of_titles(source, start, rows)
    add_sizes(source, rows, _sizes(source, start, rows))
    delimited.warn_if_unended(source, rows)


def _is_row(cells: list[str]) -> bool:
    return len(cells) > 1 and _OPERATOR.fullmatch(cells[0]) is not None


def _is_untuned(cells: list[str]) -> bool:
    """Later releases can add the BLAS parameters, in braces."""
    return len(cells) == 2 or (len(cells) > 2 and cells[2].startswith("{"))


def _sizes(source: Source, start: delimited.Start, rows: Rows) -> Iterator[Size]:
    others = OtherLines(r"TunableOp_|\d_\d+_\d")
    for line, raw in delimited.records(source, start):
        cells = delimited.without_blank_tail(raw)
        if gemm := named_gemm(line, cells[0], "".join(cells[1:2])):
            yield gemm.size._replace(logged=True, features=_features(gemm))
        elif not cells[0].startswith("#"):
            others.add(line, start.delimiter.join(cells))
    others.report(rows, "a known GEMM")


def _features(gemm: NamedGemm) -> Features:
    """`gemm_file_sizes` reads the same from tuned rows. A row does not say which activation follows a bias."""
    if gemm.family == "GemmAndBias":
        return PLAIN._replace(bias=True, activation=None)
    if gemm.family != "ScaledGemm":
        return PLAIN
    settings = gemm.settings or ""
    bias = settings.partition("bias_")[2]
    scale = "vector" if "rw_1" in settings else "block" if "fp4" in (gemm.size.dtype or "") else "scalar"
    return PLAIN._replace(
        scale_a=scale, scale_b=scale, bias=bias != "None" if bias else None, bias_dtype=parse_dtype(bias)
    )
