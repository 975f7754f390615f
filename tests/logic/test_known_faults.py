"""The logic cases of the reference data that once gave a wrong answer. `test_reach.py` has those of `coverage`."""

from pathlib import Path

import pytest

from tests.support import load_yaml, rows
from warehouse import diff, lint, merge, prune


@pytest.fixture
def faults(shared):
    return shared / "cases/faults/logic"


def findings(path):
    return [(row["severity"], row["rule"]) for row in lint(path).findings]


@pytest.mark.parametrize(("case", "cause"), [("grid", "Equality/"), ("amax", "OutputAmaxD"), ("mx", "MXBlockA")])
def test_a_merge_is_refused(cli, faults, case, cause):
    result = cli("merge", faults / case / "base.yaml", faults / case / "inc.yaml", "out.yaml")
    assert (result.code, cause in result.err, Path("out.yaml").exists()) == (2, True, False)


def test_the_device_id_picks_the_file(faults):
    report = merge(faults / "chip/logic", faults / "chip/tuned", "out")
    assert [(row["path"], row["outcome"]) for row in report.sizes] == [("gfx950_id75a3/Equality/x.yaml", "added")]


def test_a_uid_stays_unique(faults):
    merge(faults / "uid/base.yaml", faults / "uid/inc.yaml", "out.yaml")
    uids = [solution["SolutionUID"] for solution in load_yaml("out.yaml")["Solutions"]]
    assert len(uids) == len(set(uids)) > 1 and findings("out.yaml") == []
    Path("out.yaml").write_text(Path("out.yaml").read_text().replace(uids[-1], uids[0]))
    assert findings("out.yaml") == [("defect", "repeated_uid")]


def test_a_range_inside_an_earlier_one_gets_a_warning(faults):
    [warning] = merge(faults / "range/base.yaml", faults / "range/inc.yaml", "out.yaml").warnings
    assert "which is tried first" in warning.message


def test_use_kd_tree_is_a_change(faults):
    [row] = diff(faults / "kd/a.yaml", faults / "kd/b.yaml").changes
    assert (row["subject"], row["item"], row["change"]) == ("header", "UseKdTree", "changed")


def test_the_multiplied_type_stands_in_for_a_missing_one(wh, faults):
    wh.sync(faults / "mac")
    assert rows(wh, "SELECT dtype FROM logic_libraries") == [("fp8/fp4",)]


def test_a_conflict_that_stops_the_loader_is_a_defect(faults):
    assert findings(faults / "conflict/a.yaml") == [("defect", "problem_type_conflict")]


def test_an_emptied_library_gets_a_warning_and_is_a_defect(faults):
    [warning] = prune(faults / "empty", "out", where="path = 'a.yaml'", drop_unused=True).warnings
    assert "no solution is left" in warning.message and findings("out") == [("defect", "empty_library")]


def test_an_entry_of_another_batch_takes_over_a_tuned_size(faults, corpus):
    base = corpus / "rocblas/asm_full/aldebaran/aldebaran_Cijk_Alik_Bjlk_BBS_BH.yaml"
    merge(base, faults / "batch/inc.yaml", "out.yaml")
    sizes = [(row["item"], row["change"]) for row in diff(base, "out.yaml").changes if row["subject"] == "size"]
    assert sorted(sizes) == [("[15, 160, 1024, 642]", "rerouted"), ("[15, 160, 65536, 642]", "added")]


def test_the_type_of_the_result_defaults_to_that_of_the_inputs(faults):
    assert [row["path"] for row in prune(faults / "types/in", "out", faults / "types/config.yaml").removed] == [
        "HHS.yaml"
    ]
