"""What the pages say, without a browser."""

import json
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.selection.support import command, library, write_case
from tests.support import EXAMPLES, logic, write, write_yaml
from warehouse import Table, Warehouse, which
from warehouse.share.explorer.reading import Reader, Source

pytestmark = pytest.mark.slow

ONE_SIZE = "One size through all of them"


def _script(source, title):
    from warehouse.share.explorer.app import show_page

    show_page(source, title)


def page(database, title, **state):
    from streamlit.testing.v1 import AppTest

    source = database if isinstance(database, Source) else Source(database)
    app = AppTest.from_function(_script, args=(source, title), default_timeout=120)
    for key, value in state.items():
        app.session_state[key] = value
    app.run()
    assert (list(app.exception), [text.value for text in app.text] if app.error else []) == ([], [])
    return app


def box(app, label):
    return next(item for item in app.selectbox if item.label == label)


def metrics(app):
    return {metric.label: metric.value for metric in app.metric}


def table(app, number, *columns):
    return [tuple(row) for row in app.dataframe[number].value[list(columns)].values]


def plain_table(app, number):
    head, *body = ElementTree.fromstring(app.get("html")[number].proto.body).iter("tr")
    return [{name.text: cell.text for name, cell in zip(head, row, strict=True)} for row in body]


def test_the_overview_counts_the_findings_of_each_rule_and_lists_those_of_one():
    name = "<b>&amp;.yaml"
    write_yaml(f"d/{name}", logic([[[64, 64, 1, 64], [7, 1.0]], [[32, 32, 1, 32], [8, 1.0]]]))
    with Warehouse("w.duckdb") as warehouse:
        warehouse.sync("d", write("<i>/<u>.txt", "x").parent, write("<i>/a.csv", "a\n1\n"))
        counts = dict(warehouse.sql("SELECT rule, count(*) FROM logic_findings GROUP BY ALL").fetchall())
    app = page(Path("w.duckdb"), "Overview")
    assert "<i>" in {row["collection"] for row in plain_table(app, 0)}
    assert {row["rule"]: int(row["findings"]) for row in plain_table(app, -1)} == counts
    assert len(counts) > 1
    assert not app.dataframe
    for rule, count in counts.items():
        box(app, "List the findings of").select(rule).run()
        assert table(app, 0, "rule", "path") == [(rule, name)] * count


def test_the_overview_follows_the_filters(releases_db):
    libraries = plain_table(page(releases_db, "Overview"), 1)
    assert [(row["collection"], row["entries"]) for row in libraries] == [("new", "4"), ("old", "4")]
    shown = metrics(page(releases_db, "Overview", collection=["new"]))
    assert (shown["Files loaded"], shown["Files skipped"], shown["Logic libraries"]) == ("2", "1", "1")


def test_a_large_warehouse_is_checked_on_request(releases_db, monkeypatch):
    monkeypatch.setattr("warehouse.share.explorer.findings.ENTRIES_CHECKED_AT_ONCE", 7)
    app = page(releases_db, "Overview")
    assert "Findings" not in metrics(app)
    assert "not checked yet" in app.caption[-1].value
    with Warehouse(releases_db, read_only=True) as warehouse:
        [(count,)] = warehouse.sql("SELECT count(*) FROM logic_findings").fetchall()
    assert metrics(app.button("check").click().run())["Findings"] == str(count)
    assert metrics(app.run())["Findings"] == str(count)


def test_the_first_views_of_a_large_warehouse_are_ready_at_the_start(releases_db, monkeypatch):
    from warehouse.share.explorer.app import prepare_pages

    monkeypatch.setattr("warehouse.share.explorer.findings.ENTRIES_CHECKED_AT_ONCE", 7)
    source, said = Source(releases_db), []
    prepare_pages(source, said.append)
    assert "preparing the pages" in said[0]
    run, queries = Reader.run, []
    monkeypatch.setattr(Reader, "run", lambda reader, sql, **limit: queries.append(sql) or run(reader, sql, **limit))
    assert "Findings" in metrics(page(source, "Overview"))
    assert not page(source, "Kernel map").exception
    assert not [sql for sql in queries if "_library_map" in sql or "logic_findings" in sql]


