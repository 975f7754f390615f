import shutil
from pathlib import Path

import pytest

from tests.support import EQUALITY, TWINS, load_yaml, rows, snapshot, write
from warehouse import WarehouseError

FIRST_OF_4096 = (
    "INSERT INTO prune_requests (collection, m, n, batch, k, first_only) VALUES ('logic', 4096, 4096, 1, 4096, true)"
)


def entries_of_4096(path):
    return sum(entry[0] == [4096, 4096, 1, 4096] for entry in load_yaml(path)[7])


@pytest.mark.slow
def test_files_come_back_without_their_folder(wh, logic_folder):
    write(logic_folder / 'it\'s [a] "größe".csv', "a,b\r\n1,2".encode("utf-16"))
    before = snapshot(logic_folder)
    wh.sync(logic_folder)
    shutil.rmtree(logic_folder)
    wh.export("logic", out="one")
    wh.export(out="all")
    assert snapshot("one") == snapshot("all/logic") == before


@pytest.mark.slow
def test_an_export_elsewhere_keeps_the_requests(wh, logic_folder):
    wh.sync(logic_folder)
    wh.sql(FIRST_OF_4096)
    assert len(wh.export("logic", out="out").edited) == 2
    assert (entries_of_4096(f"out/{TWINS}"), entries_of_4096(logic_folder / TWINS)) == (1, 2)
    assert len(rows(wh, "FROM prune_requests")) == 1


@pytest.mark.slow
def test_in_place_leaves_the_warehouse_in_step_and_clears_the_requests(wh, logic_folder):
    wh.sync(logic_folder)
    wh.sql(FIRST_OF_4096)
    before = snapshot(logic_folder)
    assert "-  - - [4096, 4096, 1, 4096]" in wh.export(in_place=True, dry_run=True).diff
    assert snapshot(logic_folder) == before
    assert wh.export(in_place=True).written == 2
    assert rows(wh, "SELECT path, score FROM logic_sizes WHERE n = 4096") == [(TWINS, 90.8)]
    assert rows(wh, "FROM prune_requests") == []
    assert wh.sync(logic_folder).unchanged == 5


@pytest.mark.slow
def test_a_file_changed_on_disk_is_refused_and_only_it_keeps_the_request(cli, logic_folder):
    cli("sync", logic_folder)
    cli("query", "--write", FIRST_OF_4096)
    changed = write(logic_folder / EQUALITY, (logic_folder / EQUALITY).read_text() + "# mine\n").read_bytes()
    result = cli("export", "--in-place")
    assert result.code == 2
    assert f"{EQUALITY}: has changed since it was synced" in result.err
    assert (logic_folder / EQUALITY).read_bytes() == changed
    cli("sync", logic_folder)
    assert cli("export", "--in-place").code == 0
    assert (entries_of_4096(logic_folder / EQUALITY), entries_of_4096(logic_folder / TWINS)) == (0, 1)


@pytest.mark.slow
def test_a_request_waits_for_a_file_that_failed(wh, logic_folder):
    original = (logic_folder / TWINS).read_bytes()
    write(logic_folder / TWINS, original[:600])
    wh.sync(logic_folder)
    wh.sql(FIRST_OF_4096)
    wh.export(in_place=True)
    assert rows(wh, "SELECT path FROM prune_requests") == [(TWINS,)]
    write(logic_folder / TWINS, original)
    wh.sync(logic_folder)
    wh.export(in_place=True)
    assert entries_of_4096(logic_folder / TWINS) == 1


def test_a_request_that_matches_nothing_is_named(wh, logic_folder):
    wh.sync(logic_folder)
    wh.sql("INSERT INTO prune_requests (collection, m, n, batch, k) VALUES ('logic', 32, 32, 8192, 1)")
    [note] = wh.export(in_place=True).notes
    assert note.startswith("logic: prune request 1: [32, 32, 8192, 1] matched nothing; it would with batch and K")


@pytest.mark.slow
def test_a_link_to_a_written_file_is_loaded_again_too(wh, logic_folder):
    (logic_folder / "link.yaml").symlink_to(TWINS)
    wh.sync(logic_folder)
    wh.sql("INSERT INTO prune_requests (collection, path, m, n, batch, k) VALUES ('logic', ?, 48, 48, 1, 256)", [TWINS])
    wh.export(in_place=True)
    assert rows(wh, "FROM logic_sizes WHERE m = 48") == []


def test_a_failed_file_is_never_exported(wh, logic_folder):
    wh.sync(logic_folder)
    write(logic_folder / TWINS, "broken")
    wh.sync(logic_folder)
    assert "failed to load" in wh.export("logic", out="out").refused[0]
    assert not Path("out", TWINS).exists()


def test_out_does_not_overwrite_the_synced_folder(wh, logic_folder):
    wh.sync(logic_folder)
    with pytest.raises(WarehouseError, match="use --in-place"):
        wh.export(out=".")
    shutil.copytree(logic_folder, "other")
    wh.sync("other")
    with pytest.raises(WarehouseError, match="is a file of 'other'"):
        wh.export("logic", out="other")


def test_damaged_stored_bytes_are_not_written(wh, logic_folder):
    wh.sync(logic_folder)
    wh.sql("UPDATE raw_file_chunks SET data = 'x'")
    with pytest.raises(WarehouseError, match="damaged"):
        wh.export(out="out")
    assert snapshot("out") == {}
