"""The raw rows of a logic file."""

import hashlib
import math
import posixpath
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

import orjson

from warehouse.base.errors import excerpt
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.sql_constants import constant_rows
from warehouse.loaders.core.yaml_document import Address
from warehouse.loaders.core.yaml_numbers import SizeTable
from warehouse.loaders.core.yaml_values import NonFinite
from warehouse.loaders.logic import logic_versions
from warehouse.loaders.logic.logic_layout import LogicFile, read_logic

LABEL_KEYS = [key for (key,) in constant_rows("logic/_solution_label_keys")]

_CONDITION_KEYS = [key for (key,) in constant_rows("selection/_condition_keys")]
_LIBRARY_TYPES = {name for (name,) in constant_rows("logic/_library_types")}
_LAST_WORDS = {*_LIBRARY_TYPES, "Matching", "DeviceEfficiency", "CUEfficiency", "Fp16AltImpl", "Fp16AltImplRound"}
_JSON_OPTIONS = orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS
_NO_LEADING_DIMENSIONS = (None,) * 4
_LARGEST = 2**63 - 1


def add_rows(source: Source, rows: Rows) -> None:
    text = source.text()
    for_history = source.options.get("history")
    if for_history:
        source.parsed = logic_versions.shared_pieces()
    logic = read_logic(source, text)
    library_type = _library_type(logic, rows)
    solutions = logic.typed(logic.addresses["solutions"], list, "the list of solutions", required=True)
    table = logic.typed(logic.addresses["table"], (list, SizeTable), "the size table")
    _check_ending(logic, text, solutions, rows)
    if for_history:
        as_json = partial(_json, logic, logic.addresses["solutions"])
        rows.add("raw_history_libraries", [logic_versions.library_row(logic)])
        rows.add("raw_history_solutions", logic_versions.solution_rows(logic, solutions, LABEL_KEYS, as_json))
        if library_type != "Range":
            rows.add("raw_history_sizes", _sizes(logic, _entries(logic, table or [], len(solutions), None)))
        return
    library = _library(logic, library_type, len(solutions), table, rows)
    fingerprints: list[str] = []
    rows.add("raw_logic_solutions", _solutions(logic, solutions, fingerprints))
    rows.add("raw_logic_libraries", [(*library, _trees(logic, fingerprints))])
    rows.add("raw_logic_problem_overrides", _problem_overrides(logic, solutions))
    entries = _entries(logic, table or [], len(solutions), rows)
    if library_type == "Range":
        rows.add("raw_logic_ranges", _ranges(logic, entries))
    else:
        rows.add("raw_logic_sizes", _sizes(logic, entries))
    references = ((kind, logic.document.line(*address), position) for kind, address, position in logic.references())
    rows.add("raw_logic_references", ((*row, number) for number, row in enumerate(references, 1)))


def _check_ending(logic: LogicFile, text: str, solutions: list[Any], rows: Rows) -> None:
    """The two cuts that leave valid YAML with every required part: within the last word, or within the solutions."""
    root = logic.document.value
    step, last = next(reversed(root.items())) if isinstance(root, dict) else (len(root) - 1, root[-1])
    is_name = isinstance(root, list) or step in ("LibraryType", "PerfMetric")
    if is_name and isinstance(last, str) and text.endswith(last) and last not in _LAST_WORDS:
        raise logic.error((step,), f"the file ends in the unknown word {excerpt(last)}; is it cut off?")
    if step == "Solutions":
        named = [position for _, _, position in logic.references()]
        named += [entry[3] for entry in _entries(logic, logic.part("table") or [], len(solutions), None)]
        last_line = text.rstrip().count("\n") + 1
        if max(named, default=-1) >= len(solutions):
            message = f"the file ends after {len(solutions)} solutions, but names solution {max(named)}; is it cut off?"
            raise logic.source.error(last_line, message)
        if _stops_short(solutions) or text[-1].isalnum():
            rows.warn(last_line, "the last solution looks unfinished; check that the file is not cut off")


def _stops_short(solutions: list[Any]) -> bool:
    """Whether the last solution lacks the closing parameter of the one before it."""
    match solutions:
        case [*_, dict(before), dict(last)] if before:
            return len(last) < len(before) and next(reversed(before)) not in last
    return False


def _library_type(logic: LogicFile, rows: Rows) -> str:
    address = logic.addresses["library_type"]
    name: str = logic.typed(address, str, "the library type") or "Euclidean"
    if name not in _LIBRARY_TYPES:
        rows.warn(logic.document.line(*address), f"unknown library type {excerpt(name)}; its table is read as sizes")
    return name


