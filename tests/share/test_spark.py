"""The views on real Apache Spark, against DuckDB."""

import json
import math
import os
import subprocess
from contextlib import chdir
from decimal import Decimal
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
            table = (EXAMPLES / "aiter/configs/bf16_tuned_gemm.csv").read_text()
            head = commit({"a.yaml": library((1, 8, 200.0)), "bf16_tuned_gemm.csv": table})
            second.sync(".", name="commits")
            for kind in ("logic", "aiter_table"):
                read_commits(second._database, Repository.around(Path()), head, "", kind, progress=False)
        second.publish(folder, parquet=True)
    return folder


@pytest.fixture(scope="module")
def engines(common):
    master = os.environ.get("WAREHOUSE_TESTS_SPARK_MASTER", "local[2]")
    with Warehouse.from_parquet(common) as duck, SparkWarehouse(common, master) as spark:
        yield duck, spark


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_folder_reads_a_newer_table_as_empty_and_a_newer_column_as_null(version, next_release):
    unpack_release(version)
    with SparkWarehouse("published", "local[2]") as spark:
        assert list(spark.run("SELECT collection, remark FROM raw_collections")[1]) == [("examples", None)]
        assert list(spark.run("SELECT count(value) FROM raw_newer")[1]) == [(0,)]
        cells = list(spark.run("SELECT cells FROM csv_rows WHERE path = 'other/machines.csv' AND row_no = 1")[1])
        assert [json.loads(text) for (text,) in cells] == [{"host": "node-a", "gpu": "gfx942", "rocm": "6.3"}]
        with pytest.raises(WarehouseError, match="publish again"):
            spark.run("SELECT * FROM newer_view")


def comparable(result):
    """Sums of floats depend on their order in the last digits."""
    rounded = (
        tuple(f"{c:.12g}" if isinstance(c, float | Decimal) and math.isfinite(c) else c for c in row) for row in result
    )
    return sorted(map(repr, rounded))


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_gives_the_same_rows_on_spark(engines, view):
    duck, spark = engines
    sql = f"SELECT * FROM {view}"
    for other in {"logic_collection", "profile_collection"}.intersection(duck.sql(sql).columns):
        sql += f" WHERE {other} = collection"  # Each warehouse published only what it could see.
    expected = rows(duck, sql)
    columns, found = spark.run(sql)
    assert expected, "the test data must give every view rows"
    assert columns == duck.sql(sql).columns
    assert comparable(found) == comparable(expected)


ODD_VALUES = """
    WITH t AS (
        SELECT i, CAST(x AS DOUBLE) AS x, s FROM (VALUES
            (7, 1.005, 'a_b.c'), (-7, -2.5, 'größe %'), (0, 0.125, ''), (2, 2.5, 'A\\b'), (NULL, NULL, NULL)
        ) AS v (i, x, s)
    )
"""
QUERIES = [
    "SELECT abs(i), -i + 1 - 2 * i, i / 3, 100.0 * i / 3, i // 2, i % 4, round(x, 2), round(x), round(1.005, 2) FROM t",
    "SELECT ln(abs(x)), sqrt(abs(x)), pow(x, 2), greatest(i, 1), least(i, NULL), nullif(i, 0), coalesce(i, 5) FROM t",
    "SELECT CAST(i AS VARCHAR), CAST(i AS DOUBLE), TRY_CAST(i * 100 AS SMALLINT), CAST(i > 0 AS INT) FROM t",
    "SELECT concat(s, i), concat_ws('-', s, i), s || 'x', contains(s, '_'), starts_with(s, 'a') FROM t",
    "SELECT ends_with(s, '%'), DATE '2026-01-02', s LIKE 'a_b%', regexp_matches(s, 'b'), split_part(s, '_', -1) FROM t",
    "SELECT left(s, 2), length(s), lower(s), upper(left(s, 3)), replace(s, 'b', '$'), substring(s, 2, 3) FROM t",
    r"SELECT split_part(s, '_', 2), regexp_extract(s, '\w\.(c)', 1), regexp_extract(s, '[a-c]+') FROM t",
    "SELECT regexp_replace(s, '[a-c]', '-', 'g'), i BETWEEN 0 AND 2, i IN (7, NULL), i IS DISTINCT FROM 7 FROM t",
    """SELECT count(*), count(DISTINCT i), sum(i), avg(i), avg(i * 0.01), min(s), max(x), median(i), stddev_pop(x),
        stddev_samp(x), bool_and(i > 0), bool_or(i > 0), string_agg(s, ',' ORDER BY i), sum(x) FILTER (i > 0) FROM t""",
    """SELECT i, row_number() OVER w, rank() OVER w, dense_rank() OVER w, lag(x) OVER w, lead(x) OVER w,
        sum(i) OVER (ORDER BY i DESC ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t WINDOW w AS (ORDER BY i)""",
    "SELECT i > 0 AS up, count(*) AS n FROM t GROUP BY ALL HAVING count(*) > 0 ORDER BY ALL LIMIT 2 OFFSET 1",
    "SELECT i FROM t WHERE EXISTS (SELECT 1 FROM t AS u WHERE u.i = -t.i) EXCEPT SELECT 0 INTERSECT SELECT 0",
    "SELECT s || i + 1, i - 1 || s, -x AS x FROM t ORDER BY x LIMIT 2",
    """SELECT regexp_matches(s || '\n', 'c$'), regexp_extract(s || '\rd', 'c.d$'), regexp_replace(s, '[$c]$', '-', 'g'),
        regexp_matches(s, '\\[|[\\[_]') FROM t""",
    "SELECT s, sum(-x) AS x FROM t GROUP BY s ORDER BY sum(-x) DESC LIMIT 2",
    "SELECT ln(x), ln(i), ln(ln(i)), '${env:HOME}' FROM t",
    "SELECT s, rank() OVER (ORDER BY x) AS place FROM t QUALIFY place < 3 AND row_number() OVER (ORDER BY i) > 1",
    "SELECT i, s, third FROM t LEFT JOIN (SELECT s, i / 3 AS third FROM t WHERE i > 0) AS u USING (s)",
]


@pytest.mark.parametrize("query", QUERIES)
def test_what_is_translated_means_the_same(engines, query):
    duck, spark = engines
    expected = duck.sql(ODD_VALUES + query)
    columns, found = spark.run(ODD_VALUES + query)
    assert columns == expected.columns
    assert comparable(found) == comparable(expected.fetchall())


def test_a_division_by_zero_gives_duckdbs_answer_or_an_error(engines):
    duck, spark = engines
    query = ODD_VALUES + "SELECT x / i FROM t"
    try:
        found = list(spark.run(query)[1])
    except WarehouseError as error:
        assert "DIVIDE_BY_ZERO" in str(error)
    else:
        assert comparable(found) == comparable(rows(duck, query))


def test_an_error_is_one_line(engines):
    with pytest.raises(WarehouseError, match=r"\Aquery: .*nothing.*\Z"):
        engines[1].run("SELECT nothing FROM files")
    with pytest.raises(WarehouseError, match=r"\Aquery: Spark: .*OVERFLOW.*\Z"):
        list(engines[1].run("SELECT sum(9223372036854775807) FROM files")[1])
    with pytest.raises(WarehouseError, match="one SELECT"):
        engines[1].run("DROP VIEW files")


def test_the_command(common):
    sql = "FROM logic_sizes_pruned SELECT DISTINCT collection ORDER BY collection"
    options = ["--parquet", common, "--spark", "local[1]", "--format", "json"]
    done = subprocess.run([*COMMAND, "query", sql, *options], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout) == [{"collection": "examples"}, {"collection": "second größe"}]
