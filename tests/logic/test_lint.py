import json
import math
import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.logic.logic_files import best_scores, solution, write_libraries
from tests.support import EQUALITY, EXAMPLES, load_yaml, logic, read_csv, rows, snapshot, write, write_yaml
from warehouse import Warehouse, lint

SIZE, OTHER = [64, 32, 1, 256], [8, 8, 1, 8]
DEFECTS = EXAMPLES / "tuning/defects"
FIXABLE = {"duplicate_solution", "unused_solution", "misnumbered_solution", "repeated_entry"}


def rules(value, path="a.yaml"):
    return [row["rule"] for row in lint(write_yaml(path, value)).findings]


@pytest.mark.slow
def test_findings_have_path_line_severity_and_rule(cli):
    shutil.copytree(DEFECTS, "d")
    result = cli("lint", "d", "--format", "json")
    found = json.loads(result.out)
    lines = Path(found[0]["path"]).read_text().splitlines()
    assert [(row["severity"], row["rule"], lines[row["line"] - 1].strip()) for row in found] == [
        ("defect", "unused_solution", "- DepthU: 64"),
        ("defect", "duplicate_solution", "- DepthU: 64"),
        ("defect", "misnumbered_solution", "- DepthU: 64"),
        ("defect", "repeated_entry", "- - [1024, 1024, 1, 1024]"),
        ("warning", "infinite_score", "- - [512, 512, 1, 512]"),
    ]
    assert (result.code, result.err) == (1, "4 defects, 1 warning in 1 logic file; --fix would fix 4 defects\n")


@pytest.mark.slow
def test_the_example_libraries_and_their_twins_are_clean(cli):
    assert cli("lint", EXAMPLES / "logic") == (0, "", "no findings in 5 logic files\n")


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({"LdcEqualsLdd": True}, {"LdcEqualsLdd": False}, []),
        ({}, {"LdcEqualsLdd": False}, []),
        ({}, {"MatrixInstruction": [16, 16, 4, 1]}, ["alternative_entry"]),
        ({"AssertBetaValue": False}, {"AssertBetaValue": 0}, ["alternative_entry"]),
        ({}, {"AssertCEqualsD": True}, ["alternative_entry"]),
        ({}, {"AssertAlphaValue": False, "MatrixInstruction": []}, ["competing_entry"]),
        ({"LdcEqualsLdd": True}, {"LdcEqualsLdd": True}, ["competing_entry"]),
    ],
)
@pytest.mark.slow
def test_two_solutions_for_one_size(first, second, expected):
    assert rules(logic([[SIZE, [0, 5]], [SIZE, [1, 4]]], [solution(8, **first), solution(16, **second)])) == expected


def test_other_leading_dimensions_make_another_size():
    assert rules(logic([[[*SIZE, 1, 1, 1, ldb], [0, 5]] for ldb in (1, 2)], 1)) == []


@pytest.mark.parametrize(
    "value",
    [
        logic([[SIZE, [0, 5]]], 3, range_tree=[[-1, [[64, 1]]]], tiles=[2]),
        logic([], 3),
        logic(None, 3, library_type="GridBased"),
        logic([[SIZE, [0, 5]]], 3, library_type="FreeSize"),
    ],
)
@pytest.mark.slow
def test_a_solution_needs_no_entry_to_be_in_use(value):
    assert rules(value) == []


@pytest.mark.slow
def test_a_range_library_is_checked_too():
    box = [1, -1, 1, 1, 1, 1, 1, -1]
    assert rules(logic([[box, [0, 0]], [box, [0, 0]]], 2, library_type="Range")) == [
        "unused_solution",
        "repeated_entry",
    ]


@pytest.mark.slow
def test_the_library_type_must_fit_its_folder(monkeypatch):
    value = logic([], library_type="GridBased")
    assert rules(value, "GridBased/a.yaml") == []
    assert rules(value, "Equality/a.yaml") == ["misplaced_library"]
    monkeypatch.chdir("Equality")
    assert rules(value) == ["misplaced_library"]


