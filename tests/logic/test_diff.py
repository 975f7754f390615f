import json
import math
from pathlib import Path

import pytest

from tests.logic.logic_files import library, solution, write_libraries
from tests.support import EXAMPLES, in_old_duckdb, logic, rows, write, write_yaml
from warehouse import Warehouse, WarehouseError, diff, prune
from warehouse.loaders.logic.logic_rows import LABEL_KEYS

BESIDE = "sizes next to an edited entry get another kernel"


def changes(old, new, *columns, **options):
    report = diff(write_yaml("old.yaml", old), write_yaml("new.yaml", new), **options)
    found = [
        row | {"detail": row["detail"] and row["detail"].partition("; for example [")[0]} for row in report.changes
    ]
    return sorted(tuple(row[column] for column in columns) for row in found)


@pytest.mark.slow
def test_sizes_are_added_removed_improved_regressed_or_changed():
    old = library((1, 8, 200), (2, 8, 200), (3, 8, 200), (4, 8, 200), (5, 8, 200), (7, 8, 0))
    new = library((2, 8, 250), (3, 8, 100), (4, 16, 201), (5, 8, 196), (6, 8, 200), (7, 8, 200))
    assert changes(old, new, "item", "change", "change_pct", "unit", "detail") == [
        ("[1, 8, 1, 8]", "removed", None, "gflops", None),
        ("[2, 8, 1, 8]", "improved", 25, "gflops", None),
        ("[3, 8, 1, 8]", "regressed", -50, "gflops", None),
        ("[4, 8, 1, 8]", "changed", 0.5, "gflops", "DepthU 8 -> 16"),
        ("[6, 8, 1, 8]", "added", None, "gflops", None),
        ("[7, 8, 1, 8]", "changed", None, "gflops", "it had no score before"),
        ("space between the entries", "rerouted", None, "pct_of_space", f"{BESIDE}; on gfx90a"),
    ]


def test_a_table_without_space_between_its_entries_has_no_share(cli):
    result = cli("diff", write_yaml("a.yaml", library((1, 8, 200))), write_yaml("b.yaml", library((1, 16, 200))))
    assert result.err == "libraries: 1 rerouted; sizes: 1 changed\n"


@pytest.mark.slow
def test_only_a_regression_beyond_the_threshold_exits_with_1(cli):
    files = write_yaml("a.yaml", library((1, 8, 200), (2, 8, 200))), write_yaml("b.yaml", library((1, 8, 190)))
    result = cli("diff", *files, "--format", "json")
    assert (result.code, result.err) == (1, "sizes: 1 regressed, 1 removed\n")
    assert {row["change"]: row["path"] for row in json.loads(result.out)} == {
        "regressed": "b.yaml",
        "removed": "a.yaml",
    }
    assert cli("diff", *files, "--threshold", 5).code == 0
    assert cli("diff", files[0], files[0]) == (0, "", "no differences\n")
    assert cli("diff", *files, "--threshold", "nan").code == 2


@pytest.mark.slow
def test_parameters_are_compared_by_type_and_labels_are_not():
    old = solution(8, Typed=1, Gone=None, Limit=math.inf, **dict.fromkeys(LABEL_KEYS, "a"))
    new = solution(8, Typed=True, New="x", Limit=math.inf, **dict.fromkeys(LABEL_KEYS, "b"))
    assert changes(library((1, old, 200)), library((1, new, 200)), "detail") == [
        ('Typed 1 -> true; Gone null -> absent; New absent -> "x"',),
        (f"{BESIDE}; on gfx90a",),
    ]


@pytest.mark.slow
def test_twins_are_compared_each_with_its_like():
    fast, general = solution(8, LdcEqualsLdd=True), solution(16, LdcEqualsLdd=False)
    old, new = library((1, fast, 400), (1, general, 300)), library((1, general, 300), (1, fast, 350))
    assert changes(old, new, "item", "change") == [("[1, 8, 1, 8] if ldc = ldd", "regressed")]


@pytest.mark.slow
def test_different_units_are_never_compared_and_unknown_ones_with_a_note(cli):
    assert changes(library((1, 8, 200)), library((1, 8, 50)), "change", "change_pct", "detail") == [
        ("incomparable", None, "scores in gflops and an unknown unit")
    ]
    assert changes(library((1, 8, math.inf)), library((1, 8, 50)), "change") == [("incomparable",)]
    assert changes(library((1, 8, 60)), library((1, 8, 50)), "change") == [("regressed",)]
    assert "new.yaml: the unit of the scores is unknown on both sides" in cli("diff", "old.yaml", "new.yaml").err


