"""The command `verify`."""

import shutil
from pathlib import Path

import pytest

from tests.dumps.support import FILES, HEADERS, task, write_dump
from tests.support import EXAMPLES, read_csv, rows, snapshot, write
from warehouse import WarehouseError, verify

HEADER = b"\xef\xbb\xbfcategory,rule,slot,tensor,func,cell,message\r\n"
RACES = ("rule_cell_write_conflict", "rule_unordered_read")
HASH = 2**64 - 1


@pytest.fixture(autouse=True)
def _dumps():
    shutil.copytree(EXAMPLES / "dumps", ".", dirs_exist_ok=True)


@pytest.mark.slow
def test_a_clean_dump_passes_whatever_else_its_folder_holds(cli):
    shutil.copytree("faulty", "clean/earlier")
    write("clean/broken.csv", '"')
    result = cli("verify", "clean")
    assert result == (0, "PASS\n", "8 of 8 rules checked, 0 findings; wrote clean/dep_check_report.csv\n")
    assert Path("clean/dep_check_report.csv").read_bytes() == HEADER


@pytest.mark.slow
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
@pytest.mark.slow
def test_a_part_stands_for_its_dump(part):
    report = verify(Path("faulty", part))
    assert (len(report.findings), report.report) == (3, Path("faulty/dep_check_report.csv"))


@pytest.mark.slow
def test_from_inside_the_dump(monkeypatch):
    monkeypatch.chdir("faulty/dep_verify_dump")
    assert verify("static_topo.csv").report == verify(".").report == Path("../dep_check_report.csv").resolve()


@pytest.mark.parametrize(
    ("name", "unchecked", "findings"),
    [
        ("edges", {"rule_stitch_legality": "dyn_stitch_edges.csv"}, 2),
        ("mapping", {}, 3),
        ("cells", dict.fromkeys(RACES, "slot_cell_table.csv"), 2),
        ("accesses", dict.fromkeys(RACES, "dyn_slot_access.csv"), 2),
    ],
)
@pytest.mark.slow
def test_a_missing_file_turns_off_the_rules_that_need_it(name, unchecked, findings):
    Path("faulty", FILES[name]).unlink()
    report = verify("faulty")
    assert (report.unchecked, len(report.findings), len(report.checked)) == (unchecked, findings, 8 - len(unchecked))


@pytest.mark.parametrize("column", ["taskId", "cellIdxList"])
@pytest.mark.slow
def test_accesses_without_tasks_or_cells_turn_off_the_race_rule(column):
    accesses = Path("faulty", FILES["accesses"])
    write(accesses, accesses.read_text().replace(column, "other"))
    assert verify("faulty").unchecked == dict.fromkeys(RACES, f"the column {column} of dyn_slot_access.csv")


@pytest.mark.parametrize(("static_count", "lines"), [(1, []), (0, [3])])
def test_a_missing_edge_file_is_warned_of_if_the_run_was_stitched(static_count, lines):
    report = verify(write_dump("run", tasks=[task(1), task(0, 1, static=static_count)], static=["0,1,f,0,[],[]"]))
    assert [warning.line for warning in report.warnings if "dyn_stitch_edges.csv" in warning.message] == lines


def test_an_older_header_turns_off_the_static_rule(cli):
    result = cli("verify", "older")
    assert (result.code, result.out) == (0, "PASS\n")
    assert "rule_static_integrity was not checked, because it needs the column staticSuccCount" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["empty"], "empty: not a dump"),
        (["nowhere"], "nowhere: no such file"),
        (["clean", "--report", "clean/dyn_topo.txt"], "clean/dyn_topo.txt: is a file of the dump"),
        (["clean", "--report", "older"], "older: is a folder"),
    ],
)
def test_refusals_write_nothing(cli, arguments, message):
    Path("empty").mkdir()
    before = snapshot(".")
    result = cli("verify", *arguments)
    assert (result.code, result.out, result.err[: len(message)]) == (2, "", message)
    assert snapshot(".") == before


def test_a_report_that_cannot_go_into_the_dump_suggests_another_place(cli):
    Path("clean/dep_check_report.csv").symlink_to("dyn_topo.txt/below")
    result = cli("verify", "clean")
    assert (result.code, result.err.endswith("; name another file with --report\n")) == (2, True)


@pytest.mark.slow
def test_op_bits_override_the_header(cli):
    dump = write_dump("run", tasks=[task(1 << 10 | 1)], static=[f"0,{HASH},f,1,[],[]"])
    assert (cli("verify", dump).code, cli("verify", dump, "--op-bits", 10).code) == (1, 0)


@pytest.mark.slow
def test_many_findings_are_cut_short_on_screen_only(cli):
    dump = write_dump("run", tasks=[task(number) for number in range(25)], static=[f"1,{HASH},f,0,[],[]"])
    assert cli("verify", dump).out.endswith("... and 5 more; -v lists them all\n")
    assert len(read_csv(dump / "dep_check_report.csv")) == cli("verify", dump, "-v").out.count("sequence 0") == 25


@pytest.mark.parametrize(("flags", "tensor"), [([], "'=1+1"), (["--raw"], "=1+1")])
@pytest.mark.slow
def test_the_report_guards_against_formulas(cli, flags, tensor):
    cli("verify", write_dump("faulty", mapping=["3,3,INPUT,=1+1,f"]), *flags)
    assert read_csv("faulty/dep_check_report.csv")[0]["tensor"] == tensor


