import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

from tests.logic.logic_files import library, solution
from tests.support import EQUALITY, EXAMPLES, snapshot, write, write_yaml
from tests.workflows.branches import commit, git, start
from warehouse import check, diff

slow = pytest.mark.slow
SIZES = [(1, 8, 100.0), (2, 16, 200.0), (3, 32, 300.0)]
ODD = "-a|b`c <img src=x> @team [x](y),z:%0A\n::error::.yaml"


def flawed(*entries, unused=(64,)):
    value = library(*entries)
    value[5] += [solution(depth, SolutionIndex=n) for n, depth in enumerate(unused, len(value[5]))]
    return value


def ages(report):
    return sorted((row["rule"], row["is_new"]) for row in report.findings)


@pytest.fixture(autouse=True)
def topic(monkeypatch):
    """A branch whose base has an unused solution and a repeated entry."""
    monkeypatch.delenv("GITHUB_BASE_REF", raising=False)
    start()
    write_yaml("logic/a.yaml", flawed(*SIZES, SIZES[2]))
    write(".gitignore", "ignored.yaml\n")
    commit()
    git("checkout", "-qb", "topic")


@pytest.mark.slow
def test_the_work_tree_is_compared_with_the_merge_base_and_old_findings_pass(cli, monkeypatch):
    git("checkout", "-q", "main")
    write_yaml("logic/a.yaml", library((1, 8, 900.0)))
    commit()
    git("checkout", "-q", "topic")
    write_yaml("logic/a.yaml", flawed((4, 128, 1.0), (5, 256, 1.0), *SIZES, SIZES[2]))
    write_yaml("logic/new.yaml", library(*SIZES, problem={"DataType": 4}))
    write("ignored.yaml", "<<<<<<< ours\n")
    write("config.yaml", "a: 1\n")
    before = snapshot(".")
    monkeypatch.chdir("logic")
    result = cli("check", "--format", "json")
    assert (result.code, len(result.err.splitlines()), snapshot("..")) == (0, 1, before)
    assert [(row["path"], row["subject"], row["change"]) for row in json.loads(result.out)] == [
        *[("logic/a.yaml", "size", "added")] * 2,
        ("logic/new.yaml", "library", "added"),
        ("logic/a.yaml", "library", "rerouted"),
        *[("logic/a.yaml", "defect", "old")] * 2,
    ]


@slow
def test_a_new_defect_fails_although_an_old_one_of_its_kind_is_fixed_or_the_file_is_renamed():
    git("mv", "logic/a.yaml", "logic/b.yaml")
    write_yaml("logic/b.yaml", flawed(*SIZES[1:], (1, 256, 100.0), SIZES[2], SIZES[2], unused=[8]))
    report = check("main")
    assert ages(report) == [("repeated_entry", False), ("repeated_entry", True), ("unused_solution", True)]
    assert (report.exit_code, report.new_defects) == (1, 2)


@slow
def test_a_finding_stays_old_if_every_solution_is_edited_and_is_new_if_it_spreads():
    def version(wrong, name="k", **more):
        value = flawed(*SIZES)
        for n, kernel in enumerate(value[5]):
            kernel |= {"SolutionNameMin": f"{name}{n}", "StaggerU": True if n < wrong else 0, **more}
        return value

    write_yaml("logic/a.yaml", version(1))
    commit()
    for name in ("k", "renamed"):
        write_yaml("logic/a.yaml", version(1, name, CodeObjectVersion=4))
        assert ages(check("HEAD")) == [("unused_solution", False), ("wrong_type", False)]
    write_yaml("logic/a.yaml", version(2))
    assert ages(check("HEAD")) == [("unused_solution", False), ("wrong_type", True)]


@slow
def test_operator_files_benchmark_logs_and_traces_are_checked_together():
    shutil.copytree(EXAMPLES / "profiles/operators", "operators")
    shutil.copytree(EXAMPLES / "profiles/trace", "trace")
    shutil.copy(EXAMPLES / "results/monday.log", "run.log")
    commit()
    head, *rows = Path("operators/MatMulV2.csv").read_text().splitlines(keepends=True)
    write("operators/MatMulV2.csv", "".join([head, *rows[::-1], rows[0]]))
    shutil.copytree(EXAMPLES / "profiles/trace_next", "trace", dirs_exist_ok=True)
    shutil.copy(EXAMPLES / "results/friday.log", "run.log")
    report = check("HEAD")
    assert (report.files, report.new_defects, report.exit_code) == (3, 1, 1)
    assert ("duplicate_row", False) in ages(report)
    assert {row["path"] for row in report.changes if row["fails"]} >= {"run.log", None}


