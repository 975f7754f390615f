"""The loaders of size lists, and `prune` with each of them."""

import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import EXAMPLES, load_yaml, logic, rows, write, write_yaml
from warehouse import WarehouseError, convert, prune
from warehouse.loaders.sizes.tensile_config import TYPE_CODES

SAMPLES = sorted((EXAMPLES / "sizes").iterdir())


def read(name, text, **options):
    """The rows as in `full_csv`, and the warnings."""
    report = convert(write(name, text), out_format="calls_csv", **options)
    return [",".join(row.split(",")[:14]) for row in report.text.splitlines()[1:]], [
        str(warning) for warning in report.warnings
    ]


def config(*entries, problem="DataType: s, Batched: 1"):
    head = f"BenchmarkProblems:\n- - {{{problem}}}\n  - BenchmarkFinalParameters:\n    - ProblemSizes:\n"
    return head + "".join(f"      - {entry}\n" for entry in entries)


@pytest.mark.parametrize(
    ("name", "sizes", "distinct", "calls", "transposes"),
    [
        ("rocblas_sgemm_example.yaml", 76, 76, 76, "NN"),
        ("rocblas_dgemm_nt_inc0_asm_full.yaml", 372 + 443, None, 815, "NT"),
        ("rocblas_cgemm_asm_xdlops.yaml", 180, None, 180, "CC CN CT NC NN NT TC TN TT"),
        ("rocblas_zgemm.yaml", 484, 484, 484, "NN NT TN TT"),
        ("hgemm_tn_tt_unbatched.yaml", 71, None, 71, "TN TT"),
        ("sgemm_exact_dict.yaml", 4, 1, 4, "TN"),
        ("tensilelite_gfx950_bf16_tn.yaml", 1, 1, 1, "TN"),
        ("rocblas_profile_onnx_bert.yaml", 144, None, 36456, None),
        ("hipblaslt_profile_llama2_70b.yaml", 15, 15, 2893, "NN NT TN"),
        ("hipblaslt_bench_qwen3_32b.log", 65, 13, 65, None),
        ("rocblas_bench_bf16_dlrm.txt", 23, None, 23, None),
        ("rocblas_bench_transformer.txt", 1680, None, 1680, None),
        ("deepbench_gemm_tuples.txt", 248, 243, 248, "NN NT TN"),
        ("deep_bench_tn_batched.csv", 73, None, 73, "TN"),
    ],
)
def test_the_real_files(wh, shared, name, sizes, distinct, calls, transposes):
    assert wh.sync(shared / "data/sizes" / name).errors == []
    assert rows(wh, "SELECT count(*), sum(calls) FROM gemm_sizes") == [(sizes, calls)]
    [(unique, folded)] = rows(wh, "SELECT count(*), sum(calls) FROM gemm_sizes_unique")
    assert (unique, folded) == (distinct or unique, calls)
    found = " ".join(pair for (pair,) in rows(wh, "SELECT DISTINCT trans_a || trans_b FROM gemm_sizes ORDER BY 1"))
    assert found == (transposes or found)
    assert len(rows(wh, "FROM load_problems")) == (4 if "zgemm" in name else 0)


