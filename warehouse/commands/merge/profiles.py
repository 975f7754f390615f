"""Bring measurements from traces or operator files into operator files. The macro `profile_merge` decides."""

from pathlib import Path

from warehouse.base.errors import Diagnostic, WarehouseError
from warehouse.base.paths import files_below
from warehouse.base.table import Table
from warehouse.commands.merge.job import MergeJob, MergeReport
from warehouse.db.database import Database
from warehouse.edits.measurements import measurement_edits
from warehouse.edits.writer import FileTask, checked_destination, rewrite
from warehouse.exporters.operator_files import file_names
from warehouse.ingest.operator_files import operator_options, read_operator_files, unpooled_traces
from warehouse.ingest.reading import Reading, read_files
from warehouse.loaders.core.source import Source
from warehouse.loaders.profiles.operators import named_operator, operator_of, same_family
from warehouse.storage.families import TRACES, family_of
from warehouse.storage.inputs import OPERATOR_FILES

_WAITING = """
    SELECT (SELECT count(*) FROM _operator_rows WHERE collection = 'base' AND latency_us IS NULL)
        + count(*) FILTER (outcome = 'added' AND new_us IS NULL) - count(*) FILTER (outcome = 'filled')
    FROM outcomes
"""
_OTHER_COLUMN = """
    SELECT DISTINCT path, column_name FROM outcomes
    WHERE layout = 'kernel_details' AND NOT starts_with(_column_key(column_name), 'profiling') ORDER BY ALL
"""


def merge(job: MergeJob) -> MergeReport:
    if job.force and job.fill_only:
        raise WarehouseError("give either --force or --fill-only, not both")
    destination = checked_destination(job.base, job.destination)
    with Database() as database:
        old, new = _read(database, job)
        database.compute_once("_trace_form_cases", "_trace_cases", "_operator_files", "_operator_rows")
        arguments = f"'base', 'new', {bool(job.force)}, {bool(job.fill_only)}"
        database.execute(f"CREATE TEMP TABLE outcomes AS FROM profile_merge({arguments})")
        warnings = old.warnings + new.warnings + unpooled_traces(database, "new", lambda path: new.sources[path].label)
        warnings += _left_out(database, job)
        edits = measurement_edits(database, "outcomes", "base", "new")
        for path, column in database.execute(_OTHER_COLUMN):
            note = f"has no Profiling columns, so the trace's mean duration goes into {column}"
            warnings.append(Diagnostic.warning(old.sources[path].label, None, note))
        for path, plan in edits.plans.items():
            if added := ", ".join(plan.new_columns.values()):
                note = f"new columns, empty in the other rows: {added}"
                warnings.append(Diagnostic.warning(old.sources[path].label, None, note))

        folder = _folder(database, job.base, list(edits.new_files))
        created = {operator: path.as_posix() for operator, path in file_names(folder, list(edits.new_files)).items()}
        copies = []
        for number, (operator, path) in enumerate(created.items()):
            if (job.base / path).exists():
                raise WarehouseError(f"{job.base / path}: is not an operator file of {operator}; fix it or rename it")
            staged = database.scratch / f"new{number}.csv"
            staged.write_bytes(edits.new_files[operator])
            copies.append(FileTask(Source.at(staged), destination / path))
        cases = database.table("FROM outcomes ORDER BY operator, new_path, new_line, path")
        rows = [(row[0] or created.get(row[2]), *row[1:]) for row in cases.rows]
        diff = rewrite(
            database,
            job.base,
            destination,
            old,
            edits.all_plans(),
            dry_run=job.dry_run,
            progress=job.progress,
            copies=copies,
            inputs=[source.location for source in new.sources.values()],
        )
        waiting = database.value(_WAITING)
    copied = sorted(created.values())
    return MergeReport(Table(cases.columns, rows), Table([], []), copied, warnings, diff, "profiles", waiting)


def _read(database: Database, job: MergeJob) -> tuple[Reading, Reading]:
    files = [path for path in (job.base, job.increment) if not path.is_dir()]
    if family_of([job.increment], [OPERATOR_FILES, TRACES]) == TRACES:
        files = [path for path in files if path != job.increment]
    names = [name for path in files if (name := named_operator(str(path)))]
    if job.operator is None and len(names) == 2 and not same_family(*names):
        raise WarehouseError(f"{job.increment}: holds {names[1]}, but {job.base} holds {names[0]}; or give --operator")
    options = operator_options(files or [job.base], job.operator)
    if job.base.is_dir() and not any(not Path(name).name.startswith(".") for name in files_below(job.base)):
        old = Reading()
        database.append("raw_collections", [("base", "", False)])  # The views refuse a collection that nobody knows.
    else:
        operator = None if job.base.is_dir() else options["operator"]
        old = read_operator_files(database, "base", job.base, job.progress, operator)
    new = read_files(
        database,
        "new",
        [job.increment],
        kinds=("trace", "profile"),
        what="trace or operator file",
        options=None if job.increment.is_dir() else options,
        progress=job.progress,
    )
    for warning in old.unread + new.unread:  # Its cases would be missed, or added a second time.
        raise WarehouseError(str(warning._replace(severity="error")))
    known = {operator_of(source.name) for source in old.sources.values()}
    if files == [job.increment] and not (job.operator or names or options["operator"] in known):
        raise WarehouseError(f"{job.increment}: its name does not show an operator; give --operator")
    return old, new


def _left_out(database: Database, job: MergeJob) -> list[Diagnostic]:
    """Launches without shapes have no case, and a single file takes no other operator's cases."""
    notes = []
    if launches := database.value("SELECT sum(launches) FROM trace_shapeless_operators"):
        notes.append(f"launches without shapes are not merged: {launches:,}; `warehouse coverage` lists them")
    if not job.base.is_dir() and (others := database.value("DELETE FROM outcomes WHERE path IS NULL")):
        notes.append(f"cases of other operators are not merged: {others:,}; name a folder to merge them too")
    if not database.value("SELECT count(*) FROM outcomes"):
        operator = None if job.base.is_dir() else database.value("SELECT operator FROM _operator_files")
        wanted = f"case of {operator}; check the file, or give --operator" if operator else "case with shapes to merge"
        raise WarehouseError(f"{job.increment}: has no {wanted}")
    return [Diagnostic.warning(str(job.increment), None, note) for note in notes]


def _folder(database: Database, base: Path, new_operators: list[str]) -> Path:
    """The folder for new files, relative to the base. Measurements of one device must not go into another's files."""
    folders = database.execute("SELECT DISTINCT folder FROM _operator_files WHERE collection = 'base' ORDER BY ALL")
    repeated = """
        SELECT count(DISTINCT folder) > 1 FROM _operator_files
        WHERE collection = 'base' AND family IN (SELECT _operator_family(operator) FROM outcomes)
        GROUP BY family ORDER BY ALL DESC
    """
    if len(folders) > 1 and (new_operators or database.value(repeated)):
        first, second = (base / folder for (folder,) in folders[:2])
        raise WarehouseError(f"{base}: has operator files in several folders, such as {first} and {second}; name one")
    return Path(folders[0][0] if folders else "")
