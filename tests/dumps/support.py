"""Compose PyPTO dumps for tests."""

from pathlib import Path

from tests.support import write

FILES = {
    "tasks": "dyn_topo.txt",
    "static": "dep_verify_dump/static_topo.csv",
    "edges": "dep_verify_dump/dyn_stitch_edges.csv",
    "mapping": "dep_verify_dump/slot_mapping.csv",
    "cells": "dep_verify_dump/slot_cell_table.csv",
    "accesses": "dep_verify_dump/dyn_slot_access.csv",
}
HEADERS = {
    "tasks": "seqNo,taskId,rootIndex,rootHash,opmagic,leafIndex,leafHash,coreType,psgId,wrapId,staticSuccCount,"
    "successors",
    "static": "funcKey,rootHash,rawName,opIdx,incastSlots,outcastSlots,staticSuccessors",
    "edges": "stitchKind,slotIdx,producerFuncKey,producerFuncIdx,producerOpIdx,producerTaskId,"
    "consumerFuncKey,consumerFuncIdx,consumerOpIdx,consumerTaskId",
    "mapping": "frontendSlotIdx,runtimeSlotIdx,slotRole,tensorName,funcRawName",
    "cells": "slotIdx,stitchPolicy,rootHash,funcKey,cellShape,cellCount,outcastCount",
    "accesses": "seqNo,slotIdx,funcIdx,opIdx,taskId,accessType,cellIdxList,allConcrete",
}


def line(*cells):
    return ",".join(map(str, cells))


def task(task_id, *successors, seq=0, func=0, static=0):
    return line(seq, task_id, func, 2**64 - 1, 10000, 1, 7, 0, 0, -1, static, *successors)


def write_dump(folder, **files):
    """Each file as a list of rows to put under its usual header, or as its whole text."""
    for name, content in files.items():
        text = content if isinstance(content, str) else "".join(f"{row}\n" for row in (HEADERS[name], *content))
        write(Path(folder, FILES[name]), text)
    return Path(folder)
