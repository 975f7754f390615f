"""Reading a dump's files."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.dumps.support import FILES, HEADERS, task, write_dump
from tests.support import EXAMPLES, rows, snapshot, write
from warehouse.db.catalog import definitions
from warehouse.loaders.core import delimited
from warehouse.loaders.dumps import dump_table

TABLES = [item.name for item in definitions().values() if item.family == "dumps" and item.type == "TABLE"]
FAULTY = snapshot(EXAMPLES / "dumps/faulty")
OLD = "seqNo,taskId,rootIndex,rootHash,opmagic,leafIndex,leafHash,coreType,psgId"


def loaded(wh, collection, without="file_id"):
    found = {}
    for table in TABLES:
        columns = f"COLUMNS(lambda name: name NOT IN {tuple(without.split())})"
        ids = "SELECT file_id FROM raw_files WHERE collection = ?"
        found[table] = rows(wh, f"SELECT {columns} FROM {table} WHERE file_id IN ({ids}) ORDER BY ALL", [collection])
    return found


def problems(wh):
    return rows(wh, "SELECT line, message FROM load_problems ORDER BY path, line, message")


def with_separator(text, separator):
    return re.sub(r"\[[^]]*]", r'"\g<0>"', text).replace(",", separator)


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no last newline": lambda text: text.rstrip("\n"),
    "semicolons": lambda text: with_separator(text, ";"),
    "tabs": lambda text: with_separator(text, "\t"),
    "spaced": lambda text: text.replace(",", ", "),
    "padded": lambda text: text.replace("\n", ",,\n"),
    "empty rows": lambda text: text.replace("\n", "\n\n"),
    "title": lambda text: f"Run of Tuesday\n\n{text}",
    "header case": lambda text: text.partition("\n")[0].upper().replace(",", " , ") + text[text.index("\n") :],
    "joined": lambda text: text.partition("\n")[0] + "\n\ufeff" + text,
}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.slow
def test_files_as_people_save_them_give_the_same_rows(wh, form):
    for name, data in FAULTY.items():
        write(f"clean/{name}", data)
        write(f"it's [é] k=v/{name}", SAVED[form](data.decode()))
    report = wh.sync("clean", "it's [é] k=v")
    assert report.errors == []
    # Four of the six files end in a number, which could have been cut.
    assert len(report.warnings) == {"title": 6, "joined": 6, "no last newline": 4}.get(form, 0)
    without = "file_id line" if form in ("empty rows", "title", "joined") else "file_id"
    assert [table for table, found in loaded(wh, "clean").items() if not found] == ["raw_dump_unread_rows"]
    assert loaded(wh, "it's [é] k=v", without) == loaded(wh, "clean", without)


@pytest.mark.parametrize("blank", ["", ",,"], ids=["in bulk", "row by row"])
def test_lines_are_counted_past_blank_ones(wh, blank):
    wh.sync(write_dump("run", tasks=[blank, task(1), "", "", task(2, *range(600))]))
    assert rows(wh, "SELECT line, task_id, successor_count, root_hash FROM dump_tasks ORDER BY line") == [
        (3, 1, 0, "18446744073709551615"),
        (6, 2, 600, "18446744073709551615"),
    ]


def test_the_static_count_applies_to_what_is_left_of_the_tail(wh):
    tasks = [task(0, "", "1.5", 4, 5, static=1), task(1, 4, static=9), task(2, 4, 5, 6, static=-1)]
    wh.sync(write_dump("run", tasks=tasks))
    assert rows(
        wh, "SELECT task_id, successor_task_id, is_static FROM dump_successors ORDER BY line, successor_no"
    ) == [
        *[(0, 4, True), (0, 5, False), (1, 4, True)],
        *[(2, 4, True), (2, 5, True), (2, 6, False)],
    ]
    assert problems(wh) == [(2, "'1.5' in successors skipped, because it is not a whole number")]


def test_static_functions_and_their_lists(wh):
    static = ['0,11,"a, ""b""",0,[9],[9],9', '0,12,later,0,"[1, x,1]",[1/2;3;4/-1],2,1', ",1,gone,0,[],[]"]
    wh.sync(write_dump("run", tasks=[], static=static))
    assert rows(wh, "FROM dump_functions") == [("run", ".", 0, 'a, "b"', "11", 1)]
    assert rows(wh, "FROM dump_static_ops") == [("run", ".", 3, 0, 'a, "b"', "11", 0, 2, 4, 2)]
    slots = "SELECT direction, list(slot ORDER BY slot_no) FROM dump_op_slots GROUP BY ALL ORDER BY ALL"
    assert rows(wh, slots) == [("incast", [1, 1]), ("outcast", [1, 2, 3, 4])]
    assert rows(wh, "SELECT successor_op_idx FROM dump_static_successors ORDER BY successor_no") == [(2,), (1,)]
    assert [line for line, _ in problems(wh)] == [3, 4]


