"""Entry, parameter, retire and cell requests, their faults, and positions across a sync."""

import copy
import csv
import json
from pathlib import Path

import duckdb
import pytest

from tests.support import EXAMPLES, load_yaml, logic, rows, snapshot, write, write_yaml
from warehouse import Warehouse
from warehouse.exporters.logic import LogicPlan
from warehouse.exporters.splices import spliced
from warehouse.exporters.value_edits import ABSENT
from warehouse.loaders.core.source import Source

SOLUTIONS = [{"DepthU": 8 << n, "ProblemType": {"UseBeta": True}, "SolutionIndex": n} for n in range(3)]
TABLE = [[[1, 8, 1, 8], [0, 10.0]], [[2, 8, 1, 8], [1, 20.0]], [[3, 8, 1, 8], [2, 30]], [[3, 8, 1, 8], [1, 5.0]]]
OPERATOR = "Input Shapes,Input Data Types,Input Formats,Output Shapes,Duration(us)\n1,F,ND,1,5\n2,H,ND,2,6\n"
MAPPING = """\
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx950
ProblemType: &type
  UseBias: 0
  UseBeta: true
DefaultSolution:
  StaggerU: 32
  Support: {A: 1, B: 2}
Solutions:
- DepthU: 8  # small
  Group: &group [16, 16, 1]
  ProblemType: *type
- DepthU: 16
  Group: *group
  StaggerU: 0
ExactLogic:
- - [1, 8, 1, 8]
  - [0, 1.0]
LibraryType: Equality
"""


def write_folder():
    write_yaml("c/a.yaml", logic(copy.deepcopy(TABLE), copy.deepcopy(SOLUTIONS)))
    write("c/m.yaml", MAPPING)
    write("c/t.csv", 'name;"note"\r\na;"x"\r\n\r\nb;"y"\r\n')
    write("c/Add.csv", OPERATOR)


@pytest.fixture
def synced(wh):
    write_folder()
    wh.sync("c")
    return wh


def entry(m, position, score="NULL", entry_no="NULL"):
    return f"INSERT INTO entry_requests VALUES ('c', 'a.yaml', {m}, 8, 1, 8, {position}, {score}, {entry_no});"


def parameter(position, key, value, path="'a.yaml'"):
    return f"INSERT INTO parameter_requests VALUES ('c', {path}, {position}, '{key}', {value});"


def retire(position, replacement="NULL"):
    return f"INSERT INTO retire_requests VALUES ('c', 'a.yaml', {position}, {replacement});"


def cell(row_no, heading, value="'v'", path="t.csv"):
    return f"INSERT INTO cell_requests VALUES ('c', '{path}', {row_no}, '{heading}', {value});"


PRUNE = "INSERT INTO prune_requests (collection, path, m, n, batch, k, entry_no) VALUES ('c', {}, 3, 8, 1, 8, 3);"
SHAPE = """
    INSERT INTO shape_requests (collection, path, input_shapes, output_shapes, template_row)
    VALUES ('c', 'Add.csv', '9', '9', 2);
"""


def applied(warehouse, requests, warnings=()):
    warehouse.run(requests)
    assert rows(warehouse, "SELECT message FROM request_problems") == [(text,) for text in warnings]
    assert warehouse.export("c", in_place=True).refused == []
    assert rows(warehouse, "SELECT requests FROM collections") == [(0,)]


@pytest.mark.slow
def test_requests_of_all_kinds_mean_the_file_as_synced(synced):
    requests = retire(0, 2) + retire(1) + entry(2, 2, 25.5) + entry(9, 2) + entry(7, 2, 1) + entry(3, 2, 30, 3)
    applied(synced, requests + parameter(2, "DepthU", "'1.0'") + cell(2, "note", "'p;q'") + cell(1, "name", "NULL"))
    value = load_yaml("c/a.yaml")
    assert repr(value[5]) == repr([SOLUTIONS[2] | {"DepthU": 1.0, "SolutionIndex": 0}])
    scores = [(size[0], *choice) for size, choice in value[7]]
    assert repr(scores) == repr([(1, 0, 10.0), (2, 0, 25.5), (3, 0, 30), (9, 0, 0.0), (7, 0, 1.0)])
    assert Path("c/t.csv").read_bytes() == b'name;"note"\r\n;"x"\r\n\r\nb;"p;q"\r\n'


