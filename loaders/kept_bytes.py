"""Hash the bytes of a synced file, and compress them into the rows of `raw_file_chunks`."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from warehouse.loaders.core.rows import Batch, Span

# To fetch one value of 4 KB or more, DuckDB copies it and its 2,047 neighbours. Smaller ones it reads in place.
CHUNK_BYTES = 4000
_READ_BYTES = 8 * 1024 * 1024
_QUICK_ABOVE_BYTES = 16 * 1024 * 1024


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def pieces_of(path: Path, start: int, end: int) -> Iterator[memoryview]:
    """Each piece is valid until the next is read, because new memory for each would be slow to get."""
    buffer = memoryview(bytearray(min(end - start, _READ_BYTES)))
    with path.open("rb") as file:
        file.seek(start)
        while size := file.readinto(buffer[: end - file.tell()]):
            yield buffer[:size]


class Chunks:
    """Compresses one file."""

    def __init__(self, file_id: int, size: int) -> None:
        import zstandard  # Commands that only read files never get here.

        self._file_id, self._size, self._count = file_id, size, 0
        # A hash table that fits the nearest CPU cache saves a quarter of the time, and costs little space.
        quick = zstandard.ZstdCompressionParameters.from_level(1, hash_log=12)
        self._compressor = zstandard.ZstdCompressor(compression_params=quick if size > _QUICK_ABOVE_BYTES else None)

    def of(self, piece: bytes | memoryview) -> Batch:
        frame = self._compressor.compress(piece)  # One stream would take half as long again.
        starts = enumerate(range(0, len(frame), CHUNK_BYTES), self._count)
        rows = [(self._file_id, chunk_no, frame[at : at + CHUNK_BYTES]) for chunk_no, at in starts]
        self._count += len(rows)
        return Batch("raw_file_chunks", rows)

    def around(self, path: Path, spans: Sequence[Span]) -> Iterator[Batch]:
        """The chunks of all that is outside the spans, and the record of where those belong."""
        start, records = 0, []
        for span in spans:
            yield from map(self.of, pieces_of(path, start, span.start))
            records.append((self._file_id, self._count, span.first_row_no, span.last_row_no, span.line_end))
            start = span.end
        yield from map(self.of, pieces_of(path, start, self._size))
        yield Batch("raw_csv_spans", records)
