"""Commands that could lose data other than by overwriting one file."""

import shutil
from pathlib import Path

import duckdb
import pytest

from tests.support import EXAMPLES, TWINS, read_csv, rows, snapshot, write
from warehouse import Warehouse, WarehouseError, dedupe
from warehouse.edits import writer

REQUEST = "INSERT INTO prune_requests (collection, m, n, batch, k) VALUES ('logic', 1, 1, 1, 1)"


@pytest.mark.parametrize(
    "sql",
    [
        "DROP VIEW logic_sizes",
        'drop table if exists main."RAW_FILES"',
        "CREATE OR REPLACE VIEW files AS SELECT 1",
        "SELECT 1; /* x */ DELETE FROM raw_files",
        "TRUNCATE raw_files",
        "EXPLAIN ANALYZE UPDATE raw_files SET path = ''",
        "COPY raw_files FROM 'x.csv'",
        "ALTER TABLE prune_requests DROP COLUMN m",
        "DROP TABLE prune_requests",
    ],
)
def test_sql_cannot_change_our_objects(wh, sql):
    with pytest.raises(WarehouseError, match="belongs to the warehouse"):
        wh.run(sql)


def test_sql_can_change_requests_and_the_users_own_objects(wh):
    wh.run(f"{REQUEST}; UPDATE prune_requests SET m = 2; CREATE TABLE mine AS FROM files; DROP TABLE mine")
    assert rows(wh, "SELECT m FROM prune_requests") == [(2,)]
    with pytest.raises(WarehouseError, match="downloads nothing"):
        wh.run("FROM 'x.xlsx'")


@pytest.mark.slow
def test_a_change_is_undone_if_its_output_fails(cli, logic_folder):
    cli("sync", logic_folder)
    result = cli("query", "--write", f"{REQUEST}; FROM prune_requests", "-o", "/dev/full")
    assert (result.code, "unchanged" in result.err) == (2, True)
    assert cli("query", "-- count\nSELECT count(*) AS n FROM prune_requests", "--format", "csv").out == "n\n0\n"


def test_a_folder_with_only_a_placeholder_does_not_empty_its_collection(wh, logic_folder):
    wh.sync(logic_folder)
    shutil.rmtree(logic_folder)
    write(logic_folder / ".gitkeep", "")
    with pytest.raises(WarehouseError, match="no files to sync"):
        wh.sync(logic_folder)
    assert rows(wh, "SELECT count(*) > 0 FROM logic_sizes") == [(True,)]


@pytest.mark.slow
def test_export_says_that_a_file_is_gone(wh, logic_folder):
    wh.sync(logic_folder)
    wh.run("INSERT INTO prune_requests (collection, m, n, batch, k) SELECT 'logic', m, n, batch, k FROM logic_sizes")
    (logic_folder / TWINS).unlink()
    assert any(f"{TWINS}: is gone" in reason for reason in wh.export(in_place=True).refused)


@pytest.mark.slow
def test_an_edit_of_many_files_checks_first_and_lists_what_it_wrote(monkeypatch):
    for folder in "ab":
        last = write(f"db/{folder}/MatMulV2.csv", (EXAMPLES / "profiles/operators/MatMulV2.csv").read_bytes())
    last.chmod(0o444)
    before = snapshot("db")
    with pytest.raises(WarehouseError, match="is read-only"):
        dedupe("db", in_place=True)
    assert snapshot("db") == before
    last.chmod(0o644)

    def write_file(path, chunks, real=writer.write_file, **options):
        real(Path("/dev/full") if path == last else path, chunks, **options)

    monkeypatch.setattr(writer, "write_file", write_file)
    with pytest.raises(WarehouseError, match=r"these were written:\n  db/a/MatMulV2\.csv$"):
        dedupe("db", in_place=True)


@pytest.mark.slow
def test_aggregate_says_what_would_be_lost_and_guards_formulas(cli):
    write("t.csv", "Type,OP State,Input Shapes,Output Shapes,Start Time(us),Duration(us),Name\nAdd,=1+1,4,4,1,2,a\n")
    write("db/Add.csv", "Input Shapes,Average Duration(us)\n" + "4,1\n" * 1160)
    assert "--force would delete its 1,160 rows and write 1;" in cli("aggregate", "t.csv", "--out", "db").err
    assert "1,160 rows were replaced by 1" in cli("aggregate", "t.csv", "--out", "db", "--force").err
    assert read_csv("db/Add.csv")[0]["OP State"] == "'=1+1"


@pytest.mark.slow
@pytest.mark.usefixtures("few_views")
def test_a_copied_warehouse_leaves_the_others_partitions(logic_folder):
    with Warehouse("a.duckdb") as first:
        first.sync(logic_folder)
        first.publish("common", parquet=True)
    before = snapshot("common")
    with Warehouse(shutil.copy("a.duckdb", "b.duckdb")) as copy:
        copy.drop("logic")
        copy.publish("common", parquet=True)
    assert snapshot("common") == before


@pytest.mark.slow
@pytest.mark.usefixtures("few_views")
def test_publish_keeps_what_was_added_to_the_earlier_copy(wh, logic_folder):
    wh.publish("copy.duckdb")
    with duckdb.connect("copy.duckdb") as copy:
        copy.execute("CREATE TABLE notes AS SELECT 7 AS n; CREATE VIEW mine AS SELECT count(*) > 0 FROM files")
    wh.sync(logic_folder)
    wh.publish("copy.duckdb")
    with duckdb.connect("copy.duckdb") as copy:
        assert copy.execute("FROM notes, mine").fetchall() == [(7, True)]
