"""Two releases or runs side by side, and one size through all of them."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import streamlit as st

from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import literal
from warehouse.share.explorer.filters import Filters, sql_list
from warehouse.share.explorer.reading import Reader, Result
from warehouse.share.explorer.widgets import bars, nothing_here, show_rows, whole_number


class _Family(NamedTuple):
    files: str
    """A query for the `collection`, `path`, `arch` and `dtype` of the family's files."""
    macro: str
    """`NAME_diff` lists the changes, and `_NAME_compared` has a row if anything could be compared."""
    more_arguments: str = ""
    has_filters: bool = True


_FAMILIES = {
    "Logic files": _Family("logic_libraries", "logic"),
    "Benchmark runs": _Family("_bench_problems", "bench"),
    "AITER tables": _Family("(SELECT collection, path, gfx AS arch, dtype FROM aiter_rows)", "aiter"),
    "Ascend operator files": _Family("_operator_files", "profile", has_filters=False),
    "Ascend traces": _Family("trace_files", "trace", ", 1, 'operator'", has_filters=False),
}
_CHANGES = """
    SELECT change, subject, item, old_value, new_value, unit, round(change_pct, 2) AS change_pct, detail, path, line
    FROM {source}{filters}
    ORDER BY change <> 'regressed', abs(change_pct) DESC, path, line, item
"""
# `logic_diff` is these two together. The second searches every table that an edit can reach, which may take long.
_LOGIC_CHANGES = "_logic_changes({old}, {new}, {threshold})"
_REROUTES = "(SELECT *, NULL AS old_value, NULL::DOUBLE AS change_pct FROM logic_reroutes({old}, {new}))"
_FILES_SEARCHED_AT_ONCE = 10
_OF_FILES = "\n    WHERE path IN (SELECT path FROM {files} WHERE collection IN {sides} AND {filters})"
_USUAL_SIZE = """
    SELECT concat_ws(',', m, n, batch, k) FROM (
        SELECT collection, m, n, batch, k FROM logic_sizes WHERE {filters} AND collection IN (
            SELECT collection FROM logic_libraries GROUP BY ALL ORDER BY sum(entry_count), collection LIMIT 4
        )
        UNION ALL SELECT collection, m, n, batch, k FROM _bench_problems WHERE {filters}
    )
    WHERE least(m, n, k) > 1 AND batch > 0
    GROUP BY m, n, batch, k ORDER BY count(DISTINCT collection) DESC, least(m, n, k) DESC, m, n, batch, k LIMIT 1
"""
_ONE_SIZE = """
    SELECT collection, arch, trans_a || trans_b AS transposes, dtype, score, unit, kernel, path, line FROM (
        SELECT collection, arch, trans_a, trans_b, dtype, m, n, batch, k, measured_score AS score, score_unit AS unit,
            coalesce(solution_name, 'solution ' || solution_position) AS kernel, path, line
        FROM logic_sizes WHERE more_indices IS NULL
        UNION ALL
        SELECT collection, arch, trans_a, trans_b, dtype, m, n, batch, k, coalesce(gflops, gflops_per_cu),
            CASE WHEN gflops NOT NULL THEN 'gflops' WHEN gflops_per_cu NOT NULL THEN 'gflops_per_cu' END,
            solution, path, line
        FROM bench_winners
    )
    WHERE m = {0} AND n = {1} AND batch = {2} AND k = {3} AND {filters}
    ORDER BY arch, transposes, dtype, collection, path, line
"""


def show(reader: Reader, filters: Filters) -> None:
    titles = ["Two releases or runs", "One size through all of them"]
    two, one = st.tabs(titles, key="compared", on_change="rerun")
    with one if one.open else two:
        (_one_size if one.open else _two_collections)(reader, filters)


