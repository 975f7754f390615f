"""What to say about the rows of a diff: which of them `--fail-on` hits, and their summary."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table

COLUMNS = "path, line, subject, item, change, old_value, new_value, unit, change_pct, detail"
CHANGES = ("added", "removed", "improved", "regressed", "changed", "incomparable", "rerouted")
SUBJECTS = ("library", "header", "size", "solution", "call")
_PLURALS = {"library": "libraries"}
_WORK = {"pct_of_flops": "FLOPs", "pct_of_time": "measured time"}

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
        return not self.rules.isdisjoint({("", row["change"]), (row["subject"], row["change"])})

    def failures(self, changes: Table) -> Table:
        return Table(changes.columns, [tuple(row.values()) for row in changes if self.hits(row)])


def summary_of(changes: Table, calls: int | None = None) -> str:
    """One line, or none if nothing differs. `calls` counts the distinct calls of the workload, if there is one."""
    counts = Counter[tuple[str, str]]()
    shares: defaultdict[str, list[float]] = defaultdict(list)
    for row in changes:
        if row["change"] != "unchanged":
            counts[row["subject"], row["change"]] += 1
        if row["change"] == "rerouted" and (row["subject"], row["new_value"]) != ("library", None):
            shares[row["unit"]].append(row["new_value"] or 0)
    subjects: defaultdict[str, list[str]] = defaultdict(list)
    for (subject, change), number in sorted(counts.items()):
        if subject != "call":
            subjects[subject].append(f"{number:,} {change}")
    if space := shares["pct_of_space"]:
        amount = f"{'up to ' if len(space) > 1 else ''}{_percent(max(space), digits=0)}"
        subjects["library"][-1] += f" ({amount} of the space between the entries, an estimate)"
    if calls is not None:
        subjects["call"].append(f"{counts['call', 'rerouted']:,} of {calls:,} rerouted")
        subjects["call"] += [
            f"{_percent(sum(shares[unit]))} of the work by {name}" for unit, name in _WORK.items() if shares[unit]
        ]
        if unknown := counts["call", "incomparable"]:
            subjects["call"].append(f"{unknown:,} incomparable, as a cost model decides")
    return "; ".join(f"{_PLURALS.get(name, name + 's')}: {', '.join(parts)}" for name, parts in subjects.items())


def _percent(share: float, digits: int = 1) -> str:
    """A share of something that moved, which must not read as 0."""
    least = 10**-digits
    return f"under {least:g}%" if share < least else f"{share:.{digits}f}%"
