"""Real git repositories for the tests of check and merge-driver."""

import os
import shlex
import subprocess

from tests.support import COMMAND

_ALONE = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}


def git(*arguments, check=True):
    done = subprocess.run(["git", *arguments], capture_output=True, text=True, env=os.environ | _ALONE)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


def start():
    git("init", "-q", "-b", "main")
    git("config", "user.name", "test")
    git("config", "user.email", "test@example.invalid")
    git("config", "merge.warehouse.driver", f"{shlex.join(COMMAND)} merge-driver -- %O %A %B %P")


def commit():
    git("add", "-A")
    git("commit", "-qm", "change")
