"""Which rows of a diff `--fail-on` hits."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.table import Table

COLUMNS = "path, line, subject, item, change, old_value, new_value, unit, change_pct, detail"
CHANGES = ("added", "removed", "improved", "regressed", "changed", "incomparable", "rerouted")
SUBJECTS = {
    "library": ("added", "removed", "changed", "incomparable", "rerouted"),
    "header": ("changed",),
    "size": CHANGES,
    "solution": ("added", "removed"),
    "call": ("rerouted", "incomparable"),
}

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
            if subject and change not in SUBJECTS[subject]:
                choices = ", ".join(f"{subject}:{known}" for known in SUBJECTS[subject])
                raise WarehouseError(f"--fail-on: a {subject} is never {change}; choose from {choices}")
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

    def undecided(self, changes: Table) -> list[Diagnostic]:
        """If the gate would pass: the first call that it should check, but whose kernel is not predicted."""
        if not self.hits({"subject": "call", "change": "rerouted"}) or self.failures(changes):
            return []
        calls = [row for row in changes if (row["subject"], row["change"]) == ("call", "incomparable")]
        advice = "so a reroute would not show; if the change is meant, give --fail-on size:rerouted or none"
        return [
            Diagnostic.warning(row["path"], row["line"], f"not compared ({row['detail']}), {advice}")
            for row in calls[:1]
        ]