@pytest.mark.parametrize("problem", [{"TransposeA": True}, {"DataType": 4}, {"StridedBatched": False}])
@pytest.mark.slow
def test_different_problem_types_are_never_compared(problem):
    new = library((1, 8, 150), problem=problem)
    assert changes(library((1, 8, 200)), new, "subject", "change") == [
        ("header", "changed"),
        ("library", "incomparable"),
        ("size", "rerouted"),  # The old call has lost its kernel.
    ]


@pytest.mark.slow
def test_a_library_without_a_table_differs_by_its_solutions():
    old, new = (logic(None, count, library_type="FreeSize") for count in (2, 3))
    assert changes(old, new, "subject", "item", "change") == [("solution", "kernel_2", "added")]


@pytest.mark.slow
def test_folders_and_collections_give_the_same_rows(cli):
    for path, score in (("old/a", 200), ("old/gone", 200), ("new/a", 150), ("new/b", 200)):
        write_yaml(f"{path}.yaml", library((1, 8, score), problem={"TransposeA": path == "new/b"}))
    of_folders = cli("diff", "old", "new")
    assert of_folders.err == "libraries: 1 added, 1 removed; sizes: 1 regressed\n"
    cli("sync", "old", "--name", "v1")
    cli("sync", "new", "--name", "v2")
    assert cli("diff", "v1", "v2") == cli("diff", "v1", "v2", "--db", "warehouse.duckdb") == of_folders
    assert cli("diff", "v1", "new") == of_folders
    with pytest.raises(WarehouseError, match="a file with a folder"):
        diff("old", "new/a.yaml")


@pytest.mark.slow
def test_a_file_does_not_differ_from_itself():
    write_libraries("files", seed=5)
    assert diff("files", "files", threshold=0).changes.rows == []


@pytest.mark.slow
def test_the_diff_with_a_pruned_copy_is_exactly_the_pruned_sizes():
    values = write_libraries("old", seed=6)
    prune("old", "new", where="m % 2 = 0", drop_unused=True)
    found = {(row["path"], row["change"], row["item"].split(" if ")[0]) for row in diff("old", "new").changes}
    pruned = {
        (name, "removed", str(size)) for name, value in values.items() for size, _ in value[7] if size[0] % 2 == 0
    }
    moved = ("0.yaml", "1.yaml", "106.yaml")
    assert found == pruned | {(name, "rerouted", "space between the entries") for name in moved}


def bench_log(path, *results):
    header = "run,problem-progress,solution-progress,operation,problem-sizes,solution,validation,time-us,gflops\n"
    lines = (
        f'0,{m}/9,0/0,Contraction_l_{a}_Bljk_Cijk_Dijk,"({m},8,1,8)",Cijk_{a}_Bljk_SB_{name},{validation},1.5,{gflops}\n'
        for m, a, name, validation, gflops in results
    )
    return write(path, header + "".join(lines))


@pytest.mark.slow
def test_benchmark_runs_are_compared_by_their_winners(cli):
    old = bench_log("old/a.csv", *((m, "Ailk", "MT8", "PASSED", 200) for m in range(1, 7)))
    new = bench_log(
        "new/a.csv",
        (1, "Ailk", "MT8", "PASSED", 201),
        (2, "Ailk", "MT8", "PASSED", 150),
        (3, "Ailk", "MT8", "PASSED", 200),
        (3, "Ailk", "MT16", "PASSED", 300),
        (4, "Ailk", "MT8", "FAILED", 900),
        (5, "Alik", "MT8", "PASSED", 100),
        (6, "Ailk", "MT16", "PASSED", 200),
    )
    assert sorted((row["item"][:12], row["change"], row["change_pct"]) for row in diff(old, new).changes) == [
        ("(2,8,1,8) NN", "regressed", -25),
        ("(3,8,1,8) NN", "improved", 50),
        ("(4,8,1,8) NN", "regressed", None),
        ("(5,8,1,8) NN", "removed", None),
        ("(5,8,1,8) TN", "added", None),
        ("(6,8,1,8) NN", "changed", 0),
    ]
    write("new/b.csv", old.read_text())
    result = cli("diff", "old", "new")
    assert result.code == 1
    assert result.err.endswith("files: 1 added; problems: 1 added, 1 changed, 1 improved, 2 regressed, 1 removed\n")
    assert "give two inputs of the same type" in cli("diff", "old", EXAMPLES / "logic").err


