"""The docs are true: their commands, SQL and Python run, and they cover every command."""

import re
import shlex
import shutil
import subprocess
import textwrap

import pytest
import typer

from tests.git.repositories import ENVIRONMENT
from tests.support import EXAMPLES, ROOT
from warehouse.cli import build_app
from warehouse.cli.reference import commands_page, views_page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = typer.main.get_command(build_app()).commands
BLOCK = re.compile(r"^```(\w*)\n((?s:.*?))^```|(?<=\n\n)((?: {4}.*\n)+)", re.MULTILINE)
COMMAND = re.compile(r'^(?:\$ )?warehouse ((?:[^"\n]|"(?:\\.|[^"\\])*")*)', re.MULTILINE)  # Quoted SQL may span lines.
STEP = re.compile(rf"^((?:git -C repo|cp -R \S+ repo).*)|{COMMAND.pattern}", re.MULTILINE)


def blocks(page):
    """The code of a page, with its language. An indented block is SQL if it starts like a query."""
    for language, fenced, indented in BLOCK.findall(page.read_text()):
        if not indented:
            yield language, fenced
            continue
        block = textwrap.dedent(indented)
        yield "sql" if block.startswith(("SELECT ", "FROM ")) else "sh", block
        if block.startswith("$ "):
            yield from (("text", part) for part in block.partition("\n")[2].split("...\n"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if COMMAND.search("\n".join(code for _, code in blocks(page)))],
    ids=lambda page: page.name,
)
@pytest.mark.slow
def test_a_page_runs_from_top_to_bottom(cli, page):
    """A `text` block is part of what the commands above it print. Spark has tests of its own."""
    shutil.copytree(EXAMPLES, "examples")
    printed = ""
    for language, block in blocks(page):
        if language == "sh":
            printed = ""
            for setup, line in STEP.findall(block):
                if setup:
                    subprocess.run(shlex.split(setup), check=True, env=ENVIRONMENT)
                if setup or "--spark" in line:
                    continue
                result = cli(*shlex.split(line, comments=True))
                assert result.code == int(line.endswith("# exits 1")), (line, result.err)
                printed += result.out + result.err
        elif language == "text":
            assert block.strip() in printed
        elif language == "sql":
            result = cli("query", block, "--format", "csv")
            assert result.code == 0, result.err
            assert len(result.out.splitlines()) > 1, f"no rows for {block}"
        elif language == "python":
            exec(block, {})
        else:
            assert language in ("", "yaml")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_an_example_and_is_explained_in_the_docs(name):
    command = COMMANDS[name]
    assert f"warehouse {name} " in command.help.partition("Example:")[2]
    docs = "".join(page.read_text() for page in PAGES if page.name != "commands.md")
    assert f"warehouse {name}" in docs
    options = [option for option in command.params if option.opts[0].startswith("-")]
    assert [option.opts for option in options if not any(re.search(rf"{flag}\b", docs) for flag in option.opts)] == []


@pytest.mark.parametrize(("name", "make"), [("commands.md", commands_page), ("views.md", views_page)])
def test_a_generated_page_is_current(name, make):
    assert (ROOT / "docs" / name).read_text() == make(), "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
    assert page.name == "README.md" or f"(docs/{page.name})" in (ROOT / "README.md").read_text()
