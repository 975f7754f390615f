"""A check never passes on what it did not see, and an unrelated file does not fail it."""

from pathlib import Path
from typing import NamedTuple

import pytest

from tests.logic.logic_files import library
from tests.support import EQUALITY, EXAMPLES, TWINS, logic, write, write_yaml


class Check(NamedTuple):
    """A command, where FOLDER has two copies of `example`, and `clean` is that folder before any damage."""

    command: str
    example: str


CHECKS = {
    "lint": Check("lint FOLDER", f"logic/{EQUALITY}"),
    "coverage": Check("coverage sizes.csv FOLDER", f"logic/{EQUALITY}"),
    "which": Check("which sizes.csv FOLDER", f"logic/{EQUALITY}"),
    "diff of logic": Check("diff clean FOLDER", f"logic/{EQUALITY}"),
    "diff of runs": Check("diff clean FOLDER", "results/monday.log"),
    "diff of operator files": Check("diff FOLDER clean", "profiles/operators/RmsNorm.csv"),
    "diff of traces": Check("diff clean FOLDER", "profiles/trace/kernel_details.csv"),
    "lint of AITER tables": Check("lint FOLDER", "aiter/configs/bf16_tuned_gemm.csv"),
    "diff of AITER tables": Check("diff clean FOLDER", "aiter/configs/bf16_tuned_gemm.csv"),
    "dedupe of AITER tables": Check("dedupe FOLDER", "aiter/configs/bf16_tuned_gemm.csv"),
    "coverage of AITER tables": Check("coverage sizes.csv FOLDER", "aiter/configs/bf16_tuned_gemm.csv"),
    "dedupe": Check("dedupe FOLDER", "profiles/operators/RmsNorm.csv"),
}
DAMAGE = {
    "conflict markers": lambda data: b"<<<<<<< HEAD\n" + data + b"=======\n" + data + b">>>>>>> theirs\n",
    "markers": lambda data: data + b"<<<<<<< HEAD\n=======\n>>>>>>> theirs\n",
    "NUL": lambda data: b"\0" * 64 + data[64:],
    "LFS pointer": lambda data: b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n",
    "empty": lambda data: b"\n",
}


@pytest.fixture(params=CHECKS)
def check(request, cli):
    """Runs the check on `given`. Its attribute `file` is a file of that folder."""
    command, example = CHECKS[request.param]
    write("sizes.csv", "1,1,1,1\n")
    for folder in ("clean/a", "clean/b", "given/a", "given/b"):
        file = write(Path(folder, Path(example).name), (EXAMPLES / example).read_bytes())

    def run(*more):
        return cli(*command.replace("FOLDER", "given").split(), *more)

    run.file = file
    return run


@pytest.mark.slow
@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_fails_the_check_and_the_cause_is_named(check, cause):
    write(check.file, DAMAGE[cause](check.file.read_bytes()))
    result = check()
    assert result.code == 2
    assert any(str(check.file) in line and cause in line for line in result.err.splitlines())


@pytest.mark.slow
def test_a_file_without_its_header_fails_the_check(check):
    lines = [line for line in check.file.read_text().splitlines(keepends=True) if not line.startswith("#")]
    write(check.file, "".join([line for line in lines if ",PASSED," in line] or lines[1:]))
    result = check()
    assert result.code == 2 and str(check.file) in result.err


@pytest.mark.slow
def test_unrelated_files_and_harmless_links_are_skipped_but_a_link_that_hides_files_is_not(check):
    write("given/README.md", "# Notes\n")
    write("given/__init__.py", "")
    write("given/mkdocs.yml", "site_name: x\n")
    for name in (
        "sizes/tuning_config.yaml",
        "sizes/retired.csv",
        "profiles/attention_shapes.csv",
        "other/machines.csv",
    ):
        write(f"given/{Path(name).name}", (EXAMPLES / name).read_bytes())
    for name, target in {"up": ".", "self": "self", "latest": "a"}.items():
        Path("given", name).symlink_to(target)
    result = check()
    assert result.code in (0, 1) and result.err.endswith("; 3 linked folders not followed\n")
    assert "not read" not in result.err

    Path("given/more").symlink_to("../clean")
    result = check()
    assert result.code == 2 and "given/more: a link to a folder" in result.err


