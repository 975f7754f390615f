"""The conventions of sql/, held for every view."""

import json
import re

import pytest
import sqlglot
from sqlglot import exp

from tests.support import in_old_duckdb, rows
from warehouse import Warehouse
from warehouse.db import catalog
from warehouse.share.spark import translate

VIEWS = [item for item in catalog.definitions().values() if item.type == "VIEW"]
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


def query_of(view):
    return sqlglot.parse_one(view.sql, read="duckdb").expression


@pytest.fixture(scope="module")
def examples(examples_db):
    with Warehouse(examples_db, read_only=True) as warehouse:
        yield warehouse


def test_each_view_is_a_file_of_its_name():
    files = sorted(path.stem for path in catalog.SQL_FOLDER.glob("views/*/*.sql"))
    assert files == sorted(item.name for item in catalog.definitions().values() if item.type in ("VIEW", "MACRO"))


@pytest.mark.parametrize("view", VIEWS, ids=name_of)
def test_a_view_names_its_columns_and_no_catalog(view):
    query = query_of(view)
    assert not [star for star in query.find_all(exp.Star) if not isinstance(star.parent, exp.Count)]
    assert all(isinstance(column, exp.Alias | exp.Column) for column in query.selects)
    assert not [table for table in query.find_all(exp.Table) if table.db or table.catalog]
    assert not {cte.alias for cte in query.find_all(exp.CTE)} & set(catalog.definitions())


@pytest.mark.parametrize("view", PUBLIC, ids=name_of)
def test_a_public_view_is_documented_and_plainly_typed(view, examples):
    assert re.match(r"-- \w.*\n(?:--.*\n)*-- Grain: one row per ", view.sql)
    assert [
        column.alias_or_name for column in query_of(view).selects if not any(n.comments for n in column.walk())
    ] == []
    assert {row[1] for row in rows(examples, f"DESCRIBE {view.name}")} <= TYPES


@pytest.mark.parametrize("view", [view for view in PUBLIC if "one row per (" in view.sql], ids=name_of)
def test_the_stated_grain_holds(view, examples):
    key = re.search(r"one row per \(([^)]*)\)", re.sub(r"\n--", "", view.sql))[1]
    assert rows(examples, f"SELECT {key} FROM {view.name} GROUP BY ALL HAVING count(*) > 1") == []


def test_every_view_gives_the_same_rows_in_duckdb_1_4(examples_db, examples):
    script = """
import json
connection = duckdb.connect(sys.argv[1], read_only=True)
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
