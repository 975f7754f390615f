"""The text of a tuning config for Tensile or TensileLite."""

import json
from dataclasses import dataclass, field
from typing import Any

import yaml


@dataclass
class TuningGroup:
    problem_type: dict[str, Any]
    sizes: dict[tuple[int, ...], None] = field(default_factory=dict)
    """Each m, n, batch and k once, in order."""
    candidates: list[dict[str, Any]] = field(default_factory=list)
    bias_places: set[int] = field(default_factory=set)
    """The places in `BiasDataTypeList`, from 1, of the bias types that the calls name."""


def parameter_value(text: str) -> Any:
    """Stored JSON as a value. JSON has made texts of the indices in a mapping such as `AssertSizeEqual: {2: 1}`."""
    return json.loads(text, object_pairs_hook=lambda pairs: {int(k) if k.isdecimal() else k: v for k, v in pairs})


def config_text(groups: list[TuningGroup], version: str, library_logic: dict[str, Any]) -> str:
    config = {
        "GlobalParameters": {"MinimumRequiredVersion": version},
        "BenchmarkProblems": [[group.problem_type, _steps(group)] for group in groups],
        "LibraryLogic": library_logic,
    }
    return yaml.dump(config, Dumper=yaml.CSafeDumper, default_flow_style=None, sort_keys=False, width=120)


def _steps(group: TuningGroup) -> dict[str, Any]:
    problem = group.problem_type
    is_batched = problem.get("Batched", True)
    sizes = [{"Exact": [m, n, batch, k] if is_batched else [m, n, k]} for m, n, batch, k in group.sizes]
    final: list[dict[str, Any]] = [{"ProblemSizes": sizes}]  # The tuner wants the sizes first.
    if problem.get("UseBias"):
        listed = problem.get("BiasDataTypeList")
        if listed:
            types = [listed[place - 1] for place in sorted(group.bias_places or {1})]
        else:
            types = [problem.get("ComputeDataType", problem.get("DataType"))]
        final.append({"BiasTypeArgs": types})
    return {"ForkParameters": [{"Groups": [group.candidates]}], "BenchmarkFinalParameters": final}
