"""Keep the typed tables of CSV and Parquet files in step with the loaded files.

A table is made from the cells as they were written. So it can be made again with other types when a file joins or
leaves it, and nothing is lost.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, count, zip_longest
from os.path import commonprefix
from pathlib import PurePosixPath
from typing import NamedTuple

from warehouse.base.errors import Diagnostic, excerpt
from warehouse.db import catalog
from warehouse.db.database import OPTIMIZERS_OFF, Database, identifier, literal
from warehouse.ingest.cell_forms import Column, forms_seen
from warehouse.ingest.column_types import keywords
from warehouse.ingest.stored_bytes import unpack
from warehouse.loaders.core.numbers import parse_real
from warehouse.loaders.job import SMALL_BYTES
from warehouse.loaders.registry import FILE_SETS
from warehouse.loaders.tables.cells import SEPARATOR
from warehouse.loaders.tables.forms import READINGS, UNCLEAR_NUMBERS, common_type, trimmed
from warehouse.loaders.tables.names import KEY_COLUMNS, plain_name

_KEY_COMMENTS = (
    "The synced folder that holds the file.",
    "The file, relative to its collection.",
    "Position among the data rows of the file, from 1.",
)
# A wider table gets no column comments: for each, DuckDB copies the whole definition, so 3,000 would take 5 GB.
_WIDE = 500
_FILES = """
    SELECT
        file_id, collection, path, kind, bytes, table_name IS NULL, header, parquet_types,
        list(heading ORDER BY column_no), list(column_name ORDER BY column_no), list(reading ORDER BY column_no),
        list(decimal_mark ORDER BY column_no)
    FROM raw_csv_files JOIN raw_files USING (file_id) JOIN raw_csv_columns USING (file_id)
    GROUP BY ALL ORDER BY collection, path
"""


class _File(NamedTuple):
    file_id: int
    collection: str
    path: str
    kind: str
    size: int
    is_new: bool
    header: str | None
    parquet_types: str | None
    headings: list[str]
    names: list[str]
    readings: list[str | None]
    decimal_marks: list[str | None]

    @property
    def folder(self) -> str:
        """Each dump has a folder to itself, so the dumps of a collection share their tables."""
        if self.kind in FILE_SETS:
            return self.collection
        return f"{self.collection}/{self.path}".rpartition("/")[0]

    @property
    def width(self) -> int:
        """Without the empty columns that a spreadsheet adds on the right."""
        used = (no for no, heading in enumerate(self.headings, 1) if self.readings[no - 1] or heading != f"column{no}")
        return len(self.headings) if self.parquet_types else max(used, default=1)

    @property
    def table_key(self) -> str:
        """Files with the same key share a table."""
        named = self.header.rstrip(f"{SEPARATOR} ").count(SEPARATOR) + 1 if self.header else self.width
        return json.dumps([self.folder, self.headings[:named], self.parquet_types])


_Cells = Callable[[_File, int], Column]
"""The forms in a column of a file, by its place from 0. It reads the file's rows again, so it is only for warnings."""


