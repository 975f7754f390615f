"""Read one file, or one set of files, into a spool: the unit of work that is loaded whole or not at all."""

import hashlib
import os
import pickle
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from warehouse.base.errors import Diagnostic, LoadError
from warehouse.loaders import registry
from warehouse.loaders.core import damage, delimited
from warehouse.loaders.core.rows import Rows, TakeStep, replay
from warehouse.loaders.core.source import MAX_FILE_BYTES, Source
from warehouse.loaders.kept_bytes import Chunks, pieces_of, sha256_of
from warehouse.loaders.tables.cells import store_cells

# File systems keep times in steps of up to two seconds; within a step, a second change would not show.
_SETTLE_NS = 2_000_000_000
_LARGE_BYTES = 16 * 1024 * 1024
SMALL_BYTES = 1024 * 1024


@dataclass
class Member:
    file_id: int
    path: str
    """Relative to the collection."""
    source: Source
    size: int = 0
    state: str | None = None
    """The file's `file_state`. None if the file is so new that a further change might not show in it."""
    first_state: str | None = None
    """The `file_state` when the job began, even for a new file."""
    sha256: str | None = None

    def inspect(self) -> int:
        """Note the file's size and state, and return its mode."""
        location = self.source.location
        info = location.stat() if location.exists() else location.lstat()
        self.size, self.first_state = info.st_size, file_state(info)
        self.state = self.first_state if abs(time.time_ns() - info.st_ctime_ns) > _SETTLE_NS else None
        return info.st_mode


@dataclass
class Job:
    collection: str
    members: list[Member]
    kinds: tuple[str, ...] = registry.KINDS
    """The kinds to consider."""
    kind: str | None = None
    """The kind to read it as, without asking whether it looks like one."""
    default_kind: str | None = None
    """The kind to read it as if none recognises it, so that the error can name a line."""
    keep_bytes: bool = True
    loaded: dict[int, str] = field(default_factory=dict)
    """The hashes, by file id, of the files whose rows this job would replace."""
    loaded_kind: str | None = None
    """The kind that those were read as."""
    may_skip: bool = False
    """Whether equal hashes mean that nothing needs doing."""

    @property
    def is_synced(self) -> bool:
        """Whether its files are kept in a warehouse, and not only read for one command."""
        return self.keep_bytes or bool(self.loaded)

    @property
    def is_streamed(self) -> bool:
        """Whether it is read only while it is saved. A small file is not, so that it can be saved with others."""
        if self.kind in registry.STREAMED_KINDS:
            return registry.FORMATS[self.kind].alone or sum(member.size for member in self.members) > SMALL_BYTES
        return self.kind == "csv" and self.members[0].size > _LARGE_BYTES


@dataclass
class Outcome:
    job: Job
    status: Literal["loaded", "unchanged", "failed", "skipped"]
    kind: str | None = None
    diagnostics: list[Diagnostic] = field(default_factory=list)
    spool: Path | None = None


def file_state(info: os.stat_result) -> str:
    """Size, times and inode: a text that changes whenever the file does."""
    return f"{info.st_size}:{info.st_mtime_ns}:{info.st_ctime_ns}:{info.st_ino}"


def run(job: Job, scratch: Path) -> Outcome:
    """Do the job in a folder of its own. Whatever is wrong with the input ends up in the outcome."""
    scratch.mkdir()
    try:
        with _input_errors(job):
            return _run(job, scratch)
    except LoadError as error:
        return Outcome(job, "failed", job.kind, [error.diagnostic])


def stream(outcome: Outcome, take: TakeStep) -> list[Diagnostic]:
    """Do the reading that `run` leaves undone for a streamed kind. Return its warnings, or raise `LoadError`."""
    assert outcome.spool
    job, scratch = outcome.job, outcome.spool.parent
    source = replace(job.members[0].source)
    with _input_errors(job):
        is_plain = job.kind == "csv" and not source.is_gzipped and '"' not in source.head.partition("\n")[2]
        rows = (_load_plain_csv if is_plain and job.keep_bytes else _load_compressing)(job, source, take, scratch)
        _require_unchanged(job)
    return rows.diagnostics


def _load_compressing(job: Job, source: Source, take: TakeStep, scratch: Path) -> Rows:
    """Compress the files meanwhile: a loader and DuckDB wait for each other, which leaves a core free."""
    from concurrent.futures import ThreadPoolExecutor  # Slow to import.

    # After an error the spool is closed first, which stops the thread.
    with ThreadPoolExecutor(1) as thread, (scratch / "bytes").open("wb") as file:
        keeping = thread.submit(_keep_bytes, job, partial(pickle.dump, file=file))
        rows = _load(job, source, take, scratch)
        keeping.result()
    for batch, _, _ in replay(scratch / "bytes", 0):
        take(batch)
    return rows


def _load_plain_csv(job: Job, source: Source, take: TakeStep, scratch: Path) -> Rows:
    """Most of its bytes follow from its rows, and are not stored a second time."""
    from concurrent.futures import ThreadPoolExecutor

    [member] = job.members
    with ThreadPoolExecutor(1) as thread:
        hashing = thread.submit(sha256_of, source.location)
        rows = _load(job, source, take, scratch)
    _require_unchanged(job)  # Or the spans might not fit its size.
    for batch in Chunks(member.file_id, member.size).around(source.location, rows.spans):
        take(batch)
    member.sha256 = hashing.result()
    return rows


