"""The ranking rules and the `winners` command."""

import csv
import io
import json

import pytest

from tests.results.support import FULL_HEADER, HEADER, NN, TN, full_row, kernel, log, row
from tests.support import EXAMPLES, read_csv, rows, write
from warehouse import Selection, winners

MONDAY = EXAMPLES / "results/monday.log"
A, B, C = kernel("GSU1"), kernel("GSU16"), kernel("GSU1_WGM8")


def listed(cli, *arguments, columns=("solution", "gflops")):
    result = cli("winners", *arguments, "--format", "csv")
    assert result.code == 0, result.err
    return [tuple(record[column] for column in columns) for record in csv.DictReader(io.StringIO(result.out))]


@pytest.mark.parametrize(
    ("validation", "time", "gflops", "reason"),
    [
        *((word, 1, 999, word) for word in ("FAILED", "FAILED_CONV", "INVALID", "WRONG_HARDWARE")),
        ("", 1, 999, "no validation"),
        ("NO_CHECK", "-nan", 2**63, "no valid time"),
        ("NO_CHECK", 0, "inf", "no valid time"),
        ("NO_CHECK", "", 999, "no valid time"),
        ("PASSED", 1, "-nan", "no valid gflops"),
        ("PASSED", 1, 2**63, "no valid gflops"),
        ("PASSED", 1, 0, "no valid gflops"),
    ],
)
def test_only_a_usable_row_wins(validation, time, gflops, reason):
    report = winners(log(row(A, gflops, validation=validation, time=time), row(B, 5), row(A, 4, sizes="(1,1,1,1)")))
    assert [(r["solution"], r["gflops"], r["best-any"]) for r in report.rows] == [(B, 5, 5), (A, 4, 4)]
    assert report.excluded == {reason: 1}


@pytest.mark.parametrize(("runs", "median"), [([7], 7), ([9, 7], 7), ([1, 9, 7], 7), ([8, 1, 9, 7], 7)])
def test_a_solution_ranks_once_by_its_median(wh, runs, median):
    wh.sync(log(*(row(A, score, time=100 - score) for score in runs), row(A, 99, validation="FAILED"), row(B, 8)))
    assert rows(wh, "SELECT rank, solution, gflops, time_us, runs, best_any FROM bench_rankings ORDER BY rank") == [
        (1, B, 8, 10, 1, 8),
        (2, A, median, 100 - median, len(runs), max(runs)),
    ]


def test_ties_keep_file_order_and_the_margin_is_over_the_runner_up(wh):
    other, alone = {"sizes": "(2,2,1,2)"}, {"sizes": "(3,3,1,3)"}
    wh.sync(log(row(C, 9), row(A, 9), row(A, 8, **other), row(B, 10, **other), row(C, 1, **other), row(A, 1, **alone)))
    assert rows(wh, "SELECT solution, runner_up, margin_pct FROM bench_winners ORDER BY problem_no") == [
        (C, A, 0),
        (B, A, 25),
        (A, None, None),
    ]


def test_transposes_types_and_bias_types_make_separate_problems(wh):
    biased = HEADER.replace("solution,validation", "bias-type,bias-dim,activation-type,solution,validation")
    wh.sync(
        log(
            row(A, 1, operation=NN),
            row(A, 2, operation=TN),
            row(kernel("GSU1", "HBH"), 3),
            biased,
            row(f"Float,0,None,{A}", 4),
            row(f"BFloat16,1,Relu,{A}", 5),
            row(f"None,0,None,{B}", 6),
        )
    )
    assert rows(wh, "SELECT trans_a, dtype, features, gflops FROM bench_winners ORDER BY problem_no") == [
        ("N", "f32", None, 6),
        ("T", "f32", None, 2),
        ("N", "f16", None, 3),
        ("N", "f32", "bias-type=Float", 4),
        ("N", "f32", "bias-type=BFloat16 factor-dim=1 activation-type=Relu", 5),
    ]


@pytest.mark.slow
def test_figures_per_cu_stay_apart(wh, cli):
    path = log(row(A, 9000), HEADER.replace("gflops", "gflops-per-cu"), row(A, 150))
    wh.sync(path)
    sql = "SELECT gflops, best_any, gflops_per_cu, best_any_per_cu FROM bench_winners ORDER BY problem_no"
    assert rows(wh, sql) == [(9000, 9000, None, None), (None, None, 150, 150)]
    assert listed(cli, path, columns=("gflops", "gflops-per-cu")) == [("9000", ""), ("", "150")]


