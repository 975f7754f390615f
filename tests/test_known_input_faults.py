"""The reference inputs that were once misread give their right values. Each loader's tests have composed ones too."""

import csv
import json

import pytest

from tests.support import snapshot
from warehouse import aggregate, coverage, diff

WINNERS = {
    "failed-check-wins/run.txt": [("110", 50000)],
    "types-in-command-pooled/session.txt": [(None, 20000), (None, 80000)],
    "winner-only-block/best.txt": [("4321", 64000)],
    "prefixed-bench-output/ci.log": [("31", 40000)],
    "markdown-by-name/notes.md": [("[0]", 18000)],
}
SIZES = {
    "late-start-log/server.log.gz": ["1024,16,1,512 TN bf16"],
    "framework-type-names/shapes.csv": ["24,1536,1,768 bf16", "48,1536,1,768 bf16"],
    "tunableop-untuned/tunableop_untuned0.csv": ["1536,40,1,768 TN bf16", "320,96,1,640 NN f16"],
    "gemm-tune-types/override.csv": ["600,80,1,400 NN f16"],
    "gemm-tune-types/two-headers.csv": ["600,80,1,400 NN f16", "200,300,8,100 TN f16"],
    "bench-suite-yaml/suite.yaml": ["1280,4,1,640 TN", "1280,8,1,640 TN"],
    "trace-level-log/trace.log": ["960,12,1,480 TN bf16"] * 2,
}


@pytest.fixture
def faults(shared):
    return shared / "cases/faults/inputs"


@pytest.mark.parametrize("name", WINNERS)
def test_the_winners(cli, faults, name):
    result = cli("winners", faults / name, "--format", "json")
    assert [(row["solution"], row["gflops"]) for row in json.loads(result.out)] == WINNERS[name]


@pytest.mark.parametrize("name", SIZES)
def test_the_sizes(cli, faults, name):
    found = csv.DictReader(cli("convert", faults / name, "-o", "full_csv").out.splitlines())
    texts = ("{m},{n},{batch},{k} {trans_a}{trans_b} {dtype}".format_map(row) for row in found)
    assert [" ".join(text.split()) for text in texts] == SIZES[name]


def test_newer_types_and_features_survive(cli, faults):
    assert ",T,N,fp4,bf16," in cli("convert", faults / "newer-types/tunable.csv", "-o", "full_csv").out
    first, second, third, *_ = cli("convert", faults / "newer-types/mixed.log", "-o", "hipblaslt_bench").out.split("\n")
    assert "--compute_type f32_bf16_r" in first and "--scaleA 3 --scaleB 3" in second and "--bias_vector" in third


def test_counted_commands_are_calls(faults):
    [row] = coverage(faults / "counted-commands/calls.txt", faults / "counted-commands/logic").summary
    assert round(row["covered_work_pct"], 2) == 0.99


def test_tuning_files_of_two_architectures_are_incomparable(faults):
    [row] = diff(faults / "tuning-file-arch/a.txt", faults / "tuning-file-arch/b.txt").changes
    assert row["change"] == "incomparable"


def test_a_timed_csv_keeps_its_times(faults):
    [row] = diff(faults / "timed-csv-loses-timings/old.csv", faults / "timed-csv-loses-timings/new.csv").changes
    assert (row["change"], row["old_value"], row["new_value"]) == ("regressed", 8, 16)


def test_thousands_separators_change_no_result(faults):
    for name in ("plain", "thousands"):
        aggregate(faults / f"thousands/{name}.csv", out=name)
    assert snapshot("plain") == snapshot("thousands") != {}
