"""The whole history of a real repository against PyYAML's C loader parsing its distinct blobs."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import PYTHON, SHARED, WAREHOUSE, Figure, run, speedup

_PARSE_BLOBS = """
import gc, io, subprocess, sys, yaml
gc.disable()
git = ["git", "-C", sys.argv[1]]
log = subprocess.check_output([*git, "log", "--raw", "--no-abbrev", "--no-renames", "--format="], text=True)
blobs = {line.split()[3] for line in log.splitlines() if line.startswith(":")} - {"0" * 40}
data = io.BytesIO(subprocess.check_output([*git, "cat-file", "--batch"], input="\\n".join(blobs).encode()))
while header := data.readline():
    yaml.load(data.read(int(header.split()[2]) + 1), yaml.CSafeLoader)
"""


def figures(scratch: Path) -> Iterator[Figure]:
    clone, database = scratch / "history", scratch / "history.duckdb"
    subprocess.run(["git", "clone", "-q", SHARED / "data/history/gfx942-equality.bundle", clone], check=True)
    baseline = run([PYTHON, "-c", _PARSE_BLOBS, clone])
    history = [WAREHOUSE, "history", "2048,64896,1,512", clone, "--db", database]
    first = run(history, repeats=3, before=lambda: database.unlink(missing_ok=True))
    yield speedup("`history` of 86 commits, against `yaml.CSafeLoader` parsing their blobs", baseline, first, 10)
    yield speedup("`history` again, against the first run", first, run(history, repeats=3), 3)
