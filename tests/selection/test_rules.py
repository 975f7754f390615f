"""Each rule and tie of selection. A case is its libraries, and each call with its kernel and words of its reason."""

import random

import pytest

from tests.rules import rule_rows
from tests.selection.support import command, library, write_case
from tests.support import rows
from warehouse import Warehouse

SIZE = (8, 8, 1, 8)
ANY = library("GridBased", (SIZE, "any"))
HALF = {"DataType": 4, "DestDataType": 4, "HighPrecisionAccumulate": True}
TILES = {"MacroTile0": 256, "MacroTile1": 128, "DepthU": 32}
NEWER = {"version": "5.0.0"}


def grid(name, **problem):
    return library("GridBased", (SIZE, name), problem=problem)


def classic(name, **options):
    return library("Euclidean", (SIZE, name), classic=True, **options)


def rocblas(flags="", size="8,8,1,8"):
    return command(size, flags, "rocblas")


def needing(keys, fits, does_not_fit, words, **options):
    """The first solution has a need, and the second has none."""
    kind = "Euclidean" if options.get("classic") else "GridBased"
    table = library(kind, (SIZE, "needy", 2.0, keys), (SIZE, "other", 1.0), **options)
    return [table], [(fits, "needy"), (does_not_fit, "other", *([words] if kind == "GridBased" else []))]


