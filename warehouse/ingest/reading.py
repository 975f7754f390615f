"""Read files into a warehouse in memory, for the commands that work on files."""

import os
import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from warehouse.base.errors import Diagnostic, WarehouseError, about_file
from warehouse.base.paths import LINKED_FOLDER, LOOPING_LINK, files_below, require, storable
from warehouse.base.words import counted
from warehouse.db.database import Database
from warehouse.ingest import store
from warehouse.ingest.loading import group_members, run_jobs
from warehouse.loaders import registry
from warehouse.loaders.aiter import sheet
from warehouse.loaders.core import damage
from warehouse.loaders.core.source import Source
from warehouse.loaders.job import Member, Outcome, file_state

_USUAL_EXTENSIONS = {".yaml", ".csv", ".log"}


@dataclass(kw_only=True)
class Reading:
    sources: dict[str, Source] = field(default_factory=dict)
    """The files that loaded, by their `path` in the views: relative to a folder argument, else as given."""
    others: dict[str, Path] = field(default_factory=dict)
    """A folder's files of other kinds."""
    warnings: list[Diagnostic] = field(default_factory=list)
    unread: list[Diagnostic] = field(default_factory=list)
    """The warnings about files that could not be read, although they seem to be of the kinds that were asked for."""
    unread_paths: set[str] = field(default_factory=set)
    """The `path` of each of those."""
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
    keep_going: bool = False,
    progress: bool = False,
) -> Reading:
    """Load files and folders, storing no bytes, or raise the first error.

    A file that is named must be of one of `kinds`, or else is read as `default_kind`. A folder must hold at least one
    such file. `what` names them in messages, as in "logic file". With `to_edit`, a single file keeps what was parsed.
    With `keep_going`, a broken file of a folder is listed in `unread` instead.
    """
    sources: dict[str, Source] = {}
    named: set[str] = set()
    for argument in dict.fromkeys(paths):
        require(argument)
        if argument.is_dir():
            prefix = f"{argument.as_posix()}/" if len(paths) > 1 else ""
            files = {prefix + name: argument / name for name in files_below(argument, links=True)}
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
            sources[path] = source
    reading = read_sources(
        database,
        collection,
        sources,
        kinds=kinds,
        what=what,
        named=named,
        default_kind=default_kind,
        folders=paths,
        keep_going=keep_going,
        progress=progress,
    )
    if not reading.sources:
        cause = f"{reading.unread[0]}" if reading.unread else "check the path"
        raise WarehouseError(f"{paths[0]}: no {what} in this folder; {cause}")
    return reading


def read_sources(
    database: Database,
    collection: str,
    sources: Mapping[str, Source],
    *,
    kinds: tuple[str, ...],
    what: str,
    named: Collection[str] = (),
    default_kind: str | None = None,
    folders: Sequence[Path] = (),
    keep_going: bool = False,
    progress: bool = False,
) -> Reading:
    """`read_files` for files that are already listed, by their path. There may be none."""
    members = {path: Member(store.file_id(collection, path), path, source) for path, source in sources.items()}
    jobs = group_members(collection, members.values(), kinds)
    for job in jobs:
        job.keep_bytes = False
        job.default_kind = default_kind if job.members[0].path in named else None
    reading = Reading(states={member.source.location: member.first_state for member in members.values()})
    missed: list[Outcome] = []
    for outcome in run_jobs(database, jobs, store.save, progress=progress):
        lead = outcome.job.members[0]
        if outcome.status == "loaded":
            reading.sources |= {member.path: members[member.path].source for member in outcome.job.members}
            reading.warnings += outcome.diagnostics
        elif lead.path in named or (outcome.status == "failed" and not keep_going):
            raise WarehouseError(str(_in_words(outcome.diagnostics[0], what, "check the order of the arguments")))
        else:
            reading.others[lead.path] = lead.source.location
            missed.append(outcome)
    skipped = Skipped(what, kinds, {source.name for source in reading.sources.values()})
    for outcome in missed:
        lead = outcome.job.members[0]
        skipped.note(reading, lead.path, lead.source.location, outcome.diagnostics[0], outcome.kind, folders)
    if "aiter_table" in kinds and default_kind is None:  # As a workload, a table is only a list of sizes.
        reading.warnings += _partial_families(sources.values())
    return reading


