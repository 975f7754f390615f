"""Time by operator, coverage by operator files, and the findings of dumps."""

import streamlit as st

from warehouse.db.database import literal
from warehouse.share.explorer.filters import Filters, sql_list
from warehouse.share.explorer.reading import Reader
from warehouse.share.explorer.screens import dump_findings
from warehouse.share.explorer.widgets import BLUE, GREEN, GREY, ORANGE, RED, bars, nothing_here, show_rows

TYPES = """
    SELECT DISTINCT unnest(string_split(input_dtypes, ';')) AS name FROM _trace_cases
    EXCEPT SELECT '' ORDER BY ALL
"""
_TRACES = "SELECT DISTINCT collection FROM trace_files WHERE {filters} ORDER BY ALL"
_TRACE_FILES = "SELECT path FROM trace_files WHERE collection = {trace}"
_OPERATOR_FILES = "SELECT DISTINCT collection FROM _operator_files ORDER BY ALL"
_TIMES = """
    SELECT coalesce(operator, 'not stated') AS operator, category, CAST(sum(launches) AS BIGINT) AS launches,
        round(sum(total_us), 3) AS total_us, round(100 * sum(total_us) / sum(sum(total_us)) OVER (), 2) AS time_pct
    FROM (
        SELECT collection, category, operator, launches, total_us, input_dtypes FROM _trace_cases
        UNION ALL SELECT collection, category, operator, launches, total_us, NULL FROM trace_shapeless_operators
    )
    WHERE collection = {trace} AND {types}
    GROUP BY operator, category ORDER BY total_us DESC, operator
"""
_COVERAGE = """
    SELECT coalesce(operator, 'not stated') AS operator, status, round(time_pct, 3) AS time_pct, launches,
        round(mean_us, 3) AS mean_us, latency_us, ratio, input_shapes, input_dtypes, profile_path, profile_line
    FROM trace_coverage
    WHERE collection = {trace} AND profile_collection = {files} AND {types}
    ORDER BY sum(total_us) OVER (PARTITION BY operator) DESC, operator, total_us DESC, case_no
"""
_STATES = {"measured": GREEN, "waiting": BLUE, "no row": ORANGE, "no file": RED, "no shapes": GREY}
_STATES_EXPLAINED = (
    "**waiting**: the row has no duration yet. **no row**: the operator's file lacks these shapes. "
    "**no file**: the operator has no file. **no shapes**: the trace does not state them."
)


def show(reader: Reader, filters: Filters) -> None:
    times, coverage, dumps = st.tabs(["Time by operator", "Coverage", "Dump findings"], key="part", on_change="rerun")
    if dumps.open:
        with dumps:
            dump_findings.show(reader, filters)
        return
    with coverage if coverage.open else times:
        traces = reader.values(_TRACES.format(filters=filters.on("collection")))
        if not traces:
            nothing_here("Ascend traces", "path/to/kernel_details.csv")
            return
        left, right = st.columns(2)
        trace = literal(left.selectbox("Trace", traces, key="trace"))
        if (count := len(reader.rows(_TRACE_FILES.format(trace=trace)))) > 1:
            st.caption(f"The {count} trace files of this collection add up. To see one, sync it as its own collection.")
        chosen = filters.chosen.get("dtype")
        types = f"list_has_any(string_split(input_dtypes, ';'), {sql_list(chosen)})" if chosen else "true"
        if not coverage.open:
            rows = reader.rows(_TIMES.format(trace=trace, types=types))
            colours = {"compute": BLUE, "communication": ORANGE}
            bars(rows, "operator", "total_us", "Microseconds", "category", colours)
            show_rows(rows, "operators")
        elif collections := reader.values(_OPERATOR_FILES):
            files = literal(right.selectbox("Operator files", collections))
            rows = reader.rows(_COVERAGE.format(trace=trace, files=files, types=types))
            measured = sum(row["time_pct"] or 0 for row in rows if row["status"] == "measured")
            st.markdown(f"The operator files have a measurement for **{measured:.1f}%** of the trace's time.")
            st.caption(_STATES_EXPLAINED)
            bars(rows, "operator", "time_pct", "Percent of the trace's time", "status", _STATES)
            show_rows(rows, "trace_coverage")
        else:
            nothing_here("operator files", "path/to/operators")
