"""What programs may rely on. `python -m tests.test_contract` adds new lines to the snapshot, and never removes one."""

import ast
import dataclasses
import hashlib
import importlib
import inspect
import lzma
import re
import shutil
import tarfile
import tempfile
from pathlib import Path
from unittest.mock import patch

import duckdb
import pytest
import typer

import warehouse
from tests.support import EXAMPLES, ROOT, rows, snapshot, write
from warehouse import Warehouse
from warehouse.cli import build_app
from warehouse.db import catalog
from warehouse.db.descriptions import column_types, public
from warehouse.loaders import job
from warehouse.loaders.core import source
from warehouse.share import parquet
from warehouse.storage import schema

SNAPSHOT = ROOT / "tests/fixtures/contract.txt"
RELEASED = ROOT / "tests/fixtures/released"


def parameters(name, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else f"position {position}"
        yield f"python {name}({parameter.name}: {place}{', required' * (parameter.default is parameter.empty)})"


def contract():
    for name, command in typer.main.get_command(build_app()).commands.items():
        arguments = [option for option in command.params if not option.opts[0].startswith("-")]
        yield from (f"command {name} argument {n}{', required' * item.required}" for n, item in enumerate(arguments, 1))
        for option in command.params:
            for flag in option.opts if option not in arguments else ():
                yield f"command {name} {flag}{', required' * option.required}"
                yield from (f"command {name} {flag} {choice}" for choice in getattr(option.type, "choices", ()))
    for name, item in public().items():
        yield f"sql {name}"
        yield from (f"sql {name}.{column} {kind}" for column, kind in column_types(name).items())
        if item.type == "MACRO":
            yield f"sql {item.summary.rpartition('Call it as ')[2]}"
    for name in warehouse.__all__:
        value = getattr(warehouse, name)
        yield f"python {name}"
        if inspect.isfunction(value):
            yield from parameters(name, value)
        elif dataclasses.is_dataclass(value):
            yield from (f"python {name}.{field.name}" for field in dataclasses.fields(value))
        elif not issubclass(value, Exception):
            for method, function in inspect.getmembers(value, inspect.isroutine):
                if method == "__init__" or not method.startswith("_"):
                    yield from parameters(f"{name}.{method}", function)


def unpack_release(version):
    """The warehouse of a release, and the Parquet folder `published` that the same release wrote from it."""
    write("warehouse.duckdb", lzma.decompress((RELEASED / f"{version}.duckdb.xz").read_bytes()))
    with tarfile.open(RELEASED / f"{version}.parquet.tar.xz") as archive:
        archive.extractall(filter="data")


def earlier_forms(line):
    """The older promises that a line keeps too: an argument may become optional, and a macro may gain optional ones."""
    yield f"{line[:-1]}, required)" if line.startswith("python ") else f"{line}, required"
    while line != (line := re.sub(r", \w+ := [^,]*(?=\)`\.$)", "", line)):
        yield line


def test_nothing_that_was_promised_is_gone_and_all_that_is_public_is_pinned():
    pinned, current = set(SNAPSHOT.read_text().splitlines()), set(contract())
    kept = current.union(*map(earlier_forms, current))
    assert sorted(pinned - kept) == [], "this breaks programs that were written against a release"
    assert sorted(current - pinned) == [], "run `make snapshot`"


def test_tests_import_the_public_name_where_there_is_one():
    internal = [
        f"{path.name}: {alias.name}"
        for path in (ROOT / "tests").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("warehouse.")
        for alias in node.names
        if alias.name in warehouse.__all__
        and getattr(importlib.import_module(node.module), alias.name, None) is getattr(warehouse, alias.name)
    ]
    assert internal == []


def test_the_format_version_rises_with_the_tables():
    """Otherwise an older release would not see that a warehouse or a Parquet folder is too new for it."""
    recorded = (RELEASED / f"{schema.FORMAT_VERSION}.sha256").read_text().strip()
    assert recorded == schema.tables_digest(), (
        "raise FORMAT_VERSION, unless this one is unreleased, and run `make snapshot`"
    )


@pytest.mark.slow
@pytest.mark.parametrize("version", range(1, schema.FORMAT_VERSION + 1))
@pytest.mark.parametrize("rebuilt", [False, True])
def test_a_warehouse_of_each_release_opens_whole(version, rebuilt, monkeypatch):
    unpack_release(version)
    monkeypatch.setattr(schema, "FORMAT_VERSION", schema.FORMAT_VERSION + rebuilt)
    with Warehouse() as opened:
        notes = [note for note in opened.notes if "updated the views" not in note]
        assert len(notes) == (version < schema.FORMAT_VERSION)
        for name, count in rows(opened, "FROM my_counts"):
            assert rows(opened, f"SELECT count(*) FROM {name}") == [(count,)], name
        assert rows(opened, "FROM my_view") == [(2,)]
        opened.run("DELETE FROM prune_requests; DELETE FROM shape_requests")
        opened.export("examples", out="out")
        hashes = dict(rows(opened, "SELECT path, sha256 FROM files WHERE status = 'loaded'"))
    assert {path: hashlib.sha256(content).hexdigest() for path, content in snapshot("out").items()} == hashes


@pytest.mark.parametrize("version", range(1, schema.FORMAT_VERSION + 1))
@pytest.mark.slow
def test_what_each_release_published_is_read_whole(version):
    unpack_release(version)
    with duckdb.connect("warehouse.duckdb", read_only=True) as old:
        counts = old.execute("FROM my_counts").fetchall()
    with Warehouse.from_parquet("published") as published:
        for name, count in counts:
            assert len(rows(published, f"FROM {name}")) == count, name
        for name in parquet.stored_tables():
            assert published.sql(f"FROM {name}").columns == list(column_types(name))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.slow
def test_an_older_folder_reads_a_newer_table_as_empty_and_a_newer_column_as_null(version, next_release, wh):
    unpack_release(version)
    newer = "SELECT collection, count(remark), (SELECT count(*) FROM raw_newer) FROM raw_collections GROUP BY ALL"
    with Warehouse.from_parquet("published") as published:
        assert rows(published, newer) == [("examples", 0, 0)]
    wh.sql("""
        INSERT INTO raw_collections BY NAME SELECT 'other' AS collection, '.' AS folder, true AS named, 'x' AS remark;
        INSERT INTO raw_newer VALUES (7, 1.5);
        INSERT INTO raw_files (file_id, collection, path, status, bytes, options, synced_at)
        VALUES (7, 'other', 'a.txt', 'skipped', 0, '{}', '2020-01-01')
    """)
    wh.publish("published", parquet=True)
    with Warehouse.from_parquet("published") as published:
        assert sorted(rows(published, newer)) == [("examples", 0, 1), ("other", 1, 1)]
    assert "newer_view" not in parquet.published_files(Path("published"))

    shutil.rmtree("published/raw_newer")
    with pytest.raises(warehouse.WarehouseError, match="missing; publish 'other' again"):
        Warehouse.from_parquet("published")


def record():
    lines = set(contract()) | set(SNAPSHOT.read_text().splitlines() if SNAPSHOT.exists() else ())
    write(SNAPSHOT, "".join(f"{line}\n" for line in sorted(lines)))
    digest = RELEASED / f"{schema.FORMAT_VERSION}.sha256"
    if digest.exists() and digest.read_text().strip() == schema.tables_digest():
        return
    write(digest, schema.tables_digest() + "\n")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "warehouse.duckdb")
        with Warehouse(path) as stored:
            stored.sync(shutil.copytree(EXAMPLES, Path(folder, "examples")))
            # The bytes of a large CSV are kept in another way, which later releases must read too.
            write(Path(folder, "examples/large/runs.csv"), "id;us\r\n" + "".join(f"{n};{n},5\r\n" for n in range(99)))
            with patch.object(job, "_LARGE_BYTES", 0), patch.object(source, "BLOCK_BYTES", 200):
                stored.sync(Path(folder, "examples"))
            assert rows(stored, "FROM raw_csv_spans")
            for script in sorted((ROOT / "tests/fixtures/requests").glob("*.sql")):
                stored.run(script.read_text())
            loaded = (
                "files",
                "logic_sizes",
                "logic_solutions",
                "logic_ranges",
                "bench_results",
                "gemm_sizes",
                "csv_rows",
            )
            names = (*loaded, "profile_rows", "trace_kernels", "dump_tasks", "dump_edges", *catalog.request_tables())
            counts = " UNION ALL ".join(f"SELECT '{name}' AS name, count(*) AS n FROM {name}" for name in names)
            stored.run(f"CREATE TABLE my_counts AS {counts}; CREATE VIEW my_view AS SELECT count(*) FROM logic_ranges")
            stored.publish(Path(folder, "published"), parquet=True)
        with tarfile.open(RELEASED / f"{schema.FORMAT_VERSION}.parquet.tar.xz", "w:xz") as archive:
            archive.add(Path(folder, "published"), "published")
        write(RELEASED / f"{schema.FORMAT_VERSION}.duckdb.xz", lzma.compress(path.read_bytes(), preset=9))


if __name__ == "__main__":
    record()
