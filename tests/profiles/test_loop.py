"""From a trace to operator files that cover it: `coverage`, `extend` and `merge`."""

import shutil
from pathlib import Path

import pytest

from benchmarks.plain_profiles import BASE
from tests.profiles.support import PROFILES, csv_text, launch, row, write_profile, write_shapes, write_trace
from tests.support import read_csv, rows, snapshot, write
from warehouse import WarehouseError, aggregate, coverage, extend, merge

SMALL, LARGE = ("8,64;32,64", "8,32"), ("16,64;32,64", "16,32")


def outcomes(report):
    return [case["outcome"] for case in report.sizes]


@pytest.mark.slow
def test_coverage_gives_each_status_with_communication_last(cli):
    write_profile("db/MatMulV2.csv", [row(*SMALL, "5"), row(*LARGE, "0")])
    trace = write_trace(
        [
            launch("MatMulV3", "8,64;64,32", "8,32", 10, formats="FORMAT_ND;FORMAT_ND"),
            launch("MatMulV3", *SMALL, 10),
            launch("MatMulV2", *LARGE, 15),
            launch("MatMulV2", "4,64;32,64", "4,32", 8),
            launch("Add", "4;4", "4", 5),
            launch("MemSet", "N/A", "N/A", 2),
            launch("hcom_allReduce_", "N/A", "N/A", 50, core="HCCL"),
        ]
    )
    found = list(coverage(trace, "db").problems)
    assert [(c["status"], c["launches"], c["time_pct"], c["category_pct"], c["profile_line"]) for c in found] == [
        ("measured", 2, 20, 40, 2),
        ("waiting", 1, 15, 30, 3),
        ("no row", 1, 8, 16, None),
        ("no file", 1, 5, 10, None),
        ("no shapes", 1, 2, 4, None),
        ("no shapes", 1, 50, 100, None),
    ]
    assert (found[0]["covered"], found[0]["latency_us"], found[0]["ratio"]) == (True, 5, 0.5)
    assert cli("coverage", trace, "db").err.endswith("covered: 2 of 5 launches with shapes\n")


@pytest.mark.slow
def test_merge_fills_and_adds_and_overwrites_only_by_force(cli):
    path = write_profile("db/MatMulV2.csv", [row(*SMALL, "5.20"), row(*LARGE, "0")], lineterminator="\r\n")
    before = path.read_bytes().splitlines(keepends=True)
    launches = [launch("MatMulV3", *shapes, time) for shapes in (SMALL, LARGE) for time in (7, 9, "N/A")]
    trace = write_trace([*launches, launch("Add", "4;4", "4", 2)])
    assert outcomes(merge("db", trace, "only", fill_only=True)) == ["skipped", "kept", "filled"]
    assert not Path("only/Add.csv").exists()
    summary = "cases: 1 filled, 1 kept, 1 added, 0 ambiguous; 0 still waiting; 1 new file\n"
    assert cli("merge", "db", trace, "db").err.endswith(summary)
    assert path.read_bytes() == b"".join(before[:2]) + before[2].replace(b",0\r", b",8.000000\r")
    assert read_csv("db/Add.csv")[0]["Profiling Average Duration(us)"] == "2.000000"
    assert outcomes(merge("db", trace, "db", force=True)) == ["kept", "overwritten", "kept"]
    done = snapshot("db")
    assert outcomes(merge("db", trace, "db", force=True)) == ["kept"] * 3
    assert snapshot("db") == done


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("kernel_details", ["3.000000", "1.000000", "0.500000"]),
        ("op_summary", ["0", "0", "0", "2.000000", "0.500000"]),
    ],
)
@pytest.mark.slow
def test_each_layout_fills_its_own_columns(layout, expected):
    more = [f"Profiling {name}" for name in ("Average Duration(us)", "Std Duration(us)", "Average aic_mac_ratio")]
    path = write("Add.csv", csv_text([[*BASE, *more], row("4;4", "4", "0", "0", "0")]))
    merge(path, write_trace([launch("Add", "4;4", "4", time) for time in (2, 4, 0)], layout), path)
    [cells] = read_csv(path)
    assert list(cells.values())[8:] == expected
    assert list(cells)[11:] == ["Average Duration(us)", "MicroBench aic_mac_ratio"][: len(expected) - 3]


