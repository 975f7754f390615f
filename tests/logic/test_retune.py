"""`retune`: which result counts for which solution, and what becomes of each size."""

import itertools
import json
import random
import tarfile
from pathlib import Path

import pytest

from tests.support import EQUALITY, EXAMPLES, load_yaml, logic, read_csv, rows, snapshot, write, write_yaml
from warehouse import WarehouseError, retune

TYPE = "Cijk_Ailk_Bjlk_SB"
LOG_HEADER = (
    "run,problem-progress,solution-progress,operation,problem-sizes,solution,validation,time-us,gflops,num-cus\n"
)


def solution(tile, **more):
    return {"MacroTile0": tile, "MacroTile1": 8, "DepthU": 8, "GlobalSplitU": 1, "SolutionIndex": 0} | more


def name(tile, tail="", problem_type=TYPE):
    return f"{problem_type}_MT{tile}x8x8_SN_K1{tail}"


def write_library(path, entries, solutions, *, device=None, **options):
    """`entries` are (m, position, score)."""
    numbered = [item | {"SolutionIndex": index} for index, item in enumerate(solutions)]
    value = logic([[[m, 8, 1, 8], [position, score]] for m, position, score in entries], numbered, **options)
    value[2] = device or value[2]
    return write_yaml(path, value)


def write_results(path, names, scores, unit="GFlops"):
    """`scores` has a list for each m."""
    lines = [[unit, "SizeI", "SizeJ", "SizeK", "SizeL", "TotalFlops", *names]]
    lines += [[index, m, 8, 1, 8, 128 * m, *cells] for index, (m, cells) in enumerate(scores.items())]
    return write(path, "".join(f"{', '.join(map(str, line))}\n" for line in lines))


def write_log(path, runs, arch="gfx90a", cu_count=104):
    """`runs` are (m, name, validation, gflops)."""
    row = '0,0/0,0/0,Contraction_l_Ailk_Bjlk_Cijk_Dijk,"({},8,1,8)",{},{},1.5,{},' + f"{cu_count}\n"
    return write(
        path, f"# Detected local GPU with ISA: {arch}\n{LOG_HEADER}" + "".join(row.format(*run) for run in runs)
    )


def entries_of(path):
    return [(size[0], *choice) for size, choice in load_yaml(path)[7]]


def outcomes(report):
    return {row["m"]: row["outcome"] for row in report.sizes}


@pytest.mark.slow
def test_each_size_gets_its_fastest_solution_and_sql_gives_the_same_answer(wh):
    cases = {  # m: the entry, the results of solutions 0 to 2, the outcome, and the new entry.
        1: ((0, 500.0), [500, 510, 400], "repointed", (1, 510.0)),
        2: ((0, 500.0), [500, 509, 400], "kept", (0, 500.0)),
        3: ((0, 300.0), [500, 400, 400], "rescored", (0, 500.0)),
        4: ((0, 505.0), [500, 400, 400], "kept", (0, 505.0)),
        5: ((0, 900.0), [-1, 200, 300], "repointed", (2, 300.0)),
        6: ((0, 500.0), [-1, -1, -1], "skipped", (0, 500.0)),
        7: ((3, 900.0), [500, 400, 400], "skipped", (3, 900.0)),
        8: ((3, 400.0), [500, 600, 600], "repointed", (1, 600.0)),
        9: ((3, 0.0), [500, 400, 400], "repointed", (0, 500.0)),
        10: ((0, 500.0), [500, 400, 400], "kept", (0, 500.0)),
        11: ((0, 300.0), [500, 509, 400], "rescored", (0, 500.0)),
        12: (None, [500, 400, 700], "added", (2, 700.0)),
    }
    solutions = [solution(1), solution(2), solution(3), solution(4), solution(5, AssertBetaValue=1)]
    before = [(99, 1, 7.0), *((m, *entry) for m, (entry, *_) in cases.items() if entry)]
    write_library("logic/a.yaml", before, solutions)
    # Solution 4 runs only some calls, and the library lacks the last one.
    write_results("runs/a.csv", map(name, (1, 2, 3, 5, 6)), {m: [*case[1], 9000, 9999] for m, case in cases.items()})

    report = retune("logic", "runs", "out")
    assert outcomes(report) == {m: case[2] for m, case in cases.items()} and report.unmeasured == 1
    assert entries_of("out/a.yaml") == [(99, 1, 7.0), *((m, *case[3]) for m, case in cases.items())]
    wh.sync("logic")
    wh.sync("runs")
    assert rows(wh, "FROM logic_retune('logic', 'runs') ORDER BY ALL") == report.sizes.rows
    assert rows(wh, "FROM logic_retune_names('logic', 'runs') ORDER BY ALL") == report.names.rows

    retune("out", "runs", "again")
    assert snapshot("again") == snapshot("out")
    eager = outcomes(retune("logic", "runs", "out", min_gain=0, force=True))
    assert (eager[2], eager[4], eager[7], eager[10]) == ("repointed", "rescored", "repointed", "kept")


