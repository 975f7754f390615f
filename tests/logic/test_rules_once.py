"""A command and its view give the same answer, and so do the formats that share a rule."""

import re
import shutil

import pytest
import sqlglot

from tests.logic.logic_files import library
from tests.results.support import FULL_HEADER, full_row, kernel, log
from tests.support import EXAMPLES, ROOT, load_yaml, logic, rows, write, write_yaml
from warehouse import Selection, convert, coverage, lint, prune, winners
from warehouse.db import catalog
from warehouse.share.spark import translate

SIZE = [[[8, 4, 1, 2], [0, 1.0]]]


@pytest.mark.parametrize(("letter", "name", "time_us"), [("S", "float", 250), ("C", "c10::complex<float>", 1000)])
@pytest.mark.slow
def test_every_format_counts_the_same_flops(wh, letter, name, time_us):
    write("in/wide.csv", f"GFlops,SizeI,SizeJ,SizeK,SizeL,{kernel('A', f'{letter}B')}\n0,1000,1000,1,1000,8000\n")
    write("in/tunable.csv", f"GemmTunableOp_{name}_NN,nn_1000_1000_1000,Default,{time_us / 1000}\n")
    write("in/calls.log", f"rocblas-bench -f gemm -r {letter.lower()} -m 1000 -n 1000 -k 1000\n")
    wh.sync("in")
    assert rows(wh, "SELECT time_us, gflops FROM bench_results") == [(time_us, 8000)] * 2
    assert rows(wh, "SELECT flops FROM gemm_sizes_unique") == [(time_us * 8e6,)]


@pytest.mark.slow
def test_lint_prune_and_the_view_find_the_same_unused_solution_of_a_range_file(wh):
    write_yaml("in/a.yaml", logic([[[1, 8, 1, 8, 1, 1, 1, 8], [1, 0]]], 2, library_type="Range"))
    wh.sync("in")
    assert [row["message"] for row in lint("in").findings] == ["nothing names solution 0"]
    assert rows(wh, "SELECT solution_position, newly FROM logic_solutions_unused") == [(0, False)]
    prune("in", "out", drop_unused=True)
    pruned = load_yaml("out/a.yaml")
    assert (len(pruned[5]), pruned[7][0][1][0]) == (1, 0)


@pytest.mark.parametrize(
    ("transposes", "dtype", "removed"),
    [("NC", "f32", ["f32"]), ("NT", "xf32", ["xf32"]), ("NT", "f32c", ["complex"]), ("NC", "f32c", ["conjugate"])],
)
@pytest.mark.slow
def test_a_request_removes_what_the_command_removes(wh, transposes, dtype, removed):
    complex_types = {"DataType": 2, "DestDataType": 2}
    problems = {
        "f32": {},
        "xf32": {"F32XdlMathOp": 9},
        "complex": complex_types,
        "conjugate": complex_types | {"ComplexConjugateB": True},
    }
    for name, problem in problems.items():
        write_yaml(f"in/{name}.yaml", logic(SIZE, problem=problem))
    sizes = write("sizes.csv", f"m,n,batch,k,trans_a,trans_b,dtype\n8,4,1,2,{','.join(transposes)},{dtype}\n")
    expected = [f"{name}.yaml" for name in removed]
    assert [row["path"] for row in prune("in", "out", sizes).removed] == expected
    wh.sync("in")
    request = "INSERT INTO prune_requests (collection, path, m, n, batch, k, trans_a, trans_b, dtype)"
    wh.run(f"{request} VALUES ('in', NULL, 8, 4, 1, 2, '{transposes[0]}', '{transposes[1]}', '{dtype}')")
    assert [path for (path,) in rows(wh, "SELECT path FROM logic_sizes_pruned")] == expected
    # With its macros written out for Spark, the view still gives the same rows.
    for_spark = translate(catalog.definitions()["_prune_candidates"].sql, "_prune_candidates")
    assert rows(wh, sqlglot.transpile(for_spark, read="spark", write="duckdb")[0]) == rows(wh, "FROM _prune_candidates")
    wh.run(f"{request} SELECT collection, path, m, n, batch, k, trans_a, trans_b, dtype FROM logic_sizes")
    assert rows(wh, "FROM logic_sizes_kept") == []


