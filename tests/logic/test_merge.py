import json
import math
from pathlib import Path

import pytest

from tests.logic.logic_files import best_scores, choices, library, solution, write_libraries
from tests.support import EQUALITY, EXAMPLES, load_yaml, logic, snapshot, write, write_yaml
from warehouse import WarehouseError, diff, lint, merge

INCREMENT = EXAMPLES / "tuning/increment"
FAST, GENERAL = solution(8, LdcEqualsLdd=True), solution(16, LdcEqualsLdd=False)
MATRIX = solution(64, MatrixInstruction=[16, 16, 4, 1])


def merged(base, increment, **options):
    report = merge(write_yaml("base.yaml", base), write_yaml("new.yaml", increment), "out.yaml", **options)
    return load_yaml("out.yaml"), report


def outcomes(report):
    return [row["outcome"] for row in report.sizes]


@pytest.mark.slow
def test_the_example_increment_finds_its_file_and_changes_only_its_lines(cli, logic_folder):
    before = snapshot(logic_folder)
    result = cli("merge", logic_folder, INCREMENT, "out")
    assert result.code == 0
    assert result.err.endswith("sizes: 3 added, 1 improved, 1 kept, 0 worsened; solutions: 1 added, 1 dropped\n")
    assert f"logic/{EQUALITY}:62: improved [128, 128, 64, 512]: 122800.0 -> 141300.0\n" in result.err
    after = snapshot("out")
    assert [path for path in before if before[path] != after[path]] == [EQUALITY]
    assert after[EQUALITY].splitlines()[:38] == before[EQUALITY].splitlines()[:38]
    assert lint("out").findings.rows == []
    assert cli("merge", "out", INCREMENT, "out").code == 0
    assert (snapshot("out"), snapshot(logic_folder)) == (after, before)


@pytest.mark.slow
def test_a_dry_run_writes_nothing(cli, logic_folder):
    result = cli("merge", logic_folder, next(INCREMENT.iterdir()), "out", "--dry-run")
    assert "+    - [3, 141300.0]\n" in result.out
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("force", "expected", "said"),
    [
        (False, [(1, 32, 300), (2, 16, 200), (3, 16, 200), (4, 16, 500)], ["improved", "kept", "kept", "added"]),
        (True, [(1, 32, 300), (2, 32, 150), (3, 32, 200), (4, 16, 500)], ["improved", "worsened", "replaced", "added"]),
    ],
)
@pytest.mark.slow
def test_the_better_score_wins_unless_forced(force, expected, said):
    base = library((1, 8, 200), (2, 16, 200), (3, 16, 200))
    value, report = merged(base, library((1, 32, 300), (2, 32, 150), (3, 32, 200), (4, 16, 500)), force=force)
    assert (choices(value), outcomes(report)) == (expected, said)
    assert value[5] == [solution(16, SolutionIndex=0), solution(32, SolutionIndex=1)]


@pytest.mark.slow
def test_only_solutions_that_the_merge_leaves_unused_are_dropped():
    base = logic([[[m, 8, 1, 8], [m, 200]] for m in (0, 2)], 4, range_tree=[[-1, 2]], tiles=[3])
    value, _ = merged(base, library((0, 512, 300), (2, 512, 300)))
    assert [(s["DepthU"], s["SolutionIndex"]) for s in value[5]] == [(16, 0), (32, 1), (64, 2), (512, 3)]
    assert value[8:10] == [[[-1, 1]], {"TileSelectionIndices": [2]}]


@pytest.mark.parametrize(
    ("base", "incoming", "expected"),
    [
        ([FAST, GENERAL], solution(32, LdcEqualsLdd=True), [32, 16]),
        ([FAST, GENERAL], solution(32), [8, 32]),
        ([solution(8), GENERAL], solution(32), [32, 16]),
        ([solution(8), GENERAL], solution(32, LdcEqualsLdd=False), [8, 32]),
        ([GENERAL], FAST, [16, 8]),
        ([GENERAL], solution(32, AssertBetaValue=1), [16, 32]),
        ([GENERAL], MATRIX, [64]),
        ([MATRIX, solution(16)], solution(32), [64, 32]),
    ],
)
@pytest.mark.slow
def test_twins_stay_and_each_meets_its_like(base, incoming, expected):
    value, _ = merged(library(*((1, kernel, 200) for kernel in base)), library((1, incoming, 300)))
    assert [depth for _, depth, _ in choices(value)] == expected


