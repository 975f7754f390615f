"""What an edit reroutes: the same rows from diff, merge, prune, check and a dry export."""

import json
import random
import shutil
from itertools import combinations
from pathlib import Path

import pytest

from tests.git.repositories import commit, git
from tests.selection.support import command, library, write_case
from tests.support import load_yaml, snapshot, write, write_yaml
from warehouse import WarehouseError, check, diff, lint, merge, prune, which

pytestmark = pytest.mark.slow


def entry(m, depth, score=1000.0, *, n=64, batch=1, k=64, **keys):
    return (m, n, batch, k), f"depth{depth}", score, {"DepthU": depth, **keys}


def moved(changes):
    return [(row["subject"], row["item"]) for row in changes if row["change"] == "rerouted"]


GRID = [entry(64, 8), entry(256, 16), entry(1024, 32)]
SPACE = ("library", "space between the entries")
CALLS = [("call", "[200, 64, 1, 64] NN f32"), ("call", "[100, 64, 1, 64] NN f32")]


@pytest.fixture
def grid():
    """Without its middle entry, two of the three calls move, which are 30% of the work."""
    write_yaml("logic/grid.yaml", library("GridBased", *GRID))
    write("calls.log", "".join(f"{command(f'{m},64,1,64')}\n" for m in (100, 200, 700)))


def test_prune_and_diff_print_one_summary_and_a_hit_writes_nothing(cli, grid):
    line = ["prune", "logic", "out", "--where", "m = 256", "--workload", "calls.log"]
    stopped = cli(*line, "--fail-on", "call:rerouted")
    assert (stopped.code, Path("out").exists()) == (1, False)
    assert "would remove 1 of 3" in stopped.err and stopped.err.endswith("hit 2 changes; nothing was written\n")
    pruned = cli(*line)
    summary = pruned.err.splitlines()[-1]
    assert pruned.code == 0 and summary.endswith("calls: 2 of 3 rerouted, 30.0% of the work by FLOPs")
    compared = cli("diff", "logic", "out", "--workload", "calls.log", "--format", "json")
    assert (compared.code, moved(json.loads(compared.out))) == (0, [SPACE, *CALLS])
    assert compared.err.replace("sizes: 1 removed; ", "").strip() == summary
    assert cli("diff", "logic", "out", "--fail-on", "rerouted").code == 1


def test_the_space_is_reported_unless_that_is_turned_off(cli, grid):
    line = ["prune", "logic", "out", "--where", "m = 256"]
    assert "libraries: 1 rerouted (49% of the space" in cli(*line).err
    assert "rerouted" not in cli(*line, "--no-reroutes").err
    assert cli(*line, "--no-reroutes", "--fail-on", "rerouted").code == 1


def test_a_gate_sees_other_changes_and_a_new_file_that_hides_a_tuned_size(grid):
    write_yaml("slower/grid.yaml", library("GridBased", entry(256, 16, 500.0)))
    write_yaml("exact/exact.yaml", library("Equality", entry(256, 128)))
    before = snapshot("logic")
    slower = merge("logic", "slower", "logic", force=True, fail_on="regressed").effects
    hidden = merge("logic", "exact", "logic", fail_on="size:rerouted").effects
    assert [row["change"] for row in slower.failures] == ["regressed"]
    assert (moved(hidden.failures), snapshot("logic")) == ([("size", "[256, 64, 1, 64]")], before)


def test_a_euclidean_table_ignores_the_batch(cli):
    write_yaml("base.yaml", library("Euclidean", entry(16, 8, 200.0, batch=4), classic=True))
    write_yaml("new.yaml", library("Euclidean", entry(16, 16, 300.0, batch=512), classic=True))
    result = cli("merge", "base.yaml", "new.yaml", "out.yaml")
    assert result.code == 0 and "rerouted [16, 64, 4, 64]: solution 0 of" in result.err
    assert ("size", "[16, 64, 4, 64]") in moved(diff("base.yaml", "out.yaml").changes)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fail_on": "slower"}, "'slower' is not a change"),
        ({"fail_on": "call:rerouted"}, "give --workload too"),
        ({"fail_on": "call:removed", "workload": "calls.log"}, "a call is never removed; choose from call:rerouted"),
        ({"arch": "gfx942"}, "give --workload too"),
        ({"workload": "typo.log"}, "typo.log: no such file"),
        ({"workload": "calls.log", "arch": "gfx90a"}, "no logic file for gfx90a"),
    ],
)
def test_a_bad_option_writes_nothing(grid, options, message):
    with pytest.raises(WarehouseError, match=message):
        prune("logic", "out", where="m = 256", **options)
    assert not Path("out").exists()


