"""The devices on which `coverage` looks GEMMs up in logic files."""

from warehouse.commands.coverage.job import CoverageJob
from warehouse.db.database import Database
from warehouse.storage.devices import choose_devices
from warehouse.storage.inputs import Input

_WITH_CU_COUNT = (
    "SELECT arch FROM _selection_devices WHERE logic_collection = $logic AND coalesce(cu_count, 0) = $count"
)


def choose_targets(database: Database, logic: Input, job: CoverageJob) -> None:
    """Fill `chosen_devices`. A CU count alone chooses the architectures that have files for it, if there are any."""
    choose_devices(database, [logic], arch=job.arch, cu_count=job.cu_count, device=job.device, apu=job.apu)
    if job.arch is None and job.cu_count is not None:
        others = f"""
            DELETE FROM chosen_devices
            WHERE arch NOT IN ({_WITH_CU_COUNT}) AND EXISTS (FROM chosen_devices WHERE arch IN ({_WITH_CU_COUNT}))
        """
        database.execute(others, {"logic": logic.collection, "count": job.cu_count})