@pytest.mark.slow
def test_leading_dimensions_count_only_where_a_file_tells_entries_apart_by_them():
    def padded(m, ld):
        return [m, 8, 1, 8, ld, ld, ld, ld]

    base = library((1, 8, 200), (padded(2, 8), 8, 200), (padded(2, 9), 8, 200))
    value, _ = merged(base, library((padded(1, 8), 16, 300), (padded(2, 9), 16, 300)))
    assert value[7] == [[[1, 8, 1, 8], [1, 300]], [padded(2, 8), [0, 200]], [padded(2, 9), [1, 300]]]


@pytest.mark.slow
def test_a_forced_entry_is_not_outranked_by_a_rival():
    value, report = merged(library((1, 8, 400), (1, 16, 300), (1, 64, 150)), library((1, 32, 200)), force=True)
    assert (choices(value), outcomes(report)) == ([(1, 32, 200), (1, 64, 150)], ["worsened", "displaced"])


def test_a_library_for_cu_efficiency_joins_no_plain_one():
    with pytest.raises(WarehouseError, match="only one is a CUEfficiency library"):
        merged(library((1, 8, 200)), [*library((2, 8, 300))[:10], "CUEfficiency"], force=True)


@pytest.mark.slow
def test_units_must_agree_unless_forced():
    gflops, percent = library((1, 8, 200)), library((1, 16, 90))
    for pair in ((gflops, percent), (percent, gflops)):
        with pytest.raises(WarehouseError, match=r"new.yaml:\d+: the scores of \[1, 8, 1, 8\].*--force"):
            merged(*pair)
    assert not Path("out.yaml").exists()
    value, report = merged(gflops, percent, force=True)
    assert (choices(value), outcomes(report)) == ([(1, 16, 90)], ["replaced"])


@pytest.mark.parametrize(
    ("old", "new", "outcome", "note"),
    [
        ((1, 8, 80), (1, 16, 90), "improved", "unknown on both sides"),
        ((1, 8, 200), (2, 16, 90), "added", "mixes scores in gflops and an unknown unit"),
        ((1, 8, 80), (1, 16, math.inf), "kept", "infinite score"),
    ],
)
@pytest.mark.slow
def test_a_doubtful_weighing_has_a_note(old, new, outcome, note):
    _, report = merged(library(old), library(new))
    [warning] = report.warnings
    assert outcomes(report) == [outcome]
    assert note in warning.message


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (2, "gfx942", "different architectures, gfx90a and gfx942"),
        (2, {"Architecture": "gfx90a", "CUCount": 104}, "gfx90a and gfx90a with 104 CUs"),
        (4, {"TransposeA": True}, "different problem types, NT f32 and TT f32"),
        (4, {"DataType": 4}, "NT f32 and NT f16"),
        (4, {"UseBias": 1}, "UseBias 0 and 1"),
        (4, {"GroupedGemm": True}, "GroupedGemm absent and true"),
        (7, [[[1, 8, 1, 8], [5, 300]]], "of the increment names a missing solution"),
        (11, "FreeSize", "different library types"),
    ],
)
@pytest.mark.slow
def test_files_that_do_not_belong_together_are_refused_even_if_forced(place, value, message):
    increment = library((1, 8, 300), library_type="Equality")
    increment[place] = increment[4] | value if place == 4 else value
    with pytest.raises(WarehouseError, match=f"new.yaml: cannot be merged into base.yaml: .*{message}"):
        merged(library((1, 8, 200), library_type="Equality"), increment, force=True)


@pytest.mark.slow
def test_a_problem_type_may_be_spelled_by_another_release():
    increment = library(
        (1, 8, 300), problem={"TransposeB": 1, "Sparse": 0, "UseBeta": True, "TLUA": True, "DataTypeA": 0}
    )
    assert outcomes(merged(library((1, 8, 200)), increment)[1]) == ["improved"]


@pytest.mark.slow
def test_an_incoming_solution_keeps_its_types_loses_its_aliases_and_follows_the_bases_defaults():
    def mapping(defaults, solutions, table):
        head = {"MinimumRequiredVersion": "5.0.0", "ArchitectureName": "gfx950", "ProblemType": logic([])[4]}
        return head | {
            "DefaultSolution": defaults,
            "Solutions": solutions,
            "ExactLogic": table,
            "LibraryType": "Equality",
        }

    shared = [1, 2]
    own = {"A": shared, "B": shared, "Sizes": {1: 2}, "Tiny": 1e-05, "Text": "4", "Same": 1, "Typed": 1.0}
    base = mapping({"Same": 1, "Typed": 1, "Depth": 8, "OnlyBase": 0}, [{"A": 0}], [])
    value, report = merged(base, mapping({"Depth": 16}, [own], [[[1, 1, 1, 1], [0, 0]]]))
    del own["Same"]
    assert repr(value["Solutions"]) == repr([{"A": 0}, own | {"Depth": 16}])
    assert repr(value["ExactLogic"]) == "[[[1, 1, 1, 1], [1, 0]]]"
    assert "&" in Path("new.yaml").read_text()
    assert "&" not in Path("out.yaml").read_text()
    assert ["OnlyBase" in warning.message for warning in report.warnings] == [True]


