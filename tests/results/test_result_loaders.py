"""Reading client logs, wide CSVs, TunableOp files and bench output."""

import csv
import gzip
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.results.support import HEADER, kernel, log, row
from tests.support import EXAMPLES, rows, write
from warehouse import Selection, WarehouseError, winners
from warehouse.loaders import job
from warehouse.loaders.core import source
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.results import bench_log

RESULTS = EXAMPLES / "results"
SAMPLES = ("monday.log", "Cijk_Alik_Bljk_BBS_BH_00.csv", "tunableop_results0.csv", "hipblaslt_bench.txt")
A, B = kernel("GSU1"), kernel("GSU2")
WIDE = f"GFlops, SizeI, SizeJ, SizeK, SizeL, TotalFlops, WinnerIdx, {A}, {B}\n"
BENCH = "transA,transB,M,N,K,rocblas-Gflops,us\n"
TUNED = "GemmTunableOp_float_NT,nt_10_20_30,Default,"


def loaded(wh, path, columns):
    assert wh.sync(path).errors == []
    return rows(wh, f"SELECT {columns} FROM bench_results ORDER BY line, solution")


def problems(wh):
    return rows(wh, "SELECT line, message FROM load_problems ORDER BY line")


def test_the_examples_are_recognised(wh):
    wh.sync(RESULTS)
    assert problems(wh) == []
    assert rows(wh, "SELECT kind, arch, count(*) FROM bench_results GROUP BY ALL ORDER BY ALL") == [
        ("bench_log", "gfx942", 56),
        ("bench_output", "gfx90a", 2),
        ("bench_output", "gfx942", 2),
        ("tunableop", "gfx942", 4),
        ("wide_results", None, 28),
    ]


@pytest.mark.parametrize(
    ("types", "expected"),
    [
        ("SB", ("f32", "f32", "f32", None)),
        ("ZB_GB", ("f64c", "f64c", "f64c", "GB")),
        ("HB", ("f16", "f16", "f16", None)),
        ("HBH", ("f16", "f16", "f32", None)),
        ("BBH", ("bf16", "bf16", "f32", None)),
        ("4xi8BH", ("i8x4", "i32", "i32", None)),
        ("SBIc", ("f32", "f32", "f32", "Ic")),
        ("SB_Bias_SAV", ("f32", "f32", "f32", "Bias_SAV")),
        ("S_MX_B_Bias", ("f32", "f32", "xf32", "MX_B_Bias")),
        ("HSS_BH", ("f16", "f32", "f32", None)),
        ("BBS_BH_Bias", ("bf16", "bf16", "f32", "Bias")),
        ("I8II_BH", ("i8", "i32", "i32", None)),
        ("B8F8S_BH", ("bf8", "fp8", "f32", None)),
        ("F8B8BS_BH", ("fp8/bf8", "bf16", "f32", None)),
        ("F8B8NHS_BH", ("fp8_fnuz/bf8_fnuz", "f16", "f32", None)),
        ("F8H_HHS_BH_SAB", ("fp8/f16", "f16", "f32", "SAB")),
        ("Q", (None, None, None, None)),
    ],
)
def test_types_come_from_the_solutions_name(wh, types, expected):
    assert loaded(wh, log(row(kernel("K1", types), 1)), "dtype, dest_dtype, compute_dtype, features") == [expected]


def test_sizes_and_transposes_come_from_the_operation(wh):
    path = log(
        row(A, 1, sizes="(1,2,3)", operation="Contraction_k_Aki_Bjk_Cij_Dij"),
        row(A, 1, sizes="(1,2,3,4)", operation="Contraction_l_AlikC_Bljk_Cijk_Dijk"),
        row(A, 1, sizes="((1,2,3,4),(5,6,7,8))"),
        row(A, 1, sizes="(1,2,3,4)", operation="Contraction_l_Aijl_Bkl_Cijk_Dijk"),
    )
    assert loaded(wh, path, "sizes, m, n, batch, k, trans_a, trans_b") == [
        ("(1,2,3)", 1, 2, 1, 3, "T", "T"),
        ("(1,2,3,4)", 1, 2, 3, 4, "C", "N"),
        ("((1,2,3,4),(5,6,7,8))", None, None, None, None, "N", "N"),
        ("(1,2,3,4)", None, None, None, None, None, None),
    ]


