"""Read files into a warehouse in memory, for the commands that work on files."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from warehouse.base.errors import Diagnostic, LoadError, WarehouseError, about_file
from warehouse.base.paths import files_below, require, storable
from warehouse.db.database import Database
from warehouse.ingest import store
from warehouse.ingest.loading import group_members, run_jobs
from warehouse.loaders.core.source import Source
from warehouse.loaders.job import Member, file_state


@dataclass(kw_only=True)
class Reading:
    sources: dict[str, Source] = field(default_factory=dict)
    """The files that loaded, by their `path` in the views: relative to a folder argument, else as given."""
    others: dict[str, Path] = field(default_factory=dict)
    """A folder's files of other kinds."""
    warnings: list[Diagnostic] = field(default_factory=list)
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about files that could not be read, although they may be of the kinds that were asked for."""
    states: dict[Path, str | None] = field(default_factory=dict)

    def require_unchanged(self, path: str) -> None:
        """Edits use the positions that rows had when the file was read."""
        source = self.sources[path]
        with about_file(source.label, "be read"):
            if file_state(source.location.stat()) != self.states[source.location]:
                raise WarehouseError(f"{source.label}: changed while it was read; run the command again")


def read_files(
    database: Database,
    collection: str,
    paths: Sequence[Path],
    *,
    kinds: tuple[str, ...],
    what: str,
    default_kind: str | None = None,
    options: Mapping[str, Any] | None = None,
    to_edit: bool = False,
    progress: bool = False,
) -> Reading:
    """Load files and folders, storing no bytes, or raise the first error.

    A file that is named must be of one of `kinds`, or else is read as `default_kind`. A folder must hold at least one
    such file. `what` names them in messages, as in "logic file". With `to_edit`, a single file keeps what was parsed.
    """
    members: dict[str, Member] = {}
    named: set[str] = set()
    for argument in dict.fromkeys(paths):
        require(argument)
        if argument.is_dir():
            prefix = f"{argument.as_posix()}/" if len(paths) > 1 else ""
            files = {prefix + name: argument / name for name in files_below(argument)}
        else:
            files = {argument.as_posix(): argument}
            named.add(storable(argument.as_posix()))
        for name, file in files.items():
            path = storable(name)
            source = Source.at(file)
            source.options = options or {}
            source.parsed = {} if to_edit and len(paths) == len(files) == 1 else None
            if path in named and not file.is_file():
                source.location = _copy_of_pipe(file, database.scratch / f"pipe{store.file_id(collection, path)}")
            members[path] = Member(store.file_id(collection, path), path, source)

    jobs = group_members(collection, members.values(), kinds)
    for job in jobs:
        job.keep_bytes = False
        job.default_kind = default_kind if job.members[0].path in named else None
    reading = Reading(states={member.source.location: member.first_state for member in members.values()})
    for outcome in run_jobs(database, jobs, store.save, progress=progress):
        lead = outcome.job.members[0]
        if outcome.status == "failed":
            raise WarehouseError(str(outcome.diagnostics[0]))
        if outcome.status == "loaded":
            reading.sources |= {member.path: members[member.path].source for member in outcome.job.members}
            reading.warnings += outcome.diagnostics
        elif lead.path in named:
            raise WarehouseError(str(_why_not(lead.source, what, "check the order of the arguments")))
        else:
            reading.others[lead.path] = lead.source.location
    if not reading.sources:
        raise WarehouseError(f"{paths[0]}: no {what} in this folder; check the path")
    # A file with the same extension as those that loaded is most likely damaged, so the user must hear of it.
    suffixes = {source.suffix for source in reading.sources.values()}
    skipped = (members[path].source for path in reading.others if members[path].source.suffix in suffixes)
    reading.unread = [_why_not(source, what, "skipped") for source in skipped]
    reading.warnings += reading.unread
    return reading


def _why_not(source: Source, what: str, advice: str) -> Diagnostic:
    """The warning for a file that no loader recognised. It names the cause if the file is empty or not text."""
    message = f"not {'an' if what[0] in 'aeiou' else 'a'} {what}; {advice}"
    if source.location.is_file():
        try:
            source.require_text()
        except LoadError as error:
            return error.diagnostic._replace(severity="warning")
        message = message if source.head.strip() else "is empty; restore it, or remove it"
    return Diagnostic.warning(source.label, None, message)


def _copy_of_pipe(pipe: Path, copy: Path) -> Path:
    """Loaders read a file more than once, which a pipe such as /dev/stdin does not allow."""
    with about_file(pipe, "be read"), pipe.open("rb") as source, copy.open("wb") as target:
        shutil.copyfileobj(source, target)
    return copy
