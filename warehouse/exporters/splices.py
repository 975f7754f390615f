"""Edits as cuts and insertions in a text, so that the rest keeps its bytes, and their diff."""

import io
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

_CONTEXT = 3


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    parts: list[str] = []
    position = 0
    for start, end, insertion in sorted(splices, key=lambda splice: splice[:2]):
        parts += (text[position:start], insertion)
        position = max(position, end)
    parts.append(text[position:])
    return "".join(parts)


_Change = tuple[int, int, list[str]]  # The old lines from the first up to the second are replaced by the list.


def unified_diff(text: str, splices: Iterable[Splice], old_name: str, new_name: str) -> str:
    """Made from the splices themselves: comparing the texts would take minutes on a file of near-equal lines."""
    lines = _lines(text)
    hunks: list[list[_Change]] = []
    for change in _changes(text, lines, splices):
        if not hunks or change[0] - hunks[-1][-1][1] > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(change)
    out, shift = [f"--- {old_name}\n", f"+++ {new_name}\n"] if hunks else [], 0
    for hunk in hunks:
        first, last = max(hunk[0][0] - _CONTEXT, 0), min(hunk[-1][1] + _CONTEXT, len(lines))
        growth = sum(len(new) - (end - start) for start, end, new in hunk)
        out.append(f"@@ -{_range(first, last - first)} +{_range(first + shift, last - first + growth)} @@\n")
        for start, end, new in hunk:
            for mark, part in (" ", lines[first:start]), ("-", lines[start:end]), ("+", new):
                out += (mark + line for line in part)
            first = end
        out += (f" {line}" for line in lines[first:last])
        shift += growth
    return "".join(line if line.endswith(("\n", "\r")) else f"{line}\n\\ No newline at end of file\n" for line in out)


def _lines(text: str) -> list[str]:
    return list(io.StringIO(text, newline=""))


def _range(first: int, length: int) -> str:
    return f"{first + 1 if length else first},{length}"


def _changes(text: str, lines: list[str], splices: Iterable[Splice]) -> Iterator[_Change]:
    starts = list(accumulate(map(len, lines), initial=0))
    last_open_line = len(lines) if text.endswith(("\n", "\r")) else max(len(lines) - 1, 0)
    groups: list[tuple[int, int, list[Splice]]] = []
    for splice in sorted(splices, key=lambda splice: splice[:2]):
        first = min(bisect_right(starts, splice.start) - 1, last_open_line)
        last = bisect_left(starts, splice.end)
        before = text[starts[first] : splice.start] + splice.text
        if starts[last] == splice.end and before and not before.endswith(("\n", "\r")):
            last = min(last + 1, len(lines))  # The splice joins its line with the next one.
        if groups and first < groups[-1][1]:
            groups[-1][2].append(splice)
            groups[-1] = (groups[-1][0], max(last, groups[-1][1]), groups[-1][2])
        else:
            groups.append((first, last, [splice]))
    for first, last, group in groups:
        offset = starts[first]
        moved = (Splice(start - offset, end - offset, insertion) for start, end, insertion in group)
        yield first, last, _lines(spliced(text[offset : starts[last]], moved))
