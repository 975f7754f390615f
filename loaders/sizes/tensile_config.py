"""The problem types and final sizes of a Tensile or TensileLite tuning config."""

import re
from collections.abc import Iterator

from warehouse.base.errors import excerpt
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.sql_constants import constant_rows
from warehouse.loaders.core.yaml_document import Part
from warehouse.loaders.core.yaml_values import read_with_pyyaml
from warehouse.loaders.gemm.dtypes import DEFAULT_DEST, WIDE_DTYPE, input_dtype, logged_dtype, read_dtype
from warehouse.loaders.gemm.features import PLAIN, Features, read_features
from warehouse.loaders.gemm.size import Size
from warehouse.loaders.sizes.tensile_sizes import Entries, ProblemType

_FINAL = "BenchmarkFinalParameters"
_FEATURES = {
    "UseScaleCD": "scale_c", "OutputAmaxD": "amax", "Sparse": "sparse", "GroupedGemm": "grouped",
    "StridedBatched": "strided_batched", "Gradient": "gradient", "UseE": "aux", "Fp16AltImpl": "fp16_alt_impl",
    "Fp16AltImplRound": "fp16_alt_impl_round", "StochasticRounding": "stochastic_rounding", "BiasSrc": "bias_source",
    "SwizzleTensorA": "swizzle_a", "SwizzleTensorB": "swizzle_b",
}  # fmt: skip
_ACTIVATION = re.compile(r"'enum': '?(\w+)")
_CODES = {int(code): names for code, *names in constant_rows("logic/_logic_type_codes")}
# Codes from 9 up depend on the release, which most configs do not show. The others can always be read.
TYPE_CODES = {code: names[0] for code, names in _CODES.items() if len(set(names)) == 1}


def config_sizes(source: Source, rows: Rows) -> Iterator[Size]:
    config = read_with_pyyaml(source, source.text()).root.fields("the config")
    problems = config.get("BenchmarkProblems")
    if problems is None or not problems.value:
        rows.warn(problems.line if problems else None, "the config has no BenchmarkProblems, and so no sizes")
        return
    entries = Entries(source, rows)
    for problem in problems.items("BenchmarkProblems"):
        head, *groups = problem.items("an item of BenchmarkProblems") or [problem]
        fields = head.fields("the problem type")
        if (operation := fields.get("OperationType")) and operation.value != "GEMM":
            rows.warn(operation.line, f"skipped, because the operation is {excerpt(operation.value)}, not GEMM")
            continue
        for key in fields:
            if ":" in key:  # In braces, YAML reads `TransposeB:False` as one key, and the default would apply.
                raise fields[key].error(f"{excerpt(key)} is not a valid key; put a normal space after the colon")
        codes = _type_codes(config, fields)
        problem_type = _problem_type(fields, codes)
        for group in groups or [head]:
            final = list(_final_entries(group, rows))
            if not final:
                rows.warn(group.line, f"no ProblemSizes under {_FINAL} here; is the file cut off?")
            problem_type = problem_type._replace(features=_features(head, group, codes))
            for entry in final:
                yield from entries.sizes(entry.line, entry.value, problem_type)


def _final_entries(group: Part, rows: Rows) -> Iterator[Part]:
    for step, parameters in group.fields("a size group").items():
        for parameter in parameters.items(step) if step == _FINAL or isinstance(parameters.value, list) else ():
            if isinstance(parameter.value, dict) and (sizes := parameter.fields(step).get("ProblemSizes")):
                if step == _FINAL:
                    yield from sizes.items("ProblemSizes")
                else:
                    rows.warn(sizes.line, f"skipped the sizes under {step}; Tensile runs those under {_FINAL}")
            elif isinstance(parameter.value, dict) and parameter.value.keys() & {"Exact", "Range"}:
                raise parameter.error("this entry is outside ProblemSizes; indent it further")


def _type_codes(config: dict[str, Part], fields: dict[str, Part]) -> dict[int, str]:
    """A problem type that was copied whole from a logic file shows its release, as that file does."""
    settings = config["GlobalParameters"].value if "GlobalParameters" in config else None
    version = settings.get("MinimumRequiredVersion") if isinstance(settings, dict) else None
    if version is None or "TotalIndices" not in fields:
        return TYPE_CODES
    generation = 0 if "UseBias" not in fields else 1 if str(version).startswith("4.") else 2
    return {code: names[generation] for code, names in _CODES.items() if names[generation]}


def _problem_type(fields: dict[str, Part], codes: dict[int, str]) -> ProblemType:
    def flag(key: str, default: bool = False) -> bool:
        part = fields.get(key)
        if part and part.value not in (True, False):
            raise part.error(f"{key} is {excerpt(part.value)}; write True or False")
        return bool(part.value) if part else default

    def dtype(key: str) -> str | None:
        if (part := fields.get(key)) is None:
            return None
        coded = codes.get(part.value) if type(part.value) is int else None
        return coded or read_dtype(part.document.source, part.line, key, str(part.value))

    def letter(operand: str, default: bool) -> str:
        transposed = flag(f"Transpose{operand}", default)
        return "N" if not transposed else "C" if flag(f"ComplexConjugate{operand}") else "T"

    data, compute = dtype("DataType"), dtype("ComputeDataType")
    if data == "f32" and dtype("F32XdlMathOp") == "xf32":
        compute = "xf32"
    elif flag("HighPrecisionAccumulate") and data and compute in (None, data):
        compute = WIDE_DTYPE.get(data, compute)
    inputs = input_dtype(dtype("DataTypeA") or data, dtype("DataTypeB") or data)
    dest = dtype("DestDataType") or (DEFAULT_DEST.get(data, data) if data and "/" not in data else None)
    return ProblemType(flag("Batched"), letter("A", False), letter("B", True), inputs, dest, compute)


def _features(head: Part, group: Part, codes: dict[int, str]) -> Features:
    """The calls that a group tunes. Where it tunes several bias types or activations, none is stated."""
    problem = head.value
    final = group.value.get(_FINAL) or ()
    tuned = {key: value for parameter in final if isinstance(parameter, dict) for key, value in parameter.items()}
    arguments = {name: str(problem[key]) for key, name in _FEATURES.items() if key in problem}
    arguments["bias"] = str(bool(problem.get("UseBias")))
    arguments["alpha_vector"] = str(problem.get("UseScaleAlphaVec") in (1, 3))
    arguments["scale_d"] = arguments.get("scale_c", "")
    for operand in "AB":
        scale = "block" if problem.get(f"MXBlock{operand}") else problem.get("UseScaleAB") or "none"
        arguments[f"scale_{operand.lower()}"] = str(scale)
    features = read_features(head.document.source, head.line, arguments, PLAIN)
    if features.bias:
        types = tuned.get("BiasTypeArgs") or problem.get("BiasDataTypeList")
        only = types[0] if isinstance(types, list) and len(types) == 1 else None
        features = features._replace(bias_dtype=codes.get(only) if type(only) is int else logged_dtype(str(only)))
    if problem.get("Activation") or problem.get("ActivationType") in ("all", "hipblaslt_all"):
        names = set(_ACTIVATION.findall(str(tuned.get("ActivationArgs")).lower()))
        features = features._replace(activation=names.pop() if len(names) == 1 else None)
    return features