@pytest.mark.slow
def test_runs_pair_across_formats_but_not_across_devices():
    log = EXAMPLES / "results/monday.log"
    assert diff(log, EXAMPLES / "results/Cijk_Alik_Bljk_BBS_BH_00.csv").changes.rows == []
    other = write("other.log", log.read_text().replace("gfx942", "gfx90a"))
    assert {(row["change"], row["change_pct"]) for row in diff(log, other).changes} == {("incomparable", None)}


def operator_file(folder, *measured):
    header = "OP State,Accelerator Core,Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,"
    lines = (
        f'dynamic,AI_CORE,"{shapes}",{dtype};{dtype},ND;ND,"{shapes.split(",")[0]},32",{dtype},ND,{us},{case}\n'
        for shapes, dtype, us, case in measured
    )
    write(f"{folder}/MatMulV2.csv", f"{header}Output Formats,Average Duration(us),Mode\n{''.join(lines)}")


@pytest.mark.slow
def test_operator_profiles_are_compared_by_signature_and_lower_is_better(cli):
    cases = [("6,8;8,32", "FLOAT", 10, "a"), ("6,8;8,32", "FLOAT", 50, "b")]
    operator_file("old", *((f"{m},8;8,32", "FLOAT", 10, "") for m in range(1, 6)), *cases)
    operator_file(
        "new",
        *reversed(cases),
        ("1,8;8,32", "FLOAT", 0, ""),
        ("1,8;8,32", "FLOAT", 12, ""),
        ("2,8;8,32", "FLOAT", 5, ""),
        ("3,8;8,32", "FLOAT", 0, ""),
        ("4,8;8,32", "FLOAT16", 99, ""),
        ("5,8;32,8", "FLOAT", 99, ""),
    )
    assert sorted((row["item"][0], row["change"], row["change_pct"]) for row in diff("old", "new").changes) == [
        ("1", "regressed", 20),
        ("2", "improved", -50),
        ("3", "incomparable", None),
        ("4", "added", None),
        ("4", "removed", None),
        ("5", "incomparable", None),
    ]
    assert cli("diff", "old", "new").code == 1


@pytest.mark.parametrize("name", ["results/tensilelite_gfx950_bf16_tn.log", "profiles/ascend_910b"])
def test_real_runs_and_profiles_do_not_differ_from_themselves(shared, name):
    assert diff(shared / "data" / name, shared / "data" / name, threshold=0).changes.rows == []


@pytest.mark.slow
def test_the_macros_give_the_same_rows_in_duckdb_1_4(cli):
    cli("merge", EXAMPLES / "logic", EXAMPLES / "tuning/increment", "merged")
    cli("sync", EXAMPLES / "logic", EXAMPLES / "tuning/increment", "merged")
    for name, day, us in (("v1", "monday", 10), ("v2", "friday", 20)):
        write(f"{name}/run.log", (EXAMPLES / f"results/{day}.log").read_text())
        operator_file(name, ("1,8;8,32", "FLOAT", us, ""))
    cli("sync", "v1", "v2")
    queries = [
        "FROM bench_diff('v1', 'v2', 2)",
        "FROM profile_diff('v1', 'v2', 2)",
        "FROM logic_diff('logic', 'merged', 2)",
        "FROM logic_merge_files('logic', 'increment')",
        "FROM logic_merge_entries('logic', 'increment', false)",
        "FROM logic_merge_solutions('logic', 'increment', true)",
    ]
    script = """
import json
connection = duckdb.connect("warehouse.duckdb", read_only=True)
print(json.dumps([sorted(map(repr, connection.execute(query).fetchall())) for query in sys.argv[1:]]))
"""
    old = json.loads(in_old_duckdb("1.4", script, *queries))
    with Warehouse(read_only=True) as warehouse:
        assert old == [sorted(map(repr, rows(warehouse, query))) for query in queries]
    assert all(old)


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (
            {"Sparse": 1},  # A dense call no longer reaches the library. A call without a bias does.
            [
                ("incomparable", "different problem types, Sparse absent and 1"),
                ("rerouted", "solution 0 of [1, 8, 1, 8] -> no kernel; was new.yaml:11; on gfx90a"),
            ],
        ),
        ({"UseBias": True}, [("incomparable", "different problem types, UseBias 0 and true")]),
        ({"UseBias": False, "Sparse": 0, "NewKey": 1}, [("regressed", None)]),
    ],
)
@pytest.mark.slow
def test_libraries_with_different_features_are_not_compared(problem, expected):
    old = library((1, 8, 400), library_type="Equality")
    new = library((1, 8, 200), library_type="Equality", problem=problem)
    assert [row[1:] for row in changes(old, new, "subject", "change", "detail") if row[0] != "header"] == expected


