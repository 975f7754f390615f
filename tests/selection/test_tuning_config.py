"""`coverage --missing tensile_config`."""

import json

import pytest
import yaml

from tests.selection.support import PROBLEM, command, library, write_case
from tests.support import read_csv, rows, write
from warehouse import Warehouse, WarehouseError, convert, coverage

pytestmark = pytest.mark.slow

FP8_CALL = "--a_type f8_r --b_type f8_r --d_type f16_r --bias_vector --bias_type f16_r"
FP8 = {"DataType": 11, "DestDataType": 4, "HighPrecisionAccumulate": True, "UseBias": 1, "BiasDataTypeList": [0, 4]}
MATRIX = {
    "EnableMatrixInstruction": True, "MatrixInstruction": [16, 16, 16, 1], "MIBlock": [16, 16, 16, 1, 1, 1],
    "MIWaveTile": [8, 6], "MIWaveGroup": [2, 2], "ThreadTile": [4, 4], "MacroTile0": 256,
}  # fmt: skip


def config_of(workload, logic, **options):
    report = coverage(workload, logic, missing="tensile_config", **options).missing
    return yaml.safe_load(report.text), report


def candidates(config):
    return [group["ForkParameters"][0]["Groups"][0] for _, group in config["BenchmarkProblems"]]


def test_a_whole_config_and_back(cli, tmp_path):
    grid = library(
        "GridBased",
        ((8, 8, 1, 8), "nearest", {"DepthU": 16, "StaggerUStride": 0, "SourceSwap": 1, "GlobalReadPerMfma": 1.0}),
        ((512, 8, 1, 8), "runs", MATRIX),
        ((4096, 8, 1, 8), "far", {"DepthU": 64}),
        devices=["0049"],
    )
    custom = ((8, 8, 1, 8), "custom", {"DepthU": 8, "CustomKernelName": "by_hand"})
    fp8 = library("GridBased", custom, ((64, 8, 1, 8), "fp8", {"DepthU": 32}), problem=FP8, devices=["0049"])
    calls = [command(size) for size in ("8,8,1,8", "9,8,1,8", "10,8,1,8")]
    calls += [command("9,8,1,8", FP8_CALL), command(flags="--transA T")]
    write_case(tmp_path / "logic", [grid, fp8], calls)

    result = cli("coverage", "logic/calls.log", "logic", "--missing", "tensile_config", "--output", "config.yaml")
    assert result.code == 0 and "tuner refuses: StaggerUStride" in result.err
    assert "calls.log:5: no library has a solution to start from for 1 of" in result.err

    def group(solutions, sizes, *more):
        final = [{"ProblemSizes": [{"Exact": size} for size in sizes]}, *more]
        return {"ForkParameters": [{"Groups": [solutions]}], "BenchmarkFinalParameters": final}

    plain = [
        {"MatrixInstruction": [16, 16, 16, 1, 1, 8, 6, 2, 2]},
        {"DepthU": 16, "GlobalReadPerMfma": 1.0, "SourceSwap": 1},
    ]
    expected = {
        "GlobalParameters": {"MinimumRequiredVersion": "4.33.0"},
        "BenchmarkProblems": [
            [PROBLEM | {"UseBias": 0}, group(plain, [[10, 8, 1, 8], [9, 8, 1, 8]])],
            [PROBLEM | FP8, group([{"DepthU": 32}], [[9, 8, 1, 8]], {"BiasTypeArgs": [4]})],
        ],
        "LibraryLogic": {
            "ScheduleName": "made_up", "ArchitectureName": "gfx942", "DeviceNames": ["Device 0049"],
            "LibraryType": "Equality",
        },
    }  # fmt: skip
    written = yaml.safe_load((tmp_path / "config.yaml").read_text())
    assert json.dumps(written, sort_keys=True) == json.dumps(expected, sort_keys=True)  # As text, 1 is not 1.0 or true.
    back = convert("config.yaml", out_format="full_csv").text.splitlines()[1:]
    assert [(line.split(",")[0], "fp8" in line) for line in back] == [("10", False), ("9", False), ("9", True)]


def test_a_config_for_classic_tensile(tmp_path):
    keys = {"AssertSizeMultiple": {3: 2}, "MACInstruction": "MAC", "EdgeType": "ShiftPtr", "ThreadTile": [4, 4]}
    write_case(tmp_path / "logic", [library("Euclidean", ((4, 4, 1, 4), "a", keys), classic=True)], [command()])
    config, _ = config_of("logic/calls.log", "logic")
    assert candidates(config) == [[{"AssertSizeMultiple": {3: 2}, "EdgeType": "ShiftPtr", "ThreadTile": [4, 4]}]]
    assert "LibraryType" not in config["LibraryLogic"]


def test_no_gap_gives_no_config(tmp_path):
    write_case(tmp_path / "logic", [library("Equality", ((8, 8, 1, 8), "a"))], [command()])
    assert config_of("logic/calls.log", "logic")[0] is None


