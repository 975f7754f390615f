"""Loading traces, and `aggregate`."""

from pathlib import Path

import pytest

from tests.profiles.support import PROFILES, launch, write_trace
from tests.support import read_csv, rows, snapshot, write
from warehouse import WarehouseError, aggregate

TRACE = (PROFILES / "trace/kernel_details.csv").read_text()
MEAN = "Profiling Average Duration(us)"


def as_op_summary(text):
    text = text.replace("Name,Type,OP State,Accelerator Core,Start", "Op Name,OP Type,OP State,Task Type,Task Start")
    return text.replace("Duration(us),Wait Time(us),Block Dim", "Task Duration(us),Task Wait Time(us),Block Num")


@pytest.mark.parametrize("text", [TRACE, as_op_summary(TRACE)])
@pytest.mark.slow
def test_launches_are_typed_and_averaged(text, wh):
    wh.sync(write("t/trace.csv", text))
    second = rows(wh, "SELECT line, name, core, start_ns, wait_us, block_dim FROM trace_kernels WHERE row_no = 2")
    assert second == [(3, "up_0", "AI_CORE", 1790000000000007250, 1.625, 24)]
    sql = "SELECT operator, input_dtypes, launches, mean_us, median_us, std_us FROM trace_operators ORDER BY group_no"
    assert rows(wh, sql)[1:] == [
        ("MatMulV2", "DT_BF16;DT_BF16", 3, 12, 11, 2.160247),
        ("Cast", "DT_BF16", 1, 3, 3, 0),
        ("Cast", "FLOAT", 1, 2, 2, 0),
    ]
    counters = rows(wh, "SELECT counter, mean FROM trace_counters WHERE operator = 'MatMulV2' ORDER BY 1")
    assert counters == [("aic_mac_ratio", 0.5), ("aicore_time(us)", 11)]


@pytest.mark.slow
def test_skipped_launches_are_reported_with_their_time(cli):
    write("t.csv", TRACE.replace(",4.5,0,", ",4.5,").replace(",3.0,", ",soon,").replace(",11.0,", ",N/A,"))
    result = cli("aggregate", "t.csv", "--out", "p")
    assert result.code == 0
    assert "t.csv:2: ragged row: 17 cells under 18 headings" in result.err
    assert 't.csv:4: the duration "soon" is not a number' in result.err
    assert "skipped 1 launch (240.5 us): no shapes" in result.err
    assert "skipped 2 launches (time unknown): no duration" in result.err
    assert [cells[MEAN] for cells in read_csv("p/MatMulV2.csv")] == ["12.500000"]


@pytest.mark.slow
def test_input_formats_stay_apart_and_only_durations_above_zero_are_averaged():
    times = [("ND;ND", 10), ("FRACTAL_NZ;ND", 100), ("FORMAT_ND;ND", 20), ("ND;ND", 0), ("ND;ND", -4)]
    report = aggregate(write_trace([launch("Add", "4;4", "4", time, formats=form) for form, time in times]), "p")
    written = [(cells["Input Formats"], float(cells[MEAN])) for cells in read_csv("p/Add.csv")]
    assert written == [("ND;ND", 15), ("FRACTAL_NZ;ND", 100)]
    assert report.skipped.rows == [("no duration", 2, None)]


@pytest.mark.slow
def test_totals_are_no_launches_and_a_counter_with_a_unit_is_reported(cli, wh):
    launches = [[*launch("Sum", "8", "1", 2)[:-1], counter] for counter in (0.5, "70 %", "N/A", "9us")]
    labels = (["Total", "", ""], ["", "Total:", ""], ["", "", "合计"], ["", "", ""])
    path = write_trace([*launches, *([*label, "", 8, *[""] * 9] for label in labels)])
    warnings = cli("aggregate", path, "--out", "p").err
    assert ':3: "70 %" under aic_mac_ratio is not a number and is left out (such cells in the column: 2)' in warnings
    assert warnings.count("this row names no kernel") == 4
    wh.sync(path)
    assert rows(wh, "SELECT count(*), sum(duration_us) FROM trace_kernels") == [(4, 8)]


@pytest.mark.slow
def test_no_file_is_overwritten_without_force(cli):
    write("p/Cast.csv", "mine")
    result = cli("aggregate", PROFILES / "trace", "--out", "p")
    assert result.code == 2 and "--force" in result.err
    assert snapshot("p") == {"Cast.csv": b"mine"}
    assert cli("aggregate", PROFILES / "trace", "--out", "p", "--force").code == 0
    assert sorted(snapshot("p")) == ["Cast.csv", "MatMulV2.csv", "RmsNorm.csv"]


