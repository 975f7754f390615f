"""What the SQL files say about the public views: their comments, and where each column comes from."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

import sqlglot
from sqlglot import exp
from sqlglot.lineage import lineage

from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table
from warehouse.base.words import closest
from warehouse.db import catalog
from warehouse.db.catalog import Definition
from warehouse.db.database import Database, identifier, literal
from warehouse.db.user_objects import UserObject, column_comments, user_objects

# For the columns of a very wide table that have no comment.
_HEADINGS = "SELECT column_name, heading FROM raw_csv_columns JOIN raw_csv_files USING (file_id) WHERE table_name = ?"
_QUERY_START = re.compile(r"^CREATE (?:VIEW \w+ AS|MACRO \w+\([^)]*\) AS TABLE)", re.MULTILINE)
_BEYOND_SQLGLOT = re.compile(r"BY NAME|COLUMNS\(|query_table\(")


@dataclass(frozen=True)
class Description:
    name: str
    type: str
    family: str
    summary: str
    """The opening comment, without its `Grain:` line."""
    grain: str
    columns: dict[str, str]
    """The meaning of each column."""
    reference: str | None = None
    """For an object of the user: its schema and name, as SQL."""

    @property
    def comment(self) -> str:
        return f"{self.summary} Grain: {self.grain}" if self.grain else self.summary


@dataclass(frozen=True)
class ViewDetails:
    name: str
    comment: str
    columns: Table
    """column, type, meaning, and lineage: the stored columns that its value is made of, or `table.*` if unknown."""
    reads: list[str]
    """The tables and views that it reads directly."""


def describe_all(database: Database | None = None) -> Table:
    """The public views, request tables and macros: family, name, grain, and the first sentence about each."""
    items = public() | (_local_items(database) if database else {})
    rows = [(item.family, item.name, item.grain, re.split(r"(?<=\.) ", item.summary)[0]) for item in items.values()]
    return Table(["family", "name", "grain", "about"], sorted(rows))


def describe(name: str, database: Database | None = None) -> ViewDetails:
    """One public view, request table or macro."""
    typed = _local_items(database) if database else {}
    if database and (item := typed.get(name.lower())):
        types = database.execute(f"DESCRIBE {item.reference or identifier(item.name)}", option=item.name)
        headings = {} if database.is_copy else dict(database.execute(_HEADINGS, [item.name]))
        meanings = headings | item.columns
        columns = [(column, kind, meanings.get(column, ""), "") for column, kind, *_ in types]
        return ViewDetails(item.name, item.comment, Table(["column", "type", "meaning", "lineage"], columns), [])
    if name.lower() not in public():
        guess = closest(name, [*public(), *typed])
        advice = f"did you mean {guess}?" if guess else "`warehouse describe` lists them"
        raise WarehouseError(f"{name}: no such view; {advice}")
    item = public()[name.lower()]
    rows = [
        (column, column_types(item.name).get(column), meaning, ", ".join(sorted(_origins(item.name, column))))
        for column, meaning in item.columns.items()
    ]
    reads = sorted(catalog.definitions()[item.name].needs)
    return ViewDetails(item.name, item.comment, Table(["column", "type", "meaning", "lineage"], rows), reads)


@cache
def public() -> dict[str, Description]:
    return {item.name: _description(item) for item in catalog.definitions().values() if item.is_public}


def typed_tables(database: Database) -> dict[str, Description]:
    """The tables that a sync has made of CSV and Parquet files. The meaning of a column is its heading."""
    tables = database.execute("""
        SELECT table_name, coalesce(t.comment, ''), list((column_name, c.comment) ORDER BY column_index)
        FROM duckdb_tables() AS t JOIN duckdb_columns() AS c USING (database_name, schema_name, table_name)
        WHERE database_name = current_database() AND schema_name = 'main'
            AND table_name IN (SELECT table_name FROM csv_tables)
        GROUP BY ALL ORDER BY table_name
    """)
    grain = "one row per (collection, path, row_no)."
    return {
        name: Description(
            name,
            "TABLE",
            "your files",
            about.removesuffix(f" Grain: {grain}"),  # As a published copy has it.
            grain,
            {column: text for column, text in pairs if text},
        )
        for name, about, pairs in tables
    }


def users_items(database: Database) -> dict[UserObject, Description]:
    """The user's own tables and views, with the comments that the user gave them."""
    return {
        item: Description(
            item.name, item.type, "your own", item.comment, "", column_comments(database, item), item.reference
        )
        for item in user_objects(database)
    }