@contextmanager
def _input_errors(job: Job) -> Iterator[None]:
    try:
        yield
    except MemoryError as error:
        message = "out of memory while reading it; split the file or use fewer --threads"
        raise job.members[0].source.error(None, message) from error
    except OSError as error:
        sources = {str(member.source.location): member.source for member in job.members}
        if error.filename not in sources:
            raise  # Not about the input: the scratch disk is full, say.
        raise sources[error.filename].error(None, f"cannot be read: {error.strerror}") from error


def _run(job: Job, scratch: Path) -> Outcome:
    for member in job.members:
        if stat.S_ISREG(member.inspect()):
            continue
        if job.kind in registry.FILE_SETS:
            raise member.source.error(None, f"not a regular file, but part of a {job.kind}; fix or remove it")
        return _skipped(job, None, damage.why_not_a_file(member.source.location))
    if job.may_skip and job.loaded == {member.file_id: sha256_of(member.source.location) for member in job.members}:
        return Outcome(job, "unchanged")

    # A copy, so that what it caches does not travel back with the outcome.
    source = replace(job.members[0].source)
    chosen = source.options.get("kind")
    job.kind = job.kind or chosen or registry.recognise(source, job.kinds) or _kind_of_named(job, source)
    if job.kind == registry.LAST_RESORT and "kind" not in source.options and job.loaded_kind not in (None, job.kind):
        return _skipped(job, None, f"not a {job.loaded_kind} file")
    if job.kind is None:
        line, reason = damage.why_unrecognised(source, job.kinds)
        is_in_doubt = reason != damage.UNKNOWN and not source.is_lfs_pointer  # A pointer could stand for any kind.
        of_another_kind = is_in_doubt and registry.recognise(source) not in (None, registry.LAST_RESORT)
        return _skipped(job, None, damage.UNKNOWN) if of_another_kind else _skipped(job, line, reason)
    is_read_once = job.is_streamed or job.kind in registry.STREAMED_KINDS
    if job.kind != "parquet" and (not is_read_once or "<<<<<<<" in source.head):
        damage.require_no_conflict(source)

    for member in job.members:
        if member.size > MAX_FILE_BYTES:
            raise member.source.error(None, f"larger than the limit of {MAX_FILE_BYTES >> 30} GB; split the file")
    diagnostics = []
    with (scratch / "spool").open("wb") as spool:
        if not job.is_streamed:
            take = partial(pickle.dump, file=spool)
            diagnostics = _load(job, source, take, scratch).diagnostics
            _keep_bytes(job, take)
    _require_unchanged(job)
    return Outcome(job, "loaded", job.kind, diagnostics, scratch / "spool")


def _kind_of_named(job: Job, source: Source) -> str | None:
    """Results in a file that the user names count whatever its extension. In a folder, notes.md is only about them."""
    if job.default_kind not in registry.RESULT_KINDS:
        return job.default_kind
    return registry.recognise(replace(source, name=f"{source.name}.txt"), job.kinds) or job.default_kind


def _load(job: Job, source: Source, take: TakeStep, scratch: Path) -> Rows:
    assert job.kind
    rows = Rows(job.members[0].file_id, source, take, scratch)
    registry.loader(job.kind).load(source, rows)
    if job.is_synced and job.kind != "csv":
        for member in job.members:
            if member.source.suffix in delimited.SUFFIXES:
                _keep_cells(job.kind, member, take, scratch, rows)
    return rows


def _keep_cells(kind: str, member: Member, take: TakeStep, scratch: Path, report: Rows) -> None:
    """A CSV of a known kind gets a typed table too. Its own loader has given the warnings about its rows."""
    source, folder = replace(member.source), scratch / f"cells{member.file_id}"
    if next(delimited.leading_rows(source), None) is None:
        return
    folder.mkdir(exist_ok=True)
    try:
        start, has_header = registry.table_start(kind, source)
        store_cells(source, start, Rows(member.file_id, source, take, folder), has_header=has_header, is_plain=False)
    except LoadError as error:
        report.warn(error.diagnostic.line, f"gets no typed table: {error.diagnostic.message}", about=source)


def _require_unchanged(job: Job) -> None:
    """Stored bytes must be the ones that the rows came from."""
    for member in job.members if job.keep_bytes else ():
        if file_state(member.source.location.stat()) != member.first_state:
            raise member.source.error(None, "changed while it was read; sync again once it is complete")


def _skipped(job: Job, line: int | None, reason: str) -> Outcome:
    source = job.members[0].source
    if job.loaded:
        cause = f"but now: {reason}" if ";" in reason else f"but is now {reason}; fix it, or delete it and sync again"
        raise source.error(line, f"was loaded before, {cause}")
    return Outcome(job, "skipped", None, [Diagnostic.warning(source.label, line, reason)])


def _keep_bytes(job: Job, take: TakeStep) -> None:
    for member in job.members if job.keep_bytes else ():
        digest, chunks = hashlib.sha256(), Chunks(member.file_id, member.size)
        for piece in pieces_of(member.source.location, 0, member.size):
            digest.update(piece)
            take(chunks.of(piece))
        member.sha256 = digest.hexdigest()
