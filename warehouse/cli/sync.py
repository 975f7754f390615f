from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from warehouse.cli.options import Db, OpBits, command, open_warehouse
from warehouse.cli.printer import Printer


@command("verbose")
def sync(
    printer: Printer,
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Folders and files to load.")],
    name: Annotated[
        str | None, Option(metavar="NAME", help="The name of the collection. Default: the folder's name.")
    ] = None,
    move: Annotated[bool, Option("--move", help="The collection's folder has moved to PATH.")] = False,
    rev: Annotated[
        str | None, Option("--rev", metavar="REV", help="Load PATH as it is in this git revision, as FOLDER@REV.")
    ] = None,
    kind: Annotated[
        str | None,
        Option(
            "--as",
            metavar="KIND",
            help="Read the named files, and the CSV files of a folder, as this kind, such as csv or size_list. "
            "It applies to them until you pass --as auto.",
        ),
    ] = None,
    op_bits: OpBits = None,
    db: Db = None,
) -> int:
    """Load new and changed files into the warehouse.

    Files that were deleted from the folder are removed from the warehouse. If a file fails to load, the others are
    still loaded, and the exit code is 2.

    Example: warehouse sync rocBLAS/library/src/blas3/Tensile/Logic --name rocblas-6.3
    """
    from warehouse.storage.opening import default_path
    from warehouse.storage.sync import find_targets, kind_option
    from warehouse.storage.sync_revision import find_revision

    options = {} if op_bits is None else {"op_bits": op_bits}
    kind_option(kind)
    if not (db or default_path()).exists():
        # A mistyped path must not leave an empty warehouse behind.
        _ = find_targets(paths, None) if rev is None else find_revision(paths, rev)
    with open_warehouse(printer, db, create=True) as opened:
        report = opened.sync(*paths, name=name, move=move, rev=rev, kind=kind, options=options, progress=True)
    printer.notes([f"{reason} (skipped)" for reason in report.skip_reasons])
    printer.notes(report.warnings)
    printer.note(*report.errors)
    counts = {word: getattr(report, word) for word in ("loaded", "unchanged", "removed", "skipped", "failed")}
    printer.note(
        f"{', '.join(report.collections)}: {', '.join(f'{count:,} {word}' for word, count in counts.items() if count)}"
    )
    return 2 if report.failed else 0
