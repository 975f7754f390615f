"""The command that removes sizes from logic files."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from warehouse.cli.common import DryRun, Verbose, counted, print_note, print_notes, print_text

if TYPE_CHECKING:
    from warehouse.commands.prune import PruneReport


def prune(
    source: Annotated[Path, typer.Argument(metavar="IN", help="A logic file, or a folder of them.")],
    destination: Annotated[str, typer.Argument(metavar="OUT", help="Where the result goes; may be IN.")],
    sizes: Annotated[
        Path | None, typer.Argument(metavar="[SIZES]", help="Any size list, such as a CSV of m,n,batch,k.")
    ] = None,
    where: Annotated[
        str | None, typer.Option("--where", metavar="SQL", help="Remove by a condition on logic_sizes instead.")
    ] = None,
    first_match: Annotated[
        bool,
        typer.Option("--first-match", help="As RemoveSizes.py: one entry a row, whatever its leading dimensions."),
    ] = False,
    drop_unused: Annotated[
        bool, typer.Option("--drop-unused", help="Also remove the solutions without an entry, and renumber.")
    ] = False,
    dry_run: DryRun = False,
    verbose: Verbose = False,
) -> None:
    """Remove tuned sizes from logic files.

    Every entry that matches goes; transposes, types and leading dimensions, where given, narrow the match. All other
    lines keep their bytes.

    Example: warehouse prune logic.yaml pruned.yaml sizes.csv
    """
    from warehouse.commands import prune as command
    from warehouse.edits.pruning import miss_text, size_text

    options = {"first_match": first_match, "drop_unused": drop_unused, "dry_run": dry_run}
    report = command.prune(source, destination, sizes, where=where, progress=True, **options)
    print_text([report.diff])
    folder = source if source.is_dir() else Path()
    removed = "would remove" if dry_run else "removed"

    print_notes(report.warnings, verbose=verbose)
    alone = "left alone: a {library_type} library does not select by size"
    print_notes([f"{folder / row['path']}: {alone.format(**row)}" for row in report.left_alone], verbose=verbose)
    print_notes(
        [f"{folder / row['path']}:{row['line']}: {removed} {size_text(row)}" for row in report.removed],
        verbose=verbose,
    )
    print_notes([f"{sizes}:{row['line']}: {miss_text(row)}" for row in report.misses], verbose=verbose)
    print_notes([f"{folder / path}: {remark}" for path, remark in _unused(report, removed)], verbose=verbose)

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
    print_note("".join(summary))


def _unused(report: "PruneReport", removed: str) -> Iterator[tuple[str, str]]:
    def remark(row: dict[str, Any]) -> tuple[str, str]:
        state = "left without an entry" if row["newly"] else "already without an entry"
        if row["used_by"]:
            return row["path"], f"solutions {state}, but named by the {row['used_by'].replace('_', ' ')}"
        return row["path"], f"{removed} solutions {state}" if row["dropped"] else f"solutions {state}"

    for (path, text), rows in groupby(sorted(report.unused, key=remark), key=remark):
        yield path, f"{text}: {', '.join(str(row['solution_position']) for row in rows)}"
