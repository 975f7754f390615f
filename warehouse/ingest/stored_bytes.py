"""Take the bytes of a synced file out of the warehouse again."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

from warehouse.base.errors import WarehouseError
from warehouse.db.database import Database
from warehouse.loaders.kept_bytes import CHUNK_BYTES, Chunks

# Counted in bytes of the file, before compression.
_FETCH_BYTES = 64 * 1024 * 1024
_ROW_COST = 16  # To sort and join rows takes about this many times their size.
_COPY_CHUNKS = 4096
# An upgrade runs this on the tables of the release that made the warehouse.
_LINES = """
    SELECT encode(replace(string_agg(joined_cells || $line_end, '' ORDER BY row_no), chr(31), delimiter))
    FROM raw_csv_rows JOIN raw_csv_files USING (file_id)
    WHERE file_id = $file_id AND row_no BETWEEN $first AND $last
    GROUP BY delimiter
"""


def stored_bytes(database: Database, file_id: int) -> Iterator[bytes]:
    """A file's bytes, a piece at a time. They are checked against their hash before the iteration ends."""
    import zstandard

    [(path, size, expected)] = database.execute(
        "SELECT path, bytes, sha256 FROM raw_files WHERE file_id = ?", [file_id]
    )
    digest = hashlib.sha256()
    with suppress(zstandard.ZstdError):  # The hash check below reports the damage.
        for data in _pieces(database, file_id, max(size / _FETCH_BYTES, 1)):
            digest.update(data)
            yield data
    if digest.hexdigest() != expected:
        raise WarehouseError(f"{database.label}: the stored bytes of {path} are damaged; drop and sync its collection")


def _pieces(database: Database, file_id: int, fetches: float) -> Iterator[bytes]:
    import zstandard

    decompressor = zstandard.ZstdDecompressor().decompressobj(read_across_frames=True)
    of_file = f"WHERE file_id = {file_id:d}"
    chunk_count = database.value(f"SELECT count(*) FROM raw_file_chunks {of_file}")
    spans = database.execute(
        f"SELECT next_chunk_no, first_row_no, last_row_no, line_end FROM raw_csv_spans {of_file} ORDER BY first_row_no"
    )

    def unpacked(start: int, end: int) -> Iterator[bytes]:
        for first, last in _steps(start, end - 1, chunk_count / fetches):
            fetch = f"SELECT chunk_no, data FROM raw_file_chunks {of_file} AND chunk_no BETWEEN {first} AND {last}"
            yield from (decompressor.decompress(chunk) for _, chunk in sorted(database.execute(fetch)))

    start = 0
    for next_chunk_no, first_row_no, last_row_no, line_end in spans:
        yield from unpacked(start, next_chunk_no)
        start = next_chunk_no
        for first, last in _steps(first_row_no, last_row_no, spans[-1][2] / (fetches * _ROW_COST)):
            yield (
                database.value(_LINES, {"file_id": file_id, "first": first, "last": last, "line_end": line_end}) or b""
            )
    yield from unpacked(start, chunk_count)


def _steps(first: int, last: int, size: float) -> Iterator[tuple[int, int]]:
    step = max(int(size), 1)
    return ((start, min(start + step - 1, last)) for start in range(first, last + 1, step))


def unpack(database: Database, file_id: int, target: Path) -> None:
    with target.open("wb") as file:
        file.writelines(stored_bytes(database, file_id))


def copy_bytes(source: Database, target: Database) -> None:
    """Copy all stored bytes into chunks, so that they depend on no other table."""
    has_spans = source.value("SELECT count(*) FROM raw_catalog WHERE name = 'raw_csv_spans'")
    with_spans = "SELECT file_id, bytes FROM raw_files SEMI JOIN raw_csv_spans USING (file_id)"
    in_rows = dict(source.execute(with_spans) if has_spans else [])
    for file_id, size in in_rows.items():
        for table, rows in map(Chunks(file_id, size).of, filter(None, stored_bytes(source, file_id))):
            target.append(table, rows)

    def chunks() -> Iterator[tuple[int, int, bytes]]:
        """In today's size: those of format version 1 are slow to fetch."""
        stored = source.stream("SELECT file_id, data FROM raw_file_chunks ORDER BY file_id, chunk_no", batch=32)
        for owner, rows in groupby((row for row in stored if row[0] not in in_rows), key=itemgetter(0)):
            pieces = (data[at : at + CHUNK_BYTES] for _, data in rows for at in range(0, len(data), CHUNK_BYTES))
            yield from ((owner, chunk_no, piece) for chunk_no, piece in enumerate(pieces))

    remaining = chunks()
    while batch := list(islice(remaining, _COPY_CHUNKS)):
        target.append("raw_file_chunks", batch)
