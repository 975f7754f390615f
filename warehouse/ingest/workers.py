"""Parse on every core.

The workers are plain subprocesses. A fork would inherit the open database, and `multiprocessing`'s spawn would run
the caller's script again unless it guards its main code.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from warehouse.loaders.job import Job, Outcome

_JOBS_AHEAD = 128


def in_workers(tasks: Sequence[tuple[Job, Path]], count: int) -> Generator[Outcome, None, None]:
    """The outcome of each task, in order."""
    worker = threading.local()
    started: list[subprocess.Popen[bytes]] = []
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    environment["PYTHONPATH"] = f"{Path(__file__).parents[2]}{os.pathsep}{environment['PYTHONPATH']}"

    def run(job: Job, scratch: Path) -> Outcome:
        if getattr(worker, "process", None) is None:
            command = [sys.executable, "-P", "-m", "warehouse.loaders.worker"]
            worker.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
            started.append(worker.process)
        try:
            pickle.dump((job, scratch), worker.process.stdin)
            worker.process.stdin.flush()
            reply: Outcome | OSError = pickle.load(worker.process.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            worker.process = None
            error = job.members[0].source.error(None, "the process that read it died; is there enough memory?")
            return Outcome(job, "failed", job.kind, [error.diagnostic])
        if isinstance(reply, OSError):
            raise reply
        return reply

    pool = ThreadPoolExecutor(count)
    pending: deque[Future[Outcome]] = deque()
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
