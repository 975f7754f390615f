"""Find which work of a workload is tuned or measured. Each family of files has a module."""

from os import PathLike

from warehouse.commands.coverage.aiter import coverage as _of_aiter
from warehouse.commands.coverage.job import CoverageJob
from warehouse.commands.coverage.job import CoverageReport as CoverageReport
from warehouse.commands.coverage.logic import coverage as _of_logic
from warehouse.commands.coverage.profiles import coverage as _of_profiles
from warehouse.storage.aiter import is_for_aiter
from warehouse.storage.families import TRACES, family_of
from warehouse.storage.inputs import LOGIC, OPERATOR_FILES

_FAMILIES = {LOGIC: _of_logic, OPERATOR_FILES: _of_profiles, TRACES: _of_profiles}


def coverage(
    workload: str | PathLike[str],
    logic: str | PathLike[str],
    *,
    arch: str | None = None,
    cu_count: int | None = None,
    device: str | None = None,
    apu: bool | None = None,
    missing: str | None = None,
    transposes: str | None = None,
    dtype: str | None = None,
    operator: str | None = None,
    family: str | None = None,
    db: str | PathLike[str] | None = None,
    progress: bool = False,
) -> CoverageReport:
    """Look a workload's GEMMs up in a logic file, a folder, or a collection of the warehouse `db`.

    `arch`, `cu_count`, `device` and `apu` describe the device; `cu_count` 0 chooses the files that name no CU count.
    `missing` is a format of `convert`; with it, no nearest sizes are searched for.

    Given an Ascend trace and operator files, it finds which launches are measured: `problems` then has the rows of
    `trace_coverage`, and `summary` those of `trace_coverage_summary`.

    Given AITER's tables, `problems` has the rows of `aiter_lookups`, for one `family` if that is given. `missing` is
    then `untuned`.
    """
    job = CoverageJob(
        workload, logic, arch, cu_count, missing, transposes, dtype, operator, db, progress, family, device, apu
    )
    is_trace = family_of([workload], [LOGIC, TRACES], db) == TRACES
    if not is_trace and is_for_aiter(workload, logic, family, db):
        return _of_aiter(job)
    return _FAMILIES[TRACES if is_trace else family_of([logic], _FAMILIES, db)](job)
