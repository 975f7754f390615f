import json
from datetime import date, datetime
from pathlib import Path

import duckdb
import pytest

from tests.support import rows, write
from warehouse import Warehouse, WarehouseError
from warehouse.ingest import cell_forms
from warehouse.loaders import job
from warehouse.loaders.core import source

TABLES = "SELECT path, table_name FROM csv_tables ORDER BY ALL"

# The cells of a column, their values, and a part of the warning.
COLUMNS = [
    (["1", " 2 ", "", "-3"], [1, 2, None, -3], None),
    (["\xa01", "2\u3000", "\xa0"], [1, 2, None], None),
    (["\t1", "2\t", "\t"], [1, 2, None], None),
    (["\ttrue", "false"], [True, False], None),
    (["\ta", "14.03.2024\t", "b"], ["a", "14.03.2024", "b"], None),
    (["\t14.03.2024"], [date(2024, 3, 14)], None),
    (["1.5\xa0", "\u20092"], [1.5, 2.0], None),
    ([" true", "false\xa0"], [True, False], None),
    (["2024-03-04\xa0"], [date(2024, 3, 4)], None),
    (["\xa014.03.2024"], [date(2024, 3, 14)], None),
    (["a\xa0", " b", "\xa0", "c\xa0d"], ["a", "b", None, "c\xa0d"], None),
    (["1", "1.5", "2e3"], [1.0, 1.5, 2000.0], None),
    (["1.234,50", "7", "2.000"], [1234.5, 7.0, 2000.0], None),
    (["15,000.00", "1,250"], [15000.0, 1250.0], None),
    (["1 250,5", "3"], [1250.5, 3.0], None),
    (["1,250", "980"], ["1,250", "980"], "1,250 under x can mean 1.25 or 1250"),
    (["007", "12", "13"], ["007", "12", "13"], ":2: the column x stays text, because '007'"),
    (["130", "007", "245"], ["130", "007", "245"], ":3: the column x stays text, because '007'"),
    (["1", "007", "008", "2", "3"], ["1", "007", "008", "2", "3"], "'007'"),
    (["007", "012", "130"], ["007", "012", "130"], None),
    (["007", "012", "130", "245", "300"], ["007", "012", "130", "245", "300"], None),
    (["1700000000123456789", "1"], [1700000000123456789, 1], None),
    (["1700000000123456789", "1.5"], ["1700000000123456789", "1.5"], "too many digits"),
    (["1", "n/a", "3"], ["1", "n/a", "3"], ":3: the column x stays text, because 'n/a'"),
    (["1", "0x10", "3"], ["1", "0x10", "3"], "'0x10'"),
    (["TRUE", "false"], [True, False], None),
    (["2024-02-29", "2024/3/1"], [date(2024, 2, 29), date(2024, 3, 1)], None),
    (["2024-02-28", "2023-02-29"], ["2024-02-28", "2023-02-29"], "'2023-02-29'"),
    (["03.04.2024"], [date(2024, 4, 3)], None),
    (["03/04/2024", "3/14/2024"], [date(2024, 3, 4), date(2024, 3, 14)], None),
    (["03/04/2024"], ["03/04/2024"], "the day or the month first"),
    (["31.12.2024", "03/04/2024"], ["31.12.2024", "03/04/2024"], "the day or the month first"),
    (["4 Mar 2024", "March 5, 2024"], [date(2024, 3, 4), date(2024, 3, 5)], None),
    (["2024-03-04", "2024-03-04T10:30"], [datetime(2024, 3, 4), datetime(2024, 3, 4, 10, 30)], None),
    (["2024-03-04T10:30:00+02:00"], [datetime(2024, 3, 4, 8, 30)], None),
    (["14.03.2024 10:30:01.5"], [datetime(2024, 3, 14, 10, 30, 1, 500000)], None),
    (["3/14/2024 1:30 PM"], [datetime(2024, 3, 14, 13, 30)], None),
]


@pytest.mark.slow
def test_each_column_gets_the_type_of_its_cells(wh):
    for number, (cells, _, _) in enumerate(COLUMNS):
        write(f"d/t{number}/x.csv", "id,x\n" + "".join(f'a,"{cell}"\n' for cell in cells))
    warnings = wh.sync("d").warnings
    tables = dict(rows(wh, TABLES))
    for number, (_, values, warning) in enumerate(COLUMNS):
        found = [x for (x,) in rows(wh, f"SELECT x FROM {tables[f't{number}/x.csv']} ORDER BY row_no")]
        assert [(x, type(x)) for x in found] == [(x, type(x)) for x in values]
        given = [str(item) for item in warnings if f"t{number}/" in item.path]
        assert [warning in text for text in given] == ([True] if warning else []), given


