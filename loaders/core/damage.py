"""Tell a damaged file from an unrelated one, so that a check fails on the first and skips the second."""

import os
import re
from collections.abc import Sequence
from errno import ELOOP
from pathlib import Path

from warehouse.base.errors import LoadError
from warehouse.base.paths import LINKED_FOLDER, LOOPING_LINK
from warehouse.loaders.core.source import MAX_TEXT_BYTES, Source

UNKNOWN = "not a known format"
EMPTY = "is empty; restore it, or remove it"
HARMLESS = (UNKNOWN, LINKED_FOLDER, LOOPING_LINK)
"""The reasons to skip a file that do not suggest damage."""

_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)
# By kind: its name in a message, what is left in its name or text when its start is lost, and what its lookalikes have.
_REMAINS = {
    "logic": (
        "a logic file",
        r"\A.*Cijk_\w+\.|^ *-? *(?:SolutionIndex|SolutionNameMin|AssignedDerivedParameters):|^- \[?Device \w{4}\b"
        r"|\A.*\.yaml\n(?s:.*)^[+>] *-? *SolutionNameMin:",
        r"ProblemSizes|BenchmarkProblems|GlobalParameters|Exact:",
    ),
    "profile": ("an operator file", r"[,;\t\"](?:ND|NCHW|NCL|FRACTAL_NZ)[,;\t\"]", r"(?i)\A.*\.tmp\.|input[ _]?shapes"),
    "trace": ("a trace", r"\A.*(?:kernel_details|op_summary).*\.csv", r"\A.*\.tmp\."),
    "bench_log": ("a benchmark log", r",(?:PASSED|FAILED|NO_CHECK),", r"\A.*\.(?:md|rst|py)\n"),
}


def require_no_conflict(source: Source) -> None:
    """Most readers would take the markers for bad rows, and both sides of the conflict for data."""
    if source.location.stat().st_size > MAX_TEXT_BYTES:
        return
    if any(b"<<<<<<<" in data or b">>>>>>>" in data for data in source.unzipped()):
        for line, text in enumerate(source.lines("replace"), 1):
            if _CONFLICT.match(text):
                raise source.error(line, "has the conflict markers of a git merge; resolve the conflict")


def why_not_a_file(path: Path) -> str:
    try:
        path.stat()
    except OSError as error:
        return LOOPING_LINK if error.errno == ELOOP else "a link to a file that is missing; restore it, or remove it"
    if not path.is_dir():
        return "not a regular file"
    return LOOPING_LINK if path.parent.resolve().is_relative_to(path.resolve()) else LINKED_FOLDER


def why_unrecognised(source: Source, kinds: Sequence[str]) -> tuple[int | None, str]:
    """The line and the reason for a file that none of `kinds` recognises."""
    try:
        source.require_text()
        if _CONFLICT.search(source.head):
            require_no_conflict(source)
    except LoadError as error:
        return error.diagnostic.line, error.diagnostic.message
    if not source.head.strip():
        return None, EMPTY
    text = f"{os.path.basename(source.name)}\n{source.head}"
    for kind, (name, remains, lookalike) in _REMAINS.items():
        if kind in kinds and re.search(remains, text, re.MULTILINE) and not re.search(lookalike, text):
            return 1, f"looks like {name} whose start is missing or damaged; restore its first lines"
    return None, UNKNOWN
