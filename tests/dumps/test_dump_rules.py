"""Inference, merging and the rules: against a plain Python model, PyPTO's own results, and worked cases."""

import random
import shutil
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.dump_model import Model
from tests.dumps.support import line, task, write_dump
from tests.rules import rule_rows, table
from tests.support import read_csv, rows
from warehouse import verify

PYPTO_RULES = ("rule_cell_write_conflict", "rule_static_integrity", "rule_stitch_legality")
SHARED_SLOT = ["0,1,writer,0,[],[5]", "1,2,reader,0,[5],[]"]


def random_dump(folder, rng):
    """Few ids of each kind, so that repeats, cycles and every exemption turn up."""
    pick = rng.choice
    ids = [instance << 16 | op for instance in range(rng.randint(1, 4)) for op in range(rng.randint(1, 3))]
    junk = pick([[], ["", "x"]])  # Without any, the files take the bulk road.

    def some(values, most):
        return rng.choices(values, k=rng.randint(0, most))

    def listed(values, most):
        return f"[{';'.join(map(str, some([*values, *junk], most)))}]"

    def successors(task_id):
        later = [other for other in ids if other > task_id]
        return (later[:1] if rng.random() < 0.7 else []) + some([*pick([later, later, ids]), 9, *junk], 1)

    def end():
        task_id = pick([*ids, 9])
        return pick([0, 0, 1, 2]), task_id >> 16, task_id & 0xFFFF, task_id

    def names():
        return ";".join(some(["a", "b", " a", "b ", "A", "", "c"], 3))

    ops = [(func, op) for func in (0, 1) for op in (0, 1, 2, pick([0, 1]))]
    slots = [0, 1, "0/1", "2/-1", -1]
    runs = [(seq, task_id) for seq in range(rng.randint(1, 3)) for task_id in ids + some(ids, 2) if rng.random() < 0.85]
    rng.shuffle(runs)
    last_rows = [task(9 << 16, seq=seq) for seq in (0, 1)]  # Or the task file would often look cut off.
    root_hash = pick([1, 2**64 - 1])
    kinds = ["default", "fullCover", "reuse", "REUSE", *(["ReUsed"] if junk else [])]
    policies = ["partial", "partial", "Partial", "fullcover", " partial"]
    return write_dump(
        folder,
        tasks=[
            task(at, *successors(at), seq=seq, func=pick([0, 0, 1, 2]), static=rng.randint(-2, 3)) for seq, at in runs
        ]
        + last_rows,
        static=[
            line(func, root_hash, "f", op, listed(slots, 1), listed(slots, 2), *some([0, 1, 2], 2)) for func, op in ops
        ],
        edges=[line(pick(kinds), rng.randint(-1, 2), *end(), *end()) for _ in range(rng.randint(0, 8))],
        mapping=[
            line(rng.randrange(4), rng.randrange(3), pick(["INPUT", " output", "InOut", "", "x"]), names(), names())
            for _ in range(rng.randint(0, 8))
        ],
        cells=[line(slot, pick(policies), 0, -1, "[8]", 2, 1) for slot in [0, 1, *some([0, 1, 2], 2)]],
        accesses=[
            line(pick([0, 0, 1]), pick([0, 0, 1, 2]), 0, 0, pick([*ids, 9]), kind, listed([0, 1, 2], 3), concrete)
            for kind in rng.choices(["W", "W", "W", "R", "R", *junk], k=rng.randint(0, 30))
            for concrete in [pick([0, *[1] * 12, 2])]
        ],
    )


def comparable(findings):
    """Any cycle of a sequence, and any two writers that race, may be named. Only PyPTO's rules have a given order."""
    free = ("rule_cycle", "rule_cell_write_conflict")
    rest = [(rule, seq, *([] if rule in free else tasks), slot, cell) for rule, seq, *tasks, slot, cell in findings]
    return [finding for finding in rest if finding[0] in PYPTO_RULES], Counter(rest)


