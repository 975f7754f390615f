"""Small git repositories for tests."""

import os
import subprocess
from pathlib import Path

from tests.support import write, write_yaml

ENVIRONMENT = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
ENVIRONMENT |= {f"GIT_{role}_{fact}": "test" for role in ("AUTHOR", "COMMITTER") for fact in ("NAME", "EMAIL")}


def git(*arguments):
    return subprocess.check_output(["git", *map(str, arguments)], env=ENVIRONMENT, text=True).strip()


def commit(files):
    """Commit in the current folder. Each file is text, a YAML value, or None to delete it."""
    if not Path(".git").exists():
        git("init", "-q", "-b", "main")
    for path, content in files.items():
        if content is None:
            Path(path).unlink()
        else:
            (write if isinstance(content, str) else write_yaml)(path, content)
    git("add", "--", *files)
    git("commit", "-qm", "Change files")
    return git("rev-parse", "HEAD")
