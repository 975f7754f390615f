"""Small files are loaded together, and give what each gives alone."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.dumps.support import task, write_dump
from tests.support import EXAMPLES, rows, write
from warehouse import Warehouse
from warehouse.db import catalog
from warehouse.ingest import scripts
from warehouse.loaders import job

LOG = (EXAMPLES / "results/monday.log").read_text()
HEADER = "run,problem-progress,solution-progress,operation,problem-sizes,solution,validation,time-us,gflops\n"
OLD_TASKS = "seqNo,taskId,rootIndex,rootHash,opmagic,leafIndex,leafHash,coreType,psgId,wrapId,successors\n"
TABLES = [name for name in catalog.file_tables() if name.startswith(("raw_bench", "raw_dump", "raw_profile"))]


def log(*solutions, time="5"):
    row = '0,0/0,0/1,Contraction_l_Ailk_Bljk_Cijk_Dijk,"(8,8,1,8)",{},PASSED,{},9\n'
    return HEADER + "".join(row.format(solution, time) for solution in solutions)


def contents(warehouse):
    problems = "(SELECT path, line, message FROM load_problems)"
    return {table: sorted(map(repr, rows(warehouse, f"FROM {table}"))) for table in (*TABLES, problems)}


@pytest.fixture
def runs(monkeypatch):
    """The script of each run, and for how many files it ran."""
    seen, run = [], scripts._run

    def counting(database, group):
        seen.append((group[0].name, len(group)))
        return run(database, group)

    monkeypatch.setattr(scripts, "_run", counting)
    return seen


@pytest.mark.slow
def test_a_batch_gives_the_rows_and_warnings_of_files_that_are_loaded_alone(wh, runs, monkeypatch):
    for folder in ("dumps", "results", "profiles/operators"):
        shutil.copytree(EXAMPLES / folder, f"in/{folder}")
    # Each custom kernel takes the type of its own log, and each warning goes to its own file.
    write("in/half.log", log("Cijk_Ailk_Bljk_HHS_BH_MT64x64", "Custom"))
    write("in/single.log", log("Custom", "Cijk_Ailk_Bljk_SB_MT64x64", time="fast"))
    write("in/twice.log", LOG + log("Custom") + LOG)
    write("in/Add.csv", "Input Formats,Input Shapes,Duration(ms)\nND,4,slow\nND,8,2\n")
    write("in/Mul.csv", "Input Shapes,Input Formats\n4,ND\n")
    write_dump("in/narrow", tasks=f"{OLD_TASKS}0,196609,2,3,4,5,6,7,8,-1\n")
    write_dump("in/wide", tasks=f"{OLD_TASKS}0,1048577,2,3,4,5,6,7,8,-1\n")
    write_dump("in/unstitched", tasks=[task(0, 1)], static=[])
    assert wh.sync("in").errors == []
    assert {name for name, files in runs if files > 1} >= {"bench_log", "profile", "dump_tasks", "dump_op_bits"}

    runs.clear()
    monkeypatch.setattr(job.Job, "is_streamed", True)
    with Warehouse(":memory:") as alone:
        assert alone.sync("in").errors == []
        assert {files for _, files in runs} == {1}
        assert contents(wh) == contents(alone)
    warned = {path for (path,) in rows(wh, "SELECT path FROM load_problems")}
    assert warned >= {"single.log", "Add.csv", "narrow/dyn_topo.txt", "unstitched/dyn_topo.txt"}


@pytest.mark.slow
def test_each_script_runs_once_and_a_bad_file_fails_alone(wh, runs):
    for number in range(4):
        write(f"in/{number}.log", log("Custom"))
        write(f"in/Op{number}.csv", "Input Shapes,Input Formats\n4,ND\n")
        write_dump(f"in/run{number}", tasks=[task(0)], mapping=["1,1,INPUT,a,f"])
    write("in/2.log", log("Custom").removeprefix(HEADER).replace("0,0/0", "\n0,0/0"))
    write("in/Op2.csv", "Input Shapes,Input Formats\n4,ND\n4\n")
    write_dump("in/run2", tasks=[task(0), "0,x"])
    failed = {(error.path, error.line) for error in wh.sync("in").errors}
    assert failed == {("in/2.log", 2), ("in/Op2.csv", 3), ("in/run2/dyn_topo.txt", 3)}
    assert set(Counter(name for name, _ in runs).values()) == {1}
    for view in ("bench_results", "profile_rows", "dump_tasks"):
        assert rows(wh, f"SELECT count(DISTINCT path) FROM {view}") == [(3,)]
    tables = "SELECT table_name, count(*) FROM csv_tables WHERE path LIKE 'run%' GROUP BY ALL"
    assert [files for _, files in rows(wh, tables)] == [3]


def test_a_file_that_duckdb_refuses_fails_alone(wh, monkeypatch):
    load = job._load

    def with_a_bad_staged_file(task_job, source, take, scratch):
        diagnostics = load(task_job, source, take, scratch)
        if "bad" in Path(source.label).parts:
            write(scratch / "staged0", "2|0,x\n")
        return diagnostics

    monkeypatch.setattr(job, "_load", with_a_bad_staged_file)
    for name in ("a", "bad", "c"):
        write_dump(f"in/{name}", tasks=[task(0)])
    assert [error.path for error in wh.sync("in").errors] == ["in/bad/dyn_topo.txt"]
    assert rows(wh, "SELECT path FROM dump_tasks ORDER BY path") == [("a",), ("c",)]