@pytest.mark.slow
def test_random_dumps_in_one_warehouse_agree_with_the_model(wh):
    models = {str(seed): Model(random_dump(f"runs/{seed}", random.Random(seed))) for seed in range(300)}
    assert wh.sync("runs").errors == []

    def by_dump(columns, view, order):
        found = {path: [] for path in models}
        for path, *row in rows(wh, f"SELECT path, {columns} FROM {view} ORDER BY {order}"):
            found[path].append(tuple(row))
        return found

    edges = by_dump("seq_no, seq_status", "dump_edges", "edge_row")
    slots = by_dump("runtime_slot, role, tensor_names, func_names", "dump_slots", "runtime_slot")
    frontend = by_dump("frontend_slot, runtime_slot", "dump_frontend_slots", "frontend_slot")
    findings = by_dump("rule, seq_no, task_id, other_task_id, slot, cell", "dump_findings", "finding_no")
    cycles = by_dump("seq_no, cycle_path", "dump_findings", "finding_no")
    for path, model in models.items():
        assert edges[path] == [(edge["seqNo"], edge["status"]) for edge in model.edges], path
        assert slots[path] == [(slot, *merged) for slot, merged in sorted(model.slots.items())], path
        assert frontend[path] == sorted(model.frontend_slots.items()), path
        assert comparable(findings[path]) == comparable(model.findings()), path
        for rule, seq, one, other, slot, cell in findings[path]:
            if rule == "rule_cell_write_conflict":
                assert {one, other} <= model.writers(seq, slot, cell) and not model.is_ordered(seq, one, other), path
        for seq, text in (cycle for cycle in cycles[path] if cycle[1]):
            tasks = [int(task_id) for task_id in text.split(" -> ")]
            assert tasks[0] == tasks[-1] and len(set(tasks)) == len(tasks) - 1, path
            assert all(after in model.sequences[seq][before] for before, after in pairwise(tasks)), path
    seen = Counter(finding[0] for found in findings.values() for finding in found)
    seen.update(status for found in edges.values() for _, status in found)
    assert len(seen) == 11 and min(seen.values()) > 40


@pytest.mark.parametrize("case", ["clean", "faults", "minimal", "odd", "quirks"])
def test_the_cases_give_what_pypto_gives(case, shared, wh, cli):
    def expected(name):
        return [tuple(row.values()) for row in read_csv(shared / "expected/dumps" / case / f"{name}.csv")]

    def ours(sql):
        return [tuple("" if cell is None else str(cell) for cell in row) for row in rows(wh, sql)]

    dump = shared / "cases/dumps" / case
    assert wh.sync(dump).errors == []
    assert ours("SELECT edge_row, seq_no FROM dump_edges ORDER BY edge_row") == expected("edge_seq")
    assert ours("SELECT * EXCLUDE (collection, path) FROM dump_slots ORDER BY ALL") == expected("slots")
    assert ours("SELECT * EXCLUDE (collection, path) FROM dump_frontend_slots ORDER BY ALL") == expected(
        "frontend_slots"
    )
    # PyPTO's other two findings there are false alarms: it drops the slots `1/2`.
    findings = expected("findings")[: 1 if case == "quirks" else None]
    code = cli("verify", dump, "--report", "report.csv").code
    report = [(row["category"], row["rule"], row["slot"], row["cell"]) for row in read_csv("report.csv")]
    assert [row for row in report if row[1] in PYPTO_RULES] == findings
    others = [row[1] for row in report if row[1] not in PYPTO_RULES]
    if case == "odd":  # PyPTO passes it, although it lists a task twice.
        assert (code, others) == (1, ["rule_repeated_task", "rule_unordered_read"])
        code = 0
    elif case != "faults":
        assert others == []
    counted = {
        "functions": "dump_functions",
        "static_ops": "dump_static_ops",
        "task_rows": "dump_tasks",
        "sequences": "dump_sequences",
        "successors": "dump_successors",
        "edges": "dump_edges",
        "edges_with_seq": "dump_edges WHERE seq_status = 'unique'",
        "frontend_slots": "dump_frontend_slots",
        "runtime_slots": "dump_slots",
        "cell_table_rows": "dump_cell_tables",
        "access_rows": "dump_slot_accesses",
    }
    counts = {name: ours(f"SELECT count(*) FROM {view}")[0][0] for name, view in counted.items()}
    assert counts | {"exit_code": str(code), "findings": dict(expected("counts"))["findings"]} == dict(
        expected("counts")
    )


