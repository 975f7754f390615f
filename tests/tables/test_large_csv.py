"""A large CSV takes other ways into the warehouse than a small one. Here every file counts as large."""

import gzip

import pytest

from tests.support import rows, snapshot, write
from warehouse import Warehouse, WarehouseError
from warehouse.ingest import stored_bytes
from warehouse.loaders import job
from warehouse.loaders.core import source
from warehouse.storage import typed_tables

LINES = [f"{number},node{number % 7},{number}.50\n" for number in range(1, 301)]
PLAIN = "id,host,us\n" + "".join(LINES)


def with_line(line):
    return PLAIN.replace(LINES[150], line)


SAVED = {
    "plain": PLAIN.encode(),
    "semicolons": PLAIN.replace(",", ";").encode(),
    "title": f"Runs\n\n{PLAIN}".encode(),
    "crlf": PLAIN.replace("\n", "\r\n").encode(),
    "half crlf": PLAIN.replace("\n", "\r\n", 150).encode(),
    "one crlf": with_line("151,a,1\r\n").encode(),
    "unended": PLAIN.rstrip().encode(),
    "marks": f"\ufeff\ufeff{PLAIN}".encode(),
    "utf-8": PLAIN.replace("node", "节点").encode(),
    "late cp1252": with_line("151,café à côté,1\n").encode("cp1252"),
    "quoted": with_line('151,"a,b",1\n').encode(),
    "long cell": with_line(f'151,"a{chr(10) * 500}b",1\n').encode(),
    "blank rows": with_line("\n , ,\n\xa0,,\n151,a,1\n").encode(),
    "short row": with_line("151,a\n").encode(),
    "separator": with_line("151,a\x1fb,1\n").encode(),
    "padded": with_line(" 151 , a ,1 \n").encode(),
    "repeated header": with_line("id,host,us\n151,a,1\n").encode(),
}
NOT_AS_ROWS = {
    "gzip": gzip.compress(PLAIN.encode()),
    "utf-16": PLAIN.encode("utf-16"),
    "cr": PLAIN.replace("\n", "\r").encode(),
}


@pytest.fixture(autouse=True)
def _all_are_large(monkeypatch):
    monkeypatch.setattr(source, "BLOCK_BYTES", 200)
    monkeypatch.setattr(source, "HEAD_BYTES", 1000)
    monkeypatch.setattr(job, "_LARGE_BYTES", 0)
    monkeypatch.setattr(typed_tables, "SMALL_BYTES", 0)
    monkeypatch.setattr(stored_bytes, "_FETCH_BYTES", 2000)


def write_all():
    for name, content in (SAVED | NOT_AS_ROWS).items():
        write(f"in/{name}/runs.csv", content)


@pytest.mark.slow
@pytest.mark.usefixtures("few_views")
def test_every_byte_comes_back_also_after_an_upgrade():
    write_all()
    counts = "SELECT count(*) FROM csv_rows WHERE cells ->> 'id' <> 'id' GROUP BY path"
    with Warehouse() as warehouse:
        assert warehouse.sync("in").errors == []
        in_rows = rows(warehouse, "SELECT path FROM raw_files SEMI JOIN raw_csv_spans USING (file_id)")
        assert {path.partition("/")[0] for (path,) in in_rows} == set(SAVED)
        assert rows(warehouse, counts) == [(300,)] * len(SAVED | NOT_AS_ROWS)
        warehouse.export("in", out="before")
        warehouse.sql("UPDATE raw_format SET version = 2")
    with Warehouse() as warehouse:
        assert rows(warehouse, "FROM raw_csv_spans") == []
        assert rows(warehouse, counts) == [(300,)] * len(SAVED | NOT_AS_ROWS)
        warehouse.export("in", out="after")
    assert snapshot("before") == snapshot("after") == snapshot("in")


def test_a_cell_is_edited_and_a_broken_version_loses_nothing(wh):
    path = write("in/runs.csv", PLAIN)
    wh.sync("in")
    wh.sql("INSERT INTO cell_requests VALUES ('in', 'runs.csv', 151, 'host', 'a')")
    wh.export("in", in_place=True)
    edited = with_line("151,a,151.50\n")
    assert path.read_text() == edited
    path.write_text(f'{PLAIN}301,"never closed\n')
    assert wh.sync("in").failed == 1
    [(file_id,)] = rows(wh, "SELECT file_id FROM raw_files")
    assert b"".join(stored_bytes.stored_bytes(wh._database, file_id)) == edited.encode()


def test_a_file_that_grows_while_it_is_read_fails_alone(wh, monkeypatch):
    path, blocks = write("in/runs.csv", PLAIN), source.Source.blocks
    write("in/steady.csv", "a\n1\n")

    def growing(self):
        if self.location.name == path.name:
            path.write_text(PLAIN + "".join(LINES))
        return blocks(self)

    monkeypatch.setattr(source.Source, "blocks", growing)
    report = wh.sync("in")
    assert report.loaded == 1 and ["changed while it was read" in error.message for error in report.errors] == [True]


def test_rows_that_no_longer_give_the_bytes_are_not_written(wh):
    wh.sync(write("in/runs.csv", PLAIN))
    wh.sql("DELETE FROM raw_csv_rows WHERE row_no > 100")
    with pytest.raises(WarehouseError, match="are damaged"):
        wh.export("in", out="out")


def test_the_table_of_a_lone_file_takes_in_others(wh):
    def paths():
        assert wh.sync("in").errors == []
        [(table,)] = rows(wh, "SELECT DISTINCT table_name FROM csv_tables")
        return rows(wh, f"SELECT collection, path, count(*) FROM {table} GROUP BY ALL ORDER BY ALL")

    first = write("in/it's.csv", PLAIN)
    assert paths() == [("in", "it's.csv", 300)]
    second = write("in/b.csv", "id,host,us\n1,a,0.5\n")
    assert paths() == [("in", "b.csv", 1), ("in", "it's.csv", 300)]
    first.unlink()
    assert paths() == [("in", "b.csv", 1)]
    second.rename("in/c.csv")
    assert paths() == [("in", "c.csv", 1)]
