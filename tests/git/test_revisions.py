"""`diff A..B` and `sync --rev`."""

from pathlib import Path

import pytest

from tests.git.repositories import commit, git
from tests.logic.logic_files import library
from tests.support import EXAMPLES, rows, snapshot, write, write_yaml
from warehouse import WarehouseError, diff
from warehouse.ingest.revisions import compare_work_tree

ONE, TWO = library((1, 8, 200.0)), library((1, 8, 200.0), (2, 8, 200.0))
BROKEN = "- {MinimumRequiredVersion: 4.33.0}\n"
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"


def changes(*arguments):
    return [(row["path"], row["change"], row["item"]) for row in diff(*arguments).changes]


@pytest.mark.slow
def test_two_dots_compare_the_ends_and_three_start_at_the_merge_base():
    commit({"l/a.yaml": ONE, "l/never parsed.yaml": BROKEN})
    git("branch", "side")
    commit({"l/a.yaml": TWO})
    git("checkout", "-q", "side")
    commit({"l/a.yaml": library((1, 8, 200.0), (3, 8, 200.0))})
    write("l/a.yaml", "an edit that is not committed")
    before = snapshot(".")
    added, removed = ("l/a.yaml", "added", "[3, 8, 1, 8]"), ("l/a.yaml", "removed", "[2, 8, 1, 8]")
    assert changes("main...side") == [added]
    assert sorted(changes("main..", "l")) == [added, removed]
    report = diff("side..side")
    assert report.changes.rows == report.unread == report.not_compared == []
    assert snapshot(".") == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("run.log", "results/monday.log", "results/friday.log"),
        ("kernel_details.csv", "profiles/trace/kernel_details.csv", "profiles/trace_next/kernel_details.csv"),
    ],
)
def test_revisions_differ_as_their_checkouts_do(name, old, new):
    for folder, example in (("old", old), ("new", new)):
        commit({name: write(Path(folder, name), (EXAMPLES / example).read_bytes()).read_text()})
    assert changes("HEAD~..HEAD") == changes("old", "new") != []


@pytest.mark.slow
def test_a_renamed_operator_file_is_compared_with_its_earlier_version():
    header = "Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,Average Duration(us)\n"
    commit({"a/Add.csv": header + "8,INT8,ND,8,INT8,1\n"})
    commit({"a/Add.csv": None, "b/Add.csv": header + "8,INT8,ND,8,INT8,2\n"})
    assert changes("HEAD~..") == [("b/Add.csv", "regressed", "8 INT8")]


@pytest.mark.slow
def test_a_revision_or_path_that_begins_with_a_dash_stays_an_argument(cli):
    git("update-ref", "refs/tags/-old", commit({"-l/[a].yaml": ONE, "-l/a.yaml": ONE}))
    commit({"-l/[a].yaml": TWO, "-l/a.yaml": TWO})
    assert cli("diff", "--", "-old..", "-l/[a].yaml").err == "sizes: 1 added\n"
    assert "unknown revision" in cli("diff", "--", "--output=x..HEAD").err and not Path("x").exists()


@pytest.mark.parametrize(("content", "cause"), [(POINTER, "Git LFS pointer"), (BROKEN, "cut off")])
@pytest.mark.slow
def test_a_changed_file_that_does_not_load_fails_the_diff(cli, content, cause):
    commit({"a.yaml": ONE})
    commit({"a.yaml": content})
    result = cli("diff", "HEAD~..HEAD")
    assert (result.code, result.out) == (2, "") and "HEAD:a.yaml:1: " in result.err and cause in result.err


def test_errors_name_their_cause():
    with pytest.raises(WarehouseError, match="not in a git repository"):
        diff("a..b")
    commit({"a.yaml": ONE})
    commit({"a.yaml": TWO})
    git("clone", "-q", "--depth", "1", Path.cwd().as_uri(), "shallow")
    for arguments, message in {
        ("nope..HEAD",): "nope: unknown revision",
        ("HEAD~..HEAD", "typo"): "typo: no such file or folder in HEAD~ or HEAD",
        ("HEAD~...HEAD", "shallow"): "shallow clone",
        ("../typo", "a.yaml"): "typo: no such file or folder; check",
        ("HEAD~", "HEAD"): "To compare git revisions, write HEAD~..HEAD",
        ("a.yaml",): "nothing to compare it with",
    }.items():
        with pytest.raises(WarehouseError, match=message):
            diff(*arguments)


def test_the_work_tree_has_its_edits_and_new_files():
    commit({"a.yaml": ONE, "b.yaml": ONE, "gone.yaml": TWO})
    write_yaml("a.yaml", TWO)
    write_yaml('new "ü".yaml', ONE)
    Path("gone.yaml").unlink()
    found = compare_work_tree("main")
    assert [*found.old.blobs, *found.unchanged] == ["a.yaml", "gone.yaml", "b.yaml"]
    assert set(found.new.blobs) == {"a.yaml", 'new "ü".yaml'}


@pytest.mark.slow
def test_a_revision_syncs_as_a_collection_and_again_only_where_it_differs(wh):
    commit({"l/a.yaml": ONE, "l/b.yaml": ONE, "l/c.yaml": ONE, "other.yaml": ONE})
    commit({"l/a.yaml": TWO, "l/b.yaml": None})
    assert wh.sync("l", rev="HEAD~").collections == ["l@HEAD~"]
    report = wh.sync("l", rev="main", name="l@HEAD~")
    assert (report.loaded, report.unchanged, report.removed) == (1, 1, 1)
    assert rows(wh, "SELECT path, m FROM logic_sizes ORDER BY ALL") == [("a.yaml", 1), ("a.yaml", 2), ("c.yaml", 1)]
