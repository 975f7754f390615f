"""The view `gemm_measurements`."""

import pytest

from tests.rules import rule_rows, table
from tests.support import rows
from warehouse import Warehouse


@pytest.fixture(scope="module")
def measured(examples_db):
    """By path and line."""
    columns = "source, backend, device, m, n, batch, k, trans_a || trans_b, dtype, round(time_us, 1), round(tflops, 1)"
    with Warehouse(examples_db, read_only=True) as synced:
        found = rows(synced, f"SELECT path || ':' || line, {columns} FROM gemm_measurements")
    return {place: " ".join(map(str, row)) for place, *row in found}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("results/monday.log:6", "bench_log tensile gfx942 304 CUs 4096 4096 1 4096 TN bf16 224.4 612.4"),
        ("results/Cijk_Alik_Bljk_BBS_BH_00.csv:6", "wide_results tensile None 4096 16 1 4096 TN bf16 13.0 41.2"),
        ("results/hipblaslt_bench.txt:9", "bench_output hipblaslt gfx942 2048 2048 1 2048 TN bf16 38.5 446.5"),
        ("results/rocblas_bench.txt:7", "bench_output rocblas gfx90a 1024 512 1 256 NC f32c 40.0 26.8"),
        ("results/tunableop_results0.csv:6", "tunableop rocblas gfx942 1024 512 1 2048 NN f16 12.5 171.8"),
        ("aiter/configs/bf16_tuned_gemm.csv:3", "aiter_table asm gfx950 256 CUs 1536 32 1 3584 TN bf16 7.5 47.0"),
        ("torch/step.pt.trace.json:9", "torch_trace tensile gfx942 304 CUs 3072 128 1 768 TN bf16 17.7 34.2"),
        ("profiles/operators/MatMulV2.csv:2", "profile ascend None 3072 16 1 768 TN bf16 11.4 6.6"),
        ("aiter/configs/bf16_tuned_gemm.csv:4", None),  # A time of 0.
        ("profiles/operators/MatMulV2.csv:3", None),  # A time of 0.
        ("aiter/configs/tuned_fmoe.csv:2", None),  # Not a GEMM.
    ],
)
def test_every_source_is_in_one_convention(measured, place, expected):
    assert measured.get(place) == expected


def test_the_sizes_of_an_ascend_row_follow_from_its_shapes():
    cases = [
        ("2,3;5,3", "2,5", "ND;ND", (5, 2, 1, 3, "T", "N")),
        ("3,2;3,5;5", "2,5", "ND;ND;ND", (5, 2, 1, 3, "N", "T")),
        ("3,3;3,3", "3,3", "ND;ND", (3, 3, 1, 3, None, None)),
        ("4,7,2,3;4,7,3,5", "4,7,2,5", "ND;ND", (5, 2, 28, 3, "N", "N")),
        ("2,32;2,3,16,16", "2,48", "ND;FRACTAL_NZ", (48, 2, 1, 32, None, "N")),
        ("1,1,16,16;16,16", "16,16", "FRACTAL_NZ;ND", None),
        ("64,7;64,9", "8,32", "ND;ND", None),
        ("2,3;5,4", "2,5", "ND;ND", None),
        ("-1,3;5,3", "-1,5", "ND;ND", None),
    ]
    given = [(file_id, line, *case[:3]) for file_id in (1, 2) for line, case in enumerate(cases)]
    found = rule_rows(
        "SELECT line, m, n, batch, k, trans_a, trans_b FROM _profile_gemms ORDER BY line",
        raw_sheets=table("file_id operator", (1, "BatchMatMulV2"), (2, "GroupedMatmul")),
        raw_profile_rows=table(
            "file_id line input_shapes output_shapes input_formats", *given, output_formats="ND", latency_us=1
        ),
    )
    assert found == [(line, *case[3]) for line, case in enumerate(cases) if case[3]]
