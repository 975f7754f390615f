"""Errors and warnings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple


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


class Diagnostic(NamedTuple):
    """A warning or an error about a file."""

    path: str
    line: int | None
    severity: Literal["warning", "error"]
    message: str

    @classmethod
    def warning(cls, path: str, line: int | None, message: str) -> "Diagnostic":
        return cls(path, line, "warning", message)

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.message}"


class LoadError(WarehouseError):
    """The file is of a known kind, but broken."""

    def __init__(self, path: str, line: int | None, message: str) -> None:
        self.diagnostic = Diagnostic(path, line, "error", message)
        super().__init__(str(self.diagnostic))

    def __reduce__(self) -> tuple[type["LoadError"], tuple[str, int | None, str]]:
        """So that a worker process can send it."""
        return type(self), (self.diagnostic.path, self.diagnostic.line, self.diagnostic.message)


def excerpt(value: object, width: int = 60) -> str:
    """Quote a piece of input for a one-line message."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 3]}..."
