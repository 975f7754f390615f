"""Write changes to a logic file's entries and solutions into its text."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from warehouse.exporters.edited import EditedFile
from warehouse.exporters.yaml_edits import Edits, splice_yaml
from warehouse.loaders.core.source import Source
from warehouse.loaders.logic.logic_layout import LogicFile, read_logic


@dataclass
class LogicChange:
    """Positions are those of the file as it is; the added solutions count on from its last."""

    removed_entries: Collection[int] = ()
    """By `entry_no`."""
    removed_solutions: Collection[int] = ()
    """By position. Nothing that stays may name one of them, unless it has a successor."""
    successors: Mapping[int, int] = field(default_factory=dict)
    """For a removed solution, the one that takes over its uses."""
    new_choices: Mapping[int, tuple[int, float]] = field(default_factory=dict)
    """A position and a score by `entry_no`."""
    added_entries: Sequence[tuple[list[int], int, float]] = ()
    added_solutions: Sequence[dict[Any, Any]] = ()
    renumber: bool = False
    """Set each `SolutionIndex` to its position even if no solution comes or goes."""

    def __call__(self, source: Source) -> EditedFile:
        text = source.text()
        return self.applied_to(read_logic(source, text), text)

    def applied_to(self, logic: LogicFile, text: str) -> EditedFile:
        removed = sorted(self.removed_solutions)

        def moved(position: int) -> int:
            position = self.successors.get(position, position)
            return position - bisect_left(removed, position)

        edits = Edits()
        table, solutions = logic.addresses["table"], logic.addresses["solutions"]
        edits.remove(table, (entry_no - 1 for entry_no in self.removed_entries))
        edits.append(table, ([size, [moved(position), score]] for size, position, score in self.added_entries))
        entries = logic.part("table") or []
        for index in range(len(entries)) if removed else (entry_no - 1 for entry_no in self.new_choices):
            old_position, old_score = entries[index][1]
            position, score = self.new_choices.get(index + 1, (old_position, old_score))
            if moved(position) != old_position:
                edits.replace((*table, index, 1, 0), moved(position))
            if score != old_score and repr(score) != repr(old_score):
                edits.replace((*table, index, 1, 1), score)
        for _, address, position in logic.references() if removed else ():
            if moved(position) != position:
                edits.replace(address, moved(position))

        edits.remove(solutions, removed)
        if removed or self.added_solutions or self.renumber:
            own = logic.part("solutions")
            for position, solution in enumerate(own):
                if solution.get("SolutionIndex", moved(position)) != moved(position):
                    edits.replace((*solutions, position, "SolutionIndex"), moved(position))
            numbered = any("SolutionIndex" in solution for solution in (*own, *self.added_solutions))
            for position, solution in enumerate(self.added_solutions, len(own)):
                edits.append(solutions, [solution | {"SolutionIndex": moved(position)} if numbered else solution])
        return EditedFile(logic.source, text, splice_yaml(logic.source, text, logic.document.value, edits))
