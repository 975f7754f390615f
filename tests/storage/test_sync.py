import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import COMMAND, EQUALITY, ROOT, TWINS, rows, snapshot, write
from warehouse import Warehouse, WarehouseError, limits
from warehouse.ingest import loading
from warehouse.loaders import job


def counts(report):
    return {word: n for word in ("loaded", "unchanged", "removed", "skipped", "failed") if (n := getattr(report, word))}


@pytest.mark.parametrize("settled", [False, True])
def test_sync_is_incremental(wh, logic_folder, monkeypatch, settled):
    if settled:
        monkeypatch.setattr(job, "_SETTLE_NS", 0)
    write(logic_folder / "README", "hello")
    assert counts(wh.sync(logic_folder)) == {"loaded": 5, "skipped": 1}
    assert counts(wh.sync(logic_folder)) == {"unchanged": 5, "skipped": 1}
    path = logic_folder / TWINS
    before = path.stat()
    write(path, path.read_text().replace("[48, 48,", "[49, 48,"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    (logic_folder / EQUALITY).unlink()
    assert counts(wh.sync(logic_folder)) == {"loaded": 1, "unchanged": 3, "removed": 1, "skipped": 1}
    assert rows(wh, "SELECT m FROM logic_sizes WHERE n = 48") == [(49,)]
    assert rows(wh, "SELECT count(*), count(DISTINCT file_id) FROM raw_file_chunks") == [(4, 4)]


@pytest.mark.parametrize("damage", ["- {MinimumRequiredVersion: 4.33.0}\n- [", "no longer logic", ""])
@pytest.mark.slow
def test_a_failed_file_keeps_its_rows_until_it_is_mended(wh, logic_folder, damage):
    wh.sync(logic_folder)
    original = (logic_folder / TWINS).read_bytes()
    write(logic_folder / TWINS, damage)
    for _ in range(2):
        assert counts(wh.sync(logic_folder)) == {"unchanged": 4, "failed": 1}
    assert rows(wh, "SELECT path, stale FROM files WHERE status = 'failed'") == [(TWINS, True)]
    assert rows(wh, "SELECT path, severity FROM load_problems") == [(TWINS, "error")]
    assert rows(wh, "SELECT count(*) FROM logic_sizes WHERE path = ?", [TWINS]) == [(5,)]
    write(logic_folder / TWINS, original)
    assert counts(wh.sync(logic_folder)) == {"loaded": 1, "unchanged": 4}
    assert rows(wh, "FROM load_problems") == rows(wh, "FROM files WHERE stale") == []


def test_a_broken_size_list_does_not_turn_into_another_csv(wh):
    wh.sync(write("s/sizes.csv", "m,n,k\n1,2,3\n"))
    assert counts(wh.sync(write("s/sizes.csv", "m,n,kk\n1,2,3\n"))) == {"failed": 1}
    assert rows(wh, "SELECT m, n, k FROM gemm_sizes") == [(1, 2, 3)]


def test_a_path_inside_a_collection_refreshes_only_that_part(wh, logic_folder):
    wh.sync(logic_folder)
    (logic_folder / TWINS).unlink()
    shutil.rmtree(logic_folder / "gfx942/FreeSize")
    assert counts(wh.sync(logic_folder / "gfx942")) == {"unchanged": 2, "removed": 1}
    assert counts(wh.sync(logic_folder / EQUALITY)) == {"unchanged": 1}
    assert rows(wh, "SELECT collection, loaded FROM collections") == [("logic", 4)]


def test_a_file_starts_a_collection_for_its_folder(wh, logic_folder):
    wh.sync(logic_folder / TWINS)
    assert rows(wh, "SELECT collection, path FROM files") == [("gfx90a", Path(TWINS).name)]


def test_a_named_collection_changes_only_when_named(wh, logic_folder):
    wh.sync(logic_folder, name="v1")
    (logic_folder / TWINS).unlink()
    wh.sync(logic_folder)
    assert rows(wh, "SELECT collection, loaded FROM collections ORDER BY ALL") == [("logic", 4), ("v1", 5)]
    assert counts(wh.sync(logic_folder, name="v1")) == {"unchanged": 4, "removed": 1}


@pytest.mark.parametrize("name", [None, "v1"])
def test_a_name_belongs_to_one_folder_until_it_moves(wh, logic_folder, name):
    wh.sync(logic_folder, name=name)
    shutil.copytree(logic_folder, "new/logic")
    with pytest.raises(WarehouseError, match=r"--name.*--move"):
        wh.sync("new/logic", name=name)
    with pytest.raises(WarehouseError, match="--move takes one path"):
        wh.sync(f"new/logic/{TWINS}", name=name, move=True)
    assert counts(wh.sync("new/logic", name=name, move=True)) == {"unchanged": 5}
    assert rows(wh, "SELECT folder FROM collections") == [(str(Path("new/logic").resolve()),)]


def test_a_missing_or_empty_folder_removes_nothing(wh, logic_folder):
    wh.sync(logic_folder)
    shutil.rmtree(logic_folder)
    with pytest.raises(WarehouseError, match="no such file"):
        wh.sync(logic_folder)
    logic_folder.mkdir()
    with pytest.raises(WarehouseError, match="no files"):
        wh.sync(logic_folder)
    assert len(rows(wh, "FROM files")) == 5


@pytest.mark.slow
def test_links_hidden_folders_pipes_and_the_warehouse_itself_are_not_read(logic_folder):
    (logic_folder / "again").symlink_to("gfx942")
    (logic_folder / "dangling").symlink_to("nowhere")
    os.mkfifo(logic_folder / "pipe.csv")
    shutil.copytree(logic_folder / "gfx90a", logic_folder / ".git")
    with Warehouse(logic_folder / "w.duckdb") as warehouse:
        assert counts(warehouse.sync(logic_folder)) == {"loaded": 5, "skipped": 3}
        other = subprocess.run([*COMMAND, "status", "--db", warehouse.path], capture_output=True, text=True)
    assert (other.returncode, other.stderr.count("\n")) == (2, 1)
    assert other.stderr.startswith("logic/w.duckdb: the warehouse is locked by another program")


@pytest.mark.slow
def test_file_ids_are_the_same_on_every_machine(logic_folder):
    shutil.copytree(logic_folder, "elsewhere/logic")
    ids = []
    for folder in (logic_folder, "elsewhere/logic"):
        with Warehouse(":memory:") as warehouse:
            warehouse.sync(folder)
            ids.append(rows(warehouse, "SELECT path, file_id FROM raw_files ORDER BY path"))
    assert ids[0] == ids[1]


@pytest.mark.slow
def test_workers_give_the_same_rows(wh, logic_folder, monkeypatch):
    write(logic_folder / "bad.csv", "1,2,3,x\n")
    wh.sync(logic_folder)
    monkeypatch.setattr(loading, "_WORTH_WORKERS_BYTES", 0)
    with limits(threads=2), Warehouse(":memory:") as parallel:
        assert counts(parallel.sync(logic_folder)) == {"loaded": 5, "failed": 1}
        for view in ("logic_sizes", "logic_solutions", "load_problems"):
            assert rows(parallel, f"FROM {view} ORDER BY ALL") == rows(wh, f"FROM {view} ORDER BY ALL")


@pytest.mark.slow
def test_a_script_without_a_main_guard_can_sync_in_parallel(logic_folder):
    script = f"""import sys; sys.path.insert(0, {str(ROOT)!r})
from warehouse.ingest import loading
from warehouse import Warehouse
loading._WORTH_WORKERS_BYTES = 0
with Warehouse("w.duckdb") as wh:
    print(wh.sync("logic").loaded)
"""
    assert subprocess.run([sys.executable, write("script.py", script)], capture_output=True).stdout == b"5\n"


@pytest.mark.slow
def test_the_commands_sync_show_and_drop(cli, logic_folder, monkeypatch):
    monkeypatch.setenv("WAREHOUSE_DB", "team.duckdb")
    write(logic_folder / "bad.csv", "1,2,3,x\n")
    result = cli("sync", logic_folder)
    assert (result.code, result.err.splitlines()[-1]) == (2, "logic: 5 loaded, 1 failed")
    cli("query", "--write", "INSERT INTO prune_requests (collection, m, n, batch, k) VALUES ('logic', 1, 1, 1, 1)")
    cli("sync", logic_folder)
    result = cli("status", "--format", "json")
    assert [(row["loaded"], row["failed"], row["requests"]) for row in json.loads(result.out)] == [(5, 1, 1)]
    assert result.err.startswith("logic/bad.csv:1: k is 'x'")
    assert cli("drop", "nothing").code == 2
    assert cli("drop", "logic").code == 0
    with Warehouse("team.duckdb") as warehouse:
        for table in ("files", "prune_requests", "raw_file_chunks", "raw_logic_solutions", "raw_problems"):
            assert rows(warehouse, f"FROM {table}") == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["sync", "missing"],
        ["status"],
        ["drop", "logic"],
        ["query", "--write", "SELECT 1"],
        ["sync", "logic", "--db", f"logic/{TWINS}"],
        ["sync", "logic", "--db", "sizes.csv"],
        ["sync", "logic", "--threads", "0"],
        ["sync", "logic", "--memory-limit", "lots"],
    ],
)
def test_a_mistake_creates_and_changes_nothing(cli, logic_folder, arguments):
    write("sizes.csv", "1,2,3,4\n")
    before = snapshot(".")
    result = cli(*arguments)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert snapshot(".") == before
