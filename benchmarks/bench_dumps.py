"""Verifying a PyPTO dump of a million tasks, against the same rules in plain Python."""

import compileall
import csv
import io
import random
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import PYTHON, SHARED, WAREHOUSE, Figure, Run, in_turns, run, share, slowdown, speedup

_MODEL = Path(__file__).with_name("dump_model.py")
_OLD_RULES = "8200973"  # A commit whose `verify` has only the three rules of PyPTO.
_FROM_FOLDER = "import sys; sys.path.insert(0, sys.argv.pop(1)); from warehouse.cli import main; main()"

Successors = dict[int, list[int]]
CellOfTask = dict[int, int]


def figures(scratch: Path) -> Iterator[Figure]:
    for faults in ([], ["--faults"]):
        dump = _made(scratch, 500, 1_000_000, faults)
        baseline, ours = run([PYTHON, _MODEL, dump]), _verify(dump)
        with (dump / "dep_check_report.csv").open(encoding="utf-8-sig", newline="") as report:
            found = [f"{row['rule']},{row['slot']},{row['cell']}" for row in csv.DictReader(report)]
        if found != baseline.output.splitlines() or bool(found) != bool(faults):
            raise RuntimeError("verify and the model find different things")
        work = f"Verify 1,000,000 tasks in 500 sequences{', with faults' if faults else ''}, against the Python model"
        yield speedup(work, baseline, ours, 25)
        if not faults:
            old = [PYTHON, "-c", _FROM_FOLDER, _checked_out(scratch), "verify", dump]
            before, now = in_turns(old, [WAREHOUSE, "verify", dump], 3)
            yield slowdown(f"The same with all eight rules, against the three of commit {_OLD_RULES}", before, now, 1.5)
    yield share("Its memory, against the model's", baseline.peak_bytes, ours.peak_bytes, 1)
    tenth = _verify(_made(scratch, 50, 100_000, faults))
    yield slowdown("Verify ten times the tasks and sequences, from 100,000 and 50", tenth, ours, 15)
    for what, make, count in (
        ("the writers of a cell, from 400, in an order unlike their ids", _shuffled_writers, 400),
        ("the tasks that wait for one task and for each other, from 3,000", _waiting_for_one, 3000),
        ("the cells that two passes write, from 8,000, in one chain of tasks", _passes_in_a_chain, 8000),
        ("the cells that two passes write, from 4,000, in a random mesh 20 tasks wide", _passes_in_a_mesh, 4000),
        ("the cells that two passes write, from 400, in a mesh that widens with them", _passes_in_a_wide_mesh, 400),
    ):
        few, many = (_verify(_written(scratch, *make(size))) for size in (count, 10 * count))
        yield slowdown(f"Verify ten times {what}", few, many, 10)


def _checked_out(scratch: Path) -> Path:
    folder = scratch / _OLD_RULES
    archive = subprocess.check_output(["git", "archive", _OLD_RULES], cwd=_MODEL.parent.parent)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    for package in ("loaders", "warehouse"):
        compileall.compile_dir(folder / package, quiet=1)
    return folder


def _chain(order: list[int]) -> Successors:
    return {task: order[place + 1 : place + 2] for place, task in enumerate(order)}


def _shuffled_writers(count: int) -> tuple[Successors, CellOfTask]:
    order = random.Random(1).sample(range(count), count)
    return _chain(order), dict.fromkeys(order, 0)


def _waiting_for_one(count: int) -> tuple[Successors, CellOfTask]:
    order = list(reversed(range(count)))
    return _chain(order) | {count: order}, dict.fromkeys(order[:100], 0)


def _passes_in_a_chain(count: int) -> tuple[Successors, CellOfTask]:
    return _chain(list(range(2 * count))), {task: task % count for task in range(2 * count)}


def _passes_in_a_mesh(count: int, width: int = 20) -> tuple[Successors, CellOfTask]:
    pick, tasks, steps = random.Random(1), range(2 * count), range(1, width + 1)
    successors = {task: [task + step for step in pick.sample(steps, 3) if task + step in tasks] for task in tasks}
    return successors, {task: task % count for task in tasks}


def _passes_in_a_wide_mesh(count: int) -> tuple[Successors, CellOfTask]:
    return _passes_in_a_mesh(count, count // 10)


def _written(scratch: Path, successors: Successors, cells: CellOfTask) -> Path:
    """A dump of one sequence, in which each task is an instance of its own."""
    tasks = ((task << 16, ",".join(str(later << 16) for later in successors[task])) for task in sorted(successors))
    files = {
        "dyn_topo.txt": [
            "seqNo,taskId,rootIndex,rootHash,opmagic,leafIndex,leafHash,coreType,psgId,wrapId,staticSuccCount,successors",
            *(f"0,{task},0,1,0,0,0,0,0,-1,0,{listed}" for task, listed in tasks),
        ],
        "dep_verify_dump/static_topo.csv": [
            "funcKey,rootHash,rawName,opIdx,incastSlots,outcastSlots,staticSuccessors",
            *("0,1,writer,0,[],[5]", "1,2,reader,0,[5],[]"),
        ],
        "dep_verify_dump/slot_cell_table.csv": ["slotIdx,stitchPolicy", "5,partial"],
        "dep_verify_dump/dyn_slot_access.csv": [
            "seqNo,slotIdx,taskId,cellIdxList",
            *(f"0,5,{task << 16},[{cell}]" for task, cell in cells.items()),
        ],
    }
    dump = scratch / "writers"
    (dump / "dep_verify_dump").mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (dump / name).write_text("\n".join(lines) + "\n")
    return dump


def _made(scratch: Path, sequences: int, tasks: int, flags: list[str]) -> Path:
    dump = scratch / "dump"
    run([PYTHON, SHARED / "tools/make_dump.py", dump, "--seqs", sequences, "--tasks", tasks, "--seed", 1, *flags])
    return dump


def _verify(dump: Path) -> Run:
    return run([WAREHOUSE, "verify", dump], repeats=3, codes=(0, 1))