def test_defaults_fill_absent_columns_and_short_rows(wh):
    accesses = "slotIdx,seqNo,cellIdxList,accessType\n5,1\n5,1,[3;2],\n"
    wh.sync(write_dump("run", tasks=[], cells="slotIdx,cellShape\n5\n6,[16;64]\n", accesses=accesses))
    assert rows(wh, "SELECT * EXCLUDE (collection, path) FROM dump_cell_tables ORDER BY line") == [
        (2, 5, "partial", "0", -1, None, 1, 1),
        (3, 6, "partial", "0", -1, "16;64", 1, 1),
    ]
    assert rows(wh, "SELECT slot, axis_no, extent FROM dump_cell_shapes ORDER BY ALL") == [(6, 1, 16), (6, 2, 64)]
    assert rows(wh, "SELECT * EXCLUDE (collection, path) FROM dump_slot_accesses ORDER BY line") == [
        (2, 1, 5, 0, 0, 0, "W", 0, True),
        (3, 1, 5, 0, 0, 0, "", 2, True),
    ]
    assert rows(wh, "SELECT line, cell_no, cell FROM dump_access_cells ORDER BY ALL") == [(3, 1, 3), (3, 2, 2)]


def test_columns_are_found_by_name_in_bulk_too(wh):
    header = ",".join(reversed(HEADERS["accesses"].split(",")))
    wh.sync(write_dump("run", tasks=[], accesses=f"{header}\n0,[7],R,5,4,3,2,1\n"))
    assert rows(wh, "FROM dump_slot_accesses") == [("run", ".", 2, 1, 2, 3, 4, 5, "R", 1, False)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        *(
            ("tasks", [task(0), task(bad)], f":3: column 2 (taskId) is '{bad}'")
            for bad in ("1.5", "1e3", "0x10", "1_0", "-", "9" * 19)
        ),
        ("tasks", [task("")], ":2: column 2 (taskId) is empty"),
        ("tasks", ["0,1,2,3,4"], ":2: the row ends before column 6 (leafIndex)"),
        ("tasks", HEADERS["tasks"].replace("wrapId,", ""), ":1: no column wrapId"),
        ("tasks", HEADERS["tasks"].replace("psgId", "task_id"), ":1: two columns give taskId"),
        ("tasks", "successors," + HEADERS["tasks"].removesuffix(",successors"), ":1: column successors takes the rest"),
        ("tasks", f"{OLD},successors\n0,1,2,3,4,5,6,7,8\n{HEADERS['tasks']}\n", ":3: column 1 (seqNo) is 'seqNo'"),
        ("tasks", task(0), ":1: expected a header"),
        ("static", ["0,1,f"], ":2: the row ends before column 4 (opIdx)"),
        ("static", ['0,1,"f,0,[],[]'], ":2: broken CSV row"),
        ("edges", ["default,1,0,0,0,0,0,0,0"], ":2: the row ends before column 10 (consumerTaskId)"),
        ("cells", ["5,partial,0,,[8],1,1"], ":2: column 4 (funcKey) is empty"),
        ("accesses", "seqNo,taskId\n", ":1: no column slotIdx"),
        ("mapping", "frontendSlotIdx,slotRole\n", ":1: no column runtimeSlotIdx"),
        ("mapping", "", ": empty"),
    ],
)
def test_bad_input_is_named_by_file_line_and_column(cli, name, content, message):
    dump = write_dump("run", **{"static": []} | {name: content})
    result = cli("verify", dump)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert result.err.startswith(f"run/{FILES[name]}{message}")
    assert not (dump / "dep_check_report.csv").exists()


