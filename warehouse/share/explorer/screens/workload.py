"""The calls of a workload by their work, whether they are tuned, and the kernel that each gets."""

import streamlit as st

from warehouse.base.table import Table
from warehouse.db.database import literal
from warehouse.share.explorer.filters import Filters
from warehouse.share.explorer.reading import Reader
from warehouse.share.explorer.widgets import GREEN, GREY, ORANGE, bars, choose, nothing_here, show_rows

_WORKLOADS = """
    SELECT collection, path, collection || '/' || path AS label FROM gemm_sizes
    WHERE {filters} OR dtype IS NULL
    GROUP BY ALL ORDER BY count(dtype) = 0, count(*) DESC, label
"""
_DEVICES = """
    SELECT d.*, concat_ws(
        ', ', arch, device_id, cu_count || ' CUs', CASE is_apu WHEN true THEN 'APU' WHEN false THEN 'not an APU' END
    ) || ' in ' || logic_collection AS label, files
    FROM _selection_devices AS d
    JOIN (
        SELECT collection AS logic_collection, arch, count(*) AS files FROM logic_libraries WHERE {filters} GROUP BY ALL
    ) USING (logic_collection, arch)
    ORDER BY files DESC, logic_collection, arch, cu_count NULLS FIRST, is_apu NULLS FIRST, device_id NULLS FIRST
"""
_CALLS = """
    WITH gemms AS (
        FROM gemm_sizes_unique WHERE collection = {collection} AND path = {path}
    ),
    device AS (
        SELECT {logic_collection}::VARCHAR AS logic_collection, {arch}::VARCHAR AS arch, {cu_count}::BIGINT AS cu_count,
            {is_apu}::BOOLEAN AS is_apu, {device_id}::VARCHAR AS device_id
    )
    SELECT m, n, batch, k, trans_a || trans_b AS transposes, dtype, calls, round(work_pct, 6) AS work_pct,
        covered AS tuned, match, solution_name, solution_position, reason, selected_path, selected_line, time_us, line
    FROM _coverage('gemms', 'device')
    WHERE {filters} OR dtype IS NULL
    ORDER BY work_pct DESC, size_no
"""
_BARS = 10
_STATES = {"tuned": GREEN, "not tuned": ORANGE, "nothing answers": GREY}


def show(reader: Reader, filters: Filters) -> None:
    workloads = reader.rows(_WORKLOADS.format(filters=filters.on("dtype")))
    devices = reader.rows(_DEVICES.format(filters=filters.on("arch")))
    if not workloads.rows:
        nothing_here("size lists or logs of calls", "path/to/calls.log")
    if not devices.rows:
        nothing_here("logic files", "path/to/Logic")
    if not workloads.rows:
        return
    left, right = st.columns(2)
    workload = choose(left, "Workload", filters.prefer(workloads, "collection"))
    device = dict.fromkeys(devices.columns)  # Without logic files, the calls still have their work.
    if devices.rows:
        device = choose(right, "Device and logic files", filters.prefer(devices, "logic_collection"))
    values = {name: _sql(value) for name, value in (workload | device).items()}
    calls = reader.rows(_CALLS.format(filters=filters.on("dtype"), **values))

    work, first_calls = dict.fromkeys(_STATES, 0.0), []
    for call in calls:
        state = "tuned" if call["tuned"] else "nothing answers" if call["match"] == "none" else "not tuned"
        work[state] += call["work_pct"] or 0
        size = f"{call['m']},{call['n']},{call['batch']},{call['k']}"
        name = " ".join(filter(None, [size, call["transposes"], call["dtype"], f"(line {call['line']})"]))
        first_calls.append((name, call["work_pct"], state))
    count_place, *places = st.columns(4)
    count_place.metric("Distinct calls", f"{len(calls):,}", border=True)
    for place, (state, share) in zip(places, work.items(), strict=True):
        place.metric(f"Work: {state}", f"{share:.1f}%", border=True)
    unit = "measured time" if any(call["time_us"] for call in calls) else "floating-point operations"
    st.subheader("The calls with the most work", anchor=False)
    largest = Table(["call", "work", "state"], first_calls[:_BARS])
    bars(largest, "call", "work", f"Percent of the {unit}", "state", _STATES)
    st.subheader("The kernel that each call gets", anchor=False)
    show_rows(calls, "workload")


def _sql(value: str | int | None) -> str:
    return "NULL" if value is None else literal(value) if isinstance(value, str) else str(value)