@pytest.mark.parametrize(
    ("position", "key", "value", "changes"),
    [
        (0, "DepthU", "'true'", {"DepthU: 8 ": "DepthU: true "}),
        (0, "StaggerU", "'32'", {}),
        ("NULL", "StaggerU", "'32'", {"StaggerU: 0": "StaggerU: 32"}),
        ("NULL", "StaggerU", "NULL", {"  StaggerU: 0\n": "", "  StaggerU: 32\n": ""}),
        (1, "Support.B", "'\"4\"'", {"StaggerU: 0\n": "StaggerU: 0\n  Support: {A: 1, B: '4'}\n"}),
        (0, "Group", "'[32,16,1]'", {"[16, 16, 1]": "[32, 16, 1]", "*group": "[16, 16, 1]"}),
        ("NULL", "Group", "'[32,16,1]'", {"[16, 16, 1]": "[32, 16, 1]"}),
        ("NULL", "ProblemType.UseBias", "'1'", {"UseBias: 0": "UseBias: 1"}),
        (0, "ProblemType.UseBias", "'1'", {"*type": "{UseBias: 1, UseBeta: true}"}),
        (1, "A", "'1e-5'", {"- DepthU: 16": "- A: 1.0e-05\n  DepthU: 16"}),
    ],
)
@pytest.mark.slow
def test_a_parameter_changes_only_its_own_text(wh, position, key, value, changes):
    write("c/m.yaml", MAPPING)
    wh.sync("c")
    warnings = ["this puts text in place of a number or boolean"] if key == "Support.B" else []
    applied(wh, parameter(position, key, value, "NULL"), warnings)
    expected = MAPPING
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert Path("c/m.yaml").read_text() == expected


@pytest.mark.slow
def test_the_parameters_have_their_defaults_and_nested_keys(synced):
    sql = "SELECT key, value, number FROM logic_solution_parameters WHERE path = 'm.yaml' AND solution_position = 0"
    assert sorted(rows(synced, sql)) == [
        *[("DepthU", "8", 8), ("Group", "[16,16,1]", None)],
        *[("ProblemType.UseBeta", "true", None), ("ProblemType.UseBias", "0", 0)],
        *[("StaggerU", "32", 32), ("Support.A", "1", 1), ("Support.B", "2", 2)],
    ]


FAULTS = [
    (entry(1, 3), "there is no solution 3"),
    (entry(3, 0), "the entries 3, 4 have this size"),
    (entry(1, 0, entry_no=2), "no entry 2 of this size"),
    (entry(1, 0, "'nan'"), "the score is"),
    (entry(0, 0), "1 or more"),
    (entry(9, 0) + entry(9, 1), "a different solution or score"),
    (entry(1, 1) + retire(1), "retires solution 1"),
    (entry(3, 0, entry_no=3) + PRUNE.format("NULL"), "a prune request removes"),
    (retire(-1), "there is no solution -1"),
    (retire(0, 0), "is retired too"),
    (retire(0, 1) + retire(0), "a different replacement"),
    (parameter(0, "DepthU", "'default'"), "not JSON"),
    (parameter(0, "DepthU", "'False'"), "write false in small letters"),
    (parameter(0, "DepthU.", "'1'"), "write a key"),
    (parameter(0, "DepthU.X", "'1'"), "not a mapping"),
    (parameter(0, "DepthU", "'1'") + parameter("NULL", "DepthU", "'1.0'"), "a different value"),
    (parameter(0, "X", "NULL") + parameter(0, "X.Y", "'1'"), "a different value"),
    (parameter(0, "DepthU", "'1'") + retire(0), "retires this solution"),
    (parameter(1, "ProblemType.UseBias", "'1'", "'m.yaml'"), "uses the problem type of the file"),
    (parameter(7, "DepthU", "'1'", "NULL"), "no logic file"),
    (parameter(0, "DepthU", "'1'", "'t.csv'"), "not a logic file"),
    (cell(3, "name"), "there is no row 3"),
    (cell(1, "nam"), "no such column"),
    (cell(1, "Shapes", path="Add.csv"), "no such column"),
    (cell(1, "name") + cell(1, "name", "NULL"), "a different value"),
    (cell(1, "name", path="a.yaml"), "not a loaded CSV"),
    (cell(1, "name", path="gone.csv"), "no such file"),
]


