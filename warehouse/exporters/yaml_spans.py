"""Where the values of a YAML document stand in its text. Lines end in LF or CRLF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml

from warehouse.loaders.core.yaml_document import Address

_BEFORE_CONTENT = re.compile(r"(?:\s+|#[^\r\n]*|[&!]\S*)*+")
_BEFORE_ROOT = re.compile(r"(?:\s+|[#%][^\r\n]*|---(?=\s))*+")
_DOCUMENT_END = re.compile(r"[\r\n]\.\.\.(?:\s+|#[^\r\n]*)*+\Z")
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


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def next_line(text: str, position: int) -> int:
    return text.find("\n", position) + 1 or len(text)


def token_span(text: str, span: Span) -> Span:
    """A value without the blanks and comments around it."""
    start = content_start(text, span)
    if start == span.end:
        return Span(span.start, span.start)
    return Span(start, start + next(_nodes(text[start : span.end], depth=0))[1].end)


@dataclass
class FlowCollection:
    """A list or mapping in brackets or braces."""

    items: list[Span]
    keys: list[str | None]
    closing: int

    def child(self, step: Any, is_mapping: bool) -> Span | None:
        if not is_mapping:
            return self.items[int(step)]
        found = [self.items[index + 1] for index in range(0, len(self.items), 2) if self.keys[index] == step]
        return found[-1] if found else None


@dataclass
class BlockCollection:
    text: str
    starts: list[int]
    """The position of each child's `-` or key."""
    end: int
    column: int

    def child(self, step: Any, is_mapping: bool) -> Span | None:
        if not is_mapping:
            return Span(self.starts[step] + 1, self.child_end(step))
        key = re.compile(rf"""(["']?){re.escape(step)}\1[ \t]*:""")
        for index in reversed(range(len(self.starts))):  # Of repeated keys, the last counts.
            if match := key.match(self.text, self.starts[index]):
                return Span(match.end(), self.child_end(index))
        return None

    def child_end(self, index: int) -> int:
        """The end of the child's last line that is neither blank nor a comment."""
        end = self.starts[index + 1] if index + 1 < len(self.starts) else self.end
        while True:
            start = line_start(self.text, end)
            content = self.text[start:end].strip()
            if start <= self.starts[index] or (content and not content.startswith("#")):
                return end
            end = start - (2 if self.text.startswith("\r\n", start - 2) else 1)


def collection_at(text: str, span: Span) -> FlowCollection | BlockCollection:
    start = content_start(text, span)
    if pair := _TWO_NUMBERS.match(text, start):
        return FlowCollection([Span(*pair.span(1)), Span(*pair.span(2))], [pair[1], pair[2]], pair.end() - 1)
    if text[start] in "[{":
        nodes = list(_nodes(text[start : span.end], depth=1))
        items = [Span(start + item.start, start + item.end) for _, item in nodes]
        return FlowCollection(items[:-1], [key for key, _ in nodes[:-1]], items[-1].end - 1)
    column = start - line_start(text, start)
    opener = r"(?=-(?:\s|\Z))" if _ITEM.match(text, start) else r"(?=[^\s#])(?!-\s)"
    siblings = re.compile("\n" + " " * column + opener).finditer(text, start, span.end)
    return BlockCollection(text, [start, *(match.end() for match in siblings)], span.end, column)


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
