"""What diff, merge and lint make of headers, renamed files, missing scores and files that do not belong together."""

import subprocess
from collections import Counter
from pathlib import Path

import pytest

from tests.logic.logic_files import choices, library, solution
from tests.support import load_yaml, logic, rows, snapshot, write_yaml
from warehouse import WarehouseError, diff, lint, merge, prune


def equality(*entries, **problem):
    return library(*entries, library_type="Equality", problem=problem)


def mapping(*entries, device="75a0", **more):
    listed = equality(*entries)
    head = {"MinimumRequiredVersion": "5.0.0", "ArchitectureName": "gfx950", "DeviceNames": [f"Device {device}"]}
    body = {"ProblemType": listed[4], "Solutions": listed[5], "ExactLogic": listed[7], "LibraryType": "Equality"}
    return head | body | more


def files(folder, values):
    for name, value in values.items():
        write_yaml(f"{folder}/{name}.yaml", value)
    return folder


def cells(table, *columns):
    return [tuple(row[column] for column in columns) for row in table]


@pytest.mark.slow
def test_diff_names_every_changed_key_of_the_header():
    old = {"a": mapping((1, 8, 200), Future={"Same": 1, "Key": 1}), "b": equality((1, 8, 200))}
    old["c"] = equality((1, solution(8, ProblemType={"UseBeta": True}), 200))
    new = {"a": mapping((1, 8, 150), device="75a3", Future={"Same": 1, "Key": 2}, UseKdTree=True)}
    new["b"] = library((1, 8, 200), library_type="GridBased")
    new["b"][2] = {"Architecture": "gfx90a", "CUCount": 104}
    new["c"] = equality((1, solution(8, ProblemType={"UseBeta": False}), 200), UseBeta=False)
    found = diff(files("old", old), files("new", new)).changes
    assert cells(found, "path", "subject", "change", "detail") == [
        ("a.yaml", "header", "changed", 'DeviceNames ["Device 75a0"] -> ["Device 75a3"]'),
        ("a.yaml", "header", "changed", "Future.Key 1 -> 2"),
        ("a.yaml", "header", "changed", "UseKdTree absent -> true"),
        ("a.yaml", "size", "regressed", None),
        ("b.yaml", "library", "incomparable", "different architectures, gfx90a and gfx90a with 104 CUs"),
        ("b.yaml", "header", "changed", "CUCount absent -> 104"),
        ("b.yaml", "header", "changed", 'LibraryType "Equality" -> "GridBased"'),
        ("c.yaml", "header", "changed", "ProblemType.UseBeta absent -> false"),
        ("c.yaml", "size", "changed", "ProblemType.UseBeta true -> false"),
        ("a.yaml", "size", "rerouted", "solution 0 of [1, 8, 1, 8] -> no kernel; was a.yaml:11; on gfx950 75a0"),
        (
            "b.yaml",
            "size",
            "rerouted",
            "solution 0 of [1, 8, 1, 8] -> solution 0 of [1, 8, 1, 8]; was b.yaml:11; now c.yaml:12; on gfx90a",
        ),
    ]


@pytest.mark.slow
def test_a_changed_header_does_not_count_as_a_comparison(cli):
    old, new = write_yaml("a.yaml", equality((1, 8, 200))), write_yaml("b.yaml", equality((1, 8, 200), UseBias=1))
    assert cli("diff", old, new).code == 2


@pytest.mark.slow
def test_renamed_files_pair_with_the_most_alike(cli):
    files("old", {"a": equality((1, 8, 400)), "b": equality((2, 8, 400)), "c": equality((3, 8, 400), UseBias=1)})
    new = {"x": equality((2, 8, 400)), "sub/y": equality((1, 8, 200)), "z": equality((3, 8, 400), UseE=True)}
    report = diff("old", files("new", new))
    assert cells(report.changes, "path", "change", "detail") == [
        ("c.yaml", "removed", None),
        ("sub/y.yaml", "changed", "renamed from a.yaml"),
        ("sub/y.yaml", "regressed", None),
        ("x.yaml", "changed", "renamed from b.yaml"),
        ("z.yaml", "added", None),
    ]
    assert report.regressions == 1


