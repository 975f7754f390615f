"""Git revisions as inputs of a command, without a checkout."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from warehouse.base.errors import WarehouseError
from warehouse.base.paths import storable
from warehouse.ingest.git import Repository
from warehouse.loaders.core.source import Source

# The name of a revision cannot hold two dots, nor start or end with a slash, so `../logic` is a path.
_RANGE = re.compile(r"(?P<old>(?:.*?[^./])?)(?P<dots>\.\.\.?)(?P<new>(?:[^./].*)?)")


@dataclass(frozen=True)
class Revision:
    """Some or all files of a commit. `open_revisions` loads them."""

    repository: Repository
    commit: str | None
    """None for the work tree."""
    label: str
    blobs: Mapping[str, str] = field(repr=False)
    """By path, from the top of the repository."""

    @classmethod
    def of(cls, repository: Repository, commit: str | None, label: str, scope: str = "") -> "Revision":
        """The files at or below `scope`. As in a folder, those in hidden folders are left out."""
        files = repository.files(commit, scope)
        return cls(repository, commit, label, {path: blob for path, blob in files.items() if is_visible(path, scope)})

    def label_of(self, path: str) -> str:
        return storable(f"{self.label}:{path}" if self.commit else path)

    def sources(self, scratch: Path, options: Mapping[str, Any] | None = None) -> dict[str, Source]:
        """The files by path. Those of a commit are written below `scratch`."""
        top, folder = self.repository.top, scratch / "blobs"
        if self.commit:
            self.repository.write_blobs(self.blobs.values(), folder)
        return {
            path: Source(
                folder / blob if self.commit else top / path, str(top / path), self.label_of(path), options or {}
            )
            for path, blob in self.blobs.items()
        }


@dataclass(frozen=True)
class Comparison:
    """Two revisions, with only the files that differ."""

    old: Revision
    new: Revision
    renamed: Mapping[str, str]
    """The old path of each file that was renamed and differs, by its new path."""
    unchanged: Mapping[str, str] = field(repr=False)
    """The blobs that both have, by their new path."""

    @classmethod
    def of(cls, old: Revision, new: Revision, scope: str = "") -> "Comparison":
        assert old.commit
        gone, added = old.blobs.keys() - new.blobs.keys(), new.blobs.keys() - old.blobs.keys()
        found = old.repository.renames(old.commit, new.commit, scope) if gone and added else []
        renamed = {change.path: change.old_path for change in found if change.old_path in gone and change.path in added}
        same = {path: blob for path, blob in new.blobs.items() if old.blobs.get(renamed.get(path, path)) == blob}
        for path, old_path in renamed.items():
            if _place(path) != _place(old_path):
                same.pop(path, None)
        same_before = {renamed.get(path, path) for path in same}
        return cls(
            replace(old, blobs={path: blob for path, blob in old.blobs.items() if path not in same_before}),
            replace(new, blobs={path: blob for path, blob in new.blobs.items() if path not in same}),
            {path: old_path for path, old_path in renamed.items() if path not in same},
            same,
        )

    def including(self, paths: list[str]) -> "Comparison":
        """The same, with these of the `unchanged` files on both sides."""
        more = {path: self.unchanged[path] for path in paths}
        old, new = (replace(side, blobs={**side.blobs, **more}) for side in (self.old, self.new))
        return Comparison(old, new, self.renamed, {p: blob for p, blob in self.unchanged.items() if p not in more})


def _place(path: str) -> tuple[list[str], set[str]]:
    """What can give a file another meaning: its name, its folder's, and the folders that decide whether it is built."""
    parts = path.split("/")
    return parts[-2:], {"asm_full", "experimental"}.intersection(map(str.lower, parts))


def is_visible(path: str, scope: str) -> bool:
    return not any(part.startswith(".") for part in path.removeprefix(scope).split("/")[:-1])


def is_range(name: str) -> bool:
    return bool(_RANGE.fullmatch(name)) and not Path(name).exists()


def are_revisions(*names: str) -> bool:
    """Whether each name is no path, but a revision of the repository around the current folder."""
    try:
        return not any(Path(name).exists() for name in names) and all(map(Repository.around(Path()).commit, names))
    except WarehouseError:
        return False


def compare_range(text: str, path: Path | None) -> Comparison:
    """`A..B` compares A with B, and `A...B` their merge base with B. A side that is left out is HEAD."""
    parts = _RANGE.fullmatch(text)
    assert parts
    old, new = parts["old"] or "HEAD", parts["new"] or "HEAD"
    repository = Repository.around(path or Path())
    if parts["dots"] == "..":
        return _compare(repository, (repository.commit(old), old), (repository.commit(new), new), path)
    base = repository.merge_base(old, new)
    return _compare(repository, (base, base[:10]), (repository.commit(new), new), path)


def compare_work_tree(base: str, path: Path | None = None) -> Comparison:
    """The merge base of `base` and HEAD against the work tree, with its new files."""
    repository = Repository.around(path or Path())
    commit = repository.merge_base(base, "HEAD")
    return _compare(repository, (commit, commit[:10]), (None, "the work tree"), path)


def _compare(
    repository: Repository, old: tuple[str, str], new: tuple[str | None, str], path: Path | None
) -> Comparison:
    scope = repository.relative(path)
    before, after = (Revision.of(repository, *side, scope) for side in (old, new))
    if path and not before.blobs and not after.blobs:
        raise WarehouseError(f"{path}: no such file or folder in {old[1]} or {new[1]}; check the path")
    return Comparison.of(before, after, scope)