def update_tables(database: Database) -> list[Diagnostic]:
    """Call it after files were loaded or removed. It also finishes the work of a sync that was interrupted."""
    is_behind = """
        SELECT count(*) > count(table_name) OR count(*) <> (SELECT coalesce(sum(file_count), 0) FROM raw_typed_tables)
        FROM raw_csv_files
    """
    if not database.value(is_behind):
        return []
    groups: dict[str, list[_File]] = defaultdict(list)
    for file in map(_File._make, database.execute(_FILES)):
        groups[file.table_key].append(file)
    known = {key: (name, files) for key, name, files in database.execute("FROM raw_typed_tables")}
    warnings: list[Diagnostic] = []
    with database.transaction(), database.translating_errors():
        for key in known.keys() - groups.keys():
            database.execute(f"DROP TABLE IF EXISTS {identifier(known.pop(key)[0])}")
        names = {key: name for key, (name, _) in known.items()}
        existing = _existing_names(database)
        names |= _new_names({key: groups[key] for key in groups if key not in known}, {*existing, *names.values()})
        for key, files in groups.items():
            if any(file.is_new for file in files) or known.get(key) != (names[key], len(files)):
                # The table of a lone file can have that file's path built in.
                is_shared = names[key] in existing and key in known and known[key][1] > 1
                warnings += _update(database, names[key], files, may_keep=is_shared)
        database.execute("DELETE FROM raw_typed_tables")
        database.append("raw_typed_tables", [(key, names[key], len(files)) for key, files in groups.items()])
        new = {file.file_id: names[key] for key, files in groups.items() for file in files if file.is_new}
        if new:
            given = "SELECT unnest(?) AS id, unnest(?) AS name"
            sql = f"UPDATE raw_csv_files SET table_name = name FROM ({given}) WHERE id = file_id"
            database.execute(sql, [[*new], [*new.values()]])
    return warnings


def _existing_names(database: Database) -> set[str]:
    sql = "SELECT table_name FROM duckdb_tables() UNION SELECT view_name FROM duckdb_views()"
    return {name.lower() for (name,) in database.listing(sql)}


def _new_names(groups: dict[str, list[_File]], in_use: set[str]) -> dict[str, str]:
    taken = {*in_use, *catalog.definitions(), *keywords()}
    names = {}
    # A file near the top of its collection gets the short name.
    for key, files in sorted(groups.items(), key=lambda item: (item[1][0].folder.count("/"), len(item[1]) > 1)):
        is_alone = sum(len(other) > 1 and other[0].folder == files[0].folder for other in groups.values()) == 1
        choices = (name for name in _name_choices(files, is_alone) if name[:1].isalpha() and name not in taken)
        names[key] = next(choices)
        taken.add(names[key])
    return names


def _name_choices(files: Sequence[_File], is_alone: bool) -> Iterator[str]:
    """One file gives its name. Several give their folder's name or, if it has other sets, the start of theirs."""
    stems = [plain_name(PurePosixPath(file.path.removesuffix(".gz")).stem) for file in files]
    folder = plain_name(PurePosixPath(files[0].folder).name)
    stem = commonprefix([f"{stem}_" for stem in stems])  # noqa: RUF071
    stem = stem.rstrip("_") if len(files) == 1 else stem.rstrip("0123456789_")
    first = [folder, stem] if len(files) > 1 and is_alone else [stem or folder]
    longer = [plain_name(f"{above} {stem}") for above in (folder, files[0].collection)]
    numbered = next((name for name in (*first, *longer) if name[:1].isalpha()), f"csv_{stem}".rstrip("_"))
    choices = chain(first, longer, [numbered], (f"{numbered}_{number}" for number in count(2)))
    return (f"csv_{name}" if name.startswith("raw_old_") else name for name in choices)


