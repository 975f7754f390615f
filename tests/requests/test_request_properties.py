"""Requests against the same edit of PyYAML's value, and against upstream's own commits."""

import copy
import csv
import io
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import yaml
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support import logic, rows, snapshot, write
from warehouse import Warehouse

KEYS = ["A", "DepthU", "Group", "Zed", "ProblemType.UseBeta", "ProblemType.New", "Support.X", "Support.Y"]
SCALARS = st.sampled_from([0, 1, 1.0, True, False, None, 1e-5, -2, "", "default", "1", "no", "a: b", "#", "é\n"])
VALUES = SCALARS | st.lists(SCALARS, max_size=3) | st.dictionaries(st.sampled_from("xy"), SCALARS)
REMOVE = object()
DEFAULTS = 12  # The place of the DefaultSolution in the list layout.


@st.composite
def cases(draw):
    """The text of a logic file, valid requests for it, and the value that they should give."""
    shared = {"Group": [16, 16, 1], "ProblemType": {"UseBeta": True}, "Support": {"X": 1}}
    solutions = [
        {"DepthU": 8 << n, "SolutionIndex": n}
        | {key: draw(st.sampled_from([item, copy.copy(item)])) for key, item in shared.items() if draw(st.booleans())}
        for n in range(draw(st.integers(1, 4)))
    ]
    positions = st.integers(0, len(solutions) - 1)
    table = [[[m, 8, 1, 8], [draw(positions), m + 0.5]] for m in range(1, draw(st.integers(1, 5)))]
    style = {"default_flow_style": draw(st.sampled_from([None, False, True])), "sort_keys": draw(st.booleans())}
    with_defaults = [*logic(table, solutions, library_type="Equality"), {"A": 1, "StaggerU": 32, "Zed": True}]
    layout = draw(st.sampled_from([logic(table, solutions), with_defaults]))
    text = yaml.safe_dump(layout, line_break=draw(st.sampled_from(["\n", "\r\n"])), **style)
    value = json.loads(json.dumps(yaml.safe_load(text)))  # No two places share an object any more.

    gone = draw(st.sets(positions, max_size=len(solutions) - 1))
    kept = [position for position in range(len(solutions)) if position not in gone]
    retired = {position: draw(st.sampled_from([None, *kept])) for position in gone}
    choices = st.tuples(st.sampled_from(kept), st.sampled_from([None, 0.0, 7.25]))
    entries = draw(st.dictionaries(st.integers(1, 7), choices, max_size=3))
    parameters = []
    for key in draw(st.lists(st.sampled_from(KEYS), unique=True, max_size=4)):
        able = [n for n in kept if "ProblemType" in solutions[n] or "ProblemType" not in key]
        for position in draw(st.sampled_from([[None], able[:1], able])):
            parameters.append((position, key, draw(st.just(REMOVE) | VALUES)))

    for position, key, new in parameters:
        edit_parameter(value, position, key, new)
    by_m = {size[0]: choice for size, choice in value[7]}
    by_m |= {m: [n, by_m.get(m, [0, 0.0])[1] if score is None else score] for m, (n, score) in entries.items()}
    moved = {m: (retired.get(n, n), score) for m, (n, score) in by_m.items()}
    value[7] = [[[m, 8, 1, 8], [kept.index(n), score]] for m, (n, score) in moved.items() if n is not None]
    value[5] = [value[5][n] | {"SolutionIndex": index} for index, n in enumerate(kept)]
    return text, entries, parameters, retired, value


def edit_parameter(value, position, key, new):
    mappings = value[5] if position is None else [value[5][position]]
    outer, _, last = key.rpartition(".")
    if outer == "ProblemType":
        mappings = [item[outer] for item in mappings if outer in item] + [value[4]] * (position is None)
    elif outer:
        mappings = [item.get(outer, {}) if new is REMOVE else item.setdefault(outer, {}) for item in mappings]
    elif len(value) > DEFAULTS and new is REMOVE:
        mappings = mappings + [value[DEFAULTS]] * (position is None)
    elif len(value) > DEFAULTS and key in value[DEFAULTS] and json.dumps(new) == json.dumps(value[DEFAULTS][key]):
        mappings = [item for item in mappings if key in item]
    for mapping in mappings:
        mapping[last] = new
        if new is REMOVE:
            del mapping[last]


