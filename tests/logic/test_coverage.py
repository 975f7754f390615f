import json
import math
import re
from collections import defaultdict, namedtuple

import pytest

from tests.support import EQUALITY, EXAMPLES, ROOT, logic, rows, snapshot, write, write_yaml
from warehouse import Warehouse, coverage

WORKLOAD = EXAMPLES / "sizes/workload.yaml"
COLUMNS = "m,n,batch,k,trans_a,trans_b,dtype,dest_dtype,compute_dtype\n"


def library(path, sizes, *, arch="gfx942", version="4.33.0", library_type="Equality", **problem):
    value = logic([[size, [0, 1.0]] for size in sizes], library_type=library_type, problem=problem)
    value[0], value[2] = {"MinimumRequiredVersion": version}, arch
    return write_yaml(path, value)


@pytest.mark.slow
def test_the_example_workload(cli):
    result = cli("coverage", WORKLOAD, EXAMPLES / "logic", "--arch", "gfx942", "--format", "json")
    found = json.loads(result.out)
    assert [(row["m"], row["n"], row["covered"], row["nearest_n"]) for row in found] == [
        (4096, 4096, True, None),
        (11008, 4096, False, 4096),
        (4096, 4096, False, 4096),
        (8192, 8192, True, None),
        (4096, 16, True, None),
        (4096, 32, False, 16),
        (128, 128, True, None),
    ]
    assert found[0]["total_flops"] == 320 * 2 * 4096**3
    assert (found[1]["distance"], found[1]["logic_path"]) == (pytest.approx(math.log2(11008 / 4096)), EQUALITY)
    assert (result.code, result.err) == (0, "gfx942: 4 of 7 GEMMs tuned, 58.0% of the work\n")


@pytest.mark.slow
def test_missing_writes_the_untuned_sizes(cli):
    result = cli("coverage", WORKLOAD, EXAMPLES / "logic" / EQUALITY, "--missing", "size_list")
    assert result.out == "11008,4096,1,4096\n4096,4096,1,11008\n4096,32,1,4096\n"


@pytest.mark.slow
def test_a_collection_and_the_view_agree_with_the_folder(cli):
    by_folder = coverage(WORKLOAD, EXAMPLES / "logic")
    with Warehouse("warehouse.duckdb") as warehouse:
        warehouse.sync(EXAMPLES / "logic", name="it's")
        warehouse.sync(library("other/a.yaml", [[4096, 32, 1, 4096]]), name="other")
        warehouse.sync(WORKLOAD)
        view = "SELECT arch, line, covered FROM gemm_coverage WHERE logic_collection = 'it''s'"
        assert sorted(rows(warehouse, view)) == sorted((r["arch"], r["line"], r["covered"]) for r in by_folder.problems)
        nearest = "gemm_nearest('it''s', 'gfx942', NULL, 2048, 32, 1, 4096, 'T', 'N', 'bf16', NULL, NULL)"
        assert rows(warehouse, f"SELECT m, n, distance FROM {nearest}") == [(4096, 16, pytest.approx(2**0.5))]
    assert coverage(WORKLOAD, "it's").problems == by_folder.problems
    assert "4096,16,1,4096" in cli("coverage", WORKLOAD, "it's", "--db", "warehouse.duckdb").out


@pytest.mark.parametrize(
    ("problem", "kind", "covered"),
    [
        ({}, "N,T,f32,f32,f32", True),
        ({}, ",,,,", True),
        ({}, "N,N,f32,,", False),
        ({}, "N,C,f32,,", True),
        ({"DataType": 2}, "N,C,f32c,,", False),
        ({"DataType": 7, "DestDataType": 0}, "N,T,bf16,bf16,", False),
        ({"DataType": 7, "DestDataType": 0}, "N,T,bf16,f32,", True),
        ({"DataType": 4, "ComputeDataType": 4}, "N,T,f16,f16,f32", False),
        ({"DataType": 4, "ComputeDataType": 4, "HighPrecisionAccumulate": True}, "N,T,f16,f16,f32", True),
        ({"F32XdlMathOp": 10}, "N,T,f32,,", False),
        ({"F32XdlMathOp": 10}, "N,T,f32,f32,xf32", True),
        ({"DataType": 11}, "N,T,fp8_fnuz,,", True),
        ({"DataType": 11, "version": "5.0.0"}, "N,T,fp8,,", True),
        ({"DataType": 11, "arch": "gfx1200"}, "N,T,fp8_fnuz,,", False),
        ({"DataType": 15, "arch": "gfx950", "version": "5.0.0"}, "N,T,fp8,,", True),
        ({"library_type": "GridBased"}, "N,T,f32,,", True),
    ],
)
@pytest.mark.slow
def test_which_library_serves_a_gemm(problem, kind, covered):
    file = library("a.yaml", [[8, 4, 1, 2, 64, 64, 64, 64]], **problem)
    [row] = coverage(write("w.csv", f"{COLUMNS}8,4,1,2,{kind}\n"), file).problems
    assert (row["covered"], row["distance"]) == (covered, None)