def _update(database: Database, name: str, files: list[_File], *, may_keep: bool) -> list[Diagnostic]:
    widest = max(files, key=lambda file: file.width)
    types = _types(files)[: widest.width]
    columns, table = KEY_COLUMNS | dict(zip(widest.names, types, strict=False)), identifier(name)
    missing = [file for file in files if file.is_new]
    present = [row[:2] for row in database.execute(f"DESCRIBE {table}")] if may_keep else []
    constants: dict[str, str] = {}
    if list(columns.items()) == present and len(missing) < len(files):
        kept = [file.path for file in files if not file.is_new]
        database.execute(f"DELETE FROM {table} WHERE path NOT IN (SELECT unnest(?))", [kept])
    else:
        missing = files
        # To store the place of one large file in each of its rows would take a fifth of the time.
        if len(files) == 1 and widest.size > SMALL_BYTES and not widest.parquet_types:
            constants = {"collection": widest.collection, "path": widest.path}
        columns |= {column: f"VARCHAR AS ({literal(text)})" for column, text in constants.items()}
        definitions = ", ".join(f"{identifier(column)} {kind}" for column, kind in columns.items())
        about = f"The rows of the files in {widest.folder} that `csv_tables` lists for it."
        statements = [
            f"CREATE OR REPLACE TABLE {table} ({definitions})",
            f"COMMENT ON TABLE {table} IS {literal(about)}",
        ]
        headings = widest.headings if widest.width <= _WIDE else []
        for column, comment in zip(columns, (*_KEY_COMMENTS, *headings), strict=False):
            statements.append(f"COMMENT ON COLUMN {table}.{identifier(column)} IS {literal(comment)}")
        database.connection.execute(";".join(statements)).fetchall()
    if widest.parquet_types:
        _insert_parquet(database, table, missing)
        return []
    _insert_cells(database, table, missing, types, [key for key in KEY_COLUMNS if key not in constants])

    @cache
    def forms(file_id: int, width: int) -> dict[tuple[int, int], Column]:
        return forms_seen(database, {file_id: width}, {})

    def cells(file: _File, place: int) -> Column:
        return forms(file.file_id, len(file.headings))[file.file_id, place + 1]

    return [*_mixed_columns(name, files, types, cells), *_mixed_marks(name, files, types, cells)]


def _types(files: Sequence[_File]) -> list[str]:
    if stated := files[0].parquet_types:
        # The warehouse's storage version cannot hold these.
        return ["VARCHAR" if "VARIANT" in kind or "GEOMETRY" in kind else kind for kind in stated.split(SEPARATOR)]
    return [common_type(set(filter(None, column))) for column in zip_longest(*(file.readings for file in files))]


def _insert_cells(
    database: Database, table: str, files: Sequence[_File], types: Sequence[str], keys: Sequence[str]
) -> None:
    """One statement serves all small files whose columns are read in the same way. Rows keep their order."""
    alike: dict[tuple[str, int | None], list[_File]] = defaultdict(list)
    for file in files:
        readings = [*file.readings, *[None] * len(types)]
        values = ", ".join(_value(f"texts[{no}]", readings[no - 1], kind) for no, kind in enumerate(types, 1))
        alike[values, file.file_id if file.size > SMALL_BYTES else None].append(file)
    if len(types) > _WIDE:  # This optimizer takes minutes for thousands of columns.
        database.execute(f"SET disabled_optimizers = '{OPTIMIZERS_OFF},common_subexpressions'")
    for (values, _), [first, *others] in alike.items():
        if others:
            ids = ", ".join(str(file.file_id) for file in (first, *others))
            rows = f"""
                FROM raw_csv_rows JOIN raw_csv_files USING (file_id) JOIN raw_files USING (file_id)
                WHERE file_id IN ({ids}) AND joined_cells IS DISTINCT FROM header ORDER BY path, row_no
            """
        else:  # Without a join, there is nothing to sort.
            rows = """
                SELECT $collection AS collection, $path AS path, row_no, joined_cells FROM raw_csv_rows
                WHERE file_id = $file_id AND joined_cells IS DISTINCT FROM $header
            """
        texts = f"""
            SELECT
                collection, path, row_no, string_split(joined_cells, chr(31)) AS texts,
                contains(joined_cells, ' ') OR contains(joined_cells, chr(9))
                    OR strlen(joined_cells) > length(joined_cells) AS may_have_spaces
            FROM ({rows})
        """
        given = {name: getattr(first, name) for name in ("collection", "path", "file_id", "header")}
        sql = f"INSERT INTO {table} SELECT {', '.join(keys)}, {values} FROM ({texts})"
        database.execute(sql, None if others else given)
    if len(types) > _WIDE:
        database.execute(f"SET disabled_optimizers = '{OPTIMIZERS_OFF}'")


