"""Run jobs and save their outcomes: the one way in which sync, upgrades and the file commands load rows."""

import os
import shutil
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from warehouse.base.errors import LoadError, WarehouseError, about_file
from warehouse.base.progress import progress_bar
from warehouse.db.database import OPTIMIZERS_OFF, Database, DataError
from warehouse.loaders import registry
from warehouse.loaders.job import Job, Member, Outcome, run

Save = Callable[[Database, Sequence[Outcome]], None]

ALL_KINDS = (*registry.KINDS, *registry.FILE_SETS)

_TRANSACTION_BYTES = 64 * 1024 * 1024
_WORTH_WORKERS_BYTES = 16 * 1024 * 1024
_WORTH_WORKERS_FILES = 1000  # Even a tiny file takes a millisecond or two.
# A load script that fails leaves these changed, and a rollback does not restore them.
_SET_BY_SCRIPTS = {"disabled_optimizers": OPTIMIZERS_OFF, "preserve_insertion_order": "true"}


def enclosing_file_set(path: Path) -> tuple[str, Path] | None:
    """The kind and real folder of the set that a path is part of: as one of its files, or as a subfolder with some."""
    if not path.is_dir():
        found = registry.file_set((path.parent.resolve() / path.name).as_posix())
        return (found[0], Path(found[1])) if found else None
    folder = path.resolve()
    for kind in registry.FILE_SETS:
        if any(name.startswith(f"{folder.name}/") for name in set_members(kind, folder.parent)):
            return kind, folder.parent
    return None


def set_members(kind: str, folder: Path) -> list[str]:
    """The files of a set that are there. A broken link counts, so that it is reported."""
    return [name for name in registry.FILE_SETS[kind] if os.path.lexists(folder / name)]


def as_given(folder: Path, given: Path) -> Path:
    """A real folder, written as the user wrote it in the argument, for messages."""
    return next((path for path in (given, *given.parents) if path.resolve() == folder), folder)


def group_members(collection: str, members: Iterable[Member], kinds: tuple[str, ...]) -> list[Job]:
    """One job for each file, or for each set of files that only make sense together."""
    jobs: list[Job] = []
    sets: dict[tuple[str, str], dict[str, Member]] = {}
    single_kinds = tuple(kind for kind in kinds if kind not in registry.FILE_SETS)
    for member in members:
        with suppress(OSError):  # Reading it reports the cause. Stored files are not on disk yet.
            member.inspect()
        found = registry.file_set(member.path)
        if found and found[0] in kinds:
            sets.setdefault(found, {})[member.path.removeprefix(found[1])] = member
        else:
            jobs.append(Job(collection, [member], single_kinds))
    for (kind, _), by_name in sets.items():
        ordered = [by_name[name] for name in registry.FILE_SETS[kind] if name in by_name]
        companions = {name: member.source for name, member in by_name.items()}
        ordered[0].source = replace(ordered[0].source, companions=companions)
        jobs.append(Job(collection, ordered, kind=kind))
    return jobs


def run_jobs(database: Database, jobs: Sequence[Job], save: Save, *, progress: bool = False) -> list[Outcome]:
    """Save each job's outcome whole or not at all. One that fails does not stop the others."""
    done: list[Outcome] = []
    batch: list[Outcome] = []
    batch_bytes = 0
    total = sum(_size(job) for job in jobs)
    is_much = total > _WORTH_WORKERS_BYTES or sum(len(job.members) for job in jobs) > _WORTH_WORKERS_FILES
    with (
        about_file(database.scratch.parent, "write temporary files"),
        tempfile.TemporaryDirectory(dir=database.scratch) as scratch,
        closing(_outcomes(jobs, Path(scratch), database.threads if is_much else 1)) as outcomes,
        progress_bar("Reading", total, enabled=progress and is_much) as advance,
        _bulk_settings(database),
    ):
        for outcome in outcomes:
            batch.append(outcome)
            batch_bytes += _size(outcome.job)
            advance(_size(outcome.job))
            if batch_bytes > _TRANSACTION_BYTES or len(done) + len(batch) == len(jobs):
                if database.path and batch_bytes > _TRANSACTION_BYTES and len(done) + len(batch) == len(jobs):
                    database.execute("SET checkpoint_threshold = '0B'")  # A large last batch then skips the log.
                done += _save_batch(database, batch, save)
                for spool in filter(None, (saved.spool for saved in batch)):
                    shutil.rmtree(spool.parent)
                batch, batch_bytes = [], 0
    return done


def _size(job: Job) -> int:
    return sum(member.size for member in job.members)


def _outcomes(jobs: Sequence[Job], scratch: Path, workers: int) -> Generator[Outcome, None, None]:
    tasks = [(job, scratch / str(number)) for number, job in enumerate(jobs)]
    if min(workers, len(jobs)) < 2:
        return (run(*task) for task in tasks)
    from warehouse.ingest.workers import in_workers

    return in_workers(run, tasks, min(workers, len(jobs)), died=_died)


def _died(job: Job, _scratch: Path) -> Outcome:
    error = job.members[0].source.error(None, "the process that read it died; is there enough memory?")
    return Outcome(job, "failed", job.kind, [error.diagnostic])


@contextmanager
def _bulk_settings(database: Database) -> Iterator[None]:
    """By default, DuckDB keeps all that it writes in memory too, and compresses the solutions again at every commit."""
    settings = dict(_SET_BY_SCRIPTS)
    if database.path:
        settings["checkpoint_threshold"] = "2GB"
        settings["memory_limit"] = database.memory_limit or f"{384 + 128 * database.threads}MB"
    before = {name: database.value(f"SELECT current_setting('{name}')") for name in settings}
    database.execute(_as_statements(settings))
    try:
        yield
        if database.path:
            database.execute("CHECKPOINT")
    finally:
        with suppress(WarehouseError):  # After a fatal error, which is the one to report.
            database.execute(_as_statements(before))


def _as_statements(settings: Mapping[str, object]) -> str:
    return "".join(f"SET {name} = '{value}';" for name, value in settings.items())


def _save_batch(database: Database, batch: list[Outcome], save: Save) -> list[Outcome]:
    """After an error, save it again in parts. The job that failed is not retried: that would read a log twice."""
    try:
        with database.transaction():
            save(database, batch)
    except (LoadError, DataError) as error:
        database.execute(_as_statements(_SET_BY_SCRIPTS))
        label = error.diagnostic.path if isinstance(error, LoadError) else None
        before, rest = [], batch
        for place, outcome in enumerate(batch):
            job = outcome.job
            if len(batch) == 1 or any(member.source.label == label for member in job.members):
                if outcome.status == "failed":
                    raise
                cause = error if isinstance(error, LoadError) else job.members[0].source.error(None, str(error))
                before = [*batch[:place], Outcome(job, "failed", outcome.kind, [cause.diagnostic])]
                rest = batch[place + 1 :]
                break
        parts = (before, rest[: len(rest) // 2], rest[len(rest) // 2 :])
        return [outcome for part in parts if part for outcome in _save_batch(database, part, save)]
    return batch
