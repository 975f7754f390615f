"""What the explorer's connection and server allow."""

import asyncio
import socket

import pytest

from tests.support import snapshot, write
from warehouse import WarehouseError
from warehouse.share.explorer import reading
from warehouse.share.explorer.filters import Filters
from warehouse.share.explorer.reading import Source


@pytest.mark.parametrize(
    "sql",
    [
        "FROM 'other.csv'",
        "FROM read_text('other.csv')",
        "FROM glob('*.csv')",
        "COPY (SELECT 1) TO 'other.csv'",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO 'other.csv'",
        "CREATE TEMP TABLE copied AS FROM 'other.csv'",
        "ATTACH 'new.duckdb'",
        "EXPORT DATABASE 'exported'",
        "SET enable_external_access = true",
        "SET profiling_output = 'profile.json'",
        "CALL enable_logging(storage = 'file', storage_path = 'logs'); SELECT 1",
        "DELETE FROM prune_requests",
        "CREATE TABLE kept (a BIGINT)",
    ],
)
def test_sql_reaches_no_other_file_and_changes_nothing(releases_db, tmp_path, sql):
    write("other.csv", "a\n1\n")
    with Source(releases_db).reading() as reader, pytest.raises(WarehouseError, match=r"not a query|disabled|locked"):
        reader.run(sql)
    assert snapshot(tmp_path) == {"other.csv": b"a\n1\n"}


def test_a_long_query_is_stopped(releases_db, monkeypatch):
    monkeypatch.setattr(reading, "MOST_SECONDS", 0.05)
    with Source(releases_db).reading() as reader, pytest.raises(WarehouseError, match=r"stopped after 0\.05 seconds"):
        reader.run("SELECT sum(hash(range)) FROM range(1e13::BIGINT)")


def test_a_filter_sees_the_rows_beyond_the_limit(releases_db, monkeypatch):
    monkeypatch.setattr(reading, "MOST_ROWS", 2)
    sql = "SELECT unnest(['a', 'b', 'it''s']) AS collection"
    with Source(releases_db).reading() as reader:
        assert reader.rows(sql).is_cut
        assert Filters({"collection": ["it's"]}).narrow(reader, sql).rows == [("it's",)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("headers", "passes"),
    [
        ({"host": "127.0.0.1:1"}, True),
        ({"host": "localhost:2", "origin": "http://localhost:2"}, True),
        ({"host": "localhost:2", "origin": "http://localhost:3"}, False),
        ({"host": "site.invalid:1", "origin": "http://site.invalid:1"}, False),
        ({}, False),
    ],
)
def test_only_the_explorers_own_pages_are_answered(headers, passes):
    from warehouse.share.explorer.server import only_own_pages

    seen = []

    async def app(*_):
        seen.append("app")

    async def send(message):
        seen.append(message.get("status"))

    scope = {"type": "http", "headers": [(name.encode(), value.encode()) for name, value in headers.items()]}
    asyncio.run(only_own_pages(app)(scope, None, send))
    assert seen[0] == ("app" if passes else 403)


@pytest.mark.slow
def test_it_listens_on_loopback_and_names_a_port_in_use(cli):
    from warehouse.share.explorer.server import listen

    with listen(0) as taken:
        host, port = taken.getsockname()
        assert (taken.family, host) == (socket.AF_INET, "127.0.0.1")
        result = cli("explore", "--port", port, "--no-browser")
    assert result.code == 2
    assert f"cannot listen on port {port}" in result.err


@pytest.mark.slow
def test_a_file_that_is_no_warehouse_is_refused(cli):
    result = cli("explore", "--db", write("sizes.csv", "m\n1\n"), "--port", 0, "--no-browser")
    assert (result.code, "not a warehouse file" in result.err) == (2, True)
