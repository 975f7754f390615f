"""Read-only SQL, with the catalog beside it."""

from typing import Any

import streamlit as st

from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import identifier
from warehouse.share.explorer.filters import Filters
from warehouse.share.explorer.reading import Reader, Result
from warehouse.share.explorer.widgets import choose, show_error, show_rows, show_table

# The user's own tables and views come first.
_CATALOG = """
    WITH objects AS (
        SELECT *, schema_name <> 'main' OR table_name NOT IN (
            SELECT name FROM raw_catalog UNION ALL SELECT table_name FROM csv_tables WHERE table_name NOT NULL
        ) AS is_own
        FROM (
            SELECT database_name, schema_name, table_name, comment FROM duckdb_tables()
            UNION ALL SELECT database_name, schema_name, view_name, comment FROM duckdb_views() WHERE NOT internal
        )
    )
    SELECT schema_name, table_name, o.comment, is_own,
        concat(nullif(schema_name, 'main') || '.', table_name, CASE WHEN is_own THEN '  (yours)' END) AS label,
        list([column_name, data_type, c.comment] ORDER BY column_index) FILTER (column_name NOT NULL) AS columns
    FROM objects AS o LEFT JOIN duckdb_columns() AS c USING (database_name, schema_name, table_name)
    WHERE database_name = current_database() AND (is_own OR NOT regexp_matches(table_name, '^(raw)?_'))
    GROUP BY ALL ORDER BY is_own DESC, label
"""
_FIRST_QUERY = "SELECT collection, kind, count(*) AS files\nFROM files\nGROUP BY ALL\nORDER BY ALL"


def show(reader: Reader, filters: Filters) -> None:
    left, right = st.columns(2, gap="medium")
    with right:
        _show_catalog(reader, filters)
    with left:
        st.session_state.setdefault("sql", st.session_state.get("last_sql", _FIRST_QUERY))
        with st.form("query", border=False):
            sql = st.text_area("Query. It can read the warehouse, but no other file.", key="sql", height=260)
            is_run = st.form_submit_button("Run", type="primary")
    # Streamlit forgets a widget when its page is left. And a click elsewhere must not run a slow query again.
    if is_run or sql != st.session_state.get("last_sql"):
        st.session_state.update(last_sql=sql, last_answer=_answer(reader, sql))
    answer = st.session_state["last_answer"]
    if isinstance(answer, WarehouseError):
        show_error("The query failed.", answer)
    else:
        show_rows(answer, "query", empty="The query gives no rows.")


def _answer(reader: Reader, sql: str) -> Result | WarehouseError:
    try:
        return reader.run(sql)
    except WarehouseError as error:
        return WarehouseError(str(error).replace("pass --write to allow it", "use `warehouse query --write` for it"))


def _show_catalog(reader: Reader, filters: Filters) -> None:
    item = choose(st, "Catalog", reader.rows(_CATALOG))
    if item["comment"]:
        st.text(item["comment"])
    st.button("Query it, with the filters", on_click=_start_query, args=[item, filters])
    columns = [(name, meaning, kind) for name, kind, meaning in item["columns"] or ()]
    show_table(Table(["column", "meaning", "type"], columns), height=175, widths=(140, 400, 90))


def _start_query(item: dict[str, Any], filters: Filters) -> None:
    name = ".".join(map(identifier, [item["schema_name"], item["table_name"]])).removeprefix('"main".')
    columns = [column for column, *_ in item["columns"] or () if filters.chosen.get(column)]
    where = f"\nWHERE {filters.on(*columns)}" if columns else ""
    st.session_state["sql"] = f"SELECT *\nFROM {name}{where}\nLIMIT 100"
