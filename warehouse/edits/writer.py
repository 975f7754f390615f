"""The one writer: it applies plans and copies files, and makes and checks every edit before it writes the first."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Protocol

from warehouse.base import limits
from warehouse.base.atomic import has_gzip_name, require_writable, write_file, zipped_as_named
from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.outputs import check_folder, identity
from warehouse.base.paths import storable
from warehouse.base.progress import progress_bar
from warehouse.db.database import Database
from warehouse.edits.guard import check_outputs, other_kind
from warehouse.exporters.edited_files import Edited, edit_or_refuse
from warehouse.exporters.plans import Plan, Plans
from warehouse.exporters.tables import EXTENSIONS, Format, extension, require_extension
from warehouse.ingest.reading import Reading
from warehouse.ingest.workers import in_workers
from warehouse.loaders.core.source import BLOCK_BYTES, Source

_WORTH_WORKERS_BYTES = 16 * 1024 * 1024
_EditJob = tuple[Source, Plan, Path, str | None]


@dataclass
class FileTask:
    """A file on disk to edit or, without a plan, to copy. A subclass can take the bytes from elsewhere."""

    source: Source
    target: Path
    plan: Plan | None = None
    require_unchanged: Callable[[], None] | None = None
    edited: Path | None = None
    """A temporary file with the new bytes."""
    diff: str = ""
    refusal: WarehouseError | None = None

    def readable(self, temporary: Path) -> Source:
        """The file to edit. Bytes that are not on disk go to `temporary` first."""
        return self.source

    def chunks(self) -> Iterator[bytes]:
        with about_file(self.source.label, "be read"), (self.edited or self.source.location).open("rb") as file:
            yield from iter(lambda: file.read(BLOCK_BYTES), b"")

    @property
    def is_in_place(self) -> bool:
        return identity(self.source.location) == identity(self.target)

    def check(self) -> None:
        """Raise if the file has changed since the plan was made."""
        if self.require_unchanged:
            self.require_unchanged()

    def changes_target(self) -> bool:
        """Whether the target, which exists, would get other bytes."""
        with about_file(self.target, "be read"):
            return self.target.read_bytes() != b"".join(self.chunks())

    def result(self) -> Source:
        """The file as it will be written."""
        return replace(self.source, location=self.edited or self.source.location)

    def write(self) -> None:
        content, chunks = Source.at(self.edited or self.source.location), self.chunks()
        is_renamed = self.source.location.name != self.target.name and not self.is_in_place
        if is_renamed and content.is_gzipped != has_gzip_name(self.target):
            chunks = zipped_as_named(self.target, content.unzipped())
        write_file(self.target, chunks, mode_from=self.source.location)


class Reviewer(Protocol):
    """Sees the edited files before the first is written."""

    @property
    def inputs(self) -> Sequence[str | PathLike[str]]:
        """The files that it reads."""

    def approves(self, edited: Mapping[str, Source]) -> bool: ...


def write_files(
    tasks: Sequence[FileTask],
    scratch: Path,
    *,
    dry_run: bool,
    progress: bool,
    skip_refused: bool = False,
    guard: Callable[[], None] = lambda: None,
    approve: Callable[[], bool] = lambda: True,
) -> str:
    """Carry out the tasks or, in a dry run, return their diff.

    The first error ends the work. With `skip_refused`, an edit that fails only sets the `refusal` of its own task.
    `guard` checks the targets once their new bytes are known. Nothing is written unless `approve` then agrees.
    """
    first_tasks: dict[str, FileTask] = {}

    def for_each(label: str, some: Iterable[FileTask], step: Callable[[FileTask], None]) -> None:
        some = [task for task in some if not task.refusal]
        with progress_bar(label, len(some), enabled=progress and len(some) > 1) as advance:
            for task in some:
                try:
                    step(task)
                except WarehouseError as error:
                    if not (skip_refused and task.plan):
                        raise
                    task.refusal = error
                advance(1)

    def check_target(task: FileTask) -> None:
        require_writable(task.target)
        first = first_tasks.setdefault(os.path.realpath(task.target), task)
        if first is not task and b"".join(first.chunks()) != b"".join(task.chunks()):
            raise WarehouseError(f"{task.target}: is the same file as {first.target}, but would get other edits")

    def write(task: FileTask) -> None:
        task.write()
        written.append(task.target)

    written: list[Path] = []
    edits = [task for task in tasks if task.plan]
    jobs: list[_EditJob] = []
    for_each("Reading", edits, lambda task: jobs.append(_edit_job(task, _temporary(task, scratch), dry_run)))
    with closing(_edited(jobs)) as results:
        for_each("Editing", edits, lambda task: _keep(task, _temporary(task, scratch), next(results)))
    for_each("Checking", edits, lambda task: task.check())
    guard()
    if approve() and not dry_run:
        due = [task for task in tasks if task.edited or not task.is_in_place]
        for_each("Checking", due, check_target)
        try:
            for_each("Writing", due, write)
        except (WarehouseError, KeyboardInterrupt) as error:
            if not written:
                raise
            listing = "".join(f"\n  {path}" for path in written)
            progress_made = f"stopped after {len(written):,} of {len(due):,} files; these were written:{listing}"
            if isinstance(error, WarehouseError):
                raise WarehouseError(f"{error}\n{progress_made}") from error
            error.add_note(progress_made)
            raise
    return "".join(task.diff for task in edits if not task.refusal)


def _temporary(task: FileTask, scratch: Path) -> Path:
    return scratch / f"edited{id(task)}"


def _edit_job(task: FileTask, temporary: Path, dry_run: bool) -> _EditJob:
    assert task.plan
    if task.plan.refusals:
        raise task.source.error(None, task.plan.refusals[0])
    with about_file(temporary.parent.parent, "write temporary files"):
        return task.readable(temporary), task.plan, temporary, str(task.target) if dry_run else None


def _edited(jobs: Sequence[_EditJob]) -> Generator[Edited | WarehouseError, None, None]:
    """In worker processes, if there is enough to do that no command has parsed already."""
    unparsed = (source.location for source, *_ in jobs if not source.parsed)
    count = min(limits.threads(), len(jobs))
    if count > 1 and sum(path.stat().st_size for path in unparsed if path.exists()) > _WORTH_WORKERS_BYTES:
        light = [(replace(source, parsed=None), *rest) for source, *rest in jobs]
        yield from in_workers(edit_or_refuse, light, count, died=_died)
    else:
        yield from (edit_or_refuse(*job) for job in jobs)


def _died(source: Source, *_: object) -> Edited | WarehouseError:
    return source.error(None, "the process that edited it died; is there enough memory?")


def _keep(task: FileTask, temporary: Path, result: Edited | WarehouseError) -> None:
    if isinstance(result, WarehouseError):
        raise result
    assert task.plan
    task.edited = temporary if result.is_changed else None
    task.diff, task.plan.warnings[:] = result.diff, result.warnings


def checked_destination(source: Path, given: str | PathLike[str]) -> Path:
    """The file or folder that `source` becomes. A file goes into a folder that exists, or whose name ends in `/`."""
    destination = Path(given)
    if not source.is_dir():
        return destination / source.name if destination.is_dir() or os.fspath(given).endswith("/") else destination
    check_folder(destination)
    if source.resolve() in destination.resolve().parents:
        raise WarehouseError(f"{destination}: lies inside {source}; name a folder outside it, or the same one")
    return destination


def target_of(file: Source, source: Path, destination: Path) -> Path:
    """Where a file of `source` is written. `destination` comes from `checked_destination`."""
    return destination / file.location.relative_to(source) if source.is_dir() else destination


def rewrite(
    database: Database,
    source: Path,
    destination: Path,
    reading: Reading,
    plans: Plans,
    *,
    dry_run: bool,
    progress: bool = False,
    copies: Iterable[FileTask] = (),
    inputs: Iterable[str | PathLike[str] | None] = (),
    review: Reviewer | None = None,
) -> str:
    """Write a file or folder to `destination`, which comes from `checked_destination`; a dry run returns the diff.

    Files without a plan are copied, and so are `copies`. `inputs` are the other files that the command has read.
    """
    tasks = list(copies)
    by_path = {storable(task.target.relative_to(destination).as_posix()): task for task in tasks}
    added = set(by_path)
    inputs = [*inputs, *(review.inputs if review else ())]
    read = [*(file.location for file in reading.sources.values()), *(Path(path) for path in inputs if path)]
    # A copy must not replace a file of the source that was not read, such as one behind a linked folder.
    unread = [source / task.target.relative_to(destination) for task in tasks]
    reason = f"is a file of {source} that was not read, and would be replaced; if it is behind a link, name that folder"
    protected = dict.fromkeys(filter(os.path.exists, unread), reason)
    others = {path: Source.at(file) for path, file in reading.others.items() if file.is_file()}
    for path, file in sorted((reading.sources | others).items()):
        target = target_of(file, source, destination)
        tasks.append(FileTask(file, target, plans.get(path), partial(reading.require_unchanged, path)))
        by_path[path] = tasks[-1]

    # Only the source itself as destination asks for an edit in place. A link that leads back to it does not.
    on_purpose = identity(source) == identity(destination)
    outputs = {task.target: task for task in tasks if not task.is_in_place or (task.plan and not on_purpose)}

    def guard() -> None:
        check_outputs(
            outputs,
            read,
            protected=protected,
            objection=lambda target: other_kind(target, outputs[target].source),
            may_be_synced=lambda target: not outputs[target].changes_target(),
        )
        form = EXTENSIONS.get(extension(source))
        if source.is_file() and form not in (None, Format.TABLE):
            require_extension(destination, form, f"the result is a {extension(source)} file, like {source}")

    def approve() -> bool:
        edited = {path: task.result() for path, task in by_path.items() if task.edited or path in added}
        return review is None or review.approves(edited)

    return write_files(tasks, database.scratch, dry_run=dry_run, progress=progress, guard=guard, approve=approve)
