"""Damaged and oddly formatted logic files: a result or a clear error, never a traceback."""

import copy
import datetime
import math
from collections import Counter

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.logic.logic_files import solution
from tests.support import EQUALITY, EXAMPLES, TWINS, logic, write
from warehouse import WarehouseError
from warehouse.base.errors import LoadError
from warehouse.exporters.logic import LogicPlan, NewSolution
from warehouse.exporters.splices import spliced
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.logic import logic as loader

TEXTS = [path.read_text() for path in sorted((EXAMPLES / "logic").rglob("*.yaml"))]
ENTRIES = [[[m, 8, 1, 8], [m, 1.5]] for m in range(3)]
SOLUTIONS = [solution(8 << n, SolutionIndex=n, ProblemType={"Batched": True}) for n in range(3)]
TREES = {"ArchitectureName": "gfx90a", "ProblemType": logic([])[4], "Solutions": SOLUTIONS}
VALUES = [
    *map(yaml.safe_load, TEXTS),
    logic(ENTRIES, SOLUTIONS, range_tree=[[-1, [[8, 1]]]], tiles=[2]),
    TREES | {"LibraryType": "DecisionTree", "Library": [{"fallback": 1, "trees": [{"solution": 0}]}]},
    TREES | {"LibraryType": "Matching", "Library": {"distance": "Equality", "table": ENTRIES}},
]
ODD_VALUES = [
    *(None, True, -1, 2**63, 2**200, 1.5, math.nan, "", "text", "\0", b"bytes", datetime.date(2024, 1, 1), {1, 2}),
    *([], [[]], [None], [[1, 2], [3]], {}, {1: 2, "a": 3}, {None: []}, {"Architecture": []}),
]


def load(path):
    """The loader alone, without a database."""
    loader.load(Source.at(path), Rows(1, Source.at(path), [].append, path.parent))


def addresses(value, address=()):
    steps = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for step in steps:
        yield (*address, step)
        yield from addresses(value[step], (*address, step))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "x.yaml"


@given(st.data())
def test_an_odd_value_anywhere_loads_or_fails_at_a_line(path, data):
    for _ in range(10):
        value = inner = copy.deepcopy(data.draw(st.sampled_from(VALUES)))
        *steps, last = data.draw(st.sampled_from(list(addresses(value))))
        for step in steps:
            inner = inner[step]
        inner[last] = data.draw(st.sampled_from(ODD_VALUES))
        try:
            load(write(path, yaml.dump(value, Dumper=yaml.CSafeDumper, default_flow_style=None)))
        except LoadError as error:
            assert error.diagnostic.line
            assert "\n" not in str(error)


@st.composite
def reformatted_files(draw):
    """A logic file with comments, blank lines and stray characters in odd places."""
    text = draw(st.sampled_from([(EXAMPLES / "logic" / name).read_text() for name in (EQUALITY, TWINS)]))
    if draw(st.booleans()):
        style = {"default_flow_style": draw(st.sampled_from([None, False, True])), "indent": draw(st.integers(2, 5))}
        text = yaml.dump(yaml.load(text, yaml.CSafeLoader), Dumper=yaml.CSafeDumper, width=40, **style)
    lines = text.splitlines()
    for _ in range(draw(st.integers(0, 6))):
        at = draw(st.integers(0, len(lines) - 1))
        lines[at] += draw(
            st.sampled_from(["  # - [a]: é", "\n", "\n# *note", "\n      # &c", " ", "\t", ",", " x", "\n-"])
        )
    return draw(st.sampled_from(["\n", "\r\n"])).join("\n".join(lines).split("\n")) + draw(st.sampled_from(["", "\n"]))


@pytest.mark.slow
@pytest.mark.hypothesis
def test_an_edit_of_any_spelling_is_right_or_is_refused(path):
    outcomes = Counter()

    @given(reformatted_files(), st.sets(st.integers(1, 5)), st.sets(st.integers(0, 1)), st.booleans())
    def edit(text, entries, solutions, adds):
        outcomes[checked_edit(path, text, entries, solutions, adds)] += 1

    edit()
    print(outcomes)
    assert outcomes["accepted"] >= max(20, 4 * outcomes["refused"]), outcomes


def checked_edit(path, text, entries, solutions, adds):
    try:
        load(write(path, text))
    except LoadError:
        return "not loaded"
    old = yaml.load(text, yaml.CSafeLoader)
    plan = LogicPlan(removed_entries=entries, removed_solutions=solutions, successors=dict.fromkeys(solutions, 2))
    plan.new_choices = {} if 1 in entries else {1: (2, 1e-05)}
    if adds:
        plan.added_entries = {((1, 2, 3, 4), 0): ("new", 0)}
        plan.added_solutions = {"new": NewSolution(solution(512), "other.yaml", 1)}
    expected = [
        (
            size,
            old[5][2 if position in solutions or number == 1 else position]["DepthU"],
            1e-05 if number == 1 else score,
        )
        for number, (size, (position, score)) in enumerate(old[7], 1)
        if number not in entries
    ]
    try:
        new = yaml.load(spliced(text, plan.splices(Source.at(path), text)), yaml.CSafeLoader)
    except WarehouseError:
        return "refused"
    found = [(size, new[5][position]["DepthU"], score) for size, (position, score) in new[7]]
    assert found == expected + [([1, 2, 3, 4], 512, 0)] * adds
    assert new[:5] + new[8:] == old[:5] + old[8:]
    return "accepted"