def export(warehouse, folder, paths, entries, parameters, retired):
    requests = {"entry_requests": [], "parameter_requests": [], "retire_requests": []}
    for path, own_entries, own_parameters, own_retired in zip(paths, entries, parameters, retired, strict=True):
        requests["entry_requests"] += [(folder, path, m, 8, 1, 8, *pair, None) for m, pair in own_entries.items()]
        requests["retire_requests"] += [(folder, path, *pair) for pair in own_retired.items()]
        requests["parameter_requests"] += [
            (folder, path, n, key, None if new is REMOVE else json.dumps(new)) for n, key, new in own_parameters
        ]
    for table, values in requests.items():
        for row in values:
            warehouse.sql(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    assert warehouse.export(folder, in_place=True).refused == []


@settings(max_examples=max(settings().max_examples // 10, 5), phases=[Phase.generate])  # Shrinking takes minutes.
@given(st.lists(cases(), min_size=8, max_size=8))
def test_requests_give_the_same_edit_of_the_value_and_a_second_time_change_nothing(files):
    texts, entries, parameters, retired, expected = zip(*files, strict=True)
    paths = [f"{number}.yaml" for number in range(len(files))]
    with tempfile.TemporaryDirectory() as folder, Warehouse(":memory:") as warehouse:
        for path, text in zip(paths, texts, strict=True):
            write(Path(folder, path), text.encode())
        warehouse.sync(folder, name="c")
        export(warehouse, "c", paths, entries, parameters, retired)
        for path, value in zip(paths, expected, strict=True):
            found = yaml.safe_load(Path(folder, path).read_bytes())
            assert json.dumps(found, sort_keys=True) == json.dumps(value, sort_keys=True)

        # The same wishes again, with the positions that the solutions now have.
        def now(position, gone):
            return position and position - sum(other < position for other in gone)

        once = snapshot(folder)
        pairs = list(zip(entries, parameters, retired, strict=True))
        entries = [{m: (now(n, gone), score) for m, (n, score) in own.items()} for own, _, gone in pairs]
        parameters = [[(now(n, gone), key, new) for n, key, new in own] for _, own, gone in pairs]
        export(warehouse, "c", paths, entries, parameters, [{}] * len(paths))
        assert snapshot(folder) == once


HEADINGS = ["name", "Some Note", "x"]
CELLS = st.sampled_from(["a", "007", "1.50", " b ", "c,d", "e;f", 'say "hi"', "two\nlines", "é", "=1+1", "{0}"])


@st.composite
def tables(draw):
    """The text of a CSV, its delimiter, valid cell requests for it, and the rows that they should give."""
    table = [HEADINGS, *([f"row{n}", draw(CELLS), draw(CELLS)] for n in range(draw(st.integers(1, 4))))]
    delimiter, line_end = draw(st.sampled_from(",;\t")), draw(st.sampled_from(["\n", "\r\n"]))
    text = io.StringIO()
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting).writerows(table)
    places = st.tuples(st.integers(1, len(table) - 1), st.integers(1, 2))
    requests = draw(st.dictionaries(places, CELLS | st.none(), min_size=1, max_size=4))
    for (row_no, column), value in requests.items():
        table[row_no][column] = value or ""
    return text.getvalue().removesuffix(draw(st.sampled_from(["", line_end]))), delimiter, requests, table


@settings(max_examples=max(settings().max_examples // 20, 3), phases=[Phase.generate])
@given(st.lists(tables(), min_size=12, max_size=12))
def test_cell_requests_give_the_same_edit_of_the_rows_and_a_second_time_change_nothing(files):
    with tempfile.TemporaryDirectory() as folder, Warehouse(":memory:") as warehouse:
        paths = [write(Path(folder, f"{number}.csv"), text.encode()) for number, (text, *_) in enumerate(files)]
        warehouse.sync(folder, name="c")
        results = []
        for _ in range(2):
            for path, (_, _, requests, _) in zip(paths, files, strict=True):
                for (row_no, column), value in requests.items():
                    request = [path.name, row_no, HEADINGS[column], value]
                    warehouse.sql("INSERT INTO cell_requests VALUES ('c', ?, ?, ?, ?)", request)
            assert warehouse.export("c", in_place=True).refused == []
            results.append([path.read_bytes().decode() for path in paths])
    assert results[0] == results[1]
    for found, (text, delimiter, requests, table) in zip(results[0], files, strict=True):
        assert list(csv.reader(io.StringIO(found, newline=""), delimiter=delimiter)) == table
        # Each row starts with its name, so this cuts the text into rows. The others must keep their bytes.
        before, after = text.split("row"), found.split("row")
        assert {no for no in range(len(table)) if before[no] != after[no]} <= {row_no for row_no, _ in requests}


UPSTREAM = {
    "u-15101008": """VALUES ('c', NULL, NULL, 'CodeObjectVersion', '"default"')""",
    "u-5b14632e": "SELECT 'c', NULL, NULL, unnest(['ProblemType.UseScaleDVec', 'ProblemType.ActivationHPA']), NULL",
    "u-b90fb398": """
        SELECT collection, path, solution_position, key, '8' FROM logic_solution_parameters
        WHERE key = 'WorkGroupMappingXCC' AND number IN (38, 304)
    """,
}


@pytest.mark.parametrize("tag", UPSTREAM)
@pytest.mark.slow
def test_an_upstream_commit_is_made_again_byte_for_byte(shared, wh, tag):
    def checkout(revision, folder):
        subprocess.run(["git", "-C", "history", "checkout", "-q", revision], check=True)
        return shutil.copytree("history/gfx942", folder)

    subprocess.run(["git", "clone", "-qn", shared / "data/history/gfx942-equality.bundle", "history"], check=True)
    expected = snapshot(checkout(tag, "upstream"))
    assert snapshot(checkout(f"{tag}^", "c")) != expected
    wh.sync("c")
    wh.sql(f"INSERT INTO parameter_requests {UPSTREAM[tag]}")
    assert rows(wh, "FROM request_problems") == []
    assert wh.export("c", out="out").refused == []
    assert [path for path, content in snapshot("out").items() if content != expected[path]] == []
