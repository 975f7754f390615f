"""The explorer: a local web app that reads a warehouse."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from warehouse.base.errors import WarehouseError
from warehouse.share.explorer.reading import is_locked
from warehouse.storage.opening import default_path, open_warehouse


def explore(
    db: str | PathLike[str] | None = None,
    *,
    port: int | None = None,
    browser: bool = True,
    notify: Callable[[str], object] = print,
) -> None:
    """Serve the explorer on 127.0.0.1 until Ctrl-C. Needs the extra `explore`.

    Without `port`, it takes 8501, or any free port if that is in use. `notify` gets the address, and any warning.
    """
    try:
        from warehouse.share.explorer import server
    except ModuleNotFoundError as error:
        raise WarehouseError(f'the explorer needs {error.name}; install it with `pip install ".[explore]"`') from error
    path = Path(db or default_path())
    with server.listen(port) as listener:
        if path.exists():  # The pages explain a missing or locked file, and a sync may still cure both.
            try:
                database, warnings = open_warehouse(path, read_only=True, create=False)
            except WarehouseError as error:
                if not is_locked(error):
                    raise
            else:
                database.close()
                for warning in warnings:
                    notify(str(warning))
        server.serve(path, listener, browser=browser, notify=notify)
