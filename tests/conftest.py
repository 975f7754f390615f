import fcntl
import os
import shutil
import tarfile
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import is_hypothesis_test, settings

from tests.small_catalog import forget_descriptions, small_catalog
from tests.support import EXAMPLES, ROOT
from warehouse import Warehouse
from warehouse.cli import run
from warehouse.db import catalog

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.register_profile("long", max_examples=5000, deadline=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # The workers of xdist inherit the variable.
        folder = tempfile.TemporaryDirectory(prefix="warehouse-tests-")
        config.add_cleanup(folder.cleanup)
        os.environ["WAREHOUSE_TESTS_FOLDER"] = folder.name
        os.environ["XDG_CACHE_HOME"] = str(ROOT / "build/cache")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "shared" in item.fixturenames or is_hypothesis_test(item.obj):
            item.add_marker(pytest.mark.slow)


def made_once(name, make):
    """A path that `make(path)` fills once in a test run, for all workers."""
    path = Path(os.environ["WAREHOUSE_TESTS_FOLDER"], name)
    with open(f"{path}.lock", "a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not os.path.getsize(lock.name):
            make(path)
            lock.write("done")
    return path


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("WAREHOUSE_TESTS_NO_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"must not be skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WAREHOUSE_DB", raising=False)


@pytest.fixture(scope="session")
def shared():
    """Real files and the old tools' results, which are not part of the repository."""
    folder = ROOT.parent / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("no reference data beside the checkout")
    return folder


@pytest.fixture(scope="session")
def corpus(shared):
    """Every logic file of rocBLAS and hipBLASLt. Do not change them."""

    def unpack(folder):
        with tarfile.open(shared / "data/corpus/logic-corpus.tar.xz") as archive:
            archive.extractall(folder, filter="data")

    return made_once("corpus", unpack) / "logic-corpus"


@pytest.fixture(scope="session")
def corpus_db(corpus):
    """The file of a warehouse that holds the corpus, as `logic-corpus`. Open it read-only."""

    def sync(path):
        with Warehouse(path) as warehouse:
            assert warehouse.sync(corpus).errors == []

    return made_once("corpus.duckdb", sync)


@pytest.fixture(scope="session")
def examples_db():
    """The file of a warehouse that holds all of `examples/` and a request of each kind. Open it read-only."""

    def sync(path):
        with Warehouse(path) as warehouse:
            assert warehouse.sync(EXAMPLES).errors == []
            for script in sorted((ROOT / "tests/fixtures/requests").glob("*.sql")):
                warehouse.run(script.read_text())

    return made_once("examples.duckdb", sync)


@pytest.fixture
def wh():
    with Warehouse(":memory:") as warehouse:
        yield warehouse


@pytest.fixture
def few_views():
    with small_catalog("results"):
        yield


@pytest.fixture
def next_release(monkeypatch):
    """A catalog with one more table, one more column, and one more view that Spark cannot compute."""
    known = catalog.definitions()
    wider = known["raw_collections"].sql.replace("folder VARCHAR", "remark VARCHAR, folder VARCHAR")
    view = "-- DuckDB only: a test.\nCREATE VIEW newer_view AS SELECT collection FROM raw_collections"
    for item in (
        replace(known["raw_collections"], sql=wider),
        catalog.Definition("raw_newer", "TABLE", "newer", "CREATE TABLE raw_newer (file_id BIGINT, value DOUBLE)"),
        catalog.Definition("newer_view", "VIEW", "newer", view),
    ):
        monkeypatch.setitem(known, item.name, item)
    forget_descriptions()
    yield
    forget_descriptions()


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run a command in this process."""

    def invoke(*arguments):
        code = run([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def logic_folder(tmp_path):
    """A copy of the example logic files, as the relative path `logic`."""
    shutil.copytree(EXAMPLES / "logic", tmp_path / "logic")
    return Path("logic")
