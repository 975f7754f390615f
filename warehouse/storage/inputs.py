"""What `lint` and `diff` look at: files and folders, or else collections of a warehouse."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import require
from warehouse.db.database import Database
from warehouse.storage.collection import find_collection, known_collections
from warehouse.storage.opening import as_warnings, default_path, open_warehouse

Subject = str | PathLike[str]


def names_collections(subjects: Sequence[Subject], db: Subject | None) -> bool:
    """They do if a warehouse is named, or if there is the default one and they are not all paths."""
    return db is not None or (default_path().is_file() and not all(Path(subject).exists() for subject in subjects))


@contextmanager
def opened_collections(subjects: Sequence[Subject], db: Subject | None) -> Iterator[tuple[Database, list[Diagnostic]]]:
    """The warehouse that has them all, read-only, and a warning for each file whose rows are not up to date."""
    names = [fspath(subject) for subject in subjects]
    path = Path(db or default_path())
    database, notes = open_warehouse(path, read_only=True, create=False)
    with database:
        known = known_collections(database)
        for name in sorted(set(names) - known.keys(), key=lambda name: Path(name).exists()):
            if Path(name).exists():
                advice = "sync it first, or give only files and folders, without --db"
                raise WarehouseError(f"{name}: not a collection of {path}; {advice}")
            if db is None:
                require(Path(name))
            find_collection(database, name)
        failed = "SELECT collection, path FROM files WHERE status = 'failed' AND collection IN ? ORDER BY ALL"
        stale = "failed at the last sync, so its present content is not looked at; see load_problems"
        warnings = as_warnings(path, notes)
        warnings += [
            Diagnostic.warning(f"{name}/{file}", None, stale) for name, file in database.execute(failed, [names])
        ]
        yield database, warnings


def name_file(database: Database, collection: str, path: str) -> None:
    """Files pair by path, so one that was named on its own is given that of its partner."""
    database.execute("UPDATE raw_files SET path = ? WHERE collection = ?", [path, collection])
