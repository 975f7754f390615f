"""The columns of a PyPTO dump's six files, in the order of PyPTO's writer and of our raw tables."""

from typing import Any, Literal, NamedTuple

from warehouse.loaders.dumps import DUMP_FILES

TASKS, STATIC, EDGES, MAPPING, CELLS, ACCESSES = DUMP_FILES

REQUIRED: Any = object()


class Column(NamedTuple):
    name: str
    type: Literal["int", "hash", "text", "list", "slots", "tail"] = "int"
    """`slots` is a list whose items may be several slots, as in `[1/2;3]`. A `tail` takes the rest of the row."""
    default: Any = REQUIRED
    """For an absent column or a row that ends early, but not for an empty cell."""
    words: tuple[str, ...] = ()
    """What a text cell is known to hold."""
    any_case: bool = False
    """Whether the rules understand these words in any letter case."""


class DumpFileLayout(NamedTuple):
    table: str
    columns: tuple[Column, ...]
    script: str | None = None
    """For a file that grows with the run: the load script that reads it as PyPTO writes it."""


_END = ("FuncKey", "FuncIdx", "OpIdx", "TaskId")

LAYOUTS = {
    TASKS: DumpFileLayout(
        "raw_dump_tasks",
        (
            *map(Column, ("seqNo", "taskId", "rootIndex")),
            Column("rootHash", "hash"),
            *map(Column, ("opmagic", "leafIndex")),
            Column("leafHash", "hash"),
            *map(Column, ("coreType", "psgId", "wrapId", "staticSuccCount")),
            Column("funcHash", "hash"),
            Column("successors", "tail"),
        ),
        "dump_tasks",
    ),
    STATIC: DumpFileLayout(
        "raw_dump_static_ops",
        (
            Column("funcKey"),
            Column("rootHash", "hash"),
            Column("rawName", "text"),
            Column("opIdx"),
            Column("incastSlots", "slots"),
            Column("outcastSlots", "slots"),
            Column("staticSuccessors", "tail"),
        ),
    ),
    EDGES: DumpFileLayout(
        "raw_dump_edges",
        (
            Column("stitchKind", "text", "", ("default", "fullCover", "partial", "reuse", "Reuse", "REUSE", "")),
            Column("slotIdx"),
            *(Column(side + part) for side in ("producer", "consumer") for part in _END),
        ),
        "dump_edges",
    ),
    MAPPING: DumpFileLayout(
        "raw_dump_slot_mappings",
        (
            *map(Column, ("frontendSlotIdx", "runtimeSlotIdx")),
            *(Column(name, "text", "") for name in ("slotRole", "tensorName", "funcRawName")),
        ),
    ),
    CELLS: DumpFileLayout(
        "raw_dump_cell_tables",
        (
            Column("slotIdx"),
            Column("stitchPolicy", "text", "partial", ("partial", "fullcover"), any_case=True),
            Column("rootHash", "hash", "0"),
            Column("funcKey", default=-1),
            Column("cellShape", "list", []),
            Column("cellCount", default=1),
            Column("outcastCount", default=1),
        ),
    ),
    ACCESSES: DumpFileLayout(
        "raw_dump_accesses",
        (
            *map(Column, ("seqNo", "slotIdx")),
            *(Column(name, default=0) for name in ("funcIdx", "opIdx", "taskId")),
            Column("accessType", "text", "W", ("W", "R")),
            Column("cellIdxList", "list", []),
            Column("allConcrete", default=1),
        ),
        "dump_accesses",
    ),
}


class TaskHeader(NamedTuple):
    """One of the headers that `dyn_topo.txt` has had."""

    marks: tuple[str, ...]
    """Columns that the older ones lack."""
    lacks: tuple[str, ...]
    op_bits: int | None
    """None where dumps with this header may have either width."""


# Newest first.
TASK_HEADERS = (
    TaskHeader(("staticSuccCount",), ("funcHash",), 16),
    TaskHeader(("wrapId",), ("funcHash", "staticSuccCount"), None),
    TaskHeader(("rootHash", "leafHash"), ("funcHash", "staticSuccCount", "wrapId"), 20),
    TaskHeader(("funcHash",), ("rootHash", "leafHash", "staticSuccCount", "wrapId"), None),
)