def test_a_dry_export_shows_the_diff_and_the_reroutes(cli, grid):
    cli("sync", "logic")
    cli("query", "--write", "INSERT INTO prune_requests (collection, m, n, batch, k) VALUES ('logic', 256, 64, 1, 64)")
    before, result = snapshot("logic"), cli("export", "--in-place", "--dry-run")
    assert (result.code, snapshot("logic")) == (0, before) and "\n-- - [256, 64, 1, 64]\n" in result.out
    assert "logic/grid.yaml: rerouted space" in result.err and "libraries: 1 rerouted (49% of" in result.err


def test_revisions_count_an_unchanged_file_that_the_workload_reaches(cli, grid):
    other = library("Equality", entry(8, 8), arch="gfx90a")
    commit({"logic/grid.yaml": library("GridBased", *GRID), "logic/exact.yaml": library("Equality", entry(100, 128))})
    commit({"logic/other.yaml": Path(write_yaml("other", other)).read_text() + "broken: [\n"})
    git("tag", "old")
    commit({"logic/grid.yaml": library("GridBased", GRID[0], GRID[2])})
    report = diff("old..HEAD", workload="calls.log")
    assert (moved(report.changes), report.warnings) == ([SPACE, CALLS[0]], [])
    checked = check("old", path="logic", workload="calls.log", fail_on="call:rerouted")
    assert (checked.exit_code, moved(row for row in checked.changes if row["fails"])) == (1, [CALLS[0]])
    result = cli("check", "old", "--path", "logic", "--workload", "calls.log", "--format", "markdown")
    assert result.code == 0 and "calls: 1 of 3 rerouted, 20.0% of the work by FLOPs" in result.out


def test_a_check_refuses_an_architecture_that_no_file_is_for(grid):
    commit({"logic/other.yaml": library("Equality", entry(8, 8), arch="gfx90a"), "config.yaml": {"a": 1}})
    write_yaml("logic/grid.yaml", library("GridBased", GRID[0], GRID[2]))
    report = check("HEAD", workload="calls.log", arch="gfx90a", fail_on="call:rerouted")
    [warning] = report.warnings
    assert (report.exit_code, warning.message) == (0, "no changed logic file is for the workload's device")
    with pytest.raises(WarehouseError, match="no logic file for gfx492"):
        check("HEAD", workload="calls.log", arch="gfx492", fail_on="call:rerouted")


def test_a_gate_on_reroutes_sees_the_sizes_of_unchanged_files():
    commit({"grid.yaml": library("GridBased", *GRID)})
    write_yaml("exact.yaml", library("Equality", entry(256, 128)))
    report = check("HEAD", fail_on="rerouted")
    assert [(row["path"], row["item"]) for row in report.changes if row["fails"]] == [("grid.yaml", "[256, 64, 1, 64]")]


TUNED = ("size", "[64, 64, 1, 64]")
RICH = {"UseBias": 1, "ActivationType": "all", "UseScaleAlphaVec": 1}
PLAIN_GRID = {"grid.yaml": library("GridBased", entry(8, 128))}
RICH_TREE = PLAIN_GRID | {"rich.yaml": library("Equality", entry(64, 8), problem=RICH)}


def twins(score):
    return {"a.yaml": library("Equality", entry(64, 8, 1010.0, LdcEqualsLdd=True), entry(64, 16, score))}


def with_bias_types(*codes):
    return {"a.yaml": library("Equality", entry(64, 8), problem={"UseBias": 1, "BiasDataTypeList": list(codes)})}