@pytest.mark.slow
def test_a_folder_is_pooled_without_counting_a_launch_twice():
    write("t/rank0/kernel_details.csv", TRACE)
    write("t/rank0/op_summary_1.csv", as_op_summary(TRACE))
    write("t/rank1/kernel_details.csv", TRACE.replace(",10.0,1.625", ",22.0,1.625"))
    report = aggregate("t", "p")
    assert report.files.rows[0] == ("p/MatMulV2.csv", "MatMulV2", 1, 6, 84)
    assert report.skipped.rows == [("no shapes", 2, 481)]
    assert [problem.path for problem in report.warnings] == ["t/rank0/op_summary_1.csv"]
    assert read_csv("p/MatMulV2.csv")[0]["Profiling Median Duration(us)"] == "13.000000"


@pytest.mark.slow
def test_file_names_and_attention_columns():
    text = TRACE.replace(",Cast,", ",a/b,").replace(",MatMulV2,", ",muls_add_kernel_1,")
    text = text.replace(",RmsNorm,", ",FusedInferAttentionScore,").replace("16,768;768", "16,768;;;;;4;5")
    aggregate(write("run7/t.csv", text), "p")
    assert sorted(snapshot("p")) == ["FusedInferAttentionScore.csv", "a_b.csv", "muls_add_kernel.csv"]
    (cells,) = read_csv("p/FusedInferAttentionScore.csv")
    runtime = [cell for heading, cell in cells.items() if heading.startswith("Runtime ")]
    assert runtime == ["run7", "4", "", "5", *[""] * 11, "profile_shapes_only"]


def test_the_commands_tell_traces_from_operator_files(cli):
    assert "warehouse aggregate" in cli("dedupe", PROFILES / "trace/kernel_details.csv").err
    assert "no header with the columns of a trace" in cli("aggregate", PROFILES / "grid.yaml", "--out", "p").err


def test_every_launch_of_the_sample_traces_is_accounted_for(shared):
    traces = sorted((shared / "data/profiles/raw").glob("*/*.csv"))
    assert len(traces) == 7
    for trace in traces:
        report = aggregate(trace, trace.parent.name)
        assert sum(item["launches"] for item in (*report.files, *report.skipped)) == len(read_csv(trace))
        assert bool(report.files) == ("level0" not in trace.parent.name)


@pytest.mark.parametrize(("name", "mixed"), [("cnn_2025_level1", 1), ("cnn_2025_level2", 1), ("llm_rank2", 6)])
def test_upstreams_files_except_where_it_averages_different_types(shared, name, mixed):
    trace, expected = shared / f"data/profiles/raw/{name}/kernel_details.csv", shared / "expected/profiles/aggregate"
    aggregate(trace, "p")
    assert snapshot("p").keys() == snapshot(expected / name).keys()
    shapes, types = ("Input Shapes", "Output Shapes"), ("Input Data Types", "Output Data Types")

    def matching(table, cells, columns):
        return [other for other in table if all(other[column] == cells[column] for column in columns)]

    split = 0
    for path in Path("p").iterdir():
        ours, launches = read_csv(path), [launch for launch in read_csv(trace) if launch["Type"] == path.stem]
        for cells in ours:
            times = [float(launch["Duration(us)"]) for launch in matching(launches, cells, shapes + types)]
            assert float(cells[MEAN]) == pytest.approx(sum(times) / len(times), abs=1e-6)
        for theirs in read_csv(expected / name / path.name):
            cells, *others = matching(ours, theirs, shapes)
            split += bool(others)
            assert list(cells.items())[:8] == list(theirs.items())[:8] and list(cells) == list(theirs)
            for column in [] if others else list(theirs)[8:]:
                assert float(cells[column]) == pytest.approx(float(theirs[column]), abs=1.1e-6)
    assert split == mixed


@pytest.mark.slow
def test_force_does_not_overwrite_the_trace():
    text = "Name,Type,Start Time(us),Duration(us),Input Shapes,Output Shapes\na,Add,1,2,8,8\n"
    trace = write("Add.csv", text)
    with pytest.raises(WarehouseError, match="is the trace itself"):
        aggregate(trace, ".", force=True)
    assert trace.read_text() == text
