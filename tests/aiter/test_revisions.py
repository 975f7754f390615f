"""`history`, `diff A..B` and `check` on AITER's tables."""

import pytest

from tests.aiter.tables import MAIN, MODEL, cells, key, row, table
from tests.git.repositories import commit
from tests.support import logic, rows, write
from warehouse import Warehouse, WarehouseError, check, diff, history

pytestmark = pytest.mark.slow


def test_history_follows_a_key_past_a_broken_version_and_a_new_column(cli):
    without_gfx = table(row(16), row(32)).replace("gfx,", "").replace("gfx950,", "")
    first = commit({MAIN: without_gfx, "configs/notes.csv": "a,b\n1,2\n"})
    commit({MAIN: table(row(32), row(16))})
    rescored = commit({MAIN: table(row(32), row(16, 0))})
    broken = commit({MAIN: "<<<<<<< HEAD\n"})
    retuned = commit({MAIN: table(row(32), row(16, 9), row(16, 4.5, "tiled"))})
    moved = commit({MAIN: table(row(32)), MODEL: table(row(16, 4.5, "tiled"))})
    expected = [
        (first, MAIN, "added", "plain", 5.5),
        (rescored, MAIN, "rescored", "plain", None),
        (retuned, MAIN, "retuned", "tiled", 4.5),
        (moved, MAIN, "removed", "tiled", 4.5),
        (moved, MODEL, "added", "tiled", 4.5),
    ]

    def story(*arguments, **options):
        return cells(history(*arguments, db="w.duckdb", **options).changes, "commit path change kernel_name time_us")

    assert story(key(16)) == story("16,640,2048") == story("m=16") == expected
    assert story(kernel="tiled") == expected[2:]
    assert story("M=640") == []
    result = cli("history", "M=16", "--db", "w.duckdb")
    assert result.code == 0 and f"{broken[:10]}:{MAIN}" in result.err and "0 file versions" in result.err
    with Warehouse("w.duckdb") as warehouse:
        assert rows(warehouse, "SELECT change, line FROM aiter_history WHERE key = ?", [key(32)]) == [("added", 3)]


def test_a_damaged_table_does_not_fail_the_history_of_logic_files():
    commit({MAIN: table(row(16)), "a.yaml": logic([[[16, 640, 1, 2048], [0, 1.0]]])})
    commit({MAIN: "<<<<<<< HEAD\n"})
    of_logic, of_tables = (history(size, db=":memory:") for size in ("16,640,2048", "M=16"))
    assert (of_logic.family, len(of_logic.changes), of_logic.unread) == ("logic", 1, [])
    assert (of_tables.family, len(of_tables.unread)) == ("aiter", 1)


@pytest.mark.parametrize(
    ("size", "message"), [("tokens=4", "in no key"), ("M=many", "whole number"), ("M=1,M=2", "not a size")]
)
def test_a_mistyped_key_is_refused(size, message):
    with pytest.raises(WarehouseError, match=message):
        history(size)


def test_diff_of_revisions_pairs_keys_across_the_files_of_a_family():
    commit({MAIN: table(row(16), row(32), row(64)), MODEL: table(row(128))})
    commit({MAIN: table(row(32, 7), row(64)), MODEL: table(row(128), row(16))})
    assert cells(diff("HEAD~1..HEAD").changes, "path item change") == [(MAIN, key(32), "regressed")]


def test_check_does_not_pass_a_time_that_became_unreadable():
    commit({MAIN: table(row(16, 3.5))})
    write(MAIN, table(row(16, "9O.5")))
    report = check("HEAD")
    assert (report.exit_code, [(item.path, item.line) for item in report.not_compared]) == (2, [(MAIN, 2)])


@pytest.mark.parametrize("content", ["<html>404</html>\n", "gfx,cu_num,M,N,K,kern"])
def test_checks_name_a_new_member_of_a_family_that_is_no_table(cli, content):
    commit({MAIN: table(row(16))})
    write(MODEL, content)
    for command in (["lint", "configs"], ["dedupe", "configs"], ["check", "main"]):
        result = cli(*command)
        assert result.code == 2 and f"{MODEL}:1: " in result.err, command


@pytest.mark.parametrize("command", [["lint"], ["dedupe"], ["check", "main", "--path"]])
def test_checks_warn_if_they_read_only_a_part_of_a_family(cli, command):
    commit({MAIN: table(row(16)), "configs/model_configs/wren_tuned_fmoe.csv": "cu_num,token,model_dim,inter_dim,us\n"})
    write(MODEL, table(row(16)))
    for part in ("configs/model_configs", MODEL):
        errors = cli(*command, part).err
        assert errors.count("read only 1 of 2 files") == 1 and "name the folder configs/\n" in errors
    whole = cli(*command, "configs")
    assert whole.code == 1 and "read only" not in whole.err


def test_check_finds_a_new_collision_with_an_unchanged_file():
    commit({MAIN: table(row(16), row(32, 0)), MODEL: table(row(64))})
    write(MODEL, table(row(64), row(128)))
    assert check("main").exit_code == 0
    write(MODEL, table(row(64), row(16, 4)))
    report = check("main")
    assert (report.exit_code, cells(report.findings, "path line rule is_new")) == (
        1,
        [(MAIN, 2, "duplicate_key", True)],
    )