@pytest.mark.slow
def test_a_score_of_0_is_no_measurement():
    old = {"a": equality((1, 8, 0), (2, 8, 0), (3, 8, 300), (4, 8, 0)), "b": equality((5, 8, 200))}
    new = {"a": equality((1, 16, 0), (2, 16, 300), (3, 16, 0), (4, 8, 0)), "b": equality((5, 8, 0))}
    assert cells(diff(files("old", old), files("new", new)).changes, "change", "change_pct", "detail") == [
        ("changed", None, "DepthU 8 -> 16"),
        ("changed", None, "it had no score before; DepthU 8 -> 16"),
        ("changed", None, "the score was lost; DepthU 8 -> 16"),
        ("changed", None, "the score was lost"),
    ]
    report = merge("old", "new", "out")
    assert [row["outcome"] for row in report.sizes] == ["replaced", "replaced", "kept", "kept", "kept"]
    assert choices(load_yaml("out/a.yaml")) == [(1, 16, 0), (2, 16, 300), (3, 8, 300), (4, 8, 0)]
    assert [warning.message[:26] for warning in report.warnings] == [
        "neither side has a score f",
        *["the increment has no score"] * 2,
    ]


@pytest.mark.slow
def test_real_commits_that_retune_without_scores_and_rename(shared):
    subprocess.run(["git", "clone", "-q", shared / "data/history/gfx942-equality.bundle", "repo"], check=True)

    def tree(revision):
        subprocess.run(["git", "-C", "repo", "worktree", "add", "-q", f"../{revision}", revision], check=True)
        return f"{revision}/gfx942"

    old, new = tree("u-783db18c~1"), tree("u-783db18c")
    replaced = [row for row in merge(old, new, "out").sizes if row["outcome"] == "replaced"]
    assert Counter(cells(replaced, "base_score", "increment_score")) == {(0, 0): 39}
    assert [row for row in diff("out", new).changes if row["change"] != "removed"] == []
    renamed = diff(tree("u-581a4471~1"), tree("u-581a4471")).changes
    pairs = [(row["path"], row["detail"]) for row in renamed if row["subject"] == "library"]
    assert len(pairs) == 9
    assert all(detail == f"renamed from {path.replace('_HA', '_A')}" for path, detail in pairs)


@pytest.mark.parametrize(
    ("increment", "message"),
    [
        (mapping((2, 8, 200), device="75a3"), "different devices, 75a0 and 75a3"),
        *(
            (mapping((2, 8, 200), ProblemType=equality(**{key: value})[4]), f"{key} absent and")
            for key, value in {"OutputAmaxD": True, "MXBlockA": 32, "UseBeta": False, "NextYear": 0}.items()
        ),
    ],
)
@pytest.mark.slow
def test_merge_refuses_another_chip_and_any_unknown_difference(increment, message):
    with pytest.raises(WarehouseError, match=message):
        merge(write_yaml("a.yaml", mapping((1, 8, 200))), write_yaml("b.yaml", increment), "out.yaml", force=True)


@pytest.mark.parametrize(
    ("kinds", "base", "name", "place"),
    [
        (("GridBased", "Equality"), "L", "x", "gfx90a/Equality/x.yaml"),
        (("Equality", "GridBased"), "L", "gfx90a/Equality/x", "gfx90a/GridBased/x.yaml"),
        (("GridBased", "Equality"), "L/gfx90a/GridBased", "new", "../Equality/new.yaml"),
    ],
)
@pytest.mark.slow
def test_merge_says_where_a_file_of_another_library_type_belongs(cli, kinds, base, name, place):
    write_yaml(f"L/gfx90a/{kinds[0]}/x.yaml", library((1, 8, 200), library_type=kinds[0]))
    result = cli("merge", base, files("tuned", {name: library((2, 8, 200), library_type=kinds[1])}), "out", "--force")
    assert (result.code, result.err.rpartition("it belongs in ")[2]) == (2, f"{place}\n")
    assert not Path("out").exists()