def races(wh, tasks, writers):
    tasks = [*tasks, task(9000 << 16)]  # The file is not cut off before any writer.
    accesses = [line(0, 5, 0, 0, writer, "W", "[0]", 1) for writer in writers]
    wh.sync(write_dump("run", tasks=tasks, static=SHARED_SLOT, cells=["5,partial,0,-1,[8],1,1"], accesses=accesses))
    return rows(wh, "SELECT task_id, other_task_id, writer_count FROM _dump_write_conflicts")


@pytest.mark.parametrize(
    ("tasks", "writers", "found"),
    [
        ([task(0, 1), task(1, 0, 2)], [0, 2], []),
        ([task(0, 1), task(1, 0)], [0, 2], [(0, 2, 2)]),
        ([task(2, 1), task(1, 0)], [0, 1, 2], []),
        ([task(0, 9 << 16), task(9 << 16, 1)], [0, 1], []),
        ([task(0, 5000 << 16)], [0, 5000 << 16], []),
        ([task(-65536, 0), task(0, 1)], [-65536, 1], []),
        ([task(0, 1, 2)], [0, 1, 2], [(1, 2, 3)]),
        ([task(0, 1), task(2, 1)], [0, 1, 2], [(0, 2, 3)]),
        ([task(at, at + 1) for at in range(999) if at != 700], range(1000), [(700, 701, 1000)]),
        ([task(0, 1), task(0)], [0, 1], [(0, 1, 2)]),
        ([task(0, 1, seq=1)], [0, 1], [(0, 1, 2)]),
        ([], range(4096), [(0, 1, 4096)]),
        ([], range(4097), []),
    ],
    ids=[
        *["cycle", "closed cycle", "backwards", "detour", "far", "negative id", "fork", "join", "broken chain"],
        *["last row", "other sequence", "limit", "over"],
    ],
)
@pytest.mark.slow
def test_writers_must_be_ordered(wh, tasks, writers, found):
    assert races(wh, tasks, writers) == found


@pytest.mark.slow
def test_a_static_fault_lists_what_is_missing_and_what_is_not_declared(wh):
    tasks = [task(65536, 65545, 65539, 65544, 65544, 7, seq=4, static=4), task(1)]
    wh.sync(write_dump("run", tasks=tasks, static=["0,1,f,0,[],[],3,2,1,2"]))
    assert rows(
        wh, "SELECT line, message FROM dump_findings WHERE category = 'MissingDependency' ORDER BY finding_no"
    ) == [
        (
            2,
            "sequence 4, task 65536 (function 0, op 0): lacks the static successors 65537, 65538; "
            "has the undeclared static successors 65544, 65545",
        ),
        (3, "sequence 0, task 1 (function 0, op 1): static_topo.csv does not declare this op"),
    ]


@pytest.mark.slow
def test_a_stitch_fault_names_the_failing_side(wh):
    ends = [(0, 1), (0, 0), (1, 1), (1, 0), (7, 1), (0, 7), (7, 7)]
    edges = [line("default", 5, producer, 0, 0, 0, consumer, 1, 0, 65536) for producer, consumer in ends]
    wh.sync(write_dump("run", static=SHARED_SLOT, edges=edges))
    assert rows(wh, "SELECT split_part(message, ': ', 2) FROM dump_findings ORDER BY finding_no") == [
        ("the consumer does not read the slot",),
        ("the producer does not write the slot",),
        ("the producer does not write the slot, and the consumer does not read it",),
        ("static_topo.csv does not declare the producer",),
        ("static_topo.csv does not declare the consumer",),
        ("static_topo.csv declares neither op",),
    ]


def test_names_merge_against_the_untrimmed_first_cell(wh):
    wh.sync(write_dump("run", mapping=["1,2,INPUT,,f", "1,2,INPUT, b; a;b; ,F;f", "1,2, output,a;c; b,", "1,3,x,,"]))
    assert rows(wh, "SELECT * EXCLUDE (collection, path) FROM dump_slots ORDER BY ALL") == [
        (2, "OUTPUT", "b; a;b;;a;c", "f;F"),
        (3, "INTERNAL", None, None),
    ]
    assert rows(wh, "SELECT frontend_slot, runtime_slot FROM dump_frontend_slots") == [(1, 3)]


