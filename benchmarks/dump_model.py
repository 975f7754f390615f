"""The rules on dumps in plain Python, sharing nothing with the product: the tests' oracle and the benchmark's baseline.

Like PyPTO's verifier, it looks through every sequence for each edge. Unlike it, it splits `[1/2;3]`.
"""

import csv
import gc
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import chain, combinations, pairwise
from operator import call
from pathlib import Path
from typing import Any, NamedTuple

Row = dict[str, Any]

_TEXTS = {"rootHash", "leafHash", "rawName", "stitchKind", "stitchPolicy", "accessType"}
_NAMES = ("slotRole", "tensorName", "funcRawName")
_LISTS = {"incastSlots", "outcastSlots", "cellShape", "cellIdxList"}
_TAILS = {"successors", "staticSuccessors"}


class Finding(NamedTuple):
    rule: str
    seq_no: int | None
    task_id: int
    other_task_id: int | None = None
    slot: int | None = None
    cell: int | None = None


class Cell(NamedTuple):
    seq_no: int
    slot: int
    cell: int
    writers: list[int]
    readers: dict[int, int]
    """Whether each task has a concrete read."""


def _ints(tokens: list[str]) -> list[int]:
    return [int(token) for token in tokens if token.strip().removeprefix("-").isdecimal()]


def _list(cell: str) -> list[int]:
    numbers = []
    for token in re.split("[;,]", cell.strip("[] ")):
        numbers += [number for number in _ints(token.split("/")) if number != -1 or "/" not in token]
    return numbers


def _read(path: Path) -> Iterator[Row]:
    if not path.exists():
        return
    with path.open(encoding="utf-8", newline="") as file:
        reader = csv.reader(file)
        header = next(reader)
        tail = header.pop() if header[-1] in _TAILS else None
        parsers: list[Callable[[str], Any]] = [
            _list if name in _LISTS else str if name in _TEXTS or name in _NAMES else int for name in header
        ]
        for cells in reader:
            if cells and cells[0].strip():
                row = dict(zip(header, map(call, parsers, cells), strict=True))
                if tail:
                    row[tail] = _ints(cells[len(header) :])
                yield row


def _merged(names: str | None, cell: str) -> str | None:
    if names is None:
        return cell.strip() or None
    for token in cell.split(";"):
        if token.strip() and token.strip() not in names.split(";"):
            names += f";{token.strip()}"
    return names