def _value(cell: str, reading: str | None, kind: str) -> str:
    # Trimming is slow, and most cells do not need it.
    if kind == "VARCHAR":
        is_tidy = f"ascii({cell}) BETWEEN 33 AND 126 AND ascii(right({cell}, 1)) BETWEEN 33 AND 126"
        return f"nullif(CASE WHEN may_have_spaces AND NOT ({is_tidy}) THEN {trimmed(cell)} ELSE {cell} END, '')"
    sql = READINGS[reading].sql if reading else "{}"
    # Every cell has been checked, so once it is trimmed, only an empty one fails.
    if sql == "{}":
        return f"coalesce(TRY_CAST({cell} AS {kind}), TRY_CAST({trimmed(cell)} AS {kind}))"
    return f"TRY_CAST({sql.format(_value(cell, 'text', 'VARCHAR'))} AS {kind})"


def _insert_parquet(database: Database, table: str, files: Sequence[_File]) -> None:
    for file in files:
        copy = database.scratch / f"{file.file_id}.parquet"
        unpack(database, file.file_id, copy)
        rows = "SELECT ?, ?, row_number() OVER (), * FROM read_parquet(?, hive_partitioning = false)"
        database.execute(f"INSERT INTO {table} {rows}", [file.collection, file.path, str(copy)])
        copy.unlink()


def _mixed_columns(table: str, files: Sequence[_File], types: Sequence[str], cells: _Cells) -> Iterator[Diagnostic]:
    """A warning for each column that is text only because its files differ."""
    for place, kind in enumerate(types):
        by_type: dict[str, list[_File]] = defaultdict(list)
        for file in files if kind == "VARCHAR" else ():
            if place < len(file.readings) and (reading := file.readings[place]):
                by_type["in a time zone" if reading == "zoned" else READINGS[reading].type].append(file)
        if len(by_type) > 1:
            (rare, odd), *_, (usual, others) = sorted(
                by_type.items(), key=lambda item: (len(item[1]), not item[1][-1].is_new, item[0] != "VARCHAR")
            )
            file = odd[0]
            if file.kind == "csv" and any(other.is_new for other in (*odd, *by_type["VARCHAR"])):
                seen = cells(file, place)
                first = seen.get("text") or seen.get("long") or min(seen.values())
                cause = f"it is {rare} in this file, which has {excerpt(first.cell)}, and {usual} in {others[0].path}"
                message = f"{table}.{file.names[place]} stays text, because {cause}"
                yield Diagnostic.warning(f"{file.collection}/{file.path}", first.line, message)


def _mixed_marks(table: str, files: Sequence[_File], types: Sequence[str], cells: _Cells) -> Iterator[Diagnostic]:
    """A warning for a column of only numbers like `1.250`, if another file has the other decimal mark there."""
    for place, kind in enumerate(types):
        by_mark: dict[str, list[_File]] = defaultdict(list)
        for file in files if kind == "DOUBLE" else ():
            if place < len(file.readings) and file.readings[place] not in (None, "whole"):
                by_mark["." if file.readings[place] == "marked ," else file.decimal_marks[place] or ""].append(file)
        for mark, other_mark, word in ((".", ",", "point"), (",", ".", "comma")):
            other = max(by_mark[other_mark], key=lambda file: file.is_new, default=None)
            for file in by_mark[mark]:
                if other and file.kind == "csv" and (file.is_new or other.is_new):
                    seen = cells(file, place)
                    if seen.keys() - {"whole"} <= UNCLEAR_NUMBERS:
                        line, cell, _ = min(first for form, first in seen.items() if form != "whole")
                        value = parse_real(cell, other_mark)
                        message = (
                            f"{cell} in {table}.{file.names[place]} is read as {value:g}, with a decimal {word}, but "
                            f"{other.path} has the other decimal mark; save both files with the same one"
                        )
                        yield Diagnostic.warning(f"{file.collection}/{file.path}", line, message)
