"""Every output of every command, against every kind of file that it must not replace."""

import gzip
import json
import os
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest
import typer

from tests.conftest import made_once
from tests.support import COMMAND, EQUALITY, EXAMPLES, TWINS, logic, snapshot, write, write_yaml
from warehouse import Warehouse
from warehouse.cli import build_app

LOGIC, MATMUL, LOG = f"in/logic/{TWINS}", "in/profiles/operators/MatMulV2.csv", "in/results/monday.log"
SIZES = "in/sizes/retired.csv"

# For each output: a command that writes it, the name of a new file for it, and an input of the command.
# A name with a slash is a folder, and a file that the command writes there.
OUTPUTS = {
    "query output": ("query q.sql --output {}", "new.csv", "q.sql"),
    "export out": ("export synced --out {}", "new/MatMulV2.csv", "warehouse.duckdb"),
    "publish out": ("publish {}", "new.duckdb", "warehouse.duckdb"),
    "report out": ("report {}", "new.html", "warehouse.duckdb"),
    "prune destination": (f"prune {LOGIC} {{}} {SIZES}", "new.yaml", SIZES),
    "winners output": (f"winners {LOG} --output {{}}", "new.csv", LOG),
    "convert output": (f"convert {SIZES} --output {{}}", "new.csv", SIZES),
    "dedupe out": (f"dedupe {MATMUL} --out {{}}", "new.csv", None),
    "extend out": (f"extend {MATMUL} --grid in/profiles/grid.yaml --out {{}}", "new.csv", "in/profiles/grid.yaml"),
    "aggregate out": (
        "aggregate in/profiles/trace --force --out {}",
        "new/MatMulV2.csv",
        "in/profiles/trace/kernel_details.csv",
    ),
    "verify report": ("verify in/dumps/clean --report {}", "new.csv", "in/dumps/clean/dyn_topo.txt"),
    "merge destination": (f"merge {LOGIC} increment.yaml {{}}", "new.yaml", "increment.yaml"),
    "retune destination": (
        f"retune in/logic/{EQUALITY} in/tuning/results {{}}",
        "new.yaml",
        "in/tuning/results/Cijk_Alik_Bljk_BBS_BH_00.csv",
    ),
    "coverage output": (f"coverage {SIZES} {LOGIC} --output {{}}", "new.csv", LOGIC),
    "coverage out": (
        "coverage in/aiter/server.log in/aiter/configs --missing untuned --out {}",
        "new/bf16_untuned_gemm.csv",
        "in/aiter/server.log",
    ),
    "which output": (f"which {SIZES} {LOGIC} --output {{}}", "new.csv", LOGIC),
}
# Arguments that name a path and are only read, or edited in place on purpose.
INPUTS = {
    *("db", "paths", "file", "parquet", "sql", "source", "sizes", "logs", "shapes", "grid", "trace", "dump"),
    *("subject", "base", "increment", "old", "new", "workload", "logic", "collection", "name", "view"),
    *("ours", "theirs", "size", "path", "results"),
}


def test_every_argument_that_names_a_path_is_known():
    found = {
        f"{name} {parameter.name}"
        for name, command in typer.main.get_command(build_app()).commands.items()
        for parameter in command.params
        if parameter.name not in INPUTS
        and (
            parameter.param_type_name == "argument"
            or parameter.type.name == "path"
            or parameter.metavar in ("FILE", "DIR", "PATH")
        )
    }
    assert found == set(OUTPUTS), "add a new output to OUTPUTS, and a new input to INPUTS"


@pytest.fixture
def files():
    def sync(folder):
        write(folder / "synced/MatMulV2.csv", (EXAMPLES / "profiles/operators/MatMulV2.csv").read_bytes())
        with Warehouse(folder / "warehouse.duckdb") as warehouse:
            warehouse.sync(folder / "synced")

    shutil.copytree(made_once("guarded", sync), ".", dirs_exist_ok=True)
    with Warehouse() as warehouse:
        warehouse.sync("synced", move=True)
    shutil.copytree(EXAMPLES, "in")
    shutil.copy("warehouse.duckdb", "team.duckdb")
    shutil.copy(LOGIC, "increment.yaml")
    write("q.sql", "SELECT 1 AS n")


@pytest.mark.slow
@pytest.mark.parametrize("output", OUTPUTS)
def test_an_output_replaces_only_its_own_earlier_result(cli, files, output):
    line, new, an_input = OUTPUTS[output]
    argument = new.partition("/")[0]
    assert [cli(*line.format(argument).split()).code for _ in range(2)] == [0, 0]
    # The synced file and the read-only one are of the output's own kind, so nothing else protects them.
    own = write("own", Path(new).read_bytes() + b"\n")
    own.chmod(0o444)
    targets = [an_input, "warehouse.duckdb", "team.duckdb", "in/results/friday.log", "in/profiles/grid.yaml", own]
    if output not in ("aggregate out", "verify report"):  # These may renew their own synced result.
        synced = write(f"synced/own{Path(new).suffix}", own.read_bytes())
        targets.append(synced if synced.suffix in (".csv", ".yaml") else "synced/MatMulV2.csv")
        assert cli("sync", "synced").code == 0
    for target in filter(None, targets):
        Path(new).unlink()
        Path(new).symlink_to(Path(target).absolute())
        before = Path(target).read_bytes()
        result = cli(*line.format(argument).split())
        assert (result.code, Path(target).read_bytes() == before) == (2, True), target
        assert result.err.splitlines()[-1].startswith(new), target


