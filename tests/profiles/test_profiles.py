"""Loading operator files, their keys, and `dedupe`."""

import json
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.profiles.support import HEADER, PROFILES, csv_text, row, write_profile
from tests.support import read_csv, rows, snapshot, write
from warehouse import Warehouse, dedupe
from warehouse.loaders.core.delimited import Start
from warehouse.loaders.core.source import Source
from warehouse.loaders.profiles import sheet

LFS = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"


def loaded(wh, operator, table, columns, more=()):
    write_profile(f"p/{operator}.csv", table, more)
    assert wh.sync("p").errors == []
    return rows(wh, f"SELECT {columns} FROM profile_rows ORDER BY row_no")


def test_keys_equal_upstreams_for_every_reference_row(shared, wh):
    for name in ("data", "expected"):
        assert wh.sync(shared / name / "profiles", name=name).errors == []
    found = rows(wh, "SELECT collection || '/profiles/' || path, row_no, first_row_no, signature FROM profile_rows")
    found = {(path, row_no): rest for path, row_no, *rest in found}
    expected = read_csv(shared / "expected/profiles/signatures.csv")
    assert len(expected) == 3947
    assert [found[e["file"], int(e["row"])][0] for e in expected] == [int(e["first_row"]) for e in expected]
    for key in read_csv(shared / "expected/profiles/constructed_keys.csv"):
        file, row_no, *parts = key.values()
        length = 5 if key["kind"] == "matmul" else 7 if file.startswith("Dispatch") else 6
        assert found[f"expected/profiles/constructed/{file}", int(row_no)][1] == "|".join(parts[:length])


@pytest.mark.parametrize(
    ("operator", "cells", "signature"),
    [
        ("MatMulV3", row('"40,6;40,20;20"', "(6, 20)"), "matmul|6,40;20,40|FLOAT;FLOAT|ND;ND|6,20"),
        ("MatMulV2", row("20,6;20,20", "6,20"), "matmul|6,20;20,20|FLOAT;FLOAT|ND;ND|6,20"),
        ("MatMulV2", row("6,40;2,3,16,16", "6,20"), "general|6,40;2,3,16,16|FLOAT;FLOAT|ND;ND|6,20|FLOAT"),
        ("MatMul", row("40,6;40,20", "6,20"), "general|40,6;40,20|FLOAT;FLOAT|ND;ND|6,20|FLOAT"),
        ("Index", row("9,4;1;5", "05,4", types="A;B;C", formats=""), "general|9,4;5|A;C||05,4|FLOAT"),
        ("Slice", row("9,4;2", "3,4", formats="NCHW;ND"), "general|9,4|FLOAT|ND|3,4|FLOAT"),
        ("Add", row(" ();(4  2); None", "", types="A;B;C"), "general|;4,2|;B|;ND||"),
        ("Add", row("4;n/a", "4"), "general|4;n/a|FLOAT;FLOAT|ND;ND|4|FLOAT"),
        ("DispatchFFNCombine", row("4;4", "4"), "general|4;4|FLOAT;FLOAT|ND;ND|4|FLOAT|8.0"),
    ],
)
def test_signature(wh, operator, cells, signature):
    assert loaded(wh, operator, [[*cells, " 8.0\t"]], "signature", ["EP Size"]) == [(signature,)]


def test_a_case_tells_apart_what_a_signature_hides(wh):
    table = [
        row("6,40;20,40", "6,20", "0", "a"),
        row("40,6;40,20;", "6,20", "2", " a "),
        row("6,40;20,40;20", "6,20", "4", "a", types="FLOAT;FLOAT;FLOAT"),
        row("6,40;20,40", "6,20", "8", "a", out_types="FLOAT16"),
        row("40,7;40,9", "6,20", "", "a"),
        row("6,40;20,40", "6,20", "3", "b"),
        row("6,40;20,40", "6,20", "5", "a"),
    ]
    keys = loaded(wh, "MatMulV2", table, "first_row_no, signature_row_no, case_row_no", ["Model"])
    assert keys == [(1, 2, case) for case in (2, 2, 3, 4, 5, 6, 2)]
    assert rows(wh, "SELECT row_no, row_count FROM profile_unique ORDER BY 1") == [
        (2, 3),
        (3, 1),
        (4, 1),
        (5, 1),
        (6, 1),
    ]
    duplicates = rows(wh, "SELECT row_no, repeats, latency_ratio FROM profile_duplicates ORDER BY 1")
    assert duplicates == [(1, "case", 2.5), *((n, "signature", 4.0) for n in (3, 4, 5, 6)), (7, "case", 2.5)]