def test_sync_tells_the_kinds_apart_and_leaves_the_unknown_null(wh):
    wh.sync(EXAMPLES / "sizes")
    found = "SELECT path, kind, min(trans_b), min(dtype) FROM files JOIN gemm_sizes USING (path) GROUP BY ALL"
    assert set(rows(wh, found)) >= {
        ("call_counts.csv", "size_list", "T", None),
        ("convolutions_nt.yml", "tensile_exact", "T", None),
        ("deepbench.txt", "deepbench_gemm", "N", None),
        ("retired.csv", "size_list", None, None),
        ("rocblas_calls.log", "bench_commands", "N", "f16"),
        ("tuning_config.yaml", "tensile_exact", "N", "f16"),
        ("workload.yaml", "call_profile", "N", "bf16"),
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Tensile: B is transposed by default, and leading dimensions are raised to their minimum.
        (config("Exact: [8, 4, 2, 16, 9, 0, -1, 0]"), ["8,4,2,16,9,8,8,4,N,T,f32,f32,,1"]),
        (config("Exact: [8, 4, 16, 0, 0, 0, 0]", problem="TransposeA: 1"), ["8,4,1,16,8,8,16,4,T,T,,,,1"]),
        (config("Exact: {sizes: [8, 4, 2, 16], stridesB: [-1, 32, 5]}"), ["8,4,2,16,,,,32,N,T,f32,f32,,1"]),
        (
            config("Exact: [1, 2, 3]", problem="DataType: Z, TransposeB: True, ComplexConjugateB: True"),
            ["1,2,1,3,,,,,N,C,f64c,f64c,,1"],
        ),
        (
            config(
                "Exact: [1, 2, 3]", problem="DataType: h, DataTypeA: F8N, DestDataType: s, HighPrecisionAccumulate: 1"
            ),
            ["1,2,1,3,,,,,N,T,fp8_fnuz/f16,f32,f32,1"],
        ),
        (config("Exact: [1, 2, 3]", problem="DataType: 0, F32XdlMathOp: x"), ["1,2,1,3,,,,,N,T,f32,f32,xf32,1"]),
        ("  - Exact: [1,\n     2, 3, 4]  # [9, 9]\n\t- Exact: [5, 6, 7]", ["1,2,3,4,,,,,,,,,,1", "5,6,1,7,,,,,,,,,,1"]),
        ("- ProblemSizes:\n  - Exact:\n    - 1\n    - 2\n    - 3\n", ["1,2,1,3,,,,,,,,,,1"]),
        # DeepBench
        (
            "#pragma once\nstd::vector<T> a = {\n/* std::make_tuple(9, 9, 9, true, true),\n*/"
            " std::make_tuple(1, 2, 3, true, false), // x (y)\n};\n",
            ["1,2,1,3,,,,,T,N,,,,1"],
        ),
        # CSV
        ("t, C, 1, 2, 3, 4\n1, 0, 5, 6, 7, 8\n", ["1,2,4,3,,,,,T,C,,,,1", "5,6,8,7,,,,,T,N,,,,1"]),
        ("1, 2, 3\n", ["1,2,1,3,,,,,,,,,,1"]),
        ("counts,transA,transB,M,N,K,lda,ldb,ldc\n7,N,T,1,2,3,4,5,6\n", ["1,2,1,3,,6,4,5,N,T,,,,7"]),
        ("M;N;K;Data Type\n1;2;3;FP16\n4;5;6;\n", ["1,2,1,3,,,,,,,f16,,,1", "4,5,1,6,,,,,,,,,,1"]),
        ("m,n,k,a_type,b_type,d_type\n1,2,3,f8_r,bf8_r,f16_r\n", ["1,2,1,3,,,,,,,fp8/bf8,f16,,1"]),
        # Commands
        ("#!/bin/sh\n./rocblas-bench -m 1 -n 2 -k 3 --batch 9 --new --alpha -1\n", ["1,2,1,3,,,,,N,N,f32,f32,f32,1"]),
        (
            "X=1 rocblas-bench -f gemm_batched_ex -r h --sizem=4 -n2 \\\n -k 3 --batch 9 --transposeA c --lda 1 "
            "--compute_type s 2>&1 | grep -m 5 x\n# rocblas-bench -m 7\n",
            ["4,2,9,3,,,3,,C,N,f16,f16,f32,1"],
        ),
        (
            "hipblaslt-bench --grouped_gemm -m 1 2 -n 3 -n 4 -k 5\n",
            ["1,3,1,5,,,,,N,N,f16,f16,f32,1", "2,4,1,5,,,,,N,N,f16,f16,f32,1"],
        ),
        # Profile logs
        (
            "- { rocblas_function: \"rocblas_zgemm\", transA: 'C', transB: N, M: 1,\n  N: 2, K: 3, iters: 50 }\n",
            ["1,2,1,3,,,,,C,N,f64c,f64c,f64c,1"],
        ),
        (
            "- { function: matmul, M: 1, N: 2, K: 3, : , : , batch_count: 4, a_type: f8_fnuz_r, b_type: f8_fnuz_r, "
            "d_type: bf16_r, compute_type: c_f32_r, call_count: 9 }\n",
            ["1,2,4,3,,,,,,,fp8_fnuz,bf16,f32,9"],
        ),
    ],
)
def test_each_form(text, expected):
    assert read("list", text) == (expected, [])


@pytest.mark.parametrize(
    ("dimensions", "expected"),
    [
        ("[128, 128, 128, 1408], [1], [1], [1]", [(m, 1, 1, 1) for m in (128, 256, 512, 896, 1408)]),
        ("[2, 5], [1, 2], [3], 0", [(2, 1, 3, 2), (4, 1, 3, 4), (2, 2, 3, 2), (4, 2, 3, 4)]),
        ("[1, 3, 6]", [(1, 1, 1, 1), (4, 4, 4, 4)]),
        ("[1], [5], [2], 1", [(1, 5, 2, 5)]),
    ],
)
def test_a_range(dimensions, expected):
    found, _ = read("c.yaml", config(f"Range: [{dimensions}]"))
    assert [tuple(map(int, row.split(",")[:4])) for row in found] == expected


