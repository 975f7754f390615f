"""The conventions of sql/, held for every view and macro."""

import json
import re

import pytest
import sqlglot
from sqlglot import exp

from tests.support import in_old_duckdb, rows
from warehouse import Warehouse, describe
from warehouse.db import catalog
from warehouse.share.spark_sql import translate

VIEWS = [item for item in catalog.definitions().values() if item.type == "VIEW"]
MACROS = [item for item in catalog.definitions().values() if item.type == "MACRO"]
PUBLIC = [view for view in VIEWS if view.is_public]
TYPES = {"BIGINT", "INTEGER", "DOUBLE", "VARCHAR", "BOOLEAN", "TIMESTAMP"}
CORE_RULES = (
    *("logic_sizes_kept", "logic_sizes_pruned", "prune_misses", "logic_solutions_unused"),
    *("bench_rankings", "bench_winners", "profile_unique", "profile_duplicates"),
    *("dump_edges", "dump_slots", "dump_frontend_slots"),
)
PORTABLE = [view for view in VIEWS if view.is_portable]


def name_of(view):
    return view.name


def query_of(item):
    """The query of a view or a macro; for a macro of one value, a query that selects it."""
    body = re.split(r"^CREATE \w+ \w+(?:\(.*?\))?\s+AS\b(\s+TABLE\b)?", item.sql, maxsplit=1, flags=re.M | re.S)
    return sqlglot.parse_one(body[2] if item.type == "VIEW" or body[1] else f"SELECT 1 WHERE {body[2]}", read="duckdb")


def gives_rows(item):
    return item.type == "VIEW" or bool(re.search(r"\)\s+AS TABLE\b", item.sql))


@pytest.fixture(scope="module")
def examples(examples_db):
    with Warehouse(examples_db, read_only=True) as warehouse:
        yield warehouse


def test_each_view_is_a_file_of_its_name():
    files = sorted(path.stem for path in catalog.SQL_FOLDER.glob("views/*/*.sql"))
    assert files == sorted(item.name for item in catalog.definitions().values() if item.type in ("VIEW", "MACRO"))


@pytest.mark.parametrize("view", VIEWS + MACROS, ids=name_of)
def test_a_view_or_macro_names_its_columns_and_no_catalog(view):
    query = query_of(view)
    # The inner steps of a macro may pass on all columns, and so may a macro of a relation that it does not know.
    if view.type == "VIEW":
        assert not [star for star in query.find_all(exp.Star) if not isinstance(star.parent, exp.Count)]
    if gives_rows(view) and "query_table(" not in view.sql:
        assert all(isinstance(column, exp.Alias | exp.Column) and not column.is_star for column in query.selects)
    assert not [table for table in query.find_all(exp.Table) if table.db or table.catalog]
    assert not {cte.alias for cte in query.find_all(exp.CTE)} & set(catalog.definitions())


@pytest.mark.parametrize("view", PUBLIC, ids=name_of)
def test_a_public_view_is_documented_and_plainly_typed(view, examples):
    assert re.match(r"-- \w.*\n(?:--.*\n)*-- Grain: one row per ", view.sql)
    assert [
        column.alias_or_name for column in query_of(view).selects if not any(n.comments for n in column.walk())
    ] == []
    assert {row[1] for row in rows(examples, f"DESCRIBE {view.name}")} <= TYPES


@pytest.mark.parametrize("macro", [item for item in MACROS if item.is_public and gives_rows(item)], ids=name_of)
def test_a_public_macro_is_documented(macro):
    assert re.match(r"-- \w.*\n(?:--.*\n)*-- Grain: one row per ", macro.sql)
    assert len(describe(macro.name).columns) > 0
    assert [row["column"] for row in describe(macro.name).columns if not row["meaning"]] == []


@pytest.mark.parametrize(
    ("sql", "names"),
    [
        ("SELECT '--', 'é' FROM files", ["files"]),
        ('/* files */ FROM "Collections" -- csv_rows', ["collections"]),
        ("FROM query_table('files') WHERE 'see csv_rows' <> ''", ["files"]),
    ],
)
def test_the_names_in_a_statement_are_found(sql, names, wh):
    assert catalog.mentioned(sql) == names
    assert rows(wh, sql) == []


@pytest.mark.parametrize("sql", ["SHOW TABLES", "SELECT table_name FROM information_schema.tables"])
@pytest.mark.slow
def test_a_warehouse_in_memory_lists_the_views_that_nothing_has_named_yet(sql, wh):
    assert set(map(name_of, VIEWS)) <= {name for (name,) in rows(wh, sql)}


@pytest.mark.slow
def test_a_rollback_does_not_remove_the_views_of_a_warehouse_in_memory(wh):
    wh.sql("BEGIN")
    assert rows(wh, "FROM files") == []
    wh.sql("ROLLBACK")
    assert rows(wh, "FROM files") == []


@pytest.mark.parametrize("view", [view for view in PUBLIC if "one row per (" in view.sql], ids=name_of)
def test_the_stated_grain_holds(view, examples):
    key = re.search(r"one row per \(([^)]*)\)", re.sub(r"\n--", "", view.sql))[1]
    assert rows(examples, f"SELECT {key} FROM {view.name} GROUP BY ALL HAVING count(*) > 1") == []


@pytest.mark.slow
def test_every_view_gives_the_same_rows_in_duckdb_1_4(examples_db, examples):
    script = """
import json
connection = duckdb.connect(sys.argv[1], read_only=True)
connection.execute("SET enable_progress_bar = false")
print(json.dumps({view: sorted(map(repr, connection.execute(f"FROM {view}").fetchall())) for view in sys.argv[2:]}))
"""
    old = json.loads(in_old_duckdb("1.4", script, examples_db, *map(name_of, VIEWS)))
    assert old.keys() == set(map(name_of, VIEWS))
    for view in PUBLIC:
        assert old[view.name] == sorted(map(repr, rows(examples, f"FROM {view.name}"))), view.name


def test_the_core_rules_need_nothing_that_only_duckdb_has():
    needed = catalog.in_creation_order(CORE_RULES)
    assert [item.name for item in needed if not item.is_portable] == []


@pytest.mark.parametrize("view", PORTABLE, ids=name_of)
def test_a_view_that_counts_as_portable_translates_to_spark(view):
    translated = translate(view.sql, view.name)
    assert [call.name for call in query_of(view).find_all(exp.Anonymous) if call.name not in view.needs] == []
    assert [call.name for call in sqlglot.parse_one(translated, read="spark").find_all(exp.Anonymous)] == []
