"""`history`, and the real commits of hipBLASLt."""

import os
from collections import Counter

import pytest

from tests.git.repositories import commit, git
from tests.logic.logic_files import library, solution
from tests.support import read_csv, rows
from warehouse import Warehouse, WarehouseError, diff, history

OTHERS = [(m, 64, 1.0) for m in range(10, 40)]  # So that git sees a rename.


def tuned(depth, score, **options):
    return library((1, solution(depth, SolutionNameMin=f"k{depth}"), score), *OTHERS, **options)


def story(*arguments, db=":memory:", **options):
    changes = history(*arguments, db=db, **options).changes
    return [(row["commit"], row["path"], row["change"], row["solution_name"], row["score"]) for row in changes]


@pytest.mark.slow
def test_a_size_and_a_kernel_are_followed_across_a_rename_and_a_broken_version():
    first = commit({"old/a.yaml": tuned(8, 5.0), "config.yaml": "a: 1\n"})
    second = commit({"old/a.yaml": None, "new/a.yaml": tuned(8, 0.0)})
    broken = commit({"new/a.yaml": "<<<<<<< HEAD\n"})
    third = commit({"new/a.yaml": tuned(16, 0.0)})
    last = commit({"new/a.yaml": library(*OTHERS)})
    expected = [
        (first, "old/a.yaml", "added", "k8", 5),
        (second, "new/a.yaml", "rescored", "k8", 0),
        (third, "new/a.yaml", "retuned", "k16", 0),
        (last, "new/a.yaml", "removed", "k16", 0),
    ]
    assert story("1,8,1,8", "new/a.yaml") == expected
    assert story(kernel="k8") == expected[:3]
    report = history([1, 8, 8], db=":memory:")
    assert [warning.path for warning in report.warnings] == [f"{broken[:10]}:new/a.yaml"] and report.unread == []


@pytest.mark.slow
def test_a_similar_file_of_another_problem_is_not_a_rename():
    commit({"a.yaml": tuned(8, 5.0)})
    commit({"a.yaml": None, "b.yaml": tuned(8, 5.0, problem={"TransposeA": True})})
    assert [row[1:3] for row in story("1,8,8")] == [("a.yaml", "added"), ("a.yaml", "removed"), ("b.yaml", "added")]


@pytest.mark.slow
def test_a_kernel_without_a_size_has_a_history():
    unused = library(*OTHERS)
    unused[5].append(solution(8, KernelNameMin="spare", SolutionNameMin="s"))
    first, second = commit({"a.yaml": unused}), commit({"a.yaml": library(*OTHERS)})
    assert story(kernel="spare") == [(first, "a.yaml", "added", "s", None), (second, "a.yaml", "removed", "s", None)]


@pytest.mark.slow
def test_a_second_run_reads_only_new_commits_and_forgets_those_that_were_dropped(cli):
    commit({"a.yaml": tuned(8, 5.0), "copy.yaml": tuned(8, 5.0)})
    assert "read 1 new commit and 1 file version" in cli("history", "1,8,1,8").err
    commit({"a.yaml": tuned(8, 6.0)})
    assert cli("history", "--kernel", "k8", "a.yaml").err.endswith(
        "2 changes in 2 commits; read 1 new commit and 1 file version\n"
    )
    assert "takes the whole name" in cli("history", "--kernel", "k").err
    git("reset", "-q", "--hard", "HEAD~")
    assert "read 0 new commits and 0 file versions" in cli("history", "1,8,1,8").err
    assert git("status", "--porcelain") == ""
    with Warehouse(".git/warehouse.duckdb") as warehouse:
        assert rows(warehouse, "SELECT change, count(*) FROM logic_history GROUP BY ALL") == [("added", 62)]
    commit({"a.yaml": ""})
    result = cli("history", "1,8,1,8")
    assert result.code == 2 and result.err.endswith("1 file not read\n")


def test_errors_name_their_cause():
    commit({"a.yaml": "version https://git-lfs.github.com/spec/v1\n"})
    for arguments, message in {("1,2",): "not a size", (): "either a size", ("1,2,3",): "Git LFS pointer"}.items():
        with pytest.raises(WarehouseError, match=message):
            story(*arguments)


@pytest.fixture
def bundle(shared):
    git("clone", "-q", shared / "data/history/gfx942-equality.bundle", "clone")
    tags = dict(
        line.split() for line in git("-C", "clone", "tag", "--format=%(refname:short) %(objectname)").split("\n")
    )
    return tags, read_csv(shared / "expected/history/size_changes.csv")


def test_the_history_of_the_real_commits(bundle):
    tags, expected = bundle
    report = history("2048,64896,1,512", "clone", db="w.duckdb")
    assert (report.commits, report.warnings) == (86, [])
    lost = [
        (row["change"], row["old_score"], row["score"]) for row in report.changes if row["commit"] == tags["u-5108c9f4"]
    ]
    assert lost == [("rescored", 492142, 0)]
    with Warehouse("w.duckdb") as warehouse:
        found = rows(warehouse, "SELECT commit, path, change, old_path, score, old_score FROM logic_history")
    counts = Counter(row[:3] for row in found)
    for row in expected:
        for change in ("added", "removed"):
            assert counts[tags[row["tag"]], row["path"], change] == int(row[change]), row
    assert len({row[3] for row in found if row[0] == tags["u-581a4471"]}) == 9
    assert (
        Counter(row[2] for row in found if row[0] == tags["u-783db18c"] and not row[4] and not row[5])["retuned"] == 39
    )


def compare_with_counts(expected, tags):
    for tag in tags:
        sizes = [row for row in diff(f"{tag}^..{tag}", "clone").changes if row["subject"] == "size"]
        counts = Counter((row["path"], row["change"]) for row in sizes)
        files = [row for row in expected if row["tag"] == tag]
        assert files
        for row in files:
            for change in ("added", "removed"):
                assert counts[row["path"], change] == int(row[change]), row


@pytest.mark.hypothesis  # So that `make fuzz` selects it.
def test_the_diff_of_the_real_commits(bundle):
    """All of them take minutes, so only `make fuzz` goes beyond those that the bundle's notes name."""
    _, expected = bundle
    telling = ["u-54262742", "u-6147fc71", "u-3eff038b", "u-783db18c"]
    is_long = os.environ.get("HYPOTHESIS_PROFILE") == "long"
    compare_with_counts(expected, dict.fromkeys(row["tag"] for row in expected) if is_long else telling)


@pytest.mark.slow
def test_of_two_entries_for_a_size_the_one_that_changed_is_shown():
    def twins(depth, score):
        other = (1, solution(depth, SolutionNameMin=f"k{depth}", AssertBetaValue=1), score)
        return library((1, solution(8, SolutionNameMin="k8"), 9.0), other)

    commit({"a.yaml": twins(16, 5.0)})
    second = commit({"a.yaml": twins(32, 2.0)})
    assert story("1,8,8")[1:] == story(kernel="k32")[-1:] == [(second, "a.yaml", "retuned", "k32", 2)]
