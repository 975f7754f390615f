"""`coverage` and `lint` count an entry only if its size can reach it."""

import json
import random

import pytest

from tests.selection.support import command, library, write_case
from tests.support import rows, write
from warehouse import Warehouse, coverage, lint

pytestmark = pytest.mark.slow

SIZE = (8, 8, 1, 8)
HALF = {"DataType": 4, "DestDataType": 4, "HighPrecisionAccumulate": True}
HALF_CALL = "--a_type f16_r --b_type f16_r --d_type f16_r"
ONE = ((64, 8, 1, 8), "other size")


def rocblas(*entries, **header):
    return library("Euclidean", *entries, classic=True, **header)


def own(**problem):
    return library("Equality", (SIZE, "own"), problem=problem)


# The libraries and the call, then: covered, match, the kernel that runs, and the distance to the nearest tuned size.
CASES = {
    "plain": ([own()], command(), (True, "exact", "own", None)),
    "a bias that is not used": ([own(UseBias=1)], command(), (True, "exact", "own", None)),
    "grouped": ([own(GroupedGemm=True), library("GridBased", ONE)], command(), (False, "grid", "other size", 3)),
    "grouped, asked for": ([own(GroupedGemm=True)], command(flags="--grouped_gemm"), (True, "exact", "own", None)),
    "grouped, not stated": ([own(GroupedGemm=True)], "8,8,1,8", (False, "none", None, None)),
    "gradient": ([own(Gradient=True, UseE=True)], command(), (False, "none", None, None)),
    "MX": ([own(MXBlockA=32, MXBlockB=32)], command(flags="--scaleA 1 --scaleB 1"), (False, "none", None, None)),
    "MX, not stated": ([own(MXBlockA=32, MXBlockB=32)], "8,8,1,8", (False, "none", None, None)),
    "Fp16AltImpl": (
        [rocblas((SIZE, "own"), problem=HALF, Fp16AltImpl=True), rocblas(ONE, problem=HALF)],
        command(flags=HALF_CALL, tool="rocblas"),
        (False, "nearest", "other size", 3),
    ),
    "CUEfficiency": (
        [rocblas((SIZE, "own"), PerfMetric="CUEfficiency"), rocblas(ONE)],
        command(tool="rocblas"),
        (False, "nearest", "other size", 3),
    ),
    "another architecture": (
        [library("Equality", (SIZE, "own"), arch="fallback", classic=True), rocblas(ONE)],
        command(tool="rocblas"),
        (False, "nearest", "other size", 3),
    ),
    "not shipped": (
        {"archive/a.yaml": rocblas((SIZE, "own")), "asm_full/a.yaml": rocblas(ONE)},
        command(tool="rocblas"),
        (False, "nearest", "other size", 3),
    ),
    "hidden by a plainer grid": (
        [own(UseBias=1), library("GridBased", ONE)],
        command(),
        (False, "grid", "other size", 0),
    ),
    "another batch wins": (
        [rocblas((SIZE, "own", 1.0), ((8, 8, 2, 8), "faster", 2.0))],
        command(tool="rocblas"),
        (False, "nearest", "faster", 0),
    ),
}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    """One warehouse and one query: the workload of each case meets only its own logic."""
    folder = tmp_path_factory.mktemp("reach")
    for name, (libraries, call, _) in CASES.items():
        write_case(folder / name, libraries, [])
        write(folder / name / ("calls.log" if "-bench" in call else "sizes.csv"), f"{call}\n")
    query = """
        SELECT c.collection, c.covered, c.match, c.solution_name, e.distance
        FROM (FROM gemm_coverage WHERE collection = logic_collection) AS c
        LEFT JOIN LATERAL gemm_nearest(
            c.logic_collection, c.arch, c.cu_count, c.m, c.n, c.batch, c.k,
            c.trans_a, c.trans_b, c.dtype, c.dest_dtype, c.compute_dtype
        ) AS e ON true
    """
    with Warehouse(folder / "cases.duckdb") as warehouse:
        warehouse.sync(*(folder / name for name in CASES))
        found = rows(warehouse, query)
    return {name: (covered, match, kernel, None if covered else far) for name, covered, match, kernel, far in found}


