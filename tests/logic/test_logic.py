import hashlib
import json
import math

import pytest

from tests.support import EQUALITY, EXAMPLES, logic, read_csv, rows, write, write_yaml
from warehouse import Warehouse

ENTRY = [[64, 32, 2, 256], [1, 46.5]]
COUNTS = """
    WITH entries AS (
        SELECT path, solution_position, m + n + batch + k AS first_four FROM logic_sizes
        UNION ALL SELECT path, solution_position, m_min + m_max + n_min + n_max FROM logic_ranges
    )
    SELECT l.path, coalesce(s.solutions, 0), coalesce(e.entries, 0), coalesce(positions, 0), coalesce(first_four, 0)
    FROM logic_libraries AS l
    LEFT JOIN (SELECT path, count(*) AS solutions FROM logic_solutions GROUP BY path) AS s USING (path)
    LEFT JOIN (
        SELECT path, count(*) AS entries, sum(solution_position) AS positions, sum(first_four) AS first_four
        FROM entries GROUP BY path
    ) AS e USING (path)
"""


def expected_counts(path):
    return sorted((row.pop("file"), *map(int, row.values())) for row in read_csv(path))


def loaded(wh, value, sql):
    assert wh.sync(write_yaml("logic/a.yaml", value)).errors == []
    return rows(wh, sql)


def test_the_samples_have_pyyamls_counts(wh, shared):
    wh.sync(shared / "data/logic")
    assert sorted(rows(wh, COUNTS)) == expected_counts(shared / "expected/logic/counts.csv")


def test_the_corpus_has_pyyamls_counts_and_comes_back_byte_for_byte(corpus, corpus_db, shared, tmp_path):
    expected = expected_counts(shared / "expected/logic/corpus-counts.csv")
    with Warehouse(corpus_db, read_only=True) as warehouse:
        assert sorted(rows(warehouse, COUNTS)) == expected
        twice = "SELECT count(*) - count(DISTINCT (path, fingerprint)) FROM logic_solutions"
        assert rows(warehouse, twice) == [(960 + 316,)]
        assert warehouse.export("logic-corpus", out="out").written == len(expected) == 2957
    for path, *_ in expected:
        assert (tmp_path / "out" / path).read_bytes() == (corpus / path).read_bytes()
        (tmp_path / "out" / path).unlink()


def test_an_entry_has_its_line_solution_and_library(wh):
    wh.sync(EXAMPLES / "logic")
    sql = "SELECT line, arch, trans_a, trans_b, dtype, m, n, batch, k, lda, solution_name, score, score_unit"
    [(line, *row)] = rows(wh, f"{sql} FROM logic_sizes WHERE path = ? AND entry_no = 7", [EQUALITY])
    name = "Cijk_Alik_Bljk_BBS_BH_MT64x32x128_GSU2"
    assert row == ["gfx942", "T", "N", "bf16", 128, 128, 64, 512, None, name, 122800, "gflops"]
    assert "[128, 128, 64, 512]" in (EXAMPLES / "logic" / EQUALITY).read_text().splitlines()[line - 1]


def test_a_range_library_has_bounds_and_applies_its_defaults(wh):
    wh.sync(EXAMPLES / "logic/gfx950")
    assert rows(wh, "FROM logic_sizes") == []
    sql = "SELECT m_min, m_max, n_max, k_min, solution_position FROM logic_ranges ORDER BY entry_no"
    assert rows(wh, sql) == [(16, -1, 1, 512, 0), (16, -1, 2, 512, 1)]
    sql = "SELECT depth_u, work_group, parameters ->> '$.AssertSizeEqual.1' FROM logic_solutions ORDER BY line"
    assert rows(wh, sql) == [(16, "64x16x1", "1"), (32, "64x16x1", "2")]


