"""The rows of a diff in one line."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

_PLURALS = {"library": "libraries"}
_WORK = {"pct_of_flops": "FLOPs", "pct_of_time": "measured time"}


def summary_of(changes: Iterable[dict[str, Any]], calls: int | None = None) -> str:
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
        if subject != "call" or calls is None:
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