@pytest.mark.parametrize(
    ("flags", "scores"),
    [
        ("", "9 6"),
        ("--print_winners 2", "9 8 6 5"),
        ("-w -1", "9 8 7 6 5"),
        ("-w 0", ""),
        ("--filter GSU1", "8 6"),
        ("-k GSU1 -w 5", "8 7 6"),
        ("-k GSU", "9 6"),
        ("-k 6", ""),
        ("-k 4x64", ""),
        ("-k .*", ""),
        ("--problem_progress 1", "6"),
        ("-p 1 -p 0", "9 6"),
        ("-w 0 --print_summary", "9 8 7 6 5"),
        ("-s -k GSU16", "9 5 9 5"),
    ],
)
def test_the_flags_select_rows(cli, flags, scores):
    second = {"sizes": "(2,2,1,2)", "problem": 1}
    path = log(row(A, 7), row(B, 9), row(C, 8), row(B, 5, **second), row(A, 6, **second))
    assert [score for _, score in listed(cli, path, *flags.split())] == scores.split()


def test_the_default_output_has_the_scripts_columns_and_figures_as_written(cli):
    result = cli("winners", log(full_row(A, "1.5e+06", clocks=","), header=FULL_HEADER), "-o", 128)
    assert [line.split() for line in result.out.splitlines()] == [
        [
            *("problem-progress", "problem-sizes", "solution", "time-us", "gflops", "tiles-per-cu", "total-gran"),
            *("cu-gran", "tile0-gran", "tile1-gran", "model-alu-us", "model-mem-read-us", "model-mem-write-us"),
            "best-any",
        ],
        ["0/1", "(1000,1000,1,1000)", A, "10.50", "1.5e+06", "4.00", "0.50", "0.7", "0.8", "0.9", *"---", "1.5e+06"],
    ]


@pytest.mark.slow
def test_the_models_follow_the_scripts_formulas(cli):
    path = log(full_row(A, 1), header=FULL_HEADER)
    flags = ("--ops-per-cu-per-cycle", 100, "--mem-width", 1000, "--mem-eff", 100, "--format", "json")
    [printed] = json.loads(cli("winners", path, *flags).out)
    # 2.5 and 3.5 microseconds: halves go to even.
    assert [printed[f"model-{name}-us"] for name in ("alu", "mem-read", "mem-write")] == [100, 2, 4]
    assert printed["time-us"] == 10.5
    assert "model-mem-read-us" not in winners(path, Selection(mem_width=0)).rows.columns


def test_it_says_what_it_excluded_and_which_problems_have_no_winner(cli):
    path = log(row(A, 1), row(B, 2, validation="FAILED"), row(A, "-nan", time="-nan", sizes="(2,3,4,5)"))
    assert cli("winners", path).err.splitlines() == [
        "a.log:4: no usable row for (2,3,4,5) NN f32",
        "read 3 rows of 2 problems; excluded 2: 1 FAILED, 1 no valid time",
    ]


