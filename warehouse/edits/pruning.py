"""What the prune requests remove from each logic file."""

from typing import Any

from warehouse.base.table import Table
from warehouse.exporters.logic import LogicChange


def logic_changes(removed: Table, unused: Table | None = None) -> dict[str, LogicChange]:
    """What to do to each file, by path."""
    entries: dict[str, list[int]] = {}
    solutions: dict[str, list[int]] = {}
    for path, entry_no, *_ in removed.rows:
        entries.setdefault(path, []).append(entry_no)
    for row in unused or ():
        if row["dropped"]:
            solutions.setdefault(row["path"], []).append(row["solution_position"])
    return {path: LogicChange(entries.get(path, ()), solutions.get(path, ())) for path in entries | solutions}


def size_text(row: dict[str, Any]) -> str:
    columns = ("m", "n", "batch", "k", "more_indices", "ldd", "ldc", "lda", "ldb")
    return f"[{', '.join(str(row[column]) for column in columns if row.get(column) is not None)}]"


def miss_text(row: dict[str, Any]) -> str:
    hint = "; it would with batch and K swapped, and the order is m,n,batch,k" if row["swap_matches"] else ""
    kind = " ".join(filter(None, (f"{row['trans_a'] or ''}{row['trans_b'] or ''}", row["dtype"])))
    return f"{size_text(row)} matched nothing{kind and f' in a library for {kind}'}{hint}"
