"""How much of the machine the work may take."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from warehouse.base.errors import WarehouseError

_limits: ContextVar[tuple[int | None, str | None]] = ContextVar("limits", default=(None, None))


@contextmanager
def limits(*, threads: int | None = None, memory_limit: str | None = None) -> Iterator[None]:
    """Bound the cores, and DuckDB's memory (such as `"2GB"`), for everything that is opened inside the block."""
    if threads is not None and threads < 1:
        raise WarehouseError(f"--threads: expected 1 or more, found {threads}")
    if memory_limit is not None and not re.fullmatch(r"\d+(\.\d+)? ?[KMGT]i?B", memory_limit, re.IGNORECASE):
        raise WarehouseError(f"--memory-limit: expected a size such as 512MB or 4GB, found {memory_limit!r}")
    outer_threads, outer_memory = _limits.get()
    token = _limits.set((threads or outer_threads, memory_limit or outer_memory))
    try:
        yield
    finally:
        _limits.reset(token)


def threads() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _limits.get()[0] or available or 1


def memory_limit() -> str | None:
    return _limits.get()[1]
