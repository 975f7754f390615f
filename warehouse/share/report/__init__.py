"""One self-contained HTML page about a warehouse."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from warehouse.base.atomic import write_file, zipped_as_named
from warehouse.base.errors import WarehouseError
from warehouse.db.database import Database
from warehouse.edits.file_kinds import ROWS, kind_of
from warehouse.edits.guard import check_outputs
from warehouse.exporters.tables import Format, extension, require_extension
from warehouse.loaders.core.source import Source

_DOCTYPE = "<!DOCTYPE html>"


def write_report(database: Database, out: Path, collections: Sequence[str], notes: list[str]) -> list[str]:
    """Returns the titles of the sections that had data."""
    try:
        import jinja2

        from warehouse.share.report import sections
    except ModuleNotFoundError as error:
        raise WarehouseError(f'the report needs {error.name}; install it with `pip install ".[report]"`') from error
    check_outputs([out], [database.path], objection=_is_not_a_page)
    require_extension(out, Format.HTML, "name an .html file")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters["cell"] = _cell
    template = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    found = sections.all_sections(database, collections, notes)
    name = database.path.name if database.path else database.label
    write_file(out, zipped_as_named(out, [template.render(name=name, made=datetime.now(UTC), sections=found).encode()]))
    return [section.title for section in found]


def _is_not_a_page(path: Path) -> str | None:
    """A user may take OUT for the input, and name a warehouse or a source file."""
    path = path.resolve()
    file = Source.at(path)
    is_page = kind_of(file) in ("text", ROWS) and (
        extension(path) in (".html", ".htm") or file.head.startswith(_DOCTYPE)
    )
    return None if is_page else "exists, and is not an HTML page; name another file"


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.1f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
