"""Ask the user's own `git`. No command here changes the work tree or the index."""

import os
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from warehouse.base.errors import WarehouseError, about_file

_GIT = ("git", "--literal-pathspecs", "--no-optional-locks")
_RAW = ("--raw", "-r", "-z", "--no-abbrev", "--ignore-submodules")
_RENAMES = ("--find-renames", "-l0")
_PIECE_BYTES = 1024 * 1024


class Change(NamedTuple):
    """A file that differs. Paths start at the top of the repository; a side without the file has no blob."""

    old_path: str
    path: str
    old_blob: str | None
    blob: str | None


class Commit(NamedTuple):
    id: str
    parent: str | None
    """The first one."""
    time: int
    author: str
    subject: str
    changes: list[Change]


@dataclass(frozen=True)
class Repository:
    top: Path

    @classmethod
    def around(cls, path: Path) -> "Repository":
        """The repository that a path lies in. The path need not exist any more."""
        real = _real(path)
        folder = next(parent for parent in (real, *real.parents) if parent.is_dir())
        done = run_git(folder, ["rev-parse", "--is-inside-work-tree", "--show-cdup"])
        if done.returncode:
            cause = "not in a git repository; run this inside one, or name a path in one"
            raise WarehouseError(f"{path}: {cause if b'not a git repo' in done.stderr else _one_line(done.stderr)}")
        inside, _, up = os.fsdecode(done.stdout).strip().partition("\n")
        if inside == "true":
            return cls((folder / up).resolve())
        return cls(Path(os.fsdecode(run_git(folder, ["rev-parse", "--absolute-git-dir"]).stdout.rstrip(b"\n"))))

    def relative(self, path: Path | None) -> str:
        """A path as git names it. The whole repository is the empty text."""
        return "" if path is None else "/".join(_real(path).relative_to(self.top).parts)

    def run(self, *arguments: str, given: bytes = b"") -> str:
        done = run_git(self.top, arguments, given)
        if done.returncode:
            raise WarehouseError(f"{self.top}: git {arguments[0]} failed: {_one_line(done.stderr)}")
        return os.fsdecode(done.stdout)

    @property
    def is_shallow(self) -> bool:
        return self.run("rev-parse", "--is-shallow-repository").strip() == "true"

    def commit(self, revision: str) -> str:
        done = run_git(self.top, ["rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"])
        if done.returncode or not done.stdout.strip().isalnum():
            advice = self._advice("check the name, or run `git fetch`")
            raise WarehouseError(f"{revision}: unknown revision in {self.top}; {advice}")
        return done.stdout.decode().strip()

    def merge_base(self, one: str, other: str) -> str:
        done = run_git(self.top, ["merge-base", self.commit(one), self.commit(other)])
        if done.returncode:
            advice = self._advice("they have no commit in common")
            raise WarehouseError(f"{one}: has no merge base with {other}; {advice}")
        return done.stdout.decode().strip()

    def _advice(self, otherwise: str) -> str:
        shallow = "this is a shallow clone, so run `git fetch --unshallow`, or set `fetch-depth: 0` in a workflow"
        return shallow if self.is_shallow else otherwise

    def files(self, commit: str | None, scope: str = "") -> dict[str, str]:
        """The blob of each regular file. A commit of None is the work tree, with the files that git does not ignore."""
        if commit:
            listed = _split(self.run("ls-tree", "-r", "-z", commit, "--", scope or "."))
            entries = (entry.split("\t", 1) for entry in listed)
            return {path: facts.split()[2] for facts, path in entries if _is_regular(facts)}
        entries = (entry.split("\t", 1) for entry in _split(self.run("ls-files", "--stage", "-z", "--", scope or ".")))
        files = {path: facts.split()[1] for facts, path in entries if _is_regular(facts)}
        touched = self.run("ls-files", "--modified", "--others", "--exclude-standard", "-z", "--", scope or ".")
        present = []
        for path in dict.fromkeys(_split(touched)):
            files.pop(path, None)
            if (self.top / path).is_file() and not (self.top / path).is_symlink():
                present.append(path)
        quoted = (path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") for path in present)
        blobs = self.run("hash-object", "--stdin-paths", given=os.fsencode("".join(f'"{path}"\n' for path in quoted)))
        return files | dict(zip(present, blobs.split(), strict=True))

    def links(self, commit: str | None, scope: str = "") -> set[str]:
        """The symbolic links, which `files` leaves out."""
        if commit:
            listed = _split(self.run("ls-tree", "-r", "-z", commit, "--", scope or "."))
            return {entry.split("\t", 1)[1] for entry in listed if entry.startswith("120000")}
        paths = _split(self.run("ls-files", "--cached", "--others", "--exclude-standard", "-z", "--", scope or "."))
        return {path for path in paths if os.path.islink(os.path.join(self.top, path))}

    def renames(self, old: str, new: str | None, scope: str = "") -> list[Change]:
        """The files that git takes for renamed. In the work tree, it knows only the renames that are staged."""
        command = ("diff-tree", old, new) if new else ("diff-index", old)
        words = _split(self.run(command[0], *_RAW, *_RENAMES, "--diff-filter=R", *command[1:], "--", scope or "."))
        return list(_changes(iter(words)))

    def renames_in(self, commits: Sequence[Commit]) -> dict[str, list[Change]]:
        """The same for many commits at once, each against its first parent."""
        pairs = "".join(f"{commit.id} {commit.parent}\n" for commit in commits).encode()
        options = ("--stdin", *_RAW, *_RENAMES, "--diff-filter=R", "--format=%H", "--always")
        words = iter(_split(self.run("diff-tree", *options, given=pairs)) if commits else ())
        next(words, None)
        return {commit.id: list(_changes(words)) for commit in commits}

    def first_parents(self, commit: str) -> list[str]:
        """The line of commits that leads to this one, oldest first."""
        return self.run("rev-list", "--first-parent", "--reverse", commit).split()

    def log(self, commits: Sequence[str], paths: Iterable[str]) -> list[Commit]:
        """Those of a line of commits that changed `paths`. A rename is a removal and an addition here."""
        pairs = "".join(f"{commit} {parent}\n" for parent, commit in zip(["", *commits], commits, strict=False))
        options = ("--stdin", "--root", *_RAW, "--no-renames", "--encoding=UTF-8", "--format=%H%n%ct%n%an%n%s")
        scopes = [path or "." for path in paths]
        words = _split(self.run("diff-tree", *options, "--", *scopes, given=pairs.replace(" \n", "\n").encode()))
        parents = dict(zip(commits[1:], commits, strict=False))
        found: list[Commit] = []
        remaining = iter(words)
        for word in remaining:
            if word.lstrip().startswith(":"):
                found[-1].changes.extend(_changes(iter([word, next(remaining)])))
            else:
                commit, time, author, subject = word.lstrip().split("\n", 3)
                found.append(Commit(commit, parents.get(commit), int(time), author, subject, []))
        return found

    def write_blobs(self, blobs: Iterable[str], folder: Path) -> None:
        """Write each blob that is not there yet into a file named like it."""
        missing = [blob for blob in dict.fromkeys(blobs) if not (folder / blob).exists()]
        with about_file(folder.parent, "write temporary files"):
            folder.mkdir(exist_ok=True)
            (folder / "wanted").write_text("".join(f"{blob}\n" for blob in missing))
            command = [*_GIT, "cat-file", "--batch", "--buffer"]
            with (
                (folder / "wanted").open() as wanted,
                subprocess.Popen(command, cwd=self.top, stdin=wanted, stdout=subprocess.PIPE) as git,
            ):
                assert git.stdout
                for blob in missing:
                    header = git.stdout.readline().split()
                    left = int(header[2]) if len(header) == 3 else 0
                    with (folder / blob).open("wb") as file:
                        while piece := git.stdout.read(min(left, _PIECE_BYTES)):
                            left -= file.write(piece)
                    if len(header) != 3 or git.stdout.read(1) != b"\n":
                        raise WarehouseError(f"{self.top}: git cannot read the blob {blob}; run `git fetch`")


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def run_git(folder: Path, arguments: Sequence[str], given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    with about_file("git", "be run"):
        environment = os.environ | {"LC_ALL": "C"}
        return subprocess.run([*_GIT, *arguments], cwd=folder, input=given, capture_output=True, env=environment)


def _one_line(errors: bytes) -> str:
    return " ".join(errors.decode(errors="replace").split())


def _split(output: str) -> list[str]:
    return output.split("\0")[:-1]


def _is_regular(mode: str) -> bool:
    return mode.startswith("100")


def _changes(words: Iterator[str]) -> Iterator[Change]:
    """Read git's raw format, up to and including the first word that is not part of it."""
    for facts in takewhile(lambda word: word.lstrip().startswith(":"), words):
        old_mode, mode, old_blob, blob, status = facts.lstrip(":\n").split()
        old_path = next(words)
        path = next(words) if status.startswith("R") else old_path
        if _is_regular(old_mode) or _is_regular(mode):
            yield Change(
                old_path, path, old_blob if _is_regular(old_mode) else None, blob if _is_regular(mode) else None
            )
