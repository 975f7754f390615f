"""The result of `check` for a pull request: a summary in Markdown, and GitHub's annotations."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from warehouse.base.errors import Diagnostic
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.exporters.change_summary import summary_of

Row = dict[str, Any]

_ROWS = 15
_TABLE_BYTES = 7_000  # A summary has at most eight tables, and GitHub takes 65,536 characters.
_WIDTH = 110
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_VERDICTS = ("passed", "failed", "is incomplete")
_LEVELS = {"defect": "error", "warning": "warning", "note": "notice"}
_WORST_FIRST = ("regressed", "removed", "incomparable", "rerouted", "changed", "improved", "added")
_WORTH_A_LOOK = _WORST_FIRST[:4]
_SHARES = {
    "pct_of_space": "% of the space between the entries",
    "pct_of_flops": "% of the work by FLOPs",
    "pct_of_time": "% of the work by measured time",
}


@dataclass
class CheckText:
    base: str
    merge_base: str
    files: int
    changes: Table
    totals: str
    """The `changes` in one line."""
    findings: Table
    errors: Sequence[Diagnostic]
    """What could not be read or compared."""
    warnings: Sequence[Diagnostic]
    exit_code: int

    def summary(self) -> str:
        """One line, with no name from a file."""
        new = Counter(row["severity"] for row in self.findings if row["is_new"])
        parts = [counted(new[severity], f"new {severity}") for severity in _LEVELS if new[severity]]
        old = len(self.findings) - new.total()
        found = ", ".join([*(parts or ["no new findings"]), *([counted(old, "old finding")] if old else [])])
        return f"{counted(self.files, 'changed file')}; {self.totals or 'no differences'}; {found}"

    def markdown(self) -> Iterator[str]:
        failing, others = (
            _worst_first(row for row in self.changes if row["fails"] == is_bad) for is_bad in (True, False)
        )
        new = sorted(
            (row for row in self.findings if row["is_new"]), key=lambda row: list(_LEVELS).index(row["severity"])
        )
        counts = {"failing change": len(failing), "new defect": sum(row["severity"] == "defect" for row in new)}
        reasons = [counted(number, noun) for noun, number in counts.items() if number]
        reasons[:0] = [f"{counted(len(self.errors), 'file')} not checked"] if self.errors else []
        yield f"## Kernel check {_VERDICTS[self.exit_code]}{': ' if reasons else ''}{', '.join(reasons)}\n\n"
        yield f"Against {_code(self.base)} ({_code(self.merge_base)}): {self.summary()}.\n"
        yield _section("Not checked", ("File", "Why"), self.errors, _diagnostic_cells)
        yield _section("Failing changes", _CHANGE_HEADINGS, failing, _change_cells)
        yield _section("New findings", ("Severity", "Rule", "Finding", "File"), new, _finding_cells)
        by_file: dict[str, list[Row]] = {}
        for row in (*failing, *others):
            by_file.setdefault(row["path"] or "traces", []).append(row)
        yield _section(
            "Files", ("File", "Changes"), list(by_file), lambda path: (_place(path), summary_of(by_file[path]))
        )
        yield _section("Other changes", _CHANGE_HEADINGS, others, _change_cells, folded=True)
        old = Counter((row["severity"], row["rule"]) for row in self.findings if not row["is_new"]).most_common()
        headings = ("Severity", "Rule", "Findings")
        title = "Rules with old findings, which do not fail the check"
        yield _section(title, headings, old, lambda item: (item[0][0], _code(item[0][1]), f"{item[1]:,}"), folded=True)
        yield _section("Warnings", ("File", "Warning"), self.warnings, _diagnostic_cells, folded=True)

    def annotations(self) -> Iterator[str]:
        """Errors come first, because GitHub shows only the first few of each level."""
        for error in self.errors:
            yield _annotation("error", error.path, error.line, "not checked", error.message)
        for row in self.findings:
            if row["is_new"]:
                yield _annotation(_LEVELS[row["severity"]], row["path"], row["line"], row["rule"], row["message"])
        for row in _worst_first(self.changes):
            if row["fails"] or row["change"] in _WORTH_A_LOOK or row["subject"] == "header":
                line = None if row["change"] == "removed" else row["line"]  # That line is in the old file.
                text = "; ".join(filter(None, (row["item"], _values(row), _cut(row["detail"] or "", 500))))
                title = f"{row['subject']} {row['change']}"
                yield _annotation("error" if row["fails"] else "warning", row["path"], line, title, text)
        for warning in self.warnings:
            yield _annotation("warning", warning.path, warning.line, "warehouse check", warning.message)
        yield _annotation("notice", None, None, f"warehouse check {_VERDICTS[self.exit_code]}", self.summary())


_CHANGE_HEADINGS = ("Change", "Item", "Old → new", "Detail", "File")


def _change_cells(row: Row) -> Sequence[str]:
    place = _place(row["path"], None if row["change"] == "removed" else row["line"], short=True)
    return f"{row['subject']} {row['change']}", _code(row["item"]), _code(_values(row)), _code(row["detail"]), place


def _finding_cells(row: Row) -> Sequence[str]:
    return row["severity"], _code(row["rule"]), _code(row["message"], 200), _place(row["path"], row["line"])


def _diagnostic_cells(diagnostic: Diagnostic) -> Sequence[str]:
    return _place(diagnostic.path, diagnostic.line), _code(diagnostic.message, 200)


def _section(title: str, headings: Sequence[str], items: Sequence[Any], cells: Any, *, folded: bool = False) -> str:
    if not items:
        return ""
    lines = [f"| {' | '.join(row)} |\n" for row in (headings, ["---"] * len(headings), *map(cells, items[:_ROWS]))]
    while len("".join(lines).encode()) > _TABLE_BYTES:
        lines.pop()
    if rest := len(items) - (len(lines) - 2):
        lines.append(f"\nAnd {rest:,} more; `warehouse check --format csv` lists all changes and findings.\n")
    title, body = f"{title} ({len(items):,})", "".join(lines)
    return f"\n<details><summary>{title}</summary>\n\n{body}\n</details>\n" if folded else f"\n### {title}\n\n{body}"


def _worst_first(rows: Iterable[Row]) -> list[Row]:
    """A change of a whole library or its header comes before those of its sizes."""

    def rank(row: Row) -> tuple[bool, bool, int, float]:
        place = _WORST_FIRST.index(row["change"]) if row["change"] in _WORST_FIRST else 0
        percent = abs(row["change_pct"] or 0)
        return not row["fails"], row["subject"] not in ("library", "header", "file"), place, -percent

    return sorted(rows, key=rank)


def _values(row: Row) -> str:
    numbers = [f"{value:,.7g}" for value in (row["old_value"], row["new_value"]) if value is not None]
    percent = row["change_pct"]
    moved = f"({percent:+.1f}%)" if percent and math.isfinite(percent) else ""
    unit = _SHARES.get(row["unit"], f" {row['unit']}" if row["unit"] else "")
    return " ".join(filter(None, (" → ".join(numbers) + unit, moved))) if numbers else ""


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def _place(path: str | None, line: int | None = None, *, short: bool = False) -> str:
    """A long path keeps its end. `short` leaves out the folders, which the table of files shows."""
    text = (path or "").rpartition("/")[2] if short else path or ""
    text += "" if line is None else f":{line}"
    return _code(_cut(text[::-1], 2 * _WIDTH)[::-1], 2 * _WIDTH)


def _code(text: str | None, width: int = _WIDTH) -> str:
    """In a code span, a name cannot become a link, a mention or HTML."""
    if not text:
        return ""
    text = _cut(_printable(text), width).replace("\\|", "\\ |").replace("|", "\\|")
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _printable(text: str) -> str:
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def _annotation(level: str, path: str | None, line: int | None, title: str, message: str) -> str:
    def escaped(text: object, special: str) -> str:
        return _printable(re.sub(f"[{special}]", lambda match: f"%{ord(match[0]):02X}", str(text)))

    given = {"file": path, "line": path and line, "title": title}
    properties = ",".join(name + "=" + escaped(value, "%\r\n:,") for name, value in given.items() if value)
    return f"::{level} {properties}::" + escaped(message, "%\r\n") + "\n"