@pytest.mark.parametrize(
    ("name", "letters"), [("a_tn.yml", "T,N"), ("nt/a.yml", "N,T"), ("a_tn_tt.yml", ","), ("cnn.yml", ",")]
)
def test_a_fragment_takes_its_transposes_from_its_name(name, letters):
    found, warnings = read(name, "- Exact: [1, 2, 3, 4]\n")
    assert found == [f"1,2,3,4,,,,,{letters},,,,1"]
    assert len(warnings) == (letters != ",")
    assert read(name, "- Exact: [1, 2, 3, 4]\n", transposes="tt") == (["1,2,3,4,,,,,T,T,,,,1"], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (config("Range: [[1, 1, 2000], [1, 1, 2000], [1, 2], [1]]"), "5: this Range has more than the limit"),
        (config("Range: [[1, 1, 99999999999999], [1], [1], [1]]"), "5: this Range has more than the limit"),
        (config("Range: [[64], [64], 1, 256]"), "5: a bare 256 in a Range is an index"),
        (config("Range: [[0, 64], [1], [1], [1]]"), "5: [0, 64] is not a dimension"),
        (config("Exact: [1, 2, 3]"), "5: 3 numbers in this entry"),
        (config("Exact: [1, 2, 3, 4.5]"), "5: expected a list of whole numbers"),
        (config("Exakt: [1, 2, 3, 4]"), "5: unknown entry 'Exakt'"),
        (config("Exact: [1, 2, 3]", problem="TransposeA: 'False,'"), "2: TransposeA is 'False,'"),
        ("- Exact: [1, 2, 3, 4]\n\n- Exact: [1, 2, 3", "3: invalid YAML"),
        ("- Exact: [1, 2, 3, 4]\n- Exa", "2: expected `- Exact"),
        ("- Exact: [1, -2, 3, 4]\n", "1: expected a list of whole numbers"),
        ("std::make_tuple(1, 2, 3, true, true),\nstd::make_tuple(1, 2", "2: expected std::make_tuple"),
        ("1,2,3\n1,2,3,4\n", "2: expected 3 numbers"),
        ("N, N, 1, 2, 3, 4\nN, X, 1, 2, 3, 4\n", "2: trans_b is 'X'"),
        ("m,n,k,dtype\n1,2,3,quad\n", "2: dtype is 'quad'"),
        ("rocblas-bench -m 1 -n 2 -k 3\nrocblas-bench -m 1 -n 2 -k", "2: the flag for k has no value"),
        ("rocblas-bench -m 1 -n $N -k 3\n", "1: n is '$N'"),
        ("hipblaslt-bench -m 1 2 -n 2 -k 3\n", "1: 2 values for m"),
        ("- { function: matmul, M: 1, N: 2, K: 3 }\n- { function: matmul, M: 1, N: 2, K: 3", "2: expected one call"),
        ("- { function: matmul, M: 1, N: 2 }\n", "1: k is ''"),
    ],
)
def test_bad_input_names_its_line(text, message):
    with pytest.raises(WarehouseError) as error:
        read("list", text)
    assert str(error.value).startswith(f"list:{message}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (config("Exact: [1, 2, 3, 4]", "MinStride: [1, 1, 1, 1]"), "6: skipped, because a MinStride"),
        ("rocblas-bench -m 1 -n 2 -k 3\nrocblas-bench -f gemv -m 1\nhello\n", "2: skipped, because it is not a GEMM"),
        ("rocblas-bench -m 1 -n 2 -k 3", "1: the last command has no line end"),
        ("rocblas-bench -m 1 -n 2\n", "1: no -k, so 128"),
        ("- {rocblas_function: rocblas_saxpy}\n- {rocblas_function: rocblas_sgemm, M: 1, N: 2, K: 3}\n", "1: skipped"),
        ("std::make_tuple(1, 2, 3, true, true),\nstd::make_tu", "2: skipped, because it is not a tuple"),
        ("m,n,k,lda\n1,2,3", "2: 3 cells under 4 headings"),
    ],
)
def test_nothing_is_dropped_in_silence(text, message):
    found, [warning] = read("list", text)
    assert len(found) == 1
    assert warning.startswith(f"list:{message}")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