@pytest.mark.slow
def test_rows_are_in_the_order_of_their_files(wh):
    for name, text in {"one": "x\n1\n2\n3\n", "part1": "y\n1\n2\n", "part2": "y\n3\n4\n"}.items():
        write(f"d/{name}.csv", text)
    wh.sync("d")
    assert rows(wh, "SELECT x FROM one") == [(1,), (2,), (3,)]
    assert rows(wh, "SELECT y FROM d") == [(1,), (2,), (3,), (4,)]


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["plain", "content=x"])
def test_a_long_file_is_numbered_like_a_short_one(wh, monkeypatch, folder):
    Path(folder).mkdir()
    monkeypatch.setattr(wh._database, "scratch", Path(folder).absolute())
    lines = [f"row {no:040}\n" for no in range(1, 80_001)]
    wh.sync(write("d/long.csv", "".join(["name\n", *lines[:50_000], "\xa0\n", *lines[50_000:]])))
    assert rows(wh, "SELECT count(*), bool_and(CAST(name[5:] AS INT) = row_no) FROM long") == [(80_000, True)]


@pytest.mark.slow
def test_a_very_wide_table_has_all_values_and_headings_but_no_comments(wh):
    numbers = range(1, 1201)
    wh.sync(write("d/wide.csv", f"{','.join(f'Kernel {no}' for no in numbers)}\n{','.join(map(str, numbers))}\n"))
    assert rows(wh, "FROM wide") == [("d", "wide.csv", 1, *numbers)]
    assert [row["meaning"] for row in wh.describe("wide").columns][3:] == [f"Kernel {no}" for no in numbers]
    assert rows(wh, "SELECT count(comment) FROM duckdb_columns() WHERE table_name = 'wide'") == [(3,)]


@pytest.mark.slow
def test_columns_have_plain_names_and_the_heading_as_comment(wh):
    wh.sync(write("d/My Hosts.csv", "Time (µs);order;path;A b;a_b;2024;;Use %\n1.234,50;2;3;4;5;6;7;8\n"))
    assert [(row["column"], row["meaning"]) for row in wh.describe("my_hosts").columns][3:] == [
        *[("time_us", "Time (µs)"), ("_order", "order"), ("path_2", "path"), ("a_b_2", "A b"), ("a_b", "a_b")],
        *[("_2024", "2024"), ("column7", "column7"), ("use_pct", "Use %")],
    ]
    assert rows(wh, "FROM my_hosts") == [("d", "My Hosts.csv", 1, 1234.5, 2, 3, 4, 5, 6, 7, 8)]
    assert "my_hosts" in [row["name"] for row in wh.describe_all()]


@pytest.mark.parametrize(
    "text",
    [
        'Report, March\n\nname;value\n"x;\ny";1,50\nz;2,0\n',
        'Report\nname;value\n"x;\ny";1,5\nz;2\n',
        'Report\nname,value,\n"x;\ny",1.5,\nz,2,\n',
        'sep=;\nname;value;;\n"x;\ny";1,5;;\n;;;\nname;value;;\nz;2;;\n',
    ],
)
def test_the_delimiter_and_the_header_are_found(wh, text):
    wh.sync(write("d/t.csv", text))
    assert rows(wh, "SELECT * EXCLUDE (collection, path, row_no) FROM t ORDER BY 1") == [("x;\ny", 1.5), ("z", 2)]


