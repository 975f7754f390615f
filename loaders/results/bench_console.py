"""What surrounds the results of rocblas-bench and hipblaslt-bench on a console: prefixes, colours and commands."""

import re
from collections.abc import Iterator

from warehouse.loaders.core.source import Source

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
# How torchrun, mpirun, srun, Docker Compose, kubectl and Ray mark the process that wrote a line.
_PROCESS = re.compile(r"rank ?\d+|\[\d+,\d+\]<|(?<!\S)\d+: |[\w.-]+ +\| |\[pod/\S+\]|pid=\d+", re.IGNORECASE)
_COMMAND = re.compile(r"""(?:rocblas|hipblaslt)-bench(?:\.exe)?["']?(\s+-[^|;&>#]*)""")
_FLAG = re.compile(r"""\s(?:--(\w+)[=\s]+|-([a-z])[=\s]*)["']?(-?\d[^\s"']*|[^-\s"'][^\s"']*)""")
_LONG_FLAGS = {"f": "function", "r": "precision", "sizem": "m", "sizen": "n", "sizek": "k"}


def console_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Each line as a terminal shows it. A command that goes on after a backslash is one line."""
    lines = (text for block in source.console_blocks() for text in block.decode().removesuffix("\n").split("\n"))
    command = ""
    for line, whole in enumerate(lines, 1):
        text = command + whole.rstrip("\r").rpartition("\r")[2].replace("\0", "")
        command = f"{text[:-1]} " if text.endswith("\\") and "-bench" in text else ""
        if not command:
            yield line, _COLOUR.sub("", text) if "\x1b" in text else text


def process_of(prefix: str) -> str:
    """Which process wrote a line, by the text before its content. Empty if that does not say."""
    return " ".join(_PROCESS.findall(prefix)) if prefix.strip() else ""


def find_command(text: str) -> tuple[str, dict[str, str]] | None:
    """The text before a bench command, and the command's arguments under the keys of the result's headings."""
    found = _COMMAND.search(text)
    if found is None:
        return None
    flags = ((long or short, value) for long, short, value in _FLAG.findall(found[1]))
    return text[: found.start()], {_LONG_FLAGS.get(flag, flag).replace("_", "").lower(): value for flag, value in flags}


def stated_by(command: dict[str, str], library: str, cells: dict[str, str]) -> dict[str, str]:
    """What a command says of a result below it. Nothing, if it asked for other sizes or took them from a file."""
    other_size = any(command.get(key, "").isdigit() and command[key] != cells[key] for key in "mnk")
    if not command or other_size or "yaml" in command or "data" in command:
        return {}
    is_rocblas = library == "rocblas"
    precision = command.get("precision", "f32_r" if is_rocblas else "f16_r")
    stated = {key: command.get(key, precision) for key in ("atype", "btype", "ctype", "dtype")}
    stated["computetype"] = command.get("computetype", precision if is_rocblas else "f32_r")
    if is_rocblas:
        stated["function"] = command.get("function", "gemm")
        # With 0, rocBLAS chooses. Only the _ex functions take an index, and only with --algo 1.
        is_chosen = command.get("algo") == "1" and "_ex" in stated["function"]
        stated["solutionindex"] = command.get("solutionindex", "0") if is_chosen else "0"
    elif command.get("algomethod") in ("index", "2") and "solutionindex" in command:
        stated["solutionindex"] = command["solutionindex"]
    return stated