def test_a_custom_kernel_competes_with_those_around_it(wh):
    step = "# Benchmark Step: Cijk_Ailk_Bljk_DB_00 - 00_Final 1s"
    wh.sync(log(row("handmade", 9), row(A, 5), step, HEADER, row("other", 3)))
    assert rows(wh, "SELECT solution, dtype, runner_up FROM bench_winners ORDER BY line") == [
        ("handmade", "f32", A),
        ("other", "f64", None),
    ]


@pytest.mark.parametrize(("listed", "arch"), [(["gfx942", "gfx942"], "gfx942"), (["gfx942", "gfx90a"], None)])
def test_the_architecture_is_never_guessed(wh, listed, arch):
    banner = "".join(f"# Detected GPU with ISA: {name}\n" for name in listed)
    assert loaded(wh, log(row(A, 1), header=banner + HEADER), "arch") == [(arch,)]


@pytest.mark.parametrize("tiny_pieces", [False, True])
def test_noise_shifts_no_line_and_no_loss_is_silent(wh, monkeypatch, tiny_pieces):
    if tiny_pieces:
        monkeypatch.setattr(source, "SMALL_BLOCK_BYTES", 50)
        monkeypatch.setattr(bench_log, "SECTION_BYTES", 200)
    lines = [
        row(A, 1),
        HEADER,
        row(A, 2),
        "",
        'Loading "TensileLibrary_Contraction_l_Ailk.co',
        row(B, 3),
        f"0,0/1,2/9,Solution Skipped (slow): {A}",
        f"50%|\udcff\r{row(A, 4)}",
        row(A, 5)[:70],
        HEADER.replace("time-us,gflops", "gflops,time-us").replace(",", ", "),
        row(B, 10, time=6).replace(",", ", "),
        row(B, 10, time=7),
        "0,1/",
    ]
    path = write("a.log", "\n".join(lines).encode(errors="surrogateescape"))
    assert loaded(wh, path, "line, problem_no, solution, gflops") == [
        (3, 1, A, 2),
        (6, 1, B, 3),
        (8, 1, A, 4),
        (11, 1, B, 6),
        (12, 1, B, 7),
    ]
    assert [line for line, _ in problems(wh)] == [1, 7, 9, 13]
    assert rows(wh, "SELECT solution, runs FROM bench_rankings ORDER BY rank") == [(B, 3), (A, 2)]


def test_a_wide_csv_has_a_result_for_each_cell(wh):
    text = f"{WIDE}0, 10, 20, 2, 50, 40000, 0, 4, -1\n1, 10, 20, 2, 50, 40000, 1, 0, 2e+01\n"
    text += f"GFlopsPerCU, SizeI, SizeJ, SizeK, {B}\n0, 1, 2, 3, 0.5\n"
    columns = "problem_no, batch, k, solution, gflops, gflops_per_cu, time_us, exclusion"
    assert loaded(wh, write("a.csv", text), columns) == [
        (1, 2, 50, A, 4, None, 10, None),
        (1, 2, 50, B, -1, None, None, "failed or not launched"),
        (2, 2, 50, A, 0, None, None, "skipped"),
        (2, 2, 50, B, 20, None, 2, None),
        (3, 1, 3, B, None, 0.5, None, None),
    ]


def test_a_wide_csv_of_custom_kernels_has_its_type_in_its_name(wh):
    path = write("Cijk_Alik_Bljk_HHS_BH_00.csv", "GFlops, SizeI, SizeJ, SizeK, mine_ISA90a\n0, 1, 2, 3, 4\n")
    assert loaded(wh, path, "dtype, trans_a, arch") == [("f16", "T", "gfx90a")]


def test_tunableop_rows(wh):
    text = (
        f"{TUNED}0.002\n"
        "GemmStridedBatchedTunableOp_Half_TN,tn_10_20_30_B_4_ld_1_2_3,Gemm_Rocblas_-9,0.004\n"
        "ScaledGemmTunableOp_Float8_e4m3fnuz_Float8_e5m2fnuz_BFloat16_TN,tn_10_20_30_ld_1_2_3_rw_0,17,0.001\n"
    )
    assert loaded(wh, write("a.csv", text), "m, n, batch, k, ldc, trans_b, dtype, features, time_us, gflops") == [
        (10, 20, 1, 30, None, "T", "f32", None, 2, 6),
        (10, 20, 4, 30, 3, "N", "f16", None, 4, 12),
        (10, 20, 1, 30, 3, "N", "fp8_fnuz/bf8_fnuz", "Scaled rw_0", 1, 12),
    ]


