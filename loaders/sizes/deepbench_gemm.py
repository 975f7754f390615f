"""DeepBench's `std::make_tuple(m, n, k, a_t, b_t)`, as bare lines or in its C++ header."""

import re
from collections.abc import Iterator

from warehouse.loaders.core.delimited import whole_number
from warehouse.loaders.core.rows import Rows, SkippedLines
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.size import Size, add_sizes, transpose

HEADER = "// m, n, k, a_t, b_t"

_A_GEMM = re.compile(r"make_tuple\s*\((?:\s*[0-9]+\s*,){3}\s*(?:true|false)\s*,\s*(?:true|false)\s*\)")
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TUPLE = re.compile(r"(?:std::)?make_tuple\s*(?:\(([^()]*)\))?")
# What surrounds the tuples in a header: directives, declarations and punctuation.
_SCAFFOLD = re.compile(r"\s*(?:#|std::vector\b|[\s{},;]*$)")


def recognises(source: Source) -> bool:
    return source.head.startswith(HEADER) or _A_GEMM.search(source.head) is not None


def load(source: Source, rows: Rows) -> None:
    code = _COMMENT.sub(_line_ends, "\n".join(text.rstrip("\r\n") for text in source.lines()))
    add_sizes(source, rows, _sizes(source, code))
    others = SkippedLines()
    for line, text in enumerate(_TUPLE.sub(_line_ends, code).split("\n"), 1):
        if not _SCAFFOLD.match(text):
            others.add(line, text)
    others.report(rows, "a tuple")


def _line_ends(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _sizes(source: Source, code: str) -> Iterator[Size]:
    line, position = 1, 0
    for match in _TUPLE.finditer(code):
        line, position = line + code.count("\n", position, match.start()), match.start()
        fields = (match[1] or "").split(",")
        if len(fields) != 5:
            raise source.error(line, "expected std::make_tuple(m, n, k, a_t, b_t); is the line cut off?")
        m, n, k = (whole_number(source, line, name, field) for name, field in zip("mnk", fields, strict=False))
        trans_a, trans_b = (
            transpose(source, line, "a_t", fields[3].strip()),
            transpose(source, line, "b_t", fields[4].strip()),
        )
        yield Size(line, m, n, 1, k, trans_a=trans_a, trans_b=trans_b)
