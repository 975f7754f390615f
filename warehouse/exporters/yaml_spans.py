"""Where the values of a YAML document stand in its text. Lines end in LF or CRLF."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import yaml

from warehouse.exporters.splices import Splice
from warehouse.loaders.core.yaml_document import Address

_BEFORE_CONTENT = re.compile(r"(?:\s+|#[^\r\n]*|[&!]\S*)*+")
_BEFORE_ROOT = re.compile(r"(?:\s+|[#%][^\r\n]*|---(?=\s))*+")
_DOCUMENT_END = re.compile(r"[\r\n]\.\.\.(?:\s+|#[^\r\n]*)*+\Z")
_PROPERTIES = re.compile(r"(?:[ \t]+[&!]\S*)*")
_INDENT = re.compile(" *")
_ONE_WORD = re.compile(r"-?\w[\w.+-]*")
_ITEM = re.compile(r"-(?:\s|\Z)")
# Renumbering reads one of these for each entry of a table, so PyYAML is not used for them.
_TWO_NUMBERS = re.compile(r"\[([0-9]+), ([0-9][-+.e0-9]*)\]")


class Span(NamedTuple):
    start: int
    """In a block collection, just after the value's `-` or `:`."""
    end: int


def root_span(text: str) -> Span:
    closing = _DOCUMENT_END.search(text, max(len(text) - 1024, 0))
    return Span(_end_of(_BEFORE_ROOT, text, 0), closing.start() if closing else len(text))


def content_start(text: str, span: Span) -> int:
    """The position after blanks, comments and an anchor."""
    return min(_end_of(_BEFORE_CONTENT, text, span.start), span.end)


def properties_end(text: str, span: Span) -> int:
    """The position after an anchor or tag that stands on the line of the value's `-` or `:`."""
    return _end_of(_PROPERTIES, text, span.start)


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def next_line(text: str, position: int) -> int:
    return text.find("\n", position) + 1 or len(text)


def token_span(text: str, span: Span) -> Span:
    """A value without the blanks and comments around it."""
    start = content_start(text, span)
    if start == span.end:
        return Span(span.start, span.start)
    if _ONE_WORD.fullmatch(text, start, span.end):
        return Span(start, span.end)
    return Span(start, start + next(_nodes(text[start : span.end], depth=0))[1].end)


@dataclass
class FlowCollection:
    """A list or mapping in brackets or braces."""

    items: list[Span]
    keys: list[str | None]
    closing: int

    def child(self, step: Any, is_mapping: bool) -> Span:
        return self.items[2 * self.as_pairs().positions(step)[-1] + 1 if is_mapping else step]

    def as_pairs(self) -> "FlowCollection":
        """A mapping with each key and its value as one item."""
        pairs = [Span(key.start, value.end) for key, value in zip(self.items[::2], self.items[1::2], strict=True)]
        return FlowCollection(pairs, self.keys[::2], self.closing)

    def positions(self, key: str) -> list[int]:
        return [position for position, found in enumerate(self.keys) if found == key]

    def put_before(self, position: int, texts: list[str], _line_end: str) -> Splice:
        start = self.items[position].start
        return Splice(start, start, "".join(f"{text}, " for text in texts))

    def put_after(self, position: int, texts: list[str], _line_end: str) -> Splice:
        end = self.items[position].end
        return Splice(end, end, "".join(f", {text}" for text in texts))


