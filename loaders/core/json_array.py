"""Cut the one long array out of a JSON object, into short arrays. DuckDB would hold the whole object in memory."""

import json
import re
from collections.abc import Iterator, Set
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from warehouse.loaders.core.source import MAX_LINE_CHARS, Source

PART_BYTES = 512 * 1024  # DuckDB parses a part that fits a CPU cache much faster than a large one.
MAX_OUTSIDE_BYTES = 4 * 1024 * 1024
"""The most that the object may hold before the array, and after it."""

_POSSIBLE_CUT = re.compile(rb"\}\s*,\s*(?=\{)")
_POSSIBLE_END = re.compile(rb'\}\s*\](?=\s*(?:,\s*"|\}\s*\Z))')
_EMPTY = re.compile(rb"\[\s*\]")
_CUTS_TRIED = 50
_ENDS_TRIED = 200
_ITEM_BYTES = 64 * 1024


class LongArray:
    """The array of objects at `key`. Its text is not checked.

    It is cut before an object that has one of the `item_keys`. If that one is nested, the parts are not valid JSON.
    """

    def __init__(self, source: Source, key: str, item_keys: Set[str]) -> None:
        self._source, self._key, self._item_keys = source, key, item_keys
        self._blocks = _blocks(source)
        self._head, self._first = self._split_at_start()
        self.first_line = 1 + self._head.count(b"\n")
        self.rest: dict[str, Any] = {}
        """The object without the array, once all parts are read."""

    def parts(self) -> Iterator[bytes]:
        """Arrays in valid UTF-8. Together they have all items, and all line ends from `first_line` to the last item."""
        waiting: list[bytes | memoryview] = [self._first]
        for block in self._blocks:
            if comma := self._comma_between_items(block):
                yield _valid(b"".join([*waiting, memoryview(block)[:comma], b"]"]))
                waiting = [b"[", memoryview(block)[comma + 1 :]]
            elif sum(map(len, waiting)) > MAX_LINE_CHARS:
                message = f"one item of {self._key} is damaged, or larger than the limit of {MAX_LINE_CHARS >> 20} MB"
                raise self._source.error(None, message)
            else:
                waiting.append(block)
        yield self._without_tail(_valid(b"".join(waiting)))

    def _comma_between_items(self, block: bytes) -> int | None:
        for cut in islice(_POSSIBLE_CUT.finditer(block), _CUTS_TRIED):
            with suppress(ValueError, RecursionError):
                item, _ = json.JSONDecoder().raw_decode(block[cut.end() : cut.end() + _ITEM_BYTES].decode("latin-1"))
                if item.keys() & self._item_keys:
                    return block.index(b",", cut.start())
        return None

    def _split_at_start(self) -> tuple[bytes, bytes]:
        start = re.compile(rb'"%s"\s*:\s*(?=\[)' % self._key.encode())
        text = b""
        for block in self._blocks:
            text += block
            if found := start.search(text):
                return _valid(text[: found.end()]), text[found.end() :]
            if len(text) > MAX_OUTSIDE_BYTES:
                break
        missing = f"has no list {self._key} in its first {MAX_OUTSIDE_BYTES >> 20} MB"
        raise self._source.error(None, f"{missing}, so it is cut off or of another kind; check the file")

    def _without_tail(self, last: bytes) -> bytes:
        """The array ends at the first `]` after which the text completes the object."""
        ends = list(_POSSIBLE_END.finditer(last, max(len(last) - MAX_OUTSIDE_BYTES, 0)))[-_ENDS_TRIED:]
        for end in filter(None, chain([_EMPTY.match(last)], ends)):
            with suppress(ValueError, RecursionError):
                self.rest = json.loads(self._head + b"[]" + last[end.end() :], strict=False)
                if self.rest.get(self._key) == []:
                    return last[: end.end()]
        message = f"the JSON around {self._key} is cut off or damaged; save or fetch the file again"
        raise self._source.error(self._last_line(), message)

    def _last_line(self) -> int:
        line_ends, is_ended = 0, False
        for block in _blocks(self._source):
            line_ends, is_ended = line_ends + block.count(b"\n"), block.endswith(b"\n")
        return line_ends + (not is_ended)


def _blocks(source: Source) -> Iterator[bytes]:
    return (block.encode() for _, block in source.blocks()) if source.marks else source.unzipped(size=PART_BYTES)


def _valid(data: bytes) -> bytes:
    """A profiler copies names from memory, whatever bytes they hold."""
    return data if data.isascii() else data.decode(errors="replace").encode()
