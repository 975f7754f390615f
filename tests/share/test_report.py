from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests.support import EXAMPLES, logic, write, write_yaml
from warehouse import WarehouseError

pytestmark = pytest.mark.slow


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(Path(path).read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append(data.strip())

    def figure(self, label):
        return self.texts[self.texts.index(label) - 1]


def test_every_family_has_a_section_and_nothing_is_fetched(cli, examples_db):
    result = cli("report", "report.html", "--db", examples_db)
    titles = "Tuned sizes, Lint findings, Benchmark winners, Workload coverage, Operators, PyPTO dumps, Files"
    assert result == (0, "", f"report.html: {titles}\n")
    page = Page("report.html")
    assert page.tags.count("svg") >= 12
    assert all(link.startswith("#") for link in page.links)
    assert not {"script", "link", "img"} & set(page.tags)
    assert page.figure("dumps") == "3"


def test_a_family_without_data_has_no_section(wh):
    assert wh.report("empty.html") == ["Files"]
    wh.sync(EXAMPLES / "logic")
    assert wh.report("report.html") == ["Tuned sizes", "Lint findings", "Files"]
    page = Page("report.html")
    assert (page.figure("solutions"), page.figure("table entries"), page.figure("defects")) == ("12", "18", "0")


def test_names_stay_text_in_the_report_and_in_csv(cli):
    log = (EXAMPLES / "results/monday.log").read_text()
    prefix = "Cijk_Alik_Bljk_BBS_BH_"
    write(
        "in/run.log", log.replace(f"{prefix}MT256x256x64_GSU1", "<script>").replace(f"{prefix}MT32x16x256_GSU4", "=1+1")
    )
    value = logic([[[1, 1, 1, 1], [0, 500.0]]])
    value[2] = "</svg><script>$x^$ 图"
    write_yaml("in/logic.yaml", value)
    cli("sync", "in")
    assert cli("report", "report.html") == (
        0,
        "",
        "report.html: Tuned sizes, Lint findings, Benchmark winners, Files\n",
    )
    page = Page("report.html")
    assert "script" not in page.tags
    assert {"<script>", "=1+1", value[2]} <= set(page.texts)
    for command in (["query", "SELECT solution FROM bench_winners"], ["winners", "in/run.log"]):
        cells = cli(*command, "--format", "csv").out.replace("\n", ",").split(",")
        assert {"<script>", "'=1+1"} <= set(cells)
        assert "=1+1" not in cells


def test_only_a_page_is_overwritten(wh):
    wh.publish("copy.duckdb")
    before = Path("copy.duckdb").read_bytes()
    with pytest.raises(WarehouseError, match=r"copy\.duckdb: exists, and is not an HTML page"):
        wh.report("copy.duckdb")
    assert Path("copy.duckdb").read_bytes() == before
    assert wh.report("page") == wh.report("page") == wh.report(write("old.html", "anything")) == ["Files"]
