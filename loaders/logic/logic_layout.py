"""Where the parts of a logic file are, in the list layout and in both mapping layouts."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any, Literal

from warehouse.base.errors import LoadError, excerpt
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.yaml_blocks import read_document
from warehouse.loaders.core.yaml_document import Address, Document

_SHORTEST_LIST = 9
_SPLIT = "split the file, and `merge` the parts"
_LIST_PARTS: dict[str, Address] = {
    "version": (0, "MinimumRequiredVersion"),
    "schedule": (1,),
    "arch": (2,),
    "cu_count": (2, "CUCount"),
    "is_apu": (2, "IsAPU"),
    "devices": (3,),
    "problem_type": (4,),
    "solutions": (5,),
    "index_order": (6,),
    "table": (7,),
    "range_tree": (8,),
    "tile_indices": (9,),
    "perf_metric": (10,),
}
_DIALECT_LIST_PARTS: dict[str, dict[str, Address]] = {
    "classic": {"library_type": (12,), "alt_impl": (11,), "alt_impl_round": (13,)},
    "tensilelite": {"library_type": (11,), "defaults": (12,)},
}
_MAPPING_PARTS: dict[str, Address] = {
    "version": ("MinimumRequiredVersion",),
    "schedule": ("ScheduleName",),
    "arch": ("ArchitectureName",),
    "cu_count": ("CUCount",),
    "is_apu": ("IsAPU",),
    "devices": ("DeviceNames",),
    "problem_type": ("ProblemType",),
    "defaults": ("DefaultSolution",),
    "solutions": ("Solutions",),
    "index_order": ("IndexOrder",),
    "table": ("ExactLogic",),
    "range_tree": ("RangeLogic",),
    "tile_indices": ("TileSelectionIndices",),
    "perf_metric": ("PerfMetric",),
    "library_type": ("LibraryType",),
    "alt_impl": ("Fp16AltImpl",),
    "alt_impl_round": ("Fp16AltImplRound",),
    "decision_trees": ("Library",),
}
LAZY_TABLES = (_LIST_PARTS["table"], _MAPPING_PARTS["table"])
"""Where the table may be a `SizeTable` in place of a list."""
TREE_PARTS = ("range_tree", "tile_indices", "decision_trees")
_BODY_PARTS = ("problem_type", "defaults", "solutions", "table", *TREE_PARTS)

ReferenceKind = Literal["range_tree", "tile_indices", "decision_tree"]


@dataclass
class LogicFile:
    source: Source
    document: Document
    layout: Literal["list", "mapping"]
    dialect: Literal["classic", "tensilelite"]
    addresses: dict[str, Address]

    def at(self, address: Address) -> Any:
        """The value at an address; None if there is none."""
        value = self.document.value
        for step in address:
            if isinstance(value, dict):
                value = value.get(step)
            elif isinstance(value, list) and isinstance(step, int) and step < len(value):
                value = value[step]
            else:
                return None
        return value

    def part(self, name: str) -> Any:
        return self.at(self.addresses[name]) if name in self.addresses else None

    def header(self) -> dict[str, Any]:
        """What the file says about itself, apart from the problem type. Keys are named as in the mapping layout."""
        root = self.document.value
        if isinstance(root, dict):
            others = dict(root)
            if isinstance(root.get("Library"), dict):
                others |= {f"Library.{key}": value for key, value in root["Library"].items()}
        else:
            known = {address[0] for address in self.addresses.values()}
            others = {f"item {place}": item for place, item in enumerate(root) if place not in known}
            for place, item in enumerate(root):
                if isinstance(item, dict) and (place in (0, 2) or place not in known):
                    others.pop(f"item {place}", None)
                    others |= item
        for address in self.addresses.values():
            others.pop(".".join(map(str, address)) if isinstance(root, dict) else address[-1], None)
        named = {_MAPPING_PARTS[name][0]: self.part(name) for name in self.addresses if name not in _BODY_PARTS}
        return {str(key): value for key, value in (others | named).items() if value is not None}

    def error(self, address: Address, message: str) -> LoadError:
        return self.source.error(self.document.line(*address), message)

    def typed(self, address: Address, kind: type | tuple[type, ...], what: str, *, required: bool = False) -> Any:
        """The value at an address, which must be of the given type, or else null where that is allowed."""
        value = self.at(address)
        if isinstance(value, kind) or (value is None and not required):
            return value
        raise self.error(address, f"expected {what}, found {excerpt(value)}; is the file cut off?")

    def references(self) -> Iterator[tuple[ReferenceKind, Address, int]]:
        """Every solution position outside the size table."""
        places: list[tuple[ReferenceKind, Iterator[Address]]] = [
            ("range_tree", self._range_leaves(self.addresses["range_tree"])),
            ("tile_indices", self._tile_indices()),
            ("decision_tree", self._tree_choices()),
        ]
        for kind, addresses in places:
            for address in addresses:
                position = self.at(address)
                if type(position) is not int or position.bit_length() > 31:
                    raise self.error(address, f"expected a solution position, found {excerpt(position)}")
                yield kind, address, position

    def trees(self, name_of: Callable[[int], object]) -> dict[str, Any]:
        """The parts that hold the `references`, by their keys in the mapping layout, with each position replaced."""
        has_forest = isinstance(self.part("decision_trees"), list)  # Otherwise that key holds a table.
        parts = [part for part in TREE_PARTS if self.part(part) and (part != "decision_trees" or has_forest)]
        copies: dict[Any, Any] = {self.addresses[part][0]: deepcopy(self.part(part)) for part in parts}
        for _, (*steps, last), position in self.references():
            reduce(getitem, steps, copies)[last] = name_of(position)
        return {str(_MAPPING_PARTS[part][0]): copies[self.addresses[part][0]] for part in parts}

    def _children(self, address: Address, what: str) -> list[Address]:
        return [(*address, position) for position in range(len(self.typed(address, list, what) or ()))]

    def _range_leaves(self, address: Address) -> Iterator[Address]:
        for branch in self._children(address, "a range tree"):
            target = (*branch, 1)
            yield from self._range_leaves(target) if isinstance(self.at(target), list) else (target,)

    def _tile_indices(self) -> Iterator[Address]:
        address = self.addresses["tile_indices"]
        if isinstance(self.at(address), dict):
            address = (*address, "TileSelectionIndices")
        yield from self._children(address, "a list of solution positions")

    def _tree_choices(self) -> Iterator[Address]:
        if isinstance(self.part("decision_trees"), list):
            for region in self._children(self.addresses["decision_trees"], "a list of regions"):
                if self.at((*region, "fallback")) not in (None, -1):
                    yield (*region, "fallback")
                yield from ((*tree, "solution") for tree in self._children((*region, "trees"), "a list of trees"))


def read_logic(source: Source, text: str) -> LogicFile:
    document = read_document(source, text, LAZY_TABLES)
    root = document.value

    def incomplete(what: str) -> LoadError:
        return source.error(text.rstrip().count("\n") + 1, f"the logic file ends without {what}; is it cut off?")

    if isinstance(root, list):
        if len(root) < _SHORTEST_LIST:
            raise incomplete(f"its last parts ({len(root)} top-level items of at least {_SHORTEST_LIST})")
        logic = LogicFile(source, document, "list", "classic", dict(_LIST_PARTS))
        for place, item in enumerate(root[1:], 1):
            if isinstance(item, dict) and "MinimumRequiredVersion" in item:
                raise logic.error((place,), f"a second logic file starts here; {_SPLIT}")
    elif isinstance(root, dict):
        for key in ("ArchitectureName", "ProblemType", "Solutions", "LibraryType"):
            if key not in root:
                raise incomplete(key)
        if text.count("\nSolutions:") > 1:  # YAML would keep only the last.
            line = text.count("\n", 0, text.rindex("\nSolutions:")) + 2
            raise source.error(line, f"these are the solutions of a second logic file; {_SPLIT}")
        logic = LogicFile(source, document, "mapping", "classic", dict(_MAPPING_PARTS))
    else:
        raise incomplete("any part")

    problem_type = logic.typed(logic.addresses["problem_type"], dict, "the problem type", required=True)
    if "UseBias" in problem_type or (isinstance(root, dict) and "ExactLogic" in root):
        logic.dialect = "tensilelite"
    # Up to ROCm 6.1, TensileLite ended its list as classic Tensile does, and could leave out the library type.
    is_early = isinstance(root, list) and (
        (len(root) == 11 and "Fp16AltImpl" in problem_type) or (len(root) > 12 and isinstance(root[12], str))
    )
    if isinstance(root, list):
        logic.addresses |= _DIALECT_LIST_PARTS["classic" if is_early else logic.dialect]
    elif root["LibraryType"] == "Matching" and "ExactLogic" not in root:
        if not isinstance(root.get("Library"), dict) or "table" not in root["Library"]:
            raise incomplete("Library.table")
        logic.addresses |= {"table": ("Library", "table"), "library_type": ("Library", "distance")}
        logic.addresses["index_order"] = ("Library", "indexOrder")
    if isinstance(logic.part("arch"), dict):
        arch = logic.addresses["arch"]
        logic.addresses |= {"arch": (*arch, "Architecture"), "cu_count": (*arch, "CUCount"), "is_apu": (*arch, "IsAPU")}
    if logic.dialect == "tensilelite" and not is_early and logic.part("library_type") is None:
        raise incomplete("its library type")
    return logic
