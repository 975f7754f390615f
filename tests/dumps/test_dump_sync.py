"""A dump as a set of files: through sync, export and upgrades."""

import shutil
from pathlib import Path

import duckdb
import pytest

from tests.dumps.support import FILES, task, write_dump
from tests.support import EXAMPLES, rows, snapshot, write
from warehouse import Warehouse

SIZES = "SELECT (SELECT count(*) FROM dump_tasks), (SELECT count(*) FROM dump_edges), (SELECT count(*) FROM dump_slots)"
WHOLE = [(14, 9, 6)]


@pytest.fixture
def run():
    shutil.copytree(EXAMPLES / "dumps/faulty", "run")
    return Path("run")


def counts(report):
    return {word: n for word in ("loaded", "unchanged", "removed", "skipped", "failed") if (n := getattr(report, word))}


def age():
    with duckdb.connect("warehouse.duckdb") as connection:
        connection.execute("UPDATE raw_format SET version = 0; DELETE FROM raw_dump_tasks").fetchall()


@pytest.mark.slow
def test_dumps_are_kept_apart_and_named_by_their_folders(wh, run):
    shutil.copytree(EXAMPLES / "dumps/clean", "run/a/b")
    assert counts(wh.sync(run)) == {"loaded": 12}
    assert counts(wh.sync(run)) == {"unchanged": 12}
    wh.sync("run/a/b", name="again")
    assert rows(wh, "SELECT collection, path, count(seq_no) FROM dump_edges GROUP BY ALL ORDER BY ALL") == [
        ("again", ".", 1),
        ("run", ".", 2),
        ("run", "a/b", 1),
    ]
    assert rows(wh, "SELECT collection, path, count(*) FROM dump_findings GROUP BY ALL") == [("run", ".", 3)]
    assert rows(wh, "SELECT DISTINCT kind FROM files") == [("dump",)]


@pytest.mark.parametrize("part", [FILES["tasks"], FILES["edges"], "dep_verify_dump"])
@pytest.mark.slow
def test_naming_a_part_syncs_the_whole_dump(wh, run, part):
    write(run / "other.csv", "a,b\n1,2\n")
    assert counts(wh.sync(run / part)) == {"loaded": 6}
    assert rows(wh, "SELECT DISTINCT collection, path FROM dump_tasks") == [("run", ".")]
    (run / FILES["mapping"]).unlink()
    assert counts(wh.sync(run / part)) == {"loaded": 5, "removed": 1}
    assert rows(wh, SIZES) == [(14, 9, 0)]


@pytest.mark.parametrize(("name", "without"), [("tasks", (0, 9, 6)), ("edges", (14, 0, 6))])
@pytest.mark.slow
def test_a_member_goes_returns_and_changes(wh, run, name, without):
    wh.sync(run)
    (run / FILES[name]).rename("aside")
    report = wh.sync(run)
    assert counts(report) == {"loaded": 5, "removed": 1}
    assert [FILES[name] in warning.message for warning in report.warnings] == [True]
    assert rows(wh, SIZES) == [without]
    assert rows(wh, "SELECT DISTINCT path FROM dump_slots") == [(".",)]
    Path("aside").rename(run / FILES[name])
    assert counts(wh.sync(run)) == {"loaded": 6}
    assert (rows(wh, SIZES), rows(wh, "FROM load_problems")) == (WHOLE, [])
    write_dump(run, **{name: []})
    wh.sync(run)
    assert rows(wh, SIZES) == [without]


@pytest.mark.slow
def test_a_removed_dump_leaves_nothing(wh, run):
    write(run / "other.csv", "a,b\n1,2\n")
    wh.sync(run)
    shutil.rmtree(run / "dep_verify_dump")
    (run / FILES["tasks"]).unlink()
    assert counts(wh.sync(run)) == {"unchanged": 1, "removed": 6}
    assert rows(wh, "SELECT count(*) FROM raw_dumps UNION ALL SELECT count(*) FROM raw_dump_tasks") == [(0,), (0,)]


