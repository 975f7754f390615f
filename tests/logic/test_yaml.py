"""The fast reader against PyYAML, and the splicing editor against plain list operations."""

import subprocess
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from tests.support import EXAMPLES, TWINS, write
from warehouse import WarehouseError
from warehouse.base.errors import LoadError
from warehouse.exporters.splices import spliced, unified_diff
from warehouse.exporters.value_edits import Edits, identical
from warehouse.exporters.yaml_edits import splice_yaml
from warehouse.loaders.core.source import Source
from warehouse.loaders.core.yaml_blocks import read_document
from warehouse.loaders.core.yaml_numbers import SizeTable

SOURCE = Source.at(Path("x.yaml"))
SCALARS = [
    "True",
    "False",
    "true",
    "yes",
    "No",
    "off",
    "~",
    "null",
    "None",
    "none",
    ".inf",
    "-.INF",
    ".nan",
    "'4'",
    '"a"',
    "''",
    "010",
    "0x10",
    "1_000",
    "1e-05",
    "1.0e-05",
    "+1",
    "-010",
    "00.5",
    "-0",
    "-0.0",
    "1.",
    "1:30",
    "2024-10-01",
    "9223372036854775807",
    "123456789012345678901234",
    "True,",
    "Nothing_here",
    "False_",
    "é",
]


def read(text):
    return read_document(SOURCE, text).value


def assert_reads_as_pyyaml(text):
    try:
        expected = yaml.load(text, yaml.CSafeLoader)
    except (yaml.YAMLError, ValueError):
        with pytest.raises(LoadError):
            read(text)
    else:
        assert repr(read(text)) == repr(expected)


@pytest.mark.parametrize("scalar", SCALARS)
def test_a_scalar_means_what_pyyaml_says_wherever_it_stands(scalar):
    assert_reads_as_pyyaml(f"- {scalar}\n- - Parameter: {scalar}\n    Nested:\n      Value: {scalar}\n")
    assert_reads_as_pyyaml(f"- - - [1, {scalar}]\n    - [0, {scalar}]\n- {{threshold: {scalar}}}\n- {{{scalar}: 1}}\n")
    assert_reads_as_pyyaml(f"{scalar}:\n  {scalar}: Some_name\n")


@pytest.mark.parametrize("scalar", [*SCALARS, "-1", "0", "2.5", "-0.5", "-0e+01", "1.5e5", "[2]", "1 # note"])
@pytest.mark.parametrize("entry", ["[X, 2]\n    - [0, 1.5]", "[1, 2]\n    - [X, 1.5]", "[1]\n    - [0, X]"])
def test_a_lazy_table_has_the_values_and_lines_of_a_list(entry, scalar):
    text = f"- a\n- - - [8, 8]\n    - [1, 2]\n  - - {entry.replace('X', scalar)}\n- b\n"
    try:
        expected = yaml.load(text, yaml.CSafeLoader)[1]
    except yaml.YAMLError:
        with pytest.raises(LoadError):
            read_document(SOURCE, text, [(1,)])
    else:
        document = read_document(SOURCE, text, [(1,)])
        assert repr(list(document.value[1])) == repr(expected)
        assert list(document.child_lines((1,))) == [2, 4]


@pytest.mark.slow
def test_a_lazy_table_of_many_blocks_loses_no_entry():
    entries = [[[m, 64, 1, -1], [m % 7, m / 4]] for m in range(9000)]
    text = "Sizes:\n" + "".join(f"- - {size}\n  - {choice}\n" for size, choice in entries) + "Last: 1\n"
    document = read_document(SOURCE, text, [("Sizes",)])
    table = document.value["Sizes"]
    assert isinstance(table, SizeTable)
    assert (len(table), list(table)) == (9000, entries)
    assert [table[position] for position in (0, 4321, 8999)] == [entries[0], entries[4321], entries[8999]]
    assert list(document.child_lines(("Sizes",)))[-1] == 18_000