def test_a_stray_comma_is_found_in_the_header_and_in_a_solution(cli):
    solutions = [solution(8, Z="False,"), solution(16, Note="a,", Flag=True, Z=1)]
    result = cli("lint", write_yaml("a.yaml", logic([], solutions, problem={"ComplexConjugateA": "True,"}), flow=False))
    assert result.out.count("stray_comma") == 2
    assert "Z: False, is text" in result.out
    assert result.code == 0


@pytest.mark.parametrize("gap", ["", "\N{NO-BREAK SPACE}"])
@pytest.mark.slow
def test_a_value_that_ran_into_its_key_is_found(gap):
    text = write_yaml("a.yaml", logic([])).read_text().replace("TransposeB: true", f"TransposeB:{gap}true")
    [finding] = lint(write("a.yaml", text)).findings
    assert (finding["rule"], finding["message"].partition(" is ")[0]) == ("missing_blank", f"TransposeB:{gap}true")


def test_a_solution_may_spell_its_problem_type_otherwise_but_not_contradict_it():
    types = [{"TransposeA": 0, "Extra": 1}, "derive", {"TransposeA": True}]
    [finding] = lint(
        write_yaml("a.yaml", logic([], [solution(n, ProblemType=t) for n, t in enumerate(types, 1)]))
    ).findings
    assert finding["message"] == "TransposeA is true here and false in the problem type of the file"


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (logic([[SIZE, [0, 1]], [OTHER, [2, 1]]], 2), ["unused_solution", "missing_solution"]),
        (logic([[SIZE, [0, 1]]], 2, tiles=[-1]), ["unused_solution", "missing_solution"]),
        (logic(None, [solution(8)] * 2, library_type="GridBased"), ["duplicate_solution"]),
    ],
)
@pytest.mark.slow
def test_a_file_whose_positions_must_stay_is_not_fixed(value, expected):
    path = write_yaml("a.yaml", value)
    before = path.read_bytes()
    assert [(row["rule"], row["fixable"]) for row in lint(path, fix=True).findings] == [(r, False) for r in expected]
    assert path.read_bytes() == before


@pytest.mark.slow
def test_a_fix_redirects_every_use_and_keeps_the_best_score():
    solutions = [solution(depth, SolutionIndex=9) for depth in (4, 8, 8, 16, 32)]
    table = [[SIZE, [1, 5.0]], [SIZE, [2, 7.0]], [SIZE, [2, math.nan]]]
    path = write_yaml("a.yaml", logic(table, solutions, range_tree=[[64, 2], [-1, 3]], tiles=[4]))
    assert lint(path, fix=True).findings.rows == []
    solutions = [solution(depth, SolutionIndex=n) for n, depth in enumerate((8, 16, 32))]
    assert load_yaml(path) == logic([[SIZE, [0, 7.0]]], solutions, range_tree=[[64, 0], [-1, 1]], tiles=[2])


@pytest.mark.slow
def test_a_fix_renumbers_a_decision_tree():
    value = {"ArchitectureName": "gfx90a", "ProblemType": logic([])[4], "LibraryType": "DecisionTree"}
    value |= {"Solutions": [solution(d) for d in (8, 8, 16)], "Library": [{"fallback": 1, "trees": [{"solution": 2}]}]}
    lint(write_yaml("a.yaml", value), fix=True)
    assert load_yaml("a.yaml")["Library"] == [{"fallback": 0, "trees": [{"solution": 1}]}]


@pytest.mark.slow
def test_a_fix_touches_only_what_it_must_and_reports_what_remains(cli, logic_folder):
    shutil.copytree(DEFECTS, logic_folder / "d")
    write_yaml(logic_folder / "warned.yaml", logic([[SIZE, [0, math.inf]]], 1))
    before = snapshot(logic_folder)
    dry = cli("lint", logic_folder, "--fix", "--dry-run")
    assert (dry.code, snapshot(logic_folder)) == (1, before)
    assert "-    SolutionIndex: 7\n+    SolutionIndex: 1\n" in dry.out

    fixed = cli("lint", logic_folder, "--fix")
    assert (fixed.code, fixed.err) == (0, "fixed 4 defects in 1 file\n2 warnings in 7 logic files\n")
    assert fixed.out == cli("lint", logic_folder).out
    assert [path[:2] for path, content in snapshot(logic_folder).items() if content != before[path]] == ["d/"]


