"""hipBLASLt's choice of a kernel in plain Python: the baseline for `which`, and a second opinion on its answers.

Usage: selection_model.py LOG FOLDER ARCH CU_COUNT. It prints `line,path,solution_position` for each bench command.
It is written as a careful user would: libyaml, no FreeSize file parsed, tables indexed once, and routes remembered.
It covers Equality and GridBased files of version 4, and the flags that the benchmark's commands use.
"""

import gc
import sys
import time
from bisect import bisect_left
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

import yaml

CODES = {"f32_r": 0, "f64_r": 1, "f16_r": 4, "i32_r": 6, "bf16_r": 7, "i8_r": 8, "xf32_r": 0, "f8_r": 11, "bf8_r": 12}
BYTES = {0: 4, 1: 8, 4: 2, 6: 4, 7: 2, 8: 1, 11: 1, 12: 1}
PAIRS = {13: (11, 12), 14: (12, 11)}
SIZE_FLAGS = ("-m", "-n", "--batch_count", "-k", "--lda", "--beta")

Mapping = dict[str, Any]


class Call(NamedTuple):
    m: int
    n: int
    batch: int
    k: int
    lda: int
    beta: int


class Entry(NamedTuple):
    size: tuple[int, ...]
    score: float
    path: str
    position: int
    solution: Mapping
    problem: Mapping


class Table:
    def __init__(self, is_grid: bool, entries: list[Entry]) -> None:
        self.is_grid = is_grid
        self.entries = sorted(entries, key=lambda entry: (entry.size, 0 if is_grid else -entry.score))
        self.problems = {entry.path: entry.problem for entry in entries}
        self.exact = {entry.size: entry for entry in reversed(self.entries)}
        self.cells: dict[int, dict[int, list[Entry]]] = {}
        for entry in self.entries:
            self.cells.setdefault(entry.size[0], {}).setdefault(entry.size[1], []).append(entry)
        self.ms = list(self.cells)
        self.ns = {m: list(row) for m, row in self.cells.items()}

    def preferred(self, call: Call) -> Iterator[Entry]:
        """The entries in the order in which the runtime would take them."""
        if not self.is_grid:
            if call[:4] in self.exact:
                yield self.exact[call[:4]]
            return
        m, n = (call.m * call.batch, call.n) if call.m > call.n else (call.m, call.n * call.batch)

        def gap(entry: Entry) -> float:
            _, _, batch, k = entry.size
            return abs(k - call.k) / (k + 8 * call.k) + abs(batch - 1) / (batch + 8)

        for row in self.ms[min(bisect_left(self.ms, m), len(self.ms) - 1) :]:
            ns = self.ns[row]
            for column in ns[min(bisect_left(ns, n), len(ns) - 1) :]:
                yield from sorted(self.cells[row][column], key=gap)
        yield from reversed(self.entries)


def types(problem: Mapping) -> tuple[int, int]:
    a, b = (int(problem[key if key in problem else "DataType"]) for key in ("DataTypeA", "DataTypeB"))
    return PAIRS.get(a, (a, a))[0], PAIRS.get(b, (b, b))[1]


def pool_name(problem: Mapping) -> str:
    get = problem.get
    parts = (
        {"all": "_A", "hipblaslt_all": "_HA"}.get(get("ActivationType", ""), ""),
        "_Bias" if get("UseBias") else "",
        ("_Grad" if get("Gradient") else "_Aux") if get("UseE") else "",
        "_GG" if get("GroupedGemm") else "" if get("StridedBatched", True) else "_GB",
        {"Scalar": "_SAB", "Vector": "_SABV"}.get(get("UseScaleAB", ""), ""),
        "_SCD" if get("UseScaleCD") else "",
        "_SAV" if get("UseScaleAlphaVec") else "",
        "_UA" if get("SupportUserArgs", True) else "",
    )
    return "".join(parts)


def load_tables(folder: Path, arch: str, cu_count: int) -> list[Table]:
    pools: dict[tuple[Any, ...], list[Entry]] = {}
    for file in sorted(folder.rglob("*.yaml")):
        text = file.read_bytes()
        if text.rstrip().endswith(b"FreeSize"):
            continue
        logic = yaml.load(text, yaml.CSafeLoader)
        device = logic[2] if isinstance(logic[2], dict) else {"Architecture": logic[2]}
        if device["Architecture"] != arch or device.get("CUCount", cu_count) != cu_count:
            continue
        problem, name, path = logic[4], pool_name(logic[4]), file.relative_to(folder).as_posix()
        problem["types"] = types(problem)
        keys = ("TransposeA", "TransposeB", "DataType", "DestDataType", "ComputeDataType", "HighPrecisionAccumulate")
        kind = (problem["types"], *(int(problem[key]) for key in keys))
        order = (not problem.get("F32XdlMathOp"), "CUCount" not in device, len(name), name)
        pools.setdefault((*order, kind, logic[11] == "GridBased"), []).extend(
            Entry(tuple(size[:4]), score, path, position, logic[5][position], problem)
            for size, (position, score) in logic[7]
        )
    return [Table(key[-1], entries) for key, entries in sorted(pools.items()) if entries]


