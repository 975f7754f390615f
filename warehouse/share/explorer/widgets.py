"""What the pages are made of.

Streamlit reads Markdown in labels, captions, headings and messages. So text from files goes only into tables, charts,
the options of select boxes, `st.text` and `st.code`.
"""

import html
import inspect
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import altair as alt
import pyarrow as pa
import streamlit as st

from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.exporters.tables import Format, cell_text, format_rows
from warehouse.loaders.core.headings import distinct
from warehouse.share.explorer.reading import MOST_ROWS, Result

BLUE, ORANGE, GREEN, RED, GREY = "#4c78a8", "#f58518", "#54a24b", "#d6453d", "#b8bec6"
MOST_BARS = 20
_TEXT = {"labelColor": "#31333f", "titleColor": "#31333f", "labelFontSize": 12, "titleFontSize": 13}
CHART_TEXT = {"axis": _TEXT, "legend": _TEXT}
_SHOWN_ROWS = 5_000
_PLAIN_ROWS = 200
_EXACT_IN_A_BROWSER = 2**53


def frame(table: Table) -> Any:
    """Rows for a chart or a grid. What a browser cannot hold as a number becomes text."""
    columns = zip(*table.rows, strict=True) if table.rows else [()] * len(table.columns)
    return pa.table([_array(cells) for cells in columns], names=distinct(table.columns, by_position=False))


def _array(cells: Sequence[Any]) -> Any:
    kinds = set(map(type, cells)) - {type(None)}
    if kinds == {Decimal} and all(cell is None or Decimal(str(float(cell))) == cell for cell in cells):
        return pa.array([None if cell is None else float(cell) for cell in cells])
    is_exact = all(abs(cell) < _EXACT_IN_A_BROWSER for cell in cells if type(cell) is int)
    if kinds in ({str}, {bool}) or (kinds and kinds <= {int, float} and is_exact):
        return pa.array(cells)
    return pa.array([None if cell is None else cell_text(cell) for cell in cells], pa.string())


def csv_of(table: Table) -> str:
    return "".join(format_rows(table.columns, table.rows, Format.CSV))


def show_table(table: Table, *, height: int | str = "auto", widths: Sequence[int] = ()) -> None:
    shown = frame(Table(table.columns, table.rows[:_SHOWN_ROWS]))
    columns = {name: {"width": width} for name, width in zip(shown.column_names, widths, strict=False)}
    st.dataframe(shown, hide_index=True, placeholder="", height=height, row_height=28, column_config=columns)


def show_plain(table: Table) -> None:
    """A table that cannot be sorted, and needs none of the 1.5 MB of scripts that a grid loads."""

    def cell(value: Any) -> str:
        if type(value) in (int, float):
            return f'<td class="number">{value:,}</td>'
        return f"<td>{html.escape(cell_text(value))}</td>"

    head = "".join(f"<th>{html.escape(column)}</th>" for column in table.columns)
    body = "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in table.rows[:_PLAIN_ROWS])
    st.html(f'<div class="plain" tabindex="0"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>')


def show_rows(result: Result, name: str, *, empty: str = "No rows match the filters.", plain: bool = False) -> None:
    """A table, with its CSV and its SQL."""
    if result.rows:
        (show_plain if plain else show_table)(result)
    else:
        st.caption(empty)
    offer(result, name, shown=_PLAIN_ROWS if plain else _SHOWN_ROWS)


def offer(result: Result, name: str, *, shown: int = MOST_ROWS) -> None:
    """The rows as `name`.csv, and the SQL behind them."""
    if result.is_cut:
        st.warning(f"These are only the first {MOST_ROWS:,} rows. Narrow the filters, or use `warehouse query`.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download CSV", lambda: csv_of(result), f"{name}.csv", "text/csv", key=f"csv_{name}", on_click="ignore"
        )
        with st.popover("Show SQL"):
            st.code(inspect.cleandoc(result.sql), "sql", wrap_lines=True)
        count = counted(len(result), "row")
        st.caption(count if len(result) <= shown else f"{count}; the table shows the first {shown:,}")


def choose(place: Any, label: str, rows: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """A select box of rows that have a `label`."""
    options = {row["label"]: row for row in rows}
    return options[place.selectbox(label, options)]


def nothing_here(what: str, example: str) -> None:
    st.info(f"There are no {what} here. Clear the filters, or sync some and reload this page:")
    st.code(f"warehouse sync {example}", None)


def show_error(heading: str, error: WarehouseError) -> None:
    st.error(heading)
    st.text(str(error))


def bars(
    table: Table, label: str, value: str, title: str, colour: str = "", colours: dict[str, str] | None = None
) -> None:
    """A bar for each of the first labels, in the order of the rows. Rows with one label add up."""
    totals: dict[tuple[str, str], float] = {}
    places: dict[str, int] = {}
    for row in table:
        name = cell_text(row[label])
        if places.setdefault(name, len(places)) < MOST_BARS:
            key = name, cell_text(row.get(colour))
            totals[key] = totals.get(key, 0) + float(row[value] or 0)
    if not totals:
        return
    rows = [(name, group, total, places[name]) for (name, group), total in totals.items()]
    used = {group: shade for group, shade in (colours or {}).items() if any(group == key[1] for key in totals)}
    scale = alt.Scale(domain=list(used), range=list(used.values()))
    whole = all(total.is_integer() for total in totals.values())
    base = alt.Chart(frame(Table(["label", "group", "value", "place"], rows)), height=alt.Step(22)).encode(
        alt.X("sum(value):Q", title=title, axis=alt.Axis(tickCount=6, tickMinStep=int(whole), format=",~f")),
        alt.Y("label:N", title=None, sort=alt.EncodingSortField("place", "min"), axis=alt.Axis(labelLimit=380)),
    )
    lengths = base.mark_bar(color=BLUE).encode(
        *([alt.Color("group:N", title=None, scale=scale, legend=alt.Legend(orient="top"))] if colour else []),
        tooltip=[alt.Tooltip("label:N", title=label), alt.Tooltip("sum(value):Q", title=title, format=",.2~f")],
    )
    digits = ",.0f" if whole or max(totals.values()) >= 1000 else ".3~r"
    numbers = base.mark_text(align="left", dx=4).encode(alt.Text("sum(value):Q", format=digits))
    show_chart(lengths + numbers, height="content")
    if len(places) > MOST_BARS:
        st.caption(f"The chart shows the first {MOST_BARS} of {len(places):,}.")


def show_chart(chart: Any, **options: Any) -> None:
    chart.config = CHART_TEXT
    st.altair_chart(chart, width="stretch", **options)


def whole_number(text: object, name: str) -> int:
    """A dimension that the user typed."""
    if not re.fullmatch(r"0*[1-9][0-9]{0,9}", str(text).strip()):
        raise WarehouseError(f"{name}: expected a whole number from 1 to 9999999999, found {text!r}")
    return int(str(text))