@pytest.mark.parametrize(
    ("files", "category", "words"),
    [
        ({"tasks": [task(0, 1), task(1, 2), task(2, 1)]}, "DependencyCycle", "the cycle 1 -> 2 -> 1"),
        ({"tasks": [task(0, 7), task(8)]}, "MissingSuccessor", "task 0: its successor 7 is not listed"),
        ({"tasks": [task(0), task(0)]}, "RepeatedTask", "listed 2 times, first on line 2"),
        ({"tasks": [task(0)], "static": ["0,1,f,0,[],[]"]}, "UnknownRootHash", f"lacks the root hash {HASH}"),
    ],
)
@pytest.mark.slow
def test_a_broken_graph_fails(cli, files, category, words):
    result = cli("verify", write_dump("run", **files))
    [row] = read_csv("run/dep_check_report.csv")
    assert (result.code, row["category"], words in row["message"], words in result.out) == (1, category, True, True)


@pytest.mark.slow
def test_an_unordered_read_fails_only_with_strict(cli):
    accesses = ["0,5,0,0,0,W,[0;1],1", "0,5,0,1,1,R,[0],1", "0,5,0,2,2,R,[0;1],1"]
    write_dump("run", tasks=[task(0, 1), task(1), task(2)], cells=["5,partial,0,-1,[8],2,1"], accesses=accesses)
    lenient, strict = cli("verify", "run"), cli("verify", "run", "--strict")
    assert (lenient.code, lenient.out.endswith("PASS\n"), "only with --strict" in lenient.err) == (0, True, True)
    assert (strict.code, "PASS" in strict.out) == (1, False)
    assert [row["message"] for row in read_csv("run/dep_check_report.csv")] == [
        "sequence 0: task 2 reads 2 cells that task 0 writes, and nothing orders them"
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slots", "note"), [((5,), None), ((5, 6), "slot 6 has accesses"), ((5, 6, 7), "slot 6 and 1 more have accesses")]
)
def test_a_slot_that_the_cell_table_lacks_gets_a_note(wh, slots, note):
    accesses = [f"0,{slot},0,0,0,W,[0],1" for slot in slots]
    wh.sync(write_dump("run", tasks=[task(0)], cells=["5,partial,0,-1,[8],2,1"], accesses=accesses))
    [(verdict, given)] = rows(wh, "SELECT verdict, note FROM dump_verdicts")
    assert (verdict, given and given.partition(" but no row in slot_cell_table.csv")[0]) == ("pass", note)


@pytest.mark.slow
def test_a_row_that_cannot_be_read_is_counted_and_stops_strict(cli):
    accesses = ["0,5,0,0,0,W,[0],1", "0,5,0,1,1,R,[O],1"]
    write_dump("runs/a", tasks=[task(0), task(1)], cells=["5,partial,0,-1,[8],2,1"], accesses=accesses)
    note = f"1 row could not be read, at {FILES['accesses']}:3"
    for given in ("runs/a", "runs"):
        lenient, strict = cli("verify", given), cli("verify", given, "--strict")
        assert (lenient.code, strict.code) == (0, 2)
        assert "; 1 row not read" in lenient.err and note in lenient.out + lenient.err
        assert "incomplete" in strict.err and (strict.out + strict.err).count(note) == 1
        assert not Path("runs/a/dep_check_report.csv").exists()


def keep_lines(path, count):
    write(path, "".join(Path(path).read_text().splitlines(keepends=True)[:count]))


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda: write_dump("clean", **{name: [] for name in HEADERS}), "dyn_topo.txt has no rows"),
        (lambda: write_dump("clean", accesses=[]), "dyn_slot_access.csv has no rows"),
        (lambda: write_dump("clean", static=[]), "static_topo.csv has no rows"),
        (lambda: keep_lines("clean/dyn_topo.txt", 3), "dyn_topo.txt ends on line 3, before task"),
        (Path("clean/dyn_topo.txt").unlink, "it has no dyn_topo.txt"),
    ],
    ids=["headers", "accesses", "static", "cut", "no tasks"],
)
@pytest.mark.slow
def test_an_incomplete_dump_gets_no_verdict_and_loses_its_earlier_report(cli, damage, reason):
    write("clean/dep_check_report.csv", HEADER)
    damage()
    result = cli("verify", "clean")
    assert (result.code, result.out) == (2, "")
    assert result.err.startswith("clean: the dump is incomplete: ") and reason in result.err
    assert not Path("clean/dep_check_report.csv").exists()


@pytest.mark.parametrize(("content", "stays"), [(HEADER, False), (b"my,notes\n1,2\n", True)])
def test_a_failed_run_removes_an_earlier_report_and_no_other_file(content, stays):
    write("report.csv", content)
    with pytest.raises(WarehouseError, match="would be overwritten" if stays else r"dyn_topo\.txt:2"):
        verify(write_dump("clean", tasks=["0,x"]), "report.csv")
    assert Path("report.csv").exists() == stays


@pytest.mark.slow
def test_a_folder_of_dumps_gets_a_row_and_a_report_for_each(cli):
    assert cli("verify", ".").code == 1
    write_dump("more/cut", tasks=[])
    write_dump("more/broken", tasks=["0,x"])
    write("more/cut/dep_check_report.csv", HEADER)
    result = cli("verify", ".")
    assert result.code == 2
    assert [line.split()[:2] for line in result.out.splitlines()[2:]] == [
        *(["clean", "pass"], ["faulty", "fail"]),
        *(["more/broken", "unreadable"], ["more/cut", "incomplete"], ["older", "pass"]),
    ]
    assert "more/broken/dyn_topo.txt:2: " in result.err
    assert sorted(str(path.parent) for path in Path().rglob("dep_check_report.csv")) == ["clean", "faulty", "older"]
    verify(".", "all.csv")
    assert [(row["dump"], row["category"] == "DumpNotChecked") for row in read_csv("all.csv")] == [
        *[("faulty", False)] * 3,
        *[("more/broken", True), ("more/cut", True)],
    ]
