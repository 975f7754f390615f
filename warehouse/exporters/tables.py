"""Result rows as text in each format, and the format that a file's name asks for."""

import csv
import html
import io
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

from warehouse.base.errors import WarehouseError
from warehouse.loaders.core.headings import distinct

Row = Sequence[Any]

_BATCH_ROWS = 10_000
_WRITTEN_AS_IS = frozenset((int, float, type(None)))
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_PLAIN_NUMBER = re.compile(r"-|[-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")
# What would end a cell, or start HTML, a link, a picture, code or emphasis. An `_` inside a word starts nothing.
_MARKUP = re.compile(r"[\\|<`*~]|(?<=\])\(|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Format(StrEnum):
    TABLE = "table"
    PLAIN = "plain"
    CSV = "csv"
    JSON = "json"
    MARKDOWN = "markdown"
    YAML = "yaml"
    TSV = "tsv"
    JSONL = "jsonl"
    HTML = "html"


FileFormat = Format | Literal["parquet", "xlsx"]

# A text format may have `.gz` after its extension.
EXTENSIONS: dict[str, FileFormat] = {
    ".csv": Format.CSV,
    ".tsv": Format.TSV,
    ".json": Format.JSON,
    ".jsonl": Format.JSONL,
    ".md": Format.MARKDOWN,
    ".yaml": Format.YAML,
    ".yml": Format.YAML,
    ".html": Format.HTML,
    ".htm": Format.HTML,
    ".txt": Format.TABLE,
    ".parquet": "parquet",
    ".xlsx": "xlsx",
}


def extension(path: Path) -> str:
    """In lower case, and not counting `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def format_named(path: Path, advice: str = "") -> FileFormat | None:
    """The format that the extension asks for; None if there is no extension. An unknown one is refused."""
    found = EXTENSIONS.get(extension(path))
    if extension(path) and not found:
        raise WarehouseError(
            f"{path}: cannot write {extension(path)} files; use one of {', '.join(EXTENSIONS)}{advice}"
        )
    if found and not isinstance(found, Format) and path.suffix.lower() == ".gz":
        raise WarehouseError(f"{path}: this format is compressed already; remove .gz from the name")
    return found


def require_extension(path: Path, form: FileFormat | None, advice: str) -> None:
    """For a file that has only one format: refuse a name that promises another. Any text may be called `.txt`."""
    if extension(path) == ".xls" or EXTENSIONS.get(extension(path), form) not in (form, form and Format.TABLE):
        raise WarehouseError(f"{path}: this command cannot write {extension(path)} here; {advice}")


def format_rows(columns: Sequence[str], rows: Iterable[Row], form: Format, *, raw: bool = False) -> Iterator[str]:
    """The text in pieces, so that a result need not fit in memory. `raw` turns the guard against formulas off."""
    remaining = iter(rows)
    batches = iter(lambda: list(islice(remaining, _BATCH_ROWS)), [])
    match form:
        case Format.TABLE | Format.PLAIN:
            return _table(columns, batches, ruled=form == Format.TABLE)
        case Format.CSV | Format.TSV:
            delimiter = "," if form == Format.CSV else "\t"
            return (
                csv_text(batch, raw=raw, line_end="\n", delimiter=delimiter) for batch in chain([[columns]], batches)
            )
        case Format.JSONL:
            keys = distinct(columns, by_position=False)
            return ("".join(f"{_json_object(keys, row)}\n" for row in batch) for batch in batches)
        case Format.HTML:
            return _html(columns, batches)
        case Format.JSON:
            return _json(distinct(columns, by_position=False), batches)
        case Format.MARKDOWN:
            return _markdown(columns, batches)
        case Format.YAML:
            return _yaml(distinct(columns, by_position=False), batches)


def _table(columns: Sequence[str], batches: Iterator[list[Row]], *, ruled: bool) -> Iterator[str]:
    """Columns are as wide as the first batch needs."""
    first = next(batches, [])
    numeric = [any(_is_number(row[index]) for row in first) for index in range(len(columns))]
    head = [[_printable(name) for name in columns], *([_printable(cell) for cell in row] for row in first)]
    widths = [max(map(len, column)) for column in zip(*head, strict=True)]

    def line(cells: Iterable[str]) -> str:
        padded = zip(cells, widths, numeric, strict=True)
        return "  ".join(cell.rjust(width) if right else cell.ljust(width) for cell, width, right in padded).rstrip()

    if ruled:
        head.insert(1, ["-" * width for width in widths])
    yield "".join(f"{line(cells)}\n" for cells in head)
    for batch in batches:
        yield "".join(f"{line(map(_printable, row))}\n" for row in batch)


def csv_text(rows: Iterable[Iterable[Any]], *, raw: bool, line_end: str = "\r\n", delimiter: str = ",") -> str:
    """Unless it is `raw`, text that a spreadsheet would run gets a `'` before it."""

    def cell(value: Any) -> str:
        if isinstance(value, str) and not raw:
            return f"'{value}" if _FORMULA.match(value) and not _PLAIN_NUMBER.fullmatch(value) else value
        return cell_text(value)

    buffer = io.StringIO()
    cells = ([value if type(value) in _WRITTEN_AS_IS else cell(value) for value in row] for row in rows)
    csv.writer(buffer, lineterminator=line_end, delimiter=delimiter).writerows(cells)
    return buffer.getvalue()


def _json(columns: Sequence[str], batches: Iterator[list[Row]]) -> Iterator[str]:
    separator = "[\n  "
    for batch in batches:
        yield separator + ",\n  ".join(_json_object(columns, row) for row in batch)
        separator = ",\n  "
    yield "[]\n" if separator.startswith("[") else "\n]\n"


def _json_object(columns: Sequence[str], row: Row) -> str:
    return json.dumps(_plain(dict(zip(columns, row, strict=True)), True), ensure_ascii=False)


def _html(columns: Sequence[str], batches: Iterator[list[Row]]) -> Iterator[str]:
    def line(cells: Iterable[Any], tag: str) -> str:
        text = "".join(f"<{tag}>{html.escape(cell_text(cell))}</{tag}>" for cell in cells)
        return f"<tr>{text}</tr>\n"

    yield f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>Result</title>\n<table>\n{line(columns, "th")}'
    for batch in batches:
        yield "".join(line(row, "td") for row in batch)
    yield "</table>\n"


def _markdown(columns: Sequence[str], batches: Iterator[list[Row]]) -> Iterator[str]:
    def line(cells: Iterable[Any]) -> str:
        return "| " + " | ".join(_MARKUP.sub(r"\\\g<0>", _printable(cell)) for cell in cells) + " |\n"

    yield line(columns) + line(["---"] * len(columns))
    for batch in batches:
        yield "".join(map(line, batch))


def _yaml(columns: Sequence[str], batches: Iterator[list[Row]]) -> Iterator[str]:
    import yaml

    for batch in chain([next(batches, [])], batches):
        objects = [_plain(dict(zip(columns, row, strict=True)), False) for row in batch]
        yield yaml.dump(objects, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _plain(value: Any, strict_json: bool) -> Any:
    """A value of the types that JSON and YAML have. JSON has no infinity or NaN, so there they become text."""
    if isinstance(value, dict):
        return {str(key): _plain(item, strict_json) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, strict_json) for item in value]
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    if isinstance(value, float) and strict_json and not math.isfinite(value):
        return json.dumps(value)
    return value if value is None or isinstance(value, str | int | float) else cell_text(value)


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool | list | tuple | dict):
        return json.dumps(_plain(value, True), ensure_ascii=False)
    return value.hex() if isinstance(value, bytes) else str(value)


def _printable(value: Any) -> str:
    """One line, with nothing that a terminal would act on."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], cell_text(value))
