"""Files as people save and name them, through the commands that read and write them."""

import codecs
import gzip
import shutil
from pathlib import Path

import pytest

from tests.support import EQUALITY, EXAMPLES, rows, snapshot, write

LOGIC = f"logic/{EQUALITY}"
MATMUL = "profiles/operators/MatMulV2.csv"
ATTENTION = "profiles/operators/FusedInferAttentionScore.csv"
TRACE = "profiles/trace/kernel_details.csv"
INCREMENT = f"tuning/increment/{Path(LOGIC).name}"
DEFECTS = f"tuning/defects/{Path(LOGIC).name}"
SIZES = "sizes/retired.csv"

# `@` stands for the folder of the inputs, and `>` for that of the outputs.
EDITS = {
    "prune": f"prune @{LOGIC} >edited @{SIZES} --drop-unused",
    "merge": f"merge @{LOGIC} @{INCREMENT} >edited",
    "dedupe": f"dedupe @{MATMUL} --out >edited",
    "extend": f"extend @{ATTENTION} @profiles/attention_shapes.csv --out >edited",
    "extend by grid": f"extend @{MATMUL} --grid @profiles/grid.yaml --out >edited",
}
COMMANDS = EDITS | {
    "lint": f"lint @{DEFECTS} --fix --format csv",
    "winners": "winners @results -w -1 --format csv",
    "coverage": "coverage @sizes/workload.yaml @logic --format csv --output >coverage.csv",
    "aggregate": f"aggregate @{TRACE} --out >operators",
    "verify": "verify @dumps/faulty --report >report.csv",
    "diff of logic": f"diff @{LOGIC} @{INCREMENT} --format csv",
    "diff of runs": "diff @results/monday.log @results/friday.log --format csv",
    **{
        f"convert {path.name}": f"convert @sizes/{path.name} -o full_csv --output >sizes.csv"
        for path in sorted((EXAMPLES / "sizes").iterdir())
    },
}
FORMS = {
    "UTF-8 with mark, CRLF": lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
    "UTF-16, CR": lambda data: data.decode().replace("\n", "\r").encode("utf-16"),
}
ODD = 'it\'s "a" [b]* {c} $1 é 模型=100%'


def outcome(cli, command, folder, form=bytes):
    """The exit code, the text and the files of a command, run in `folder` on the examples saved in `form`."""
    for name, data in snapshot(EXAMPLES).items():
        write(f"{folder}/in/{name}", form(data))
    words = [word.replace("@", f"{folder}/in/").replace(">", f"{folder}/out/") for word in command.split()]
    code, out, err = cli(*words)
    assert code < 2, err
    text = (out + err).replace(folder.replace('"', '""'), "").replace(folder, "").replace('"', "")
    files = snapshot(f"{folder}/out") | {"fixed": Path(folder, "in", DEFECTS).read_bytes()}
    return code, text, files


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.slow
def test_a_command_does_the_same_however_its_files_are_saved_and_named(cli, name):
    code, text, files = outcome(cli, COMMANDS[name], "clean")
    for number, form in enumerate(FORMS.values()):
        kept_dialect = {path: form(data) if path in ("edited", "fixed") else data for path, data in files.items()}
        assert outcome(cli, COMMANDS[name], f"{ODD} {number}", form) == (code, text, kept_dialect)


@pytest.mark.slow
def test_the_commands_on_a_warehouse_take_any_path(cli):
    folder, db = Path(ODD, ODD), ("--db", f"{ODD}/{ODD}.duckdb")
    shutil.copytree(EXAMPLES, folder)
    count = "SELECT count(*) AS entries FROM logic_sizes WHERE m = 48"
    for command in (
        ["sync", folder],
        ["export", ODD, "--out", f"out/{ODD}"],
        ["publish", f"{ODD}.duckdb"],
        ["publish", f"common {ODD}", "--parquet"],
        ["report", f"{ODD}.html"],
        ["query", "--file", write(f"{ODD}.sql", count), "--output", f"{ODD}.csv"],
        ["query", count, "--output", f"{ODD}.parquet"],
        ["coverage", folder / "sizes/workload.yaml", ODD],
        ["diff", ODD, ODD],
        ["drop", ODD],
    ):
        result = cli(*command, *db)
        assert result.code == 0, result.err
    assert snapshot(f"out/{ODD}/logic") == snapshot(EXAMPLES / "logic")
    expected = Path(f"{ODD}.csv").read_text()
    assert expected not in ("", "entries\n0\n")
    assert cli("query", count, "--format", "csv", "--parquet", f"common {ODD}").out == expected
    assert Path(f"{ODD}.parquet").read_bytes().startswith(b"PAR1")


def edit(cli, name, source, out):
    words = EDITS[name].replace("@", f"{EXAMPLES}/").replace(">edited", out).split()
    result = cli(words[0], source, *words[2:])
    assert result.code == 0, result.err


