"""The docs are true: their commands, SQL and Python run, and they cover every command."""

import re
import shlex
import shutil

import pytest
import typer

from tests.support import EXAMPLES, ROOT
from warehouse.cli import build_app
from warehouse.cli.reference import commands_page, views_page
from warehouse.share.parquet import data_views

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNABLE = [
    "README.md",
    *(f"docs/{name}.md" for name in ("bi-tools", "cookbook", "pruning", "querying", "spark", "sync", "tuning-loop")),
]
COMMANDS = typer.main.get_command(build_app()).commands


@pytest.mark.parametrize("page", RUNNABLE)
def test_a_page_runs_from_top_to_bottom(cli, page):
    """A `text` block is part of what the commands above it print."""
    shutil.copytree(EXAMPLES, "examples")
    blocks = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
    printed = ""
    for language, block in blocks:
        if language == "sh":
            lines = [line for line in block.splitlines() if line.startswith("warehouse ")]
            results = [cli(*shlex.split(line, comments=True)[1:]) for line in lines]
            assert [result.code for result in results] == [int(line.endswith("# exits 1")) for line in lines], results
            printed = "".join(result.out + result.err for result in results)
        elif language == "text":
            assert block.strip() in printed
        elif language == "sql":
            result = cli("query", block, "--format", "csv")
            assert result.code == 0, result.err
            assert len(result.out.splitlines()) > 1, f"no rows for {block}"
        else:
            assert language == "python"
            exec(block, {})
    assert printed


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_an_example_and_its_options_are_in_the_docs(name):
    command = COMMANDS[name]
    assert f"warehouse {name} " in command.help.partition("Example:")[2]
    docs = "".join(page.read_text() for page in PAGES)
    assert f"warehouse {name}" in docs
    options = [option for option in command.params if option.opts[0].startswith("-")]
    assert [option.opts for option in options if not any(re.search(rf"{flag}\b", docs) for flag in option.opts)] == []


@pytest.mark.parametrize(("name", "make"), [("commands.md", commands_page), ("views.md", views_page)])
def test_a_generated_page_is_current(name, make):
    assert (ROOT / "docs" / name).read_text() == make(), "run `make docs`"


def test_the_spark_page_lists_the_views_that_are_published_as_data():
    section = (ROOT / "docs/spark.md").read_text().partition("publishes their rows:\n\n")[2].partition("\n\n")[0]
    assert re.findall(r"`(\w+)`", section) == sorted(data_views())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page.name == "README.md" or f"(docs/{page.name})" in (ROOT / "README.md").read_text()