def _partial_families(sources: Collection[Source]) -> list[Diagnostic]:
    """A warning for each family of AITER that has more files on disk than were given, because a key spans them all."""
    given = {Path(os.path.abspath(source.location)): source for source in sources}
    families: dict[tuple[Path, str], list[Path]] = {}
    for file in given:
        if family := sheet.named_family(file.name):
            folder = file.parent.parent if file.parent.name == sheet.MODEL_FOLDER else file.parent
            families.setdefault((folder, family), []).append(file)
    warnings = []
    for (folder, family), files in families.items():
        whole = sheet.family_files(folder, family)
        if (read := whole.intersection(files)) and read != whole:
            label = given[min(read)].label
            advice = f"name the folder {storable(str(folder) if os.path.isabs(label) else os.path.relpath(folder))}/"
            part = f"only {len(read)} of {counted(len(whole), 'file')} of the family {family}"
            warnings.append(Diagnostic.warning(label, None, f"read {part}, so a key in the others is missed; {advice}"))
    return warnings


class Skipped:
    """Decides what a command says about the files that did not load, and which of them it should have read."""

    def __init__(self, what: str, kinds: tuple[str, ...], loaded: Collection[str]) -> None:
        self.what, self.kinds = what, kinds
        self.extensions = {_extension(name) for name in loaded}

    def note(
        self,
        reading: Reading,
        path: str,
        location: Path,
        reason: Diagnostic,
        kind: str | None,
        folders: Sequence[Path] = (),
    ) -> None:
        """`kind` is what the file was recognised as, if anything. `folders` are those that the command has read."""
        is_link = reason.message in (LINKED_FOLDER, LOOPING_LINK)
        is_alike = _extension(path) in (self.extensions or _USUAL_EXTENSIONS)
        # Beside AITER's tables, a damaged logic file may be the only one with its extension.
        is_named_so = "logic" in self.kinds and "Cijk_" in location.name and _extension(path) == ".yaml"
        if not (is_link or is_alike or is_named_so or kind in self.kinds):
            return
        warning = _in_words(reason, self.what, "skipped")._replace(severity="warning")
        is_unread = reason.message not in damage.HARMLESS
        if reason.message == LINKED_FOLDER and self._hides_files(location, folders):
            is_unread = True
            warning = warning._replace(message=f"{LINKED_FOLDER}; it has files to read, so name that folder itself")
        reading.warnings.append(warning)
        if is_unread:
            reading.unread.append(warning)
            reading.unread_paths.add(path)

    def _hides_files(self, link: Path, folders: Sequence[Path]) -> bool:
        if not any(link.resolve().is_relative_to(folder.resolve()) for folder in folders):
            with suppress(WarehouseError, OSError):
                kinds = [kind for kind in self.kinds if kind in registry.KINDS]
                files = (link / name for name in files_below(link))
                return any(file.is_file() and registry.recognise(Source.at(file), kinds) for file in files)
        return False


def _extension(path: str) -> str:
    return Source.at(Path(path)).suffix.replace(".yml", ".yaml")


def _in_words(reason: Diagnostic, what: str, advice: str) -> Diagnostic:
    if reason.message != damage.UNKNOWN:
        return reason
    return reason._replace(message=f"not {'an' if what[0] in 'aeiou' else 'a'} {what}; {advice}")


def _copy_of_pipe(pipe: Path, copy: Path) -> Path:
    """Loaders read a file more than once, which a pipe such as /dev/stdin does not allow."""
    with about_file(pipe, "be read"), pipe.open("rb") as source, copy.open("wb") as target:
        shutil.copyfileobj(source, target)
    return copy