@pytest.mark.slow
def test_a_contraction_is_no_gemm():
    file = library("a.yaml", [[8, 4, 1, 2, 3]], TotalIndices=5)
    [row] = coverage(write("w.csv", "8,4,1,2\n"), file).problems
    assert (row["covered"], row["nearest_m"]) == (False, None)


@pytest.mark.slow
def test_each_cu_count_stands_alone(cli):
    library("logic/a.yaml", [[1, 1, 1, 1]])
    library("logic/b.yaml", [[2, 2, 1, 2]], arch={"Architecture": "gfx942", "CUCount": 80})
    write("w.csv", "1,1,1,1\n2,2,1,2\n4,4,1,4\n")
    report = coverage("w.csv", "logic", missing="size_list")
    assert [(row["cu_count"], row["covered"]) for row in report.summary] == [(None, 1), (80, 1)]
    assert report.missing.text == "4,4,1,4\n"
    assert [warning.message.split(" fit")[0] for warning in report.warnings] == ["unknown transposes", "unknown types"]
    assert cli("coverage", "w.csv", "logic", "--cu-count", "0", "--missing", "size_list").out == "4,4,1,4\n2,2,1,2\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([WORKLOAD, "logic", "--arch", "gfx1"], "logic: no logic file for gfx1; it has gfx90a"),
        ([WORKLOAD, "logic", "--device", "MI355"], "--device: 'MI355' is not a device id"),
        ([WORKLOAD, EXAMPLES / "aiter", "--apu"], "--apu is not for AITER's tables"),
        ([WORKLOAD, "nowhere"], "nowhere: no such file or folder"),
        ([WORKLOAD, "logic", "--missing", "xml"], "--missing: unknown format"),
        (["empty.csv", "logic"], "empty.csv: lists no size"),
        (["logic", WORKLOAD], "logic: is a folder"),
    ],
)
def test_bad_input(cli, logic_folder, arguments, message):
    write("empty.csv", "m,n,k\n")
    result = cli("coverage", *arguments)
    assert (result.code, result.out) == (2, "") and result.err.startswith(message)


Entry = namedtuple("Entry", "library_type size score least_k")
SPECIAL = (
    "F32XdlMathOp",
    "Fp16AltImpl",
    "Fp16AltImplRound",
    "GroupedGemm",
    "Gradient",
    "UseE",
    "Sparse",
    "OutputAmaxD",
)


def plain_tables(warehouse, code):
    """The entries of the built files that a plain call of this type reaches, by device and transposes."""
    tables = defaultdict(list)
    stored = """
        SELECT
            path, l.arch, l.cu_count, l.is_apu, l.library_type, l.perf_metric, l.problem_type,
            list(([m, n, batch, k], score, solution_position) ORDER BY entry_no)
        FROM logic_libraries AS l JOIN logic_sizes USING (path) WHERE l.selects_by_size GROUP BY ALL ORDER BY path
    """
    splitting = """
        SELECT path, solution_position, global_split_u, parameters ->> 'MinKForGSU' FROM logic_solutions
        WHERE contains(path, 'rocblas/asm_full/') AND global_split_u > 1
            AND (parameters ->> 'GlobalSplitUAlgorithm') = 'MultipleBuffer'
    """
    least_k = {(path, at): parts * int(each or 256) for path, at, parts, each in rows(warehouse, splitting)}
    for path, arch, cu_count, is_apu, library_type, metric, text, entries in rows(warehouse, stored):
        p = json.loads(text)
        codes = {p.get(key, p["DataType"]) for key in ("DataTypeA", "DataTypeB", "DestDataType")}
        is_plain = (
            metric in (None, "DeviceEfficiency") and p.get("StridedBatched", True) and not any(map(p.get, SPECIAL))
        )
        if "/asm_full/" in path and is_plain and codes == {code} and p["TotalIndices"] == 4:
            key = arch, cu_count, is_apu, bool(p["TransposeA"]), bool(p["TransposeB"])
            tables[key] += [
                Entry(library_type, tuple(size), score, least_k.get((path, at), 0)) for size, score, at in entries
            ]
    return tables


