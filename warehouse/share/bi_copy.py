"""A copy for BI tools: every public view as a plain table, in a file that no sync ever locks."""

import shutil
from contextlib import suppress
from pathlib import Path

from warehouse.base.atomic import replacing
from warehouse.base.errors import WarehouseError
from warehouse.base.progress import progress_bar
from warehouse.db.database import STORAGE_VERSION, Database, identifier, literal
from warehouse.db.descriptions import comment_statements, public, typed_tables
from warehouse.edits.guard import check_outputs
from warehouse.exporters.tables import require_extension

_JSON = ("parameters", "VARCHAR")
_COPY = "warehouse_published_copy"
_EARLIER = "warehouse_earlier_copy"
_IN_EVERY_COPY = {"files", "logic_sizes"}


def publish_copy(database: Database, out: Path, *, force: bool, progress: bool) -> list[str]:
    """Returns the names of the tables."""
    if out.suffix == ".wal":
        raise WarehouseError(f"{out}: DuckDB would take this for the log of another file; choose another name")
    earlier, tables = database.scratch / "earlier.duckdb", set[str]()

    def objection(path: Path) -> str | None:
        tables.update(_duplicate(path, earlier))
        if "raw_format" in tables:
            return "is a warehouse; name another file"
        if force or tables >= _IN_EVERY_COPY:
            return None
        return "exists, and is not a published copy; name another file, or pass --force"

    check_outputs([out], [database.path], objection=objection)
    if not force:
        require_extension(out, None, "name a .duckdb file, or a folder with --parquet")
    items = [item for item in public().values() if item.type != "MACRO"]
    items += typed_tables(database).values()
    # A transaction can write to one database only, so views that are created on first use must exist before it.
    database.prepare(" ".join(item.name for item in items))
    with replacing(out) as temporary, progress_bar("Publishing", len(items), enabled=progress) as advance:
        options = f"TYPE duckdb, READ_WRITE, STORAGE_VERSION '{STORAGE_VERSION}'"
        database.execute(f"ATTACH {literal(str(temporary))} AS {_COPY} ({options})")
        try:
            with database.transaction():
                for item in items:
                    # DuckDB's own choice would store the solutions' JSON at many times the size.
                    columns = ", ".join(
                        f"{identifier(name)} {kind}{' USING COMPRESSION zstd' if (name, kind) == _JSON else ''}"
                        for name, kind, *_ in database.execute(f"DESCRIBE {item.name}")
                    )
                    database.execute(f"CREATE TABLE {_COPY}.{item.name} ({columns})")
                    database.execute(f"INSERT INTO {_COPY}.{item.name} FROM {item.name}")
                    database.execute("".join(comment_statements(item, "TABLE", f"{_COPY}.main.")))
                    advance(1)
            if tables >= _IN_EVERY_COPY:
                _keep_additions(database, out, earlier, tables & {item.name for item in items})
            database.execute(f"CHECKPOINT {_COPY}")
        finally:
            with suppress(WarehouseError):  # After an error, that is the one to report.
                database.execute(f"DETACH {_COPY}")
            Path(f"{temporary}.wal").unlink(missing_ok=True)
        # A log that a client left beside the old copy would be replayed onto the new one.
        Path(f"{out.resolve()}.wal").unlink(missing_ok=True)
    return [item.name for item in items]


def _duplicate(path: Path, duplicate: Path) -> set[str]:
    """Copy a file with its log, because a dashboard may have it locked. Returns its tables, if it is a database."""
    Path(f"{duplicate}.wal").unlink(missing_ok=True)
    shutil.copyfile(path, duplicate)
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{path.resolve()}.wal", f"{duplicate}.wal")
    with suppress(WarehouseError), Database(duplicate) as earlier:
        return {
            name for (name,) in earlier.execute("SELECT table_name FROM duckdb_tables() WHERE schema_name = 'main'")
        }
    return set()


def _keep_additions(database: Database, out: Path, earlier: Path, renewed: set[str]) -> None:
    """Take over the tables, views and macros that someone added to the earlier copy."""
    database.execute(f"ATTACH {literal(str(earlier))} AS {_EARLIER} (TYPE duckdb, READ_WRITE)")
    try:
        database.execute("".join(f"DROP TABLE {_EARLIER}.main.{identifier(name)};" for name in renewed))
        database.execute(f"COPY FROM DATABASE {_EARLIER} TO {_COPY}")
    except WarehouseError as error:
        raise WarehouseError(f"{out}: what was added to it cannot be kept ({error}); name another file") from error
    finally:
        database.execute(f"DETACH {_EARLIER}")
        earlier.unlink()
