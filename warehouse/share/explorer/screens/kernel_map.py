"""Which kernel runs across M and N, for one library. The macro `_library_map` decides."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from warehouse.base.table import Table
from warehouse.db.database import literal
from warehouse.share.explorer import map_axes, map_chart
from warehouse.share.explorer.filters import Filters, sql_list
from warehouse.share.explorer.map_chart import Row
from warehouse.share.explorer.reading import Reader
from warehouse.share.explorer.widgets import nothing_here, offer, show_table, whole_number

_LAST_POWER = 24
_USUAL_POWERS = 4, 14

# The runtime pools the files that differ only in their library type, so their entries are marked too.
_LIBRARIES = """
    SELECT collection, path, collection || coalesce('/' || nullif(parse_dirpath(path), ''), '') AS folder, concat_ws(
        ' · ', arch || coalesce(' ' || cu_count || ' CUs', ''), trans_a || trans_b || ' ' || dtype, library_type,
        parse_filename(path)
    ) AS label, (method = 'grid', coalesce(entry_count, 0)) AS interest,
        array_to_string(list_sort(list(file_id) OVER (PARTITION BY pool)), ', ') AS pool_ids
    FROM _selection_files JOIN (SELECT file_id, entry_count FROM raw_logic_libraries) USING (file_id)
    QUALIFY ships AND method IS NOT NULL AND {filters}
    ORDER BY label, folder
"""
_TUNED_SLICES = """
    SELECT k, batch, count(DISTINCT (m, n)) AS sizes FROM raw_logic_sizes
    WHERE file_id IN ({pool}) AND least(m, n, batch, k) > 0
    GROUP BY k, batch
    ORDER BY least(count(DISTINCT m), count(DISTINCT n)) DESC, sizes DESC, batch, abs(log2(k) - 12), k
"""
_EXTENT = "SELECT min(m), max(m), min(n), max(n) FROM raw_logic_sizes WHERE file_id IN ({pool}) AND least(m, n) > 0"
_SAMPLES = """SELECT m, n, false AS tuned
        FROM unnest({m}) AS across (m), unnest({n}) AS up (n)
        UNION
        SELECT m, n, true FROM raw_logic_sizes
        WHERE k = {k} AND batch = {batch} AND m BETWEEN {m_range} AND n BETWEEN {n_range} AND file_id IN (
            {pool}
        )"""
_ANSWERS = """
    WITH sizes AS (
        {sizes}
    ),
    points AS MATERIALIZED (
        SELECT row_number() OVER (ORDER BY tuned, m, n) AS call_id, m, n, {batch} AS batch, {k} AS k, tuned FROM sizes
    ),
    answers AS MATERIALIZED (
        SELECT a.*, s.matrix_instruction, s.macro_tile_0 || 'x' || s.macro_tile_1 AS tile,
            concat_ws(' ', tile || coalesce('x' || s.depth_u, ''), '#' || left(a.fingerprint, 5)) AS label
        FROM _library_map({collection}, {path}, {searched}, 'points') AS a
        LEFT JOIN raw_logic_solutions AS s ON s.file_id = a.logic_file_id AND s.solution_position = a.solution_position
    )
    SELECT a.m, a.n, a.batch, a.k, p.tuned, a.match, nullif(a.label, '') AS kernel, a.tile, a.matrix_instruction,
        a.logic_path, a.logic_line, a.solution_position, a.solution_name, a.fingerprint, a.reason{other_columns}
    FROM answers AS a JOIN points AS p USING (call_id){other_join}
    WHERE a.logic_collection = {collection}
    ORDER BY a.call_id
"""
_OTHER_COLUMNS = """,
        CASE WHEN 'model' NOT IN (a.match, o.match) THEN a.fingerprint IS DISTINCT FROM o.fingerprint END AS rerouted,
        o.match AS other_match, nullif(o.label, '') AS other_kernel, o.logic_path AS other_logic_path,
        o.logic_line AS other_logic_line, o.solution_position AS other_solution_position,
        o.solution_name AS other_solution_name, o.reason AS other_reason"""
_OTHER_JOIN = "\n    JOIN answers AS o ON o.call_id = a.call_id AND o.logic_collection <> a.logic_collection"
_PARAMETERS = """
    SELECT key, value FROM logic_solution_parameters
    WHERE collection = {collection} AND path = {path} AND solution_position = {position}
    ORDER BY starts_with(key, 'ProblemType.'), key
