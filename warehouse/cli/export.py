from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from warehouse.base.words import counted
from warehouse.cli.effects import print_effects
from warehouse.cli.options import Db, DryRun, command, open_warehouse
from warehouse.cli.printer import Printer


@command("verbose")
def export(
    printer: Printer,
    collection: Annotated[
        str | None, Argument(metavar="[COLLECTION]", help="Default: all, each in its own folder.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Write every file below this folder.")] = None,
    in_place: Annotated[bool, Option("--in-place", help="Edit the synced files, then clear the requests.")] = False,
    dry_run: DryRun = False,
    db: Db = None,
) -> int:
    """Write the stored files back, with the requests applied.

    A file without requests is written exactly as it was loaded. If a file is refused, the others are still written,
    and the exit code is 2. --dry-run also reports what gets another kernel.

    Example: warehouse export rocblas-6.3 --out pruned/
    """
    with open_warehouse(printer, db, read_only=dry_run or not in_place) as opened:
        report = opened.export(collection, out=out, in_place=in_place, dry_run=dry_run, progress=True)
    printer.text([report.diff])
    printer.note(*report.notes, *report.refused)
    for name, effects in report.effects.items():
        print_effects(printer, effects, Path(name))
    if report.refused and not dry_run:
        printer.note(*(f"{path}: edited" for path in report.edited))
    printer.note(
        f"{'would write' if dry_run else 'wrote'} {counted(report.written, 'file')}, {len(report.edited):,} edited"
    )
    return 2 if report.refused else 0