def _local_items(database: Database) -> dict[str, Description]:
    return {item.name.lower(): item for item in users_items(database).values()} | typed_tables(database)


def comment_statements(item: Description, kind: str, prefix: str = "") -> Iterator[str]:
    """SQL that stores a description on an object of the given kind."""
    name = prefix + (item.reference or f"main.{identifier(item.name)}")
    yield f"COMMENT ON {kind} {name} IS {literal(item.comment)};"
    for column, meaning in item.columns.items():
        yield f"COMMENT ON COLUMN {name}.{identifier(column)} IS {literal(meaning)};"


def store_comments(database: Database) -> None:
    for item in public().values():
        if item.type != "MACRO":
            database.execute("\n".join(comment_statements(item, item.type)))


def column_types(name: str) -> dict[str, str]:
    return _all_column_types().get(name, {})


@cache
def _all_column_types() -> dict[str, dict[str, str]]:
    types: dict[str, dict[str, str]] = {}
    with Database() as database:
        columns = "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE NOT internal"
        for table, column, kind in database.execute(f"{columns} ORDER BY table_name, column_index"):
            types.setdefault(table, {})[column] = kind
    return types


def _description(definition: Definition) -> Description:
    lines = [
        line.removeprefix("--").strip() for line in takewhile(lambda x: x.startswith("--"), definition.sql.split("\n"))
    ]
    text = " ".join(filter(None, lines))
    grain = re.search(r" Grain: (.*?\.)(?= [A-Z`]|$)", text)
    if signature := re.search(r"^CREATE MACRO (\w+)\(([^)]*)\)", definition.sql, re.MULTILINE):
        text += f" Call it as `{signature[1]}({' '.join(signature[2].split())})`."
    summary = text.replace(grain[0], "") if grain else text
    columns = _meanings(definition)
    return Description(definition.name, definition.type, definition.family, summary, grain[1] if grain else "", columns)


def _meanings(definition: Definition) -> dict[str, str]:
    """The comment of each column. A macro that gives one value has no columns."""
    columns: Iterable[exp.Expr] = _query(definition.name).selects if _QUERY_START.search(definition.sql) else []
    if definition.type == "TABLE":
        columns = sqlglot.parse_one(definition.sql, read="duckdb").find_all(exp.ColumnDef)
    return {
        column.alias_or_name: " ".join(comment.strip() for node in column.walk() for comment in node.comments or ())
        for column in columns
    }


@cache
def _query(name: str) -> exp.Query:
    query = sqlglot.parse_one(_QUERY_START.split(catalog.definitions()[name].sql)[1], read="duckdb")
    assert isinstance(query, exp.Query)
    return query


@cache
def _origins(name: str, column: str) -> frozenset[str]:
    item = catalog.definitions()[name]
    if item.type == "TABLE":
        return frozenset([f"{name}.{column}"])
    if item.type == "MACRO" and item.is_public:
        return frozenset()
    if (sources := _sources(name)) is None:
        return frozenset(f"{one.name}.*" for one in catalog.in_creation_order([name]) if one.type == "TABLE")
    return frozenset().union(*(_origins(*source) for source in sources.get(column, ())))


@cache
def _sources(view: str) -> dict[str, set[tuple[str, str]]] | None:
    """For each column of a view or macro, the columns directly below it. None if sqlglot cannot follow them."""
    item = catalog.definitions()[view]
    macros = [one for one in map(catalog.definitions().__getitem__, item.needs) if one.type == "MACRO"]
    if _BEYOND_SQLGLOT.search(item.sql) or any("query_table(" in macro.sql for macro in macros):
        return None
    query = _query(view).copy()
    for table in list(query.find_all(exp.Table)):
        if isinstance(table.this, exp.Anonymous) and table.this.name in catalog.definitions():
            table.set("this", exp.to_identifier(table.this.name))  # Read the call of a macro like a view.
    schema = {
        name: dict.fromkeys(column_types(name) or _meanings(catalog.definitions()[name]), "UNKNOWN")
        for name in catalog.definitions()[view].needs
    }
    schema = {name: columns for name, columns in schema.items() if columns}
    try:
        roots = lineage(None, query, schema=schema, dialect="duckdb")
    except sqlglot.errors.OptimizeError:
        return None
    return {
        column: {
            (leaf.source.name, exp.to_column(leaf.name).name)
            for leaf in root.walk()
            if isinstance(leaf.source, exp.Table) and leaf.source.name in schema
        }
        for column, root in roots.items()
    }
