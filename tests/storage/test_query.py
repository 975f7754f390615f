import io
import json
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import pytest
import yaml

from tests.support import COMMAND, write

SAMPLE = "SELECT 'a|b' AS name, 10 AS n, NULL AS nothing, 1.5 AS x, 'inf'::DOUBLE AS score, true AS ok"


@pytest.fixture(autouse=True)
def _warehouse(examples_db):
    write("warehouse.duckdb", examples_db.read_bytes())


@pytest.mark.slow
def test_each_format(cli):
    def printed(form):
        return cli("query", SAMPLE, "--format", form).out

    row = {"name": "a|b", "n": 10, "nothing": None, "x": 1.5, "ok": True}
    assert json.loads(printed("json")) == [row | {"score": "Infinity"}]
    assert yaml.safe_load(printed("yaml")) == [row | {"score": float("inf")}]
    assert printed("csv") == "name,n,nothing,x,score,ok\na|b,10,,1.5,inf,true\n"
    assert printed("markdown").splitlines()[2] == r"| a\|b | 10 |  | 1.5 | inf | true |"
    assert printed("table").splitlines()[::2] == [
        "name   n  nothing    x  score  ok",
        "a|b   10           1.5    inf  true",
    ]


@pytest.mark.parametrize("count", [0, 25_000])
@pytest.mark.slow
def test_json_is_one_array_of_any_length(cli, count):
    result = cli("query", f"SELECT range AS n, 0 AS n FROM range({count})", "--format", "json")
    assert json.loads(result.out) == [{"n": n, "n_1": 0} for n in range(count)]


@pytest.mark.slow
def test_csv_guards_against_formulas_unless_raw(cli):
    sql = "SELECT '=1+1' AS a, -1 AS b, '-1' AS c, '@x' AS d"
    assert cli("query", sql, "--format", "csv").out.splitlines()[1] == "'=1+1,-1,-1,'@x"
    assert cli("query", sql, "--format", "csv", "--raw").out.splitlines()[1] == "=1+1,-1,-1,@x"


@pytest.mark.slow
def test_sql_comes_from_a_file_or_standard_input_and_rows_can_go_to_a_file(cli, monkeypatch):
    write("q.sql", "\ufeff-- a comment\nSELECT 42 AS n;\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"SELECT 42 AS n")))
    for arguments in (["q.sql"], ["--file", "q.sql"], []):
        assert cli("query", *arguments, "--output", "out.csv") == (0, "", "")
        assert Path("out.csv").read_text() == "n\n42\n"
        Path("out.csv").unlink()


@pytest.mark.parametrize(
    "sql",
    [
        "CREATE TABLE t (a INT)",
        "COPY files TO 'x.csv'",
        "ATTACH 'x.csv'",
        "DELETE FROM raw_files",
        "EXPLAIN ANALYZE COPY files TO 'x.csv'",
        "PREPARE p AS COPY files TO 'x.csv'; EXECUTE p",
    ],
)
def test_writing_needs_the_flag(cli, sql):
    result = cli("query", f"SELECT 1; {sql}")
    assert result.code == 2
    assert "--write" in result.err
    assert not Path("x.csv").exists()


@pytest.mark.slow
def test_a_failing_script_changes_nothing_and_names_its_line(cli):
    result = cli("query", "--write", "CREATE TABLE mine (a INT);\n\nSELECT nothing FROM files")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert result.err.startswith("query:3: ")
    assert cli("query", "FROM mine").code == 2


@pytest.mark.slow
def test_a_transaction_that_is_left_open_is_an_error(cli):
    assert "never committed" in cli("query", "--write", "BEGIN; CREATE TABLE mine (a INT)").err
    assert cli("query", "--write", "BEGIN; CREATE TABLE mine (a INT); COMMIT").code == 0
    assert cli("query", "EXPLAIN ANALYZE FROM mine").code == 0


def start(sql):
    # A test run in the background of a shell would otherwise pass on that it ignores Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen([*COMMAND, "query", sql], stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=listen)


@pytest.mark.slow
def test_a_closed_pipe_ends_quietly():
    with start("FROM range(10000000)") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.slow
def test_ctrl_c_ends_a_long_query_quietly():
    with start("SELECT sum(hash(range)) FROM range(1000000000000)") as process:
        try:
            time.sleep(4)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
        finally:
            process.kill()


def test_text_stays_text_in_markdown(cli):
    sql = "SELECT '![a](b.png) <i> *c* `d` _e_ &lt;' AS odd, 'MT64_K1 [1, 2] (a & b)' AS usual"
    row = cli("query", sql, "--format", "markdown").out.splitlines()[2]
    assert row == r"| ![a]\(b.png) \<i> \*c\* \`d\` \_e\_ \&lt; | MT64_K1 [1, 2] (a & b) |"