@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        ({"LibraryType": "Matching", "Library": {"distance": "Equality", "table": [ENTRY]}}, ("Equality", 1)),
        (
            {"LibraryType": "DecisionTree", "Library": [{"fallback": 1, "trees": [{"solution": 0}]}]},
            ("DecisionTree", 0),
        ),
    ],
)
def test_the_classic_mapping_layout(wh, extra, expected):
    parts = logic([])
    value = {"ArchitectureName": "gfx90a", "CUCount": 104, "ProblemType": parts[4], "Solutions": parts[5]} | extra
    sql = "SELECT dialect, cu_count, library_type, (SELECT count(*) FROM logic_sizes) FROM logic_libraries"
    assert loaded(wh, value, sql) == [("classic", 104, *expected)]


@pytest.mark.parametrize(
    ("library_type", "version", "problem", "expected"),
    [
        (None, "4.33.0", {"DataType": 11}, "bf8"),
        (None, "4.33.0", {"DataType": 12}, "fp8/bf8"),
        ("Equality", "4.33.0", {"DataType": 11}, "fp8"),
        ("Equality", "5.0.0", {"DataType": 11}, "fp8_fnuz"),
        ("Equality", "4.33.0", {"DataType": 4, "DataTypeA": 11, "DataTypeB": 4}, "fp8/f16"),
        ("Equality", "4.33.0", {"DataType": 99}, "99"),
    ],
)
def test_type_codes_depend_on_the_generation(wh, library_type, version, problem, expected):
    value = logic([], library_type=library_type, problem=problem)
    value[0] = {"MinimumRequiredVersion": version}
    assert loaded(wh, value, "SELECT dtype, dest_dtype FROM logic_libraries") == [(expected, None)]


def test_transposes_may_be_numbers_and_conjugate(wh):
    value = logic([], problem={"TransposeA": 1, "ComplexConjugateA": True, "TransposeB": 0})
    assert loaded(wh, value, "SELECT trans_a, trans_b FROM logic_libraries") == [("C", "N")]


@pytest.mark.parametrize(
    ("indices", "size", "expected"),
    [
        (3, [2, 3, 4], (2, 3, 1, 4, None, None, None)),
        (3, [2, 3, 4, 5, 6, 7, 8], (2, 3, 1, 4, 5, 8, None)),
        (4, [1, 2, 3, 4, 5, 6, 7, 8], (1, 2, 3, 4, 5, 8, None)),
        (5, [1, 2, 3, 4, 5], (1, 2, 3, 4, None, None, "5")),
    ],
)
def test_sizes_follow_the_number_of_indices(wh, indices, size, expected):
    value = logic([[size, [0, 0]]], problem={"TotalIndices": indices})
    assert loaded(wh, value, "SELECT m, n, batch, k, ldd, ldb, more_indices FROM logic_sizes") == [expected]


@pytest.mark.parametrize(
    ("score", "metric", "unit"),
    [
        (100, "DeviceEfficiency", None),
        (math.inf, None, None),
        (100.5, None, "gflops"),
        (101, "CUEfficiency", "gflops_per_cu"),
    ],
)
def test_only_a_finite_score_above_100_proves_the_unit(wh, score, metric, unit):
    value = logic([[[1, 1, 1, 1], [0, score]]])
    value[10] = metric
    assert loaded(wh, value, "SELECT score, score_unit FROM logic_sizes") == [(score, unit)]