class Model:
    """A dump whose files have every column."""

    def __init__(self, folder: Path, op_bits: int = 16) -> None:
        more = folder / "dep_verify_dump"
        self.op_bits = op_bits
        self.tasks = list(_read(folder / "dyn_topo.txt"))
        ops = list(_read(more / "static_topo.csv"))
        self.ops = {(op["funcKey"], op["opIdx"]): op for op in ops}
        self.root_hashes = {op["rootHash"] for op in ops}
        self.edges = list(_read(more / "dyn_stitch_edges.csv"))
        self.cell_tables = list(_read(more / "slot_cell_table.csv"))
        self.accesses = list(_read(more / "dyn_slot_access.csv"))

        self.frontend_slots: dict[int, int] = {}
        self.slots: dict[int, tuple[str, str | None, str | None]] = {}
        for row in _read(more / "slot_mapping.csv"):
            role, tensors, functions = (row[name] for name in _NAMES)
            role = role.strip().upper() if role.strip().upper() in ("INPUT", "OUTPUT", "INOUT") else "INTERNAL"
            slot = self.frontend_slots[row["frontendSlotIdx"]] = row["runtimeSlotIdx"]
            _, old_tensors, old_functions = self.slots.get(slot, ("", None, None))
            self.slots[slot] = role, _merged(old_tensors, tensors), _merged(old_functions, functions)

        self.sequences: dict[int, dict[int, list[int]]] = defaultdict(dict)
        for task in self.tasks:
            self.sequences[task["seqNo"]][task["taskId"]] = task["successors"]
        task_ids = [(seq, set(tasks)) for seq, tasks in self.sequences.items()]
        for edge in self.edges:
            producer, consumer = edge["producerTaskId"], edge["consumerTaskId"]
            found = [seq for seq, ids in task_ids if producer in ids and consumer in ids]
            edge["seqNo"] = found[0] if len(found) == 1 else None
            edge["status"] = "unique" if len(found) == 1 else "ambiguous" if found else "unmatched"

    def findings(self) -> list[Finding]:
        """In the order of the report, for a dump that is complete."""
        cells = self._checked_cells()
        return [
            *self._graph_faults(),
            *self._write_conflicts(cells),
            *self._static_faults(),
            *self._stitch_faults(),
            *self._unordered_reads(cells),
        ]

    def _graph_faults(self) -> Iterator[Finding]:
        for seq, graph in self.sequences.items():
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                yield Finding("rule_cycle", seq, error.args[1][0])
        for task in self.tasks:
            listed = self.sequences[task["seqNo"]]
            for missing in sorted({successor for successor in task["successors"] if successor not in listed}):
                yield Finding("rule_missing_successor", task["seqNo"], task["taskId"], missing)
        if len(self.tasks) > sum(map(len, self.sequences.values())):
            rows = Counter((task["seqNo"], task["taskId"]) for task in reversed(self.tasks))
            yield from (Finding("rule_repeated_task", *key) for key in reversed(rows) if rows[key] > 1)
        known = set(self.root_hashes)
        for task in self.tasks:
            if task["rootHash"] not in known:
                known.add(task["rootHash"])
                yield Finding("rule_root_hash", task["seqNo"], task["taskId"])

    def _static_faults(self) -> Iterator[Finding]:
        for task in self.tasks:
            instance, op_idx = divmod(task["taskId"], 1 << self.op_bits)
            op = self.ops.get((task["rootIndex"], op_idx))
            actual = set(task["successors"][: task["staticSuccCount"]])
            if op is None or actual != {instance << self.op_bits | after for after in op["staticSuccessors"]}:
                yield Finding("rule_static_integrity", task["seqNo"], task["taskId"])

    def _stitch_faults(self) -> Iterator[Finding]:
        for edge in self.edges:
            slot = edge["slotIdx"]
            producer = self.ops.get((edge["producerFuncKey"], edge["producerOpIdx"]))
            consumer = self.ops.get((edge["consumerFuncKey"], edge["consumerOpIdx"]))
            if producer and consumer:
                linked = slot in producer["outcastSlots"] and slot in consumer["incastSlots"]
                if linked or edge["stitchKind"] in ("reuse", "Reuse", "REUSE"):
                    continue
            yield Finding("rule_stitch_legality", edge["seqNo"], edge["producerTaskId"], edge["consumerTaskId"], slot)

    def _checked_cells(self) -> list[Cell]:
        partial = {table["slotIdx"] for table in self.cell_tables if table["stitchPolicy"].lower() == "partial"}
        reused = {(edge["seqNo"], edge["slotIdx"]) for edge in self.edges if "reuse" in edge["stitchKind"].lower()}
        writers: dict[tuple[int, int, int], dict[int, int]] = defaultdict(dict)
        readers: dict[tuple[int, int, int], dict[int, int]] = defaultdict(dict)
        for access in self.accesses:
            seq, slot, task = access["seqNo"], access["slotIdx"], access["taskId"]
            if slot not in partial or (seq, slot) in reused or seq not in self.sequences:
                continue
            for cell in access["cellIdxList"]:
                if access["accessType"] == "W":
                    writers[seq, slot, cell].setdefault(task, access["allConcrete"])
                elif access["accessType"] == "R":
                    of_cell = readers[seq, slot, cell]
                    of_cell[task] = of_cell.get(task) or access["allConcrete"]
        return [
            Cell(*key, sorted(tasks), readers.get(key, {}))
            for key, tasks in writers.items()
            if len(tasks) <= 4096 and all(tasks.values())
        ]

    def _write_conflicts(self, cells: list[Cell]) -> Iterator[Finding]:
        shared = set(filter(self._is_shared, {cell.slot for cell in cells}))
        for seq, slot, cell, writers, readers in cells:
            if slot not in shared and readers.keys().isdisjoint(writers):
                continue
            if all(self._reaches(seq, *pair) for pair in pairwise(writers)):
                continue
            for one, other in chain(pairwise(writers), combinations(writers, 2)):
                if not self.is_ordered(seq, one, other):
                    yield Finding("rule_cell_write_conflict", seq, one, other, slot, cell)
                    break

    def _unordered_reads(self, cells: list[Cell]) -> Iterator[Finding]:
        pairs: dict[tuple[int, int, int, int], int] = {}
        for seq, slot, cell, writers, readers in cells:
            for reader in (task for task, concrete in readers.items() if concrete and task not in writers):
                for writer in writers:
                    pairs[seq, reader, writer, slot] = min(cell, pairs.get((seq, reader, writer, slot), cell))
        for key, cell in pairs.items():
            if not self.is_ordered(*key[:3]):
                yield Finding("rule_unordered_read", *key, cell)

    def writers(self, seq: int, slot: int, cell: int) -> set[int]:
        return next(set(found.writers) for found in self._checked_cells() if found[:3] == (seq, slot, cell))

    def is_ordered(self, seq: int, one: int, other: int) -> bool:
        low, high = sorted((one, other))  # The path nearly always leads up, and a search that fails is the long one.
        return self._reaches(seq, low, high) or self._reaches(seq, high, low)

    def _is_shared(self, slot: int) -> bool:
        writing = {key for (key, _), op in self.ops.items() if slot in op["outcastSlots"]}
        reading = {key for (key, _), op in self.ops.items() if slot in op["incastSlots"]}
        return bool(writing and reading) and len(writing | reading) > 1

    def _reaches(self, seq: int, origin: int, goal: int) -> bool:
        seen, queue = {origin}, [origin]
        for task in queue:
            for successor in self.sequences[seq].get(task, ()):
                if successor == goal:
                    return True
                if successor not in seen:
                    seen.add(successor)
                    queue.append(successor)
        return False


if __name__ == "__main__":
    gc.disable()  # Or the baseline would be slow for a reason that has nothing to do with its work.
    for finding in Model(Path(sys.argv[1])).findings():
        print(finding.rule, *("" if value is None else value for value in (finding.slot, finding.cell)), sep=",")
