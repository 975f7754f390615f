"""Find what a user's statement would change, from its words, before any of the script runs."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from warehouse.db import catalog

# These read a statement in which each token is one word, and each quoted name or text is `#` and its place.
_NAME = r"\S+(?: \. \S+)*"
_OBJECT = r"(?:table|view|macro(?: table)?|function|sequence|column)"
_ROWS = re.compile(
    rf" (?:into|update|delete from|truncate(?: table)?|copy(?= {_NAME}(?: \([^)]*\))? from ))(?= ({_NAME}))"
)
_DEFINITION = re.compile(
    rf" (?:(?:create(?: or replace)?(?: temp| temporary)?(?: recursive)?|drop|alter|comment on) {_OBJECT}"
    rf"(?: if(?: not)? exists)?|rename to|(?:index|trigger) .*?on)(?= ({_NAME}(?: , {_NAME})*))"
)
_FILE = re.compile(rf" copy (?:{_NAME} )?(?:\(.*\) )?to (#\d+)")
_DATABASE = re.compile(r" copy from database \S+ to (\S+)")


class Target(NamedTuple):
    parts: list[str]
    """The parts of its name, in lower case."""
    only_rows: bool


def changed_objects(statement: str) -> Iterator[Target]:
    words, quoted = _words(statement)
    for pattern in (_ROWS, _DEFINITION):
        for match in pattern.finditer(words):
            if match[0].endswith(" column") and "comment on" not in match[0]:
                continue  # ALTER TABLE has named the table already.
            for name in match[1].split(" , "):
                parts = [quoted.get(part, part).lower() for part in name.split(" . ")]
                yield Target(parts[:-1] if match[0].endswith(" column") else parts, pattern is _ROWS)


def filled_databases(statement: str) -> list[str]:
    words, quoted = _words(statement)
    return [quoted.get(name, name).lower() for name in _DATABASE.findall(words)]


def written_files(script: str) -> list[Path]:
    """The files of `COPY ... TO`."""
    words, quoted = _words(script)
    return [Path(quoted[name]).expanduser() for statement in words.split(" ;") for name in _FILE.findall(statement)]


def _words(sql: str) -> tuple[str, dict[str, str]]:
    words, quoted = [], {}
    for place, token in enumerate(catalog.tokens(sql)):
        if token.startswith(("'", '"')) or len(token.split()) != 1:
            quoted[f"#{place}"] = token[1:-1].replace(token[:1] * 2, token[:1])
        words.append(f"#{place}" if f"#{place}" in quoted else token.lower())
    return f" {' '.join(words)} ", quoted
