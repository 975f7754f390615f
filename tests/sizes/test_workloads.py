"""Workloads as people collect them: counted, prefixed and late logs, suites, and the lists of other tools."""

import gzip
from pathlib import Path

import pytest

from tests.support import EXAMPLES, rows, write
from warehouse import WarehouseError, convert, diff

COMMAND = "hipblaslt-bench -m 8 -n 4 -k 2\n"
PROFILE = "- { function: matmul, M: 8, N: 4, K: 2, call_count: 1 }\n"
TRACE = (
    "[2026-01-01 00:00:00][HIPBLASLT][7][Trace][rocblaslt_matmul] A=0x1 Adesc=[type=R_16F rows=2 cols=8 ld=2] "
    "B=0x2 Bdesc=[type=R_16F rows=2 cols=4 ld=2] C=0x3 Cdesc=[type=R_32F rows=8 cols=4 ld=8] "
    "D=0x4 Ddesc=[type=R_32F rows=8 cols=4 ld=9 batch_count=5 batch_stride=36] computeDesc=[computeType=COMPUTE_32F "
    "scaleType=R_32F transA=OP_T transB=OP_N epilogue=EPILOGUE_RELU_BIAS biasType=R_16BF] alpha=1 beta=0\n"
)
SUITE = """include: common.yaml
Definitions:
  - &half {a_type: f16_r, b_type: f16_r, d_type: f16_r, compute_type: c_f32_r}
Tests:
- name: some
  function: {matmul: *half}
  matrix_size: [{M: 1, K: 2}, {M: 3, K: 4}]
  N: 10..20..10
  transA_transB: {transA: T, transB: N}
  algo_method: [0, 1]
"""


def read(name, text):
    report = convert(write(name, text), out_format="full_csv")
    return report.text.splitlines()[1:], [warning.message for warning in report.warnings]


@pytest.mark.parametrize("call", [COMMAND, PROFILE, TRACE])
def test_the_counts_of_uniq_are_calls(call):
    prefixes = ["    300 ", "  20 ", "1 ", "   4000 [rank0]: ", "[rank1]: ", "2026 Jan 1 ", "3: "]
    assert convert(write("calls.txt", "".join(prefix + call for prefix in prefixes))).calls == 4324


@pytest.mark.parametrize("prefix", ["    12\t", "   12  ", "1700000000 "])
def test_a_line_number_or_a_time_is_not_a_count(prefix):
    [size], [warning] = read("calls.txt", prefix + COMMAND)
    assert size.endswith(",1") and "is not read as a count" in warning


@pytest.mark.parametrize(
    "form",
    [
        "  20 rocblas-bench -f gemm --transposeA T -m {0} -n {1} -k {2} --lda {1} --ldb {0} --ldc {2} --stride_a {0}",
        "hipblaslt-bench -k {0} -n {1} -m {2} --ldd {1} --batch_count {0} --beta {1} --solution_index {2}",
        "hipblaslt-bench -m {0} -n {1} -k {2} --lda=16",
        "hipblaslt-bench --sizem 7 -n {1} -k {2} # was -m {0}",
        "hipblaslt-bench --sizem 7 -n {1} -k {2} | grep -m {0} Gflops",
        "mpirun -n {0} hipblaslt-bench -m {1} --sizen 7 -k {2}",
        "hipblaslt-bench --grouped_gemm -m {0} -m {1} -n {1} -k {2}",
        "hipblaslt-bench -m {0} -n {1} -k {2}; rocblas-bench -m {2} -n {1} -k {0}",
        "hipblaslt-bench -m {0} -n {1}",
    ],
)
def test_a_command_reads_the_same_after_one_that_differs_only_in_its_numbers(form):
    lines = [f"{form.format(*numbers)}\n" for numbers in [(64, 64, 64), (2, 30, 400), (500, 6, 70)]]

    def calls(text):
        return convert(write("calls.log", text), out_format="calls_csv").text.splitlines()[1:]

    assert calls("".join(lines)) == [call for text in lines for call in calls(text)]


def test_sizes_that_disagree_are_refused_also_after_a_command_where_they_agree():
    with pytest.raises(WarehouseError, match=r"log:2: 2 values for m"):
        read("a.log", "hipblaslt-bench -m 8 -n 4 -k 2 --sizem 8\nhipblaslt-bench -m 9 -n 4 -k 2 --sizem 8\n")


