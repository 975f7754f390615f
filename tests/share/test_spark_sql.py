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
    ],
)
def test_what_could_mean_something_else_is_refused(value):
    with pytest.raises(WarehouseError, match="may mean something else on Spark"):
        translate(f'SELECT {value} FROM "my t"', schema=SCHEMA)


def test_a_cast_passes_if_the_type_that_it_reads_is_safe():
    sql = 'WITH u AS (SELECT sum(i) AS total FROM "my t") SELECT CAST(total AS BIGINT) FROM u'
    assert translate(sql, schema=SCHEMA).endswith("SELECT CAST(total AS BIGINT) FROM u")