@pytest.mark.slow
def test_a_fix_leaves_no_defect_and_each_size_its_solutions_and_scores():
    values = write_libraries("files", seed=1)
    report = lint("files", fix=True)
    assert ({row["rule"] for row in report.fixed}, report.defects) == (FIXABLE, 0)
    for name, value in values.items():
        keys = "DepthU", "LdcEqualsLdd"
        assert best_scores(load_yaml(f"files/{name}"), *keys) == best_scores(value, *keys), name


@pytest.mark.slow
def test_a_collection_is_linted_by_name(cli):
    shutil.copytree(DEFECTS, "d")
    cli("sync", "d", "--name", "release")
    assert cli("lint", "release").out.count("defect") == 4
    assert cli("lint", "release", "--db", "warehouse.duckdb").code == 1
    assert "name its folder" in cli("lint", "release", "--fix").err
    assert "no such file or folder" in cli("lint", "other").err
    assert "no collection 'other'; it has release" in cli("lint", "other", "--db", "warehouse.duckdb").err
    write(next(Path("d").iterdir()), "- {MinimumRequiredVersion: 4.33.0}\n")
    cli("sync", "d", "--name", "release")
    assert "failed at the last sync" in cli("lint", "release").err


def test_the_samples_have_the_expected_counts(wh, shared):
    wh.sync(shared / "data/logic")
    found = Counter(rows(wh, "SELECT path, rule FROM logic_findings"))
    extra = "SELECT path, count(*) - count(DISTINCT size) FROM _logic_shared_sizes JOIN raw_files USING (file_id)"
    repeats = dict(rows(wh, f"{extra} GROUP BY path"))
    named_elsewhere = """
        SELECT path, count(*) FROM (
            SELECT path FROM _logic_solution_uses JOIN raw_files USING (file_id)
            GROUP BY path, solution_position HAVING count(entry_no) = 0
        ) GROUP BY path
    """
    referenced = dict(rows(wh, named_elsewhere))
    for row in read_csv(shared / "expected/logic/lint.csv"):
        path = row["file"]
        assert repeats.get(path, 0) == int(row["repeated_sizes"]), path
        assert found[path, "repeated_entry"] == int(row["repeated_same_solution"]), path
        assert found[path, "missing_solution"] == int(row["dangling_entries"]), path
        assert found[path, "duplicate_solution"] == int(row["duplicate_solutions"]), path
        assert found[path, "misnumbered_solution"] == int(row["solution_index_mismatch"]), path
        without_entry = row["solutions_without_entry"]
        assert found[path, "unused_solution"] == (int(without_entry) - referenced.get(path, 0) if without_entry else 0)


def test_the_corpus_has_the_surveyed_findings_and_a_fix_removes_them(corpus, corpus_db, wh):
    resolved = """
        SELECT path, m, n, batch, k, ldd, ldc, lda, ldb, fingerprint, max(score)
        FROM logic_sizes WHERE path IN ? GROUP BY ALL ORDER BY ALL
    """
    with Warehouse(corpus_db, read_only=True) as warehouse:
        assert sorted(
            rows(warehouse, "SELECT rule, count(*), count(DISTINCT path) FROM logic_findings GROUP BY 1")
        ) == [
            ("alternative_entry", 20, 5),
            ("competing_entry", 933, 47),
            ("duplicate_solution", 960 + 316, 35 + 10),
            ("empty_library", 2, 2),
            ("infinite_score", 144, 48),
            ("misnumbered_solution", 284 + 14, 26 + 9),
            ("misplaced_library", 1 + 12, 1 + 12),
            ("problem_type_conflict", 8, 1),
            ("repeated_entry", 432, 12),
            ("shadowed_entry", 19_481, 282),
            ("stray_comma", 10, 3),
            ("unused_solution", 1065 - 103 + 63, 32 + 7),  # Range trees name 103.
            ("wrong_isa", 118 + 1, 118 + 1),
        ]
        paths = [path for (path,) in rows(warehouse, "SELECT DISTINCT path FROM logic_findings WHERE fixable")]
        assert sorted(paths) == [
            path for (path,) in rows(warehouse, "SELECT DISTINCT path FROM logic_fixes ORDER BY 1")
        ]
        before = rows(warehouse, resolved, [paths])
    for path in paths:
        write(Path("copy", path), (corpus / path).read_bytes())
    report = lint("copy", fix=True)
    assert {row["rule"] for row in report.fixed} == FIXABLE
    assert report.defects == 0
    wh.sync("copy")
    assert rows(wh, resolved, [paths]) == before


