from typing import Annotated

from typer import Argument

from warehouse.base.words import counted
from warehouse.cli.options import Db, command, open_warehouse
from warehouse.cli.printer import Printer


@command()
def drop(
    printer: Printer, name: Annotated[str, Argument(metavar="NAME", help="The collection.")], db: Db = None
) -> None:
    """Remove a collection and its requests. Your files on disk stay as they are.

    Example: warehouse drop rocblas-6.2
    """
    with open_warehouse(printer, db) as opened:
        files = opened.drop(name)
    printer.note(f"{name}: dropped, with {counted(files, 'file')}")
