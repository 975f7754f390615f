"""Killed at any moment, out of disk space, or beside another writer: each file is whole, and the next run completes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.small_catalog import small_catalog
from tests.support import EQUALITY, EXAMPLES, ROOT, TWINS, rows, snapshot, write
from warehouse import Warehouse
from warehouse.base import temporary
from warehouse.base.temporary import TEMPORARY_MARK

pytestmark = pytest.mark.slow

# Applied twice to a file, this request would take its second twin too.
REQUEST = "INSERT INTO prune_requests (collection, m, n, batch, k, first_only) VALUES ('in', 4096, 4096, 1, 4096, true)"
SCENARIOS = {
    "sync": ["sync", "in"],
    "upgrade": ["status"],
    "export": ["export", "--in-place"],
    "prune": ["prune", "in", "in", "--where", "m = 4096", "--drop-unused"],
    "extend": ["extend", "in/operators", "--grid", EXAMPLES / "profiles/grid.yaml"],
    "publish": ["publish", "copy.duckdb"],
    "parquet": ["publish", "common", "--parquet"],
}
ENTRIES = "SELECT path, count(*) FROM logic_sizes GROUP BY path ORDER BY path"


@pytest.fixture(scope="module", autouse=True)
def _few_views():
    with small_catalog():
        yield


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """A folder with a synced warehouse, a waiting request, and earlier published copies."""
    folder = tmp_path_factory.mktemp("durability") / "work"
    shutil.copytree(EXAMPLES / "logic", folder / "in")
    shutil.copytree(EXAMPLES / "profiles/operators", folder / "in/operators")
    shutil.copy(folder / "in" / TWINS, folder / "in/z.yaml")
    with Warehouse(folder / "warehouse.duckdb") as warehouse:
        warehouse.publish(folder / "copy.duckdb")
        warehouse.sync(folder / "in")
        warehouse.sql(REQUEST)
        warehouse.sql("CREATE TABLE mine AS SELECT 7 AS n")
    shutil.copytree(folder, folder.with_name("pristine"))
    return folder


def reset(start, scenario):
    os.chdir(start.parent)
    shutil.rmtree(start)
    shutil.copytree(start.with_name("pristine"), start)
    os.chdir(start)
    if scenario == "sync":
        for name in (TWINS, "z.yaml"):
            write(f"in/{name}", Path("in", name).read_text().replace("  - - [48, 48, 1, 256]\n    - [0, 1.1]\n", ""))
        Path("in", EQUALITY).unlink()
    if scenario == "upgrade":
        with duckdb.connect("warehouse.duckdb") as connection:
            connection.execute("UPDATE raw_format SET version = 0").fetchall()


def command(mishap, number, scenario):
    return [sys.executable, "-B", ROOT / "tests/interrupted.py", mishap, str(number), *SCENARIOS[scenario]]


def meet(mishap, number, scenario):
    return subprocess.run(command(mishap, number, scenario), capture_output=True, text=True)


def state():
    """Everything that must be either old or new, by name."""
    found = {name: content for name, content in snapshot("in").items() if TEMPORARY_MARK not in name}
    with duckdb.connect("warehouse.duckdb", read_only=True) as connection:
        found |= {f"rows of {path}": count for path, count in connection.execute(ENTRIES).fetchall()}
        found["mine"] = connection.execute("FROM mine").fetchall()
    with duckdb.connect("copy.duckdb", read_only=True) as connection:
        found["copy"] = connection.execute(ENTRIES).fetchall()
    return found


def complete(cli, scenario):
    if scenario == "export":
        assert cli("sync", "in").code == 0
    result = cli(*SCENARIOS[scenario])
    assert result.code == 0, result.err
    with Warehouse(read_only=True) as warehouse:
        assert len(rows(warehouse, "FROM prune_requests")) == (scenario != "export")
        if scenario == "parquet":
            with Warehouse.from_parquet("common") as common:
                assert rows(common, ENTRIES) == rows(warehouse, ENTRIES)
    return state()


def assert_old_or_new(old, new):
    now = state()
    assert [name for name in old | new | now if now.get(name) not in (old.get(name), new.get(name))] == []


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_killed_command(cli, start, scenario):
    reset(start, scenario)
    old = state()
    steps = meet("count", 0, scenario).stdout.splitlines()[-1].split()
    new = state()
    assert old != new or scenario in ("upgrade", "parquet")
    renames = [number for number, step in enumerate(steps) if step == "replace"]
    around_renames = {number + after for number in renames[:1] + renames[-1:] for after in (0, 1)}
    for moment in sorted(around_renames | {len(steps) * fifths // 5 for fifths in (2, 3, 4)} | {len(steps) - 2}):
        reset(start, scenario)
        assert meet("kill", moment, scenario).returncode == -9
        assert_old_or_new(old, new)
        temporary._clear_leftovers.cache_clear()  # As in a new process.
        assert complete(cli, scenario) == new, f"killed before step {moment}"
        assert [name for name in snapshot(".") if TEMPORARY_MARK in name] == []


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_full_disk(cli, start, scenario):
    reset(start, scenario)
    old, new = state(), complete(cli, scenario)
    codes = set()
    for room in (200, 1300, 30_000):
        reset(start, scenario)
        done = meet("full", room, scenario)
        codes.add(done.returncode)
        assert "Traceback" not in done.stderr
        assert_old_or_new(old, new)
        assert complete(cli, scenario) == new, f"with room for {room} bytes"
    assert 2 in codes and codes <= {0, 2}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_two_writers_at_once(cli, start, scenario):
    reset(start, scenario)
    old, new = state(), complete(cli, scenario)
    reset(start, scenario)
    writers = [
        subprocess.Popen(command("none", 0, scenario), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        for _ in range(2)
    ]
    for writer in writers:
        errors = writer.communicate()[1]
        assert writer.returncode in (0, 2), errors
        assert "Traceback" not in errors
    assert_old_or_new(old, new)
    assert complete(cli, scenario) == new


def test_repeated_syncs_do_not_grow_the_file():
    sizes = []
    for _ in range(12):
        noise = os.urandom(400_000).hex()
        write("in/a.yaml", (EXAMPLES / "logic" / TWINS).read_text().replace("Assembly", f"Noise{noise}", 1))
        write("in/b.csv", "name,value\n" + "".join(f"{noise[n : n + 40]},x\n" for n in range(0, len(noise), 40)))
        with Warehouse() as warehouse:
            assert warehouse.sync("in").loaded == 2
        sizes.append(Path("warehouse.duckdb").stat().st_size)
    assert max(sizes[6:]) <= 1.15 * max(sizes[:6])
