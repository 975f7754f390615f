"""PyYAML's reading of a text, with limits on nesting and on what aliases expand to."""

import math
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import yaml
from yaml.composer import Composer, ComposerError
from yaml.constructor import ConstructorError, SafeConstructor
from yaml.cyaml import CParser  # type: ignore[attr-defined]
from yaml.reader import ReaderError
from yaml.resolver import Resolver

from warehouse.loaders.core.source import Source
from warehouse.loaders.core.yaml_document import Address, Document

MAX_DEPTH = 64
MAX_ALIASED_CHARS = 256 * 1024 * 1024
_NODE_CHARS = 16


class NonFinite(float):
    """Infinity or NaN. A type of its own, because JSON writers would silently turn the plain float into null."""


@dataclass
class Anchors:
    """The anchors of one document, which may be read in several pieces."""

    nodes: dict[str, yaml.Node] = field(default_factory=dict)
    extents: dict[str, tuple[int, int]] = field(default_factory=dict)
    """The expanded size and the height of each anchor that is complete."""
    aliased_chars: int = 0


class GuardedLoader(Composer, CParser, SafeConstructor, Resolver):
    """libyaml's parser under PyYAML's own composer, which unlike the compiled one can be stopped in time."""

    def __init__(self, text: str, anchors: Anchors | None = None) -> None:
        CParser.__init__(self, text)
        SafeConstructor.__init__(self)
        Resolver.__init__(self)
        self._known = anchors or Anchors()
        self.anchors = self._known.nodes
        self.has_block_scalar = False
        self._depth = self._deepest = self._chars = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event: Any = self.peek_event()
        if isinstance(event, yaml.AliasEvent):
            self._count_alias(event)
            return super().compose_node(parent, index)
        if isinstance(event, yaml.ScalarEvent):
            self.has_block_scalar |= event.style in ("|", ">")
            size = _NODE_CHARS + len(event.value)
        else:
            size = _NODE_CHARS
        chars, deepest = self._chars, self._deepest
        self._chars += size
        self._depth = self._deepest = self._depth + 1
        self._check_depth(event)
        node = super().compose_node(parent, index)
        self._depth -= 1
        if event.anchor is not None:
            self._known.extents[event.anchor] = (self._chars - chars, self._deepest - self._depth)
        self._deepest = max(deepest, self._deepest)
        return node

    def _count_alias(self, event: Any) -> None:
        if event.anchor not in self.anchors:
            return  # The composer reports it.
        if event.anchor not in self._known.extents:
            raise ComposerError(None, None, f"the alias *{event.anchor} contains itself", event.start_mark)
        chars, height = self._known.extents[event.anchor]
        self._chars += chars
        self._deepest = max(self._deepest, self._depth + height)
        self._check_depth(event)
        self._known.aliased_chars += chars
        if self._known.aliased_chars > MAX_ALIASED_CHARS:
            message = f"aliases expand to more than the limit of {MAX_ALIASED_CHARS >> 20} MB"
            raise ComposerError(None, None, message, event.start_mark)

    def _check_depth(self, event: Any) -> None:
        if self._deepest > MAX_DEPTH:
            raise ComposerError(None, None, f"nested deeper than the limit of {MAX_DEPTH} levels", event.start_mark)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            value = super().construct_object(node, deep)
        except (ValueError, OverflowError, KeyError, IndexError, AttributeError) as error:
            # PyYAML lets these escape for values such as the date 2024-13-45 or `!!bool maybe`.
            raise ConstructorError(None, None, f"not a valid {node.tag.split(':')[-1]}", node.start_mark) from error
        return NonFinite(value) if type(value) is float and not math.isfinite(value) else value


def read_with_pyyaml(source: Source, text: str) -> Document:
    """Read any YAML text. The document knows the line of every value."""

    @cache
    def children(address: Address) -> dict[str, tuple[int, Any]]:
        node = children(address[:-1]).get(str(address[-1]), (0, None))[1] if address else root
        if isinstance(node, yaml.MappingNode):
            return {key.value: (key.start_mark.line + 1, child) for key, child in node.value}
        items = node.value if isinstance(node, yaml.SequenceNode) else ()
        return {str(position): (child.start_mark.line + 1, child) for position, child in enumerate(items)}

    try:
        loader = GuardedLoader(text)
        root = loader.get_single_node()
        value = None if root is None else loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        last_line = text.rstrip().count("\n") + 1
        line = min(mark.line + 1, last_line) if mark else None
        message = " ".join(filter(None, (error.context, error.problem)))
        advice = "is the file cut off?" if line == last_line else "fix this line"
        raise source.error(line, f"invalid YAML: {message}; {advice}") from error
    except ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise source.error(line, f"invalid YAML: {error.reason}; remove the character") from error
    return Document(source, value, cache(lambda address: [line for line, _ in children(address).values()]))
