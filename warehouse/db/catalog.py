"""The tables, views and macros that `sql/` defines, and the order in which they can be created."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import duckdb

SQL_FOLDER = Path(__file__).parent.parent / "sql"

# A statement starts in column 0, below its comment lines.
_STATEMENT = re.compile(r"^(?:--.*\n)*CREATE (TABLE|VIEW|MACRO|SEQUENCE) (\w+)", re.MULTILINE)
_DUCKDB_ONLY = "-- DuckDB only:"
_PORTABLE = "-- Portable."  # Marks a macro of one value, which the translation for Spark writes out where it is called.
_FOR_EACH = re.compile(r"^.* FROM (\w+)EACH$", re.MULTILINE)


@dataclass(frozen=True)
class Definition:
    name: str
    type: str
    family: str
    sql: str

    @property
    def is_public(self) -> bool:
        return not self.name.startswith(("_", "raw_"))

    @cached_property
    def is_portable(self) -> bool:
        """Whether Spark can compute it, from tables and from public views, which it can always read as data."""
        if (self.type == "MACRO" and _PORTABLE not in self.sql) or _DUCKDB_ONLY in self.sql:
            return False
        needed = (definitions()[name] for name in self.needs)
        return all(item.is_portable or (item.is_public and item.type == "VIEW") for item in needed)

    @cached_property
    def needs(self) -> list[str]:
        return [name for name in mentioned(self.sql) if name != self.name]


@cache
def definitions() -> dict[str, Definition]:
    found = {}
    for path in (*sorted(SQL_FOLDER.glob("tables/*.sql")), *sorted(SQL_FOLDER.glob("views/*/*.sql"))):
        text = _FOR_EACH.sub(_for_each_view, path.read_text(encoding="utf-8"))
        family = path.stem if path.parent.name == "tables" else path.parent.name
        starts = list(_STATEMENT.finditer(text))
        for start, end in zip(starts, [*(match.start() for match in starts[1:]), len(text)], strict=True):
            found[start[2]] = Definition(start[2], start[1], family, text[start.start() : end].strip())
    return found


def _for_each_view(line: re.Match[str]) -> str:
    """A line that ends `FROM _lint_EACH` becomes a union over all views whose names start with `_lint_`."""
    names = sorted(path.stem.removeprefix(line[1]) for path in SQL_FOLDER.glob(f"views/*/{line[1]}*.sql"))
    return " UNION ALL\n".join(line[0].replace("EACH", name) for name in names)


def tokens(sql: str) -> list[str]:
    """The words, texts and signs of a statement, as DuckDB splits it. Comments are left out."""
    data = sql.encode(errors="replace")  # DuckDB counts positions in bytes.
    return [
        data[start:end].decode().strip()
        for (start, kind), (end, _) in pairwise([*duckdb.tokenize(data.decode()), (len(data), None)])
        if kind != duckdb.token_type.comment
    ]


def words(sql: str) -> list[str]:
    """What could be a name. A text counts too, because `query_table('files')` reads a view."""
    return list(dict.fromkeys(token.strip("'\"").lower() for token in tokens(sql)))


def mentioned(sql: str) -> list[str]:
    """The catalog's names that occur in a statement. Do not name a CTE or a column like one of them."""
    return [name for name in words(sql) if name in definitions()]


def in_creation_order(names: Iterable[str]) -> list[Definition]:
    """The given objects and all that they need, each after what it needs."""
    ordered: list[Definition] = []
    seen: set[str] = set()

    def visit(name: str) -> None:
        if name not in seen:
            seen.add(name)
            for needed in definitions()[name].needs:
                visit(needed)
            ordered.append(definitions()[name])

    for name in names:
        visit(name)
    return ordered


def file_tables() -> list[str]:
    """The tables whose rows belong to a file."""
    tables = (item for item in definitions().values() if item.type == "TABLE")
    return [table.name for table in tables if re.search(r"\(\s*file_id BIGINT", table.sql)]


def load_scripts() -> list[str]:
    return [load_script(path.stem) for path in sorted(SQL_FOLDER.glob("tables/load/*.sql"))]


def request_tables() -> list[str]:
    return [item.name for item in definitions().values() if item.family == "requests" and item.type == "TABLE"]


@cache
def load_script(name: str) -> str:
    return (SQL_FOLDER / "tables" / "load" / f"{name}.sql").read_text(encoding="utf-8")