# A file, its first column's name, its number of rows, and a part of the warning.
FIRST_ROWS = [
    (",score\nalpha,1\nbeta,2\n", "column1", 2, None),
    (",score,,\nalpha,,,\nbeta,2,,\n", "column1", 2, None),
    (",score\nalpha,NA\nbeta,2\n", "column1", 2, "stays text, because 'NA'"),
    (",kind\nalpha,gpu\nbeta,cpu\n", "column1", 2, None),
    (",0,1\n0,5.5,6\n1,7.5,8\n", "column1", 2, None),
    ("Scores,\n,score\nalpha,1\nbeta,2\n", "column1", 2, "taken for a title"),
    (",March\nname,score\nalpha,1\n", "name", 1, "taken for a title"),
    ("n1,5,2024-01-01\nn2,6,2024-01-02\n", "column1", 2, None),
    ("n1,n/a,5\nn2,1,6\n", "n1", 1, "looks like data"),
    ("n1,some,2024-01-01\nn2,6,2024-01-02\n", "n1", 1, "looks like data"),
    ("n1,5\nn2,6\n", "n1", 1, ":1: this row is taken for the header"),
    ("n1,2024-01-01\nn2,2024-01-02\n", "n1", 1, "looks like data"),
    ("1.5,,3.5\n4.5,5,6.5\n", "_1_5", 1, "looks like data"),
    ("kernel,128,256,512\na,1,2,3\n", "kernel", 1, "looks like data"),
    ("kernel,128,256,512\na,1.5,2.0,3.5\n", "kernel", 1, None),
    ("name,2023,2024\na,1,2\n", "name", 1, None),
    ("name,2023,2024-06-30\na,1,2\n", "name", 1, None),
    ("name,2024-01-01,2024-01-02\na,1,2\n", "name", 1, None),
    ("name,50,total\na,1,2\n", "name", 1, None),
    ("\uff11,\uff12\n\uff13,\uff14\n", "column1", 2, None),
    ("a,\uff11\nb,\uff12\n", "a", 1, "looks like data"),
]


def test_a_last_row_of_totals_is_kept_and_named(wh):
    long = "".join(f"row {no:040},{no}\n" for no in range(1, 80_001))
    files = {
        "short": "name;us;share\na;1;25%\nb;3;75%\n\nTotal:;4;100%\n;;\n",
        "long": f'name,us\n\n{long}"合计",7\n',
        "words": "name,kind\na,b\nTotal,\n",
        "operators": "name,core,us\nAdd,AIV,1\nSum,AIV,2\n",
        "middle": "name,us\nSum,1\nAdd,2\n",
    }
    for name, text in files.items():
        write(f"d/{name}/{name}.csv", text)
    assert sorted(str(warning).partition(", is loaded as data")[0] for warning in wh.sync("d").warnings) == [
        "d/long/long.csv:80003: the last row, '合计'",
        "d/short/short.csv:5: the last row, 'Total:'",
    ]
    assert rows(wh, "SELECT us FROM short ORDER BY row_no") == [(1,), (3,), (4,)]


def test_no_data_row_is_silently_taken_for_the_header(wh):
    for number, (text, *_) in enumerate(FIRST_ROWS):
        write(f"d/t{number}/t{number}.csv", text)
    warnings = wh.sync("d").warnings
    for number, (text, column, count, warning) in enumerate(FIRST_ROWS):
        assert len(rows(wh, f"SELECT {column} FROM t{number}")) == count, text
        given = [str(item) for item in warnings if f"t{number}/" in item.path]
        assert [warning in found for found in given] == ([True] if warning else []), (text, given)


def test_the_cell_that_turns_a_shared_column_into_text_is_named(wh):
    write("d/a.csv", "host,us\nx,1\n")
    write("d/b.csv", "host,us\ny,\nz,n/a\n")
    [warning] = map(str, wh.sync("d").warnings)
    assert warning.startswith("d/b.csv:3: d.us stays text") and "'n/a'" in warning


def test_an_unclear_decimal_mark_gets_a_warning(wh):
    write("d/alone.csv", "b;t\nx;1.250\ny;2.500\n")
    write("d/shown.csv", "c;t;u\nx;1.250;0.5\n")
    write("d/points.csv", "a,t\nx,1.250\ny,2.500\n")
    write("d/clear.csv", "a,t\nx,1.250\ny,2.5\n")
    [alone] = wh.sync("d").warnings
    assert str(alone).startswith("d/alone.csv:2: 1.250 under t is read as 1.25; if it means 1250")
    write("d/commas.csv", "a;t\nx;1.250\ny;980\nz;2,5\n")
    [mixed] = wh.sync("d").warnings
    assert str(mixed).startswith("d/points.csv:2: 1.250 in d.t is read as 1.25, with a decimal point, but commas.csv")
    assert rows(wh, "SELECT t FROM d WHERE a = 'x' ORDER BY path") == [(1.25,), (1250,), (1.25,)]


