"""Command lines of rocblas-bench and hipblaslt-bench: logged one a call, or kept by hand in a script."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from warehouse.base.words import closest
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.blas_calls import CALL_ARGUMENTS, GEMM_FUNCTION, call_size
from warehouse.loaders.gemm.features import SWITCHES
from warehouse.loaders.gemm.log_lines import LeadingCounts, OtherLines, log_has
from warehouse.loaders.gemm.size import LEADING_DIMENSIONS, Size, add_sizes

_COMMAND = re.compile(r"""(rocblas|hipblaslt)-bench(?:\.exe)?["']?(?=\s+-)""")
_WITH_A_SIZE = re.compile(r"""\s(?:-m|--sizem)[\s="']*[0-9]""")
_REMAINS = (
    r"[-\u2013]n\s+\d+\s+[-\u2013]k\s+\d|-bench\s+[\u2013\u2014]"
    r"|--(?:size[mnk]|trans(?:pose)?[AB]|ld[a-d]|[a-d]_type)\b"
)
_COMMENT = re.compile(r"(?:^|\s)#")
_CALLS = re.compile(r"\s*calls: ([0-9]{1,30})\s*")
_END = re.compile(r"[|;&]|\s[0-9]>|>")
_FLAG = re.compile(r"(--[A-Za-z][\w-]*)(?:=(.*))?|(-[A-Za-z])=?(.*)")
_STARTS_WITH_A_FLAG = re.compile(r"\s*(?:--|-[A-Za-z]\s)")
# The numbers that change with the size of a call, as the libraries log them.
_VARYING = re.compile(r" (-[mnk]|--ld[a-e]|--stride_[a-e]|--solution_index) ([0-9]{1,18})(?=\s)")
_KEYS = {
    "f": "function",
    "r": "precision",
    "sizem": "m",
    "sizen": "n",
    "sizek": "k",
    "batch": "batch_count",
    "transposea": "transa",
    "transposeb": "transb",
}
_LONG_ARGUMENTS = sorted(name for name in (*CALL_ARGUMENTS, *_KEYS) if len(name) > 6)
_SHARED_DEFAULTS = {"transa": "N", "transb": "N", "alpha": "1", "beta": "0"}
_DEFAULTS = {
    "rocblas": {"function": "gemm", "precision": "f32_r", "c_equal_d": "true"},
    "hipblaslt": {"function": "matmul", "precision": "f16_r", "compute_type": "f32_r", "c_equal_d": "false"},
}
_LOGGED_UP_TO_LDA = ["api_method", "m", "n", "k", "lda", "call_count"]  # Someone could also type just this.
_DEFAULT_SIZE = "128"
_REMEMBERED_COMMANDS = 50_000


def recognises(source: Source) -> bool:
    return log_has(source, "-bench", _has_command)


def _has_command(lines: str) -> bool:
    codes = (_COMMENT.split(text, 1)[0] for text in lines.replace("\\\n", " ").split("\n"))
    return any(_COMMAND.search(code) and _WITH_A_SIZE.search(code) for code in codes)


def load(source: Source, rows: Rows) -> None:
    add_sizes(source, rows, _sizes(source, rows))


def _sizes(source: Source, rows: Rows) -> Iterator[Size]:
    others, counts = OtherLines(_REMAINS), LeadingCounts(rows)
    known: dict[str, list[Size]] = {}  # A log repeats few commands many times.
    forms: dict[tuple[str, ...], _Form] = {}  # And its other commands mostly differ in their sizes alone.
    is_call = False
    for line, text in _shell_lines(source):
        follows_call, is_call = is_call, True
        if text in known:
            yield from (Size(line, *size[1:]) for size in known[text])
            continue
        parts = _VARYING.split(text)
        numbers = parts[2::3]
        del parts[2::3]
        if form := forms.get(tuple(parts)):
            size = form.filled(line, numbers)
            if len(known) < _REMEMBERED_COMMANDS:
                known[text] = [size]
            yield size
            continue
        code, *comment = _COMMENT.split(text, 1)
        calls = _CALLS.fullmatch(comment[0]) if comment else None
        before, *commands = _COMMAND.split(code)
        count = (counts.read(line, before) if commands else 1) * (int(calls[1]) if calls else 1)
        sizes = []
        for tool, words in zip(commands[::2], commands[1::2], strict=True):
            flags = _flags(_END.split(words, 1)[0]) | {"call_count": [str(count)]}
            sizes += _command(source, rows, line, tool, flags)
        is_ended = text.endswith(("\n", "\r"))
        # If a backslash is missing, the rest of a command may come after blank lines, comments and other flags.
        is_call = bool(sizes) or (follows_call and (not code.strip() or bool(_STARTS_WITH_A_FLAG.match(code))))
        if (sizes and _is_cut(flags, is_ended)) or (follows_call and not commands and _continues_a_command(code)):
            others.damaged.add(line, text)
            continue
        if sizes:
            if not is_ended:
                rows.warn(line, "the last command has no line end; check that it is not cut off")
            elif list(flags) == _LOGGED_UP_TO_LDA:
                rows.warn(line, "this command ends after --lda; check that it is not cut off")
            if len(known) < _REMEMBERED_COMMANDS:
                known[text] = sizes
            is_alone = is_ended and len(sizes) == 1 and len(commands) == 2
            varying = [flag.lstrip("-") for flag in parts[1::2]]
            if is_alone and len(forms) < _REMEMBERED_COMMANDS and _vary_freely(varying, commands[1], flags):
                forms[tuple(parts)] = _Form(sizes[0], varying)
        elif code.strip():
            (others.harmless if commands else others).add(line, text)
        yield from sizes
    others.report(rows, "a GEMM command")