@pytest.mark.slow
def test_each_sequence_has_a_summary(wh):
    tasks = [task(0, 1, 65536, static=1), task(1), task(65536, func=1), task(0, seq=3)]
    edges = ["default,5,0,0,0,0,1,1,0,65536", "default,5,0,0,0,0,0,0,0,0"]
    wh.sync(write_dump("run", tasks=tasks, edges=edges, accesses=["0,5,0,0,0,W,[0],1", "3,5,0,0,0,R,[0],1"]))
    assert rows(wh, "FROM dump_sequences ORDER BY seq_no") == [
        ("run", ".", 0, 3, 2, 2, 2, 1, 1, 0, 1),
        ("run", ".", 3, 1, 1, 1, 0, 0, 0, 1, 0),
    ]


def graph(successors):
    return table("line task_id successors", *((at, at, after) for at, after in successors.items()), file_id=1, seq_no=0)


def test_the_worked_case_of_the_race_rule():
    tasks = graph({1: [2], 2: [3], 3: [], 5: [], 6: [5, 7], 7: []})
    uses = [(1, True, [0]), (2, False, [0]), (3, True, [0]), (5, True, [1]), (6, True, [1]), (7, True, [1])]
    accesses = table("line task_id writes cells", *((use[0], *use) for use in uses), file_id=1, seq_no=0, slot=5)
    found = rule_rows(
        "SELECT task_id, other_task_id FROM _dump_broken_links",
        raw_dump_tasks=tasks,
        _dump_partial_accesses=[access | {"all_concrete": 1} for access in accesses],
    )
    assert found == [(5, 7)]


@pytest.mark.slow
def test_a_path_is_found_across_many_stops(wh):
    """Three chains of 2,000 tasks; one is cut, and a task with 1,100 successors leads from another into the third."""
    rng = random.Random(1)
    successors = {at: [at + 3] if at < 5997 and at != 3000 else [] for at in range(6000)}
    successors[1501] += range(2702, 6000, 3)
    pairs = [sorted(rng.sample(range(6000), 2)) for _ in range(300)]

    def is_joined(first, second):
        if first % 3 != second % 3:
            return (first % 3, second % 3) == (1, 2) and first <= 1501 and second >= 2702
        return not (first % 3 == 0 and first <= 3000 < second)

    tasks = [task(at << 16, *(later << 16 for later in after)) for at, after in successors.items()]
    accesses = [line(0, 5, 0, 0, at << 16, "W", f"[{cell}]", 1) for cell, pair in enumerate(pairs) for at in pair]
    wh.sync(write_dump("run", tasks=tasks, static=SHARED_SLOT, cells=["5,partial,0,-1,[8],2,1"], accesses=accesses))
    found = rows(wh, "SELECT cell FROM dump_findings WHERE rule = 'rule_cell_write_conflict' ORDER BY cell")
    assert found == [(cell,) for cell, pair in enumerate(pairs) if not is_joined(*pair)] and 100 < len(found) < 250
    # Cuts decide most of these pairs. Without them, all pairs go from stop to stop.
    wh._database.execute("""
        CREATE OR REPLACE MACRO _dump_across_cuts(task_pairs, graph) AS TABLE
        SELECT file_id, seq_no, origin, goal, false AS is_joined FROM query_table(task_pairs) WHERE false
    """)
    assert rows(wh, "SELECT cell FROM _dump_write_conflicts ORDER BY cell") == found


@pytest.mark.slow
def test_pairs_that_cross_a_narrow_cut_get_the_answer_of_a_plain_search(wh):
    """A mesh in which some tasks have no successor, some run against id order, and two wait for each other."""
    rng, order = random.Random(1), list(range(900))
    for at in range(0, 890, 37):
        order[at : at + 6] = reversed(order[at : at + 6])
    successors = {
        at: rng.sample(order[no + 1 : no + 9], 2) if no < 890 and no % 17 else [] for no, at in enumerate(order)
    }
    successors[505], successors[506] = [506, 513], [505, 514]
    pairs = [(rng.randrange(400), rng.randrange(500, 900)) for _ in range(400)]

    def is_joined(first, second):
        reached, waiting = set(), [first]
        while waiting:
            waiting += set(successors[at := waiting.pop()]) - reached
            reached.update(successors[at])
        return second in reached

    tasks = [task(at << 16, *(later << 16 for later in after)) for at, after in sorted(successors.items())]
    accesses = [line(0, 5, 0, 0, at << 16, "W", f"[{cell}]", 1) for cell, pair in enumerate(pairs) for at in pair]
    wh.sync(write_dump("run", tasks=tasks, static=SHARED_SLOT, cells=["5,partial,0,-1,[8],2,1"], accesses=accesses))
    found = rows(wh, "SELECT cell FROM _dump_write_conflicts ORDER BY cell")
    assert found == [(cell,) for cell, pair in enumerate(pairs) if not is_joined(*pair)] and 40 < len(found) < 360


