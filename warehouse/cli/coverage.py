import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import warehouse
from warehouse.base.device_names import device_name
from warehouse.base.words import counted
from warehouse.cli import aiter
from warehouse.cli.options import Apu, Db, Device, Dtype, Operator, Transposes, command
from warehouse.cli.printer import Printer
from warehouse.cli.profile_loop import print_coverage

_BRIEF = (
    *("arch", "cu_count", "device_id", "is_apu", "m", "n", "batch", "k", "trans", "dtype"),
    *("calls", "work_pct", "covered", "nearest", "distance", "match", "kernel"),
)
_ONLY_IF_KNOWN = ("cu_count", "device_id", "is_apu")
_KERNEL_WIDTH = 40
_DEVICE_OPTIONS = "--arch, --cu-count, --device or --apu"


@command("form", "output", "verbose")
def coverage(
    printer: Printer,
    workload: Annotated[Path, Argument(metavar="WORKLOAD", help="What `which` takes, or an Ascend trace.")],
    logic: Annotated[
        str, Argument(metavar="LOGIC", help="Logic files, AITER tables or operator files: a path or a collection.")
    ],
    arch: Annotated[str | None, Option(metavar="NAME", help="Only this architecture, such as gfx942.")] = None,
    cu_count: Annotated[
        int | None, Option(metavar="N", min=0, help="Only the files for this CU count; 0 for files without one.")
    ] = None,
    device: Device = None,
    apu: Apu = None,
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

    A GEMM is covered if the runtime picks an entry of exactly its size. For the others it shows the nearest tuned size
    and the distance: twice the m is 1 away. Each row names the kernel that runs today. The most work comes first.

    For an Ascend trace it looks each case up in operator files. The most time comes first, and communication last.

    With AITER's tables, WORKLOAD can be a server's log of misses. `--missing untuned` prints the fewest rows to tune.

    Example: warehouse coverage workload.yaml Logic/ --arch gfx942
    """
    from warehouse.commands.coverage.logic import missing_format
    from warehouse.storage.opening import default_path

    if out and (missing != "untuned" or printer.output):
        raise warehouse.WarehouseError("--out is for AITER's untuned tables; give --missing untuned, and no --output")
    printer.protect(workload, db or default_path())
    report = warehouse.coverage(
        workload,
        logic,
        arch=arch,
        cu_count=cu_count,
        device=device,
        apu=apu,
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
        unknown = [name for name in _ONLY_IF_KNOWN if all(row[name] is None for row in report.summary)]
        columns = [name for name in _BRIEF if name not in unknown]
        printer.rows(columns, (_brief(row, columns) for row in report.problems))
    else:
        printer.table(report.problems)
    printer.notes(report.warnings + (report.missing.warnings if report.missing else []))
    for row in report.summary:
        target = device_name(row["arch"], row["cu_count"], row["is_apu"], row["device_id"])
        tuned = f"{row['covered']:,} of {counted(row['problems'], 'GEMM')} tuned"
        percent = row["covered_work_pct"] if row["covered"] == row["problems"] else min(row["covered_work_pct"], 99.9)
        share = f"{tuned}, {percent:.1f}% of the work"
        lacking = f"; {row['without_library']:,} without a library for their transposes and types"
        printer.summary(f"{target}: {share}{lacking if row['without_library'] else ''}", report.unread)
    if report.missing and len(report.summary) > 1:
        printer.note(f"wrote the sizes that are tuned for none of these devices; choose one with {_DEVICE_OPTIONS}")


def _brief(row: dict[str, Any], columns: list[str]) -> list[Any]:
    """A row that fits a terminal."""
    shown: dict[str, Any] = row | {"trans": f"{row['trans_a'] or '?'}{row['trans_b'] or '?'}", "nearest": None}
    if row["dest_dtype"] not in (None, row["dtype"]):
        shown["dtype"] = f"{row['dtype'] or '?'}->{row['dest_dtype']}"
    if row["distance"] is not None:
        shown["nearest"] = ",".join(str(row[f"nearest_{size}"]) for size in ("m", "n", "batch", "k"))
    shown["kernel"] = _short_kernel(row["solution_position"], row["solution_name"] or "")
    return [round(shown[name], 2) if isinstance(shown[name], float) else shown[name] for name in columns]


def _short_kernel(position: int | None, name: str) -> str | None:
    """A real name has hundreds of characters. It is shown from the tile on; before that is the problem type."""
    if position is None:
        return None
    short = f"{position} {re.sub(r'^Cijk_.*?_(?=MT[0-9])', '', name)}".rstrip()
    return short if len(short) <= _KERNEL_WIDTH else f"{short[: _KERNEL_WIDTH - 3]}..."