"""


@dataclass(frozen=True)
class _Slice:
    """One library at one K and batch, and the collection that it is compared with."""

    collection: str
    path: str
    k: int
    batch: int
    other: str | None

    def query(self, sizes: str) -> str:
        return _ANSWERS.format(
            sizes=sizes,
            batch=self.batch,
            k=self.k,
            collection=literal(self.collection),
            path=literal(self.path),
            searched=sql_list(filter(None, [self.collection, self.other])),
            other_columns=_OTHER_COLUMNS if self.other else "",
            other_join=_OTHER_JOIN if self.other else "",
        )


def show(reader: Reader, filters: Filters) -> None:
    libraries = list(reader.rows(_LIBRARIES.format(filters=filters.on())))
    if not libraries:
        nothing_here("logic files", "path/to/Logic")
        return
    for place, (title, column) in zip(st.columns([2, 3]), [("Folder", "folder"), ("Library", "label")], strict=True):
        options = sorted({row[column] for row in libraries})
        richest = max(libraries, key=lambda row: row["interest"])
        chosen = place.selectbox(title, options, options.index(richest[column]))
        libraries = [row for row in libraries if row[column] == chosen]
    library = libraries[0]
    pool = library["pool_ids"]
    left, right = st.columns([2, 1], gap="medium")
    with left:
        *places, colour_place = st.columns(4)
        view = _choose_slice(reader, library, pool, places)
        chart_place = st.container()
        m_cells, n_cells = _choose_axes(reader, pool)
    m_samples, n_samples = ([cell.sample for cell in cells] for cells in (m_cells, n_cells))
    m_range, n_range = (f"{int(cells[0].low) + 1} AND {cells[-1].high}" for cells in (m_cells, n_cells))
    sizes = _SAMPLES.format(
        m=m_samples, n=n_samples, k=view.k, batch=view.batch, m_range=m_range, n_range=n_range, pool=pool
    )
    points = reader.rows(view.query(sizes))
    rows = list(points)
    kernels = {row["fingerprint"] for row in rows} - {None}
    colouring = colour_place.selectbox("Colour by", map_chart.COLOURINGS, int(len(kernels) > len(map_chart.PALETTE)))
    with right:
        m, n = _choose_point(view, rows)
        known = [row for row in rows if (row["m"], row["n"]) == (m, n)]
        [answer, *_] = known or reader.rows(view.query(f"SELECT {m} AS m, {n} AS n, NULL AS tuned"))
        _explain(reader, view, answer)
    with chart_place:
        chart = map_chart.draw(points, m_cells, n_cells, colouring, (m, n))
        if view.other:
            st.markdown(_reroutes(rows, map_axes.areas(rows, m_cells, n_cells)))
        key = _chart_key((m, n))
        st.vega_lite_chart(
            spec=chart, width="stretch", key=key, on_select=partial(_take_click, key), selection_mode="point"
        )
        st.caption(_summary(rows, len(kernels)))
    with left:
        offer(points, "kernel_map")


def _choose_slice(reader: Reader, library: Row, pool: str, places: list[Any]) -> _Slice:
    slices = reader.rows(_TUNED_SLICES.format(pool=pool)).rows or [(4096, 1, 0)]
    per_k = Counter[int]()
    for k, _, count in slices:
        per_k[k] += count
    k = _choose_dimension(places[0], "K", per_k, slices[0][0])
    per_batch = {batch: count for at_k, batch, count in slices if at_k == k} or {1: 0}
    batch = _choose_dimension(places[1], "Batch", per_batch, next(iter(per_batch)))
    collections = reader.values("SELECT DISTINCT collection FROM _selection_files ORDER BY ALL")
    others = [name for name in collections if name != library["collection"]]
    hint = "No other" if others else "Sync a second release"
    other = places[2].selectbox("Compare with", others, None, placeholder=hint, disabled=not others)
    return _Slice(library["collection"], library["path"], k, batch, other)


def _choose_dimension(place: Any, name: str, tuned: dict[int, int], usual: int) -> int:
    options = {f"{value}  ({count:,} tuned)": value for value, count in sorted(tuned.items())}
    index = list(options.values()).index(usual)
    text = place.selectbox(name, options, index, accept_new_options=True, help="Choose a value, or type any other.")
    return options.get(text) or whole_number(text, name)


def _choose_axes(reader: Reader, pool: str) -> list[list[map_axes.Cell]]:
    """At first, each axis reaches a little beyond the tuned sizes."""
    [extent] = reader.rows(_EXTENT.format(pool=pool)).rows
    axes = []
    for place, name, (least, most) in zip(st.columns(2, gap="large"), "MN", (extent[:2], extent[2:]), strict=True):
        first, last = (least.bit_length() - 3, (most - 1).bit_length() + 1) if least else _USUAL_POWERS
        usual = min(max(first, 0), _LAST_POWER - 1), min(last, _LAST_POWER)
        powers = range(_LAST_POWER + 1)
        first, last = place.select_slider(f"Range of {name}", powers, usual, format_func=lambda power: f"{2**power:,}")
        axes.append(map_axes.cells(first, last))
    return axes


def _chart_key(point: tuple[int, int]) -> str:
    """A chart ignores a click on what it has selected. So it is a new one once the point has moved in another way."""
    state = st.session_state
    if state.get("map_clicked", point) != point:
        del state["map_clicked"]
        state["map_no"] = state.get("map_no", 0) + 1
    return f"map_{state.get('map_no', 0)}"


def _take_click(key: str) -> None:
    for point in st.session_state[key]["selection"].get("point") or ():
        m, n = int(point["m"]), int(point["n"])
        st.session_state.update(map_m=m, map_n=n, map_clicked=(m, n))


def _choose_point(view: _Slice, rows: list[Row]) -> tuple[int, int]:
    """In a new library, start at a tuned size near the middle."""
    if st.session_state.get("map_library") != (view.collection, view.path) or "map_m" not in st.session_state:
        candidates = [row for row in rows if row["tuned"]] or rows
        middle = candidates[len(candidates) // 2]
        st.session_state.update(map_library=(view.collection, view.path), map_m=middle["m"], map_n=middle["n"])
    m_place, n_place = st.columns(2)
    m_place.number_input("M", 1, 2**32, key="map_m")
    n_place.number_input("N", 1, 2**32, key="map_n")
    return st.session_state["map_m"], st.session_state["map_n"]


def _explain(reader: Reader, view: _Slice, answer: Row) -> None:
    sides = {"": view.collection} | ({"other_": view.other} if view.other else {})
    settings = []
    for prefix, collection in sides.items():
        side = {name.removeprefix(prefix): value for name, value in answer.items() if name.startswith(prefix)}
        with st.container(border=True, gap="xsmall"):
            if view.other:
                st.text(f"In {collection}")
            st.markdown(f"**{answer['m']} x {answer['n']}, batch {view.batch}, K {view.k}: {side['match']}**")
            st.text(side["reason"])
            entry = ":".join(str(part) for part in (side["logic_path"], side["logic_line"]) if part)
            position = side["solution_position"]
            solution = None if position is None else f"{position} {side['solution_name'] or ''}"
            details = {"kernel": side["kernel"], "entry": entry, "solution": solution}
            if lines := [f"{name}: {value}" for name, value in details.items() if value]:
                st.text("\n".join(lines))  # `st.code` would first load 1.5 MB of scripts.
        if position is not None:
            sql = _PARAMETERS.format(
                collection=literal(collection), path=literal(side["logic_path"]), position=position
            )
            settings.append(reader.rows(sql))
    if len(settings) == 2 and answer["rerouted"]:
        own, other = (dict(result.rows) for result in settings)
        differing = [(key, own.get(key), other.get(key)) for key in own | other if own.get(key) != other.get(key)]
        show_table(Table(["parameter that differs", *sides.values()], differing), height=300, widths=(190, 105, 105))
    elif settings:
        show_table(settings[0], height=300)
        offer(settings[0], "parameters")


def _reroutes(rows: list[Row], areas: list[float]) -> str:
    moved, unknown = (
        sum(area for row, area in zip(rows, areas, strict=True) if row["rerouted"] is state) for state in (True, None)
    )
    dots = sum(row["rerouted"] is True for row in rows if row["tuned"])
    text = f"**Rerouted: {moved:.1%} of the map, and {dots:,} of the tuned sizes.**"
    if unknown:
        text += f" **Not compared, because a cost model decides: {unknown:.1%} of the map.**"
    return f"{text} What keeps its kernel is pale."


def _summary(rows: list[Row], kernels: int) -> str:
    dots = sum(row["tuned"] for row in rows)
    text = f"Kernels: {kernels:,}, with white lines between them. Tuned sizes: {dots:,}, as dots."
    return f"{text} Each cell shows the kernel of one size near its middle. Click a cell or a dot to see why."
