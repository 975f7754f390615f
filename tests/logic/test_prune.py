import copy
import json
import random
from pathlib import Path

import pytest

from tests.support import EQUALITY, TWINS, load_yaml, logic, rows, snapshot, write, write_yaml
from warehouse import prune

ALL_MATCHES = {
    "01-basic": 3,
    "02-twin": 0,
    "03-leading-dims": 16,
    "04-gridbased-orphan": 9,
    "05-block-style": 74,
    "06-remove-all": 0,
}


def without_matches(table, sizes, first_match):
    table = list(table)
    for size in sizes:
        size = size[:4] if first_match else size
        matches = [position for position, entry in enumerate(table) if entry[0][: len(size)] == size]
        for position in reversed(matches[:1] if first_match else matches):
            del table[position]
    return table


@pytest.mark.parametrize("case", ALL_MATCHES)
@pytest.mark.parametrize("first_match", [False, True])
def test_the_recorded_cases(shared, case, first_match):
    folder = shared / "expected/logic/prune" / case
    source = shared / (folder / "input.txt").read_text().strip()
    prune(source, "out.yaml", folder / "sizes.csv", first_match=first_match)
    before, after = load_yaml(source), load_yaml("out.yaml")
    if first_match:
        assert after[7] == json.loads((folder / "surviving.json").read_text())
    else:
        sizes = [[int(cell) for cell in line.split(",")] for line in (folder / "sizes.csv").read_text().splitlines()]
        assert after[7] == without_matches(before[7], sizes, False)
        assert len(after[7]) == ALL_MATCHES[case]
    assert after[:7] + after[8:] == before[:7] + before[8:]

    # Lines only go; the one that opens the table may take over the dash of a removed first entry.
    old, new = source.read_text().splitlines(), Path("out.yaml").read_text().splitlines()
    remaining = iter(line[1:] for line in old)
    assert all(line[1:] in remaining for line in new if line != "- []")
    lines_per_entry = 6 if case == "05-block-style" else 2
    assert len(old) - len(new) == lines_per_entry * (len(before[7]) - len(after[7])) - (not after[7])
    assert [line for line in old if "#" in line] == [line for line in new if "#" in line]


def without_unused(value):
    tiles = value[9]["TileSelectionIndices"] if value[9] else []
    leaves = value[8][0][1] if value[8] else []
    used = sorted({entry[1][0] for entry in value[7]} | set(tiles) | {leaf[1] for leaf in leaves})
    if len(used) < len(value[5]):
        value[5] = [value[5][old] | {"SolutionIndex": new} for new, old in enumerate(used)]
        value[7] = [[size, [used.index(position), score]] for size, (position, score) in value[7]]
        tiles[:] = map(used.index, tiles)
        leaves[:] = [[limit, used.index(position)] for limit, position in leaves]
    return value


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_pruning_agrees_with_a_plain_model(seed):
    rng = random.Random(seed)
    first_match, drop_unused = bool(seed & 1), bool(seed & 2)

    def size():
        return [rng.choice([1, 2]) for _ in range(4)] + rng.choice([[], [], [8] * 4, [8, 8, 8, 9]])

    sizes = [size() for _ in range(rng.randint(1, 25))]
    write("sizes.csv", "".join(",".join(map(str, row)) + "\n" for row in sizes))
    originals = {}
    for number in range(25):
        # Objects that occur twice are written as anchors and aliases.
        groups, count = [[16, 16, 1], {"Deep": [1.0, True]}], rng.randint(1, 6)
        solutions = [
            {"DepthU": n, "SolutionIndex": rng.choice([n, 0]), "Group": rng.choice(groups)} for n in range(count)
        ]
        picks = [[rng.randrange(count), rng.choice([0, 1.0, 9.5e-05, float("inf")])] for _ in range(8)]
        table = [[size(), rng.choice(picks)] for _ in range(rng.randint(1, 8))]
        tree = rng.choice([None, [[-1, [[4, rng.randrange(count)], [-1, rng.randrange(count)]]]]])
        value = logic(table, solutions, range_tree=tree, tiles=rng.choice([None, [rng.randrange(count)]]))
        path = write_yaml(f"in/{number}.yaml", value, flow=rng.choice([None, None, False, True]))
        write(path, path.read_text().replace("\n", rng.choice(["\n", "\r\n"])))
        originals[number] = value

    prune("in", "out", "sizes.csv", first_match=first_match, drop_unused=drop_unused)
    for number, value in originals.items():
        expected = copy.deepcopy(value)
        expected[7] = without_matches(expected[7], sizes, first_match)
        assert repr(load_yaml(f"out/{number}.yaml")) == repr(without_unused(expected) if drop_unused else expected)


