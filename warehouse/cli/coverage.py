from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import warehouse
from warehouse.cli import aiter
from warehouse.cli.options import Db, Dtype, Operator, Transposes, command
from warehouse.cli.printer import Printer, counted
from warehouse.cli.profile_loop import print_coverage

_BRIEF = (
    *("arch", "cu_count", "m", "n", "batch", "k", "trans", "dtype"),
    *("calls", "work_pct", "covered", "nearest", "distance"),
)


@command("form", "output", "verbose")
def coverage(
    printer: Printer,
    workload: Annotated[Path, Argument(metavar="WORKLOAD", help="Any file that `convert` reads, or an Ascend trace.")],
    logic: Annotated[
        str, Argument(metavar="LOGIC", help="Logic files, AITER tables or operator files: a path or a collection.")
    ],
    arch: Annotated[str | None, Option(metavar="NAME", help="Only this architecture, such as gfx942.")] = None,
    cu_count: Annotated[
        int | None, Option(metavar="N", min=0, help="Only the files for this CU count; 0 for files without one.")
    ] = None,
    missing: Annotated[
        str | None,
        Option(
            metavar="FORMAT",
            help="Print only the untuned sizes: a format of `convert`, `tensile_config`, or for AITER `untuned`.",
        ),
    ] = None,
    transposes: Transposes = None,
    dtype: Dtype = None,
    operator: Operator = None,
    family: aiter.FamilyName = None,
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="With `--missing untuned`: write one file for each family here.")
    ] = None,
    db: Db = None,
) -> None:
    """Find which GEMMs are tuned, or which launches of a trace are measured.

    A GEMM is covered if a library with its transposes and types has an entry of exactly its size. For the others it
    shows the nearest tuned size and the distance: twice the m is 1 away. The most work (calls times FLOPs) comes first.

    For an Ascend trace it looks each case up in operator files. The most time comes first, and communication last.

    With AITER's tables, WORKLOAD can be a server's log of misses. `--missing untuned` prints the fewest rows to tune.

    Example: warehouse coverage workload.yaml Logic/ --arch gfx942
    """
    from warehouse.commands.coverage.logic import missing_format, target_name
    from warehouse.storage.opening import default_path

    if out and (missing != "untuned" or printer.output):
        raise warehouse.WarehouseError("--out is for AITER's untuned tables; give --missing untuned, and no --output")
    printer.protect(workload, db or default_path())
    report = warehouse.coverage(
        workload,
        logic,
        arch=arch,
        cu_count=cu_count,
        missing=missing,
        transposes=transposes,
        dtype=dtype,
        operator=operator,
        family=family,
        db=db,
        progress=True,
    )
    printer.protect(*report.logic_files)
    if report.family == "aiter":
        aiter.print_coverage(printer, report, workload, out)
        return
    if report.family == "profiles":
        print_coverage(printer, report)
        return
    if report.missing:
        listed_as = missing_format(missing or "")
        printer.text([report.missing.text], kind=listed_as.kind if listed_as else "tensile_exact")
    elif printer.brief:
        printer.rows(_BRIEF, map(_brief, report.problems))
    else:
        printer.table(report.problems)
    printer.notes(report.warnings + (report.missing.warnings if report.missing else []))
    for row in report.summary:
        target = target_name(row["arch"], row["cu_count"])
        tuned = f"{row['covered']:,} of {counted(row['problems'], 'GEMM')} tuned"
        percent = row["covered_work_pct"] if row["covered"] == row["problems"] else min(row["covered_work_pct"], 99.9)
        share = f"{tuned}, {percent:.1f}% of the work"
        lacking = f"; {row['without_library']:,} without a library for their transposes and types"
        printer.summary(f"{target}: {share}{lacking if row['without_library'] else ''}", report.unread)
    if report.missing and len(report.summary) > 1:
        printer.note("wrote the sizes that are tuned for none of these devices; choose one with --arch and --cu-count")


def _brief(row: dict[str, Any]) -> list[Any]:
    """A row that fits a terminal."""
    shown: dict[str, Any] = row | {"trans": f"{row['trans_a'] or '?'}{row['trans_b'] or '?'}", "nearest": None}
    if row["dest_dtype"] not in (None, row["dtype"]):
        shown["dtype"] = f"{row['dtype'] or '?'}->{row['dest_dtype']}"
    if row["distance"] is not None:
        shown["nearest"] = ",".join(str(row[f"nearest_{size}"]) for size in ("m", "n", "batch", "k"))
    return [round(shown[name], 2) if isinstance(shown[name], float) else shown[name] for name in _BRIEF]