@pytest.mark.slow
def test_several_cases_of_a_signature_are_reported_and_case_columns_choose():
    path = write_profile("Attention.csv", [row("4;4", "4", "0", length) for length in ("128", "512")], ["Seq Len"])
    before = path.read_bytes()
    report = merge(path, write_trace([launch("Attention", "4;4", "4", 3)]), path, force=True)
    assert (outcomes(report), report.waiting, path.read_bytes()) == (["ambiguous"], 2, before)
    new = write_profile("run.csv", [row("4;4", "4", "7.50", "512"), row("4;4", "4", "9", "1024")], ["seq_len"])
    assert outcomes(merge(path, new, path)) == ["filled", "added"]
    timed = [(cells["Seq Len"], cells["Average Duration(us)"]) for cells in read_csv(path)]
    assert timed == [("128", "0"), ("512", "7.50"), ("1024", "9")]


@pytest.mark.slow
def test_a_bias_is_another_case_and_a_bad_duration_wipes_nothing():
    path = write_profile("MatMulV2.csv", [row(*SMALL, "5")])
    biased = launch("MatMulV2", "8,64;32,64;32", "8,32", 9, types="FLOAT;FLOAT;FLOAT", formats="ND;ND;ND")
    trace = write_trace([launch("MatMulV2", *SMALL, "N/A"), biased], "op_summary")
    assert outcomes(merge(path, trace, path, force=True)) == ["kept", "added"]
    assert [cells["Average Duration(us)"] for cells in read_csv(path)] == ["5", "9.000000"]


@pytest.mark.slow
def test_a_duration_is_written_in_the_files_unit_and_with_its_decimal_comma():
    table = [[*BASE, "Latency(ms)"], row("2;2", "2", "0,5"), row("4;4", "4", "0")]
    path = write("Add.csv", csv_text(table, delimiter=";"))
    merge(path, write_profile("Add_new.csv", [row("4;4", "4", "1250")]), path)
    assert path.read_text().endswith(";1,250000\n")


@pytest.mark.parametrize(
    ("base", "new", "message"),
    [("db/a/Add.csv", "Mul.csv", "holds Mul"), ("db", "db/a", "several folders"), ("db/a", "run.csv", "--operator")],
)
@pytest.mark.slow
def test_merge_does_not_guess_the_file(base, new, message):
    for name in ("db/a/Add.csv", "db/b/Add.csv", "Mul.csv", "run.csv"):
        write_profile(name, [row("4;4", "4")])
    with pytest.raises(WarehouseError, match=message):
        merge(base, new, "out")


@pytest.mark.slow
def test_merge_starts_an_empty_folder_and_writes_no_formula():
    Path("db").mkdir()
    report = merge("db", write_trace([launch("Add", "4;4", "4", 2, core="=1+1")]), "db")
    assert (report.copied, read_csv("db/Add.csv")[0]["Accelerator Core"]) == (["Add.csv"], "'=1+1")


@pytest.mark.slow
def test_extend_takes_only_the_missing_cases_of_its_operator_from_a_trace():
    path = write_profile("mine.csv", [row(*SMALL)])
    launches = [launch("MatMulV2", *SMALL, 1, formats="FORMAT_ND;FORMAT_ND"), launch("Add", "4;4", "4", 1)]
    trace = write_trace(launches + 2 * [launch("MatMulV2", *LARGE, 1, types="INT8;INT8")])
    assert extend(path, trace, operator="MatMulV2").files.rows == [("mine.csv", 2, 1, 1)]
    assert list(read_csv(path)[1].values()) == row(*LARGE, "0", types="INT8;INT8")
    assert extend(path, trace, operator="MatMulV2").files.rows == [("mine.csv", 2, 2, 0)]


@pytest.mark.slow
def test_extend_copies_a_row_of_the_same_ranks_and_refuses_impossible_shapes():
    tiled = row("8,64;2,4,16,16", "8,32", formats="ND;FRACTAL_NZ")
    with pytest.raises(WarehouseError, match=r"shapes\.csv:2: no measured row has the ranks"):
        extend(write_profile("MatMulV2.csv", [tiled]), write_shapes([LARGE]))
    path = write_profile("MatMulV2.csv", [tiled, row(*SMALL)])
    extend(path, "shapes.csv")
    assert read_csv(path)[2]["Input Formats"] == "ND;ND"
    with pytest.raises(WarehouseError, match=r"shapes\.csv:3: the inputs 64,7;64,9 cannot be multiplied"):
        extend(path, write_shapes([LARGE, ["64,7;64,9", "8,32"]]))


