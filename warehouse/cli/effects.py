"""How the commands that edit logic files say what gets another kernel."""

from pathlib import Path
from typing import Any

import warehouse
from warehouse.base.words import counted
from warehouse.cli.printer import Printer


def print_effects(printer: Printer, effects: "warehouse.Effects", folder: Path = Path()) -> int:
    """The changes that `--fail-on` hit come first. Their paths start at `folder`. Returns the exit code."""
    printer.notes(effects.warnings)
    failed = set(effects.failures.rows)
    rows = sorted(effects.changes, key=lambda row: (tuple(row.values()) not in failed, row["subject"] == "size"))
    printer.notes([_line(folder, row, printer.verbose) for row in rows])
    if effects.summary:
        printer.note(effects.summary)
    if failed:
        printer.note(f"--fail-on hit {counted(len(effects.failures), 'change')}; nothing was written")
    return 1 if failed else 0


def _line(folder: Path, row: dict[str, Any], in_full: bool) -> str:
    path = row["path"] if row["subject"] == "call" else folder / row["path"]
    place = ":".join(str(part) for part in (path, row["line"]) if part)
    values = None if row["change_pct"] is None else f"{row['old_value']} -> {row['new_value']}"
    detail = row["detail"] if in_full else (row["detail"] or "").partition("; ")[0]
    return ": ".join(filter(None, (place, f"{row['change']} {row['item']}", values, detail)))