def test_one_cell_does_not_silently_outvote_the_other_columns(wh):
    write("d/flip.csv", "host;ms;watt\na;1,250;300,5\nb;2,375;310,25\nc;3.5;290,5\n")
    write("d/one.csv", "us\r\n1,5\r\n2,25\r\n")
    found = [str(warning) for warning in wh.sync("d").warnings]
    assert found[0].startswith("d/flip.csv:2: 1,250 under ms is read as 1250, because of 3.5 on line 4, but other")
    assert found[-1].startswith("d/one.csv:2: 1,5 is read as two columns")


@pytest.mark.parametrize("gap", [",\t", "\t,", ";\t\t"])
def test_tabs_beside_a_delimiter_only_align(wh, gap):
    assert wh.sync(write("d/t.csv", "host,ms,n\na,1.5,2\nb,2.5,3\n".replace(",", gap))).warnings == []
    assert rows(wh, "SELECT host, ms, n FROM t") == [("a", 1.5, 2), ("b", 2.5, 3)]


def test_times_with_and_without_a_zone_do_not_share_a_type(wh):
    write("d/a.csv", "id,seen\n1,2024-01-01 10:00:00+02:00\n")
    write("d/b.csv", "id,seen\n2,2024-01-01 10:00:00\n")
    [warning] = wh.sync("d").warnings
    assert "d.seen stays text" in warning.message and "in a time zone" in warning.message
    assert rows(wh, "SELECT seen FROM d ORDER BY id") == [("2024-01-01 10:00:00+02:00",), ("2024-01-01 10:00:00",)]


def test_an_edit_does_not_empty_a_row(wh):
    wh.sync(write("d/t.csv", "n\n1\n2\n3\n"))
    wh.sql("INSERT INTO cell_requests VALUES ('d', 't.csv', 2, 'n', NULL)")
    [refusal] = wh.export("d", in_place=True).refused
    assert "t.csv:3: the edit would empty this row" in refusal


@pytest.mark.slow
def test_a_shared_table_follows_its_files(wh):
    write("logs/a.csv", "host,us\nx,1\n")
    write("logs/b.csv", "host,us\ny,1.50\n")
    write("logs/other.csv", "rack\nr1\n")
    wh.sync("logs")
    assert rows(wh, TABLES) == [("a.csv", "logs"), ("b.csv", "logs"), ("other.csv", "other")]
    values = "SELECT us FROM logs ORDER BY path"
    assert rows(wh, values) == [(1.0,), (1.5,)]
    write("logs/c.csv", "host,us\nz,slow\n")
    [warning] = map(str, wh.sync("logs").warnings)
    assert warning.startswith("logs/c.csv:2: logs.us stays text") and "'slow'" in warning
    assert rows(wh, values) == [("1",), ("1.50",), ("slow",)]
    Path("logs/c.csv").unlink()
    wh.sync("logs")
    write("logs/a.csv", "host,us\nx,3\n")
    write("logs/other.csv", "shelf\ns1\n")
    wh.sync("logs")
    assert rows(wh, values) == [(3.0,), (1.5,)]
    assert rows(wh, "SELECT shelf FROM other") == [("s1",)]
    wh.drop("logs")
    assert rows(wh, "FROM duckdb_tables() WHERE table_name IN ('logs', 'other')") == []


def test_a_name_that_is_taken_is_left_alone_and_a_table_is_protected(wh):
    wh.run("CREATE TABLE mine AS SELECT 7")
    for name in ("mine", "files", "select", "2024"):
        write(f"d/{name}.csv", f"h{name}\nx\n")
    wh.sync("d")
    assert [name for _, name in rows(wh, TABLES)] == ["d_2024", "d_files", "d_mine", "d_select"]
    assert rows(wh, "FROM mine") == [(7,)]
    with pytest.raises(WarehouseError, match="belongs to the warehouse"):
        wh.run("DELETE FROM d_mine")


