"""What all commands share: the printer, its options and the version."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from tests.support import EXAMPLES, ROOT, write


def test_the_version_is_that_of_the_package(cli):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    result = cli("--version")
    assert (result.code, result.out) == (0, f"warehouse {version}\n")


@pytest.mark.parametrize(
    ("line", "column"),
    [
        ("prune examples/logic out examples/sizes/retired.csv", "entry_no"),
        ("prune examples/logic out examples/sizes/retired.csv --dry-run", "entry_no"),
        ("merge examples/logic examples/tuning/increment out", "outcome"),
        ("extend examples/profiles/operators --grid examples/profiles/grid.yaml", "added"),
        ("aggregate examples/profiles/trace --out out", "operator"),
        ("verify examples/dumps/faulty", "category"),
    ],
)
@pytest.mark.slow
def test_json_is_one_array_of_objects(cli, line, column):
    shutil.copytree(EXAMPLES, "examples")
    result = cli(*line.split(), "--format", "json")
    assert result.code == int(line.startswith("verify")), result.err
    assert column in json.loads(result.out)[0]


@pytest.mark.slow
def test_a_dump_without_findings_is_an_empty_array(cli):
    result = cli("verify", EXAMPLES / "dumps/clean", "--report", "report.csv", "--format", "json")
    assert (result.code, json.loads(result.out)) == (0, [])


def test_the_output_of_a_query_does_not_replace_its_sql(cli):
    write("q.sql", "SELECT 1")
    result = cli("query", "q.sql", "-o", "q.sql")
    assert (result.code, Path("q.sql").read_text()) == (2, "SELECT 1")
    assert "is an input" in result.err


@pytest.mark.parametrize(
    "words", [("lint",), ("diff", EXAMPLES / "logic"), ("coverage", EXAMPLES / "sizes/workload.yaml")]
)
@pytest.mark.slow
def test_the_summary_of_a_check_counts_the_files_that_it_did_not_read(cli, logic_folder, words):
    write(logic_folder / "other.yaml", "colour: blue\n")
    write(logic_folder / "damaged.yaml", "<<<<<<< HEAD\n")
    result = cli(*words, logic_folder)
    assert (result.code, "other.yaml: not a logic file" in result.err) == (2, True)
    assert result.err.endswith("; 1 file not read\n")


@pytest.mark.parametrize(
    "line", ["diff logic logic --workload calls.log --workload=8,8,1,8", "prune logic out --where m=64 --where n=8"]
)
def test_a_repeated_option_is_refused(cli, line):
    result = cli(*line.split())
    assert result.code == 2 and "is given 2 times, but takes one value" in result.err
