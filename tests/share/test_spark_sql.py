"""What the translation for Spark refuses. It needs no Spark."""

import pytest

from warehouse import WarehouseError
from warehouse.share.spark_sql import translate

SCHEMA = {"my t": {"i": "BIGINT", "x": "DOUBLE", "s": "VARCHAR", "d": "DATE"}}


@pytest.mark.parametrize(
    "value",
    [
        *("log(x)", "hash(s)", "floor(x)", "arg_max(s, i)", "list(s ORDER BY i)", "[i][1]", "x // 2", "d - d"),
        *("CAST(x AS INT)", "CAST(i / 2 AS BIGINT)", "CAST(1.5 AS INT)", "TRY_CAST(s AS INT)", "x::VARCHAR", "s || x"),
        *("regexp_replace(s, 'a', 'b')", r"regexp_replace(s, '(a)', '\1', 'g')", "regexp_matches(s, '[[:alpha:]]')"),
        *(r"s LIKE 'a\_'", "substring(s, 0, 2)", "left(s, -1)", "CAST(unknown AS INT)"),
        *("regexp_replace(s, '.*', '-', 'g')", "TRY_CAST('2024' AS DATE)", "DISTINCT ON (s) i"),
        *("TRY_CAST(i AS UTINYINT)", "CAST(i AS BIT)", "regexp_matches(s, '[a[b]]')", "regexp_matches(s, '(?m)a$')"),
    ],
)
def test_what_could_mean_something_else_is_refused(value):
    with pytest.raises(WarehouseError, match="may mean something else on Spark"):
        translate(f'SELECT {value} FROM "my t"', schema=SCHEMA)


def test_a_cast_passes_if_the_type_that_it_reads_is_safe():
    sql = 'WITH u AS (SELECT sum(i) AS total FROM "my t") SELECT CAST(total AS BIGINT) FROM u'
    assert translate(sql, schema=SCHEMA).endswith("SELECT CAST(total AS BIGINT) FROM u")


@pytest.mark.parametrize(
    "query",
    [
        'SELECT s FROM "my t" QUALIFY rank() OVER (ORDER BY x) < 3 LIMIT 1',
        'SELECT s FROM "my t" QUALIFY rank() OVER (ORDER BY x) < 3 ORDER BY s',
        'SELECT DISTINCT s FROM "my t" QUALIFY rank() OVER (ORDER BY x) < 3',
        'FROM "my t" QUALIFY rank() OVER (ORDER BY x) < 3',
        'SELECT -x AS x FROM "my t" QUALIFY rank() OVER (ORDER BY x) < 3',
        'SELECT -y AS y FROM (SELECT x AS y FROM "my t") QUALIFY rank() OVER (ORDER BY y) < 3',
        'SELECT -x AS x FROM "my t" ORDER BY x + 0',
        'FROM "my t" JOIN (SELECT 1 AS x) USING (x)',
        'SELECT t.* FROM "my t" AS t NATURAL JOIN (SELECT 1 AS x)',
        'SELECT i FROM "my t" UNION ALL SELECT s FROM "my t"',
    ],
)
def test_a_clause_that_would_change_its_meaning_is_refused(query):
    with pytest.raises(WarehouseError, match="may mean something else on Spark"):
        translate(query, schema=SCHEMA)
