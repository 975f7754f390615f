"""The command `which`, its devices, and the answers of upstream's own runtime."""

import json
from itertools import groupby
from operator import itemgetter

import pytest

from tests.selection.support import command, library, write_case
from tests.support import read_csv, rows, write
from warehouse import Warehouse, WarehouseError, coverage, which

SIZE = (8, 8, 1, 8)


def kernels(*arguments, **options):
    return [row["solution_name"] for row in which(*arguments, **options).selections]


@pytest.mark.slow
def test_a_bare_size_gets_a_row_for_each_library_that_answers(cli, tmp_path):
    libraries = [
        library("GridBased", (SIZE, "grid")),
        library("Equality", (SIZE, "exact")),
        library("GridBased", (SIZE, "grouped"), problem={"GroupedGemm": True}),
        library("Equality", ((9, 9, 1, 9), "other size"), problem={"TransposeA": True}),
    ]
    write_case(tmp_path / "logic", libraries, [])
    found = json.loads(cli("which", "8,8,1,8", "logic", "--format", "json").out)
    assert [(row["solution_name"], row["match"], row["library"]) for row in found] == [
        ("exact", "exact", "TensileLite NN f32"),
        ("grouped", "grid", "TensileLite NN f32 GroupedGemm"),
    ]


@pytest.mark.slow
def test_a_command_is_a_workload_and_predicates_can_be_left_out(cli, tmp_path):
    write_case(tmp_path / "logic", [library("Equality", (SIZE, "picky", {"AssertFree0ElementMultiple": 16}))], [])
    assert "solution 0 picky" in cli("which", command(), "logic", "--no-predicates").out


@pytest.mark.slow
def test_swizzling_and_the_source_of_a_bias_gradient_choose_the_library(tmp_path):
    problems = {f"from {name}": {"UseBias": 1, "Gradient": True, "BiasSrc": name} for name in "ABD"}
    problems |= {"swizzled": {"SwizzleTensorA": True}}
    flags = [
        *(f"--gradient --bias_vector {source}" for source in ("--bias_source b", "--bias_source a", "")),
        "--swizzleA",
        "",
    ]
    libraries = [library("GridBased", (SIZE, name), problem=problem) for name, problem in problems.items()]
    write_case(tmp_path / "logic", libraries, [command(flags=text) for text in flags])
    assert kernels("logic/calls.log", "logic") == ["from B", "from A", "from D", "swizzled", None]
    assert sorted(kernels("8,8,1,8", "logic")) == sorted(problems)
    assert [row["covered"] for row in coverage(write("sizes.csv", "8,8,1,8\n"), "logic").problems] == [False]


@pytest.mark.slow
def test_leading_dimensions_make_distinct_calls_and_repeats_do_not(tmp_path):
    write_case(
        tmp_path / "logic", [library("GridBased", (SIZE, "a"))], [command(), command(flags="--lda 9"), command()]
    )
    assert [(row["line"], row["calls"]) for row in which("logic/calls.log", "logic").selections] == [(1, 2), (2, 1)]


@pytest.mark.parametrize(
    ("workload", "options", "message"),
    [
        ("8,8,8", {}, "four numbers"),
        ("8,8,1,1.5", {}, "^WORKLOAD:1"),
        ("missing.csv", {}, "missing.csv"),
        ("8,8,1,8", {"arch": "gfx1"}, "no logic file for gfx1; it has gfx942"),
        ("8,8,1,8", {"device": "MI355"}, "not a device id"),
    ],
)
def test_bad_arguments_are_named(tmp_path, workload, options, message):
    write_case(tmp_path / "logic", [library("GridBased", (SIZE, "a"))], [])
    with pytest.raises(WarehouseError, match=message):
        which(workload, "logic", **options)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"arch": "gfx942"}, ["general", "80"]),
        ({"arch": "gfx942", "cu_count": 304}, ["general"]),
        ({"arch": "gfx950", "device": "0x75A3", "cu_count": 256}, ["75a3"]),
        ({"arch": "gfx950", "device": "75a0", "cu_count": 256}, ["75a0"]),
        ({"arch": "gfx950", "device": "75b0", "cu_count": 256}, ["any id"]),
        ({"arch": "gfx90a", "cu_count": 104, "apu": False}, ["not APU"]),
        ({"arch": "gfx90a", "cu_count": 104, "apu": True}, ["104"]),
    ],
)
def test_the_device_orders_the_files(tmp_path, options, expected):
    newer = {"arch": "gfx950", "version": "5.0.0"}
    libraries = [
        library("Equality", (SIZE, "general")),
        library("GridBased", (SIZE, "80"), CUCount=80),
        library("GridBased", (SIZE, "75a3"), devices=["75a3"], **newer),
        library("Equality", (SIZE, "75a0"), devices=["75a0"], CUCount=256, **newer),
        library("Equality", (SIZE, "any id"), CUCount=256, **newer),
        library("Equality", (SIZE, "104"), arch="gfx90a", CUCount=104, classic=True),
        library("Euclidean", (SIZE, "not APU"), arch="gfx90a", IsAPU=False, classic=True),
    ]
    write_case(tmp_path / "logic", libraries, [])
    assert kernels("8,8,1,8", "logic", **options) == expected


@pytest.mark.slow
def test_device_75a3_falls_back_to_75a0(tmp_path):
    write_case(
        tmp_path / "logic", [library("GridBased", (SIZE, "a"), arch="gfx950", version="5.0.0", devices=["75a0"])], []
    )
    assert kernels("8,8,1,8", "logic", device="75a3") == ["a"]