@slow
@pytest.mark.parametrize(
    "text", ["", "- {MinimumRequiredVersion: 4}\n- [", "version https://git-lfs.github.com/spec/v1\n"]
)
def test_a_changed_file_that_cannot_be_read_exits_2_and_its_repair_passes(cli, text):
    write("logic/a.yaml", text)
    result = cli("check", "--format", "github")
    assert (result.code, result.out[:25]) == (2, "::error file=logic/a.yaml")
    commit()
    write_yaml("logic/a.yaml", library(*SIZES))
    result = cli("check", "HEAD")
    assert (result.code, "not compared" in result.err) == (0, True)


@slow
@pytest.mark.parametrize(
    ("good", "damaged"),
    [
        (f"logic/{EQUALITY}", "new_tuned_gemm.csv"),
        ("aiter/configs/bf16_tuned_gemm.csv", "new.yaml"),
        ("profiles/trace/kernel_details.csv", "new.yaml"),
    ],
)
def test_a_damaged_file_is_found_beside_a_change_of_another_family(good, damaged):
    shutil.copy(EXAMPLES / good, ".")
    write(damaged, "version https://git-lfs.github.com/spec/v1\n")
    write("config.yaml", "a: 1\n")
    write("__init__.py", "")
    report = check("main")
    assert (report.exit_code, [fault.path for fault in report.unread]) == (2, [damaged])
    commit()
    assert [fault.path for fault in diff("main..HEAD").unread] == [f"HEAD:{damaged}"]


@slow
def test_a_removed_library_is_found_beside_a_changed_trace():
    shutil.copytree(EXAMPLES / "profiles/trace", "trace")
    commit()
    shutil.copytree(EXAMPLES / "profiles/trace_next", "trace", dirs_exist_ok=True)
    Path("logic/a.yaml").unlink()
    report = check("HEAD", fail_on="library:removed")
    assert (report.exit_code, [row["path"] for row in report.changes if row["fails"]]) == (1, ["logic/a.yaml"])
    assert "operator" in {row["subject"] for row in report.changes}


@slow
def test_names_stay_text_and_annotations_are_on_the_lines(cli):
    write_yaml(ODD, library(*SIZES))
    commit()
    lines = write_yaml(ODD, flawed((1, 8, 50.0), *SIZES[1:])).read_text().splitlines()
    result = cli("check", "HEAD", "--format", "github")
    found = re.findall(r"^::error file=([^,:]*),line=(\d+),title=([\w ]+)::", result.out, re.MULTILINE)
    name = "-a|b`c <img src=x> @team [x](y)%2Cz%3A%250A%0A%3A%3Aerror%3A%3A.yaml"
    assert [(path, title) for path, _, title in found] == [(name, "unused_solution"), (name, "size regressed")]
    assert ["DepthU: 64" in lines[int(found[0][1]) - 1], "[1, 8, 1, 8]" in lines[int(found[1][1]) - 1]] == [True] * 2
    assert (result.code, len(result.out.splitlines()), result.err) == (1, 3, "")
    page = cli("check", "HEAD", "--format", "markdown").out
    assert page.startswith("## Kernel check failed: 1 failing change, 1 new defect\n")
    assert r"`` -a\|b`c <img src=x> @team [x](y),z:%0A\n::error::.yaml ``" in page
    assert "@team" not in re.sub(r"`` .*? ``", "", page)


@slow
def test_the_summary_of_a_huge_change_is_short(cli):
    names = [f"{'|`' * 100}/{'é' * 100}{n}.yaml" for n in range(20)]
    for score, unused in ((400.0, ()), (200.0, range(1000, 1020))):
        git("add", "-A"), git("commit", "-qm", "change", "--allow-empty")
        for name in names:
            write_yaml(name, flawed(*((m, 8, score) for m in range(1, 51)), unused=unused))
    page = cli("check", "HEAD", "--format", "markdown").out
    assert "1,000 failing changes, 400 new defects" in page
    assert len(page.encode()) < 25_000


@pytest.mark.slow
def test_the_base_is_chosen_or_the_cause_is_named(cli, monkeypatch):
    assert (check().base, check().files, check().exit_code) == ("main", 0, 0)
    assert "unknown revision" in cli("check", "--", "--help").err
    git("checkout", "-q", "main")
    git("clone", "-q", "--depth", "1", "--branch", "topic", Path().absolute().as_uri(), "shallow")
    monkeypatch.chdir("shallow")
    assert "shallow clone" in cli("check").err
    monkeypatch.setenv("GITHUB_BASE_REF", "main")
    result = cli("check")
    assert (result.code, "origin/main" in result.err, "fetch-depth: 0" in result.err) == (2, True, True)


@slow
def test_the_first_commit_of_a_repository_can_be_checked():
    git("checkout", "-q", "--orphan", "first")
    assert ages(check("HEAD")) == [("repeated_entry", True), ("unused_solution", True)]