BOX = ((64, 64, 64, 64, 1, 1, 64, 64), "box", {"DepthU": 8})
TALL = ((10, 20, 1, 100, 1, 1, 1, 100), "tall", {"DepthU": 8})


def ranges(*boxes):
    return {"a.yaml": library("Range", *boxes, version="5.0.0")}


def grid_of(*entries):
    return {"a.yaml": library("GridBased", *entries)}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (twins(1000.0), twins(1015.0), [TUNED]),
        (twins(1000.0), twins(1005.0), []),
        (twins(1000.0), {"a.yaml": library("Equality", entry(64, 32, 1010.0, LdcEqualsLdd=True), entry(64, 16))}, []),
        (twins(1000.0), {"a.yaml": library("Equality", entry(64, 32, AssertFree0ElementMultiple=128))}, [TUNED]),
        (grid_of(entry(64, 8)), grid_of(entry(64, 8), entry(65, 16, n=1)), [SPACE]),
        (
            grid_of(entry(64, 8, n=16), entry(64, 16, n=512)),
            grid_of(entry(64, 8, n=16), entry(64, 16, n=512), entry(65, 8, n=4)),
            [SPACE],
        ),
        (
            RICH_TREE,
            RICH_TREE | {"b.yaml": library("GridBased", entry(8, 16), problem={"UseBias": 1, "UseScaleCD": True})},
            [TUNED],
        ),
        (
            RICH_TREE,
            RICH_TREE | {"x.yaml": library("GridBased", entry(8, 16), problem=RICH | {"F32XdlMathOp": 10})},
            [("size", "[8, 64, 1, 64]"), TUNED],
        ),
        (ranges(BOX), ranges(BOX, ((1, -1, 1, -1, 1, 1, 1, -1), "wide", {"DepthU": 16})), [TUNED]),
        (ranges(BOX), ranges(((64, 64, 64, 64, 1, 1, 64, 64), "retuned", {"DepthU": 16})), []),
        (
            ranges(TALL),
            ranges(TALL, ((1, 100, 2, 99, 1, 1, 1, 100), "across", {"DepthU": 16})),
            [("size", "[10, 2, 1, 1]")],
        ),
        (ranges(TALL), ranges(TALL, ((1, 9, 2, 99, 1, 1, 1, 100), "beside", {"DepthU": 16})), []),
        ({"a.yaml": library("Equality", *GRID)}, grid_of(*GRID), [SPACE]),
        (with_bias_types(0, 4), with_bias_types(4), [TUNED]),
        (with_bias_types(4), with_bias_types(0, 4), []),
    ],
    ids=[
        "twin wins",
        "twin loses",
        "own entry",
        "cannot run",
        "beyond",
        "other n",
        "shared features",
        "xf32",
        "hidden range",
        "own range",
        "crossed range",
        "range beside",
        "becomes a grid",
        "lost type",
        "gained type",
    ],
)
def test_a_reroute_is_found_without_a_workload(old, new, expected):
    write_case(Path("old"), old, [])
    write_case(Path("new"), new, [])
    assert moved(diff("old", "new").changes) == expected


def test_a_moved_file_is_followed_to_its_own_copy():
    runs = {f"run{no}/a.yaml": library("Equality", entry(64 + no, 8)) for no in range(3)}
    faster = {"z.yaml": library("Equality", entry(65, 16, 2000.0))}
    for folder, files in (("old/before", runs), ("new/after", runs | faster)):
        for name, value in files.items():
            write_yaml(f"{folder}/{name}", value)
    found = [(row["path"], row["item"]) for row in diff("old", "new").changes if row["change"] == "rerouted"]
    assert found == [("after/run1/a.yaml", "[65, 64, 1, 64]")]