@pytest.mark.slow
def test_an_empty_file_among_logic_files_is_a_defect(cli):
    write("logic/good.yaml", (EXAMPLES / "tuning/increment" / Path(EQUALITY).name).read_bytes())
    write("logic/.gitkeep", "")
    assert cli("lint", "logic").code == 0
    write("logic/lost.yaml", "")
    cli("sync", "logic")
    for options, path in ((["--fix"], "logic/lost.yaml"), (["--db", "warehouse.duckdb"], "lost.yaml")):
        result = cli("lint", "logic", "--format", "csv", *options)
        assert (result.code, "lost.yaml" in result.err) == (1, False)
        assert f"\n{path},,defect,empty_file," in result.out


def test_a_mistyped_library_type_is_a_defect_and_a_new_one_a_warning():
    for name in ("Gridbased", "Equalty", "Oracle", "Manhattan"):
        write_yaml(f"types/{name}.yaml", logic([[SIZE, [0, 1.0]]], 1, library_type=name))
    write_yaml("types/null.yaml", logic([[SIZE, [0, 1.0]]], [solution(None, SolutionIndex=0)]))
    assert [(Path(row["path"]).stem, row["severity"], row["rule"]) for row in lint("types").findings] == [
        ("Equalty", "defect", "unknown_type"),
        ("Gridbased", "defect", "unknown_type"),
        ("Oracle", "warning", "unknown_type"),
        ("null", "defect", "wrong_type"),
    ]


@pytest.mark.parametrize("layout", ["list", "mapping"])
def test_two_files_joined_into_one_are_refused(cli, layout):
    value = logic([[SIZE, [0, 1.0]]], 1, library_type="Equality")
    if layout == "mapping":
        value = {"ArchitectureName": "gfx942", "ProblemType": value[4], "Solutions": value[5], "ExactLogic": value[7]}
        value["LibraryType"] = "Equality"
    text = write_yaml("a.yaml", value).read_text()
    line = text.count("\n") + 1 + (text[: text.index("Solutions:")].count("\n") if layout == "mapping" else 0)
    result = cli("lint", write("a.yaml", text * 2))
    assert (result.code, result.err.partition(" ")[0]) == (2, f"a.yaml:{line}:")
    assert "a second logic file" in result.err


def test_an_entry_pasted_below_the_library_type_is_a_defect():
    path = write_yaml("a.yaml", logic([[SIZE, [0, 1.0]]], 1, library_type="Equality"))
    write(path, path.read_text() + "  - - [100, 100, 1, 100]\n    - [0, 0.0]\n")
    [finding] = lint(path).findings
    assert (finding["severity"], finding["rule"]) == ("defect", "unknown_type") and "one word" in finding["message"]


def test_a_size_or_tile_below_1_is_a_warning():
    value = logic([[[8, -8, 1, 8], [0, 1.0]], [[8, 8, 1, 8], [1, 1.0]]], [{"DepthU": 8}, {"MacroTile0": 0}])
    found = lint(write_yaml("a.yaml", value)).findings
    assert [(row["severity"], row["message"]) for row in found if row["rule"] == "impossible_value"] == [
        ("warning", "solution 1 has a MacroTile0 below 1; correct it"),
        ("warning", "the size [8, -8, 1, 8] has a number below 1; correct it"),
    ]
