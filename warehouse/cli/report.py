from pathlib import Path
from typing import Annotated

from typer import Argument

from warehouse.cli.options import Collections, Db, command, open_warehouse
from warehouse.cli.printer import Printer


@command()
def report(
    printer: Printer,
    out: Annotated[Path, Argument(metavar="OUT", help="The HTML file to write.")],
    collection: Collections = None,
    db: Db = None,
) -> None:
    """Write one HTML page with charts and tables. It works offline.

    Example: warehouse report tuning.html
    """
    with open_warehouse(printer, db, read_only=True) as opened:
        opened.notes.clear()
        sections = opened.report(out, collections=collection or ())
    printer.note(*opened.notes, f"{out}: {', '.join(sections)}")
