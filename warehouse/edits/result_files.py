"""Write the rows of a result to a file."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from warehouse.db.database import Database, identifier
from warehouse.edits.guard import RESULT_KINDS, write_same_kind
from warehouse.exporters.tables import FileFormat, Format, Row, cell_text, format_rows
from warehouse.exporters.workbook import workbook_bytes
from warehouse.loaders.core.headings import distinct

_TYPES: dict[str, set[type]] = {"BOOLEAN": {bool}, "BIGINT": {int}, "DOUBLE": {int, float}}


def write_rows(output: Path, columns: Sequence[str], rows: Iterable[Row], form: FileFormat, *, raw: bool) -> None:
    """The output must have passed `check_outputs`."""
    if isinstance(form, Format):
        chunks: Iterable[bytes] = (
            text.encode(errors="surrogateescape") for text in format_rows(columns, rows, form, raw=raw)
        )
    elif form == "xlsx":
        chunks = [workbook_bytes(output, columns, rows)]
    else:
        chunks = [_parquet(columns, list(rows))]
    write_same_kind(output, chunks, RESULT_KINDS)


def _parquet(columns: Sequence[str], rows: list[Row]) -> bytes:
    """A column gets the type that fits its values; any other is text."""
    found = [{type(row[place]) for row in rows if row[place] is not None} for place in range(len(columns))]
    types = [next((name for name, fits in _TYPES.items() if seen and seen <= fits), "VARCHAR") for seen in found]
    names = map(identifier, distinct(columns, by_position=False))
    with Database() as database:
        database.execute(f"CREATE TABLE result ({', '.join(map(' '.join, zip(names, types, strict=True)))})")
        cells = (zip(row, types, strict=True) for row in rows)
        database.append(
            "result",
            ([cell if cell is None or kind in _TYPES else cell_text(cell) for cell, kind in row] for row in cells),
        )
        database.write_parquet("FROM result", database.scratch / "result.parquet")
        return (database.scratch / "result.parquet").read_bytes()
