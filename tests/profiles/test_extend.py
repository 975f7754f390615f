"""`extend`, and shape requests in a warehouse."""

import random
import shutil
from pathlib import Path

import pytest

from benchmarks import plain_profiles
from tests.profiles.support import HEADER, PROFILES, csv_text, row, write_profile, write_shapes
from tests.support import read_csv, rows, snapshot, write
from warehouse import WarehouseError, extend
from warehouse.exporters import csv_edits


def extended_case(shared, name, **options):
    case = shared / "expected/profiles/extend" / name
    (before,) = (case / "before").iterdir()
    extend(before, case / "shapes.csv", out=before.name, **options)
    assert extend(before.name, case / "shapes.csv", **options).files.rows[0][3] == 0
    return before, Path(before.name), case / "after" / before.name


@pytest.mark.parametrize("name", ["matmul_trace", "slice_parameters", "index_output_rows", "dispatch_ep_size"])
def test_upstreams_result_byte_for_byte(shared, name):
    _, ours, theirs = extended_case(shared, name, template=1 if name == "slice_parameters" else None)
    assert ours.read_bytes() == theirs.read_bytes()


def test_upstreams_result_but_for_a_row_that_gets_the_types_of_another_rank(shared):
    _, ours, theirs = extended_case(shared, "slice_parameters")
    wrong = ('"4,24;2;2"', "DT_BF16;INT64;INT64")
    assert read_csv(ours) == [c for c in read_csv(theirs) if (c["Input Shapes"], c["Input Data Types"]) != wrong]


def test_upstreams_result_but_for_inner_quotes_that_the_file_lacks(shared):
    _, ours, theirs = extended_case(shared, "matmul_bom")
    assert ours.read_bytes() == theirs.read_bytes().replace(b'"""', b'"')


def test_upstreams_attention_case_without_its_faults(shared):
    before, ours, theirs = extended_case(shared, "attention_extra_headers")
    assert read_csv(ours)[:10] == read_csv(theirs)[:10]
    assert b"\r" not in before.read_bytes() + ours.read_bytes()
    new = read_csv(ours)[10:]
    given = [(cells["Runtime avg_seq_len"], cells["Runtime input_layout"]) for cells in new]
    assert given == [("512", ""), ("16384", "TND"), ("1024", "TND"), ("2048", "TND")]
    assert {(cells["Input Shapes"].count(";"), cells["Output Shapes"].count(";")) for cells in new} == {(30, 1)}


def can_multiply(inputs, outputs):
    a, b, *_ = [*plain_profiles.parsed(inputs, ""), []]
    result = plain_profiles.parsed(outputs, "")[0]
    pairs = [(x, y) for x in (a, a[::-1]) for y in (b, b[::-1])]
    return not len(a) == len(b) == len(result) == 2 or any(x[1] == y[0] and [x[0], y[1]] == result for x, y in pairs)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("operator", ["MatMulV2", "Index", "Transpose", "DispatchFFNCombine", "Add"])
@pytest.mark.slow
def test_random_files_give_what_the_plain_model_gives(operator, seed):
    chance = random.Random(f"{operator}{seed}")

    def cell(counts):
        def slot():
            sizes = chance.choices(["2", "3", "10", "03"], [5, 5, 5, 1], k=chance.choice([0, 1, 2, 2, 2, 2, 2, 2, 3]))
            return chance.choice([",".join(sizes), f"({', '.join(sizes)})", " ".join(sizes) or "N/A"])

        return chance.choice(["{}", '"{}"']).format(";".join(slot() for _ in range(chance.choice(counts))))

    def types():
        return ";".join(chance.choices(["FLOAT", "INT8", ""], [9, 1, 1], k=chance.choice([1, 2, 2, 2, 2, 3])))

    def shapes():
        return cell([1, 2, 2, 2, 3]), cell([1, 1, 1, 2])

    old = [row(*shapes(), "1.5", chance.choice("48"), types=types()) for _ in range(400)]
    path = write_profile(f"{operator}.csv", old, ["EP Size"], lineterminator="\r\n")
    more = ["Input Data Types", *(["EP Size", "Model"] if seed else [])]
    offers = [[*shapes(), chance.choice(["", "", types()]), *chance.choices(["", "8"], k=2 * seed)] for _ in range(900)]
    if operator == "MatMulV2":
        offers = [offer if can_multiply(*offer[:2]) else ["2,3;3,10", "2,10", *offer[2:]] for offer in offers]
    plain_profiles.extend(path, write_shapes(offers, more), Path("model.csv"))
    ((_, offered, duplicates, added),) = extend(path, "shapes.csv").files.rows
    assert offered == 900 and duplicates > 0 and added > 0
    assert path.read_bytes() == Path("model.csv").read_bytes()
    assert extend(path, "shapes.csv").files.rows[0][3] == 0