@pytest.mark.slow
def test_a_list_reads_the_same_however_it_was_saved(sample):
    text = sample.read_text()
    expected = read(sample.name, text)
    for saved in (text.replace("\n", "\r\n").encode("utf-16"), text.replace("\n", "\r"), gzip.compress(text.encode())):
        assert read(sample.name, saved) == expected


@given(st.sampled_from(SAMPLES), st.data())
def test_a_damaged_list_gives_sizes_or_a_message(sample, data):
    text = sample.read_text()
    pieces = st.sampled_from([*"\n\r\t #-,:[]{}()'\"\\&*0x", "", "-1", "9" * 18, "9" * 5000, "null", "!!set ", "²"])
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(text)))
        text = text[:start] + data.draw(pieces) + text[start + data.draw(st.sampled_from([0, 1, 5, 40, 4000])) :]
    try:
        found, _ = read(sample.name, text, unique=True)
    except WarehouseError as error:
        assert str(error).startswith(sample.name) and "\n" not in str(error)
    else:
        assert all(cell.isdecimal() for row in found for cell in row.split(",")[:4])


LIBRARIES = {
    "nt_f32": {},
    "tn_f32": {"TransposeA": True, "TransposeB": False},
    "nt_f16": {"DataType": 4, "DestDataType": 4},
    "nt_f16_to_f32": {"DataType": 4, "DestDataType": 0},
}


@pytest.mark.parametrize(
    ("text", "pruned"),
    [
        ("- Exact: [8, 4, 1, 2]\n", set(LIBRARIES)),
        ("std::make_tuple(8, 4, 2, true, false)\n", {"tn_f32"}),
        ("N, T, 8, 4, 2, 1\n", set(LIBRARIES) - {"tn_f32"}),
        ("counts,transA,transB,M,N,K,lda,ldb,ldc\n2,T,N,8,4,2,64,64,64\n", {"tn_f32"}),
        (config("Exact: [8, 4, 2]", problem="DataType: h"), {"nt_f16"}),
        ("rocblas-bench -r h --transposeB T -m 8 -n 4 -k 2 --lda 64\n", {"nt_f16"}),
        ("- { rocblas_function: rocblas_sgemm, transA: N, transB: C, M: 8, N: 4, K: 2, lda: 8 }\n", {"nt_f32"}),
        ("rocblas-bench -r d -m 8 -n 4 -k 2\n", set()),
    ],
)
@pytest.mark.slow
def test_prune_honours_what_a_list_knows(text, pruned):
    for name, problem in LIBRARIES.items():
        write_yaml(f"in/{name}.yaml", logic([[[8, 4, 1, 2], [0, 1.0]], [[8, 4, 2, 1], [0, 1.0]]], problem=problem))
    report = prune("in", "out", write("sizes.any", text))
    assert {name for name in LIBRARIES if len(load_yaml(f"out/{name}.yaml")[7]) == 1} == pruned
    assert (len(report.removed), len(report.misses)) == (len(pruned), not pruned)


@pytest.mark.parametrize(
    "text",
    [
        "hello\n",
        "rocblas-bench -f gemv -m 1\n",
        "BenchmarkProblems:\n",
        "BenchmarkProblems:\n- - {DataType: s}\n  - ForkParameters:\n",
        "- { rocblas_function: rocblas_saxpy }\n",
        "// m, n, k, a_t, b_t\n1, 2, 3, true, true\n",
        b"\0\1\2",
    ],
)
def test_an_unreadable_list_is_not_an_empty_one(cli, logic_folder, text):
    result = cli("prune", logic_folder, "out", write("sizes.any", text))
    assert result.code == 2 and result.err.startswith("sizes.any:")
    assert not Path("out").exists()


def test_a_config_knows_the_type_codes_on_which_all_logic_files_agree():
    assert dict(enumerate(("f32", "f64", "f32c", "f64c", "f16", "i8x4", "i32", "bf16", "i8"))) == TYPE_CODES


@pytest.mark.parametrize("gap", ["", "\N{NO-BREAK SPACE}"])
def test_a_value_that_ran_into_its_key_does_not_leave_the_default(gap):
    with pytest.raises(WarehouseError, match=r"c.yaml:2: 'TransposeB:.*False' is not a valid key; put a normal space"):
        read("c.yaml", config("Exact: [1, 2, 3]", problem=f"DataType: s, TransposeB:{gap}False"))
