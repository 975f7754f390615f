"""Setting one key in every solution of a tree by a request, against loading and dumping it with PyYAML's C classes."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import yaml

from benchmarks.measure import PYTHON, WAREHOUSE, Figure, corpus, run, sample, speedup

_LOAD_AND_DUMP = """
import pathlib, sys, yaml
source, out = map(pathlib.Path, sys.argv[1:3])
for path in map(pathlib.Path, sys.argv[3:]):
    value = yaml.load(path.read_bytes(), yaml.CSafeLoader)
    for solution in value[5] if isinstance(value, list) else value["Solutions"]:
        solution["StaggerU"] = 7
    target = out / path.relative_to(source)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(yaml.dump(value, Dumper=yaml.CSafeDumper, default_flow_style=None))
"""
_REQUEST = "INSERT INTO parameter_requests VALUES ('gfx942', NULL, NULL, 'StaggerU', '7')"
_COMPARED_EVERY = 10


def figures(scratch: Path) -> Iterator[Figure]:
    tree = corpus(scratch) / "hipblaslt/asm_full/aquavanjaram/gfx942"
    database, theirs, ours = scratch / "edits.duckdb", scratch / "dumped", scratch / "exported"
    files, factor, how = sample(tree.rglob("*.yaml"))
    baseline = run([PYTHON, "-c", _LOAD_AND_DUMP, tree, theirs, *files]).scaled(factor)
    sync = run([WAREHOUSE, "sync", tree, "--db", database])
    request = run([WAREHOUSE, "query", "--write", _REQUEST, "--db", database])
    command = [WAREHOUSE, "export", "gfx942", "--out", ours, "--db", database]
    export = run(command, repeats=3, before=lambda: shutil.rmtree(ours, ignore_errors=True))
    for path in sorted(theirs.rglob("*.yaml"))[::_COMPARED_EVERY]:
        first, second = (yaml.load(p.read_bytes(), yaml.CSafeLoader) for p in (path, ours / path.relative_to(theirs)))
        if first != second:
            raise RuntimeError(f"the two edits of {path.name} differ")
    work = (
        f"Set a key in every solution of the gfx942 tree, after a sync of {sync.seconds:.1f} s, "
        f"against PyYAML's C load and dump{how}"
    )
    yield speedup(work, baseline, export._replace(seconds=request.seconds + export.seconds), 15)
