"""What the entry, parameter and retire requests change in each logic file. `sql/views/requests/` decides."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping

from warehouse.db.database import Database
from warehouse.exporters.logic import LogicPlan
from warehouse.exporters.value_edits import ABSENT


def entry_plans(database: Database, collection: str) -> Mapping[str, LogicPlan]:
    plans: defaultdict[str, LogicPlan] = defaultdict(LogicPlan)
    # New entries are added in the order in which they were requested.
    sql = """
        SELECT path, entry_no, solution_position, score, m, n, batch, k
        FROM _entry_edits
        JOIN (SELECT collection, path, m, n, batch, k, min(rowid) AS first_row FROM entry_requests GROUP BY ALL)
            USING (collection, path, m, n, batch, k)
        WHERE collection = ? ORDER BY first_row
    """
    for path, entry_no, position, score, *size in database.execute(sql, [collection]):
        if entry_no is None:
            plans[path].added_entries[tuple(size), 0] = position, score
        else:
            plans[path].new_choices[entry_no] = position, score
    return plans


def parameter_plans(database: Database, collection: str) -> Mapping[str, LogicPlan]:
    plans: defaultdict[str, LogicPlan] = defaultdict(LogicPlan)
    sql = """
        SELECT path, solution_position, key, value FROM _parameter_edits
        WHERE collection = ? AND coalesce(json_valid(value), true) ORDER BY path, solution_position, key
    """
    for path, position, key, value in database.execute(sql, [collection]):
        try:
            parsed = ABSENT if value is None else json.loads(value, object_pairs_hook=_mapping)
            plans[path].parameters[position, tuple(map(_key, key.split(".")))] = parsed
        except ValueError:  # DuckDB takes `inf` and `nan` for JSON.
            plans[path].refusals.append(f"{key}: the value is not JSON; write Infinity or NaN in full")
    return plans


def _key(text: str) -> str | int:
    """JSON has only texts as keys, but Tensile writes `AssertSizeEqual: {1: 4}`."""
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", text) else text


def _mapping(pairs: list[tuple[str, object]]) -> dict[str | int, object]:
    return {_key(key): value for key, value in pairs}


def retire_plans(database: Database, collection: str) -> Mapping[str, LogicPlan]:
    plans: defaultdict[str, LogicPlan] = defaultdict(LogicPlan)
    sql = "SELECT path, solution_position, replacement_position FROM _retire_edits WHERE collection = ?"
    for path, position, replacement in database.execute(sql, [collection]):
        plans[path].removed_solutions.add(position)
        if replacement is not None:
            plans[path].successors[position] = replacement
    sql = "SELECT path, entry_no FROM _retired_entries WHERE collection = ?"
    for path, entry_no in database.execute(sql, [collection]):
        plans[path].removed_entries.add(entry_no)
    return plans