def test_a_gate_on_calls_does_not_pass_if_an_edited_model_decides(cli):
    for side, depth in (("old", 8), ("new", 16)):
        write_yaml(f"{side}/a.yaml", library("Prediction", entry(64, depth), version="5.0.0") | {"ExactLogic": None})
    gates = ("rerouted", "call:rerouted", "rerouted,incomparable", "size:rerouted")
    results = [cli("diff", "old", "new", "--workload", command(), "--fail-on", gate) for gate in gates]
    assert [result.code for result in results] == [2, 2, 1, 0] and "a reroute would not show" in results[0].err
    with pytest.raises(WarehouseError, match="a reroute would not show"):
        merge("old", "new", "out", workload=command(), fail_on="rerouted")
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("name", "classic", "warns"),
    [
        ("asm_full/a.yml", False, True),
        ("asm_full/a.YAML", False, True),
        ("asm_full/Experimental/x/a.yaml", False, False),
        ("old/x/a.yaml", True, False),
    ],
)
def test_a_file_that_leaves_the_build_is_removed(name, classic, warns):
    files = {"asm_full/x/a.yaml": entry(8, 8), "asm_full/b.yaml": entry(16, 8)}
    commit({path: library("Equality", item, classic=classic) for path, item in files.items()})
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    git("mv", "asm_full/x/a.yaml", name)
    report = check("HEAD", workload=command("8,64,1,64"), fail_on="removed,rerouted")
    assert sorted((row["subject"], row["change"]) for row in report.changes if row["fails"]) == [
        ("call", "rerouted"),
        ("library", "removed"),
    ]
    assert ("unbuilt_name" in {row["rule"] for row in report.findings}) == warns


def test_a_file_that_keeps_its_path_but_leaves_the_build_is_removed():
    kept = {"a.yml": library("Equality", entry(8, 8))}
    write_case(Path("old"), kept, [])
    write_case(Path("new"), kept | {"b.yaml": library("Equality", entry(16, 8), arch="gfx90a")}, [])
    assert [row["path"] for row in diff("old", "new", fail_on="removed").failures] == ["a.yml"]


def fixed(kind, *entries, **options):
    write_yaml("old/a.yaml", library(kind, *entries, **options))
    shutil.copytree("old", "new")
    assert lint("new", fix=True).defects == 0
    return diff("old", "new", workload="200,64,1,64").changes


def test_a_fix_keeps_the_first_entry_of_a_grid_and_gives_it_the_best_score():
    assert moved(fixed("GridBased", entry(256, 8, 200.0), entry(256, 16), entry(256, 8, 300.0))) == []
    assert [choice for _, choice in load_yaml("new/a.yaml")["ExactLogic"]] == [[0, 300.0], [1, 1000.0]]


def test_a_fix_keeps_the_repeated_entry_that_larger_calls_get():
    """From above its M, a Euclidean table meets the lowest score of a size first."""
    repeats = [entry(64, 8, score) for score in (400.0, 200.0, 250.0)]
    write_yaml("old/a.yaml", library("Euclidean", *repeats, classic=True))
    write_yaml("old/b.yaml", library("Euclidean", entry(64, 16, 300.0, batch=2), classic=True))
    shutil.copytree("old", "new")
    [kept] = [row for row in lint("new", fix=True).findings if row["rule"] == "repeated_entry"]
    assert (kept["severity"], kept["fixable"]) == ("warning", False) and "--fix keeps it" in kept["message"]
    assert [score for _, (_, score) in load_yaml("new/a.yaml")["Library"]["table"]] == [400.0, 200.0]
    assert moved(diff("old", "new", workload="200,64,1,64").changes) == []


# Few distinct values, so that ties, repeated sizes, equal solutions and unmet needs all occur.
SIDES = (16, 32, 48, 96)
TABLES = {
    "exact.yaml": ("Equality", {}),
    "bias.yaml": ("Equality", {"problem": {"UseBias": 1}}),
    "grid.yaml": ("GridBased", {}),
    "small.yaml": ("GridBased", {"CUCount": 80}),
    "newer.yaml": ("GridBased", {"arch": "gfx950", "version": "5.0.0"}),
    "tree.yaml": ("GridBased", {"arch": "gfx1200", "version": "5.0.0", "UseKdTree": True}),
    "nearest.yaml": ("Euclidean", {"arch": "gfx90a", "classic": True}),
}


def some_entry(pick):
    size = {"n": pick(SIDES[:2]), "batch": pick([1, 1, 2]), "k": pick([16, 64])}
    needs = {"AssertSummationElementMultiple": pick([1, 1, 1, 32])}
    return entry(pick(SIDES), pick([8, 16, 32]), pick([0.0, 200.0, 300.0]), **size, **needs)


