"""A PyPTO dependency dump: up to six files, known by their names, that are loaded together."""

from warehouse.base.errors import excerpt
from warehouse.loaders.core import delimited
from warehouse.loaders.core.rows import Rows
from warehouse.loaders.core.source import Source
from warehouse.loaders.dumps.dump_layout import ACCESSES, CELLS, EDGES, LAYOUTS, MAPPING, STATIC, TASK_HEADERS, TASKS
from warehouse.loaders.dumps.dump_table import DumpTable

_OP_BITS = range(1, 33)
_COLUMNS_FOR_RULES = ((TASKS, "staticSuccCount"), (ACCESSES, "taskId"), (ACCESSES, "cellIdxList"))
_ROLES = ("INPUT", "OUTPUT", "INOUT", "INTERNAL", "")


def load(source: Source, rows: Rows) -> None:
    op_bits = source.options.get("op_bits")
    if op_bits is not None and (type(op_bits) is not int or op_bits not in _OP_BITS):
        raise source.error(None, f"--op-bits is {excerpt(op_bits)}; give a number from 1 to 32, usually 16 or 20")
    tables = {name: DumpTable(name, source.companions[name], rows) for name in LAYOUTS if name in source.companions}

    header = TASK_HEADERS[0]
    if tasks := tables.get(TASKS):
        header = next((form for form in TASK_HEADERS if not tasks.places.keys().isdisjoint(form.marks)), header)
        tasks.load(without=header.lacks)
    else:
        rows.warn(None, f"the dump has no {TASKS}, so it has no tasks and no edge has a sequence")
    for name in (STATIC, EDGES, CELLS, ACCESSES):
        if name in tables:
            tables[name].load()
    if MAPPING in tables:
        _load_mapping(tables[MAPPING], rows)
    for name, table in tables.items():
        rows.add("raw_dump_unread_rows", table.unread_rows())
        delimited.warn_if_unended(source.companions[name], rows)

    op_bits = op_bits or header.op_bits
    has_files = (name in tables for name in (TASKS, STATIC, CELLS, ACCESSES))
    has_columns = (name in tables and column in tables[name].places for name, column in _COLUMNS_FOR_RULES)
    rows.add("raw_dumps", [(next(iter(tables)), op_bits, *has_files, *has_columns, EDGES in tables)])
    if op_bits is None:
        rows.run("dump_op_bits")
    if STATIC in tables and EDGES not in tables:
        rows.run("dump_lost_edges")


def _load_mapping(table: DumpTable, rows: Rows) -> None:
    mappings = []
    names: list[tuple[int, int, str, str, str]] = []
    for line, frontend, runtime, role, tensors, functions in table.readable_rows():
        if role.strip().upper() not in _ROLES:
            table.warn(line, f"slotRole is {excerpt(role)}, which counts as INTERNAL")
        mappings.append((line, frontend, runtime, role.strip()))
        for kind, cell in (("tensor", tensors.strip()), ("func", functions.strip())):
            if cell:
                names += [(line, runtime, kind, token, token.strip()) for token in cell.split(";")]
    rows.add(LAYOUTS[MAPPING].table, mappings)
    rows.add("raw_dump_slot_names", ((name_no, *name) for name_no, name in enumerate(names, 1)))
