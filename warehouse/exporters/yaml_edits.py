"""Change values of a YAML document by splicing its text, then read the result to check that nothing else changed."""

import json
import marshal
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import yaml

from warehouse.base.errors import LoadError, WarehouseError
from warehouse.exporters import yaml_spans as spans
from warehouse.exporters.plans import same_value
from warehouse.exporters.splices import Splice, spliced
from warehouse.exporters.yaml_spans import BlockCollection, FlowCollection, Span
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.yaml_blocks import read_document
from warehouse.loaders.core.yaml_document import Address
from warehouse.loaders.core.yaml_values import NonFinite

_KEEP: Any = object()
_PROPERTIES = re.compile(r"(?:[ \t]+[&!]\S*)*")
_ANCHOR_OR_ALIAS = re.compile(r"[&*][\w-]")
_LONE_CR = re.compile(r"\r(?!\n)")


@dataclass(slots=True)
class Edits:
    """What to change in one value and below it. Addresses are those of the original document."""

    children: dict[Any, "Edits"] = field(default_factory=dict)
    removed: set[int] = field(default_factory=set)
    appended: list[Any] = field(default_factory=list)
    replacement: Any = _KEEP

    def __bool__(self) -> bool:
        return bool(self.children or self.removed or self.appended or self.replacement is not _KEEP)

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

    def applied_to(self, value: Any) -> Any:
        if self.replacement is not _KEEP:
            return self.replacement
        result = dict(value) if isinstance(value, dict) else list(value or ())
        for step, edits in self.children.items():
            result[step] = edits.applied_to(value[step])
        if isinstance(result, dict):
            return result
        return [item for position, item in enumerate(result) if position not in self.removed] + self.appended

    def _at(self, address: Address) -> "Edits":
        edits = self
        for step in address:
            if step not in edits.children:
                edits.children[step] = Edits()
            edits = edits.children[step]
        return edits


def splice_yaml(source: Source, text: str, value: Any, edits: Edits) -> list[Splice]:
    """The splices that make the edits in `text`, whose value is `value`."""
    refusal = f"{source.label}: this style of YAML cannot be edited safely; save the file in plain block style"
    line_end = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
    inline = _as_json if source.suffix == ".json" else _inline
    try:
        splices = list(_Splicer(_LONE_CR.sub("\n", text), line_end, inline).document(value, edits))
        result = read_document(source, spliced(text, splices)).value
    except (LoadError, LookupError, StopIteration, yaml.YAMLError) as error:
        raise WarehouseError(refusal) from error
    if not _identical(result, edits.applied_to(value)):
        raise WarehouseError(refusal)
    return splices


def _identical(first: Any, second: Any, depth: int = 2) -> bool:
    """Unlike ==, this tells 1, 1.0 and true apart."""
    if depth and type(first) is type(second) is list and len(first) == len(second):
        # Pieces that kept their text are mostly the very same objects.
        return all(a is b or _identical(a, b, depth - 1) for a, b in zip(first, second, strict=True))
    with suppress(ValueError):  # For infinity or a date, say. Version 2 does not depend on which objects are shared.
        if marshal.dumps(first, 2) == marshal.dumps(second, 2):
            return True
    return same_value(first, second)


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True  # TensileLite's build does not resolve them.


_Dumper.add_representer(NonFinite, _Dumper.represent_float)


def _dump(value: Any, *, flow: bool | None) -> str:
    return yaml.dump(value, Dumper=_Dumper, default_flow_style=flow, sort_keys=False, width=2**30).rstrip("\n")


def _inline(value: Any) -> str:
    return str(value) if type(value) is int else _dump([value], flow=True)[1:-1]


def _as_json(value: Any) -> str:
    return json.dumps(value, default=str)  # A value that JSON cannot hold fails the check after the edit.