def test_a_fingerprint_ignores_labels_and_order_but_not_types(wh):
    solutions = [
        {"A": 1, "B": {"x": 1e-5, "y": "4"}, "SolutionIndex": 0, "SolutionNameMin": "one"},
        {"KernelNameMin": "two", "B": {"y": "4", "x": 1e-5}, "A": 1},
        *({"A": a, "B": {"x": 1e-5, "y": "4"}} for a in (1.0, True, "1", None, math.inf)),
    ]
    found = loaded(wh, logic([], solutions), "SELECT fingerprint, parameters FROM logic_solutions ORDER BY line")
    assert found[0][0] == found[1][0] == hashlib.sha256(b'{"A":1,"B":{"x":0.00001,"y":"4"}}').hexdigest()[:32]
    assert len({fingerprint for fingerprint, _ in found}) == 6
    assert [json.loads(parameters) for _, parameters in found] == solutions
    assert json.loads(found[3][1])["A"] is True


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[4096, 16, 1, 4096]", "[4096, many, 1, 4096]", "expected a whole number in this entry, found 'many'"),
        ("[4096, 16, 1, 4096]", "[4096, 16.5, 1, 4096]", "expected a whole number"),
        ("[4096, 16, 1, 4096]", "[4096, 16, 4096]", "expected 4 size numbers"),
        ("[4096, 16, 1, 4096]\n    - [2, 41200.5]", "[4096, 16, 1, 4096]", r"expected [[sizes], [solution, score]]"),
        ("[4096, 16, 1, 4096]\n    - [2, 41200.5]", "[4096, 16, 1, 4096]\n    - [2, 1e-05]", "expected a score"),
        ("[4096, 16, 1, 4096]", "[4096, 16, 1, 4096]]", "invalid YAML"),
    ],
)
def test_a_bad_entry_fails_the_file_at_its_line(wh, old, new, message):
    text = (EXAMPLES / "logic" / EQUALITY).read_text()
    [error] = wh.sync(write("bad/a.yaml", text.replace(old, new))).errors
    assert str(error).startswith(f"bad/a.yaml:{text[: text.index(old)].count(chr(10)) + 1}: {message}")
    assert rows(wh, "FROM logic_solutions") == []


@pytest.mark.parametrize("example", [EQUALITY, "gfx950/Range/gfx950_Cijk_Alik_Bljk_F8HS_BH.yaml"])
@pytest.mark.slow
def test_a_file_cut_anywhere_fails(wh, example):
    text = (EXAMPLES / "logic" / example).read_text()
    cuts = [*range(90, len(text) - 1, 13), len(text) - 3]
    for cut in cuts:
        write(f"cut/{cut}.yaml", text[:cut])
    report = wh.sync("cut")
    assert report.failed == len(cuts)
    assert all(error.line for error in report.errors)


def test_a_classic_file_cut_in_its_last_word_or_among_its_solutions_fails(wh):
    write("cut/word.yaml", write_yaml("whole.yaml", logic([ENTRY])).read_text().removesuffix("fficiency\n"))
    parts = logic([])
    trees = {"ArchitectureName": "gfx90a", "Library": [{"fallback": 2, "trees": []}], "LibraryType": "DecisionTree"}
    write_yaml("cut/solutions.yaml", trees | {"ProblemType": parts[4], "Solutions": parts[5][:2]})
    assert [error.message for error in wh.sync("cut").errors] == [
        "the file ends after 2 solutions, but names solution 2; is it cut off?",
        "the file ends in the unknown word 'DeviceE'; is it cut off?",
    ]


def test_a_classic_mapping_cut_within_its_last_solution_gets_a_warning(wh):
    parts = logic([])
    head = {"ArchitectureName": "gfx90a", "Library": [{"fallback": 2, "trees": []}], "LibraryType": "DecisionTree"}
    text = write_yaml("in/whole.yaml", head | {"ProblemType": parts[4], "Solutions": parts[5]}, False).read_text()
    write("in/line.yaml", text[: text.rindex("  SolutionNameMin")])
    write("in/word.yaml", text[:-3])
    assert wh.sync("in").loaded == 3
    last = text.count("\n")
    assert rows(wh, "SELECT path, line, message LIKE '%cut off' FROM load_problems ORDER BY path") == [
        ("line.yaml", last - 1, True),
        ("word.yaml", last, True),
    ]


def test_an_entry_without_its_solution_loads_with_a_warning(wh):
    assert loaded(wh, logic([[[1, 1, 1, 1], [7, 0]]]), "SELECT solution_position, solution_name FROM logic_sizes") == [
        (7, None)
    ]
    assert "names solution 7" in rows(wh, "SELECT message FROM load_problems")[0][0]


def test_a_solutions_file_is_not_logic(wh):
    assert wh.sync(write_yaml("a/s.yaml", [{"MinimumRequiredVersion": "4.33.0"}, {"ProblemSizes": []}])).skipped == 1
