"""A server's log with the shapes that AITER found no tuned row for. Hits and all other lines are skipped."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from warehouse.loaders.aiter import sheet
from warehouse.loaders.core.rows import Rows, SkippedLines
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.log_lines import log_has
from warehouse.loaders.gemm.size import add_sizes

_Miss = tuple[str | None, tuple[tuple[str, str], ...]]

MAX_MISSES = 250_000

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_MESSAGE = re.compile(r"shape (?:is )?(?:B:|M:)|\[fused_moe\] using ")
_MISS = re.compile(r"not found tuned|\bdefault for\b")
_GEMM = re.compile(
    r"shape is ((?:B:\d+, *)?M:\d+, *N:\d+, *K:\d+.*?), not found tuned(?:/padded)? config in (.+?), (?:will|the)"
)
_PAIR = re.compile(r"(\w+)[:=] ?'?([\w.]+)")
_MOE = re.compile(r"\[fused_moe\] using [12]stage(?: \w+)? default for \((.*?)\)")
_ENUM = re.compile(r"<([\w.]+): -?\d+>")


def recognises(source: Source) -> bool:
    return source.suffix != ".csv" and log_has(source, "[aiter", _MESSAGE.search)


def load(source: Source, rows: Rows) -> None:
    source.require_text()
    first_lines: dict[_Miss, int] = {}
    times, skipped = Counter[_Miss](), SkippedLines()
    for line, text in enumerate(source.lines("replace"), 1):
        text = text.replace("\xa0", " ")  # From a web page or a chat.
        if "found tuned" not in text and "default for" not in text and "shape is" not in text:
            continue
        # Ranks write at the same time, so one line can hold several messages.
        for message in _messages(_COLOUR.sub("", text)):
            if "is tuned" in message and not _MISS.search(message):
                continue
            if miss := _miss(message):
                first_lines.setdefault(miss, line)
                times[miss] += 1
                if len(times) > MAX_MISSES:
                    raise source.error(line, f"more than the limit of {MAX_MISSES:,} different misses; split the log")
            elif "found padded_M" not in message and "kernelName" not in message:
                skipped.add(line, message)
    skipped.report(rows, "a whole message of a miss")
    calls = [(line, family, dict(pairs), times[family, pairs]) for (family, pairs), line in first_lines.items()]
    numbered = enumerate(calls, 1)
    rows.add("raw_aiter_calls", [(no, at, name, [*c], [*c.values()], n, None) for no, (at, name, c, n) in numbered])
    add_sizes(source, rows, sheet.gemm_sizes((line, cells) for line, _, cells, _ in calls))


def _messages(text: str) -> Iterator[str]:
    starts = [match.start() for match in _MESSAGE.finditer(text)]
    if not starts and "not found tuned" in text:
        yield text
    yield from (text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False))


@lru_cache(maxsize=4096)  # Every rank logs the same message.
def _miss(message: str) -> _Miss | None:
    return _gemm_miss(message) or _moe_miss(message)


def _gemm_miss(message: str) -> _Miss | None:
    found = _GEMM.match(message)
    if not found:
        return None
    family = sheet.named_family(re.split(r"[/\\]", found[2])[-1])
    cells = {name.replace("otype", "outdtype"): cell for name, cell in _PAIR.findall(found[1])}
    if "tuned/padded" in found[0]:
        family = "batched_gemm_a8w8_blockscale_mxscale_tuned"
    elif "B" in cells and not family:
        family = "bf16_tuned_batched_gemm" if "dtype is bf16" in found[1] else "a8w8_tuned_batched_gemm"
    elif "scaleAB" in cells:
        family = "bf16_tuned_gemm"
    return _checked(family, cells)


def _moe_miss(message: str) -> _Miss | None:
    found = _MOE.match(message)
    if not found:
        return None
    values = [value.strip(" '\"") for value in _ENUM.sub(r"\1", found[1]).split(",")]
    names = [*sheet.DEVICE, *sheet.KEYS["tuned_fmoe"]]
    absent = len(names) - len(values)  # Older releases log no gfx, or no cu_num either.
    return _checked("tuned_fmoe", dict(zip(names[absent:], values, strict=True))) if 0 <= absent <= 2 else None


def _checked(family: str | None, cells: dict[str, str]) -> _Miss | None:
    try:
        return family, tuple((name, sheet.key_cell(name, cell)) for name, cell in cells.items())
    except ValueError:
        return None