@pytest.mark.parametrize(("by", "removed"), [("case", [(1, 4)]), ("signature", [(1, 3), (3, 3)])])
@pytest.mark.slow
def test_dedupe_removes_the_rows_that_the_view_lists(wh, by, removed):
    table = [row("4", "4", "0", "128"), row("4", "4", "8", "4096"), row("4", "4", "2", "128")]
    wh.sync(write_profile("p/Add.csv", table, ["Seq Len"]))
    listed = rows(wh, "SELECT row_no FROM profile_duplicates WHERE ? IN (repeats, 'signature') ORDER BY 1", [by])
    assert listed == [(row_no,) for row_no, _ in removed]
    assert [(found["row_no"], found["kept_line"]) for found in dedupe("p", by=by).duplicates] == removed


def test_latency_is_the_first_finite_value_above_zero(wh):
    cells = [("2", "9", "3"), ("0", "9", "3"), ("inf", "9", "nan"), ("-1", "N/A", ""), ("fast", "", "")]
    table = [row("4", "4", *three) for three in cells]
    found = loaded(wh, "Add", table, "latency_us", ["Duration(us)", "Profiling Average Duration(us)"])
    assert found == [(2,), (3,), (9,), (None,), (None,)]
    assert rows(wh, "SELECT line, message LIKE '%\"fast\" is not a number%' FROM load_problems") == [(6, True)]


def test_measurements_are_known_by_whole_words_and_units(wh):
    cases = ["Runtime input_layout", "Operation", "Iteration", "Permission", "avg_seq_len", "Average Seq Len"]
    measured = [
        "aic_mac_ratio",
        "Wait(us)",
        "TotalTime",
        "bandwidth_gbps",
        "l0_read(GB/s)",
        "MicroBench x",
        "Runtime (ms)",
    ]
    ((found,),) = loaded(wh, "Add", [row("4", "4", *"1" * 14)], "case_columns", cases + measured)
    assert json.loads(found) == dict.fromkeys(cases, "1")


@pytest.mark.slow
def test_tensors_keep_every_slot(wh):
    cells = row('"3,4;;;?"', '""', types="DT_BF16;INT64;DT_UNDEFINED;FLOAT", formats="NCHW;ND;NULL;ND")
    loaded(wh, "Add", [cells, row("N/A", "N/A", types="N/A", out_types="N/A")], "row_no")
    sql = "SELECT direction, slot, kind, rank, elements, dtype, format FROM profile_tensors ORDER BY row_no, 1, 2"
    assert rows(wh, sql) == [
        ("input", 0, "tensor", 2, 12, "bf16", "NCHW"),
        ("input", 1, "scalar", 0, 1, "i64", "ND"),
        ("input", 2, "absent", None, None, None, "NULL"),
        ("input", 3, "unreadable", None, None, "f32", "ND"),
        ("output", 0, "scalar", 0, 1, "f32", "ND"),
    ]
    assert rows(wh, "SELECT line, message LIKE 'the shape \"?\"%' FROM load_problems") == [(2, True)]


TABLE = [HEADER, row('"4,2;2"', "4,2", "5.20"), row("8,2;2", "8,2", "0"), row("4,2;2", "4,2", "7")]
SAVED = {
    "plain": csv_text(TABLE).encode(),
    "crlf": csv_text(TABLE, lineterminator="\r\n").encode(),
    "cr": csv_text(TABLE, lineterminator="\r").encode(),
    "three marks": ("\ufeff" * 3 + csv_text([cells[2:] for cells in TABLE])).encode(),
    "utf-16 tabs": csv_text(TABLE, delimiter="\t").encode("utf-16"),
    "semicolons": csv_text(TABLE, delimiter=";").replace("5.20", "5,20").encode(),
    "all quoted": csv_text(TABLE, quoting=1).encode(),
    "title and gaps": ("Messung für März\n\n" + csv_text([*TABLE[:2], [""] * 9, *TABLE[2:]])).encode("cp1252"),
    "full-width brackets": csv_text(TABLE).replace("(us)", "\uff08us\uff09").encode(),
    "headings": csv_text([[f" {name.upper()} " for name in HEADER], *TABLE[1:]]).encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
@pytest.mark.slow
def test_a_file_reads_and_is_edited_the_same_however_it_was_saved(content, wh, cli):
    path = write("a [1]'s/Add.csv", content)
    write("shapes.csv", 'Input Shapes,Output Shapes\n"8,2;2","8,2"\n"9,2;2","9,2"\n')
    sql = "SELECT input_shapes, first_row_no, latency_us FROM profile_rows ORDER BY row_no"
    assert cli("extend", path, "shapes.csv").code == 0
    assert path.read_bytes().startswith(content)
    wh.sync(path)
    assert rows(wh, sql) == [("4,2;2", 1, 5.2), ("8,2;2", 2, None), ("4,2;2", 1, 7), ("9,2;2", 4, None)]
    assert cli("dedupe", path, "--in-place").code == 0
    wh.sync(path)
    assert rows(wh, sql) == [("4,2;2", 1, 5.2), ("8,2;2", 2, None), ("9,2;2", 3, None)]


@pytest.fixture(scope="module")
def duck():
    with Warehouse(":memory:") as warehouse:
        yield warehouse


@example(['""a'])
@example([' ""'])
@given(st.lists(st.text('a,"\n\r #\\', max_size=6), min_size=1, max_size=4))
def test_any_text_gives_pythons_cells_or_an_error_with_a_line(duck, tmp_path_factory, pieces):
    path = write(tmp_path_factory.mktemp("fuzz") / "Add.csv", "Input Shapes,Input Formats\n")
    write(path, path.read_text() + "".join(f"4,{piece}\n" for piece in pieces))
    with patch.object(sheet, "SMALL_BYTES", 0):
        errors = duck.sync(path, name=path.parent.name).errors
    assert all(error.line for error in errors)
    if not errors:
        expected = sheet._checked_rows(Source.at(path), Start(1, [], ","), None)
        assert rows(duck, "SELECT row_no, line, cells FROM raw_sheet_rows ORDER BY 1") == list(expected)
    duck.drop(path.parent.name)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LFS, "p/Add.csv:1: this is a Git LFS pointer"),
        (csv_text([*TABLE[:2], TABLE[2][:-1]]), "p/Add.csv:3: ragged row: 8 cells under 9 headings"),
        (csv_text([HEADER, [*TABLE[1], "x"]]), "p/Add.csv:2: ragged row: 10 cells under 9 headings"),
        (csv_text(TABLE) + 'a,b,"4,', "p/Add.csv:5: broken CSV row"),
        (csv_text([[*HEADER, "input shapes"]]), "p/Add.csv:1: two columns give Input Shapes"),
    ],
)
def test_a_broken_file_is_named_with_its_line(content, message, cli):
    write("p/Add.csv", content)
    for argument in ("p", "p/Add.csv"):
        result = cli("dedupe", argument, "--in-place")
        assert (result.code, result.err[: len(message)]) == (2, message)
    assert snapshot("p") == {"Add.csv": content.encode()}