@pytest.mark.slow
@pytest.mark.parametrize("command", ["lint v1", "diff v1 v1", "coverage sizes.csv v1"])
@pytest.mark.parametrize("cause", ["markers", "LFS pointer"])
def test_a_collection_with_a_damaged_file_fails_the_check(cli, logic_folder, command, cause):
    write("sizes.csv", "1,1,1,1\n")
    write(logic_folder / TWINS, DAMAGE[cause]((logic_folder / TWINS).read_bytes()))
    cli("sync", logic_folder, "--name", "v1")
    result = cli(*command.split())
    assert result.code == 2 and f"v1/{TWINS}" in result.err and cause in result.err
    assert result.err.endswith("1 file not read\n")


@pytest.mark.parametrize(
    "command", ["prune given out sizes.csv", "merge given clean out", "merge clean given out"], ids=str
)
def test_an_edit_of_a_folder_fails_if_it_left_out_a_damaged_file(cli, command):
    write("sizes.csv", "1,1,1,1\n")
    for folder in ("given", "clean"):
        write_yaml(f"{folder}/a.yaml", library((1, 8, 200.0)))
    write("given/b.yaml", DAMAGE["LFS pointer"](b""))
    result = cli(*command.split(), "--no-reroutes")
    assert result.code == 2 and "given/b.yaml" in result.err and result.err.endswith("; 1 file not read\n")
    assert Path("out/a.yaml").exists()


def test_a_merge_into_a_damaged_file_names_the_damage(cli):
    for path in ("base/a.yaml", "new/b.yaml"):
        write_yaml(path, library((1, 8, 200.0), problem={"DataType": int("new" in path)}))
    write("base/b.yaml", DAMAGE["LFS pointer"](b""))
    result = cli("merge", "base", "new", "out")
    assert result.code == 2 and "git lfs pull" in result.err and not Path("out").exists()


OPERATOR = "Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,Average Duration(us)\n"
RUN = "transA,transB,M,N,K,rocblas-Gflops,us\n"
PAIRS = {
    "logic, emptied": ("a.yaml", library((1, 8, 200.0)), logic([]), "has lost all its items"),
    "logic, other sizes": ("a.yaml", library((1, 8, 200.0)), library((2, 8, 200.0)), "has no item that"),
    "logic, other types": (
        "a.yaml",
        library((1, 8, 200.0)),
        library((1, 8, 200.0), problem={"DataType": 1}),
        "has no item that",
    ),
    "operator, emptied": ("Add.csv", OPERATOR + "8,INT8,ND,8,INT8,1\n", OPERATOR, "has lost all its items"),
    "operator, unmeasured": ("Add.csv", *[OPERATOR + "8,INT8,ND,8,INT8,\n"] * 2, "has no item that"),
    "run, without results": ("a.txt", RUN + "N,N,8,8,8,5,1\n", RUN, "has no usable result"),
    "run, other problems": ("a.txt", RUN + "N,N,8,8,8,5,1\n", RUN + "N,N,9,8,8,5,1\n", "has no item that"),
}


@pytest.mark.parametrize("case", PAIRS)
@pytest.mark.slow
def test_a_diff_that_compares_nothing_fails(cli, case):
    name, old, new, message = PAIRS[case]
    for folder, content in (("old", old), ("new", new)):
        (write if isinstance(content, str) else write_yaml)(f"{folder}/{name}", content)
    result = cli("diff", "old", "new")
    assert result.code == 2 and message in result.err and "1 input not compared" in result.err
