"""Plan to copy entries and solutions from one logic file into another."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from warehouse.exporters.logic import LogicPlan, NewSolution
from warehouse.loaders.core.source import Source
from warehouse.loaders.logic.logic_layout import read_logic


def merge_plan(source: Source, entries: Iterable[dict[str, Any]], solutions: Iterable[dict[str, Any]]) -> LogicPlan:
    """The plan for the base, from rows of `logic_merge_entries` and `logic_merge_solutions`.

    Values come from the increment's YAML (`source`), because the JSON in the views loses the order and type of keys.
    """
    increment, plan = read_logic(source, source.text()), LogicPlan()
    for row in solutions:
        position = row["solution_position"]
        if row["outcome"] == "dropped":
            plan.removed_solutions.add(position)
            continue
        own = increment.part("solutions")[position]
        values = own | {key: value for key, value in (increment.part("defaults") or {}).items() if key not in own}
        line = increment.document.line(*increment.addresses["solutions"], position)
        plan.added_solutions[row["fingerprint"]] = NewSolution(values, source.label, line)
    table, seen = increment.part("table"), Counter[tuple[int, ...]]()
    for row in entries:
        size, (_, score) = table[row["increment_entry_no"] - 1]
        choice = (row["fingerprint"] if row["fingerprint"] in plan.added_solutions else row["equal_position"], score)
        if row["outcome"] == "displaced":
            plan.removed_entries.add(row["entry_no"])
        elif row["outcome"] == "added":
            plan.added_entries[tuple(size), seen[tuple(size)]] = choice
            seen[tuple(size)] += 1
        else:
            plan.new_choices[row["entry_no"]] = choice
    return plan