def test_an_edited_lazy_table_is_compared_entry_by_entry_and_type_for_type():
    def table(entries):
        return SizeTable.of("\n".join(f"- - {size}\n  - {choice}" for size, choice in entries), 0)

    entries = [[[m, 64], [0, 1.0]] for m in range(2001)]
    edits = Edits()
    edits.remove((), [0])
    edits.replace((2000, 1, 0), 1)
    kept, last = entries[1:2000], [[2000, 64], [1, 1.0]]
    for form in (table, list):
        assert identical(form([*kept, last]), edits.applied_to(table(entries)))
        for wrong in (kept, [*kept, last, last], [*kept, entries[2000]], [*kept, [[2000, 64], [1, 1]]]):
            assert not identical(form(wrong), edits.applied_to(table(entries)))
    assert not identical(None, edits.applied_to(table(entries)))
    assert not identical(table(entries), table(kept))


def test_solutions_that_share_lines_keep_their_own_values_and_order():
    solution = "  - Alpha: 1\n    DepthU: {}\n    Group: 2\n    Alpha: {}\n    Vector:\n      Size: 1\n    Kernel: 3\n"
    solutions = "".join(solution.format(*values) for values in [(8, 1), (8, "true"), ("&d 16", 1), ("*d", 1), (8, 1)])
    assert_reads_as_pyyaml(f"- a\n-{solutions[1:]}")


@pytest.mark.parametrize(
    "text",
    [
        "a: 1\nb: 2\na: 3\n",
        "base: &b {x: 1, y: 2}\nlate:\n  x: 5\n  <<: *b\n",
        "- &a\n  x: [1]\n- - y: *a\n  - y: *a\n",
        "a: [1,\nb: 2]\n",
        'a: "one\nb: two"\n',
        "a: |+\n  text\n\nb: >\n  more",
        "---\n- 1\n...\n",
        "- 1\n...\n- 2\n",
        "- 1\n---\n- 2\n",
        "- a\n  b\n-\n- - 1\n - 2\n",
        "# only a comment\n",
        "- x: *nowhere\n",
        "- a: &x 1\n- a: &x 1\n",
        "- 1\r\n- a: 2\r\n  b: 3\r\n",
        "- a\x00b\n",
        "key:\n\t- 1\n",
    ],
)
def test_unusual_yaml_reads_as_pyyaml_reads_it(text):
    assert_reads_as_pyyaml(text)


@given(st.data())
def test_a_damaged_logic_file_reads_as_pyyaml_reads_it(data):
    text = (EXAMPLES / "logic" / TWINS).read_text()
    read_before = replace(SOURCE, parsed={})
    read_document(read_before, text)
    assert any(read_before.parsed.values())
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + data.draw(st.text(" \n-:#[]{},'\"&*|a1.", max_size=3))
            + text[at + data.draw(st.integers(0, 4)) :]
        )
    assert_reads_as_pyyaml(text)
    with suppress(LoadError):
        fresh = read_document(SOURCE, text)
        again = read_document(read_before, text)
        assert repr(again.value) == repr(fresh.value)
        addresses = [(), *((part,) for part in range(12))]
        assert list(map(again.lines, addresses)) == list(map(fresh.lines, addresses))


def test_what_is_kept_of_an_earlier_reading_holds_no_alias():
    source = replace(SOURCE, parsed={})
    for number in (1, 2):
        assert read_document(source, f"- &a {number}\n- - x: *a\n").value == [number, [{"x": number}]]


