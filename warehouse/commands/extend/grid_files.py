"""Read a grid: YAML with named `patterns` of shapes, and `assignments` of operators to them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from warehouse.base.errors import about_file, excerpt
from warehouse.base.paths import require
from warehouse.commands.extend.grid_expressions import ExpressionError, Translator
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.yaml_document import Part
from warehouse.loaders.core.yaml_values import read_with_pyyaml

MAX_POINTS = 10_000_000

_CELLS = {
    "input_dtypes": "Input Data Types",
    "input_formats": "Input Formats",
    "output_dtypes": "Output Data Types",
    "output_formats": "Output Formats",
}
_KEYS = ("iterators", "constants", "constraints", "inputs", "outputs", *_CELLS, "description")

_T = TypeVar("_T")


@dataclass
class Pattern:
    place: str
    """Its file, line and name, for messages."""
    iterators: list[list[int]]
    """The expressions call their values `v0`, `v1`, ..."""
    constraints: list[str]
    inputs: list[list[str]]
    """The SQL of each dimension of each slot."""
    outputs: list[list[str]]
    cells: dict[str, str]
    """What overrides the template row, by heading."""

    @property
    def points(self) -> int:
        return math.prod(map(len, self.iterators))


@dataclass
class Grid:
    label: str
    assignments: dict[str, Pattern]
    default: Pattern | None
    """The only pattern of a grid without assignments."""


def read_grid(path: Path) -> Grid:
    require(path)
    with about_file(path, "be read"):
        source = Source.at(path)
        source.require_text()
        return _grid(source.label, read_with_pyyaml(source, source.text()).root)


def _grid(label: str, root: Part) -> Grid:
    patterns = _fields(root, "patterns") if isinstance(root.value, dict) else {}
    if not patterns:
        raise root.error("not a grid; it needs `patterns`, each with iterators, inputs and outputs")
    assignments = _fields(root, "assignments")
    if not assignments and len(patterns) == 1:
        return Grid(label, {}, _pattern(*patterns.popitem()))
    for name in assignments.values():
        if not isinstance(name.value, str) or name.value not in patterns:
            raise name.error(f"no pattern is named {excerpt(name.value)}; define it under `patterns`")
    chosen = {operator: name.value for operator, name in assignments.items()}
    used = {name: _pattern(name, patterns[name]) for name in dict.fromkeys(chosen.values())}
    return Grid(label, {operator: used[name] for operator, name in chosen.items()}, None)


def _pattern(name: str, part: Part) -> Pattern:
    given = part.fields(f"pattern {name}", required=False)
    for key, field in given.items():
        if key not in _KEYS:
            raise field.error(f"unknown key {excerpt(key)}; use {', '.join(_KEYS)}")
    if not {"inputs", "outputs"} <= given.keys():
        raise part.error(f"pattern {name} has no inputs or no outputs; list their shapes")
    iterators = {key: _values(key, values) for key, values in _fields(part, "iterators").items()}
    names = {key: f"v{number}" for number, key in enumerate(iterators)}
    for key, constant in _fields(part, "constants").items():
        if key in names:
            raise constant.error(f"{key} is both a constant and an iterator; rename one")
        names[key] = f"({_whole(constant)})::BIGINT"
    translator = Translator(names)
    pattern = Pattern(
        place=str(part.error(f"pattern {name}")),
        iterators=list(iterators.values()),
        constraints=_translated(part, "constraints", translator.condition),
        inputs=_translated(part, "inputs", translator.dimensions),
        outputs=_translated(part, "outputs", translator.dimensions),
        cells={_CELLS[key]: ";".join(map(_slot, given[key].items(key))) for key in _CELLS if key in given},
    )
    if pattern.points > MAX_POINTS:
        message = f"pattern {name} has {pattern.points:,} points, above the limit of {MAX_POINTS:,}"
        raise part.error(f"{message}; shorten its iterators")
    return pattern


def _fields(part: Part, key: str) -> dict[str, Part]:
    return part.get(key).fields(key, required=False)


def _values(name: str, part: Part) -> list[int]:
    if isinstance(part.value, str):
        lists = _fields(part.document.root, "lists")
        if part.value not in lists:
            raise part.error(f"no list is named {excerpt(part.value)}; define it under `lists`")
        name, part = part.value, lists[part.value]
    return list(map(_whole, part.items(name)))


def _whole(part: Part) -> int:
    if type(part.value) is not int or abs(part.value) >= 10**18:
        raise part.error(f"{excerpt(part.value)} is not a whole number; write one such as 1024")
    return part.value


def _translated(pattern: Part, key: str, translate: Callable[[str], _T]) -> list[_T]:
    results = []
    for item in pattern.get(key).items(key):
        text = f"({', '.join(map(str, item.value))})" if isinstance(item.value, list) else str(item.value)
        try:
            results.append(translate(text))
        except ExpressionError as error:
            raise item.error(f"in {excerpt(text)}: {error}") from error
    return results


def _slot(part: Part) -> str:
    """YAML reads the tensor format NULL as null, unless it is in quotes."""
    return "NULL" if part.value is None else str(part.value)
