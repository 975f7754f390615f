"""The explorer in Chromium. Every visit must end with no console error and no outside request."""

import shutil
from contextlib import contextmanager

import pytest

from benchmarks.browsing import PAGES, Visit, chromium, explorer
from tests.selection.support import command, library, write_case
from tests.support import EXAMPLES, read_csv, write
from warehouse import Warehouse

pytestmark = pytest.mark.browser

# If a page read this as Markdown or HTML, the browser would ask the explorer itself for a picture.
MARKUP = "![a](marked.png) <img src=marked.png> **it's** {m}"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """One explorer and one browser, since each takes seconds to start."""
    path = tmp_path_factory.mktemp("explorer") / "shown.duckdb"
    with explorer(path) as address, chromium() as browser:
        yield path, address, browser


@contextmanager
def visiting(served, database=None):
    path, address, browser = served
    path.unlink(missing_ok=True)
    if database:
        shutil.copyfile(database, path)
    visit = Visit(browser, address)
    try:
        yield visit
        assert (visit.problems, visit.outside_requests()) == ([], [])
    finally:
        visit.page.close()


def download(visit):
    with visit.page.expect_download() as started:
        visit.page.get_by_role("button", name="Download CSV").first.click()
    return read_csv(started.value.path())


def click_top_of_map(visit):
    """The browser draws the map anew after the page's text has changed, and a click on the old drawing is lost."""
    chart, pictures = visit.page.get_by_test_id("stVegaLiteChart"), [None]
    for _ in range(50):
        visit.page.wait_for_timeout(300)
        pictures.append(chart.screenshot())
        if pictures[-1] == pictures[-2]:
            break
    chart.click(position={"x": chart.bounding_box()["width"] * 0.6, "y": 30})


def test_each_page_shows_the_examples_with_filters_sql_and_csv(served, examples_db):
    columns = ["loaded", "fingerprint", "work_pct", "score", "wins", "total_us", "files"]
    with visiting(served, examples_db) as visit:
        assert visit.page.get_by_test_id("stTopNavLink").all_inner_texts() == list(PAGES)
        for title, column in zip(PAGES, columns, strict=True):
            visit.open(title)
            if title == "Compare":  # The examples are one collection.
                visit.open_tab("One size", "Size as")
            assert {"Collection", "Architecture", "Type"} <= set(visit.text().splitlines()), title
            assert column in download(visit)[0], title
            visit.page.get_by_role("button", name="Show SQL").first.click()
            visit.page.get_by_test_id("stPopoverBody").get_by_text("SELECT").first.wait_for()
            visit.page.keyboard.press("Escape")
        visit.open("Ascend")
        visit.open_tab("Coverage", "have a measurement")
        assert "measured" in {row["status"] for row in download(visit)}
        visit.open_tab("Dump findings", "All findings")
        assert download(visit)[0]["role"] == "in the finding"


def test_a_click_on_the_map_explains_the_point_in_both_releases(served, releases_db):
    with visiting(served, releases_db) as visit:
        visit.open("Kernel map")
        visit.choose("Compare with", "old")
        visit.wait("Rerouted:")
        click_top_of_map(visit)
        visit.wait("3 huge")
        assert all(text in visit.text() for text in ("rounding m and n up", "3 huge", "3 large"))


def test_a_reloaded_map_takes_the_same_click_again_after_the_point_has_moved(served, releases_db):
    with visiting(served, releases_db) as visit:
        visit.open("Kernel map")
        visit.page.reload()
        visit.wait("Click a cell or a dot")
        assert visit.page.url.endswith("/kernel-map")
        m = visit.page.get_by_role("spinbutton", name="M")
        for _ in range(2):
            m.fill("7")
            m.press("Enter")
            visit.wait("7 x ")
            click_top_of_map(visit)
            visit.wait("3 huge")
            assert int(m.input_value()) > 64


def test_an_empty_warehouse_says_what_to_sync_and_sync_works_while_it_is_open(served, cli):
    with visiting(served) as visit:
        assert "warehouse sync FOLDER --db" in visit.text()
        Warehouse(served[0]).close()
        visit.open("Workload")
        assert "The warehouse is empty" in visit.text()
        for folder in ("gfx90a", "gfx950"):
            assert cli("sync", EXAMPLES / "logic" / folder, "--db", served[0]).code == 0
            visit.open("Parameters")
            assert download(visit)[-1]["collection"] == folder
            visit.open("Ascend")
        with Warehouse(served[0]):
            visit.open("SQL")
            assert "is writing the warehouse" in visit.text()
        visit.page.get_by_role("button", name="Try again").click()
        visit.wait("Catalog")


def test_text_from_files_stays_text(served, tmp_path):
    kernel = ([64, 64, 1, 64], f"={MARKUP}", 1.0, {"DepthU": MARKUP, MARKUP: 1})
    for side in "ab":
        write_case(tmp_path / side, {f"{MARKUP}.yaml": library("GridBased", kernel)}, [command()])
    trace = (EXAMPLES / "profiles/trace/kernel_details.csv").read_text()
    write("a/kernel_details.csv", trace.replace("MatMulV2", MARKUP))
    with Warehouse("marked.duckdb") as warehouse:
        for side in "ab":
            assert warehouse.sync(side, name=f"{side} {MARKUP}").errors == []
        quoted = MARKUP.replace("'", "''")
        warehouse.run(f"""CREATE VIEW "{MARKUP}" AS SELECT 1 AS "{MARKUP}"; COMMENT ON VIEW "{MARKUP}" IS '{quoted}'""")

    with visiting(served, "marked.duckdb") as visit:
        visit.choose("Collection", f"a {MARKUP}")
        for title in PAGES:
            visit.open(title)
            if title == "Compare":
                visit.open_tab("One size", "Size as")
            assert MARKUP in visit.page.get_by_test_id("stMain").text_content(), title
            if title == "Workload":
                assert download(visit)[0]["solution_name"] == f"'={MARKUP}"
        assert [url for url in visit.requests if "marked" in url] == []


def test_the_sql_page_answers_but_reaches_no_other_file(served, releases_db, tmp_path):
    other = write(tmp_path / "other.csv", "a\nprivate\n")
    with visiting(served, releases_db) as visit:
        visit.open("SQL")
        for sql, answer in {
            f"FROM '{other}'": "disabled by configuration",
            f"COPY (SELECT 1) TO '{other}'": "COPY is not a query",
            "FROM mine": "1 row",
        }.items():
            visit.page.get_by_role("textbox", name="Query").fill(sql)
            visit.page.get_by_role("button", name="Run").click()
            visit.page.get_by_text(answer).wait_for()
        assert download(visit) == [{"answer": "42"}]
    assert other.read_text() == "a\nprivate\n"
