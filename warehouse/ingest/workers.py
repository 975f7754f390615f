"""Parse and edit on every core.

The workers are plain subprocesses. A fork would inherit the open database, and `multiprocessing`'s spawn would run
the caller's script again unless it guards its main code.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

_JOBS_AHEAD = 128

Result = TypeVar("Result")


def in_workers(
    work: Callable[..., Result], tasks: Sequence[tuple[Any, ...]], count: int, *, died: Callable[..., Result]
) -> Generator[Result, None, None]:
    """The result of `work(*task)` for each task, in order. If its process dies, it is that of `died(*task)`."""
    worker = threading.local()
    started: list[subprocess.Popen[bytes]] = []
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    environment["PYTHONPATH"] = f"{Path(__file__).parents[2]}{os.pathsep}{environment['PYTHONPATH']}"

    def run(*task: Any) -> Result:
        if getattr(worker, "process", None) is None:
            command = [sys.executable, "-P", "-m", "warehouse.loaders.worker"]
            worker.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
            started.append(worker.process)
        try:
            pickle.dump((work, task), worker.process.stdin)
            worker.process.stdin.flush()
            reply: Result | OSError = pickle.load(worker.process.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            worker.process = None
            return died(*task)
        if isinstance(reply, OSError):
            raise reply
        return reply

    pool = ThreadPoolExecutor(count)
    pending: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            pending.append(pool.submit(run, *task))
            if len(pending) > _JOBS_AHEAD * count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for process in started:
            process.kill()
        pool.shutdown()
        for process in started:
            with suppress(BrokenPipeError), process:
                process.kill()
