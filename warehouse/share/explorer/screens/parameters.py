"""Which values of a solution parameter win where. The view `logic_parameter_wins` counts."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import Any

import altair as alt
import streamlit as st

from warehouse.base.table import Table
from warehouse.db.database import literal
from warehouse.share.explorer.filters import Filters
from warehouse.share.explorer.reading import Reader, Result
from warehouse.share.explorer.widgets import frame, nothing_here, show_chart, show_rows

_MOST_VALUES = 16
_FIRST_SOLUTIONS = 4_000  # Counting reads every parameter of each, so the page starts with no more than these.
_FIRST_PLACES = 4
_FIRST_KEYS = ("DepthU", "MacroTile0")
# The usual types of the newest Instinct chips come first.
_PLACES = """
    SELECT collection, arch, dtype, arch || ' ' || dtype || ' in ' || collection AS label,
        sum(solution_count) AS solutions
    FROM logic_libraries
    WHERE entry_count > 0 AND dtype NOT NULL AND {filters}
    GROUP BY collection, arch, dtype
    ORDER BY dtype NOT IN ('bf16', 'f16', 'f32', 'fp8'), arch NOT LIKE 'gfx9%', arch DESC, sum(entry_count) DESC, label
"""
_WINS = """SELECT collection, arch, dtype, key, value, number, wins, round(wins_pct, 2) AS wins_pct, solution_count
FROM logic_parameter_wins WHERE collection = {collection} AND arch = {arch} AND dtype = {dtype}"""


def show(reader: Reader, filters: Filters) -> None:
    places = {row["label"]: row for row in reader.rows(_PLACES.format(filters=filters.on()))}
    if not places:
        nothing_here("logic files with entries", "path/to/Logic")
        return
    key_place, where_place = st.columns([1, 3])
    chosen = where_place.multiselect(f"Where, of {len(places):,}", sorted(places), _first(places))
    if not chosen:
        st.info("Choose at least one architecture and type.")
        return
    wins = {label: reader.rows(_query(places[label])) for label in chosen}
    values = defaultdict(set)
    for result in wins.values():
        for row in result:
            values[row["key"]].add(row["value"])
    if not values:
        st.info("No entry of these files names a solution that has parameters.")
        return
    keys = sorted(values, key=lambda key: (len(values[key]) == 1, key))  # Those that never differ come last.
    first = next((keys.index(key) for key in _FIRST_KEYS if len(values.get(key, ())) > 1), 0)
    key = key_place.selectbox("Parameter", keys, first, key="parameter")
    wins = {label: _of_key(result, key) for label, result in wins.items()}
    show_chart(_heat_map(wins), height="content")
    st.caption("A win is a table entry that names a solution with the value. `true` counts as 1, and `false` as 0.")
    union = "\nUNION ALL\n".join(result.sql for result in wins.values())
    rows = [row for result in wins.values() for row in result.rows]
    sql = f"FROM (\n{union}\n) WHERE key = {literal(key)}"
    show_rows(replace(wins[chosen[0]], rows=rows, sql=sql), "parameter_wins")


def _first(places: dict[str, dict[str, Any]]) -> list[str]:
    labels: list[str] = []
    for label in places:
        if sum(places[name]["solutions"] for name in (*labels, label)) <= _FIRST_SOLUTIONS:
            labels.append(label)
    return sorted(labels[:_FIRST_PLACES]) or [min(places, key=lambda label: places[label]["solutions"])]


def _query(place: dict[str, Any]) -> str:
    return _WINS.format(**{column: literal(place[column]) for column in ("collection", "arch", "dtype")})


def _of_key(result: Result, key: str) -> Result:
    rows = [row for row in result if row["key"] == key]
    return replace(result, rows=[tuple(row.values()) for row in sorted(rows, key=lambda row: -row["wins"])])


def _heat_map(wins: dict[str, Result]) -> Any:
    """A row for each place, and a column for each of the values that win most."""
    shares = Counter[tuple[float, str]]()
    for result in wins.values():
        for row in result:
            shares[row["number"] or 0, row["value"]] += row["wins_pct"]
    columns = [value for _, value in sorted(value for value, _ in shares.most_common(_MOST_VALUES))]
    others = f"{len(shares) - len(columns)} more"
    cells = Counter[tuple[str, str]]()
    for label, result in wins.items():
        for row in result:
            cells[label, row["value"] if row["value"] in columns else others] += row["wins_pct"]
    rows = [(*cell, share, "<1" if share < 1 else f"{share:.0f}") for cell, share in cells.items()]
    axis = alt.Axis(orient="top", labelAngle=0 if max(map(len, columns)) < 9 else -25, labelOverlap=False)
    base = alt.Chart(frame(Table(["where", "value", "percent", "text"], rows)), height=alt.Step(30)).encode(
        alt.X("value:N", sort=[*columns, others], title="Percent of each row's wins, by value", axis=axis),
        alt.Y("where:N", title=None, axis=alt.Axis(labelLimit=300)),
        tooltip=["where:N", "value:N", alt.Tooltip("percent:Q", format=".1f")],
    )
    shade = alt.Color("percent:Q", scale=alt.Scale(scheme="blues", domain=[0, 100]), legend=None)
    ink = alt.condition("datum.percent > 55", alt.value("white"), alt.value("black"))
    return base.mark_rect(stroke="white").encode(shade) + base.mark_text(fontSize=12).encode(text="text:N", color=ink)
