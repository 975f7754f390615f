import random
import shutil
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest
import zstandard

from tests.results.support import log, row
from tests.support import TWINS, rows, snapshot, write
from warehouse import Warehouse, WarehouseError
from warehouse.db import catalog
from warehouse.loaders.kept_bytes import CHUNK_BYTES
from warehouse.loaders.results import bench_log

pytestmark = pytest.mark.slow


def change(sql):
    with duckdb.connect("warehouse.duckdb") as connection:
        connection.execute(sql).fetchall()


def public_rows(warehouse):
    names = [item.name for item in catalog.definitions().values() if item.is_public and item.type != "MACRO"]
    return {name: sorted(map(repr, rows(warehouse, f"FROM {name}"))) for name in names}


def test_an_older_warehouse_is_rebuilt_whole_from_its_stored_bytes(examples_db, cli):
    shutil.copy(examples_db, "warehouse.duckdb")
    with Warehouse() as warehouse:
        before, identity = public_rows(warehouse), rows(warehouse, "FROM raw_identity")
    change("""
        CREATE TABLE notes (id INTEGER PRIMARY KEY, note VARCHAR); INSERT INTO notes VALUES (1, 'mine');
        CREATE INDEX by_m ON prune_requests (m);
        CREATE MACRO twice(x) AS 2 * x;
        CREATE VIEW mine AS SELECT twice(min(m)) AS m FROM logic_sizes WHERE path LIKE 'logic/%';
        UPDATE raw_format SET version = 0;
        DELETE FROM raw_logic_sizes; ALTER TABLE raw_logic_sizes DROP COLUMN more_indices;
        CREATE VIEW obsolete AS SELECT 1 AS one; INSERT INTO raw_catalog VALUES ('obsolete', 'VIEW');
    """)
    result = cli("query", "SELECT m, note FROM mine, notes", "--format", "csv")
    assert result.out == "m,note\n64,mine\n"
    assert "upgraded from format version 0" in result.err
    assert cli("query", "FROM obsolete").code == 2
    with Warehouse() as warehouse:
        assert warehouse.notes == []
        assert rows(warehouse, "SELECT index_name FROM duckdb_indexes()") == [("by_m",)]
        assert rows(warehouse, "FROM raw_identity") == identity
        assert public_rows(warehouse) == before
        warehouse.sql("INSERT INTO prune_requests (collection, m, n, batch, k) VALUES ('examples', 1, 1, 1, 1)")
        assert rows(warehouse, "SELECT count(*) = count(DISTINCT request_no) FROM prune_requests") == [(True,)]
    assert list(snapshot(".")) == ["warehouse.duckdb"]


def test_new_views_and_comments_need_no_parsing(examples_db, monkeypatch):
    shutil.copy(examples_db, "warehouse.duckdb")
    change("""
        CREATE VIEW mine AS SELECT count(*) FROM logic_ranges;
        CREATE VIEW obsolete AS SELECT 1 AS one; INSERT INTO raw_catalog VALUES ('obsolete', 'VIEW');
        CREATE VIEW uses_obsolete AS FROM obsolete;
        DROP VIEW csv_rows; DELETE FROM raw_catalog WHERE name = 'csv_rows'; CREATE TABLE csv_rows AS SELECT 7;
        COMMENT ON TABLE prune_requests IS 'old';
        UPDATE raw_logic_sizes SET m = -1;
    """)
    for name, old, new in [("files", "FROM raw_files", "FROM raw_files LIMIT 1"), ("raw_files", "A hash", "One hash")]:
        item = catalog.definitions()[name]
        assert old in item.sql
        monkeypatch.setitem(catalog.definitions(), name, replace(item, sql=item.sql.replace(old, new)))
    with Warehouse(read_only=True) as warehouse:
        updated, renamed, broken = warehouse.notes
        assert "updated the views" in updated and "csv_rows_user1" in renamed and "uses_obsolete" in broken
        assert rows(warehouse, "SELECT count(*) FROM files") == [(1,)]
        assert rows(warehouse, "FROM mine, csv_rows_user1") == [(2, 7)]
        assert rows(warehouse, "FROM duckdb_tables() WHERE comment = 'old'") == []
        assert rows(warehouse, "SELECT DISTINCT m FROM raw_logic_sizes") == [(-1,)]  # Parsing would have undone this.
    with Warehouse() as warehouse:
        assert warehouse.notes == []