@slow
@pytest.mark.parametrize("target", ["archive/a.yaml", "asm_full/a.yaml.disabled"])
def test_a_library_that_leaves_the_build_is_removed_although_its_text_is_the_same(target):
    write_yaml("rocblas/asm_full/a.yaml", library(*SIZES))
    write_yaml("rocblas/asm_full/b.yaml", library(*SIZES, problem={"TransposeA": True}))
    write("rocblas/archive/README", "")
    git("rm", "-qr", "logic")
    commit()
    shutil.copytree("rocblas", ".before")
    git("mv", "rocblas/asm_full/a.yaml", f"rocblas/{target}")
    call = "rocblas-bench -m 1 -n 8 -k 8 --transposeB T"
    for changes in (check("HEAD", workload=call).changes, diff(".before", "rocblas", workload=call).changes):
        assert sorted((row["subject"], row["change"]) for row in changes) == [
            ("call", "rerouted"),
            ("library", "added"),
            ("library", "removed"),
        ]
    assert check("HEAD", fail_on="removed").exit_code == 1


@slow
def test_a_backup_hides_no_reroute():
    shutil.copy("logic/a.yaml", "logic/a.yaml.orig")
    write_yaml("logic/a.yaml", library(*SIZES[1:]))
    assert check("main", workload="1,8,1,8", fail_on="call:rerouted").exit_code == 1


@slow
def test_a_move_into_the_wrong_folder_is_a_new_finding():
    write_yaml("GridBased/g.yaml", library(*SIZES, library_type="GridBased"))
    commit()
    git("mv", "GridBased", "Equality")
    assert ages(check("HEAD")) == [("misplaced_library", True)]


@slow
def test_a_library_that_cannot_be_compared_does_not_pass_as_free_of_regressions(cli):
    write_yaml("logic/b.yaml", library(*SIZES, problem={"DataType": 1}))
    commit()
    write_yaml("logic/a.yaml", library((1, 8, 5.0), problem={"DataType": 4}))
    result = cli("check", "HEAD")
    assert (result.code, "logic/a.yaml: not compared (different problem types" in result.err) == (2, True)
    assert [check("HEAD", fail_on=names).exit_code for names in ("removed", "regressed,changed")] == [0, 1]


@slow
def test_scores_of_another_unit_a_removed_library_and_a_new_link_do_not_pass():
    write_yaml("logic/b.yaml", library(*SIZES, problem={"DataType": 1}))
    Path("logic/old_link.yaml").symlink_to("b.yaml")
    commit()
    write_yaml("logic/a.yaml", flawed(*((m, kernel, 1.5) for m, kernel, _ in SIZES)))
    assert [missed.path for missed in check("HEAD").not_compared] == ["logic/a.yaml"]
    Path("logic/a.yaml").unlink()
    assert [check("HEAD", fail_on=names).exit_code for names in ("regressed", "size:removed")] == [0, 1]
    Path("logic/a.yaml").symlink_to("nothing")
    assert [missed.path for missed in check("HEAD").unread] == ["logic/a.yaml"]


@slow
def test_a_logic_file_that_tensile_cannot_read_does_not_pass():
    file = Path("logic/a.yaml")
    text = f"# Größe\n{file.read_text()}"
    for codec, code in (("utf-8-sig", 0), ("utf-16", 2), ("cp1252", 2)):
        file.write_bytes(text.encode(codec))
        report = check("HEAD")
        assert (report.exit_code, ["save it as UTF-8" in fault.message for fault in report.unread]) == (
            code,
            [True] if code else [],
        )
    file.unlink()
    write("logic/a.yaml.gz", gzip.compress(text.encode()))
    assert [str(fault) for fault in check("HEAD").unread] == [
        "logic/a.yaml.gz: is gzipped, which Tensile cannot read; unpack it"
    ]
    commit()
    write("logic/a.yaml.gz", gzip.compress(f"{text}# More\n".encode()))
    assert check("HEAD").exit_code == 0


@slow
def test_a_logic_file_that_was_pasted_from_a_patch_does_not_pass():
    pasted = "".join(f"+{line}\n" for line in (EXAMPLES / "logic" / EQUALITY).read_text().splitlines())
    write("logic/change.patch", pasted)
    write("logic/ci.yaml", "- run: grep -c 'SolutionNameMin:' *.yaml\n")
    assert check("HEAD").exit_code == 0
    write("logic/new.yaml", pasted)
    assert [missed.path for missed in check("HEAD").unread] == ["logic/new.yaml"]


@slow
def test_a_new_finding_that_lint_can_fix_comes_with_that_hint(cli):
    assert "lint --fix" not in cli("check", "HEAD").err
    write_yaml("logic/a.yaml", flawed(*SIZES, unused=(64, 128)))
    assert "lint --fix" in cli("check", "HEAD").err


@slow
def test_an_empty_file_counts_only_among_files_like_it():
    write("notes/run.log", "")
    assert check("main").exit_code == 0
    write("logic/b.yaml", "")
    assert [missed.path for missed in check("main").unread] == ["logic/b.yaml"]