@pytest.mark.parametrize("name", ["x", "3_LibraryLogic/x", "run/3_LibraryLogic/other", "monday/x"])
@pytest.mark.slow
def test_a_tuned_file_finds_the_library_of_its_chip(name):
    files("L", {"a0/Equality/x": mapping((1, 8, 200)), "a3/Equality/x": mapping((1, 8, 200), device="75a3")})
    report = merge("L", files("tuned", {name: mapping((2, 8, 200), device="75a3")}), "out")
    assert (cells(report.sizes, "path", "outcome"), report.copied) == ([("a3/Equality/x.yaml", "added")], [])


@pytest.mark.slow
def test_two_tuning_runs_for_one_file_are_refused_and_a_similar_file_is_named():
    files("L", {"Equality/x": equality((1, 8, 200))})
    runs = files("runs", {f"{run}/3_LibraryLogic/x": equality((run, 8, 200)) for run in (2, 3)})
    with pytest.raises(WarehouseError, match="not exactly one file"):
        merge("L", runs, "out")
    [warning] = merge("L", files("tuned", {"Equality/y": equality((2, 8, 200))}), "out").warnings
    assert "although Equality/x.yaml in the base serves the same calls" in warning.message


@pytest.mark.parametrize("name", ["linked/x", "x"])
@pytest.mark.slow
def test_a_library_behind_a_linked_folder_is_not_replaced(name):
    before = snapshot(files("elsewhere", {"x": equality((1, 8, 200))}))
    files("L", {"y": equality((1, 8, 200), TransposeA=True)})
    Path("L/linked").symlink_to("../elsewhere")
    with pytest.raises(WarehouseError, match="may belong in L/linked, a link to a folder"):
        merge("L", files("tuned", {name: equality((2, 8, 200))}), "L")
    assert snapshot("elsewhere") == before


@pytest.mark.slow
def test_a_solution_uid_stays_unique():
    def named(depth, uid):
        return solution(depth, SolutionUID=uid)

    files("L", {"a": mapping((1, named(8, "0uA"), 200), (2, named(16, "0uB"), 200))})
    files("tuned", {"a": mapping((2, named(32, "0uB"), 300), (3, named(64, "0uA"), 200))})
    [warning] = merge("L", "tuned", "out").warnings
    *kept, new = (item["SolutionUID"] for item in load_yaml("out/a.yaml")["Solutions"])
    assert (kept, warning.message) == (
        ["0uA", "0uB"],
        f"SolutionUID 0uA is already in use, so this solution gets {new}",
    )
    repeated = {"b": mapping((1, named(8, "0uA"), 200)), "c": mapping((1, named(4, "0uB"), 200))}
    repeated["d"] = mapping((1, named(8, 7), 200), (2, named(16, 7), 200))
    assert cells(lint(files("out", repeated)).findings, "path", "rule", "severity") == [
        (f"out/{name}.yaml", "repeated_uid", "defect") for name in "cd"
    ]


@pytest.mark.slow
def test_a_range_inside_one_that_is_tried_first_gets_a_warning():
    wide, inside, overlapping = [1, -1, 1, 16, 1, 1, 1, -1], [9, 64, 1, 4, 1, 1, 8, -1], [9, 64, 1, -1, 1, 1, 8, -1]
    base = write_yaml("a.yaml", library((wide, 8, 0), library_type="Range"))
    new = write_yaml("b.yaml", library((inside, 16, 0), (overlapping, 16, 0), library_type="Range"))
    [warning] = merge(base, new, "out.yaml").warnings
    assert warning.message.startswith(f"the range {inside} lies inside ")