class _Form:
    """A command that was read in full, to give the size of another that differs only in its `varying` flags."""

    def __init__(self, size: Size, varying: list[str]) -> None:
        self._size = size
        self._places = [(Size._fields.index(name), place) for place, name in enumerate(varying) if name in Size._fields]

    def filled(self, line: int, numbers: list[str]) -> Size:
        values: list[Any] = [line, *self._size[1:]]
        for field, place in self._places:
            values[field] = int(numbers[place])
        return Size._make(values).with_valid_leading_dimensions()


def _vary_freely(varying: list[str], words: str, flags: dict[str, list[str]]) -> bool:
    """Whether these flags of the line are all the command's own, and each size is given once, and by one of them."""
    sizes = ["m", "n", "k", *filter(flags.__contains__, LEADING_DIMENSIONS)]
    is_own = len(_VARYING.findall(f"{_END.split(words, 1)[0]} ")) == len(varying)
    return is_own and all(varying.count(name) == len(flags.get(name, ())) == 1 for name in sizes)


def _is_cut(flags: dict[str, list[str]], is_ended: bool) -> bool:
    """hipBLASLt logs `--api_method` first, then the leading dimensions and strides, and the types near the end."""
    is_logged = next(iter(flags)) == "api_method" and "ldb" in flags
    if is_logged and ("stride_a" in flags or flags.keys().isdisjoint(("transa", "a_type"))):
        return flags.keys().isdisjoint(("compute_type", "precision"))
    return not (is_ended or flags.keys() >= set("mnk"))


def _continues_a_command(code: str) -> bool:
    return bool(_STARTS_WITH_A_FLAG.match(code)) and not CALL_ARGUMENTS.isdisjoint(_flags(code))


@lru_cache
def _meant(flag: str) -> str | None:
    """Each release adds flags, so an unknown one is ignored, unless it looks like a slip for one that counts."""
    return closest(flag, _LONG_ARGUMENTS, least_likeness=0.88)


def _shell_lines(source: Source) -> Iterator[tuple[int, str]]:
    """A backslash joins a line to the next."""
    parts: list[str] = []
    line = 0
    for line, text in enumerate(source.lines("replace"), 1):
        if text.rstrip().endswith("\\") and (parts or not _COMMENT.search(text)):
            parts.append(text.rstrip()[:-1])
        else:
            yield line - len(parts), " ".join([*parts, text])
            parts = []
    if parts:
        raise source.error(line, "the last line ends with a backslash; is the file cut off?")


def _flags(words: str) -> dict[str, list[str]]:
    flags: dict[str, list[str]] = {}
    values: list[str] = []
    for word in words.replace('"', "").replace("'", "").split():
        if word[0] == "-" and (flag := _FLAG.fullmatch(word)):
            name = (flag[1] or "").lower().lstrip("-") or flag[3][1]
            values = flags.setdefault(_KEYS.get(name, name), [])
            word = flag[2] or flag[4]
        if word:
            values.append(word)
    return flags


def _command(source: Source, rows: Rows, line: int, tool: str, flags: dict[str, list[str]]) -> list[Size]:
    """One size, or one for each member of a grouped GEMM, or none for another function."""
    given = {key: values or ["true"] * (key in SWITCHES) for key, values in flags.items() if key in CALL_ARGUMENTS}
    function = GEMM_FUNCTION.fullmatch("".join(given.get("function", [])[-1:]) or _DEFAULTS[tool]["function"])
    if function is None or not flags.keys().isdisjoint(("yaml", "data", "help", "h", "version")):
        return []
    for flag in sorted(flags.keys() - CALL_ARGUMENTS):
        if (meant := _meant(flag)) and _KEYS.get(meant, meant) not in flags:
            rows.warn(line, f"--{flag} is not known, and is ignored; did you mean --{meant}?")
    members = max(len(given.get(key, ())) for key in "mnk") if "grouped_gemm" in flags else 1
    for key, values in given.items():
        if not values:
            raise source.error(line, f"the flag for {key} has no value; is the line cut off?")
        if len(set(values)) > 1 and len(values) != members:
            raise source.error(line, f"{len(values)} values for {key}; give one, or one a member with --grouped_gemm")
    if absent := [key for key in "mnk" if key not in given]:
        rows.warn(line, f"no -{', -'.join(absent)}, so {_DEFAULT_SIZE} as in {tool}-bench; is the line cut off?")
    defaults = _SHARED_DEFAULTS | _DEFAULTS[tool] | dict.fromkeys(absent, _DEFAULT_SIZE)
    each = ({key: values[member % len(values)] for key, values in given.items()} for member in range(members or 1))
    return [call_size(source, line, function, defaults | arguments) for arguments in each]
