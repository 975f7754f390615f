"""The one exception that callers need to catch."""

from collections.abc import Iterator
from contextlib import contextmanager


class WarehouseError(Exception):
    """Bad usage or input. The message is one line: `path:line: what is wrong; what to do`."""


@contextmanager
def about_file(path: object, doing: str) -> Iterator[None]:
    """Report an operating-system error against the file that the user knows, not a temporary one."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WarehouseError(f"{path}: cannot {doing}: {error.strerror or error}") from error
