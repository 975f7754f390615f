"""`lint`, `diff` and `coverage` open a file, a folder or a collection in the same way."""

import shutil
from pathlib import Path

import pytest

from tests.support import EXAMPLES, write
from warehouse import Warehouse, WarehouseError, coverage, diff, lint

FIRST, SECOND = sorted((EXAMPLES / "logic").rglob("*.yaml"))[:2]
COMMANDS = {
    "lint": lint,
    "diff": lambda name, **options: diff("clean", name, **options),
    "coverage": lambda name, **options: coverage(write("w.csv", "1,1,1,1\n"), name, **options),
}


@pytest.fixture(params=COMMANDS)
def command(request):
    write("clean/a.yaml", FIRST.read_bytes())
    shutil.copytree("clean", "damaged")
    write("damaged/b.yaml", "<<<<<<< HEAD\n")
    return COMMANDS[request.param]


def sync(db, **folders):
    with Warehouse(db) as warehouse:
        for name, folder in folders.items():
            warehouse.sync(folder, name=name)


def unread(report):
    assert set(report.unread) <= set(report.warnings)
    return [warning.path for warning in report.unread]


@pytest.mark.slow
def test_a_collection_wins_over_a_path_only_if_the_warehouse_is_needed(command):
    write("both/a.yaml", FIRST.read_bytes())
    sync("warehouse.duckdb", both="damaged", synced="damaged")
    assert unread(command("both")) == []
    assert unread(command("both", db="warehouse.duckdb")) == ["both/b.yaml"]
    assert unread(command("synced")) == ["synced/b.yaml"]
    assert unread(command("damaged", db="warehouse.duckdb")) == ["damaged/b.yaml"]


@pytest.mark.slow
def test_a_warning_says_that_a_collection_was_read_in_place_of_a_folder():
    sync("warehouse.duckdb", release=write("work/a.yaml", FIRST.read_bytes()), work="work")
    [warning] = diff("release", "work").warnings
    assert "write ./work for the files on disk" in warning.message and diff("release", "./work").warnings == []


@pytest.mark.slow
def test_a_name_or_warehouse_that_does_not_exist_is_an_error(command):
    with pytest.raises(WarehouseError, match="no such warehouse"):
        command("clean", db="it's.db")
    sync("it's.db", sizes=write("sizes/s.csv", "1,2,3,4\n"))
    with pytest.raises(WarehouseError, match=r"v1: no such file or folder.*no collection 'v1'; it has sizes"):
        command("v1", db="it's.db")
    with pytest.raises(WarehouseError, match=r"sizes: no logic file.* in this collection"):
        command("sizes", db="it's.db")


@pytest.mark.slow
def test_a_file_that_failed_to_sync_is_unread_while_another_reader_is_open(command):
    write("damaged/b.yaml", "- {MinimumRequiredVersion: 4.33.0}\n")
    sync("w.duckdb", v1="damaged")
    with Warehouse("w.duckdb", read_only=True) as warehouse:
        assert unread(command("v1", db="w.duckdb")) == ["v1/b.yaml"]
        assert len(warehouse.status()) == 1


@pytest.mark.slow
def test_a_collection_in_which_nothing_loaded_is_an_error(command):
    sync("w.duckdb", v1=write("broken/a.yaml", "- {MinimumRequiredVersion: 4.33.0}\n"))
    with pytest.raises(WarehouseError, match=r"v1: no logic file.* has loaded"):
        command("v1", db="w.duckdb")


@pytest.mark.slow
def test_a_collection_does_not_differ_from_itself_or_its_folder():
    sync("warehouse.duckdb", v1=EXAMPLES / "logic")
    assert diff("v1", "v1").changes.rows == diff(EXAMPLES / "logic", "v1").changes.rows == []


@pytest.mark.slow
def test_only_the_logic_argument_covers_and_only_the_workload_is_covered():
    write("sizes/a.yaml", SECOND.read_bytes())
    write("sizes/list.csv", "1,2,3,4\n")
    sync("warehouse.duckdb", sizes="sizes")
    workload = Path(shutil.copy(FIRST, "a.yaml"))
    by_folder = coverage(workload, "sizes").problems
    assert coverage(workload, "sizes", db="warehouse.duckdb").problems == by_folder
    assert by_folder.rows and not any(row["covered"] for row in by_folder)
