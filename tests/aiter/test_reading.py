"""The loaders of AITER's tables and logs, and the views of their rows."""

import gzip
import shutil

import pytest

from tests.aiter.tables import CONFIGS, FAMILY, HEADER, LOG, MAIN, miss, row, table
from tests.support import EXAMPLES, rows, write
from warehouse import Warehouse
from warehouse.base.errors import LoadError
from warehouse.loaders import registry
from warehouse.loaders.aiter import aiter_log, sheet
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source

PLAIN = table(row(16))
MOE = "256, 64, 3584, 768, 32, 4, {}, 'torch.bfloat16', 'torch.int8', 'torch.int8', 'QuantType.No', True, False"


def read(path, content):
    """The rows or calls that the file's loader makes, and its warnings."""
    source, batches = Source.at(write(path, content)), []
    out = Rows(1, source, batches.append, source.location.parent)
    registry.loader(registry.recognise(source)).load(source, out)
    found = [row[2:] for batch in batches if batch.table in ("raw_aiter_rows", "raw_aiter_calls") for row in batch.rows]
    return found, [(warning.line, warning.message) for warning in out.diagnostics]


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.replace(",", ";").replace(".", ","),
        PLAIN.replace(",", ", ").rstrip(),
        PLAIN.replace("\n", "\r\n").encode("utf-16"),
        PLAIN.replace(HEADER, HEADER.upper()).replace(",16,", ",16.0,"),
        gzip.compress(PLAIN.encode(), mtime=0),
    ],
    ids=["semicolons", "blanks", "utf-16", "spelling", "gzip"],
)
def test_a_table_reads_the_same_however_it_is_saved(content):
    assert read(MAIN, content) == ([(2, row(16).strip().split(","), 10, None, None)], [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table(row("1.024")), ":2: M is '1.024'"),
        (table(row("")), ":2: M is empty"),
        (table(row(16, kernel="a,b")), ":2: 11 cells under 10 headings"),
        (PLAIN + PLAIN, ":3: a second header"),
        (PLAIN.replace(",1,0,", ",1,2 x,"), ":2: splitK is '2 x'"),
        (table(row(16, kernel="\x1b[32mplain")), ":2: kernelName .* control character"),
        (PLAIN.replace("splitK", "us"), ":1: two columns are named"),
        (PLAIN.replace(",K,", ",depth,"), ":1: .* needs the columns K"),
        (row(16), "header of an AITER table"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(content, message):
    with pytest.raises(LoadError, match=message):
        read(MAIN, content)


@pytest.mark.parametrize("time", ["fast", "5%", "\uff15.\uff15"])
def test_a_time_that_is_no_number_gets_a_warning(time):
    assert read(MAIN, table(row(16, time)))[1] == [(2, f"us is {time!r}, which is not a number")]


def test_a_log_gives_each_miss_once_and_names_a_broken_message():
    text = "".join(
        [
            f"\x1b[33m{miss(3).strip()}\x1b[0m{miss(9)}",
            miss(3).replace(" ", "\xa0"),
            "[aiter] shape is M:7, N:640, K:2048, found padded_M: 16, N:640, K:2048 is tuned on cu_num = 256\n",
            miss(5)[:30] + "\n",
        ]
    )
    calls, warnings = read("server.log", text)
    assert calls == [(1, FAMILY, ["M", "N", "K"], [m, "640", "2048"], n, None) for m, n in (("3", 2), ("9", 1))]
    assert [line for line, _ in warnings] == [4]


@pytest.mark.parametrize(
    ("values", "first"),
    [
        ("'gfx950', " + MOE.format("<ActivationType.Gelu: 1>"), "gfx"),
        (MOE.format("'ActivationType.Gelu'"), "cu_num"),
        (MOE.format("'ActivationType.Gelu'").removeprefix("256, "), "token"),
    ],
)
def test_moe_misses_of_every_release_are_read(values, first):
    [(_, family, names, cells, *_)], _ = read("a.log", f"[aiter] [fused_moe] using 1stage default for ({values})\n")
    call = dict(zip(names, cells, strict=True))
    assert (family, names[0]) == ("tuned_fmoe", first)
    assert (call["token"], call["act_type"], call["use_g1u1"]) == ("64", "ActivationType.Gelu", "1")


@pytest.mark.parametrize("path", [MAIN, MAIN.replace("tuned", "untuned")])
def test_a_table_above_the_limit_is_refused_before_its_rows_are_read(path):
    header = "M,N,K\n" if "untuned" in path else HEADER
    with pytest.raises(LoadError, match="limit of 1,000,000 lines"):
        read(path, header + "x\n" * sheet.MAX_LINES)


def test_only_different_misses_count_towards_the_limit_of_a_log(monkeypatch):
    monkeypatch.setattr(aiter_log, "MAX_MISSES", 2)
    assert len(read("a.log", (miss(1) + miss(2)) * 3)[0]) == 2
    with pytest.raises(LoadError, match=":3: more than the limit of 2 different misses"):
        read("a.log", miss(1) + miss(2) + miss(3))


@pytest.mark.slow
def test_the_views_show_rows_in_tensiles_terms_and_the_winner_of_each_key(examples_db):
    with Warehouse(examples_db, read_only=True) as warehouse:
        sql = "SELECT gfx, m, n, batch, k, dtype, round(tflops, 2) FROM aiter_rows WHERE path LIKE '%batched%'"
        assert rows(warehouse, sql) == [("gfx950", 640, 32, 8, 2048, "i8", 58.36)]
        sql = "SELECT tokens, time_us FROM aiter_winners WHERE candidates = 2 ORDER BY tokens"
        assert rows(warehouse, sql) == [(32, 6.75), (512, 14.5)]


def test_each_example_has_its_kind():
    kinds = {path.name: registry.recognise(Source.at(path)) for path in [LOG, *CONFIGS.rglob("*.csv")]}
    assert (kinds.pop("server.log"), kinds.pop("bf16_untuned_gemm.csv")) == ("aiter_log", "aiter_untuned")
    assert set(kinds.values()) == {"aiter_table"}


@pytest.mark.parametrize("content", ["\0" + PLAIN, "", "version https://git-lfs.github.com/spec/v1\n"])
def test_a_table_without_text_fails_a_check_beside_logic_files(cli, content):
    shutil.copytree(EXAMPLES / "logic/gfx942/GridBased", "configs")
    write(MAIN, content)
    result = cli("lint", "configs")
    assert result.code == 2 and (f"{MAIN}:1: " if content else f"{MAIN}: is empty") in result.err


def test_a_damaged_logic_file_fails_a_check_beside_tables(cli):
    write(MAIN, PLAIN)
    write("configs/gfx942_Cijk_Ailk_Bljk_SB.yaml", "\0- gfx942\n")
    result = cli("lint", "configs")
    assert result.code == 2 and "Cijk_Ailk_Bljk_SB.yaml:1: a NUL byte" in result.err


@pytest.mark.parametrize("path", ["wren_bf16_tuned_gemm.csv", "model_configs/bf16_tuned_gemm_wren.csv"])
def test_a_file_that_is_named_like_a_table_fails_wherever_its_header_is_cut(path):
    header = "gfx,cu_num,M,N,K,bias,dtype,outdtype,scaleAB,bpreshuffle,libtype,solidx,splitK,us,kernelName,tflops,bw"
    for content in ["<html>404</html>\n", *(header[:end] for end in range(len(header)))]:
        with pytest.raises(LoadError):
            read(path, content)
    assert read(path, header) == ([], [])


def test_another_csv_may_have_a_family_in_its_name():
    assert registry.recognise(Source.at(write("bf16_tuned_gemm_notes.csv", "who,when\nme,today\n"))) == "csv"