def gets_its_own_entry(size, steps):
    """A Euclidean table ignores the batch and answers every call. A grid folds the batch away."""
    m, n, batch, k = size
    for entries in steps:
        alike = [entry for entry in entries if entry.size[:2] == (m, n) and entry.size[3] == k >= entry.least_k]
        own_types = {entry.library_type for entry in alike if entry.size == size}
        if "Equality" in own_types or ("GridBased" in own_types and batch == 1):
            return True
        if any(entry.library_type == "Euclidean" for entry in entries):
            rivals = [entry for entry in alike if entry.library_type == "Euclidean"]
            return bool(rivals) and max(rivals, key=lambda entry: entry.score).size == size
    return False


@pytest.mark.parametrize(
    ("name", "code", "any_covered"),
    [("hipblaslt_profile_llama2_70b.yaml", 7, False), ("rocblas_profile_onnx_bert.yaml", 0, True)],
)
def test_the_corpus_against_an_independent_count(shared, corpus_db, name, code, any_covered):
    """In Python, from the log's text and each library's own problem type."""
    workload, gemms = shared / "data/sizes" / name, set()
    for line in workload.read_text().splitlines():
        call = dict(re.findall(r"(\w+): '?(\w+)", line))
        size = tuple(int(call.get(key, 1)) for key in ("M", "N", "batch_count", "K"))
        gemms.add((call["transA"] == "T", call["transB"] == "T", size))
    with Warehouse(corpus_db, read_only=True) as warehouse:
        tables = plain_tables(warehouse, code)

    def entries(row, a, b):
        """Those for an APU, or for what is no APU, come before the general ones."""
        kinds = dict.fromkeys((row["is_apu"], None))
        return [tables[row["arch"], row["cu_count"], is_apu, a, b] for is_apu in kinds]

    report = coverage(workload, "logic-corpus", db=corpus_db)
    assert any(row["covered"] for row in report.summary) == any_covered
    for row in report.summary:
        expected = sum(gets_its_own_entry(size, entries(row, a, b)) for a, b, size in gemms)
        assert (row["problems"], row["covered"]) == (len(gemms), expected), row
    for row in [row for row in report.problems if row["distance"] is not None][::25]:
        size = [math.log2(row[key]) for key in ("m", "n", "batch", "k")]
        others = {entry.size for step in entries(row, row["trans_a"] == "T", row["trans_b"] == "T") for entry in step}
        distances = (math.dist(size, [math.log2(max(number, 1)) for number in other]) for other in others)
        assert row["distance"] == pytest.approx(min(distances))


@pytest.mark.slow
def test_the_documented_query(wh):
    query = re.search(r"```sql\n(.*?)```", (ROOT / "docs/coverage.md").read_text(), re.DOTALL)[1]
    wh.sync(EXAMPLES / "logic")
    wh.sync(EXAMPLES / "sizes")
    assert rows(wh, query)[-1][:9] == (4096, 32, 1, 4096, 4096, 16, 1, 4096, 1.0)


@pytest.mark.parametrize("output", ["w.csv", f"logic/{EQUALITY}", "warehouse.duckdb"])
@pytest.mark.slow
def test_the_output_cannot_be_an_input(cli, logic_folder, output):
    write("w.csv", "1,2,1,4\n")
    cli("sync", "w.csv")
    before = snapshot(".")
    result = cli("coverage", "w.csv", "logic", "--output", output)
    assert result.code == 2 and result.err.startswith((f"{output}: is an input", f"{output}: is a warehouse"))
    assert snapshot(".") == before
