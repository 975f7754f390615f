import copy
import gzip
import json
import re
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.logic.logic_files import choices, library, solution
from tests.support import load_yaml, logic, write, write_yaml
from tests.workflows.branches import commit, git, start
from warehouse import WarehouseError, lint, merge_driver

slow = pytest.mark.slow
BASE = [(1, 8, 100.0), (2, 16, 200.0), (3, 32, 300.0), (4, 32, 400.0)]
OURS = [(2, 16, 250.0), (3, 64, 350.0), (4, 32, 400.0), (5, 128, 500.0)]
THEIRS = [(1, 8, 100.0), (2, 16, 200.0), (3, 32, 300.0), (4, 256, 450.0), (6, 8, 600.0), (7, 128, 700.0)]
MERGED = [(2, 16, 250.0), (3, 64, 350.0), (4, 256, 450.0), (5, 128, 500.0), (6, 8, 600.0), (7, 128, 700.0)]


def merged(*versions):
    """The files have no extension, like git's."""
    for name, version in zip(("base", "ours", "theirs"), versions, strict=True):
        (write if isinstance(version, str | bytes) else write_yaml)(name, version)
    return merge_driver("base", "ours", "theirs")


def conflicts(report):
    return [row[:2] for row in report.conflicts.rows]


def resolved(side):
    pattern = r"<<<<<<< ours\n(?P<ours>.*?)=======\n(?P<theirs>.*?)>>>>>>> theirs\n"
    return yaml.safe_load(re.sub(pattern, rf"\g<{side}>", Path("ours").read_text(), flags=re.DOTALL))


def named(*entries, **options):
    return library(*((m, solution(d, SolutionNameMin=f"k{d}"), score) for m, d, score in entries), **options)


def edited(value, positions, **parameters):
    value = copy.deepcopy(value)
    for position in positions:
        value[5][position] |= parameters
    return value


@pytest.mark.slow
def test_additions_removals_retunes_and_rescores_of_both_sides_are_merged():
    report = merged(library(*BASE), library(*OURS), library(*THEIRS))
    assert (report.by_meaning, conflicts(report)) == (True, [])
    [warning] = report.warnings
    assert warning.message.startswith("one side removed solution 0, but theirs gives it a size, so it stays")
    result = load_yaml("ours")
    assert choices(result) == MERGED
    assert [(s["SolutionIndex"], s["DepthU"]) for s in result[5]] == [(0, 16), (1, 64), (2, 128), (3, 8), (4, 256)]


@slow
@pytest.mark.parametrize("verb", ["merge", "rebase"])
def test_git_merges_and_rebases_without_conflict(verb):
    start()
    write(".gitattributes", "*.yaml merge=warehouse\n")
    for branch, entries, config in [("", BASE, "1 2 3"), ("topic", THEIRS, "9 2 3"), ("main", OURS, "1 2 9")]:
        if branch:
            git("checkout", "-q", "-B", branch, "main")
        write_yaml("-a b.yaml", library(*entries))
        write("config.yaml", "a: {}\nb: {}\nc: {}\n".format(*config.split()))
        commit()
    git(verb, "topic")
    assert git("status", "--porcelain").stdout == ""
    assert sorted(choices(load_yaml("-a b.yaml"))) == MERGED
    assert load_yaml("config.yaml") == {"a": 9, "b": 2, "c": 9}
    assert lint("-a b.yaml").findings.rows == []


def test_a_conflict_names_the_sizes_and_shows_both_sides(cli):
    write_yaml("base", library(*BASE))
    write_yaml("ours", library((1, 64, 110.0), (2, 16, 200.0), (4, 32, 400.0), (5, 16, 500.0)))
    write_yaml("theirs", library((1, 128, 120.0), (2, 256, 220.0), (3, 32, 330.0), (4, 32, 400.0)))
    result = cli("merge-driver", "base", "ours", "theirs", "a.yaml")
    assert result.code == 1
    assert re.findall(r"a.yaml: conflict: size (\[.*?\])", result.err) == ["[1, 8, 1, 8]", "[3, 8, 1, 8]"]
    assert "ours has no entry, theirs has solution 2 with score 330.0" in result.err
    agreed = [(2, 256, 220.0), (4, 32, 400.0), (5, 16, 500.0)]
    assert choices(resolved("ours")) == [(1, 64, 110.0), *agreed]
    assert choices(resolved("theirs")) == [(1, 128, 120.0), *agreed, (3, 32, 330.0)]
    assert cli("lint", "ours").code == 2