@pytest.mark.slow
def test_recognition_is_strict_and_can_be_overridden(wh):
    write("d/years.csv", "2023,2024,2025\n1,2,3\n")
    write("d/racks.csv", "rack,m,n,k\na,0.5,2,3\n")
    write("d/timed.csv", "m,n,k,us\n1,2,3,8.5\n")
    assert wh.sync("d").errors == []
    kinds = "SELECT kind FROM files ORDER BY path"
    assert rows(wh, kinds) == [("csv",), ("size_list",), ("csv",)]
    assert rows(wh, "SELECT _2024, racks.m, us FROM years, racks, timed") == [(2, 0.5, 8.5)]
    wh.sync("d/timed.csv", kind="csv")
    wh.sync("d/years.csv", kind="size_list")
    wh.sync("d")
    assert rows(wh, kinds) == [("csv",), ("csv",), ("size_list",)]
    wh.sync("d", kind="auto")
    assert rows(wh, kinds) == [("csv",), ("size_list",), ("csv",)]
    with pytest.raises(WarehouseError, match="--as: no kind 'cvs'"):
        wh.sync("d", kind="cvs")


@pytest.mark.slow
def test_a_cell_is_edited_by_its_name_or_heading(wh):
    write("d/t.csv", "Title\nHost Name;Time (us)\n\na;1\nb;2\n")
    write("d/s.csv", "m,n,k,Time (us)\n# note\n1,2,3,4\n")
    wh.sync("d")
    wh.run("""
        INSERT INTO cell_requests (collection, path, row_no, column_name, value)
        SELECT collection, path, row_no, 'time_us', '2,5' FROM t WHERE host_name = 'b'
        UNION ALL SELECT collection, path, row_no, 'Host Name', 'c' FROM t WHERE host_name = 'a'
        UNION ALL SELECT collection, path, row_no, 'time_us', '9' FROM s
    """)
    assert not wh.export(in_place=True).refused
    assert Path("d/t.csv").read_text() == "Title\nHost Name;Time (us)\n\nc;1\nb;2,5\n"
    assert rows(wh, "SELECT t.time_us, s.time_us FROM t, s ORDER BY 1") == [(1.0, 9), (2.5, 9)]


# The other rows of a file, a new value for t, and what is written; or the end of the fault.
EDITS = [
    ("y;3,5", "7.5", "7,5"),
    ("y;3,5", "0.125", "0,125"),
    ("y;3,5", "7,125", "7,125"),
    ("y;3,5", "6.4.1", "6.4.1"),
    ("y;3,5", "7.125", "comma; write 7,125 or 7125"),
    ("y;1.234,50", "7.125", "comma; write 7,125 or 7125"),
    ("y;3,5\nz;n/a", "7.125", "comma; write 7,125 or 7125"),
    ("y;3", "7.5", "7.5"),
    ("y;3;2,5", "7.125", "comma; write 7,125 or 7125"),
    ("y;new;2,5", "7.125", "7.125"),
    ("y;1.250", "2,5", "2.5"),
    ("y;3.5", "7.125", "7.125"),
    ("y;3.5", "7,125", "point; write 7.125 or 7125"),
]


@pytest.mark.slow
def test_an_edited_number_gets_the_decimal_mark_of_its_column(wh):
    paths = [write(f"d/{number}.csv", f"a;t;u{number}\nx;\n{edit[0]}\n") for number, edit in enumerate(EDITS)]
    wh.sync("d")
    for path, (_, value, _) in zip(paths, EDITS, strict=True):
        wh.sql("INSERT INTO cell_requests VALUES ('d', ?, 1, 't', ?)", [path.name, value])
    problems = dict(rows(wh, "SELECT path, message FROM request_problems WHERE severity = 'error'"))
    wh.export(in_place=True)
    for path, (_, value, result) in zip(paths, EDITS, strict=True):
        written, fault = (
            ("", f"{value} is unclear beside numbers with a decimal {result}") if "write" in result else (result, None)
        )
        assert (path.read_text().splitlines()[1], problems.get(path.name)) == (f"x;{written}", fault)


@pytest.mark.slow
def test_parquet_files_are_tables(wh):
    write("d/cut.parquet", b"PAR1\0\0")
    write("d/bad.parquet", b"PAR1\0\0\0\0\0\0\0\0PAR1")
    for number in (1, 2):
        duckdb.execute(f"""COPY (SELECT {number} AS "Run No", ['a'] AS path) TO 'd/part{number}.parquet'""")
    assert wh.sync("d").failed == 2
    assert rows(wh, "SELECT path, row_no, run_no, path_2 FROM d ORDER BY 1") == [
        ("part1.parquet", 1, 1, ["a"]),
        ("part2.parquet", 1, 2, ["a"]),
    ]