@pytest.mark.slow
def test_ranges_merge_by_their_bounds_and_free_size_libraries_by_their_solutions():
    boxes = [[1, -1, 1, 1, 1, 1, 1, k] for k in (8, 16)]
    value, _ = merged(*(library((box, 8, 200), library_type="Range") for box in boxes))
    assert [box for box, _ in value[7]] == boxes
    value, _ = merged(*(logic(None, [solution(8), solution(d)], library_type="FreeSize") for d in (16, 32)))
    assert (value[5], value[7]) == ([solution(8), solution(16), solution(32)], None)


@pytest.mark.slow
def test_a_range_tree_of_the_increment_is_not_skipped_without_a_warning():
    _, report = merged(library((1, 8, 200)), library((2, 8, 200), range_tree=[[-1, 0]]))
    assert "range tree is not merged" in report.warnings[0].message


@pytest.mark.slow
def test_unpaired_files_are_copied_and_doubtful_partners_refused():
    for path in ("base/a/x.yaml", "base/b/x.yaml", "new/c/x.yaml"):
        write_yaml(path, library((1, 8, 200)))
    write("base/README", "text")
    assert merge("base", "new", "out").copied == ["c/x.yaml"]
    assert snapshot("out") == snapshot("base") | snapshot("new")
    write_yaml("new/x.yaml", library((2, 8, 200)))
    with pytest.raises(WarehouseError, match=r"the base has a/x\.yaml, but not exactly one file"):
        merge("base", "new", "refused")
    assert not Path("refused").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.slow
def test_the_base_keeps_its_encoding_and_line_ends(encoding):
    base = EXAMPLES / "logic" / EQUALITY
    merge(base, next(INCREMENT.iterdir()), "plain.yaml")
    saved = write("a [1] 'é'.yaml", base.read_text().replace("\n", "\r\n").encode(encoding))
    merge(saved, next(INCREMENT.iterdir()), saved)
    assert saved.read_bytes() == Path("plain.yaml").read_text().replace("\n", "\r\n").encode(encoding)


@pytest.mark.slow
def test_a_json_file_stays_json():
    base = write("base.json", json.dumps(library((1, 8, 200)), indent=1))
    merge(base, write_yaml("new.yaml", library((1, solution(16, Name="a"), 300), (2, 8, 200.5))), base)
    assert choices(json.loads(base.read_text())) == [(1, 16, 300), (2, 8, 200.5)]


@pytest.mark.slow
def test_an_unforced_merge_lowers_no_score_and_loses_no_size():
    bases, increments = write_libraries("base", seed=2), write_libraries("new", seed=3)
    merge("base", "new", "out")
    for name, base in bases.items():
        value = load_yaml(f"out/{name}")
        old, new = best_scores(base, "LdcEqualsLdd"), best_scores(increments[name], "LdcEqualsLdd")
        best = {key: max(old.get(key, 0), new.get(key, 0)) for key in old | new}
        assert best_scores(value, "LdcEqualsLdd") == best, name
        assert set(choices(value)) <= {*choices(base), *choices(increments[name])}, name
    assert diff("base", "out", threshold=0).regressions == 0
    assert not any(row["applies"] for row in merge("out", "new", "again").sizes)


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.slow
def test_merging_files_into_themselves_changes_nothing(logic_folder, force):
    write_libraries(logic_folder / "random", seed=4)
    assert set(outcomes(merge(logic_folder, logic_folder, "out", force=force))) == {"kept"}
    assert snapshot("out") == snapshot(logic_folder)


def test_real_files_merge_into_themselves_and_restore_their_pruned_copies(cli, shared):
    real = shared / "data/logic"
    merge(real, real, "same", force=True)
    assert snapshot("same") == snapshot(real)
    for path in Path("same").rglob("*.yaml"):
        if path.stat().st_size > 500_000:
            path.unlink()
    assert cli("prune", "same", "pruned", "--where", "(m + n + k) % 3 = 0", "--drop-unused").code == 0
    assert outcomes(merge("pruned", "same", "restored")).count("added") > 100
    assert diff("same", "restored", threshold=0).changes.rows == []


@pytest.mark.slow
def test_a_destination_that_ends_in_a_slash_is_a_folder(cli):
    write_yaml("base.yaml", library((1, 8, 200)))
    write_yaml("new.yaml", library((2, 8, 200)))
    assert cli("merge", "base.yaml", "new.yaml", "merged/").code == 0
    assert choices(load_yaml("merged/base.yaml")) == [(1, 8, 200), (2, 8, 200)]
