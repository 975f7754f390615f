"""The plan for a logic file: changes to its entries and solutions."""

from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warehouse.base.errors import Diagnostic, excerpt
from warehouse.exporters.plans import Plan, same_value
from warehouse.exporters.splices import Splice
from warehouse.exporters.yaml_edits import Edits, splice_yaml
from warehouse.loaders.core.source import Source
from warehouse.loaders.logic.logic_layout import read_logic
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
    """By the size, and a count from 0 among the added entries of that size."""
    added_solutions: dict[str, NewSolution] = field(default_factory=dict)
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
        new_entries = self.added_entries.items()
        edits.append(table, ([list(size), [moved(solution), score]] for (size, _), (solution, score) in new_entries))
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
        return splice_yaml(source, text, logic.document.value, edits)

    def _beyond(self, defaults: dict[Any, Any], solution: NewSolution) -> dict[Any, Any]:
        """The parameters that differ from the defaults."""
        values = solution.parameters
        if unset := [str(key) for key in defaults if key not in values and key not in LABEL_KEYS]:
            message = f"this solution does not set {excerpt(', '.join(unset))}; the base's DefaultSolution applies"
            self.warnings.append(Diagnostic.warning(solution.path, solution.line, message))
        return {key: item for key, item in values.items() if key not in defaults or not same_value(defaults[key], item)}