@pytest.mark.slow
def test_a_bad_request_is_listed_and_stops_its_file(synced):
    before = snapshot("c")
    for requests, message in FAULTS:
        synced.run(requests)
        found = rows(synced, "SELECT message FROM request_problems WHERE severity = 'error'")
        assert found and all(message in text for (text,) in found), requests
        assert message in synced.export("c", in_place=True).refused[0]
        assert snapshot("c") == before
        assert rows(synced, "SELECT requests FROM collections") == [(requests.count("INSERT"),)], requests
        synced.run(
            "".join(f"DELETE FROM {kind}_requests;" for kind in ("entry", "retire", "parameter", "cell", "prune"))
        )


def test_a_new_key_that_is_like_an_existing_one_gets_a_warning(synced):
    keys = ("StagerU", "depthu", "ProblemType.UseBais", "StaggerU", "CodeObjectVersion")
    synced.run("".join(parameter("NULL", key, "'1'", "NULL") for key in keys))
    assert sorted(rows(synced, "SELECT severity, message FROM request_problems")) == [
        ("warning", f"this adds a new key; did you mean {key}?")
        for key in ("DepthU", "ProblemType.UseBias", "StaggerU")
    ]


@pytest.mark.slow
def test_status_counts_and_a_dry_run_shows_the_diff(cli):
    write_folder()
    cli("sync", "c")
    cli("query", "--write", cell(9, "name") + parameter(1, "DepthU", "'64'") + parameter(1, "Typo", "NULL"))
    [status] = json.loads(cli("status", "--format", "json").out)
    assert (status["requests"], status["request_problems"]) == (3, 2)
    before, result = snapshot("c"), cli("export", "--in-place", "--dry-run")
    assert result.code == 2 and "no row 9" in result.err and "no such key" in result.err
    assert "\n+  - DepthU: 64\n" in result.out and snapshot("c") == before


@pytest.mark.slow
def test_a_request_for_all_files_waits_only_for_those_that_were_refused(synced):
    synced.run(parameter("NULL", "DepthU", "'4'", "NULL") + retire(9))
    assert len(synced.export("c", in_place=True).refused) == 1
    assert rows(synced, "SELECT path FROM parameter_requests") == [("a.yaml",)]
    assert rows(synced, "SELECT DISTINCT depth_u FROM logic_solutions WHERE path = 'm.yaml'") == [(4,)]


@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("profiles/operators/RmsNorm.csv", "Accelerator Core"),
        ("profiles/trace/kernel_details.csv", "Name"),
        ("results/Cijk_Alik_Bljk_BBS_BH_00.csv", "SizeI"),
    ],
)
@pytest.mark.slow
def test_a_cell_of_any_kind_of_csv_can_be_set(wh, name, heading):
    path = write(Path("c", Path(name).name), (EXAMPLES / name).read_bytes())
    wh.sync("c")
    expected = [
        {key.strip(): value for key, value in row.items()} for row in csv.DictReader(path.read_text().splitlines())
    ]
    expected[1][heading] = "77"
    applied(wh, cell(2, heading, "77", path.name))
    assert [list(row.values()) for row in expected] == list(csv.reader(path.read_text().splitlines()))[1:]


@pytest.mark.slow
def test_a_csv_without_a_header_has_numbered_columns(wh):
    path = write("c/sizes.csv", "1,2,1,4\n5,6,1,8\n")
    wh.sync("c")
    applied(wh, cell(1, "column2", "64", "sizes.csv"))
    assert path.read_text() == "1,64,1,4\n5,6,1,8\n"


def change_files():
    write_yaml("c/a.yaml", logic([TABLE[n] for n in (0, 1, 3, 2)], SOLUTIONS[::-1]))
    write("c/t.csv", "name,note\nb,y\na,x\n")
    write("c/Add.csv", OPERATOR.replace("1,F", "0,B,ND,0,4\n1,F"))


