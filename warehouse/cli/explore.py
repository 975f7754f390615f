from typing import Annotated

from typer import Option

import warehouse
from warehouse.cli.options import Db, command
from warehouse.cli.printer import Printer

_PORT = "The port on 127.0.0.1; 0 for any. Default: 8501, or any if that is in use."


@command()
def explore(
    printer: Printer,
    db: Db = None,
    port: Annotated[int | None, Option(metavar="N", min=0, max=65535, help=_PORT)] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Explore the warehouse in a web browser, until Ctrl-C. Only this machine can connect.

    Example: warehouse explore --db tuning.duckdb
    """
    warehouse.explore(db, port=port, browser=not no_browser, notify=printer.note)
