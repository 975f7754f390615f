"""PyTorch profiler traces as workloads."""

import gzip
import json

import pytest

import warehouse
from tests.support import EXAMPLES, read_csv, rows, write
from warehouse import Warehouse, WarehouseError
from warehouse.db.database import Database
from warehouse.ingest.workloads import read_workload
from warehouse.loaders.core import json_array
from warehouse.loaders.core.source import MAX_FILE_BYTES, Source
from warehouse.storage.devices import with_traced_device

STEP = EXAMPLES / "torch/step.pt.trace.json"
MI300 = {"id": 0, "name": "", "computeMajor": 9, "computeMinor": 4, "warpSize": 64, "numSms": 304}
MI250 = MI300 | {"computeMinor": 0, "numSms": 104}
H100 = MI300 | {"name": "NVIDIA H100", "computeMinor": 0, "warpSize": 32, "numSms": 132}
FP8 = "c10::Float8_e4m3fnuz"


def call(number, op="mm", dims=([2, 3], [3, 5]), strides=([3, 1], [1, 3]), types=("float", "float")):
    args = {"External id": number, "Input Dims": dims, "Input Strides": strides, "Input type": types}
    return {"cat": "cpu_op", "name": f"aten::{op}", "dur": 999, "args": args}


def launch(number, name="gemm", dur=1.0, device=0):
    return {"cat": "kernel", "name": name, "dur": dur, "args": {"External id": number, "device": device}}


def trace(*events, devices=(MI300,)):
    return json.dumps({"deviceProperties": devices, "traceEvents": events}, indent=1)


def read(content, *queries):
    """The warnings, and the rows of each query."""
    with Database() as database:
        warnings = read_workload(database, write("trace.json", content))
        return [warning.message for warning in warnings], *map(database.execute, queries)


def test_a_synced_trace_has_its_gemms_and_its_shapeless_launches(examples_db):
    with Warehouse(examples_db, read_only=True) as synced:
        columns = "line, op, m, n, batch, k, trans_a || trans_b, dtype, bias, calls, launches, time_us"
        assert rows(synced, f"SELECT {columns} FROM gpu_trace_gemms ORDER BY size_no") == [
            (5, "aten::mm", 4096, 4096, 1, 4096, "TN", "bf16", False, 2, 2, 480),
            (9, "aten::mm", 3072, 128, 1, 768, "TN", "bf16", False, 3, 3, 53),
            (15, "aten::addmm", 4096, 16, 1, 4096, "TN", "bf16", True, 1, 2, 30),
            (18, "aten::bmm", 100, 64, 4, 512, "NN", "f16", False, 1, 1, 12),
        ]
        assert rows(synced, "SELECT time_pct, tflops, arch, cu_count FROM gpu_trace_gemms WHERE size_no = 1") == [
            (pytest.approx(100 * 480 / 575), pytest.approx(2 * 4096**3 / 240e6), "gfx942", 304)
        ]
        assert rows(synced, "SELECT launches, time_us FROM gpu_trace_kernels WHERE size_no IS NULL") == [(1, 25)]


def test_the_traces_of_one_folder_keep_their_own_events(wh):
    for rank in (1, 2):
        write(f"ranks/{rank}.json", trace(call(1), launch(1, dur=rank)))
    assert not wh.sync("ranks").errors
    assert rows(wh, "SELECT path, time_us FROM gpu_trace_gemms ORDER BY path") == [("1.json", 1), ("2.json", 2)]


