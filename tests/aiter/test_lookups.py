"""`which` and `coverage` on AITER's tables."""

import pytest

from tests.aiter.tables import CONFIGS, FAMILY, LOG, MAIN, cells, miss, row, table
from tests.rules import rule_rows
from tests.support import read_csv, snapshot, write
from warehouse import WarehouseError, coverage, which


def test_the_sizes_that_a_look_up_tries():
    expected = {
        ("gemm", 3, 64): [3, 16, 4],
        ("gemm", 256, 64): [256, 256, 256],
        ("gemm", 257, 64): [257, 288, 512],
        ("gemm", 1025, 64): [1025, 1088, 2048],
        ("gemm", 4097, 64): [4097, 4224, 8192],
        ("gemm", 8193, 4096): [8193, 8320, 16384],
        ("gemm", 8193, 4097): [8193, 8320, 8192],
        ("none", 30, 64): [30],
        ("moe", 96, 0): [128],
        ("moe", 131071, 0): [32768],
        ("moe", 131072, 0): [131072, 32768],
    }
    tried = "SELECT list_transform(_aiter_steps(padding, tokens, n), lambda step: step.tokens)"
    found = rule_rows(f"{tried} FROM (VALUES {', '.join(map(str, expected))}) AS t (padding, tokens, n)")
    assert [steps for (steps,) in found] == list(expected.values())


@pytest.mark.slow
def test_which_takes_the_first_row_found_whatever_its_time():
    write(MAIN, table(row(512, 1), row(320, 50), row(300, 99), row(8192, n=8192)))
    write("a.log", miss(300) + miss(301) + miss(321) + miss(513) + miss(9000, 8192))
    assert cells(which("a.log", "configs").selections, "step padded_tokens logic_line") == [
        ("exact", 300, 4),
        ("multiple", 320, 3),
        ("pow2", 512, 2),
        ("miss", None, None),
        ("cap", 8192, 5),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("call", ["M=301,N=640,K=2048", "301,640,2048", "640,301,1,2048", miss(301)])
def test_a_call_can_be_typed(cli, call):
    write(MAIN, table(row(320)))
    result = cli("which", call, "configs")
    assert result.code == 0 and "301 tokens are rounded up to 320" in result.out


@pytest.mark.slow
def test_a_moe_look_up_ignores_the_activation_and_skips_fallback_rows():
    calls = "".join(f"{token},3584,768,32,4,ActivationType.Gelu\n" for token in (50, 96, 200000))
    write("untuned_fmoe.csv", "token,model_dim,inter_dim,expert,topk,act_type\n" + calls)
    answers = which("untuned_fmoe.csv", CONFIGS).selections
    assert cells(answers, "step logic_line") == [("pow2", 2), ("miss", None), ("tier", 6)]


@pytest.mark.slow
def test_the_fewest_missing_rows_answer_every_miss():
    write(MAIN, table(row(32)))
    write("a.log", "".join(map(miss, (1, 3, 16, 20, 65, 128))) + miss(5000, 8192) + miss(20000, 8192))
    missing = coverage("a.log", "configs", missing="untuned").missing
    assert missing.text == "M,N,K\n16,640,2048\n128,640,2048\n8192,8192,2048\n"
    write(MAIN, table(row(32), row(16), row(128), row(8192, n=8192)))
    assert cells(coverage("a.log", "configs").summary, "problems covered") == [(8, 8)]


@pytest.mark.slow
def test_a_folder_gets_an_untuned_table_for_each_family(cli):
    result = cli("coverage", LOG, CONFIGS, "--missing", "untuned", "--out", "todo")
    assert result.code == 0 and "4 new rows for 6 misses" in result.err and len(snapshot("todo")) == 4
    assert read_csv("todo/a8w8_untuned_batched_gemm.csv") == [{"B": "8", "M": "30", "N": "640", "K": "2048"}]


@pytest.mark.slow
def test_one_family_is_still_looked_up_on_the_device_that_the_log_names():
    report = coverage(LOG, CONFIGS, family="bf16_tuned_gemm")
    assert cells(report.summary, "gfx cu_num problems covered") == [("gfx950", 256, 3, 1)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"family": FAMILY[:-1]}, "unknown family"),
        ({"arch": "MI300"}, "such as gfx950"),
        ({"missing": "tensile"}, "--missing untuned"),
        ({"transposes": "TN"}, "not for AITER"),
        ({"dtype": "f16"}, "K=4096,dtype=f16"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(WarehouseError, match=message):
        coverage(LOG, CONFIGS, **options)


def test_a_typed_call_may_be_in_lower_case_but_must_be_whole():
    write(MAIN, table(row(16)))
    assert cells(which("m=16,n=640,k=2048", "configs").selections, "line match") == [(1, "exact")]
    with pytest.raises(WarehouseError, match="M=16,N=640: a call needs M, N and K"):
        which("M=16,N=640", "configs")
    with pytest.raises(WarehouseError, match="in no key of AITER"):
        which("m=640,n=16,batch=1,k=2048", "configs")


@pytest.mark.slow
def test_a_call_may_have_short_names():
    write("untuned_fmoe.csv", "token,model_dim,inter_dim,expert,topk,dtype,q_type\n64,3584,768,32,4,bf16,No\n")
    for call in ("M=16,N=1536,K=3584,dtype=bf16", "untuned_fmoe.csv"):
        assert cells(which(call, CONFIGS, arch="gfx950").selections, "match") == [("exact",)]


def test_a_type_that_cannot_be_applied_is_refused():
    with pytest.raises(WarehouseError, match="dtype is 'brain16'; write bf16"):
        which("M=16,N=1536,K=3584,dtype=brain16", CONFIGS)
    with pytest.raises(WarehouseError, match="--dtype is not for calls in AITER's notation"):
        which("16,1536,3584", CONFIGS, dtype="f16")