@pytest.mark.parametrize("note", ["x", '"a, ""b"""'])
@pytest.mark.slow
def test_duckdb_reads_the_regular_parts_of_a_long_file_as_python_does(wh, monkeypatch, note):
    monkeypatch.setattr(source, "BLOCK_BYTES", 2000)
    lines = [f"{number},{note},,{number}\r\n" for number in range(1, 12_001)]
    lines[3000] = f'\r\n3001,"two{chr(10) * 5000}lines",,1\r\n'
    lines[11_000] = "11001,x,,0.5\r\n"
    report = wh.sync(write("d/t.csv", "id,note,empty,us\r\n" + "".join(lines)))
    assert report.errors == report.warnings == []
    assert rows(wh, "SELECT count(*), min(us), count(empty) FROM t WHERE id = row_no") == [(12_000, 0.5, 0)]
    [(line, stored)] = rows(wh, "SELECT line, cells FROM csv_rows WHERE row_no = 9000")
    assert line == 9000 + 5002
    assert json.loads(stored) == {"id": "9000", "note": "x" if note == "x" else 'a, "b"', "empty": "", "us": "9000"}


@pytest.mark.parametrize("row", ['2,"a"b,3', '2,"a"b"c",3', '2,a"b,c"d,3', '2, "a",3', '2,27" x 3",3', '2,"",3'])
def test_an_odd_quote_gives_the_same_result_in_a_long_file(wh, monkeypatch, row):
    results = []
    for name, block_bytes in (("short", 10_000), ("long", 100)):
        monkeypatch.setattr(source, "BLOCK_BYTES", block_bytes)
        report = wh.sync(write(f"{name}/t.csv", "id,note,us\n" + '1,"x",2\n' * 100 + f"{row}\n"))
        cells = rows(wh, f"SELECT cells FROM csv_rows WHERE collection = '{name}' AND line = 102")
        results.append(([(item.line, item.message) for item in report.errors + report.warnings], cells))
    assert results[0] == results[1] != ([], [])


@pytest.mark.parametrize(("odd", "kind"), [("7", "BIGINT"), ("0.5", "DOUBLE"), ("007", "VARCHAR"), ("n/a", "VARCHAR")])
@pytest.mark.parametrize("row_no", [30, 401, 1000])
def test_one_late_cell_decides_the_type_in_a_streamed_file(wh, monkeypatch, odd, kind, row_no):
    monkeypatch.setattr(source, "BLOCK_BYTES", 200)
    monkeypatch.setattr(job, "_LARGE_BYTES", 0)
    monkeypatch.setattr("warehouse.loaders.tables.cells._STAGED_BYTES", 2000)
    monkeypatch.setattr(cell_forms, "_SAMPLE_ROWS", 10)
    lines = [f"x,{odd if number == row_no else number}\n" for number in range(1, 1001)]
    lines.insert(2, "note,us\n")  # A repeated header is not text in the column.
    wh.sync(write("d/t.csv", "note,us\n" + "".join(lines)))
    assert rows(wh, "SELECT count(us), typeof(min(us)) FROM t") == [(1000, kind)]


@pytest.mark.slow
@pytest.mark.usefixtures("few_views")
def test_tables_are_published_and_keep_their_names_in_an_upgrade():
    from warehouse.share.parquet import open_parquet

    with Warehouse("w.duckdb", create=True) as wh:
        wh.sync(write("d/a.csv", "Day\n2024-03-04\n"))
        wh.sync(write("d/b.csv", "Day\n2024-03-05\n"))
        wh.publish("bi.duckdb")
        wh.publish("shared", parquet=True)
    query, expected = "SELECT day FROM a ORDER BY 1", [(date(2024, 3, 4),), (date(2024, 3, 5),)]
    with duckdb.connect("bi.duckdb") as copy, open_parquet(Path("shared")) as folder:
        assert copy.execute(query).fetchall() == folder.execute(query) == expected
        assert copy.execute("SELECT comment FROM duckdb_columns() WHERE table_name = 'a'").fetchall()[-1] == ("Day",)
    with duckdb.connect("w.duckdb") as connection:
        connection.execute("UPDATE raw_format SET version = 2; DELETE FROM a")
    with Warehouse("w.duckdb") as wh:
        assert rows(wh, query) == expected
