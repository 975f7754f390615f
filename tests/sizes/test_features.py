"""Calls keep their features through every format that has them."""

import csv
import io

import pytest

from tests.support import rows, write
from warehouse import WarehouseError, convert

LT = "hipblaslt-bench -m 8 -n 4 -k 2"
BLAS = "./rocblas-bench -m 8 -n 4 -k 2"
FLAGS = {"fp16_alt_impl": "true", "fp16_alt_impl_round": "true", "stochastic_rounding": "true"}
COMMANDS = [
    (f"{LT} --bias_vector --bias_type bf16_r", {"bias": "true", "bias_dtype": "bf16"}),
    (f"{LT} --bias_type f32_r", {"bias": "false", "bias_dtype": "", "c_equals_d": "false"}),
    (f"{LT} --activation_type gelu --use_e --gradient", {"activation": "gelu", "aux": "true", "gradient": "true"}),
    (f"{LT} --scaleA s --scaleB v", {"scale_a": "scalar", "scale_b": "vector"}),
    (f"{LT} --scaleA --scaleB", {"scale_a": "scalar", "scale_b": "scalar"}),
    (f"{LT} --scaleA 3 --scaleB 1001", {"scale_a": "block", "scale_b": "block_1001"}),
    (f"{LT} --scaleC --scaleD --amaxD", {"scale_c": "true", "scale_d": "true", "amax": "true"}),
    (f"{LT} --scaleAlpha_vector --grouped_gemm", {"alpha_vector": "true", "grouped": "true"}),
    (f"{LT} --alpha -0.125 --beta 1 --c_equal_d", {"alpha": "-0.125", "beta": "1.0", "c_equals_d": "true"}),
    (f"{LT} -r f32_r --compute_type f32_bf16_r", {"compute_dtype": "f32", "compute_input_dtype": "bf16"}),
    (f"{LT} --compute_input_typeA f8_r --compute_input_typeB bf8_r", {"compute_input_dtype": "fp8/bf8"}),
    (f"{LT} --gradient --bias_vector --bias_source b --swizzleA", {"bias_source": "b", "swizzle_a": "true"}),
    (f"{LT} --gradient --bias_vector --swizzleB", {"bias_source": "d", "swizzle_a": "false", "swizzle_b": "true"}),
    (f"{LT} --bias_vector --bias_source a", {"bias_source": ""}),
    (f"{BLAS} -f gemm_ex -r f32_r --outofplace", {"c_equals_d": "false", "beta": "0.0"}),
    (f"{BLAS} -f gemm_batched --batch_count 3", {"strided_batched": "false", "c_equals_d": "true", "beta": "0.0"}),
    (f"{BLAS} -f gemm_ex --flags 2 --outofplace", {"cu_efficiency": "true", "c_equals_d": "false"}),
    (f"{BLAS} -f gemm_ex -r f16_r --flags 52", FLAGS),
    (f"{BLAS} -f gemm_ex3 -r f8_r --d_type f32_r --composite_compute_type f32", {"compute_dtype": "f32"}),
]


def calls(name, text):
    return list(csv.DictReader(io.StringIO(convert(write(name, text + "\n"), out_format="calls_csv").text)))


def has(call, expected):
    return {key: call[key] for key in expected} == expected


@pytest.mark.parametrize("tool", ["hipblaslt", "rocblas"])
@pytest.mark.slow
def test_commands_keep_their_features_when_they_are_written_again(tool):
    cases = [case for case in COMMANDS if f"{tool}-bench" in case[0]]
    found = calls("calls.log", "\n".join(command for command, _ in cases))
    assert [command for call, (command, expected) in zip(found, cases, strict=True) if not has(call, expected)] == []
    for form in (f"{tool}_bench", "calls_csv"):
        report = convert("calls.log", out_format=form)
        assert (calls("again.txt", report.text), report.warnings) == (found, [])


@pytest.mark.parametrize(
    ("text", "form", "lost"),
    [
        (f"{LT} --bias_vector --scaleA 1", "full_csv", "bias, scales"),
        (f"{LT} --activation_type relu --amaxD", "rocblas_bench", "activation, amax"),
        (f"{LT} --swizzleA", "rocblas_bench", "swizzling"),
        (f"{BLAS} -f gemm_batched_ex --flags 4", "hipblaslt_bench", "general batching, rocBLAS flags"),
        ("m,n,k,ta,tb,dtype,sparse\n1,2,3,N,N,f16,1", "hipblaslt_bench", "sparsity"),
    ],
)
def test_a_warning_names_what_a_format_loses(text, form, lost):
    [warning] = convert(write("w.txt", text + "\n"), out_format=form).warnings
    assert warning.message == f"{form} cannot hold the {lost}; calls_csv holds everything"


