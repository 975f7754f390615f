"""A plan says what to change in one file. Plans for the same file add up, or are refused if they disagree."""

from dataclasses import dataclass, field, fields
from typing import Any

from warehouse.base.errors import Diagnostic, excerpt
from warehouse.exporters.splices import Splice
from warehouse.loaders.core.source import Source


@dataclass(kw_only=True)
class Plan:
    """A subclass adds only sets, lists, dicts and flags, which `add` can combine, and a method `splices`."""

    refusals: list[str] = field(default_factory=list)
    """Why the file must not be written."""
    warnings: list[Diagnostic] = field(default_factory=list)
    """Filled while the edit is made."""

    def add(self, other: "Plan") -> None:
        for name in (item.name for item in fields(other)):
            ours, theirs = getattr(self, name), getattr(other, name)
            if isinstance(ours, dict):
                for key, value in theirs.items():
                    if not same_value(ours.setdefault(key, value), value):
                        self.refusals.append(f"two edits give different values for {excerpt(key)} in {name}; keep one")
            elif isinstance(ours, list):
                ours += theirs
            elif isinstance(ours, set | bool):
                ours |= theirs
                setattr(self, name, ours)

    def splices(self, source: Source, text: str) -> list[Splice]:
        """The changes to the file's text. The new text has been parsed, and is what the plan asks for."""
        return []


class Plans(dict[str, Plan]):
    """The one plan of each file, by its path."""

    def add(self, path: str, plan: Plan) -> None:
        known = self.setdefault(path, plan)
        if known is plan:
            return
        if isinstance(known, type(plan)):
            known.add(plan)
        else:  # Only a bare plan, which just refuses, fits every type of file.
            plan.refusals += known.refusals or ["the edits are for different types of file; keep one"]
            self[path] = plan


def same_value(first: Any, second: Any) -> bool:
    """Unlike ==, this tells 1, 1.0 and true apart."""
    return repr(first) == repr(second)
