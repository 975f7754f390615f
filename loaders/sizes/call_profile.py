"""Profile logs of rocBLAS and hipBLASLt: a flow mapping for each distinct call. Some are not valid YAML."""

import re
from collections.abc import Iterator

from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.blas_calls import GEMM_FUNCTION, call_size
from warehouse.loaders.gemm.log_lines import LeadingCounts, OtherLines, log_has
from warehouse.loaders.gemm.size import Size, add_sizes

_OPENING = re.compile(r"[ \t]*-[ \t]*\{")
_CALL = re.compile(
    r"""^(?:[^#{\n]{0,200}[ \t])?-[ \t]*\{[^{}]{0,2000}?"""
    r"""\b(?:rocblas_function["']?\s*:|function["']?\s*:[\s"']*matmul\b)""",
    re.MULTILINE,
)
# A launcher puts a rank or a time before each line.
_AFTER_PREFIX = re.compile(r"[^#{]*?\s-[ \t]*\{(?=\s*(?:rocblas_)?function\b)")
_REMAINS = r"\b(?:[MNK]|ld[a-d]): \d+, \w+: |\bcall_count: \d+ ?\}"
_PADDING = " \t\r\n\"'"


def recognises(source: Source) -> bool:
    return log_has(source, "function", _CALL.search)


def load(source: Source, rows: Rows) -> None:
    add_sizes(source, rows, _sizes(source, rows))


def _sizes(source: Source, rows: Rows) -> Iterator[Size]:
    others, counts = OtherLines(_REMAINS), LeadingCounts(rows)
    for line, before, text in _mappings(source, others):
        pairs = (pair.partition(":") for pair in text.split(","))
        arguments = {key.strip(_PADDING).lower(): value.strip(_PADDING) for key, _, value in pairs}
        if "batch" in arguments:
            arguments.setdefault("batch_count", arguments["batch"])
        if function := GEMM_FUNCTION.fullmatch(arguments.get("rocblas_function") or arguments.get("function", "")):
            size = call_size(source, line, function, arguments)
            yield size._replace(calls=size.calls * counts.read(line, before))
        else:
            others.harmless.add(line, text)
    others.report(rows, "a GEMM call")


def _mappings(source: Source, others: OtherLines) -> Iterator[tuple[int, str, str]]:
    """What stands before each entry, and between its braces. An editor may have wrapped it."""
    lines = enumerate(source.lines("replace"), 1)
    for line, text in lines:
        opening = _OPENING.match(text) or _AFTER_PREFIX.match(text)
        if opening is None:
            if text.strip() not in ("", "---", "...") and not text.lstrip().startswith("#"):
                others.add(line, text)
            continue
        parts = [text[opening.end() :].partition(" #")[0]]
        while "}" not in parts[-1] and "{" not in parts[-1]:
            parts.append(next(lines, (0, "{"))[1].partition(" #")[0])
        inside, _, rest = " ".join(parts).partition("}")
        if "{" in inside or rest.strip():
            raise source.error(line, "expected one call between { and }; is the line cut off?")
        yield line, opening[0].rpartition("-")[0], inside
