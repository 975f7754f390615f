"""Plans, the writer and the guard against overwriting, which all editing commands share."""

from pathlib import Path

import pytest

from tests.support import EQUALITY, TWINS, load_yaml, snapshot, write
from warehouse import WarehouseError, merge, prune
from warehouse.edits import requests
from warehouse.edits.guard import check_outputs
from warehouse.edits.writer import FileTask, write_files
from warehouse.exporters.csv_edits import CsvPlan, RowTemplate
from warehouse.exporters.logic import LogicPlan
from warehouse.exporters.plans import Plan, Plans
from warehouse.loaders.core.source import Source

TABLE = 'My title\r\nname;"note";n\r\na;"two\r\nlines";1\r\n\r\nb;"x";2\r\nc;"y";3\r\nf;"y";0'
PRUNE_48 = "INSERT INTO prune_requests (collection, m, n, batch, k) VALUES ('logic', 48, 48, 1, 256)"


def apply(path, *parts):
    plans = Plans()
    for plan in parts:
        plans.add("file", plan)
    write_files([FileTask(Source.at(path), path, plans["file"])], Path.cwd(), dry_run=False, progress=False)


def csv_plan(**changes):
    return CsvPlan(kind="csv", **changes)


def test_plans_for_any_csv_add_up_and_keep_its_style():
    path = write("table.csv", TABLE.encode())
    apply(
        path,
        csv_plan(removed_rows={3}, cells={(6, 1): "z"}),
        csv_plan(removed_rows={3}, cells={(6, 0): "b;b", (7, 3): "new"}, new_columns={3: "more"}),
        csv_plan(new_rows=[(RowTemplate(["{d}", "w", ""], [2]), ["4"]), (RowTemplate(["e", "v", "5"]), [])]),
    )
    lines = ["My title", 'name;"note";n;more', "", '"b;b";"z";2;', 'c;"y";3;new', 'f;"y";0;', "{d};w;4;", "e;v;5;", ""]
    assert path.read_bytes().decode() == "\r\n".join(lines)


def test_a_new_row_can_replace_a_last_row_that_has_no_line_end():
    path = write("table.csv", "a,b\n1,x\n2,y")
    apply(path, csv_plan(removed_rows={3}, new_rows=[(RowTemplate(["3", "z"]), [])]))
    assert path.read_text() == "a,b\n1,x\n3,z\n"


@pytest.mark.parametrize(
    ("plans", "message"),
    [
        ([csv_plan(cells={(6, 1): "p"}), csv_plan(cells={(6, 1): "q"})], "two edits give different values"),
        ([csv_plan(cells={(6, 1): "p"}), csv_plan(removed_rows={6})], ":6: one edit removes this row"),
        ([csv_plan(removed_rows={4})], ":4: an edit names this line, but no row starts here"),
        ([csv_plan(removed_rows={6}), LogicPlan()], "different types of file"),
        ([csv_plan(removed_rows={6}), Plan(refusals=["bad request"])], "bad request"),
        ([Plan(refusals=["bad request"]), csv_plan(removed_rows={6})], "bad request"),
    ],
)
def test_csv_plans_that_disagree_are_refused(plans, message):
    path = write("table.csv", TABLE.encode())
    with pytest.raises(WarehouseError, match=message):
        apply(path, *plans)
    assert path.read_bytes() == TABLE.encode()


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (LogicPlan(new_choices={1: (0, 6.0)}), "two edits give different values for 1"),
        (LogicPlan(removed_entries={1}), "one edit removes entry 1 and another changes it"),
        (LogicPlan(removed_solutions={0}), "removes solution 0, which is still in use"),
    ],
)
def test_logic_plans_that_disagree_are_refused(logic_folder, other, message):
    with pytest.raises(WarehouseError, match=message):
        apply(logic_folder / TWINS, LogicPlan(new_choices={1: (0, 5.0)}), other)


@pytest.mark.slow
def test_two_request_tables_edit_one_file(wh, logic_folder, monkeypatch):
    def rescore(_database, _collection, plans):
        plans.add(TWINS, LogicPlan(new_choices={1: (0, 5.5)}))
        return []

    monkeypatch.setitem(requests._PLANNERS, "shape_requests", rescore)
    wh.sync(logic_folder)
    wh.sql(PRUNE_48)
    wh.sql("INSERT INTO shape_requests (collection, path, input_shapes, output_shapes) VALUES ('logic', 'x', '1', '1')")
    wh.export("logic", out="out")
    table = load_yaml(f"out/{TWINS}")[7]
    assert table[0][1] == [0, 5.5] and [48, 48, 1, 256] not in [size for size, _ in table]


@pytest.mark.parametrize("command", ["export", "prune", "merge"])
@pytest.mark.slow
def test_new_files_get_the_mode_of_their_source(wh, logic_folder, command):
    modes = {TWINS: 0o600, EQUALITY: 0o754}
    for path, mode in modes.items():
        (logic_folder / path).chmod(mode)
    if command == "export":
        wh.sync(logic_folder)
        wh.sql(PRUNE_48)
        wh.export("logic", out="out")
    elif command == "prune":
        prune(logic_folder, "out", where="m = 48")
    else:
        write(Path("base", TWINS), (logic_folder / TWINS).read_bytes()).chmod(0o600)
        assert EQUALITY in merge("base", logic_folder, "out").copied
    assert {path: Path("out", path).stat().st_mode & 0o777 for path in modes} == modes


def test_nothing_is_written_if_a_later_edit_fails():
    first, second = write("a.csv", "a,b\n1,x\n"), write("b.csv", "a,b\n1,x\n")
    tasks = [FileTask(Source.at(path), path, csv_plan(removed_rows={line})) for path, line in [(first, 2), (second, 9)]]
    with pytest.raises(WarehouseError, match=r"b\.csv:9"):
        write_files(tasks, Path.cwd(), dry_run=False, progress=False)
    assert first.read_text() == "a,b\n1,x\n"


@pytest.mark.slow
def test_export_does_not_overwrite_a_synced_file_through_a_linked_folder(wh, logic_folder):
    write(logic_folder / "sub" / "table.csv", "a,b\n1,x\n")
    wh.sync(logic_folder)
    write(logic_folder / "sub" / "table.csv", "a,b\n1,not synced\n")
    before = snapshot(logic_folder)
    Path("out").mkdir()
    Path("out/sub").symlink_to((logic_folder / "sub").absolute())
    with pytest.raises(WarehouseError, match="is a file of 'logic'"):
        wh.export("logic", out="out")
    assert snapshot(logic_folder) == before


def test_the_guard_knows_a_file_under_any_name():
    source = write("in/a.csv", "x")
    Path("link").symlink_to("in")
    for output in ("link/a.csv", "in/../in/a.csv", "link/missing.csv"):
        with pytest.raises(WarehouseError, match="is an input"):
            check_outputs([Path(output)], [source, Path("in/missing.csv")])
    check_outputs([None, Path("link/b.csv"), Path("/dev/null")], [source, Path("/dev/null")])
