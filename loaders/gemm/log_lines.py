"""What the logs of calls share: other output around the calls, and the counts that `uniq -c` puts before them."""

import re
from collections.abc import Callable

from warehouse.base.errors import LoadError
from warehouse.loaders.core.rows import WHOLE_CALL, Rows, SkippedLines
from warehouse.loaders.core.source import HEAD_BYTES, Source

_ABOUT_LOGS = (".md", ".rst", ".py", ".html")
_NOT_CONSOLE_OUTPUT = (".csv", ".tsv", ".json", ".yaml", ".yml", ".cpp", ".hpp", ".h", ".s")
_NUMBER_FIRST = re.compile(r"( *)([0-9]{1,18})([ \t]+|[,;])(.*)", re.DOTALL)
_UNIQ_WIDTHS = (4, 7)  # BSD and GNU pad the count to these.
_TIME_STAMP_DIGITS = 10


def log_has(source: Source, marker: str, has_call: Callable[[str], object]) -> bool:
    """Whether a log has a call, however much a program prints first. `marker` is a text that every call contains."""
    if source.suffix in _ABOUT_LOGS:
        return False
    if marker in source.head and has_call(source.head):
        return True
    if source.suffix in _NOT_CONSOLE_OUTPUT or (not source.is_gzipped and source.location.stat().st_size < HEAD_BYTES):
        return False
    try:
        return any(marker.encode() in block and has_call(block.decode()) for block in source.console_blocks())
    except LoadError:
        return False  # A file that is not lines of text is not a log.


class OtherLines:
    """The lines around the calls. One that has the `remains` of a call is not other output, but a damaged call."""

    def __init__(self, remains: str) -> None:
        self.harmless, self.damaged = SkippedLines(), SkippedLines()
        self._remains = re.compile(remains)

    def add(self, line: int, text: str) -> None:
        (self.damaged if self._remains.search(text) else self.harmless).add(line, text)

    def report(self, rows: Rows, expected: str) -> None:
        self.harmless.report(rows, expected)
        self.damaged.report(rows, WHOLE_CALL)


class LeadingCounts:
    """The number before a call. It is a count only as `uniq -c` writes it: `cat -n` and `history` number lines too."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._warned = False

    def read(self, line: int, before: str) -> int:
        """`before` is the text that stands before the call."""
        found = _NUMBER_FIRST.fullmatch(before)
        if found is None:
            return 1
        padding, digits, gap, rest = found.groups()
        alone = not re.search(r"\s", rest)  # Only the folder of the program follows.
        padded = bool(padding) and len(padding + digits) in _UNIQ_WIDTHS
        if gap == " " and len(digits) < _TIME_STAMP_DIGITS and int(digits) and (alone or padded):
            return int(digits)
        if (alone or padded) and not self._warned:
            self._warned = True
            self._rows.warn(line, f"{digits} before the call is not read as a count; write counts as `uniq -c` does")
        return 1