@pytest.mark.slow
def test_the_report_names_removals_misses_and_orphans(cli, logic_folder):
    write("s.csv", "32,32,1,8192\n4096,16,1,4096\n128,128,512,64\n5,5,5,5\n")
    result = cli("prune", logic_folder / EQUALITY, "out.yaml", "s.csv", "-v")
    assert (result.code, result.out) == (0, "")
    assert result.err.splitlines() == [
        f"logic/{EQUALITY}:58: removed [4096, 16, 1, 4096]",
        f"logic/{EQUALITY}:60: removed [32, 32, 1, 8192]",
        "s.csv:3: [128, 128, 512, 64] matched nothing; it would with batch and K swapped, and the order is m,n,batch,k",
        "s.csv:4: [5, 5, 5, 5] matched nothing",
        f"logic/{EQUALITY}: solutions left without an entry: 2",
        "removed 2 of 7 entries; 2 rows matched nothing; --drop-unused would remove 1 solution without an entry",
    ]


@pytest.mark.slow
def test_where_prunes_a_folder_in_place_and_leaves_other_libraries_alone(cli, logic_folder):
    before = snapshot(logic_folder)
    result = cli("prune", logic_folder, logic_folder, "--where", "m < 64 AND score < 10 -- tiny", "--drop-unused")
    assert [path for path, content in snapshot(logic_folder).items() if content != before[path]] == [TWINS]
    assert "a Range library does not select by size" in result.err
    assert "a FreeSize library does not select by size" in result.err
    after = load_yaml(logic_folder / TWINS)
    assert [entry[1][0] for entry in after[7]] == [0, 1, 1]
    assert [solution["WorkGroup"] for solution in after[5]] == [[16, 16, 1]] * 2


@pytest.mark.slow
def test_first_match_ignores_further_columns_as_the_script_does(logic_folder):
    prune(logic_folder / TWINS, "out.yaml", write("s.csv", "32,32,1,8192,5\n48,48,1,256,slow,one\n"), first_match=True)
    assert [entry[0][0] for entry in load_yaml("out.yaml")[7]] == [4096, 4096, 1024]


@pytest.mark.slow
def test_a_damaged_file_in_a_folder_is_named(cli, logic_folder):
    write(logic_folder / "conflict.yaml", "<<<<<<< HEAD\n" + (logic_folder / TWINS).read_text())
    assert "logic/conflict.yaml:1: has the conflict markers" in cli("prune", "logic", "out", "--where", "m = 48").err


def test_where_can_take_one_twin(logic_folder):
    prune(logic_folder / TWINS, "out.yaml", where="score = 90.8")
    assert [entry[1][1] for entry in load_yaml("out.yaml")[7]] == [2.4, 1.1, 91.5, 63.0]


@pytest.mark.slow
def test_a_folder_is_mirrored_whole(logic_folder):
    write(logic_folder / "build.sh", "make").chmod(0o755)
    prune(logic_folder, "out", where="false")
    assert snapshot("out") == snapshot(logic_folder)
    assert Path("out/build.sh").stat().st_mode & 0o111


@pytest.mark.slow
def test_a_trailing_slash_makes_out_a_folder(cli, logic_folder):
    assert cli("prune", logic_folder / TWINS, "new/", "--where", "m = 48").code == 0
    assert list(snapshot("new")) == [Path(TWINS).name]


@pytest.mark.slow
def test_a_file_and_a_link_to_it_cannot_get_different_edits(cli, logic_folder):
    (logic_folder / "link.yaml").symlink_to(TWINS)
    before = snapshot(logic_folder)
    assert "is the same file as" in cli("prune", "logic", "logic", "--where", "m = if(path = 'link.yaml', 48, 32)").err
    assert snapshot(logic_folder) == before
    assert cli("prune", "logic", "logic", "--where", "m = 48").code == 0


@pytest.mark.parametrize(("table", "library_type"), [(None, "GridBased"), ([], None), (None, "Prediction")])
def test_a_library_without_entries_keeps_its_solutions(table, library_type):
    path = write_yaml("a.yaml", logic(table, library_type=library_type))
    prune(path, "out.yaml", drop_unused=True)
    assert Path("out.yaml").read_bytes() == path.read_bytes()


