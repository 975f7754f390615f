"""Carry entries and solutions from one logic file into the text of another."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from warehouse.base.errors import Diagnostic, excerpt
from warehouse.exporters.edited import EditedFile
from warehouse.exporters.logic import LogicChange
from warehouse.loaders.core.source import Source
from warehouse.loaders.logic.logic_layout import LogicFile, read_logic
from warehouse.loaders.logic.logic_rows import LABEL_KEYS


@dataclass
class LogicMerge:
    """Values come from the increment's YAML, which unlike its JSON keeps the order and the type of keys."""

    increment: Source
    warn: Callable[[Diagnostic], None]
    entries: list[dict[str, Any]] = field(default_factory=list)
    """The rows of `logic_merge_entries` that apply."""
    solutions: list[dict[str, Any]] = field(default_factory=list)
    """The rows of `logic_merge_solutions`."""

    def __call__(self, source: Source) -> EditedFile:
        text = source.text()
        base, increment = read_logic(source, text), read_logic(self.increment, self.increment.text())
        added = [row for row in self.solutions if row["outcome"] == "added"]
        positions = {row["fingerprint"]: place for place, row in enumerate(added, len(base.part("solutions")))}
        table = increment.part("table")
        displaced, choices, appended = [], {}, []
        for row in self.entries:
            size, (_, score) = table[row["increment_entry_no"] - 1]
            position = positions.get(row["fingerprint"], row["equal_position"])
            if row["outcome"] == "displaced":
                displaced.append(row["entry_no"])
            elif row["outcome"] == "added":
                appended.append((size, position, score))
            else:
                choices[row["entry_no"]] = (position, score)
        change = LogicChange(
            removed_entries=displaced,
            removed_solutions=[row["solution_position"] for row in self.solutions if row["outcome"] == "dropped"],
            new_choices=choices,
            added_entries=appended,
            added_solutions=[self._respelled(increment, row["solution_position"], base) for row in added],
        )
        return change.applied_to(base, text)

    def _respelled(self, increment: LogicFile, position: int, base: LogicFile) -> dict[Any, Any]:
        """A solution of the increment, relative to the base's `DefaultSolution` instead of its own."""
        own = increment.part("solutions")[position]
        solution = own | {key: value for key, value in (increment.part("defaults") or {}).items() if key not in own}
        defaults = base.part("defaults") or {}
        if lacking := [str(key) for key in defaults if key not in solution and key not in LABEL_KEYS]:
            line = increment.document.line(*increment.addresses["solutions"], position)
            message = f"this solution does not set {excerpt(', '.join(lacking))}; the base's DefaultSolution will"
            self.warn(Diagnostic.warning(self.increment.label, line, message))
        # Unlike ==, repr tells 1, 1.0 and true apart.
        return {
            key: value for key, value in solution.items() if key not in defaults or repr(defaults[key]) != repr(value)
        }
