"""Merge new results into existing files. Each family of files has a module."""

from os import PathLike
from pathlib import Path

from warehouse.base.errors import WarehouseError
from warehouse.base.paths import require
from warehouse.commands.merge import aiter, logic, profiles
from warehouse.commands.merge.job import MergeJob
from warehouse.commands.merge.job import MergeReport as MergeReport
from warehouse.storage.aiter import AITER
from warehouse.storage.changes import ChangeNames
from warehouse.storage.families import TRACES, family_of
from warehouse.storage.inputs import LOGIC, OPERATOR_FILES
from warehouse.storage.reroutes import Workload

_FAMILIES = {LOGIC: logic.merge, OPERATOR_FILES: profiles.merge, TRACES: profiles.merge, AITER: aiter.merge}


def merge(
    base: str | PathLike[str],
    increment: str | PathLike[str],
    destination: str | PathLike[str],
    *,
    force: bool = False,
    fill_only: bool = False,
    operator: str | None = None,
    workload: str | PathLike[str] | None = None,
    arch: str | None = None,
    cu_count: int | None = None,
    device: str | None = None,
    fail_on: ChangeNames = (),
    reroutes: bool = False,
    dry_run: bool = False,
    progress: bool = False,
) -> MergeReport:
    """Write a logic file, or a folder of them, with the increment's new sizes and better scores.

    With `force`, the increment's entry wins whatever its score. With `reroutes`, `workload` or `fail_on`, the report's
    `effects` say what gets another kernel, as `diff` does. If `fail_on` hits, nothing is written.

    Given Ascend operator files, and traces or other operator files, it fills waiting rows and adds unknown cases.
    `force` also replaces measurements, and `fill_only` adds nothing. `sizes` then has the rows of `profile_merge`, and
    `copied` the new files.

    Given AITER's tables and a tuner's result, it adds new keys and takes faster rows. `sizes` then has the rows of
    `aiter_merge`.
    """
    calls = Workload.of(workload, arch, cu_count, device)
    job = MergeJob(
        Path(base),
        Path(increment),
        destination,
        force,
        dry_run,
        progress,
        fill_only,
        operator,
        calls,
        fail_on,
        reroutes,
    )
    require(job.base)
    require(job.increment)
    family = family_of([base, increment], _FAMILIES)
    if family == LOGIC and (fill_only or operator):
        raise WarehouseError(f"{base}: --fill-only and --operator are not for logic files; leave them out")
    if family != LOGIC and (calls or fail_on):
        raise WarehouseError(f"{base}: --workload and --fail-on are only for logic files; leave them out")
    return _FAMILIES[family](job)
