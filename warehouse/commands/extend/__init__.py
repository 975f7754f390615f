"""Add rows for new shapes to operator files."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.progress import progress_bar
from warehouse.base.table import Table
from warehouse.commands.extend.traces import request_traced
from warehouse.db.database import Database
from warehouse.edits.shapes import Extension, first_errors, pending_extensions
from warehouse.edits.writer import checked_destination, rewrite
from warehouse.exporters.plans import Plans
from warehouse.ingest.operator_files import Key, checked_key, read_operator_files
from warehouse.ingest.reading import read_files
from warehouse.loaders.profiles import sheet
from warehouse.storage.families import TRACES, family_of
from warehouse.storage.inputs import OPERATOR_FILES

_PROFILES = "profiles"
_SHAPES = "shapes"


@dataclass
class ExtendReport:
    files: Table
    """The files that were offered rows: path, offered, duplicates, added."""
    warnings: list[Diagnostic]
    diff: str = ""
    """The changes that a dry run would make."""


def extend(
    source: str | PathLike[str],
    shapes: str | PathLike[str] | None = None,
    *,
    grid: str | PathLike[str] | None = None,
    out: str | PathLike[str] | None = None,
    by: Key = "signature",
    template: int | None = None,
    operator: str | None = None,
    max_rows: int = 1000,
    max_gib: float = 32,
    dry_run: bool = False,
    progress: bool = False,
) -> ExtendReport:
    """Append the listed shapes, or a grid's, that an operator file lacks; in place, unless `out` is given.

    `shapes` may be a trace, which offers its cases of the file's operator. With a trace or a grid, `source` may be a
    folder. `max_rows` and `max_gib` limit what a grid offers each file; 0 means no limit.
    """
    source = Path(source)
    destination = source if out is None else checked_destination(source, out)
    if shapes is None and grid is None:
        raise WarehouseError("no shapes to add were named; give a SHAPES file or --grid")
    is_trace = shapes is not None and family_of([Path(shapes).absolute()], [OPERATOR_FILES, TRACES]) == TRACES
    if shapes is not None and source.is_dir() and not is_trace:
        raise WarehouseError(f"{source}: is a folder, but SHAPES is for one operator; name its file, or use --grid")
    if not (max_rows >= 0 and max_gib >= 0 and (template is None or 0 < template < 2**63)):
        raise WarehouseError("--template counts from 1, and --max-rows and --max-gib cannot be negative; correct them")
    by_case = checked_key(by) == "case"
    offer = None
    if grid is not None:  # Only a grid needs YAML and sqlglot, which are slow to import.
        from warehouse.commands.extend.grid_files import read_grid
        from warehouse.commands.extend.grids import GridOffer

        offer = GridOffer(read_grid(Path(grid)), max_rows, max_gib)

    with Database() as database:
        profiles = read_operator_files(database, _PROFILES, source, progress, operator)
        warnings, traced = profiles.warnings, dict[str, int]()
        with progress_bar("Extending", 3, enabled=progress) as advance:
            if shapes is not None and is_trace:
                traced, notes = request_traced(
                    database, _PROFILES, Path(shapes), whole_folder=source.is_dir(), progress=progress
                )
                warnings += notes
                asked = database.execute("SELECT path, count(*) FROM shape_requests GROUP BY path")
                traced |= {path: traced[path] - number for path, number in asked}  # The cases that are there already.
            elif shapes is not None:
                warnings += _request_listed(database, Path(shapes), next(iter(profiles.sources)))
                _refuse_swapped(database, source, Path(shapes))
            listed = database.value("SELECT coalesce(max(request_no), 0) FROM shape_requests")
            if offer:
                warnings += offer.request(database, profiles, template or 1, whole_folder=source.is_dir())
            database.execute("UPDATE shape_requests SET template_row = ?, by_case = by_case OR ?", [template, by_case])
            database.compute_once("_shape_requests")
            advance(1)
            for path, line, subject, message in first_errors(database, _PROFILES):
                is_listed = subject == "request" and shapes is not None and line <= listed
                place = f"{shapes}:{line}" if is_listed else profiles.sources[path].label
                raise WarehouseError(f"{place}: {message}")
            advance(1)
            extensions = pending_extensions(database, _PROFILES)
            if shapes is not None and not is_trace:
                warnings += _dropped_measurements(database, str(shapes))
            advance(1)
        plans = Plans({path: item.plan for path, item in extensions.items() if item.added})
        diff = rewrite(
            database, source, destination, profiles, plans, dry_run=dry_run, progress=progress, inputs=[shapes, grid]
        )

    counts = []
    for path in sorted(extensions.keys() | traced.keys()):
        extension = extensions.get(path, Extension(0))
        offered = extension.offered + traced.get(path, 0)
        counts.append((path, offered, offered - extension.added, extension.added))
        warnings += (Diagnostic.warning(profiles.sources[path].label, None, text) for text in extension.warnings)
    return ExtendReport(Table(["path", "offered", "duplicates", "added"], counts), warnings, diff)


def _request_listed(database: Database, shapes: Path, path: str) -> list[Diagnostic]:
    """A request's number is its line, so that a message can name that."""
    if shapes.is_dir():
        raise WarehouseError(f"{shapes}: is a folder; name one list of shapes")
    listed = read_files(database, _SHAPES, [shapes], kinds=(), what="list of shapes", default_kind="shape_list")
    file_id = database.value("SELECT file_id FROM raw_files WHERE collection = ?", [_SHAPES])
    columns = database.execute("SELECT heading, column_no FROM raw_sheet_columns WHERE file_id = ?", [file_id])
    numbers = {sheet.keys([heading])[0]: number for heading, number in columns}
    inputs, outputs = numbers["inputshapes"], numbers["outputshapes"]
    others = sorted((number, heading) for heading, number in columns if number not in (inputs, outputs))
    extra = f"json_object({', '.join(f'?::VARCHAR, cells[{number}]' for number, _ in others)})" if others else "NULL"
    database.execute(
        f"""
        INSERT INTO shape_requests (request_no, collection, path, input_shapes, output_shapes, extra)
        SELECT line, ?, ?, cells[{inputs}], cells[{outputs}], {extra} FROM raw_sheet_rows WHERE file_id = ?
        """,
        [_PROFILES, path, *(heading for _, heading in others), file_id],
    )
    return listed.warnings


