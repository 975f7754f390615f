"""Find which work of a workload is tuned or measured. Each family of files has a module."""

from os import PathLike

from warehouse.commands.coverage.job import CoverageJob
from warehouse.commands.coverage.job import CoverageReport as CoverageReport
from warehouse.commands.coverage.logic import coverage as _of_logic
from warehouse.storage.families import family_of
from warehouse.storage.inputs import LOGIC

_FAMILIES = {LOGIC: _of_logic}


def coverage(
    workload: str | PathLike[str],
    logic: str | PathLike[str],
    *,
    arch: str | None = None,
    cu_count: int | None = None,
    missing: str | None = None,
    transposes: str | None = None,
    dtype: str | None = None,
    operator: str | None = None,
    db: str | PathLike[str] | None = None,
    progress: bool = False,
) -> CoverageReport:
    """Look a workload's GEMMs up in a logic file, a folder, or a collection of the warehouse `db`.

    `cu_count` 0 chooses the files that name no CU count. `missing` is a format of `convert`; with it, no nearest sizes
    are searched for.
    """
    job = CoverageJob(workload, logic, arch, cu_count, missing, transposes, dtype, operator, db, progress)
    return _FAMILIES[family_of([logic, workload], _FAMILIES, db)](job)
