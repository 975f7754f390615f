"""A copy for BI tools: every public view as a plain table, in a file that no sync ever locks."""

import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from warehouse.base.atomic import replacing
from warehouse.base.errors import WarehouseError, about_file
from warehouse.base.outputs import check_outputs
from warehouse.base.progress import progress_bar
from warehouse.db.database import STORAGE_VERSION, Database, identifier, literal
from warehouse.db.descriptions import comment_statements, public

_COPY = "warehouse_published_copy"


def publish_copy(database: Database, out: Path, *, force: bool, progress: bool) -> list[str]:
    """Returns the names of the tables."""
    if out.suffix == ".wal":
        raise WarehouseError(f"{out}: DuckDB would take this for the log of another file; choose another name")
    check_outputs([out], [database.path], objection=None if force else partial(_is_not_a_copy, database))
    items = [item for item in public().values() if item.type != "MACRO"]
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
                        f"{identifier(name)} {kind}{' USING COMPRESSION zstd' if name == 'parameters' else ''}"
                        for name, kind, *_ in database.execute(f"DESCRIBE {item.name}")
                    )
                    database.execute(f"CREATE TABLE {_COPY}.{item.name} ({columns})")
                    database.execute(f"INSERT INTO {_COPY}.{item.name} FROM {item.name}")
                    database.execute("".join(comment_statements(item, "TABLE", f"{_COPY}.main.")))
                    advance(1)
            database.execute(f"CHECKPOINT {_COPY}")
        finally:
            with suppress(WarehouseError):  # After an error, that is the one to report.
                database.execute(f"DETACH {_COPY}")
            Path(f"{temporary}.wal").unlink(missing_ok=True)
        # A log that a client left beside the old copy would be replayed onto the new one.
        Path(f"{out.resolve()}.wal").unlink(missing_ok=True)
    return [item.name for item in items]


def _is_not_a_copy(database: Database, path: Path) -> str | None:
    """Opens a duplicate, because a dashboard may have the file locked."""
    duplicate, tables = database.scratch / "earlier.duckdb", set()
    with about_file(path, "be read"):
        shutil.copyfile(path, duplicate)
    with suppress(WarehouseError), Database(duplicate, read_only=True) as earlier:
        tables = {name for (name,) in earlier.execute("SELECT table_name FROM duckdb_tables()")}
    duplicate.unlink()
    is_copy = {"files", "logic_sizes"} <= tables or not path.stat().st_size
    return None if is_copy else "exists, and is not a published copy; name another file, or pass --force"
