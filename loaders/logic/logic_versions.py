"""What `history` keeps of a solution. Most solutions are the same as in the file's previous version."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from warehouse.base.errors import excerpt
from warehouse.loaders.logic.logic_layout import LogicFile

_REMEMBERED_SOLUTIONS = 3000
_parsed: dict[Any, dict[str, Any]] = {}
# By the id of a solution. Each value holds its solution, so that the id is not used again.
_rows: dict[int, tuple[Any, Any, tuple[Any, ...]]] = {}


def shared_pieces() -> dict[Any, Any]:
    """One `Source.parsed` for all the versions that this process reads."""
    if len(_rows) > _REMEMBERED_SOLUTIONS:
        _parsed.clear()
        _rows.clear()
    return _parsed


def library_row(logic: LogicFile) -> tuple[str]:
    problem = logic.part("problem_type")
    transposes = [bool(problem.get(key)) for key in ("TransposeA", "TransposeB")]
    return (str([logic.part("arch"), logic.part("cu_count"), *transposes, problem.get("DataType")]),)


def solution_rows(
    logic: LogicFile, solutions: list[Any], labels: Sequence[str], as_json: Callable[[Any], bytes]
) -> Iterator[tuple[Any, ...]]:
    defaults = logic.typed(logic.addresses.get("defaults", ("",)), dict, "the mapping DefaultSolution")
    for position, own in enumerate(solutions):
        if not isinstance(own, dict):
            address = (*logic.addresses["solutions"], position)
            raise logic.error(address, f"expected a solution's parameters, found {excerpt(own)}")
        if id(own) not in _rows or _rows[id(own)][1] != defaults:
            solution = (defaults or {}) | own
            names = [str(name) if (name := solution.get(key)) else None for key in ("SolutionNameMin", "KernelNameMin")]
            for key in labels:
                solution.pop(key, None)
            only_for = [solution.get(key) for key in ("LdcEqualsLdd", "AssertAlphaValue", "AssertBetaValue")]
            restrictions = str([*only_for, bool(solution.get("AssertCEqualsD"))])
            _rows[id(own)] = own, defaults, (*names, hashlib.sha256(as_json(solution)).hexdigest()[:32], restrictions)
        yield position, *_rows[id(own)][2]
