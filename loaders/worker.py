"""A process that does the jobs on its standard input until that closes, as it does when its parent dies."""

import gc
import os
import pickle
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000)  # Parsing makes millions of small containers and hardly a cycle.
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        try:
            work, arguments = pickle.load(sys.stdin.buffer)
            reply = work(*arguments)
        except OSError as error:
            reply = error
        try:
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    main()