@pytest.mark.slow
def test_extend_warns_of_a_measurement_that_it_drops():
    shapes = write_shapes([[*SMALL, "4.5"], [*LARGE, "6"]], ["Average Duration(us)"])
    report = extend(write_profile("MatMulV2.csv", [row(*SMALL, "0")]), shapes)
    assert [(note.line, "measurement is dropped" in note.message) for note in report.warnings] == [(2, True)]


@pytest.mark.slow
def test_aggregate_lists_the_launches_without_shapes(cli):
    assert (
        "without shapes: hcom_allReduce_, 1 launch (240.5 us)" in cli("aggregate", PROFILES / "trace", "--out", "a").err
    )


@pytest.mark.slow
def test_a_synced_warehouse_gives_the_commands_answers(wh):
    wh.sync(PROFILES / "operators")
    wh.sync(PROFILES / "trace_next")
    merged = merge(PROFILES / "operators", PROFILES / "trace_next", "out")
    assert sorted(outcomes(merged)) == ["added"] * 3 + ["filled", "kept", "kept"]
    in_sql = rows(wh, "FROM profile_merge('operators', 'trace_next', false, false) ORDER BY operator, new_line")
    assert [case[1:] for case in in_sql] == [case[1:] for case in merged.sizes.rows]
    covered = rows(wh, "SELECT * EXCLUDE (collection, profile_collection) FROM trace_coverage")
    assert set(covered) == set(coverage(PROFILES / "trace_next", PROFILES / "operators").problems.rows)
    same = "SELECT DISTINCT operator FROM trace_operators JOIN profile_rows USING (operator, signature) ORDER BY 1"
    assert rows(wh, same) == [("MatMulV2",), ("RmsNorm",)]


def test_the_loop_covers_every_real_launch_that_has_shapes(shared):
    real = shared / "data/profiles"
    shutil.copytree(real / "ascend_910b/vllm-ascend/0.18.0", "db", copy_function=shutil.copyfile)
    Path("db").chmod(0o755)
    before = Path("db/MatMulV2.csv").read_bytes()
    traces = [trace for trace in sorted((real / "raw").iterdir()) if "level0" not in trace.name]
    assert extend("db", real / "raw/cnn_2025_level1").files.rows == [("MatMulV2.csv", 8, 0, 8)]
    for trace in traces:
        report = merge("db", trace, "db")
        assert "ambiguous" not in outcomes(report)
    assert report.waiting == 0 and Path("db/MatMulV2.csv").read_bytes().startswith(before)
    for trace in traces:
        summary = list(coverage(trace, "db").summary)
        assert {part["status"] for part in summary} == {"measured", "no shapes"}
        if trace.name == "llm_rank2":
            assert [round(part["time_pct"]) for part in summary if part["category"] == "communication"] == [41]
            assert summary[0]["launches"] == sum(file["launches"] for file in aggregate(trace, "own").files)
    done = snapshot("db")
    assert set(outcomes(merge("db", real / "raw/llm_rank2", "db"))) == {"kept"}
    assert snapshot("db") == done


@pytest.mark.slow
def test_merge_names_the_files_that_it_wrote(cli):
    write_profile("db/Add.csv", [row("4;4", "4")])
    assert "out/Mul.csv: added" in cli("merge", "db", write_trace([launch("Mul", "4;4", "4", 2)]), "out").err


@pytest.mark.slow
def test_dedupe_and_merge_say_when_a_matmul_differs_by_a_transposition(cli):
    plain, transposed = row("64,128;256,128", "64,256", "5"), row("128,64;128,256", "64,256", "9")
    assert "an operand is transposed" in cli("dedupe", write_profile("a/MatMulV2.csv", [plain, transposed])).err
    assert "transposed" not in cli("dedupe", write_profile("a/MatMulV2.csv", [plain, plain])).err
    write_profile("b/MatMulV2.csv", [transposed])
    assert "has an operand transposed" in cli("merge", "a", "b", "out", "--force").err
