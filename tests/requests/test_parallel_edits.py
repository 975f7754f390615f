"""Edits in worker processes."""

import pytest

from tests.requests.test_requests import cell, parameter, write_folder
from tests.support import snapshot, write
from warehouse import limits
from warehouse.edits import writer


@pytest.mark.slow
def test_workers_give_the_same_files_and_refusals(wh, monkeypatch):
    write_folder()
    write("c/b.csv", "1,2,1,4\n")
    wh.sync("c")
    wh.run(parameter("NULL", "DepthU", "'4'", "NULL") + cell(9, "column1", path="b.csv") + cell(1, "name"))
    alone = wh.export("c", out="alone")
    monkeypatch.setattr(writer, "_WORTH_WORKERS_BYTES", 0)
    with limits(threads=2):
        together = wh.export("c", out="together")
    assert together.refused == alone.refused and "no row 9" in alone.refused[0]
    assert len(together.edited) == 3 and snapshot("together") == snapshot("alone")
