"""Write sizes in the format of another tool, and warn of what that format cannot hold."""

from dataclasses import dataclass

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.db.database import Database
from warehouse.exporters.size_formats import SizeFormat
from warehouse.exporters.sizes import COLUMNS, LAYOUTS
from warehouse.loaders.gemm.features import Features
from warehouse.loaders.gemm.size import Size

# The rows that have each property. A leading dimension at its minimum adds no information.
_HAS = {
    "batch": "batch <> 1",
    "transposes": "coalesce(trans_a, trans_b) IS NOT NULL",
    "conjugates": "'C' IN (trans_a, trans_b)",
    "types": "dtype IS NOT NULL",
    "leading dimensions": "ldd > m OR ldc > m OR lda > if(trans_a <> 'N', k, m) OR ldb > if(trans_b <> 'N', n, k)",
    "call counts": "calls <> 1",
    "bias": "bias",
    "activation": "activation <> 'none'",
    "scales": "scale_a <> 'none' OR scale_b <> 'none' OR scale_c OR scale_d OR alpha_vector",
    "amax": "amax",
    "sparsity": "sparse > 0",
    "grouping": "grouped",
    "general batching": "NOT strided_batched",
    "gradient": "gradient",
    "matrix E": "aux",
    "swizzling": "swizzle_a OR swizzle_b",
    "alpha and beta": "alpha <> 1 OR beta <> 0",
    "in-place result": "c_equals_d AND beta <> 0",
    "rocBLAS flags": "fp16_alt_impl OR fp16_alt_impl_round OR cu_efficiency OR stochastic_rounding",
    "mixed compute type": "compute_input_dtype IS NOT NULL",
}
_LACKS = {
    "transposes": ("trans_a IS NULL OR trans_b IS NULL", "are written as N, N; --transposes supplies them"),
    "types": ("dtype IS NULL", "get the tool's default; --dtype supplies them"),
}

_GEMM = "m, n, batch, k, trans_a, trans_b, dtype, dest_dtype, compute_dtype"
UNIQUE = f"""(
    SELECT * REPLACE (CAST(sum(calls) OVER gemm AS BIGINT) AS calls) FROM {{}}
    WINDOW gemm AS (PARTITION BY {_GEMM}) QUALIFY size_no = min(size_no) OVER gemm
)"""
EVERY_ROW = "{}"
PER_PROBLEM = f"(FROM {{}} QUALIFY size_no = min(size_no) OVER (PARTITION BY {_GEMM}, ldd, ldc, lda, ldb))"


@dataclass
class ConvertReport:
    text: str
    sizes: int
    """The number of sizes in the text."""
    calls: int
    warnings: list[Diagnostic]


def written_as(database: Database, sizes: str, target: SizeFormat, label: str, fold: str = UNIQUE) -> ConvertReport:
    """`sizes` is a relation with the columns of `gemm_sizes`; `label` names the file that its lines are in.

    In a format without features, `fold` combines the rows that differ only in those: UNIQUE adds up their calls,
    PER_PROBLEM keeps the first, and EVERY_ROW keeps all.
    """
    layout = LAYOUTS[target]
    lost = [name for name in _HAS if name not in layout.holds]
    if "transposes" in lost:
        lost.remove("conjugates")
    needed = sorted(layout.needs)
    conditions = [_HAS[name] for name in lost] + [_LACKS[name][0] for name in needed]
    first_lines = "".join(f", min(line) FILTER ({condition})" for condition in conditions)
    [(_, *lines)] = database.execute(f"SELECT count(*){first_lines} FROM {sizes}")

    lost_at = {name: line for name, line in zip(lost, lines, strict=False) if line}
    if "batch" in lost_at:
        raise WarehouseError(f"{label}:{lost_at['batch']}: {target} cannot hold a batch count; choose another format")
    warnings = [
        Diagnostic.warning(label, line, f"unknown {name} {_LACKS[name][1]}")
        for name, line in zip(needed, lines[len(lost) :], strict=True)
        if line
    ]
    if lost_at:
        enough = lost_at.keys() <= LAYOUTS[SizeFormat.FULL_CSV].holds
        other = SizeFormat.FULL_CSV if enough else SizeFormat.CALLS_CSV
        message = f"{target} cannot hold the {', '.join(lost_at)}; {other} holds everything"
        warnings.append(Diagnostic.warning(label, min(lost_at.values()), message))

    if layout.has_features:
        rows = database.stream(f"SELECT {', '.join(COLUMNS + Features._fields)} FROM {sizes} ORDER BY size_no")
        each = (Size(*row[: len(COLUMNS)])._replace(features=Features(*row[len(COLUMNS) :])) for row in rows)
    else:
        rows = database.stream(f"SELECT {', '.join(COLUMNS)} FROM {fold.format(sizes)} ORDER BY size_no")
        each = (Size(*row) for row in rows)
    written, calls = [], 0
    for size in each:
        written.append(f"{layout.line(size)}\n")
        calls += size.calls
    return ConvertReport(
        "".join([f"{layout.header}\n" if layout.header else "", *written]), len(written), calls, warnings
    )
