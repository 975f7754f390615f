"""The operator in a file's name, the duration under other headings, and spaces around cells."""

import pytest

import warehouse
from benchmarks.plain_profiles import BASE
from tests.profiles.support import csv_text, launch, row, write_profile, write_trace
from tests.support import rows, write
from warehouse.loaders.profiles.operators import named_operator, operator_of, shared_operator


@pytest.mark.parametrize(
    ("operator", "names"),
    [
        ("MatMulV2", ["MatMulV2_new", "MatMulV2 (1)", "Copy of MatMulV2", "910b_MatMulV2_tuned", "MatMulV2.bak"]),
        ("RmsNorm", ["RmsNorm_new", "RmsNorm - Copy (2)", "old_RmsNorm", "RmsNorm-2026-01-05", "RmsNorm - 副本"]),
        ("muls_add_kernel_2", ["muls_add_kernel_2", "muls_add_kernel_2 (1)"]),
        ("GroupedMatmul_MoE_BF16", ["GroupedMatmul_MoE_BF16", "GroupedMatmul_MoE_BF16_old"]),
        ("BatchMatMulV2", ["BatchMatMulV2"]),
    ],
)
def test_the_operator_is_found_in_a_name(operator, names):
    assert {operator_of(f"db/{name}.csv") for name in names} == {operator}


def test_paired_files_share_the_clearest_operator():
    assert shared_operator(["after.csv", "RmsNorm.csv"]) == "RmsNorm"
    assert shared_operator(["Monday.csv", "MatMulV2 (1).csv"]) == "MatMulV2"
    assert named_operator("after.csv") is None


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Latency(us)", "11.4"),
        ("Average Duration(ms)", "0.0114"),
        ("MicroBench Duration(us)", "11.4"),
        ("latency_ns", "11400"),
        ("Median Duration [us]", "11.4"),
    ],
)
def test_dedupe_keeps_the_measured_row_under_any_heading(tmp_path, heading, cell):
    rows = [row("8,64;32,64", "8,32", "0", "3"), row("8,64;64,32", "8,32", cell, "0")]
    path = write(tmp_path / "MatMulV2 (1).csv", csv_text([[*BASE, heading, "Std Duration(us)"], *rows]))
    [removed] = warehouse.dedupe(path).duplicates
    assert (removed["line"], removed["kept_latency_us"]) == (2, 11.4)


@pytest.mark.parametrize("space", ["\xa0", "\u3000"])
def test_any_space_around_a_cell_is_ignored(wh, space):
    def padded(cells):
        return [f"{space}{cell}{space}" for cell in cells]

    write_trace([padded(launch("Add", "4;4", "4", "1,250.5", step=3))], name="in/kernel_details.csv")
    write_profile("in/Add.csv", [padded(row("4;4", "4", "2.5"))])
    report = wh.sync("in")
    assert report.errors == report.warnings == []
    launches = "SELECT step_id, operator, input_shapes, input_dtypes, duration_us, wait_us FROM trace_kernels"
    assert rows(wh, launches) == [(3, "Add", "4;4", "FLOAT;FLOAT", 1250.5, 1.0)]
    assert rows(wh, "SELECT input_shapes, output_formats, latency_us FROM profile_rows") == [("4;4", "ND", 2.5)]
