"""The command that merges tuning results into logic files."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from warehouse.cli.common import DryRun, Verbose, counted, print_note, print_notes, print_text


def merge(
    base: Annotated[Path, typer.Argument(metavar="BASE", help="A logic file, or a folder of them.")],
    increment: Annotated[Path, typer.Argument(metavar="INCREMENT", help="The newly tuned file, or a folder of them.")],
    destination: Annotated[str, typer.Argument(metavar="OUT", help="Where the result goes; may be BASE.")],
    force: Annotated[
        bool, typer.Option("--force", help="Take the increment's entry whatever its score and unit.")
    ] = False,
    dry_run: DryRun = False,
    verbose: Verbose = False,
) -> None:
    """Merge newly tuned sizes into logic files.

    New sizes are added, and a known size takes the better score. Untouched lines keep their bytes.

    Example: warehouse merge Logic/ tuned/ merged/
    """
    from warehouse.commands import merge as command

    report = command.merge(base, increment, destination, force=force, dry_run=dry_run, progress=True)
    print_text([report.diff])
    folder = base if base.is_dir() else Path()

    print_notes(report.warnings, verbose=verbose)
    lines: dict[str, list[str]] = {
        name: [] for name in ("added", "improved", "kept", "worsened", "replaced", "displaced")
    }
    counts = Counter(row["outcome"] for row in report.sizes)
    for row in report.sizes:
        if row["applies"] or row["base_score"] != row["increment_score"]:
            lines[row["outcome"]].append(_line(folder, row))
    for group in lines.values():
        print_notes(group, verbose=verbose)
    copied = "would copy" if dry_run else "copied"
    print_notes([f"{copied} {path}, which the base does not have" for path in report.copied], verbose=verbose)

    usual = ("added", "improved", "kept", "worsened")
    sizes = ", ".join(f"{counts[name]:,} {name}" for name in lines if name in usual or counts[name])
    solutions = Counter(row["outcome"] for row in report.solutions)
    summary = f"sizes: {sizes}; solutions: {solutions['added']:,} added, {solutions['dropped']:,} dropped"
    files = f"; {copied} {counted(len(report.copied), 'file')}" if report.copied else ""
    print_note(f"{summary}{files}{'; nothing was written' if dry_run else ''}")


def _line(folder: Path, row: dict[str, Any]) -> str:
    place = f"{folder / row['path']}{':' + str(row['line']) if row['line'] else ''}"
    old, new = row["base_score"], row["increment_score"]
    scores = {"added": f"{new}", "kept": f"{old}, against {new}"}.get(row["outcome"], f"{old} -> {new}")
    return f"{place}: {row['outcome']} {row['size']}: {scores}"