@pytest.mark.slow
def test_a_wrong_answer_bars_a_solution_and_repeats_count_by_their_median():
    write_library("a.yaml", [(1, 0, 500.0), (2, 1, 900.0), (3, 0, 500.0)], [solution(1), solution(2)])
    runs = [(m, name(1), "PASSED", 500) for m in (1, 2, 3)] + [(m, name(2), "FAILED", 900) for m in (1, 2)]
    runs += [(3, name(2), "PASSED", gflops) for gflops in (900, 400, 450)]
    write_log("runs/a.log", runs)
    write_results("runs/b.csv", [name(2)], {1: [900], 2: [900]})
    report = retune("a.yaml", "runs", "out.yaml")
    assert entries_of("out.yaml") == [(1, 0, 500.0), (2, 0, 500.0), (3, 0, 500.0)]
    assert [row["reason"] for row in report.sizes] == [None, "its old solution failed", None]


@pytest.mark.slow
def test_a_name_counts_only_for_the_one_solution_that_it_fits(wh):
    spelled = {"1LDSBuffer": True, "ISA": [9, 0, 10], "NonTemporal": -1, "GlobalSplitUAlgorithm": "MultipleBuffer"}
    spelled |= {"MatrixInstruction": [16, 16, 4, 1], "MIWaveTile": [4, 7], "LocalWritePerMfma": 0.5}
    multiples = {"AssertFree0ElementMultiple": 1, "AssertFree1ElementMultiple": 8}
    solutions = [
        solution(1, **spelled),
        solution(2),
        solution(2, GlobalSplitU=8, SolutionNameMin=name(2, "_PK0")),
        solution(3, **multiples),
        solution(4, WorkGroupMapping=1, SolutionNameMin=name(4, "_WGM8_XY2")),
        solution(5, CustomKernelName="Custom_fast"),
        *(solution(n, GlobalSplitU=u, SolutionNameMin=f"{TYPE}_MT{n}x8x8_GSU{u}") for n, u in [(6, 1), (7, 1), (8, 4)]),
    ]
    expected = {
        f"{TYPE}_MT1x8x8_MI16x16x1_SN_LDSB1_GSUAMB_ISA90a_K1_LWPM0p50_MIWT4_7_NTn1": ("fits", 0),
        f"{TYPE}_MT001x008x08_MI16x16x4x1_SN_1LDSB1_GSU01": ("fits", 0),
        name(1, "_MIWT4_8"): ("unknown", None),
        name(2, "_DU8"): ("ambiguous", None),
        name(2, "_GSU8"): ("fits", 2),
        name(2, "_PK0"): ("fits", 2),
        name(3, "_AFEM1_AFEM1"): ("unknown", None),
        name(3, "_AFEM1_AFEM8"): ("ambiguous", None),
        name(3, "_AFEM8_AFEM1"): ("ambiguous", None),
        name(3, "_AF0EM1_AF1EM8"): ("fits", 3),
        name(4, "_WGM1_XY2"): ("fits", 4),
        name(4, "_WGM8"): ("unknown", None),
        "Custom_fast": ("fits", 5),
        name(6): ("fits", 6),
        name(7): ("fits", 7),
        name(8): ("ambiguous", None),
    }
    write_library("a.yaml", [(1, 1, 0.0), (2, 0, 0.0)], solutions)
    scores = [900 if text == name(2, "_DU8") else 500 for text in expected]
    write_results("a.csv", expected, {1: scores, 2: scores})
    report = retune("a.yaml", "a.csv", "out.yaml")
    assert {row["name"]: (row["outcome"], row["solution_position"]) for row in report.names} == expected
    assert all(row["name"] in row["message"] for row in report.names if row["outcome"] != "fits")
    assert [(row["outcome"], "ambiguous" in row["reason"]) for row in report.sizes] == [
        ("skipped", True),
        ("rescored", True),
    ]