CASES = {
    "equality": (
        [library("Equality", (SIZE, "slow", 1.0), ((*SIZE, 9, 9, 9, 9), "fast", 2.0), ((1, 1, 1, 1), "a"),
                 ((1, 1, 1, 1), "b"))],
        [("8,8,1,8", "fast"), ("8,8,2,8", None, "no usable entry"),
         ("1,1,1,1", "a", "tie: the runtime may take any of 2")],
    ),
    "equality tries one entry": (
        [library("Equality", (SIZE, "slow", 1.0), (SIZE, "fast", 2.0, {"AssertFree0ElementMultiple": 16})), ANY],
        [("8,8,1,8", "any", "solution 1 needs m to be a multiple of 16")],
    ),
    "equality comes first": ([ANY, library("Equality", (SIZE, "exact"))],
        [("8,8,1,8", "exact"), ("9,8,1,8", "any", "1.yaml")]),
    "grid cells": (
        [library("GridBased", ((64, 64, 1, 8), "a"), ((64, 256, 1, 8), "b"), ((512, 16, 1, 8), "c"),
                 ((512, 16, 1, 8), "d"))],
        [("64,64,1,8", "a"), ("1,65,1,8", "b"), ("64,999,1,8", "b", "n is beyond"), ("65,256,1,8", "c", "tie"),
         ("999,1,1,8", "c", "m is beyond"),
         ("33,32,2,8", "c", "folded into m"), ("32,32,3,8", "b", "folded into n")],
    ),
    "grid gap": (
        [library("GridBased", ((8, 8, 1, 100), "k100"), ((8, 8, 1, 1000), "k1000"), ((8, 8, 16, 500), "batched"),
                 ((9, 8, 1, 76), "k76"), ((9, 8, 1, 10), "k10"))],
        [("8,8,1,400", "k100"), ("8,8,1,510", "k1000"), ("9,8,1,40", "k10")],
    ),
    "grid goes on": (
        [library("GridBased", *(((m, n, 1, 8), f"{m}x{n}", {"AssertSummationElementMultiple": multiple})
                                for m, n, multiple in [(4, 4, 1), (4, 5, 1), (8, 8, 8), (8, 16, 4), (16, 4, 2),
                                    (16, 8, 2)]))],
        [("8,8,1,8", "8x8"), ("8,8,1,4", "8x16", "multiple of 8"), ("8,8,1,2", "16x8"), ("8,8,1,1", "4x5")],
    ),
    "nearest": (
        [library("Euclidean", ((8, 8, 1, 8), "own", 1.0), ((8, 8, 9, 8), "other batch", 2.0),
                 ((100, 8, 1, 8), "far", 9.0),
                 ((200, 8, 1, 8), "even", 1.0, {"AssertFree0ElementMultiple": 2}))],
        [("8,8,1,8", "other batch", "2 entries are equally near"), ("53,9,1,8", "other batch"), ("55,8,1,8", "far"),
         ("202,8,1,8", "even"), ("201,8,1,8", "far", "multiple of 2")],
    ),
    "nearest ties": (
        [library("Euclidean", ((8, 6, 1, 8), "down", 1.0), ((8, 10, 1, 8), "up", 1.0),
                 ((100, 10, 1, 8), "slow", 1.0), ((102, 8, 1, 8), "m alone", 9.0),
                 ((202, 8, 1, 8), "m alone, first", 9.0), ((200, 6, 1, 8), "later", 1.0),
                 ((300, 10, 1, 8), "first", 1.0), ((300, 6, 1, 8), "faster", 2.0))],
        [("8,8,1,8", "up"), ("100,8,1,8", "slow"), ("200,8,1,8", "m alone, first"), ("300,8,1,8", "faster")],
    ),
    "range": (
        [library("Range", ((4, -1, 1, 8, 1, 1, 1, -1), "wide"), ((2, 8, 1, 8, 1, 1, 1, 8), "narrow"),
                 ((1, 1, 1, 8, 1, 1, 1, 8), "odd", {"BatchSizeEqual": 2}), ((1, 1, 1, 9, 1, 1, 1, 8), "second"),
                 **NEWER), ANY],
        [("8,8,1,8", "narrow", "not run"), ("9,8,1,999", "wide"), ("8,9,1,8", "any"),
         ("1,1,1,1", "any", "a batch of 2")],
    ),
    "model": (
        [library("Prediction", (SIZE, "x"), **NEWER), library("Equality", (SIZE, "exact"), **NEWER), ANY],
        [("8,8,1,8", "exact"), ("9,9,1,9", None, "Prediction")],
    ),
    "free size": ([library("FreeSize", (SIZE, "x"))], [("8,8,1,8", None, "FreeSize")]),
    "newer grid": (
        [library("GridBased", (SIZE, "b1"), ((8, 8, 4, 8), "b4"), ((8, 8, 16, 8), "b16"), ((16, 8, 1, 10), "k10"),
                 ((16, 8, 1, 76), "k76"), ((64, 8, 1, 8), "folded"), **NEWER)],
        [("8,8,1,8", "b1"), ("8,8,2,8", "b4"), ("8,8,99,8", "b16"), ("16,8,2,8", "folded"), ("16,8,1,40", "k76")],
    ),
    "k-d tree": (
        [library("GridBased", ((16, 8, 1, 8), "narrow"), ((20, 64, 1, 8), "near"), ((17, 999, 1, 8), "far"),
                 ((20, 64, 1, 99), "deep", {"AssertSummationElementMultiple": 2}), UseKdTree=True, **NEWER)],
        [("16,32,1,8", "near", "UseKdTree"), ("99,8,1,8", "narrow"), ("16,32,1,98", "deep"), ("16,32,1,99", None)],
    ),
    "shortest name": (
        [library("Equality", (SIZE, "bias"), problem={"UseBias": 1, "BiasDataTypeList": [0]}), grid("plain"),
         grid("activation", ActivationType="all"), grid("scalar", UseScaleAB="Scalar"),
         grid("vector", UseScaleAB="Vector"),
         grid("cd", UseScaleCD=True), grid("alpha", UseScaleAlphaVec=1)],
        [("", "plain", "exact entry 0.yaml"), ("--bias_vector --bias_type f32_r", "bias"),
         ("--bias_vector --bias_type f16_r", None), ("--activation_type relu", "activation"),
         ("--scaleA s --scaleB s", "scalar"), ("--scaleA v --scaleB v", "vector"), ("--scaleD", "cd"),
         ("--scaleAlpha_vector", "alpha")],
    ),
    "names of equal length": ([grid("cd", UseScaleCD=True), grid("alpha", UseScaleAlphaVec=1)],
        [("", "alpha", "same length")]),
    "features that must be equal": (
        [grid("gradient", Gradient=True, UseE=True), grid("aux", UseE=True), grid("grouped", GroupedGemm=True),
         grid("general", StridedBatched=False), grid("sparse", Sparse=1), grid("amax", OutputAmaxD=True),
         grid("mx", MXBlockA=32, MXBlockB=32)],
        [("", None, "serves the call"), ("--use_e --gradient", "gradient"), ("--use_e", "aux"),
         ("--grouped_gemm", "grouped"),
         ("--amaxD", "amax"), ("--scaleA 3 --scaleB 3", "mx")],
    ),
    "a pool holds unusable entries": (
        [library("GridBased", (SIZE, "near"), ((99, 99, 1, 8), "far")),
         library("GridBased", ((16, 16, 1, 8), "amax"), ((200, 1, 1, 8), "amax too"), problem={"OutputAmaxD": True})],
        [("9,9,1,8", "far", "differs in OutputAmaxD")],
    ),
    "types": (
        [grid("wide", **HALF), grid("narrow", **HALF | {"HighPrecisionAccumulate": False}), grid("f32"),
         grid("as f16", **HALF, DataTypeB=15), grid("as fp8", **HALF | {"DataType": 15}, DataTypeA=4),
         library("Equality", (SIZE, "xf32"), problem={"F32XdlMathOp": 10})],
        [("--a_type f16_r --b_type f16_r --d_type f16_r", "wide"), ("", "f32"), ("--transA T", None, "transposes"),
         ("--a_type f16_r --b_type f16_r --d_type f16_r --compute_type f16_r", "narrow"),
         ("--a_type f16_r --b_type f8_r --d_type f16_r", "as fp8"), ("--compute_type xf32_r", "xf32"),
         (command("9,9,1,9", "--compute_type xf32_r"), "f32", "plain f32")],
    ),
    "rocBLAS variants": (
        [classic("plain"), classic("alt", Fp16AltImpl=True), classic("cu", PerfMetric="CUEfficiency"),
         classic("round", Fp16AltImpl=True, Fp16AltImplRound=True), classic("new", PerfMetric="Experimental")],
        [(rocblas(), "plain", "not run"), (rocblas("--flags 4"), "alt"), (rocblas("--flags 20"), "round"),
         (rocblas("--flags 2"), "cu")],
    ),
    "only asm_full is built": (
        {"asm_full/a.yaml": classic("built"), "archive/a.yaml": library("Equality", (SIZE, "old"), classic=True)},
        [(rocblas(), "built")],
    ),
    "fallback": (
        [library("Equality", (SIZE, "own"), classic=True), classic("source", arch="fallback")],
        [(rocblas(), "own"), (rocblas(size="9,9,1,9"), "source", "fallback")],
    ),
    "n multiple": needing({"AssertFree1ElementMultiple": 4}, "8,8,1,8", "8,9,1,8", "n to be a multiple of 4"),
    "width of A": needing({"GlobalReadVectorWidthA": 4, "GlobalReadVectorWidthB": 4}, "4,1,1,8", "3,8,1,8",
        "vector width"),
    "width of B": needing(
        {"GlobalReadVectorWidthB": 4}, command("8,4,1,8", "--transB T"), command("8,3,1,8", "--transB T"),
        "vector width",
        problem={"TransposeB": True},
    ),
    "split": needing({"GlobalSplitU": 2}, "8,8,1,64", "8,8,1,63", "at least 64"),
    "no split": (
        [library("Equality", (SIZE, "stream", {"GlobalSplitU": 2, "StreamK": 3}),
                 ((9, 9, 1, 9), "single", {"GlobalSplitU": 2, "GlobalSplitUAlgorithm": "SingleBuffer"}))],
        [("8,8,1,8", "stream"), ("9,9,1,9", "single")],
    ),
    "workspace": needing({"GlobalSplitU": 2}, "4096,4096,1,64", "4097,4096,1,64", "workspace"),
    "lda": needing({"BufferLoad": True, **TILES}, f"--lda {2**25 - 1}", f"--lda {2**25}", "lda"),
    "ldb": needing({"BufferLoad": True, **TILES}, f"8,8,1,{2**23 - 1}", f"8,8,1,{2**23}", "ldb"),
    "ldc": needing({"BufferLoad": True, **TILES}, f"--ldc {2**23} --beta 0", f"--ldc {2**23} --beta 1", "ldc"),
    "ldd": needing({"BufferStore": True, **TILES}, f"--ldd {2**23 - 1}", f"--ldd {2**23}", "ldd"),
    "synchronizer": needing(
        {"GlobalSplitUAlgorithm": "MultipleBufferSingleKernel", "MIWaveTile": [4, 4], "NumThreads": 256, **TILES,
         "NumElementsPerThread": 65, "NumElementsPerBatchStore": 64}, "2560,8192,1,8", "2561,8192,1,8", "synchronizers",
    ),
    "intensity": needing({"AssertAIGreaterThanEqual": 10, "AssertAILessThanEqual": -1}, "60,60,1,60", "8,8,1,8",
        "per byte"),
    "chiplets": (
        [library("GridBased", (SIZE, "3", {"WorkGroupMappingXCC": 3}),
                 (SIZE, "8 in 20", {"WorkGroupMappingXCC": 8, "WorkGroupMappingXCCGroup": 20}),
                 (SIZE, "8", {"WorkGroupMappingXCC": 8}), (SIZE, "4", {"WorkGroupMappingXCC": 4}), CUCount=20)],
        [("", "4", "WorkGroupMappingXCC")],
    ),
    "classic split": needing({"GlobalSplitU": 2, "MinKForGSU": 16}, "8,8,1,32", "8,8,1,31", "", classic=True),
    "classic width": needing({"GlobalLoadVectorWidthA": 4}, "4,8,1,8", "3,8,1,8", "", classic=True),
    "less than": needing({"AssertSizeLessThan": {0: -1, 1: 9}}, "8,8,1,8", "8,9,1,8", "", classic=True),
    "greater than": needing({"AssertSizeGreaterThan": {3: 8}}, "8,8,1,9", "8,8,1,8", "", classic=True),
    "equal": needing({"AssertSizeEqual": {2: 2}}, "8,8,2,8", "8,8,1,8", "", classic=True),
    "multiple": needing({"AssertSizeMultiple": {0: 4}}, "8,8,1,8", "9,8,1,8", "", classic=True),
    "stride": needing({"AssertStrideAEqual": {0: 1, 1: 8}}, "8,8,1,8", "--lda 9", "", classic=True),
    "alpha": needing({"AssertAlphaValue": 1}, rocblas("--alpha 1"), rocblas("--alpha 2"), "", classic=True),
    "beta": needing({"AssertBetaValue": 0, "AssertAlphaValue": False}, "--beta 0", "--beta 1", "", classic=True),
    "C is D": needing({"AssertCEqualsD": True}, "--c_equal_d", rocblas("--outofplace"), "", classic=True),
}  # fmt: skip


