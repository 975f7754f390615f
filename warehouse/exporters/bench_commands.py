"""A GEMM call as a command line of rocblas-bench or hipblaslt-bench."""

from warehouse.loaders.gemm.dtypes import DEFAULT_DEST, WIDE_DTYPE, bench_name
from warehouse.loaders.gemm.features import ROCBLAS_FLAGS, SCALE_CODES, Features
from warehouse.loaders.gemm.size import Size

_HIPBLASLT_SWITCHES = {
    "scale_c": "scaleC", "scale_d": "scaleD", "alpha_vector": "scaleAlpha_vector", "amax": "amaxD",
    "grouped": "grouped_gemm", "gradient": "gradient", "aux": "use_e", "c_equals_d": "c_equal_d", "bias": "bias_vector",
    "swizzle_a": "swizzleA", "swizzle_b": "swizzleB",
}  # fmt: skip


def rocblas_bench(size: Size, mode: str = "") -> str:
    if "xf32" in (size.dtype, size.compute_dtype):  # To rocBLAS it is a mode, not a type.
        return rocblas_bench(size._replace(dtype="f32", compute_dtype="f32"), " --math_mode 1")
    features = size.features
    flags = sum(bit for name, bit in ROCBLAS_FLAGS.items() if getattr(features, name))
    # The plain functions exist for five types, with that one type throughout. They have no flags and no D.
    uniform = {size.dest_dtype, size.compute_dtype} <= {None, size.dtype}
    plain = uniform and size.dtype in (None, "f16", "f32", "f64", "f32c", "f64c")
    plain = plain and not flags and features.c_equals_d is not False
    batching = "_batched" if features.strided_batched is False else "" if size.batch == 1 else "_strided_batched"
    types = _operand_types(size) if not plain else f" -r {bench_name(size.dtype)}" if size.dtype else ""
    suffix = "" if plain else "_ex"
    if (size.dtype or "").startswith(("fp8", "bf8")):  # Only gemm_ex3 takes 8-bit floats.
        suffix, types = "_ex3", types.replace("--compute_type f32_r", "--composite_compute_type f32")
    words = [f"./rocblas-bench -f gemm{batching}{suffix}{types}{mode}"]
    words.append(f"--transposeA {size.trans_a or 'N'} --transposeB {size.trans_b or 'N'}")
    words += _strides(size) if batching == "_strided_batched" else []
    words += [f"--flags {flags}"] if flags else []
    words += ["--outofplace"] if features.c_equals_d is False else []
    return " ".join([*words, *_scalars(features), *_dimensions(size)])


def hipblaslt_bench(size: Size) -> str:
    if size.dtype == "xf32":  # The matrices are f32.
        size = size._replace(dtype="f32", compute_dtype="xf32")
    features = size.features
    words = [f"--transA {size.trans_a or 'N'} --transB {size.trans_b or 'N'}"]
    converted = features.compute_input_dtype
    if converted in ("f16", "bf16") and size.dtype and size.compute_dtype == "f32":
        size = size._replace(compute_dtype=f"f32_{converted}")
    elif converted:
        a, b = _halves(converted)
        words.append(f"--compute_input_typeA {bench_name(a)} --compute_input_typeB {bench_name(b)}")
    for operand, scale in (("A", features.scale_a), ("B", features.scale_b)):
        if scale and scale != "none":
            words.append(f"--scale{operand} {SCALE_CODES.get(scale, scale.removeprefix('block_'))}")
    words += [f"--{flag}" for name, flag in _HIPBLASLT_SWITCHES.items() if getattr(features, name)]
    words += [f"--bias_type {bench_name(features.bias_dtype)}"] if features.bias_dtype else []
    words += [f"--bias_source {features.bias_source}"] if features.bias_source else []
    words += [f"--activation_type {features.activation}"] if features.activation not in (None, "none") else []
    return " ".join([f"hipblaslt-bench{_operand_types(size)}", *words, *_scalars(features), *_dimensions(size)])


def _scalars(features: Features) -> list[str]:
    scalars = (("alpha", features.alpha, 1), ("beta", features.beta, 0))
    return [f"--{name} {value!r}" for name, value, default in scalars if value not in (None, default)]


def _strides(size: Size) -> list[str]:
    """Strides for matrices that follow each other. rocblas-bench does not compute them from the sizes."""
    a = (size.k, size.m) if size.trans_a in ("T", "C") else (size.m, size.k)
    b = (size.n, size.k) if size.trans_b in ("T", "C") else (size.k, size.n)
    matrices = {
        "a": (size.lda, *a),
        "b": (size.ldb, *b),
        "c": (size.ldc, size.m, size.n),
        "d": (size.ldd, size.m, size.n),
    }
    return [f"--stride_{name} {max(ld or 0, rows) * columns}" for name, (ld, rows, columns) in matrices.items()]


def _halves(dtype: str) -> tuple[str, str]:
    return dtype.split("/")[0], dtype.split("/")[-1]


def _operand_types(size: Size) -> str:
    """If only the input type is known, use the usual other types, because the tools' defaults would not run."""
    if size.dtype is None:
        return ""
    a, b = _halves(size.dtype)
    dest = size.dest_dtype or DEFAULT_DEST.get(size.dtype, "f32")
    types = {"a": a, "b": b, "c": dest, "d": dest, "compute": size.compute_dtype or WIDE_DTYPE.get(size.dtype, "f32")}
    return "".join(f" --{operand}_type {bench_name(dtype)}" for operand, dtype in types.items())


def _dimensions(size: Size) -> list[str]:
    leading = {"lda": size.lda, "ldb": size.ldb, "ldc": size.ldc, "ldd": size.ldd}
    words = [f"-m {size.m} -n {size.n} -k {size.k}"]
    words += [f"--{name} {value}" for name, value in leading.items() if value is not None]
    if size.batch != 1:
        words.append(f"--batch_count {size.batch}")
    if size.calls != 1:
        words.append(f"# calls: {size.calls}")
    return words
