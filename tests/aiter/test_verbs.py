"""`lint`, `dedupe`, `merge` and `diff` on AITER's tables."""

import shutil
from pathlib import Path

import pytest

from tests.aiter.tables import CONFIGS, FAMILY, HEADER, MAIN, MODEL, cells, key, row, table
from tests.support import snapshot, write
from warehouse import WarehouseError, dedupe, diff, lint, merge
from warehouse.db import catalog

pytestmark = pytest.mark.slow


def test_lint_has_a_finding_for_every_rule():
    shutil.copytree(CONFIGS, "configs")
    shutil.copy("configs/bf16_tuned_gemm.csv", "configs/old_bf16_tuned_gemm.csv")
    found = cells(lint("configs").findings, "path line severity rule")
    assert {(Path(path).stem, *rest) for path, *rest in found} == {
        (FAMILY, 4, "defect", "short_row"),
        ("bf16_tuned_gemm", 3, "defect", "duplicate_key"),
        ("bf16_tuned_gemm", 4, "defect", "duplicate_key"),
        ("bf16_tuned_gemm", 4, "warning", "unusable_time"),
        ("heron_bf16_tuned_gemm", 4, "warning", "large_error"),
        ("old_bf16_tuned_gemm", None, "note", "outside_family"),
        ("old_bf16_tuned_gemm", 4, "warning", "unusable_time"),
        ("tuned_fmoe", 3, "warning", "shadowed_row"),
        ("tuned_fmoe", 4, "warning", "unreachable_row"),
        ("tuned_fmoe", 5, "note", "unreachable_row"),
    }
    rules = {name for name in catalog.definitions() if name.startswith("_aiter_lint_")}
    assert {f"_aiter_lint_{rule}" for *_, rule in found} == rules


@pytest.mark.parametrize("command", [["dedupe", "configs", "--in-place"], ["lint", "configs", "--fix"]])
def test_only_the_lines_of_losers_are_removed_and_a_time_of_0_loses(cli, command):
    odd = row(8, "5.50").replace(",", ", ").replace("\n", "\r\n")
    write(MAIN, table(odd, row(16, 7), row(32, 0), row(64), row(128, "inf"), "\n"))
    write(MODEL, table(row(16, 6), row(32, 99), row(64), row(128, 0), row(256, 2), row(256, 3)))
    assert cli(*command).code == 0
    assert Path(MAIN).read_bytes().decode() == table(odd, row(64), row(128, "inf"), "\n")
    assert Path(MODEL).read_text() == table(row(16, 6), row(32, 99), row(256, 2))


def test_the_untuned_file_adds_columns_to_the_key():
    write(MAIN, HEADER.replace("\n", ",layout\n") + row(16).replace("\n", ",a\n") + row(16).replace("\n", ",b\n"))
    assert len(dedupe("configs").duplicates) == 1
    write(MAIN.replace("tuned", "untuned"), "M,N,K,layout\n")
    assert len(dedupe("configs").duplicates) == 0


def test_merge_replaces_a_row_where_it_stands_and_adds_new_keys_to_the_main_file():
    write(MAIN, table(row(16), row(32), row(64, 0)))
    write(MODEL, table(row(128)))
    write("result.csv", table(row(16, 9, "new"), row(32, 0, "new"), row(64, 8, "new"), row(128, 2, "new"), row(256)))
    report = merge("configs", "result.csv", "out/configs")
    assert [row["outcome"] for row in report.sizes] == ["kept", "kept", "improved", "improved", "added"]
    assert Path("out", MAIN).read_text() == table(row(16), row(32), row(64, 8, "new"), row(256))
    assert Path("out", MODEL).read_text() == table(row(128, 2, "new"))

    before = snapshot("configs")
    forced = merge("configs", "result.csv", "configs", force=True, dry_run=True)
    assert [row["outcome"] for row in forced.sizes][:2] == ["worsened", "replaced"]
    assert "+" + row(16, 9, "new") in forced.diff and snapshot("configs") == before


def test_merge_adds_a_column_that_a_new_row_needs():
    write(MAIN, table(row(16)).replace("gfx,", "").replace("gfx950,", ""))
    write("result.csv", table(row(16).replace("gfx950", "gfx1250")))
    merge(MAIN, "result.csv", MAIN)
    assert [line.rpartition(",")[2] for line in Path(MAIN).read_text().splitlines()] == ["gfx", "gfx950", "gfx1250"]


def test_merge_does_not_guess_the_family_or_pass_over_a_damaged_table():
    write(MAIN, table(row(16)))
    other = write("configs/a4w4_blockscale_tuned_gemm.csv", table(row(16)))
    write("result.csv", table(row(32)))
    with pytest.raises(WarehouseError, match="fits 2 families"):
        merge("configs", "result.csv", "out")
    write(other, table(row("x")))
    with pytest.raises(WarehouseError, match="M is 'x'"):
        merge("configs", "result.csv", "out")
    assert not Path("out").exists()


