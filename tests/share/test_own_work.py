"""An analyst's own tables and views, and publishing or reporting a part of the warehouse."""

import shutil
from pathlib import Path

import duckdb
import pytest

from tests.share.test_report import Page
from tests.support import EXAMPLES, rows, write
from warehouse import Warehouse, WarehouseError

pytestmark = pytest.mark.slow

OWN = """
    CREATE VIEW per_arch AS SELECT arch, sum(entry_count) AS entries FROM logic_libraries GROUP BY arch;
    COMMENT ON VIEW per_arch IS 'Entries of each chip. It''s ours.';
    COMMENT ON COLUMN per_arch.entries IS 'All tables together.';
    CREATE SCHEMA team; CREATE TABLE team."a/b ""c"" d" AS SELECT 7 AS n;
    CREATE TABLE gone AS SELECT 1 AS n; CREATE VIEW broken AS FROM gone; DROP TABLE gone;
    CREATE VIEW failing AS SELECT CAST(arch AS INTEGER) AS n FROM logic_libraries;
"""
PER_ARCH = "SELECT sum(entries), typeof(min(entries)) FROM per_arch"


def in_copy(sql, path="copy.duckdb"):
    with duckdb.connect(path) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def releases(cli):
    """Two releases, each with a CSV of its own, and the user's objects."""
    for name in ("old", "new"):
        shutil.copytree(EXAMPLES / "logic", name)
        write(f"{name}/{name}_notes.csv", "who,when\nteam,2026-01-01\n")
        assert cli("sync", name).code == 0
    assert cli("query", "--write", OWN).code == 0


def test_describe_has_the_users_objects_with_their_comments(cli, releases):
    listed = cli("describe", "--format", "csv").out
    assert "your own,per_arch,,Entries of each chip.\n" in listed
    assert "your own,old_notes" not in listed
    assert "entries,HUGEINT,All tables together.," in cli("describe", "per_arch", "--format", "csv").out
    assert "n INTEGER" in cli("describe", 'team.a/b "c" d').out
    assert cli("describe", "broken").err.startswith("broken: ")


@pytest.mark.usefixtures("few_views")
def test_the_copy_has_the_users_objects_as_tables_and_can_be_queried(cli, releases):
    result = cli("publish", "copy.duckdb")
    assert result.code == 0
    assert "your view broken is left out" in result.err and "your view failing is left out" in result.err
    assert in_copy(PER_ARCH) == [(36, "BIGINT")]
    comment = "SELECT comment FROM duckdb_tables() WHERE table_name = 'per_arch'"
    assert in_copy(comment) == [("Entries of each chip. It's ours.",)]
    own = cli(
        "query", 'CREATE TEMP VIEW v AS FROM team."a/b ""c"" d"; FROM v', "--db", "copy.duckdb", "--format", "csv"
    )
    assert own.out == "n\n7\n"
    assert "per_arch" in cli("describe", "--db", "copy.duckdb").out
    for command in (["sync", "old"], ["status"], ["query", "--write", "DROP TABLE files"]):
        assert "a published copy can only be queried" in cli(*command, "--db", "copy.duckdb").err

    in_copy("CREATE TABLE added AS SELECT 1 AS n")
    assert cli("publish", "copy.duckdb", "--collection", "new").code == 0
    assert in_copy(PER_ARCH) == [(18, "BIGINT")]
    tables = {name for (name,) in in_copy("SELECT table_name FROM duckdb_tables()")}
    assert {"added", "new_notes"} <= tables and "old_notes" not in tables

    cli("query", "--write", "CREATE TABLE added AS SELECT 2 AS n")
    assert "cannot be kept" in cli("publish", "copy.duckdb", "--collection", "new").err
    assert in_copy("FROM added") == [(1,)]


@pytest.mark.usefixtures("few_views")
def test_the_folder_has_the_users_objects_once(cli, releases):
    assert "your view failing is left out" in cli("publish", "fleet", "--parquet", "--collection", "old").err
    with Warehouse.from_parquet("fleet") as fleet:
        assert rows(fleet, "SELECT collection FROM collections") == [("old",)]
        assert rows(fleet, PER_ARCH) == [(18, "BIGINT")]
    assert cli("publish", "fleet", "--parquet", "--collection", "new").code == 0
    with Warehouse.from_parquet("fleet") as fleet:
        assert rows(fleet, "SELECT count(*) FROM collections") == [(2,)]
        assert rows(fleet, PER_ARCH) == [(2 * 18, "BIGINT")]
        assert rows(fleet, 'FROM "team.a/b ""c"" d"') == rows(fleet, 'FROM team."a/b ""c"" d"') == [(7,)]
    assert "did you mean per_arch?" in cli("query", "--parquet", "fleet", "FROM per_ach").err


@pytest.mark.usefixtures("few_views")
def test_a_view_of_a_typed_table_has_only_the_chosen_collections(wh):
    for name in ("old", "new"):
        wh.sync(write(f"{name}/{name}_notes.csv", f"who\n{name}\n"))
    wh.run("CREATE VIEW both_notes AS SELECT who FROM old_notes UNION ALL SELECT who FROM new_notes")
    wh.run("CREATE TABLE huge AS SELECT 1::HUGEINT << 70 AS n")
    wh.publish("copy.duckdb", collections=["old"])
    wh.publish("fleet", parquet=True, collections=["old"])
    with Warehouse.from_parquet("fleet") as fleet:
        assert rows(fleet, "FROM both_notes") == in_copy("FROM both_notes") == [("old",)]
    assert ["cast integers beyond 64 bits" in note for note in wh.notes] == [True, True]


def test_the_report_never_adds_up_releases(cli, releases):
    titles = cli("report", "all.html").err
    assert all(f"{title}: {name}" in titles for title in ("Tuned sizes", "Lint findings") for name in ("old", "new"))
    assert Page("all.html").figure("table entries") == "18"
    assert cli("report", "old.html", "--collection", "old").err == "old.html: Tuned sizes, Lint findings, Files\n"
    assert Page("old.html").figure("collections") == "1"
    assert "no collection 'odl'" in cli("report", "typo.html", "--collection", "odl").err
    assert not Path("typo.html").exists()


def test_publishing_compares_a_workload_with_the_newest_collections_only(wh):
    for number in range(5):
        wh.sync(EXAMPLES / "logic/gfx90a", name=f"r{number}")
    wh.sync(write("work/sizes.csv", "64,64,1,64\n"))
    wh.publish("copy.duckdb")
    compared = "SELECT DISTINCT logic_collection FROM {} ORDER BY ALL"
    for view in ("gemm_coverage", "gemm_selections"):
        assert in_copy(compared.format(view)) == [("r2",), ("r3",), ("r4",)]
    assert "but not with 2 that were synced earlier" in wh.notes[0]
    assert len(rows(wh, compared.format("gemm_coverage"))) == 5


@pytest.mark.parametrize(
    "sql",
    ["CREATE TEMP VIEW logic_sizes AS SELECT 1", "CREATE VIEW mine AS SELECT 1", "CREATE TEMP SECRET (TYPE http)"],
)
def test_read_only_allows_no_other_creation(examples_db, sql):
    with Warehouse(examples_db, read_only=True) as warehouse, pytest.raises(WarehouseError, match=r"belongs|--write"):
        warehouse.run(sql)
