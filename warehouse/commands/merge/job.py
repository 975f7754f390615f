"""What `merge` is asked and what it answers, for every family."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic
from warehouse.base.table import Table
from warehouse.storage.changes import ChangeNames
from warehouse.storage.reroutes import Workload
from warehouse.storage.review import Effects


@dataclass
class MergeJob:
    base: Path
    increment: Path
    destination: str | PathLike[str]
    force: bool
    dry_run: bool
    progress: bool
    fill_only: bool = False
    operator: str | None = None
    workload: Workload | None = None
    fail_on: ChangeNames = ()
    reroutes: bool = False


@dataclass
class MergeReport:
    sizes: Table
    """The rows of `logic_merge_entries`: path, size, outcome, base_score, increment_score and more."""
    solutions: Table
    """The rows of `logic_merge_solutions`: path, outcome, solution_position, solution_name, fingerprint."""
    copied: list[str]
    """The increment's files that match no file of the base."""
    warnings: list[Diagnostic] = field(default_factory=list)
    diff: str = ""
    """The changes that a dry run would make."""
    family: str = "logic"
    """What was merged: `logic`, `aiter`, or `profiles` for operator files. It decides the columns of the tables."""
    waiting: int = 0
    """How many rows of the operator files still have no measurement."""
    effects: Effects = field(default_factory=Effects)
    """What gets another kernel in logic files."""
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about logic files of either folder that could not be read, and so were not merged."""
