"""The views on real Apache Spark, against DuckDB."""

import json
import math
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest

from tests.git.repositories import commit
from tests.logic.logic_files import library
from tests.support import COMMAND, EXAMPLES, ROOT, rows
from tests.test_contract import unpack_release
from warehouse import SparkWarehouse, Warehouse, WarehouseError
from warehouse.db import catalog
from warehouse.ingest.commits import read_commits
from warehouse.ingest.git import Repository

pytestmark = pytest.mark.spark

VIEWS = [item.name for item in catalog.definitions().values() if item.is_public and item.type == "VIEW"]
REAL_FILES = (
    *(
        "cases",
        "data/dumps",
        "data/sizes",
        "data/results/tensilelite_gfx950_bf16_tn.log",
        "expected/profiles/constructed",
    ),
    *("data/profiles/msmodeling_fixture", "data/profiles/raw/cnn_2025_level1", "data/logic/rocblas/asm_full/arcturus"),
)


@pytest.fixture(scope="module")
def common(examples_db, tmp_path_factory):
    """What two warehouses published: the examples with their requests, and real files where they are at hand."""
    folder = tmp_path_factory.mktemp("spark") / "common [1]"
    with Warehouse(examples_db, read_only=True) as first:
        first.publish(folder, parquet=True)
    shared = ROOT.parent / "shared"
    paths = [shared / name for name in REAL_FILES] if shared.is_dir() else [EXAMPLES]
    with Warehouse(":memory:") as second:
        second.sync(*paths, name="second größe")
        second.sql("""
            INSERT INTO prune_requests (collection, m, n, batch, k, lda, first_only)
            SELECT collection, m, n, batch, k, CASE WHEN entry_no % 2 = 0 THEN lda END, entry_no % 3 = 0
            FROM logic_sizes WHERE entry_no % 5 < 2
        """)
        second.sql("""
            INSERT INTO shape_requests (collection, path, input_shapes, output_shapes)
            VALUES ('second größe', 'NoSuchOperator.csv', '1', '1')
        """)
        with chdir(tmp_path_factory.mktemp("commits")):
            head = commit({"a.yaml": library((1, 8, 200.0))})
            second.sync(".", name="commits")
            read_commits(second._database, Repository.around(Path()), head, "", progress=False)
        second.publish(folder, parquet=True)
    return folder


@pytest.fixture(scope="module")
def engines(common):
    with Warehouse.from_parquet(common) as duck, SparkWarehouse(common, "local[2]") as spark:
        yield duck, spark


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_folder_reads_a_newer_table_as_empty_and_a_newer_column_as_null(version, next_release):
    unpack_release(version)
    with SparkWarehouse("published", "local[2]") as spark:
        assert list(spark.run("SELECT collection, remark FROM raw_collections")[1]) == [("examples", None)]
        assert list(spark.run("SELECT count(value) FROM raw_newer")[1]) == [(0,)]
        with pytest.raises(WarehouseError, match="publish again"):
            spark.run("SELECT * FROM newer_view")


def comparable(result):
    """Sums of floats depend on their order in the last digits."""
    rounded = (tuple(f"{c:.12g}" if isinstance(c, float) and math.isfinite(c) else c for c in row) for row in result)
    return sorted(map(repr, rounded))


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_gives_the_same_rows_on_spark(engines, view):
    duck, spark = engines
    sql = f"SELECT * FROM {view}"
    if not catalog.definitions()[view].is_portable and "logic_collection" in duck.sql(sql).columns:
        sql += " WHERE logic_collection = collection"  # Each warehouse published only what it could see.
    expected = rows(duck, sql)
    columns, found = spark.run(sql)
    assert expected, "the test data must give every view rows"
    assert columns == duck.sql(sql).columns
    assert comparable(found) == comparable(expected)


def test_an_error_is_one_line(engines):
    with pytest.raises(WarehouseError, match=r"\Aquery: Spark: .*nothing.*\Z"):
        engines[1].run("SELECT nothing FROM files")
    with pytest.raises(WarehouseError, match="one SELECT"):
        engines[1].run("DROP VIEW files")


def test_the_command(common):
    sql = "FROM logic_sizes_pruned SELECT DISTINCT collection ORDER BY collection"
    options = ["--parquet", common, "--spark", "local[1]", "--format", "json"]
    done = subprocess.run([*COMMAND, "query", sql, *options], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == [{"collection": "examples"}, {"collection": "second größe"}]
