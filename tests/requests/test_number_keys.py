"""Mappings such as `AssertSizeEqual: {1: 4}`, whose keys are texts in SQL and JSON."""

from pathlib import Path

import pytest

from tests.logic.logic_files import library, solution
from tests.support import load_yaml, write_yaml

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("flow", [None, False])
def test_a_request_edits_the_number_key(wh, flow):
    requests = [("AssertSizeEqual.1", "4"), ("AssertSizeEqual.2", "5"), ("AssertSizeEqual.1", None)]
    requests += [("AssertSizeEqual", '{"0": 7}'), ("AssertStrideAEqual.0", "1")]
    entries = [(m, solution(8 + m, AssertSizeEqual={1: 1, 3: 1}), 1.0) for m in range(len(requests))]
    wh.sync(write_yaml("logic/a.yaml", library(*entries), flow).parent)
    for position, request in enumerate(requests):
        wh.sql("INSERT INTO parameter_requests VALUES ('logic', 'a.yaml', ?, ?, ?)", [position, *request])
    wh.export("logic", out="out")
    solutions = load_yaml("out/a.yaml")[5]
    expected = [{1: 4, 3: 1}, {1: 1, 2: 5, 3: 1}, {3: 1}, {0: 7}, {1: 1, 3: 1}]
    assert [item["AssertSizeEqual"] for item in solutions] == expected
    assert solutions[-1]["AssertStrideAEqual"] == {0: 1}


def test_setting_every_parameter_to_its_own_value_changes_nothing(wh):
    entries = [(1, solution(8, AssertSizeEqual={1: 1}), 1.0), (2, solution(16, AssertSizeEqual={"1": 1}), 1.0)]
    before = write_yaml("logic/a.yaml", library(*entries)).read_text()
    wh.sync("logic")
    wh.sql("INSERT INTO parameter_requests SELECT * EXCLUDE (number) FROM logic_solution_parameters")
    wh.export("logic", in_place=True)
    assert Path("logic/a.yaml").read_text() == before