def test_real_files_read_as_pyyaml_reads_them(shared):
    paths = [path for path in (shared / "data/logic").rglob("*.yaml") if path.stat().st_size < 2_000_000]
    assert len(paths) > 40
    for path in paths:
        assert_reads_as_pyyaml(path.read_text())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: &a [*a]\n", "x.yaml:1: .*contains itself"),
        ("a: 1\nb: " + "[" * 100_000, "x.yaml:2: .*(nested deeper|nesting depth)"),
        ("- " * 100_000 + "1\n", "nested deeper"),
        ("a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200)), "nested deeper"),
        ("a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)), "aliases expand"),
        ("a: 1\nb: 2024-13-45\n", "x.yaml:2: .*not a valid timestamp"),
    ],
    ids=["cycle", "flow", "block", "alias chain", "bomb", "date"],
)
def test_hostile_yaml_is_refused(text, message):
    with pytest.raises(LoadError, match=message):
        read(text)


def edited(text, change):
    edits = Edits()
    change(edits)
    return spliced(text, splice_yaml(SOURCE, text, read(text), edits))


@pytest.mark.parametrize(
    ("text", "address", "removed", "expected"),
    [
        ("- - 1\n  # why\n  - 2  # two\n- x\n", (0,), [0], "  # why\n- - 2  # two\n- x\n"),
        ("- - 1\n  - 2\n  # after\n- x\n", (0,), [0, 1], "- []\n  # after\n- x\n"),
        ("T:  # table\r\n- 1\r\n- 2\r\nU: 1\r\n", ("T",), [0, 1], "T: []  # table\r\nU: 1\r\n"),
        ("T:\r- 1\r- 2\r", ("T",), [0], "T:\r- 2\r"),
        ("T: [1,  2, 3]\n", ("T",), [0, 2], "T: [2]\n"),
        ("- a: &x [1.0]\n- a: *x\n- a: *x\n", (), [0], "- a: [1.0]\n- a: [1.0]\n"),
        ("- &t\n  - 1\n  - 2\n- *t\n", (0,), [0], "- &t\n  - 2\n- [1, 2]\n"),
        ("---\n- 1\n- 2\n...\n", (), [1], "---\n- 1\n...\n"),
    ],
)
def test_removing_items_keeps_everything_else(text, address, removed, expected):
    assert edited(text, lambda edits: edits.remove(address, removed)) == expected


def test_an_edit_that_cannot_be_proved_right_is_refused():
    with pytest.raises(WarehouseError, match="cannot be edited safely"):
        edited("a: &a {x: 1}\nb:\n  <<: *a\n", lambda edits: edits.replace(("b", "x"), 2))


items = st.recursive(
    st.sampled_from([0, 1, 1.0, True, None, "4", "é", "name", float("inf")]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["DepthU", "k"]), inner, min_size=1),
    max_leaves=5,
)


@given(st.lists(items, max_size=5), st.lists(items, max_size=2), st.data())
def test_edits_and_their_diff_match_plain_list_operations(tmp_path_factory, table, appended, data):
    key = data.draw(st.sampled_from([1, "Table"]))
    document = ["head", table, [table[:1]]] if key == 1 else {"Head": table[:1], "Table": table}
    style = {"default_flow_style": data.draw(st.sampled_from([None, False, True])), "width": 30, "allow_unicode": True}
    text = yaml.safe_dump(document, line_break=data.draw(st.sampled_from(["\n", "\r\n"])), **style)
    text = text if data.draw(st.booleans()) else text.rstrip()
    removed = {position for position in range(len(table)) if data.draw(st.booleans())}
    edits = Edits()
    edits.remove((key,), removed)
    edits.append((key,), appended)
    splices = splice_yaml(SOURCE, text, read(text), edits)

    document = yaml.safe_load(text)
    document[key] = [item for position, item in enumerate(document[key]) if position not in removed] + appended
    new = spliced(text, splices)
    assert repr(yaml.safe_load(new)) == repr(document)
    if splices:
        file = write(tmp_path_factory.mktemp("patch") / "x", text)
        diff = unified_diff(text, splices, "a/x", "b/x").encode()
        subprocess.run(["git", "apply", "--whitespace=nowarn"], input=diff, cwd=file.parent, check=True)
        assert file.read_bytes().decode() == new