@pytest.mark.parametrize("name", CASES)
def test_what_counts_as_tuned(cases, name):
    assert cases[name] == CASES[name][2]


def test_the_device_id_picks_the_files(cli, tmp_path):
    newer = {"arch": "gfx950", "version": "5.0.0"}
    libraries = [
        library("GridBased", ONE, devices=["75a0"], **newer),
        library("Equality", (SIZE, "own"), devices=["75a3"], **newer),
    ]
    write_case(tmp_path / "logic", libraries, [command()])
    result = cli("coverage", "logic/calls.log", "logic", "--format", "json")
    found = [
        (row["device_id"], row["covered"], row["solution_name"], row["nearest_m"]) for row in json.loads(result.out)
    ]
    assert found == [("75a0", False, "other size", 64), ("75a3", True, "own", None)]
    assert "gfx950 75a3: 1 of 1 GEMM tuned" in result.err
    assert cli("coverage", "logic/calls.log", "logic", "--device", "75a0", "--missing", "size_list").out == "8,8,1,8\n"


def test_an_apu_has_files_of_its_own(cli, tmp_path):
    write_case(tmp_path / "logic", [rocblas((SIZE, "own"), IsAPU=True), rocblas(ONE)], [command(tool="rocblas")])
    assert "gfx942 (APU): 1 of 1 GEMM tuned" in cli("coverage", "logic/calls.log", "logic", "--apu").err
    assert "gfx942 (not an APU): 0 of 1 GEMM tuned" in cli("coverage", "logic/calls.log", "logic", "--no-apu").err


def test_the_table_names_the_kernel_that_runs_and_the_device(cli, tmp_path):
    name = "Cijk_Ailk_Bljk_SB_MT64x64x16" + "_LONG" * 50
    grid = library("GridBased", (ONE[0], name), arch="gfx950", version="5.0.0", devices=["75a3"])
    write_case(tmp_path / "logic", [grid], [command()])
    header, _, row = cli("coverage", "logic/calls.log", "logic").out.splitlines()
    assert header.split()[:3] == ["arch", "device_id", "m"]
    assert header.split()[-4:] == ["nearest", "distance", "match", "kernel"]
    assert row.split()[-5:] == ["64,8,1,8", "3.0", "grid", "0", "MT64x64x16_LONG_LONG_LONG_LONG_LONG..."]
    assert name in cli("coverage", "logic/calls.log", "logic", "-v").out


def test_a_cu_count_without_files_counts_the_general_ones(tmp_path):
    write_case(tmp_path / "logic", [own(), library("Equality", ONE, CUCount=80)], [command()])
    found = [coverage("logic/calls.log", "logic", cu_count=count).problems for count in (304, 80)]
    assert [(row["covered"], row["match"]) for [row] in found] == [(True, "exact"), (False, "exact")]


def test_the_nearest_size_is_the_first_of_the_equally_near(tmp_path):
    pick = random.Random(1)
    tuned = list({tuple(2 ** pick.randrange(6) for _ in range(4)): None for _ in range(40)})
    asked = list({tuple(2 ** pick.randrange(7) for _ in range(4)) for _ in range(60)} - set(tuned))
    write_case(tmp_path / "logic", [library("Equality", *((size, "a") for size in tuned))], [])
    write("sizes.csv", "".join(",".join(map(str, size)) + "\n" for size in asked))

    def nearest(size):
        return min(
            tuned, key=lambda t: sum((a.bit_length() - b.bit_length()) ** 2 for a, b in zip(t, size, strict=True))
        )

    names = ("m", "n", "batch", "k")
    found = coverage("sizes.csv", "logic").problems
    assert {tuple(row[x] for x in names): tuple(row[f"nearest_{x}"] for x in names) for row in found} == {
        size: nearest(size) for size in asked
    }