def write_tree(folder, entries):
    """Every size that can be tuned, and sizes between and beyond them."""
    sizes = [f"{m},{n},{b},{k}" for m in (*SIDES, 40, 200) for n in (16, 24, 32) for b in (1, 2) for k in (16, 40, 64)]
    libraries = {path: library(TABLES[path][0], *rows, **TABLES[path][1]) for path, rows in entries.items()}
    write_case(Path(folder), libraries, map(command, sizes))


def kernels(folder, arch, cu_count):
    found = which(f"{folder}/calls.log", folder, arch=arch, cu_count=cu_count).selections
    return {row["line"]: row["fingerprint"] for row in found}


@pytest.mark.parametrize(("arch", "cu_count"), [("gfx942", 304), ("gfx942", 80), ("gfx950", 0), ("gfx90a", 0)])
def test_diff_reports_exactly_the_calls_whose_kernel_differs(arch, cu_count):
    pick = random.Random(f"{arch}{cu_count}").choice
    old = {path: [some_entry(pick) for _ in range(12)] for path in TABLES}
    new = {path: [row if pick(range(4)) else some_entry(pick) for row in rows[::-1]] for path, rows in old.items()}
    del new[pick(["exact.yaml", "bias.yaml"])]
    write_tree("old", old)
    write_tree("new", new)
    before, after = kernels("old", arch, cu_count), kernels("new", arch, cu_count)
    expected = [line for line in before if before[line] != after[line]]
    changes = diff("old", "new", workload="old/calls.log", arch=arch, cu_count=cu_count).changes
    assert sorted(row["line"] for row in changes if row["subject"] == "call") == expected
    assert 0 < len(expected) < len(before)


@pytest.mark.parametrize(("seed", "entries"), [(0, 30), (1, 30), (1, 300)])
def test_a_fix_reroutes_nothing(seed, entries):
    pick = random.Random(seed).choice
    write_tree("old", {path: [some_entry(pick) for _ in range(entries)] for path in TABLES})
    shutil.copytree("old", "new")
    assert lint("new", fix=True).fixed
    assert moved(diff("old", "new", workload="old/calls.log").changes) == []


OFFERS = {
    "--bias_vector --bias_type f32_r": {"UseBias": 1},
    "--activation_type relu": {"ActivationType": "all"},
    "--scaleC": {"UseScaleCD": True},
    "--scaleAlpha_vector": {"UseScaleAlphaVec": 1},
}


@pytest.mark.parametrize("seed", range(2))
def test_without_a_workload_diff_finds_each_tuned_size_that_a_call_with_any_features_loses(seed):
    rng = random.Random(seed)
    uses = [chosen for count in range(len(OFFERS) + 1) for chosen in combinations(OFFERS, count)]

    def some_library(offers):
        problem = {key: value for flag in offers for key, value in OFFERS[flag].items()}
        entries = (entry(rng.choice(SIDES), rng.randrange(1000), rng.uniform(100, 200)) for _ in range(3))
        return library(rng.choice(["Equality", "Equality", "GridBased"]), *entries, problem=problem)

    old = {f"{number}.yaml": some_library(offers) for number, offers in enumerate(rng.sample(uses[1:], 6))}
    new = old | {f"new{number}.yaml": some_library(offers) for number, offers in enumerate(rng.sample(uses[:11], 2))}
    calls = [command(f"{m},64,1,64", " ".join(flags)) for m in SIDES for flags in uses]
    write_case(Path("old"), old, calls)
    write_case(Path("new"), new, calls)
    before, after = (which("old/calls.log", side).selections for side in ("old", "new"))
    lost = {
        (was["logic_path"], f"[{was['m']}, 64, 1, 64]")
        for was, now in zip(before, after, strict=True)
        if was["fingerprint"] not in (None, now["fingerprint"])
        and any(size[0] == was["m"] for size, _ in old[was["logic_path"]]["ExactLogic"])
    }
    assert lost and lost <= {(row["path"], row["item"]) for row in diff("old", "new").changes}
