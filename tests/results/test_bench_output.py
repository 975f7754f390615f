"""The output of the bench tools as consoles show it, and the override files that are made from it."""

from pathlib import Path

import pytest

from tests.support import write
from warehouse import Selection, WarehouseError, override_file, winners

HEADER = "transA,transB,m,n,k,lda,beta,a_type,b_type,c_type,d_type,compute_type,hipblaslt-Gflops,us"


def result(index, gflops, more="", cells="", m=64):
    values = f"T,N,{m},32,16,16,0,f16_r,f16_r,f16_r,f16_r,f32_r,{gflops},{1000 / gflops}{cells}"
    return f"[0]:{HEADER}{more}\n    {values}\n    --Solution index: {index}\n"


def rocblas(flags, gflops, beta=0):
    header = "transA,transB,M,N,K,alpha,lda,beta,ldb,ldc,rocblas-Gflops,us"
    return f"+ rocblas-bench -m 64 -n 32 \\\n -k 16 {flags}\n{header}\nN,T,64,32,16,1,64,{beta},32,64, {gflops}, 5\n"


def ranked(text, name="a.log"):
    return [(row["solution"], row["gflops"]) for row in winners(write(name, text), Selection(top=-1)).rows]


def test_a_failed_check_cannot_win():
    checks = [",1e-05,0.01", ",0.1,failed", ",-nan,0.01", ",0.51,0.01"]
    report = winners(write("a.log", "".join(result(n, n, ",norm_error,atol", c) for n, c in enumerate(checks, 1))))
    assert ([row["solution"] for row in report.rows], report.excluded) == (["1"], {"FAILED": 3})


def test_the_command_gives_the_types():
    text = rocblas("-r f16_r", 80) + rocblas("", 20) + rocblas("-r f64_r -m 8", 10)
    rows = winners(write("a.log", text), Selection(details=True)).rows
    assert [(row["dtype"], row["gflops"]) for row in rows] == [("f16", 80), ("f32", 20), (None, 10)]


def test_a_winner_block_counts_unless_it_is_a_copy():
    text = result(1, 10) + "Winner: \n" + result(1, 10) + "Winner: \n" + result(2, 20, m=8)
    report = winners(write("a.log", text))
    assert ([row["solution"] for row in report.rows], report.results) == (["1", "2"], 2)


def test_prefixes_do_not_matter():
    prefixes = ["2026-01-02T03:04:05.6Z ", "[rank3]: ", "[1,0]<stdout>:", "job-1  | ", "03:04:05,678 INFO ", "\x1b[0m"]
    lines = [(prefix, result(n, n, m=n).splitlines(keepends=True)) for n, prefix in enumerate(prefixes, 1)]
    assert ranked("".join(p + line for p, each in lines for line in each)) == [(str(n), n) for n in range(1, 7)]


def test_lines_of_two_ranks_can_alternate():
    pairs = zip(result(1, 10).splitlines(), result(2, 20).splitlines(), strict=True)
    assert ranked("".join(f"[rank0]: {a}\n[rank1]: {b}\n" for a, b in pairs)) == [("2", 20), ("1", 10)]


def test_a_named_document_with_a_long_start_is_read():
    assert ranked("Some words.\n" * 30_000 + result(7, 10), "notes.md") == [("7", 10)]


def test_runs_on_other_devices_are_not_compared(cli):
    write("a.txt", result(1, 20, ",gcnArchName,CUs", ",gfx942:xnack-,304"))
    write("b.txt", result(1, 10, ",gcnArchName,CUs", ",gfx942:xnack-,228"))
    assert "304 and 228 CUs" in cli("diff", "a.txt", "b.txt", "--format", "csv")[1]


def test_a_broken_file_does_not_stop_a_folder(cli):
    write("in/a.log", result(77, 10))
    write("in/b.log", result(1, 10).replace("T,N,64", "T,N,x"))
    code, out, err = cli("winners", "in")
    assert (code, " 77 " in out, "b.log:2" in err) == (2, True, True)
    assert cli("winners", write("c.log", f"{HEADER}\n"))[0] == 2


def test_hipblaslt_override_is_read_back(cli):
    write("a.log", "hipBLASLt git version: abc12\n" + result(5, 10) + result(6, 20))
    code, _, err = cli("winners", "a.log", "--format", "hipblaslt_override", "--output", "tuning.txt")
    version, header, row = Path("tuning.txt").read_text().splitlines()
    assert (code, version, "only for the build" in err) == (0, "Git Version: abc12", True)
    cells = dict(zip(header.split(","), row.split(","), strict=True))
    assert (len(cells), cells["m"], cells["compute_type"], cells["solution_index"]) == (37, "64", "f32_r", "6")
    assert override_file("tuning.txt", "hipblaslt").text == Path("tuning.txt").read_text()


def test_rocblas_override_has_a_winner_for_each_beta(cli):
    runs = [(3, 10, 0), (4, 20, 0), (-15, 30, 1), (3, 10, 2), (0, 40, 2)]
    flags = "-f gemm_ex -r f16_r --compute_type f32_r --algo 1 --solution_index"
    written = override_file(write("a.log", "".join(rocblas(f"{flags} {i}", *rest) for i, *rest in runs)), "rocblas")
    assert written.text.splitlines()[1:] == [
        "N,T,64,32,1,16,1,0,64,32,64,f16_r,f16_r,f32_r,4",
        "N,T,64,32,1,16,1,1,64,32,64,f16_r,f16_r,f32_r,5",
    ]
    assert "64,32,1,16" in cli("convert", write("override.csv", written.text), "-o", "full_csv")[1]


@pytest.mark.parametrize(
    ("text", "library", "message"),
    [
        (result(1, 10).rpartition("    --")[0], "hipblaslt", "a.log:2: this result has no solution index"),
        (result(1, 10), "rocblas", "no solution index of a build of rocblas"),
        (result(1, 10), "hipblaslt", "give it with --revision"),
        (f"Git Version: a\n{result(1, 10)}Git Version: b\n{result(2, 10)}", "hipblaslt", "different builds"),
        (rocblas("", 10), "rocblas", "nothing to write"),
    ],
)
def test_results_that_do_not_fit_a_build_are_refused(text, library, message):
    with pytest.raises(WarehouseError, match=message):
        override_file(write("a.log", text), library)
