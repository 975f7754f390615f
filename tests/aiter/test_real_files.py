"""AITER's own tables, against the answers of its own functions."""

import csv
import tarfile
from collections import Counter
from pathlib import Path

import pytest

from tests.aiter.tables import cells
from tests.support import read_csv, rows, snapshot, write
from warehouse import Warehouse, coverage, dedupe, which

ANSWER = ("step", "file", "line")


@pytest.fixture(scope="module")
def real_db(shared, tmp_path_factory):
    """A warehouse with the collection `aiter`."""
    folder = tmp_path_factory.mktemp("aiter")
    with tarfile.open(shared / "data/aiter/configs.tar.xz") as archive:
        archive.extractall(folder / "aiter", filter="data")
    with Warehouse(folder / "w.duckdb") as warehouse:
        assert warehouse.sync(folder / "aiter").errors == []
    return folder / "w.duckdb"


def test_every_file_loads_with_its_rows_and_family(shared, real_db):
    sql = """
        SELECT path, count(*), 'tuned', family FROM aiter_rows GROUP BY ALL
        UNION ALL SELECT path, count(*), 'untuned', '' FROM _aiter_calls GROUP BY ALL
    """
    with Warehouse(real_db, read_only=True) as warehouse:
        found = {path: rest for path, *rest in rows(warehouse, sql)}
        counts = read_csv(shared / "expected/aiter/counts.csv")
        assert rows(warehouse, "SELECT count(kind) FROM raw_files WHERE path LIKE '%.csv'") == [(len(counts),)]
        for path, count, kind, family in cells(counts, "path data_rows kind family"):
            if kind == "other":  # A table that is in no family is a family of its own.
                kind, family = "tuned", Path(path).stem
            assert found.get(path) == ([int(count), kind, family] if int(count) else None), path


def test_dedupe_removes_the_rows_that_upstream_removes(shared):
    broken = shared / "data/aiter/broken_main"
    collisions = cells(read_csv(shared / "expected/aiter/collisions.csv"), "file line kept")
    losers = {(path, int(line)) for path, line, kept in collisions if kept == "false"}
    assert set(cells(dedupe(broken, out="out").duplicates, "path line")) == losers and len(losers) == 60
    for path, data in snapshot(broken).items():
        kept = [text for line, text in enumerate(data.splitlines(keepends=True), 1) if (path, line) not in losers]
        assert Path("out", path).read_bytes() == b"".join(kept)


def test_every_look_up_finds_upstreams_row(shared, real_db):
    expected = read_csv(shared / "expected/aiter/lookups.csv")
    with open("calls.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, [name for name in expected[0] if name not in ANSWER], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(expected)
    found = cells(which("calls.csv", "aiter", db=real_db).selections, "step logic_path logic_line")
    assert [(step, path or "", str(line or "")) for step, path, line in found] == cells(expected, " ".join(ANSWER))


def test_the_misses_of_the_log_agree_and_34_rows_answer_them(shared, real_db):
    log = shared / "expected/aiter/misses.log"
    report = coverage(log, "aiter", missing="untuned", db=real_db)
    found = Counter(
        (family, times, frozenset(call.split()))
        for family, times, call in cells(report.problems, "family times_logged call")
    )
    expected = Counter()
    for miss in read_csv(shared / "expected/aiter/misses.csv"):
        family, times, _, _ = map(miss.pop, ("family", "times_logged", "gfx", "cu_num"))
        expected[family, int(times), frozenset(f"{name}={cell}" for name, cell in miss.items() if cell)] += 1
    assert found == expected and not any(row["covered"] for row in report.problems)

    assert sum(text.count("\n") - 1 for text in report.untuned.values()) == 34
    for name, text in report.untuned.items():
        header, *lines = text.splitlines()
        tuned = [f"gfx,cu_num,{header},us\n", *(f"gfx950,256,{line},1.5\n" for line in lines)]
        write(f"tuned/{name.replace('untuned', 'tuned')}", "".join(tuned))
    assert cells(coverage(log, "tuned").summary, "problems covered") == [(48, 48)]