def _two_collections(reader: Reader, filters: Filters) -> None:
    listed = "SELECT DISTINCT collection FROM {} WHERE {} ORDER BY ALL"
    found = {
        name: reader.values(listed.format(item.files, filters.on("collection"))) for name, item in _FAMILIES.items()
    }
    comparable = [name for name, collections in found.items() if len(collections) > 1]
    if not comparable:
        nothing_here("two collections of one kind", "path/to/old path/to/new")
        return
    kind_place, old_place, new_place, threshold_place = st.columns([2, 3, 3, 2])
    name = kind_place.selectbox("Files", comparable)
    family, collections = _FAMILIES[name], found[name]
    old = old_place.selectbox("Old", collections, len(collections) - 2)
    others = [collection for collection in collections if collection != old]
    new = new_place.selectbox("New", others, len(others) - 1)
    threshold = threshold_place.number_input("Threshold in percent", 0.0, 1e6, 2.0, 1.0, "%g")

    condition = filters.on("arch", "dtype") if family.has_filters else "true"
    of_files = _OF_FILES.format(files=family.files, sides=sql_list([old, new]), filters=condition)
    query = partial(_CHANGES.format, filters="" if condition == "true" else of_files)
    given = {"old": literal(old), "new": literal(new), "threshold": threshold}
    whole = query(source=f"{family.macro}_diff({given['old']}, {given['new']}, {threshold}{family.more_arguments})")
    changes = reader.rows(query(source=_LOGIC_CHANGES.format(**given)) if family.macro == "logic" else whole)
    if family.macro == "logic" and _wants_reroutes(reader, given):
        moved = reader.rows(query(source=_REROUTES.format(**given)))
        changes = Result(changes.columns, changes.rows + moved.rows, whole, changes.is_cut or moved.is_cut)
    counts = Counter(row["change"] for row in changes)
    if not counts.keys() & {"improved", "regressed"}:
        pairs = f"SELECT 1 FROM _{family.macro}_compared({literal(old)}, {literal(new)}) LIMIT 1"
        if not reader.rows(pairs).rows:
            st.warning("These two have no item in common, so no score or time was compared.")
    usual = ["regressed", "improved", "changed", "added", "removed"]
    kinds = [*usual, *sorted(counts.keys() - {*usual})]
    for place, kind in zip(st.columns(len(kinds)), kinds, strict=True):
        place.metric(kind.capitalize(), f"{counts[kind]:,}", border=True)
    show_rows(changes, "changes", empty="Nothing differs.")


def _wants_reroutes(reader: Reader, sides: Mapping[str, object]) -> bool:
    """All changed files count, because the filters do not narrow the search."""
    changes = reader.rows(_CHANGES.format(source=_LOGIC_CHANGES.format(**sides), filters=""))
    if (files := len({row["path"] for row in changes})) <= _FILES_SEARCHED_AT_ONCE:
        return True
    label = f"Also find what is rerouted. With {files:,} changed files, that may take up to a minute."
    return bool(st.toggle(label, key=f"reroutes {sides['old']} {sides['new']}"))


def _one_size(reader: Reader, filters: Filters) -> None:
    usual = reader.values(_USUAL_SIZE.format(filters=filters.on())) or ["4096,4096,1,4096"]
    text = st.text_input("Size as M,N,batch,K", usual[0], width=320)
    numbers = re.split(r"\s*[,xX\s]\s*", text.strip(" []()"))
    if len(numbers) != 4:
        raise WarehouseError(f"{text}: a size is four numbers, M,N,batch,K; write 4096,4096,1,4096, for example")
    rows = reader.rows(_ONE_SIZE.format(*(whole_number(number, "Size") for number in numbers), filters=filters.on()))
    best: dict[str, float] = {}
    for row in rows:
        if row["unit"] == "gflops" and row["score"]:
            name = " ".join(filter(None, [row["arch"], row["transposes"], row["dtype"], "in", row["collection"]]))
            best[name] = max(best.get(name, 0), row["score"])
    if best:
        st.caption("The chart has only the scores that are known to be GFLOPS. The table has all.")
    bars(Table(["source", "gflops"], list(best.items())), "source", "gflops", "Best score in GFLOPS")
    show_rows(rows, "size", empty="No logic file or benchmark run has this size. The kernel map shows what runs it.")