def test_bench_output_rows(wh):
    header = "transA,transB,batch_count,m,n,k,a_type,b_type,d_type,bias_vector,bias_type,hipblaslt-Gflops,us"
    values = "    T,N,4,1,2,3,f8_r,f16_r,f32_r,1,bf16_r"
    text = (
        f"{BENCH}N,C,1,2,3, 5, 6\n[0]:{header}\n{values},7,8\n[1]:{header}\n{values},9,10\n    --Solution name:  {A}\n"
    )
    assert loaded(wh, write("a.txt", text), "batch, k, trans_b, dtype, dest_dtype, features, solution, time_us") == [
        (1, 3, "C", None, None, None, None, 6),
        (4, 3, "N", "fp8/f16", "f32", "bias-type=bf16", "[0]", 8),
        (4, 3, "N", "fp8/f16", "f32", "bias-type=bf16", A, 10),
    ]


@pytest.mark.parametrize(
    ("text", "line", "message", "results"),
    [
        (f"{HEADER}\n{row(A, '12 000')}\n", 2, "gflops is 12 000", 1),
        (f"{HEADER}\n", None, "holds no results", 0),
        (f"{HEADER[:-6]}\n{row(A, 12)[:-1]}", 2, "no line end", 1),
        (f"{WIDE}0, 1, 1, 1, 1, 2, 0, 4, 5\n1, 1, 1, 1, 1, 2, 0, 4, ", 3, "cut off", 2),
        (f"{WIDE}0, 1, 1, 1, 1, 2, 0, 4, 5", 2, "no line end", 2),
        (f"{TUNED}1\n{TUNED}", 2, "cut off", 1),
        (f"{TUNED}1\nConvTunableOp_float,x,Default,1\n", 2, "not a known GEMM", 1),
        (f"{BENCH}N,N,1,1,1,5,6\n{BENCH}", 3, "no values below", 1),
        (f"{BENCH}N,N,1,1\n", 2, "cut off", 0),
        (f"N,N,1,1,1,5,6\n{BENCH}N,N,1,1,1,5,6\n", 1, "no GEMM header", 1),
        ("N,alpha,rocblas-Gflops,us\n1,2,3,4\n", 1, "not a GEMM", 0),
    ],
)
def test_what_is_skipped_gets_a_warning(text, line, message, results):
    report = winners(write("a.csv", text))
    [warning] = report.warnings
    assert (warning.line, report.results) == (line, results)
    assert message in warning.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"noise\n{row(A, 1)}\n", ":2: result rows with no header"),
        (HEADER.replace("gflops", "speed"), ":1: the header lacks gflops"),
        (f"{HEADER},gflops", ":1: two columns give gflops"),
        (f"{WIDE}0, 1.5, 1, 1, 1, 2, 0, 4, 5\n", ":2: SizeI is '1.5'"),
        (f"{WIDE}0, 1, 1, 1, 1, 2, 0, 4 4, 5\n", ":2: expected GFLOPS"),
        (f"{WIDE}0, 1, 1, 1, 1, 2, 0, 4, 5, 6\n", ":2: 10 cells under 9 headings"),
        (WIDE.replace("SB", "DB", 1), ":1: solutions for both"),
        (f"{BENCH}X,N,1,1,1,5,6,,\n", ":2: transA is 'X'"),
        (f"{TUNED}0,5\n", ":1: the time is '0,5'"),
        (f"{BENCH}N,N,1,1,1,fast,6\n", ":2: gflops is 'fast'"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(text, message):
    with pytest.raises(WarehouseError, match=f"^a.csv{message}"):
        winners(write("a.csv", text))


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(source, "MAX_LINE_CHARS", 1000)
    with pytest.raises(WarehouseError, match=r"a\.log:2: this line is longer"):
        winners(write("a.log", f"{HEADER}\n{'x' * 2000}"))


def resaved(text, delimiter, decimal=".", **options):
    def cell(value):
        return value.replace(".", decimal) if value.replace(".", "").isdigit() else value

    output = io.StringIO()
    table = csv.reader(text.splitlines(), skipinitialspace=True)
    csv.writer(output, delimiter=delimiter, **options).writerows(map(cell, cells) for cells in table)
    return output.getvalue()


SAVED = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "cr": lambda text: text.replace("\n", "\r"),
    "title and blank rows": lambda text: f"Résultats\n\n{text}".replace("\n", "\n\n").encode("cp1252"),
    "decimal commas": lambda text: resaved(text, ";", ","),
    "tabs": lambda text: resaved(text, "\t"),
    "quotes": lambda text: resaved(text, ",", quoting=csv.QUOTE_ALL),
}


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("way", SAVED)
@pytest.mark.slow
def test_files_as_people_save_them(name, way):
    varied = write(name, SAVED[way]((RESULTS / name).read_text()))
    assert winners(varied, Selection(top=-1)).rows == winners(RESULTS / name, Selection(top=-1)).rows