def _library(logic: LogicFile, library_type: str, solutions: int, table: Any, rows: Rows) -> tuple[Any, ...]:
    problem_address = logic.addresses["problem_type"]
    problem = logic.part("problem_type")

    def flag(key: str) -> bool | None:
        value = problem.get(key)
        if isinstance(value, str):
            line = logic.document.line(*problem_address, key)
            rows.warn(line, f"{key} is the text {excerpt(value)}, not a boolean; to Tensile any text is true")
        return None if value is None else bool(value)

    def code(key: str) -> str | None:
        value = logic.typed((*problem_address, key), (int, str), f"a type code for {key}")
        return None if value is None else str(int(value) if isinstance(value, bool) else value)

    def name(part: str, what: str, *, required: bool = False) -> str | None:
        value = logic.typed(logic.addresses[part], (str, int, float), what, required=required)
        return None if value is None else str(value)

    devices = logic.typed(logic.addresses["devices"], list, "the list of device names")
    is_apu, header = logic.part("is_apu"), logic.header()
    use_kd_tree = header.get("UseKdTree", header.get("Library.useKdTree"))
    return (
        logic.layout,
        logic.dialect,
        name("version", "a version"),
        name("schedule", "the schedule name"),
        name("arch", "the architecture", required=True),
        _whole(logic.typed(logic.addresses["cu_count"], int, "a number of compute units")),
        None if is_apu is None else bool(is_apu),
        None if devices is None else ", ".join(map(str, devices)),
        library_type,
        name("perf_metric", "the performance metric"),
        "Fp16AltImplRound" if logic.part("alt_impl_round") else "Fp16AltImpl" if logic.part("alt_impl") else None,
        _text(problem.get("OperationType")),
        _whole(problem.get("TotalIndices")),
        *map(flag, ("TransposeA", "TransposeB", "ComplexConjugateA", "ComplexConjugateB")),
        *map(flag, ("Batched", "StridedBatched", "HighPrecisionAccumulate")),
        *map(code, ("DataType", "DataTypeA", "DataTypeB", "DestDataType", "ComputeDataType", "F32XdlMathOp")),
        _json(logic, problem_address, problem).decode(),
        solutions,
        None if table is None else len(table),
        logic.document.line(*problem_address),
        logic.document.line(*logic.addresses["library_type"]),
        posixpath.basename(posixpath.dirname(posixpath.normpath(logic.source.name))).encode(errors="replace").decode(),
        *map(code, ("MacDataTypeA", "MacDataTypeB")),
        None if use_kd_tree is None else bool(use_kd_tree),
        _json(logic, (), header | {"LibraryType": library_type}).decode(),
    )


def _trees(logic: LogicFile, fingerprints: list[str]) -> str:
    digests = {
        name: hashlib.sha256(_json(logic, (), tree)).hexdigest()[:12]
        for name, tree in logic.trees(dict(enumerate(fingerprints)).get).items()
    }
    return orjson.dumps(digests).decode()


def _solutions(logic: LogicFile, solutions: list[Any], fingerprints: list[str]) -> Iterator[tuple[Any, ...]]:
    """The row of each solution. Its fingerprint is also appended to `fingerprints`."""
    address = logic.addresses["solutions"]
    defaults = logic.typed(logic.addresses.get("defaults", ("",)), dict, "the mapping DefaultSolution")
    for position, (own, line) in enumerate(zip(solutions, logic.document.child_lines(address), strict=False)):
        if not isinstance(own, dict):
            raise logic.source.error(line, f"expected a solution's parameters, found {excerpt(own)}")
        solution = defaults | own if defaults else own.copy()
        labels = {key: solution.pop(key) for key in LABEL_KEYS if key in solution}
        work = _json(logic, (*address, position), solution)
        names = _json(logic, (*address, position), labels)
        get = solution.get
        fingerprints.append(hashlib.sha256(work).hexdigest()[:32])
        yield (
            position,
            line,
            _whole(own.get("SolutionIndex")),
            _text(labels.get("SolutionNameMin")),
            _text(labels.get("KernelNameMin")),
            fingerprints[-1],
            *map(_whole, map(get, ("MacroTile0", "MacroTile1", "DepthU", "GlobalSplitU", "WorkGroupMapping"))),
            *map(_shape, map(get, ("MatrixInstruction", "WorkGroup", "ThreadTile"))),
            _text(get("KernelLanguage")),
            *map(_text, map(get, ("CustomKernelName", "AssertAlphaValue", "AssertBetaValue"))),
            *map(bool, map(get, ("AssertCEqualsD", "EnableMatrixInstruction"))),
            bool(solution["LdcEqualsLdd"]) if "LdcEqualsLdd" in solution else None,
            (b"%b,%b" % (names[:-1], work[1:]) if labels and solution else names if labels else work).decode(),
            _text(labels.get("SolutionUID")),
            _shape(get("ISA")),
            _json(logic, address, {key: solution[key] for key in _CONDITION_KEYS if key in solution}).decode(),
        )


