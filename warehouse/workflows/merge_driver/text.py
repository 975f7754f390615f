"""Git's own merge of lines, and conflict markers."""

from pathlib import Path

from warehouse.base.errors import WarehouseError
from warehouse.ingest.git import run_git
from warehouse.loaders.core.source import Source

_MOST_CONFLICTS = 127  # Above this, the exit code of `git merge-file` is an error.


def merged_lines(base: Path, ours: Path, theirs: Path, *settings: str) -> tuple[bytes, int]:
    """The merged bytes, and the number of conflicts in them."""
    labels = ("-L", "ours", "-L", "base", "-L", "theirs")
    files = (str(path.absolute()) for path in (ours, base, theirs))
    done = run_git(Path(), [*settings, "merge-file", "--stdout", *labels, *files])
    if not 0 <= done.returncode <= _MOST_CONFLICTS:
        raise WarehouseError(
            "git cannot merge it as text" if b"binary" in done.stderr else done.stderr.decode().strip()
        )
    return done.stdout, done.returncode


def marked(ours: Source, theirs: Source, scratch: Path) -> str:
    """One text with markers around every difference of two."""
    files = [scratch / name for name in ("no_lines", "our_lines", "their_lines")]
    for file, text in zip(files, ("", ours.text(), theirs.text()), strict=True):
        file.write_bytes(text.encode())
    return merged_lines(files[0], files[1], files[2], "-c", "merge.conflictStyle=merge")[0].decode()


def with_notes(text: str, notes: list[str]) -> str:
    """Add a marked block for conflicts that have no lines of their own, so that the file does not look clean."""
    if not notes:
        return text
    line_end = "\r\n" if "\r\n" in text else "\n"
    comments = [f"# {' '.join(note.split())}" for note in notes]
    lines = ["<<<<<<< ours", *comments, "=======", "# Then delete this block.", ">>>>>>> theirs", ""]
    return text + line_end * (not text.endswith("\n")) + line_end.join(lines)
