from pathlib import Path
from typing import Annotated

from typer import Argument

import warehouse
from warehouse.base.words import counted
from warehouse.cli.options import command
from warehouse.cli.printer import Printer


@command("form")
def merge_driver(
    printer: Printer,
    base: Annotated[Path, Argument(metavar="BASE", help="The common ancestor: git's %O.")],
    ours: Annotated[Path, Argument(metavar="OURS", help="Our version, which gets the result: git's %A.")],
    theirs: Annotated[Path, Argument(metavar="THEIRS", help="Their version: git's %B.")],
    path: Annotated[str | None, Argument(metavar="[PATH]", help="The file's name for messages: git's %P.")] = None,
) -> int:
    """Merge two branches' changes to a logic file, for git.

    Sizes and solutions are merged by meaning, and the solutions are renumbered. Any other file is merged as text.
    The exit code is 1 if there are conflicts; they are marked in OURS.

    Example: warehouse merge-driver base.yaml ours.yaml theirs.yaml
    """
    report = warehouse.merge_driver(base, ours, theirs, path=path)
    label = path or ours
    if printer.form:
        printer.findings(report.conflicts)
    printer.note(*report.warnings)
    for subject, item, *versions in report.conflicts.rows:
        sides = ": base has {}, ours has {}, theirs has {}".format(*versions) if subject == "size" else ""
        printer.note(
            f"{label}: conflict: {subject} {item}{sides}" if sides else f"{label}: conflict: {subject}: {item}"
        )
    if report.conflicts and report.by_meaning:
        advice = "choose between the marked lines, then run `warehouse lint --fix` on the file"
        printer.note(f"{label}: {counted(len(report.conflicts), 'conflict')}; {advice}")
    return 1 if report.conflicts else 0