@pytest.mark.slow
def test_what_was_removed_from_a_named_file_is_placed_in_the_old_one():
    old, new = library((1, 8, 200), (2, 8, 200)), library((2, 8, 200), (3, 8, 200))
    assert changes(old, new, "change", "path") == [("added", "new.yaml"), ("removed", "old.yaml")]


@pytest.mark.slow
def test_the_only_run_of_each_folder_pairs_whatever_it_is_called(cli):
    old, new = (
        write(f"{day}/{day}.log", (EXAMPLES / f"results/{day}.log").read_bytes()) for day in ("monday", "friday")
    )
    of_files, of_folders = diff(old, new), diff("monday", "friday")
    assert of_folders.regressions > 0
    assert of_folders.changes.rows == [(Path(path).name, *rest) for path, *rest in of_files.changes.rows]

    write("friday/saturday.log", new.read_bytes())
    result = cli("diff", "monday", "friday")
    assert "friday: added and removed files are not compared, as files pair by path; rename" in result.err
    assert result.code == 2 and result.err.endswith("files: 2 added, 1 removed; 1 input not compared\n")


@pytest.mark.slow
def test_an_edited_tree_is_a_change_of_the_header_but_new_numbers_are_not():
    def with_trees(depths, leaves, tiles, limit=64):
        kernels = [solution(depth, SolutionIndex=n) for n, depth in enumerate(depths)]
        return logic([], kernels, range_tree=[[limit, leaves[0]], [-1, leaves[1]]], tiles=tiles)

    old = with_trees([8, 16], [0, 1], [0])
    assert changes(old, with_trees([16, 8], [1, 0], [1]), "item") == []
    for new in (with_trees([8, 16], [1, 0], [0]), with_trees([8, 16], [0, 1], [0], limit=32)):
        assert changes(old, new, "subject", "item", "change") == [("header", "RangeLogic", "changed")]
    assert changes(old, with_trees([8, 16], [0, 1], [1]), "item") == [("TileSelectionIndices",)]


@pytest.mark.slow
def test_a_call_that_an_edited_decision_tree_decides_is_not_compared():
    def forest(threshold):
        trees = [{"tree": [{"featureIdx": 0, "threshold": threshold}], "solution": 1}]
        parts = logic([])
        head = {"ArchitectureName": "gfx90a", "ProblemType": parts[4], "Solutions": parts[5]}
        return head | {"LibraryType": "DecisionTree", "Library": [{"fallback": 0, "trees": trees}]}

    assert changes(forest(8), forest(9), "subject", "change", workload="64,64,1,64") == [
        ("call", "incomparable"),
        ("header", "changed"),
    ]


@pytest.mark.slow
def test_a_lower_score_does_not_hide_behind_other_restrictions():
    old = library((1, solution(8, LdcEqualsLdd=True), 500), (2, 16, 500))
    for score, more in ((200, [("incomparable",)]), (495, [])):
        found = changes(old, library((1, 8, score), (2, 16, 500)), "change")
        assert [row for row in found if row != ("rerouted",)] == [("added",), *more, ("removed",)]
    sizes = [[1, 8, 1, 8, *[leading] * 4] for leading in (64, 65)]
    old = library(*zip(sizes, [solution(8, LdcEqualsLdd=True)] * 2, (500, 200), strict=True))
    assert ("incomparable",) not in changes(old, library(*zip(sizes, (8, 8), (550, 220), strict=True)), "change")
