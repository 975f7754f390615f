"""What the prune requests remove from each logic file."""

from collections import defaultdict
from typing import Any

from warehouse.base.table import Table
from warehouse.exporters.logic import LogicPlan
from warehouse.exporters.plans import Plans


def plan_removals(plans: Plans, removed: Table, unused: Table | None = None) -> Plans:
    """Add the removed entries, and the unused solutions that are dropped, to the plans."""
    new: defaultdict[str, LogicPlan] = defaultdict(LogicPlan)
    for path, entry_no, *_ in removed.rows:
        new[path].removed_entries.add(entry_no)
    for row in unused or ():
        if row["dropped"]:
            new[row["path"]].removed_solutions.add(row["solution_position"])
    for path, plan in new.items():
        plans.add(path, plan)
    return plans


def size_text(row: dict[str, Any]) -> str:
    columns = ("m", "n", "batch", "k", "more_indices", "ldd", "ldc", "lda", "ldb")
    return f"[{', '.join(str(row[column]) for column in columns if row.get(column) is not None)}]"


def miss_text(row: dict[str, Any]) -> str:
    hint = "; it would with batch and K swapped, and the order is m,n,batch,k" if row["swap_matches"] else ""
    kind = " ".join(filter(None, (f"{row['trans_a'] or ''}{row['trans_b'] or ''}", row["dtype"])))
    return f"{size_text(row)} matched nothing{kind and f' in a library for {kind}'}{hint}"
