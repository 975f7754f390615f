"""Which rows of a diff `--fail-on` hits."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table

COLUMNS = "path, line, subject, item, change, old_value, new_value, unit, change_pct, detail"
CHANGES = ("added", "removed", "improved", "regressed", "changed", "incomparable", "rerouted")
SUBJECTS = ("library", "header", "size", "solution", "call")

ChangeNames = str | Iterable[str]


@dataclass(frozen=True)
class Gate:
    """The changes that make a command fail, each with the one subject that it is limited to, or none."""

    rules: frozenset[tuple[str, str]]

    @classmethod
    def of(cls, fail_on: ChangeNames, *, has_workload: bool) -> "Gate":
        """From names such as `regressed` and `call:rerouted`, in a list or between commas."""
        texts = [fail_on] if isinstance(fail_on, str) else fail_on
        rules = set()
        for name in (name.strip().lower() for text in texts for name in text.split(",")):
            subject, _, change = name.rpartition(":")
            if name == "none":
                continue
            if change not in CHANGES:
                raise WarehouseError(f"--fail-on: {change!r} is not a change; choose from {', '.join(CHANGES)}, none")
            if subject and subject not in SUBJECTS:
                raise WarehouseError(f"--fail-on: {subject!r} is not a subject; choose from {', '.join(SUBJECTS)}")
            if subject == "call" and not has_workload:
                raise WarehouseError(f"--fail-on: {name} needs calls; give --workload too")
            rules.add((subject, change))
        return cls(frozenset(rules))

    @property
    def changes(self) -> set[str]:
        return {change for _, change in self.rules}

    def hits(self, row: dict[str, Any]) -> bool:
        subjects = ["", row["subject"]]
        if row["subject"] == "library" and row["change"] in ("added", "removed"):  # One row stands for all its sizes.
            subjects.append("size")
        return any((subject, row["change"]) in self.rules for subject in subjects)

    def failures(self, changes: Table) -> Table:
        return Table(changes.columns, [tuple(row.values()) for row in changes if self.hits(row)])
