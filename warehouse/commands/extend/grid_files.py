"""Read a grid: YAML with named `patterns` of shapes, and `assignments` of operators to them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml

from warehouse.base.errors import LoadError, WarehouseError, about_file, excerpt
from warehouse.base.paths import require
from warehouse.commands.extend.grid_expressions import ExpressionError, Translator
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.yaml_values import read_with_nodes

MAX_POINTS = 10_000_000

_CELLS = {
    "input_dtypes": "Input Data Types",
    "input_formats": "Input Formats",
    "output_dtypes": "Output Data Types",
    "output_formats": "Output Formats",
}
_KEYS = ("iterators", "constants", "constraints", "inputs", "outputs", *_CELLS, "description")

_T = TypeVar("_T")
_Address = tuple[Any, ...]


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
    try:
        with about_file(path, "be read"):
            return _Reader(Source.at(path)).grid()
    except LoadError as error:
        raise WarehouseError(str(error)) from error


class _Reader:
    def __init__(self, source: Source) -> None:
        source.require_text()
        self._source = source
        self._value, self._root = read_with_nodes(source, source.text())

    def grid(self) -> Grid:
        patterns = self._mapping("patterns") if isinstance(self._value, dict) else {}
        if not patterns:
            raise self._error((), "not a grid; it needs `patterns`, each with iterators, inputs and outputs")
        assignments = self._mapping("assignments")
        if not assignments and len(patterns) == 1:
            return Grid(self._source.label, {}, self._pattern(next(iter(patterns))))
        for operator, name in assignments.items():
            if not isinstance(name, str) or name not in patterns:
                raise self._error(("assignments", operator), f"{excerpt(name)} is no pattern; define it")
        used = {name: self._pattern(name) for name in dict.fromkeys(assignments.values())}
        return Grid(self._source.label, {str(operator): used[name] for operator, name in assignments.items()}, None)

    def _pattern(self, name: str) -> Pattern:
        at = ("patterns", name)
        given = self._mapping(*at)
        for key in given:
            if key not in _KEYS:
                raise self._error((*at, key), f"unknown key {excerpt(key)}; use {', '.join(_KEYS)}")
        if not {"inputs", "outputs"} <= given.keys():
            raise self._error(at, f"pattern {name} lacks inputs or outputs; list their shapes")
        iterators = {key: self._values((*at, "iterators", key)) for key in self._mapping(*at, "iterators")}
        names = {key: f"v{number}" for number, key in enumerate(iterators)}
        for key in self._mapping(*at, "constants"):
            if key in names:
                raise self._error((*at, "constants", key), f"{key} is an iterator too; rename one")
            names[key] = f"({self._whole((*at, 'constants', key))})::BIGINT"
        translator = Translator(names)
        pattern = Pattern(
            place=str(self._error(at, f"pattern {name}")),
            iterators=list(iterators.values()),
            constraints=self._translated((*at, "constraints"), translator.condition),
            inputs=self._translated((*at, "inputs"), translator.dimensions),
            outputs=self._translated((*at, "outputs"), translator.dimensions),
            cells={_CELLS[key]: ";".join(map(_slot, self._list(*at, key))) for key in _CELLS if key in given},
        )
        if pattern.points > MAX_POINTS:
            message = f"pattern {name} has {pattern.points:,} points, above the limit of {MAX_POINTS:,}"
            raise self._error(at, f"{message}; shorten its iterators")
        return pattern

    def _values(self, address: _Address) -> list[int]:
        if isinstance(name := self._at(address), str):
            if name not in self._mapping("lists"):
                raise self._error(address, f"no list is named {excerpt(name)}; define it under `lists`")
            address = ("lists", name)
        return [self._whole((*address, index)) for index in range(len(self._list(*address)))]

    def _whole(self, address: _Address) -> int:
        value = self._at(address)
        if type(value) is not int or abs(value) >= 10**18:
            raise self._error(address, f"{excerpt(value)} is no whole number; write one such as 1024")
        return value

    def _translated(self, address: _Address, translate: Callable[[str], _T]) -> list[_T]:
        results = []
        for index, item in enumerate(self._list(*address)):
            text = f"({', '.join(map(str, item))})" if isinstance(item, list) else str(item)
            try:
                results.append(translate(text))
            except ExpressionError as error:
                raise self._error((*address, index), f"in {excerpt(text)}: {error}") from error
        return results

    def _mapping(self, *address: Any) -> dict[Any, Any]:
        value = self._at(address)
        if not isinstance(value, dict | None):
            raise self._error(address, f"{address[-1]} is no mapping; write it as {{name: value}}")
        return value or {}

    def _list(self, *address: Any) -> list[Any]:
        value = self._at(address)
        if not isinstance(value, list | None):
            raise self._error(address, f"{address[-1]} is no list; put it in [ ]")
        return value or []

    def _at(self, address: _Address) -> Any:
        value = self._value
        for step in address:
            value = value[step] if isinstance(value, list) else value.get(step)
        return value

    def _error(self, address: _Address, message: str) -> LoadError:
        node, line = self._root, 0
        for step in address:
            if isinstance(node, yaml.SequenceNode):
                node = node.value[step]
                line = node.start_mark.line
            elif isinstance(node, yaml.MappingNode):
                pairs = [(key.start_mark.line, value) for key, value in node.value if key.value == str(step)]
                line, node = pairs[-1] if pairs else (line, None)
        return self._source.error(line + 1, message)


def _slot(value: object) -> str:
    """The format NULL, unquoted, is YAML's word for nothing."""
    return "NULL" if value is None else str(value)
