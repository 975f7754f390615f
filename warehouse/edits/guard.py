"""The one guard against overwriting. Every output is checked here before the first one is written."""

import filecmp
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from warehouse.base.atomic import is_stream, replacing, require_writable, write_file, zipped_as_named
from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.outputs import default_warehouse, identity
from warehouse.db.database import Database
from warehouse.edits.file_kinds import DATABASE, PARQUET, ROWS, is_other_library, is_other_operator, kind_of
from warehouse.loaders.core.source import Source

RESULT_KINDS = ("csv", ROWS, PARQUET)
"""What the rows of any command may replace."""

_SYNCED = (
    "SELECT collection, folder, path FROM raw_files JOIN raw_collections USING (collection) WHERE status <> 'skipped'"
)


def check_outputs(
    outputs: Iterable[Path | None],
    inputs: Iterable[Path | None] = (),
    *,
    protected: Mapping[Path, str] | None = None,
    objection: Callable[[Path], str | None] | None = None,
    may_be_synced: Callable[[Path], bool] = lambda _: False,
    db: Path | None = None,
) -> None:
    """Refuse an output that is an input, a protected or synced file, or cannot be written, also through a link.

    `protected` gives the message for each such file. `objection` is asked about each other file that exists and is not
    empty, and returns the reason why it must stay, or None; without one, only a DuckDB file must stay. Synced files are
    those of the default warehouse, of `db`, and of each warehouse that this program has open.
    """
    warehouses = {
        path.resolve() for path in (default_warehouse(), db, *Database.open_files()) if path and path.is_file()
    }
    reasons = {
        identity(f"{path}{end}"): "is a warehouse's file; name another" for path in warehouses for end in ("", ".wal")
    }
    reasons |= {identity(path): "is an input of this command; name another file" for path in inputs if path}
    reasons |= {identity(path): reason for path, reason in (protected or {}).items()}
    existing = []
    for output in filter(None, outputs):
        if is_stream(output):  # A terminal can be both input and output.
            continue
        reason = reasons.get(identity(output))
        if not reason and os.path.isfile(output):
            existing.append(output)
            with about_file(output, "be read"):
                reason = (objection or _is_database)(output) if output.stat().st_size else None
        if reason:
            raise WarehouseError(f"{output}: {reason}")
        require_writable(output)
    for warehouse in sorted(warehouses) if existing else ():
        _refuse_synced([output for output in existing if not may_be_synced(output)], warehouse)


def other_kind(output: Path, new: Source | None, also: Collection[str] = ()) -> str | None:
    """The objection to replacing a file with `new`, unless it is of the same kind and operator, or a kind of `also`."""
    old = Source.at(output.resolve())
    found = kind_of(old)
    if found in also or (new and filecmp.cmp(output, new.location, shallow=False)):
        return None
    if new is None or found == DATABASE or found != kind_of(new):
        return f"would be overwritten, but is a {found} file; check the arguments, or delete it first"
    if found == "logic" and is_other_library(old, new):
        return "would be overwritten, but is a library for other calls; check the arguments, or delete it first"
    if found == "profile" and is_other_operator(old, new):
        return "would be overwritten, but holds another operator's rows; check the arguments, or delete it first"
    return None


def write_same_kind(output: Path, chunks: Iterable[bytes], also: Collection[str]) -> None:
    """Write an output that passed `check_outputs`. It may replace a file of its own kind, or of a kind of `also`."""
    chunks = zipped_as_named(output, chunks)
    if is_stream(output) or not os.path.isfile(output) or not output.stat().st_size:
        write_file(output, chunks)
        return
    with replacing(output) as temporary:
        with temporary.open("wb") as file:
            file.writelines(chunks)
        if reason := other_kind(output, replace(Source.at(output), location=temporary), also):
            raise WarehouseError(f"{output}: {reason}")


def _is_database(output: Path) -> str | None:
    return other_kind(output, None) if kind_of(Source.at(output)) == DATABASE else None


def _refuse_synced(outputs: list[Path], warehouse: Path) -> None:
    """A synced file may hold changes that the warehouse does not have yet."""
    if not outputs:
        return
    try:
        files = _synced_files(warehouse)
    except WarehouseError as error:
        raise WarehouseError(f"{outputs[0]}: exists, and may be a synced file, but {error}") from error
    synced = {identity(Path(folder, path)): collection for collection, folder, path in files}
    for output in outputs:
        if collection := synced.get(identity(output)):
            raise WarehouseError(
                f"{output}: is a file of {collection!r} in {warehouse}; name another, or delete it first"
            )


def _synced_files(warehouse: Path) -> list[tuple[str, str, str]]:
    with ExitStack() as stack:
        database = Database.open_files().get(warehouse) or stack.enter_context(Database(warehouse, read_only=True))
        # A connection of its own does not disturb rows that are still being read.
        with database.translating_errors(), closing(database.connection.cursor()) as cursor:
            has_files = cursor.execute("FROM duckdb_tables() WHERE table_name = 'raw_files'").fetchall()
            return cursor.execute(_SYNCED).fetchall() if has_files else []