@pytest.mark.slow
def test_a_row_of_totals_gets_a_warning(wh):
    loaded(wh, "Add", [row("4", "4"), ["Total", *[""] * 7, "1.5"]], "row_no")
    assert rows(wh, "SELECT line, message LIKE '%neither shapes nor types%' FROM load_problems") == [(3, True)]


def test_neighbours_are_no_operator_files(wh):
    write_profile("p/Add.tmp.csv", TABLE[1:])
    write("p/hcom_allReduce_.csv", "message_bytes,num_devices,Duration(us)\n1024,8,30\n")
    shutil.copy(PROFILES / "attention_shapes.csv", "p")
    wh.sync("p")
    assert rows(wh, "SELECT kind FROM files") == [("csv",)] * 3


@pytest.mark.slow
def test_dedupe_reports_and_exits_1_without_writing(cli):
    shutil.copytree(PROFILES / "operators", "p")
    result = cli("dedupe", "p", "--format", "json")
    found = [(item["path"], item["line"], item["kept_line"]) for item in json.loads(result.out)]
    assert (result.code, found) == (1, [("FusedInferAttentionScore.csv", 4, 2), ("MatMulV2.csv", 3, 4)])
    assert "2 more with only the signature in common, and latencies up to 4.00 times apart" in result.err
    assert cli("dedupe", "p", "--in-place", "--dry-run").out.count("\n-dynamic") == 2
    assert cli("dedupe", "p", "--in-place", "--out", "q").code == 2
    assert snapshot("p") == snapshot(PROFILES / "operators")
    assert cli("dedupe", "p/RmsNorm.csv").code == 0


@pytest.mark.parametrize(("by", "kept"), [("case", [0, 1, 3, 4, 5, 6, 7]), ("signature", [0, 1, 3, 5, 6, 7])])
@pytest.mark.slow
def test_dedupe_keeps_the_first_measured_row_byte_for_byte(by, kept):
    dedupe(PROFILES, out="q", by=by)
    lines = (PROFILES / "operators/MatMulV2.csv").read_bytes().splitlines(keepends=True)
    assert Path("q/operators/MatMulV2.csv").read_bytes() == b"".join(lines[index] for index in kept)
    assert snapshot("q/trace") == snapshot(PROFILES / "trace")
    assert not dedupe("q", by=by).duplicates


def test_dedupe_cuts_a_row_of_several_lines():
    table = [row("4", "4", "", "one\ntwo"), row("4", "4", "2", "one\ntwo"), row("4", "4", "2", "three")]
    path = write_profile("Add.csv", table, ["Note"])
    assert [(item["line"], item["kept_line"]) for item in dedupe(path, in_place=True).duplicates] == [(2, 4)]
    assert path.read_text() == csv_text([[*HEADER, "Note"], *table[1:]])