def test_the_sql_page_runs_a_query_only_when_asked(releases_db):
    app = page(releases_db, "SQL", sql="SELECT random() AS x")
    first = table(app, 1, "x")
    assert table(box(app, "Catalog").select("files").run(), 1, "x") == first
    assert table(next(button for button in app.button if button.label == "Run").click().run(), 1, "x") != first


def test_the_map_does_not_compare_what_a_cost_model_decides():
    for side in "ab":
        write_case(Path(side), [library("Prediction", ([64, 64, 1, 64], side, 1.0))], [command()])
    with Warehouse("models.duckdb") as warehouse:
        assert warehouse.sync("a", "b").errors == []
    app = page(Path("models.duckdb"), "Kernel map")
    box(app, "Compare with").select("b").run()
    assert "a cost model decides: 100.0% of the map" in " ".join(text.value for text in app.markdown)


def test_the_map_agrees_with_which_and_finds_the_rerouted_region(releases_db):
    app = page(releases_db, "Kernel map")
    box(app, "Compare with").select("old").run()
    assert "of the map, and 1 of the tuned sizes" in " ".join(text.value for text in app.markdown)
    with Source(releases_db).reading() as reader:
        points = reader.run(next(code.value for code in app.code if "_library_map" in code.value))
    assert {(p["m"], p["n"]) for p in points if p["tuned"]} == {(64, 64), (64, 512), (512, 64), (512, 512)}
    assert all(p["rerouted"] == (p["m"] > 64 and p["n"] > 64) for p in points)

    calls = write("calls.log", "".join(f"{command('{m},{n},1,256'.format(**p))}\n" for p in points))
    columns = ("m", "n", "match", "solution_name", "logic_line", "reason")
    answers = which(calls, "new", db=releases_db).selections
    assert {tuple(map(p.get, columns)) for p in points} == {tuple(map(a.get, columns)) for a in answers}

    app.number_input("map_m").set_value(301)
    app.number_input("map_n").set_value(301).run()
    assert table(app, 0, "parameter that differs", "new", "old")[0] == ("MacroTile0", "256", "128")


def test_the_workload_weighs_tuned_calls(releases_db):
    app = page(releases_db, "Workload")
    assert (metrics(app)["Work: tuned"], metrics(app)["Work: not tuned"]) == ("25.0%", "75.0%")
    assert table(app, 0, "k", "tuned", "solution_name") == [(768, False, "huge"), (256, True, "huge")]


def test_a_workload_has_its_work_without_logic_files_and_a_broken_file_is_named():
    with Warehouse("w.duckdb") as warehouse:
        warehouse.sync(write("d/sizes.csv", "64,64,1,64\n64,64,1,192\n"))
        assert warehouse.sync(write("d/sizes.csv", "<<<<<<< ours\n64,64,1,64\n=======\n>>>>>>> theirs\n")).failed == 1
    app = page(Path("w.duckdb"), "Workload")
    assert table(app, 0, "k", "work_pct", "match") == [(192, 75, "none"), (64, 25, "none")]
    assert app.warning[0].value.startswith("Files that no longer load: 1.")


def test_a_share_of_the_map_is_that_of_the_picture():
    from warehouse.share.explorer.map_axes import areas, cells

    axis = cells(1, 5)
    rows = [{"m": m.sample, "n": n.sample, "tuned": False} for m in axis for n in axis]
    shares = areas([*rows, {"m": 3, "n": 3, "tuned": True}], axis, axis)
    assert (sum(shares), shares[-1]) == (pytest.approx(1), 0)
    assert sum(shares[: len(axis)]) == pytest.approx(1 / 5)  # M = 2 is one of five doublings, from 1 to 32.


def test_compare_shows_two_releases_and_one_size(releases_db):
    app = page(releases_db, "Compare")
    box(app, "Old").select("old").run()
    assert (metrics(app)["Improved"], metrics(app)["Regressed"]) == ("1", "0")
    app = page(releases_db, "Compare", compared=ONE_SIZE)
    assert table(app, 0, "collection", "score", "kernel") == [("new", 256, "huge"), ("old", 128, "large")]
    app.session_state["compared"] = ONE_SIZE
    assert "a size is four numbers" in app.text_input[0].set_value("1,2").run().text[0].value


