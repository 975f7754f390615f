"""How much of the machine the work may take."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from warehouse.base.errors import WarehouseError

_threads: ContextVar[int | None] = ContextVar("threads", default=None)
_memory_limit: ContextVar[str | None] = ContextVar("memory_limit", default=None)


@contextmanager
def limits(*, threads: int | None = None, memory_limit: str | None = None) -> Iterator[None]:
    """Bound the cores, and DuckDB's memory (such as `"2GB"`), for everything that is opened inside the block."""
    if threads is not None and threads < 1:
        raise WarehouseError(f"--threads: expected 1 or more, found {threads}")
    if memory_limit is not None and not re.fullmatch(r"\d+(\.\d+)? ?[KMGT]i?B", memory_limit, re.IGNORECASE):
        raise WarehouseError(f"--memory-limit: expected a size such as 512MB or 4GB, found {memory_limit!r}")
    thread_token = _threads.set(threads or _threads.get())
    memory_token = _memory_limit.set(memory_limit or _memory_limit.get())
    try:
        yield
    finally:
        _threads.reset(thread_token)
        _memory_limit.reset(memory_token)


def threads() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _threads.get() or available or 1


def memory_limit() -> str | None:
    return _memory_limit.get()