@pytest.mark.slow
def test_another_operator_is_refused_but_a_synced_file_is_edited_in_place(cli, files):
    assert "another operator" in cli("dedupe", MATMUL, "--out", "in/profiles/operators/RmsNorm.csv").err
    Path("synced/MatMulV2.csv").chmod(0o640)
    before = snapshot("synced")
    assert cli("dedupe", "synced/MatMulV2.csv", "--in-place").code == 0
    assert snapshot("synced") != before
    assert Path("synced/MatMulV2.csv").stat().st_mode & 0o777 == 0o640


@pytest.mark.slow
def test_the_extension_gives_the_format(cli, files):
    def written(name, *more):
        assert cli("query", "SELECT '<a>' AS s, 1 AS n", "-o", name, *more).code == 0
        return Path(name).read_bytes()

    assert written("r.tsv") == gzip.decompress(written("r.tsv.gz")) == b"s\tn\n<a>\t1\n"
    assert json.loads(written("r.jsonl")) == {"s": "<a>", "n": 1}
    assert b"<td>&lt;a&gt;</td>" in written("r.html")
    assert written("r.dat", "--format", "csv") == written("r.json", "--format", "csv") == b"s,n\n<a>,1\n"
    for name in ("c.csv", "c.parquet"):
        assert cli("coverage", SIZES, LOGIC, "--output", name).code == 0
    sizes = [duckdb.connect().execute(f"SELECT m, n, k FROM '{name}'").fetchall() for name in ("c.csv", "c.parquet")]
    assert sizes[0] == sizes[1] != []


@pytest.mark.slow
@pytest.mark.parametrize("output", [name for name, (_, new, _) in OUTPUTS.items() if "/" not in new])
def test_a_format_that_cannot_be_written_is_refused(cli, files, output):
    assert cli(*OUTPUTS[output][0].format("new.xls").split()).code == 2
    assert not Path("new.xls").exists()


@pytest.mark.slow
def test_standard_output_by_name_is_appended_to():
    with write("log", "earlier\n").open("a") as log:
        subprocess.run([*COMMAND, "convert", write("s.csv", "1,2,3,4\n"), "--output", "/dev/stdout"], stdout=log)
    assert Path("log").read_text() == "earlier\ntA, tB, m, n, k, batchCnt\nN, N, 1, 2, 4, 3\n"


@pytest.mark.slow
def test_merge_keeps_a_library_behind_a_linked_folder(cli, logic_folder):
    shutil.move(logic_folder / "gfx90a", "elsewhere")
    os.symlink("../elsewhere", logic_folder / "gfx90a")
    write(f"inc/{TWINS}", (EXAMPLES / "logic" / TWINS).read_bytes() + b"\n")
    before = snapshot("elsewhere")
    assert cli("merge", logic_folder, "inc", logic_folder).code == 2
    assert snapshot("elsewhere") == before


def test_a_library_for_other_calls_is_not_replaced_but_a_scratch_file_is(cli):
    other = write("aldebaran_Cijk_Alik_Bljk_SB.yaml", (EXAMPLES / "logic" / EQUALITY).read_bytes())
    shutil.copy(other, "out.yaml")
    refused, written = (cli("prune", EXAMPLES / "logic" / TWINS, out, "--drop-unused") for out in (other, "out.yaml"))
    assert (refused.code, written.code) == (2, 0) and "is a library for other calls" in refused.err
    assert other.read_bytes() == (EXAMPLES / "logic" / EQUALITY).read_bytes()


def test_a_library_is_not_replaced_by_a_file_whose_content_has_other_transposes(cli):
    out = write_yaml("x_Cijk_Ailk_Bjlk_SB.yaml", logic([[[8, 8, 1, 8], [0, 1.0]]]), flow=False)
    for transposed, code in ((True, 2), (False, 0)):
        write_yaml("tuned.yaml", logic([[[9, 9, 1, 9], [0, 1.0]]], problem={"TransposeA": transposed}), flow=False)
        assert cli("prune", "tuned.yaml", out, "--drop-unused", "--no-reroutes").code == code


@pytest.mark.slow
def test_merge_with_its_last_arguments_swapped_keeps_the_increment(cli):
    write_yaml("logic/a.yaml", logic([[[8, 8, 1, 8], [0, 1.0]]]))
    tuned = write_yaml("tuned/a.yaml", logic([[[9, 9, 1, 9], [0, 1.0]]])).read_bytes()
    shutil.copytree("logic", "out")
    for arguments in (("logic", "out", "tuned"), ("logic/a.yaml", "logic/a.yaml", "tuned/a.yaml")):
        result = cli("merge", *arguments)
        assert result.code == 2 and "the arguments are BASE INCREMENT OUT" in result.err
    assert Path("tuned/a.yaml").read_bytes() == tuned