def test_features_make_distinct_calls_only_where_they_are_written(wh):
    source = write("in/calls.log", f"{LT}\n{LT} --bias_vector\n{LT}\n")
    wh.sync("in")
    assert rows(wh, "SELECT bias, calls FROM gemm_sizes_unique ORDER BY size_no") == [(False, 2), (True, 1)]
    assert convert(source, out_format="hipblaslt_bench", unique=True).sizes == 2
    assert convert(source, out_format="full_csv", unique=True).text.splitlines() == [
        "m,n,batch,k,ldd,ldc,lda,ldb,trans_a,trans_b,dtype,dest_dtype,compute_dtype,calls",
        "8,4,1,2,,,,,N,N,f16,f16,f32,3",
    ]


CONFIG = """BenchmarkProblems:
- - {DataType: h, Batched: 1, UseBias: 1, Activation: True, UseScaleAB: Vector, OutputAmaxD: 1, Sparse: 2}
  - BenchmarkFinalParameters:
    - ProblemSizes: [Exact: [1, 2, 1, 3]]
    - BiasTypeArgs: [s]
    - ActivationArgs: [[Enum: Relu]]"""
BENCH_OUTPUT = """transA,transB,m,n,k,a_type,scaleA,scaleB,activation_type,bias_vector,bias_type,hipblaslt-Gflops,us
T,N,1,2,3,f8_r,2,2,gelu,1,f16_r,10,5"""
SCALED = "ScaledGemmTunableOp_Float8_e4m3fn_Float8_e4m3fn_Half_TN,tn_1_2_3_ld_3_3_1_rw_1_bias_BFloat16"
FP4 = "ScaledGemmTunableOp_Float4_e2m1fn_x2_Float4_e2m1fn_x2_Half_TN,tn_1_2_4_ld_4_4_1_rw_0_bias_None"
TUNED = ",Gemm_Hipblaslt_1,0.5"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("m;n;k;sparse;scale_a;amax;beta\n1;2;3;1,0;2.00;?;0,5", {"sparse": "1", "scale_a": "vector", "beta": "0.5"}),
        ("1,2,1,3", {"bias": "", "activation": "", "strided_batched": "", "beta": ""}),
        (
            "M,N,K,bias,scaleAB,beta\n1,2,3,True,True,1",
            {"bias": "true", "scale_b": "scalar", "beta": "1.0", "amax": ""},
        ),
        (
            "- { function: matmul, M: 1, N: 2, K: 3, scaleA: 2, : , bias_vector: true, bias_type: f16_r }",
            {"scale_a": "vector", "scale_b": "none", "bias_dtype": "f16", "beta": ""},
        ),
        ("- { rocblas_function: rocblas_gemm_ex, M: 1, N: 2, K: 3, flags: fp16_alt_impl }", {"fp16_alt_impl": "true"}),
        (
            CONFIG.replace("Sparse: 2", "Gradient: 1, BiasSrc: A, SwizzleTensorB: 1"),
            {"bias_source": "a", "swizzle_b": "true"},
        ),
        (BENCH_OUTPUT.replace("scaleA", "swizzle_a"), {"swizzle_a": "true", "swizzle_b": "false"}),
        (CONFIG, {"bias_dtype": "f32", "activation": "relu", "scale_a": "vector", "amax": "true", "sparse": "2"}),
        (BENCH_OUTPUT, {"bias_dtype": "f16", "activation": "gelu", "scale_b": "vector", "amax": "false"}),
        *((SCALED + end, {"scale_a": "vector", "bias": "true", "bias_dtype": "bf16"}) for end in ("", TUNED)),
        *((FP4 + end, {"dtype": "fp4", "scale_a": "block", "bias": "false"}) for end in ("", TUNED)),
        *((f"GemmAndBiasTunableOp_Half_TN,tn_1_2_3{end}", {"bias": "true", "activation": ""}) for end in ("", TUNED)),
    ],
)
def test_other_formats_state_what_they_have(text, expected):
    [call] = calls("w.txt", text)
    assert {key: call[key] for key in expected} == expected


def test_a_feature_that_cannot_be_read_is_named():
    with pytest.raises(WarehouseError, match=r"w\.log:1: beta is 'x'; write a number"):
        convert(write("w.log", f"{LT} --beta x\n"))
    [warning] = convert(write("w.csv", "m,n,k,bias\n1,2,3,row\n"), out_format="size_list").warnings
    assert str(warning) == "w.csv:2: cell not read, because bias is 'row'; write true or false"
