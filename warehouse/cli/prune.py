from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import warehouse
from warehouse.base.words import counted
from warehouse.cli.effects import print_effects
from warehouse.cli.options import Arch, CuCount, Device, DryRun, FailOn, NoReroutes, Workload, command
from warehouse.cli.printer import Printer


@command("form", "verbose")
def prune(
    printer: Printer,
    source: Annotated[Path, Argument(metavar="IN", help="A logic file, or a folder of them.")],
    destination: Annotated[str, Argument(metavar="OUT", help="Where to write the result; may be IN.")],
    sizes: Annotated[
        Path | None, Argument(metavar="[SIZES]", help="Any size list, such as a CSV of m,n,batch,k.")
    ] = None,
    where: Annotated[str | None, Option(metavar="SQL", help="A condition on logic_sizes, in place of SIZES.")] = None,
    first_match: Annotated[
        bool,
        Option("--first-match", help="As RemoveSizes.py does, remove one entry per row and ignore leading dimensions."),
    ] = False,
    drop_unused: Annotated[
        bool, Option("--drop-unused", help="Also remove the solutions without an entry, and renumber.")
    ] = False,
    workload: Workload = None,
    arch: Arch = None,
    cu_count: CuCount = None,
    device: Device = None,
    fail_on: FailOn = None,
    no_reroutes: NoReroutes = False,
    dry_run: DryRun = False,
) -> int:
    """Remove tuned sizes from logic files.

    Every matching entry is removed. If SIZES has transposes, types or leading dimensions, they must match too. Other
    lines do not change. With --format, it prints one row for each removed entry, and no diff.

    It reports what gets another kernel. If --fail-on hits, nothing is written and the exit code is 1.

    Example: warehouse prune logic.yaml pruned.yaml sizes.csv
    """
    from warehouse.edits.pruning import miss_text, size_text

    report = warehouse.prune(
        source,
        destination,
        sizes,
        where=where,
        first_match=first_match,
        drop_unused=drop_unused,
        workload=workload,
        arch=arch,
        cu_count=cu_count,
        device=device,
        fail_on=fail_on or (),
        reroutes=not no_reroutes,
        dry_run=dry_run,
        progress=True,
    )
    printer.table(report.removed, default=[report.diff])
    folder = source if source.is_dir() else Path()
    removed = "would remove" if dry_run or report.effects.failures else "removed"

    printer.notes(report.warnings)
    alone = "no entry removed: a {library_type} library does not select by size"
    printer.notes([f"{folder / row['path']}: {alone.format(**row)}" for row in report.left_alone])
    printer.notes([f"{folder / row['path']}:{row['line']}: {removed} {size_text(row)}" for row in report.removed])
    printer.notes([f"{sizes}:{row['line']}: {miss_text(row)}" for row in report.misses])
    printer.notes([f"{folder / path}: {remark}" for path, remark in _unused(report, removed)])

    changed = {row[0] for row in report.removed.rows} | {row["path"] for row in report.unused if row["dropped"]}
    summary = [f"{removed} {len(report.removed):,} of {counted(report.entries_before, 'entry', 'entries')}"]
    if dropped := sum(row["dropped"] for row in report.unused):
        summary.append(f" and {counted(dropped, 'solution')}")
    if source.is_dir():
        summary.append(f" in {len(changed):,} of {counted(report.files, 'logic file')}")
    if report.misses:
        summary.append(f"; {counted(len(report.misses), 'row')} matched nothing")
    if spare := sum(not row["dropped"] and not row["used_by"] for row in report.unused):
        summary.append(f"; --drop-unused would remove {counted(spare, 'solution')} without an entry")
    printer.summary("".join(summary), report.unread)
    return print_effects(printer, report.effects, folder)


def _unused(report: "warehouse.PruneReport", removed: str) -> Iterator[tuple[str, str]]:
    def remark(row: dict[str, Any]) -> tuple[str, str]:
        state = "left without an entry" if row["newly"] else "already without an entry"
        if row["used_by"]:
            return row["path"], f"solutions {state}, but named by the {row['used_by'].replace('_', ' ')}"
        return row["path"], f"{removed} solutions {state}" if row["dropped"] else f"solutions {state}"

    for (path, text), rows in groupby(sorted(report.unused, key=remark), key=remark):
        yield path, f"{text}: {', '.join(str(row['solution_position']) for row in rows)}"