@pytest.mark.slow
def test_logic_files_results_and_written_commands_have_the_same_default_types(wh):
    value = logic(SIZE, problem={"DataType": 8, "HighPrecisionAccumulate": True})
    value[4] = {key: item for key, item in value[4].items() if key not in ("DestDataType", "ComputeDataType")}
    write_yaml("in/a.yaml", value)
    write("in/wide.csv", f"GFlops,SizeI,SizeJ,SizeK,SizeL,{kernel('A', 'I8BH')}\n0,8,4,1,2,1\n")
    wh.sync("in")
    assert rows(wh, "SELECT dtype, dest_dtype, compute_dtype FROM gemm_file_sizes") == [("i8", "i32", "i32")] * 2
    text = convert(write("sizes.csv", "m,n,batch,k\n8,4,1,2\n"), out_format="hipblaslt_bench", dtype="i8").text
    assert "--d_type i32_r --compute_type i32_r" in text


@pytest.mark.slow
def test_a_view_gives_the_model_columns_of_winners(wh):
    path = log(full_row(kernel("A"), 100), header=FULL_HEADER, name="in/a.log")
    [row] = winners(path, Selection(ops_per_cu_per_cycle=100)).rows
    wh.sync("in")
    modelled = rows(wh, "SELECT model_alu_us, model_mem_read_us, model_mem_write_us FROM bench_models(100, 1024, 85)")
    assert modelled == [(row["model-alu-us"], row["model-mem-read-us"], row["model-mem-write-us"])] == [(100, 3, 4)]


@pytest.mark.slow
def test_a_view_gives_the_summary_of_coverage(wh):
    write_yaml("in/a.yaml", library((8, 8, 1.0)))
    sizes = write("in/sizes.csv", "m,n,batch,k\n8,8,1,8\n24,8,1,8\n")
    summary = coverage(sizes, "in/a.yaml").summary
    wh.sync("in")
    assert rows(wh, f"SELECT {', '.join(summary.columns)} FROM gemm_coverage_summary") == summary.rows
    assert summary.rows[0][2:6] == (2, 1, 0, 25)


@pytest.mark.parametrize("folder", ["logic", "results"])
@pytest.mark.slow
def test_a_view_gives_what_convert_writes(wh, folder):
    wh.sync(EXAMPLES / folder)
    paths = rows(wh, "SELECT DISTINCT path FROM gemm_file_sizes ORDER BY path LIMIT 2")
    assert len(paths) == 2
    for (path,) in paths:
        header, *lines = convert(EXAMPLES / folder / path, out_format="full_csv").text.splitlines()
        found = rows(wh, f"SELECT {header} FROM gemm_file_sizes WHERE path = '{path}' ORDER BY size_no")
        assert [",".join("" if cell is None else str(cell) for cell in row) for row in found] == lines


@pytest.mark.slow
def test_a_new_lint_rule_is_one_file(tmp_path, monkeypatch):
    sql = shutil.copytree(catalog.SQL_FOLDER, tmp_path / "sql")
    rule = """CREATE VIEW _lint_small AS
        SELECT 'note' AS severity, false AS has_fix, file_id, line, entry_no, solution_position, 'tiny' AS message
        FROM raw_logic_sizes WHERE m < 10;"""
    write(sql / "views/lint/_lint_small.sql", rule)
    monkeypatch.setattr(catalog, "SQL_FOLDER", sql)
    found = catalog.definitions.__wrapped__()
    monkeypatch.setattr(catalog, "definitions", lambda: found)
    [finding] = lint(write_yaml("a.yaml", library((8, 8, 1.0)))).findings
    assert (finding["rule"], finding["severity"], finding["message"]) == ("small", "note", "tiny")


def test_the_docs_list_each_lint_rule_with_its_severity_and_fix():
    listed = re.findall(r"^\| `(\w+)` \| ([\w ]+) \|.*\| (.*)\|$", (ROOT / "docs/lint.md").read_text(), re.MULTILINE)
    defined = {
        (
            name.removeprefix("_lint_"),
            " or ".join(re.findall(r"'(defect|warning|note)'", item.sql)),
            re.search(r"\b(true|false|IS NULL) AS has_fix", item.sql)[1] != "false",
        )
        for name, item in catalog.definitions().items()
        if name.startswith("_lint_")
    }
    assert {(rule, severity, bool(fix)) for rule, severity, fix in listed} == defined
