"""The `Warehouse` class."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table
from warehouse.db.database import Database, Parameters
from warehouse.db.sql_targets import written_files
from warehouse.db.user_sql import Deliver, register_frame, run_script
from warehouse.storage import schema
from warehouse.storage.opening import default_path, open_warehouse

if TYPE_CHECKING:
    from duckdb import DuckDBPyRelation

    from warehouse.db.descriptions import ViewDetails
    from warehouse.storage.export import ExportReport
    from warehouse.storage.sync import SyncReport


class Warehouse(AbstractContextManager["Warehouse"]):
    """One DuckDB file of kernel-tuning files. Use it in a `with` block: it locks the file until it is closed.

    `path` defaults to `$WAREHOUSE_DB`, else `warehouse.duckdb`; `":memory:"` keeps nothing. A missing file is created
    unless `read_only` is set or `create` is not. A file of an older release is upgraded, and `notes` says so.
    With `read_only`, a copy that `publish` wrote opens too, for queries.
    """

    def __init__(
        self, path: str | PathLike[str] | None = None, *, read_only: bool = False, create: bool = True
    ) -> None:
        self.path = None if str(path) == ":memory:" else Path(path or default_path())
        self.notes: list[str] = []
        if self.path is None:
            self._database = Database()
            schema.give_identity(self._database)
        else:
            self._database, notes = open_warehouse(
                self.path, read_only=read_only, create=create and not read_only, or_copy=read_only
            )
            self.notes += map(str, notes)
        self._recover()

    @classmethod
    def from_parquet(cls, folder: str | PathLike[str]) -> Self:
        """The same views, read-only, over all that warehouses have published into a folder."""
        from warehouse.share.parquet import open_parquet

        warehouse = cls.__new__(cls)
        warehouse.path, warehouse.notes, warehouse._database = None, [], open_parquet(Path(folder))
        return warehouse

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def sync(
        self,
        *paths: str | PathLike[str],
        name: str | None = None,
        move: bool = False,
        rev: str | None = None,
        kind: str | None = None,
        options: Mapping[str, Any] | None = None,
        progress: bool = False,
    ) -> "SyncReport":
        """Load new and changed files, and remove those that are no longer in their folder.

        A file that fails does not raise: it is in the report's `errors`. `options` go to the loaders, and apply to
        these files until a sync gives other options. With `rev`, the files are those of that git revision. `kind` is
        the format to read the named files, and a folder's CSV files, as.
        """
        from warehouse.storage.sync import find_targets, kind_option, sync

        options = {**(options or {}), **kind_option(kind)}
        self._require_writable()
        self._recover()
        if rev is not None:
            from warehouse.storage.sync_revision import sync_revision

            given = [Path(path) for path in paths]
            return sync_revision(self._database, given, rev, name=name, move=move, options=options, progress=progress)
        targets = find_targets([Path(path) for path in paths], self.path)
        if move and not (len(targets) == 1 and targets[0].is_folder):
            raise WarehouseError("--move takes one path: the folder that the whole collection has moved to")
        return sync(self._database, targets, name=name, move=move, options=options, progress=progress)

    def status(self) -> Table:
        """The rows of the view `collections`, each with its number of rows in `request_problems`."""
        self._require_warehouse()
        counts = "SELECT collection, count(*) AS found FROM request_problems GROUP BY collection"
        return self._database.table(f"""
            SELECT c.*, coalesce(found, 0) AS request_problems
            FROM collections AS c LEFT JOIN ({counts}) USING (collection) ORDER BY collection
        """)

    def describe_all(self) -> Table:
        """As `warehouse.describe_all`, with the typed tables of the synced files, and your own tables and views."""
        from warehouse.db.descriptions import describe_all

        return describe_all(self._database)

    def describe(self, name: str) -> "ViewDetails":
        """As `warehouse.describe`, also for a typed table, or a table or view of your own."""
        from warehouse.db.descriptions import describe

        return describe(name, self._database)

    def drop(self, name: str) -> int:
        """Remove a collection and its requests, but no file on disk. Returns how many files it had."""
        from warehouse.storage.collection import drop_collection

        self._require_writable()
        self._recover()
        return drop_collection(self._database, name)

    def sql(self, query: str, parameters: Parameters = None) -> "DuckDBPyRelation":
        """DuckDB's relation for a query: call `.fetchall()`, `.df()` or `.pl()` on it. Other statements run at once."""
        self._database.prepare(query)
        with self._database.translating_errors("query"):
            return self._database.connection.sql(query, params=parameters)

    def register(self, name: str, frame: object) -> None:
        """Let queries read a pandas or Polars DataFrame, an Arrow table or a `Table`, until the warehouse is closed."""
        register_frame(self._database, name, frame)

    def run(
        self,
        script: str,
        *,
        name: str = "query",
        parquet: str | PathLike[str] | None = None,
        deliver: Deliver | None = None,
    ) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
        """Run statements as `warehouse query` does, all or none, and return the columns and rows of the last.

        Read the rows before running anything else. `name` is what an error calls the script. With `parquet`, the rows
        go to that file instead. `deliver` gets the columns and rows before the changes are saved; if it raises,
        they are undone. Of the warehouse's own tables and views, only the rows of the request tables can be changed.
        """
        output = None if parquet is None else Path(parquet)
        if outputs := [*filter(None, [output]), *written_files(script)]:
            from warehouse.edits.guard import RESULT_KINDS, check_outputs, other_kind

            check_outputs(outputs, [self.path], objection=lambda path: other_kind(path, None, RESULT_KINDS))
        return run_script(self._database, script, name, output, deliver)

    def export(
        self,
        collection: str | None = None,
        *,
        out: str | PathLike[str] | None = None,
        in_place: bool = False,
        dry_run: bool = False,
        progress: bool = False,
    ) -> "ExportReport":
        """Write the files with the requests applied. A file that cannot be written is in the report's `refused`."""
        from warehouse.storage.export import export

        self._require_warehouse()
        if in_place == (out is not None):
            raise WarehouseError("say where to write: either --out DIR or --in-place")
        if in_place and not dry_run:
            self._require_writable()
        self._recover()
        return export(
            self._database, collection, None if out is None else Path(out), dry_run=dry_run, progress=progress
        )

    def publish(
        self,
        out: str | PathLike[str],
        *,
        parquet: bool = False,
        force: bool = False,
        progress: bool = False,
        collections: Sequence[str] = (),
    ) -> list[str]:
        """Write a DuckDB file for BI tools, or Parquet files into a shared folder. Returns the names of the tables.

        `collections` limits it to these. `notes` then names what was left out, such as a view of yours that fails.
        """
        from warehouse.share.bi_copy import publish_copy
        from warehouse.share.parquet import publish_parquet

        self._require_warehouse()
        write = publish_parquet if parquet else publish_copy
        return write(self._database, Path(out), collections, self.notes, force=force, progress=progress)

    def report(self, out: str | PathLike[str], *, collections: Sequence[str] = ()) -> list[str]:
        """Write one self-contained HTML page, and return the titles of its sections. Needs the extra `report`."""
        from warehouse.share.report import write_report

        self._require_warehouse()
        return write_report(self._database, Path(out), collections, self.notes)

    def _require_warehouse(self) -> None:
        if self._database.is_copy:
            schema.stored_version(self._database)  # Raises the error that a command gives for a copy.

    def _recover(self) -> None:
        if not self._database.read_only and self._database.value("SELECT count(*) FROM raw_exports"):
            from warehouse.storage.in_place import recover

            self.notes += map(str, recover(self._database))

    def _require_writable(self) -> None:
        if self._database.read_only:
            raise WarehouseError(f"{self._database.label}: opened read-only; open it without read_only to change it")
