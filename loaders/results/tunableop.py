"""PyTorch TunableOp results: `Validator` lines, then `operator,parameters,solution,milliseconds`."""

import re

from warehouse.base.errors import excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.numbers import Numbers
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.tunableop_names import named_gemm
from warehouse.loaders.results.bench_rows import BenchProblem, BenchRows, Devices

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
    gemm = named_gemm(0, operator, parameters)
    if gemm is None:
        return None
    size = gemm.size
    return BenchProblem.gemm(
        size.m, size.n, size.batch, size.k, arch=arch, lda=size.lda, ldb=size.ldb, ldc=size.ldc,
        trans_a=size.trans_a, trans_b=size.trans_b, dtype=size.dtype, dest_dtype=size.dest_dtype,
        type_features=_FEATURES.get(gemm.family), settings=gemm.settings,
    )  # fmt: skip
