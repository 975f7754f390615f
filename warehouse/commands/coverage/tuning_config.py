"""Turn the gaps of a workload into a config for the tuner. `_tuner_gaps` and `_tuner_parameters` decide."""

import json
from collections import defaultdict
from typing import Any

from warehouse.base.device_names import device_name
from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.db.database import Database
from warehouse.exporters.tuning_config import TuningGroup, config_text, parameter_value
from warehouse.share.size_lists import ConvertReport

FORMAT = "tensile_config"
_OPTION = f"--missing {FORMAT}"
_DEVICE = "arch, cu_count, is_apu, device_id"

_DEVICES = f"""
    SELECT {_DEVICE} FROM chosen GROUP BY ALL HAVING bool_or(file_ids IS NOT NULL OR selected_file_id IS NOT NULL)
    ORDER BY arch, cu_count NULLS FIRST, is_apu NULLS FIRST, device_id NULLS FIRST
"""
_GAPS = f"""
    CREATE TEMP TABLE gaps AS
    WITH untuned AS (FROM chosen WHERE NOT covered AND ({_DEVICE}) IS NOT DISTINCT FROM (?, ?, ?, ?))
    FROM _tuner_gaps('untuned')
"""
# Custom kernels are built from their own source, not from parameters.
_CANDIDATES = """
    CREATE TEMP TABLE candidates AS
    WITH offered AS (
        SELECT group_key, work, selected_file_id AS file_id, solution_position FROM gaps
        UNION ALL
        SELECT g.group_key, 0, e.file_id, e.solution_position
        FROM _nearest_entries('gaps') AS e JOIN gaps AS g USING (gap_id)
    )
    SELECT group_key, file_id, solution_position, sum(work) AS work
    FROM offered JOIN raw_logic_solutions AS s USING (file_id, solution_position)
    WHERE coalesce(s.custom_kernel_name, '') = ''
    GROUP BY ALL
"""
_HEADERS = """
    SELECT file_id, l.dialect, l.version, l.schedule, l.devices, l.problem_type
    FROM raw_logic_libraries AS l JOIN raw_files AS f USING (file_id)
    WHERE file_id IN ? ORDER BY l.arch <> ?, l.cu_count IS DISTINCT FROM ?, f.path
"""


def tuning_config(database: Database, label: str) -> ConvertReport:
    """The config for the rows of `_coverage` in the table `chosen`. `label` names the workload."""
    device, warnings = _one_device(database, label)
    database.execute(_GAPS, device)
    if line := database.value("SELECT min(line) FROM gaps WHERE is_ambiguous"):
        cure = "give --transposes and --dtype, or name one logic file"
        raise WarehouseError(f"{label}:{line}: this size fits libraries of several transposes or types; {cure}")
    database.execute(_CANDIDATES)
    candidates, refused = _candidates(database)

    groups: dict[str, TuningGroup] = {}
    homes: dict[str, int] = {}
    left_out, calls = [], 0
    listed = "SELECT group_key, home_id, bias_place, line, calls, m, n, batch, k FROM gaps ORDER BY work DESC, gap_id"
    for key, home_id, bias_place, line, count, *size in database.execute(listed):
        if key not in candidates:
            left_out.append(line)
            continue
        homes.setdefault(key, home_id)
        group = groups.setdefault(key, TuningGroup({}, candidates=candidates[key]))
        group.sizes[tuple(size)] = None
        group.bias_places |= {bias_place} - {None}
        calls += count
    if left_out:
        problem = f"no library has a solution to start from for {len(left_out):,} of the untuned GEMMs"
        if not groups:
            raise WarehouseError(f"{label}:{min(left_out)}: {problem}; `--missing full_csv` lists them")
        warnings.append(Diagnostic.warning(label, min(left_out), f"{problem}, so the config leaves them out"))
    if not groups:
        return ConvertReport("", 0, 0, warnings)
    if refused:
        message = f"the candidates leave out values that the tuner refuses: {', '.join(sorted(refused))}"
        warnings.append(Diagnostic.warning(label, None, message))

    headers = {row["file_id"]: row for row in database.table(_HEADERS, [list(homes.values()), *device[:2]])}
    for key, group in groups.items():
        group.problem_type = json.loads(headers[homes[key]]["problem_type"])
    version = _version(list(headers.values()))
    if not version.startswith("4."):
        message = (
            f"the candidates have the keys of release 4, but the logic is of {version}; check them before you tune"
        )
        warnings.append(Diagnostic.warning(label, None, message))
    text = config_text(list(groups.values()), version, _library_logic(next(iter(headers.values())), device[0]))
    return ConvertReport(text, sum(len(group.sizes) for group in groups.values()), calls, warnings)


def _one_device(database: Database, label: str) -> tuple[tuple[Any, ...], list[Diagnostic]]:
    """A config tunes one device. Of one architecture's devices, we take the most general."""
    devices = database.execute(_DEVICES) or database.execute(f"SELECT {_DEVICE} FROM chosen LIMIT 1")
    archs = list(dict.fromkeys(device[0] for device in devices))
    if len(archs) > 1:
        raise WarehouseError(f"{_OPTION}: a config tunes one architecture; choose {' or '.join(archs)} with --arch")
    message = f"the config is for {device_name(*devices[0])}; --cu-count, --device and --apu choose another device"
    return devices[0], [Diagnostic.warning(label, None, message)] if len(devices) > 1 else []


def _candidates(database: Database) -> tuple[dict[str, list[dict[str, Any]]], set[str]]:
    """The distinct candidates of each group, those that run the most work first; and the keys with a refused value."""
    settings: dict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    refused = set()
    listed = "SELECT file_id, solution_position, parameter_key, value FROM _tuner_parameters('candidates') ORDER BY ALL"
    for file_id, position, key, value in database.execute(listed):
        if value is None:
            refused.add(key)
        else:
            settings[file_id, position][key] = value
    distinct: dict[str, dict[tuple[tuple[str, str], ...], None]] = defaultdict(dict)
    ordered = """
        SELECT group_key, file_id, solution_position FROM candidates JOIN raw_files USING (file_id)
        ORDER BY work DESC, path, solution_position
    """
    for group_key, file_id, position in database.execute(ordered):
        if found := settings.get((file_id, position)):
            distinct[group_key][tuple(found.items())] = None
    return {
        group_key: [{key: parameter_value(value) for key, value in items} for items in each]
        for group_key, each in distinct.items()
    }, refused


def _version(headers: list[dict[str, Any]]) -> str:
    """The tuner must have the same major version, and must not be older."""
    versions = [str(row["version"] or "4.0.0") for row in headers]
    if len({(row["dialect"], version.partition(".")[0]) for row, version in zip(headers, versions, strict=True)}) > 1:
        cure = "name the folder of one library and release"
        raise WarehouseError(f"{_OPTION}: these gaps need different tuners (rocBLAS, hipBLASLt or versions); {cure}")
    return versions[0]


def _library_logic(header: dict[str, Any], arch: str) -> dict[str, Any]:
    logic = {
        "ScheduleName": header["schedule"],
        "ArchitectureName": arch,
        "DeviceNames": header["devices"].split(", ") if header["devices"] else [],
    }
    # The default is a grid, whose new entries would also take the calls between them.
    return logic if header["dialect"] == "classic" else logic | {"LibraryType": "Equality"}