def test_each_operator_and_layout_gives_its_blas_call():
    batched = {"dims": [[1], [7, 2, 3], [7, 3, 5], [], []], "strides": [[1], [6, 1, 2], [15, 5, 1], [], []]}
    scaled = {"dims": [[2, 3], [3, 5], [2, 1], [], [5]], "types": [FP8, FP8, "float", "float", "c10::Half"]}
    events = [call(1), call(2, "baddbmm", **batched, types=["c10::Half"] * 3), call(3, "_scaled_mm", **scaled)]
    events += [call(4, strides=[[6, 2], [10, 2]]), call(5, strides=None), call(6)]
    events += [*map(launch, range(1, 6)), launch(6, "Cijk_Ailk_Bjlk_S_MX_B_MT16x16x8")]
    columns = "m, n, batch, k, trans_a || trans_b, dtype, compute_dtype, bias_dtype, scale_a, scale_b"
    assert read(trace(*events), f"SELECT {columns} FROM gemm_sizes ORDER BY size_no") == (
        [],
        [
            (5, 2, 1, 3, "TN", "f32", None, None, "none", "none"),
            (5, 2, 7, 3, "NT", "f16", "f32", "f16", "none", "none"),
            (5, 2, 1, 3, "TN", "fp8_fnuz", "f32", "f16", "scalar", "vector"),
            (5, 2, 1, 3, "NN", "f32", None, None, "none", "none"),
            (5, 2, 1, 3, None, "f32", None, None, "none", "none"),
            (5, 2, 1, 3, "NT", "f32", "xf32", None, "none", "none"),
        ],
    )


@pytest.mark.parametrize(
    ("events", "warning"),
    [
        ([launch(None, "Cijk_Alik_Bljk_SB", 3)], "1 with 3.0 us, 75.0% of the GEMM time. They were replayed"),
        ([call(2, dims=None), launch(2, dur=3)], "1 with 3.0 us, 75.0% of the GEMM time. Record with record_shapes"),
        ([call(2, dims=[[2, 3], [4, 5]]), launch(2)], "without a shape are left out: 1 with"),
        ([call(2, "_int_mm"), launch(2, "Cijk_Alik_Bljk_I8")], "Some belong to aten::_int_mm"),
        ([call(2), call(2, "relu"), launch(2)], "share their External id"),
        ([call(2)], "without a launch on the GPU are left out: 1"),
    ],
)
def test_what_is_left_out_is_reported(events, warning):
    warnings, gemms = read(trace(call(1), launch(1), *events), "SELECT calls, time_us FROM gemm_sizes")
    assert warning in " ".join(warnings)
    assert gemms == [(1, 1)]


def test_the_launches_of_an_operator_that_is_named_like_a_gemm_have_no_shape():
    gemms = ["_C::cutlass_scaled_mm", "_rocm_C::wvSplitK", "aiter::gemm_a16w16", "aten::_int_mm", "aten::addbmm"]
    others = ["_C::gemma_rms_norm", "aten::upsample_bilinear2d", "c10d::comm_split", "triton_poi_fused_addmm_relu_0"]
    events = [call(1), launch(1, dur=10)]
    for number, name in enumerate(gemms + others, 2):
        events += [call(number) | {"name": name}, launch(number, "not_tensile", 18)]
    [warning], shapeless = read(trace(*events), "SELECT op FROM gpu_trace_kernels WHERE size_no IS NULL ORDER BY op")
    assert "5 with 90.0 us, 90.0% of the GEMM time. Some belong to _C::cutlass_scaled_mm" in warning
    assert shapeless == [(name,) for name in gemms]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("relu", "\xff").encode("latin-1"),
        lambda text: json.dumps(dict(reversed(json.loads(text).items())), separators=(",", ":")),
    ],
    ids=["gzip", "utf-16", "bad byte", "one line with the devices last"],
)
def test_the_way_of_saving_does_not_matter(save):
    sql = "SELECT sum(calls), sum(time_us), max(cu_count) FROM gpu_trace_gemms"
    assert read(save(STEP.read_text()), sql)[1] == [(7, 575, 304)]


@pytest.mark.slow
def test_a_long_trace_is_read_in_parts(monkeypatch):
    monkeypatch.setattr(json_array, "PART_BYTES", 1000)
    filler = {"cat": "python_function", "name": '},{"cat": ' * 10_000}
    events = [call(1), *[filler] * 20, call(2, dims=[[7, 3], [3, 5]]), *[filler] * 20, launch(1), launch(2, dur=4)]
    text = trace(*events)
    lines = [number for number, line in enumerate(text.splitlines(), 1) if "aten::mm" in line]
    found = read(text, "SELECT line, n, time_us FROM gemm_sizes ORDER BY line")
    assert found == ([], [(lines[0], 2, 1), (lines[1], 7, 4)])
    after_the_fault = text[: text.index('"dur": 4,')].count("\n") + 2
    with pytest.raises(WarehouseError, match=rf"trace.json:{after_the_fault}: damaged JSON \(Expecting ','"):
        read(text.replace('"dur": 4,', '"dur": 4'))


