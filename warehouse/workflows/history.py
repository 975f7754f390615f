"""Find the commits that changed a size or a kernel. The views of `sql/views/history/` decide."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from warehouse.base.errors import Diagnostic, WarehouseError, excerpt
from warehouse.base.paths import storable
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.ingest.commits import Story, read_commits
from warehouse.ingest.git import Repository
from warehouse.loaders.aiter import sheet
from warehouse.storage.aiter import typed_cells
from warehouse.storage.opening import default_path, open_warehouse

_COLUMNS = {
    "logic": """
        commit, date, path, m, n, batch, k, change, solution_name, score, old_solution_name, old_score, old_path,
        author, subject
    """,
    "aiter_table": """
        commit, date, path, line, key, change, kernel_name, time_us, old_kernel_name, old_time_us, old_path, author,
        subject
    """,
}
_ORDER = {"logic": "m, n, batch, k", "aiter_table": "key"}
_NAMES = {"logic": "a logic file", "aiter_table": "an AITER table"}
_AITER_KEY = "(FROM _aiter_history(CAST(? AS VARCHAR[])) WHERE list_has_all(string_split(key, ' '), ?))"
_AITER_KERNEL = """(
    FROM aiter_history
    WHERE ? IN (kernel_name, old_kernel_name)
        OR list_contains(string_split(concat_ws(' + ', kernel_name, old_kernel_name), ' + '), ?)
)"""


class _Question(NamedTuple):
    kind: str
    relation: str
    """It has the `_COLUMNS` of the kind."""
    parameters: list[object]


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
    family: str = "logic"
    """What was searched: `logic`, or `aiter`, for which `changes` has columns of `aiter_history`."""


def history(
    size: str | Sequence[int] | None = None,
    path: str | PathLike[str] | None = None,
    *,
    kernel: str | None = None,
    db: str | PathLike[str] | None = None,
    progress: bool = False,
) -> HistoryReport:
    """Each commit up to HEAD that changed a `size` (M,N,batch,K), or the sizes of a `kernel`, at or below `path`.

    For AITER's tables, `size` is a key or a part of one, such as `M=16,N=64,K=4096`.

    What it reads stays in the warehouse `db`, so the next call reads only new commits. `":memory:"` keeps nothing.
    """
    if (size is None) == (kernel is None):
        raise WarehouseError("give either a size, such as 4096,4096,1,1024, or --kernel NAME")
    questions = _of_kernel(kernel) if size is None else _of_size(size)
    repository = Repository.around(Path(path or "."))
    head, scope = repository.commit("HEAD"), repository.relative(None if path is None else Path(path))
    file = None if db == ":memory:" else Path(db or _default_warehouse(repository))
    database, warnings = open_warehouse(file, read_only=False, create=True) if file else (Database(), [])
    with database:
        skipped = []
        for question in questions:
            story = read_commits(database, repository, head, scope, question.kind, progress)
            if story.has_loaded:
                break
            skipped += story.skipped[-1:]
        else:
            cause = skipped[0] if skipped else "check the path"
            wanted = _NAMES[questions[0].kind]
            raise WarehouseError(f"{path or repository.top}: no commit has {wanted} here that loads; {cause}")
        changes = _answer(database, story, question)
    if repository.is_shallow:
        note = "this is a shallow clone, so its first commit seems to add everything; run `git fetch --unshallow`"
        warnings.append(Diagnostic.warning(str(repository.top), None, note))
    counts = len({commit.id for commit in story.commits}), story.new_commits, story.parsed
    family = "logic" if story.kind == "logic" else "aiter"
    return HistoryReport(changes, *counts, file, warnings + story.skipped, story.skipped, story.unread, family)


def _default_warehouse(repository: Repository) -> Path:
    """A question must not leave a new file in the work tree."""
    usual = default_path()
    if os.environ.get("WAREHOUSE_DB") or usual.exists() or not usual.resolve().is_relative_to(repository.top):
        return usual
    return Path(repository.run("rev-parse", "--absolute-git-dir").rstrip("\n"), "warehouse.duckdb")


def _of_kernel(name: str | None) -> list[_Question]:
    return [_Question("logic", "_kernel_history(?)", [name]), _Question("aiter_table", _AITER_KERNEL, [name, name])]


def _of_size(size: str | Sequence[int]) -> list[_Question]:
    """One question for each kind of file that the text can be about. The first kind that has files answers."""
    text = size if isinstance(size, str) else ",".join(map(str, size))
    questions = [question for question in (_logic_size(text), _aiter_key(text)) if question]
    if not questions:
        advice = "write M,N,batch,K such as 4096,4096,1,1024, or for AITER M=16,N=64,K=4096"
        raise WarehouseError(f"{excerpt(text)} is not a size; {advice}")
    return questions


def _logic_size(text: str) -> _Question | None:
    numbers = re.split(r"[\s,x]+", text.strip("[]() "))
    if len(numbers) not in (3, 4) or not all(re.fullmatch("[0-9]{1,18}", number) for number in numbers):
        return None
    m, n, *batch, k = map(int, numbers)
    relation = "(FROM logic_history WHERE m = ? AND n = ? AND batch = ? AND k = ?)"
    return _Question("logic", relation, [m, n, *(batch or [1]), k])


def _aiter_key(text: str) -> _Question | None:
    typed = typed_cells(text.strip())
    if typed is None:
        return None
    given = dict(zip(sheet.headings_of(typed), typed.values(), strict=True))
    if unknown := given.keys() - {*sheet.KEY_COLUMNS, *sheet.DEVICE, "_tag"}:
        raise WarehouseError(f"{excerpt(min(unknown))} is in no key of AITER; write a key such as M=16,N=64,K=4096")
    try:
        cells = {name: sheet.key_cell(name, cell) for name, cell in given.items()}
    except ValueError as error:
        raise WarehouseError(str(error)) from error
    # Only sizes are sure to be written in a row: gfx and flags can follow from an absent column.
    sizes = [cell for name, cell in cells.items() if any(name in shape for shape in sheet.SHAPES)]
    return _Question("aiter_table", _AITER_KEY, [sizes, [f"{name}={cell}" for name, cell in cells.items()]])


def _answer(database: Database, story: Story, question: _Question) -> Table:
    """The warehouse may also have the commits of other paths."""
    files = {
        f"{commit.id}:{storable(path)}" for commit in story.commits for change in commit.changes for path in change[:2]
    }
    sql = f"""
        SELECT {_COLUMNS[question.kind]} FROM {question.relation}
        WHERE repository = ? AND commit || ':' || path IN (SELECT unnest(?))
        ORDER BY commit_no, path, {_ORDER[question.kind]}
    """
    return database.table(sql, [*question.parameters, storable(str(story.repository.top)), list(files)])
