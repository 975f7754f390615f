from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import warehouse
from warehouse.base.device_names import device_name
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.cli import aiter
from warehouse.cli.options import Apu, Db, Device, Dtype, Transposes, command
from warehouse.cli.printer import Printer

_WORKLOAD = "Any file that `convert` reads, one size such as 4096,4096,1,4096, or one bench command in quotes."


@command("form", "output", "verbose")
def which(
    printer: Printer,
    workload: Annotated[str, Argument(metavar="WORKLOAD", help=_WORKLOAD)],
    logic: Annotated[str, Argument(metavar="LOGIC", help="Logic files or AITER tables: a path or a collection.")],
    arch: Annotated[str | None, Option(metavar="NAME", help="The device's architecture, such as gfx942.")] = None,
    cu_count: Annotated[
        int | None, Option(metavar="N", min=0, max=2**31, help="The device's CU count; 0 for the general files.")
    ] = None,
    device: Device = None,
    apu: Apu = None,
    no_predicates: Annotated[
        bool, Option("--no-predicates", help="Assume that every solution can run every size.")
    ] = False,
    transposes: Transposes = None,
    dtype: Dtype = None,
    family: aiter.FamilyName = None,
    db: Db = None,
) -> None:
    """Find the kernel that the runtime picks for each call, and why.

    What the workload or the options do not state is not compared: a call then gets an answer for each device and each
    library that could serve it. A PyTorch trace states its device, and the kernel that ran is shown too.

    With AITER's tables, WORKLOAD can also be a log of misses, an untuned table, or one call: M=300,N=1536,K=3584.

    Example: warehouse which 4096,4096,1,4096 Logic/ --arch gfx942 --cu-count 304
    """
    from warehouse.storage.opening import default_path

    printer.protect(Path(workload), db or default_path())
    report = warehouse.which(
        workload,
        logic,
        arch=arch,
        cu_count=cu_count,
        device=device,
        apu=apu,
        predicates=not no_predicates,
        transposes=transposes,
        dtype=dtype,
        family=family,
        db=db,
        progress=True,
    )
    printer.protect(*report.logic_files)
    paragraphs = aiter.paragraphs if report.family == "aiter" else _paragraphs
    printer.table(report.selections, default=paragraphs(report.selections))
    printer.notes(report.warnings)
    column = report.selections.columns.index("match")
    matches = Counter(row[column] for row in report.selections.rows)
    counts = ", ".join(f"{count:,} {match}" for match, count in matches.most_common())
    printer.summary(f"{counted(len(report.selections), 'answer')}: {counts}", report.unread)


def _paragraphs(selections: Table) -> Iterator[str]:
    """Paths, kernel names and reasons are too long for the columns of a terminal."""
    for row in selections:
        size = ",".join(str(row[name]) for name in ("m", "n", "batch", "k"))
        device = device_name(row["arch"], row["cu_count"], row["is_apu"], row["device_id"])
        call = [size, (row["trans_a"] or "") + (row["trans_b"] or ""), row["dtype"], "on", device]
        yield f"line {row['line']}: {' '.join(filter(None, call))}: {row['match']}\n"
        place = ":".join(str(part) for part in (row["logic_path"], row["logic_line"]) if part)
        position = row["solution_position"]
        solution = None if position is None else f"{position} {row['solution_name'] or ''}".rstrip()
        details = {"library": row["library"], "entry": place, "solution": solution}
        details |= {"traced": row["traced_kernel"], "reason": row["reason"]}
        yield from (f"  {name:<9}{value}\n" for name, value in details.items() if value)
