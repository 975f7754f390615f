"""Find the commits that changed a size or a kernel. The views of `sql/views/history/` decide."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError, excerpt
from warehouse.base.paths import storable
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.ingest.commits import Story, read_commits
from warehouse.ingest.git import Repository
from warehouse.storage.opening import default_path, open_warehouse

_COLUMNS = """
    commit, date, path, m, n, batch, k, change, solution_name, score, old_solution_name, old_score, old_path, author,
    subject
"""
_Question = tuple[str, list[object]]
"""A relation with the columns above, and its parameters."""


@dataclass
class HistoryReport:
    changes: Table
    """Oldest first: commit, date, path, m, n, batch, k, change, solution_name, score, and what they were before."""
    commits: int
    """How many changed a file below the path."""
    new_commits: int
    """How many of those no earlier run had read."""
    parsed: int
    """How many versions of files this run parsed."""
    db: Path | None
    """The warehouse that keeps what was read."""
    warnings: list[Diagnostic]
    skipped: list[Diagnostic]
    """The warnings about versions that do not load."""
    unread: list[Diagnostic]
    """Those of them that are a file's latest version."""


def history(
    size: str | Sequence[int] | None = None,
    path: str | PathLike[str] | None = None,
    *,
    kernel: str | None = None,
    db: str | PathLike[str] | None = None,
    progress: bool = False,
) -> HistoryReport:
    """Each commit up to HEAD that changed a `size` (M,N,batch,K), or the sizes of a `kernel`, at or below `path`.

    What it reads stays in the warehouse `db`, so the next call reads only new commits. `":memory:"` keeps nothing.
    """
    if (size is None) == (kernel is None):
        raise WarehouseError("give either a size, such as 4096,4096,1,1024, or --kernel NAME")
    relation, parameters = ("_kernel_history(?)", [kernel]) if size is None else _question(size)
    repository = Repository.around(Path(path or "."))
    head, scope = repository.commit("HEAD"), repository.relative(None if path is None else Path(path))
    file = None if db == ":memory:" else Path(db or _default_warehouse(repository))
    database, warnings = open_warehouse(file, read_only=False, create=True) if file else (Database(), [])
    with database:
        story = read_commits(database, repository, head, scope, progress)
        if not story.has_loaded:
            cause = story.skipped[-1] if story.skipped else "check the path"
            raise WarehouseError(f"{path or repository.top}: no commit has a logic file here that loads; {cause}")
        changes = _answer(database, story, relation, parameters)
    if repository.is_shallow:
        note = "this is a shallow clone, so its first commit seems to add everything; run `git fetch --unshallow`"
        warnings.append(Diagnostic.warning(str(repository.top), None, note))
    counts = len({commit.id for commit in story.commits}), story.new_commits, story.parsed
    return HistoryReport(changes, *counts, file, warnings + story.skipped, story.skipped, story.unread)


def _default_warehouse(repository: Repository) -> Path:
    """A question must not leave a new file in the work tree."""
    usual = default_path()
    if os.environ.get("WAREHOUSE_DB") or usual.exists() or not usual.resolve().is_relative_to(repository.top):
        return usual
    return Path(repository.run("rev-parse", "--absolute-git-dir").rstrip("\n"), "warehouse.duckdb")


def _logic_size(text: str) -> _Question | None:
    numbers = re.split(r"[\s,x]+", text.strip("[]() "))
    if len(numbers) not in (3, 4) or not all(re.fullmatch("[0-9]{1,18}", number) for number in numbers):
        return None
    m, n, *batch, k = map(int, numbers)
    return "(FROM logic_history WHERE m = ? AND n = ? AND batch = ? AND k = ?)", [m, n, *(batch or [1]), k]


# For each family: what makes a question of the user's text, if the text is one of its keys.
_KEYS: list[Callable[[str], _Question | None]] = [_logic_size]


def _question(size: str | Sequence[int]) -> _Question:
    text = size if isinstance(size, str) else ",".join(map(str, size))
    for read in _KEYS:
        if question := read(text):
            return question
    raise WarehouseError(f"{excerpt(text)} is not a size; write M,N,batch,K such as 4096,4096,1,1024")


def _answer(database: Database, story: Story, relation: str, parameters: Sequence[object]) -> Table:
    """The warehouse may also have the commits of other paths."""
    files = {
        f"{commit.id}:{storable(path)}" for commit in story.commits for change in commit.changes for path in change[:2]
    }
    sql = f"""
        SELECT {_COLUMNS} FROM {relation} WHERE repository = ? AND commit || ':' || path IN (SELECT unnest(?))
        ORDER BY commit_no, path, m, n, batch, k
    """
    return database.table(sql, [*parameters, storable(str(story.repository.top)), list(files)])
