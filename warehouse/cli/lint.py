from collections import Counter
from typing import Annotated

from typer import Argument, Option

import warehouse
from warehouse.base.words import counted
from warehouse.cli.options import Db, DryRun, command
from warehouse.cli.printer import Printer


@command("form", "verbose")
def lint(
    printer: Printer,
    subject: Annotated[str, Argument(metavar="PATH", help="A logic file, an AITER table, a folder, or a collection.")],
    fix: Annotated[bool, Option("--fix", help="Fix the files in place.")] = False,
    dry_run: DryRun = False,
    db: Db = None,
) -> int:
    """Find defects in logic files and AITER's tables.

    The exit code is 1 if a defect remains; warnings and notes do not count. It is 2 if a file could not be read.
    Two entries of one size are not reported if
    their solutions serve different calls. --fix removes duplicate entries and duplicate or unused solutions, and
    corrects the numbering. In AITER's tables, it does what `dedupe` does.

    Example: warehouse lint Logic/ --fix
    """
    report = warehouse.lint(subject, fix=fix, dry_run=dry_run, db=db, progress=True)
    if dry_run:
        printer.text([report.diff])
    else:
        printer.findings(report.findings)

    printer.notes(report.warnings)
    if fix:
        files = counted(len({row["path"] for row in report.fixed}), "file")
        printer.note(f"{'would fix' if dry_run else 'fixed'} {counted(len(report.fixed), 'defect')} in {files}")
    counts = Counter(row["severity"] for row in report.findings)
    parts = [counted(counts[severity], severity) for severity in ("defect", "warning", "note") if counts[severity]]
    fixable = 0 if fix else sum(row["fixable"] for row in report.findings)
    advice = f"; --fix would fix {counted(fixable, 'defect')}" if fixable else ""
    found = ", ".join(parts) or "no findings"
    kinds = {"logic file": report.files - report.aiter_tables, "AITER table": report.aiter_tables}
    checked = " and ".join(counted(count, noun) for noun, count in kinds.items() if count)
    printer.summary(f"{found} in {checked}{advice}", report.unread)
    return 1 if report.defects else 0