@pytest.mark.slow
def test_a_broken_member_fails_its_dump_alone(wh, run):
    write_dump("run/good", tasks=[task(0)])
    write_dump(run, accesses=["0,x"])
    assert counts(wh.sync(run)) == {"loaded": 1, "failed": 6}
    assert rows(wh, SIZES) == [(1, 0, 0)]
    assert rows(wh, "SELECT path, line FROM load_problems") == [(FILES["accesses"], 2)]
    (run / FILES["accesses"]).unlink()
    assert counts(wh.sync(run)) == {"loaded": 5, "unchanged": 1, "removed": 1}


@pytest.mark.slow
def test_a_dump_that_breaks_keeps_all_its_earlier_rows(wh, run):
    wh.sync(run)
    write_dump(run, tasks=[task(0)], accesses=["0,x"])
    (run / FILES["edges"]).unlink()
    for _ in range(2):
        assert counts(wh.sync(run)) == {"failed": 5}
        assert rows(wh, SIZES) == WHOLE
        assert rows(wh, "SELECT count(*) FROM files WHERE stale") == [(6,)]
        assert rows(wh, "SELECT path FROM load_problems") == [(FILES["accesses"],)]
    assert wh.export("run", out="out").written == 0
    write_dump(run, accesses=[])
    assert counts(wh.sync(run)) == {"loaded": 5, "removed": 1}
    assert (rows(wh, SIZES), rows(wh, "FROM load_problems")) == ([(1, 0, 6)], [])


@pytest.mark.parametrize("argument", ["run", "run/dyn_topo.txt"])
@pytest.mark.parametrize(
    "damage", [lambda path: path.symlink_to("nowhere"), lambda path: write(path, b"\x1f\x8b\x08cut")]
)
def test_an_unreadable_member_is_named(wh, run, argument, damage):
    (run / FILES["edges"]).unlink()
    damage(run / FILES["edges"])
    assert [error.path for error in wh.sync(argument).errors] == [f"run/{FILES['edges']}"]


@pytest.mark.slow
def test_export_gives_the_bytes_back_with_the_report_that_lies_in_the_dump(wh, run, cli):
    write(run / FILES["edges"], b"\xef\xbb\xbf" + (run / FILES["edges"]).read_bytes().replace(b"\n", b"\r\n"))
    wh.sync(run)
    assert cli("verify", run) == cli("verify", run)
    assert counts(wh.sync(run)) == {"unchanged": 6, "loaded": 1}
    assert rows(wh, "SELECT DISTINCT path FROM csv_rows") == [("dep_check_report.csv",)]
    wh.export("run", out="out")
    assert snapshot("out") == snapshot(run)


@pytest.mark.slow
def test_op_bits_hold_through_syncs_and_upgrades(cli):
    def instances():
        return cli("query", "SELECT func_idx FROM dump_tasks", "--format", "csv").out.split()[1:]

    write_dump("run", tasks=[task(1 << 20)], static=[])
    write("run/other.csv", "a,b\n1,2\n")
    cli("sync", "run")
    assert instances() == ["16"]
    assert cli("sync", "run", "--op-bits", 20).err == "run: 2 loaded, 1 unchanged\n"
    assert instances() == ["1"]
    Path("run/dyn_topo.txt").unlink()
    cli("sync", "run")
    write_dump("run", tasks=[task(2 << 20)])
    cli("sync", "run")
    assert instances() == ["2"]
    shutil.rmtree("run")
    age()
    assert instances() == ["2"]


def test_op_bits_out_of_range_are_refused(wh, run, cli):
    assert cli("sync", run, "--op-bits", 0).code == 2
    assert "--op-bits is 64" in wh.sync(run, options={"op_bits": 64}).errors[0].message


@pytest.mark.slow
def test_an_upgrade_rebuilds_a_stale_dump_from_the_members_that_loaded(run):
    (run / FILES["tasks"]).unlink()
    with Warehouse() as warehouse:
        warehouse.sync(run)
        write_dump(run, tasks=["0,x"])
        warehouse.sync(run)
        before = [rows(warehouse, sql) for sql in (SIZES, "FROM files ORDER BY ALL", "FROM load_problems ORDER BY ALL")]
    age()
    with Warehouse() as warehouse:
        after = [rows(warehouse, sql) for sql in (SIZES, "FROM files ORDER BY ALL", "FROM load_problems ORDER BY ALL")]
    assert after == before
    assert after[0] == [(0, 9, 6)]
