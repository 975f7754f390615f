import json
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.support import EXAMPLES, in_old_duckdb, rows, snapshot, write
from warehouse import Warehouse, WarehouseError
from warehouse.db.descriptions import public

pytestmark = pytest.mark.slow

NAMES = sorted(name for name, item in public().items() if item.type != "MACRO")


def every_row(warehouse):
    typed = [name for (name,) in rows(warehouse, "SELECT table_name FROM csv_tables")]
    return {name: sorted(map(repr, rows(warehouse, f"FROM {name}"))) for name in {*NAMES, *typed}}


@pytest.fixture(scope="module")
def published(examples_db, tmp_path_factory):
    path = tmp_path_factory.mktemp("published") / "it's a copy.duckdb"
    with Warehouse(examples_db, read_only=True) as warehouse:
        warehouse.publish(path)
        return path, every_row(warehouse)


@pytest.mark.parametrize("version", ["1.2", "1.4"])
def test_an_old_duckdb_reads_every_view_as_a_table_with_its_comments(published, version):
    script = """
import json
connection = duckdb.connect(sys.argv[1], read_only=True)
tables = dict(connection.execute("SELECT table_name, comment FROM duckdb_tables()").fetchall())
bare = connection.execute("SELECT column_name FROM duckdb_columns() WHERE NOT internal AND comment IS NULL").fetchall()
print(json.dumps([tables, bare, {t: sorted(map(repr, connection.execute(f"FROM {t}").fetchall())) for t in tables}]))
"""
    comments, bare_columns, content = json.loads(in_old_duckdb(version, script, published[0]))
    assert all(comments.values())
    assert comments.items() >= {name: public()[name].comment for name in NAMES}.items()
    assert bare_columns == []
    assert content == published[1]


def test_duckdb_1_2_opens_the_warehouse_itself(examples_db, published):
    script = "print(duckdb.connect(sys.argv[1], read_only=True).execute('SELECT count(*) FROM logic_sizes').fetchall())"
    assert in_old_duckdb("1.2", script, examples_db) == f"[({len(published[1]['logic_sizes'])},)]\n"


def test_sqlalchemy_reflects_and_reads_the_copy_as_superset_does(published):
    script = """
import json, sqlalchemy
engine = sqlalchemy.create_engine(f"duckdb:///{sys.argv[1]}", connect_args={"read_only": True})
inspector, found = sqlalchemy.inspect(engine), {}
for name in inspector.get_table_names():
    columns = inspector.get_columns(name)
    assert not [column for column in columns if isinstance(column["type"], sqlalchemy.types.NullType)], name
    query = sqlalchemy.table(name, *(sqlalchemy.column(column["name"]) for column in columns)).select()
    with engine.connect() as connection:
        found[name] = sorted(repr(tuple(row)) for row in connection.execute(query))
print(json.dumps(found))
"""
    assert json.loads(in_old_duckdb("1.4", script, published[0])) == published[1]


@pytest.mark.usefixtures("few_views")
def test_an_open_dashboard_blocks_neither_sync_nor_publish(cli, logic_folder):
    cli("sync", logic_folder)
    cli("publish", "copy.duckdb")
    hold = (
        "import duckdb; c = duckdb.connect('copy.duckdb'); c.execute('DELETE FROM files'); print(flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as dashboard:
        try:
            dashboard.stdout.readline()
            write(logic_folder / "new.csv", "1,2,3,4\n")
            assert cli("sync", logic_folder).code == cli("publish", "copy.duckdb").code == 0
        finally:
            dashboard.kill()
    with duckdb.connect("copy.duckdb") as copy:
        assert copy.execute("SELECT count(*) FROM files").fetchall() == [(6,)]


@pytest.mark.parametrize("out", ["warehouse.duckdb", "other.duckdb", "notes.txt"])
def test_publish_replaces_only_an_earlier_copy(cli, examples_db, out):
    shutil.copy(examples_db, "warehouse.duckdb")
    shutil.copy(examples_db, "other.duckdb")
    write("notes.txt", "mine")
    before = snapshot(".")
    assert cli("publish", out).code == 2
    assert snapshot(".") == before
    assert cli("publish", out, "--force").code == (0 if out == "notes.txt" else 2)


def test_publish_does_not_pose_as_the_warehouses_log(cli, examples_db):
    assert cli("publish", "warehouse.duckdb.wal", "--db", examples_db).code == 2


def test_query_writes_parquet(cli, examples_db):
    sql = "SELECT m, score FROM logic_sizes WHERE m = 48;"
    assert cli("query", sql, "--db", examples_db, "--output", "it's.parquet") == (0, "", "")
    assert duckdb.connect().execute("FROM read_parquet('it''s.parquet')").fetchall() == [(48, 1.1)]


def test_the_views_over_parquet_equal_those_of_the_warehouse(examples_db, published):
    with Warehouse(examples_db, read_only=True) as warehouse:
        warehouse.publish("common [1]", parquet=True)
    assert not Path("common [1]/raw_file_chunks").exists()
    with Warehouse.from_parquet("common [1]") as common:
        assert every_row(common) == published[1]


@pytest.mark.usefixtures("few_views")
def test_a_view_is_computed_once_for_all_collections(wh):
    wh.sync(EXAMPLES / "dumps/faulty", EXAMPLES / "dumps/clean")
    wh.sql("""
        CREATE SEQUENCE computed;
        CREATE OR REPLACE VIEW logic_parameter_wins AS
        WITH turn AS MATERIALIZED (SELECT nextval('computed') AS turn)
        SELECT collection, turn FROM raw_collections, turn
    """)
    wh.publish("common", parquet=True)
    for name in ("clean", "faulty"):
        file = f"common/logic_parameter_wins/collection={name}/data.parquet"
        partition = f"read_parquet('{file}', hive_partitioning = false)"
        assert rows(wh, f"FROM {partition}") == [(name, 1)]


@pytest.mark.usefixtures("few_views")
def test_warehouses_share_a_folder_but_not_a_partition(cli):
    def collections():
        return cli(
            "query", "SELECT collection FROM collections ORDER BY 1", "--parquet", "common", "--format", "csv"
        ).out.split()[1:]

    with Warehouse(":memory:") as first, Warehouse(":memory:") as second:
        first.sync(EXAMPLES / "logic", name="node=1")
        first.sync(EXAMPLES / "other", name="shared")
        second.sync(EXAMPLES / "logic", name="größe")
        first.publish("common", parquet=True)
        second.publish("common", parquet=True)
        assert collections() == ["größe", "node=1", "shared"]

        second.sync(EXAMPLES / "logic", name="shared")
        before = snapshot("common")
        with pytest.raises(WarehouseError, match="another warehouse publishes the collection 'shared'"):
            second.publish("common", parquet=True)
        assert snapshot("common") == before

        first.drop("shared")
        first.drop("node=1")
        first.publish("common", parquet=True)
        assert collections() == ["größe"]
        assert not [path for path in snapshot("common") if "node" in path]
        second.publish("common", parquet=True)
        assert collections() == ["größe", "shared"]


@pytest.mark.usefixtures("few_views")
def test_a_partition_that_was_cut_short_is_not_read(wh, cli):
    wh.sync(EXAMPLES / "logic")
    wh.publish("common", parquet=True)
    owner = Path("common/_owners/logic.json")
    owner.write_text(owner.read_text().replace("true", "false"))
    assert "only partly published" in cli("query", "FROM files", "--parquet", "common").err
    wh.publish("common", parquet=True)
    assert cli("query", "FROM files", "--parquet", "common").code == 0
