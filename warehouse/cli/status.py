from warehouse.cli.options import Db, command, open_warehouse
from warehouse.cli.printer import Printer


@command("form")
def status(printer: Printer, db: Db = None) -> None:
    """Show the collections, with their files and pending requests.

    Example: warehouse status --db tuning.duckdb
    """
    with open_warehouse(printer, db, read_only=True) as opened:
        collections = opened.status()
        errors = opened.sql("""
            SELECT concat_ws(':', collection || '/' || path, line) || ': ' || message
            FROM load_messages WHERE severity = 'error' ORDER BY collection, path
        """).fetchall()
    printer.table(collections)
    printer.notes([message for (message,) in errors], rest="the view load_messages has them all")
