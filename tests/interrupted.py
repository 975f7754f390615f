"""Run a command that meets a mishap: `python interrupted.py MISHAP NUMBER ARGUMENT...`.

`count` prints how many steps the command takes, `kill` dies before step NUMBER, and `full` lets no file grow beyond
NUMBER bytes. A step is a statement, an append, a flush or a rename.
"""

import os
import resource
import signal
import sys

from small_catalog import small_catalog

from warehouse import cli
from warehouse.db.database import Database

mishap, number = sys.argv.pop(1), int(sys.argv.pop(1))
steps = []


def count_calls(owner, name):
    original = getattr(owner, name)

    def counted(*arguments, **options):
        if mishap == "kill" and len(steps) == number:
            os.kill(os.getpid(), signal.SIGKILL)
        steps.append(name)
        return original(*arguments, **options)

    setattr(owner, name, counted)


for owner, name in ((Database, "execute"), (Database, "append"), (os, "fsync"), (os, "replace")):
    count_calls(owner, name)
if mishap == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (number, number))
try:
    with small_catalog():
        cli.main()
finally:
    if mishap == "count":
        print("\n", *steps)
