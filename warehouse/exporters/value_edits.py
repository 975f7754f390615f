"""Changes to nested lists and mappings, and the value that they give. `yaml_edits.py` makes them in a text."""

import marshal
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from itertools import compress, islice, zip_longest
from operator import is_not
from types import GeneratorType
from typing import Any

from warehouse.exporters.plans import same_value
from warehouse.loaders.core.yaml_document import Address
from warehouse.loaders.core.yaml_numbers import SizeTable

# Unlike plain objects, these are still themselves in a worker process.
_Marker = Enum("_Marker", ["ABSENT", "KEEP"])
ABSENT: Any = _Marker.ABSENT
"""As the value of a key: the mapping does not have the key."""


_LAZY_LISTS = (SizeTable, GeneratorType)
_COMPARED_ENTRIES = 1000


@dataclass(slots=True)
class Edits:
    """What to change in one value and below it. Addresses are those of the original document."""

    children: dict[Any, "Edits"] = field(default_factory=dict)
    removed: frozenset[Any] = frozenset()  # An empty set of its own would be half of the memory of an edit.
    """Positions of a list, or keys of a mapping."""
    appended: list[Any] = field(default_factory=list)
    inserted: dict[str, Any] = field(default_factory=dict)
    """New keys of a mapping."""
    replacement: Any = _Marker.KEEP

    def __bool__(self) -> bool:
        return bool(self.children or self.removed or self.appended or self.inserted or self.replaces)

    @property
    def replaces(self) -> bool:
        return self.replacement is not _Marker.KEEP

    def remove(self, address: Address, positions: Iterable[int]) -> None:
        """Take items out of a list."""
        if positions := set(positions):
            self._at(address).removed |= positions

    def append(self, address: Address, values: Iterable[Any]) -> None:
        """Add items to a list, or to a null that stands for an empty one."""
        if values := list(values):
            self._at(address).appended += values

    def replace(self, address: Address, value: Any) -> None:
        self._at(address).replacement = value

    def change(self, address: Address, old: Any, new: Any) -> None:
        """Turn one value into another with the smallest edits. For a key of a mapping, either may be `ABSENT`."""
        if old is new:
            return
        if new is ABSENT:
            self._at(address[:-1]).removed |= {address[-1]}
        elif old is ABSENT:
            self._at(address[:-1]).inserted[address[-1]] = new
        elif type(old) is type(new) is dict and all(type(key) is str for key in old | new):  # Only those can be found.
            for key in old | new:
                self.change((*address, key), old.get(key, ABSENT), new.get(key, ABSENT))
        elif type(old) is type(new) is list and len(old) == len(new):
            for position, pair in enumerate(zip(old, new, strict=True)):
                self.change((*address, position), *pair)
        elif not same_value(old, new):
            self.replace(address, new)

    def applied_to(self, value: Any) -> Any:
        if self.replaces:
            return self.replacement
        if isinstance(value, SizeTable):
            return self._applied_to_table(value) if self else value
        result = dict(value) if isinstance(value, dict) else list(value or ())
        for step, edits in self.children.items():
            result[step] = edits.applied_to(value[step])
        if isinstance(result, list):
            return [item for position, item in enumerate(result) if position not in self.removed] + self.appended
        for key in self.removed:
            del result[key]
        if not self.inserted:
            return result
        pairs, keys = list(result.items()), list(result)
        places = {0 if before is None else keys.index(before) + 1: new for before, new in self.new_keys(value).items()}
        for place in sorted(places, reverse=True):
            pairs[place:place] = [(key, self.inserted[key]) for key in places[place]]
        return dict(pairs)

    def _applied_to_table(self, table: SizeTable) -> Iterator[Any]:
        for position, entry in enumerate(table):
            if position not in self.removed:
                yield self.children[position].applied_to(entry) if position in self.children else entry
        yield from self.appended

    def new_keys(self, mapping: Mapping[Any, Any]) -> dict[str | None, list[str]]:
        """The inserted keys, by the key that they follow; None for the start. A sorted mapping stays sorted."""
        places: dict[str | None, list[str]] = {}
        for new in sorted(self.inserted):
            smaller = [key for key in mapping if type(key) is str and key < new and key not in self.removed]
            places.setdefault(max(smaller, default=None), []).append(new)
        return places

    def below(self, address: Address) -> "Edits | None":
        """The edits of one value. None if it is removed, or lies in a value that is removed or replaced."""
        edits = self
        for step in address:
            if edits.replaces or step in edits.removed:
                return None
            edits = edits.children.get(step) or Edits()
        return edits

    def _at(self, address: Address) -> "Edits":
        edits = self
        for step in address:
            if step not in edits.children:
                edits.children[step] = Edits()
            edits = edits.children[step]
        return edits


def with_key(value: Any, keys: Address, new: Any) -> Any:
    """A copy of nested mappings in which one key is set, or removed if `new` is `ABSENT`."""
    if not keys:
        return new
    if not isinstance(value, dict):
        if new is ABSENT:
            return value
        if value is not ABSENT:
            raise TypeError(f"{keys[0]} cannot be set in a value that is not a mapping")
        value = {}
    first = key_in(value, keys[0])
    inner = with_key(value.get(first, ABSENT), keys[1:], new)
    return {key: item for key, item in (value | {first: inner}).items() if item is not ABSENT}


def key_in(mapping: Mapping[Any, Any], key: Any) -> Any:
    """The key as the mapping has it, since SQL does not tell `1` from `'1'`."""
    return key if key in mapping else next((own for own in mapping if str(own) == str(key)), key)


def identical(first: Any, second: Any, depth: int = 2) -> bool:
    """Unlike ==, this tells 1, 1.0 and true apart."""
    if type(first) in _LAZY_LISTS or type(second) in _LAZY_LISTS:
        return _identical_tables(first, second)
    if depth and type(first) is type(second) is list and len(first) == len(second):
        # Pieces that kept their text are mostly the very same objects.
        return all(a is b or identical(a, b, depth - 1) for a, b in zip(first, second, strict=True))
    if type(first) is type(second) is dict and list(first) == list(second):
        # Equal lines are parsed once, so most values are the very same objects too.
        ours, theirs = first.values(), second.values()
        pairs = compress(zip(ours, theirs, strict=True), map(is_not, ours, theirs))
        return all(identical(a, b, max(depth - 1, 0)) for a, b in pairs)
    with suppress(ValueError):  # For infinity or a date, say. Version 2 does not depend on which objects are shared.
        if marshal.dumps(first, 2) == marshal.dumps(second, 2):
            return True
    return same_value(first, second)


def _identical_tables(first: Any, second: Any) -> bool:
    """A part at a time, so that neither is held whole."""
    if type(first) is type(second) is SizeTable and first.text == second.text:
        return True

    def parts(table: Iterable[Any]) -> Iterator[list[Any]]:
        entries = iter(table)
        while part := list(islice(entries, _COMPARED_ENTRIES)):
            yield part

    are_lists = {type(first), type(second)} <= {list, *_LAZY_LISTS}
    return are_lists and all(identical(a, b, 0) for a, b in zip_longest(parts(first), parts(second)))