@pytest.mark.slow
def test_new_rows_copy_the_template_but_for_measurements(cli):
    more = ["Runtime input_layout", "Operation", "bandwidth_gbps", "Note", "Note"]
    path = write_profile("Pad.csv", [row("4,2;;", "4;", "1.5", "TND", "pad", "80", "a", "b")], more)
    before = path.read_text()
    result = cli("extend", path, write_shapes([["100,2", "100"], ["(20, 02);UNDEFINED;;7", "20"], ["4,2", "4"]]))
    new = [row(*shapes, "0", "TND", "pad", "0", "a", "b") for shapes in [("20,2;;;7", "20;"), ("100,2;;", "100;")]]
    assert path.read_text() == before + csv_text(new)
    assert "template row: Runtime input_layout, Operation, Note, Note_14;" in result.err
    assert result.err.endswith("offered 3 rows: 1 duplicate, added 2\n")


@pytest.mark.slow
def test_a_second_run_does_not_touch_the_file_and_links_and_modes_survive():
    target = write_profile("real/Add.csv", [row("4", "4")])
    target.chmod(0o640)
    Path("Add.csv").symlink_to(target)
    extend("Add.csv", write_shapes([["8", "8"]]))
    before = target.stat()
    assert (len(read_csv(target)), before.st_mode & 0o777) == (2, 0o640)
    assert extend("Add.csv", "shapes.csv").files.rows == [("Add.csv", 1, 1, 0)]
    assert (target.stat().st_ino, target.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.parametrize("dialect", [{}, {"quoting": 1}, {"delimiter": ";", "lineterminator": "\r\n"}])
@pytest.mark.slow
def test_a_new_column_follows_the_files_dialect(dialect):
    old = row("4,2;2", "4")
    write("Add.csv", "\ufeff" + csv_text([HEADER, old], **dialect).rstrip())
    extend("Add.csv", write_shapes([["4,2;2", "4", "static", 'a "b"', ""]], ["op state", "Note", "Unused"]))
    new = ["static", *row("4,2;2", "4", "0", 'a "b"')[1:]]
    assert Path("Add.csv").read_bytes().decode() == "\ufeff" + csv_text([[*HEADER, "Note"], [*old, ""], new], **dialect)


@pytest.mark.slow
def test_by_case_and_template():
    table = [row("6,40;20,40", "6,20"), row("7,40;20,40", "7,20", types="INT8;INT8")]
    path = write_profile("MatMulV2.csv", table)

    def added(offer, **options):
        extend(path, write_shapes([offer]), out="out.csv", **options)
        return [(cells["Input Shapes"], cells["Input Data Types"]) for cells in read_csv("out.csv")[2:]]

    assert added(["6,40;20,40;20", "6,20"]) == []
    assert added(["6,40;20,40;20", "6,20"], by="case") == [("6,40;20,40;20", "FLOAT;FLOAT")]
    assert added(["7,40;20,40", "7,20"], template=2) == []
    assert added(["6,40;20,40", "6,20"], template=2) == [("6,40;20,40", "INT8;INT8")]


@pytest.mark.parametrize(
    ("shapes", "options", "message"),
    [
        ("8,8\n\n?,8\n", [], 'shapes.csv:4: the shape "?" has a dimension that is not a whole number'),
        ('8,"2,4.0"\n', [], 'shapes.csv:2: the shape "2,4.0" has'),
        (f"8,{'9' * 19}\n", [], "shapes.csv:2: the shape"),
        ("8,8\n , \n8,?\n", [], "shapes.csv:4: the shape"),
        ("8,2,8\n", [], "shapes.csv:2: ragged row"),
        ("8,8\n", ["--template", "2"], "Add.csv: there is no row 2 to serve as the template"),
    ],
)
@pytest.mark.slow
def test_bad_shapes_change_nothing(shapes, options, message, cli):
    write_profile("Add.csv", [row("4", "4")])
    write("shapes.csv", f"Input Shapes,Output Shapes\n{shapes}")
    before = snapshot(".")
    result = cli("extend", "Add.csv", "shapes.csv", *options)
    assert (result.code, result.err[: len(message)]) == (2, message)
    assert snapshot(".") == before


def test_an_unnamed_column_of_shapes_is_refused():
    write("shapes.csv", ",Input Shapes,Output Shapes\n0,4,4\n")
    with pytest.raises(WarehouseError, match=":1: column 1 has no heading"):
        extend(write_profile("Add.csv", [row("4", "4")]), "shapes.csv")


@pytest.mark.slow
def test_further_cells_are_trimmed_and_need_shapes():
    path = write_profile("Add.csv", [row("4", "4")])
    extend(path, write_shapes([["8", "8", " 2 "]], ["Batch"]))
    assert read_csv(path)[1]["Batch"] == "2"
    with pytest.raises(WarehouseError, match=":2: no shapes are given"):
        extend(path, write_shapes([["", "", "rows"]], ["Batch"]))


@pytest.mark.slow
def test_an_edit_that_reads_back_wrong_is_not_written(monkeypatch):
    before = write_profile("Add.csv", [row("4", "4")]).read_bytes()
    monkeypatch.setattr(csv_edits._Sheet, "_written", lambda _sheet, cell, _quoted: cell)
    with pytest.raises(WarehouseError, match="does not read back"):
        extend("Add.csv", write_shapes([["8", "8", "a,b"]], ["OP State"]))
    assert Path("Add.csv").read_bytes() == before


def request(wh, path, inputs, extra=None):
    sql = "INSERT INTO shape_requests (collection, path, input_shapes, output_shapes, extra) VALUES ('p', ?, ?, '9', ?)"
    wh.sql(sql, [path, inputs, extra])


@pytest.mark.slow
def test_export_applies_requests_and_in_place_clears_them(wh):
    shutil.copytree(PROFILES / "operators", "p")
    wh.sync("p")
    for inputs in ("100,2", "9,2", "(9, 2)"):
        request(wh, "RmsNorm.csv", inputs, '{"Axis": 1}')
    assert [item["requests"] for item in wh.status()] == [3]
    added = rows(wh, "SELECT input_shapes, case_columns FROM shape_rows_added ORDER BY added_no")
    assert added == [("9,2;", '{"Axis":"1"}'), ("100,2;", '{"Axis":"1"}')]
    assert wh.export("p", out="q").notes == [
        "p/RmsNorm.csv: shape requests that repeat a row: 1",
        "p/RmsNorm.csv: new columns, empty in the old rows: Axis",
    ]
    assert [cells["Axis"] for cells in read_csv("q/RmsNorm.csv")] == ["", "", "1", "1"]
    assert wh.export("p", in_place=True).refused == []
    assert snapshot("p") == snapshot("q")
    assert [item["requests"] for item in wh.status()] == [0]
    assert rows(wh, "SELECT count(*) FROM profile_rows WHERE operator = 'RmsNorm'") == [(4,)]


@pytest.mark.slow
def test_export_keeps_the_requests_that_it_cannot_apply(wh):
    shutil.copytree(PROFILES / "operators", "p")
    wh.sync("p")
    request(wh, "RmsNorm.csv", "9,2")
    request(wh, "RmsNorm.csv", "9,3", "Axis=1")
    request(wh, "MatMulV2.csv", "9,x")
    request(wh, "Typo.csv", "9,2")
    request(wh, "FusedInferAttentionScore.csv", "9,2")
    report = wh.export("p", in_place=True)
    assert [path.name for path in report.edited] == ["FusedInferAttentionScore.csv"]
    assert 'request 3: the shape "9,x"' in report.refused[0] and "extra is not a JSON object" in report.refused[1]
    assert "p/Typo.csv: shape request 4: no such operator file" in report.notes[0]
    assert rows(wh, "SELECT request_no FROM shape_requests ORDER BY 1") == [(1,), (2,), (3,), (4,)]


@pytest.mark.slow
def test_case_columns_behind_counters_are_inherited():
    more = ["aic_mac_ratio", "Batch", "aiv_vec_ratio"]
    write_profile("Add.csv", [row("8;8", "8", "1.5", "0.5", "4", "0.25")], more)
    extend("Add.csv", write_shapes([["9;9", "9"]]))
    assert Path("Add.csv").read_text().endswith(csv_text([row("9;9", "9", "0", "0", "4", "0")]))


@pytest.mark.slow
def test_output_shapes_before_input_shapes():
    write("Add.csv", 'Output Shapes,Duration(us),Input Shapes\n8,1.5,"8,2"\n')
    extend("Add.csv", write_shapes([["9,2", "9"]]))
    assert Path("Add.csv").read_text().endswith('\n9,0,"9,2"\n')


def test_swapped_arguments_leave_the_list_of_shapes_alone():
    write_profile("Add.csv", [row("8;8", "8")])
    before = write_shapes([["9;9", "9"]]).read_bytes()
    with pytest.raises(WarehouseError, match=r"shapes\.csv: has no measurement column.*name the operator file first"):
        extend("shapes.csv", "Add.csv")
    assert Path("shapes.csv").read_bytes() == before


@pytest.mark.slow
def test_a_unit_in_full_width_brackets_marks_a_measurement():
    write_profile("Add.csv", [row("8;8", "8", "1.5", "7", "3")], ["Wait\uff08us\uff09", "Idle\uff08us\uff09"])
    report = extend("Add.csv", write_shapes([["9;9", "9", "2"]], ["Idle(us)"]))
    assert Path("Add.csv").read_text().endswith(csv_text([row("9;9", "9", "0", "0", "2")]))
    assert not report.warnings


@pytest.mark.parametrize("extra", ['{"": "x"}', '{"input shapes": "7"}'])
@pytest.mark.slow
def test_extra_cells_need_a_heading_of_their_own(wh, extra):
    write_profile("ops/Add.csv", [row("8;8", "8")])
    wh.sync("ops")
    columns = "collection, path, input_shapes, output_shapes, extra"
    wh.sql(f"INSERT INTO shape_requests ({columns}) VALUES ('ops', 'Add.csv', '9;9', '9', ?)", [extra])
    ((message,),) = rows(wh, "SELECT message FROM shape_request_problems")
    assert message.startswith("extra has an empty heading, or the heading of a shape column")