@pytest.mark.slow
def test_a_filter_on_the_view_leaves_the_other_pairs_alone(tmp_path):
    for name in ("one", "two"):
        write_case(tmp_path / name, [library("GridBased", (SIZE, name))], [command()])
    with Warehouse(tmp_path / "pairs.duckdb") as warehouse:
        warehouse.sync("one", "two")
        # Searching the collection `two` now fails, and so does searching for its call, whose k overflows.
        warehouse.sql(
            "UPDATE raw_logic_solutions SET conditions = 'not JSON' WHERE name = 'two';"
            "UPDATE raw_gemm_sizes SET k = -9223372036854775807"
            " WHERE file_id IN (SELECT file_id FROM raw_files WHERE collection = 'two')"
        )
        query = "SELECT solution_name FROM gemm_selections WHERE collection = ? AND logic_collection = ?"
        assert rows(warehouse, query, ["one", "one"]) == [("one",)]
        for pair in (["one", "two"], ["two", "one"]):
            with pytest.raises(Exception, match=r"JSON|Overflow"):
                rows(warehouse, query, pair)


@pytest.mark.slow
def test_the_view_needs_no_memory_for_each_pair_of_a_call_and_an_entry(tmp_path):
    grid = library("GridBased", *(((m, n, 1, 8), "a") for m in range(1, 41) for n in range(1, 51)))
    write_case(tmp_path / "logic", [grid], [command(f"{m},{n},1,8") for m in range(1, 101) for n in range(1, 51)])
    with Warehouse(tmp_path / "many.duckdb") as warehouse:
        warehouse.sync("logic")
        warehouse.sql("SET threads = 1; SET memory_limit = '300MB'; SET max_temp_directory_size = '1MB'")
        query = "SELECT count(*), count(DISTINCT entry_no) FROM gemm_selections WHERE collection = 'logic'"
        assert rows(warehouse, query) == [(5000, 2000)]


@pytest.mark.slow
def test_the_view_shows_the_traced_kernel(examples_db):
    query = """
        SELECT m, traced_kernel FROM gemm_selections
        WHERE path = 'torch/step.pt.trace.json' AND traced_kernel IS NOT NULL AND arch = 'gfx942' AND cu_count IS NULL
    """
    with Warehouse(examples_db, read_only=True) as warehouse:
        assert (4096, "Cijk_Alik_Bljk_BBS_BH_MT256x256x64_GSU1") in rows(warehouse, query)


def reference(shared, name, *keys):
    listed = sorted(read_csv(shared / "expected/selection" / name), key=itemgetter(*keys))
    return {key: list(group) for key, group in groupby(listed, itemgetter(*keys))}


def position(row):
    return int(row["solution_position"]) if row["solution_position"] else None


def test_the_reference_calls(shared, corpus_db, tmp_path):
    """The command, on the synced corpus."""
    for (_, arch, cu_count), calls in reference(shared, "calls.csv", "folder", "arch", "cu_count").items():
        log = write("calls.log", "".join(f"{row['command']}\n" for row in calls))
        report = which(log, "logic-corpus", arch=arch, cu_count=int(cu_count), db=corpus_db)
        # The corpus has rocBLAS too, which answers in rows of its own.
        found = {
            row["line"]: (row["logic_path"], row["solution_position"])
            for row in report.selections
            if (row["library"] or "").startswith("TensileLite")
        }
        assert found == {line: (row["path"], position(row)) for line, row in enumerate(calls, 1) if row["path"]}


def test_the_reference_calls_through_the_view(shared, corpus, tmp_path):
    groups = reference(shared, "calls.csv", "folder", "arch", "cu_count")
    for (_, arch, cu_count), calls in groups.items():
        write(f"logs/{arch}_{cu_count}.log", "".join(f"{row['command']}\n" for row in calls))
    query = """
        SELECT logic_path, solution_position FROM gemm_selections
        WHERE collection = 'logs' AND path = ? AND logic_collection = ? AND arch = ? AND coalesce(cu_count, 0) = ?
        ORDER BY line
    """
    with Warehouse(tmp_path / "calls.duckdb") as warehouse:
        warehouse.sync("logs", *sorted({corpus / folder for folder, _, _ in groups}))
        for (folder, arch, cu_count), calls in groups.items():
            own_files = int(cu_count) if cu_count in ("20", "80", "104") else 0
            found = rows(warehouse, query, [f"{arch}_{cu_count}.log", folder.split("/")[-1], arch, own_files])
            assert found == [(row["path"].removeprefix(f"{folder}/") or None, position(row)) for row in calls]


def test_the_reference_tables(shared, corpus):
    for path, sizes in reference(shared, "tables.csv", "path").items():
        write("sizes.csv", "".join(f"{row['m']},{row['n']},{row['batch']},{row['k']}\n" for row in sizes))
        found = which("sizes.csv", corpus / path, predicates=False).selections
        assert [row["solution_position"] for row in found] == list(map(position, sizes)), path


def test_the_reference_tables_through_the_view(shared, corpus, wh):
    """The answers are those without predicates, so the solutions lose their conditions."""
    tables = reference(shared, "tables.csv", "path")
    for number, (path, sizes) in enumerate(tables.items()):
        write(f"table{number}/logic.yaml", (corpus / path).read_bytes())
        write(
            f"table{number}/sizes.csv", "".join(f"{row['m']},{row['n']},{row['batch']},{row['k']}\n" for row in sizes)
        )
    wh.sync(*(f"table{number}" for number in range(len(tables))))
    wh.sql("UPDATE raw_logic_solutions SET conditions = '{}'")
    query = "SELECT collection, line, solution_position FROM gemm_selections WHERE collection = logic_collection"
    assert sorted(rows(wh, query)) == sorted(
        (f"table{number}", line, position(row))
        for number, sizes in enumerate(tables.values())
        for line, row in enumerate(sizes, 1)
    )