@pytest.mark.parametrize("name", EDITS)
@pytest.mark.slow
def test_the_name_of_out_says_whether_it_is_gzipped_and_whether_it_is_a_folder(cli, name):
    source = EXAMPLES / EDITS[name].split()[1].removeprefix("@")
    edit(cli, name, source, "new/")
    expected = Path("new", source.name).read_bytes()
    assert expected != source.read_bytes()
    edit(cli, name, source, "zipped.gz")
    assert gzip.decompress(Path("zipped.gz").read_bytes()) == expected
    edit(cli, name, write(f"{source.name}.gz", gzip.compress(source.read_bytes())), "plain")
    assert Path("plain").read_bytes() == expected


@pytest.mark.slow
def test_a_file_without_edits_follows_its_new_name_too_but_not_its_old_one(cli):
    text = codecs.BOM_UTF8 + (EXAMPLES / LOGIC).read_bytes()
    write("logic.yaml", zipped := gzip.compress(text))
    for out, expected in (("other.yaml", text), ("other.gz", zipped), ("folder/logic.yaml", zipped)):
        assert cli("prune", "logic.yaml", out, "--where", "false").code == 0
        assert Path(out).read_bytes() == expected


def test_printed_rows_are_gzipped_for_a_gz_name(cli, examples_db):
    cli("query", "SELECT 1 AS one", "--output", "rows.csv.gz", "--db", examples_db)
    assert gzip.decompress(Path("rows.csv.gz").read_bytes()) == b"one\n1\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Input Shapes,Input Formats\n1,N\0D\n", "given.csv:2: a NUL byte"),
        (b"PK\3\4\x14\0\6\0", "given.csv:1: a NUL byte"),
        (b"version https://git-lfs.github.com/spec/v1\n", "given.csv:1: this is a Git LFS pointer"),
        (gzip.compress(b"patterns: {}\n" * 9, mtime=0)[:-12], "given.csv: broken gzip data"),
    ],
)
@pytest.mark.parametrize(
    "command",
    [["dedupe"], ["convert"], ["lint"], ["aggregate", "--out", "out"], ["extend", EXAMPLES / MATMUL, "--grid"]],
    ids=lambda command: command[0],
)
def test_a_file_that_is_no_text_gets_its_cause(cli, command, content, cause):
    result = cli(*command, write("given.csv", content))
    assert (result.code, result.err[: len(cause)]) == (2, cause)


@pytest.mark.parametrize("form", [bytes, gzip.compress, *FORMS.values()])
@pytest.mark.parametrize(("name", "line"), [(MATMUL, 8), (TRACE, 8), (SIZES, None), ("other/machines.csv", None)])
@pytest.mark.slow
def test_a_tools_csv_that_ends_within_a_number_gets_a_warning(wh, name, line, form):
    whole = (EXAMPLES / name).read_bytes()
    assert wh.sync(write(f"whole/{name}", form(whole))).warnings == []
    warnings = wh.sync(write(f"cut/{name}", form(whole.rstrip(b"\nN/A"))), name="cut").warnings
    assert [(warning.line, "cut off" in warning.message) for warning in warnings] == ([(line, True)] if line else [])


def test_call_counts_may_add_up_to_a_bigint_and_no_further(wh):
    text = "m,n,k,calls\n" + f"1,2,3,{9 * 10**17}\n" * 10
    wh.sync(write("s/sizes.csv", text))
    assert rows(wh, "SELECT calls FROM gemm_sizes_unique") == [(9 * 10**18,)]
    [error] = wh.sync(write("s/sizes.csv", f"{text}1,2,3,{9 * 10**17}\n")).errors
    assert str(error).startswith("s/sizes.csv:12: the call counts up to here add up to 2^63")


@pytest.mark.slow
def test_a_row_of_units_is_no_template(cli):
    write("Add.csv", before := "Input Shapes,Input Data Types,Output Shapes,Duration(us)\n,,,us\n8,FLOAT,8,2.5\n")
    write("shapes.csv", "Input Shapes,Output Shapes\n16,16\n")
    result = cli("extend", "Add.csv", "shapes.csv")
    assert result == (2, "", "Add.csv: row 1 has no shapes or types to serve as the template; pick another\n")
    assert cli("extend", "Add.csv", "shapes.csv", "--template", "2").code == 0
    assert Path("Add.csv").read_text() == f"{before}16,FLOAT,16,0\n"


def test_a_blank_before_a_quoted_shape_is_named_as_the_cause(cli):
    shapes = write("shapes.csv", 'Input Shapes, Output Shapes\n"8,4;2,4", "8,2"\n')
    error = cli("extend", EXAMPLES / MATMUL, shapes, "--dry-run").err
    assert error == "shapes.csv:2: ragged row: 3 cells under 2 headings; remove the blanks before its opening quotes\n"
