"""Tensile's `- Exact:` and `- Range:` entries: a bare fragment of them, or a whole tuning config."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from warehouse.base.errors import LoadError, excerpt
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.gemm.size import Size, add_sizes
from warehouse.loaders.sizes.tensile_sizes import Entries, ProblemType

_CONFIG = re.compile(r"""^[ \t{]*["']?BenchmarkProblems["']?[ \t]*:""", re.MULTILINE)
_NO_ENTRY = r"[ \t]*(?:---|\.\.\.|(?:-[ \t]*)?(?:ProblemSizes|BenchmarkFinalParameters):)?[ \t]*(?:#.*)?"
_FRAGMENT = re.compile(rf"""(?:(?>{_NO_ENTRY})\n)*+[ \t]*-[\s{{"']*(?:Exact|Range|MinStride|Conv)["']?[ \t]*:""")
_BETWEEN_ENTRIES = re.compile(rf"(?>{_NO_ENTRY})\s*")
_ENTRY = re.compile(r"""\s*-[\s{"']*[A-Za-z]""")
_NUMBER = r"[ \t]*(?:0|[1-9][0-9]{0,17})[ \t]*"
_PLAIN_EXACT = re.compile(rf"\s*-[ \t]*Exact[ \t]*:[ \t]*\[((?:{_NUMBER},)*{_NUMBER})\]\s*(?:#.*\s*)?")
_TRANSPOSES = {"nn", "nt", "tn", "tt"}


def recognises(source: Source) -> bool:
    return _is_config(source) or _FRAGMENT.match(source.head) is not None


def load(source: Source, rows: Rows) -> None:
    if _is_config(source):
        from warehouse.loaders.sizes.tensile_config import config_sizes  # PyYAML, which most fragments do without.

        add_sizes(source, rows, config_sizes(source, rows))
    else:
        add_sizes(source, rows, _fragment_sizes(source, rows))


def _is_config(source: Source) -> bool:
    return "BenchmarkProblems" in source.head and _CONFIG.search(source.head) is not None


def _fragment_sizes(source: Source, rows: Rows) -> Iterator[Size]:
    entries, problem = Entries(source, rows), _named_problem(PurePosixPath(source.name.lower()))
    for line, text in _entry_texts(source):
        plain = _PLAIN_EXACT.fullmatch(text)
        values = [{"Exact": list(map(int, plain[1].split(",")))}] if plain else _parsed(source, line, text)
        for value in values:
            yield from entries.sizes(line, value, problem)


def _named_problem(path: PurePosixPath) -> ProblemType:
    """Tensile keeps fragments as `tn/resnet.yml` or `resnet_tn.yml`. Names that disagree are ignored."""
    named = _TRANSPOSES & {*re.split(r"[-_. ]", path.name), path.parent.name}
    if len(named) != 1:
        return ProblemType()
    letters = named.pop().upper()
    return ProblemType(None, letters[0], letters[1], transposes_from_name=True)


def _entry_texts(source: Source) -> Iterator[tuple[int, str]]:
    """Entries are read one by one, because a fragment pasted together from others has no one indentation."""
    start, parts = 0, list[str]()
    for line, text in enumerate(source.lines(), 1):
        if _BETWEEN_ENTRIES.fullmatch(text):
            continue
        if _ENTRY.match(text):
            if parts:
                yield start, "".join(parts)
            start, parts = line, []
        elif not parts:
            raise source.error(line, f"expected `- Exact: [m, n, batch, k]`; found {excerpt(text.strip())}")
        parts.append(text)
    if parts:
        yield start, "".join(parts)


def _parsed(source: Source, line: int, text: str) -> list[Any]:
    from warehouse.loaders.core.yaml_values import read_with_pyyaml

    try:
        value = read_with_pyyaml(source, text.expandtabs()).value
    except LoadError as error:
        raise source.error(line + (error.diagnostic.line or 1) - 1, error.diagnostic.message) from error
    return value if isinstance(value, list) else [value]
