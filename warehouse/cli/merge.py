from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import warehouse
from warehouse.base.words import counted
from warehouse.cli import aiter
from warehouse.cli.effects import print_effects
from warehouse.cli.options import Arch, CuCount, Device, DryRun, FailOn, NoReroutes, Operator, Workload, command
from warehouse.cli.printer import Printer
from warehouse.cli.profile_loop import print_merge


@command("form", "verbose")
def merge(
    printer: Printer,
    base: Annotated[Path, Argument(metavar="BASE", help="A logic file, AITER table or operator file, or a folder.")],
    increment: Annotated[Path, Argument(metavar="INCREMENT", help="The new file or trace, or a folder of them.")],
    destination: Annotated[str, Argument(metavar="OUT", help="Where to write the result; may be BASE.")],
    force: Annotated[bool, Option("--force", help="Always use the entry or measurement of INCREMENT.")] = False,
    fill_only: Annotated[
        bool, Option("--fill-only", help="In operator files, fill waiting rows and add none.")
    ] = False,
    operator: Operator = None,
    workload: Workload = None,
    arch: Arch = None,
    cu_count: CuCount = None,
    device: Device = None,
    fail_on: FailOn = None,
    no_reroutes: NoReroutes = False,
    dry_run: DryRun = False,
) -> int:
    """Merge new results into logic files, AITER's tables or Ascend operator files.

    New sizes are added. For a size that both files have, the entry with the better score is kept. Other lines do not
    change. With --format, it prints one row for each size of INCREMENT, and no diff.

    It reports what gets another kernel. If --fail-on hits, nothing is written and the exit code is 1.

    In operator files, waiting rows are filled and unknown cases are added. Measurements stay, unless you pass --force.

    Example: warehouse merge Logic/ tuned/ merged/
    """
    report = warehouse.merge(
        base,
        increment,
        destination,
        force=force,
        fill_only=fill_only,
        operator=operator,
        workload=workload,
        arch=arch,
        cu_count=cu_count,
        device=device,
        fail_on=fail_on or (),
        reroutes=not no_reroutes,
        dry_run=dry_run,
        progress=True,
    )
    printer.table(report.sizes, default=[report.diff])
    folder = base if base.is_dir() else Path()
    if report.family != "logic":
        if base.is_dir() and not dry_run:  # Rows keep their lines, and a new file exists only in OUT.
            folder = Path(destination)
        (aiter.print_merge if report.family == "aiter" else print_merge)(printer, report, folder, dry_run)
        return 0

    printer.notes(report.warnings)
    lines: dict[str, list[str]] = {
        name: [] for name in ("added", "improved", "kept", "worsened", "replaced", "displaced")
    }
    counts = Counter(row["outcome"] for row in report.sizes)
    for row in report.sizes:
        if row["applies"] or row["base_score"] != row["increment_score"]:
            lines[row["outcome"]].append(_line(folder, row))
    for group in lines.values():
        printer.notes(group)
    copied = "would copy" if dry_run or report.effects.failures else "copied"
    printer.notes([f"{copied} {path}, which the base does not have" for path in report.copied])

    usual = ("added", "improved", "kept", "worsened")
    sizes = ", ".join(f"{counts[name]:,} {name}" for name in lines if name in usual or counts[name])
    solutions = Counter(row["outcome"] for row in report.solutions)
    summary = f"sizes: {sizes}; solutions: {solutions['added']:,} added, {solutions['dropped']:,} dropped"
    files = f"; {copied} {counted(len(report.copied), 'file')}" if report.copied else ""
    printer.summary(f"{summary}{files}{'; nothing was written' if dry_run else ''}", report.unread)
    return print_effects(printer, report.effects, folder)


def _line(folder: Path, row: dict[str, Any]) -> str:
    place = f"{folder / row['path']}{':' + str(row['line']) if row['line'] else ''}"
    old, new = row["base_score"], row["increment_score"]
    scores = {"added": f"{new}", "kept": f"{old}, against {new}"}.get(row["outcome"], f"{old} -> {new}")
    return f"{place}: {row['outcome']} {row['size']}: {scores}"