def test_an_edited_file_keeps_its_encoding_permissions_and_link(logic_folder):
    text = "# café\r\n" + (logic_folder / TWINS).read_text().replace("\n", "\r\n")
    real = write("real.yaml", text.encode("utf-16"))
    real.chmod(0o640)
    Path("link.yaml").symlink_to(real)
    prune("link.yaml", "link.yaml", where="m = 48")
    assert real.read_bytes() == text.replace("  - - [48, 48, 1, 256]\r\n    - [0, 1.1]\r\n", "").encode("utf-16")
    assert real.stat().st_mode & 0o777 == 0o640
    assert Path("link.yaml").is_symlink()


@pytest.mark.slow
def test_a_dry_run_prints_the_diff_and_writes_nothing(cli, logic_folder):
    result = cli("prune", logic_folder / TWINS, "out.yaml", "--where", "m = 48", "--dry-run")
    changed = [line for line in result.out.splitlines()[2:] if line[0] in "+-"]
    assert changed == ["-  - - [48, 48, 1, 256]", "-    - [0, 1.1]"]
    assert not Path("out.yaml").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["logic", "logic", "word.csv"], "word.csv:2: m is 'x'"),
        (["logic", "logic", "missing.csv"], "missing.csv: no such file"),
        (["missing", "out", "good.csv"], "missing: no such file"),
        (["good.csv", "out", "good.csv"], "good.csv: not a logic file"),
        (["logic", "logic", f"logic/{TWINS}"], f"logic/{TWINS}:1: expected sizes"),
        (["broken", "broken", "good.csv"], "broken/z.yaml:2: the logic file ends without"),
        (["logic", "logic/sub", "good.csv"], "logic/sub: lies inside logic"),
        ([f"logic/{TWINS}", "good.csv", "--drop-unused"], "good.csv: would be overwritten, but is a size_list file"),
        ([f"logic/{TWINS}", "good.csv", "good.csv"], "good.csv: is the list of sizes"),
        (["logic", "out"], "no sizes to remove were given"),
        (["logic", "out", "good.csv", "--where", "true"], "give either SIZES or --where"),
        (["logic", "out", "--where", "mm < 3"], "--where: Binder Error"),
        (["logic", "out", "--where", "true); COPY files TO 'x' --"], "--where: "),
        (["logic", "out", "--where", "m IN (FROM 'good.csv')"], "--where: "),
        (["logic"], "warehouse prune: Missing argument"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(cli, logic_folder, arguments, message):
    write("word.csv", "48,48,1,256\nx,1,1,1\n")
    write("good.csv", "48,48,1,256\n")
    write("broken/a.yaml", (logic_folder / TWINS).read_bytes())
    write("broken/z.yaml", "- {MinimumRequiredVersion: 4.33.0}\n- vega20\n")
    before = snapshot(".")
    result = cli("prune", *arguments)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert result.err.startswith(message)
    assert snapshot(".") == before


@pytest.mark.parametrize(
    ("columns", "values", "pruned", "misses"),
    [
        ("lda", ["NULL"], [1, 2, 3], 0),
        ("lda", ["9"], [3], 0),
        ("lda", ["5"], [], 1),
        ("entry_no", ["2", "4"], [2], 1),
        ("first_only", ["true", "true"], [1, 2], 0),
        ("first_only", ["true"] * 4, [1, 2, 3], 1),
        ("first_only, request_no", ["true, 1", "true, 1"], [1, 2], 0),
        ("path", ["'b.yaml'"], [], 1),
        ("trans_b, dtype", ["'T', 'f32'", "'N', 'f32'", "'T', 'f16'"], [1, 2, 3], 2),
    ],
)
@pytest.mark.slow
def test_the_views_apply_each_kind_of_request(wh, columns, values, pruned, misses):
    sizes = [[1, 2, 3, 4], [1, 2, 3, 4, 8, 8, 8, 8], [1, 2, 3, 4, 8, 8, 9, 8], [2, 2, 3, 4]]
    wh.sync(write_yaml("c/a.yaml", logic([[size, [0, 0]] for size in sizes])))
    for value in values:
        wh.sql(f"INSERT INTO prune_requests (collection, m, n, batch, k, {columns}) VALUES ('c', 1, 2, 3, 4, {value})")
    assert sorted(rows(wh, "SELECT entry_no FROM logic_sizes_pruned")) == [(n,) for n in pruned]
    assert sorted(rows(wh, "SELECT entry_no FROM logic_sizes_kept")) == [(n,) for n in range(1, 5) if n not in pruned]
    assert len(rows(wh, "FROM prune_misses")) == misses
