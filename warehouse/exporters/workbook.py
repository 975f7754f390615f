"""Result rows as an Excel workbook."""

import datetime
import math
import tempfile
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from warehouse.base.errors import WarehouseError
from warehouse.exporters.tables import Row, cell_text

MAKER = "kernel-warehouse"
"""The workbook's author. It tells a result, which a command may replace, from a workbook that a person made."""

MAX_ROWS, MAX_COLUMNS, MAX_TEXT = 1_048_576, 16_384, 32_767
_EXACT_DIGITS = 15  # Excel rounds a number with more.
_TIME_FORMATS = {datetime.datetime: "yyyy-mm-dd hh:mm:ss", datetime.date: "yyyy-mm-dd", datetime.time: "hh:mm:ss"}
_FIRST_YEAR = 1900


def workbook_bytes(name: Path, columns: Sequence[str], rows: Iterable[Row]) -> bytes:
    import xlsxwriter

    def too_large(what: str) -> WarehouseError:
        return WarehouseError(f"{name}: Excel holds at most {what}; select less, or write .csv or .parquet")

    if len(columns) > MAX_COLUMNS:
        raise too_large(f"{MAX_COLUMNS:,} columns")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "result.xlsx")
        with xlsxwriter.Workbook(path, {"constant_memory": True, "tmpdir": folder, "remove_timezone": True}) as book:
            book.set_properties({"author": MAKER})
            sheet, bold = book.add_worksheet("Result"), book.add_format({"bold": True})
            times = {kind: book.add_format({"num_format": form}) for kind, form in _TIME_FORMATS.items()}
            sheet.freeze_panes(1, 0)
            for place, column in enumerate(columns):
                sheet.set_column(place, place, min(max(len(column) + 2, 19), 60))
                _write_text(sheet, 0, place, column, bold)
            for number, row in enumerate(rows, 1):
                if number >= MAX_ROWS:
                    raise too_large(f"{MAX_ROWS - 1:,} rows below the header")
                for place, value in enumerate(row):
                    if isinstance(value, bool):
                        sheet.write_boolean(number, place, value)
                    elif _is_exact_number(value):
                        sheet.write_number(number, place, value)
                    elif type(value) in times and getattr(value, "year", _FIRST_YEAR) >= _FIRST_YEAR:
                        sheet.write_datetime(number, place, value, times[type(value)])
                    elif len(text := cell_text(value)) > MAX_TEXT:
                        raise too_large(f"{MAX_TEXT:,} characters in a cell, and {columns[place]} has {len(text):,}")
                    elif value is not None:
                        _write_text(sheet, number, place, text)
        return path.read_bytes()


def _is_exact_number(value: Any) -> bool:
    if isinstance(value, Decimal):
        return len(value.normalize().as_tuple().digits) <= _EXACT_DIGITS
    if isinstance(value, int):
        return len(str(abs(value))) <= _EXACT_DIGITS
    return isinstance(value, float) and math.isfinite(value)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for XML that is ready.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text, style)
