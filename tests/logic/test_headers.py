"""What a logic file says about itself, in the layouts of every release."""

import json
import subprocess

import pytest

from tests.support import logic, rows, write, write_yaml

TABLE = [[[64, 64, 1, 64], [0, 500.0]], [[32, 32, 1, 32], [1, 0.0]]]


@pytest.mark.parametrize(
    ("ending", "expected"),
    [([None, "GridBased"], "GridBased"), ([None, "Equality"], "Equality"), ([], "Euclidean"), ([None], None)],
)
def test_tensilelite_up_to_rocm_6_1(wh, ending, expected):
    write_yaml("in/a.yaml", logic(TABLE, problem={"UseBias": True, "Fp16AltImpl": False, "DataType": 11}) + ending)
    write_yaml("in/cut.yaml", logic(TABLE, problem={"UseBias": True}))
    wh.sync("in")
    loaded = rows(wh, "SELECT path, dialect, library_type, dtype, entry_count FROM logic_libraries")
    assert loaded == ([("a.yaml", "tensilelite", expected, "fp8", 2)] if expected else [])


def test_header_columns(wh):
    problem = {"DataType": 15, "MacDataTypeA": 15, "MacDataTypeB": 21, "UseBias": 0}
    header = {"MinimumRequiredVersion": "5.0.0", "ArchitectureName": "gfx950", "DeviceNames": ["Device 75A3"]}
    header |= {"LibraryType": "GridBased", "UseKdTree": True, "Future": {"Key": 1}}
    write_yaml("in/a.yaml", header | {"ProblemType": problem, "Solutions": [{}, {}], "ExactLogic": TABLE})
    listed = logic(TABLE, library_type="Equality")
    listed[2] = {"Architecture": "gfx942", "CUCount": 80, "Future": 2}
    write_yaml("in/b.yaml", listed)
    wh.sync("in")
    sql = "SELECT dtype, mac_b_dtype, math_dtype, device_ids, use_kd_tree, header FROM logic_libraries ORDER BY path"
    a, b = rows(wh, sql)
    assert (a[:5], json.loads(a[5])) == (("fp8/fp4", "fp4", "fp8/fp4", "75a3", True), header)
    assert b[:5] == ("f32", "f32", "f32", None, False)
    assert json.loads(b[5]) == {
        "MinimumRequiredVersion": "4.33.0",
        "ScheduleName": "aldebaran",
        "ArchitectureName": "gfx942",
        "CUCount": 80,
        "Future": 2,
        "DeviceNames": ["Device 740f"],
        "IndexOrder": [2, 3, 0, 1],
        "PerfMetric": "DeviceEfficiency",
        "LibraryType": "Equality",
    }
    assert rows(wh, "SELECT avg(measured_score), avg(score) FROM logic_sizes") == [(500, 250)]


@pytest.mark.slow
def test_every_release_and_every_blob_of_the_history_loads(wh, shared):
    def git(*arguments):
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout

    git("clone", "--bare", shared / "data/history/gfx942-equality.bundle", "repo")
    for line in git("-C", "repo", "cat-file", "--batch-all-objects", "--batch-check").decode().splitlines():
        name, kind, _ = line.split()
        if kind == "blob":
            write(f"in/{name}.yaml", git("-C", "repo", "cat-file", "blob", name))
    for path in shared.glob("data/history/rocm-*/*.yaml"):
        write(f"in/{path.parent.name}.yaml", path.read_bytes())
    wh.sync("in")
    assert rows(wh, "FROM load_messages") == []
    counts = rows(wh, "SELECT library_type, count(*) FROM logic_libraries GROUP BY ALL ORDER BY ALL")
    assert counts == [("Equality", 330), ("Euclidean", 32), ("GridBased", 23)]
