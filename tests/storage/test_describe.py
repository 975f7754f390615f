import json

import pytest

from tests.support import rows
from warehouse import Warehouse, describe
from warehouse.db import catalog
from warehouse.db.descriptions import public

WITH_COLUMNS = [name for name, item in public().items() if item.type != "MACRO"]


@pytest.mark.slow
def test_the_database_holds_the_same_comments(examples_db):
    with Warehouse(examples_db, read_only=True) as warehouse:
        objects = (
            "SELECT view_name, comment FROM duckdb_views() UNION ALL SELECT table_name, comment FROM duckdb_tables()"
        )
        comments = dict(rows(warehouse, objects))
        for name in WITH_COLUMNS:
            assert comments[name] == public()[name].comment
            columns = rows(warehouse, "SELECT column_name, comment FROM duckdb_columns() WHERE table_name = ?", [name])
            assert dict(columns) == public()[name].columns
            assert all(comment for _, comment in columns), name


@pytest.mark.parametrize("name", WITH_COLUMNS)
@pytest.mark.slow
def test_a_view_has_a_grain_and_a_lineage(name):
    assert public()[name].grain.startswith("one row per ")
    assert any(row["lineage"] for row in describe(name).columns)


def test_lineage_runs_through_views_to_the_stored_columns(cli):
    columns = {row["column"]: row for row in json.loads(cli("describe", "logic_sizes_kept", "--format", "json").out)}
    assert columns["m"] == {
        "column": "m",
        "type": "BIGINT",
        "meaning": "Rows of the result.",
        "lineage": "raw_logic_sizes.m",
    }
    assert columns["trans_a"]["lineage"] == "raw_logic_libraries.conjugate_a, raw_logic_libraries.transpose_a"


def test_the_listing_is_by_family_and_needs_no_warehouse(cli):
    listing = cli("describe").out
    assert listing.index("\nlogic\n") < listing.index("  logic_sizes ") < listing.index("\npruning\n")
    assert "Grain: one row per (collection, path, entry_no)" in listing
    assert cli("describe", "logic_size") == (2, "", "logic_size: no such view; did you mean logic_sizes?\n")


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("FROM logic_size", "no view or table logic_size; did you mean logic_sizes?"),
        ("FROM zzz", "no view or table zzz; `warehouse describe` lists the views"),
        ("SELECT scor FROM logic_sizes", "no column scor; did you mean score?"),
        ("SELECT s.finger FROM logic_sizes AS s", "no column finger; did you mean fingerprint?"),
    ],
)
def test_a_mistyped_name_gets_a_suggestion(cli, examples_db, sql, message):
    assert cli("query", sql, "--db", examples_db) == (2, "", f"query:1: {message}\n")


@pytest.mark.parametrize("name", [name for name in public() if " AS TABLE" in catalog.definitions()[name].sql])
@pytest.mark.slow
def test_a_table_macro_lists_its_columns(cli, name):
    out = cli("describe", name).out
    assert public()[name].columns and all(f"\n  {column} " in out for column in public()[name].columns)


def test_the_columns_of_a_macro_are_explained():
    meanings = {row["column"]: row["meaning"] for row in describe("logic_diff").columns}
    assert meanings["old_value"] == "The best score in the old file."