def _problem_overrides(logic: LogicFile, solutions: list[Any]) -> Iterator[tuple[Any, ...]]:
    address, header = logic.addresses["solutions"], logic.part("problem_type")
    previous, overrides = header, []
    for position, solution in enumerate(solutions):
        own = solution.get("ProblemType")
        if not isinstance(own, dict):
            continue
        if own is not previous:  # Equal texts are read once, and so are one object.
            previous = own
            overrides = [
                (str(key), _json(logic, address, value).decode(), _json(logic, address, header.get(key)).decode())
                for key, value in own.items()
                if header.get(key) != value
            ]
        yield from ((position, *override) for override in overrides)


Entry = tuple[int, int, list[int], int, float]
"""Entry number, line, size numbers, solution position, score."""


def _entries(logic: LogicFile, table: list[Any] | SizeTable, solutions: int, rows: Rows | None) -> Iterator[Entry]:
    lines = logic.document.child_lines(logic.addresses["table"])
    is_checked = isinstance(table, SizeTable)
    for entry_no, entry, line in zip(count(1), table, lines, strict=False):
        if not is_checked:
            _check_entry(logic, entry, line)
        size, (position, score) = entry
        if rows and not 0 <= position < solutions:
            rows.warn(line, f"this entry names solution {position}, but the file has {solutions} solutions")
        yield entry_no, line, size, position, float(score)


def _check_entry(logic: LogicFile, entry: Any, line: int) -> None:
    match entry:
        case [list(size), [position, score]]:
            pass
        case _:
            raise logic.source.error(line, f"expected [[sizes], [solution, score]], found {excerpt(entry)}")
    for number in (*size, position):
        if type(number) is not int or not -_LARGEST <= number <= _LARGEST:
            raise logic.source.error(line, f"expected a whole number in this entry, found {excerpt(number)}")
    if not isinstance(score, float) and _whole(score) is None:
        raise logic.source.error(line, f"expected a score such as 46.5 or 1.0e-05, found {excerpt(score)}")


def _sizes(logic: LogicFile, entries: Iterator[Entry]) -> Iterator[tuple[Any, ...]]:
    problem = logic.part("problem_type")
    indices = _whole(problem.get("TotalIndices")) or (4 if problem.get("Batched", True) else 3)
    for entry_no, line, size, position, score in entries:
        if indices < 3 or len(size) not in (indices, indices + 4):
            expected = f"{indices} size numbers, or {indices + 4} with leading dimensions"
            raise logic.source.error(line, f"expected {expected}; found {excerpt(size)}")
        dimensions = size[:4] if indices > 3 else (size[0], size[1], 1, size[2])
        more = ",".join(map(str, size[4:indices])) if indices > 4 else None
        yield (entry_no, line, *dimensions, *(size[indices:] or _NO_LEADING_DIMENSIONS), more, position, score)


def _ranges(logic: LogicFile, entries: Iterator[Entry]) -> Iterator[tuple[Any, ...]]:
    for entry_no, line, bounds, position, score in entries:
        if len(bounds) != 8:
            raise logic.source.error(line, f"expected the 8 bounds of a range, found {excerpt(bounds)}")
        yield (entry_no, line, *bounds, position, score)


def _json(logic: LogicFile, address: Address, value: Any) -> bytes:
    try:
        return orjson.dumps(value, _unusual_json, _JSON_OPTIONS)
    except orjson.JSONEncodeError as error:
        raise logic.error(address, f"a parameter below this line cannot be stored: {error}") from error


def _unusual_json(value: Any) -> Any:
    if isinstance(value, NonFinite):
        return orjson.Fragment("NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity")
    raise TypeError


def _whole(value: Any) -> int | None:
    return value if type(value) is int and -_LARGEST <= value <= _LARGEST else None


def _text(value: Any) -> str | None:
    return None if value in (None, "") else str(value)


def _shape(value: Any) -> str | None:
    return "x".join(map(str, value)) if value and isinstance(value, list) else None