def test_several_files_are_ranked_apart(cli):
    files = log(row(A, 1), name="a [1] 'é'.log"), log(row(A, 2), name="b.log")
    expected = [(str(files[0]), "1", "2", "NN"), ("b.log", "2", "2", "NN")]
    assert listed(cli, *files, "--details", columns=("path", "best-any", "line", "transposes")) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((MONDAY, "-e", 0), "--mem-eff: expected a percentage"),
        ((MONDAY, "-m", -1), "--mem-width: expected 0"),
        (("absent.log",), "absent.log: no such file"),
        (("notes.txt",), "notes.txt: no benchmark results found"),
    ],
)
def test_bad_usage_gets_one_line(cli, arguments, message):
    write("notes.txt", "nothing here\n")
    code, out, err = cli("winners", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(message)


def test_the_example_log_and_its_wide_csv_agree(cli):
    assert listed(cli, MONDAY, "-w", -1) == listed(cli, MONDAY.with_name("Cijk_Alik_Bljk_BBS_BH_00.csv"), "-w", -1)


def test_the_scripts_recorded_outputs(cli, shared):
    cases = [
        case for name in ("cases", "cases_float_sort") for case in read_csv(shared / f"expected/results/{name}.csv")
    ]
    # The note on GSU16 names a fault that this case does not show.
    sound = [case for case in cases if not case["note"].startswith("fault:") or "GSU16" in case["flags"]]
    assert len(sound) > 20
    for case in sound:
        printed = cli("winners", shared / case["input"], *case["flags"].split()).out
        expected = (shared / case["expected"]).read_text()
        assert [line.split() for line in printed.splitlines()] == [line.split() for line in expected.splitlines()], case


@pytest.mark.parametrize(
    ("name", "flags", "scores"),
    [
        ("composed_failed_wins.log", "", "10000"),
        ("composed_two_runs.log", "-w 3", "9900 9000"),
        ("composed_two_operations.log", "-w -1", "9000 7000 15000"),
        ("composed_nan_as_integer.log", "-w -1", "9000"),
        ("composed_unusable_rows.log", "-w -1", "9000.25"),
        ("composed_mixed_headers.log", "", "9000 8000"),
        ("composed_granularity_header.log", "", "4632"),
        ("composed_sweep.log", "-k GSU1 -p 0 -e 100", "4511"),
        ("tensile441_gfx942_integer_gflops.log", "-o 128", "519238"),
        ("tensile441_gfx942_one_float.log", "", "546906"),
        ("tensile441_gfx942_interrupted.log", "", "167.184 216.931"),
        ("tensilelite_gfx950_bf16_tn.log", "", "1.33298e+06 1.33822e+06"),
    ],
)
def test_the_scripts_faults_and_failures(cli, shared, name, flags, scores):
    path = shared / ("cases" if name.startswith("composed") else "data") / "results" / name
    assert [score for _, score in listed(cli, path, *flags.split())] == scores.split()


def test_the_scripts_other_faults_and_failures(cli, shared):
    sweep, real = shared / "cases/results/composed_sweep.log", shared / "data/results"
    assert listed(cli, sweep, "-k", "GSU1", "-w", -1) == listed(cli, sweep, "-k", "_GSU1_", "-w", -1)
    assert listed(cli, real / "vega20_Cijk_Ailk_Bljk_SB_03.csv") == listed(cli, sweep)
    summary = [int(score) for _, score in listed(cli, sweep, "-w", 0, "-s")]
    assert (len(summary), summary) == (270, sorted(summary, reverse=True))
    assert len(listed(cli, real / "tensile441_gfx942_integer_gflops.log", "-m", 0, "-s")) == 1 + 448
    assert listed(cli, sweep.with_name("composed_per_cu.log"), columns=["gflops-per-cu"]) == [("150",)]
    code, _, err = cli("winners", real / "issue2071_failed_rows.log")
    assert code == 2
    assert "issue2071_failed_rows.log:1: result rows with no header above them: 3" in err


def test_the_tensilelite_log_and_its_wide_csv_agree(cli, shared):
    from_log = listed(cli, shared / "data/results/tensilelite_gfx950_bf16_tn.log", "-w", -1)
    assert len(from_log) == 740
    assert from_log == listed(cli, shared / "data/results/tensilelite_gfx950_bf16_tn_CSVWinner.csv", "-w", -1)


@pytest.mark.slow
def test_a_filter_that_matches_nothing_is_named(cli):
    path = log(row(kernel("GSU16"), 1))
    assert cli("winners", path, "-p", "0", "-p", "7", "-k", "GSU1").err.splitlines()[:-1] == [
        "-p: no problem has the index 7",
        "-k: no solution's name contains 'GSU1'",
    ]
    assert cli("winners", path, "-p", "0", "-k", "GSU16").err == "read 1 row of 1 problem\n"


@pytest.mark.parametrize("size", [1, 5, 40])
@pytest.mark.slow
def test_ranking_in_slices_changes_nothing(monkeypatch, size):
    selection = Selection(top=2, details=True)
    whole = winners(EXAMPLES / "results", selection).rows.rows
    monkeypatch.setattr("warehouse.commands.winners.SLICE_RESULTS", size)
    assert len(whole) > 20
    assert winners(EXAMPLES / "results", selection).rows.rows == whole