@pytest.mark.parametrize("options", [{"indent": 1}, {"sort_keys": True, "separators": (",", ":")}])
def test_parts_end_between_events_whatever_their_keys_and_nested_objects(monkeypatch, options):
    monkeypatch.setattr(json_array, "PART_BYTES", 500)
    nested = {"name": "é" * 99, "ph": "i", "args": {"items": [{"name": 1}, {"name": 2, "cat": "x"}, {}]}}
    events = [event for no in range(1, 99) for event in (call(no), nested, {}, launch(no) | {"cat": "KERNEL"})]
    text = json.dumps({"traceEvents": events, "z": [{"id": 0}] * 99}, ensure_ascii=False, **options)
    parts = list(json_array.LongArray(Source.at(write("a.json", text)), "traceEvents", {"ph", "dur"}).parts())
    assert len(parts) > 20
    assert [event for part in parts for event in json.loads(part)] == json.loads(text)["traceEvents"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (STEP.read_text()[:2000], r"trace.json:\d+: .* cut off"),
        (STEP.read_text().replace('"dur": 17,', '"dur": 17'), "trace.json.*: damaged JSON"),
        (STEP.read_text() * 2, "trace.json.*damaged"),
        (trace(call(1), launch(1, dur="slow")), "no duration"),
        (trace(call(1), [launch(1)], launch(1)), "not an event"),
        (trace(call(1), launch(1, dur=-1)), "no duration"),
        (trace(call(1), launch(1), launch(0.9)), "External id 0.9 is not a whole number"),
        (trace(call(1), launch(1), call("1x")), r"trace.json:\d+: the External id 1x is not"),
        (trace(call(1, dims=None), launch(1)), "record_shapes=True; no size is left"),
        (trace(), "lists no size"),
    ],
    ids=[
        "cut off",
        "comma",
        "twice",
        "text as time",
        "nested list",
        "negative time",
        "0.9",
        "1x",
        "no shapes",
        "empty",
    ],
)
def test_a_bad_trace_is_refused(content, message):
    with pytest.raises(WarehouseError, match=message):
        read(content)


