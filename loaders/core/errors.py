"""What a loader says about a file that it cannot read, or can read only with a warning."""

from typing import Literal, NamedTuple


class Problem(NamedTuple):
    path: str
    line: int | None
    severity: Literal["warning", "error"]
    message: str

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.message}"


class LoadError(ValueError):
    """The file is of a known kind, but broken."""

    def __init__(self, path: str, line: int | None, message: str) -> None:
        self.problem = Problem(path, line, "error", message)
        super().__init__(str(self.problem))


def excerpt(value: object, width: int = 60) -> str:
    """Quote a piece of input for a one-line message."""
    text = repr(value)
    return text if len(text) <= width else f"{text[: width - 3]}..."
