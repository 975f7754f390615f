"""The trace log of hipBLASLt, which describes each call by its matrices. Other log levels get advice."""

import re
from collections.abc import Iterator

from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.blas_calls import call_size, gemm_function
from warehouse.loaders.gemm.log_lines import LeadingCounts, OtherLines, log_has
from warehouse.loaders.gemm.size import Size, add_sizes

_CALL = re.compile(r"(?:\[[^\]\n]{0,40}\]){0,3}\[Trace\]\[rocblaslt_matmul\]")
_MATRIX = re.compile(r"\b([ABCD])desc=\[type=(\w+) rows=(\d+) cols=(\d+) ld=(\d+)(?: batch_count=(\d+))?")
_REMAINS = r"\b(?:[A-D]desc|computeDesc)=\["
_PAIR = re.compile(r"(\w+)=([^\s\[\]]+)")
_OTHER_LOG = re.compile(
    r"\[HIPBLASLT\](?:\[\d+\])?\[(?:Api|Info|Hints)\]|^(?:rocblas_[hsdcz]?gemm\w*),[NTC0-9]+,[NTC0-9]+,", re.MULTILINE
)
_ADVICE = "log again with HIPBLASLT_LOG_MASK=32 or ROCBLAS_LAYER=2"
_COMPUTE = {"32F_FAST_TF32": "xf32", "32XF": "xf32", "32F_FAST_16BF": "f32_bf16_r", "32F_FAST_16F": "f32_f16_r"}
_UNLOGGED = ("scale_a", "scale_b", "scale_c", "scale_d", "alpha_vector", "amax", "swizzle_a", "swizzle_b")
_ACTIVATIONS = ("RELU", "GELU", "SWISH", "CLAMP", "SIGMOID")


def recognises(source: Source) -> bool:
    return log_has(source, "rocblas", _is_log)


def _is_log(text: str) -> bool:
    return "[Trace][rocblaslt_matmul]" in text or _OTHER_LOG.search(text) is not None


def load(source: Source, rows: Rows) -> None:
    add_sizes(source, rows, _sizes(source, rows))


def _sizes(source: Source, rows: Rows) -> Iterator[Size]:
    others, counts, first = OtherLines(_REMAINS), LeadingCounts(rows), None
    for line, text in enumerate(source.lines("replace"), 1):
        if "[rocblaslt_matmul]" in text and (call := _CALL.search(text)):
            first = first or line
            arguments = _arguments(source, line, text) | {"call_count": str(counts.read(line, text[: call.start()]))}
            size = call_size(source, line, gemm_function("matmul"), arguments)
            yield size._replace(features=size.features._replace(**dict.fromkeys(_UNLOGGED)))
        elif text.strip() and "[HIPBLASLT]" not in text:
            others.add(line, text)
    if first is None:
        rows.warn(None, f"calls are not read from this kind of log; {_ADVICE}")
    else:
        others.report(rows, "a matmul call")


def _arguments(source: Source, line: int, text: str) -> dict[str, str]:
    matrices = {name.lower(): rest for name, *rest in _MATRIX.findall(text)}
    pairs = dict(_PAIR.findall(text))
    if len(matrices) < 4 or not pairs.keys() >= {"transA", "transB", "computeType", "epilogue", "beta"}:
        raise source.error(line, f"this call is cut off or has an unknown layout; {_ADVICE}")
    trans_a, trans_b = pairs["transA"].removeprefix("OP_"), pairs["transB"].removeprefix("OP_")
    compute, epilogue = pairs["computeType"].removeprefix("COMPUTE_"), pairs["epilogue"]
    _, m, n, _, batch = matrices["d"]
    return {
        **{f"{name}_type": matrix[0] for name, matrix in matrices.items()},
        **{f"ld{name}": matrix[3] for name, matrix in matrices.items()},
        "m": m, "n": n, "k": matrices["a"][2 if trans_a == "N" else 1], "batch_count": batch or "1",
        "transa": trans_a, "transb": trans_b, "alpha": pairs.get("alpha", ""), "beta": pairs["beta"],
        "compute_type": _COMPUTE.get(compute, f"R_{compute.partition('_')[0]}"),
        "bias": str("BIAS" in epilogue or "BGRAD" in epilogue), "bias_type": pairs.get("biasType", ""),
        "bias_source": epilogue[-1] if epilogue.endswith(("BGRADA", "BGRADB")) else "d",
        "activation": next((name for name in _ACTIVATIONS if name in epilogue), "none"),
        "gradient": str("GRAD" in epilogue or "DGELU" in epilogue),
        "aux": str("AUX" in epilogue or "DGELU" in epilogue),
        "c_equals_d": str(pairs["C"] == pairs["D"]) if pairs.keys() >= {"C", "D"} else "",
    }  # fmt: skip
