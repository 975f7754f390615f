"""Composed libraries for the rules of selection. Each case has a folder, and all cases share one query."""

from tests.support import write, write_yaml

PROBLEM = {
    "Batched": True, "TotalIndices": 4, "TransposeA": False, "TransposeB": False, "DataType": 0, "DestDataType": 0,
    "ComputeDataType": 0, "HighPrecisionAccumulate": False,
}  # fmt: skip


def library(kind, *entries, problem=None, arch="gfx942", devices=(), version="4.33.0", classic=False, **header):
    """A logic file from `(size, name, score, solution keys)`; the last two may be left out."""
    solutions, table = [], []
    for size, name, *more in entries:
        keys = next((item for item in more if isinstance(item, dict)), {})
        table.append([list(size), [len(solutions), next((item for item in more if not isinstance(item, dict)), 0.0)]])
        solutions.append({"SolutionNameMin": name, **keys})
    value = {
        "MinimumRequiredVersion": version, "ScheduleName": "made_up", "ArchitectureName": arch,
        "DeviceNames": [f"Device {name}" for name in devices], "Solutions": solutions,
        "ProblemType": PROBLEM | ({} if classic else {"UseBias": 0}) | (problem or {}), **header,
    }  # fmt: skip
    if classic:
        return value | {"LibraryType": "Matching", "Library": {"distance": kind, "table": table}}
    return value | {"ExactLogic": table, "LibraryType": kind}


def command(size="8,8,1,8", flags="", tool="hipblaslt"):
    m, n, batch, k = size.split(",")
    start = "hipblaslt-bench" if tool == "hipblaslt" else "rocblas-bench -f gemm_strided_batched_ex"
    types = "" if "--a_type" in flags else "--a_type f32_r --b_type f32_r --d_type f32_r"
    compute = "" if "--compute_type" in flags else "--compute_type f32_r"
    return f"{start} -m {m} -n {n} -k {k} --batch_count {batch} {types} {compute} {flags}"


def write_case(folder, libraries, commands):
    """`libraries` is a list, or a mapping by path."""
    named = libraries if isinstance(libraries, dict) else {f"{n}.yaml": value for n, value in enumerate(libraries)}
    for path, value in named.items():
        write_yaml(folder / path, value)
    write(folder / "calls.log", "".join(f"{text}\n" for text in commands))