def test_diff_names_each_kind_of_change():
    write("a.csv", table(*map(row, range(1, 7))))
    write("b.csv", table(row(2, 4), row(3, 7), row(4, 0), row(5, kernel="new"), row(6, 5.51), row(7)))
    changes = ["removed", "improved", "regressed", "incomparable", "changed", None, "added"]
    expected = {key(m): change for m, change in enumerate(changes, 1) if change}
    assert dict(cells(diff("a.csv", "b.csv").changes, "item change")) == expected


TAGGED = HEADER.replace("\n", ",_tag\n")


@pytest.mark.parametrize(
    "increment",
    [
        table(row(32), "gfx950,25"),
        table(row(32), "gfx950,256,16,640,2048,1,0,1"),
        table(row(32), "gfx950,256,16,640,2048,1,0,1\n", row(64)),
        "gfx,cu_num,M,N,K,kernelId,splitK,us\ngfx950,256,32,640,2048,1,0,5\ngfx950,256,16,640,2048,1,0,1",
    ],
    ids=["in the key", "in us", "not the last row", "in the last cell"],
)
def test_merge_refuses_a_cut_off_row(cli, increment):
    write(MAIN, table(row(16)))
    write("result.csv", increment)
    result = cli("merge", "configs", "result.csv", "configs")
    assert result.code == 2 and "result.csv:3: " in result.err and "cut off" in result.err
    assert Path(MAIN).read_text() == table(row(16))


def test_merge_takes_a_row_without_its_tag_and_only_warns_if_a_whole_row_has_no_line_end():
    write(MAIN, table(row(16)))
    write("result.csv", TAGGED + row(32) + row(64).rstrip())
    warnings = merge("configs", "result.csv", "configs").warnings
    assert Path(MAIN).read_text() == table(row(16), row(32), row(64))
    assert [warning.line for warning in warnings if "line end" in warning.message] == [3]


def test_a_new_column_does_not_complete_a_cut_off_row_of_the_base():
    write(MAIN, table("gfx950,256,16,640,2048,1,0,1\n"))
    write("result.csv", TAGGED + row(32).replace("\n", ",new\n"))
    with pytest.raises(WarehouseError, match=f"{MAIN}:2: the row is cut off"):
        merge("configs", "result.csv", "out")


def test_merge_warns_of_a_large_error_in_each_row_that_it_takes():
    write(MAIN, table(row(16), row(32)))
    write("result.csv", table(row(16, 2), row(32, 9), row(64)).replace(",0.0\n", ",0.9\n") + row(128))
    warnings = merge("configs", "result.csv", "out").warnings
    assert [(warning.path, warning.line) for warning in warnings] == [("result.csv", 2), ("result.csv", 4)]
    assert "the error is 90.0%" in warnings[0].message


def test_a_row_of_a_table_without_us_is_removed_only_if_it_is_a_copy(cli):
    write(MAIN, table(row(16, 9)))
    write(MODEL, table(row(16, 2), row(32, 9), row(32, 2), row(64), row(64)).replace(",us,", ",time_us,"))
    before = snapshot("configs")
    assert cells(lint("configs").findings, "line rule fixable") == [
        (2, "duplicate_key", False),
        (4, "duplicate_key", False),
        (6, "duplicate_key", True),
        (None, "unusable_time", False),
    ]
    result = cli("dedupe", "configs", "--in-place")
    assert result.code == 2 and f"{MODEL}:2: " in result.err and snapshot("configs") == before
    assert lint("configs", fix=True).defects == 2 and Path(MODEL).read_text().count("\n") == 5


def test_a_mistyped_number_passes_no_check(cli):
    write(f"old/{FAMILY}.csv", table(row(16, 3.5), row(32, 3.5)))
    write(f"new/{FAMILY}.csv", table(row(16, "9O.5"), row(32, "N/A")))
    result = cli("diff", "old", "new")
    assert result.code == 2 and ".csv:2: not compared" in result.err and ".csv:3: not compared" not in result.err
    assert cli("diff", "new", "old").code == cli("diff", "new", "new").code == 0

    write(MAIN, table(row(16, 3.5), row(16, "1.5\u200b", "other"), row(32).replace(",0.0\n", ",O.9\n")))
    before = snapshot("configs")
    assert cli("dedupe", "configs", "--in-place").code == 2 and snapshot("configs") == before
    assert (4, "the error is O.9, which is not a number") in cells(lint("configs").findings, "line message")


def test_merge_warns_if_it_compares_rows_of_a_table_without_us():
    write(MAIN, table(row(16)))
    write("result.csv", table(row(16, 2)).replace(",us,", ",time_us,"))
    for base, increment in [(MAIN, "result.csv"), ("result.csv", MAIN)]:
        warning = merge(base, increment, "out.csv", dry_run=True).warnings[0]
        assert warning.path == "result.csv" and "no column us" in warning.message


def test_1_us_with_no_tflops_is_a_placeholder():
    write(MAIN, "cu_num,M,N,K,us,tflops\n80,1,8,8,1.0,0.0\n80,2,8,8,1.0,0.5\n80,3,8,8,1.5,0.0\n80,1,8,8,900,0.5\n")
    assert cells(lint("configs").findings, "line message") == [
        (2, f"the key is also in line 5 of {FAMILY}.csv, which is measured"),
        (2, "us is 1.0 with a tflops of 0, which is not a measurement"),
    ]