def as_command(call):
    return call if "-bench" in call else command(call) if call[:1].isdigit() else command(flags=call)


@pytest.fixture(scope="module")
def answers(tmp_path_factory):
    root = tmp_path_factory.mktemp("selection")
    for name, (libraries, calls) in CASES.items():
        write_case(root / name, libraries, [as_command(call) for call, *_ in calls])
    with Warehouse(root / "cases.duckdb") as warehouse:
        warehouse.sync(*(root / name for name in CASES))
        query = "SELECT collection, solution_name, reason FROM gemm_selections WHERE collection = logic_collection"
        return rows(warehouse, f"{query} ORDER BY line")


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_a_rule(answers, name):
    found = [row[1:] for row in answers if row[0] == name]
    calls = CASES[name][1]
    assert [kernel for kernel, _ in found] == [kernel for _, kernel, *_ in calls], found
    for (_, reason), (_, _, *words) in zip(found, calls, strict=True):
        assert reason and all(word in reason for word in words), reason


def test_the_index_of_ranges_finds_what_comparing_each_range_finds():
    pick = random.Random(1).choice
    numbers = [0, 1, 2, 255, 256, 257, 70_000, 2**62]
    boxes = [
        [end for _ in range(4) for end in (pick([-1, -1, 0, *numbers]), pick([-1, -1, *numbers]))] for _ in range(300)
    ]
    sizes = [[pick(numbers) for _ in range(4)] for _ in range(300)]
    found = rule_rows(f"""
        WITH some_sizes AS (
            SELECT no AS size_id, 1 AS table_no, 1 AS table_id, false AS is_newer, s[1] m, s[2] n, s[3] batch, s[4] k
            FROM unnest({sizes}::BIGINT[][]) WITH ORDINALITY AS t (s, no)
        ),
        some_ranges AS (
            SELECT 1 AS table_id, no AS entry_id, 'range' AS method, box
            FROM unnest({boxes}::BIGINT[][]) WITH ORDINALITY AS t (box, no)
        )
        SELECT size_id, entry_id FROM _ranges_around('some_sizes', 'some_ranges') ORDER BY ALL
    """)
    assert len(found) > 300 and found == [
        (size_no, box_no)
        for size_no, size in enumerate(sizes, 1)
        for box_no, box in enumerate(boxes, 1)
        if all(low <= x and (x <= high or high == -1) for x, low, high in zip(size, box[::2], box[1::2], strict=True))
    ]