def test_what_is_odd_but_readable_is_kept_with_a_warning(wh):
    cells = HEADERS["cells"] + ",note\n5, partial,1.8E+19,-1,[8],1,1,x,surplus\n"
    wh.sync(write_dump("run", tasks=[], cells=cells))
    assert rows(wh, "SELECT stitch_policy, root_hash FROM dump_cell_tables") == [(" partial", "1.8E+19")]
    assert problems(wh) == [
        (1, "columns not read: 'note'"),
        (2, "cells beyond the header skipped: 'surplus'"),
        (2, "column 2 (stitchPolicy) is ' partial', a word that PyPTO does not write"),
        (2, "column 3 (rootHash) is '1.8E+19', which is not a hash; kept as text"),
    ]


@pytest.mark.slow
def test_rows_that_the_rules_do_not_see_in_full_are_counted(wh):
    access, edge = "0,5,0,0,0,W,[0],1", ",1,0,0,0,0,0,0,0,0"
    cases = {
        "item": ({"accesses": ["0,5,0,0,0,W,[O;x],1"]}, 1),
        "blank": ({"accesses": [access[1:]] * 1500}, 1500),  # More than there are warnings.
        "type": ({"accesses": [access.replace("W", "w")]}, 1),
        "short": ({"accesses": ["0,5,0,0,0,W"]}, 1),
        "long": ({"accesses": [access + access]}, 1),
        "sorted": ({"accesses": f"Run 7\n{access}\n{HEADERS['accesses']}\n"}, 1),
        "two files": ({"tasks": [task(0, "?")], "static": ["0,1,f,0,[x],[]"]}, 2),
        "kind": ({"edges": [f"reus{edge}", f"reuse{edge}"]}, 1),
        "policy": ({"cells": ["5,partia,0,-1,[8],1,1", "6,Partial,0,-1,[8],1,1"]}, 1),
        "harmless": ({"tasks": [task(0, ""), HEADERS["tasks"]], "mapping": ["x,1,INPUT,a,f"]}, 0),
    }
    for name, (files, _) in cases.items():
        write_dump(f"runs/{name}", **{"tasks": [task(0)]} | files)
    wh.sync("runs")
    counts = dict(rows(wh, "SELECT path, unread_row_count FROM dump_verdicts"))
    assert counts == {name: count for name, (_, count) in cases.items()}


def test_a_bad_row_of_the_slot_mapping_is_skipped_with_a_warning(wh):
    wh.sync(write_dump("run", tasks=[], mapping=["x,1,INPUT,a,f", "2", "3,4"]))
    assert rows(wh, "SELECT frontend_slot, runtime_slot FROM dump_frontend_slots") == [(3, 4)]
    assert [(line, message[:11]) for line, message in problems(wh)] == [(2, "row skipped"), (3, "row skipped")]