def test_a_log_may_start_late(wh):
    Path("in").mkdir()
    for number, call in enumerate((COMMAND, PROFILE, TRACE)):
        Path(f"in/{number}.log.gz").write_bytes(gzip.compress((("loading " * 40 + "\n") * 1000 + call).encode()))
    wh.sync("in")
    assert rows(wh, "SELECT line, m, n, k FROM gemm_sizes") == [(1001, 8, 4, 2)] * 3


@pytest.mark.parametrize(
    ("call", "damaged"),
    [
        (COMMAND, COMMAND[5:]),
        (COMMAND, COMMAND.replace(" -", " \u2013")),
        (COMMAND, "hipblaslt-bench -m 4"),
        (COMMAND, "hipblaslt-bench --api_method c -m 4 -n 4 -k 4 --lda 4 --ldb 4 --stride_a 0 --transA N --t\n"),
        (COMMAND, "pe bf16_r --b_type bf16_r\n"),
        (PROFILE, PROFILE[25:]),
        (TRACE, TRACE[200:]),
        ("GemmTunableOp_Half_TN,tn_1_2_3\n", "Half_TN,tn_1_2_3\n"),
    ],
    ids=["start", "dashes", "end", "cut", "wrapped in a word", "profile", "trace", "tunableop"],
)
def test_no_check_passes_over_a_damaged_call(call, damaged):
    sizes, warnings = read("w.log", f"{call}mpirun -n 8 serve\n{damaged}")
    assert (len(sizes), sum("is not a whole call" in warning for warning in warnings)) == (1, 1)
    with pytest.raises(WarehouseError, match=r"w.log:3: .* so that every call is checked"):
        diff(EXAMPLES / "logic", EXAMPLES / "logic", workload="w.log")


@pytest.mark.slow
def test_coverage_counts_a_damaged_call_but_no_other_output(cli):
    others = "mpirun -n 8 serve\nrocblas-bench -f gemv -m 1 -n 2 --lda 1\n"
    assert cli("coverage", write("w.log", COMMAND + others), EXAMPLES / "logic").code == 0
    assert cli("coverage", write("w.log", COMMAND + COMMAND[5:]), EXAMPLES / "logic").code == 2


def test_flags_alone_are_the_rest_of_a_command_only_right_after_it():
    by_hand = "hipblaslt-bench --api_method c -m 4 -n 4 -k 4 --lda 4 --ldb 4 --a_type f16_r --b_type f16_r\n"
    sizes, [warning] = read("w.log", f"  --precision bf16\n{by_hand}  --gradient-checkpointing\n")
    assert len(sizes) == 1 and "not a GEMM command" in warning
    for between in ("", "\n", "# A remark\n", "  --iters 10\n"):
        _, warnings = read("w.log", f"{COMMAND}{between} --rotating 512 --bias_vector\n")
        assert sum("is not a whole call" in warning for warning in warnings) == 1, between


def test_other_output_with_a_dash_is_no_rest_and_a_short_command_gets_a_warning():
    for other in ("-bash: rm -f x: not found", "-rw-r--r-- 1 root", "- use -m 4096"):
        _, [warning] = read("w.log", f"{COMMAND}{other}\n")
        assert "not a GEMM command" in warning
    sizes, [warning] = read("w.log", "hipblaslt-bench --api_method c -m 4 -n 4 -k 4 --lda 4\n")
    assert len(sizes) == 1 and "ends after --lda" in warning


def test_a_mistyped_flag_gets_a_warning_but_one_of_a_newer_release_does_not():
    known = "--c_type f16_r --aux_type f16_r --scale_type f32_r --bias_stride 0 --activation_arg1 1 --alphai 0 --scaleE"
    _, warnings = read("w.log", f"{COMMAND[:-1]} --precison bf16_r {known}\n")
    assert warnings == ["--precison is not known, and is ignored; did you mean --precision?"]


def test_a_trace_log_names_the_source_of_a_bias_gradient():
    log = write("trace.log", TRACE.replace("RELU_BIAS", "BGRADB"))
    assert "--bias_source b " in convert(log, out_format="hipblaslt_bench").text


