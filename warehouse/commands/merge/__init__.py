"""Merge new results into existing files. Each family of files has a module."""

from os import PathLike
from pathlib import Path

from warehouse.base.paths import require
from warehouse.commands.merge import logic
from warehouse.commands.merge.job import MergeJob
from warehouse.commands.merge.job import MergeReport as MergeReport
from warehouse.storage.families import family_of
from warehouse.storage.inputs import LOGIC

_FAMILIES = {LOGIC: logic.merge}


def merge(
    base: str | PathLike[str],
    increment: str | PathLike[str],
    destination: str | PathLike[str],
    *,
    force: bool = False,
    dry_run: bool = False,
    progress: bool = False,
) -> MergeReport:
    """Write a logic file, or a folder of them, with the increment's new sizes and better scores.

    With `force`, the increment's entry wins whatever its score.
    """
    job = MergeJob(Path(base), Path(increment), destination, force, dry_run, progress)
    require(job.base)
    require(job.increment)
    return _FAMILIES[family_of([base, increment], _FAMILIES)](job)
