"""The plan that brings the changes of one side into the file of the other. `sql/views/three_way/` decides which."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from warehouse.base.errors import Diagnostic
from warehouse.base.table import Table
from warehouse.exporters.logic import LogicPlan, NewSolution
from warehouse.exporters.plans import same_value
from warehouse.exporters.value_edits import ABSENT, key_in
from warehouse.loaders.logic.logic_layout import TREE_PARTS, LogicFile


def unstored_header(logic: LogicFile) -> str:
    """The parts of the header that no raw table has, without any position of a solution."""
    return repr((logic.part("defaults") or None, logic.trees(lambda _: 0)))


@dataclass
class Decisions:
    kept: str
    """The side whose file is edited. `other` is the side whose changes go into it."""
    other: str
    files: dict[str, LogicFile]
    entries: Table
    parameters: Table
    solutions: Table

    def plan(self, *, conflicts_too: bool) -> LogicPlan:
        """With or without the other side's half of the conflicts, the solutions get the same numbers."""
        plan, taken = LogicPlan(), {self.other, "conflict"} if conflicts_too else {self.other}
        ours: dict[str, list[int]] = {}
        theirs: dict[str, int] = {}
        for row in self.solutions:
            if row["side"] == self.other:
                theirs[row["solution_id"]] = row["solution_position"]
                if row["outcome"] == "added":
                    self._add_solution(plan, row)
            elif row["outcome"] == "dropped":
                plan.removed_solutions.add(row["solution_position"])
            else:
                ours.setdefault(row["solution_id"], []).append(row["solution_position"])
        for row in self.parameters:
            if row["winner"] in taken and row["solution_id"] in theirs:
                values, name = self._values(self.other, theirs[row["solution_id"]]), row["parameter"]
                for position in ours.get(row["solution_id"], ()):
                    is_nested = "." in name and name not in values | self._values(self.kept, position)
                    outer, _, inner = name.partition(".")
                    if is_nested and isinstance(values.get(outer), dict):
                        nested = key_in(values[outer], inner)
                        plan.parameters[position, (outer, nested)] = values[outer].get(nested, ABSENT)
                    else:
                        key = outer if is_nested else name
                        plan.parameters[position, (key,)] = values.get(key, ABSENT)
        self._edit_entries(plan, [row for row in self.entries if row["winner"] in taken], ours)
        return plan

    def other_header(self) -> dict[Any, Any]:
        """For `LogicPlan.header`: the parts in which the other side's header differs."""
        kept, other = self.files[self.kept], self.files[self.other]
        names = [name for name in kept.addresses if name not in ("solutions", "table", "defaults", *TREE_PARTS)]
        return {(name,): other.part(name) for name in names if not same_value(kept.part(name), other.part(name))}

    def _values(self, side: str, position: int) -> dict[Any, Any]:
        own, defaults = self.files[side].part("solutions")[position], self.files[side].part("defaults") or {}
        return {**own, **{key: value for key, value in defaults.items() if key not in own}}

    def _add_solution(self, plan: LogicPlan, row: dict[str, Any]) -> None:
        values, label = self._values(self.other, row["solution_position"]), self.files[self.other].source.label
        if row["new_uid"]:
            used = values["SolutionUID"]
            values["SolutionUID"] = int(row["new_uid"]) if isinstance(used, int) else row["new_uid"]
            message = f"both sides use SolutionUID {used}, so this solution gets {row['new_uid']}"
            plan.warnings.append(Diagnostic.warning(label, row["line"], message))
        plan.added_solutions[row["solution_id"]] = NewSolution(values, label, row["line"])

    def _edit_entries(self, plan: LogicPlan, rows: list[dict[str, Any]], positions: dict[str, list[int]]) -> None:
        old = {row["slot"]: row for row in rows if row["side"] == self.kept}
        tables, seen = {side: file.part("table") for side, file in self.files.items()}, Counter[tuple[int, ...]]()
        for row in (row for row in rows if row["side"] == self.other):
            numbers, (_, score) = tables[self.other][row["entry_no"] - 1]
            solution, size = row["solution_id"], tuple(numbers)
            choice = (positions[solution][0] if solution in positions else solution, score)
            if before := old.pop(row["slot"], None):
                position = tables[self.kept][before["entry_no"] - 1][1][0]
                plan.new_choices[before["entry_no"]] = (
                    (position, score) if before["solution_id"] == solution else choice
                )
            else:
                plan.added_entries[size, seen[size]] = choice
                seen[size] += 1
        plan.removed_entries = {row["entry_no"] for row in old.values()}