def test_lint_finds_the_entries_that_their_own_size_never_selects(tmp_path):
    wide, picky = (8, 8, 4, 8), {"AssertSummationElementMultiple": 16}
    fast = {"DepthU": 16}
    libraries = {
        "batch.yaml": rocblas((SIZE, "slow", 1.0), (wide, "fast", 2.0, fast)),
        "grid.yaml": library("GridBased", (wide, "batched"), ((8, 32, 1, 8), "folded", fast)),
        "picky.yaml": library("Equality", (SIZE, "picky", picky)),
        "same_kernel.yaml": rocblas((SIZE, "a", 1.0), (wide, "a", 2.0)),
        "same_size.yaml": rocblas((SIZE, "slow", 1.0), (SIZE, "fast", 2.0, fast)),
        "some_calls.yaml": rocblas((SIZE, "slow", 1.0), (wide, "fast", 2.0, {"AssertBetaValue": 0})),
        "stride.yaml": rocblas((SIZE, "strided", {"AssertStrideCEqual": {1: 64}})),
        "unusable_rival.yaml": rocblas((SIZE, "slow", 1.0), (wide, "fast", 2.0, picky)),
    }
    write_case(tmp_path / "logic", libraries, [])

    def line(name, size):
        lines = (tmp_path / "logic" / name).read_text().splitlines()
        return next(number for number, text in enumerate(lines, 1) if str(list(size)) in text)

    found = [row for row in lint("logic").findings if row["rule"] == "shadowed_entry"]
    unusable = "because the entry's own solution needs k to be a multiple of 16"
    expected = [
        ("batch.yaml", SIZE, wide, "because a Euclidean table ignores the batch"),
        ("grid.yaml", wide, (8, 32, 1, 8), "because a grid folds the batch into m or n"),
        ("picky.yaml", SIZE, None, unusable),
        ("unusable_rival.yaml", wide, SIZE, unusable),
    ]
    assert [(row["path"], row["line"], row["severity"], row["message"]) for row in found] == [
        (
            f"logic/{name}",
            line(name, size),
            "warning",
            f"{list(size)} never selects this entry: "
            + (f"{list(winner)} on line {line(name, winner)} wins" if winner else "no entry of this file answers")
            + f", {why}",
        )
        for name, size, winner, why in expected
    ]


def test_the_known_faults(shared, corpus_db):
    faults = shared / "cases/faults/logic"
    [flagged] = coverage(faults / "flagged/alt.log", "logic-corpus", arch="gfx90a", cu_count=104, db=corpus_db).problems
    assert (flagged["covered"], flagged["match"]) == (False, "nearest") and flagged["distance"] > 0
    [scaling] = coverage(faults / "scaling/work.log", faults / "scaling/logic").problems
    assert (scaling["covered"], scaling["match"]) == (False, "none")
    chip = coverage(faults / "chip/w.csv", faults / "chip/logic").problems
    assert [(row["device_id"], row["covered"]) for row in chip] == [("75a0", False), ("75a3", True)]


def test_the_surveyed_number_of_rocblas_sizes_select_another_solution(corpus_db):
    """As in the survey: the Euclidean tables that ship, each searched alone and without predicates."""
    sql = """
        WITH entries AS (
            SELECT e.* FROM raw_logic_sizes AS e JOIN _logic_libraries USING (file_id)
            WHERE path LIKE 'rocblas/asm_full/%' AND library_type = 'Euclidean'
        ),
        own_sizes AS MATERIALIZED (
            SELECT
                row_number() OVER () AS size_id, file_id AS search_id, m, n, batch, k, list(solution_position) AS own,
                m AS lda, k AS ldb, m AS ldc, m AS ldd, 1 AS alpha, 0 AS beta, false AS c_equals_d, 1 AS cu_count
            FROM entries GROUP BY file_id, m, n, batch, k
        ),
        own_files AS (SELECT DISTINCT search_id, 1 AS table_no, search_id AS file_id, NULL AS refusal FROM own_sizes)
        SELECT count(*), count(*) FILTER (solution_position NOT IN own)
        FROM _search('own_sizes', 'own_files', false) JOIN own_sizes USING (size_id)
    """
    with Warehouse(corpus_db, read_only=True) as warehouse:
        assert warehouse.sql(sql).fetchall() == [(549_145, 14_447)]
