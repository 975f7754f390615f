"""Each limit is refused in one line, by a process that has little memory and time."""

import gzip
import os
import subprocess
import sys

import pytest

from tests.support import COMMAND, EXAMPLES, rows, write
from warehouse import Warehouse, limits

LOGIC = "- {MinimumRequiredVersion: 4.33.0}\n"
LOG = (EXAMPLES / "results/monday.log").read_text()
CAPPED = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (3 << 30, 3 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
os.execv(sys.argv[1], sys.argv[1:])
"""


def sparse(name, head, size):
    path = write(name, head)
    os.truncate(path, size)
    return path


def zipped_comments():
    return write("big.yaml", gzip.compress(LOGIC.encode()) + gzip.compress(b"# padding here!\n" * 2**20) * 33)


def alias_bomb():
    levels = "".join(f"- &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
    return write("bomb.yaml", f"{LOGIC}- &a0 [1]\n{levels}")


def huge_range():
    return write("range.yaml", "- Range: [[1, 1, 10000], [1, 1, 10000], [1], [1, 1, 10000]]\n")


@pytest.mark.parametrize(
    ("command", "make", "message"),
    [
        ("lint", lambda: sparse("big.yaml", LOGIC + "#" * 300, 513 << 20), "big.yaml: larger than the limit of 512 MB"),
        ("lint", zipped_comments, "big.yaml: larger than the limit of 512 MB"),
        ("winners", lambda: sparse("big.log", LOG, 21 << 30), "big.log: larger than the limit of 20 GB"),
        ("winners", lambda: write("long.log", LOG + "x" * (40 << 20)), "longer than the limit of 16 MB"),
        ("convert", lambda: write("long.csv", "1,2,3,4\n" + "1" * (40 << 20)), "long.csv:2: this line is longer"),
        ("lint", lambda: write("deep.yaml", LOGIC + "- " * 1_000_000), "deep.yaml:2: invalid YAML: nested deeper"),
        ("lint", alias_bomb, "aliases expand to more than the limit of 256 MB"),
        ("convert", huge_range, "range.yaml:1: "),
    ],
    ids=["logic", "zipped logic", "log", "log line", "csv line", "nesting", "aliases", "range"],
)
@pytest.mark.slow
def test_a_limit_is_refused_under_a_cap(command, make, message):
    path = make()
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *COMMAND, command, path, "--threads", "2"], capture_output=True, text=True
    )
    path.unlink()
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert message in done.stderr


@pytest.mark.slow
def test_threads_and_memory_limit_reach_duckdb(cli, logic_folder):
    settings = "SELECT current_setting('threads'), current_setting('memory_limit')"
    assert cli("sync", logic_folder, "--threads", "1", "--memory-limit", "200MiB").code == 0
    result = cli("query", settings, "--threads", "1", "--memory-limit", "200MiB", "--format", "csv")
    assert result.out.splitlines()[1] == "1,200.0 MiB"
    with limits(threads=3, memory_limit="300MiB"), Warehouse() as warehouse:
        warehouse.sync(write("logic/new.csv", "1,2,3,4\n"))
        assert rows(warehouse, settings) == [(3, "300.0 MiB")]


def test_too_little_memory_is_a_message(cli, examples_db):
    result = cli("query", "SELECT list(range) FROM range(100000000)", "--db", examples_db, "--memory-limit", "20MB")
    assert result.code == 2
    assert result.err.endswith("out of memory; raise --memory-limit or lower --threads\n")


def test_help_does_not_import_duckdb():
    script = "import sys; from warehouse.cli import run; run(['--help']); print({'duckdb', 'yaml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1] == "set()"
