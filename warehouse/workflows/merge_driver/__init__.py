"""A merge driver for git: logic files are merged by meaning, and anything else as text."""

from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path

from warehouse.base.atomic import write_file
from warehouse.base.errors import Diagnostic, LoadError, WarehouseError, about_file
from warehouse.base.outputs import identity
from warehouse.base.table import Table
from warehouse.db.database import Database
from warehouse.loaders import registry
from warehouse.loaders.core.source import Source
from warehouse.workflows.merge_driver import logic
from warehouse.workflows.merge_driver.text import merged_lines, with_notes

_RENUMBERED = (
    "A side renumbered the solutions, and the lines were merged as text. Check the solution of each new entry."
)


@dataclass
class MergeDriverReport:
    conflicts: Table
    """subject (`size`, `header`, `parameter`, `solution`, `defect` or `text`), item, base, ours, theirs."""
    by_meaning: bool
    """False if git's text merge was used."""
    warnings: list[Diagnostic] = field(default_factory=list)


def merge_driver(
    base: str | PathLike[str], ours: str | PathLike[str], theirs: str | PathLike[str], *, path: str | None = None
) -> MergeDriverReport:
    """Bring the changes from `base` to `theirs` into the file `ours`. Conflicts are marked in it, as git marks them.

    `path` is what messages call the file, because git gives temporary names.
    """
    files, label = {"base": Path(base), "ours": Path(ours), "theirs": Path(theirs)}, path or fspath(ours)
    if identity(files["ours"]) in (identity(files["base"]), identity(files["theirs"])):
        raise WarehouseError(f"{ours}: gets the result, so it cannot be BASE or THEIRS too; give three files")
    with Database() as database:
        sources = {side: _copy(file, database.scratch / side, f"{label} ({side})") for side, file in files.items()}
        present = {side: source for side, source in sources.items() if side != "base" or source.location.stat().st_size}
        warnings, is_renumbered = [], False
        if any(map(_is_logic, sources.values())):
            try:
                for side, source in present.items():
                    logic.load(database, side, source)
                database.compute_once("_three_way_solutions")
                is_renumbered = database.value("SELECT is_renumbered FROM _three_way_limits")
                merged = logic.merge(database, present, label)
            except WarehouseError as error:
                message = f"merged as text, so check it with `warehouse lint`: {error}"
                warnings.append(Diagnostic.warning(label, None, message))
            else:
                write_file(files["ours"], [merged.content])
                return MergeDriverReport(Table(logic.CONFLICT_COLUMNS, merged.conflicts), True, merged.warnings)
        conflict = _merge_text(sources, files["ours"], is_renumbered)
    rows = [("text", conflict, None, None, None)] if conflict else []
    return MergeDriverReport(Table(logic.CONFLICT_COLUMNS, rows), False, warnings)


def _copy(file: Path, stem: Path, label: str) -> Source:
    """Git's temporary files have no extension, but the mapping layout and the style of an edit depend on it."""
    with about_file(file, "be read"):
        content = file.read_bytes()
    copy = stem.with_suffix(".yaml")
    copy.write_bytes(content)
    with suppress(LoadError):
        if "".join(Source.at(copy).head[:200].split()).startswith(('{"', '[{"')):
            copy = copy.rename(stem.with_suffix(".json"))
    return Source(copy, copy.as_posix(), label, parsed={})


def _is_logic(source: Source) -> bool:
    with suppress(LoadError):
        return registry.recognise(source, ["logic"]) == "logic"
    return False


def _merge_text(sources: dict[str, Source], target: Path, is_renumbered: bool) -> str | None:
    """Returns what conflicts, if anything."""
    try:
        content, conflicts = merged_lines(
            sources["base"].location, sources["ours"].location, sources["theirs"].location
        )
    except WarehouseError as error:
        return f"{error}, so it is left as ours"
    if is_renumbered:
        content = with_notes(content.decode("latin-1"), [_RENUMBERED]).encode("latin-1")
    write_file(target, [content])
    return (
        "both sides changed the same lines" if conflicts else "the solutions are renumbered" if is_renumbered else None
    )