@pytest.mark.parametrize("text", [f"{HEADER}\n{row(A, 4)}\n", f"{WIDE}0, 8, 16, 2, 32, 1, 0, 4, -1\n"])
def test_columns_are_found_in_any_order(wh, text):
    output = io.StringIO()
    csv.writer(output).writerows(cells[::-1] for cells in csv.reader(text.splitlines(), skipinitialspace=True))
    assert loaded(wh, write("a.csv", output.getvalue()), "m, k, solution, gflops")[0] == (8, 32, A, 4)


PIECES = [*(bytes([byte]) for byte in b',;"\r\n\0\xff -.e()/0'), b"", b"9" * 30, b"nan", b"1e999", HEADER.encode()]
EDITS = st.tuples(st.floats(0, 1), st.sampled_from([0, 0, 1, 3, 40, 9999]), st.sampled_from(PIECES))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(SAMPLES), st.lists(EDITS, min_size=1, max_size=6))
def test_a_damaged_file_gives_a_result_or_a_clear_error(name, edits):
    data = bytearray((RESULTS / name).read_bytes())
    for share, length, piece in edits:
        start = int(share * len(data))
        data[start : start + length] = piece
    try:
        report = winners(write(name, bytes(data)), Selection(top=-1, ops_per_cu_per_cycle=64))
    except WarehouseError as error:
        assert str(error).startswith(f"{name}:")
        assert " Error: " not in str(error)
    else:
        assert len(report.rows) <= report.results - sum(report.excluded.values())
        assert all(0 < (result.get("gflops") or result["gflops-per-cu"]) < 1e18 for result in report.rows)


def test_the_real_files(wh, shared):
    wh.sync(shared / "data/results")
    assert rows(wh, "SELECT path FROM files WHERE status <> 'loaded' ORDER BY 1") == [
        ("SOURCES.md",),
        ("issue2071_failed_rows.log",),
    ]
    assert rows(
        wh, "SELECT count(*) FROM bench_results WHERE m + n + batch + k IS NULL OR dtype || trans_a IS NULL"
    ) == [(0,)]
    sql = "SELECT kind, arch, count(*) FROM bench_results WHERE arch IS NOT NULL GROUP BY ALL ORDER BY ALL"
    assert rows(wh, sql) == [
        ("bench_log", "gfx908", 4),
        ("bench_log", "gfx942", 448 + 496 + 1030),
        ("bench_log", "gfx950", 740),
        ("bench_output", "gfx90a", 64),
        ("bench_output", "gfx950", 1),
        ("tunableop", "gfx1151", 2052 + 1376),
        ("wide_results", "gfx950", 840),
    ]


def test_bench_output_names_types_as_size_lists_do(wh):
    header = "function,transA,transB,M,N,K,a_type,b_type,d_type,compute_type,hipblaslt-Gflops,us\n"
    lines = (
        "matmul,n,t,1,2,3,f8_r,e8_r,half,c_f32_r",
        "matmul,N,N,1,2,3,s,s,s,f32_bf16_r",
        "geam_ex,N,N,1,2,3,s,s,s,s",
    )
    path = write("a.txt", "".join(f"{header}{line},5,6\n" for line in lines))
    assert loaded(wh, path, "trans_b, dtype, dest_dtype, compute_dtype, features") == [
        ("T", "fp8/e8", "f16", "f32", None),
        ("N", "f32", "f32", None, "compute-type=f32_bf16_r"),
    ]
    assert problems(wh) == [(6, "row not read, because 'geam_ex' is not a GEMM")]


