import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import rows, write
from warehouse import WarehouseError
from warehouse.db.database import Database
from warehouse.ingest.reading import read_files

SIZES = "SELECT m, n, batch, k, ldd, ldb FROM gemm_sizes ORDER BY size_no"


@pytest.mark.parametrize(
    "content",
    [
        "64,32,2,256\n8,8,1,8\n",
        " 64 , 32, 2, 256\r\n\r\n,,,\r\n8,8,1,8",
        "64,32,2,256\r8,8,1,8\r",
        "\ufeffK,Batch Count,M,N\n256,2,64,32\n8,1,8,8\n",
        "# m, n, k, batch\n64,32,256,2\n8,8,8,1\n",
        "sep=;\nm;n;batch;k;\n64,0;32;2;256;\n8;8;1;8;\n",
        "Tailles à retirer\n\n64\t32\t2\t256\n# not this\n8\t8\t1\t8.0\n".encode("cp1252"),
        '"m","n","batch","k"\n"64","32","2","256"\nm,n,batch,k\n8,8,1,8\n'.encode("utf-16"),
        gzip.compress(b"64,32,2,256\n8,8,1,8\n", mtime=0),
    ],
)
def test_a_size_list_reads_the_same_however_it_was_saved(wh, content):
    assert wh.sync(write("s/sizes.csv", content)).errors == []
    assert rows(wh, SIZES) == [(64, 32, 2, 256, None, None), (8, 8, 1, 8, None, None)]


def test_leading_dimensions_come_in_tensiles_order(wh):
    wh.sync(write("s/sizes.csv", "1,2,3,4,5,6,7,8\n1,2,3,4\n"))
    assert rows(wh, SIZES) == [(1, 2, 3, 4, 5, 8), (1, 2, 3, 4, None, None)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1,2,3,4\n1,big,3,4\n", "s/sizes.csv:2: n is 'big'"),
        ("1,big,3,4\n1,2,3,4\n", "s/sizes.csv:1: n is 'big'"),
        ("1,2,3,4\n\n1,2,3\n", "s/sizes.csv:3: expected 4 or 8 numbers"),
        ("m;n;k\n1.000;2;3\n", "s/sizes.csv:2: m is '1.000'"),
        ("1,2,3,4\n#DIV/0!,2,3,4\n", "s/sizes.csv:2: m is '#DIV/0!'"),
        ("#N/A,2,3,4\n1,2,3,4\n", "s/sizes.csv:1: m is '#N/A'"),
        ("1,2,3,\n1,2,3,\n", "s/sizes.csv:1: the fourth cell is empty"),
        ("M,N,K,BatchNum\n1,2,3,4\n", "s/sizes.csv:1: is 'BatchNum' the batch count?"),
        ("m,n,k\n1,2,-3\n", "s/sizes.csv:2: k is '-3'"),
        ("m,n,k\n1,2\n", "s/sizes.csv:2: k is ''"),
        ("m,n,k\n1,024,2,3\n", "s/sizes.csv:2: 4 cells under 3 headings"),
        ('m,n,k\n1,2,"3\n', "s/sizes.csv:2: broken CSV row"),
    ],
)
def test_a_bad_size_fails_the_file_at_its_line(wh, content, message):
    [error] = wh.sync(write("s/sizes.csv", content)).errors
    assert str(error).startswith(message)
    assert rows(wh, SIZES) == []


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a,b,c,d\n1,2,3,4\n", [{"a": "1", "b": "2", "c": "3", "d": "4"}]),
        (
            'Report\n\nname;value\n"x;\ny";1,50\nz;2,0\n',
            [{"name": "x;\ny", "value": "1,50"}, {"name": "z", "value": "2,0"}],
        ),
        ("a,a,\nx,y,z,w\nv\n", [{"a": "x", "a_2": "y", "column3": "z", "column4": "w"}, {"a": "v"}]),
        ("host,2023,2024,2025\nalpha,1,2,3\n", [{"host": "alpha", "2023": "1", "2024": "2", "2025": "3"}]),
        (",0,1,2\n0,5,6,7\n", [{"column1": "0", "0": "5", "1": "6", "2": "7"}]),
        ("name\nx\n", [{"name": "x"}]),
    ],
)
def test_another_csv_keeps_every_cell(wh, content, expected):
    assert wh.sync(write("s/other.csv", content)).errors == []
    assert [json.loads(cells) for (cells,) in rows(wh, "SELECT cells FROM csv_rows ORDER BY row_no")] == expected


def test_mixed_line_ends_get_a_message(wh):
    [error] = wh.sync(write("s/other.csv", "\r2,64\n")).errors
    assert "lines end in both CR and LF" in str(error)


@given(st.text('ab1 ,;\t|"#\r\n', max_size=30))
def test_any_csv_loads_or_fails_with_a_message(text):
    with Database() as database:
        try:
            read_files(database, "c", [write("any.csv", text)], kinds=("size_list", "csv"), what="CSV")
        except WarehouseError as error:
            assert str(error).startswith("any.csv:")
        else:
            assert database.value("SELECT status FROM files") == "loaded"