ENTRY = ((4, 4, 1, 4), "a", {"DepthU": 8})


@pytest.mark.parametrize(
    ("other", "calls", "message"),
    [
        ({"arch": "gfx90a"}, [command()], "choose gfx90a or gfx942 with --arch"),
        ({"problem": {"TransposeA": True}}, ["8,8,1,8"], "calls.log:1: .* give --transposes and --dtype"),
        (
            {"problem": {"TransposeA": True}, "classic": True},
            [command(), command(flags="--transA T")],
            "different tuners",
        ),
        ({}, [command(flags="--transA T")], "calls.log:1: no library has a solution"),
    ],
)
def test_what_one_config_cannot_hold(tmp_path, other, calls, message):
    write_case(tmp_path / "logic", [library("Equality", ENTRY), library("Equality", ENTRY, **other)], calls)
    with pytest.raises(WarehouseError, match=message):
        config_of("logic/calls.log", "logic")


def accepted_values(words):
    """A row of the reference as a set; None for any value. In Python, True equals 1."""
    values = set()
    for word in words.split():
        low, dots, high = word.partition("..")
        values |= set(range(int(low), int(high) + 1)) if dots else {yaml.safe_load(word)}
    return None if words in ("", "any") else values


@pytest.fixture(scope="module")
def input_keys(shared):
    listed = read_csv(shared / "expected/tuning/input_keys.csv")
    return {(row["dialect"], row["key"]): accepted_values(row["allowed"]) for row in listed}


def test_our_keys_are_those_of_the_tuners(input_keys):
    with Warehouse(":memory:") as warehouse:
        ours = rows(
            warehouse, "SELECT replace(dialect, 'classic', 'tensile'), parameter_key, accepted FROM _tuner_keys"
        )
    assert {(dialect, key): accepted_values(" ".join(words or [])) for dialect, key, words in ours} == input_keys


def shape(config):
    """The keys and nesting of a config, without the problem types, the candidates and the numbers."""
    steps = {
        (
            tuple(sorted(group)),
            *(tuple(item) for item in group["ForkParameters"]),
            len(group["ForkParameters"][0]["Groups"]),
            *(tuple(item) for item in group["BenchmarkFinalParameters"][: 1 + bool(problem.get("UseBias"))]),
            *{(*size, len(size["Exact"])) for size in group["BenchmarkFinalParameters"][0]["ProblemSizes"]},
        )
        for problem, group in config["BenchmarkProblems"]
    }
    return sorted(config), list(config["GlobalParameters"]), list(config["LibraryLogic"]), steps


def test_the_reference_config_is_made_again(shared, corpus):
    """It was composed from solutions 0 and 1 of this file, so we ask for sizes beside theirs."""
    expected = yaml.safe_load((shared / "expected/tuning/config.yaml").read_text())
    name = "aquavanjaram/gfx942/Equality/aquavanjaram_Cijk_Alik_Bljk_BBS_BH_Bias_HAS_SAV_UserArgs.yaml"
    file = corpus / "hipblaslt/asm_full" / name
    table = yaml.load(file.read_text(), yaml.CSafeLoader)[7]
    sizes = [next(size for size, (position, _) in table if position == wanted) for wanted in (0, 1)]
    write("sizes.csv", "".join(f"{m},{n},{batch},{k + 1}\n" for m, n, batch, k, *_ in sizes))
    config, _ = config_of("sizes.csv", file)
    assert shape(config) == shape(expected)
    for found in (config, expected):
        found["BenchmarkProblems"][0][1]["BenchmarkFinalParameters"][0].clear()
        candidates(found)[0].sort(key=lambda candidate: candidate["DepthU"])
    assert config == expected


@pytest.mark.parametrize(
    ("dialect", "workload", "device"),
    [
        ("tensilelite", "hipblaslt_profile_llama2_70b.yaml", {"arch": "gfx942", "cu_count": 304}),
        ("tensile", "rocblas_profile_onnx_bert.yaml", {"arch": "gfx908"}),
    ],
)
def test_a_config_from_the_corpus_has_only_accepted_input(
    shared, corpus, corpus_db, input_keys, dialect, workload, device
):
    logic = "logic-corpus"
    if dialect == "tensilelite":  # In the whole corpus, rocBLAS answers these calls, so the config would be Tensile's.
        logic = "hipblaslt"
        for file in (corpus / "hipblaslt/asm_full/aquavanjaram/gfx942").glob("*/*_BBS_*.yaml"):
            write(f"{logic}/{file.parent.name}/{file.name}", file.read_bytes())
    config, report = config_of(shared / "data/sizes" / workload, logic, db=corpus_db, **device)
    assert ("LibraryType" in config["LibraryLogic"]) == (dialect == "tensilelite")
    settings = [item for group in candidates(config) for candidate in group for item in candidate.items()]
    assert len(settings) > 100
    for key, value in settings:
        assert input_keys[dialect, key] is None or value in input_keys[dialect, key], key
    assert convert(write("config.yaml", report.text)).sizes == report.sizes > 0