@pytest.mark.slow
def test_prune_warns_when_it_empties_a_library():
    files("L", {"a": equality((1, 8, 200)), "b": equality((1, 8, 200), (2, 16, 200))})
    [warning] = prune("L", "out", where="m = 1", drop_unused=True).warnings
    assert str(warning).startswith("L/a.yaml: no solution is left")
    assert cells(lint("out").findings, "path", "rule", "severity") == [("out/a.yaml", "empty_library", "defect")]


@pytest.mark.slow
def test_lint_finds_what_breaks_the_build_or_the_runtime():
    def one(**parameters):
        return (1, solution(8) | parameters, 200)

    values = {
        "conflict": equality(one(ProblemType={"UseBeta": False}), UseBeta=True),
        "conflict_default": equality(one(ProblemType={"OutputAmaxD": True})),
        "conflict_derived": equality(one(ProblemType={"TLUA": False}), TLUA=True),
        "empty": logic([], 0),
        "fine": equality(one(ISA=[9, 0, 10], SourceSwap=1, ProblemType={"UseBeta": True, "UseScaleAB": ""})),
        "fine_source": library(one(ISA=[0, 0, 0])),
        "fine_types": mapping(one(SourceSwap=True, DirectToLds=0, GlobalReadPerMfma=1.0, ISA=[9, 5, 0])),
        "isa": equality(one(ISA=[9, 4, 2])),
        "type": library(one(DepthU=64.0, GlobalSplitU=True)),
        "type_new": mapping(one(SourceSwap=1, DirectToLds=False, GlobalReadPerMfma=1)),
    }
    found = [(Path(row["path"]).stem, row["severity"], row["message"]) for row in lint(files("L", values)).findings]
    assert found == [
        ("conflict", "defect", "UseBeta is false here and true in the problem type of the file"),
        ("conflict_default", "defect", "OutputAmaxD is true here and absent in the problem type of the file"),
        ("conflict_derived", "warning", "TLUA is false here and true in the problem type of the file"),
        ("empty", "defect", "the library has no solution, which breaks the build; remove the file"),
        ("isa", "warning", "ISA is [9, 4, 2] here, but the file is for gfx90a"),
        ("type", "defect", "DepthU is 64.0 here, but the runtime needs a whole number"),
        ("type", "defect", "GlobalSplitU is true here, but the runtime needs a whole number"),
        ("type_new", "defect", "DirectToLds is false here, but the runtime needs a whole number"),
        ("type_new", "defect", "GlobalReadPerMfma is 1 here, but the runtime needs a number with a decimal point"),
        ("type_new", "defect", "SourceSwap is 1 here, but the runtime needs true or false"),
    ]


@pytest.mark.parametrize(
    "query",
    [
        *(f"{kind}_diff('L', 'typo', 2) WHERE change = 'regressed'" for kind in ("logic", "bench", "profile")),
        "logic_diff('typo', 'L', 2)",
        "trace_diff('L', 'typo', 2, 1, 'operator')",
        "profile_merge('typo', 'L', false, false)",
        "logic_merge_files('typo', 'L')",
        "logic_merge_entries('L', 'typo', false) WHERE outcome = 'kept'",
        "logic_merge_solutions('L', 'typo', false)",
        "logic_retune('L', 'typo') WHERE outcome <> 'kept'",
        "logic_retune('typo', 'L')",
        "logic_retune_names('typo', 'L') WHERE outcome = 'ambiguous'",
        "(WITH r AS (FROM logic_retune('L', 'L')) FROM logic_retune_solutions('typo', 'r')) WHERE NOT is_used",
        "gemm_nearest('typo', 'gfx90a', NULL, 2, 8, 1, 8, NULL, NULL, NULL, NULL, NULL) WHERE distance < 2",
    ],
)
@pytest.mark.slow
def test_a_misspelt_collection_is_an_error(wh, query):
    wh.sync(files("L", {"a": equality((1, 8, 200))}))
    with pytest.raises(Exception, match="there is no collection 'typo'; the warehouse has L"):
        rows(wh, f"FROM {query}")