@dataclass
class BlockCollection:
    text: str
    start: int
    end: int
    column: int

    @cached_property
    def starts(self) -> list[int]:
        """The position of each child's `-` or key."""
        return [self.start, *(match.end() for match in self._siblings().finditer(self.text, self.start, self.end))]

    def child(self, step: Any, is_mapping: bool) -> Span:
        """Raises a `LookupError` for a key that comes from a merge key."""
        if not is_mapping:
            return Span(self.starts[step] + 1, self.child_end(step))
        start, end = self._keys(step)[-1]  # Of repeated keys, the last counts.
        following = self._siblings().search(self.text, end, self.end)
        return Span(end, self._content_end(start, following.end() if following else self.end))

    def positions(self, key: str) -> list[int]:
        return [bisect_left(self.starts, start) for start, _ in self._keys(key)]

    def child_end(self, index: int) -> int:
        """The end of the child's last line that is neither blank nor a comment."""
        starts = self.starts
        return self._content_end(starts[index], starts[index + 1] if index + 1 < len(starts) else self.end)

    def without_first(self, number: int) -> Splice:
        """Take out the first children. What follows them moves to where they started."""
        following = next_line(self.text, self.child_end(number - 1))
        return Splice(self.start, _end_of(_INDENT, self.text, following))

    def put_before(self, position: int, texts: list[str], line_end: str) -> Splice:
        start = self.starts[position]
        return Splice(start, start, "".join(text + line_end + " " * self.column for text in texts))

    def put_after(self, position: int, texts: list[str], line_end: str) -> Splice:
        end = next_line(self.text, self.child_end(position))
        lines = "".join(" " * self.column + text + line_end for text in texts)
        return Splice(end, end, lines if self.text.endswith("\n", 0, end) else line_end + lines)

    def _siblings(self) -> re.Pattern[str]:
        return _child_start(self.column, bool(_ITEM.match(self.text, self.start)))

    def _keys(self, key: str) -> list[tuple[int, int]]:
        """Where the key stands, with its colon."""
        first, later = _key_patterns(key, self.column)
        matches = (first.match(self.text, self.start), *later.finditer(self.text, self.start, self.end))
        return [match.span(1) for match in matches if match]

    def _content_end(self, first: int, end: int) -> int:
        while True:
            start = line_start(self.text, end)
            content = self.text[start:end].strip()
            if start <= first or (content and not content.startswith("#")):
                return end
            end = start - (2 if self.text.startswith("\r\n", start - 2) else 1)


@lru_cache
def _child_start(column: int, is_list: bool) -> re.Pattern[str]:
    return re.compile("\n" + " " * column + (r"(?=-(?:\s|\Z))" if is_list else r"(?=[^\s#])(?!-\s)"))


@lru_cache
def _key_patterns(key: str, column: int) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For the first key of a mapping, and for the others."""
    name = re.escape(key)
    pattern = rf"""((?:{name}|"{name}"|'{name}')[ \t]*:)(?!\S)"""
    return re.compile(pattern), re.compile("\n" + " " * column + pattern)


def collection_at(text: str, span: Span) -> FlowCollection | BlockCollection:
    start = content_start(text, span)
    if pair := _TWO_NUMBERS.match(text, start):
        return FlowCollection([Span(*pair.span(1)), Span(*pair.span(2))], [pair[1], pair[2]], pair.end() - 1)
    if text[start] in "[{":
        nodes = list(_nodes(text[start : span.end], depth=1))
        items = [Span(start + item.start, start + item.end) for _, item in nodes]
        return FlowCollection(items[:-1], [key for key, _ in nodes[:-1]], items[-1].end - 1)
    return BlockCollection(text, start, span.end, start - line_start(text, start))


class Alias(NamedTuple):
    address: Address
    span: Span
    anchor: Address


def aliases(text: str) -> Iterator[Alias]:
    """Every alias of the document, with the address of the value that it repeats."""
    anchors: dict[str, Address] = {}
    steps: list[Any] = []
    counts: list[int | None] = []  # Nodes seen so far in each open mapping; None for a list.
    for event in _events(text):
        if isinstance(event, yaml.CollectionEndEvent):
            steps.pop()
            counts.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        if counts and counts[-1] is None:
            steps[-1] += 1
        elif counts and counts[-1] is not None:
            if counts[-1] % 2 == 0:
                steps[-1] = getattr(event, "value", None)
            counts[-1] += 1
        if isinstance(event, yaml.AliasEvent):
            yield Alias(tuple(steps), _span_of(event), anchors[str(event.anchor)])
        elif event.anchor is not None:
            anchors[event.anchor] = tuple(steps)
        if isinstance(event, yaml.CollectionStartEvent):
            steps.append(-1)
            counts.append(0 if isinstance(event, yaml.MappingStartEvent) else None)


def _events(text: str) -> Iterator[Any]:
    return iter(yaml.CSafeLoader(text).get_event, None)


def _span_of(event: Any) -> Span:
    return Span(event.start_mark.index, event.end_mark.index)


def _nodes(text: str, depth: int) -> Iterator[tuple[str | None, Span]]:
    """The text and span of each value at most `depth` levels into the first value of a text, in the order they end."""
    open_starts: list[int] = []
    for event in _events(text):
        start, end = _span_of(event)
        if isinstance(event, yaml.CollectionStartEvent):
            open_starts.append(start)
        elif isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent):
            start = open_starts.pop() if isinstance(event, yaml.CollectionEndEvent) else start
            if len(open_starts) <= depth:
                yield getattr(event, "value", None), Span(start, end)
            if not open_starts:
                return


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position
