"""`diff` of two traces, and its options for operator files."""

import pytest

from tests.profiles.support import launch, row, write_profile, write_trace
from tests.support import write
from warehouse import diff


def changes(report):
    return [(change["item"], change["change"], change["change_us"]) for change in report.changes]


@pytest.mark.slow
def test_traces_are_compared_per_step_with_the_largest_change_first(cli):
    def step(number, add, mul, cast):
        return [
            launch("Add", "4;4", "4", add, step=number),
            launch("Mul", "4;4", "4", mul, step=number),
            launch("Cast", "4", "4", cast, step=number),
            launch("hcom_allReduce_", "N/A", "N/A", 100, core="HCCL", step=number),
        ]

    old = write_trace(step(3, 10, 50, 1), name="old.csv")
    new = write_trace(step(7, 12, 40, 1.5) + step(8, 14, 40, 1.5), name="new.csv")
    report = diff(old, new)
    totals = [("compute", "improved", -6.5), ("communication", "unchanged", 0), ("waiting", "unchanged", 0)]
    assert changes(report) == [("Mul", "improved", -10), ("Add", "regressed", 3), *totals]
    assert report.changes.rows[1][-4:] == (1, 1, 10, 13)
    assert ("Cast", "regressed", 0.5) in changes(diff(old, new, min_us=0))
    assert changes(diff(old, new, by="shape"))[0] == ("Mul 4;4 FLOAT;FLOAT -> 4", "improved", -10)
    assert ("step 1 compute", "improved", -7.5) in changes(diff(old, new, by="step"))
    assert [cli("diff", old, new, *more).code for more in ([], ["--min-us", "5"])] == [1, 0]


@pytest.mark.slow
def test_traces_with_nothing_to_compare_do_not_pass(cli):
    old = write_trace([launch("Add", "4;4", "4", 9)], name="old.csv")
    for launches in ([], [launch("Mul", "4;4", "4", 9)], [launch("Add", "4;4", "4", "N/A")]):
        assert cli("diff", old, write_trace(launches)).code == 2


@pytest.mark.parametrize("time", ["N/A", "99 us", 0, -4])
@pytest.mark.slow
def test_unknown_time_is_neither_improved_nor_unchanged(time):
    def trace(name, **times):
        return write_trace([launch(op, "4;4", "4", us) for op, each in times.items() for us in each], name=name)

    old = trace("old.csv", Add=[10, 10], Mul=[10], Sub=[10], Div=[10])
    report = diff(old, trace("new.csv", Add=[10, time], Mul=[10, time], Sub=[12, time], Div=[5]))
    assert {item: change for item, change, _ in changes(report)} == {
        **dict.fromkeys(("Add", "Mul", "compute"), "incomparable"),
        "Sub": "regressed",
        "Div": "improved",
        "communication": "unchanged",
        "waiting": "changed",
    }
    assert [(note.path, note.line) for note in report.not_compared] == [("new.csv", 3)]
    assert report.summary.endswith("; 3 launches of unknown time")


@pytest.mark.slow
def test_ragged_rows_are_counted_and_do_not_pass(cli):
    add, mul, sub = (launch(operator, "4;4", "4", 10) for operator in ("Add", "Mul", "Sub"))
    whole = write_trace([add, add, mul, sub], name="whole.csv")
    ragged = write_trace([add, [*add, "x"], mul[:-1], sub], name="ragged.csv")
    for sides in ((whole, ragged), (ragged, whole)):
        result = cli("diff", *sides)
        assert result.code == 2
        assert "operators: 2 incomparable; totals: 3 incomparable; 2 launches of unknown time" in result.err


@pytest.mark.slow
def test_an_unknown_wait_is_no_change_of_waiting():
    add = launch("Add", "4;4", "4", 10)
    report = diff(write_trace([add, add], name="old.csv"), write_trace([add, [*add[:5], "N/A", *add[6:]]]))
    assert ("waiting", "incomparable", -1) in changes(report)


@pytest.mark.slow
def test_a_trace_without_types_is_compared_by_kernel_name():
    old = write_trace([launch("N/A", "N/A", "N/A", 9)], name="old.csv")
    new = write_trace([launch("Add", "4;4", "4", 12)])
    assert changes(diff(old, new))[0] == changes(diff(old, new, by="shape"))[0] == ("kernel", "regressed", 3)


@pytest.mark.slow
def test_the_profilers_other_files_do_not_get_in_the_way(cli):
    for rank, time in (("rank0", 10), ("rank1", 20)):
        write_trace([launch("Add", "4;4", "4", time)], name=f"{rank}/kernel_details.csv")
        calls = "Name,Input Shapes,Call Stack,Host Self Duration(us),Device Total Duration(us)\naten::add,4;4,,3,4\n"
        write(f"{rank}/operator_details.csv", calls)
        write(f"{rank}/op_statistic.csv", "OP Type,Core Type,Count,Total Time(us),Ratio(%)\nAdd,AI_CORE,1,10,100\n")
    assert cli("diff", "rank0", "rank1").code == 1
    write_profile("db/Add.csv", [row("4;4", "4", "0")])
    assert "1 filled, 0 kept, 0 added" in cli("merge", "db", "rank0", "db").err
    assert cli("coverage", "rank0", "db").code == 0


@pytest.mark.slow
def test_two_named_operator_files_get_one_operator_and_a_floor():
    old = write_profile("before.csv", [row("8,64;32,64", "8,32", "2")])
    slower = [row("8,64;32,64", "8,32", "2.5")]
    new, unnamed = write_profile("MatMulV2 (1).csv", slower), write_profile("after.csv", slower)
    assert [diff(old, new, min_us=floor).regressions for floor in (None, 0.5, 1)] == [1, 1, 0]
    assert diff(old, unnamed, operator="MatMulV2").regressions == 1


@pytest.mark.slow
def test_long_shapes_are_cut_only_in_the_brief_table(cli):
    shapes = ";".join(["4096"] * 100)
    old, new = (write_trace([launch("Adam", shapes, "4", time)], name=f"{time}.csv") for time in (10, 20))
    assert max(map(len, cli("diff", old, new, "--by", "shape").out.splitlines())) < 300
    assert shapes in cli("diff", old, new, "--by", "shape", "--format", "csv").out


@pytest.mark.slow
@pytest.mark.parametrize(("launches", "warnings", "stops"), [(1, 1, 1), (4, 1, 0), (9, 0, 0)])
def test_a_step_that_was_recorded_in_part_does_not_pass_for_a_faster_one(launches, warnings, stops):
    old = write_trace([launch("Add", "4;4", "4", 10)] * 10, name="old.csv")
    new = write_trace([launch("Add", "4;4", "4", 15, step=step) for step in [1] * 10 + [2] * launches], name="new.csv")
    report = diff(old, new)
    assert sum(f"step 2 has {launches} of the usual 10" in note.message for note in report.warnings) == warnings
    assert len(report.not_compared) == stops
    assert diff(old, new, by="step").not_compared == []
    three = write_trace([launch("Add", "4;4", "4", 15, step=step) for step in [1, 2] * 10 + [3] * launches])
    assert len(diff(old, three).not_compared) == warnings


@pytest.mark.slow
def test_one_operator_file_of_a_folder_that_loses_all_measurements_does_not_pass():
    for folder, latency in (("old", "2"), ("new", "")):
        write_profile(f"{folder}/Add.csv", [row("4;4", "4", latency)])
        write_profile(f"{folder}/Mul.csv", [row("4;4", "4")])
    assert [str(note) for note in diff("old", "new").not_compared] == [
        "new/Add.csv: has lost all its measurements, so it cannot be compared"
    ]
