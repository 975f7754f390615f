"""A GEMM size as a line of each format, and what each format can hold."""

from collections.abc import Callable
from typing import NamedTuple

from warehouse.exporters.bench_commands import hipblaslt_bench, rocblas_bench
from warehouse.exporters.size_formats import SizeFormat
from warehouse.loaders.gemm.features import Features
from warehouse.loaders.gemm.size import Size
from warehouse.loaders.sizes.deepbench_gemm import HEADER as DEEPBENCH_HEADER

COLUMNS = Size._fields[: Size._fields.index("calls") + 1]

_PLAIN_CALL = frozenset({"batch", "transposes", "conjugates", "types", "leading dimensions", "call counts"})
_COMMAND = _PLAIN_CALL | {"alpha and beta", "in-place result"}
_ROCBLAS = _COMMAND | {"general batching", "rocBLAS flags"}
_HIPBLASLT = _COMMAND | {
    "bias",
    "activation",
    "scales",
    "amax",
    "grouping",
    "gradient",
    "matrix E",
    "swizzling",
    "mixed compute type",
}


class SizeWriter(NamedTuple):
    header: str | None
    line: Callable[[Size], str]
    holds: frozenset[str]
    needs: frozenset[str] = frozenset()
    """The fields that this format needs."""

    @property
    def has_features(self) -> bool:
        return not self.holds <= _PLAIN_CALL


def _csv(size: Size) -> str:
    return f"{size.trans_a or 'N'}, {size.trans_b or 'N'}, {size.m}, {size.n}, {size.k}, {size.batch}"


def _tensile_exact(size: Size) -> str:
    return f"          - Exact: [ {size.m} , {size.n} , {size.batch}, {size.k} ]"


def _deepbench_gemm(size: Size) -> str:
    a, b = ("true" if letter in ("T", "C") else "false" for letter in (size.trans_a, size.trans_b))
    return f"std::make_tuple({size.m}, {size.n}, {size.k}, {a}, {b})"


def _size_list(size: Size) -> str:
    return f"{size.m},{size.n},{size.batch},{size.k}"


def _full_csv(size: Size) -> str:
    return ",".join("" if value is None else str(value) for value in size[1 : len(COLUMNS)])


def _calls_csv(size: Size) -> str:
    cells = ("" if value is None else str(value).lower() for value in size.features)
    return ",".join([_full_csv(size), *cells])


_TRANSPOSES = frozenset({"transposes"})
LAYOUTS = {
    SizeFormat.CSV: SizeWriter("tA, tB, m, n, k, batchCnt", _csv, _TRANSPOSES | {"batch", "conjugates"}, _TRANSPOSES),
    SizeFormat.TENSILE_EXACT: SizeWriter(None, _tensile_exact, frozenset({"batch"})),
    SizeFormat.DEEPBENCH_GEMM: SizeWriter(DEEPBENCH_HEADER, _deepbench_gemm, _TRANSPOSES, _TRANSPOSES),
    SizeFormat.SIZE_LIST: SizeWriter(None, _size_list, frozenset({"batch"})),
    SizeFormat.ROCBLAS_BENCH: SizeWriter(None, rocblas_bench, _ROCBLAS, _TRANSPOSES | {"types"}),
    SizeFormat.HIPBLASLT_BENCH: SizeWriter(None, hipblaslt_bench, _HIPBLASLT, _TRANSPOSES | {"types"}),
    SizeFormat.FULL_CSV: SizeWriter(",".join(COLUMNS[1:]), _full_csv, _PLAIN_CALL),
    SizeFormat.CALLS_CSV: SizeWriter(
        ",".join(COLUMNS[1:] + Features._fields), _calls_csv, _ROCBLAS | _HIPBLASLT | {"sparsity"}
    ),
}
