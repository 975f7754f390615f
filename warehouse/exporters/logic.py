"""The plan for a logic file: changes to its header, entries and solutions."""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warehouse.base.errors import Diagnostic, excerpt
from warehouse.exporters.plans import Plan, same_value
from warehouse.exporters.splices import Splice
from warehouse.exporters.value_edits import ABSENT, Edits, with_key
from warehouse.exporters.yaml_edits import splice_yaml
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.yaml_document import Address
from warehouse.loaders.logic.logic_layout import LAZY_TABLES, LogicFile, read_logic
from warehouse.loaders.logic.logic_rows import LABEL_KEYS

Choice = tuple[int | str, float]
"""A solution and a score. The solution is a position in the file as it is now, or a key of `added_solutions`."""


class NewSolution(NamedTuple):
    parameters: dict[Any, Any]
    """All of them. Those that equal the file's `DefaultSolution` are not written."""
    path: str
    """With `line`, where it comes from."""
    line: int | None


@dataclass(kw_only=True)
class LogicPlan(Plan):
    removed_entries: set[int] = field(default_factory=set)
    """By `entry_no`."""
    removed_solutions: set[int] = field(default_factory=set)
    """By position."""
    successors: dict[int, int] = field(default_factory=dict)
    """For a removed solution that is still in use, the one that replaces it."""
    new_choices: dict[int, Choice] = field(default_factory=dict)
    """By `entry_no`."""
    added_entries: dict[tuple[tuple[int, ...], int], Choice] = field(default_factory=dict)
    """By the size, and a count from 0 among the added entries of that size. A size is its numbers in the file, or M, N,
    batch and K."""
    added_solutions: dict[str, NewSolution] = field(default_factory=dict)
    parameters: dict[tuple[int | None, Address], Any] = field(default_factory=dict)
    """By position, or None for all solutions, and the keys that lead to the value. `ABSENT` removes the key."""
    header: dict[Address, Any] = field(default_factory=dict)
    """By the name of a part in `LogicFile.addresses`, and any keys within it: `("problem_type", "UseBias")`."""
    renumber: bool = False
    """Set each `SolutionIndex` to its position, even if no solution is added or removed."""

    def splices(self, source: Source, text: str) -> list[Splice]:
        if both := self.removed_entries & self.new_choices.keys():
            raise source.error(None, f"one edit removes entry {min(both)} and another changes it; keep one")
        logic = read_logic(source, text)
        table, solutions = logic.addresses["table"], logic.addresses["solutions"]
        own, entries, removed = logic.part("solutions"), logic.part("table") or [], sorted(self.removed_solutions)
        added = {key: position for position, key in enumerate(self.added_solutions, len(own))}

        def moved(solution: int | str) -> int:
            position = added[solution] if isinstance(solution, str) else self.successors.get(solution, solution)
            if position in self.removed_solutions:
                raise source.error(None, f"an edit removes solution {position}, which is still in use; keep it")
            return position - bisect_left(removed, position)

        edits = Edits()
        edits.remove(table, (entry_no - 1 for entry_no in self.removed_entries))
        for (size, _), (solution, score) in self.added_entries.items():
            edits.append(table, [[_size_numbers(logic, size), [moved(solution), score]]])
        for entry_no in range(1, len(entries) + 1) if removed else self.new_choices:
            if entry_no not in self.removed_entries:
                old_position, old_score = entries[entry_no - 1][1]
                solution, score = self.new_choices.get(entry_no, (old_position, old_score))
                if moved(solution) != old_position:
                    edits.replace((*table, entry_no - 1, 1, 0), moved(solution))
                if score != old_score and not same_value(score, old_score):
                    edits.replace((*table, entry_no - 1, 1, 1), score)
        for _, address, position in logic.references() if removed else ():
            if moved(position) != position:
                edits.replace(address, moved(position))

        edits.remove(solutions, removed)
        if removed or added or self.renumber:
            kept = (position for position in range(len(own)) if position not in self.removed_solutions)
            for index, position in enumerate(kept):
                if own[position].get("SolutionIndex", index) != index:
                    edits.replace((*solutions, position, "SolutionIndex"), index)
            new = {key: self._beyond(logic.part("defaults") or {}, item) for key, item in self.added_solutions.items()}
            numbered = any("SolutionIndex" in values for values in (*own, *new.values()))
            for key, values in new.items():
                edits.append(solutions, [values | {"SolutionIndex": moved(key)} if numbered else values])
        try:
            self._edit_header(logic, edits)
            self._edit_parameters(logic, edits)
        except TypeError as error:
            raise source.error(None, f"{error}; set that value as a whole") from error
        return splice_yaml(source, text, logic.document.value, edits, LAZY_TABLES) if edits else []

    def _edit_header(self, logic: LogicFile, edits: Edits) -> None:
        """A change for all solutions also goes to the file's problem type, and a removal to its `DefaultSolution`."""
        values = dict(self.header)
        for (position, keys), value in self.parameters.items():
            if position is None and keys[0] == "ProblemType":
                values["problem_type", *keys[1:]] = value
            if position is None and value is ABSENT and logic.part("defaults"):
                values["defaults", *keys] = value
        old: dict[Address, Any] = {}
        new: dict[Address, Any] = {}
        for (name, *keys), value in values.items():
            address = logic.addresses.get(name, ())
            parent = logic.at(address[:-1])
            if address and isinstance(parent, dict):
                old[address] = parent.get(address[-1], ABSENT)
            elif address and isinstance(parent, list) and address[-1] < len(parent) and (keys or value is not ABSENT):
                old[address] = parent[address[-1]]
            else:
                raise logic.source.error(None, f"the layout of this file does not allow this change to its {name}")
            new[address] = with_key(new.get(address, old[address]), tuple(keys), value)
        for address, value in new.items():
            edits.change(address, old[address], value)

    def _edit_parameters(self, logic: LogicFile, edits: Edits) -> None:
        """A solution gets a key of its own only if the `DefaultSolution` does not already give it that value."""
        wanted: dict[int | None, list[tuple[Address, Any]]] = {}
        for (target, keys), value in self.parameters.items():
            wanted.setdefault(target, []).append((keys, value))
        solutions, defaults = logic.addresses["solutions"], logic.part("defaults") or {}
        if defaults and (below := edits.below(logic.addresses["defaults"])):
            defaults = below.applied_to(defaults)
        for position, own in enumerate(logic.part("solutions") if wanted else ()):
            if position in self.removed_solutions:
                continue
            new: dict[str, Any] = {}
            for keys, value in (*wanted.get(None, ()), *wanted.get(position, ())):
                key = keys[0]
                old = new.get(key, own.get(key, defaults.get(key, ABSENT)))
                # A solution without a problem type of its own uses that of the file.
                if old is not ABSENT or key != "ProblemType" or len(keys) == 1:
                    new[key] = with_key(old, keys[1:], value)
            for key, value in new.items():
                if key in own or not same_value(value, defaults.get(key, ABSENT)):
                    edits.change((*solutions, position, key), own.get(key, ABSENT), value)

    def _beyond(self, defaults: dict[Any, Any], solution: NewSolution) -> dict[Any, Any]:
        """The parameters that differ from the defaults."""
        values = solution.parameters
        if unset := [str(key) for key in defaults if key not in values and key not in LABEL_KEYS]:
            message = f"this solution does not set {excerpt(', '.join(unset))}; the base's DefaultSolution applies"
            self.warnings.append(Diagnostic.warning(solution.path, solution.line, message))
        return {key: item for key, item in values.items() if key not in defaults or not same_value(defaults[key], item)}


def _size_numbers(logic: LogicFile, size: tuple[int, ...]) -> list[int]:
    """A library that is not batched has no batch in its sizes."""
    problem = logic.part("problem_type")
    indices = problem.get("TotalIndices") or (4 if problem.get("Batched", True) else 3)
    return [size[0], size[1], size[3]] if indices == 3 and len(size) == 4 else list(size)