@pytest.mark.slow
def test_results_of_another_device_type_or_unit_are_refused():
    write_library("a.yaml", [(1, 0, 500.0)], [solution(1)], device={"Architecture": "gfx90a", "CUCount": 104})
    run = [(1, name(1), "PASSED", 900)]
    refused = {
        write_log("runs/arch.log", run, arch="gfx942"): "measured on gfx942",
        write_log("runs/cus.log", run, cu_count=110): "110 CUs, but the logic is for gfx90a with 104",
        write_results("runs/nn.csv", [name(1, problem_type="Cijk_Ailk_Bljk_SB")], {1: [900]}): "problem type",
        write_results("runs/half.csv", [name(1, problem_type="Cijk_Ailk_Bjlk_HB")], {1: [900]}): "problem type",
        write_results("runs/bias.csv", [name(1, problem_type=f"{TYPE}_Bias")], {1: [900]}): "problem type",
        write_results("runs/unit.csv", [name(1)], {1: [900]}, unit="GFlopsPerCU"): "different units",
    }
    with pytest.raises(WarehouseError, match=r"arch\.log:3: refused"):
        retune("a.yaml", "runs", "out.yaml")
    assert not Path("out.yaml").exists()
    write_log("runs/right.log", [(1, name(1), "PASSED", 600)])
    warnings = {Path(item.path): item.message for item in retune("a.yaml", "runs", "out.yaml").warnings}
    assert warnings.keys() == refused.keys() and all(refused[path] in warnings[path] for path in refused)
    assert entries_of("out.yaml") == [(1, 0, 600.0)]


@pytest.mark.slow
def test_only_the_files_of_the_measured_device_change():
    devices = {"general": "gfx90a", "small": {"Architecture": "gfx90a", "CUCount": 104}, "other": "gfx908"}
    for folder, device in devices.items():
        write_library(f"logic/{folder}/a.yaml", [(1, 0, 500.0)], [solution(1)], device=device)
    write_results("a.csv", [name(1)], {1: [900]})

    def changed(results, **options):
        return [row["path"] for row in retune("logic", results, "out", **options).sizes]

    with pytest.raises(WarehouseError, match="any of gfx908, gfx90a, gfx90a with 104 CUs; pass --arch"):
        changed("a.csv")
    assert changed("a.csv", arch="gfx90a:xnack-", cu_count=0) == ["general/a.yaml"]
    assert changed(write_log("a.log", [(1, name(1), "PASSED", 900)])) == ["small/a.yaml"]


@pytest.mark.slow
def test_a_new_size_never_enters_a_grid_or_hides_a_faster_grid_solution():
    write_library("logic/Equality/a.yaml", [(1, 0, 500.0)], [solution(1)], library_type="Equality")
    write_library("logic/GridBased/a.yaml", [(2, 0, 0.0)], [solution(2), solution(3)], library_type="GridBased")
    scores = {1: [500, 900, 1], 2: [900, 400, 600], 3: [900, 400, 1], 4: [400, 900, 1]}
    report = retune("logic", write_results("a.csv", map(name, (1, 2, 3)), scores), "out")
    assert outcomes(report) == {1: "kept", 2: "repointed", 3: "added", 4: "skipped"}
    assert entries_of("out/Equality/a.yaml") == [(1, 0, 500.0), (3, 0, 900.0)]
    assert entries_of("out/GridBased/a.yaml") == [(2, 1, 600.0)]


