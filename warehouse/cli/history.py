from typing import Annotated, Any

from typer import Argument, Option

import warehouse
from warehouse.base.table import Table
from warehouse.base.words import counted
from warehouse.cli.options import Db, command
from warehouse.cli.printer import Printer


@command("form", "verbose")
def history(
    printer: Printer,
    size: Annotated[
        str | None, Argument(metavar="[SIZE]", help="M,N,batch,K or an AITER key. Not with --kernel.")
    ] = None,
    path: Annotated[str | None, Argument(metavar="[PATH]", help="A file or folder. Default: the repository.")] = None,
    kernel: Annotated[str | None, Option(metavar="NAME", help="The whole name of a solution or kernel.")] = None,
    db: Db = None,
) -> None:
    """Find the git commits that added, removed, retuned or rescored a size.

    It follows renames, and names each old version that does not load. What it reads stays in the warehouse, where the
    view logic_history has all sizes. So the next run reads only new commits.

    For AITER's tables, SIZE is a key or a part of one, such as M=16,N=64,K=4096, and the view is aiter_history.

    Example: warehouse history 4096,4096,1,1024 Logic/
    """
    from warehouse.storage.opening import default_path

    if kernel is not None and path is None:
        size, path = None, size
    report = warehouse.history(size, path, kernel=kernel, db=db, progress=True)
    shown = report.changes
    if printer.brief:
        columns = ["commit", "date", "change", *(["size"] if kernel else []), "score", "path", "solution_name"]
        if report.family == "aiter":
            columns = ["commit", "date", "change", "time_us", "path", "key", "kernel_name"]
        shown = Table(columns, [tuple(map(_brief(row).get, columns)) for row in shown])
    printer.findings(shown)
    printer.notes(report.warnings)
    if kernel and not report.changes:
        printer.note("--kernel takes the whole name of a solution or kernel, as `which` prints it")
    if report.new_commits and report.db != (db or default_path()):
        printer.note(f"kept outside the work tree; to query the view {report.family}_history, pass --db {report.db}")
    summary = f"{counted(len(report.changes), 'change')} in {counted(report.commits, 'commit')}"
    summary += f"; read {counted(report.new_commits, 'new commit')} and {counted(report.parsed, 'file version')}"
    if old := len(report.skipped) - len(report.unread):
        summary += f"; {counted(old, 'old version')} did not load"
    printer.summary(summary, report.unread)


def _brief(row: dict[str, Any]) -> dict[str, Any]:
    size = None if row.get("m") is None else ",".join(str(row[name]) for name in ("m", "n", "batch", "k"))
    return row | {"commit": row["commit"][:10], "date": str(row["date"].date()), "size": size}
