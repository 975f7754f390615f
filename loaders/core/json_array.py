"""Cut the one long array out of a JSON object. DuckDB streams an array, but would hold the whole object in memory."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from warehouse.loaders.core.source import MAX_LINE_CHARS, Source

MAX_OUTSIDE_BYTES = 4 * 1024 * 1024
"""The most that the object may hold before the array, and after it."""

_POSSIBLE_END = re.compile(rb'\}\s*\](?=\s*(?:,\s*"|\}\s*\Z))')
_EMPTY = re.compile(rb"\[\s*\]")
_ENDS_TRIED = 200


def cut_array(source: Source, key: str, target: Path, mark: Callable[[bytes, int], bytes]) -> dict[str, Any]:
    """Write the array of objects at `key` to `target`, unchecked, and return the rest of the object.

    Each piece of the array goes through `mark(piece, line)`. No piece ends inside a word.
    """
    pieces = _pieces(source)
    head, first = _split_at_start(source, key, pieces)
    line = 1 + head.count(b"\n")
    with target.open("w+b") as file:
        for piece in chain([first], pieces):
            file.write(mark(piece, line))
            line += piece.count(b"\n")
        tail_start = file.seek(max(file.tell() - MAX_OUTSIDE_BYTES, 0))
        tail = file.read()
        empty = None if tail_start else _EMPTY.match(tail)
        # The array ends at the first `]` after which the text completes the object.
        for end in [empty] if empty else list(_POSSIBLE_END.finditer(tail))[-_ENDS_TRIED:]:
            with suppress(ValueError, RecursionError):
                rest: dict[str, Any] = json.loads(head + b"[]" + tail[end.end() :], strict=False)
                if rest.get(key) == []:
                    file.truncate(tail_start + end.end())
                    return rest
    last_line = line - tail.endswith(b"\n")
    raise source.error(last_line, f"the JSON around {key} is cut off or damaged; save or fetch the file again")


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
