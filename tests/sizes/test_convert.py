from pathlib import Path

import pytest

from tests.support import EQUALITY, EXAMPLES, logic, read_csv, write, write_yaml
from warehouse import WarehouseError, convert
from warehouse.exporters.size_formats import SizeFormat

HEADER = "tA, tB, m, n, k, batchCnt"


def test_the_recorded_cases(cli, shared):
    cases = [case for case in read_csv(shared / "expected/sizes/cases.csv") if not case["note"].startswith("fault:")]
    assert len(cases) == 11
    for case in cases:
        result = cli("convert", shared / case["input"], *case["flags"].split())
        assert (result.code, result.out) == (0, (shared / case["expected"]).read_text()), case


@pytest.mark.parametrize(
    ("name", "flags", "count", "first"),
    [
        ("exact_deepbench_skinny_tn.yml", "", 34, "T, N, 1760, 16, 1760, 1"),
        ("rocblas_sgemm_example.yaml", "", 76, "N, N, 2048, 2048, 4096, 1"),
        ("hgemm_tn_tt_unbatched.yaml", "", 71, "T, N, 1, 1, 1, 1"),
        ("sgemm_exact_dict.yaml", "--unique", 1, "T, N, 31, 31, 64, 2048"),
        ("rocblas_dgemm_nt_inc0_asm_full.yaml", "", 815, "N, T, 384, 3072, 384, 1"),
        ("rocblas_cgemm_asm_xdlops.yaml", "", 180, "T, T, 480, 512, 512, 1"),
        ("deep_bench_nn_batched.csv", "-i csv", 160, "N, N, 35, 700, 2048, 1"),
        ("deep_bench_nn.csv", "-i csv", 160, "N, N, 35, 700, 2048, 1"),
        ("rocblas_counts_dgemm_hpl.csv", "-i csv", 477, "N, T, 10240, 1281, 256, 1"),
        ("rocblas_bench_sgemm_bert.txt", "-i rocblas-bench", 78, "N, N, 768, 4096, 2, 1"),
    ],
)
def test_what_the_script_got_wrong(cli, shared, name, flags, count, first):
    result = cli("convert", shared / "data/sizes" / name, *flags.split())
    header, *lines = result.out.splitlines()
    assert (result.code, header, len(lines), lines[0]) == (0, HEADER, count, first)


@pytest.mark.parametrize("name", ["input_resnet50_no_header.csv", "exact_resnet50_nn__default.txt"])
def test_the_scripts_own_csv_keeps_its_batch_counts(cli, shared, name):
    folder = shared / "expected/sizes"
    for form, expected in (("csv", "default"), ("tensile_exact", "to_exact")):
        result = cli("convert", folder / name, "-i", "csv", "-o", form)
        assert result.out == (folder / f"exact_resnet50_nn__{expected}.txt").read_text()


@pytest.mark.parametrize(
    ("form", "text"),
    [
        ("csv", f"{HEADER}\nT, N, 8, 4, 2, 1\n"),
        ("tensile_exact", "          - Exact: [ 8 , 4 , 1, 2 ]\n"),
        ("deepbench_gemm", "// m, n, k, a_t, b_t\nstd::make_tuple(8, 4, 2, true, false)\n"),
        ("size_list", "8,4,1,2\n"),
        ("rocblas_bench", "./rocblas-bench -f gemm -r f64_r --transposeA T --transposeB N -m 8 -n 4 -k 2\n"),
        (
            "hipblaslt_bench",
            "hipblaslt-bench --a_type f64_r --b_type f64_r --c_type f64_r --d_type f64_r --compute_type f64_r "
            "--transA T --transB N -m 8 -n 4 -k 2\n",
        ),
    ],
)
def test_the_layouts(cli, form, text):
    assert cli("convert", write("s.csv", "8,4,1,2\n"), "-o", form, "--transposes", "TN", "--dtype", "d").out == text


def test_a_batched_rocblas_command_has_strides():
    text = convert(write("s.csv", "m,n,k,batch,ta,tb,lda\n8,4,2,3,T,N,5\n"), out_format="rocblas_bench").text
    assert "gemm_strided_batched " in text and "--stride_a 40 --stride_b 8 --stride_c 32" in text


@pytest.mark.parametrize("form", SizeFormat)
@pytest.mark.slow
def test_it_reads_all_that_it_writes(form):
    source = EXAMPLES / "sizes" / ("deepbench.txt" if form == "deepbench_gemm" else "rocblas_calls.log")
    for listed in (source, write("empty.csv", "m,n,k\n")):
        text = convert(listed, out_format=form, unique=True, dtype="f32").text
        assert convert(write("written", text), out_format=form).text == text
        assert convert("written", in_format=form, out_format=form).text == text


@pytest.mark.parametrize("form", ["full_csv", "rocblas_bench", "hipblaslt_bench"])
def test_these_formats_lose_nothing(form):
    source = EXAMPLES / "sizes/workload.yaml"
    report = convert(source, out_format=form)
    assert report.warnings == []
    assert convert(write("w", report.text), out_format="full_csv").text == convert(source, out_format="full_csv").text


def test_unique_folds_repeats_and_adds_up_calls(cli):
    write("s.csv", "m,n,k,ta,tb,lda,calls\n9,9,9,N,N,9,2\n1,1,1,N,N,,1\n9,9,9,T,N,,1\n9,9,9,N,N,16,5\n")
    result = cli("convert", "s.csv", "--unique", "-o", "full_csv", "--output", "out.csv")
    assert (result.out, result.err) == ("", "3 sizes, 9 calls\n")
    assert [(row["m"], row["trans_a"], row["calls"]) for row in read_csv("out.csv")] == [
        ("9", "N", "7"),
        ("1", "N", "1"),
        ("9", "T", "1"),
    ]


