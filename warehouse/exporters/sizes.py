"""A GEMM size as a line of each format, and what each format can hold."""

from collections.abc import Callable
from typing import NamedTuple

from warehouse.exporters.size_formats import SizeFormat
from warehouse.loaders.gemm.dtypes import DEFAULT_DEST, WIDE_DTYPE, bench_name
from warehouse.loaders.gemm.size import Size
from warehouse.loaders.sizes.deepbench_gemm import HEADER as DEEPBENCH_HEADER

COLUMNS = Size._fields[: Size._fields.index("calls") + 1]

_EVERYTHING = frozenset({"batch", "transposes", "conjugates", "types", "leading dimensions", "call counts"})


class SizeWriter(NamedTuple):
    header: str | None
    line: Callable[[Size], str]
    holds: frozenset[str]
    needs: frozenset[str] = frozenset()
    """The fields that this format needs."""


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


def _rocblas_bench(size: Size, mode: str = "") -> str:
    if "xf32" in (size.dtype, size.compute_dtype):  # To rocBLAS it is a mode, not a type.
        return _rocblas_bench(size._replace(dtype="f32", compute_dtype="f32"), " --math_mode 1")
    # The plain functions exist for five types, with that one type throughout.
    uniform = {size.dest_dtype, size.compute_dtype} <= {None, size.dtype}
    plain = uniform and size.dtype in (None, "f16", "f32", "f64", "f32c", "f64c")
    function = f"gemm{'' if size.batch == 1 else '_strided_batched'}{'' if plain else '_ex'}"
    types = _operand_types(size) if not plain else f" -r {bench_name(size.dtype)}" if size.dtype else ""
    transposes = f"--transposeA {size.trans_a or 'N'} --transposeB {size.trans_b or 'N'}"
    return f"./rocblas-bench -f {function}{types}{mode} {transposes}{_strides(size)} {_dimensions(size)}"


def _strides(size: Size) -> str:
    """Strides for matrices that follow each other. rocblas-bench does not compute them from the sizes."""
    if size.batch == 1:
        return ""
    a = (size.k, size.m) if size.trans_a in ("T", "C") else (size.m, size.k)
    b = (size.n, size.k) if size.trans_b in ("T", "C") else (size.k, size.n)
    matrices = {
        "a": (size.lda, *a),
        "b": (size.ldb, *b),
        "c": (size.ldc, size.m, size.n),
        "d": (size.ldd, size.m, size.n),
    }
    return "".join(f" --stride_{name} {max(ld or 0, rows) * columns}" for name, (ld, rows, columns) in matrices.items())


def _hipblaslt_bench(size: Size) -> str:
    if size.dtype == "xf32":  # The matrices are f32.
        size = size._replace(dtype="f32", compute_dtype="xf32")
    transposes = f"--transA {size.trans_a or 'N'} --transB {size.trans_b or 'N'}"
    return f"hipblaslt-bench{_operand_types(size)} {transposes} {_dimensions(size)}"


def _operand_types(size: Size) -> str:
    """If only the input type is known, use the usual other types, because the tools' defaults would not run."""
    if size.dtype is None:
        return ""
    a, b = size.dtype.split("/")[0], size.dtype.split("/")[-1]
    dest = size.dest_dtype or DEFAULT_DEST.get(size.dtype, "f32")
    types = {"a": a, "b": b, "c": dest, "d": dest, "compute": size.compute_dtype or WIDE_DTYPE.get(size.dtype, "f32")}
    return "".join(f" --{operand}_type {bench_name(dtype)}" for operand, dtype in types.items())


def _dimensions(size: Size) -> str:
    leading = {"lda": size.lda, "ldb": size.ldb, "ldc": size.ldc, "ldd": size.ldd}
    words = [f"-m {size.m} -n {size.n} -k {size.k}"]
    words += [f"--{name} {value}" for name, value in leading.items() if value is not None]
    if size.batch != 1:
        words.append(f"--batch_count {size.batch}")
    if size.calls != 1:
        words.append(f"# calls: {size.calls}")
    return " ".join(words)


_TRANSPOSES = frozenset({"transposes"})
LAYOUTS = {
    SizeFormat.CSV: SizeWriter("tA, tB, m, n, k, batchCnt", _csv, _TRANSPOSES | {"batch", "conjugates"}, _TRANSPOSES),
    SizeFormat.TENSILE_EXACT: SizeWriter(None, _tensile_exact, frozenset({"batch"})),
    SizeFormat.DEEPBENCH_GEMM: SizeWriter(DEEPBENCH_HEADER, _deepbench_gemm, _TRANSPOSES, _TRANSPOSES),
    SizeFormat.SIZE_LIST: SizeWriter(None, _size_list, frozenset({"batch"})),
    SizeFormat.ROCBLAS_BENCH: SizeWriter(None, _rocblas_bench, _EVERYTHING, _TRANSPOSES | {"types"}),
    SizeFormat.HIPBLASLT_BENCH: SizeWriter(None, _hipblaslt_bench, _EVERYTHING, _TRANSPOSES | {"types"}),
    SizeFormat.FULL_CSV: SizeWriter(",".join(COLUMNS[1:]), _full_csv, _EVERYTHING),
}
