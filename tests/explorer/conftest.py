import pytest

from tests.conftest import made_once
from tests.selection.support import command, library, write_case
from tests.support import write
from warehouse import Warehouse


def grid(corner):
    """A grid of four sizes. `corner` runs the largest, and all beyond it."""
    tiles = {"small": 16, "large": 128, "huge": 256}
    names = {(64, 64): "small", (64, 512): "small", (512, 64): "large", (512, 512): corner}
    entries = [
        ([m, n, 1, 256], name, float(tiles[name]), {"MacroTile0": tiles[name], "MacroTile1": 32, "DepthU": 8})
        for (m, n), name in names.items()
    ]
    return library("GridBased", *entries)


@pytest.fixture(scope="session")
def releases_db():
    """Two releases, `old` and `new`, whose grids differ in one entry. Open it read-only."""

    def sync(path):
        old, new = path.with_suffix("") / "old", path.with_suffix("") / "new"
        write_case(old, [grid("large")], [])
        write_case(new, [grid("huge")], [command("512,512,1,256"), command("512,512,1,768")])
        (old / "calls.log").unlink()
        write(new / "notes.txt", "Nothing to load.\n")
        with Warehouse(path) as warehouse:
            assert warehouse.sync(old, new).errors == []
            warehouse.run("CREATE VIEW mine AS SELECT 6 * 7 AS answer; COMMENT ON VIEW mine IS 'My own view.'")

    return made_once("releases.duckdb", sync)
