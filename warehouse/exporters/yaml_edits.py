"""Change values of a YAML document by splicing its text, then read the result to check that nothing else changed."""

import json
import re
from collections.abc import Callable, Container, Iterator
from functools import reduce
from itertools import count
from operator import getitem
from typing import Any

import yaml

from warehouse.base.errors import LoadError, WarehouseError
from warehouse.exporters import yaml_spans as spans
from warehouse.exporters.splices import Splice, spliced
from warehouse.exporters.value_edits import Edits, identical
from warehouse.exporters.yaml_spans import BlockCollection, FlowCollection, Span
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.yaml_blocks import read_document
from warehouse.loaders.core.yaml_document import Address
from warehouse.loaders.core.yaml_values import NonFinite

_LONE_CR = re.compile(r"\r(?!\n)")


def splice_yaml(source: Source, text: str, value: Any, edits: Edits, tables: Container[Address] = ()) -> list[Splice]:
    """The splices that make the edits in `text`, whose value is `value`. `tables` is as for `read_document`."""
    refusal = f"{source.label}: this style of YAML cannot be edited safely; save the file in plain block style"
    line_end = match[0] if (match := re.search(r"\r\n?|\n", text)) else "\n"
    inline = _as_json if source.suffix == ".json" else _inline
    try:
        splices = _Splicer(_LONE_CR.sub("\n", text) if "\r" in text else text, line_end, inline).document(value, edits)
        result = read_document(source, spliced(text, splices), tables).value
    except (LoadError, LookupError, StopIteration, yaml.YAMLError) as error:
        raise WarehouseError(refusal) from error
    if not identical(result, edits.applied_to(value)):
        raise WarehouseError(refusal)
    return splices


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
        self._format = inline
        self._formatted: dict[str, str] = {}
        self._text = text
        self._line_end = line_end
        self._touches_anchors = False

    def document(self, value: Any, edits: Edits) -> list[Splice]:
        text = self._text
        splices = list(self._value(spans.root_span(text), value, edits, in_flow=False))
        if self._touches_anchors or any(text.find("&", start, end) >= 0 for start, end, _ in splices):
            splices += self._aliases(value, edits)
        return splices

    def _inline(self, value: Any) -> str:
        """One value is often written into every solution, and PyYAML's writer is slow to start."""
        key = repr(value)
        if key not in self._formatted:
            self._formatted[key] = self._format(value)
        return self._formatted[key]

    def _value(self, span: Span, value: Any, edits: Edits, *, in_flow: bool) -> Iterator[Splice]:
        text = self._text
        start = spans.content_start(text, span)
        self._touches_anchors |= text.find("&", span.start, start) >= 0
        is_mapping = isinstance(value, dict)
        if text.startswith("*", start):
            self._touches_anchors = True
        elif edits.replaces or (in_flow and not value) or (is_mapping and len(edits.removed) == len(value)):
            yield self._replace(span, start, value, self._inline(edits.applied_to(value)), in_flow)
        elif not value:
            yield from self._fill(span, edits.appended)
        else:
            collection = spans.collection_at(text, span)
            is_flow = isinstance(collection, FlowCollection)
            for step, below in edits.children.items():
                if step not in edits.removed:
                    yield from self._value(collection.child(step, is_mapping), value[step], below, in_flow=is_flow)
            if is_mapping:
                yield from self._keys(span, collection, value, edits)
            elif edits.removed or edits.appended:
                yield from self._items(span, collection, edits)

    def _replace(self, span: Span, start: int, old: Any, new: str, in_flow: bool) -> Splice:
        """`start` is where the old value starts, after its anchor."""
        if in_flow:
            end = span.end
        elif isinstance(old, list | dict) and self._text[start] not in "[{":
            return Splice(spans.properties_end(self._text, span), span.end, f" {new}")
        else:
            start, end = spans.token_span(self._text, span)
        return Splice(start, end, f" {new}" if start == end else new)

    def _items(self, span: Span, collection: FlowCollection | BlockCollection, edits: Edits) -> Iterator[Splice]:
        if isinstance(collection, FlowCollection):
            return self._flow_items(collection, edits)
        return self._block_items(span, collection, edits)

    def _keys(
        self, span: Span, collection: FlowCollection | BlockCollection, value: dict[Any, Any], edits: Edits
    ) -> Iterator[Splice]:
        """Remove and insert keys of a mapping that keeps at least one of its own."""
        if not (edits.removed or edits.inserted):
            return
        if isinstance(collection, FlowCollection):
            collection = collection.as_pairs()
        removed = {position for key in edits.removed for position in collection.positions(key)}
        first = next(position for position in count() if position not in removed)
        if first and isinstance(collection, BlockCollection):
            # The first key can share its line with dashes, which belong to the lists around it.
            yield collection.without_first(first)
            removed -= set(range(first))
        if removed:
            yield from self._items(span, collection, Edits(removed=frozenset(removed)))
        for before, keys in edits.new_keys(value).items():
            pairs = [f"{self._inline(key)}: {self._inline(edits.inserted[key])}" for key in keys]
            if before is None:
                yield collection.put_before(first, pairs, self._line_end)
            else:
                yield collection.put_after(collection.positions(before)[-1], pairs, self._line_end)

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
            position = spans.properties_end(text, span)
            yield Splice(position, position, " []")
        else:
            if first_kept != starts[0] and lead.strip():
                yield Splice(spans.line_start(text, first_kept), first_kept, lead)
            if added:
                end = spans.next_line(text, collection.child_end(len(starts) - 1))
                unended = not text.endswith("\n", 0, end) and len(starts) - 1 not in edits.removed
                yield Splice(end, end, self._line_end * unended + " " * collection.column + added + self._line_end)

    def _aliases(self, value: Any, edits: Edits) -> Iterator[Splice]:
        """An alias stays if its anchor stays and both get the same value. Otherwise its value is written out."""
        for alias in spans.aliases(self._text):
            own, anchor = edits.below(alias.address), edits.below(alias.anchor)
            if own is None or not (own or anchor or anchor is None):
                continue
            old = reduce(getitem, alias.anchor, value)
            new = own.applied_to(old) if own else old
            # `_fill` does not keep an anchor.
            if not anchor or (anchor.appended and not old) or not identical(anchor.applied_to(old), new):
                yield Splice(*alias.span, self._inline(new))
