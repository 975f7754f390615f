"""The command that checks logic files."""

from collections import Counter
from typing import Annotated

import typer

from warehouse.cli.common import (
    Db,
    DryRun,
    FormatOption,
    Raw,
    Verbose,
    counted,
    print_note,
    print_notes,
    print_rows,
    print_text,
)
from warehouse.exporters.tables import Format


def lint(
    subject: Annotated[str, typer.Argument(metavar="PATH", help="A logic file, a folder of them, or a collection.")],
    fix: Annotated[
        bool,
        typer.Option("--fix", help="Mend duplicate, unused and misnumbered solutions and repeated entries, in place."),
    ] = False,
    dry_run: DryRun = False,
    form: FormatOption = Format.TABLE,
    raw: Raw = False,
    verbose: Verbose = False,
    db: Db = None,
) -> None:
    """Find defects in logic files.

    Exits 1 if a defect remains; warnings and notes do not count. Deliberate twins are no finding.

    Example: warehouse lint Logic/ --fix
    """
    from warehouse.commands import lint as command

    report = command.lint(subject, fix=fix, dry_run=dry_run, db=db, progress=True)
    if dry_run:
        print_text([report.diff])
    elif report.findings or form != Format.TABLE:
        print_rows(report.findings.columns, report.findings.rows, form, raw=raw)

    print_notes(report.warnings, verbose=verbose)
    if fix:
        files = counted(len({row["path"] for row in report.fixed}), "file")
        print_note(f"{'would mend' if dry_run else 'mended'} {counted(len(report.fixed), 'defect')} in {files}")
    counts = Counter(row["severity"] for row in report.findings)
    parts = [counted(counts[severity], severity) for severity in ("defect", "warning", "note") if counts[severity]]
    fixable = 0 if fix else sum(row["fixable"] for row in report.findings)
    advice = f"; --fix would mend {counted(fixable, 'defect')}" if fixable else ""
    print_note(f"{', '.join(parts) or 'no findings'} in {counted(report.files, 'logic file')}{advice}")
    if report.defects:
        raise typer.Exit(1)