def test_a_trace_log():
    text = convert(write("trace.log", TRACE), out_format="hipblaslt_bench").text
    assert text == (
        "hipblaslt-bench --a_type f16_r --b_type f16_r --c_type f32_r --d_type f32_r --compute_type f32_r "
        "--transA T --transB N --bias_vector --bias_type bf16_r --activation_type relu "
        "-m 8 -n 4 -k 2 --lda 2 --ldb 2 --ldc 8 --ldd 9 --batch_count 5\n"
    )


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("s.yaml", SUITE, [f"{m},{n},1,{k},,,,,T,N,f16,f16,f32,1" for n in (10, 20) for m, k in ((1, 2), (3, 4))]),
        (
            "s.yaml",
            "- M: 1\n  N: [2, 5]\n  K: 3\n  rocblas_function: rocblas_dgemm\n",
            [f"1,{n},1,3,,,,,,,f64,f64,f64,1" for n in (2, 5)],
        ),
        ("u.csv", "GemmStridedBatchedTunableOp_float_NT,nt_1_2_3_B_4_ld_5_6_7\n", ["1,2,4,3,,7,5,6,N,T,f32,f32,,1"]),
        ("u.csv", "GemmTunableOp_Half_TN,tn_1_2_3,{ function: matmul, M: 1 }\n", ["1,2,1,3,,,,,T,N,f16,f16,,1"]),
        (
            "s.csv",
            "M,N,K,dtype,out_dtype\n1,2,3,torch.float8_e4m3fnuz,at::kBFloat16\n",
            ["1,2,1,3,,,,,,,fp8_fnuz,bf16,,1"],
        ),
        ("s.csv", "M,N,K,input_type,output_type\n1,2,3,HIP_R_16F,jnp.float32\n", ["1,2,1,3,,,,,,,f16,f32,,1"]),
        ("s.csv", "M,N,K\n1,2,3\n\nK,batch_count,M,N\n4,5,6,7\n", ["1,2,1,3,,,,,,,,,,1", "6,7,5,4,,,,,,,,,,1"]),
    ],
)
def test_lists_of_other_tools(name, text, expected):
    assert read(name, text) == (expected, [])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("s.csv", "1,2,1,3\n1,2,0,3\n", "s.csv:2: the batch is 0"),
        ("s.yml", "- Exact: [1, 2, 0, 3]\n", "s.yml:1: the batch is 0"),
        ("s.log", "hipblaslt-bench -m 1 -n 2 -k 3 --batch_count 0\n", "a batch of 0"),
        ("s.yaml", SUITE.replace("*half", "*elsewhere"), "s.yaml:6: this alias is not defined"),
        ("s.log", TRACE[:200], "s.log:1: this call is cut off"),
        ("s.log", "rocblas_create_handle\nrocblas_sgemm,N,T,1,2,3,1,0x1,1\n", "ROCBLAS_LAYER=2"),
        ("s.log", "[2026-01-01][HIPBLASLT][7][Api][rocblaslt_matmul] A=0x1\n", "HIPBLASLT_LOG_MASK=32"),
    ],
)
def test_errors_name_their_cause(name, text, message):
    with pytest.raises(WarehouseError, match=message):
        convert(write(name, text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4,096,128,512\n", "4,096 is read as two numbers"),
        ("m,n,batch,k\n64,1,024,8\n", "1,024 is read as two numbers"),
        ("", "lists no size"),
        ("m,n,k\n", "lists no size"),
    ],
)
def test_doubtful_lists_get_a_warning(text, message):
    [warning] = read("s.csv", text)[1]
    assert message in warning


@pytest.mark.slow
def test_every_call_with_a_known_selection_survives_convert(shared):
    lines = (shared / "expected/selection/calls.csv").read_text().splitlines()[1:]
    source = write("calls.log", "".join(line.split(",")[3] + "\n" for line in lines))
    report = convert(source, out_format="hipblaslt_bench")
    assert (report.sizes, report.warnings, report.text.count("--bias_vector")) == (1753, [], 507)
    again = convert(write("again.log", report.text), out_format="calls_csv")
    assert again.text == convert(source, out_format="calls_csv").text