@pytest.mark.parametrize(
    "requests",
    [
        *(PRUNE.format("'a.yaml'"), PRUNE.format("NULL"), SHAPE, entry(1, 1), retire(0), cell(1, "name")),
        *(parameter(0, "DepthU", "'4'"), parameter(2, "DepthU", "'4'", "NULL")),
    ],
    ids=range(8),
)
@pytest.mark.slow
def test_a_position_never_hits_another_row_after_a_sync(synced, requests):
    synced.run(requests)
    change_files()
    changed = snapshot("c")
    synced.sync("c")
    [(severity, message)] = rows(synced, "SELECT severity, message FROM request_problems")
    assert severity == "error" and "has changed since the request was made" in message
    [refusal] = synced.export("c", in_place=True).refused
    assert message in refusal and snapshot("c") == changed
    write_folder()
    original = snapshot("c")
    synced.sync("c")
    applied(synced, "SELECT 1")
    assert snapshot("c") != original


@pytest.mark.slow
def test_another_client_can_insert_a_request_and_confirm_it_after_a_sync(cli):
    def in_client(sql):
        with duckdb.connect("warehouse.duckdb") as client:
            client.execute(sql).fetchall()

    write_folder()
    cli("sync", "c")
    in_client(retire(0) + parameter("NULL", "StaggerU", "'4'"))
    Path("c/a.yaml").unlink()
    cli("sync", "c")
    change_files()
    cli("sync", "c")
    assert cli("export", "--in-place").code == 2
    in_client("DELETE FROM retire_requests;" + retire(0))
    with Warehouse() as opened:
        applied(opened, "SELECT 1")
    assert [(item["DepthU"], item["StaggerU"]) for item in load_yaml("c/a.yaml")[5]] == [(16, 4), (8, 4)]


def test_a_plan_sets_values_of_the_header():
    path = write("m.yaml", MAPPING)
    plan = LogicPlan(header={("version",): "5.1.0", ("cu_count",): 64, ("defaults", "StaggerU"): ABSENT})
    new = spliced(MAPPING, plan.splices(Source.at(path), MAPPING))
    expected = MAPPING.replace("5.0.0", "5.1.0").replace("gfx950\n", "gfx950\nCUCount: 64\n")
    assert new == expected.replace("  StaggerU: 32\n", "")


@pytest.mark.slow
def test_a_replacement_that_repeats_an_entry_is_a_warning(synced):
    problems = "SELECT request, severity, message FROM request_problems"
    synced.run(retire(0, 1))
    assert rows(synced, problems) == []
    synced.run(retire(2, 1))
    [(request, severity, message)] = rows(synced, problems)
    assert (request, severity) == ("replacement 1", "warning") and message.startswith("1 size will have this solution")


@pytest.mark.slow
def test_retiring_every_solution_is_a_warning(synced):
    synced.run(retire(0) + retire(1) + retire(2))
    report = synced.export("c", out="out")
    assert report.refused == [] and "no solution left" in report.notes[0]
    assert load_yaml("out/a.yaml")[5] == []


@pytest.mark.slow
def test_a_parameter_request_that_looks_like_a_slip_gets_a_warning(wh):
    kernel = {"DepthU": 8, "SourceSwap": 1, "WorkGroup": [8, 8, 1], "ProblemType": {"UseBeta": True}}
    wh.sync(write_yaml("slips/a.yaml", logic([[[8, 8, 1, 8], [0, 1.0]]], [kernel])))
    for key, value in (("DepthU", '"64"'), ("SourceSwap", "false"), ("UseBeta", "false"), ("WorkGroup", "16")):
        wh.sql("INSERT INTO parameter_requests VALUES ('slips', NULL, NULL, ?, ?)", [key, value])
    assert rows(wh, "SELECT severity, message FROM request_problems ORDER BY request") == [
        ("warning", "this puts text in place of a number or boolean"),
        ("warning", "this adds a new key; did you mean ProblemType.UseBeta?"),
        ("warning", "this puts a number or boolean in place of a list"),
    ]


@pytest.mark.slow
def test_nan_and_a_wrong_index_get_a_warning_and_a_request_that_changes_nothing_is_no_edit(synced):
    problems = "SELECT request, message FROM request_problems WHERE severity = 'warning' ORDER BY request"
    synced.run(parameter(1, "SolutionIndex", "'1'"))
    assert (rows(synced, problems), synced.export("c", out="out").edited) == ([], [])
    synced.run(parameter(0, "SolutionIndex", "'2'") + parameter(0, "DepthU", "'NaN'"))
    assert rows(synced, problems) == [
        ("DepthU of solution 0", "this puts NaN or infinity in place of a number or boolean"),
        ("SolutionIndex of solution 0", "a SolutionIndex must be the position of its solution; `lint --fix` sets it"),
    ]