def test_after_many_edits_compare_finds_reroutes_on_request(releases_db, monkeypatch):
    at_once = page(releases_db, "Compare")
    with Warehouse(releases_db, read_only=True) as warehouse:
        expected = sorted(warehouse.sql("SELECT change, item FROM logic_diff('new', 'old', 2)").fetchall())
    assert sorted(table(at_once, 0, "change", "item")) == expected
    monkeypatch.setattr("warehouse.share.explorer.screens.compare._FILES_SEARCHED_AT_ONCE", 0)
    app = page(releases_db, "Compare")
    assert "Rerouted" not in metrics(app)
    assert metrics(app.toggle[0].set_value(True).run())["Rerouted"] == metrics(at_once)["Rerouted"]


def test_compare_takes_every_family(tmp_path):
    folders = {
        "Benchmark runs": ("results/monday.log", "results/friday.log"),
        "AITER tables": ("aiter/configs/bf16_tuned_gemm.csv", "aiter/retuned_bf16_tuned_gemm.csv"),
        "Ascend operator files": ("profiles/operators/MatMulV2.csv", "profiles/operators/RmsNorm.csv"),
        "Ascend traces": ("profiles/trace/kernel_details.csv", "profiles/trace_next/kernel_details.csv"),
    }
    with Warehouse("runs.duckdb") as warehouse:
        for pair in folders.values():
            for side, name in zip("ab", pair, strict=True):
                write(f"{side}/{name}", (EXAMPLES / name).read_bytes())
        assert warehouse.sync("a", "b").errors == []
    app = page(tmp_path / "runs.duckdb", "Compare")
    for family in folders:
        box(app, "Files").select(family).run()
        assert not app.error, app.text[0].value
        assert set(metrics(app).values()) > {"0"}, family


def test_parameters_keep_releases_apart(releases_db):
    wins = table(page(releases_db, "Parameters"), 0, "collection", "key", "value", "wins")
    assert sorted(wins) == [
        ("new", "MacroTile0", "128", 1),
        ("new", "MacroTile0", "16", 2),
        ("new", "MacroTile0", "256", 1),
        ("old", "MacroTile0", "128", 2),
        ("old", "MacroTile0", "16", 2),
    ]


def test_each_dump_finding_has_its_tasks(examples_db):
    app = page(examples_db, "Ascend", part="Dump findings")
    findings = app.dataframe[-2].value
    assert len(findings) >= 3
    for option, task in zip(box(app, "Finding").options, findings["task_id"], strict=True):
        app.session_state["part"] = "Dump findings"
        box(app, "Finding").select(option).run()
        assert ("in the finding", task) in table(app, 0, "role", "task_id")


def test_the_catalog_starts_with_the_users_own_view(releases_db):
    app = page(releases_db, "SQL")
    assert (box(app, "Catalog").value, app.text[0].value) == ("mine  (yours)", "My own view.")
    next(button for button in app.button if button.label.startswith("Query it")).click().run()
    assert table(app, 1, "answer") == [(42,)]


@pytest.mark.parametrize(
    ("title", "part"),
    [(title, "Time by operator") for title in ("Kernel map", "Workload", "Compare", "Parameters", "Ascend")]
    + [("Ascend", "Coverage"), ("Ascend", "Dump findings")],
)
def test_a_family_without_data_says_what_to_sync(tmp_path, title, part):
    with Warehouse(tmp_path / "one.duckdb") as warehouse:
        warehouse.sync(EXAMPLES / "other")
    assert page(tmp_path / "one.duckdb", title, part=part).code[0].value.startswith("warehouse sync path/to/")


def test_numbers_that_a_browser_would_round_become_text():
    from warehouse.share.explorer.widgets import frame

    row = (2**53 + 1, 7, Decimal("0.5"), Decimal("1790000000000001.125"))
    shown = frame(Table(["id", "n", "half", "time"], [row])).to_pylist()
    assert json.dumps(shown) == '[{"id": "9007199254740993", "n": 7, "half": 0.5, "time": "1790000000000001.125"}]'
