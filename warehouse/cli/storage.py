"""The commands that put files into a warehouse and take them out."""

from pathlib import Path
from typing import Annotated

import typer

from warehouse.cli.common import (
    Db,
    DryRun,
    FormatOption,
    OpBits,
    Raw,
    Verbose,
    counted,
    open_warehouse,
    print_note,
    print_notes,
    print_rows,
    print_text,
)
from warehouse.exporters.tables import Format


def sync(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Folders and files to load.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The collection. Default: the folder's name.")
    ] = None,
    move: Annotated[bool, typer.Option("--move", help="The collection's folder has moved to PATH.")] = False,
    op_bits: OpBits = None,
    verbose: Verbose = False,
    db: Db = None,
) -> None:
    """Load new and changed files into the warehouse.

    Files that are gone from a folder are removed from it. Exits 2 if a file fails, after loading the others.

    Example: warehouse sync rocBLAS/library/src/blas3/Tensile/Logic --name rocblas-6.3
    """
    from warehouse.storage.opening import default_path
    from warehouse.storage.sync import find_targets

    if not (db or default_path()).exists():
        find_targets(paths, None)  # A mistyped path must not leave an empty warehouse behind.
    with open_warehouse(db, create=True) as warehouse:
        options = {} if op_bits is None else {"op_bits": op_bits}
        report = warehouse.sync(*paths, name=name, move=move, options=options, progress=True)
    print_notes([f"{reason} (skipped)" for reason in report.skip_reasons], verbose=verbose)
    print_notes(report.warnings, verbose=verbose)
    print_notes(report.errors, verbose=True)
    counts = {word: getattr(report, word) for word in ("loaded", "unchanged", "removed", "skipped", "failed")}
    print_note(
        f"{', '.join(report.collections)}: {', '.join(f'{count:,} {word}' for word, count in counts.items() if count)}"
    )
    if report.failed:
        raise typer.Exit(2)


def status(form: FormatOption = Format.TABLE, raw: Raw = False, db: Db = None) -> None:
    """Show the collections, their files and waiting requests.

    Example: warehouse status --db tuning.duckdb
    """
    with open_warehouse(db, read_only=True) as warehouse:
        collections = warehouse.status()
        errors = warehouse.sql("""
            SELECT concat_ws(':', collection || '/' || path, line) || ': ' || message
            FROM load_problems WHERE severity = 'error' ORDER BY collection, path
        """).fetchall()
    print_rows(collections.columns, collections.rows, form, raw=raw)
    print_notes([message for (message,) in errors], rest="the view load_problems has them all")


def drop(name: Annotated[str, typer.Argument(metavar="NAME", help="The collection.")], db: Db = None) -> None:
    """Remove a collection and its requests. No file on disk is touched.

    Example: warehouse drop rocblas-6.2
    """
    with open_warehouse(db) as warehouse:
        files = warehouse.drop(name)
    print_note(f"{name}: dropped, with {counted(files, 'file')}")


def export(
    collection: Annotated[
        str | None, typer.Argument(metavar="[COLLECTION]", help="Default: all, each into a folder of its name.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="DIR", help="Write every file below this folder.")
    ] = None,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="Rewrite the synced files that requests change, and clear the requests.")
    ] = False,
    dry_run: DryRun = False,
    db: Db = None,
) -> None:
    """Write the stored files back, with the requests applied.

    A file that no request touches comes back byte for byte. Exits 2 if a file is refused, after writing the others.

    Example: warehouse export rocblas-6.3 --out pruned/
    """
    with open_warehouse(db, read_only=dry_run or not in_place) as warehouse:
        report = warehouse.export(collection, out=out, in_place=in_place, dry_run=dry_run, progress=True)
    print_text([report.diff])
    print_notes(report.notes + report.refused, verbose=True)
    print_note(
        f"{'would write' if dry_run else 'wrote'} {counted(report.written, 'file')}, {len(report.edited):,} edited"
    )
    if report.refused:
        raise typer.Exit(2)