def serves(problem: Mapping, flags: Mapping) -> bool:
    get = problem.get
    a, b, d, compute = (CODES[flags[f"--{name}_type"]] for name in ("a", "b", "d", "compute"))
    multiplied = {(11, 12): 13, (12, 11): 14}.get((a, b), b if BYTES[b] < BYTES[a] else a)
    scale = {"s": "Scalar", "v": "Vector"}.get(flags.get("--scaleA", ""))
    bias_types = get("BiasDataTypeList", [get(key) for key in ("DataType", "ComputeDataType", "DestDataType")])
    return bool(
        (get("TransposeA"), get("TransposeB")) == (flags["--transA"] == "T", flags["--transB"] == "T")
        and (problem["types"], get("DestDataType"), get("DataType")) == ((a, b), d, multiplied)
        and get("HighPrecisionAccumulate") == (BYTES[compute] > BYTES[a])
        and (not get("F32XdlMathOp") or flags["--compute_type"] == "xf32_r")
        and not any(map(get, ("Gradient", "UseE", "GroupedGemm", "Sparse")))
        and get("StridedBatched", True)
        and get("OutputAmaxD", False) == ("--amaxD" in flags)
        and ("--bias_vector" not in flags or (get("UseBias") and CODES[flags["--bias_type"]] in bias_types))
        and ("--activation_type" not in flags or get("ActivationType") in ("all", "hipblaslt_all"))
        and ("--activation_type" not in flags or get("ActivationComputeDataType", get("ComputeDataType")) == compute)
        and (scale is None or get("UseScaleAB") == scale)
        and ("--scaleAlpha_vector" not in flags or get("UseScaleAlphaVec") in (1, 3))
    )


def can_run(entry: Entry, call: Call, cu_count: int) -> bool:
    m, n, batch, k, lda, beta = call
    own, problem = entry.solution, entry.problem
    get, a_transposed, b_transposed = own.get, problem["TransposeA"], problem["TransposeB"]
    if m % own["AssertFree0ElementMultiple"] or n % own["AssertFree1ElementMultiple"]:
        return False
    if k % own["AssertSummationElementMultiple"] or get("BatchSizeEqual", batch) != batch:
        return False
    if (not a_transposed and m < own["GlobalReadVectorWidthA"]) or (b_transposed and n < own["GlobalReadVectorWidthB"]):
        return False
    a, b = (BYTES[code] for code in problem["types"])
    d, compute = BYTES[problem["DestDataType"]], BYTES[problem["ComputeDataType"]]
    tile_0, tile_1, depth = own["MacroTile0"], own["MacroTile1"], own["DepthU"]
    parts, algorithm = 1 if get("StreamK") else own["GlobalSplitU"], get("GlobalSplitUAlgorithm", "MultipleBuffer")
    if parts > 1:
        single = algorithm == "SingleBuffer"
        if k < 32 * parts and not (single and problem["ComputeDataType"] == problem["DestDataType"]):
            return False
        if not single and m * n * batch * parts * compute > 128 << 20:
            return False
    a_span = max(lda, k if a_transposed else m) * (tile_0 if a_transposed else depth) * a
    b_span = (n * depth if b_transposed else k * tile_1) * b
    if own["BufferLoad"] and max(a_span, b_span, m * tile_1 * d if beta else 0) >= 1 << 32:
        return False
    if own["BufferStore"] and m * tile_1 * d >= 1 << 32:
        return False
    if algorithm == "MultipleBufferSingleKernel":
        stores = own["NumElementsPerThread"] // each if (each := own["NumElementsPerBatchStore"]) else 1
        waves = own["MIWaveTile"][0] * own["MIWaveTile"][1] * own["NumThreads"] / 64
        if ceil(m / tile_0) * ceil(n / tile_1) * waves * stores > 40960:
            return False
    intensity = 2 * m * n * k / (a * m * k + b * n * k + d * m * n)
    if intensity < get("AssertAIGreaterThanEqual", -1) or 0 < get("AssertAILessThanEqual", -1) < intensity:
        return False
    chiplets, group = get("WorkGroupMappingXCC", 1), get("WorkGroupMappingXCCGroup", -1)
    return bool(chiplets.bit_count() == 1 and (cu_count if group == -1 else group) % chiplets == 0)


def main(log: Path, folder: Path, arch: str, cu_count: int) -> None:
    tables = load_tables(folder, arch, cu_count)
    loaded = time.perf_counter()
    routes: dict[tuple[Any, ...], list[tuple[Table, set[str]]]] = {}
    for line, text in enumerate(log.read_text().splitlines(), 1):
        words = text.split()
        flags = {
            word: "" if value.startswith("-") else value
            for word, value in zip(words, [*words[1:], "-"], strict=True)
            if word.startswith("-")
        }
        call = Call(*(int(flags.pop(flag, 0)) for flag in SIZE_FLAGS))
        kind = tuple(flags.items())
        if kind not in routes:
            served = ((table, {path for path, p in table.problems.items() if serves(p, flags)}) for table in tables)
            routes[kind] = [(table, paths) for table, paths in served if paths]
        usable = (
            f"{entry.path},{entry.position}"
            for table, paths in routes[kind]
            for entry in table.preferred(call)
            if entry.path in paths and can_run(entry, call, cu_count)
        )
        print(f"{line},{next(usable, ',')}")
    print(f"{time.perf_counter() - loaded:.3f}")


if __name__ == "__main__":
    gc.disable()  # Or the baseline would be slow for a reason that has nothing to do with its work.
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], int(sys.argv[4]))