@pytest.mark.slow
def test_a_trace_above_a_limit_is_refused_before_it_is_read():
    with write("large.json", trace(*[call(1)] * 1000)).open("ab") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(WarehouseError, match=r"large\.json: larger than the limit of 20 GB"):
        warehouse.convert("large.json")
    with pytest.raises(WarehouseError, match="no list traceEvents in its first 4 MB"):
        read('{"schemaVersion": 1, "deviceProperties": [' + "{}," * (json_array.MAX_OUTSIDE_BYTES // 2))


@pytest.mark.parametrize(
    ("devices", "ran", "options", "chosen"),
    [
        ([MI300], launch(1, device=2), (None, None), ("gfx942", 304)),
        ([MI300, MI250 | {"id": 1}], launch(1, device=1), (None, None), ("gfx90a", 104)),
        ([MI300], launch(1, "Cijk_Alik_Bljk_SB_ISA950_K1"), (None, None), ("gfx950", 304)),
        ([MI300 | {"warpSize": 64.0, "numSms": "304"}], launch(1), (None, None), ("gfx942", 304)),
        ([H100], launch(1), (None, None), (None, None)),
        ([], launch(1), (None, None), (None, None)),
        ([MI300], launch(1), (None, 0), ("gfx942", 0)),
        ([MI300], launch(1), ("GFX942:xnack-", None), ("gfx942", 304)),
        ([MI300], launch(1), ("gfx90a", None), ("gfx90a", None)),
    ],
)
def test_the_device_completes_the_options(devices, ran, options, chosen):
    with Database() as database:
        read_workload(database, write("trace.json", trace(call(1), ran, devices=devices)))
        assert with_traced_device(database, *options) == chosen


@pytest.mark.slow
def test_which_shows_the_traced_kernel_beside_the_predicted_one(cli, logic_folder):
    write("trace.json", STEP.read_text().replace("MT256x256x64", "MT8x8x8"))
    printed = cli("which", "trace.json", logic_folder).out
    assert "line 5: 4096,4096,1,4096 TN bf16 on gfx942 with 304 CUs: exact" in printed
    assert "MT256x256x64_GSU1\n  traced   Cijk_Alik_Bljk_BBS_BH_MT8x8x8_GSU1\n" in printed
    assert "gfx90a" not in printed
    refused = cli("which", "trace.json", logic_folder / "gfx90a")
    assert (refused.code, "gfx942, the trace's device (--arch chooses another)" in refused.err) == (2, True)


@pytest.mark.slow
def test_the_traced_device_counts_for_aiters_tables_too():
    linear = call(1, dims=[[32, 3584], [3584, 1536]], strides=[[3584, 1], [1, 3584]], types=["c10::BFloat16"] * 2)
    found = warehouse.which(write("trace.json", trace(linear, launch(1))), EXAMPLES / "aiter/configs").selections
    assert [(row["gfx"], row["cu_num"], row["time_us"]) for row in found] == [("gfx942", 304, 9.75)]


@pytest.mark.slow
def test_aiters_coverage_is_weighed_by_time_too(cli):
    def linear(number, tokens, dtype="c10::BFloat16", outputs=1536):
        return call(number, dims=[[tokens, 3584], [3584, outputs]], strides=[[3584, 1], [1, 3584]], types=[dtype] * 2)

    calls = [linear(1, 32), linear(2, 7, outputs=8), linear(3, 9, outputs=8), linear(4, 5, FP8, outputs=8)]
    write("trace.json", trace(*calls, launch(1, dur=60), launch(2, dur=5), launch(3, dur=25), launch(4, dur=10)))
    report = warehouse.coverage("trace.json", EXAMPLES / "aiter/configs")
    assert [(row["n"], row["traced_us"]) for row in report.problems] == [(9, 25), *[(5, 10)] * 4, (7, 5), (32, 60)]
    assert (
        "1 of 7 calls tuned, 60.0% of the measured time"
        in cli("coverage", "trace.json", EXAMPLES / "aiter/configs").err
    )


@pytest.mark.slow
def test_work_is_weighed_by_time_and_not_by_flops(cli, logic_folder):
    write("trace.json", STEP.read_text().replace('"dur": 12,', '"dur": 1437,'))
    report = warehouse.coverage("trace.json", logic_folder)
    assert [(row["m"], row["work_pct"]) for row in report.problems][:2] == [(100, 71.85), (4096, 24)]
    assert [(row["arch"], row["cu_count"], row["covered_work_pct"]) for row in report.summary] == [("gfx942", 304, 24)]
    changed = cli("diff", logic_folder / "gfx942/Equality", EXAMPLES / "tuning/increment", "--workload", "trace.json")
    assert "24.0% of the work by measured time" in changed.err
    assert "without a shape" in changed.err


def test_real_traces_agree_with_the_reference(wh, shared):
    assert wh.sync(shared / "data/torch_traces").errors == []
    columns = ("trace", "op", "m", "n", "batch", "k", "trans_a", "trans_b", "a_type", "b_type", "bias", "calls")
    columns += ("launches", "time_us", "kernel", "arch", "cus")
    found = rows(
        wh,
        """
        SELECT path, t.op, t.m, t.n, t.batch, t.k, trans_a, trans_b, dtype, dtype, bias, t.calls, t.launches,
            printf('%.3f', t.time_us), t.kernel, d.arch, d.cu_count
        FROM gpu_trace_kernels AS t
        LEFT JOIN gpu_trace_gemms USING (collection, path, size_no)
        JOIN (SELECT DISTINCT path, arch, cu_count FROM gpu_trace_gemms) AS d USING (path)
        """,
    )
    names = {None: "", "bf16": "c10::BFloat16", "f32": "float", "True": "true", "False": "false"}
    written = [[names.get(cell, cell) for cell in (None if v is None else str(v) for v in row)] for row in found]
    expected = [[row[name] for name in columns] for row in read_csv(shared / "expected/torch_traces/gemms.csv")]
    assert sorted(written) == sorted(expected)