def test_the_options_supply_only_what_is_unknown():
    source = write("s.csv", "m,n,k,ta,tb,dtype\n1,1,1,N,T,f16\n2,2,2,,,\n")
    text = convert(source, out_format="full_csv", transposes="TN", dtype="bf16").text
    assert text.splitlines()[1:] == ["1,1,1,1,,,,,N,T,f16,,,1", "2,2,1,2,,,,,T,N,bf16,,,1"]


@pytest.mark.parametrize(
    ("text", "form", "message"),
    [
        ("1,2,1,4\n", "csv", "s.csv:1: unknown transposes are written as N, N"),
        ("N,N,1,2,3,1\n", "rocblas_bench", "s.csv:1: unknown types get the tool's default"),
        ("T,N,1,2,3,1\n", "tensile_exact", "s.csv:1: tensile_exact cannot hold the transposes;"),
        ("N,N,1,2,3,1\nC,N,1,2,3,1\n", "deepbench_gemm", "s.csv:2: deepbench_gemm cannot hold the conjugates;"),
        ("m,n,k,dtype,calls,ldc\n1,2,3,h,2,8\n", "size_list", "hold the types, leading dimensions, call counts;"),
    ],
)
def test_a_loss_is_told(cli, text, form, message):
    result = cli("convert", write("s.csv", text), "-o", form)
    assert result.code == 0 and message in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["s.csv", "-o", "deepbench_gemm"], "s.csv:2: deepbench_gemm cannot hold a batch count"),
        (["s.csv", "-o", "xml"], "-o: unknown format 'xml'"),
        (["s.csv", "-i", "tensile_exact"], "s.csv:1: expected `- Exact"),
        (["s.csv", "-i", "rocblas_bench"], "s.csv:1: skipped"),
        (["s.csv", "--transposes", "X"], "--transposes: 'X'"),
        (["s.csv", "--dtype", "quad"], "--dtype: unknown type"),
        (["logic"], "logic: is a folder"),
        (["logic/gfx950/Range/gfx950_Cijk_Alik_Bljk_F8HS_BH.yaml"], "names no GEMM size"),
    ],
)
def test_a_refusal_writes_nothing(cli, logic_folder, arguments, message):
    write("s.csv", "1,2,1,4\n1,2,3,4\n")
    result = cli("convert", *arguments, "--output", "out")
    assert result.code == 2 and message in result.err and result.err.count("\n") == 1
    assert not Path("out").exists()


def test_a_logic_file_as_input():
    report = convert(EXAMPLES / "logic" / EQUALITY, out_format="full_csv")
    assert (report.sizes, report.text.splitlines()[-1]) == (7, "128,128,64,512,,,,,T,N,bf16,bf16,f32,1")


def test_a_contraction_is_no_size():
    source = write_yaml("a.yaml", logic([[[1, 2, 3, 4, 5], [0, 1.0]]], problem={"TotalIndices": 5}))
    with pytest.raises(WarehouseError, match="skipped sizes that are not a plain GEMM: 1"):
        convert(source)


def test_a_results_file_gives_each_problem_once():
    write(
        "tuned.csv",
        "Validator,PT_VERSION,2.9.0\n"
        "GemmTunableOp_BFloat16_TN,tn_64_32_16,Gemm_Hipblaslt_1,0.5\n"
        "GemmTunableOp_float_NN,nn_8_4_2,Default,0.1\n"
        "GemmTunableOp_BFloat16_TN,tn_64_32_16,Gemm_Rocblas_2,0.4\n",
    )
    assert convert("tuned.csv").text == f"{HEADER}\nT, N, 64, 32, 16, 1\nN, N, 8, 4, 2, 1\n"


@pytest.mark.parametrize("name", ["tensilelite_gfx950_bf16_tn.log", "tensilelite_gfx950_bf16_tn_CSVWinner.csv"])
def test_real_results_name_the_size_of_their_config(shared, name):
    config = shared / "data/sizes/tensilelite_gfx950_bf16_tn.yaml"
    assert convert(shared / "data/results" / name).text == convert(config).text


@pytest.mark.parametrize(
    ("form", "flags"), [("rocblas_bench", "-r f32_r --math_mode 1"), ("hipblaslt_bench", "--compute_type xf32_r")]
)
def test_xf32_is_a_way_to_compute_with_f32(form, flags):
    text = convert(write("s.csv", "1,2,1,4\n"), out_format=form, dtype="xf32").text
    assert flags in text and "_type xf32_r" not in text.replace(flags, "")
    assert convert(write("s.sh", text), out_format="full_csv").text.endswith(",f32,f32,xf32,1\n")


def test_the_output_cannot_be_the_input(cli):
    write("s.csv", "m,n,k,calls\n1,2,3,4\n")
    Path("link").symlink_to("s.csv")
    result = cli("convert", "s.csv", "--output", "link")
    assert (result.code, result.err) == (2, "link: is an input of this command; name another file\n")
    assert Path("s.csv").read_text() == "m,n,k,calls\n1,2,3,4\n"


@pytest.mark.parametrize("name", ["rocblas_bench.txt", "hipblaslt_bench.txt", "monday.log"])
def test_results_are_not_taken_for_a_csv_of_sizes(cli, name):
    path = EXAMPLES / "results" / name
    for result in (cli("convert", path, "-i", "csv"), cli("prune", EXAMPLES / "logic" / EQUALITY, "out", path)):
        assert result.code == 2 and result.err.startswith(f"{path}: holds benchmark results")
