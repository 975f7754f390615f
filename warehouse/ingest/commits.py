"""Read a repository's commits into the history tables. A blob is parsed once, however many runs need it."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from warehouse.base.errors import Diagnostic
from warehouse.base.paths import storable
from warehouse.db.database import Database
from warehouse.ingest.git import Change, Commit, Repository
from warehouse.ingest.inserting import insert_rows
from warehouse.ingest.loading import group_members, run_jobs
from warehouse.ingest.revisions import is_visible
from warehouse.loaders.core import damage
from warehouse.loaders.core.source import Source
from warehouse.loaders.job import Member, Outcome

# The extensions of each kind that has a history. With the option `history`, its loader fills the history tables.
EXTENSIONS = {"logic": (".yaml", ".yml", ".yaml.gz"), "aiter_table": (".csv",)}
_BLOBS_AT_ONCE = 500  # This bounds the temporary files.


@dataclass
class Story:
    """The commits that changed some files, oldest first."""

    repository: Repository
    line: list[str]
    """All first parents of HEAD."""
    kind: str
    """The kind of the files."""
    commits: list[Commit] = field(default_factory=list)
    new_commits: int = 0
    parsed: int = 0
    skipped: list[Diagnostic] = field(default_factory=list)
    """The old versions that do not load."""
    unread: list[Diagnostic] = field(default_factory=list)
    """The files whose latest version does not load."""
    has_loaded: bool = False


def read_commits(database: Database, repository: Repository, head: str, scope: str, kind: str, progress: bool) -> Story:
    story = Story(repository, repository.first_parents(head), kind)
    sql = "SELECT commit, parent, old_path, path, old_blob, blob FROM raw_history_changes WHERE repository = ?"
    known: dict[tuple[str, str | None], list[Change]] = {}
    for commit, parent, *change in database.execute(sql, [storable(str(repository.top))]):
        known.setdefault((commit, parent), []).append(Change(*change))
    _follow(story, story.line, [scope], known)
    story.new_commits = len({(commit.id, commit.parent) for commit in story.commits} - known.keys())
    _parse(database, story, progress)
    _save(database, story)
    return story


def _follow(
    story: Story, line: list[str], scopes: list[str], known: Mapping[tuple[str, str | None], list[Change]]
) -> None:
    """Add the commits that changed `scopes`, and the earlier ones of each file that was moved in from elsewhere."""
    endings = EXTENSIONS[story.kind]
    commits = story.repository.log(line, scopes)
    unsure = []
    renames: dict[str, list[Change]] = {}
    for commit in commits:
        commit.changes[:] = [
            change
            for change in commit.changes
            if change.path.lower().endswith(endings) and any(is_visible(change.path, scope) for scope in scopes)
        ]
        stored = known.get((commit.id, commit.parent), [])
        renames[commit.id] = [change for change in stored if change.old_path != change.path]
        added_or_gone = {change.path for change in commit.changes if not (change.old_blob and change.blob)}
        if commit.parent and added_or_gone - {path for change in stored for path in change[:2]}:
            unsure.append(commit)
    renames |= story.repository.renames_in(unsure)
    for commit in (commit for commit in commits if commit.changes):
        paths = {change.path for change in commit.changes}
        moved = [change for change in renames[commit.id] if paths.intersection(change[:2])]
        both_ends = {path for change in moved for path in change[:2]}
        commit.changes[:] = [change for change in commit.changes if change.path not in both_ends] + moved
        story.commits.append(commit)
        if outside := [change.old_path for change in moved if change.old_path not in paths]:
            _follow(story, line[: line.index(commit.id)], outside, known)


def _parse(database: Database, story: Story, progress: bool) -> None:
    known = {blob for (blob,) in database.execute("SELECT blob FROM raw_history_blobs")}
    # The versions of one file follow each other, because the parser remembers the solutions that it has just seen.
    changes = sorted((change for commit in story.commits for change in commit.changes), key=lambda change: change.path)
    wanted = list({change.blob: change.path for change in changes if change.blob and change.blob not in known}.items())
    story.parsed = len(wanted)
    for start in range(0, len(wanted), _BLOBS_AT_ONCE):
        with tempfile.TemporaryDirectory(dir=database.scratch) as scratch:
            paths = dict(wanted[start : start + _BLOBS_AT_ONCE])
            story.repository.write_blobs(paths, Path(scratch))
            members = [
                Member(int(blob[:15], 16), blob, Source(Path(scratch, blob), f"/{path}", blob, {"history": True}))
                for blob, path in paths.items()
            ]
            jobs = group_members("", members, (story.kind,))
            for job in jobs:
                job.keep_bytes = False
            run_jobs(database, jobs, _save_blobs, progress=progress)


def _save_blobs(database: Database, outcomes: Sequence[Outcome]) -> None:
    insert_rows(database, [outcome for outcome in outcomes if outcome.status == "loaded"])
    for_table = []
    for outcome in outcomes:
        [member], why = outcome.job.members, None if outcome.status == "loaded" else outcome.diagnostics[0]
        facts = (None, why.line, why.message) if why else (outcome.kind, None, None)
        for_table.append((member.file_id, member.path, *facts))
    database.append("raw_history_blobs", for_table)


def _save(database: Database, story: Story) -> None:
    """Replace the rows of these commits and files, and drop those of commits that no longer lead to HEAD."""
    failures = {row[0]: row[1:] for row in database.execute("SELECT blob, line, message FROM raw_history_blobs")}
    numbers = {commit: number for number, commit in enumerate(story.line, 1)}
    top = storable(str(story.repository.top))
    story.commits.sort(key=lambda commit: numbers[commit.id])
    last_good: dict[str, str | None] = {}
    broken: dict[str, Diagnostic] = {}
    rows = {}
    for commit in story.commits:
        date = datetime.fromtimestamp(commit.time, UTC).replace(tzinfo=None)
        about = (top, commit.id, commit.parent, numbers[commit.id], date, storable(commit.author))
        for old_path, path, old_blob, blob in commit.changes:
            if (commit.id, storable(path)) in rows:
                continue
            base = last_good.pop(old_path, None)
            broken.pop(old_path, None)
            line, message = failures[blob] if blob else (None, None)
            last_good[path] = base if message else blob
            story.has_loaded |= bool(last_good[path])
            if message and (base or message != damage.UNKNOWN):
                broken[path] = Diagnostic.warning(storable(f"{commit.id[:10]}:{path}"), line, message)
                story.skipped.append(broken[path])
            texts = map(storable, (commit.subject, old_path, path))
            rows[commit.id, storable(path)] = (*about, *texts, old_blob, blob, base)
    story.unread = list(broken.values())

    parents = dict(zip(story.line, [None, *story.line], strict=False))
    stored = database.execute("FROM raw_history_changes WHERE repository = ?", [top])
    for _, commit_id, parent, _, *rest in stored:
        if commit_id in parents and parents[commit_id] == parent:
            rows.setdefault((commit_id, rest[4]), (top, commit_id, parent, numbers[commit_id], *rest))
    if set(rows.values()) != set(stored):
        with database.transaction():
            database.execute("DELETE FROM raw_history_changes WHERE repository = ?", [top])
            database.append("raw_history_changes", rows.values())
