"""Find the operator in a file's name. No column of an operator file holds it."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import PurePosixPath

from warehouse.loaders.core.sql_constants import constant_rows

# What a file manager or a browser adds to the name of a copy.
_COPY_MARK = re.compile(r"(?i)^copy of |(?:\s*[(\uff08][^()]*[)\uff09]|\s+(?:-\s*)?(?:copy|副本)(?:\s+\d+)?|\s+\d+)+$")
# What people add. It is removed only from a name like `RmsNorm`: in a Triton kernel's name it may belong there.
_WORD = r"new|old|bak|backup|copy|orig|original|before|after|final|merged|extended|deduped|clean|out|rank\d+|v?\d+"
_VERSIONED = re.compile(rf"(?:(?:{_WORD})[-_. ])*([A-Z][A-Za-z0-9_]*?)(?:[-_. ]+(?i:{_WORD}))*(?:[-. ].*)?")


def stem_of(path: str) -> str:
    return PurePosixPath(re.sub(r"(?i)\.gz$", "", path)).stem.encode(errors="backslashreplace").decode()


def operator_of(path: str) -> str:
    """`MatMulV2.csv`, `MatMulV2_new.csv` and `MatMulV2 (1).csv` all give MatMulV2."""
    stem = stem_of(path)
    ruled = _ruled_operators().intersection(re.findall(r"[A-Za-z0-9]+", stem))
    if len(ruled) == 1:
        return min(ruled)
    name = _COPY_MARK.sub("", stem) or stem
    return versioned[1] if (versioned := _VERSIONED.fullmatch(name)) else name


def named_operator(path: str) -> str | None:
    """The operator, if the name clearly is one. `RmsNorm_new.csv` names one; `result.csv` does not."""
    operator = operator_of(path)
    return operator if re.match(r"[A-Z]", operator) and not re.fullmatch(rf"(?i){_WORD}", operator) else None


def shared_operator(paths: Sequence[str]) -> str:
    """The one operator of files that a command pairs, such as `MatMulV2.csv` and `after.csv`."""
    best = min(paths, key=lambda path: (operator_of(path) not in _ruled_operators(), not named_operator(path)))
    return operator_of(best)


def same_family(first: str, second: str) -> bool:
    """Whether the rows of one operator may go into the other's file."""
    matmuls = {operator for operator, rule in constant_rows("profiles/_operator_rules") if rule == "matmul"}
    return first == second or {first, second} <= matmuls


@cache
def _ruled_operators() -> frozenset[str]:
    return frozenset(operator for operator, _ in constant_rows("profiles/_operator_rules"))
