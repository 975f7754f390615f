"""The rules for operator files and traces: rows in, rows out."""

import pytest

from tests.rules import rule_rows, table
from warehouse.loaders.core.delimited import column_key

FILES = table("file_id collection path", (1, "a", "k0"), (2, "a", "k1"), (3, "a", "o"), (4, "b", "o"))
TRACES = table("file_id layout", (1, "kernel_details"), (2, "kernel_details"), (3, "op_summary"), (4, "op_summary"))
LAUNCHES = table(
    "file_id row_no input_shapes duration_us",
    *[(1, 1, "8", 1), (1, 2, "N/A", 50), (2, 1, "8", 2), (2, 2, "8", 9), (2, 3, "8", None)],
    *[(3, 1, "8", 100), (3, 2, "N/A", 100), (4, 1, "8", 7)],
    type="Add",
    output_shapes="8",
)


def of_traces(query, **more):
    return rule_rows(query, raw_files=FILES, raw_traces=TRACES, raw_trace_kernels=LAUNCHES, **more)


def test_the_unmeasured_row_is_the_duplicate():
    found = rule_rows(
        "SELECT row_no, repeats, case_row_no, signature_row_no, latency_ratio FROM profile_duplicates ORDER BY 1",
        raw_files=FILES,
        raw_sheets=table("file_id operator", (1, "Attention")),
        raw_profile_rows=table(
            "row_no case_key latency_us", (1, "128", None), (2, "4096", 8), (3, "128", 2), file_id=1, signature="s"
        ),
    )
    assert found == [(1, "case", 3, 2, 1), (3, "signature", 3, 2, 4)]


def test_an_op_summary_is_pooled_only_without_kernel_details():
    assert of_traces("SELECT collection, path FROM trace_files WHERE NOT pooled") == [("a", "o")]


def test_launches_are_averaged_by_trace_and_by_collection():
    figures = "SELECT collection, path, launches, mean_us, median_us FROM {} ORDER BY 1, 2"
    assert of_traces(figures.format("trace_pooled_operators")) == [("a", "k0", 3, 4, 2), ("b", "o", 1, 7, 7)]
    assert of_traces(figures.format("trace_operators")) == [
        ("a", "k0", 1, 1, 1),
        ("a", "k1", 2, 5.5, 5.5),
        ("a", "o", 1, 100, 100),
        ("b", "o", 1, 7, 7),
    ]


def test_counters_are_pooled_by_heading():
    found = of_traces(
        "SELECT collection, counter, mean FROM trace_pooled_counters",
        _trace_counter_columns=table("file_id column_no", (1, 1), (2, 2), (3, 1), heading="mac_ratio"),
        raw_sheet_rows=table("file_id row_no cells", (1, 1, ["1", "9"]), (2, 1, ["9", "2"]), (3, 1, ["9", "9"])),
    )
    assert found == [("a", "mac_ratio", 1.5)]


def test_skipped_launches_count_only_in_pooled_traces():
    found = of_traces("FROM trace_pooled_skips ORDER BY reason", raw_trace_ragged=[{"file_id": 2}, {"file_id": 3}])
    assert found == [("a", "no duration", 1, None), ("a", "no shapes", 1, 50), ("a", "ragged row", 1, None)]


@pytest.mark.parametrize(
    ("heading", "key", "role"),
    [
        ("\uff29nput\u3000Shapes", "inputshapes", "base"),
        ("'Input\u202fData-Types'\t", "inputdatatypes", "base"),
        ("Wait\uff08 \u00b5s \uff09", "wait(\u03bcs)", "measurement"),
        ("wait\u00a0us", "waitus", "measurement"),
        ('"EP\uff3fSize"', "epsize", "case"),
        ("序列 长度", "序列长度", "case"),
    ],
)
def test_loaders_and_views_give_a_heading_the_same_key(heading, key, role):
    found = rule_rows("SELECT column_key, role FROM _sheet_columns", raw_sheet_columns=[{"heading": heading}])
    assert found == [(key, role)]
    assert column_key(heading) == key
