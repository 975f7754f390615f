"""A DuckDB connection that fetches results whole and gives each error as one line."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

import duckdb

from warehouse.base import limits
from warehouse.base.atomic import replacing
from warehouse.base.errors import WarehouseError
from warehouse.base.table import Table
from warehouse.base.temporary import temporary_name
from warehouse.db import catalog, interrupts

# The oldest storage format with zstd columns. DuckDB 1.x, which BI drivers embed, cannot open the default of 2.x.
STORAGE_VERSION = "v1.2.0"

# A statement with one of these words lists the catalog, hides names in a text, or could undo a lazy creation.
_NEEDS_ALL = re.compile(r"show|show_tables|information_schema|duckdb_\w+s|sqlite_master|pg_catalog|query|begin")

# On views as deep as `gemm_selections`, these take more than half of the time to plan a query, and save none.
OPTIMIZERS_OFF = "projection_pullup,projection_placement"

Parameters = Sequence[Any] | Mapping[str, Any] | None

_open: "WeakSet[Database]" = WeakSet()
_parsed: dict[catalog.Definition, Any] = {}  # Parsing is half the cost of each further database of a program.


class DataError(WarehouseError):
    """A statement failed because of the data, not because of the machine."""


class Database(AbstractContextManager["Database"]):
    def __init__(self, path: Path | None = None, *, read_only: bool = False, label: str | None = None) -> None:
        """Open a file; without one, an empty warehouse in memory whose objects are created as they are first named."""
        self.path = path
        self.label = label or str(path or "in-memory warehouse")
        self.read_only = read_only
        self.is_copy = False
        """A file that `publish` wrote: it has the public views as tables, and nothing else of ours."""
        self._created: set[str] | None = None if path else set()
        self._computed: set[str] = set()
        self._scratch = tempfile.TemporaryDirectory(prefix=temporary_name(Path(tempfile.gettempdir()), "scratch") + "-")
        self.scratch = Path(self._scratch.name)
        """A folder for temporary files, removed on closing."""
        config: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "storage_compatibility_version": STORAGE_VERSION,
        }
        self.threads = limits.threads()
        self.memory_limit = limits.memory_limit()
        try:
            with self.translating_errors():
                self.connection = duckdb.connect(path.absolute() if path else ":memory:", read_only, config)
        except BaseException:
            self._scratch.cleanup()
            raise
        interrupts.connections.add(self.connection)
        self._real_path = path and path.resolve()
        _open.add(self)
        self.execute(f"SET threads = {self.threads}; SET disabled_optimizers = '{OPTIMIZERS_OFF}'")
        # In Jupyter without ipywidgets the bar is off already, and setting it raises.
        if self.value("SELECT current_setting('enable_progress_bar')"):
            self.execute("SET enable_progress_bar = false")
        if self.memory_limit:
            self.execute(f"SET memory_limit = '{self.memory_limit}'")
        if path is None:
            self.execute(f"SET temp_directory = {literal(str(self.scratch / 'spill'))}")
        elif not read_only:  # New rows are then compressed while the CPU still has them in its cache.
            self.execute("SET write_buffer_row_group_count = 1")

    def __exit__(self, *_: object) -> None:
        self.close()

    @staticmethod
    def open_files() -> dict[Path, "Database"]:
        """The databases on disk that this program has open."""
        return {database._real_path: database for database in _open if database._real_path}

    def close(self) -> None:
        _open.discard(self)
        try:
            with self.translating_errors():
                self.connection.close()
        finally:
            self._scratch.cleanup()

    def execute(self, sql: str, parameters: Parameters = None, *, option: str | None = None) -> list[tuple[Any, ...]]:
        """If the statement contains the value of an `option`, any error names that option."""
        self.prepare(sql)
        with self.translating_errors(option):
            return self.connection.execute(sql, parameters).fetchall()

    def listing(self, sql: str, parameters: Parameters = None) -> list[tuple[Any, ...]]:
        """For a query about the objects that exist. `execute` would first create all of a warehouse in memory."""
        with self.translating_errors():
            return self.connection.execute(sql, parameters).fetchall()

    def value(self, sql: str, parameters: Parameters = None) -> Any:
        """The first cell of the result; None if there is no row."""
        rows = self.execute(sql, parameters)
        return rows[0][0] if rows else None

    def table(self, sql: str, parameters: Parameters = None) -> Table:
        rows = self.execute(sql, parameters)
        return Table([column[0] for column in self.connection.description], rows)

    def stream(self, sql: str, parameters: Parameters = None, *, batch: int = 10_000) -> Iterator[tuple[Any, ...]]:
        """Rows of a result too large to hold. Run nothing else on this database until they are read."""
        self.prepare(sql)
        with self.translating_errors():
            self.connection.execute(sql, parameters)
        yield from self.fetched(batch=batch)

    def fetched(self, subject: str | None = None, *, batch: int = 10_000) -> Iterator[tuple[Any, ...]]:
        with self.translating_errors(subject):
            while rows := self.connection.fetchmany(batch):
                yield from rows

    def append(self, table: str, rows: Iterable[Sequence[Any]]) -> None:
        self.prepare(table)
        with self.translating_errors(), self.connection.appender(table) as appender:
            appender.append_rows(rows)
            appender.flush()

    def prepare(self, sql: str) -> None:
        """Create the objects of the catalog that a statement needs. A file has them all already."""
        if self._created is None:
            return
        words, known = catalog.words(sql), catalog.definitions()
        names = known if any(map(_NEEDS_ALL.fullmatch, words)) else filter(known.__contains__, words)
        for definition in catalog.in_creation_order(name for name in names if name not in self._created):
            if definition.name not in self._created:
                self._create(definition)
                self._created.add(definition.name)

    def _create(self, definition: catalog.Definition) -> None:
        with self.translating_errors():
            if definition not in _parsed:
                # Else DuckDB would check each view once more for every view above it.
                view = f"CREATE VIEW {definition.name} "
                sql = definition.sql.replace(view, f"{view}WITH (DEFER_BINDING) ", 1)
                [_parsed[definition]] = self.connection.extract_statements(sql)
            self.connection.execute(_parsed[definition]).fetchall()

    def replace_table(self, table: str, query: str) -> None:
        """In memory, have the views read a query in place of a table."""
        assert self._created is not None
        self._created.add(table)
        self.execute(f"CREATE VIEW {table} AS {query}")

    def compute_once(self, *views: str) -> None:
        """In memory, once their tables are filled: keep the rows of views that several queries will read."""
        assert self._created is not None
        for name in views:
            definition = catalog.definitions()[name]
            if name in self._created:
                self.execute(f"DROP {'TABLE' if name in self._computed else 'VIEW'} {name}")
            self._created.add(name)
            self._computed.add(name)
            self.execute(definition.sql.replace(f"CREATE VIEW {name} ", f"CREATE TABLE {name} ", 1))

    def write_parquet(self, query: str, path: Path, subject: str | None = None) -> None:
        self.prepare(query)
        with replacing(path) as temporary, self.translating_errors(subject):
            rows = self.connection.sql(query)
            types = list(map(str, rows.types))
            if types != list(map(plain_type, types)):
                columns = enumerate(zip(rows.columns, map(plain_type, types), strict=True), 1)
                rows = rows.project(", ".join(f"#{no}::{kind} AS {identifier(name)}" for no, (name, kind) in columns))
            rows.write_parquet(str(temporary), compression="zstd", use_tmp_file=False)

    def has(self, name: str) -> bool:
        return self._created is None or name in self._created

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Never ignore an error inside: DuckDB would then discard the transaction at commit, with no message."""
        created = None if self._created is None else set(self._created)
        self.execute("START TRANSACTION")
        try:
            yield
            self.execute("COMMIT")
        except BaseException:
            with suppress(duckdb.Error):
                self.connection.execute("ROLLBACK").fetchall()
            self._created = created
            raise

    @contextmanager
    def translating_errors(self, subject: str | None = None, first_line: int | None = None) -> Iterator[None]:
        """Turn DuckDB's errors into ours. `subject` names SQL that the user wrote, from `first_line` on."""
        try:
            yield
        except duckdb.InterruptException:
            raise KeyboardInterrupt from None
        except duckdb.OutOfMemoryException as error:
            raise WarehouseError(f"{self.label}: out of memory; raise --memory-limit or lower --threads") from error
        except duckdb.Error as error:
            raise self._explain(error, subject, first_line) from error

    def _explain(self, error: duckdb.Error, subject: str | None, first_line: int | None) -> WarehouseError:
        text = str(error)
        if "Conflicting lock" in text or "different configuration" in text:
            holder = re.search(r"PID \d+", text)
            user = f"another program ({holder[0]})" if holder else "another connection"
            return WarehouseError(f"{self.label}: the warehouse is locked by {user}; close it there and try again")
        line = re.search(r"^LINE (\d+):", text, re.MULTILINE)
        message = " ".join(text[: line.start() if line else None].split())
        if "Type INT128" in message and "INT64" in message:
            message += "; cast integers beyond 64 bits to DECIMAL(38, 0) or VARCHAR"
        if subject:
            place = f"{subject}:{first_line + int(line[1]) - 1}" if line and first_line else subject
            return WarehouseError(f"{place}: {message}")
        of_data = isinstance(error, duckdb.DataError | duckdb.IntegrityError | duckdb.InvalidInputException)
        return DataError(message) if of_data else WarehouseError(f"{self.label}: {message}")


def plain_type(kind: str) -> str:
    """A sum of integers is a HUGEINT, which Parquet would store as a double and BI tools do not know."""
    return re.sub(r"\bU?HUGEINT\b", "BIGINT", kind)


def literal(text: str) -> str:
    """For the few statements that take no bound parameters."""
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