@pytest.mark.parametrize(
    ("header", "row", "instance_and_op", "warned"),
    [
        (OLD, "0,1048577,2,3,4,5,6,7,8,,1,2", (1, 1), False),
        (f"{OLD},wrapId", "0,1048577,2,3,4,5,6,7,8,-1,,1,2", (1, 1), True),
        (f"{OLD},wrapId", "0,196609,2,3,4,5,6,7,8,-1,,1,2", (3, 1), True),
        (f"{OLD},wrapId", "0,9,2,3,4,5,6,7,8,-1,,1,2", (0, 9), False),
        ("seqNo,taskId,rootIndex,leafIndex,opmagic,coreType,psgId,funcHash", "0,1048577,2,5,4,7,8,6,1,2", (1, 1), True),
    ],
)
def test_older_headers(wh, header, row, instance_and_op, warned):
    wh.sync(write_dump("run", tasks=f"{header},successors\n{row}\n"))
    columns = "func_idx, op_idx, func_key, op_magic, leaf_index, coalesce(leaf_hash, func_hash), core_type, psg_id"
    assert rows(wh, f"SELECT {columns} FROM dump_tasks") == [(*instance_and_op, 2, 4, 5, "6", 7, 8)]
    assert rows(wh, "SELECT successor_task_id, is_static FROM dump_successors ORDER BY ALL") == [(1, None), (2, None)]
    assert ["--op-bits" in message for _, message in problems(wh)] == [True] * warned


@pytest.mark.parametrize(
    ("name", "counts"),
    [("toolkit_101342", (100, 8, 2, 216, 8, 4, 76, 40)), ("toolkit_101343", (114, 1, 1, 186, 24, 1, 36, 0))],
)
def test_the_real_dumps(wh, shared, name, counts):
    report = wh.sync(shared / "data/dumps" / name)
    assert (report.errors, report.warnings) == ([], [])
    sql = """
        SELECT count(*), count(DISTINCT func_idx), count(DISTINCT func_key), sum(successor_count), max(successor_count),
            count_if(successor_count = 0), count_if(greatest(root_hash::UBIGINT, leaf_hash::UBIGINT) >> 63 = 1),
            (SELECT count_if(task_id >> 20 <> successor_task_id >> 20) FROM dump_successors)
        FROM dump_tasks
    """
    assert rows(wh, sql) == [counts]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    name=st.sampled_from(sorted(FAULTY)),
    place=st.integers(0, 400),
    cut=st.integers(0, 3),
    junk=st.text('019-,;/[]" \n\r\0|xé', max_size=3),
)
def test_a_damaged_file_reads_alike_in_bulk_and_row_by_row(wh, name, place, cut, junk):
    text = FAULTY[name].decode()
    place %= len(text)
    text = text[:place] + junk + text[place + cut :]
    results = []
    for folder, ending in (("bulk", "\n"), ("rows", "\n,,\n")):
        report = wh.sync(write(f"{folder}/{name}", text + ending))
        assert all(error.line for error in report.errors) or "\0" in junk
        results.append([error.line for error in report.errors] or loaded(wh, folder))
        wh.drop(folder)
        write(f"{folder}/{name}", "").unlink()
    assert results[0] == results[1]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.slow
def test_a_long_file_is_read_in_bulk_up_to_its_first_odd_row(wh, monkeypatch, ending):
    monkeypatch.setattr(dump_table, "SECTION_BYTES", 1)
    count, odd = 60_000, 50_000
    tasks = [task(n, "x") if n == odd else "" if n == 7 else task(n) for n in range(count)]
    assert wh.sync(write_dump("run", tasks=ending.join([HEADERS["tasks"], *tasks]))).errors == []
    assert rows(wh, "SELECT task_id, line FROM dump_tasks ORDER BY line") == [
        (n, n + 2) for n in range(count) if n != 7
    ]
    assert rows(wh, "SELECT line FROM load_problems ORDER BY line") == [(odd + 2,), (count + 1,)]


def test_a_file_cut_in_its_last_number_gets_a_warning(wh):
    wh.sync(write_dump("run", tasks=[task(0)], accesses=f"{HEADERS['accesses']}\n0,5,0,0,0,W,[0],1"))
    assert rows(wh, "SELECT path, line, message FROM load_problems") == [(FILES["accesses"], 2, delimited.CUT_OFF)]
