"""What is loaded, what failed, and the findings. A new browser shows it first, so it starts with no grid or chart."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import streamlit as st

from warehouse.base.table import Table
from warehouse.db.database import literal
from warehouse.share.explorer.filters import Filters
from warehouse.share.explorer.findings import FINDINGS, check, is_quick
from warehouse.share.explorer.reading import Reader
from warehouse.share.explorer.widgets import offer, show_plain, show_rows

_FILES = """
    SELECT collection, coalesce(kind, 'unknown') AS kind, count(*) FILTER (status = 'loaded') AS loaded,
        count(*) FILTER (status = 'failed') AS failed, count(*) FILTER (status = 'skipped') AS skipped,
        round(sum(bytes) / 1e6, 2) AS megabytes, strftime(max(synced_at), '%Y-%m-%d %H:%M') AS synced_utc
    FROM files
    WHERE {filters}
    GROUP BY ALL ORDER BY collection, loaded DESC, kind
"""
_LIBRARIES = """
    SELECT collection, arch, count(*) AS libraries, CAST(sum(solution_count) AS BIGINT) AS solutions,
        CAST(sum(entry_count) AS BIGINT) AS entries
    FROM logic_libraries
    WHERE {filters}
    GROUP BY ALL ORDER BY entries DESC, collection, arch
"""
_MESSAGES = """
    SELECT severity, collection, path, line, message FROM load_messages
    WHERE {filters}
    ORDER BY severity, collection, path, line
"""
_ALL_RULES = "All rules"


def show(reader: Reader, filters: Filters) -> None:
    files = reader.rows(_FILES.format(filters=filters.on("collection")))
    libraries = reader.rows(_LIBRARIES.format(filters=filters.on()))
    *places, findings_place = st.columns(6)
    totals = {f"Files {status}": sum(row[status] for row in files) for status in ("loaded", "failed", "skipped")}
    totals |= {"Collections": len({row["collection"] for row in files})}
    totals |= {"Logic libraries": sum(row["libraries"] for row in libraries)}
    for place, (label, total) in zip(places, totals.items(), strict=True):
        place.metric(label, f"{total:,}", border=True)

    left, right = st.columns([4, 3], gap="medium")
    with left:
        st.subheader("What is loaded", anchor=False)
        show_rows(files, "files", plain=True)
    with right:
        st.subheader("Logic libraries", anchor=False)
        empty = "None. Sync a folder of logic files, or clear the filters."
        show_rows(libraries, "libraries", empty=empty, plain=True)

    st.subheader("What failed or gave a warning", anchor=False)
    messages = reader.rows(_MESSAGES.format(filters=filters.on("collection")))
    show_rows(messages, "load_messages", empty="No file failed, and none gave a warning.", plain=True)

    st.subheader("Findings", anchor=False)
    if is_quick(reader) or st.session_state.get("check"):
        _show_findings(reader, filters, findings_place)
    else:
        with findings_place.container(border=True, height="stretch", gap="xsmall"):
            st.text("Findings")
            st.button("Check the files", key="check", type="primary")
        st.caption("Many files are new, and not checked yet. Press **Check the files** at the top.")


def _show_findings(reader: Reader, filters: Filters, total_place: Any) -> None:
    with total_place, st.spinner("Checking the files"):
        check(reader)
        findings = filters.narrow(reader, FINDINGS)
    total_place.metric("Findings", f"{len(findings):,}", border=True)
    if not findings.rows:
        st.caption(
            "The rules find nothing in the files that loaded. The Ascend page says what a dump lacks for a check."
        )
    by_rule = defaultdict(list)
    for row in findings.rows:
        by_rule[row[:2]].append(row)
    rules = [_ALL_RULES, *dict.fromkeys(rule for _, rule in by_rule)]
    rule = st.selectbox("List the findings of", rules, None, placeholder="Choose a rule", width=320)
    if rule not in (None, _ALL_RULES):
        rows = [row for row in findings.rows if row[1] == rule]
        findings = replace(findings, rows=rows, sql=f"FROM ({findings.sql}) WHERE rule = {literal(rule)}")
    if rule:
        show_rows(findings, "findings")
        return
    if by_rule:
        counts = [(severity, rule, len(rows), rows[0][2]) for (severity, rule), rows in by_rule.items()]
        show_plain(Table(["severity", "rule", "findings", "the first one"], counts))
    st.caption("The CSV has a row for each finding.")
    offer(findings, "findings", shown=len(findings))