def test_a_cut_decides_only_if_it_is_narrow_and_busy():
    """Chains side by side. Each task of the first hundred is paired with the task 600 places later."""

    def decided(chains, origins):
        return rule_rows(f"""
            WITH some_pairs AS (
                SELECT 1 AS file_id, 0 AS seq_no, n AS origin, n + 600 AS goal, n AS origin_place, n + 600 AS goal_place
                FROM range({origins}) AS t(n)
            ),
            some_tasks AS (
                SELECT 1 AS file_id, 0 AS seq_no, n AS task_id, n AS place, [n + {chains}] AS successors
                FROM range(700) AS t(n)
            )
            SELECT is_joined, count(*) FROM _dump_across_cuts('some_pairs', 'some_tasks') GROUP BY ALL
        """)

    assert (decided(6, 100), decided(7, 100)) == ([(True, 100)], [(False, 100)])
    assert decided(30, 100) == decided(6, 60) == []


def test_tasks_that_run_against_id_order_swap_places():
    tasks = graph({1: [4], 4: [2], 2: [5], 5: [3], 3: [6], 6: []})
    found = rule_rows("SELECT task_id, place FROM _dump_places ORDER BY place", raw_dump_tasks=tasks)
    assert found == [(4, 2), (2, 3), (5, 4), (3, 5)]


@pytest.mark.parametrize("seed", range(3))
def test_a_task_waits_for_every_task_before_it_however_many_there_are(seed):
    rng = random.Random(seed)
    order = [41, *rng.sample(range(1, 41), 40)]
    successors = {at: [later for later in order[no + 1 :] if rng.random() < 0.4] for no, at in enumerate(order)}
    successors[order[-1]] = [order[-1], 0]  # A cycle, and a task behind it.
    found = rule_rows("SELECT task_id, place, stuck FROM _dump_places", raw_dump_tasks=graph(successors))
    places = {task_id: place for task_id, place, stuck in found if not stuck}
    assert places.keys() == set(order[:-1]) and len(set(places.values())) == len(places) == len(found) - 2
    assert all(places[at] < places[later] for at in places for later in successors[at] if later in places)


@pytest.mark.parametrize(
    ("successors", "paths"),
    [({1: [], 2: [3], 3: [2, 1]}, ["3 -> 2 -> 3"]), ({1: [1]}, ["1 -> 1"]), ({1: [3], 2: [], 3: [2]}, [])],
)
def test_a_cycle_comes_with_its_path(successors, paths):
    assert rule_rows("SELECT cycle_path FROM _dump_cycles", raw_dump_tasks=graph(successors)) == [(p,) for p in paths]


def test_a_read_that_loses_its_order_in_the_clean_case(shared, cli):
    shutil.copytree(shared / "cases/dumps/clean", "run", copy_function=shutil.copyfile)
    lines = Path("run/dyn_topo.txt").read_text().splitlines(keepends=True)
    lines[26] = lines[26].replace(",262144", "")
    Path("run/dyn_topo.txt").write_text("".join(lines))
    result = verify("run", "report.csv")
    assert result.passed
    pairs = [(row["rule"], row["task_id"], row["other_task_id"]) for row in result.findings]
    assert pairs == [("rule_unordered_read", 262144, 131075), ("rule_unordered_read", 262144, 196611)]
    assert cli("verify", "run", "--report", "report.csv", "--strict").code == 1


@pytest.mark.parametrize("name", ["toolkit_101342", "toolkit_101343"])
def test_the_real_dumps_get_a_verdict(shared, name):
    result = verify(shared / "data/dumps" / name, "report.csv")
    assert (result.passed, result.checked) == (True, ["rule_cycle", "rule_missing_successor", "rule_repeated_task"])