@pytest.mark.slow
def test_the_entries_of_one_size_keep_their_kinds():
    solutions = [solution(n + 1, LdcEqualsLdd=n < 2, SolutionNameMin=name(n + 1)) for n in range(4)]
    write_library("a.yaml", [(1, 0, 500.0), (1, 2, 400.0), (2, 0, 500.0), (2, 1, 400.0)], solutions)
    scores = [500, 900, 400, 450]
    report = retune("a.yaml", write_results("a.csv", map(name, (1, 2, 3, 4)), {1: scores, 2: scores}), "out.yaml")
    assert entries_of("out.yaml") == [(1, 1, 900.0), (1, 3, 450.0), (2, 0, 500.0), (2, 1, 400.0)]
    assert outcomes(report)[2] == "skipped"


@pytest.mark.slow
@pytest.mark.parametrize("max_loss", [0, 8])
def test_max_loss_holds_for_every_size_and_keeps_no_spare_solution(max_loss):
    chance, tiles, measured = random.Random(max_loss), range(1, 13), {}
    for file in range(12):
        scores = {100 * file + m: [chance.randint(700, 1000) for _ in tiles] for m in range(1, 16)}
        entries = [(9999, 11, 123.0), *((m, chance.randrange(12), 1.0) for m in scores)]
        write_library(f"logic/{file}.yaml", entries, [*map(solution, tiles), solution(99)])
        measured[f"out/{file}.yaml"] = scores
    write_results("a.csv", map(name, tiles), {m: cells for scores in measured.values() for m, cells in scores.items()})
    retune("logic", "a.csv", "out", max_loss=max_loss)

    for path, scores in measured.items():
        kept = [item["MacroTile0"] - 1 for item in load_yaml(path)[5]]
        (_, position, score), *entries = entries_of(path)
        assert (kept[position], score) == (11, 123.0) and len(entries) == len(scores)

        def is_enough(positions, scores=scores):
            return all(100 * max(s[n] for n in positions) >= (100 - max_loss) * max(s) for s in scores.values())

        assert all(is_enough([kept[position]], {m: scores[m]}) for m, position, _ in entries)
        assert not any(is_enough(fewer) for fewer in itertools.combinations(kept, len(kept) - 1) if 11 in fewer)


@pytest.mark.slow
def test_the_command_prints_what_it_saves_and_a_dry_run_writes_nothing(cli):
    arguments = ("retune", EXAMPLES / "logic" / EQUALITY, EXAMPLES / "tuning/results", "out.yaml")
    result = cli(*arguments, "--max-loss", "5", "--dry-run")
    assert "kernels: 4 -> 3; solutions: 4 -> 3; loss: worst 3.09%, mean 0.31%" in result.err
    assert "fits no solution" in result.err and "\n-    MacroTile0: 64\n" in result.out
    assert result.code == 0 and not Path("out.yaml").exists()
    assert [row["outcome"] for row in json.loads(cli(*arguments, "--format", "json").out)].count("added") == 3
    for option in ("--min-gain=-1", "--min-gain=nan", "--max-loss=100"):
        assert cli(*arguments, option).code == 2


@pytest.mark.slow
def test_the_command_names_the_calls_that_get_another_kernel_and_can_refuse_them(cli):
    arguments = ("retune", EXAMPLES / "logic", EXAMPLES / "tuning/results", "out", "--arch", "gfx942")
    arguments += ("--workload", EXAMPLES / "sizes/workload.yaml")
    refused = cli(*arguments, "--fail-on", "rerouted")
    assert refused.code == 1 and not Path("out").exists()
    result = cli(*arguments)
    assert result.code == 0 and "calls: 3 of 7 rerouted" in result.err and Path("out", EQUALITY).exists()