@slow
@pytest.mark.parametrize("swap", [False, True])
def test_a_solution_that_is_edited_in_place_keeps_its_sizes(swap):
    one = edited(edited(named(*BASE), [0, 1, 2], CodeObjectVersion=4), [0], StaggerU=0)
    other = named(BASE[1], (3, 32, 333.0), BASE[3], (1, 8, 100.0), (5, 8, 500.0))
    for kernel in other[5]:
        del kernel["WorkGroup"]
    assert conflicts(merged(named(*BASE), *((other, one) if swap else (one, other)))) == []
    result = load_yaml("ours")
    assert sorted(choices(result)) == [*BASE[:2], (3, 32, 333.0), BASE[3], (5, 8, 500.0)]
    found = sorted((s["DepthU"], s["CodeObjectVersion"], s.get("StaggerU"), "WorkGroup" in s) for s in result[5])
    assert found == [(8, 4, 0, False), (16, 4, None, False), (32, 4, None, False)]


@slow
def test_two_tunings_of_one_solution_conflict():
    base = named(*BASE)
    report = merged(base, edited(base, [0], StaggerU=0), edited(base, [0], GlobalSplitU=2))
    assert conflicts(report)[0] == ("size", "[1, 8, 1, 8]")
    assert report.conflicts.rows[0][3] == "solution 0 (StaggerU=0) with score 100.0"
    assert resolved("ours") == edited(base, [0], StaggerU=0)
    assert resolved("theirs") == edited(base, [0], GlobalSplitU=2)


@slow
def test_a_retune_under_the_same_name_does_not_change_the_other_sides_new_size():
    base, ours = named(*BASE), edited(named((1, 8, 150.0), *BASE[1:]), [0], DepthU=64)
    assert conflicts(merged(base, ours, named(*BASE, (5, 8, 500.0)))) == []
    assert choices(load_yaml("ours")) == [(1, 64, 150.0), *BASE[1:], (5, 8, 500.0)]


@slow
def test_one_change_of_the_header_is_taken_and_two_conflict():
    base, ours, theirs = library(*BASE), library(*OURS), library(*THEIRS)
    theirs[3] = ["Device 0050"]
    assert conflicts(merged(base, ours, theirs)) == []
    assert (load_yaml("ours")[3], sorted(choices(load_yaml("ours")))) == (["Device 0050"], MERGED)
    ours[3] = ["Device 0060"]
    assert conflicts(merged(base, ours, theirs)) == [("header", "DeviceNames")]
    for side, value in (("ours", ours), ("theirs", theirs)):
        assert (resolved(side)[3], choices(resolved(side))) == (value[3], MERGED)


@slow
def test_twins_are_merged_apart_but_leading_dimensions_alone_make_no_new_size():
    fast, general = solution(8, LdcEqualsLdd=True), solution(16, LdcEqualsLdd=False)
    base, ours, theirs = (library((1, fast, a), (1, general, b)) for a, b in [(1.0, 2.0), (3.0, 2.0), (1.0, 4.0)])
    assert conflicts(merged(base, ours, theirs)) == []
    assert choices(load_yaml("ours")) == [(1, 8, 3.0), (1, 16, 4.0)]
    report = merged(library(*BASE), library(*BASE, (5, 8, 1.0)), library(*BASE, ([5, 8, 1, 8, 5, 5, 5, 8], 16, 2.0)))
    assert conflicts(report) == [("size", "[5, 8, 1, 8]")]


@slow
def test_a_library_without_a_table_merges_its_solutions():
    def free(*depths):
        return logic(None, [solution(d, SolutionIndex=n) for n, d in enumerate(depths)], library_type="FreeSize")

    assert conflicts(merged(free(8, 16, 32), free(16, 32, 64), free(8, 16, 128, 64))) == []
    assert load_yaml("ours") == free(16, 64, 128)


@slow
def test_a_range_tree_follows_its_solutions():
    base = library(*BASE, range_tree=[[64, 1], [-1, 2]])
    theirs = library(*BASE, (5, 64, 1.0), range_tree=[[64, 2], [-1, 1]])
    assert conflicts(merged(base, library(*BASE[1:], range_tree=[[64, 0], [-1, 1]]), theirs)) == []
    assert load_yaml("ours") == library(*BASE[1:], (5, 64, 1.0), range_tree=[[64, 1], [-1, 0]])


@slow
def test_a_file_that_both_sides_added_and_a_uid_that_both_used():
    ours, theirs = (library((m, solution(8 * m, SolutionUID=7), 1.0)) for m in (1, 2))
    report = merged("", ours, theirs)
    assert (conflicts(report), choices(load_yaml("ours"))) == ([], [(1, 8, 1.0), (2, 16, 1.0)])
    assert "both sides use SolutionUID 7" in report.warnings[0].message
    assert lint("ours").findings.rows == []