def test_tunableop_types(wh):
    text = "".join(f"{TUNED.replace('float', name)}1\n" for name in ("tf32", "c10::complex<double>", "BFloat16", "Odd"))
    found = loaded(wh, write("a.csv", text), "dtype, dest_dtype")
    assert found == [("xf32", "f32"), ("f64c", "f64c"), ("bf16", "bf16")]
    assert [line for line, _ in problems(wh)] == [4]


def test_percent_signs_in_rows_are_text(wh):
    names = ["a%d", "b%%", "c%s%"]
    assert loaded(wh, log(*(row(name, 1) for name in names)), "line, solution") == list(enumerate(names, 2))


@pytest.mark.slow
def test_a_log_is_staged_two_stretches_at_a_time(wh, monkeypatch):
    monkeypatch.setattr(source, "SMALL_BLOCK_BYTES", 50)
    monkeypatch.setattr(bench_log, "SECTION_BYTES", 1)
    monkeypatch.setattr(job, "SMALL_BYTES", 0)
    stage, present = Rows.stage, []

    def counting(self):
        path = stage(self)
        present.append(len(list(path.parent.glob("staged*"))) + 1)
        return path

    monkeypatch.setattr(Rows, "stage", counting)
    assert loaded(wh, log(*(row(A, n) for n in range(1, 9))), "gflops") == [(n,) for n in range(1, 9)]
    assert len(present) == 8 and max(present) <= 2


@pytest.mark.parametrize("fault", ["late header", "grows"])
@pytest.mark.slow
def test_a_log_that_fails_after_some_stretches_keeps_its_earlier_rows(wh, monkeypatch, fault):
    monkeypatch.setattr(source, "SMALL_BLOCK_BYTES", 50)
    monkeypatch.setattr(bench_log, "SECTION_BYTES", 1)
    monkeypatch.setattr(job, "SMALL_BYTES", 0)
    wh.sync(log(row(A, 1), name="logs/a.log").parent)
    log(row(B, 9), name="logs/b.log")
    broken = [HEADER.replace("gflops", "other")] if fault == "late header" else []
    path = log(row(A, 2), row(A, 3), row(A, 4), *broken, name="logs/a.log")
    load = bench_log.load

    def growing(file, into):
        load(file, into)
        if file.location.name == path.name:
            write(path, path.read_text() + "\n")

    if fault == "grows":
        monkeypatch.setattr(bench_log, "load", growing)
    (error,) = wh.sync("logs").errors
    assert ("lacks gflops" if broken else "changed while it was read") in error.message
    assert rows(wh, "SELECT path, gflops FROM bench_results ORDER BY path") == [("a.log", 1), ("b.log", 9)]


def test_a_broken_log_is_read_once_and_its_neighbours_twice_at_most(wh, monkeypatch):
    names = [f"{number}.log" for number in range(8)]
    broken = {"5.log", "7.log"}
    for name in names:
        log(row(A, 1), *[HEADER.replace("gflops", "other")] * (name in broken), name=f"logs/{name}")
    load, read = bench_log.load, []
    monkeypatch.setattr(bench_log, "load", lambda file, into: (read.append(file.location.name), load(file, into)))
    assert [(error.path, error.line) for error in wh.sync("logs").errors] == [("logs/5.log", 3), ("logs/7.log", 3)]
    assert rows(wh, "SELECT path FROM bench_results ORDER BY path") == [(name,) for name in names if name not in broken]
    assert [name for name in names if read.count(name) > (1 if name in broken else 2)] == []


def test_a_log_that_stops_its_script_leaves_the_optimizer_on(wh):
    path = log(*(row(f"{A}_{number}", 1) for number in range(2000)))
    wh.sql("SET memory_limit = '12MB'")
    with pytest.raises(WarehouseError, match="out of memory"):
        wh.sync(path)
    assert "join_order" not in rows(wh, "SELECT current_setting('disabled_optimizers')")[0][0]
