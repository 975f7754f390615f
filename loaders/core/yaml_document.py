"""A YAML document that knows the line of each value, for messages and stored rows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

from warehouse.base.errors import LoadError, excerpt
from warehouse.loaders.core.source import Source

Address = tuple[Any, ...]
"""The keys and list positions that lead from the root to a value."""


@dataclass
class Document:
    source: Source
    value: Any
    lines: Callable[[Address], Sequence[int] | None]
    """The first line of each child of a list or mapping, where the reader knows them."""

    def line(self, *address: Any) -> int:
        """The line of a value, or else of the nearest value that contains it."""
        line, value = 1, self.value
        for depth, step in enumerate(address):
            lines = self.lines(address[:depth])
            steps = list(value) if isinstance(value, dict) else range(len(lines or ()))
            if lines is None or step not in steps or len(lines) != len(steps):
                break
            line, value = lines[steps.index(step)], value[step]
        return line

    def child_lines(self, address: Address) -> Iterable[int]:
        """The line of each item of a list, or the line of the list itself where they are not known."""
        return self.lines(address) or repeat(self.line(*address))

    @property
    def root(self) -> "Part":
        return Part(self, (), self.value)


class Part(NamedTuple):
    """One value of a document, with its place."""

    document: Document
    address: Address
    value: Any

    @property
    def line(self) -> int:
        return self.document.line(*self.address)

    def error(self, message: str) -> LoadError:
        return self.document.source.error(self.line, message)

    def items(self, what: str) -> list["Part"]:
        """The items of a list. Null counts as an empty list."""
        if not isinstance(self.value, list | None):
            raise self.error(f"{what} is {excerpt(self.value)}; write a list")
        return [self._child(*pair) for pair in enumerate(self.value or ())]

    def fields(self, what: str, *, required: bool = True) -> dict[str, "Part"]:
        """The values of a mapping, by key."""
        if not isinstance(self.value, dict) and (required or self.value is not None):
            raise self.error(f"{what} is {excerpt(self.value)}; write a mapping")
        return {str(key): self._child(key, value) for key, value in (self.value or {}).items()}

    def get(self, key: str) -> "Part":
        """One value of a mapping. It is null if the key is missing."""
        return self._child(key, (self.value or {}).get(key))

    def _child(self, step: Any, value: Any) -> "Part":
        return Part(self.document, (*self.address, step), value)
