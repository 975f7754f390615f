"""Choose the devices on which a command looks calls up in logic files."""

import re

from warehouse.base.errors import WarehouseError
from warehouse.db.database import Database
from warehouse.storage.inputs import Input

# An option replaces what the files say, because a device that has no files of its own falls back to the general ones.
_CHOSEN = """
    CREATE OR REPLACE TEMP TABLE chosen_devices AS
    WITH known AS (
        SELECT arch, cu_count, is_apu, device_id FROM _selection_devices
        WHERE logic_collection IN $logic AND coalesce(arch = $arch, true)
    ),
    with_fallback AS (
        FROM known
        UNION ALL
        SELECT $arch, NULL, NULL, NULL FROM _selection_files
        WHERE collection IN $logic AND arch = 'fallback' AND NOT EXISTS (FROM known)
    )
    SELECT DISTINCT
        logic_collection,
        arch,
        nullif(coalesce($cu_count, cu_count), 0) AS cu_count,
        coalesce($is_apu, is_apu) AS is_apu,
        coalesce($device, device_id) AS device_id
    FROM with_fallback, (SELECT unnest($logic) AS logic_collection)
"""


class NoLogicForDevice(WarehouseError):
    """None of the logic files is for `arch`. Without an `arch`, none of them is a library of GEMMs."""

    arch: str | None = None


def choose_devices(
    database: Database,
    logic: list[Input],
    *,
    arch: str | None = None,
    cu_count: int | None = None,
    device: str | None = None,
    apu: bool | None = None,
) -> None:
    """Fill the table `chosen_devices`, for `_selections`: each input with each device that any of them tells apart."""
    device_id = None if device is None else re.sub(r"^(device\s*|0x)", "", device.strip().lower())
    if device_id is not None and not re.fullmatch(r"[0-9a-f]{4}", device_id):
        raise WarehouseError(f"--device: {device!r} is not a device id; write four hexadecimal digits, such as 75a3")
    names = [given.collection for given in logic]
    asked_arch = arch
    arch, cu_count = with_traced_device(database, arch, cu_count)
    target = arch and _without_features(arch)
    database.execute(
        _CHOSEN, {"logic": names, "arch": target, "cu_count": cu_count, "is_apu": apu, "device": device_id}
    )
    if not database.value("SELECT count(*) FROM chosen_devices"):
        listed = (
            "SELECT string_agg(DISTINCT arch, ', ' ORDER BY arch) FROM _selection_devices WHERE logic_collection IN ?"
        )
        present = database.value(listed, [names]) or "no library of GEMMs"
        wanted = (arch or "a GEMM") if arch == asked_arch else f"{arch}, the trace's device (--arch chooses another)"
        error = NoLogicForDevice(f"{logic[0].label}: no logic file for {wanted}; it has {present}")
        error.arch = target
        raise error


def with_traced_device(database: Database, arch: str | None, cu_count: int | None) -> tuple[str | None, int | None]:
    """The options, completed from the AMD device of a PyTorch trace. Its CU count holds only for its architecture."""
    traced = "SELECT arch, cu_count FROM raw_gpu_trace_devices WHERE arch LIKE 'gfx%'"
    for traced_arch, traced_count in database.execute(traced) if database.has("raw_gpu_trace_devices") else ():
        if arch is None or _without_features(arch) == traced_arch:
            return traced_arch, traced_count if cu_count is None else cu_count
    return arch, cu_count


def _without_features(arch: str) -> str:
    return arch.lower().partition(":")[0]  # As in gfx942:sramecc+:xnack-.
