"""PyTorch TunableOp results: `Validator` lines, then `operator,parameters,solution,milliseconds`."""

import re

from warehouse.base.errors import excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.numbers import Numbers
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.dtypes import DEFAULT_DEST, input_dtype, parse_dtype
from warehouse.loaders.results.bench_rows import BenchProblem, BenchRows, Devices

_TYPE = r"Float8_[a-z0-9]+|[^_]+"
_OPERATOR = re.compile(
    rf"(Gemm|GemmAndBias|GemmStridedBatched|ScaledGemm)TunableOp_({_TYPE})(?:_({_TYPE})_({_TYPE}))?_([NTC])([NTC])"
)
_PARAMETERS = re.compile(r"[ntc]{2}_#_#_#(?:_B_#)?(?:_ld_#_#_#)?(?:_([a-z]\w*))?".replace("#", "([0-9]{1,18})"))
_FEATURES = {"GemmAndBias": "Bias", "ScaledGemm": "Scaled"}


def recognises(source: Source) -> bool:
    marked = "TunableOp_" in source.head or "PT_VERSION" in source.head
    return marked and source.suffix not in (".md", ".rst", ".py") and delimited.find_start(source, _is_row) is not None


def load(source: Source, rows: Rows) -> None:
    start = delimited.require_start(source, _is_row, "TunableOp rows")
    delimited.warn_of_titles(source, start, rows)
    results, devices = BenchRows(rows), Devices()
    times = ((line, "time", cell) for line, cells in delimited.records(source, start) for cell in cells[3:4])
    numbers = Numbers(source, rows, start.delimiter, lambda: times)
    for line, raw in delimited.records(source, start):
        cells = delimited.without_blank_tail(raw)
        if cells[0].lower() == "validator":
            devices.note(" ".join(cells))
        elif len(cells) < 4:
            rows.warn(
                line, f"row not read, because it is cut off ({len(cells)} cells of 4): {excerpt(','.join(cells))}"
            )
        elif (problem := _problem(cells[0], cells[1], devices.arch())) is None:
            rows.warn(line, f"row not read, because it is not a known GEMM: {excerpt(','.join(cells[:2]), 100)}")
        else:
            # Later releases can add the BLAS parameters as a fifth cell, in braces.
            extra = len(cells) > 4 and not cells[4].startswith("{")
            milliseconds = None if extra else numbers.real("time", cells[3])
            if milliseconds is None:
                found = excerpt(start.delimiter.join(cells[3:]))
                raise source.error(line, f"the time is {found}; write milliseconds, such as 0.125")
            time_us = float(f"{milliseconds * 1000:.15g}")
            results.add(line, problem, cells[2], time_us, None)
    results.finish()
    rows.run("bench_speeds")
    delimited.warn_if_unended(source, rows)


def _is_row(cells: list[str]) -> bool:
    first = cells[0].strip()
    return len(cells) > 2 and (first.lower() == "validator" or bool(re.fullmatch(r"\w+TunableOp_\S+", first)))


def _problem(operator: str, parameters: str, arch: str | None) -> BenchProblem | None:
    named, given = _OPERATOR.fullmatch(operator), _PARAMETERS.fullmatch(parameters)
    if not named or not given:
        return None
    family, a, b, dest, trans_a, trans_b = named.groups()
    dtype, dest = input_dtype(parse_dtype(a), parse_dtype(b or a)), parse_dtype(dest or a)
    if dtype is None or dest is None:
        return None
    m, n, k, batch = (int(number) for number in given.groups("1")[:4])
    lda, ldb, ldc = (int(number) if number else None for number in given.groups()[4:7])
    return BenchProblem.gemm(
        m, n, batch, k, arch=arch, lda=lda, ldb=ldb, ldc=ldc, trans_a=trans_a, trans_b=trans_b,
        dtype=dtype, dest_dtype=dest if named[4] else DEFAULT_DEST.get(dest, dest),
        type_features=_FEATURES.get(family), settings=given[8],
    )  # fmt: skip
