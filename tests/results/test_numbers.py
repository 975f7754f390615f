"""Decimal commas and thousands separators mean the same in every kind of file."""

import csv
import io

import pytest

from tests.results.support import HEADER, NN, kernel
from tests.support import rows, write
from warehouse import Selection, Warehouse, WarehouseError, winners
from warehouse.db.database import Database
from warehouse.loaders.core.numbers import parse_real
from warehouse.loaders.profiles.sheet import is_measurement


def log(times):
    cells = [[0, "0/0", "0/9", NN, "(8,16,2,32)", kernel(n), "PASSED", time, 9, ""] for n, time in enumerate(times)]
    return [HEADER.split(","), *cells]


def wide(scores):
    return [
        ["GFlops", "SizeI", "SizeJ", "SizeK", "SizeL", *map(kernel, range(len(scores)))],
        [0, 8, 16, 2, 32, *scores],
    ]


def bench(times):
    return [["transA", "transB", "M", "N", "K", "rocblas-Gflops", "us"], *(["N", "N", 8, 8, 8, 9, t] for t in times)]


def tunableop(times):
    return [["GemmTunableOp_float_NN", "nn_8_8_8", "Default", time] for time in times]


def operator_file(times):
    cells = [[f"{n + 1},256", "FLOAT", "ND", "16,32", time] for n, time in enumerate(times)]
    return [["Input Shapes", "Input Data Types", "Input Formats", "Runtime lens", "Average Duration(us)"], *cells]


def trace(times):
    return [["Name", "Type", "Start Time(us)", "Duration(us)"], *(["a", "Add", 1, time] for time in times)]


KINDS = {
    log: "SELECT time_us FROM bench_results WHERE path = '{}' ORDER BY line",
    wide: "SELECT gflops FROM bench_results WHERE path = '{}' ORDER BY solution",
    bench: "SELECT time_us FROM bench_results WHERE path = '{}' ORDER BY line",
    tunableop: "SELECT time_us / 1000 FROM bench_results WHERE path = '{}' ORDER BY line",
    operator_file: "SELECT latency_us FROM profile_rows WHERE path = '{}' ORDER BY line",
    trace: "SELECT duration_us FROM trace_kernels WHERE path = '{}' ORDER BY line",
}
COLUMNS = [
    ("\t", ["980.5", "1,250"], [980.5, 1250]),
    (";", ["1,250", "980,5"], [1.25, 980.5]),
    (";", ["1.250", "1.234,50"], [1250, 1234.5]),
    (",", ["980", "15,000.00", "1,250"], [980, 15000, 1250]),
    (",", ["1.250", "12,5"], [1250, 12.5]),
    ("\t", ["2,910,056", "75,273"], [2910056, 75273]),
    (";", ["1\xa0234,5", "1'250"], [1234.5, 1250]),
    ("\t", ["980", "1.250"], [980, 1.25]),
]


def save(name, delimiter, table):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(table)
    return write(name, text.getvalue())


@pytest.mark.slow
def test_the_whole_column_decides(tmp_path):
    expected = {}
    for kind, query in KINDS.items():
        for number, (delimiter, cells, values) in enumerate(COLUMNS):
            name = save(f"in/{kind.__name__}{number}.csv", delimiter, kind(cells)).name
            expected[query.format(name)] = values
    with Warehouse(tmp_path / "w.duckdb", create=True) as warehouse:
        warehouse.sync("in")
        assert {query: [row[0] for row in rows(warehouse, query)] for query in expected} == expected


@pytest.mark.slow
def test_a_column_that_does_not_decide_is_refused_with_the_cell(tmp_path):
    columns = [("\t", ["980", "1,250"]), (";", ["980", "1.250"]), (",", ["1,250"]), (";", ["1.5", "2,5", "1,250"])]
    for kind in KINDS:
        for number, (delimiter, cells) in enumerate(columns):
            save(f"in/{kind.__name__}{number}.csv", delimiter, kind(cells))
    with Warehouse(tmp_path / "w.duckdb", create=True) as warehouse:
        messages = [str(error) for error in warehouse.sync("in").errors]
    assert len(messages) == len(KINDS) * len(columns)
    assert all("250 under " in message and "can mean 1.25 or 1250" in message for message in messages)


@pytest.mark.parametrize(("time", "gflops", "value"), [("1,250", "7.5", 1250), ("6.400", "7,5", 6400)])
def test_other_columns_decide_next_with_a_warning(time, gflops, value):
    report = winners(save("a.csv", ";", [bench([])[0], ["N", "N", 8, 8, 8, gflops, time]]), Selection())
    assert [row["time-us"] for row in report.rows] == [value]
    assert f"a.csv:2: {time} under us is read as {value}" in str(report.warnings[0]).replace("warning: ", "")


def test_an_ambiguous_time_does_not_win():
    with pytest.raises(WarehouseError, match=r"a\.csv:3: 1,250 under time-us can mean"):
        winners(save("a.csv", "\t", log(["980", "1,250"])))


@pytest.mark.slow
def test_counters_keep_their_thousands(tmp_path):
    header = [
        "Name",
        "Start Time(us)",
        "Type",
        "Duration(us)",
        "Input Shapes",
        "Input Data Types",
        "Output Shapes",
        "aiv_total_cycles",
    ]
    save(
        "in/t.csv",
        ",",
        [
            header,
            ["a", 1, "Add", 5, "8,128", "FLOAT", "8,128", "2,000,000"],
            ["a", 1, "Add", 5, "8,128", "FLOAT", "8,128", "75,000"],
        ],
    )
    with Warehouse(tmp_path / "w.duckdb", create=True) as warehouse:
        warehouse.sync("in")
        assert rows(warehouse, "SELECT mean FROM _trace_counter_means(false)") == [(1037500,)]


def test_sql_and_python_agree():
    cells = ["1,250", "1.250", "-1.234,50", "15,000.00", "0,125", "1.234.567", "1 234,567", "1\u202f250.5", "1,2,3"]
    cells += ["1,5E+03", " 12.5 ", "1234,567", "1,23.4", "N/A", "", "1\u2019250"]
    headings = ["Wait(us)", "TotalTime", "aic_mac_ratio", "Runtime block_size", "Operation", "time_ms", "RunTime x"]
    headings += ["Wait\uff08us\uff09", "Wait (\u00b5s)", "Wait(GB / s)", "Wait\u3000ms", "MicroBench x", "WaitMs"]
    with Database() as database:
        for mark in (None, ",", "."):
            found = database.execute("SELECT _cell_number(c, ?::VARCHAR) FROM unnest(?) AS t(c)", [mark, cells])
            assert found == [(parse_real(cell, mark),) for cell in cells]
        roles = database.execute("SELECT _column_role(h) = 'measurement' FROM unnest(?) AS t(h)", [headings])
    assert roles == [(is_measurement(heading),) for heading in headings]
