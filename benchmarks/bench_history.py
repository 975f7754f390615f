"""The history of a real repository against PyYAML's C loader, and `check` of one file against its `diff`."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import PYTHON, SHARED, WAREHOUSE, Figure, corpus, in_turns, run, slowdown, speedup

_PARSE_BLOBS = """
import io, subprocess, sys, yaml
git = ["git", "-C", sys.argv[1]]
log = subprocess.check_output([*git, "log", "--raw", "--no-abbrev", "--no-renames", "--format="], text=True)
blobs = {line.split()[3] for line in log.splitlines() if line.startswith(":")} - {"0" * 40}
data = io.BytesIO(subprocess.check_output([*git, "cat-file", "--batch"], input="\\n".join(blobs).encode()))
while header := data.readline():
    yaml.load(data.read(int(header.split()[2]) + 1), yaml.CSafeLoader)
"""
_CHANGED = "hipblaslt/asm_full/aquavanjaram/gfx942/Equality/aquavanjaram_Cijk_Alik_Bljk_BBS_BH_UserArgs.yaml"


def figures(scratch: Path) -> Iterator[Figure]:
    yield from _history(scratch)
    yield _check(scratch)


def _check(scratch: Path) -> Figure:
    tree, old = shutil.copytree(corpus(scratch), scratch / "checked"), corpus(scratch) / _CHANGED
    git = ["git", "-C", tree, "-c", "core.compression=1", "-c", "user.name=bench", "-c", "user.email=bench@invalid"]
    for words in (["init", "-q"], ["add", "."], ["-c", "gc.auto=0", "commit", "-qm", "Add the corpus"]):
        run([*git, *words])
    run([WAREHOUSE, "prune", old, tree / _CHANGED, "--where", "entry_no % 10 = 1", "--drop-unused"])
    alone, checked = in_turns(
        [WAREHOUSE, "diff", old, tree / _CHANGED], [WAREHOUSE, "check", "HEAD", "--path", tree], 5
    )
    if "removed" not in checked.output:
        raise RuntimeError("check did not see the change")
    return slowdown("`check` of one changed file in the corpus, against `diff` of that file", alone, checked, 2)


def _history(scratch: Path) -> Iterator[Figure]:
    clone, database = scratch / "history", scratch / "history.duckdb"
    subprocess.run(["git", "clone", "-q", SHARED / "data/history/gfx942-equality.bundle", clone], check=True)
    baseline = run([PYTHON, "-c", _PARSE_BLOBS, clone])
    history = [WAREHOUSE, "history", "2048,64896,1,512", clone, "--db", database]
    first = run(history, repeats=3, before=lambda: database.unlink(missing_ok=True))
    yield speedup("`history` of 86 commits, against `yaml.CSafeLoader` parsing their blobs", baseline, first, 10)
    yield speedup("`history` again, against the first run", first, run(history, repeats=3), 3)
