"""A part of the Ascend page: each finding of a dump, with the tasks around it."""

from pathlib import PurePosixPath
from typing import Any

import altair as alt
import streamlit as st

from warehouse.base.table import Table
from warehouse.db.database import literal
from warehouse.share.explorer.filters import Filters
from warehouse.share.explorer.reading import Reader
from warehouse.share.explorer.widgets import BLUE, GREY, RED, choose, frame, nothing_here, show_chart, show_rows

_MOST_NEIGHBOURS = 12  # In each column of the picture.
_CHECKS = """
    SELECT collection, path, verdict, rules_checked, rule_count, reason, note,
        string_agg(rule || ' needs ' || lacks, '; ' ORDER BY rule) AS not_checked
    FROM dump_verdicts JOIN dump_checks USING (collection, path)
    WHERE {filters}
    GROUP BY ALL ORDER BY ALL
"""
_FINDINGS = """
    SELECT collection, path, finding_no, severity, category, message, seq_no, task_id, other_task_id, tensor_names,
        cycle_path, file_name, line
    FROM dump_findings
    WHERE {filters}
    ORDER BY collection, path, finding_no
"""
_AROUND = """
    WITH tasks AS (FROM dump_tasks WHERE {sequence}),
    links AS (FROM dump_successors WHERE {sequence}),
    around AS (
        SELECT 'in the finding' AS role, unnest({tasks}) AS task_id, NULL AS linked_to, NULL AS is_static
        UNION ALL SELECT 'before', task_id, successor_task_id, is_static FROM links WHERE successor_task_id IN {tasks}
        UNION ALL SELECT 'after', successor_task_id, task_id, is_static FROM links WHERE task_id IN {tasks}
    )
    SELECT DISTINCT role, task_id, linked_to, is_static, func_name, func_idx, op_idx, core_type, t.line
    FROM around
    LEFT JOIN tasks AS t USING (task_id)
    LEFT JOIN dump_functions USING (collection, path, func_key)
    ORDER BY linked_to NOT NULL, role DESC, linked_to, task_id, t.line
"""
_COLUMNS = {"before": "Runs before", "in the finding": "In the finding", "after": "Waits for it"}


def show(reader: Reader, filters: Filters) -> None:
    checks = reader.rows(_CHECKS.format(filters=filters.on("collection")))
    if not checks.rows:
        nothing_here("PyPTO dumps", "path/to/dump")
        return
    findings = reader.rows(_FINDINGS.format(filters=filters.on("collection")))
    if findings.rows:
        _show_finding(reader, choose(st, "Finding", [row | {"label": _label(row)} for row in findings]))
    st.subheader("All findings", anchor=False)
    show_rows(findings, "dump_findings", empty="The rules that could be checked find nothing.")
    st.subheader("Verdicts, and what could be checked", anchor=False)
    show_rows(checks, "dump_checks")


def _label(finding: dict[str, Any]) -> str:
    dump = PurePosixPath(finding["collection"], finding["path"])
    return f"{dump} · {finding['finding_no']} · {finding['category']}"


def _show_finding(reader: Reader, finding: dict[str, Any]) -> None:
    st.text(finding["message"])
    tasks = sorted({finding["task_id"], finding["other_task_id"]} - {None})
    if finding["seq_no"] is None or not tasks:
        st.caption("The dump does not say in which sequence this happens, so there are no tasks to show.")
        return
    place = f"collection = {literal(finding['collection'])} AND path = {literal(finding['path'])}"
    around = reader.rows(_AROUND.format(sequence=f"{place} AND seq_no = {finding['seq_no']}", tasks=tasks))
    left, right = st.columns([2, 3], gap="medium")
    with left:
        show_chart(_picture(around))
        st.caption(f"A dashed line is a stitched dependency. Each column shows up to {_MOST_NEIGHBOURS} tasks.")
    with right:
        show_rows(around, "tasks")


def _picture(around: Table) -> Any:
    """Three columns of tasks, with a line for each dependency."""
    columns = {
        role: list(dict.fromkeys(row["task_id"] for row in around if row["role"] == role))[:_MOST_NEIGHBOURS]
        for role in _COLUMNS
    }
    heights = {
        (role, task): (row + 0.5) / len(tasks) for role, tasks in columns.items() for row, task in enumerate(tasks)
    }
    nodes = [(_COLUMNS[role], y, str(task), task in columns["in the finding"]) for (role, task), y in heights.items()]
    links = [
        (
            _COLUMNS[row["role"]],
            y,
            _COLUMNS["in the finding"],
            heights["in the finding", row["linked_to"]],
            row["is_static"],
        )
        for row in around
        if row["linked_to"] is not None and (y := heights.get((row["role"], row["task_id"])))
    ]
    axis = alt.Axis(orient="top", labelAngle=0)
    x = alt.X("x:N", title=None, scale=alt.Scale(type="point", domain=list(_COLUMNS.values()), padding=0.4), axis=axis)
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[1, 0]))
    dashes = alt.condition("datum.is_static === false", alt.value([5, 4]), alt.value([1, 0]))
    lines = alt.Chart(frame(Table(["x", "y", "x2", "y2", "is_static"], links))).mark_rule(color=GREY, strokeWidth=2)
    tasks = alt.Chart(frame(Table(["x", "y", "task", "is_found"], nodes))).encode(x, y)
    return alt.layer(
        lines.encode(x, y, x2="x2:N", y2="y2:Q", strokeDash=dashes),
        tasks.mark_circle(size=220, opacity=1).encode(
            color=alt.condition("datum.is_found", alt.value(RED), alt.value(BLUE))
        ),
        tasks.mark_text(dy=-16, fontSize=12).encode(text="task:N"),
        height=max(220, 42 * max(map(len, columns.values()))),
    )