@pytest.mark.usefixtures("few_views")
def test_new_tables_and_columns_need_no_code(examples_db, next_release):
    shutil.copy(examples_db, "warehouse.duckdb")
    with Warehouse(read_only=True) as warehouse:
        assert len(warehouse.notes) == 1
        assert rows(warehouse, "SELECT collection, remark FROM raw_collections") == [("examples", None)]
        assert rows(warehouse, "FROM raw_newer") == []


@pytest.mark.usefixtures("few_views")
def test_an_upgrade_keeps_stale_rows_and_retries_skipped_files(logic_folder):
    write(logic_folder / "README", "hello")
    with Warehouse() as warehouse:
        warehouse.sync(logic_folder)
        write(logic_folder / TWINS, "broken")
        warehouse.sync(logic_folder)
        before = public_rows(warehouse)
    change("UPDATE raw_format SET version = 0; UPDATE raw_files SET stamp = 'settled'")
    with Warehouse() as warehouse:
        assert public_rows(warehouse) == before
        assert rows(warehouse, "SELECT stamp FROM raw_files WHERE path = 'README'") == [(None,)]


@pytest.mark.usefixtures("few_views")
def test_the_large_chunks_of_version_1_are_cut_up():
    content = f"name,value\nx,{random.Random(1).randbytes(30_000).hex()}\n".encode()
    with Warehouse() as warehouse:
        warehouse.sync(write("in/a.csv", content))
        warehouse.sql("DELETE FROM raw_file_chunks; UPDATE raw_format SET version = 1")
        for chunk_no, data in ((1, content[40_000:]), (0, content[:40_000])):
            insert = "INSERT INTO raw_file_chunks SELECT file_id, ?, ? FROM raw_files"
            warehouse.sql(insert, [chunk_no, zstandard.compress(data)])
    with Warehouse() as warehouse:
        assert rows(warehouse, "SELECT max(octet_length(data)) FROM raw_file_chunks") == [(CHUNK_BYTES,)]
        warehouse.export("in", out="out")
    assert snapshot("out") == {"a.csv": content}


@pytest.mark.usefixtures("few_views")
def test_a_log_that_no_longer_loads_leaves_no_rows_and_spares_the_others(monkeypatch):
    with Warehouse() as warehouse:
        warehouse.sync(*(log(row("kernel", 1), name=f"logs/{name}.log") for name in "abc"))
    change("UPDATE raw_format SET version = 0")
    load = bench_log.load

    def stricter(source, into):
        load(source, into)
        if source.name.endswith("b.log"):
            raise source.error(2, "refused now")

    monkeypatch.setattr(bench_log, "load", stricter)
    with Warehouse() as warehouse:
        assert warehouse.notes[1:] == [f"{Path('logs/b.log').resolve()}:2: no longer loads: refused now"]
        assert rows(warehouse, "SELECT path FROM files WHERE status = 'failed'") == [("b.log",)]
        assert rows(warehouse, "SELECT path FROM bench_results ORDER BY path") == [("a.log",), ("c.log",)]


@pytest.mark.usefixtures("few_views")
def test_a_users_table_gives_way_to_a_new_public_name():
    Warehouse().close()
    change("""
        DROP VIEW csv_rows; DELETE FROM raw_catalog WHERE name = 'csv_rows';
        CREATE TABLE csv_rows AS SELECT 7 AS mine; UPDATE raw_format SET version = 0
    """)
    with Warehouse() as warehouse:
        assert "csv_rows_user1" in warehouse.notes[1]
        assert rows(warehouse, "FROM csv_rows_user1") == [(7,)]


@pytest.mark.parametrize(
    ("sql", "message"), [("UPDATE raw_format SET version = 999", "newer"), ("DROP TABLE raw_format", "not a warehouse")]
)
def test_a_newer_or_foreign_file_is_refused(sql, message):
    Warehouse().close()
    change(sql)
    before = Path("warehouse.duckdb").read_bytes()
    with pytest.raises(WarehouseError, match=message):
        Warehouse()
    assert Path("warehouse.duckdb").read_bytes() == before


@pytest.mark.slow
@pytest.mark.usefixtures("few_views")
def test_new_warehouses_differ_in_identity_and_need_no_cache(monkeypatch):
    def identity(name):
        with Warehouse(name) as warehouse:
            return rows(warehouse, "SELECT id, (SELECT count(*) FROM logic_sizes) FROM raw_identity")

    found = identity("a.duckdb") + identity("b.duckdb")
    monkeypatch.setenv("XDG_CACHE_HOME", str(write("not a folder", "").resolve()))
    assert len(set(found + identity("c.duckdb"))) == 3
