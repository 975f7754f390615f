"""DataFrames, Jupyter and spreadsheets."""

import datetime
import subprocess
import sys

import duckdb
import openpyxl
import pandas
import polars
import pyarrow
import pytest

from tests.support import logic, rows, write, write_yaml
from warehouse import Table, Warehouse, WarehouseError
from warehouse.exporters import workbook

TABLE = Table(["m", "name", "score"], [(2**60 + 1, "<b>$x$", 1.5), (None, None, None)])


@pytest.mark.slow
@pytest.mark.parametrize(
    "make", [pandas.DataFrame, polars.DataFrame, pyarrow.table, lambda _: Table(["arch"], [("gfx90a",)])]
)
def test_a_frame_joins_a_read_only_warehouse(examples_db, make):
    with Warehouse(examples_db, read_only=True) as warehouse:
        warehouse.register("my chips", make({"arch": ["gfx90a"]}))
        assert rows(warehouse, 'SELECT DISTINCT arch FROM logic_sizes JOIN "my chips" USING (arch)') == [("gfx90a",)]
        with pytest.raises(WarehouseError, match="belongs to the warehouse"):
            warehouse.register("Logic_Sizes", make({"arch": ["gfx90a"]}))


def test_a_table_converts_without_rounding():
    assert TABLE.to_polars().rows() == TABLE.rows
    assert TABLE.to_arrow().to_pylist() == list(TABLE)
    frame = TABLE.to_pandas()
    assert (frame["m"][0], frame["score"].sum(), frame["m"].isna()[1]) == (2**60 + 1, 1.5, True)
    empty = Table(["m"], [])
    assert list(empty.to_pandas()) == empty.to_polars().columns == empty.to_arrow().column_names == ["m"]


def test_jupyter_shows_text_as_text_and_the_first_rows():
    assert "<td>&lt;b&gt;$x$</td>" in TABLE._repr_html_()
    assert "The first 50 of 1,000 rows" in Table(["n"], [(1,)] * 1000)._repr_html_()
    assert repr(Table(["n"], [(1,)] * 1000)).endswith("(1,)] and 990 more)")


@pytest.mark.slow
def test_a_warehouse_opens_in_a_kernel_without_ipywidgets():
    script = """
from IPython.core.interactiveshell import InteractiveShell
InteractiveShell.instance().config["IPKernelApp"] = type(InteractiveShell.instance().config)({"name": "kernel"})
import duckdb, pytest, warehouse
with pytest.raises(duckdb.Error, match="ipywidgets"):
    duckdb.connect().execute("SET enable_progress_bar = false")
print(warehouse.Warehouse(":memory:").sql("SELECT count(*) FROM files").fetchall())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "[(0,)]\n", done.stderr


@pytest.mark.slow
def test_a_workbook_has_typed_cells_and_no_formulas(cli):
    Warehouse().close()
    sql = """
        SELECT sum(2) AS "=n", 1.5 AS x, true AS b, DATE '2026-01-02' AS d, '=1+1' AS f, '007' AS t,
            1234567890123456789 AS id, 'nan'::DOUBLE AS nan, '<r>&</r>' AS xml, NULL AS gap
    """
    for _ in range(2):  # A result may replace a result.
        assert cli("query", sql, "-o", "out.xlsx").code == 0
    book = openpyxl.load_workbook("out.xlsx")
    head, cells = book.active.rows
    day = datetime.datetime(2026, 1, 2)
    expected = [2, 1.5, True, day, "=1+1", "007", "1234567890123456789", "nan", "<r>&</r>", None]
    assert [cell.value for cell in cells] == expected
    assert {head[0].data_type, cells[4].data_type} == {"s"}
    assert book.active.freeze_panes == "A2"

    book.properties.lastModifiedBy = "an analyst"
    book.save("out.xlsx")
    assert "is a workbook file" in cli("query", sql, "-o", "out.xlsx").err


@pytest.mark.parametrize(
    ("sql", "limit"), [("FROM range(3)", "2 rows below"), ("SELECT repeat('x', 40000)", "32,767 characters")]
)
@pytest.mark.slow
def test_what_excel_cannot_hold_is_an_error(cli, monkeypatch, tmp_path, sql, limit):
    Warehouse().close()
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    result = cli("query", sql, "-o", "out.xlsx")
    assert result.code == 2 and limit in result.err
    assert not (tmp_path / "out.xlsx").exists()


def test_integer_sums_stay_integers_in_parquet(wh):
    wh.run("SELECT sum(9007199254740993) AS total, [sum(1)] AS totals, 'x' AS name", parquet="sums.parquet")
    assert duckdb.connect().execute("FROM 'sums.parquet'").fetchall() == [(9007199254740993, [1], "x")]


def test_true_and_1_win_as_one_value(wh):
    solutions = [{"SolutionIndex": no, "DirectToLds": value} for no, value in enumerate([True, 1, False])]
    table = [[[size, 1, 1, 1], [solution, 1.0]] for size, solution in enumerate([0, 1, 1, 2], 1)]
    wh.sync(write_yaml("logic/a.yaml", logic(table, solutions)))
    wins = "SELECT value, wins, wins_pct FROM logic_parameter_wins WHERE key = 'DirectToLds' ORDER BY value"
    assert rows(wh, wins) == [("0", 1, 25.0), ("1", 3, 75.0)]


def test_the_tokens_of_a_kernels_name_are_columns(wh):
    names = [
        "Cijk_Ailk_Bjlk_SB_MT064x32x08_SE_K1_TT04_2_WG16_16_01_WGM8",
        "Cijk_Ailk_Bjlk_SB_MT256x128x64_MI16x16x1_SN_GSUn1_GSUAMB_MIWT8_4_SK3_SKXCCM8_WGMXCC2",
    ]
    write(
        "run/wide.csv",
        f"GFlops,SizeI,SizeJ,SizeK,SizeL,LDD,LDC,LDA,LDB,TotalFlops,{','.join(names)}\n0,8,8,1,8,8,8,8,8,1024,5,6\n",
    )
    assert wh.sync("run").errors == []
    columns = """
        macro_tile_m, macro_tile_n, depth_u, matrix_instruction, wave_tile, thread_tile, work_group, work_group_mapping,
        global_split_u, stream_k
    """
    assert rows(wh, f"SELECT {columns} FROM bench_kernels ORDER BY solution") == [
        (64, 32, 8, None, None, "4x2", "16x16x1", 8, None, None),
        (256, 128, 64, "16x16x1", "8x4", None, None, None, -1, 3),
    ]


def test_a_frame_hides_no_table_of_the_user(wh):
    wh.run("CREATE TABLE mine AS SELECT 7 AS m")
    with pytest.raises(WarehouseError, match="is a table or view of yours"):
        wh.register("Mine", Table(["m"], [(1,)]))
    for value in (1, 2):
        wh.register("frame", Table(["m"], [(value,)]))
    assert wh.sql("SELECT mine.m, frame.m FROM mine, frame").fetchall() == [(7, 2)]
