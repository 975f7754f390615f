"""Write sizes in the format of another tool, and warn of what that format cannot hold."""

from dataclasses import dataclass

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.db.database import Database
from warehouse.exporters.size_formats import SizeFormat
from warehouse.exporters.sizes import COLUMNS, LAYOUTS
from warehouse.loaders.gemm.size import Size

# The rows that have each property. A leading dimension at its minimum adds no information.
_HAS = {
    "batch": "batch <> 1",
    "transposes": "coalesce(trans_a, trans_b) IS NOT NULL",
    "conjugates": "'C' IN (trans_a, trans_b)",
    "types": "dtype IS NOT NULL",
    "leading dimensions": "ldd > m OR ldc > m OR lda > if(trans_a <> 'N', k, m) OR ldb > if(trans_b <> 'N', n, k)",
    "call counts": "calls <> 1",
}
_LACKS = {
    "transposes": ("trans_a IS NULL OR trans_b IS NULL", "are written as N, N; --transposes supplies them"),
    "types": ("dtype IS NULL", "get the tool's default; --dtype supplies them"),
}


@dataclass
class ConvertReport:
    text: str
    sizes: int
    """The number of sizes in the text."""
    calls: int
    warnings: list[Diagnostic]


def written_as(database: Database, sizes: str, target: SizeFormat, label: str) -> ConvertReport:
    """`sizes` is a relation with the columns of `gemm_sizes`; `label` names the file that its lines are in."""
    layout = LAYOUTS[target]
    lost = [name for name in _HAS if name not in layout.holds]
    if "transposes" in lost:
        lost.remove("conjugates")
    needed = sorted(layout.needs)
    conditions = [_HAS[name] for name in lost] + [_LACKS[name][0] for name in needed]
    first_lines = "".join(f", min(line) FILTER ({condition})" for condition in conditions)
    [(count, calls, *lines)] = database.execute(f"SELECT count(*), coalesce(sum(calls), 0){first_lines} FROM {sizes}")

    lost_at = {name: line for name, line in zip(lost, lines, strict=False) if line}
    if "batch" in lost_at:
        raise WarehouseError(f"{label}:{lost_at['batch']}: {target} cannot hold a batch count; choose another format")
    warnings = [
        Diagnostic.warning(label, line, f"unknown {name} {_LACKS[name][1]}")
        for name, line in zip(needed, lines[len(lost) :], strict=True)
        if line
    ]
    if lost_at:
        message = f"{target} cannot hold the {', '.join(lost_at)}; {SizeFormat.FULL_CSV} holds everything"
        warnings.append(Diagnostic.warning(label, min(lost_at.values()), message))

    rows = database.stream(f"SELECT {', '.join(COLUMNS)} FROM {sizes} ORDER BY size_no")
    body = "".join(f"{layout.line(Size(*row))}\n" for row in rows)
    return ConvertReport(f"{layout.header}\n{body}" if layout.header else body, count, calls, warnings)
