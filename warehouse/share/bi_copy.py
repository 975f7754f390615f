"""A copy for BI tools: every public view as a plain table, in a file that no sync ever locks."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from warehouse.base.atomic import replacing
from warehouse.base.errors import WarehouseError
from warehouse.base.progress import progress_bar
from warehouse.db.database import STORAGE_VERSION, Database, identifier, literal, plain_type
from warehouse.db.descriptions import Description, comment_statements, public, typed_tables, users_items
from warehouse.db.user_objects import noting_failure
from warehouse.edits.guard import check_outputs
from warehouse.exporters.tables import require_extension
from warehouse.share.scope import chosen_scope
from warehouse.storage.schema import is_published_copy

_JSON = ("parameters", "VARCHAR")
_COPY = "warehouse_published_copy"
_EARLIER = "warehouse_earlier_copy"
_PUBLISHED = "_published_tables"
"""A macro in the copy. It lists the tables that `publish` wrote, so that all others are known to be someone's work."""


def publish_copy(
    database: Database, out: Path, collections: Sequence[str], notes: list[str], *, force: bool, progress: bool
) -> list[str]:
    """Returns the names of the tables."""
    if out.suffix == ".wal":
        raise WarehouseError(f"{out}: DuckDB would take this for the log of another file; choose another name")
    earlier, tables = database.scratch / "earlier.duckdb", set[str]()

    def objection(path: Path) -> str | None:
        tables.update(_duplicate(path, earlier))
        if "raw_format" in tables:
            return "is a warehouse; name another file"
        if force or is_published_copy(tables):
            return None
        return "exists, and is not a published copy; name another file, or pass --force"

    check_outputs([out], [database.path], objection=objection)
    if not force:
        require_extension(out, None, "name a .duckdb file, or a folder with --parquet")
    own = users_items(database)
    with replacing(out) as temporary, chosen_scope(database, collections, notes):
        items = [*(item for item in public().values() if item.type != "MACRO"), *typed_tables(database).values()]
        options = f"TYPE duckdb, READ_WRITE, STORAGE_VERSION '{STORAGE_VERSION}'"
        database.execute(f"ATTACH {literal(str(temporary))} AS {_COPY} ({options})")
        try:
            with progress_bar("Publishing", len(items), enabled=progress) as advance:
                _copy_tables(database, items, advance)
            written = [("main", item.name) for item in items]
            for place, item in own.items():
                with noting_failure(place, notes):
                    database.execute(f"CREATE SCHEMA IF NOT EXISTS {_COPY}.{identifier(place.schema)}")
                    _copy_tables(database, [item], lambda _: None)
                    written.append((place.schema, place.table))
            if is_published_copy(tables):
                _keep_additions(database, out, earlier, written if force else [])
            names = ", ".join(f"[{literal(schema)}, {literal(table)}]" for schema, table in written)
            database.execute(f"CREATE MACRO {_COPY}.main.{_PUBLISHED}() AS [{names}]; CHECKPOINT {_COPY}")
        finally:
            with suppress(WarehouseError):  # After an error, that is the one to report.
                database.execute(f"DETACH {_COPY}")
            Path(f"{temporary}.wal").unlink(missing_ok=True)
        # A log that a client left beside the old copy would be replayed onto the new one.
        Path(f"{out.resolve()}.wal").unlink(missing_ok=True)
    return [table if schema == "main" else f"{schema}.{table}" for schema, table in written]


def _copy_tables(database: Database, items: list[Description], advance: Callable[[int], object]) -> None:
    # A transaction can write to one database only, so views that are created on first use must exist before it.
    database.prepare(" ".join(identifier(item.name) for item in items))
    with database.transaction():
        for item in items:
            source = item.reference or identifier(item.name)
            target = f"{_COPY}.{item.reference or source}"
            types = {name: plain_type(kind) for name, kind, *_ in database.execute(f"DESCRIBE {source}")}
            # DuckDB's own choice would store the solutions' JSON at many times the size.
            columns = ", ".join(
                f"{identifier(name)} {kind}{' USING COMPRESSION zstd' if (name, kind) == _JSON else ''}"
                for name, kind in types.items()
            )
            database.execute(f"CREATE TABLE {target} ({columns}); INSERT INTO {target} FROM {source}")
            known = replace(item, columns={name: text for name, text in item.columns.items() if name in types})
            database.execute("".join(comment_statements(known, "TABLE", f"{_COPY}.")))
            advance(1)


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


def _keep_additions(database: Database, out: Path, earlier: Path, replaced: list[tuple[str, str]]) -> None:
    """Take over the tables, views and macros that someone added to the earlier copy, except the `replaced` tables."""
    database.execute(f"ATTACH {literal(str(earlier))} AS {_EARLIER} (TYPE duckdb, READ_WRITE)")
    try:
        has_list = f"FROM duckdb_functions() WHERE database_name = '{_EARLIER}' AND function_name = '{_PUBLISHED}'"
        ours = [("main", name) for name in public()]  # The copy of an older release has no list, and only these.
        if database.listing(has_list):
            ours = database.value(f"SELECT {_EARLIER}.main.{_PUBLISHED}()")
        for schema, table in (*ours, *replaced):
            database.execute(f"DROP TABLE IF EXISTS {_EARLIER}.{identifier(schema)}.{identifier(table)}")
        database.execute(f"DROP MACRO IF EXISTS {_EARLIER}.main.{_PUBLISHED}")
        database.execute(f"COPY FROM DATABASE {_EARLIER} TO {_COPY}")
    except WarehouseError as error:
        advice = "name another file, or pass --force to replace a table of the same name"
        raise WarehouseError(f"{out}: what was added to it cannot be kept ({error}); {advice}") from error
    finally:
        database.execute(f"DETACH {_EARLIER}")
        earlier.unlink()
