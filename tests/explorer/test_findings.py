"""The findings that the explorer keeps between syncs are those of the views."""

import shutil
import time
from pathlib import Path

import pytest

from tests.selection.support import library
from tests.support import EXAMPLES, write, write_yaml
from warehouse import Warehouse
from warehouse.share.explorer import findings
from warehouse.share.explorer.reading import Source


def with_uid(name, uid, *more):
    write_yaml(
        f"files/{name}.yaml",
        library("Equality", ([64, 64, 1, 64], name, 1.0, {"SolutionUID": uid, "Tag": name}), *more),
    )


@pytest.mark.slow
def test_only_files_whose_findings_can_change_are_checked_again(monkeypatch):
    source, checked = Source(Path("a.duckdb")), []
    only_files = findings.only_files
    monkeypatch.setattr(findings, "only_files", lambda db, ids: checked.append(len(ids)) or only_files(db, ids))

    def rules_after_a_sync():
        with Warehouse(source.path) as warehouse:
            warehouse.sync("files")
        with source.reading() as reader:
            findings.check(reader)
            kept = reader.rows(findings.FINDINGS)
            assert kept.rows == reader.run(kept.sql).rows
            return {row["rule"] for row in kept}

    for folder in ("aiter/configs", "dumps"):
        shutil.copytree(EXAMPLES / folder, Path("files", folder))
    for uid, name in enumerate(("a", "bb", "cc", "dd")):
        with_uid(name, uid)
    at_first = rules_after_a_sync()
    assert {"duplicate_key", "rule_cell_write_conflict"} <= at_first

    with_uid("bb", 1, ([64, 64, 1, 64], "other", 0.5))
    assert rules_after_a_sync() - at_first == {"competing_entry"}
    assert checked == [1]

    with_uid("bb", 3)  # The finding is in dd.yaml, which has not changed.
    write("files/empty.yaml", "")
    assert rules_after_a_sync() - at_first == {"repeated_uid", "empty_file"}

    Path("files/bb.yaml").unlink()
    shutil.rmtree("files/aiter/configs/model_configs")
    assert not rules_after_a_sync() & {"repeated_uid", "competing_entry"}


@pytest.mark.slow
def test_findings_follow_a_renamed_folder_and_a_sync_during_a_page():
    source = Source(Path("a.duckdb"))

    def rules(reader):
        findings.check(reader)
        return [row["rule"] for row in reader.rows(findings.FINDINGS) if row["rule"] == "misplaced_library"]

    with_uid("a", 1)
    with_uid("b", 1)
    with Warehouse(source.path) as warehouse:
        warehouse.sync(Path("files").rename("GridBased"), name="c")
    with source.reading() as reader:
        assert len(rules(reader)) == 2
    time.sleep(1)  # The time of a sync is kept in seconds.
    with Warehouse(source.path) as warehouse:
        warehouse.sync(Path("GridBased").rename("Equality"), name="c", move=True)
    with source.reading() as reader:
        assert findings.is_quick(reader)
    with source.reading() as reader:
        with_uid("c", 2)
        with Warehouse(source.path) as warehouse:
            warehouse.sync(Path("files").rename("Range"))
        assert len(rules(reader)) == 1