@pytest.mark.slow
def test_a_damaged_results_file_stops_the_command(cli):
    write_library("a.yaml", [(1, 0, 500.0)], [solution(1)])
    write_results("runs/a.csv", [name(1)], {1: [900]})
    write("runs/b.csv", "<<<<<<< HEAD\n" + Path("runs/a.csv").read_text() + "=======\n>>>>>>> theirs\n")
    result = cli("retune", "a.yaml", "runs", "out.yaml", "--no-reroutes")
    assert result.code == 2 and "b.csv:1: has the conflict markers" in result.err and not Path("out.yaml").exists()


@pytest.mark.slow
@pytest.mark.parametrize("min_gain", [0, 2])
def test_a_scrambled_library_gets_the_winners_of_its_own_tuning_run_back(shared, min_gain):
    with tarfile.open(shared / "data/retune/2_BenchmarkData.tar.gz") as archive:
        archive.extractall("runs", filter="data")
    for path in (shared / "data/retune/exact").iterdir():
        value = load_yaml(path)
        value[7] = [[size, [(position + 1) % len(value[5]), 1.0]] for size, (position, _) in value[7]]
        write_yaml(Path("logic", path.name), value)
    retune("logic", "runs", "out", min_gain=min_gain)
    found = {(path.name, *size[:4]): choice for path in Path("out").iterdir() for size, choice in load_yaml(path)[7]}
    winners = [
        row for row in read_csv(shared / "expected/tuning/retune_winners.csv") if row["fitting_solutions"] == "1"
    ]
    assert len(winners) == 44
    for row in winners:
        key = (row["logic_file"], *(int(row[column]) for column in ("m", "n", "batch", "k")))
        winner = [int(row["solution_index"]), float(row["gflops"])]
        # With a least gain, a scrambled entry stays if its solution happens to be almost as fast.
        assert found[key] == winner or (min_gain and found[key][1] * 1.02 > winner[1])


@pytest.mark.slow
def test_an_unmeasured_solution_with_a_score_in_percent_stays_unless_forced():
    write_library("a.yaml", [(1, 0, 94.2), (2, 0, 1.0)], [solution(1), solution(2)])
    write_results("runs/a.csv", [name(2)], {1: [900], 2: [900]})
    assert outcomes(retune("a.yaml", "runs", "b.yaml")) == {1: "skipped", 2: "repointed"}
    assert outcomes(retune("a.yaml", "runs", "c.yaml", force=True)) == {1: "repointed", 2: "repointed"}


@pytest.mark.slow
def test_nothing_is_written_if_a_file_of_results_is_lost():
    before = write_library("a.yaml", [(8, 0, 200.0)], [solution(8), solution(16)]).read_bytes()
    write_results(f"runs/{TYPE}_00.csv", [name(8), name(16)], {8: [200, 900]})
    write(f"runs/{TYPE}_01.csv", "")
    with pytest.raises(WarehouseError, match=r"_01.csv.* so that every result counts"):
        retune("a.yaml", "runs", "a.yaml")
    assert Path("a.yaml").read_bytes() == before
    assert len(retune("a.yaml", "runs", "a.yaml", dry_run=True).unread) == 1


@pytest.mark.slow
def test_results_for_one_source_of_a_bias_gradient_leave_the_other_alone():
    for source in "AB":
        problem = {"UseBias": 1, "Gradient": True, "BiasSrc": source}
        write_library(
            f"in/{source}.yaml", [(8, 0, 200.0)], [solution(8), solution(16)], problem=problem, library_type="Equality"
        )
    names = [name(tile, problem_type=f"{TYPE}_Bias_BiasSrcA") for tile in (8, 16)]
    report = retune("in", write_results("a.csv", names, {8: [200, 900]}), "out")
    assert [(row["path"], row["outcome"]) for row in report.sizes] == [("A.yaml", "repointed")]