class _Splicer:
    def __init__(self, text: str, line_end: str, inline: Callable[[Any], str]) -> None:
        self._inline = inline
        self._text = text
        self._line_end = line_end
        self._touches_anchors = False

    def document(self, value: Any, edits: Edits) -> Iterator[Splice]:
        yield from self._value(spans.root_span(self._text), value, edits, in_flow=False, depth=0)
        if self._touches_anchors:
            yield from self._aliases_to_edited_values(value, edits)

    def _value(self, span: Span, value: Any, edits: Edits, *, in_flow: bool, depth: int) -> Iterator[Splice]:
        text = self._text
        if depth == 1 or (depth == 0 and (edits.removed or edits.appended)):
            self._touches_anchors |= bool(_ANCHOR_OR_ALIAS.search(text, *span))
        is_alias = text.startswith("*", spans.content_start(text, span))
        if edits.replacement is not _KEEP or is_alias or (in_flow and not value):
            yield self._replace(span, self._inline(edits.applied_to(value)), in_flow)
        elif not value:
            yield from self._fill(span, edits.appended)
        else:
            collection = spans.collection_at(text, span)
            is_flow = isinstance(collection, FlowCollection)
            for step, below in edits.children.items():
                if step not in edits.removed:
                    child = collection.child(step, isinstance(value, dict))
                    if child is None:
                        raise KeyError(step)  # It comes from a merge key.
                    yield from self._value(child, value[step], below, in_flow=is_flow, depth=depth + 1)
            if isinstance(collection, FlowCollection):
                yield from self._flow_items(collection, edits)
            else:
                yield from self._block_items(span, collection, edits)

    def _replace(self, span: Span, new: str, in_flow: bool) -> Splice:
        start, end = span if in_flow else spans.token_span(self._text, span)
        return Splice(start, end, f" {new}" if start == end else new)

    def _block_text(self, items: list[Any], column: int) -> str:
        """Lines of a list that starts in `column`, without the first one's indentation or the last one's end."""
        as_flow = not any(isinstance(item, list | dict) for item in items)
        lines = [f"- {self._inline(item)}" for item in items] if as_flow else _dump(items, flow=None).split("\n")
        return (self._line_end + " " * column).join(lines)

    def _fill(self, span: Span, items: list[Any]) -> Iterator[Splice]:
        """Put items in the place of `[]` or null."""
        text = self._text
        line = text[spans.line_start(text, span.start) : span.start]
        token = spans.token_span(text, span)
        if line.endswith("-"):
            yield Splice(span.start, token.end, " " + self._block_text(items, len(line) + 1))
        else:
            column = len(line) - len(line.lstrip(" -"))
            yield Splice(span.start, token.end)
            yield Splice(span.end, span.end, self._line_end + " " * column + self._block_text(items, column))

    def _flow_items(self, collection: FlowCollection, edits: Edits) -> Iterator[Splice]:
        items = collection.items
        last_kept = max(set(range(len(items))) - edits.removed, default=-1)
        for position in edits.removed:
            if position < last_kept:
                yield Splice(items[position].start, items[position + 1].start)
        added = "".join(f", {self._inline(value)}" for value in edits.appended)
        if last_kept < 0:
            yield Splice(items[0].start, collection.closing, added[2:])
        elif added or last_kept < len(items) - 1:
            yield Splice(items[last_kept].end, items[-1].end, added)

    def _block_items(self, span: Span, collection: BlockCollection, edits: Edits) -> Iterator[Splice]:
        text, starts = self._text, collection.starts
        for position in edits.removed:
            end = spans.next_line(text, collection.child_end(position))
            yield Splice(spans.line_start(text, starts[position]), end)
        # The first item can share its line with the dashes of the lists around it.
        first_line = spans.line_start(text, starts[0])
        lead = text[first_line : starts[0]]
        first_kept = next((start for position, start in enumerate(starts) if position not in edits.removed), None)
        added = self._block_text(edits.appended, collection.column)
        if first_kept is None and (added or lead.strip()):
            yield Splice(first_line, first_line, lead + (added or "[]") + self._line_end)
        elif first_kept is None:
            properties = _PROPERTIES.match(text, span.start)
            position = properties.end() if properties else span.start
            yield Splice(position, position, " []")
        else:
            if first_kept != starts[0] and lead.strip():
                yield Splice(spans.line_start(text, first_kept), first_kept, lead)
            if added:
                end = spans.next_line(text, collection.child_end(len(starts) - 1))
                unended = not text.endswith("\n", 0, end) and len(starts) - 1 not in edits.removed
                yield Splice(end, end, self._line_end * unended + " " * collection.column + added + self._line_end)

    def _aliases_to_edited_values(self, value: Any, edits: Edits) -> Iterator[Splice]:
        """An alias whose anchor goes or changes must keep its value, so that is written out in its place."""
        for alias in spans.aliases(self._text):
            if _is_affected(edits, alias.anchor) and not _is_affected(edits, alias.address):
                repeated = value
                for step in alias.anchor:
                    repeated = repeated[step]
                yield Splice(*alias.span, self._inline(repeated))


def _is_affected(edits: Edits, address: Address) -> bool:
    """Whether a value is changed, or lies in one that is removed or replaced."""
    for step in address:
        if edits.replacement is not _KEEP or step in edits.removed:
            return True
        if step not in edits.children:
            return False
        edits = edits.children[step]
    return True