def _dropped_measurements(database: Database, shapes: str) -> list[Diagnostic]:
    """A duplicate is not added, so the duration that it came with would be lost unnoticed."""
    measured = """
        SELECT DISTINCT line FROM raw_sheet_rows
        JOIN raw_files USING (file_id) JOIN raw_sheets USING (file_id) JOIN _duration_columns USING (file_id)
        WHERE collection = ? AND _cell_number(cells[column_no], thousands_marks[column_no]) > 0
    """
    if not database.execute(f"{measured} LIMIT 1", [_SHAPES]):
        return []
    lines = database.execute(f"{measured} AND line NOT IN (SELECT request_no FROM _shape_rows) ORDER BY 1", [_SHAPES])
    note = "this row is a duplicate, so its measurement is dropped; `warehouse merge` takes measurements over"
    return [Diagnostic.warning(shapes, line, note) for (line,) in lines]


def _refuse_swapped(database: Database, source: Path, shapes: Path) -> None:
    """If the arguments are swapped, the list of shapes would be read as an operator file and overwritten."""
    like_operator_files = """
        SELECT DISTINCT collection FROM _sheet_columns JOIN raw_files USING (file_id)
        WHERE role = 'measurement' OR (collection = ? AND column_key = 'inputformats')
    """
    if database.execute(like_operator_files, [_PROFILES]) == [(_SHAPES,)]:
        raise WarehouseError(f"{source}: has no measurement column, but {shapes} has; name the operator file first")
