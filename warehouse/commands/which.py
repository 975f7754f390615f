"""Find the kernel that the runtime picks for each call of a workload. The macro `_selections` decides."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.ingest.workloads import read_workload
from warehouse.storage import aiter
from warehouse.storage.devices import choose_devices
from warehouse.storage.inputs import LOGIC, open_inputs

_SELECTIONS = """
    SELECT
        line, m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, calls, arch, cu_count, is_apu, device_id, library,
        logic_path, logic_line, library_type, entry_no, solution_position, solution_name, fingerprint, match, reason,
        traced.tensile_kernel AS traced_kernel
    FROM _selections('_distinct_calls', 'chosen_devices', {with_predicates})
    LEFT JOIN _gpu_trace_main_kernels AS traced ON traced.size_no = call_id
    ORDER BY call_id, arch, cu_count NULLS FIRST, is_apu NULLS FIRST, device_id NULLS FIRST, length(library), library
"""


@dataclass
class WhichReport:
    selections: Table
    """Each distinct call on each device, in the workload's order, with the columns of `gemm_selections`."""
    warnings: list[Diagnostic]
    logic_files: list[Path]
    """Those that were read; none for a collection."""
    unread: list[Diagnostic]
    """The warnings about files that could not be read."""
    family: str = "logic"
    """What was searched: `logic`, or `aiter`. It decides the further columns of `selections`."""


def which(
    workload: str | PathLike[str],
    logic: str | PathLike[str],
    *,
    arch: str | None = None,
    cu_count: int | None = None,
    device: str | None = None,
    apu: bool | None = None,
    predicates: bool = True,
    transposes: str | None = None,
    dtype: str | None = None,
    family: str | None = None,
    db: str | PathLike[str] | None = None,
    progress: bool = False,
) -> WhichReport:
    """Look calls up, as the runtime does, in a logic file, a folder, or a collection of the warehouse `db`.

    `workload` is a file, one size such as `4096,4096,1,4096`, or one bench command. `arch`, `cu_count`, `device` and
    `apu` describe the device; without them, each device that the files tell apart gets its rows. A PyTorch trace
    gives the default `arch` and `cu_count`. Without `predicates`, every solution counts as able to run every size.

    In AITER's tables, it follows the padding of M and of tokens. `family` chooses among the tables.
    """
    with Database() as database:
        if aiter.is_for_aiter(workload, logic, family, db):
            if (device, apu, predicates, transposes) != (None, None, True, None):
                options = "--device, --apu, --no-predicates and --transposes"
                raise WarehouseError(f"{logic}: {options} are not for AITER's tables; leave them out")
            given, warnings = aiter.look_up(
                database, workload, logic,
                arch=arch, cu_count=cu_count, family=family, dtype=dtype, db=db, progress=progress,
            )  # fmt: skip
            files = [source.location for source in given.sources.values()]
            return WhichReport(database.table(aiter.SELECTIONS), warnings, files, given.unread, "aiter")
        warnings = read_workload(database, workload, transposes=transposes, dtype=dtype)
        [given] = open_inputs(database, [logic], [LOGIC], db=db, progress=progress)
        database.compute_once("_selection_files")
        choose_devices(database, [given], arch=arch, cu_count=cu_count, device=device, apu=apu)
        selections = database.table(_SELECTIONS.format(with_predicates=predicates))
        files = [source.location for source in given.sources.values()]
        return WhichReport(selections, warnings + given.warnings, files, given.unread)
