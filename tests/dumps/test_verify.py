"""The command `verify`."""

import shutil
from pathlib import Path

import pytest

from tests.dumps.support import FILES, task, write_dump
from tests.support import EXAMPLES, read_csv, snapshot, write
from warehouse import verify

HEADER = b"\xef\xbb\xbfcategory,rule,slot,tensor,func,cell,message\r\n"


@pytest.fixture(autouse=True)
def _dumps():
    shutil.copytree(EXAMPLES / "dumps", ".", dirs_exist_ok=True)


def test_a_clean_dump_passes_whatever_else_its_folder_holds(cli):
    shutil.copytree("faulty", "clean/earlier")
    write("clean/broken.csv", '"')
    result = cli("verify", "clean")
    assert result == (0, "PASS\n", "3 of 3 rules checked, 0 findings; wrote clean/dep_check_report.csv\n")
    assert Path("clean/dep_check_report.csv").read_bytes() == HEADER


def test_findings_are_printed_by_category_and_written_as_pypto_does(cli):
    result = cli("verify", "faulty", "--report", "out/report.csv")
    assert result.code == 1
    assert [line for line in result.out.splitlines() if " finding in " in line] == [
        "ConcurrentWriteOverlap: 1 finding in dyn_slot_access.csv",
        "MissingDependency: 1 finding in dyn_topo.txt",
        "IllegalReadWriteLinkage: 1 finding in dyn_stitch_edges.csv",
    ]
    assert "scores;scores_view" in result.out
    assert (
        Path("out/report.csv")
        .read_bytes()
        .startswith(
            HEADER + b"ConcurrentWriteOverlap,rule_cell_write_conflict,3,scores;scores_view,"
            b"TENSOR_accumulate;TENSOR_softmax,0,"
            b'"sequence 1: 2 tasks write the cell, and nothing orders tasks 65537 and 131073"\r\n'
            b'MissingDependency,rule_static_integrity,,,,,"sequence 0, task 0 '
        )
    )
    assert snapshot("faulty") == snapshot(EXAMPLES / "dumps/faulty")


@pytest.mark.parametrize("part", [FILES["tasks"], FILES["cells"], "dep_verify_dump"])
def test_a_part_stands_for_its_dump(part):
    report = verify(Path("faulty", part))
    assert (len(report.findings), report.report) == (3, Path("faulty/dep_check_report.csv"))


def test_from_inside_the_dump(monkeypatch):
    monkeypatch.chdir("faulty/dep_verify_dump")
    assert verify("static_topo.csv").report == verify(".").report == Path("../dep_check_report.csv").resolve()


@pytest.mark.parametrize(
    ("name", "unchecked", "findings"),
    [
        ("edges", {}, 2),
        ("mapping", {}, 3),
        ("cells", {"rule_cell_write_conflict": "slot_cell_table.csv"}, 2),
        ("accesses", {"rule_cell_write_conflict": "dyn_slot_access.csv"}, 2),
        ("tasks", {"rule_cell_write_conflict": "dyn_topo.txt", "rule_static_integrity": "dyn_topo.txt"}, 1),
    ],
)
def test_a_missing_file_turns_off_the_rules_that_need_it(name, unchecked, findings):
    Path("faulty", FILES[name]).unlink()
    report = verify("faulty")
    assert (report.unchecked, len(report.findings), len(report.checked)) == (unchecked, findings, 3 - len(unchecked))


@pytest.mark.parametrize("column", ["taskId", "cellIdxList"])
def test_accesses_without_tasks_or_cells_turn_off_the_race_rule(column):
    accesses = Path("faulty", FILES["accesses"])
    write(accesses, accesses.read_text().replace(column, "other"))
    assert verify("faulty").unchecked == {"rule_cell_write_conflict": f"the column {column} of dyn_slot_access.csv"}


@pytest.mark.parametrize(("static_count", "lines"), [(1, []), (0, [3])])
def test_a_missing_edge_file_is_warned_of_if_the_run_was_stitched(static_count, lines):
    report = verify(write_dump("run", tasks=[task(1), task(0, 1, static=static_count)], static=[]))
    assert [warning.line for warning in report.warnings if "dyn_stitch_edges.csv" in warning.message] == lines


def test_an_older_header_turns_off_the_static_rule(cli):
    result = cli("verify", write_dump("older", static=[]))
    assert (result.code, result.out) == (0, "PASS\n")
    assert "rule_static_integrity was not checked, because it needs the column staticSuccCount" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["older"], "older: no rule can be checked"),
        (["."], ".: not a dump"),
        (["nowhere"], "nowhere: no such file"),
        (["clean", "--report", "clean/dyn_topo.txt"], "clean/dyn_topo.txt: is a file of the dump"),
        (["clean", "--report", "older"], "older: is a folder"),
    ],
)
def test_refusals_write_nothing(cli, arguments, message):
    before = snapshot(".")
    result = cli("verify", *arguments)
    assert (result.code, result.out, result.err[: len(message)]) == (2, "", message)
    assert snapshot(".") == before


def test_a_report_that_cannot_go_into_the_dump_suggests_another_place(cli):
    Path("clean/dep_check_report.csv").symlink_to("dyn_topo.txt/below")
    result = cli("verify", "clean")
    assert (result.code, result.err.endswith("; name another file with --report\n")) == (2, True)


def test_op_bits_override_the_header(cli):
    dump = write_dump("run", tasks=[task(1 << 10 | 1)], static=["0,1,f,1,[],[]"])
    assert (cli("verify", dump).code, cli("verify", dump, "--op-bits", 10).code) == (1, 0)


def test_many_findings_are_cut_short_on_screen_only(cli):
    dump = write_dump("run", tasks=[task(number) for number in range(25)], static=[])
    assert cli("verify", dump).out.endswith("... and 5 more; -v lists them all\n")
    assert len(read_csv(dump / "dep_check_report.csv")) == cli("verify", dump, "-v").out.count("sequence 0") == 25


@pytest.mark.parametrize(("flags", "tensor"), [([], "'=1+1"), (["--raw"], "=1+1")])
def test_the_report_guards_against_formulas(cli, flags, tensor):
    cli("verify", write_dump("faulty", mapping=["3,3,INPUT,=1+1,f"]), *flags)
    assert read_csv("faulty/dep_check_report.csv")[0]["tensor"] == tensor
