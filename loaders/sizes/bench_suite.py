"""The `--yaml` input of rocblas-bench and hipblaslt-bench. A test stands for every combination of its lists."""

import math
import re
from collections.abc import Iterator
from itertools import product
from typing import Any

from warehouse.base.errors import LoadError, excerpt
from warehouse.loaders.core.rows import Rows, SkippedLines
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.blas_calls import CALL_ARGUMENTS, GEMM_FUNCTION, call_size
from warehouse.loaders.gemm.size import Size, add_sizes
from warehouse.loaders.sizes.tensile_sizes import MAX_RANGE_SIZES

_TESTS = re.compile(r"^Tests[ \t]*:", re.MULTILINE)
_FUNCTION = re.compile(r"""\b(?:rocblas_)?function["']?[ \t]*:[\s"'\[{-]*(?:matmul|(?:rocblas_)?[hsdcz]?gemm)""")
_BLOCK_CALL = re.compile(rf"^(?:- |  ){_FUNCTION.pattern}", re.MULTILINE)
_SIZE_KEY = re.compile(r"\b(?:matrix_size|transA):")
_RANGE = re.compile(r"([0-9]+) *\.\. *([0-9]+)(?: *\.\. *([1-9][0-9]*))?")
_KEYS = {"rocblas_function": "function", "batch": "batch_count"}

_Arguments = dict[str, str]


def recognises(source: Source) -> bool:
    if source.suffix not in (".yaml", ".yml"):
        return False
    if _TESTS.search(source.head):
        return bool(_FUNCTION.search(source.head) or _SIZE_KEY.search(source.head))
    first = re.search(r"^(?!---)[^\s#].*", source.head, re.MULTILINE)
    return bool(first and re.match(r"- +\w+:", first[0]) and _BLOCK_CALL.search(source.head))


def load(source: Source, rows: Rows) -> None:
    add_sizes(source, rows, _sizes(source, rows))


def _sizes(source: Source, rows: Rows) -> Iterator[Size]:
    from warehouse.loaders.core.yaml_values import read_with_pyyaml  # Slow to import, and `recognises` does without.

    try:
        root = read_with_pyyaml(source, source.text()).root
    except LoadError as error:
        if "undefined alias" not in str(error):
            raise
        message = "this alias is not defined in the file, and included files are not read; copy its definition here"
        raise source.error(error.diagnostic.line, message) from error
    is_suite = isinstance(root.value, dict)
    defaults = (
        {key: part.value for key, part in root.get("Defaults").fields("Defaults", required=False).items()}
        if is_suite
        else {}
    )
    others = SkippedLines()
    for test in (root.get("Tests") if is_suite else root).items("Tests"):
        line, fields = test.line, {key: part.value for key, part in test.fields("a test").items()}
        for arguments in _combinations(source, line, defaults | fields):
            if function := GEMM_FUNCTION.fullmatch(arguments.get("function", "").lower()):
                yield call_size(source, line, function, arguments)
            else:
                others.add(line, arguments.get("function", "a test without a function"))
    others.report(rows, "a GEMM")


def _combinations(source: Source, line: int, fields: dict[Any, Any]) -> list[_Arguments]:
    """The values of a mapping within a test, such as `matrix_size`, win over those of the test itself."""
    choices = [_choices(source, line, str(key).lower(), value) for key, value in fields.items()]
    nested = [isinstance(value[0] if isinstance(value, list) and value else value, dict) for value in fields.values()]
    ordered = [choice for _, choice in sorted(zip(nested, choices, strict=True), key=lambda pair: pair[0])]
    _check_count(source, line, math.prod(map(len, ordered)))
    return [{key: value for part in parts for key, value in part.items()} for parts in product(*ordered)]


def _choices(source: Source, line: int, key: str, value: Any) -> list[_Arguments]:
    key = _KEYS.get(key, key)
    if isinstance(value, dict):
        if key == "function":  # `gemm_ex: *precisions` gives a function its own arguments.
            tests = ({key: name, "arguments": more} for name, more in value.items())
            return [choice for test in tests for choice in _combinations(source, line, test)]
        return _combinations(source, line, value)
    if isinstance(value, list) and (key in CALL_ARGUMENTS or any(isinstance(item, dict | list) for item in value)):
        if not value:
            raise source.error(line, f"{key} is {excerpt(value)}; give it a value")
        return [choice for item in value for choice in _choices(source, line, key, item)]
    if key not in CALL_ARGUMENTS or value is None:
        return [{}]  # A list of algorithms, for example, repeats the same GEMM.
    if steps := _RANGE.fullmatch(str(value)):
        numbers = range(int(steps[1]), int(steps[2]) + 1, int(steps[3] or 1))
        _check_count(source, line, (numbers.stop - numbers.start) // numbers.step)
        return [{key: str(number)} for number in numbers]
    return [{key: str(value)}]


def _check_count(source: Source, line: int, count: int) -> None:
    if count > MAX_RANGE_SIZES:
        raise source.error(line, f"this test has more than the limit of {MAX_RANGE_SIZES:,} sizes; split it")
