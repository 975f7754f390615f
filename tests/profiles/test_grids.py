import shutil
from itertools import product

import duckdb
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.profiles.support import PROFILES, row, write_profile
from tests.support import read_csv, snapshot, write
from warehouse import extend
from warehouse.commands.extend.grid_expressions import ExpressionError, Translator

NAMES = {"order": "a", "M": "b", "m": "c"}


def write_grid(**pattern):
    write_profile("Pad.csv", [row("7", "7")])
    pattern = {"iterators": {"n": [0, 1]}, "inputs": ["(n,)"], "outputs": ["(n,)"]} | pattern
    return write("grid.yaml", yaml.safe_dump({"patterns": {"p": pattern}}, sort_keys=False, default_flow_style=None))


def new_rows(path, *columns):
    return [tuple(cells[column] for column in columns) for cells in read_csv(path)[1:]]


@pytest.mark.slow
def test_a_pattern_is_filtered_and_filled():
    write_grid(
        iterators={"rows": [100, 3], "width": [64, 70]},
        constants={"tile": 8},
        constraints=["width % tile == 0"],
        inputs=["(rows, width)", "()", "(width // tile,)"],
        outputs=["(width, align(rows, tile))"],
        input_formats=["ND", None, "ND"],
    )
    extend("Pad.csv", grid="grid.yaml")
    found = new_rows("Pad.csv", "Input Shapes", "Output Shapes", "Input Formats")
    assert found == [("3,64;;8", "64,8", "ND;NULL;ND"), ("100,64;;8", "64,104", "ND;NULL;ND")]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("order + M % m * 2", lambda a, b, c: a + b % c * 2),
        ("-order // m--M", lambda a, b, c: -a // c + b),
        ("order * M // m % 5 - 1 - M", lambda a, b, c: a * b // c % 5 - 1 - b),
        ("max(order, M, 0) + min(abs(M), m)", lambda a, b, c: max(a, b, 0) + min(abs(b), c)),
        ("align(order, abs(m))", lambda a, _, c: -(-a // abs(c)) * abs(c)),
        ("order < M <= m == 3", lambda a, b, c: a < b <= c == 3),
    ],
)
def test_expressions_mean_what_they_do_in_python(text, meaning):
    (sql,) = Translator(NAMES).dimensions(f"({text},)")
    points = list(product([-7, -3, 3, 8], repeat=3))
    found = duckdb.sql(f"SELECT {sql} FROM (VALUES {str(points)[1:-1]}) AS t (a, b, c)").fetchall()
    assert found == [(meaning(*point),) for point in points]


@given(st.lists(st.sampled_from([*NAMES, *"12+-*%(),<", "//", "==", "not", "and", "min", "abs("]), max_size=8))
def test_any_expression_gives_valid_sql_or_a_message(tokens):
    translator, text = Translator(NAMES), " ".join(tokens)
    for translate in (lambda: [translator.condition(text)], lambda: translator.dimensions(text)):
        try:
            columns = translate()
        except ExpressionError:
            continue
        assert len(duckdb.sql(f"SELECT {', '.join(['1', *columns])} FROM (SELECT 1 a, 2 b, 3 c)").fetchall()) == 1


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ({"inputs": ["(len(n),)"]}, "grid.yaml:5: in '(len(n),)': 'len(n)' is not allowed"),
        ({"inputs": ["(n / 2,)"]}, "'n / 2' is not allowed"),
        ({"inputs": ["(n * 1.5,)"]}, "is not allowed"),
        ({"inputs": ["(k,)"]}, "'k' is not an iterator or a constant"),
        ({"inputs": ["(max(1, 4 // n),)"]}, "grid.yaml:2: pattern p divides by zero"),
        ({"constraints": ["4 % n == 0"]}, "divides by zero"),
        ({"inputs": [f"(n * {10**17} * 1000,)"]}, "more than 18 digits"),
        ({"inputs": [f"(n * {10**17} * 20,)"]}, "more than 18 digits"),
        ({"inputs": ["(n, , n)"]}, "a value is missing"),
        ({"inputs": ["n # , 2"]}, "'#' is not allowed"),
        ({"inputs": ["n.real"]}, "'n.real' is not allowed"),
        ({"inputs": ["n" + " + 1" * 5000]}, "grid.yaml:5: "),
        ({"constraint": []}, "unknown key 'constraint'"),
        ({"iterators": {"n": "TOKENS"}}, "no list is named 'TOKENS'"),
        ({"iterators": {"n": [1.5]}}, "1.5 is not a whole number"),
        ({"iterators": {key: list(range(60)) for key in "nabc"}}, "12,960,000 points, above the limit"),
    ],
)
def test_a_bad_grid_is_refused(pattern, message, cli):
    write_grid(**pattern)
    result = cli("extend", "Pad.csv", "--grid", "grid.yaml", "--max-gib", "0")
    assert result.code == 2 and message in result.err
    assert len(read_csv("Pad.csv")) == 1


@pytest.mark.slow
def test_a_sample_is_the_same_every_time():
    write_grid(iterators={"n": list(range(100, 1300))}, constraints=["n != 0 and 1 // n == 0"])
    report = extend("Pad.csv", grid="grid.yaml", out="default.csv")
    assert report.files.rows[0][1] == 1000 and "sampled 1,000 of the grid's 1,200" in report.warnings[0].message
    assert extend("Pad.csv", grid="grid.yaml", out="all.csv", max_rows=0).files.rows[0][3] == 1200
    assert [extend("Pad.csv", grid="grid.yaml", max_rows=5).files.rows[0][3] for _ in range(2)] == [5, 0]


@pytest.mark.slow
def test_points_with_huge_tensors_are_left_out():
    write_grid(iterators={"n": [2**32, 2**32 + 1]})
    assert "above 32 GiB: 1" in extend("Pad.csv", grid="grid.yaml").warnings[0].message
    assert new_rows("Pad.csv", "Input Shapes") == [(str(2**32),)]


@pytest.mark.slow
def test_a_folder_is_extended_by_the_assignments(cli):
    shutil.copytree(PROFILES / "operators", "p/v1")
    write_profile("p/v2/RmsNorm.csv", [])
    before = snapshot("p")
    report = extend("p", grid=PROFILES / "grid.yaml")
    assert report.files.rows == [("v1/MatMulV2.csv", 3, 1, 2), ("v1/RmsNorm.csv", 3, 2, 1)]
    assert [problem.path for problem in report.warnings] == ["p/v2/RmsNorm.csv"]
    assert sorted(path for path, data in snapshot("p").items() if data != before[path]) == [
        row[0] for row in report.files.rows
    ]
    result = cli("extend", "p/v1/FusedInferAttentionScore.csv", "--grid", PROFILES / "grid.yaml")
    assert result.code == 2 and "no pattern for FusedInferAttentionScore" in result.err
