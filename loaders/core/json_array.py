"""Cut the one long array out of a JSON object. DuckDB streams an array, but would hold the whole object in memory."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from warehouse.loaders.core.source import MAX_LINE_CHARS, Source

PART_BYTES = 12 * 1024 * 1024
MAX_OUTSIDE_BYTES = 4 * 1024 * 1024
"""The most that the object may hold before the array, and after it."""

_POSSIBLE_END = re.compile(rb'\}\s*\](?=\s*(?:,\s*"|\}\s*\Z))')
_EMPTY = re.compile(rb"\[\s*\]")
_ENDS_TRIED = 200


class LongArray:
    """The array of objects at `key`. `between` matches a `},` after which the next object of the array starts.

    The array's text is not checked. If `between` matches in another place, the parts are not valid JSON.
    """

    def __init__(self, source: Source, key: str, between: re.Pattern[bytes]) -> None:
        self._source, self._key, self._between = source, key, between
        self.rest: dict[str, Any] = {}
        """The object without the array, once all parts are written."""

    def parts(self, stage: Callable[[], Path], mark: Callable[[bytes, int], bytes]) -> Iterator[tuple[str, int]]:
        """Write the array as several shorter ones, and yield the path and the first line of each.

        Each piece of text goes through `mark(piece, line)`. No piece ends inside a word.
        """
        pieces = _pieces(self._source)
        head, first = _split_at_start(self._source, self._key, pieces)
        line = 1 + head.count(b"\n")
        while True:
            path, first_line = stage(), line
            with path.open("w+b") as file:
                for piece in chain([first], pieces):
                    cut = self._between.search(piece) if file.tell() > PART_BYTES else None
                    text = piece[: cut.end() - 1] + b"]" if cut else piece
                    file.write(mark(text, line))
                    line += text.count(b"\n")
                    if cut:
                        first = b"[" + piece[cut.end() :]
                        break
                else:
                    self._cut_off_tail(file, head, line)
            yield str(path), first_line
            if not cut:
                return

    def _cut_off_tail(self, file: BinaryIO, head: bytes, last_line: int) -> None:
        """The array ends at the first `]` after which the text completes the object."""
        tail_start = file.seek(max(file.tell() - MAX_OUTSIDE_BYTES, 0))
        tail = file.read()
        empty = None if tail_start else _EMPTY.match(tail)
        for end in [empty] if empty else list(_POSSIBLE_END.finditer(tail))[-_ENDS_TRIED:]:
            with suppress(ValueError, RecursionError):
                self.rest = json.loads(head + b"[]" + tail[end.end() :], strict=False)
                if self.rest.get(self._key) == []:
                    file.truncate(tail_start + end.end())
                    return
        message = f"the JSON around {self._key} is cut off or damaged; save or fetch the file again"
        raise self._source.error(last_line - tail.endswith(b"\n"), message)


def _split_at_start(source: Source, key: str, pieces: Iterator[bytes]) -> tuple[bytes, bytes]:
    start = re.compile(rb'"%s"\s*:\s*(?=\[)' % key.encode())
    text = b""
    for piece in pieces:
        text += piece
        if found := start.search(text):
            return text[: found.end()], text[found.end() :]
        if len(text) > MAX_OUTSIDE_BYTES:
            break
    limit = f"in its first {MAX_OUTSIDE_BYTES >> 20} MB"
    raise source.error(None, f"has no list {key} {limit}, so it is cut off or of another kind; check the file")


def _pieces(source: Source) -> Iterator[bytes]:
    """Valid UTF-8, in pieces that end after a `}`. A profiler copies names from memory, whatever bytes they hold."""
    rest = b""
    for data in (block.encode() for _, block in source.blocks()) if source.marks else source.unzipped(size=256 * 1024):
        end = data.rfind(b"}") + 1
        if end:
            yield _valid(rest + data[:end])
        rest = data[end:] if end else rest + data
        if len(rest) > MAX_LINE_CHARS:
            raise source.error(None, f"one JSON object is larger than the limit of {MAX_LINE_CHARS >> 20} MB")
    yield _valid(rest)


def _valid(data: bytes) -> bytes:
    return data if data.isascii() else data.decode(errors="replace").encode()