@slow
def test_a_defect_that_only_the_merge_has_is_a_conflict():
    theirs = library(*BASE, (5, solution(64, ProblemType={"DataType": 0}), 1.0))
    [(subject, item)] = conflicts(merged(library(*BASE), library(*BASE, problem={"DataType": 4}), theirs))
    assert (subject, item.partition(":")[0]) == ("defect", "problem_type_conflict")
    with pytest.raises(WarehouseError):
        lint("ours")


@slow
@pytest.mark.parametrize(
    ("save", "read"),
    [
        (lambda text: ("# tuned\n" + text).replace("\n", "\r\n").encode("utf-16"), lambda data: data.decode("utf-16")),
        (lambda text: gzip.compress(text.encode()), gzip.decompress),
        (lambda text: json.dumps(yaml.safe_load(text)), lambda data: json.dumps(json.loads(data))),
    ],
)
def test_the_file_stays_in_its_form(save, read):
    texts = [yaml.safe_dump(library(*entries), default_flow_style=None) for entries in (BASE, OURS, THEIRS)]
    assert conflicts(merged(*map(save, texts))) == []
    assert choices(yaml.safe_load(read(Path("ours").read_bytes()))) == MERGED


@slow
def test_a_comment_is_kept_or_named():
    base, ours, theirs = (yaml.safe_dump(library(*entries)) for entries in (BASE, OURS, THEIRS))
    without_comment = merged(base, ours, theirs).warnings
    assert merged(base, ours, "# theirs\n" + theirs).warnings == without_comment
    assert Path("ours").read_text().startswith("# theirs\n")
    assert "'# theirs'" in merged(base, "# ours\n" + ours, "# theirs\n" + theirs).warnings[0].message


def test_other_files_get_the_text_merge():
    report = merged("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n")
    assert (report.by_meaning, conflicts(report), Path("ours").read_text()) == (False, [], "A\nb\nC\n")
    assert conflicts(merged("a\n", "b\n", "c\n")) == [("text", "both sides changed the same lines")]
    assert re.match("<<<<<<< ours\nb\n.*=======\nc\n", Path("ours").read_text(), re.DOTALL)
    assert len(conflicts(merged(b"\0a", b"\0b", b"\0c"))) == 1
    assert Path("ours").read_bytes() == b"\0b"


@slow
def test_a_text_merge_of_a_logic_file_is_named_and_is_not_clean_if_numbers_moved():
    base = yaml.safe_dump(library(*BASE))
    report = merged(base + "- [\n", base.replace("100.0", "111.0") + "- [\n", base.replace("400.0", "444.0"))
    assert (conflicts(report), "merged as text" in report.warnings[0].message) == ([], True)
    assert [score for *_, score in choices(load_yaml("ours"))] == [111, 200, 300, 444]
    dangling = library(*BASE)
    dangling[7].append([[9, 8, 1, 8], [7, 1.0]])
    assert len(conflicts(merged(library(*BASE), library(*BASE[1:]), dangling))) == 1
    assert "<<<<<<<" in Path("ours").read_text()


_CHOICE = st.none() | st.tuples(st.sampled_from([8, 16, 32, 64, 128]), st.sampled_from([0.0, 1.5, 2.5]))


@settings(max_examples=max(8, settings().max_examples // 20))
@given(
    st.lists(st.tuples(_CHOICE, _CHOICE, st.sampled_from(["one", "other", "both", "none"])), min_size=4, max_size=12)
)
def test_independent_edits_give_the_same_meaning_in_either_order(sizes):
    def entries(*sides):
        chosen = [(m, new if side in sides else old) for m, (old, new, side) in enumerate(sizes, 1)]
        return [(m, *choice) for m, choice in chosen if choice] + [(99, 512, 1.0)]

    base, one, other = named(*entries()), named(*entries("one", "both")), named(*entries("other", "both")[::-1])
    expected = entries("one", "other", "both")
    for ours, theirs in ((one, other), (other, one)):
        assert conflicts(merged(base, ours, theirs)) == []
        result = load_yaml("ours")
        assert sorted(choices(result)) == expected
        assert sorted(s["DepthU"] for s in result[5]) == sorted({depth for _, depth, _ in expected})
        assert [s["SolutionIndex"] for s in result[5]] == list(range(len(result[5])))


@slow
def test_a_change_below_a_number_key_is_merged():
    base = edited(named(*BASE), [0], ByIndex={1: 1})
    changed, other = edited(base, [0], ByIndex={1: 2, 3: 4}), edited(base, [1], StaggerU=4)
    for sides in ((changed, other), (other, changed)):
        report = merged(base, *sides)
        assert (report.by_meaning, conflicts(report)) == (True, [])
        assert load_yaml("ours")[5][:2] == [changed[5][0], other[5][1]]
