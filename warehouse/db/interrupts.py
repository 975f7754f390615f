"""Make Ctrl-C stop a running query, which Python's own handler cannot do until the query returns."""

import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from weakref import WeakSet

connections: WeakSet[Any] = WeakSet()  # Of DuckDB, which is slow to import.


@contextmanager
def interrupting_queries() -> Iterator[None]:
    """For the main thread of a program. SIGTERM counts as Ctrl-C, so that it too leaves no temporary files."""
    receiver, sender = socket.socketpair()
    sender.setblocking(False)

    interrupted = threading.Event()

    def watch() -> None:
        with receiver:
            while number := receiver.recv(1):
                if number[0] not in (signal.SIGINT, signal.SIGTERM):
                    continue
                interrupted.set()
                for connection in list(connections):
                    with suppress(Exception):  # It may have just been closed.
                        connection.interrupt()

    threading.Thread(target=watch, daemon=True).start()
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    previous_fd = signal.set_wakeup_fd(sender.fileno())
    try:
        yield
    except Exception:
        if interrupted.is_set():  # DuckDB reports an interruption in several ways, a bare RuntimeError among them.
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.set_wakeup_fd(previous_fd)
        signal.signal(signal.SIGTERM, previous_handler)
        sender.close()
